import Mbd.Runs.SeamWiden
import Mbd.Runs.Stretches
import Mbd.Runs.Use

/-! The instance of a part, or of the position, that gets new columns at the seams. -/

namespace Mbd.Runs

variable {m : Motif} {collars : List Collar} {new : Nat → Track} {start v : Nat} {p : Laid}

/-- New columns for each seam: their vertices are all different, and from `start` on. -/
structure Fresh (m : Motif) (start : Nat) (new : Nat → Track) : Prop where
  width : ∀ r, ∀ c ∈ new r, c.length = m.rows
  nodup : ∀ r, (new r).flatten.Nodup
  above : ∀ r, ∀ v ∈ (new r).flatten, start ≤ v
  apart : ∀ r r' v, v ∈ (new r).flatten → v ∈ (new r').flatten → r = r'

theorem exists_fresh (m : Motif) (start : Nat) (length : Nat → Nat) :
    ∃ new, Fresh m start new ∧ ∀ r, (new r).length = length r := by
  have flatten (a n) : (m.fresh a n).flatten = List.range' a (n * m.rows) := by
    induction n with
    | zero => simp [Motif.fresh]
    | succ n ih => simp_all [Motif.fresh, List.range_succ, Nat.succ_mul]
  let first (r : Nat) : Nat := r.rec start fun r a => a + length r * m.rows
  have step (r) : first (r + 1) = first r + length r * m.rows := rfl
  have mono (r r') (h : r ≤ r') : first r ≤ first r' := by
    induction h with
    | refl => exact Nat.le_refl _
    | step _ ih => exact Nat.le_trans ih (Nat.le_add_right ..)
  refine ⟨fun r => m.fresh (first r) (length r), ⟨by simp [Motif.fresh], ?_, ?_, ?_⟩, by simp [Motif.fresh]⟩
  all_goals simp only [flatten, List.mem_range'_1]
  · exact fun _ => List.nodup_range' ..
  · exact fun r v h => Nat.le_trans (mono 0 r r.zero_le) h.1
  · intro r r' v h h'
    have := mono (r + 1) r'; have := mono (r' + 1) r; have := step r; have := step r'; omega

namespace Laid

def layout (p : Laid) : Layout := ⟨p.fixed, p.tracks.map (·.1)⟩

def widened (new : Nat → Track) (p : Laid) : Layout := ⟨p.fixed, p.tracks.map fun t => widen new t.1 t.2⟩

def vertices (p : Laid) : List Nat := p.fixed.flatten ++ p.layout.tracks.flatten.flatten

def Matches (m : Motif) (collars : List Collar) (p : Laid) : Prop := ∀ t ∈ p.tracks, m.matchesAll collars t.1 t.2

theorem run_lt (h : p.Matches m collars) : ∀ r ∈ p.runs, r < collars.length := by
  simp only [runs, List.forall_mem_flatMap, List.forall_mem_map]
  exact fun t ht => Runs.run_lt (h t ht)

theorem alike (hm : m.Valid) (h : p.Matches m collars) :
    Alike ((p.widened new).base m) (p.uncrossed m ++ p.runs.flatMap (m.across collars new)) := by
  rw [uncrossed, List.append_assoc, Layout.base, widened, List.flatMap_map]
  exact .append .refl (.flatMap fun t ht => alike_widen hm (h t ht))

theorem perm (h : p.Matches m collars) (hn : Fresh m start new) :
    (p.widened new).tracks.flatten.flatten.Perm
      (p.layout.tracks.flatten.flatten ++ p.runs.flatMap fun r => (new r).flatten) := by
  refine List.perm_iff_count.2 fun v => ?_
  simp only [Matches, widened, layout, runs] at h ⊢
  generalize p.tracks = ts at h
  induction ts with
  | nil => rfl
  | cons t ts ih =>
    rw [List.forall_mem_cons] at h
    simp only [List.map_cons, List.flatten_cons, List.flatten_append, List.flatMap_cons, List.flatMap_append,
      List.count_append, ih h.2, count_widen h.1 hn.width]
    omega

