import Mbd.Position.Basic

/-! Layouts with tracks, and how a longer layout realises a shorter one. -/

namespace Mbd.Runs

/-- A sequence of columns, each with a vertex for each row. -/
abbrev Track := List (List Nat)

/-- What repeats along a strip. A cell is a column and a row. -/
structure Motif where
  rows : Nat
  span : Nat
  sets : List (List (Nat × Nat))

structure Motif.Valid (m : Motif) : Prop where
  rows_pos : 0 < m.rows
  span_pos : 0 < m.span
  cells : ∀ s ∈ m.sets, ∀ c ∈ s, c.1 ≤ m.span ∧ c.2 < m.rows
  anchored : ∀ s ∈ m.sets, ∃ c ∈ s, c.1 = 0

instance (m : Motif) : Decidable m.Valid :=
  decidable_of_iff (_ ∧ _ ∧ _ ∧ _) ⟨fun ⟨a, b, c, d⟩ => ⟨a, b, c, d⟩, fun ⟨a, b, c, d⟩ => ⟨a, b, c, d⟩⟩

/-- The vertex in column `x` and row `y`. -/
def cell (t : Track) (x y : Nat) : Nat := (t.getD x []).getD y 0

/-- A set of the motif, shifted by `k` columns along a track. -/
def place (t : Track) (k : Nat) (s : List (Nat × Nat)) : List Nat :=
  s.map fun c => cell t (k + c.1) c.2

/-- The sets that a track carries. -/
def Motif.carried (m : Motif) (t : Track) : List (List Nat) :=
  (List.range t.length).flatMap fun k =>
    (m.sets.filter fun s => s.all fun c => k + c.1 < t.length).map (place t k)

/-- The last `n` entries. -/
def last (n : Nat) (t : List α) : List α := t.drop (t.length - n)

/-- Fixed sets and tracks. -/
structure Layout where
  fixed : List (List Nat)
  tracks : List Track

/-- The fixed sets and the carried ones. -/
def Layout.base (m : Motif) (b : Layout) : List (List Nat) := b.fixed ++ b.tracks.flatMap m.carried

/-- The vertices in the two ports of a track. -/
def Motif.ports (m : Motif) (t : Track) : List Nat := (t.take m.span ++ last m.span t).flatten

/-- Tracks are whole columns, no vertex is twice in them, and fixed sets meet only their ports. -/
structure Layout.Valid (m : Motif) (b : Layout) : Prop where
  width : ∀ t ∈ b.tracks, ∀ c ∈ t, c.length = m.rows
  long : ∀ t ∈ b.tracks, 2 * m.span ≤ t.length
  nodup : b.tracks.flatten.flatten.Nodup
  ports : ∀ t ∈ b.tracks, ∀ v ∈ t.flatten, v ∈ b.fixed.flatten → v ∈ m.ports t

/-- Two tracks have the same ports. -/
def SamePorts (s : Nat) (t u : Track) : Prop := t.take s = u.take s ∧ last s t = last s u

/-- Each track of the second list has the ports of the first list's, as `f` renames them, and is
longer by its number of periods. -/
inductive Stretches (s period : Nat) (f : Nat → Nat) : List Track → List Track → List Nat → Prop
  | nil : Stretches s period f [] [] []
  | cons {t u e ts us es} : SamePorts s (rename f t) u → u.length = t.length + period * e →
    Stretches s period f ts us es → Stretches s period f (t :: ts) (u :: us) (e :: es)

/-- A position with runs. Its size serves to name new vertices, and to measure progress. -/
structure Pattern extends Layout where
  period : Nat
  size : Nat

/-- The layout `q` is the instance `es` of `p`, with `f` naming the fixed sets and the ports, and with
any middles. -/
structure Realises (m : Motif) (p : Pattern) (es : List Nat) (f : Nat → Nat) (q : Layout) : Prop where
  valid : q.Valid m
  injective : Function.Injective f
  fixed : q.fixed = rename f p.fixed
  tracks : Stretches m.span p.period f p.tracks q.tracks es

/-- `n` new columns, with the vertices from `start` on. -/
def Motif.fresh (m : Motif) (start n : Nat) : Track :=
  (List.range n).map fun x => List.range' (start + x * m.rows) m.rows

/-- Puts `k` periods of new columns after the first port of track `r`. -/
def Pattern.stretch (m : Motif) (p : Pattern) (r k : Nat) : Pattern :=
  { p with
    tracks := p.tracks.modify r fun t => t.take m.span ++ m.fresh p.size (p.period * k) ++ t.drop m.span
    size := p.size + m.rows * (p.period * k) }

end Mbd.Runs
