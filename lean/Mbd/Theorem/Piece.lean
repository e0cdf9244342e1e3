import Mbd.Theorem.Case

/-! Whether a theorem's cases cover a piece. -/

namespace Mbd

namespace Case

/-- The trivial bound, as a case for every length. -/
def trivial (c : Count) (hero : Player) : Case :=
  { hero, length := 0, vertices := [], step := 1, run := [], bound := c.trivial hero, rise := 0, proof := .done }

/-- The case gives the bound `b` at the length `L`. -/
def gives (k : Case) (c : Count) (hero : Player) (L : Nat) (b : Bound) : Bool :=
  k.hero = hero ∧ k.length ≤ L ∧ (L - k.length) % k.step = 0 ∧
    c.stronger hero (k.bound.shift (k.rise * ((L - k.length) / k.step) : Nat)) b

/-- It keeps up with a bound `b` that gains `rise` in every `period` columns. -/
def keepsUp (k : Case) (c : Count) (b : Bound) (period rise : Nat) : Bool :=
  0 < k.step ∧ period % k.step = 0 ∧
    (k.bound = .inf ∨ b = .inf ∨ c.stronger k.hero (.fin (k.rise * (period / k.step) : Nat)) (.fin rise))

variable {k : Case} {a : Assertion} {c : Count} {hero : Player} {L period rise : Nat} {b : Bound}

theorem trivial_holds : (trivial a.count hero).Holds a := fun e _ => by
  have : (a.count.trivial hero).shift 0 = a.count.trivial hero := by cases a.count.trivial hero <;> simp
  simp only [trivial, Nat.zero_mul, Int.natCast_zero, this]
  exact Enforces.trivial

theorem Holds.gives (h : k.Holds a) (hg : k.gives a.count hero L b) : a.Enforces hero b L := by
  obtain ⟨rfl, le, dvd, stronger⟩ := of_decide_eq_true hg
  have := h ((L - k.length) / k.step) (by simp +contextual)
  rw [Nat.mul_div_cancel' (Nat.dvd_of_mod_eq_zero dvd), Nat.add_sub_cancel' le] at this
  exact Enforces.weaken this stronger

theorem gives_next {x : Nat} (hg : k.gives c hero L (b.shift x)) (hk : k.keepsUp c b period rise) :
    k.gives c hero (L + period) (b.shift (x + rise : Nat)) := by
  obtain ⟨rfl, le, dvd, stronger⟩ := of_decide_eq_true hg
  obtain ⟨pos, dvd', slope⟩ := of_decide_eq_true hk
  refine decide_eq_true ⟨rfl, by omega, by simp [Nat.sub_add_comm le, Nat.add_mod, dvd, dvd'], ?_⟩
  rw [Nat.sub_add_comm le, Nat.add_div pos, dvd, dvd', if_neg (by omega), Nat.add_zero, Nat.mul_add]
  generalize k.rise * ((L - k.length) / k.step) = u, k.rise * (period / k.step) = v, k.bound = own
    at stronger slope ⊢
  unfold Count.stronger at *
  split at stronger <;> rename_i side <;> simp only [side, if_true, if_false] at slope ⊢ <;>
    cases own <;> cases b <;> simp at stronger slope ⊢ <;> omega

end Case

namespace Piece

/-- The hero enforces `b` at the piece's first length, and `rise` more at each further one. -/
def Side (p : Piece) (a : Assertion) (hero : Player) (b : Bound) (rise : Nat) : Prop :=
  ∀ e, (∀ l ∈ p.last, p.start + p.step * e ≤ l) →
    a.Enforces hero (b.shift (rise * e : Nat)) (p.start + p.step * e)

def Holds (p : Piece) (a : Assertion) : Prop :=
  p.Side a a.count.minimiser p.upper p.upperRise ∧ p.Side a a.count.minimiser.other p.lower p.lowerRise

/-- Tries each length. An endless piece is tried for one common period past the last case. -/
def sideCovered (p : Piece) (c : Count) (cases : List Case) (hero : Player) (b : Bound) (rise : Nat) : Bool :=
  let gives (k : Case) (e : Nat) := k.gives c hero (p.start + p.step * e) (b.shift (rise * e : Nat))
  match p.last with
  | some l => 0 < p.step && (List.range ((l - p.start) / p.step + 1)).all fun e => cases.any (gives · e)
  | none =>
    let settled := cases.foldl (max · ·.length) 0 + 1 - p.start
    let period := cases.foldl (fun n k => n.lcm (max k.step 1)) 1
    0 < period && (List.range (settled + period)).all fun e =>
      cases.any fun k => gives k e && (e < settled || k.keepsUp c b (p.step * period) (rise * period))

def covered (p : Piece) (c : Count) (cases : List Case) : Bool :=
  p.sideCovered c (.trivial c c.minimiser :: cases) c.minimiser p.upper p.upperRise &&
    p.sideCovered c (.trivial c c.minimiser.other :: cases) c.minimiser.other p.lower p.lowerRise

variable {p : Piece} {a : Assertion} {cases : List Case}

theorem sideCovered_sound {hero b rise} (hc : ∀ k ∈ cases, k.Holds a)
    (h : p.sideCovered a.count cases hero b rise) : p.Side a hero b rise := by
  intro e he
  unfold sideCovered at h
  split at h <;> simp only [Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, List.mem_range,
    List.any_eq_true, Bool.or_eq_true] at h
  next l last =>
    have := he l last
    obtain ⟨k, hk, gives⟩ := h.2 e
      (Nat.lt_succ_of_le ((Nat.le_div_iff_mul_le h.1).2 (by rw [Nat.mul_comm]; omega)))
    exact (hc k hk).gives gives
  next =>
    generalize cases.foldl (max · ·.length) 0 + 1 - p.start = settled,
      cases.foldl (fun n k => n.lcm (max k.step 1)) 1 = period at h
    suffices ∃ k ∈ cases, k.gives a.count hero (p.start + p.step * e) (b.shift (rise * e : Nat)) ∧
        (e < settled ∨ k.keepsUp a.count b (p.step * period) (rise * period)) from
      let ⟨k, hk, gives, _⟩ := this
      (hc k hk).gives gives
    clear he
    induction e using Nat.strongRecOn with | _ e ih => ?_
    by_cases tried : e < settled + period
    · exact h.2 e tried
    obtain ⟨e, rfl⟩ : ∃ e', e = e' + period := ⟨e - period, by omega⟩
    obtain ⟨k, hk, gives, up⟩ := ih e (by omega)
    have up := up.resolve_left (by omega)
    rw [Nat.mul_add, Nat.mul_add, ← Nat.add_assoc]
    exact ⟨k, hk, Case.gives_next gives up, .inr up⟩

theorem covered_sound (hc : ∀ k ∈ cases, k.Holds a) (h : p.covered a.count cases) : p.Holds a :=
  have all {hero} : ∀ k ∈ Case.trivial a.count hero :: cases, k.Holds a :=
    List.forall_mem_cons.2 ⟨Case.trivial_holds, hc⟩
  (Bool.and_eq_true_iff.1 h).imp (sideCovered_sound all) (sideCovered_sound all)

end Piece

end Mbd
