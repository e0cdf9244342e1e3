import Mbd.Runs.Renaming
import Mbd.Runs.UseBounds
import Mbd.Runs.UseParts

/-! `use` is sound: the position and the image get the same new columns at the seams. -/

namespace Mbd.Runs

variable {m : Motif} {c : Count} {g : Goal} {collars : List Collar} {parts : List Laid} {new : Nat → Track}
  {e : Nat → Nat} {start : Nat}

theorem cell_injective {t : Track} {x y x' y'} (hw : ∀ c ∈ t, c.length = m.rows) (once : t.flatten.Nodup)
    (hx : x < t.length) (hx' : x' < t.length) (hy : y < m.rows) (hy' : y' < m.rows)
    (h : cell t x y = cell t x' y') : x = x' ∧ y = y' := by
  rw [← hw _ (List.getElem_mem hx)] at hy
  rw [← hw _ (List.getElem_mem hx')] at hy'
  rw [cell_eq hx hy, cell_eq hx' hy'] at h
  have ⟨rows, columns⟩ := List.pairwise_flatten.1 once
  rw [List.pairwise_iff_getElem] at columns
  obtain lt | rfl | gt := Nat.lt_trichotomy x x'
  · exact (columns _ _ hx hx' lt _ (List.getElem_mem _) _ (List.getElem_mem _) h).elim
  · exact ⟨rfl, (List.getElem_inj (rows _ (List.getElem_mem hx))).1 h⟩
  · exact (columns _ _ hx' hx gt _ (List.getElem_mem _) _ (List.getElem_mem _) h.symm).elim

theorem hasSize_carried {q : Layout} {k S} (hm : m.Valid) (hq : q.Valid m) (h : ∀ s ∈ m.sets, s.Nodup ∧ k ≤ s.length)
    (hS : S ∈ q.tracks.flatMap m.carried) : HasSize k S := by
  obtain ⟨t, ht, carried⟩ := List.mem_flatMap.1 hS
  obtain ⟨x, -, s, hs, hc, rfl⟩ := mem_carried.1 carried
  refine ⟨_, List.pairwise_map.2 ((h s hs).1.imp_of_mem fun ha hb ne eq => ?_), List.Subset.refl _,
    by simpa [place] using (h s hs).2⟩
  have once : t.flatten.Nodup :=
    (List.pairwise_flatten.1 (List.flatten_flatten ▸ hq.nodup)).1 _ (List.mem_map_of_mem ht)
  have := cell_injective (hq.width t ht) once (hc _ ha) (hc _ hb) (hm.cells s hs _ ha).2 (hm.cells s hs _ hb).2 eq
  exact ne (Prod.ext (by omega) this.2)

/-- The comparison holds for the instance `q` and its image, which have the sets `across r` at seam `r`. -/
theorem Goal.compare_sound {q : Layout} {sets image} {across : Nat → Position} (hm : m.Valid) (hq : q.Valid m)
    (h : g.compare m c sets parts) (once : (parts.flatMap Laid.runs).Nodup)
    (runs : parts.flatMap Laid.runs ⊆ List.range g.tracks.length) (fixed : q.fixed ⊆ sets)
    (position : Alike (q.base m) (sets ++ (List.range g.tracks.length).flatMap across))
    (alike : Alike image (parts.flatMap (·.uncrossed m) ++ (parts.flatMap Laid.runs).flatMap across))
    (sum : Enforces c g.hero g.mover (parts.foldr (fun p => c.combine (p.boundAt g.period e)) c.neutral) image) :
    Enforces c g.hero g.mover (g.boundAt ((List.range g.tracks.length).map e).sum) (q.base m) := by
  simp only [compare, Bool.and_eq_true] at h
  obtain ⟨bounds, h⟩ := h
  have met : Enforces c g.hero g.mover (g.boundAt ((List.range g.tracks.length).map e).sum) image := by
    refine sum.weaken ?_
    cases c
    case staller =>
      simp only [if_true, Bool.and_eq_true, List.all_eq_true] at bounds
      refine stronger_least (by simpa using bounds.1) fun p hp => ?_
      have := metBy_sound (e := e) (bounds.2 p hp) (by simpa [List.Nodup] using (List.pairwise_flatMap.1 once).1 p hp)
        fun r hr => runs (List.mem_flatMap.2 ⟨p, hp, by simpa using hr⟩)
      cases hb : p.boundAt g.period e <;> simpa [hb] using this
    all_goals exact metBy_sound bounds once runs
  replace met := met.congr alike.1 alike.2
  have seams {a b : List Nat} (h : a ⊆ b) : a.flatMap across ⊆ b.flatMap across := fun _ hS =>
    have ⟨r, hr, hS⟩ := List.mem_flatMap.1 hS
    List.mem_flatMap.2 ⟨r, h hr, hS⟩
  have covers {P Q : Position} {a b : List Nat} (h : containOne P Q) (hab : a ⊆ b) :
      Covers (Q ++ b.flatMap across) (P ++ a.flatMap across) :=
    List.forall_mem_append.2 ⟨fun S hS => (containOne_iff.1 h S hS).imp fun _ => .imp_left (List.mem_append_left _),
      fun S hS => ⟨S, List.mem_append_right _ (seams hab hS), .refl S⟩⟩
  cases hero : g.hero <;> simp only [hero, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq] at h met
  case staller => exact met.favours (position.1.trans (covers h runs))
  obtain ⟨all, h⟩ | ⟨rfl, h⟩ := h
  · exact met.favours ((covers h (matchedBy_iff.1 all)).trans position.2)
  cases hb : g.bound <;> simp only [mayLeave, hb, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq,
    List.all_eq_true, containOne_iff, List.forall_mem_singleton, Bool.false_eq_true] at h
  rename_i k
  obtain ⟨⟨flat, motif⟩, large⟩ := h
  have bound : g.boundAt ((List.range g.tracks.length).map e).sum = .fin k := by
    rcases flat with h | h <;> simp_all [boundAt]
  rw [bound] at met ⊢
  refine (met.leave (k := k.toNat) fun S hS => ?_).weaken (by simp [Count.stronger]; omega)
  have own {T} (hT : T ∈ sets) (sub : T ⊆ S) :=
    (large T hT).imp (d := HasSize k.toNat S) id fun h => ⟨T, h.1, sub, h.2⟩
  rcases motif with all | motif
  · obtain ⟨T, hT, sub⟩ := position.2 S hS
    have := seams (matchedBy_iff.1 all)
    rcases List.mem_append.1 hT with hT | hT
    · exact (own hT sub).imp_left fun ⟨U, hU, h⟩ => ⟨U, List.mem_append_left _ hU, h.trans sub⟩
    · exact .inl ⟨T, List.mem_append_right _ (this hT), sub⟩
  · rcases List.mem_append.1 hS with hS | hS
    · exact (own (fixed hS) (.refl S)).imp_left fun ⟨U, hU, h⟩ => ⟨U, List.mem_append_left _ hU, h⟩
    · exact .inr (hasSize_carried hm hq motif hS)

theorem Laid.matches_of_fits {p : Laid} {period} (h : p.fits m collars period) : p.Matches m collars :=
  List.all_eq_true.1 (Bool.and_eq_true _ _ ▸ h).1

/-- A part keeps its bound when it gets the new columns of the seams that it matches. -/
theorem Laid.enforces {p : Laid} {hero period n} (h : p.Holds m c hero (period * n)) (fits : p.fits m collars period)
    (valid : (p.widened new).Valid m) (length : ∀ r, (new r).length = period * e r) (le : (p.runs.map e).sum ≤ n) :
    Enforces c hero p.mover (p.boundAt period e) ((p.widened new).base m) := by
  have divides : p.runs = [] ∨ p.period * (period / p.period) = period := by simp_all [Laid.fits]
  have sum : (p.gains fun r => period / p.period * e r).sum = period / p.period * (p.runs.map e).sum := by
    rw [sum_gains]; induction p.runs <;> simp [*, Nat.mul_add]
  have := h.enforces valid rfl (p.stretches (gain := fun r => period / p.period * e r) (matches_of_fits fits)
    fun r hr => by rw [length, ← Nat.mul_assoc, divides.resolve_left (List.ne_nil_of_mem hr)])
    (by rw [sum, ← Nat.mul_assoc]; exact Nat.mul_le_mul (Nat.mul_div_le ..) le)
  rwa [sum, ← Nat.mul_assoc] at this

/-- The parts stay apart, so their bounds combine. -/
theorem enforces_image {hero mover period n} (hm : m.Valid) (fresh : Fresh m start new)
    (length : ∀ r, (new r).length = period * e r) (old : ∀ v ∈ parts.flatMap (·.names), v < start)
    (holds : ∀ p ∈ parts, p.Holds m c hero (period * n)) (fits : ∀ p ∈ parts, p.fits m collars period)
    (names : (parts.flatMap (·.names)).Nodup) (once : (parts.flatMap Laid.runs).Nodup)
    (le : ((parts.flatMap Laid.runs).map e).sum ≤ n)
    (movers : parts.countP (·.mover = hero) ≤ if mover = hero then 1 else 0) :
    Enforces c hero mover (parts.foldr (fun p => c.combine (p.boundAt period e)) c.neutral)
      (parts.flatMap fun p => (p.widened new).base m) := by
  rw [List.forall_mem_flatMap] at old
  replace once := List.pairwise_flatMap.1 once
  have valid (p) (hp : p ∈ parts) := p.valid (p.matches_of_fits (fits p hp)) fresh (holds p hp).valid (once.1 p hp)
    fun v hv => old p hp v ((holds p hp).named hv)
  have occurs {p v} (hp : p ∈ parts) (hv) :=
    (p.occurs (v := v) hm (p.matches_of_fits (fits p hp)) fresh (valid p hp) hv).imp_left fun h => (holds p hp).named h
  have := Enforces.parts (c := c) (hero := hero) (mover := mover)
    (parts.map fun p => ⟨p.mover, p.boundAt period e, (p.widened new).base m⟩) ?_ ?_ (by rwa [List.countP_map])
  · rwa [List.foldr_map, List.flatMap_map] at this
  · refine List.forall_mem_map.2 fun p hp => p.enforces (holds p hp) (fits p hp) (valid p hp) length ?_
    exact Nat.le_trans (sum_le_of_subset (once.1 p hp) fun r hr => List.mem_flatMap.2 ⟨p, hp, hr⟩) le
  · refine List.pairwise_map.2 (((List.pairwise_flatMap.1 names).2.and once.2).imp_of_mem ?_)
    intro p q hp hq ⟨names, runs⟩ v left right
    rcases occurs hp left with a | ⟨r, hr, a⟩ <;> rcases occurs hq right with b | ⟨r', hr', b⟩
    · exact names v a v b rfl
    · exact Nat.not_le.2 (old p hp v a) (fresh.above _ _ b)
    · exact Nat.not_le.2 (old q hq v b) (fresh.above _ _ a)
    · exact runs r hr r' hr' (fresh.apart _ _ v a b)

theorem Goal.layout_cutAt {seams} : (g.cutAt m seams).layout = g.toLayout := by
  simp [cutAt, Laid.layout, Function.comp_def]

theorem Goal.runs_cutAt {seams} : (g.cutAt m seams).runs = List.range g.tracks.length := by
  simp [cutAt, Laid.runs, List.flatMap_map, ← List.map_eq_flatMap, List.range_eq_range']

theorem Goal.gains_cutAt {seams} : (g.cutAt m seams).gains e = (List.range g.tracks.length).map e := by
  rw [List.range_eq_range', ← List.zipIdx_map_snd, List.map_map, Laid.gains, cutAt, List.map_map]; rfl

theorem checkUse_sound {x : Context} {number u} (hx : x.Sound) (hg : g.Valid x.motif)
    (h : checkUse x number g u = true) (n) (ih : x.Below number (g.sizeAt x.motif n)) :
    g.Met x.motif x.count n := by
  unfold checkUse at h
  extract_lets m collars laid parts position at h
  simp only [Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq, distinct_iff] at h
  obtain ⟨⟨⟨⟨⟨⟨-, cut⟩, fits⟩, names, -⟩, once⟩, movers⟩, compare⟩ := h
  have holds (p) (hp : p ∈ parts) : p.Holds m x.count g.hero (g.period * n) := by
    have own := (List.pairwise_flatMap.1 names).1 p hp
    simp only [parts, laid, List.mem_filterMap, id, exists_eq_right, List.mem_append, List.mem_map] at hp
    obtain ⟨_, -, h⟩ | ⟨_, -, h⟩ := hp
    · exact x.layLemma_holds hx h own
    · exact x.layShape_holds hx ih h own
  have runs : parts.flatMap Laid.runs ⊆ List.range g.tracks.length := fun r hr => by
    obtain ⟨p, hp, hr⟩ := List.mem_flatMap.1 hr
    simpa [collars] using p.run_lt (p.matches_of_fits (fits p hp)) r hr
  refine .of_one hx.motif fun es length sum => ?_
  obtain ⟨e, rfl⟩ : ∃ e : Nat → Nat, (List.range g.tracks.length).map e = es :=
    ⟨(es.getD · 0), List.ext_getElem (by simp [length]) (by simp +contextual)⟩
  subst sum
  let old := position.vertices ++ parts.flatMap (·.names)
  have below : ∀ v ∈ old, v < old.sum + 1 := fun v hv => Nat.lt_succ_of_le (le_sum hv)
  rw [List.forall_mem_append] at below
  obtain ⟨new, fresh, length⟩ := exists_fresh m (old.sum + 1) (g.period * e ·)
  have valid := position.valid cut fresh (Goal.layout_cutAt ▸ hg) (Goal.runs_cutAt ▸ List.nodup_range) below.1
  have stretches := position.stretches (gain := e) cut fun r _ => length r
  rw [Goal.layout_cutAt, Goal.gains_cutAt] at stretches
  refine ⟨id, position.widened new, ⟨valid, fun _ _ => id, by simp [rename]; rfl, stretches⟩, ?_⟩
  exact g.compare_sound (across := m.across collars new) hx.motif valid compare once runs (List.subset_append_left ..)
    (Goal.runs_cutAt ▸ position.alike hx.motif cut)
    (.flatMap fun p hp => p.alike hx.motif (p.matches_of_fits (fits p hp)))
    (enforces_image hx.motif fresh length below.2 holds fits names once (sum_le_of_subset once runs) movers)

end Mbd.Runs
