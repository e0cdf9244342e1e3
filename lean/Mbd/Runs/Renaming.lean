import Mbd.Position
import Mbd.Runs.Stretches

/-! Fact 6: all the realisations of an instance differ only in the names of their vertices. -/

namespace Mbd.Runs

open Function (Injective)

variable {m : Motif} {f : Nat → Nat}

/-- An injection can be changed to take one list of distinct vertices to another. -/
theorem exists_map (hf : Injective f) {a b : List Nat} (ha : a.Nodup) (hb : b.Nodup) (h : a.length = b.length) :
    ∃ g, Injective g ∧ a.map g = b ∧ ∀ v, v ∉ a → f v ∉ b → g v = f v := by
  induction a generalizing b with
  | nil => exact ⟨f, hf, by simp [List.length_eq_zero_iff.1 h.symm], by simp⟩
  | cons x a ih =>
    obtain _ | ⟨y, b⟩ := b
    · cases h
    rw [List.nodup_cons] at ha hb
    obtain ⟨g, hg, rfl, hgf⟩ := ih ha.2 hb.2 (Nat.succ.inj h)
    have fresh {v} (hv : v ∈ a) : v ≠ x ∧ g v ≠ y :=
      ⟨fun e => ha.1 (e ▸ hv), fun e => hb.1 (e ▸ List.mem_map_of_mem hv)⟩
    refine ⟨fun v => if g v = g x then y else if g v = y then g x else g v, fun u v e => hg ?_, ?_, fun v hv hfv => ?_⟩
    · dsimp only at e
      repeat' split at e
      all_goals omega
    · simp only [List.map_cons, if_true, List.cons.injEq, true_and]
      exact List.map_congr_left fun v hv => by rw [if_neg (hg.ne (fresh hv).1), if_neg (fresh hv).2]
    · rw [List.mem_cons, not_or] at hv hfv
      dsimp only
      rw [if_neg (hg.ne hv.1), hgf v hv.2 hfv.2, if_neg hfv.1]

theorem exists_rename (hf : Injective f) {t u : Track} {w} (ht : ∀ c ∈ t, c.length = w) (hu : ∀ c ∈ u, c.length = w)
    (nt : t.flatten.Nodup) (nu : u.flatten.Nodup) (h : t.length = u.length) :
    ∃ g, Injective g ∧ rename g t = u ∧ ∀ v, v ∉ t.flatten → f v ∉ u.flatten → g v = f v := by
  have hl : t.map List.length = u.map List.length := by
    rw [List.map_eq_replicate_iff.2 ht, List.map_eq_replicate_iff.2 hu, h]
  obtain ⟨g, hg, e, hgf⟩ := exists_map hf nt nu (by simp only [List.length_flatten, hl])
  exact ⟨g, hg, List.eq_iff_flatten_eq.2 ⟨flatten_rename.trans e, by simpa [rename, Function.comp_def] using hl⟩, hgf⟩

