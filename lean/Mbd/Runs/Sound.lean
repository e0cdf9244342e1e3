import Mbd.Runs.Check
import Mbd.Runs.Options
import Mbd.Runs.UseSound

/-! Whatever the checker accepts meets its goal in every instance. -/

namespace Mbd.Runs

variable {m : Motif} {c : Count} {g : Goal} {x : Context} {number : Option Nat}

theorem enforces_of_same {hero mover b} {P Q : Position} (h : Enforces c hero mover b P) (same : ∀ S, S ∈ P ↔ S ∈ Q) :
    Enforces c hero mover b Q :=
  h.congr (fun S hS => ⟨S, (same S).2 hS, fun _ => id⟩) fun S hS => ⟨S, (same S).1 hS, fun _ => id⟩

theorem Goal.Met.of_cut {es f q r i j d e} (hm : m.Valid) (hg : g.Valid m) (met : (g.cut m r i j).Met m c es.sum)
    (h : Realises m g.toPattern es f q) (hr : es[r]? = some (d + e)) (hi : m.IsEnd i) (hj : m.IsEnd j)
    (hij : i + j ≤ (g.track r).length) (hd : i = 0 → d = 0) (he : j = 0 → e = 0) :
    Enforces c g.hero g.mover (g.boundAt es.sum) (q.base m) :=
  have ⟨es', f', q', h', sum, base, _⟩ := h.cut hm hg hr hi hj hij hd he
  enforces_of_same (met es' f' q' h' sum) base

theorem Goal.expose_sound (hm : m.Valid) (hg : g.Valid m) (v n) :
    (g.expose m v).Valid m ∧ (g.expose m v).sizeAt m n = g.sizeAt m n ∧ ((g.expose m v).Met m c n → g.Met m c n) := by
  have span := hm.span_pos
  have cut {r i j} (hr : r < g.tracks.length) (hij : i + j ≤ (g.track r).length)
      (h : i = 0 ∧ 2 * m.span ≤ j ∨ j = 0 ∧ 2 * m.span ≤ i) :
      (g.cut m r i j).Valid m ∧ (g.cut m r i j).sizeAt m n = g.sizeAt m n ∧
        ((g.cut m r i j).Met m c n → g.Met m c n) := by
    have hi : m.IsEnd i := by unfold Motif.IsEnd; omega
    have hj : m.IsEnd j := by unfold Motif.IsEnd; omega
    refine ⟨Goal.valid_cut hm hg hr hi hj hij, rfl, ?_⟩
    rintro met es f q hq rfl
    obtain ⟨-, -, e, -, -, he, -⟩ := hq.tracks.get hr
    obtain h | h := h
    · exact met.of_cut (d := 0) (e := e) hm hg hq (by simpa) hi hj hij (by omega) (by omega)
    · exact met.of_cut (d := e) (e := 0) hm hg hq he hi hj hij (by omega) (by omega)
  simp only [Goal.expose]
  split <;> split
  · next h => exact cut h.1 (by omega) (by omega)
  · exact ⟨hg, rfl, id⟩
  · next h => exact cut h.1 (by simpa using List.findIdx_le_length) (by omega)
  · exact ⟨hg, rfl, id⟩

