import Mbd.Position.Rules

/-! Positions side by side. The hero answers in the part where the opponent has just played. -/

namespace Mbd

variable {c : Count} {hero mover p : Player} {a b : Bound} {P Q : Position} {i j k : Nat}

attribute [local simp↓] Bound.fin_le_fin_iff

theorem favours_left : Favours .staller (P ++ Q) P := Covers.of_subset (List.subset_append_left P Q)

theorem favours_right : Favours .staller (P ++ Q) Q := Covers.of_subset (List.subset_append_right P Q)

theorem favours_comm : Favours p (Q ++ P) (P ++ Q) := by
  cases p <;> exact Covers.of_subset fun _ => by simp [or_comm]

theorem claim_left {v} (h : ¬ Occurs v Q) : claim p v (P ++ Q) = claim p v P ++ Q := by
  rw [claim_append, claim_idle p h]

theorem claim_right {v} (h : ¬ Occurs v P) : claim p v (P ++ Q) = P ++ claim p v Q := by
  rw [claim_append, claim_idle p h]

/-- Dominator wins two parts in the sum of their moves. -/
theorem WinsIn.append (hP : WinsIn .dominator i mover P) (hQ : WinsSecond .dominator j Q) (h : Apart P Q) :
    WinsIn .dominator (i + j) mover (P ++ Q) := by
  induction hn : i + j using Nat.strongRecOn generalizing i j mover P Q with | _ n ih
  have first {i j P Q} (hn : i + j = n) (hP : WinsFirst .dominator i P) (hQ : WinsSecond .dominator j Q) (h : Apart P Q) :
      WinsFirst .dominator n (P ++ Q) := by
    by_cases done : P = []
    · exact done ▸ hQ.first.mono (by omega)
    match i with
    | 0 => exact (done hP).elim
    | i + 1 =>
      obtain ⟨v, hv, hP⟩ := hP.exists_move done
      have := winsIn_other.1 (ih (i + j) (by omega) hP.winsIn hQ (h.claim _ v) rfl)
      rw [← claim_left (h v hv)] at this
      exact WinsFirst.mono (j := i + j + 1) ⟨v, this⟩ (by omega)
  cases mover
  · exact first hn hP hQ h
  refine winsIn_other.2 fun u => ?_
  by_cases hu : Occurs u P
  · rw [claim_left (h u hu)]
    exact first hn (winsIn_other.1 hP u) hQ (h.claim _ u)
  · rw [claim_right hu]
    exact (first (by omega) (hQ u) (winsIn_other.1 hP) (h.symm.claim _ u)).better favours_comm.better

/-- He needs as many. -/
theorem WinsIn.split_moves (h : WinsIn .dominator k mover (P ++ Q)) (apart : Apart P Q) :
    ∃ i j, i + j ≤ k ∧ WinsIn .dominator i mover P ∧ WinsFirst .dominator j Q := by
  induction k using Nat.strongRecOn generalizing mover P Q with | _ k ih
  have first {P Q} (h : WinsFirst .dominator k (P ++ Q)) (apart : Apart P Q) :
      ∃ i j, i + j ≤ k ∧ WinsFirst .dominator i P ∧ WinsFirst .dominator j Q := by
    match k, h with
    | 0, h => exact ⟨0, 0, Nat.le_refl _, List.append_eq_nil_iff.1 h⟩
    | k + 1, ⟨v, (h : WinsSecond _ _ _)⟩ =>
      by_cases hv : Occurs v P
      · rw [claim_left (apart v hv)] at h
        obtain ⟨i, j, hk, hi, hj⟩ := ih k (by omega) h.winsIn (apart.claim _ v)
        exact ⟨i + 1, j, by omega, ⟨v, winsIn_other.1 hi⟩, hj⟩
      · rw [claim_right hv] at h
        obtain ⟨j, i, hk, hj, hi⟩ := ih k (by omega) (h.better favours_comm.better).winsIn (apart.symm.claim _ v)
        exact ⟨i, j + 1, by omega, hi, ⟨v, winsIn_other.1 hj⟩⟩
  cases mover
  · exact first h apart
  obtain ⟨i, j, hk, hi, hj⟩ := first h.first apart
  obtain ⟨m, hm, least⟩ := exists_least (R := (WinsFirst .dominator · Q)) hj
  have := least j hj
  refine ⟨k - m, m, by omega, winsIn_other.2 fun u => ?_, hm⟩
  by_cases hu : Occurs u P
  · obtain ⟨i, j, hk, hi, hj⟩ := first (claim_left (apart u hu) ▸ winsIn_other.1 h u) (apart.claim _ u)
    exact hi.mono (by have := least j hj; omega)
  · rw [claim_idle _ hu]
    exact hi.mono (by omega)

