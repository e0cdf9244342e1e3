import Mbd.Runs.Cut
import Mbd.Runs.Shape
import Mbd.Runs.Valid

/-! What the steps of a proof do to a goal. -/

namespace Mbd.Runs

/-- The vertices of a track's ports that lie in a carried set. -/
def Motif.reached (m : Motif) (t : Track) : List Nat :=
  (List.range t.length).flatMap fun k =>
    (m.sets.filter fun s => s.all fun c => k + c.1 < t.length).flatMap fun s =>
      place t k (s.filter fun c => k + c.1 < m.span || t.length ≤ k + c.1 + m.span)

namespace Goal

variable (m : Motif) (c : Count) (g : Goal)

def track (r : Nat) : Track := g.tracks.getD r []

/-- Writes out all but the first `i` columns of track `r` and its last `j`. -/
def cut (r i j : Nat) : Goal :=
  let t := g.track r
  let n := t.length - i - j
  { g with
    toLayout := m.cut g.fixed (g.tracks.take r) (t.take i) ((t.drop i).take n) ((t.drop i).drop n)
      (g.tracks.drop (r + 1)) }

/-- Writes out the nearer end of the track that holds `v`, as far as `v`, if a track remains. -/
def expose (v : Nat) : Goal :=
  let r := g.tracks.findIdx (·.any (·.contains v))
  let before := (g.track r).findIdx (·.contains v)
  let after := (g.track r).length - 1 - before
  if before ≤ after then
    if r < g.tracks.length ∧ 2 * m.span ≤ after then g.cut m r 0 after else g
  else if r < g.tracks.length ∧ 2 * m.span ≤ before then g.cut m r before 0 else g

/-- Whether `v` lies in a fixed set and in no track. -/
def loose (v : Nat) : Bool := g.fixed.flatten.contains v && !g.tracks.flatten.flatten.contains v

/-- The mover claims a vertex that is in no track. -/
def claim (v : Nat) : Goal :=
  { g with fixed := Mbd.claim g.mover v g.fixed, mover := g.mover.other, bound := c.after g.mover g.bound }

/-- Whether a vertex that is in no track is idle or strictly dominated. -/
def needless (v : Nat) : Bool :=
  match g.fixed.filter (·.contains v) with
  | [] => true
  | s :: rest => s.any fun w => rest.all (·.contains w) &&
    (g.fixed.any (fun s => s.contains w && !s.contains v) || g.tracks.any fun t => (m.reached t).contains w)

/-- Whether the game is sure to go on, in every instance. -/
def live : Bool := !g.fixed.contains [] && (!g.fixed.isEmpty || !g.tracks.isEmpty && !m.sets.isEmpty)

/-- What a proof with no closing step gives. -/
def given : Bound :=
  if g.fixed.contains [] then c.win .staller
  else if g.fixed.isEmpty && g.tracks.isEmpty then c.win .dominator else c.trivial g.hero

/-- Whether a constant bound meets the goal. -/
def follows (b : Bound) : Bool :=
  c.stronger g.hero b g.bound && (g.hero = c.minimiser || g.tracks.isEmpty || g.rise = 0 || b = .inf)

/-- Whether `answer` accepts each option on track `r`, given the prepared goal and the vertex. -/
def allCells (answer : Choice → Goal → Nat → Bool) (r : Nat) : Bool :=
  let length := (g.track r).length
  let least := max (2 * m.span) (length - g.period)
  let sides := least + g.period
  (List.range (2 * sides)).all fun k => 2 * sides ≤ length + g.period * k ||
    let long := g.stretch m r k
    decide (long.Valid m) && (List.range (min sides (length + g.period * k))).all fun i =>
      let j := length + g.period * k - 1 - i
      sides ≤ j ||
        let prepared := long.cut m r (if least ≤ i then i else 0) (if least ≤ j then j else 0)
        (List.range m.rows).all fun y => answer (.cell r i j y) prepared (cell (long.track r) i y)

/-- Whether `answer` accepts each of the opponent's options. -/
def allOptions (answer : Choice → Goal → Nat → Bool) : Bool :=
  let tracked := g.tracks.flatten.flatten
  0 < g.period && g.fixed.flatten.eraseDups.all (fun v => tracked.contains v || answer (.vertex v) g v) &&
    (List.range g.tracks.length).all (g.allCells m answer)

end Goal

end Mbd.Runs
