import Mbd.Runs.Steps
import Mbd.Runs.Use

/-! The checker for shapes and cases. -/

namespace Mbd.Runs

/-- Whether the steps prove the goal, in shape `number` or in a case, and are at most `fuel` deep. -/
def checkSteps (x : Context) (number : Option Nat) : (fuel : Nat) → Goal → Steps → Bool
  | 0, _, _ => false
  | _ + 1, g, .done => g.follows x.count (g.given x.count)
  | _ + 1, g, .use parts => checkUse x number g parts
  | fuel + 1, g, .move v rest =>
    let g := g.expose x.motif v
    g.mover = g.hero && g.loose v && checkSteps x number fuel (g.claim x.count v) rest
  | fuel + 1, g, .forced v rest =>
    let g := g.expose x.motif v
    g.mover = .dominator && g.fixed.contains [v] && g.loose v && checkSteps x number fuel (g.claim x.count v) rest
  | fuel + 1, g, .split r exact longer =>
    let long := g.stretch x.motif r 1
    r < g.tracks.length && decide (long.Valid x.motif) &&
      checkSteps x number fuel (g.cut x.motif r 0 0) exact && checkSteps x number fuel long longer
  | fuel + 1, g, .replies entries =>
    g.mover = g.hero.other && g.live x.motif && g.allOptions x.motif fun choice prepared v =>
      match entries.lookup choice with
      | some rest => checkSteps x number fuel (prepared.claim x.count v) rest
      | none => prepared.needless x.motif v

/-- Whether the goal is about a valid position, and the steps prove it. -/
def checkGoal (x : Context) (number : Option Nat) (g : Goal) (proof : Steps) : Bool :=
  decide (g.Valid x.motif) && checkSteps x number 4096 g proof

def Context.of (m : Motif) (c : Count) (lemmas : Nat → Option Statement) (shapes : List Shape) : Context :=
  let goals := (shapes.map (·.toGoal)).toArray
  ⟨m, c, lemmas, fun j => goals[j]?⟩

/-- Checks the motif, and all the shapes together. -/
def checkShapes (m : Motif) (c : Count) (lemmas : Nat → Option Statement) (shapes : List Shape) : Bool :=
  let x := Context.of m c lemmas shapes
  decide m.Valid && shapes.zipIdx.all fun (s, j) => checkGoal x (some j) s.toGoal s.proof

/-- A case may use every shape. -/
def checkCase (x : Context) (g : Goal) (proof : Steps) : Bool := checkGoal x none g proof

end Mbd.Runs
