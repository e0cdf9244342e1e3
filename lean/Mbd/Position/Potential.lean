import Mbd.Position.Closing

/-! The criterion of Erdős and Selfridge. -/

namespace Mbd

variable {c : Count} {mover : Player} {P : Position} {n : Nat}

/-- The sum of `2 ^ -size` over the sets, scaled by `2 ^ n`. -/
private def weight (n : Nat) (P : Position) : Nat := (P.map fun s => 2 ^ (n - s.length)).sum

private theorem weight_won (h : [] ∈ P) : 2 ^ n ≤ weight n P := by
  obtain ⟨A, B, rfl⟩ := List.append_of_mem h
  simp [weight]
  omega

/-- Staller's `u` adds no more than Dominator's `u` would take away, even after a claim of his. -/
private theorem weight_round (distinct : ∀ s ∈ P, s.Nodup) (u v) :
    weight n (strike u (hit v P)) + weight n (hit u P) ≤ weight n (hit v P) + weight n P := by
  induction P with
  | nil => exact Nat.le_refl _
  | cons s P ih =>
    obtain ⟨hs, distinct⟩ := List.forall_mem_cons.1 distinct
    have ih := ih distinct
    have doubles : 2 ^ (n - (s.filter (· ≠ u)).length) ≤ 2 ^ (n - s.length + 1) :=
      Nat.pow_le_pow_right (by omega) (by have := length_le_filter_ne hs u; omega)
    have := Nat.two_pow_pos (n - s.length)
    have stays (hu : u ∉ s) : s.filter (· ≠ u) = s := List.filter_eq_self.2 (by grind)
    have hit_cons x : hit x (s :: P) = if x ∈ s then hit x P else s :: hit x P := by
      by_cases x ∈ s <;> simp [hit, *]
    by_cases hv : v ∈ s <;> by_cases hu : u ∈ s <;>
      simp only [hit_cons, hv, hu, stays, not_false_eq_true, if_true, if_false, weight, strike, List.map_cons,
        List.sum_cons] at ih ⊢ <;> omega

private theorem nodup_claim (distinct : ∀ s ∈ P, s.Nodup) (p v) : ∀ s ∈ claim p v P, s.Nodup := fun s hs => by
  cases p
  · exact distinct s (mem_hit.1 hs).1
  · obtain ⟨t, ht, rfl⟩ := mem_strike.1 hs
    exact (distinct t ht).filter _

/-- Dominator claims the vertex that leaves the least weight. -/
private theorem weight_second {k} (distinct : ∀ s ∈ P, s.Nodup) (h : WinsSecond .staller k P) : 2 ^ n ≤ weight n P := by
  induction k generalizing P with
  | zero => exact weight_won h.first
  | succ k ih =>
    obtain ⟨_, ⟨v, rfl⟩, least⟩ := exists_least (R := fun w => ∃ v, weight n (hit v P) = w) ⟨0, rfl⟩
    obtain ⟨u, h⟩ := h v
    have : _ ≤ weight n (strike u (hit v P)) := ih (nodup_claim (nodup_claim distinct .dominator v) .staller u) h
    have := weight_round (n := n) distinct u v
    have := least _ ⟨u, rfl⟩
    omega

private theorem weight_first {k} (distinct : ∀ s ∈ P, s.Nodup) (h : WinsFirst .staller k P) : 2 ^ n ≤ 2 * weight n P := by
  obtain ⟨u, h⟩ := h.mono (Nat.le_succ k)
  obtain ⟨v, hv⟩ := exists_idle P
  have : _ ≤ weight n (strike u P) := weight_second (nodup_claim distinct .staller u) h
  have round := weight_round (n := n) distinct u v
  rw [show hit v P = P from claim_idle .dominator hv] at round
  omega

/-- Dominator wins if the sum of `2 ^ -size` is under 1, or under 1/2 with Staller to move. -/
theorem Enforces.potential (n : Nat) (hc : c ≠ .dominator) (distinct : ∀ s ∈ P, s.Nodup)
    (h : (if mover = .dominator then 1 else 2) * (P.map fun s => 2 ^ (n - s.length)).sum < 2 ^ n) :
    Enforces c .dominator mover (c.win .dominator) P := by
  obtain ⟨m, fits⟩ := exists_fits P
  have wins := (fits.winsIn_or .dominator mover).resolve_right fun wins => Nat.not_le.2 h <| by
    cases mover
    · exact Nat.le_trans (weight_second distinct wins) (Nat.le_of_eq (Nat.one_mul _).symm)
    · exact weight_first distinct wins
  cases c
  case dominator => exact (hc rfl).elim
  all_goals exact .of_winsIn wins

end Mbd
