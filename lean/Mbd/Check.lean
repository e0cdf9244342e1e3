import Mbd.Check.Sound

/-! Lemmas are checked one by one, and a table keeps what they state. -/

namespace Mbd.Table

open Check

/-- Checks a lemma. It is checked as it will be stored, so that packing needs no proof. -/
def add (t : Table) (l : Lemma) : Option Table :=
  let packed := (l.sets.map pack).toArray
  let sets := unpackAll id packed
  if h : t.proves { l.toStatement with sets } l.proof then
    some ⟨t.entries.push ⟨packed, order sets, l.count, l.mover, l.hero, l.bound, fun _ => lt_order, proves_sound h⟩⟩
  else none

def addAll (t : Table) (lemmas : List Lemma) : Option Table := lemmas.foldlM add t

end Mbd.Table