/-- One naming of finitely many vertices can be turned into another. -/
theorem exists_comp {f'} (hf : Injective f) (hf' : Injective f') (l : List Nat) :
    ∃ g : Nat → Nat, Injective g ∧ ∀ v ∈ l, g (f v) = f' v := by
  have nodup {f : Nat → Nat} (hf : Injective f) : ((List.range (l.sum + 1)).map f).Nodup :=
    List.pairwise_map.2 (List.nodup_range.imp fun h e => h (hf e))
  obtain ⟨g, hg, e, -⟩ := exists_map (f := id) (fun _ _ h => h) (nodup hf) (nodup hf') (by simp)
  rw [List.map_map, List.map_inj_left] at e
  have le : ∀ l : List Nat, ∀ v ∈ l, v < l.sum + 1 := fun l => by induction l <;> grind
  exact ⟨g, hg, fun v hv => e v (List.mem_range.2 (le l v hv))⟩

theorem Layout.base_rename {b : Layout} (hm : m.Valid) (hb : b.Valid m) :
    Layout.base m ⟨rename f b.fixed, b.tracks.map (rename f)⟩ = rename f (b.base m) := by
  simp only [Layout.base, rename_append, List.append_cancel_left_eq]
  rw [rename, List.map_flatMap, List.flatMap_map, List.flatMap_def, List.flatMap_def]
  exact congrArg _ (List.map_congr_left fun t ht => carried_rename hm (hb.width t ht))

theorem Stretches.lengths {s P f' ts us us' es} (h : Stretches s P f ts us es) (h' : Stretches s P f' ts us' es) :
    us.map List.length = us'.map List.length := by
  induction h generalizing us' with
  | nil => cases h'; rfl
  | cons _ a _ ih => cases h' with | cons _ b c => simp [a, b, ih c]

/-- A renaming of one realisation's tracks into another's is right on the ports. -/
theorem Stretches.agree {P f' g ts us es} (h : Stretches m.span P f ts us es)
    (h' : Stretches m.span P f' ts (us.map (rename g)) es) : ∀ t ∈ ts, ∀ v ∈ m.ports t, g (f v) = f' v := by
  induction h with
  | nil => simp
  | @cons t u _ _ _ _ a _ _ ih =>
    cases h' with | cons b _ c =>
    refine List.forall_mem_cons.2 ⟨?_, ih c⟩
    have := (SamePorts.ports (m := m) (f := g) (t := u) .refl).symm.trans b.ports
    rwa [a.ports, List.map_map, List.map_inj_left] at this

theorem Realises.unique {p es f' q q'} (hm : m.Valid) (h : Realises m p es f q) (h' : Realises m p es f' q') :
    ∃ g, Injective g ∧ q'.base m = rename g (q.base m) := by
  obtain ⟨g₀, hg₀, hcomp⟩ := exists_comp h.injective h'.injective p.fixed.flatten
  have hl := h.tracks.lengths h'.tracks
  have width {b : Layout} (hb : b.Valid m) : ∀ c ∈ b.tracks.flatten, c.length = m.rows := fun c hc =>
    have ⟨t, ht, hc⟩ := List.mem_flatten.1 hc
    hb.width t ht c hc
  obtain ⟨g, hg, e, hoff⟩ := exists_rename hg₀ (width h.valid) (width h'.valid) h.valid.nodup h'.valid.nodup
    (by simp only [List.length_flatten, hl])
  have tracks : q.tracks.map (rename g) = q'.tracks :=
    List.eq_iff_flatten_eq.2 ⟨List.map_flatten.symm.trans e, by simpa [Function.comp_def] using hl⟩
  have agree := h.tracks.agree (tracks ▸ h'.tracks)
  have fixed : rename g q.fixed = q'.fixed := by
    have : rename g (rename f p.fixed) = rename (g ∘ f) p.fixed := by simp [rename]
    rw [h.fixed, h'.fixed, this, rename_congr]
    intro v hv
    by_cases hp : ∃ t ∈ p.tracks, v ∈ m.ports t
    · exact hp.elim fun t ht => agree t ht.1 v ht.2
    · exact (hoff _ (mt (h.port hv) hp) (hcomp v hv ▸ mt (h'.port hv) hp)).trans (hcomp v hv)
  exact ⟨g, hg, by rw [← Layout.base_rename hm h.valid, fixed, tracks]⟩

/-- It is enough to meet the goal in one realisation of each instance. -/
theorem Goal.Met.of_one {g : Goal} {c n} (hm : m.Valid)
    (h : ∀ es : List Nat, es.length = g.tracks.length → es.sum = n →
      ∃ f q, Realises m g.toPattern es f q ∧ Enforces c g.hero g.mover (g.boundAt n) (q.base m)) : g.Met m c n := by
  intro es f' q' hq' hn
  obtain ⟨f, q, hq, he⟩ := h es hq'.tracks.length.2 hn
  obtain ⟨k, hk, e⟩ := hq.unique hm hq'
  exact e ▸ he.rename fun _ _ _ _ h => hk h

end Mbd.Runs
