import Mbd.Check.Table

/-! What each rule needs. A proof is checked against the bound that it has to give. -/

namespace Mbd.Check

variable (t : Table) (c : Count) (hero : Player)

/-- The packed sets of some lemmas, each with the new names of its vertices. -/
abbrev Image := List (Array Nat × Array Nat)

def Image.sets (I : Image) : Position := I.flatMap fun part => unpackAll (part.2.getD · 0) part.1

def Image.masks (I : Image) : Array Nat :=
  I.foldl (fun all part => part.1.foldl (·.push <| unpackMask part.2 256 · 0) all) (.emptyWithCapacity 64)

/-- The bound and the image of some lemmas laid side by side, off the vertices in `seen`.
At most one of them may need the hero's move. -/
def image (mover : Player) (seen : Nat) : List (Nat × List Nat) → Option (Bound × Image)
  | [] => some (c.neutral, [])
  | (i, map) :: parts => do
    let e ← t.entries[i]?
    let names := map.toArray
    if e.count = c ∧ e.hero = hero ∧ e.order ≤ names.size ∧ distinct map seen ∧ (e.mover = hero → mover = hero) then
      let (b, I) ← image (if e.mover = hero then hero.other else mover) (mask map seen) parts
      some (c.combine e.bound b, (e.sets, names) :: I)
    else none

/-- The position is as good for the hero as the image. Masks are quicker for few sets that fit a word. -/
def favours (P : Position) (I : Image) : Bool :=
  match hero, P.length ≤ 256 && P.all (·.all (· ≤ 62)) && I.all (·.2.all (· ≤ 62)) with
  | .dominator, true => coversMasks I.masks (masks P)
  | .staller, true => coversMasks (masks P) I.masks
  | .dominator, false => covers I.sets P
  | .staller, false => covers P I.sets

/-- Staller cannot fill `s` with fewer moves than the bound. -/
def large : Bound → List Nat → Bool
  | .fin k, s => k.toNat ≤ s.length && distinct s
  | .inf, _ => false

def use (mover : Player) (b : Bound) (P : Position) (parts : List (Nat × List Nat)) : Bool :=
  (image t c hero mover 0 parts).any fun (a, I) =>
    c.stronger hero a b && favours hero (if hero = .dominator ∧ c = .staller then P.filter (!large b ·) else P) I

/-- `v` is listed, or is dominated by a vertex that is. Sets that strictly contain another do not count. -/
def answered (P : Position) (listed : List Nat) (v : Nat) : Bool :=
  has v listed ||
    let holders := P.filter (has v)
    listed.any (fun w => holders.all (has w)) ||
      let minimal := holders.filter fun s => !P.any fun t => subset t s && !subset s t
      listed.any fun w => minimal.all (has w)

/-- `{v}` is a set, so that Dominator has to claim `v`. -/
def threatens (P : Position) (v : Nat) : Bool := P.any (subset · [v])

/-- Every move of the opponent's that matters is answered. -/
def complete (P : Position) (listed : List Nat) : Option (List Nat) → Bool
  | none => !P.isEmpty && !P.any (·.isEmpty) && (List.range (order P)).all (answered P listed)
  | some [v] => hero = .staller && threatens P v && answered P listed v
  | some _ => false

def pairs : List Nat → List (Nat × Nat)
  | u :: v :: rest => (u, v) :: pairs rest
  | _ => []

def pairing (b : Bound) (P : Position) (pairs : List (Nat × Nat)) : Bool :=
  let Q := pairs.map fun p => [p.1, p.2]
  distinct Q.flatten && P.all (containsOne · Q) &&
    c.stronger .dominator (if c = .staller then .inf else .fin (c.turns pairs.length)) b

/-- The sum of `2 ^ -size` is small enough. -/
def light (mover : Player) (P : Position) : Bool :=
  let n := P.foldl (max · ·.length) 0
  P.all (distinct ·) && (if mover = .dominator then 1 else 2) * (P.map fun s => bit (n - s.length)).sum < bit n

/-- Without the sets that contain a later one. -/
def thin (P : Position) : Position := P.foldr (fun s Q => if containsOne s Q then Q else s :: Q) []

/-- The proof gives at least `b`. The fuel bounds the number of rules on a line of play. -/
def gives : (fuel : Nat) → Proof → (mover : Player) → Bound → Position → Bool
  | 0, _, _, _, _ => false
  | fuel + 1, proof, mover, b, P =>
    match proof with
    | .done =>
      c.stronger hero (if P.isEmpty then c.win .dominator else if P.any (·.isEmpty) then c.win .staller else c.trivial hero) b
    | .move v rest => mover = hero && gives fuel rest hero.other (c.after hero b) (play hero v P)
    | .forced v rest =>
      mover = .dominator && threatens P v && gives fuel rest .staller (c.after .dominator b) (play .dominator v P)
    | .peel u v rest => hero = .dominator && u ≠ v && gives fuel rest mover (c.after .dominator b)
        (play .staller u (play .staller v (P.filter fun s => !(has u s && has v s))))
    | .replies moves within => mover = hero.other && complete hero P (moves.flatMap (·.1)) within &&
        moves.all fun m => m.1.all fun v => gives fuel m.2 hero (c.after hero.other b) (play hero.other v P)
    | .zones moves within => mover = hero.other && complete hero P (moves.flatMap (·.1)) within &&
        moves.all fun m => gives fuel m.2 hero (c.after hero.other b) (playAll hero.other m.1 P)
    | .use parts => use t c hero mover b P parts
    | .pairing list => hero = .dominator && pairing c b P (pairs list)
    | .packing Q => hero = .staller && c ≠ .staller && distinct Q.flatten && Q.all (containsOne · P) &&
        c.stronger hero (.fin (c.turns Q.length)) b
    | .potential => hero = .dominator && c ≠ .dominator && c.stronger hero (c.win .dominator) b &&
        (light mover P || light mover (thin P))
    | .smallest => hero = .dominator && c = .staller && P.all (large b)

/-- The greatest finite value that the position can have, by fact 5. -/
def ceiling (P : Position) : Nat :=
  if c = .dominator then min ((order P + 1) / 2) P.length else (order P + 1) / 2

end Check

/-- The proof proves the statement. -/
def Table.proves (t : Table) (s : Statement) (proof : Proof) : Bool :=
  let beyond : Bound := .fin (Check.ceiling s.count s.sets + 1)
  let b := if s.hero ≠ s.count.minimiser ∧ beyond.le s.bound then beyond else s.bound
  Check.gives t s.count s.hero 20000 proof s.mover b s.sets

end Mbd
