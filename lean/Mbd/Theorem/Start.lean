import Mbd.Bridge
import Mbd.Theorem.Open

/-! A strip's sets are the starting position of its board. -/

namespace Mbd.Strip

def board (S : Strip) : (total : Bool) → Nat → Board
  | false => S.domination
  | true => S.total

/-- Sets of vertices, by their numbers. -/
def numbered (S : Strip) (P : List (List Vertex)) : Position := P.map (·.map S.number)

def position (S : Strip) (total : Bool) (L : Nat) : Position := S.numbered (S.sets total L)

variable {S : Strip} {total : Bool} {L : Nat}

theorem Within.covers {Q P} (h : Within Q P) : Covers (S.numbered Q) (S.numbered P) := by
  intro _ hs
  obtain ⟨T, hT, rfl⟩ := List.mem_map.1 hs
  obtain ⟨U, hU, sub⟩ := h T hT
  exact ⟨_, List.mem_map_of_mem hU, List.map_subset _ fun _ => sub _⟩

theorem vertex_inj {u v : Nat} : S.vertex u = S.vertex v ↔ u = v :=
  ⟨fun h => by simpa using congrArg S.number h, congrArg _⟩

theorem mem_named {ps v} :
    v ∈ S.named L ps ↔ v < (S.graph L).order ∧ ps.any (·.names L (S.vertex v)) := by
  rw [named, List.mem_filter, List.mem_range]

/-- The vertices that dominate `v`. -/
def seen (S : Strip) (total : Bool) (L v : Nat) : List Nat :=
  (List.range (S.graph L).order).filter fun u => S.sees total L (S.vertex v) (S.vertex u)

theorem hasSets : (S.board total L).HasSets
    (((List.range (S.graph L).order).filter (· ∉ S.named L S.dominated)).map (S.seen total L)) := by
  have edge (u v) : (S.graph L).edge u v ↔ S.joins L (S.vertex u) (S.vertex v) := .rfl
  have loop (a) : S.joins L a a = false := by simp [joins]
  cases total
  · refine Graph.domination_hasSets _ fun v _ u => ?_
    simp only [seen, sees, edge, vertex_inj, List.mem_filter, List.mem_range]
    grind
  · refine Graph.total_hasSets _ fun v _ u => ?_
    simp only [seen, sees, edge, vertex_inj, List.mem_filter, List.mem_range]
    grind

theorem starts : (S.board total L).Starts (S.position total L) := by
  have his : (S.board total L).his = S.named L S.dominator := by cases total <;> rfl
  have hers : (S.board total L).hers = S.named L S.staller := by cases total <;> rfl
  have h := (hasSets (S := S) (total := total) (L := L)).starts
  rw [his, hers] at h
  refine cast (congrArg _ ?_) h
  simp only [marked, claimAll, position, numbered, sets, vertices, List.filter_map, List.map_map,
    List.filter_filter]
  congr 1
  · funext v
    simp only [Function.comp_def, seen, setOf, vertices, List.filter_map, List.map_map,
      List.filter_filter, number_vertex, List.map_id']
    refine List.filter_congr fun u hu => ?_
    rw [Bool.eq_iff_iff]
    simp [mem_named, List.mem_range.1 hu, and_comm]
  · refine List.filter_congr fun v hv => ?_
    have hv := List.mem_range.1 hv
    rw [Function.comp_apply (f := S.needs total L), needs, has_vertex hv, Bool.true_and, Bool.and_comm]
    congr 1 <;> rw [Bool.eq_iff_iff]
    · simp [mem_named, hv]
    · simp only [Function.comp_apply, decide_eq_true_eq]
      simp only [vertices, mem_named, seen, List.all_map, List.all_eq_true, List.mem_range,
        List.mem_filter, Function.comp_apply, Bool.not_eq_true', Bool.and_eq_false_imp]
      exact ⟨fun H u hu his => by simpa [hu] using H u ⟨hu, his⟩,
        fun H u hu => by simp [H u hu.1 hu.2]⟩

end Mbd.Strip
