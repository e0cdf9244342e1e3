import Mbd.Position.Basic

/-! The lemmas and claims of a certificate, with bias 1:1 and no owed pass: see docs/certificates.md. -/

namespace Mbd

/-- An array of rules. A moving rule holds the rules that follow it. -/
inductive Proof
  /-- No further rule. -/
  | done
  | move (v : Nat) (rest : Proof)
  | forced (v : Nat) (rest : Proof)
  | peel (a b : Nat) (rest : Proof)
  | replies (moves : List (List Nat × Proof)) (within : Option (List Nat))
  | zones (moves : List (List Nat × Proof)) (within : Option (List Nat))
  /-- Each part is a lemma's number and a map. -/
  | use (parts : List (Nat × List Nat))
  | pairing (pairs : List Nat)
  | packing (sets : List (List Nat))
  | potential
  | smallest

/-- What a lemma states. -/
structure Statement where
  sets : List (List Nat)
  count : Count
  mover : Player
  hero : Player
  bound : Bound

structure Lemma extends Statement where
  proof : Proof

/-- A board as data. -/
inductive Setup
  | domination (order : Nat) (edges : List (Nat × Nat)) (his hers dominated : List Nat)
  | total (order : Nat) (edges : List (Nat × Nat)) (his hers dominated : List Nat)
  | resolving (order : Nat) (edges : List (Nat × Nat)) (his hers : List Nat)
  | hypergraph (order : Nat) (sets : List (List Nat)) (his hers : List Nat)

/-- What a claim states. -/
structure Result where
  setup : Setup
  count : Count
  first : Player
  value : Bound

structure Claim extends Result where
  upper : Proof
  lower : Proof

/-- A certificate of single values. -/
structure Values where
  lemmas : List Lemma := []
  claims : List Claim := []

end Mbd
