import Mbd.Game

/-! The game on sets. Every number is a legal move; one that lies in no set is idle. -/

namespace Mbd

deriving instance DecidableEq for Player

@[simp] def Player.other : Player → Player
  | .dominator => .staller
  | .staller => .dominator

/-- The sets that Dominator has yet to hit, without the vertices that Staller holds. -/
abbrev Position := List (List Nat)

/-- Dominator claims `v`. -/
def hit (v : Nat) (P : Position) : Position := P.filter (v ∉ ·)

/-- Staller claims `v`. -/
def strike (v : Nat) (P : Position) : Position := P.map (·.filter (· ≠ v))

@[simp] def claim : Player → Nat → Position → Position
  | .dominator => hit
  | .staller => strike

/-- A player claims all of `vs` at once. -/
def claimAll : Player → List Nat → Position → Position
  | .dominator, vs, P => P.filter (∀ v ∈ vs, v ∉ ·)
  | .staller, vs, P => P.map (·.filter (· ∉ vs))

def rename (f : Nat → Nat) (P : Position) : Position := P.map (·.map f)

def Occurs (v : Nat) (P : Position) : Prop := ∃ s ∈ P, v ∈ s

/-- `f` keeps the vertices of `P` distinct. -/
def InjOn (f : Nat → Nat) (P : Position) : Prop := ∀ u v, Occurs u P → Occurs v P → f u = f v → u = v

/-- No vertex is in both. -/
def Apart (P Q : Position) : Prop := ∀ v, Occurs v P → ¬ Occurs v Q

/-- Every set of `P` contains a set of `Q`, so that `Q` is the harder for Dominator. -/
def Covers (Q P : Position) : Prop := ∀ s ∈ P, ∃ t ∈ Q, t ⊆ s

/-- `P` is at least as good for the hero as `Q`, by containment. -/
@[simp] def Favours : Player → (P Q : Position) → Prop
  | .dominator, P, Q => Covers Q P
  | .staller, P, Q => Covers P Q

/-- `s` has at least `k` different vertices. -/
def HasSize (k : Nat) (s : List Nat) : Prop := ∃ t : List Nat, t.Nodup ∧ t ⊆ s ∧ k ≤ t.length

@[simp] def Won : Player → Position → Prop
  | .dominator, P => P = []
  | .staller, P => [] ∈ P

def Over (P : Position) : Prop := P = [] ∨ [] ∈ P

/-- Moving first, `p` wins with at most `k` moves. -/
def WinsFirst (p : Player) : Nat → Position → Prop
  | 0, P => Won p P
  | k + 1, P => ∃ v, ∀ u, WinsFirst p k (claim p.other u (claim p v P))

/-- Moving second, `p` wins with at most `k` moves. -/
def WinsSecond (p : Player) (k : Nat) (P : Position) : Prop := ∀ u, WinsFirst p k (claim p.other u P)

def WinsIn (p : Player) (k : Nat) (mover : Player) (P : Position) : Prop :=
  if mover = p then WinsFirst p k P else WinsSecond p k P

/-- Whose moves are counted. -/
inductive Count | dominator | staller | none
  deriving DecidableEq

@[simp] def Count.minimiser : Count → Player
  | .staller => .staller
  | _ => .dominator

/-- What a move of `p` costs. -/
@[simp] def Count.cost : Count → Player → Nat
  | .dominator, .dominator | .staller, .staller => 1
  | _, _ => 0

/-- What `k` moves of the minimiser cost. -/
@[simp] def Count.turns : Count → Nat → Nat
  | .none, _ => 0
  | _, k => k

inductive Bound | fin (k : Int) | inf
  deriving DecidableEq

@[simp] def Bound.le : Bound → Bound → Bool
  | _, .inf => true
  | .inf, .fin _ => false
  | .fin a, .fin b => a ≤ b

@[simp] def Bound.add : Bound → Bound → Bound
  | .fin a, .fin b => .fin (a + b)
  | _, _ => .inf

@[simp] def Bound.min : Bound → Bound → Bound
  | .fin a, .fin b => .fin (Min.min a b)
  | .fin a, .inf => .fin a
  | .inf, b => b

@[simp] def Bound.shift : Bound → Int → Bound
  | .fin a, d => .fin (a + d)
  | .inf, _ => .inf

namespace Count

/-- `a` is at least as strong as `b`, for this hero. -/
def stronger (c : Count) (hero : Player) (a b : Bound) : Bool := if hero = c.minimiser then a.le b else b.le a

def trivial (c : Count) (hero : Player) : Bound := if hero = c.minimiser then .inf else .fin 0

def win (c : Count) (hero : Player) : Bound := if hero = c.minimiser then .fin 0 else .inf

/-- What is left of a bound after a move of `p`. -/
def after (c : Count) (p : Player) (b : Bound) : Bound := b.shift (-(c.cost p : Int))

/-- The bound of two parts side by side. -/
@[simp] def combine : Count → Bound → Bound → Bound
  | .staller => Bound.min
  | _ => Bound.add

/-- The value of the position with no sets. -/
@[simp] def neutral : Count → Bound
  | .staller => .inf
  | _ => .fin 0

end Count

/-- The hero can enforce the bound: the value is at most `b` for the minimiser, and at least `b` for the other. -/
def Enforces (c : Count) (hero mover : Player) (b : Bound) (P : Position) : Prop :=
  if hero = c.minimiser then b = .inf ∨ ∃ k, WinsIn c.minimiser k mover P ∧ (Bound.fin (c.turns k)).le b
  else ∀ k, WinsIn c.minimiser k mover P → b.le (.fin (c.turns k))

/-- A position with a bound that is known for it. -/
structure Part where
  mover : Player
  bound : Bound
  sets : Position

end Mbd
