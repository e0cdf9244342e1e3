import Mbd.Runs.Carried

/-! Writing out the inner columns of a track keeps a layout valid, and keeps its base. -/

namespace Mbd.Runs

variable {m : Motif} {F : List (List Nat)} {A B : List Track} {a mid b t : Track} {v : Nat}

/-- The ends that remain of a track. -/
def ends (a b : Track) : List Track := [a, b].filter (!·.isEmpty)

/-- Makes fixed the sets of the track `a ++ mid ++ b` that its ends do not carry, and some in their ports. -/
def Motif.cut (m : Motif) (F : List (List Nat)) (A : List Track) (a mid b : Track) (B : List Track) : Layout :=
  ⟨F ++ m.carried (last m.span a ++ mid ++ b.take m.span), A ++ ends a b ++ B⟩

/-- An end is empty, or long enough for a track. -/
def Motif.IsEnd (m : Motif) (n : Nat) : Prop := n = 0 ∨ 2 * m.span ≤ n

theorem mem_ends : t ∈ ends a b ↔ (t = a ∨ t = b) ∧ t ≠ [] := by simp [ends]

theorem flatten_ends : (ends a b).flatten = a ++ b := by cases a <;> cases b <;> simp [ends]

theorem mem_cut_base (hm : m.Valid) (ha : m.IsEnd a.length) (hb : m.IsEnd b.length) {S} :
    S ∈ (m.cut F A a mid b B).base m ↔ S ∈ Layout.base m ⟨F, A ++ (a ++ mid ++ b) :: B⟩ := by
  have left (r : Track) : S ∈ m.carried (a ++ r) ↔ S ∈ m.carried a ∨ S ∈ m.carried (last m.span a ++ r) := by
    obtain h | h := ha
    · simp [List.length_eq_zero_iff.1 h, last]
    · have := mem_carried_append (a := a.take (a.length - m.span)) (b := last m.span a) (c := r) (S := S) hm
        (Nat.le_of_eq (length_last (by omega)).symm)
      rwa [last, List.take_append_drop] at this
  have right (r : Track) : S ∈ m.carried (r ++ b) ↔ S ∈ m.carried (r ++ b.take m.span) ∨ S ∈ m.carried b := by
    obtain h | h := hb
    · simp [List.length_eq_zero_iff.1 h]
    · simpa using mem_carried_append (a := r) (b := b.take m.span) (c := b.drop m.span) (S := S) hm (by simp; omega)
  have whole := left (mid ++ b)
  rw [← List.append_assoc, ← List.append_assoc, right (last _ _ ++ _)] at whole
  have : S ∈ (ends a b).flatMap m.carried ↔ S ∈ m.carried a ∨ S ∈ m.carried b := by
    cases a <;> cases b <;> simp [ends]
  simp only [Layout.base, Motif.cut, List.flatMap_append, List.flatMap_cons, List.mem_append, whole, this]
  grind

theorem mem_take_flatten {n} (h : v ∈ (t.take n).flatten) : v ∈ t.flatten := by
  simp only [List.mem_flatten] at *; exact h.imp fun _ h => ⟨List.mem_of_mem_take h.1, h.2⟩

theorem mem_last_flatten {n} (h : v ∈ (last n t).flatten) : v ∈ t.flatten := by
  simp only [List.mem_flatten] at *; exact h.imp fun _ h => ⟨List.mem_of_mem_drop h.1, h.2⟩

theorem mem_take_append {n} (h : v ∈ ((a ++ b).take n).flatten) :
    v ∈ (a.take n).flatten ∨ v ∈ (b.take n).flatten := by
  rw [List.take_append, List.flatten_append, List.mem_append] at h
  refine h.imp_right fun h => mem_take_flatten (n := n - a.length) ?_
  rwa [List.take_take, Nat.min_eq_left (Nat.sub_le ..)]

theorem mem_last_append {n} (h : v ∈ (last n (a ++ b)).flatten) :
    v ∈ (last n a).flatten ∨ v ∈ (last n b).flatten := by
  have rev (t : Track) : v ∈ t.reverse.flatten ↔ v ∈ t.flatten := by simp [List.mem_flatten]
  simp only [last_eq_reverse, rev, List.reverse_append] at h ⊢
  exact (mem_take_append h).symm

theorem mem_ports : v ∈ m.ports t ↔ v ∈ (t.take m.span).flatten ∨ v ∈ (last m.span t).flatten := by
  rw [Motif.ports, List.flatten_append, List.mem_append]

theorem Layout.Valid.nodup_at (h : Layout.Valid m ⟨F, A ++ t :: B⟩) : t.flatten.Nodup := by
  have := h.nodup
  simp only [List.flatten_append, List.flatten_cons, List.nodup_append] at this
  exact this.2.1.1