/-- Staller wins two parts no sooner than one of them. -/
theorem WinsIn.split_parts (h : WinsIn .staller k mover (P ++ Q)) (apart : Apart P Q) :
    WinsIn .staller k mover P ∨ WinsFirst .staller k Q := by
  induction k using Nat.strongRecOn generalizing mover P Q with | _ k ih
  have first {P Q} (h : WinsFirst .staller k (P ++ Q)) (apart : Apart P Q) :
      WinsFirst .staller k P ∨ WinsFirst .staller k Q := by
    match k, h with
    | 0, h => exact List.mem_append.1 h
    | k + 1, ⟨v, (h : WinsSecond _ _ _)⟩ =>
      by_cases hv : Occurs v P
      · rw [claim_left (apart v hv)] at h
        exact (ih k (by omega) h.winsIn (apart.claim _ v)).imp (fun h => ⟨v, winsIn_other.1 h⟩) (·.mono (by omega))
      · rw [claim_right hv] at h
        exact (ih k (by omega) (h.better favours_comm.better).winsIn (apart.symm.claim _ v)).symm.imp
          (·.mono (by omega)) fun h => ⟨v, winsIn_other.1 h⟩
  cases mover
  case staller => exact first h apart
  refine Classical.or_iff_not_imp_right.2 fun hQ => (winsIn_other (p := .staller)).2 fun u => ?_
  by_cases hu : Occurs u P
  · exact (first (claim_left (apart u hu) ▸ (winsIn_other (p := .staller)).1 h u) (apart.claim _ u)).resolve_right hQ
  · rw [claim_idle _ hu]
    exact (first h.first apart).resolve_right hQ

theorem apart_flatMap {α} {l : List α} {f : α → Position} (h : ∀ x ∈ l, Apart P (f x)) : Apart P (l.flatMap f) :=
  fun v hv ⟨s, hs, hvs⟩ => let ⟨x, hx, hs⟩ := List.mem_flatMap.1 hs; h x hx v hv ⟨s, hs, hvs⟩

namespace Enforces

theorem sum (hP : Enforces c hero mover a P) (hQ : Enforces c hero hero.other b Q) (h : Apart P Q) :
    Enforces c hero mover (c.combine a b) (P ++ Q) := by
  cases hero <;> cases c
  case dominator.staller =>
    refine (enforces_lower (c := .staller)).2 fun k hk => ?_
    have := (hk.split_parts h).imp ((enforces_lower (c := .staller)).1 hP k) ((enforces_lower (c := .staller)).1 hQ k)
    cases a <;> cases b <;> simp at this ⊢ <;> omega
  case staller.staller =>
    have : Count.combine .staller a b = a ∨ Count.combine .staller a b = b := by
      cases a <;> cases b <;> simp <;> omega
    rcases this with e | e <;> rw [e]
    · exact hP.favours favours_left
    · exact hQ.tempo.favours favours_right
  case dominator.dominator | dominator.none =>
    rcases hP with rfl | ⟨i, hi, ha⟩
    · exact .inl rfl
    rcases hQ with rfl | ⟨j, hj, hb⟩
    · exact .inl (by cases a <;> rfl)
    exact .inr ⟨i + j, WinsIn.append hi hj h, by cases a <;> cases b <;> simp at ha hb ⊢ <;> omega⟩
  all_goals
    intro k hk
    obtain ⟨i, j, hk, hi, hj⟩ := WinsIn.split_moves hk h
    have ha := hP i hi
    have hb := hQ j hj
    cases a <;> cases b <;> simp at ha hb ⊢ <;> omega

/-- The same, with the hero's move in the second part. -/
theorem sum' (hP : Enforces c hero hero.other a P) (hQ : Enforces c hero mover b Q) (h : Apart P Q) :
    Enforces c hero mover (c.combine a b) (P ++ Q) := by
  rw [show c.combine a b = c.combine b a by cases c <;> cases a <;> cases b <;> simp <;> omega]
  exact (hQ.sum hP h.symm).favours favours_comm

theorem parts (parts : List Part) (h : ∀ p ∈ parts, Enforces c hero p.mover p.bound p.sets)
    (apart : parts.Pairwise fun p q => Apart p.sets q.sets)
    (movers : parts.countP (·.mover = hero) ≤ if mover = hero then 1 else 0) :
    Enforces c hero mover (parts.foldr (fun p => c.combine p.bound) c.neutral) (parts.flatMap (·.sets)) := by
  induction parts generalizing mover with
  | nil => exact nil
  | cons p parts ih =>
    obtain ⟨hp, h⟩ := List.forall_mem_cons.1 h
    obtain ⟨ap, apart⟩ := List.pairwise_cons.1 apart
    rw [List.countP_cons] at movers
    rcases p.mover.eq_or_other hero with e | e <;> rw [e] at hp
    · simp only [e, decide_true, if_true] at movers
      obtain rfl : mover = hero := by split at movers; assumption; omega
      exact hp.sum (ih h apart (by rw [if_pos rfl] at movers; omega)) (apart_flatMap ap)
    · exact hp.sum' (ih h apart (by omega)) (apart_flatMap ap)

end Enforces
end Mbd
