import Mbd.Check.Sound

/-! Lemmas are checked one by one, and a table keeps what they state. -/

namespace Mbd.Table

open Check

theorem unpackAll_pack {P : Position} (small : order P ≤ 256) (short : P.all (·.length ≤ 256)) :
    unpackAll id (P.map pack).toArray = P := by
  simp only [unpackAll, List.map_map]
  refine (List.map_congr_left fun s hs => ?_).trans (List.map_id P)
  exact unpack_pack (by simpa using List.all_eq_true.1 short s hs) fun v hv => Nat.lt_of_lt_of_le (lt_order ⟨s, hs, hv⟩) small

/-- Checks a lemma, and adds it to the table if it holds. -/
def add (t : Table) (l : Lemma) : Option Table :=
  let n := order l.sets
  if h : n ≤ 256 ∧ l.sets.all (·.length ≤ 256) ∧ t.proves l.toStatement l.proof then
    have same := (unpackAll_pack h.1 h.2.1).symm
    some ⟨t.entries.push
      ⟨(l.sets.map pack).toArray, n, l.count, l.mover, l.hero, l.bound, same ▸ fun _ => lt_order, same ▸ proves_sound h.2.2⟩⟩
  else none

def addAll (t : Table) (lemmas : List Lemma) : Option Table := lemmas.foldlM add t

end Mbd.Table