theorem Layout.Valid.apart (h : Layout.Valid m ⟨F, A ++ t :: B⟩) {u} (hu : u ∈ A ++ B) (hv : v ∈ u.flatten) :
    v ∉ t.flatten := by
  have := h.nodup
  simp only [List.flatten_append, List.flatten_cons, List.nodup_append, List.mem_append] at this
  have sub {C : List Track} (hu : u ∈ C) : v ∈ C.flatten.flatten := by
    simp only [List.mem_flatten] at *; grind
  intro ht
  obtain hu | hu := List.mem_append.1 hu
  · exact this.2.2 v (sub hu) v (.inl ht) rfl
  · exact this.2.1.2.2 v ht v (sub hu) rfl

theorem Layout.Valid.off_cut (h : Layout.Valid m ⟨F, A ++ (a ++ mid ++ b) :: B⟩) (hv : v ∈ mid.flatten) :
    v ∉ (m.cut F A a mid b B).tracks.flatten.flatten := by
  have := h.nodup
  simp only [Motif.cut, flatten_ends, List.flatten_append, List.flatten_cons, List.nodup_append,
    List.mem_append] at this ⊢
  grind

theorem Layout.Valid.cut (hm : m.Valid) (h : Layout.Valid m ⟨F, A ++ (a ++ mid ++ b) :: B⟩)
    (ha : m.IsEnd a.length) (hb : m.IsEnd b.length) : (m.cut F A a mid b B).Valid m := by
  have here : a ++ mid ++ b ∈ A ++ (a ++ mid ++ b) :: B := by simp
  have width := h.width _ here
  have cases {t} (ht : t ∈ (m.cut F A a mid b B).tracks) : t ∈ A ++ B ∨ (t = a ∨ t = b) ∧ t ≠ [] := by
    simp only [Motif.cut, List.mem_append, mem_ends] at ht ⊢; grind
  have other {t} (ht : t ∈ A ++ B) : t ∈ A ++ (a ++ mid ++ b) :: B := by grind
  refine ⟨fun t ht => ?_, fun t ht => ?_, h.nodup.sublist ?_, fun t ht v hv hF => ?_⟩
  · obtain ht | ⟨rfl | rfl, -⟩ := cases ht
    · exact h.width t (other ht)
    all_goals exact fun c hc => width c (by simp [hc])
  · obtain ht | ⟨rfl | rfl, ne⟩ := cases ht
    · exact h.long t (other ht)
    · exact ha.resolve_left (by simpa using ne)
    · exact hb.resolve_left (by simpa using ne)
  · simp [Motif.cut, flatten_ends]
  have hF : v ∈ F.flatten ∨ v ∈ (last m.span a).flatten ∨ v ∈ mid.flatten ∨ v ∈ (b.take m.span).flatten := by
    rw [Motif.cut, List.flatten_append, List.mem_append] at hF
    refine hF.imp_right fun hF => ?_
    obtain ⟨S, hS, hv⟩ := List.mem_flatten.1 hF
    have := carried_subset hm (fun c hc => width c (by
      simp only [List.mem_append] at hc ⊢
      exact hc.imp (.imp_left List.mem_of_mem_drop) List.mem_of_mem_take)) hS hv
    simpa only [List.flatten_append, List.mem_append, or_assoc] using this
  have take (t : Track) := mem_take_flatten (v := v) (t := t) (n := m.span)
  have last (t : Track) := mem_last_flatten (v := v) (t := t) (n := m.span)
  obtain ht | ⟨ht, -⟩ := cases ht
  · have := h.apart ht hv
    simp only [List.flatten_append, List.mem_append, not_or] at this
    exact h.ports t (other ht) v hv (hF.resolve_right fun
      | .inl h => this.1.1 (last _ h) | .inr (.inl h) => this.1.2 h | .inr (.inr h) => this.2 (take _ h))
  have old (hF : v ∈ F.flatten) : v ∈ m.ports a ∨ v ∈ mid.flatten ∨ v ∈ m.ports b := by
    have := h.ports _ here v (by obtain rfl | rfl := ht <;> simp only [List.flatten_append, List.mem_append, hv, true_or, or_true]) hF
    simp only [mem_ports] at this ⊢
    obtain h | h := this
    · exact (mem_take_append h).elim (fun h => (mem_take_append h).imp .inl (.inl ∘ take _)) (.inr ∘ .inr ∘ .inl)
    · exact (mem_last_append h).elim (fun h => (mem_last_append h).imp .inr (.inl ∘ last _)) (.inr ∘ .inr ∘ .inr)
  have : v ∈ m.ports a ∨ v ∈ mid.flatten ∨ v ∈ m.ports b :=
    hF.elim old (.imp (mem_ports.2 ∘ .inr) (.imp_right (mem_ports.2 ∘ .inl)))
  have nodup := h.nodup_at
  simp only [List.flatten_append, List.nodup_append, List.mem_append] at nodup
  obtain rfl | rfl := ht
  · exact this.resolve_right fun
      | .inl h => nodup.1.2.2 v hv v h rfl | .inr h => nodup.2.2 v (.inl hv) v (ports_subset h) rfl
  · exact (this.resolve_left fun h => nodup.2.2 v (.inl (ports_subset h)) v hv rfl).resolve_left
      fun h => nodup.2.2 v (.inr h) v hv rfl

end Mbd.Runs
