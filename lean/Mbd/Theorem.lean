import Mbd.Check
import Mbd.Runs.Sound
import Mbd.Theorem.Value

/-! The checker for theorems, and its soundness. -/

namespace Mbd

open Runs

def Case.check (k : Case) (a : Assertion) (x : Context) : Bool :=
  k.fits a x.motif && checkCase x (k.goal a x.motif) k.proof

/-- The cases prove the assertion, from the lemmas and shapes of `x`. -/
def Assertion.check (a : Assertion) (x : Context) (cases : List Case) : Bool :=
  a.count = x.count && cases.all (·.check a x) && a.pieces.all (·.covered a.count cases)

theorem Assertion.check_sound {a : Assertion} {t : Table} {m c shapes cases}
    (hs : checkShapes m c t.get? shapes) (h : a.check (.of m c t.get? shapes) cases) :
    ∀ p ∈ a.pieces, p.Holds a := by
  simp only [check, Case.check, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true] at h
  obtain ⟨⟨count, hc⟩, hp⟩ := h
  obtain rfl : a.count = c := count
  refine fun p mem => Piece.covered_sound (fun k hk => ?_) (hp p mem)
  exact Case.holds (checkShapes_motif hs) (hc k hk).1
    (checkCase_sound (fun _ _ => Table.holds) hs (hc k hk).2)

/-- The file's theorems prove these assertions, one for one. What the file says that they state is ignored. -/
def Theorems.proves (f : Theorems) (as : List Assertion) : Bool :=
  (Table.empty.addAll f.lemmas).any fun t =>
    checkShapes f.motif f.count t.get? f.shapes && as.zipIdx.all fun (a, i) =>
      f.theorems[i]?.any fun th => a.check (.of f.motif f.count t.get? f.shapes) th.cases

/-- Whatever the checker accepts is true. -/
theorem Theorems.sound (f : Theorems) {as : List Assertion} (h : f.proves as) : Certified as := by
  simp only [proves, Option.any_eq_true, Bool.and_eq_true, List.all_eq_true] at h
  obtain ⟨t, -, hs, h⟩ := h
  intro a ha
  obtain ⟨i, hi⟩ := List.getElem?_of_mem ha
  obtain ⟨th, -, h⟩ := h (a, i) (List.mem_zipIdx_iff_getElem?.2 hi)
  exact Assertion.check_sound hs h

end Mbd
