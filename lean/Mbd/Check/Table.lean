import Mbd.Certificate
import Mbd.Check.Lists

/-! The statements of the lemmas proved so far. Each set is packed into one number. -/

namespace Mbd.Check

def pack (s : List Nat) : Nat := s.foldr (fun v n => 512 * n + v + 1) 0

/-- The vertices of a packed set, renamed. -/
@[specialize] def unpack (f : Nat → Nat) : (fuel packed : Nat) → List Nat
  | 0, _ => []
  | fuel + 1, n => if n = 0 then [] else f (n % 512 - 1) :: unpack f fuel (n >>> 9)

theorem map_unpack (f fuel n) : (unpack id fuel n).map f = unpack f fuel n := by
  induction fuel generalizing n with
  | zero => rfl
  | succ fuel ih => simp only [unpack]; split <;> simp [ih]

theorem unpack_pack {s : List Nat} {fuel} (short : s.length ≤ fuel) (small : ∀ v ∈ s, v < 256) :
    unpack id fuel (pack s) = s := by
  induction s generalizing fuel with
  | nil => cases fuel <;> rfl
  | cons v s ih =>
    obtain _ | fuel := fuel
    · cases short
    have : v < 256 := small v (.head _)
    have rest : pack (v :: s) >>> 9 = pack s := by simp only [pack, List.foldr_cons]; omega
    have first : pack (v :: s) % 512 = v + 1 := by simp only [pack, List.foldr_cons]; omega
    rw [unpack, if_neg (by omega), rest, first, ih (by simpa using short) fun u hu => small u (.tail _ hu)]
    rfl

/-- The mask of a packed set, renamed. -/
def unpackMask (names : Array Nat) : (fuel packed bits : Nat) → Nat
  | 0, _, bits => bits
  | fuel + 1, n, bits => if n = 0 then bits else unpackMask names fuel (n >>> 9) (bits ||| bit (names.getD (n % 512 - 1) 0))

theorem unpackMask_eq (names fuel n bits) : unpackMask names fuel n bits = mask (unpack (names.getD · 0) fuel n) bits := by
  induction fuel generalizing n bits with
  | zero => rfl
  | succ fuel ih => rw [unpackMask, unpack, ih]; split <;> rfl

/-- The sets that are packed in `sets`, renamed. -/
@[inline] def unpackAll (f : Nat → Nat) (sets : Array Nat) : Position := sets.toList.map (unpack f 256)

theorem rename_unpackAll (f sets) : rename f (unpackAll id sets) = unpackAll f sets := by
  simp [rename, unpackAll, map_unpack]

/-- A statement that holds. -/
structure Entry where
  sets : Array Nat
  order : Nat
  count : Count
  mover : Player
  hero : Player
  bound : Bound
  bounded : ∀ v, Occurs v (unpackAll id sets) → v < order
  holds : Enforces count hero mover bound (unpackAll id sets)

end Check

/-- The lemmas that have been checked, in order. -/
structure Table where
  entries : Array Check.Entry

namespace Table

def empty : Table := ⟨#[]⟩

def size (t : Table) : Nat := t.entries.size

def get? (t : Table) (i : Nat) : Option Statement :=
  t.entries[i]?.map fun e => ⟨Check.unpackAll id e.sets, e.count, e.mover, e.hero, e.bound⟩

theorem holds {t : Table} {i s} (h : t.get? i = some s) : Enforces s.count s.hero s.mover s.bound s.sets := by
  obtain ⟨e, -, rfl⟩ := Option.map_eq_some_iff.1 h
  exact e.holds

end Mbd.Table
