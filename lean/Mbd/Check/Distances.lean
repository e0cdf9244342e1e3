import Mbd.Bridge

/-! The sets of the resolving game. Distances are found by a search that has no proof, and are then confirmed. -/

namespace Mbd.Check

/-- Breadth-first search. The vertices in `last` are at distance `k`, and `n` stands for infinity. -/
def search (n : Nat) (near : Nat → List Nat) : (fuel k : Nat) → (last d : List Nat) → List Nat
  | 0, _, _, d | _, _, [], d => d
  | fuel + 1, k, last, d =>
    let next := ((last.flatMap near).filter (d.getD · 0 == n)).eraseDups
    search n near fuel (k + 1) next (next.foldl (·.set · (k + 1)) d)

/-- For each vertex, what should be its distances. -/
def distances (n : Nat) (near : Nat → List Nat) : Array (Array Nat) :=
  ((List.range n).map fun a => (search n near n 0 [a] ((List.replicate n n).set a 0)).toArray).toArray

/-- What only the distances from `a` satisfy at `v`. -/
abbrev Measures (n : Nat) (near : Nat → List Nat) (a : Nat) (d : Nat → Nat) (v : Nat) : Prop :=
  d v ≤ n ∧ (d v = 0 ↔ v = a) ∧ (∀ w ∈ near v, d w < n → d v < n ∧ d v ≤ d w + 1) ∧
    (d v = 0 ∨ d v = n ∨ ∃ w ∈ near v, d w + 1 = d v)

/-- For each two vertices, those whose distances to them differ, unless `d` is not the distance. -/
def resolvers (n : Nat) (near : Nat → List Nat) (d : Nat → Nat → Nat) : Option Position :=
  let all := List.range n
  if all.all fun a => all.all fun v => Measures n near a (d a) v then
    all.flatMap fun b => (List.range b).map fun a => all.filter fun u => d a u ≠ d b u
  else none

variable {G : Graph} {near : Nat → List Nat}
  (hnear : ∀ v < G.order, ∀ w, w ∈ near v ↔ w < G.order ∧ (G.edge w v ∨ G.edge v w))
include hnear

theorem within_iff {a d} (h : ∀ v < G.order, Measures G.order near a d v) (k) :
    ∀ v < G.order, (G.Within a k v ↔ d v < G.order ∧ d v ≤ k) := by
  induction k with
  | zero => intro v hv; have := (h v hv).2.1; simp only [Graph.Within]; omega
  | succ k ih =>
    intro v hv
    obtain ⟨-, -, step, back⟩ := h v hv
    rw [Graph.Within, ih v hv]
    constructor
    · rintro (close | ⟨w, hw, close, edge⟩)
      · omega
      · have close := (ih w hw).1 close
        have := step w ((hnear v hv w).2 ⟨hw, edge⟩) close.1
        omega
    · intro close
      obtain _ | _ | ⟨w, hw, _⟩ := back
      · exact .inl (by omega)
      · omega
      · obtain ⟨hw, edge⟩ := (hnear v hv w).1 hw
        exact .inr ⟨w, hw, (ih w hw).2 (by omega), edge⟩

theorem resolving_hasSets {d P his hers} (h : resolvers G.order near d = some P) : (G.resolving his hers).HasSets P := by
  obtain ⟨valid, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 h
  replace valid : ∀ a < G.order, ∀ v < G.order, Measures G.order near a (d a) v := fun a ha v hv =>
    of_decide_eq_true (List.all_eq_true.1 (List.all_eq_true.1 valid a (List.mem_range.2 ha)) v (List.mem_range.2 hv))
  have differ {a b u} (ha : a < G.order) (hb : b < G.order) (hu : u < G.order) :
      (∃ k, ¬ (G.Within a k u ↔ G.Within b k u)) ↔ d a u ≠ d b u := by
    simp only [within_iff hnear (valid a ha) _ u hu, within_iff hnear (valid b hb) _ u hu]
    have := (valid a ha u hu).1
    have := (valid b hb u hu).1
    exact ⟨fun ⟨k, _⟩ => by omega, fun _ => ⟨min (d a u) (d b u), by omega⟩⟩
  constructor
  · rintro u ⟨s, hs, hu⟩
    simp only [List.mem_flatMap, List.mem_map] at hs
    obtain ⟨b, -, a, -, rfl⟩ := hs
    exact List.mem_range.1 (List.mem_filter.1 hu).1
  · intro X hX
    simp only [List.forall_mem_flatMap, List.forall_mem_map]
    simp only [Graph.resolving, List.mem_range, List.mem_filter, decide_eq_true_eq] at hX ⊢
    refine forall_congr' fun b => forall_congr' fun hb => forall_congr' fun a => forall_congr' fun ha => exists_congr fun u => ?_
    have differ := differ (u := u) (Nat.lt_trans ha hb) hb
    exact ⟨fun ⟨x, h⟩ => ⟨⟨hX u x, (differ (hX u x)).1 h⟩, x⟩, fun ⟨⟨hu, h⟩, x⟩ => ⟨x, (differ hu).2 h⟩⟩

end Mbd.Check
