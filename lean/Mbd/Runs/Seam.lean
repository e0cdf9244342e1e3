import Mbd.Runs.Layout

/-! Seams, and the places where a track matches them. -/

namespace Mbd.Runs

/-- A way to lay one track on another: forwards or backwards, with the rows in some order. -/
structure Turn where
  backwards : Bool
  rows : List Nat

def Turn.column (σ : Turn) (c : List Nat) : List Nat := σ.rows.map (c.getD · 0)

def Turn.track (σ : Turn) (t : Track) : Track := (if σ.backwards then t.reverse else t).map σ.column

/-- The last column of a set of cells. -/
def reach (s : List (Nat × Nat)) : Nat := s.foldr (fun c => max c.1) 0

def Turn.cells (σ : Turn) (s : List (Nat × Nat)) : List (Nat × Nat) :=
  let width := reach s
  s.map fun c => (if σ.backwards then width - c.1 else c.1, σ.rows.getD c.2 0)

/-- Whether each of `sets` contains one of `parts`. -/
@[specialize] def containOne [BEq α] (sets parts : List (List α)) : Bool :=
  sets.all fun s => parts.any fun t => t.all s.contains

/-- Whether the turn maps the motif's sets onto themselves, up to shifts. -/
def Motif.symmetric (m : Motif) (σ : Turn) : Bool :=
  let turned := m.sets.map σ.cells
  σ.rows.isPerm (List.range m.rows) && containOne turned m.sets && containOne m.sets turned

/-- The two halves of a collar. -/
abbrev Collar := Track × Track

/-- The collar of the seam that has `x` columns before it. -/
def Motif.collar (m : Motif) (t : Track) (x : Nat) : Collar :=
  (last m.span (t.take x), (t.drop x).take m.span)

def Turn.collar (σ : Turn) (c : Collar) : Collar :=
  if σ.backwards then (σ.track c.2, σ.track c.1) else (σ.track c.1, σ.track c.2)

/-- A place on a track that matches the seam numbered `run`. -/
structure Cut where
  run : Nat
  before : Nat
  turn : Turn

def Motif.matches (m : Motif) (collars : List Collar) (t : Track) (c : Cut) : Bool :=
  m.span ≤ c.before && c.before + m.span ≤ t.length && c.run < collars.length &&
    m.collar t c.before == c.turn.collar (collars.getD c.run ([], [])) && m.symmetric c.turn

/-- Whether the cuts, from right to left, all match their seams. -/
def Motif.matchesAll (m : Motif) (collars : List Collar) : Track → List Cut → Bool
  | _, [] => true
  | t, c :: cs => m.matches collars t c && m.matchesAll collars (t.take c.before) cs

/-- The carried sets that cross none of the cuts. -/
def Motif.uncrossed (m : Motif) : Track → List Cut → Position
  | t, [] => m.carried t
  | t, c :: cs => m.uncrossed (t.take c.before) cs ++ m.carried (t.drop c.before)

/-- Where the track matches seam `r`, if it does. -/
def Motif.findCut (m : Motif) (collars : List Collar) (t : Track) (r : Nat) : Option Cut := do
  let column ← (collars.getD r ([], [])).2.head?
  let x ← t.findIdx? (·.contains (column.headD 0))
  let rows := (t.getD x []).map column.idxOf
  [⟨r, x, false, rows⟩, ⟨r, x + 1, true, rows⟩].find? (m.matches collars t)

/-- The track's cuts, from right to left. Soundness does not depend on this search. -/
def Motif.findCuts (m : Motif) (collars : List Collar) (t : Track) : List Cut :=
  ((List.range collars.length).filterMap (m.findCut collars t)).foldl (init := []) fun cs c =>
    cs.filter (c.before < ·.before) ++ c :: cs.filter (·.before < c.before)

end Mbd.Runs
