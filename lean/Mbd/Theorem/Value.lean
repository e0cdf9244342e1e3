import Mbd.Theorem.Piece

/-! What a piece says, in the terms of `Mbd.Variants`. -/

namespace Mbd

/-- Every piece of these assertions holds. -/
def Certified (as : List Assertion) : Prop := ∀ a ∈ as, ∀ p ∈ a.pieces, p.Holds a

theorem Certified.piece {as : List Assertion} (h : Certified as) (i j : Nat) {a p}
    (ha : as[i]? = some a) (hp : a.pieces[j]? = some p) : p.Holds a :=
  h a (List.mem_of_getElem? ha) p (List.mem_of_getElem? hp)

namespace Piece

/-- The piece is about the length `L`. -/
@[simp] def Has (p : Piece) (L : Nat) : Prop :=
  p.start ≤ L ∧ (L - p.start) % p.step = 0 ∧ ∀ l ∈ p.last, L ≤ l

@[simp] def upperAt (p : Piece) (L : Nat) : Bound := p.upper.shift (p.upperRise * ((L - p.start) / p.step) : Nat)

@[simp] def lowerAt (p : Piece) (L : Nat) : Bound := p.lower.shift (p.lowerRise * ((L - p.start) / p.step) : Nat)

variable {p : Piece} {a : Assertion} {L k : Nat} {winner : Player}

theorem Side.at {hero b rise} (h : p.Side a hero b rise) (hL : p.Has L) :
    a.Enforces hero (b.shift (rise * ((L - p.start) / p.step) : Nat)) L := by
  have := h ((L - p.start) / p.step)
  rw [Nat.mul_div_cancel' (Nat.dvd_of_mod_eq_zero hL.2.1), Nat.add_sub_cancel' hL.1] at this
  exact this hL.2.2

namespace Holds

theorem within (h : p.Holds a)
    (H : p.Has L ∧ a.count ≠ .none ∧ winner = a.count.minimiser ∧ (p.upperAt L).le (.fin k)) :
    (a.strip.board a.total L).WinsWithin winner a.first k := by
  obtain ⟨hL, hc, rfl, le⟩ := H
  exact (Strip.starts.upper hc (k := k) (Enforces.weaken (h.1.at hL) (by rwa [Count.stronger, if_pos rfl]))).2

theorem not_within (h : p.Holds a)
    (H : p.Has L ∧ winner = a.count.minimiser ∧ (Bound.fin (k + 1)).le (p.lowerAt L)) :
    ¬ (a.strip.board a.total L).WinsWithin winner a.first k := by
  obtain ⟨hL, rfl, le⟩ := H
  refine Strip.starts.lower (k := k + 1) (Enforces.weaken (h.2.at hL) ?_) k (by omega)
  rwa [Count.stronger, if_neg (by cases a.count <;> simp)]

theorem exactly (h : p.Holds a)
    (H : p.Has L ∧ a.count ≠ .none ∧ winner = a.count.minimiser ∧ p.upperAt L = .fin k ∧ p.lowerAt L = .fin k) :
    (a.strip.board a.total L).WinsInExactly winner a.first k :=
  let ⟨hL, hc, hw, upper, lower⟩ := H
  ⟨h.within ⟨hL, hc, hw, by rw [upper]; simp⟩,
    fun j hj => h.not_within ⟨hL, hw, by rw [lower]; simp; omega⟩⟩

theorem wins (h : p.Holds a) (H : p.Has L ∧
    (winner = a.count.minimiser ∧ p.upper ≠ .inf ∨ winner = a.count.minimiser.other ∧ p.lower = .inf)) :
    (a.strip.board a.total L).Wins winner a.first := by
  obtain ⟨hL, ⟨rfl, finite⟩ | ⟨rfl, infinite⟩⟩ := H
  · have upper := h.1.at hL
    rw [Assertion.Enforces, Enforces, if_pos rfl] at upper
    obtain ⟨k, hk, -⟩ := upper.resolve_left (by cases hb : p.upper <;> simp_all)
    exact ⟨k, Strip.starts.winsWithin.2 hk⟩
  · exact Strip.starts.wins_other.2 fun ⟨k, hk⟩ => h.not_within ⟨hL, rfl, by simp [infinite]⟩ hk

end Holds

end Piece

/-- Proves a statement about a strip's values from piece `j` of assertion `i`. The rest is linear arithmetic. -/
macro "from_piece " certified:term:max i:num j:num : tactic => `(tactic| (
  have piece := Certified.piece $certified $i $j rfl rfl
  intros
  first
  | with_reducible show Board.WinsInExactly ..
    refine piece.exactly ?_
  | with_reducible show Board.Wins ..
    refine piece.wins ?_
  | with_reducible show Board.WinsWithin ..
    refine piece.within ?_
  | refine piece.not_within ?_
  simp <;> omega))

end Mbd
