import Mbd.Runs.Seam
import Mbd.Runs.Shape
import Mbd.Runs.Valid

/-! The check of a `use` with seams. -/

namespace Mbd.Runs

/-- A part of the image, or the position itself: a goal whose tracks have cuts. -/
structure Laid where
  fixed : Position
  tracks : List (Track × List Cut)
  /-- Its map, which holds all its vertices. -/
  names : List Nat
  period : Nat
  mover : Player
  bound : Bound
  rise : Nat

/-- The seams that it matches. -/
def Laid.runs (p : Laid) : List Nat := p.tracks.flatMap fun t => t.2.map (·.run)

/-- Its sets, but for the carried ones that cross a cut. -/
def Laid.uncrossed (m : Motif) (p : Laid) : Position :=
  p.fixed ++ p.tracks.flatMap fun t => m.uncrossed t.1 t.2

/-- Whether its cuts match their seams, and its period divides theirs. -/
def Laid.fits (m : Motif) (collars : List Collar) (period : Nat) (p : Laid) : Bool :=
  p.tracks.all (fun t => m.matchesAll collars t.1 t.2) &&
    (p.runs.isEmpty || p.period * (period / p.period) == period)

/-- What its bound gains when a seam that it matches gains one `period`. -/
def Laid.slope (period : Nat) (p : Laid) : Nat := p.rise * (period / p.period)

/-- A map as a function, which is injective if no vertex is twice in the map. -/
def naming (names : List Nat) (v : Nat) : Nat :=
  match names[v]? with
  | some u => u
  | none => names.sum + v + 1

/-- Renames a goal by its map, and finds where it matches the seams. -/
def Goal.lay (m : Motif) (collars : List Collar) (hero : Player) (g : Goal) (names : List Nat) : Option Laid :=
  let order := names.length
  if g.hero = hero && g.fixed.all (·.all (· < order)) && g.tracks.all (·.all (·.all (· < order))) then
    some { g with
      names
      fixed := rename (naming names) g.fixed
      tracks := g.tracks.map fun t => let u := rename (naming names) t; (u, m.findCuts collars u) }
  else none

/-- A lemma is a goal with no track. -/
def Goal.ofStatement (s : Statement) : Goal :=
  { s with fixed := s.sets, tracks := [], period := 1, size := 0, rise := 0 }

/-- Stretches the tracks from number `r` on, each by its number of periods. -/
def Goal.stretchAll (m : Motif) (g : Goal) (r : Nat) : List Nat → Goal
  | [] => g
  | k :: ks =>
    (if k ≠ 0 ∧ r < g.tracks.length ∧ (g.stretch m r k).Valid m then g.stretch m r k else g).stretchAll m (r + 1) ks

def Context.layLemma (x : Context) (collars : List Collar) (g : Goal) (entry : Nat × List Nat) : Option Laid :=
  (x.lemmas entry.1).bind fun s =>
    if s.count = x.count then (Goal.ofStatement s).lay x.motif collars g.hero entry.2 else none

def Context.layShape (x : Context) (number : Option Nat) (collars : List Collar) (g : Goal)
    (entry : Nat × List Nat × List Nat) : Option Laid :=
  (x.shapes entry.1).bind fun shape =>
    if x.motif.rows * (shape.period * entry.2.1.sum) > entry.2.2.length then none else
    let used := shape.stretchAll x.motif 0 entry.2.1
    if progress number g.size entry.1 used.size then used.lay x.motif collars g.hero entry.2.2 else none

/-- The position itself, cut at its seams. -/
def Goal.cutAt (m : Motif) (g : Goal) (seams : List Nat) : Laid :=
  { g with
    names := []
    tracks := g.tracks.zipIdx.map fun t => (t.1, [⟨t.2, seams.getD t.2 0, false, List.range m.rows⟩]) }

/-- Whether the parts match every seam. -/
def Goal.matchedBy (g : Goal) (parts : List Laid) : Bool :=
  (List.range g.tracks.length).all (parts.flatMap Laid.runs).contains

/-- Whether the sum of the parts' bounds meets the goal in every instance. -/
def Goal.metBy (c : Count) (g : Goal) (parts : List Laid) : Bool :=
  let total := parts.foldr (·.bound.add) (.fin 0)
  c.stronger g.hero total g.bound && (total = .inf || g.bound = .inf ||
    if g.hero = c.minimiser then parts.all fun p => p.runs.isEmpty || p.slope g.period ≤ g.rise
    else (g.rise = 0 || g.matchedBy parts) && parts.all fun p => p.runs.isEmpty || g.rise ≤ p.slope g.period)

/-- Under Staller's count, whether the sets that Dominator leaves are large enough for his goal. -/
def Goal.mayLeave (m : Motif) (g : Goal) (matched : Bool) (sets image : Position) : Bool :=
  match g.bound with
  | .inf => false
  | .fin k =>
    (g.rise = 0 || g.tracks.isEmpty) && (matched || m.sets.all fun s => s.Nodup && k.toNat ≤ s.length) &&
      sets.all fun s => containOne [s] image || s.Nodup && k.toNat ≤ s.length

/-- Compares the position with the image, and the parts' bounds with the goal. -/
def Goal.compare (m : Motif) (c : Count) (g : Goal) (sets : Position) (parts : List Laid) : Bool :=
  let image := parts.flatMap (·.uncrossed m)
  (if c = .staller then (g.hero = .dominator || !parts.isEmpty) && parts.all (g.metBy c [·]) else g.metBy c parts) &&
    match g.hero with
    | .staller => containOne image sets
    | .dominator => g.matchedBy parts && containOne sets image ||
      c = .staller && g.mayLeave m (g.matchedBy parts) sets image

/-- Checks a `use` in the proof of shape `number`, or of a case if that is `none`. -/
def checkUse (x : Context) (number : Option Nat) (g : Goal) (u : Use) : Bool :=
  let m := x.motif
  let collars := g.tracks.zipIdx.map fun t => m.collar t.1 (u.seams.getD t.2 0)
  let laid := u.lemmas.map (x.layLemma collars g) ++ u.shapes.map (x.layShape number collars g)
  let parts := laid.filterMap id
  let position := g.cutAt m u.seams
  laid.all Option.isSome && position.tracks.all (fun t => m.matchesAll collars t.1 t.2) &&
    parts.all (·.fits m collars g.period) &&
    distinct (parts.flatMap (·.names)) 0 && (parts.flatMap Laid.runs).Nodup &&
    parts.countP (·.mover = g.hero) ≤ (if g.mover = g.hero then 1 else 0) &&
    g.compare m x.count (position.uncrossed m) parts

end Mbd.Runs
