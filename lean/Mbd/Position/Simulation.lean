import Mbd.Position.Sets

/-! One simulation lemma, from which facts 1 to 4 follow. -/

namespace Mbd

variable {P Q : Position} {p mover : Player} {j k : Nat}

/-- Under an injective renaming of `Q`, every set of `P` contains a set of `Q`. -/
def Harder (Q P : Position) : Prop := ∃ f, InjOn f Q ∧ ∀ s ∈ P, ∃ t ∈ Q, ∀ x ∈ t, f x ∈ s

/-- `P` is at least as good for the player as `Q`. -/
def Better : Player → (P Q : Position) → Prop
  | .dominator, P, Q => Harder Q P
  | .staller, P, Q => Harder P Q

theorem better_other : Better p.other P Q ↔ Better p Q P := by cases p <;> rfl

theorem Covers.harder (h : Covers Q P) : Harder Q P := ⟨id, fun _ _ _ _ h => h, h⟩

theorem Favours.better (h : Favours p P Q) : Better p P Q := by cases p <;> exact Covers.harder h

theorem InjOn.claim {f} (h : InjOn f P) (p v) : InjOn f (claim p v P) :=
  fun x y hx hy => h x y hx.of_claim.1 hy.of_claim.1

theorem Harder.hit (h : Harder Q P) (v) : ∃ w, Harder (hit v Q) (hit w P) := by
  obtain ⟨f, hf, h⟩ := h
  refine ⟨f v, f, hf.claim .dominator v, fun s hs => ?_⟩
  obtain ⟨hs, hv⟩ := mem_hit.1 hs
  obtain ⟨t, ht, hts⟩ := h s hs
  exact ⟨t, mem_hit.2 ⟨ht, fun h => hv (hts v h)⟩, hts⟩

theorem Harder.strike (h : Harder Q P) (w) : ∃ v, Harder (strike v Q) (strike w P) := by
  obtain ⟨f, hf, h⟩ := h
  obtain ⟨v, hv⟩ : ∃ v, ∀ x, Occurs x Q → f x = w → x = v := by
    by_cases h : ∃ v, Occurs v Q ∧ f v = w
    · exact h.imp fun v hv x hx e => hf x v hx hv.1 (e.trans hv.2.symm)
    · exact ⟨0, fun x hx e => (h ⟨x, hx, e⟩).elim⟩
  refine ⟨v, f, hf.claim .staller v, fun s hs => ?_⟩
  obtain ⟨r, hr, rfl⟩ := mem_strike.1 hs
  obtain ⟨t, ht, hts⟩ := h r hr
  refine ⟨_, mem_strike.2 ⟨t, ht, rfl⟩, fun x hx => ?_⟩
  simp only [List.mem_filter, decide_eq_true_eq] at hx ⊢
  exact ⟨hts x hx.1, fun e => hx.2 (hv x ⟨t, ht, hx.1⟩ e)⟩

/-- A player can copy any move into the position that is better for that player. -/
theorem Better.claim (h : Better p P Q) (v) : ∃ w, Better p (claim p w P) (claim p v Q) := by
  cases p
  · exact Harder.hit h v
  · exact Harder.strike h v

theorem Better.reply (h : Better p P Q) (w) : ∃ v, Better p (Mbd.claim p.other w P) (Mbd.claim p.other v Q) :=
  ((better_other.2 h).claim w).imp fun _ => better_other.1

theorem Better.won (h : Better p P Q) (hQ : Won p Q) : Won p P := by
  cases p <;> obtain ⟨f, -, h⟩ := h
  · subst hQ
    exact List.eq_nil_iff_forall_not_mem.2 (by simpa using h)
  · obtain ⟨t, ht, h⟩ := h [] hQ
    obtain rfl : t = [] := List.eq_nil_iff_forall_not_mem.2 (by simpa using h)
    exact ht

theorem WinsFirst.better (h : WinsFirst p k Q) (hPQ : Better p P Q) : WinsFirst p k P := by
  induction k generalizing P Q with
  | zero => exact hPQ.won h
  | succ k ih =>
    obtain ⟨v, h⟩ := h
    obtain ⟨w, hw⟩ := hPQ.claim v
    exact ⟨w, fun u => let ⟨x, hx⟩ := hw.reply u; ih (h x) hx⟩

theorem WinsSecond.better (h : WinsSecond p k Q) (hPQ : Better p P Q) : WinsSecond p k P :=
  fun u => let ⟨x, hx⟩ := hPQ.reply u; (h x).better hx

@[simp] theorem winsIn_self : WinsIn p k p P ↔ WinsFirst p k P := by rw [WinsIn, if_pos rfl]