theorem checkSteps_sound (hx : x.Sound) {fuel proof n} (hg : g.Valid x.motif) (h : checkSteps x number fuel g proof)
    (below : x.Below number (g.sizeAt x.motif n)) : g.Met x.motif x.count n := by
  have hm := hx.motif
  induction fuel generalizing g proof n with
  | zero => cases h
  | succ fuel ih =>
  cases proof <;> simp only [checkSteps, Bool.and_eq_true, decide_eq_true_eq, List.contains_eq_mem, and_assoc] at h
  case done => exact Goal.met_of_given h
  case use => exact checkUse_sound hx hg h n below
  case move v rest =>
    obtain ⟨valid, size, met⟩ := Goal.expose_sound (c := x.count) hm hg v n
    generalize g.expose x.motif v = g' at *
    obtain ⟨mover, loose, h⟩ := h
    refine met ?_
    rintro es f q hq rfl
    have := (ih (g := g'.claim x.count v) (valid.claim _ _) h (size ▸ below :)).claim hm hq (hq.loose loose)
    rw [mover] at this ⊢
    exact .move _ this
  case forced v rest =>
    obtain ⟨valid, size, met⟩ := Goal.expose_sound (c := x.count) hm hg v n
    generalize g.expose x.motif v = g' at *
    obtain ⟨mover, alone, loose, h⟩ := h
    refine met ?_
    rintro es f q hq rfl
    have := (ih (g := g'.claim x.count v) (valid.claim _ _) h (size ▸ below :)).claim hm hq (hq.loose loose)
    rw [mover] at this ⊢
    exact .forced (hq.mem_base alone) (by simp) this
  case split r exact longer =>
    obtain ⟨hr, valid, exact, longer⟩ := h
    rintro es f q hq rfl
    obtain ⟨-, -, e, -, -, he, -⟩ := hq.tracks.get hr
    cases e with
    | zero =>
      have valid := Goal.valid_cut (i := 0) (j := 0) hm hg hr (.inl rfl) (.inl rfl) (Nat.zero_le _)
      exact (ih valid exact below).of_cut (d := 0) (e := 0) hm hg hq he (.inl rfl) (.inl rfl) (Nat.zero_le _) id id
    | succ e =>
      obtain ⟨es', hq', -, sum⟩ := hq.stretch (k := 1) hg (Nat.add_comm e 1 ▸ he)
      rw [sum, ← Goal.sizeAt_stretch (r := r)] at below
      rw [sum, ← Goal.boundAt_stretch (m := x.motif) (r := r)]
      exact ih valid longer below es' f q hq' rfl
  case replies entries =>
    obtain ⟨mover, live, all⟩ := h
    rintro es f q hq rfl
    rw [mover]
    refine .replies_strict (hq.live hm live) fun w hw => ?_
    obtain ⟨choice, g', v, es', f', q', answer, valid, hq', rfl, off, base, hero, mover', bound, size⟩ :=
      hq.option hm hg all hw
    dsimp only at answer
    split at answer
    · have := (ih (g := g'.claim x.count v) (n := es'.sum) (valid.claim _ _) answer (size ▸ below :)).claim hm hq' off
      rw [hero, mover', bound, mover, Player.other_other] at this
      exact .inl (enforces_of_same this fun S => by cases g.hero <;> simp [mem_hit, mem_strike, base])
    · simpa only [base] using Or.inr (hq'.needless hm valid off (by simpa only [Occurs, base] using hw) answer)

theorem checkGoal_sound (hx : x.Sound) {proof n} (h : checkGoal x number g proof)
    (below : x.Below number (g.sizeAt x.motif n)) : g.Met x.motif x.count n := by
  simp only [checkGoal, Bool.and_eq_true, decide_eq_true_eq] at h
  exact checkSteps_sound hx h.1 h.2 below

/-- The cycles are well founded: by induction on an instance's size, and then on its shape's number. -/
theorem Context.Sound.met (hx : x.Sound) (h : ∀ j g, x.shapes j = some g → ∃ proof, checkGoal x (some j) g proof)
    {j} (hj : x.shapes j = some g) (n) : g.Met x.motif x.count n := by
  generalize eq : g.sizeAt x.motif n = size
  induction size using Nat.strongRecOn generalizing j g n with | _ size smaller =>
  induction j using Nat.strongRecOn generalizing g n with | _ j earlier =>
  refine (h j g hj).elim fun _ h => checkGoal_sound hx h fun i g' n' hi less => ?_
  simp only [progress, eq, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq] at less
  exact less.elim (fun less => smaller _ less hi n' rfl) fun less => earlier i less.2 hi n' less.1

variable {lemmas : Nat → Option Statement} {shapes : List Shape}

theorem checkShapes_motif (h : checkShapes m c lemmas shapes = true) : m.Valid :=
  of_decide_eq_true (Bool.and_eq_true_iff.1 h).1

theorem checkCase_sound {proof} (hl : ∀ i s, lemmas i = some s → Enforces s.count s.hero s.mover s.bound s.sets)
    (hs : checkShapes m c lemmas shapes = true) (h : checkCase (.of m c lemmas shapes) g proof = true) (n) :
    g.Met m c n := by
  have all (j g) (hj : (Context.of m c lemmas shapes).shapes j = some g) :
      ∃ proof, checkGoal (.of m c lemmas shapes) (some j) g proof := by
    simp only [Context.of, List.getElem?_toArray, List.getElem?_map, Option.map_eq_some_iff] at hj
    obtain ⟨s, hj, rfl⟩ := hj
    exact ⟨s.proof, List.all_eq_true.1 (Bool.and_eq_true_iff.1 hs).2 (s, j) (List.mem_zipIdx_iff_getElem?.2 hj)⟩
  have hx : (Context.of m c lemmas shapes).Sound := ⟨checkShapes_motif hs, hl, fun j g hj =>
    (all j g hj).elim fun _ h => of_decide_eq_true (Bool.and_eq_true_iff.1 h).1⟩
  exact checkGoal_sound hx h fun j g n hj _ => hx.met all hj n

end Mbd.Runs
