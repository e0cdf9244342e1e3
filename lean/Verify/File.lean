import Mbd.Check.Claims
import Mbd.Parse
import Mbd.Theorem
import Verify.Lines

/-! Checks a file line by line. Each finding carries its proof, so nothing else can be printed. -/

namespace Mbd.Verify

open Parse Runs

/-- Something that is proved, and what the file calls it. -/
inductive Finding
  | value (name : String) (r : Result) (holds : r.Holds)
  | strip (name : String) (offset : Int) (a : Assertion) (holds : ∀ p ∈ a.pieces, p.Holds a)

/-- Lemmas and claims are checked at once. Shapes may use later ones, so they and the theorems wait. -/
structure Progress where
  reader : Reader := {}
  lines : Nat := 0
  table : Table := .empty
  findings : Array Finding := #[]
  /-- Each with its line's number. -/
  shapes : Array (Nat × Shape) := #[]
  theorems : Array (Nat × NamedTheorem) := #[]
  /-- The last line is a claim or a theorem. -/
  complete : Bool := false

def Progress.step (p : Progress) (bytes : ByteArray) (start : Nat) : Read Progress := do
  let line ← p.reader.line bytes start
  let p := { p with reader := p.reader.after line, lines := p.lines + 1, complete := line matches .claim .. | .theorem _ }
  match line with
  | .header _ | .motif .. => return p
  | .shape s => return { p with shapes := p.shapes.push (p.lines, s) }
  | .theorem t => return { p with theorems := p.theorems.push (p.lines, t) }
  | .lemma l =>
    let number := p.table.size
    let some table := p.table.add l | .error s!"the proof of lemma {number} breaks a rule, or does not give its bound"
    return { p with table }
  | .claim name k =>
    if h : p.table.confirms k then
      return { p with findings := p.findings.push (.value name k.toResult (Table.confirms_sound h)) }
    else .error "a proof of the claim breaks a rule, or does not give its value"

/-- Why `Assertion.check` has failed. -/
def theoremFault (t : Theorem) (x : Context) : String :=
  match t.cases.findIdx? (!·.check t.toAssertion x), t.pieces.findIdx? (!·.covered t.count t.cases) with
  | some i, _ => s!"case {i} of the theorem does not fit its strip, breaks a rule, or does not give its bound"
  | _, i => s!"the theorem's cases do not give piece {i.getD 0}"

def Progress.finish (p : Progress) : Read (Array Finding) := do
  unless p.complete do .error "a certificate must end with a claim or a theorem"
  let some (count, m) := p.reader.motif | return p.findings
  let shapes := p.shapes.toList.map (·.2)
  let x := Context.of m count p.table.get? shapes
  if hs : checkShapes m count p.table.get? shapes then
    p.theorems.mapM fun (line, t) =>
      if h : t.check x t.cases then return .strip t.name t.offset t.toAssertion (Assertion.check_sound hs h)
      else .error s!"line {line}: {theoremFault t.toTheorem x}"
  else
    unless m.Valid do .error "each set of the motif must lie within its span, and have a cell in column 0"
    let some ((line, _), j) := p.shapes.zipIdx.find? fun ((_, s), j) => !checkGoal x j s.toGoal s.proof
      | .error "the shapes do not hold"
    .error s!"line {line}: the proof of shape {j} breaks a rule, or does not meet its goal"

def verify (path : String) : IO (Read (Array Finding)) := do
  return (← foldLines path {} Progress.step) >>= Progress.finish

end Mbd.Verify
