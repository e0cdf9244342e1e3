import Mbd.Runs.Carried
import Mbd.Runs.Shape

/-! Instances, track by track, and stretching. -/

namespace Mbd.Runs

variable {m : Motif} {s P r k e v : Nat} {f g : Nat → Nat} {ts us : List Track} {es : List Nat} {t u : Track}

namespace Stretches

theorem length (h : Stretches s P f ts us es) : us.length = ts.length ∧ es.length = ts.length := by
  induction h <;> simp [*]

theorem append {ts' us' es'} (h : Stretches s P f ts us es) (k : Stretches s P f ts' us' es') :
    Stretches s P f (ts ++ ts') (us ++ us') (es ++ es') := by
  induction h with
  | nil => exact k
  | cons a b _ ih => exact .cons a b ih

theorem get (h : Stretches s P f ts us es) (hr : r < ts.length) : ∃ t u e, ts[r]? = some t ∧
    us[r]? = some u ∧ es[r]? = some e ∧ SamePorts s (rename f t) u ∧ u.length = t.length + P * e := by
  induction h generalizing r with
  | nil => cases hr
  | cons a b _ ih => cases r with
    | zero => exact ⟨_, _, _, rfl, rfl, rfl, a, b⟩
    | succ r => exact ih (Nat.lt_of_succ_lt_succ hr)

theorem take (h : Stretches s P f ts us es) (r) : Stretches s P f (ts.take r) (us.take r) (es.take r) := by
  induction h generalizing r with
  | nil => simpa using .nil
  | cons a b _ ih => cases r with
    | zero => exact .nil
    | succ r => exact .cons a b (ih r)

theorem drop (h : Stretches s P f ts us es) (r) : Stretches s P f (ts.drop r) (us.drop r) (es.drop r) := by
  induction h generalizing r with
  | nil => simpa using .nil
  | cons a b c ih => cases r with
    | zero => exact .cons a b c
    | succ r => exact ih r

theorem left (h : Stretches s P f ts us es) (ht : t ∈ ts) :
    ∃ u ∈ us, SamePorts s (rename f t) u ∧ t.length ≤ u.length := by
  induction h <;> grind

theorem right (h : Stretches s P f ts us es) (hu : u ∈ us) : ∃ t ∈ ts, SamePorts s (rename f t) u := by
  induction h <;> grind

/-- Only the names of the ports count. -/
theorem congr (h : Stretches m.span P f ts us es) (hg : ∀ t ∈ ts, ∀ v ∈ m.ports t, g v = f v) :
    Stretches m.span P g ts us es := by
  induction h with
  | nil => exact .nil
  | @cons t _ _ _ _ _ a b _ ih =>
    refine .cons (.trans ?_ a) b (ih fun t ht => hg t (.tail _ ht))
    have := hg t (.head _)
    simp only [Motif.ports, List.flatten_append, List.mem_append] at this
    simp only [SamePorts, ← rename_take, ← rename_last, rename_congr]
    exact ⟨fun v h => this v (.inl h), fun v h => this v (.inr h)⟩

variable {h : Track → Track} (hh : ∀ t ∈ ts, SamePorts s t (h t) ∧ (h t).length = t.length + P * k)
include hh

theorem modify (hs : Stretches s P f ts us es) (he : es[r]? = some (k + e)) :
    ∃ es', Stretches s P f (ts.modify r h) us es' ∧ es'[r]? = some e ∧ es.sum = k + es'.sum := by
  induction hs generalizing r with
  | nil => cases he
  | @cons t u d ts us es a b c ih =>
    have ⟨hp, hl⟩ := hh t (.head _)
    cases r with
    | zero =>
      cases he
      exact ⟨e :: es, .cons (hp.symm.rename.trans a) (by grind) c, rfl, by grind⟩
    | succ r =>
      obtain ⟨es', h1, h2, h3⟩ := ih (fun t ht => hh t (.tail _ ht)) he
      exact ⟨d :: es', .cons a b h1, h2, by grind⟩

theorem of_modify (hs : Stretches s P f (ts.modify r h) us es) (hr : r < ts.length) :
    ∃ es', Stretches s P f ts us es' ∧ es'.sum = k + es.sum := by
  induction ts generalizing r us es with
  | nil => cases hr
  | cons t ts ih =>
    have ⟨hp, hl⟩ := hh t (.head _)
    cases r with
    | zero =>
      cases hs with | @cons _ _ e _ _ es a b c =>
      exact ⟨(k + e) :: es, .cons (hp.rename.trans a) (by grind) c, by grind⟩
    | succ r =>
      cases hs with | @cons _ _ e _ _ es a b c =>
      obtain ⟨es', h1, h2⟩ := ih (fun t ht => hh t (.tail _ ht)) c (Nat.lt_of_succ_lt_succ hr)
      exact ⟨e :: es', .cons a b h1, by grind⟩

end Stretches

theorem stretched {b : Layout} (hb : b.Valid m) (start n) : ∀ t ∈ b.tracks,
    SamePorts m.span t (t.take m.span ++ m.fresh start n ++ t.drop m.span) ∧
      (t.take m.span ++ m.fresh start n ++ t.drop m.span).length = t.length + n := by
  intro t ht
  have := hb.long t ht
  refine ⟨?_, by simp [Motif.fresh]; omega⟩
  conv => arg 2; rw [← List.take_append_drop m.span t]
  exact .insert (by simp; omega) (by simp; omega)

theorem Realises.stretch {p q} (h : Realises m p es f q) (hp : p.Valid m) (he : es[r]? = some (k + e)) :
    ∃ es', Realises m (p.stretch m r k) es' f q ∧ es'[r]? = some e ∧ es.sum = k + es'.sum :=
  have ⟨es', a, b⟩ := h.tracks.modify (stretched hp p.size _) he
  ⟨es', ⟨h.valid, h.injective, h.fixed, a⟩, b⟩

theorem Goal.boundAt_stretch {g : Goal} {n} : (g.stretch m r k).boundAt n = g.boundAt (k + n) := by
  simp only [Goal.boundAt, Goal.stretch]
  cases g.bound <;> simp [Int.mul_add, Int.add_assoc]

theorem Goal.sizeAt_stretch {g : Goal} {n} : (g.stretch m r k).sizeAt m n = g.sizeAt m (k + n) := by
  simp [Goal.sizeAt, Goal.stretch, Pattern.stretch, Nat.mul_add, Nat.add_assoc]

theorem Goal.Met.stretch {g : Goal} {c n} (hg : g.Valid m) (hr : r < g.tracks.length) (h : g.Met m c (k + n)) :
    (g.stretch m r k).Met m c n := by
  intro es f q hq hn
  have ⟨es', a, b⟩ := Stretches.of_modify (stretched hg g.size _) hq.tracks hr
  exact Goal.boundAt_stretch ▸ h es' f q ⟨hq.valid, hq.injective, hq.fixed, a⟩ (hn ▸ b)

/-- A fixed vertex that is on a track of an instance is in a port of the position. -/
theorem Realises.port {p q} (h : Realises m p es f q) (hv : v ∈ p.fixed.flatten)
    (hu : f v ∈ q.tracks.flatten.flatten) : ∃ t ∈ p.tracks, v ∈ m.ports t := by
  rw [List.flatten_flatten, ← List.flatMap_def, List.mem_flatMap] at hu
  obtain ⟨u, hu, hvu⟩ := hu
  obtain ⟨t, ht, hp⟩ := h.tracks.right hu
  have := h.valid.ports u hu _ hvu (by rw [h.fixed, flatten_rename]; exact List.mem_map_of_mem hv)
  obtain ⟨w, hw, e⟩ := List.mem_map.1 (hp.ports ▸ this)
  exact ⟨t, ht, h.injective e ▸ hw⟩

theorem mem_tracks : v ∈ ts.flatten.flatten ↔ ∃ t ∈ ts, v ∈ t.flatten := by
  rw [List.flatten_flatten, ← List.flatMap_def, List.mem_flatMap]

end Mbd.Runs
