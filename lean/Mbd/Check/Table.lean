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
