import Mbd.Runs.Shape
import Mbd.Strip

/-! A certificate's theorems: see docs/theorem-certificates.md. A strip's length, which is its number
of columns, takes the place of n, and the numbers of its vertices that of their labels. -/

namespace Mbd

/-- Bounds on the value at the lengths `start`, `start + step`, … up to `last`, if there is one. -/
structure Piece where
  start : Nat
  step : Nat := 1
  last : Option Nat := none
  lower : Bound
  lowerRise : Nat := 0
  upper : Bound
  upperRise : Nat := 0

/-- What a theorem states. -/
structure Assertion where
  strip : Strip
  total : Bool := false
  count : Count := .dominator
  first : Player
  pieces : List Piece

/-- One bound at one length or, if `step` is not 0, at every `step`-th from there. -/
structure Case where
  hero : Player
  length : Nat
  /-- The number in the strip's graph of each vertex of the proof. -/
  vertices : List Nat
  step : Nat
  run : Runs.Track
  bound : Bound
  rise : Nat
  proof : Runs.Steps

structure Theorem extends Assertion where
  cases : List Case

/-- A whole file. -/
structure Theorems where
  lemmas : List Lemma
  count : Count
  motif : Runs.Motif
  shapes : List Runs.Shape
  theorems : List Theorem

end Mbd
