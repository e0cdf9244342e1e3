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

/-- `claimAll`, likewise. -/
def playAll : Player → List Nat → Position → Position
  | .dominator, vs, P => P.filter fun s => !s.any (has · vs)
  | .staller, vs, P => P.map fun s => if s.any (has · vs) then s.filter (!has · vs) else s

theorem playAll_eq {p vs P} : playAll p vs P = claimAll p vs P := by
  cases p
  · exact List.filter_congr fun s _ => by rw [Bool.eq_iff_iff]; simp; grind
  · refine List.map_congr_left fun s _ => ?_
    simp only [has_eq, decide_not, ite_eq_left_iff]
    exact fun h => (List.filter_eq_self.2 (by simpa using h)).symm

/-- A constant, since compiled code would parse so large a literal at each use. -/
@[noinline] def topBit : Nat := 2 ^ 62

def powers : Array Nat := .ofFn (n := 256) (2 ^ ·.val)

/-- `2 ^ v`. Compiled code would make a big number for each power or left shift. -/
@[inline] def bit (v : Nat) : Nat :=
  if v ≤ 62 then topBit >>> (62 - v) else if h : v < powers.size then powers[v] else 2 ^ v

theorem bit_eq (v) : bit v = 2 ^ v := by
  unfold bit
  split
  · rw [topBit, Nat.shiftRight_eq_div_pow, Nat.pow_div (by omega) (by omega)]; congr 1; omega
  · exact dite_eq_right_iff.2 (Array.getElem_ofFn ·)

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

/-- The bits of `s`, added to `bits`. -/
def mask (s : List Nat) (bits : Nat := 0) : Nat := s.foldl (· ||| bit ·) bits

theorem testBit_mask {s bits v} : (mask s bits).testBit v ↔ v ∈ s ∨ bits.testBit v := by
  induction s generalizing bits with
  | nil => simp [mask]
  | cons u s ih => rw [mask, List.foldl_cons, ← mask, ih, bit_eq]; grind

def masks (P : Position) : Array Nat := P.foldl (·.push <| mask ·) (.emptyWithCapacity 64)

theorem masks_eq (P) : masks P = (P.map (mask ·)).toArray := by simp [masks]

/-- Every mask of `P` contains one of `Q`. -/
def coversMasks (Q P : Array Nat) : Bool := P.all fun s => Q.any fun t => t &&& s == t

theorem coversMasks_sound {Q P} (h : coversMasks (masks Q) (masks P)) : Covers Q P := by
  simp only [coversMasks, masks_eq, List.all_toArray, List.any_toArray, List.all_map, List.any_map, List.all_eq_true,
    List.any_eq_true, Function.comp, beq_iff_eq] at h
  refine fun s hs => (h s hs).imp fun t ht => ⟨ht.1, fun v hv => ?_⟩
  have : (mask t &&& mask s).testBit v := ht.2.symm ▸ testBit_mask.2 (.inl hv)
  simpa [testBit_mask, hv] using this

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
  let equal := file digest size (if size ≤ 16 then [] else Q)
  let first := if size ≤ 256 then #[] else file (·.headD 0) 256 Q
  P.all fun s => containsOne s (equal.getD (digest s % size) []) ||
    s.any (fun v => containsOne s (first.getD v [])) || containsOne s Q

theorem covers_sound {Q P} (h : covers Q P) : Covers Q P := by
  intro s hs
  have := List.all_eq_true.1 h s hs
  simp only [Bool.or_eq_true, List.any_eq_true, containsOne_iff] at this
  obtain (⟨t, ht, h⟩ | ⟨_, _, t, ht, h⟩) | h := this
  · exact ⟨t, by have := mem_file ht; grind, h⟩
  · split at ht
    · simp at ht
    · exact ⟨t, mem_file ht, h⟩
  · exact h

end Mbd.Check
