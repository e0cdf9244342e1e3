import Mbd.Variants

/-! Strips: families of graphs that grow column by column. A reader has to trust this file for a
theorem that is stated on a strip, and not for those on `ladder` and `prism`. -/

namespace Mbd

/-- A vertex of a strip lies in no column, or in a column and a row. All are counted from 0. -/
inductive Vertex | fixed (i : Nat) | cell (column row : Nat)
  deriving DecidableEq

/-- Names vertices for every length: a fixed one; the one in row `y` with `x` columns to its left,
or to its right; or all of a row. -/
inductive Point | fixed (i : Nat) | left (x y : Nat) | right (x y : Nat) | row (y : Nat)
  deriving DecidableEq

/-- The point names the vertex, in a strip of `length` columns. -/
def Point.names (length : Nat) : Point → Vertex → Bool
  | .fixed i, .fixed j => i = j
  | .left x y, .cell column r => column = x ∧ r = y
  | .right x y, .cell column r => column + 1 + x = length ∧ r = y
  | .row y, .cell _ r => r = y
  | _, _ => false

structure Strip where
  /-- The number of vertices in each column. -/
  rows : Nat
  /-- `(y, y', e)` joins row `y` of every column `x` to row `y'` of column `x + e`. -/
  links : List (Nat × Nat × Nat)
  /-- The number of vertices in no column. -/
  fixed : Nat := 0
  /-- The further edges. -/
  edges : List (Point × Point) := []
  /-- Claimed by Dominator before play. -/
  dominator : List Point := []
  /-- Claimed by Staller before play. -/
  staller : List Point := []
  /-- Dominated before play. -/
  dominated : List Point := []

/-- The fixed vertices are numbered first, and then the others column by column. -/
def Strip.vertex (S : Strip) (v : Nat) : Vertex :=
  if v < S.fixed then .fixed v else .cell ((v - S.fixed) / S.rows) ((v - S.fixed) % S.rows)

def Strip.linked (S : Strip) : Vertex → Vertex → Bool
  | .cell x y, .cell x' y' => x ≤ x' ∧ (y, y', x' - x) ∈ S.links
  | _, _ => false

def Strip.joins (S : Strip) (length : Nat) (a b : Vertex) : Bool :=
  a ≠ b && (S.linked a b || S.edges.any fun e => e.1.names length a && e.2.names length b)

/-- The graph with `length` columns. -/
def Strip.graph (S : Strip) (length : Nat) : Graph :=
  ⟨S.fixed + length * S.rows, fun u v => S.joins length (S.vertex u) (S.vertex v)⟩

/-- The vertices of that graph that some points name. -/
def Strip.named (S : Strip) (length : Nat) (points : List Point) : List Nat :=
  (List.range (S.graph length).order).filter fun v => points.any (·.names length (S.vertex v))

/-- The domination game on that graph, with the strip's marks. -/
def Strip.domination (S : Strip) (length : Nat) : Board :=
  (S.graph length).domination
    (S.named length S.dominator) (S.named length S.staller) (S.named length S.dominated)

/-- The total domination game, likewise. -/
def Strip.total (S : Strip) (length : Nat) : Board :=
  (S.graph length).total
    (S.named length S.dominator) (S.named length S.staller) (S.named length S.dominated)

end Mbd
