import Mbd.Parse.Shape
import Mbd.Theorem.Data

/-! Reads a theorem, with lengths in place of n and numbers in place of labels. -/

namespace Mbd.Parse

def point : Json → Read Point
  | .object [("left", j)] => do let (x, y) ← j.pair Json.vertex Json.vertex; return .left x y
  | .object [("right", j)] => do let (x, y) ← j.pair Json.vertex Json.vertex; return .right x y
  | j => .fixed <$> j.vertex

def mark : Json → Read Point
  | .object [("row", j)] => .row <$> j.vertex
  | j => point j

def link : Json → Read (Nat × Nat × Nat)
  | .array [y, y', e] => return (← y.vertex, ← y'.vertex, ← e.vertex)
  | _ => .error "two rows and a distance are expected"

/-- A label that may depend on a number. -/
def label : Json → Read (Nat → String)
  | .array [before, offset, after] => do
    let (before, offset, after) := (← before.string, ← offset.int (-2 ^ 31) (2 ^ 31 - 1), ← after.string)
    return fun x => s!"{before}{offset + x}{after}"
  | j => (fun name _ => name) <$> j.string

/-- A strip with what only the certificate's text needs. -/
structure LabelledStrip extends Strip where
  /-- Its length at the first n. -/
  columns : Nat
  /-- The labels at a length, in the order of the vertices' numbers. -/
  labels : Nat → List String

def strip (j : Json) : Read LabelledStrip := do
  let f ← j.fields ["columns", "rows", "links", "fixed", "edges", "dominator", "staller", "dominated"]
  let rows ← f.get "rows" (·.list label 256)
  let fixed ← f.getD "fixed" (·.list label 256) []
  if rows.isEmpty then .error "there is no row"
  let marks key := f.getD key (·.list mark 256) []
  return {
    rows := rows.length
    fixed := fixed.length
    columns := ← f.get "columns" (·.nat 256)
    links := ← f.get "links" (·.list link)
    edges := ← f.getD "edges" (·.list (·.pair point point)) []
    dominator := ← marks "dominator"
    staller := ← marks "staller"
    dominated := ← marks "dominated"
    labels := fun length => fixed.map (· length) ++ (List.range length).flatMap fun x => rows.map (· x) }

def piece (length : Json → Read Nat) (j : Json) : Read Piece := do
  let f ← j.fields ["from", "step", "to", "lower", "lower_rise", "lower_log", "upper", "upper_rise", "upper_log"]
  linear f ["lower_log", "upper_log"]
  return {
    start := ← f.get "from" length
    step := ← f.get "step" (·.nat 256 1)
    last := ← f.get? "to" length
    lower := ← f.get "lower" bound
    lowerRise := ← f.getD "lower_rise" (·.nat) 0
    upper := ← f.get "upper" bound
    upperRise := ← f.getD "upper_rise" (·.nat) 0 }

def case (S : LabelledStrip) (rows : Nat) (length : Json → Read Nat) (j : Json) : Read Case := do
  let f ← j.fields ["hero", "n", "labels", "step", "run", "bound", "rise", "log", "proof"]
  linear f
  let length ← f.get "n" length
  let labels ← f.get "labels" (·.list Json.string 256)
  if labels.length != S.fixed + length * S.rows then .error "the labels are not those of the strip"
  let known := S.labels length
  return {
    length
    vertices := ← labels.mapM fun label =>
      (known.idxOf? label).elim (.error s!"the strip has no vertex {label.quote}") .ok
    hero := ← f.get "hero" player
    step := ← f.getD "step" (·.nat 256 1) 0
    run := ← f.getD "run" (track rows) []
    bound := ← f.get "bound" bound
    rise := ← f.getD "rise" (·.nat) 0
    proof := ← f.get "proof" steps }

/-- A theorem with the name of its family, and the number that turns a length into the name's n. -/
structure NamedTheorem extends Theorem where
  name : String
  offset : Int

def namedTheorem (count : Count) (m : Runs.Motif) (j : Json) : Read NamedTheorem := do
  let f ← j.fields ["strip", "graph", "dominator", "staller", "dominated", "game", "first", "from", "pieces", "cases"]
  let S ← f.get "strip" strip
  let least ← f.get "from" (·.nat)
  let length (j : Json) := (S.columns + · - least) <$> j.nat (least := least)
  let pieces ← f.get "pieces" (·.list (piece length) 4096)
  let cases ← f.get "cases" (·.list (case S m.rows length) 4096)
  if (pieces.map (·.step) ++ cases.map (max 1 ·.step)).foldl Nat.lcm 1 > 65535 then
    .error "the steps have no common multiple up to 65535"
  return {
    count, pieces, cases
    strip := S.toStrip
    name := ← f.get "graph" Json.string
    offset := least - S.columns
    total := ← f.getD "game" total false
    first := ← f.get "first" player }

end Mbd.Parse
