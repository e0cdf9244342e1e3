import Mbd.Position
import Mbd.Runs.UseInstance

/-! The lemmas and shapes of a `use` keep their bounds when they are stretched and renamed. -/

namespace Mbd.Runs

variable {m : Motif} {c : Count} {collars : List Collar} {names : List Nat} {p : Laid} {g : Goal} {x : Context}

theorem naming_mem {v} (h : v < names.length) : naming names v ∈ names := by simp [naming, h]

theorem le_sum {v} (h : v ∈ names) : v ≤ names.sum := by induction names <;> grind

theorem naming_injective (h : names.Nodup) : Function.Injective (naming names) := by
  intro u v
  have le {i w : Nat} (h : names[i]? = some w) := le_sum (List.mem_of_getElem? h)
  unfold naming
  split <;> split <;> grind [List.getElem?_inj]

/-- The part meets its goal in each instance with at most `budget` more columns. -/
structure Laid.Holds (m : Motif) (c : Count) (hero : Player) (budget : Nat) (p : Laid) : Prop where
  valid : p.layout.Valid m
  named : p.vertices ⊆ p.names
  enforces {es} {q : Layout} : q.Valid m → q.fixed = p.fixed → Stretches m.span p.period id p.layout.tracks q.tracks es →
    p.period * es.sum ≤ budget → Enforces c hero p.mover (p.bound.shift (p.rise * es.sum : Nat)) (q.base m)

theorem Layout.Valid.renamed {b : Layout} {f} (h : b.Valid m) (hf : Function.Injective f) :
    Layout.Valid m ⟨rename f b.fixed, b.tracks.map (rename f)⟩ where
  width := by simpa [rename] using h.width
  long := by simpa using h.long
  nodup := by
    rw [show (b.tracks.map (rename f)).flatten = rename f b.tracks.flatten from List.map_flatten.symm, flatten_rename]
    exact h.nodup.map f fun _ _ ne eq => ne (hf eq)
  ports := by
    simp only [List.forall_mem_map, flatten_rename]
    intro t ht v hv fixed
    obtain ⟨u, fixed, eq⟩ := List.mem_map.1 fixed
    rw [SamePorts.ports .refl]
    exact List.mem_map_of_mem (h.ports t ht v hv (hf eq ▸ fixed))

theorem Stretches.of_renamed {s P f ts us es} (h : Stretches s P id (ts.map (rename f)) us es) :
    Stretches s P f ts us es := by
  induction ts generalizing us es with
  | nil => cases h; exact .nil
  | cons t ts ih => cases h with
    | cons a b rest => exact .cons (by simpa [Mbd.rename, Function.comp_def] using a) (by simpa using b) (ih rest)

theorem Goal.lay_holds {hero budget} (h : g.lay m collars hero names = some p) (once : p.names.Nodup)
    (hg : g.Valid m) (met : ∀ k, g.period * k ≤ budget → g.Met m c k) : p.Holds m c hero budget := by
  simp only [lay, Option.ite_none_right_eq_some, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true,
    Option.some.injEq] at h
  obtain ⟨⟨⟨rfl, fixed⟩, tracks⟩, rfl⟩ := h
  have hf := naming_injective once
  constructor <;> simp only [Laid.vertices, Laid.layout, List.map_map, Function.comp_def]
  · exact hg.renamed hf
  · simp only [List.subset_def, List.forall_mem_append, rename, List.forall_mem_flatten, List.forall_mem_map]
    exact ⟨fun s hs v hv => naming_mem (fixed s hs v hv), fun t ht s hs v hv => naming_mem (tracks t ht s hs v hv)⟩
  · exact fun hq eq hs le => met _ le _ _ _ ⟨hq, hf, eq, hs.of_renamed⟩ rfl

theorem Context.layLemma_holds {entry budget} (hx : x.Sound) (h : x.layLemma collars g entry = some p)
    (once : p.names.Nodup) : p.Holds x.motif x.count g.hero budget := by
  simp only [layLemma, Option.bind_eq_some_iff, Option.ite_none_right_eq_some] at h
  obtain ⟨s, hs, count, h⟩ := h
  refine Goal.lay_holds h once (by constructor <;> simp [Goal.ofStatement]) ?_
  rintro k - es f ⟨fixed, tracks⟩ ⟨-, hf, eq, ht⟩ rfl
  cases ht; cases eq
  have := (hx.lemmas _ s hs).rename (f := f) fun _ _ _ _ eq => hf eq
  cases hb : s.bound <;> simpa [Goal.ofStatement, Goal.boundAt, Layout.base, rename, count, hb] using this

theorem Goal.stretchAll_met {small : Nat → Prop} (ks r) (hg : g.Valid m)
    (met : ∀ k, small (g.sizeAt m k) → g.Met m c k) : (g.stretchAll m r ks).Valid m ∧
      ∀ k, small ((g.stretchAll m r ks).sizeAt m k) → (g.stretchAll m r ks).Met m c k := by
  induction ks generalizing g r with
  | nil => exact ⟨hg, met⟩
  | cons k ks ih =>
    rw [stretchAll]; split
    next h => exact ih _ h.2.2 fun n hn => (met _ (sizeAt_stretch ▸ hn)).stretch hg h.2.1
    next => exact ih _ hg met

theorem Context.layShape_holds {number entry n} (hx : x.Sound) (ih : x.Below number (g.sizeAt x.motif n))
    (h : x.layShape number collars g entry = some p) (once : p.names.Nodup) :
    p.Holds x.motif x.count g.hero (g.period * n) := by
  simp only [layShape, Option.bind_eq_some_iff, Option.ite_none_right_eq_some, Option.ite_none_left_eq_some] at h
  obtain ⟨shape, hs, -, smaller, h⟩ := h
  have ⟨valid, met⟩ := Goal.stretchAll_met (small := fun size => progress number (g.sizeAt x.motif n) entry.1 size)
    entry.2.1 0 (hx.shapes _ _ hs) fun k => ih _ _ k hs
  refine Goal.lay_holds h once valid fun k le => met k ?_
  have := Nat.mul_le_mul_left x.motif.rows le
  cases number <;> grind [progress, Goal.sizeAt]

end Mbd.Runs
