import Mbd.Certificates
import Mbd.Parse
import Mbd.Theorem
import Mbd.Theorem.Plain

/-! The values of all ladders and prisms. -/

namespace Mbd

def ladderStrip : Strip := { rows := 2, links := [(0, 0, 1), (0, 1, 0), (1, 1, 1)] }

def prismStrip : Strip := { ladderStrip with edges := [(.left 0 0, .right 0 0), (.left 0 1, .right 0 1)] }

variable {n k : Nat} {first : Player}

theorem ladderStrip_edge {u v : Nat} : (ladderStrip.graph n).edge u v ↔ (ladder n).edge u v := by
  simp [Strip.graph, Strip.joins, Strip.vertex, Strip.linked, ladderStrip, ladder]
  omega

theorem prismStrip_edge {u v : Nat} (hn : 3 ≤ n) :
    (prismStrip.graph n).edge u v ↔ (ladder n).edge u v ∨ u < 2 ∧ v + 2 = u + 2 * n := by
  simp [Strip.graph, Strip.joins, Strip.vertex, Strip.linked, Point.names, prismStrip, ladderStrip, ladder]
  omega

theorem prism_edge {u v : Nat} (hu : u < 2 * n) (hv : v < 2 * n) :
    (prism n).edge u v ↔ (ladder n).edge u v ∨ v < 2 ∧ u + 2 = v + 2 * n := by
  simp only [prism, ladder]
  by_cases h : u + 2 < 2 * n
  · rw [Nat.mod_eq_of_lt h]; omega
  · rw [Nat.mod_eq_sub_mod (by omega), Nat.mod_eq_of_lt (a := _ - _) (by omega)]; omega

theorem ladder_of_strip (h : (ladderStrip.domination n).WinsInExactly .dominator first k) :
    (ladder n).HasValue first k :=
  ladderStrip.hasValue (by decide) ((Nat.zero_add _).trans (Nat.mul_comm n 2))
    (fun _ _ _ _ => by simp only [Graph.Near, ladderStrip_edge]) h

theorem prism_of_strip (hn : 3 ≤ n) (h : (prismStrip.domination n).WinsInExactly .dominator first k) :
    (prism n).HasValue first k :=
  prismStrip.hasValue (by decide) ((Nat.zero_add _).trans (Nat.mul_comm n 2))
    (fun u hu v hv => by
      simp only [Graph.Near, prismStrip_edge hn, prism_edge hu hv, prism_edge hv hu]
      grind) h

/-- From the length `start` to `last`, the value begins at `value` and rises by 1 with each column. -/
def Piece.rising (start : Nat) (last : Option Nat) (value : Nat) : Piece :=
  { start, last, lower := .fin value, lowerRise := 1, upper := .fin value, upperRise := 1 }

attribute [local simp] Piece.rising

theorem ladder_certified : Certified [
    { strip := ladderStrip, first := .dominator,
      pieces := [.rising 1 (some 4) 1, .rising 5 (some 12) 4, .rising 13 none 11] },
    { strip := ladderStrip, first := .staller, pieces := [.rising 1 none 1] }] :=
  (Parse.theorems Certificates.ladder).sound (by native_decide)

theorem prism_certified : Certified [
    { strip := prismStrip, first := .dominator,
      pieces := [.rising 3 (some 3) 2, .rising 4 (some 4) 4, .rising 5 (some 7) 4, .rising 8 none 6] },
    { strip := prismStrip, first := .staller,
      pieces := [.rising 3 (some 3) 2, .rising 4 (some 4) 4, .rising 5 none 4] }] :=
  (Parse.theorems Certificates.prism).sound (by native_decide)

theorem ladder_dominator_to_4 : ∀ n ≥ 1, n ≤ 4 → (ladder n).HasValue .dominator n :=
  fun _ _ _ => ladder_of_strip (by from_piece ladder_certified 0 0)

theorem ladder_dominator_to_12 : ∀ n ≥ 5, n ≤ 12 → (ladder n).HasValue .dominator (n - 1) :=
  fun _ _ _ => ladder_of_strip (by from_piece ladder_certified 0 1)

theorem ladder_dominator : ∀ n ≥ 13, (ladder n).HasValue .dominator (n - 2) :=
  fun _ _ => ladder_of_strip (by from_piece ladder_certified 0 2)

theorem ladder_staller : ∀ n ≥ 1, (ladder n).HasValue .staller n :=
  fun _ _ => ladder_of_strip (by from_piece ladder_certified 1 0)

theorem prism_dominator_3 : (prism 3).HasValue .dominator 2 :=
  prism_of_strip (by omega) (by from_piece prism_certified 0 0)

theorem prism_dominator_4 : (prism 4).HasValue .dominator 4 :=
  prism_of_strip (by omega) (by from_piece prism_certified 0 1)

theorem prism_dominator_to_7 : ∀ n ≥ 5, n ≤ 7 → (prism n).HasValue .dominator (n - 1) :=
  fun _ _ _ => prism_of_strip (by omega) (by from_piece prism_certified 0 2)

theorem prism_dominator : ∀ n ≥ 8, (prism n).HasValue .dominator (n - 2) :=
  fun _ _ => prism_of_strip (by omega) (by from_piece prism_certified 0 3)

theorem prism_staller_3 : (prism 3).HasValue .staller 2 :=
  prism_of_strip (by omega) (by from_piece prism_certified 1 0)

theorem prism_staller_4 : (prism 4).HasValue .staller 4 :=
  prism_of_strip (by omega) (by from_piece prism_certified 1 1)

theorem prism_staller : ∀ n ≥ 5, (prism n).HasValue .staller (n - 1) :=
  fun _ _ => prism_of_strip (by omega) (by from_piece prism_certified 1 2)

end Mbd
