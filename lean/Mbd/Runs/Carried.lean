import Mbd.Runs.Layout

/-! The sets that a track carries, and its ports. -/

namespace Mbd.Runs

variable {m : Motif} {t u a b c : Track} {S : List Nat} {f : Nat → Nat} {s v x y : Nat}

theorem mem_carried :
    S ∈ m.carried t ↔ ∃ k < t.length, ∃ s ∈ m.sets, (∀ c ∈ s, k + c.1 < t.length) ∧ place t k s = S := by
  simp only [Motif.carried, List.mem_flatMap, List.mem_range, List.mem_map, List.mem_filter,
    List.all_eq_true, decide_eq_true_eq, and_assoc]

@[simp] theorem carried_nil : m.carried [] = [] := rfl

theorem cell_append_left (h : x < a.length) : cell (a ++ b) x y = cell a x y := by
  simp [cell, List.getElem?_append_left h]

theorem cell_append_right : cell (a ++ b) (a.length + x) y = cell b x y := by
  simp [cell, List.getElem?_append_right]

theorem cell_eq (hx : x < t.length) (hy : y < t[x].length) : cell t x y = t[x][y] := by
  simp [cell, hx, hy]

theorem cell_mem (hw : ∀ c ∈ t, c.length = m.rows) (hx : x < t.length) (hy : y < m.rows) :
    cell t x y ∈ t.flatten := by
  rw [cell_eq hx (hw _ (List.getElem_mem hx) ▸ hy)]
  exact List.mem_flatten.2 ⟨_, List.getElem_mem hx, List.getElem_mem _⟩

theorem cell_rename (hw : ∀ c ∈ t, c.length = m.rows) (hx : x < t.length) (hy : y < m.rows) :
    cell (rename f t) x y = f (cell t x y) := by
  have : y < t[x].length := hw _ (List.getElem_mem hx) ▸ hy
  simp [cell, rename, hx, this]

@[simp] theorem length_rename : (rename f t).length = t.length := List.length_map _

theorem carried_rename (hm : m.Valid) (hw : ∀ c ∈ t, c.length = m.rows) :
    m.carried (rename f t) = rename f (m.carried t) := by
  rw [Motif.carried, length_rename]
  conv => rhs; rw [rename, Motif.carried, List.map_flatMap]
  congr 1; funext k
  rw [List.map_map]
  refine List.map_congr_left fun s hs => ?_
  simp only [List.mem_filter, List.all_eq_true, decide_eq_true_eq] at hs
  simp only [place, Function.comp, List.map_map]
  exact List.map_congr_left fun c hc => cell_rename hw (hs.2 c hc) (hm.cells s hs.1 c hc).2

theorem carried_subset (hm : m.Valid) (hw : ∀ c ∈ t, c.length = m.rows) (h : S ∈ m.carried t) :
    S ⊆ t.flatten := by
  obtain ⟨k, -, s, hs, hk, rfl⟩ := mem_carried.1 h
  intro v hv
  obtain ⟨c, hc, rfl⟩ := List.mem_map.1 hv
  exact cell_mem hw (hk c hc) (hm.cells s hs c hc).2

theorem place_append_left {k s} (h : ∀ c ∈ s, k + c.1 < a.length) : place (a ++ b) k s = place a k s :=
  List.map_congr_left fun c hc => cell_append_left (h c hc)

theorem place_append_right {k s} : place (a ++ b) (a.length + k) s = place b k s :=
  List.map_congr_left fun c _ => by rw [Nat.add_assoc, cell_append_right]

theorem mem_carried_left (h : S ∈ m.carried a) : S ∈ m.carried (a ++ b) := by
  obtain ⟨k, hk, s, hs, hc, rfl⟩ := mem_carried.1 h
  exact mem_carried.2 ⟨k, by grind, s, hs, by grind, place_append_left hc⟩

theorem mem_carried_right (h : S ∈ m.carried b) : S ∈ m.carried (a ++ b) := by
  obtain ⟨k, hk, s, hs, hc, rfl⟩ := mem_carried.1 h
  exact mem_carried.2 ⟨a.length + k, by grind, s, hs, by grind, place_append_right⟩

