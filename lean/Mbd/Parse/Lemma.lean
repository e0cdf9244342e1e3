import Mbd.Certificate
import Mbd.Parse.Fields

/-! Reads lemmas and their proofs: see docs/certificates.md. -/

namespace Mbd.Parse

def player (j : Json) : Read Player :=
  j.word [("dominator", .dominator), ("staller", .staller)]

def count (j : Json) : Read Count :=
  j.word [("dominator", .dominator), ("staller", .staller), ("none", .none)]

/-- Whether the game is the total one. -/
def total (j : Json) : Read Bool :=
  j.word [("domination", false), ("total", true)]

/-- A number, or `none` for infinity. -/
def finite : Json → Read (Option Nat)
  | j@(.text ..) => j.word [("inf", none)]
  | j => some <$> j.nat

def bound (j : Json) : Read Bound := do
  return (← finite j).elim .inf (.fin ·)

def sets (j : Json) : Read (List (List Nat)) :=
  j.list Json.vertices

def edge (j : Json) : Read (Nat × Nat) := do
  let [u, v] ← j.vertices | .error "a list of two vertices is expected"
  return (u, v)

def evenBias (j : Json) : Read Unit := do
  unless (← j.pair (·.nat 255 1) (·.nat 255 1)) == (1, 1) do unproved "a bias other than 1:1"

/-- An array of rules or steps: moving ones, each of which takes what follows, and then perhaps a closing one. -/
@[specialize] def chain {α : Type} (j : Json) (done : α) (rule : String → Json → Read ((α → α) ⊕ α)) : Read α := do
  let rules ← j.list (most := 1024) fun j => do
    let (name, body) ← j.tagged
    rule name body
  let (last, moving) := match rules.reverse with
    | .inr closing :: moving => (closing, moving)
    | moving => (done, moving)
  moving.foldlM (init := last) fun
    | rest, .inl rule => .ok (rule rest)
    | _, .inr _ => .error "a closing rule must be the last"

def parts (j : Json) : Read (List (Nat × List Nat)) :=
  j.list (·.pair (·.nat (2 ^ 31)) Json.vertices) 256

/-- A proof within which others nest less than `depth` deep. -/
def nestedProof : (depth : Nat) → Json → Read Proof
  | 0, _ => .error "zones nest more than 16 deep"
  | depth + 1, j => chain j .done fun name body => do
    let replies (rule : List (List Nat × Proof) → Option (List Nat) → Proof) := do
      let f ← body.fields ["moves", "within", "pass"]
      if (f.find "pass").isSome then unproved "an owed pass"
      return .inr (rule (← f.get "moves" (·.list (·.pair Json.vertices (nestedProof depth)))) (← f.get? "within" Json.vertices))
    match name, body with
    | "move", _ => return .inl (.move (← body.vertex))
    | "use", _ => return .inr (.use (← parts body))
    | "forced", _ => return .inl (.forced (← body.vertex))
    | "replies", _ => replies .replies
    | "zones", _ => replies .zones
    | "peel", _ => let (a, b) ← edge body; return .inl (.peel a b)
    | "pairing", _ => return .inr (.pairing (← body.vertices))
    | "packing", _ => return .inr (.packing (← sets body))
    | "potential", .null => return .inr .potential
    | "smallest", .null => return .inr .smallest
    | "pass", _ | "forgive", _ => unproved "an owed pass"
    | _, _ => .error s!"the rule {name.quote} is unknown"

def proof : Json → Read Proof :=
  nestedProof 17

def lemma (j : Json) : Read Lemma := do
  let f ← j.fields ["sets", "mover", "hero", "bound", "proof", "count", "bias", "taken", "owed"]
  f.getD "bias" evenBias ()
  discard <| f.get? "taken" (·.nat 0)
  if ← f.getD "owed" Json.bool false then unproved "an owed pass"
  return {
    sets := ← f.get "sets" sets
    count := ← f.getD "count" count .dominator
    mover := ← f.get "mover" player
    hero := ← f.get "hero" player
    bound := ← f.get "bound" bound
    proof := ← f.get "proof" proof }

end Mbd.Parse
