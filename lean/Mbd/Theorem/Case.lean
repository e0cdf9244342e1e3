import Mbd.Theorem.Data
import Mbd.Theorem.Track

/-! A case's goal, and the test that its instances are the strip's starting positions. -/

namespace Mbd

open Runs

/-- The hero enforces the bound on the strip with `L` columns. -/
def Assertion.Enforces (a : Assertion) (hero : Player) (b : Bound) (L : Nat) : Prop :=
  Mbd.Enforces a.count hero a.first b (a.strip.position a.total L)

namespace Case

variable (k : Case) (a : Assertion) (m : Motif)

/-- The graph's number for a vertex of the proof. -/
def name (v : Nat) : Nat := k.vertices.getD v v

/-- The graph's sets that strictly contain no other, less those that the track carries. -/
def fixed : Position :=
  let sets := (a.strip.position a.total k.length).eraseDups.map (·.map k.vertices.idxOf)
  let carried := m.carried k.run
  let sub (s t : List Nat) := s.all (· ∈ t)
  sets.filter fun s => !(sets.any fun t => sub t s && !sub s t) && !carried.any fun t => sub t s && sub s t

def goal : Goal where
  fixed := k.fixed a m
  tracks := if k.step = 0 then [] else [k.run]
  period := if k.step = 0 then 1 else k.step
  size := k.vertices.length
  mover := a.first
  hero := k.hero
  bound := k.bound
  rise := k.rise

/-- The track lies on the strip's columns, and the two agree at some clear seam. -/
def fitsOpen (fixed : Position) : Bool :=
  let S := a.strip
  let rows := (k.run.headD []).map fun v => (k.name v - S.fixed) % S.rows
  let first := (k.name (cell k.run 0 0) - S.fixed) / S.rows
  let reach := S.links.foldl (max · ·.2.2) 0
  let n := k.run.length
  rename k.name k.run = S.track rows first n && (List.range' first n).any fun c =>
    S.Laid m fixed rows first n c && S.agrees a.total k.length c reach (S.opening m fixed rows first n)

def fitsSingle (fixed : Position) : Bool :=
  let ours := fixed.map (·.map a.strip.vertex)
  let sets := a.strip.sets a.total k.length
  Strip.within ours sets && Strip.within sets ours

/-- The goal's instances are the strip's starting positions. -/
def fits : Bool :=
  decide (k.vertices.Nodup ∧ ∀ v ∈ k.vertices, v < k.vertices.length) &&
    let fixed := rename k.name (k.fixed a m)
    if k.step = 0 then k.fitsSingle a fixed else k.fitsOpen a m fixed

/-- What it proves. -/
def Holds : Prop := ∀ e : Nat, (k.step = 0 → e = 0) →
  a.Enforces k.hero (k.bound.shift (k.rise * e : Nat)) (k.length + k.step * e)

variable {k a m}

theorem name_injective (hn : k.vertices.Nodup) (hl : ∀ v ∈ k.vertices, v < k.vertices.length) :
    Function.Injective k.name := by
  intro u v e
  simp only [name, List.getD_eq_getElem?_getD] at e
  have low {u} (h : u < k.vertices.length) := hl _ (List.getElem_mem h)
  by_cases hu : u < k.vertices.length <;> by_cases hv : v < k.vertices.length
  · exact (List.getElem_inj hn).1 (by simpa [hu, hv] using e)
  · have := low hu; simp [hu, hv] at e; omega
  · have := low hv; simp [hu, hv] at e; omega
  · simpa [hu, hv] using e

theorem holds (hm : m.Valid) (h : k.fits a m) (met : ∀ n, (k.goal a m).Met m a.count n) : k.Holds a := by
  simp only [fits, Bool.and_eq_true, decide_eq_true_eq] at h
  obtain ⟨⟨hn, hl⟩, h⟩ := h
  have inj := name_injective hn hl
  intro e he
  split at h
  next single =>
    obtain rfl := he single
    simp only [fitsSingle, Bool.and_eq_true, Strip.within_iff] at h
    have := met 0 [] k.name ⟨rename k.name (k.fixed a m), []⟩
      ⟨⟨nofun, nofun, .nil, nofun⟩, inj, rfl, by simpa [goal, single] using .nil⟩ rfl
    refine this.congr ?_ ?_
    · simpa [Layout.base, Strip.position, Strip.numbered, Function.comp_def]
        using h.1.covers (S := a.strip)
    · simpa [Layout.base, Strip.position, Strip.numbered, Function.comp_def]
        using h.2.covers (S := a.strip)
  next isOpen =>
    simp only [fitsOpen, Bool.and_eq_true, decide_eq_true_eq, List.any_eq_true] at h
    obtain ⟨run, c, -, laid, agrees⟩ := h
    have twice (P) : rename (a.strip.moved c (k.step * e) ∘ k.name) P =
        rename (a.strip.moved c (k.step * e)) (rename k.name P) := by simp [rename]
    have := met e [e] (a.strip.moved c (k.step * e) ∘ k.name) _
      ⟨laid.valid (k := k.step * e), (Strip.moved_injective laid.1).comp inj, (twice _).symm, by
        simp only [goal, if_neg isOpen]
        exact .cons (by rw [twice, run]; exact laid.samePorts) Strip.length_track .nil⟩ (by simp)
    obtain ⟨complete, sound⟩ := Strip.agrees_sound agrees (k.step * e)
    refine this.congr (fun s hs => ?_) fun s hs => sound.covers s ((laid.mem_base hm).1 hs)
    obtain ⟨t, ht, sub⟩ := complete.covers s hs
    exact ⟨t, (laid.mem_base hm).2 ht, sub⟩

end Case

end Mbd
