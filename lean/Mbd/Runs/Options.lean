import Mbd.Runs.Claim
import Mbd.Runs.WriteOut

/-! Every vertex of every instance is one of the opponent's options. -/

namespace Mbd.Runs

variable {m : Motif} {g : Goal} {q : Layout} {es : List Nat} {f : Nat → Nat} {w : Nat}
  {answer : Choice → Goal → Nat → Bool}

/-- The instance `es` of `g`, on the layout `q`, is also an instance of a prepared goal that `answer`
accepts, and there the option's vertex is `w`. -/
def Prepared (m : Motif) (answer : Choice → Goal → Nat → Bool) (g : Goal) (es : List Nat) (q : Layout) (w : Nat) : Prop :=
  ∃ choice g' v es' f' q', answer choice g' v ∧ g'.Valid m ∧ Realises m g'.toPattern es' f' q' ∧ f' v = w ∧
    w ∉ q'.tracks.flatten.flatten ∧ (∀ S, S ∈ q'.base m ↔ S ∈ q.base m) ∧ g'.hero = g.hero ∧ g'.mover = g.mover ∧
    g'.boundAt es'.sum = g.boundAt es.sum ∧ g'.sizeAt m es'.sum = g.sizeAt m es.sum

/-- Takes whole periods off a number, but not below `least`. -/
theorem exists_reduced {period} (h : 0 < period) (least x : Nat) :
    ∃ i d, x = i + period * d ∧ i < least + period ∧ (i < least → d = 0) := by
  by_cases hx : x < least
  · exact ⟨x, 0, rfl, by omega, fun _ => rfl⟩
  have := Nat.mod_add_div (x - least) period
  have := Nat.mod_lt (x - least) h
  exact ⟨least + (x - least) % period, (x - least) / period, by omega, by omega, by omega⟩

theorem Realises.cell {r T x y} (hm : m.Valid) (hg : g.Valid m) (h : Realises m g.toPattern es f q)
    (period : 0 < g.period) (all : g.allCells m answer r) (hT : q.tracks[r]? = some T) (hx : x < T.length)
    (hy : y < m.rows) : Prepared m answer g es q (cell T x y) := by
  have hr : r < g.tracks.length := h.tracks.length.1 ▸ (List.getElem?_eq_some_iff.1 hT).1
  obtain ⟨t, _, n, ht, hT', hn, -, len⟩ := h.tracks.get hr
  cases hT.symm.trans hT'
  simp only [Goal.allCells, Goal.track_eq ht, List.all_eq_true, List.mem_range, Bool.or_eq_true, Bool.and_eq_true,
    decide_eq_true_eq] at all
  generalize hl : max (2 * m.span) (t.length - g.period) = least at all
  have span := hm.span_pos
  obtain ⟨i, d, rfl, hi, hd⟩ := exists_reduced period least x
  obtain ⟨j, e, after, hj, he⟩ := exists_reduced period least (T.length - 1 - (i + g.period * d))
  obtain ⟨k, rfl⟩ : ∃ k, n = k + (d + e) := by
    refine ⟨n - (d + e), (Nat.sub_add_cancel ?_).symm⟩
    by_cases zero : d + e = 0
    · omega
    refine Nat.le_of_lt_succ (Nat.lt_of_mul_lt_mul_left (a := g.period) ?_)
    rw [Nat.mul_add, Nat.mul_succ]; omega
  simp only [Nat.mul_add] at len
  have : k ≤ g.period * k := Nat.le_mul_of_pos_left k period
  obtain ⟨valid, all⟩ := (all k (by omega)).resolve_left (by omega)
  have all := (all i (by omega)).resolve_left (by omega) y hy
  rw [show t.length + g.period * k - 1 - i = j by omega] at all
  obtain ⟨es₁, h₁, he₁, sum₁⟩ := h.stretch hg hn
  have long : ((g.stretch m r k).track r).length = t.length + g.period * k := by
    rw [← (stretched hg g.size _ t (List.mem_of_getElem? ht)).2]
    simp only [Goal.track, Goal.stretch, Pattern.stretch, List.getD_eq_getElem?_getD, List.getElem?_modify_eq, ht]
    rfl
  have isEnd (i) : m.IsEnd (if least ≤ i then i else 0) := by unfold Motif.IsEnd; split <;> omega
  have fits : (if least ≤ i then i else 0) + (if least ≤ j then j else 0) ≤ ((g.stretch m r k).track r).length := by
    split <;> split <;> omega
  obtain ⟨es', f', q', h', sum, base, cells⟩ := Realises.cut (g := g.stretch m r k) hm valid h₁ he₁
    (isEnd i) (isEnd j) fits (by split <;> omega) (by split <;> omega)
  obtain ⟨eq, off⟩ := cells i y (by split <;> omega) (by split <;> omega) hy
  rw [List.getD_eq_getElem?_getD, hT] at eq
  refine ⟨_, _, _, es', f', q', all, Goal.valid_cut hm valid ?_ (isEnd i) (isEnd j) fits, h', eq,
    (eq ▸ off :), base, rfl, rfl, ?_, ?_⟩
  · simpa [Goal.stretch, Pattern.stretch] using hr
  · rw [sum, sum₁]; exact Goal.boundAt_stretch (m := m) (r := r)
  · rw [sum, sum₁]; exact Goal.sizeAt_stretch (r := r)

theorem Realises.option (hm : m.Valid) (hg : g.Valid m) (h : Realises m g.toPattern es f q)
    (all : g.allOptions m answer) (hw : Occurs w (q.base m)) : Prepared m answer g es q w := by
  simp only [Goal.allOptions, List.all_eq_true, List.mem_range, Bool.or_eq_true, Bool.and_eq_true,
    decide_eq_true_eq, List.mem_eraseDups, List.contains_eq_mem] at all
  obtain ⟨⟨period, vertices⟩, cells⟩ := all
  by_cases on : w ∈ q.tracks.flatten.flatten
  · obtain ⟨T, hT, on⟩ := mem_tracks.1 on
    obtain ⟨c, hc, on⟩ := List.mem_flatten.1 on
    have width := h.valid.width T hT c hc
    obtain ⟨r, hr, eq⟩ := List.getElem_of_mem hT
    obtain ⟨x, hx, rfl⟩ := List.getElem_of_mem hc
    obtain ⟨y, hy, rfl⟩ := List.getElem_of_mem on
    rw [← cell_eq hx hy]
    exact h.cell hm hg period (cells r (h.tracks.length.1 ▸ hr)) (by simp [hr, eq]) hx (width ▸ hy)
  obtain ⟨S, hS, hw⟩ := hw
  have hS := (Layout.mem_base.1 hS).resolve_right fun ⟨t, ht, hS⟩ => h.valid.off hm on ht hS hw
  obtain ⟨s, hs, rfl⟩ := List.mem_map.1 (h.fixed ▸ hS)
  obtain ⟨v, hv, rfl⟩ := List.mem_map.1 hw
  have hv := List.mem_flatten.2 ⟨s, hs, hv⟩
  refine ⟨_, g, v, es, f, q, (vertices v hv).resolve_left fun tracked => on ?_, hg, h, rfl, on, by simp⟩
  obtain ⟨t, ht, hvt⟩ := mem_tracks.1 tracked
  obtain ⟨T, hT, same, -⟩ := h.tracks.left ht
  exact mem_tracks.2 ⟨T, hT, ports_subset (same.ports ▸ List.mem_map_of_mem (hg.ports t ht v hvt hv))⟩

end Mbd.Runs
