import Mbd.Position.Simulation

/-! Fact 5: how long a game can last. And one of the players wins it. -/

namespace Mbd

variable {P : Position} {p mover : Player} {k : Nat}

/-- At most `n` vertices occur. -/
def Fits (n : Nat) (P : Position) : Prop := ∃ vs : List Nat, vs.length ≤ n ∧ ∀ v, Occurs v P → v ∈ vs

theorem exists_fits (P : Position) : ∃ n, Fits n P := ⟨_, P.flatten, Nat.le_refl _, fun _ => List.mem_flatten.2⟩

theorem Fits.claim {n v} (h : Fits (n + 1) P) (p) (hv : Occurs v P) : Fits n (claim p v P) := by
  obtain ⟨vs, hn, h⟩ := h
  refine ⟨vs.erase v, by rw [List.length_erase_of_mem (h v hv)]; omega, fun u hu => ?_⟩
  exact (List.mem_erase_of_ne hu.of_claim.2).2 (h u hu.of_claim.1)

theorem Fits.over (h : Fits 0 P) : Over P := Classical.byContradiction fun o => by
  obtain ⟨vs, hn, h⟩ := h
  obtain ⟨v, hv⟩ := exists_occurs o
  have := List.length_pos_of_mem (h v hv)
  omega

/-- Fact 3: the opponent never needs an idle move. -/
theorem WinsSecond.of_occurs (hP : ¬ Over P) (h : ∀ v, Occurs v P → WinsFirst p k (claim p.other v P)) :
    WinsSecond p k P := fun u => by
  by_cases hu : Occurs u P
  · exact h u hu
  · obtain ⟨v, hv⟩ := exists_occurs hP
    rw [claim_idle _ hu]
    exact (h v hv).better (favours_other.1 (favours_claim _ v P)).better

/-- The mover wins with half the vertices, rounded up, or the other player does with half, rounded down. -/
theorem Fits.determined {n} (h : Fits n P) (p : Player) :
    WinsFirst p ((n + 1) / 2) P ∨ WinsSecond p.other (n / 2) P := by
  induction n generalizing p P with
  | zero => exact (h.over.won p).imp Won.winsFirst Won.winsSecond
  | succ n ih =>
    by_cases o : Over P
    · exact (o.won p).imp Won.winsFirst Won.winsSecond
    refine Classical.or_iff_not_imp_left.2 fun lost => .of_occurs o fun v hv => ?_
    rw [p.other_other]
    refine (ih (h.claim p hv) p.other).resolve_right fun won => lost ?_
    rw [p.other_other] at won
    rw [show (n + 1 + 1) / 2 = n / 2 + 1 by omega]
    exact ⟨v, won⟩

theorem Fits.winsIn_or {n} (h : Fits n P) (p mover : Player) :
    WinsIn p ((n + 1) / 2) mover P ∨ WinsIn p.other ((n + 1) / 2) mover P := by
  have := (h.determined mover).imp_right (·.mono (k := (n + 1) / 2) (by omega))
  cases p <;> cases mover <;> first | exact this | exact this.symm

theorem WinsIn.of_fits {n} (h : WinsIn p k mover P) (hn : Fits n P) : WinsIn p ((n + 1) / 2) mover P :=
  (hn.winsIn_or p mover).resolve_right h.not_other

theorem length_hit_lt {v} (h : Occurs v P) : (hit v P).length < P.length :=
  List.length_filter_lt_length_iff_exists.2 (by simpa [Occurs] using h)

theorem WinsFirst.length (h : WinsFirst .dominator k P) : WinsFirst .dominator P.length P := by
  induction k generalizing P with
  | zero => exact Won.winsFirst h
  | succ k ih =>
    by_cases hP : Won .dominator P
    · exact hP.winsFirst
    obtain ⟨v, hv, h⟩ := h.exists_move hP
    refine WinsFirst.mono (j := (hit v P).length + 1) ⟨v, fun u => ?_⟩ (length_hit_lt hv)
    simpa [strike] using ih (h u)

theorem WinsIn.length (h : WinsIn .dominator k mover P) : WinsIn .dominator P.length mover P := by
  cases mover
  · exact WinsFirst.length h
  · exact winsIn_other.2 fun u => by simpa [strike] using (winsIn_other.1 h u).length

end Mbd