@[simp] theorem winsIn_other : WinsIn p k p.other P ↔ WinsSecond p k P := by rw [WinsIn, if_neg p.other_ne]

/-- The simulation lemma. -/
theorem WinsIn.better (h : WinsIn p k mover Q) (hPQ : Better p P Q) : WinsIn p k mover P := by
  rcases mover.eq_or_other p with rfl | rfl
  · exact winsIn_self.2 ((winsIn_self.1 h).better hPQ)
  · exact winsIn_other.2 ((winsIn_other.1 h).better hPQ)

/-- Fact 2: the opponent might open with an idle move. -/
theorem WinsSecond.first (h : WinsSecond p k P) : WinsFirst p k P :=
  let ⟨v, hv⟩ := exists_idle P
  claim_idle p.other hv ▸ h v

theorem WinsSecond.winsIn (h : WinsSecond p k P) : WinsIn p k mover P := by
  unfold WinsIn; split
  · exact h.first
  · exact h

theorem WinsIn.first (h : WinsIn p k mover P) : WinsFirst p k P := by
  unfold WinsIn at h; split at h
  · exact h
  · exact h.first

theorem Won.winsFirst (h : Won p P) : WinsFirst p k P := by
  induction k generalizing P with
  | zero => exact h
  | succ k ih => exact ⟨0, fun _ => ih ((h.claim _ _).claim _ _)⟩

theorem Won.winsSecond (h : Won p P) : WinsSecond p k P := fun _ => (h.claim _ _).winsFirst

theorem Won.winsIn (h : Won p P) : WinsIn p k mover P := h.winsSecond.winsIn

theorem WinsFirst.mono (h : WinsFirst p j P) (hjk : j ≤ k) : WinsFirst p k P := by
  induction j generalizing k P with
  | zero => exact Won.winsFirst h
  | succ j ih =>
    obtain ⟨k, rfl⟩ : ∃ i, k = i + 1 := ⟨k - 1, by omega⟩
    exact Exists.imp (fun v h u => ih (h u) (by omega)) h

theorem WinsSecond.mono (h : WinsSecond p j P) (hjk : j ≤ k) : WinsSecond p k P := fun u => (h u).mono hjk

theorem WinsIn.mono (h : WinsIn p j mover P) (hjk : j ≤ k) : WinsIn p k mover P := by
  unfold WinsIn at *; split <;> simp only [*, if_true, if_false] at h <;> exact h.mono hjk

theorem Won.not_winsFirst (h : Won p.other P) : ¬ WinsFirst p k P := by
  induction k generalizing P with
  | zero => exact fun h' => Won.not_other h' h
  | succ k ih => exact fun ⟨_, h'⟩ => ih ((h.claim _ _).claim _ _) (h' 0)

theorem WinsFirst.not_winsSecond (h : WinsFirst p k P) : ¬ WinsSecond p.other j P := by
  induction k generalizing j P with
  | zero => exact fun h' => Won.not_winsFirst (p := p.other) (by rwa [p.other_other]) h'.first
  | succ k ih =>
    obtain ⟨v, h⟩ := h
    intro h'
    have h' := h' v
    rw [p.other_other] at h'
    cases j with
    | zero => exact Won.not_winsFirst h' (WinsSecond.first h)
    | succ j => exact let ⟨u, h'⟩ := h'; ih (h u) h'

/-- At most one player wins. -/
theorem WinsIn.not_other (h : WinsIn p k mover P) : ¬ WinsIn p.other j mover P := by
  cases p <;> cases mover <;> intro h'
  · exact WinsFirst.not_winsSecond (p := .dominator) h h'
  · exact WinsFirst.not_winsSecond (p := .staller) h' h
  · exact WinsFirst.not_winsSecond (p := .dominator) h' h
  · exact WinsFirst.not_winsSecond (p := .staller) h h'

theorem WinsFirst.exists_occurs (h : WinsFirst p k P) (hP : ¬ Won p P) : ∃ v, Occurs v P :=
  Mbd.exists_occurs fun o => (o.won p).elim hP (·.not_winsFirst h)

/-- Fact 3: an idle move is never needed. -/
theorem WinsFirst.exists_move (h : WinsFirst p (k + 1) P) (hP : ¬ Won p P) :
    ∃ v, Occurs v P ∧ WinsSecond p k (claim p v P) := by
  obtain ⟨w, hw⟩ := h.exists_occurs hP
  obtain ⟨v, h⟩ := h
  by_cases hv : Occurs v P
  · exact ⟨v, hv, h⟩
  · rw [claim_idle p hv] at h
    exact ⟨w, hw, WinsSecond.better h (favours_claim p w P).better⟩

end Mbd
