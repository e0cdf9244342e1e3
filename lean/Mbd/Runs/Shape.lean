import Mbd.Certificate
import Mbd.Runs.Layout

/-! Shapes with linear goals, their proofs, and what they mean: see docs/theorem-certificates.md. -/

namespace Mbd.Runs

/-- The opponent's choice: a vertex in no track, or row `row` of a track with so many columns on each side. -/
inductive Choice
  | vertex (v : Nat)
  | cell (run before after row : Nat)
  deriving DecidableEq

/-- The body of a `use`. -/
structure Use where
  /-- Each is a lemma's number and a map. -/
  lemmas : List (Nat × List Nat)
  /-- Each is a shape's number, the periods that its runs gain, and a map. -/
  shapes : List (Nat × List Nat × List Nat)
  seams : List Nat

/-- An array of steps. A moving step holds the steps that follow it. -/
inductive Steps
  | done
  | move (v : Nat) (rest : Steps)
  | forced (v : Nat) (rest : Steps)
  | split (run : Nat) (exact longer : Steps)
  | replies (entries : List (Choice × Steps))
  | use (parts : Use)

/-- A position with runs, and a bound that rises with each period. -/
structure Goal extends Pattern where
  mover : Player
  hero : Player
  bound : Bound
  rise : Nat

structure Shape extends Goal where
  proof : Steps

/-- The bound after `n` more periods. -/
def Goal.boundAt (g : Goal) (n : Nat) : Bound := g.bound.shift ((g.rise * n : Nat) : Int)

/-- The size after `n` more periods. -/
def Goal.sizeAt (m : Motif) (g : Goal) (n : Nat) : Nat := g.size + m.rows * (g.period * n)

def Goal.stretch (m : Motif) (g : Goal) (r k : Nat) : Goal :=
  { g with toPattern := g.toPattern.stretch m r k, bound := g.boundAt k }

/-- The hero enforces the goal in every instance that has `n` more periods in all, however it is named. -/
def Goal.Met (m : Motif) (c : Count) (g : Goal) (n : Nat) : Prop :=
  ∀ es f q, Realises m g.toPattern es f q → es.sum = n → Enforces c g.hero g.mover (g.boundAt n) (q.base m)

/-- What a proof may use. -/
structure Context where
  motif : Motif
  count : Count
  lemmas : Nat → Option Statement
  shapes : Nat → Option Goal

structure Context.Sound (x : Context) : Prop where
  motif : x.motif.Valid
  lemmas : ∀ i s, x.lemmas i = some s → Enforces s.count s.hero s.mover s.bound s.sets
  shapes : ∀ j g, x.shapes j = some g → g.Valid x.motif

/-- Whether the proof of shape `number`, or of a case if that is `none`, may use at the size `size` an
instance of shape `j` that has the size `used`. -/
def progress (number : Option Nat) (size j used : Nat) : Bool :=
  match number with
  | none => true
  | some k => used < size || (used = size && j < k)

/-- The induction hypothesis: every instance that makes progress meets its goal. -/
def Context.Below (x : Context) (number : Option Nat) (size : Nat) : Prop :=
  ∀ j g n, x.shapes j = some g → progress number size j (g.sizeAt x.motif n) → g.Met x.motif x.count n

end Mbd.Runs
