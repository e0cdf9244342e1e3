import Mbd.Runs.SeamSymmetry

/-! Putting new columns into a track at its cuts. -/

namespace Mbd.Runs

variable {m : Motif} {collars : List Collar} {new : Nat → Track} {t : Track} {cs : List Cut}

/-- The track with the columns `new r` at each cut that matches seam `r`. -/
def widen (new : Nat → Track) : Track → List Cut → Track
  | t, [] => t
  | t, c :: cs => widen new (t.take c.before) cs ++ c.turn.track (new c.run) ++ t.drop c.before

/-- The sets that the collar of seam `r` carries once it has its new columns. -/
def Motif.across (m : Motif) (collars : List Collar) (new : Nat → Track) (r : Nat) : Position :=
  m.carried ((collars.getD r ([], [])).1 ++ new r ++ (collars.getD r ([], [])).2)

theorem matchesAll_cons {c} : m.matchesAll collars t (c :: cs) ↔
    m.span ≤ c.before ∧ c.before + m.span ≤ t.length ∧ c.run < collars.length ∧
      m.collar t c.before = c.turn.collar (collars.getD c.run ([], [])) ∧ m.symmetric c.turn ∧
      m.matchesAll collars (t.take c.before) cs := by
  simp only [Motif.matchesAll, Motif.matches, Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq, and_assoc]

theorem run_lt (h : m.matchesAll collars t cs) : ∀ c ∈ cs, c.run < collars.length := by
  induction cs generalizing t <;> grind [matchesAll_cons]

theorem length_widen : (widen new t cs).length = t.length + (cs.map fun c => (new c.run).length).sum := by
  induction cs generalizing t with
  | nil => rfl
  | cons c cs ih => simp [widen, ih]; omega

theorem samePorts_widen (h : m.matchesAll collars t cs) : SamePorts m.span t (widen new t cs) := by
  induction cs generalizing t with
  | nil => exact .refl
  | cons c cs ih =>
    obtain ⟨h₁, h₂, -, -, -, rest⟩ := matchesAll_cons.1 h
    conv => arg 2; rw [← List.take_append_drop c.before t]
    exact ((ih rest).append .refl).trans (.insert (by simp [length_widen]; omega) (by simp; omega))

theorem width_widen (h : m.matchesAll collars t cs) (hw : ∀ c ∈ t, c.length = m.rows) :
    ∀ c ∈ widen new t cs, c.length = m.rows := by
  induction cs generalizing t with
  | nil => exact hw
  | cons c cs ih =>
    obtain ⟨-, -, -, -, hσ, rest⟩ := matchesAll_cons.1 h
    simp only [widen, List.forall_mem_append]
    exact ⟨⟨ih rest fun c h => hw c (List.mem_of_mem_take h), width_turn hσ⟩,
      fun c h => hw c (List.mem_of_mem_drop h)⟩

theorem count_widen (h : m.matchesAll collars t cs) (hw : ∀ r, ∀ c ∈ new r, c.length = m.rows) (v) :
    (widen new t cs).flatten.count v =
      t.flatten.count v + ((cs.map (·.run)).flatMap fun r => (new r).flatten).count v := by
  induction cs generalizing t with
  | nil => rfl
  | cons c cs ih =>
    obtain ⟨-, -, -, -, hσ, rest⟩ := matchesAll_cons.1 h
    conv => rhs; rw [← List.take_append_drop c.before t]
    simp only [widen, List.flatten_append, List.count_append, ih rest, List.map_cons, List.flatMap_cons,
      (perm_turn hσ (hw c.run)).count_eq]
    omega

/-- A set that meets or crosses the columns `u` lies within a port's length of them. -/
theorem mem_carried_around {a u b : Track} {S} (hm : m.Valid) (ha : m.span ≤ a.length) (hb : m.span ≤ b.length) :
    S ∈ m.carried (a ++ u ++ b) ↔
      S ∈ m.carried a ++ m.carried (last m.span a ++ u ++ b.take m.span) ++ m.carried b := by
  have left := @mem_carried_append m (a.take (a.length - m.span)) (last m.span a) (u ++ b) S hm
    (Nat.le_of_eq (length_last ha).symm)
  have right := @mem_carried_append m (last m.span a ++ u) (b.take m.span) (b.drop m.span) S hm (by simp; omega)
  rw [show a.take (a.length - m.span) ++ last m.span a = a from List.take_append_drop ..] at left
  simp only [List.append_assoc, List.take_append_drop, List.mem_append] at left right ⊢
  rw [left, right]

theorem alike_widen (hm : m.Valid) (h : m.matchesAll collars t cs) :
    Alike (m.carried (widen new t cs)) (m.uncrossed t cs ++ (cs.map (·.run)).flatMap (m.across collars new)) := by
  induction cs generalizing t with
  | nil => exact .of_mem (by simp [widen, Motif.uncrossed])
  | cons c cs ih =>
    obtain ⟨h₁, h₂, -, collar, hσ, rest⟩ := matchesAll_cons.1 h
    have middle : Alike (m.carried ((m.collar t c.before).1 ++ c.turn.track (new c.run) ++ (m.collar t c.before).2))
        (m.across collars new c.run) := by
      refine .trans (.of_mem fun S => ?_) (alike_turn hm hσ)
      rw [collar, Turn.collar]
      split <;> simp [Turn.track, *]
    refine .trans (.of_mem fun _ => mem_carried_around hm (by simp [length_widen]; omega) (by simp; omega)) ?_
    rw [← (samePorts_widen rest).2]
    refine (((ih rest).append middle).append .refl).trans (.of_mem fun S => ?_)
    simp only [Motif.uncrossed, List.map_cons, List.flatMap_cons, List.mem_append]; grind

end Mbd.Runs
