import Mbd.Runs.Use

/-! The bounds of the parts meet the goal in every instance. -/

namespace Mbd.Runs

variable {c : Count} {g : Goal} {parts : List Laid} {e : Nat → Nat}

theorem sum_le_of_subset {a b : List Nat} (once : a.Nodup) (h : a ⊆ b) : (a.map e).sum ≤ (b.map e).sum := by
  induction a generalizing b with
  | nil => simp
  | cons r a ih =>
    rw [List.cons_subset] at h
    rw [List.nodup_cons] at once
    have := ih (b := b.erase r) once.2 fun v hv => (List.mem_erase_of_ne (by grind)).2 (h.2 hv)
    simpa [((List.perm_cons_erase h.1).map e).sum_nat] using this

theorem Goal.matchedBy_iff : g.matchedBy parts ↔ List.range g.tracks.length ⊆ parts.flatMap Laid.runs := by
  simp only [matchedBy, List.all_eq_true, List.contains_iff_mem, List.subset_def]

/-- The bound of a part when each seam `r` gains `e r` periods. -/
def Laid.boundAt (period : Nat) (e : Nat → Nat) (p : Laid) : Bound :=
  p.bound.shift (p.slope period * (p.runs.map e).sum : Nat)

theorem Goal.metBy_sound (h : g.metBy c parts) (once : (parts.flatMap Laid.runs).Nodup)
    (runs : parts.flatMap Laid.runs ⊆ List.range g.tracks.length) :
    c.stronger g.hero (parts.foldr (fun p => (p.boundAt g.period e).add) (.fin 0))
      (g.boundAt ((List.range g.tracks.length).map e).sum) := by
  let gain (ps : List Laid) := (ps.map fun p => p.slope g.period * (p.runs.map e).sum).sum
  have total (ps : List Laid) : ps.foldr (fun p => (p.boundAt g.period e).add) (.fin 0) =
      Bound.shift (ps.foldr (·.bound.add) (.fin 0)) (gain ps) := by
    induction ps with
    | nil => rfl
    | cons p ps ih =>
      rw [List.foldr_cons, ih, List.foldr_cons, Laid.boundAt]
      cases p.bound <;> cases ps.foldr (·.bound.add) (.fin 0) <;> simp [gain]; omega
  have split (R : Nat → Nat → Prop) (refl : R 0 0) (add : ∀ a b a' b', R a b → R a' b' → R (a + a') (b + b'))
      (mul : ∀ a b k, R a b → R (a * k) (b * k)) (ps : List Laid)
      (h : ∀ p ∈ ps, p.runs = [] ∨ R (p.slope g.period) g.rise) :
      R (gain ps) (g.rise * ((ps.flatMap Laid.runs).map e).sum) := by
    induction ps with
    | nil => exact refl
    | cons p ps ih =>
      rw [List.forall_mem_cons] at h
      simp only [gain, List.map_cons, List.sum_cons, List.flatMap_cons, List.map_append, List.sum_append, Nat.mul_add]
      exact add _ _ _ _ (h.1.elim (by simp +contextual [refl]) (mul _ _ _)) (ih h.2)
  have upper := split (· ≤ ·) (Nat.le_refl 0) (by omega) (fun _ _ => Nat.mul_le_mul_right) parts
  have lower := split (· ≥ ·) (Nat.le_refl 0) (by omega) (fun _ _ => Nat.mul_le_mul_right) parts
  rw [total, boundAt]
  simp only [metBy, Count.stronger] at h ⊢
  generalize parts.foldr (·.bound.add) (.fin 0) = sum at h
  by_cases hero : g.hero = c.minimiser <;> simp only [hero, if_true, if_false] at h ⊢ <;>
    cases sum <;> cases hb : g.bound <;> simp [hb] at h ⊢
  · have := upper h.2
    have := Nat.mul_le_mul_left g.rise (sum_le_of_subset (e := e) once runs)
    omega
  · have := lower h.2.2
    have : g.rise * ((List.range g.tracks.length).map e).sum ≤ g.rise * ((parts.flatMap Laid.runs).map e).sum :=
      h.2.1.elim (by simp +contextual) fun all =>
        Nat.mul_le_mul_left _ (sum_le_of_subset List.nodup_range (matchedBy_iff.1 all))
    omega

/-- The least of some bounds, if each is strong enough. -/
theorem stronger_least {hero b} {bound : α → Bound} {l : List α} (some : hero = .dominator ∨ l ≠ [])
    (h : ∀ a ∈ l, Count.staller.stronger hero (bound a) b) :
    Count.staller.stronger hero (l.foldr (fun a => (bound a).min) .inf) b := by
  induction l with
  | nil => simp_all [Count.stronger]
  | cons a l ih =>
    have head := h a List.mem_cons_self
    have tail := fun hero => ih (.inl hero) fun a ha => h a (List.mem_cons_of_mem _ ha)
    rw [List.foldr_cons]
    generalize l.foldr _ _ = rest at tail
    generalize bound a = first at head
    clear ih h
    cases hero <;> cases first <;> cases rest <;> cases b <;> simp_all [Count.stronger] <;> omega

end Mbd.Runs
