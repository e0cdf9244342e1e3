import Verify.File

/-! Findings in plain words. -/

namespace Mbd.Verify

def named : Player → String
  | .dominator => "Dominator"
  | .staller => "Staller"

/-- The names in the resolving game. -/
def renamed : Player → String
  | .dominator => "Resolver"
  | .staller => "Spoiler"

def counted (number : String) (one many : String) : String :=
  s!"{number} {if number == "1" then one else many}"

def listed (items : List String) : String :=
  if items.isEmpty then "(none)" else " ".intercalate items

def marks {α : Type} (word : α → String) (his hers dominated : List α) (named := named) : String :=
  String.join <| [(named .dominator ++ " has", his), (named .staller ++ " has", hers), ("these count as dominated:", dominated)].map
    fun (what, vertices) => if vertices.isEmpty then "" else s!" Before play, {what} {listed (vertices.map word)}."

def rules (total : Bool) (first : Player) : String :=
  s!"{if total then "Total domination" else "Domination"} game, {named first} first"

/-- Only printable ASCII is let through, so that a name cannot pose as a finding. -/
def unconfirmed (name : String) (more := "") : String :=
  let quoted := String.join (name.quote.toList.map fun c => if c.toNat < 128 then c.toString else s!"\\u\{{String.ofList (Nat.toDigits 16 c.toNat)}}")
  s!"  The file calls it {quoted}{more}. Lean has not confirmed that."

def graph (n : Nat) (edges : List (Nat × Nat)) : String :=
  s!"The graph with {counted s!"{n}" "vertex" "vertices"}, numbered from 0, and the edges " ++
    s!"{listed (edges.map fun (u, v) => s!"{u}-{v}")}."

def board : Setup → String
  | .domination n edges his hers dominated | .total n edges his hers dominated =>
    graph n edges ++ marks toString his hers dominated
  | .resolving n edges his hers => graph n edges ++ marks toString his hers [] renamed
  | .hypergraph n sets his hers =>
    s!"The hypergraph with {counted s!"{n}" "vertex" "vertices"}, numbered from 0, and the sets " ++
      s!"{listed (sets.map toString)}.{marks toString his hers []}"

/-- `Result.Holds`. -/
def value (r : Result) : String :=
  let named := if r.setup matches .resolving .. then renamed else named
  let game := match r.setup with
    | .resolving .. => s!"Resolving game, {named r.first} first"
    | .hypergraph .. => s!"Dominator needs a vertex of each set, {named r.first} first"
    | setup => rules (setup matches .total ..) r.first
  match r.value, r.count with
  | .inf, count => s!"  {game}: {named count.minimiser.other} wins."
  | .fin _, .none => s!"  {game}: {named .dominator} wins."
  | .fin k, count => s!"  {game}: {named count.minimiser} wins in exactly {counted s!"{k}" "move" "moves"}."

def point : Point → String
  | .fixed i => s!"f{i}"
  | .left x y => s!"({x}, {y})"
  | .right x y => s!"(L-{x + 1}, {y})"
  | .row y => s!"(every x, {y})"

def strip (S : Strip) : String :=
  let link := fun (y, y', e) => s!"(x, {y})-(x{if e == 0 then "" else s!"+{e}"}, {y'})"
  s!"The strip with L columns of {counted s!"{S.rows}" "row" "rows"}, all numbered from 0, in which (x, y) is row y of column x." ++
    s!" It has the edges {listed (S.links.map link)} for every x." ++
    (if S.fixed == 0 then "" else s!" Its further vertices are {listed ((List.range S.fixed).map (point <| .fixed ·))}.") ++
    (if S.edges.isEmpty then "" else s!" Its further edges are {listed (S.edges.map fun (a, b) => s!"{point a}-{point b}")}.") ++
    marks point S.dominator S.staller S.dominated ++ " Loops, and whatever lies outside the strip, are left out."

/-- `Piece.Holds`, by the theorems `wins`, `exactly`, `within` and `not_within` about it. -/
def piece (a : Assertion) (p : Piece) : String :=
  let single := p.last == p.start
  let linear (c : Int) (rise : Nat) := if single || rise == 0 then s!"{c}" else s!"{c} + {if rise == 1 then "" else s!"{rise}"}k"
  let range := match p.last with
    | none => " for every k >= 0"
    | some last => if single then "" else if last < p.start then " for no k" else s!" for k = 0 to {(last - p.start) / p.step}"
  let winner := named a.count.minimiser
  let moves (c : Int) (rise : Nat) := counted (linear c rise) "move" "moves"
  let outcome := match p.lower, p.upper, a.count with
    | .inf, _, count => s!"{named count.minimiser.other} wins"
    | _, .inf, .none => "nothing is stated"
    | _, _, .none => "Dominator wins"
    | .fin lower, .inf, _ => s!"{winner} cannot win in fewer than {moves lower p.lowerRise}"
    | .fin lower, .fin upper, _ =>
      if moves lower p.lowerRise == moves upper p.upperRise then s!"{winner} wins in exactly {moves upper p.upperRise}"
      else s!"{winner} wins in at most {moves upper p.upperRise}, and not in fewer than {linear lower p.lowerRise}"
  s!"  {rules a.total a.first}, L = {linear p.start p.step}{range}: {outcome}."

/-- What a finding is about, and what it says. -/
def Finding.words : Finding → List String × List String
  | .value name r _ => ([board r.setup, unconfirmed name], [Verify.value r])
  | .strip name offset a _ =>
    let n := if offset == 0 then "L" else s!"L {if offset < 0 then "-" else "+"} {offset.natAbs}"
    ([Verify.strip a.strip, unconfirmed name s!", with n = {n}"], a.pieces.map (piece a))

/-- Findings in a row about one thing share its description. -/
def report (findings : List Finding) : List String :=
  ((findings.map (·.words)).splitBy (·.1 == ·.1)).flatMap fun group => (group.take 1).flatMap (·.1) ++ group.flatMap (·.2)

end Mbd.Verify
