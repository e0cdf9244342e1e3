import Mbd.Check
import Mbd.Check.Distances

/-! Whatever claim is accepted, the board has that value. -/

namespace Mbd

def Setup.board : Setup → Board
  | .domination n edges his hers dominated => Graph.domination ⟨n, fun u v => (u, v) ∈ edges⟩ his hers dominated
  | .total n edges his hers dominated => Graph.total ⟨n, fun u v => (u, v) ∈ edges⟩ his hers dominated
  | .resolving n edges his hers => Graph.resolving ⟨n, fun u v => (u, v) ∈ edges⟩ his hers
  | .hypergraph n sets his hers => Mbd.hypergraph n sets his hers

def Result.Holds (r : Result) : Prop := r.setup.board.HasValue r.count r.first r.value

namespace Check

/-- The neighbours of `v` and the vertices in `self`, as far as they are among `all`, and in its order. -/
def around (all : List Nat) (edges : List (Nat × Nat)) (self : List Nat) (v : Nat) : List Nat :=
  let near := edges.foldl (fun near e => if e.2 = v then e.1 :: near else if e.1 = v then e.2 :: near else near) self
  all.filter (has · near)

theorem mem_around {all edges self v u} :
    u ∈ around all edges self v ↔ u ∈ all ∧ (u ∈ self ∨ (u, v) ∈ edges ∨ (v, u) ∈ edges) := by
  simp only [around, List.mem_filter, has_eq, decide_eq_true_eq]
  refine and_congr_right fun _ => ?_
  induction edges generalizing self with
  | nil => simp
  | cons e edges ih => rw [List.foldl_cons, ih]; grind

end Check

open Check

/-- The starting position, unless a set has a vertex that the board lacks. -/
def Setup.start : Setup → Option Position
  | .domination n edges his hers dominated =>
    let all := List.range n
    marked his hers ((all.filter (· ∉ dominated)).map fun v => around all edges [v] v)
  | .total n edges his hers dominated =>
    let all := List.range n
    marked his hers ((all.filter (· ∉ dominated)).map (around all edges []))
  | .resolving n edges his hers =>
    let all := List.range n
    let near := (all.map (around all edges [])).toArray
    let table := distances n (near.getD · [])
    (resolvers n (near.getD · []) fun a v => (table.getD a #[]).getD v 0).map (marked his hers)
  | .hypergraph n sets his hers => if order sets ≤ n then marked his hers sets else none

theorem Setup.starts {s : Setup} {P} (h : s.start = some P) : s.board.Starts P := by
  cases s
  · cases h; exact (Graph.domination_hasSets (G := ⟨_, _⟩) _ (by simp [mem_around])).starts
  · cases h; exact (Graph.total_hasSets (G := ⟨_, _⟩) _ (by simp [mem_around])).starts
  · obtain ⟨Q, sets, rfl⟩ := Option.map_eq_some_iff.1 h
    refine (resolving_hasSets (G := ⟨_, _⟩) (fun v hv w => ?_) sets).starts
    simp only at hv
    simp [hv, mem_around]
  · obtain ⟨le, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 h
    exact (hypergraph_hasSets fun _ hv => Nat.lt_of_lt_of_le (lt_order hv) le).starts

/-- Both proofs of the claim give its value. -/
def Table.confirms (t : Table) (k : Claim) : Bool :=
  k.setup.start.any fun P => t.proves ⟨P, k.count, k.first, k.count.minimiser, k.value⟩ k.upper &&
    t.proves ⟨P, k.count, k.first, k.count.minimiser.other, k.value⟩ k.lower

theorem Table.confirms_sound {t : Table} {k} (h : t.confirms k) : k.Holds := by
  simp only [confirms, Option.any_eq_true, Bool.and_eq_true] at h
  obtain ⟨P, start, upper, lower⟩ := h
  exact (Setup.starts start).hasValue (proves_sound upper) (proves_sound lower)

/-- Every lemma holds, and each result follows by the proofs of some claim. What the claims state is ignored. -/
def Values.check (f : Values) (results : List Result) : Bool :=
  (Table.empty.addAll f.lemmas).any fun t => results.all fun r => f.claims.any fun k => t.confirms ⟨r, k.upper, k.lower⟩

theorem Values.sound (f : Values) {results} (h : f.check results) : ∀ r ∈ results, r.Holds := by
  simp only [check, Option.any_eq_true, List.all_eq_true, List.any_eq_true] at h
  obtain ⟨t, -, h⟩ := h
  exact fun r hr => (h r hr).elim fun _ h => Table.confirms_sound h.2

end Mbd