/-- No set reaches across a whole port. -/
theorem mem_carried_append (hm : m.Valid) (h : m.span ≤ b.length) :
    S ∈ m.carried (a ++ b ++ c) ↔ S ∈ m.carried (a ++ b) ∨ S ∈ m.carried (b ++ c) := by
  refine ⟨fun hS => ?_, fun hS => hS.elim mem_carried_left (List.append_assoc .. ▸ mem_carried_right)⟩
  obtain ⟨k, hk, s, hs, hc, rfl⟩ := mem_carried.1 hS
  by_cases hka : k < a.length
  · have : ∀ c ∈ s, k + c.1 < (a ++ b).length := fun c hc => by have := hm.cells s hs c hc; grind
    exact .inl (mem_carried.2 ⟨k, by grind, s, hs, this, (place_append_left this).symm⟩)
  · obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_lt hka)
    exact .inr (mem_carried.2 ⟨k, by grind, s, hs, by grind, by rw [List.append_assoc, place_append_right]⟩)

theorem length_last {t : List α} (h : s ≤ t.length) : (last s t).length = s := by
  simp [last]; omega

theorem last_append {a b : List α} (h : s ≤ b.length) : last s (a ++ b) = last s b := by
  rw [last, last, show (a ++ b).length - s = a.length + (b.length - s) by simp; omega,
    List.drop_length_add_append]

theorem last_eq_reverse {t : List α} : last s t = (t.reverse.take s).reverse := by
  simp [last, List.take_reverse]

theorem rename_take : rename f (t.take s) = (rename f t).take s := List.map_take

theorem rename_last : rename f (last s t) = last s (rename f t) := by simp [last, rename]

theorem rename_append : rename f (a ++ b) = rename f a ++ rename f b := List.map_append

theorem flatten_rename : (rename f t).flatten = t.flatten.map f := List.map_flatten.symm

theorem rename_congr {g} : rename f t = rename g t ↔ ∀ v ∈ t.flatten, f v = g v := by
  simp only [rename, List.map_inj_left, List.mem_flatten]; grind

theorem ports_subset (h : v ∈ m.ports t) : v ∈ t.flatten := by
  obtain ⟨c, hc, hv⟩ := List.mem_flatten.1 h
  exact List.mem_flatten.2 ⟨c, (List.mem_append.1 hc).elim List.mem_of_mem_take List.mem_of_mem_drop, hv⟩

namespace SamePorts

theorem refl : SamePorts s t t := ⟨rfl, rfl⟩

theorem symm (h : SamePorts s t u) : SamePorts s u t := ⟨h.1.symm, h.2.symm⟩

theorem trans (h : SamePorts s a b) (k : SamePorts s b c) : SamePorts s a c := ⟨h.1.trans k.1, h.2.trans k.2⟩

theorem rename (h : SamePorts s t u) : SamePorts s (rename f t) (rename f u) := by
  simp only [SamePorts, ← rename_take, ← rename_last, h.1, h.2, and_self]

theorem append (h : SamePorts s a t) (k : SamePorts s b u) : SamePorts s (a ++ b) (t ++ u) := by
  have take {a b t u : Track} (h : a.take s = t.take s) (k : b.take s = u.take s) :
      (a ++ b).take s = (t ++ u).take s := by
    have hl := congrArg List.length h
    have := congrArg (List.take (s - t.length)) k
    simp only [List.length_take, List.take_take, Nat.min_eq_left (Nat.sub_le ..)] at hl this
    rw [List.take_append, List.take_append, h, show s - a.length = s - t.length by omega, this]
  refine ⟨take h.1 k.1, ?_⟩
  have h := h.2; have k := k.2
  simp only [last_eq_reverse, List.reverse_inj, List.reverse_append] at h k ⊢
  exact take k h

theorem ports (h : SamePorts m.span (Mbd.rename f t) u) : m.ports u = (m.ports t).map f := by
  rw [Motif.ports, ← h.1, ← h.2, ← rename_take, ← rename_last, ← rename_append, flatten_rename]; rfl

/-- Columns put in between the ports leave them as they are. -/
theorem insert (ha : s ≤ a.length) (hb : s ≤ b.length) : SamePorts s (a ++ b) (a ++ c ++ b) :=
  ⟨by rw [List.append_assoc, List.take_append_of_le_length ha, List.take_append_of_le_length ha],
    by rw [last_append hb, last_append hb]⟩

end SamePorts

end Mbd.Runs
