import Mbd.Position
import Mbd.Runs.Steps
import Mbd.Runs.Stretches

/-! A vertex that is in no track behaves in every instance as it does in the position. -/

namespace Mbd.Runs

variable {m : Motif} {c : Count} {g : Goal} {q : Layout} {es : List Nat} {f : Nat → Nat} {v : Nat} {S : List Nat}

theorem Layout.mem_base : S ∈ q.base m ↔ S ∈ q.fixed ∨ ∃ t ∈ q.tracks, S ∈ m.carried t := by
  rw [Layout.base, List.mem_append, List.mem_flatMap]

theorem Layout.Valid.claim (h : q.Valid m) (p v) : Layout.Valid m ⟨claim p v q.fixed, q.tracks⟩ :=
  ⟨h.width, h.long, h.nodup, fun t ht u hu hF => h.ports t ht u hu <| by
    cases p <;> simp only [Mbd.claim, hit, strike, List.mem_flatten] at hF ⊢ <;> grind⟩

theorem Layout.Valid.off (hm : m.Valid) (h : q.Valid m) (hv : v ∉ q.tracks.flatten.flatten) {t}
    (ht : t ∈ q.tracks) (hS : S ∈ m.carried t) : v ∉ S := fun hvS =>
  hv (mem_tracks.2 ⟨t, ht, carried_subset hm (h.width t ht) hS hvS⟩)

theorem mem_map_injective (hf : Function.Injective f) : f v ∈ S.map f ↔ v ∈ S := by
  simp [hf.eq_iff]

theorem claim_rename (hf : Function.Injective f) (p F) : claim p (f v) (rename f F) = rename f (claim p v F) := by
  cases p <;> simp [hit, strike, rename, List.filter_map, Function.comp_def, hf.eq_iff]

theorem Realises.off {p} (h : Realises m p es f q) (hv : v ∈ p.fixed.flatten) (ht : v ∉ p.tracks.flatten.flatten) :
    f v ∉ q.tracks.flatten.flatten := fun hq =>
  have ⟨t, h1, h2⟩ := h.port hv hq
  ht (mem_tracks.2 ⟨t, h1, ports_subset h2⟩)

theorem Realises.loose (h : Realises m g.toPattern es f q) (hv : g.loose v) : f v ∉ q.tracks.flatten.flatten := by
  simp only [Goal.loose, Bool.and_eq_true, Bool.not_eq_true', List.contains_eq_mem, decide_eq_true_eq,
    decide_eq_false_iff_not] at hv
  exact h.off hv.1 hv.2

theorem Realises.mem_base {p} (h : Realises m p es f q) (hS : S ∈ p.fixed) : S.map f ∈ q.base m :=
  Layout.mem_base.2 (.inl (h.fixed ▸ List.mem_map_of_mem hS))

theorem Goal.Met.claim (hm : m.Valid) (met : (g.claim c v).Met m c es.sum) (h : Realises m g.toPattern es f q)
    (off : f v ∉ q.tracks.flatten.flatten) :
    Enforces c g.hero g.mover.other (c.after g.mover (g.boundAt es.sum)) (Mbd.claim g.mover (f v) (q.base m)) := by
  have := met es f ⟨Mbd.claim g.mover (f v) q.fixed, q.tracks⟩
    ⟨h.valid.claim _ _, h.injective, h.fixed ▸ claim_rename h.injective _ _, h.tracks⟩ rfl
  have bound : (g.claim c v).boundAt es.sum = c.after g.mover (g.boundAt es.sum) := by
    simp only [Goal.boundAt, Goal.claim, Count.after]
    cases g.bound <;> simp only [Bound.shift, Int.add_right_comm]
  have idle : ¬ Occurs (f v) (q.tracks.flatMap m.carried) := fun ⟨S, hS, hv⟩ =>
    have ⟨t, ht, hS⟩ := List.mem_flatMap.1 hS
    h.valid.off hm off ht hS hv
  rw [Layout.base, claim_append, claim_idle _ idle, ← bound]
  exact this

theorem reached_realised {t T : Track} (hm : m.Valid) (hw : ∀ c ∈ t, c.length = m.rows) (long : 2 * m.span ≤ t.length)
    (same : SamePorts m.span (rename f t) T) (le : t.length ≤ T.length) (hv : v ∈ m.reached t) :
    ∃ S ∈ m.carried T, f v ∈ S := by
  simp only [Motif.reached, place, List.mem_flatMap, List.mem_range, List.mem_map, List.mem_filter,
    List.all_eq_true, decide_eq_true_eq, Bool.or_eq_true] at hv
  obtain ⟨k, hk, s, ⟨hs, fits⟩, c, ⟨hc, side⟩, rfl⟩ := hv
  rw [← cell_rename (f := f) hw (fits c hc) (hm.cells s hs c hc).2]
  obtain side | side := side
  · refine ⟨_, mem_carried.2 ⟨k, by omega, s, hs, by grind, rfl⟩, List.mem_map.2 ⟨c, hc, ?_⟩⟩
    have := congrArg (·[k + c.1]?) same.1
    simp only [List.getElem?_take, side, if_true] at this
    simp only [cell, List.getD_eq_getElem?_getD, this]
  · refine ⟨_, mem_carried.2 ⟨T.length - t.length + k, by omega, s, hs, by grind, rfl⟩, List.mem_map.2 ⟨c, hc, ?_⟩⟩
    have := congrArg (·[k + c.1 + m.span - t.length]?) same.2
    simp only [last, List.getElem?_drop, length_rename] at this
    rw [show t.length - m.span + (k + c.1 + m.span - t.length) = k + c.1 by omega,
      show T.length - m.span + (k + c.1 + m.span - t.length) = T.length - t.length + k + c.1 by omega] at this
    simp only [cell, List.getD_eq_getElem?_getD, this]

