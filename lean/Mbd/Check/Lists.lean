import Mbd.Position.Basic

/-! Quick tests on lists of vertices. -/

namespace Mbd.Check

def has (v : Nat) : List Nat → Bool
  | [] => false
  | u :: s => Nat.beq v u || has v s

@[simp] theorem has_eq {v s} : has v s = decide (v ∈ s) := by
  induction s with
  | nil => rfl
  | cons u s ih => rw [has, ih, Bool.eq_iff_iff]; simp

def subset : List Nat → List Nat → Bool
  | [], _ => true
  | v :: t, s => has v s && subset t s

@[simp] theorem subset_iff {t s} : subset t s ↔ t ⊆ s := by
  induction t <;> simp [subset, *]

/-- `claim`, in a form that copies only the sets that change. -/
def play : Player → Nat → Position → Position
  | .dominator, v, P => P.filter (!has v ·)
  | .staller, v, P => P.map fun s => if has v s then s.filter (· ≠ v) else s

theorem play_eq {p v P} : play p v P = claim p v P := by
  cases p
  · simp [play, hit]
  · refine List.map_congr_left fun s _ => ite_eq_left_iff.2 fun h => (List.filter_eq_self.2 ?_).symm
    grind [has_eq]

def playAll : Player → List Nat → Position → Position
  | .dominator, vs, P => P.filter fun s => !s.any (has · vs)
  | .staller, vs, P => P.map (·.filter (!has · vs))

theorem playAll_eq {p vs P} : playAll p vs P = claimAll p vs P := by
  cases p
  · exact List.filter_congr fun s _ => by rw [Bool.eq_iff_iff]; simp; grind
  · simp [playAll, claimAll]

/-- `2 ^ v`, without big numbers while it fits a word. -/
def bit (v : Nat) : Nat := if v ≤ 62 then 2 ^ 62 >>> (62 - v) else 1 <<< v

theorem bit_eq (v) : bit v = 2 ^ v := by
  unfold bit
  split
  · rw [Nat.shiftRight_eq_div_pow, Nat.pow_div (by omega) (by omega)]; congr 1; omega
  · exact Nat.one_shiftLeft v

/-- No vertex is repeated, or is among the bits of `seen`. -/
def distinct (s : List Nat) (seen : Nat := 0) : Bool :=
  match s with
  | [] => true
  | v :: s => !seen.testBit v && distinct s (seen ||| bit v)

theorem distinct_sound {s seen} (h : distinct s seen) : s.Nodup ∧ ∀ v ∈ s, seen.testBit v = false := by
  induction s generalizing seen with
  | nil => simp
  | cons v s ih =>
    simp only [distinct, Bool.and_eq_true] at h
    have := ih h.2
    simp only [bit_eq, Nat.testBit_or, Nat.testBit_two_pow] at this
    grind

/-- One more than the greatest vertex. -/
def order (P : Position) : Nat := P.foldl (fun n s => s.foldl (fun n v => max n (v + 1)) n) 0

theorem lt_order {v P} (h : Occurs v P) : v < order P := by
  have key (s : List Nat) : ∀ n, v < n ∨ v ∈ s → v < s.foldl (fun n v => max n (v + 1)) n := by
    induction s <;> grind
  rw [order, ← List.foldl_flatten]
  exact key _ _ (.inr (List.mem_flatten.2 h))

/-- The sets of `Q`, filed by a key. -/
@[inline] def file (key : List Nat → Nat) (size : Nat) (Q : Position) : Array Position :=
  Q.foldl (fun index t => index.modify (key t % size) (t :: ·)) (.replicate size [])

theorem mem_file {key size Q t} {i : Nat} (h : t ∈ (file key size Q).getD i []) : t ∈ Q := by
  revert i
  refine List.foldlRecOn (motive := fun index : Array Position => ∀ {i : Nat}, t ∈ index.getD i [] → t ∈ Q) Q _ ?_ ?_
  · simp only [Array.getD_eq_getD_getElem?]; grind
  · intro index ih s hs i
    have := @ih i
    simp only [Array.getD_eq_getD_getElem?, Array.getElem?_modify] at this ⊢
    cases h : index[i]? <;> grind

def containsOne (s : List Nat) : Position → Bool
  | [] => false
  | t :: Q => subset t s || containsOne s Q

@[simp] theorem containsOne_iff {s Q} : containsOne s Q ↔ ∃ t ∈ Q, t ⊆ s := by
  induction Q <;> simp [containsOne, *]

/-- A hash that does not depend on the order of the vertices. -/
def digest (s : List Nat) : Nat := s.foldl (fun h v => h + (v + 11) * (v + 101) * (v + 1009) * (v + 10007) / 64) 0

/-- Every set of `P` contains a set of `Q`. Among many, an equal set is sought first, and then one by its first vertex. -/
def covers (Q P : Position) : Bool :=
  let size := Q.length
  if size ≤ 8 then P.all (containsOne · Q) else
    let equal := file digest size Q
    let rest := P.filter fun s => !containsOne s (equal.getD (digest s % size) [])
    if size ≤ 64 then rest.all (containsOne · Q) else
      let first := file (·.headD 0) 256 Q
      rest.all fun s => s.any (fun v => containsOne s (first.getD v [])) || containsOne s Q

theorem covers_sound {Q P} (h : covers Q P) : Covers Q P := by
  intro s hs
  have filed {key size i} (h : containsOne s ((file key size Q).getD i [])) : containsOne s Q :=
    let ⟨t, ht, hts⟩ := containsOne_iff.1 h
    containsOne_iff.2 ⟨t, mem_file ht, hts⟩
  refine containsOne_iff.1 (Decidable.byContradiction fun no => ?_)
  have rest := List.mem_filter (p := fun s => !containsOne s ((file digest Q.length Q).getD (digest s % Q.length) [])).2
    ⟨hs, by simpa only [Bool.not_eq_true', ← Bool.not_eq_true] using mt filed no⟩
  simp only [covers] at h
  split at h
  · exact no (List.all_eq_true.1 h s hs)
  split at h
  · exact no (List.all_eq_true.1 h s rest)
  · have := List.all_eq_true.1 h s rest
    simp only [Bool.or_eq_true, List.any_eq_true] at this
    exact no (this.elim (fun ⟨_, _, h⟩ => filed h) id)

end Mbd.Check
