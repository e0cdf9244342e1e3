import Mbd.Check.Lists
import Mbd.Runs.Carried

/-! Deciding whether a layout is valid. -/

namespace Mbd.Runs

export Check (distinct)

theorem distinct_iff {vs seen} : distinct vs seen ↔ vs.Nodup ∧ ∀ v ∈ vs, seen.testBit v = false := by
  induction vs generalizing seen with
  | nil => simp [distinct]
  | cons v vs ih => simp [distinct, ih, Check.bit_eq, Nat.testBit_two_pow]; grind

instance (m : Motif) (b : Layout) : Decidable (b.Valid m) :=
  let fixed := b.fixed.flatten
  decidable_of_iff ((∀ t ∈ b.tracks, ∀ c ∈ t, c.length = m.rows) ∧ (∀ t ∈ b.tracks, 2 * m.span ≤ t.length) ∧
      distinct b.tracks.flatten.flatten 0 ∧ ∀ t ∈ b.tracks, ∀ v ∈ t.flatten, v ∈ fixed → v ∈ m.ports t)
    ⟨fun ⟨a, b, c, d⟩ => ⟨a, b, (distinct_iff.1 c).1, d⟩,
      fun ⟨a, b, c, d⟩ => ⟨a, b, distinct_iff.2 ⟨c, by simp⟩, d⟩⟩

end Mbd.Runs