theorem valid (h : p.Matches m collars) (hn : Fresh m start new) (hp : p.layout.Valid m)
    (once : p.runs.Nodup) (old : ∀ v ∈ p.vertices, v < start) : (p.widened new).Valid m := by
  simp only [vertices, List.forall_mem_append] at old
  refine ⟨?_, ?_, (perm h hn).nodup_iff.2 ?_, ?_⟩
  · exact List.forall_mem_map.2 fun t ht => width_widen (h t ht) (hp.width _ (List.mem_map_of_mem ht))
  · refine List.forall_mem_map.2 fun t ht => ?_
    have := hp.long _ (List.mem_map_of_mem ht)
    rw [length_widen]; omega
  · refine List.nodup_append.2 ⟨hp.nodup, List.pairwise_flatMap.2 ⟨fun r _ => hn.nodup r, once.imp ?_⟩, ?_⟩
    · exact fun ne v hv _ hu eq => ne (hn.apart _ _ v hv (eq ▸ hu))
    · intro v hv u hu
      obtain ⟨r, -, hu⟩ := List.mem_flatMap.1 hu
      have := old.2 v hv; have := hn.above r u hu; omega
  · refine List.forall_mem_map.2 fun t ht v hv fixed => ?_
    have same := samePorts_widen (new := new) (h t ht)
    rw [Motif.ports, ← same.1, ← same.2]
    refine hp.ports _ (List.mem_map_of_mem ht) v ?_ fixed
    rw [← List.count_pos_iff, count_widen (h t ht) hn.width, ← List.count_append, List.count_pos_iff] at hv
    refine (List.mem_append.1 hv).resolve_right fun hv => ?_
    obtain ⟨r, -, hv⟩ := List.mem_flatMap.1 hv
    have := old.1 v fixed; have := hn.above r v hv; omega

/-- The periods that its tracks gain, if seam `r` gives `gain r`. -/
def gains (gain : Nat → Nat) (p : Laid) : List Nat := p.tracks.map fun t => (t.2.map fun c => gain c.run).sum

theorem sum_gains {gain} : (p.gains gain).sum = (p.runs.map gain).sum := by
  simp only [gains, runs]
  induction p.tracks <;> simp [*, Function.comp_def]

theorem stretches {gain} (h : p.Matches m collars) (hl : ∀ r ∈ p.runs, (new r).length = p.period * gain r) :
    Stretches m.span p.period id p.layout.tracks (p.widened new).tracks (p.gains gain) := by
  simp only [Matches, widened, layout, runs, gains, List.forall_mem_flatMap, List.forall_mem_map] at h hl ⊢
  generalize p.tracks = ts at h hl
  induction ts with
  | nil => exact .nil
  | cons t ts ih =>
    rw [List.forall_mem_cons] at h hl
    refine .cons (by simpa [rename] using samePorts_widen h.1) ?_ (ih h.2 hl.2)
    rw [length_widen, List.map_congr_left hl.1]
    congr 1
    dsimp only
    induction t.2 <;> simp [*, Nat.mul_add]

theorem occurs (hm : m.Valid) (h : p.Matches m collars) (hn : Fresh m start new) (hp : (p.widened new).Valid m)
    (hv : Occurs v ((p.widened new).base m)) : v ∈ p.vertices ∨ ∃ r ∈ p.runs, v ∈ (new r).flatten := by
  obtain ⟨S, hS, hv⟩ := hv
  rcases List.mem_append.1 hS with hS | hS
  · exact .inl (List.mem_append_left _ (List.mem_flatten.2 ⟨S, hS, hv⟩))
  · obtain ⟨t, ht, hS⟩ := List.mem_flatMap.1 hS
    have := (perm h hn).subset (mem_tracks.2 ⟨t, ht, carried_subset hm (hp.width t ht) hS hv⟩)
    exact (List.mem_append.1 this).imp (List.mem_append_right _) List.mem_flatMap.1

end Laid

end Mbd.Runs
