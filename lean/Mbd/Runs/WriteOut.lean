import Mbd.Runs.Renaming
import Mbd.Runs.Steps

/-! An instance of a position is also an instance of it with some columns written out. -/

namespace Mbd.Runs

open Function (Injective)

variable {m : Motif} {f : Nat → Nat} {F : List (List Nat)} {A B A' B' : List Track} {t u T a mid b : Track}
  {P : Nat} {ea eb es : List Nat}

/-- The naming can be changed, off the ports and the fixed sets, to take a track to any columns of its
realisation that keep the ports. -/
theorem realign (hf : Injective f) (hp : Layout.Valid m ⟨F, A ++ t :: B⟩)
    (hq : Layout.Valid m ⟨rename f F, A' ++ T :: B'⟩) (hs : Stretches m.span P f (A ++ B) (A' ++ B') es)
    (ht : SamePorts m.span (rename f t) T) (sub : u.Sublist T) (hu : SamePorts m.span u T) (hl : t.length = u.length) :
    ∃ g, Injective g ∧ rename g t = u ∧ rename g F = rename f F ∧ ∀ w ∈ A ++ B, ∀ v ∈ m.ports w, g v = f v := by
  have flat : u.flatten.Sublist T.flatten := by
    clear hq ht hu hl
    induction sub with
    | slnil => exact .slnil
    | cons _ _ ih => exact ih.trans (List.sublist_append_right ..)
    | cons_cons _ _ ih => exact ih.append_left _
  obtain ⟨g, hg, rfl, off⟩ := exists_rename hf (hp.width t (by simp))
    (fun c hc => hq.width T (by simp) c (sub.subset hc)) hp.nodup_at (hq.nodup_at.sublist flat) hl
  refine ⟨g, hg, rfl, rename_congr.2 fun v hv => ?_, fun w hw v hv => ?_⟩
  · by_cases port : v ∈ m.ports t
    · exact List.map_inj_left.1 (hu.ports.symm.trans ht.ports) v port
    refine off v (fun h => port (hp.ports t (by simp) v h hv)) fun h => port ?_
    have := hq.ports T (by simp) _ (flat.subset h) (flatten_rename ▸ List.mem_map_of_mem hv)
    obtain ⟨w, hw, e⟩ := List.mem_map.1 (ht.ports ▸ this)
    exact hf e ▸ hw
  · obtain ⟨W, hW, same, -⟩ := hs.left hw
    exact off v (hp.apart hw (ports_subset hv)) fun h =>
      hq.apart hW (ports_subset (same.ports ▸ List.mem_map_of_mem hv)) (flat.subset h)

theorem exists_shorter {n} (hn : m.IsEnd n) (h : n ≤ T.length) (h0 : n = 0 → T.length = 0) :
    ∃ u : Track, u.Sublist T ∧ SamePorts m.span u T ∧ u.length = n := by
  obtain rfl | hn := hn
  · exact ⟨T, .refl _, .refl, h0 rfl⟩
  obtain ⟨a, c, b, rfl, ha, hb⟩ : ∃ a c b, T = a ++ c ++ b ∧ a.length = m.span ∧ b.length = n - m.span :=
    ⟨T.take m.span, (T.drop m.span).take (T.length - n), (T.drop m.span).drop (T.length - n),
      by simp only [List.append_assoc, List.take_append_drop], by simp; omega, by simp; omega⟩
  exact ⟨a ++ b, by simp, .insert (by omega) (by omega), by simp; omega⟩

theorem Stretches.end {e} (h : SamePorts m.span (rename f a) T) (hl : T.length = a.length + P * e)
    (h0 : a.length = 0 → e = 0) :
    ∃ es, Stretches m.span P f ([a].filter (!·.isEmpty)) ([T].filter (!·.isEmpty)) es ∧ es.sum = e := by
  match a, T with
  | [], [] => exact ⟨[], .nil, (h0 rfl).symm⟩
  | _ :: _, _ :: _ => exact ⟨[e], .cons h hl .nil, rfl⟩
  | [], _ :: _ => simp [h0 rfl] at hl
  | _ :: _, [] => simp at hl; omega

