import Mbd.Parse.Lemma

/-! Reads a claim, without its labels. -/

namespace Mbd.Parse

def setup (version : Nat) (f : Fields) : Read Setup := do
  let order := (← f.get "labels" (·.list Json.string 256)).length
  let known (vertices : List Nat) : Read (List Nat) :=
    (vertices.find? (order ≤ ·)).elim (.ok vertices) fun v => .error s!"there is no vertex {v}"
  let vertices (j : Json) := j.vertices >>= known
  let (his, hers, dominated) := (← f.get "dominator" vertices, ← f.get "staller" vertices, ← f.get "dominated" vertices)
  if his.any hers.contains then .error "a vertex is claimed by both players"
  let game ← f.getD "game" (·.word (["domination", "total", "resolving"].map fun name => (name, name))) "domination"
  match ← f.get? "edges" (·.list fun j => vertices j *> edge j), ← f.get? "sets" (·.list vertices) with
  | some edges, none =>
    if game == "resolving" then
      if version < 5 then .error "a claim about the resolving game needs version 5"
      unless dominated.isEmpty do .error "the resolving game has no dominated vertices"
      return .resolving order edges his hers
    return (if game == "total" then Setup.total else .domination) order edges his hers dominated
  | none, some sets =>
    if game != "domination" then .error s!"a hypergraph has no {game} game"
    unless dominated.isEmpty do .error "a hypergraph has no dominated vertices"
    return .hypergraph order sets his hers
  | _, _ => .error "either edges or sets are expected"

/-- A claim, and the name that it gives its graph. -/
def namedClaim (version : Nat) (j : Json) : Read (String × Claim) := do
  let f ← j.fields ["graph", "labels", "edges", "sets", "game", "count", "bias", "dominator", "staller", "dominated",
    "skip", "first", "value", "upper", "lower"]
  f.getD "bias" evenBias ()
  let optional := some "a player who may pass"
  if let some rule ← f.get "skip" (·.word [("none", none), ("must", some "an owed pass"), ("dominator", optional), ("staller", optional)]) then
    unproved rule
  return (← f.get "graph" Json.string, {
    setup := ← setup version f
    count := ← f.getD "count" count .dominator
    first := ← f.get "first" player
    value := ← f.get "value" bound
    upper := ← f.get "upper" proof
    lower := ← f.get "lower" proof })

end Mbd.Parse