theorem Realises.needless (hm : m.Valid) (hg : g.Valid m) (h : Realises m g.toPattern es f q)
    (off : f v ∉ q.tracks.flatten.flatten) (occurs : Occurs (f v) (q.base m)) (hv : g.needless m v) :
    ∃ w, (∀ S ∈ q.base m, f v ∈ S → w ∈ S) ∧ ∃ S ∈ q.base m, w ∈ S ∧ f v ∉ S := by
  have own : ∀ S ∈ q.base m, f v ∈ S → ∃ s ∈ g.fixed.filter (·.contains v), s.map f = S := by
    intro S hS hvS
    obtain hS | ⟨t, ht, hS⟩ := Layout.mem_base.1 hS
    · obtain ⟨s, hs, rfl⟩ := List.mem_map.1 (h.fixed ▸ hS)
      exact ⟨s, by simp [hs, (mem_map_injective h.injective).1 hvS], rfl⟩
    · exact (h.valid.off hm off ht hS hvS).elim
  unfold Goal.needless at hv
  split at hv <;> rename_i eq <;> rw [eq] at own
  · obtain ⟨S, hS, hvS⟩ := occurs
    simpa using own S hS hvS
  simp only [List.any_eq_true, Bool.and_eq_true, Bool.or_eq_true, List.all_eq_true, Bool.not_eq_true',
    List.contains_eq_mem, decide_eq_true_eq, decide_eq_false_iff_not] at hv
  obtain ⟨w, first, rest, other⟩ := hv
  refine ⟨f w, fun S hS hvS => ?_, ?_⟩
  · obtain ⟨s, hs, rfl⟩ := own S hS hvS
    exact List.mem_map_of_mem ((List.mem_cons.1 hs).elim (· ▸ first) (rest s))
  obtain ⟨s, hs, hw, hv⟩ | ⟨t, ht, hw⟩ := other
  · exact ⟨_, h.mem_base hs, List.mem_map_of_mem hw, mt (mem_map_injective h.injective).1 hv⟩
  · obtain ⟨T, hT, same, le⟩ := h.tracks.left ht
    obtain ⟨S, hS, hw⟩ := reached_realised hm (hg.width t ht) (hg.long t ht) same le hw
    exact ⟨S, Layout.mem_base.2 (.inr ⟨T, hT, hS⟩), hw, h.valid.off hm off hT hS⟩

theorem Realises.live (hm : m.Valid) (h : Realises m g.toPattern es f q) (live : g.live m) : ¬ Over (q.base m) := by
  simp only [Goal.live, Bool.and_eq_true, Bool.or_eq_true, Bool.not_eq_true', List.contains_eq_mem,
    decide_eq_false_iff_not, List.isEmpty_eq_false_iff_exists_mem] at live
  rintro (none | empty)
  · obtain ⟨s, hs⟩ | ⟨⟨t, ht⟩, s, hs⟩ := live.2
    · simpa [none] using h.mem_base hs
    obtain ⟨T, hT, -⟩ := h.tracks.left ht
    have := h.valid.long T hT
    have := hm.span_pos
    have : place T 0 s ∈ q.base m := Layout.mem_base.2 (.inr ⟨T, hT, mem_carried.2
      ⟨0, by omega, s, hs, fun c hc => by have := hm.cells s hs c hc; omega, rfl⟩⟩)
    simp [none] at this
  obtain hS | ⟨t, -, hS⟩ := Layout.mem_base.1 empty
  · exact live.1 (by simpa [h.fixed, rename] using hS)
  · obtain ⟨k, -, s, hs, -, eq⟩ := mem_carried.1 hS
    simpa [List.map_eq_nil_iff.1 eq] using hm.anchored s hs

theorem Goal.met_of_given {n} (h : g.follows c (g.given c)) : g.Met m c n := by
  rintro es f q hq rfl
  have len := hq.tracks.length
  have given : Enforces c g.hero g.mover (g.given c) (q.base m) := by
    unfold Goal.given
    split
    · exact .won (p := .staller) (hq.mem_base (S := []) (by simp_all))
    split
    · exact .won (p := .dominator) (by simp_all [Layout.base, hq.fixed, rename])
    · exact .trivial
  refine given.weaken ?_
  have : g.tracks = [] → es = [] := fun h => by simpa [h] using len.2
  have : (0 : Int) ≤ (g.rise * es.sum : Nat) := Int.natCast_nonneg _
  simp only [Goal.follows, Count.stronger, Goal.boundAt, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq,
    List.isEmpty_iff] at h ⊢
  generalize g.given c = a at h
  generalize g.bound = b at h
  cases a <;> cases b <;> simp only [Bound.le, Bound.shift] at h ⊢ <;> grind

end Mbd.Runs
