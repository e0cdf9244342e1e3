import Mbd.Runs.Carried
import Mbd.Runs.Shape
import Mbd.Theorem.Start

/-! A track that is laid on a strip's columns, and the instance that a longer strip holds. -/

namespace Mbd.Strip

open Runs

/-- The `n` columns from `first` on, with the rows in this order. -/
def track (S : Strip) (rows : List Nat) (first n : Nat) : Track :=
  (List.range' first n).map fun x => rows.map fun y => S.number (.cell x y)

/-- Fixed sets and a motif, as they lie on the strip. -/
def opening (S : Strip) (m : Motif) (fixed : Position) (rows : List Nat) (first n : Nat) : Opening :=
  ⟨fixed.map (·.map S.vertex), m.sets.map (·.map fun p => (p.1, rows.getD p.2 0)), first, first + n⟩

/-- The vertex lies between the ports of the track. -/
def inMiddle (span first n : Nat) : Vertex → Bool
  | .fixed _ => false
  | .cell x _ => first + span ≤ x ∧ x + span < first + n

/-- The rows are the strip's, the seam lies between the ports, and no fixed set does. -/
def Laid (S : Strip) (m : Motif) (fixed : Position) (rows : List Nat) (first n c : Nat) : Prop :=
  0 < S.rows ∧ rows.length = m.rows ∧ rows.Nodup ∧ (∀ y ∈ rows, y < S.rows) ∧
    first + m.span ≤ c ∧ c + m.span ≤ first + n ∧
    ∀ v ∈ fixed.flatten, inMiddle m.span first n (S.vertex v) = false

variable {S : Strip} {m : Motif} {fixed : Position} {rows : List Nat} {first n c k s x y : Nat}

instance : Decidable (S.Laid m fixed rows first n c) := by unfold Laid; infer_instance

/-- The number of vertex `v` after `k` columns are put in before column `c`. -/
def moved (S : Strip) (c k v : Nat) : Nat := S.number ((S.vertex v).shift c k)

theorem vertex_cell (h : y < S.rows) : S.vertex (S.number (.cell x y)) = .cell x y :=
  vertex_number (L := x + 1) (by simp [has, h])

theorem vertex_moved (h : 0 < S.rows) (v : Nat) : S.vertex (S.moved c k v) = (S.vertex v).shift c k := by
  by_cases hv : v < S.fixed
  · simp [moved, vertex, hv, Vertex.shift, number]
  · rw [moved, vertex.eq_1 S v, if_neg hv]
    exact vertex_cell (Nat.mod_lt _ h)

theorem moved_injective (h : 0 < S.rows) : Function.Injective (S.moved c k) := fun u v e => by
  simpa [vertex_moved h, Vertex.shift_inj, vertex_inj] using congrArg S.vertex e

@[simp] theorem length_track : (S.track rows first n).length = n := by simp [track]

theorem take_track (h : s ≤ n) : (S.track rows first n).take s = S.track rows first s := by
  rw [track, ← List.map_take, List.take_range'_of_length_ge h, track]

theorem last_track (h : s ≤ n) : last s (S.track rows first n) = S.track rows (first + n - s) s := by
  rw [last, length_track, track, ← List.map_drop, List.drop_range', track]
  congr 2 <;> omega

theorem mem_track {v} : v ∈ (S.track rows first n).flatten ↔
    ∃ x y, first ≤ x ∧ x < first + n ∧ y ∈ rows ∧ S.number (.cell x y) = v := by
  simp only [track, ← List.flatMap_def, List.mem_flatMap, List.mem_map, List.mem_range'_1]
  grind

theorem cell_track (hx : x < n) (hy : y < rows.length) :
    cell (S.track rows first n) x y = S.number (.cell (first + x) (rows.getD y 0)) := by
  simp [cell, track, hx, hy]

theorem rename_track {start : Nat} (hr : ∀ y ∈ rows, y < S.rows)
    (h : ∀ i < n, (if first + i < c then first + i else first + i + k) = start + i) :
    rename (S.moved c k) (S.track rows first n) = S.track rows start n := by
  simp only [rename, track, List.range'_eq_map_range, List.map_map]
  refine List.map_congr_left fun i hi => ?_
  simp only [Function.comp_def, List.map_map]
  refine List.map_congr_left fun y hy => ?_
  rw [moved, vertex_cell (hr y hy), Vertex.shift, h i (List.mem_range.1 hi)]

theorem nodup_track (hn : rows.Nodup) (hr : ∀ y ∈ rows, y < S.rows) :
    (S.track rows first n).flatten.Nodup := by
  have inj {x x' y y'} (hy : y ∈ rows) (hy' : y' ∈ rows)
      (e : S.number (.cell x y) = S.number (.cell x' y')) : x = x' ∧ y = y' := by
    simpa [vertex_cell, hr _ hy, hr _ hy'] using congrArg S.vertex e
  rw [track, ← List.flatMap_def, List.Nodup, List.pairwise_flatMap]
  refine ⟨fun x _ => List.pairwise_map.2 (hn.imp_of_mem fun a b ne e => ne (inj a b e).2), ?_⟩
  refine (List.nodup_range' 1).imp fun ne u hu v hv e => ?_
  obtain ⟨y, hy, rfl⟩ := List.mem_map.1 hu
  obtain ⟨y', hy', rfl⟩ := List.mem_map.1 hv
  exact ne (inj hy hy' e).1

/-- The layout that the strip holds after `k` columns are put in. -/
def layout (S : Strip) (fixed : Position) (rows : List Nat) (first n c k : Nat) : Layout :=
  ⟨rename (S.moved c k) fixed, [S.track rows first (n + k)]⟩

theorem Laid.valid (h : S.Laid m fixed rows first n c) : (S.layout fixed rows first n c k).Valid m := by
  obtain ⟨pos, width, nodup, hr, h₁, h₂, middle⟩ := h
  refine ⟨by simp +contextual [layout, track, ← width, eq_comm (b := (_ : List Nat))],
    by simp [layout]; omega, by simpa [layout] using nodup_track nodup hr, ?_⟩
  simp only [layout, List.forall_mem_singleton, flatten_rename]
  intro v hv hf
  obtain ⟨x, y, a, b, hy, rfl⟩ := mem_track.1 hv
  obtain ⟨u, hu, e⟩ := List.mem_map.1 hf
  have e := congrArg S.vertex e
  rw [vertex_moved pos, vertex_cell (hr y hy)] at e
  have side : x < first + m.span ∨ first + (n + k) ≤ x + m.span := by
    have := middle u hu
    generalize S.vertex u = z at this e
    cases z <;> grind [Vertex.shift, inMiddle]
  rw [Motif.ports, take_track (by omega), last_track (by omega), List.flatten_append, List.mem_append]
  exact side.imp (fun h => mem_track.2 ⟨x, y, a, h, hy, rfl⟩)
    fun h => mem_track.2 ⟨x, y, by omega, by omega, hy, rfl⟩

theorem Laid.samePorts (h : S.Laid m fixed rows first n c) :
    SamePorts m.span (rename (S.moved c k) (S.track rows first n)) (S.track rows first (n + k)) := by
  obtain ⟨-, -, -, hr, h₁, h₂, -⟩ := h
  constructor
  · rw [← rename_take, take_track (by omega), take_track (by omega)]
    exact rename_track hr fun i _ => by split <;> omega
  · rw [← rename_last, last_track (by omega), last_track (by omega)]
    exact rename_track hr fun i _ => by split <;> omega

theorem Laid.mem_base (hm : m.Valid) (h : S.Laid m fixed rows first n c) {T} :
    T ∈ (S.layout fixed rows first n c k).base m ↔
      T ∈ S.numbered ((S.opening m fixed rows first n).sets c k) := by
  have same {x s} (hs : s ∈ m.sets) (fits : ∀ p ∈ s, x + p.1 < n + k) :
      place (S.track rows first (n + k)) x s =
        (put (first + x) (s.map fun p => (p.1, rows.getD p.2 0))).map S.number := by
    simp only [place, put, List.map_map]
    refine List.map_congr_left fun p hp => ?_
    rw [cell_track (fits p hp) (h.2.1 ▸ (hm.cells s hs p hp).2), ← Nat.add_assoc]
    rfl
  simp only [Layout.base, layout, numbered, Opening.sets, List.map_append, List.mem_append,
    List.flatMap_singleton]
  refine or_congr (by simp [opening, rename, Function.comp_def]; rfl) ?_
  simp only [Runs.mem_carried, length_track, List.mem_map, Strip.mem_carried, opening]
  constructor
  · rintro ⟨x, hx, s, hs, fits, rfl⟩
    refine ⟨_, ⟨first + x, _, by omega, by omega, ⟨s, hs, rfl⟩, ?_, rfl⟩, (same hs fits).symm⟩
    exact List.forall_mem_map.2 fun p hp => by have := fits p hp; simp only; omega
  · rintro ⟨_, ⟨z, _, a, b, ⟨s, hs, rfl⟩, fits, rfl⟩, rfl⟩
    obtain ⟨x, rfl⟩ := Nat.exists_eq_add_of_le a
    have fits (p) (hp : p ∈ s) : x + p.1 < n + k := by
      have := fits _ (List.mem_map_of_mem hp)
      simp only at this
      omega
    exact ⟨x, by omega, s, hs, fits, same hs fits⟩

end Mbd.Strip
