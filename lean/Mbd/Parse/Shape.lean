import Mbd.Parse.Lemma
import Mbd.Runs.Shape

/-! Reads the motif, shapes and their steps: see docs/theorem-certificates.md. -/

namespace Mbd.Parse

open Runs

def motif (j : Json) : Read (Count × Motif) := do
  let f ← j.fields ["count", "rows", "span", "sets"]
  let rows ← f.get "rows" (·.nat 128 1)
  let span ← f.get "span" (·.nat (128 / rows) 1)
  let sets ← f.get "sets" (·.list Json.vertices 256)
  return (← f.get "count" count, { rows, span, sets := sets.map (·.map fun v => (v / rows, v % rows)) })

def choice : Json → Read Choice
  | .array [run, before, after, row] => return .cell (← run.nat) (← before.nat) (← after.nat) (← row.nat)
  | j => .vertex <$> j.vertex

def usedShape : Json → Read (Nat × List Nat × List Nat)
  | .array [shape, periods, map] => return (← shape.nat (2 ^ 20), ← periods.list (·.nat 256) 8, ← map.vertices)
  | _ => .error "a shape, its periods and a map are expected"

def use (j : Json) : Read Use := do
  let f ← j.fields ["lemmas", "shapes", "seams"]
  return {
    lemmas := ← f.getD "lemmas" parts []
    shapes := ← f.getD "shapes" (·.list usedShape 256) []
    seams := ← f.getD "seams" (·.list (·.nat 256) 8) [] }

/-- Steps within which others nest less than `depth` deep. -/
def nestedSteps : (depth : Nat) → Json → Read Steps
  | 0, _ => .error "steps nest more than 32 deep"
  | depth + 1, j => chain j .done fun name body => do
    match name with
    | "move" => return .inl (.move (← body.vertex))
    | "use" => return .inr (.use (← use body))
    | "forced" => return .inl (.forced (← body.vertex))
    | "replies" => return .inr (.replies (← body.list (·.pair choice (nestedSteps depth))))
    | "split" =>
      let f ← body.fields ["run", "exact", "longer"]
      return .inr (.split (← f.get "run" (·.nat 7)) (← f.get "exact" (nestedSteps depth)) (← f.get "longer" (nestedSteps depth)))
    | "longest" | "halve" => unproved "logarithms"
    | _ => .error s!"the step {name.quote} is unknown"

def steps : Json → Read Steps :=
  nestedSteps 33

def linear (f : Fields) (keys : List String := ["log"]) : Read Unit :=
  if keys.any fun key => (f.find key).isSome then unproved "logarithms" else .ok ()

def track (rows : Nat) (j : Json) : Read Track := do
  let cells ← j.vertices
  if cells.length % rows != 0 then .error "a track is not of whole columns"
  return (List.range (cells.length / rows)).map fun x => (cells.drop (x * rows)).take rows

def shape (m : Motif) (j : Json) : Read Shape := do
  let f ← j.fields ["sets", "runs", "period", "mover", "hero", "bound", "rise", "log", "proof"]
  linear f
  let fixed ← f.get "sets" (·.list Json.vertices 256)
  let tracks ← f.get "runs" (·.list (track m.rows) 8)
  return {
    fixed, tracks
    size := (fixed ++ tracks.flatten).flatten.foldl (fun size v => max size (v + 1)) 0
    period := ← f.get "period" (·.nat 256 1)
    mover := ← f.get "mover" player
    hero := ← f.get "hero" player
    bound := ← f.get "bound" bound
    rise := ← f.getD "rise" (·.nat) 0
    proof := ← f.get "proof" steps }

end Mbd.Parse
