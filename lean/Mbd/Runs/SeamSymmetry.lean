import Mbd.Runs.Carried
import Mbd.Runs.Seam

/-! A symmetry of the motif keeps the sets that a track carries. -/

namespace Mbd.Runs

variable {m : Motif} {σ : Turn} {t : Track} {s : List (Nat × Nat)} {P Q R P' Q' : Position}

/-- Each set of either position contains a set of the other. -/
def Alike (P Q : Position) : Prop := Covers P Q ∧ Covers Q P

namespace Alike

theorem of_mem (h : ∀ S, S ∈ P ↔ S ∈ Q) : Alike P Q :=
  ⟨fun S hS => ⟨S, (h S).2 hS, List.Subset.refl S⟩, fun S hS => ⟨S, (h S).1 hS, List.Subset.refl S⟩⟩

theorem refl : Alike P P := of_mem fun _ => .rfl

theorem trans (h : Alike P Q) (k : Alike Q R) : Alike P R := by
  unfold Alike Covers at *; grind

theorem append (h : Alike P Q) (k : Alike P' Q') : Alike (P ++ P') (Q ++ Q') := by
  unfold Alike Covers at *; grind

/-- Positions that are alike part by part, where each part has some sets of its own and some seams. -/
theorem flatMap {l : List α} {f g : α → Position} {runs : α → List Nat} {k : Nat → Position}
    (h : ∀ a ∈ l, Alike (f a) (g a ++ (runs a).flatMap k)) :
    Alike (l.flatMap f) (l.flatMap g ++ (l.flatMap runs).flatMap k) := by
  induction l with
  | nil => exact refl
  | cons a l ih =>
    rw [List.forall_mem_cons] at h
    refine (h.1.append (ih h.2)).trans (of_mem fun S => ?_)
    simp only [List.flatMap_cons, List.flatMap_append, List.mem_append]; grind

end Alike

theorem containOne_iff [BEq α] [LawfulBEq α] {sets parts : List (List α)} :
    containOne sets parts ↔ ∀ s ∈ sets, ∃ t ∈ parts, t ⊆ s := by
  simp [containOne, List.subset_def]

theorem le_reach {c} (h : c ∈ s) : c.1 ≤ reach s := by
  induction s <;> grind [reach]

theorem reach_lt {k n} (hk : k < n) (h : ∀ c ∈ s, k + c.1 < n) : k + reach s < n := by
  induction s <;> grind [reach]

@[simp] theorem Turn.length_track : (σ.track t).length = t.length := by
  unfold track; split <;> simp

theorem Turn.cell_track {x y} (hx : x < t.length) (hy : y < σ.rows.length) :
    cell (σ.track t) x y = cell t (if σ.backwards then t.length - 1 - x else x) (σ.rows.getD y 0) := by
  have : t.length - 1 - x < t.length := by omega
  unfold track; split <;> simp [cell, column, hx, hy, this]

/-- A turned track carries the turned sets. -/
theorem Turn.mem_carried {S} (hm : m.Valid) (hσ : σ.rows.length = m.rows) :
    S ∈ m.carried (σ.track t) ↔ S ∈ Motif.carried { m with sets := m.sets.map σ.cells } t := by
  have key {s k} (hs : s ∈ m.sets) (hk : k + reach s < t.length) :
      place (σ.track t) k s = place t (if σ.backwards then t.length - 1 - reach s - k else k) (σ.cells s) := by
    simp only [place, cells, List.map_map]
    refine List.map_congr_left fun c hc => ?_
    have := le_reach hc
    rw [cell_track (by omega) (hσ ▸ (hm.cells s hs c hc).2)]
    simp only [Function.comp]; congr 1; split <;> omega
  simp only [Runs.mem_carried, length_track]
  constructor
  · rintro ⟨k, hk, s, hs, hc, rfl⟩
    have hr := reach_lt hk hc
    refine ⟨_, by split <;> omega, _, List.mem_map_of_mem hs, ?_, (key hs hr).symm⟩
    simp only [cells, List.forall_mem_map]
    intro c h; have := hc c h; split <;> omega
  · rintro ⟨k, hk, _, turned, hc, rfl⟩
    obtain ⟨s, hs, rfl⟩ := List.mem_map.1 turned
    simp only [cells, List.forall_mem_map] at hc
    have hr : k + reach s < t.length := by
      split at hc
      · obtain ⟨c, h, h0⟩ := hm.anchored s hs
        have := hc c h; omega
      · exact reach_lt hk hc
    refine ⟨if σ.backwards then t.length - 1 - reach s - k else k, by split <;> omega, s, hs, ?_, ?_⟩
    · intro c h; have := le_reach h; split <;> omega
    · rw [key hs (by split <;> omega)]; congr 1; split <;> omega

theorem covers_carried {m' : Motif} (h : containOne m.sets m'.sets) : Covers (m'.carried t) (m.carried t) := by
  intro S hS
  obtain ⟨k, hk, s, hs, hc, rfl⟩ := mem_carried.1 hS
  obtain ⟨s', hs', sub⟩ := containOne_iff.1 h s hs
  exact ⟨_, mem_carried.2 ⟨k, hk, s', hs', fun c h => hc c (sub h), rfl⟩, List.map_subset _ sub⟩

theorem perm_rows (h : m.symmetric σ) : σ.rows.Perm (List.range m.rows) := by
  simp only [Motif.symmetric, Bool.and_eq_true, List.isPerm_iff] at h; exact h.1.1

theorem alike_turn (hm : m.Valid) (h : m.symmetric σ) : Alike (m.carried (σ.track t)) (m.carried t) := by
  refine .trans (.of_mem fun _ => Turn.mem_carried hm (by simpa using (perm_rows h).length_eq)) ?_
  simp only [Motif.symmetric, Bool.and_eq_true] at h
  exact ⟨covers_carried h.2, covers_carried h.1.2⟩

theorem width_turn (h : m.symmetric σ) : ∀ c ∈ σ.track t, c.length = m.rows := by
  simp only [Turn.track, List.forall_mem_map, Turn.column, List.length_map]
  exact fun _ _ => by simpa using (perm_rows h).length_eq

theorem perm_turn (h : m.symmetric σ) (hw : ∀ c ∈ t, c.length = m.rows) :
    (σ.track t).flatten.Perm t.flatten := by
  have column {c : List Nat} (hc : c.length = m.rows) : (σ.column c).Perm c :=
    ((perm_rows h).map _).trans (.of_eq (List.ext_getElem (by simp [hc]) (by simp +contextual)))
  have columns : (t.map σ.column).flatten.Perm t.flatten := by
    induction t with
    | nil => exact .refl _
    | cons c t ih => rw [List.forall_mem_cons] at hw; exact (column hw.1).append (ih hw.2)
  unfold Turn.track; split
  · exact ((List.reverse_perm t).map _).flatten.trans columns
  · exact columns

end Mbd.Runs
