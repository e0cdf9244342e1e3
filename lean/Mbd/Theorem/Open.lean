import Mbd.Theorem.Stretch

/-! An open case is its strip at every length, if the two agree at a clear seam. -/

namespace Mbd.Strip

/-- Columns and rows. -/
abbrev Cells := List (Nat × Nat)

/-- The cells, with column 0 laid on column `x` of the strip. -/
def put (x : Nat) (s : Cells) : List Vertex := s.map fun p => .cell (x + p.1) p.2

/-- Each set of the second list contains one of the first. -/
abbrev Within (Q P : List (List Vertex)) : Prop := ∀ T ∈ P, ∃ U ∈ Q, ∀ v ∈ U, v ∈ T

/-- Fixed sets, and a track on the columns from `first` to before `stop`. -/
structure Opening where
  fixed : List (List Vertex)
  motif : List Cells
  first : Nat
  stop : Nat

/-- The sets that the columns from `first` to before `stop` carry. -/
def carried (motif : List Cells) (first stop : Nat) : List (List Vertex) :=
  (List.range' first (stop - first)).flatMap fun x =>
    (motif.filter (∀ p ∈ ·, x + p.1 < stop)).map (put x)

theorem mem_carried {motif first stop T} : T ∈ carried motif first stop ↔
    ∃ x s, first ≤ x ∧ x < stop ∧ s ∈ motif ∧ (∀ p ∈ s, x + p.1 < stop) ∧ put x s = T := by
  simp only [carried, List.mem_flatMap, List.mem_map, List.mem_filter, List.mem_range'_1,
    decide_eq_true_eq]
  constructor
  · rintro ⟨x, hx, s, ⟨hs, h⟩, e⟩
    exact ⟨x, s, hx.1, by omega, hs, h, e⟩
  · rintro ⟨x, s, h₁, h₂, hs, h, e⟩
    exact ⟨x, by omega, s, ⟨hs, h⟩, e⟩

/-- Its sets, after `k` columns are put in before column `c`. -/
def Opening.sets (o : Opening) (c k : Nat) : List (List Vertex) :=
  o.fixed.map (·.map (·.shift c k)) ++ carried o.motif o.first (o.stop + k)

/-- The fixed sets, and the carried ones that do not cross the seam. -/
def Opening.uncrossed (o : Opening) (c : Nat) : List (List Vertex) :=
  o.fixed ++ (carried o.motif o.first c ++ carried o.motif c o.stop)

variable (S : Strip) (total : Bool) (L c d : Nat)

/-- The sets of the vertices that are not inner. -/
def outerSets : List (List Vertex) :=
  ((S.vertices L).filter fun a => !a.inner c d 0 && S.needs total L a).map (S.setOf total L)

/-- The generic sets, each for a vertex in column `d`. -/
def generics : List Cells :=
  ((List.range S.rows).filter (S.rowNeeds total d)).map (S.generic total d)

/-- The sets of the inner vertices, as far as they do not cross the seam. -/
def innerSets : List (List Vertex) :=
  (List.range' (c - 2 * d) (2 * d)).flatMap fun x =>
    ((S.generics total d).filter fun g => (∀ p ∈ g, x + p.1 < c) ∨ ∀ p ∈ g, c ≤ x + p.1).map (put x)

/-- Up to shifts, each set of the motif contains a generic set, and the other way round. -/
abbrev Repeats (generics motif : List Cells) : Prop :=
  (∀ s ∈ motif, ∃ g ∈ generics, ∃ t < 2 * d + 1,
    (∀ p ∈ s, t + p.1 ≤ 2 * d) ∧ ∀ v ∈ put 0 g, v ∈ put t s) ∧
  ∀ g ∈ generics, ∃ s ∈ motif, ∃ t < 2 * d + 1, ∀ p ∈ s, (t + p.1, p.2) ∈ g

def within (Q P : List (List Vertex)) : Bool := P.all fun T => Q.any fun U => U.all (· ∈ T)

theorem within_iff {Q P} : within Q P ↔ Within Q P := by simp [within, Within]

instance {generics motif} : Decidable (Repeats d generics motif) :=
  @instDecidableAnd _ _ (List.decidableBAll _ _) (List.decidableBAll _ _)

/-- The conditions on an open case, at the seam before column `c`. -/
def agrees (o : Opening) : Bool :=
  decide (S.Clear L c d ∧ o.first + 2 * d ≤ c ∧ c + 2 * d ≤ o.stop) &&
    let outer := S.outerSets total L c d
    let lasting := outer ++ S.innerSets total c d
    if [] ∈ o.fixed then [] ∈ lasting
    else decide (Repeats d (S.generics total d) o.motif) && within lasting (o.uncrossed c) &&
      within (o.uncrossed c) outer

variable {S total L c d} {k x : Nat} {o : Opening} {g : Cells} {T : List Vertex}

theorem put_left (h : ∀ p ∈ g, x + p.1 < c) : (put x g).map (·.shift c k) = put x g := by
  simp only [put, List.map_map]
  exact List.map_congr_left fun p hp => by simp [Vertex.shift, h p hp]

theorem put_right (h : ∀ p ∈ g, c ≤ x + p.1) : (put x g).map (·.shift c k) = put (x + k) g := by
  simp only [put, List.map_map]
  exact List.map_congr_left fun p hp => by simp [Vertex.shift, Nat.not_lt.2 (h p hp)]; omega

theorem generic_stays (h : S.Clear L c d) (hg : g ∈ S.generics total d) (h₁ : c ≤ x + 2 * d)
    (h₂ : x < c + k) : ∃ U ∈ S.sets total (L + k), ∀ v ∈ U, v ∈ put x g := by
  obtain ⟨y, hy, rfl⟩ := List.mem_map.1 hg
  refine ⟨_, mem_sets.2 ⟨.cell (x + d) y, ?_, rfl⟩, fun v hv => ?_⟩
  · rw [needs_inner h h₁ h₂, (List.mem_filter.1 hy).2]
  · obtain ⟨p, hp, rfl⟩ := (mem_setOf_inner h h₁ h₂).1 hv
    exact List.mem_map_of_mem hp

/-- These sets of the graph are sets of every longer one. -/
theorem lasts (h : S.Clear L c d) (hT : T ∈ S.outerSets total L c d ++ S.innerSets total c d) :
    ∃ U ∈ S.sets total (L + k), ∀ v ∈ U, v ∈ T.map (·.shift c k) := by
  simp only [outerSets, innerSets, List.mem_append, List.mem_flatMap, List.mem_map, List.mem_filter,
    List.mem_range'_1, decide_eq_true_eq, Bool.and_eq_true, Bool.not_eq_true'] at hT
  rcases hT with ⟨a, ⟨-, ho, hn⟩, rfl⟩ | ⟨x, hx, g, ⟨hg, side | side⟩, rfl⟩
  · exact ⟨_, mem_sets.2 ⟨_, (needs_shift h ho).trans hn, rfl⟩, fun v => (mem_setOf_shift h ho).1⟩
  · rw [put_left side]
    exact generic_stays h hg (by omega) (by have := h.1; omega)
  · rw [put_right side]
    exact generic_stays h hg (by omega) (by have := h.1; omega)

theorem Opening.uncrossed_stays (h₁ : o.first ≤ c) (h₂ : c ≤ o.stop) (hT : T ∈ o.uncrossed c) :
    T.map (·.shift c k) ∈ o.sets c k := by
  simp only [Opening.uncrossed, Opening.sets, List.mem_append, mem_carried] at hT ⊢
  rcases hT with hT | ⟨x, s, a, b, hs, fits, rfl⟩ | ⟨x, s, a, b, hs, fits, rfl⟩
  · exact .inl (List.mem_map_of_mem hT)
  · exact .inr ⟨x, s, a, by omega, hs, fun p hp => by have := fits p hp; omega, (put_left fits).symm⟩
  · exact .inr ⟨x + k, s, by omega, by omega, hs, fun p hp => by have := fits p hp; omega,
      (put_right fun _ _ => by omega).symm⟩

/-- Each set of the longer graph contains one of the instance. -/
theorem sets_complete (h : S.Clear L c d) (h₁ : o.first + 2 * d ≤ c) (h₂ : c + 2 * d ≤ o.stop)
    (hr : Repeats d (S.generics total d) o.motif) (hw : Within (o.uncrossed c) (S.outerSets total L c d)) :
    Within (o.sets c k) (S.sets total (L + k)) := by
  intro T hT
  obtain ⟨a, hn, rfl⟩ := mem_sets.1 hT
  cases hi : a.inner c d k with
  | false =>
    obtain ⟨b, ho, rfl⟩ := Vertex.exists_shift hi
    rw [needs_shift h ho] at hn
    have hb : S.has L b := by grind [needs]
    obtain ⟨U, hU, sub⟩ := hw _ (List.mem_map_of_mem (a := b) (by simp [hb, ho, hn]))
    refine ⟨_, o.uncrossed_stays (by omega) (by omega) hU, fun v hv => (mem_setOf_shift h ho).2 ?_⟩
    exact List.map_subset _ (fun _ => sub _) hv
  | true =>
    rcases a with _ | ⟨z, y⟩ <;> simp only [Vertex.inner, decide_eq_true_eq, reduceCtorEq] at hi
    obtain ⟨x, rfl⟩ : ∃ x, z = x + d := ⟨z - d, by omega⟩
    rw [needs_inner h (by omega) (by omega)] at hn
    have hy : y < S.rows := (of_decide_eq_true hn).1
    obtain ⟨s, hs, t, ht, sub⟩ := hr.2 _ (List.mem_map_of_mem (a := y) (by simp [hy, hn]))
    refine ⟨put (x + t) s, List.mem_append_right _ (mem_carried.2 ?_), fun v hv => ?_⟩
    · exact ⟨_, s, by omega, by omega, hs, fun p hp => by have := generic_le (sub p hp); omega, rfl⟩
    · obtain ⟨p, hp, rfl⟩ := List.mem_map.1 hv
      exact (mem_setOf_inner h (by omega) (by omega)).2 ⟨_, sub p hp, by simp [Nat.add_assoc]⟩

/-- Each set of the instance contains one of the longer graph. -/
theorem sets_true (h : S.Clear L c d) (hr : Repeats d (S.generics total d) o.motif)
    (hw : Within (S.outerSets total L c d ++ S.innerSets total c d) (o.uncrossed c)) :
    Within (S.sets total (L + k)) (o.sets c k) := by
  have old {T} (hT : T ∈ o.uncrossed c) :
      ∃ U ∈ S.sets total (L + k), ∀ v ∈ U, v ∈ T.map (·.shift c k) := by
    obtain ⟨V, hV, sub⟩ := hw T hT
    obtain ⟨U, hU, sub'⟩ := lasts (k := k) h hV
    exact ⟨U, hU, fun v hv => List.map_subset _ (fun _ => sub _) (sub' v hv)⟩
  simp only [Opening.uncrossed, List.mem_append, mem_carried] at old
  intro T hT
  rcases List.mem_append.1 hT with hT | hT
  · obtain ⟨V, hV, rfl⟩ := List.mem_map.1 hT
    exact old (.inl hV)
  obtain ⟨x, s, a, b, hs, fits, rfl⟩ := mem_carried.1 hT
  by_cases right : c + k ≤ x
  · obtain ⟨x, rfl⟩ : ∃ z, x = z + k := ⟨x - k, by omega⟩
    rw [← put_right (c := c) fun _ _ => by omega]
    exact old (.inr (.inr ⟨x, s, by omega, by omega, hs, fun p hp => by have := fits p hp; omega, rfl⟩))
  by_cases left : x < c ∧ ∀ p ∈ s, x + p.1 < c
  · rw [← put_left (k := k) left.2]
    exact old (.inr (.inl ⟨x, s, a, left.1, hs, left.2, rfl⟩))
  obtain ⟨g, hg, t, ht, near, sub⟩ := hr.1 s hs
  have reach : c + t ≤ x + 2 * d := Classical.byContradiction fun _ =>
    left ⟨by omega, fun p hp => by have := near p hp; omega⟩
  have := h.1
  obtain ⟨U, hU, sub'⟩ := generic_stays (x := x - t) (k := k) h hg (by omega) (by omega)
  refine ⟨U, hU, fun v hv => ?_⟩
  obtain ⟨p, hp, rfl⟩ := List.mem_map.1 (sub' v hv)
  obtain ⟨q, hq, e⟩ := List.mem_map.1 (sub _ (List.mem_map_of_mem hp))
  refine List.mem_map.2 ⟨q, hq, ?_⟩
  simp only [Vertex.cell.injEq] at e ⊢
  omega

theorem agrees_sound (h : S.agrees total L c d o) (k : Nat) :
    Within (o.sets c k) (S.sets total (L + k)) ∧ Within (S.sets total (L + k)) (o.sets c k) := by
  simp only [agrees, Bool.and_eq_true, decide_eq_true_eq] at h
  obtain ⟨⟨hc, h₁, h₂⟩, h⟩ := h
  split at h
  next empty =>
    obtain ⟨U, hU, sub⟩ := lasts (k := k) hc (of_decide_eq_true h)
    exact ⟨fun _ _ => ⟨[], List.mem_append_left _ (List.mem_map.2 ⟨[], empty, rfl⟩), nofun⟩,
      fun _ _ => ⟨U, hU, fun v hv => nomatch sub v hv⟩⟩
  next =>
    simp only [Bool.and_eq_true, decide_eq_true_eq, within_iff] at h
    exact ⟨sets_complete hc h₁ h₂ h.1.1 h.2, sets_true hc h.1.1 h.1.2⟩

end Mbd.Strip