/-- Writing out, on a track whose realisation is cut into the same three parts. -/
theorem realises_cut {a' mid' b' : Track} {d e size} (hm : m.Valid) (hf : Injective f)
    (hp : Layout.Valid m ⟨F, A ++ (a ++ mid ++ b) :: B⟩)
    (hq : Layout.Valid m ⟨rename f F, A' ++ (a' ++ mid' ++ b') :: B'⟩)
    (hA : Stretches m.span P f A A' ea) (hB : Stretches m.span P f B B' eb)
    (ht : SamePorts m.span (rename f (a ++ mid ++ b)) (a' ++ mid' ++ b'))
    (la : a'.length = a.length + P * d) (lm : mid'.length = mid.length) (lb : b'.length = b.length + P * e)
    (ha : m.IsEnd a.length) (hb : m.IsEnd b.length) (hd : a.length = 0 → d = 0) (he : b.length = 0 → e = 0) :
    ∃ es g, Realises m ⟨m.cut F A a mid b B, P, size⟩ es g (m.cut (rename f F) A' a' mid' b' B') ∧
      es.sum = ea.sum + (d + e) + eb.sum ∧ rename g mid = mid' := by
  have ha' : m.IsEnd a'.length := by grind [Motif.IsEnd]
  have hb' : m.IsEnd b'.length := by grind [Motif.IsEnd]
  obtain ⟨a₀, sa, pa, la₀⟩ := exists_shorter (T := a') ha (by omega) (by grind)
  obtain ⟨b₀, sb, pb, lb₀⟩ := exists_shorter (T := b') hb (by omega) (by grind)
  obtain ⟨g, hg, eq, hF, ports⟩ := realign hf hp hq (hA.append hB) ht ((sa.append (.refl mid')).append sb)
    ((pa.append .refl).append pb) (by simp [la₀, lb₀, lm])
  rw [rename_append, rename_append] at eq
  obtain ⟨front, rfl⟩ := List.append_inj' eq (by simp [lb₀])
  obtain ⟨rfl, rfl⟩ := List.append_inj' front (by simp [lm])
  obtain ⟨ds, hds, rfl⟩ := Stretches.end pa la hd
  obtain ⟨es, hes, rfl⟩ := Stretches.end pb lb he
  refine ⟨ea ++ (ds ++ es) ++ eb, g, ⟨hq.cut hm ha' hb', hg, ?_, ?_⟩, by simp only [List.sum_append], rfl⟩
  · simp only [Motif.cut]
    rw [rename_append, hF, ← carried_rename hm, rename_append, rename_append, rename_last, rename_take, pa.2, pb.1]
    refine fun c hc => hp.width (a ++ mid ++ b) (by simp) c ?_
    simp only [List.mem_append] at hc ⊢
    exact hc.imp (.imp_left List.mem_of_mem_drop) List.mem_of_mem_take
  · have := hds.append hes
    rw [← List.filter_append, ← List.filter_append] at this
    exact ((hA.congr fun w h => ports w (by simp [h])).append this).append
      (hB.congr fun w h => ports w (by simp [h]))

theorem split_at {l : List α} {r x} (h : l[r]? = some x) : l = l.take r ++ x :: l.drop (r + 1) := by
  obtain ⟨hr, rfl⟩ := List.getElem?_eq_some_iff.1 h
  simp

theorem split_three (t : Track) (i n) : t = t.take i ++ (t.drop i).take n ++ (t.drop i).drop n := by
  simp only [List.append_assoc, List.take_append_drop]

theorem cell_inner {i n x y} (h : x < n) : cell ((t.drop i).take n) x y = cell t (i + x) y := by
  simp [cell, h]

variable {g : Goal} {r i j : Nat}

theorem Goal.track_eq (h : g.tracks[r]? = some t) : g.track r = t := by simp [Goal.track, h]

theorem Layout.Valid.split {p : Layout} (hp : p.Valid m) (h : p.tracks[r]? = some t) (i n) :
    Layout.Valid m ⟨p.fixed, p.tracks.take r ++ (t.take i ++ (t.drop i).take n ++ (t.drop i).drop n) ::
      p.tracks.drop (r + 1)⟩ := by
  rwa [← split_three, ← split_at h]

theorem Goal.valid_cut (hm : m.Valid) (hg : g.Valid m) (hr : r < g.tracks.length) (hi : m.IsEnd i) (hj : m.IsEnd j)
    (hij : i + j ≤ (g.track r).length) : (g.cut m r i j).Valid m := by
  have ht : g.tracks[r]? = some (g.track r) := by simp [Goal.track, hr]
  refine (hg.split ht _ _).cut hm ?_ ?_ <;> simp [Motif.IsEnd] at * <;> grind

/-- The ends of track `r` share its periods, `d` and `e`, and the inner columns keep their places. -/
theorem Realises.cut {q d e} (hm : m.Valid) (hg : g.Valid m) (h : Realises m g.toPattern es f q)
    (hr : es[r]? = some (d + e)) (hi : m.IsEnd i) (hj : m.IsEnd j) (hij : i + j ≤ (g.track r).length)
    (hd : i = 0 → d = 0) (he : j = 0 → e = 0) :
    ∃ es' f' q', Realises m (g.cut m r i j).toPattern es' f' q' ∧ es'.sum = es.sum ∧
      (∀ S, S ∈ q'.base m ↔ S ∈ q.base m) ∧
      ∀ x y, i ≤ x → x + j < (g.track r).length → y < m.rows →
        f' (cell (g.track r) x y) = cell (q.tracks.getD r []) (x + g.period * d) y ∧
          f' (cell (g.track r) x y) ∉ q'.tracks.flatten.flatten := by
  obtain ⟨t, T, _, ht, hT, hr', same, len⟩ :=
    h.tracks.get (h.tracks.length.2 ▸ (List.getElem?_eq_some_iff.1 hr).1)
  cases hr.symm.trans hr'
  rw [Nat.mul_add] at len
  simp only [Goal.cut, Goal.track_eq ht, List.getD_eq_getElem?_getD, hT, Option.getD_some] at hij ⊢
  generalize hn : t.length - i - j = n
  have hq := h.valid.split hT (i + g.period * d) n
  have la : (t.take i).length = i := by simp; omega
  have lb : ((t.drop i).drop n).length = j := by simp; omega
  have la' : (T.take (i + g.period * d)).length = i + g.period * d := by simp; omega
  have lb' : ((T.drop (i + g.period * d)).drop n).length = j + g.period * e := by simp; omega
  obtain ⟨es', f', real, sum, mid⟩ := realises_cut (size := g.size) (d := d) (e := e) hm h.injective (hg.split ht i n)
    (h.fixed ▸ hq) (h.tracks.take r) (h.tracks.drop (r + 1)) (by rwa [← split_three, ← split_three])
    (by rw [la, la']) (by simp; omega) (by rw [lb, lb']) (by rwa [la]) (by rwa [lb]) (by rwa [la]) (by rwa [lb])
  rw [← h.fixed] at real
  refine ⟨es', f', _, real, ?_, fun S => ?_, fun x y hx hxj hy => ?_⟩
  · conv => rhs; rw [split_at hr]
    simp only [sum, List.sum_append, List.sum_cons, Nat.add_assoc]
  · rw [mem_cut_base hm, ← split_three, ← split_at hT]
    · rw [la']; exact hi.imp (fun h => by simp [h, hd h]) (by omega)
    · rw [lb']; exact hj.imp (fun h => by simp [h, he h]) (by omega)
  obtain ⟨x, rfl⟩ := Nat.exists_eq_add_of_le hx
  have width {p : Layout} {t} (hp : p.Valid m) (ht : p.tracks[r]? = some t) (i) :
      ∀ c ∈ (t.drop i).take n, c.length = m.rows := fun c hc =>
    hp.width t (List.mem_of_getElem? ht) c (List.mem_of_mem_drop (List.mem_of_mem_take hc))
  rw [← cell_inner (n := n) (by omega), ← cell_rename (f := f') (width hg ht i) (by simp; omega) hy, mid]
  exact ⟨by rw [cell_inner (by omega), Nat.add_right_comm], hq.off_cut (cell_mem (width h.valid hT _) (by simp; omega) hy)⟩

end Mbd.Runs
