import Mbd.Game

/-! The game's variants: marks, infinite values, the winner alone, the total and the resolving game, hypergraphs and
Staller's count. A reader of a theorem about one of them has to trust this file too. -/

namespace Mbd

/-- The players claim the vertices `0 .. order - 1`, and Dominator needs a set that meets `goal`.
`his` and `hers` are claimed before play. -/
structure Board where
  order : Nat
  goal : (Nat → Prop) → Prop
  his : List Nat := []
  hers : List Nat := []

/-- The domination game, in which the vertices in `dominated` need no neighbour. -/
def Graph.domination (G : Graph) (his hers dominated : List Nat := []) : Board :=
  ⟨G.order, fun X => ∀ v < G.order, v ∉ dominated → ∃ u, X u ∧ (u = v ∨ G.edge u v ∨ G.edge v u), his, hers⟩

/-- The total domination game: a vertex does not dominate itself. -/
def Graph.total (G : Graph) (his hers dominated : List Nat := []) : Board :=
  ⟨G.order, fun X => ∀ v < G.order, v ∉ dominated → ∃ u, X u ∧ (G.edge u v ∨ G.edge v u), his, hers⟩

/-- `G.Within a k v`: the distance from `a` to `v` is at most `k`. In different components it is so for no `k`. -/
def Graph.Within (G : Graph) (a : Nat) : Nat → Nat → Prop
  | 0, v => v = a
  | k + 1, v => G.Within a k v ∨ ∃ w < G.order, G.Within a k w ∧ (G.edge w v ∨ G.edge v w)

/-- The resolving game: for each two vertices he needs one whose distances to them differ.
Resolver has Dominator's part, and Spoiler has Staller's. -/
def Graph.resolving (G : Graph) (his hers : List Nat := []) : Board :=
  ⟨G.order, fun X => ∀ b < G.order, ∀ a < b, ∃ u, X u ∧ ∃ k, ¬ (G.Within a k u ↔ G.Within b k u), his, hers⟩

/-- The game on a hypergraph: Dominator needs a vertex of every set. -/
def hypergraph (order : Nat) (sets : List (List Nat)) (his hers : List Nat := []) : Board :=
  ⟨order, fun X => ∀ s ∈ sets, ∃ u ∈ s, X u, his, hers⟩

def Board.Free (B : Board) (his hers : List Nat) (v : Nat) : Prop :=
  v < B.order ∧ v ∉ his ∧ v ∉ hers

/-- Whatever Staller does, Dominator meets his goal with at most `k` more moves. -/
inductive Board.HeWins (B : Board) : Nat → Player → List Nat → List Nat → Prop
  | done {k mover his hers} : B.goal (fun v => v < B.order ∧ v ∈ his) → B.HeWins k mover his hers
  | move {k his hers} (v) : B.Free his hers v → B.HeWins k .staller (v :: his) hers →
      B.HeWins (k + 1) .dominator his hers
  | replies {k his hers} : (∃ v, B.Free his hers v) →
      (∀ v, B.Free his hers v → B.HeWins k .dominator his (v :: hers)) → B.HeWins k .staller his hers

/-- Whatever Dominator does, after at most `k` more moves of Staller's even all the free vertices would not do for him. -/
inductive Board.SheWins (B : Board) : Nat → Player → List Nat → List Nat → Prop
  | done {k mover his hers} : ¬ B.goal (fun v => v < B.order ∧ (v ∈ his ∨ v ∉ hers)) → B.SheWins k mover his hers
  | move {k his hers} (v) : B.Free his hers v → B.SheWins k .dominator his (v :: hers) →
      B.SheWins (k + 1) .staller his hers
  | replies {k his hers} : (∃ v, B.Free his hers v) →
      (∀ v, B.Free his hers v → B.SheWins k .staller (v :: his) hers) → B.SheWins k .dominator his hers

/-- From the start, with `first` to move, `winner` can win with at most `k` moves. -/
def Board.WinsWithin (B : Board) (winner first : Player) (k : Nat) : Prop :=
  match winner with
  | .dominator => B.HeWins k first B.his B.hers
  | .staller => B.SheWins k first B.his B.hers

/-- Under best play, `winner` wins in exactly `k` moves. -/
def Board.WinsInExactly (B : Board) (winner first : Player) (k : Nat) : Prop :=
  B.WinsWithin winner first k ∧ ∀ j < k, ¬ B.WinsWithin winner first j

/-- `winner` can win. Just one player can, and the other's count is infinite. -/
def Board.Wins (B : Board) (winner first : Player) : Prop :=
  ∃ k, B.WinsWithin winner first k

end Mbd
