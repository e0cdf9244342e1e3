import Mbd.Parse.Claim
import Mbd.Parse.Theorem

/-! Reads certificates. This has no proof and needs none: whatever it returns is checked. -/

namespace Mbd.Parse

inductive Line
  | header (version : Nat)
  | lemma (l : Lemma)
  | claim (name : String) (k : Claim)
  | motif (count : Count) (m : Runs.Motif)
  | shape (s : Runs.Shape)
  | theorem (t : NamedTheorem)

/-- What the earlier lines say about how to read the next. -/
structure Reader where
  version : Option Nat := none
  motif : Option (Count × Runs.Motif) := none

def header (j : Json) : Read Nat := do
  let f ← j.fields ["format", "version"]
  f.get "format" (·.word [("mbd-certificate", ())])
  let version ← f.get "version" (·.nat 5 1)
  if version == 2 then unproved "theorems of version 2"
  return version

def Reader.line (r : Reader) (bytes : ByteArray) (start : Nat) : Read Line := do
  let j ← Json.ofLine bytes start
  let some version := r.version | .header <$> header j
  let (kind, body) ← j.tagged
  match kind, version == 4, r.motif with
  | "lemma", _, _ => .lemma <$> lemma body
  | "claim", false, _ => Function.uncurry .claim <$> namedClaim version body
  | "motif", true, none => Function.uncurry .motif <$> Parse.motif body
  | "shape", _, some (_, m) => .shape <$> shape m body
  | "theorem", _, some (count, m) => .theorem <$> namedTheorem count m body
  | "enclosure", _, _ | "escape", _, _ | "steps", _, _ | "percolation", _, _ => unproved "the percolation game"
  | _, _, _ => .error s!"a line of the kind {kind.quote} cannot stand here"

def Reader.after (r : Reader) : Line → Reader
  | .header version => { r with version }
  | .motif count m => { r with motif := (count, m) }
  | _ => r

/-- The lines of an unpacked certificate, up to the first that cannot be read. -/
def lines (text : String) : List Line :=
  let bytes := text.toUTF8
  let rec go : (fuel i : Nat) → Reader → List Line → List Line
    | 0, _, _, done => done
    | fuel + 1, i, r, done =>
      match r.line bytes i with
      | .ok line => go fuel (lineEnd bytes i + 1) (r.after line) (line :: done)
      | .error _ => done
  (go bytes.size 0 {} []).reverse

def lemmas (lines : List Line) : List Lemma :=
  lines.filterMap fun | .lemma l => l | _ => none

def values (text : String) : Values :=
  let lines := lines text
  { lemmas := lemmas lines, claims := lines.filterMap fun | .claim _ k => k | _ => none }

def theorems (text : String) : Theorems :=
  let lines := lines text
  let (count, motif) := (lines.findSome? fun | .motif count m => some (count, m) | _ => none).getD (.none, ⟨0, 0, []⟩)
  { count, motif
    lemmas := lemmas lines
    shapes := lines.filterMap fun | .shape s => s | _ => none
    theorems := lines.filterMap fun | .theorem t => t.toTheorem | _ => none }

end Mbd.Parse
