import Mbd.Strip

/-! A strip's sets, and what becomes of them when columns are put in at a clear seam. -/

namespace Mbd

/-- Where a vertex goes when `k` columns are put in before column `c`. -/
def Vertex.shift (c k : Nat) : Vertex → Vertex
  | .fixed i => .fixed i
  | .cell x y => .cell (if x < c then x else x + k) y

/-- The vertex lies in the `d` columns before column `c`, or in the `k + d` from there on. -/
def Vertex.inner (c d k : Nat) : Vertex → Bool
  | .fixed _ => false
  | .cell x _ => c ≤ x + d ∧ x < c + k + d

/-- The point lies on its own side of the seam before column `c`, with `gap` columns in between. -/
def Point.clear (L c gap : Nat) : Point → Bool
  | .left x _ => x + gap < c
  | .right x _ => c + gap + x < L
  | _ => true

def Point.isRow : Point → Bool
  | .row _ => true
  | _ => false

theorem Vertex.shift_inj {c k : Nat} {a b : Vertex} : a.shift c k = b.shift c k ↔ a = b := by
  cases a <;> cases b <;> grind [shift]

theorem Vertex.exists_shift {c d k : Nat} {a : Vertex} (h : a.inner c d k = false) :
    ∃ b : Vertex, b.inner c d 0 = false ∧ a = b.shift c k := by
  cases a with
  | fixed i => exact ⟨.fixed i, rfl, rfl⟩
  | cell x y => exact ⟨.cell (if x < c then x else x - k) y, by grind [inner, shift]⟩

theorem Point.names_shift {L c gap k : Nat} {p : Point} (h : p.clear L c gap) (a : Vertex) :
    p.names (L + k) (a.shift c k) = p.names L a := by
  cases p <;> cases a <;> grind [clear, names, Vertex.shift]

theorem Point.names_inner {L c gap k x y : Nat} {p : Point} (h : p.clear L c gap)
    (h₁ : c ≤ x + gap) (h₂ : x < c + k + gap) : p.names (L + k) (.cell x y) ↔ p = .row y := by
  cases p <;> grind [clear, names]

namespace Strip

/-- The strip with `L` columns has this vertex. -/
def has (S : Strip) (L : Nat) : Vertex → Bool
  | .fixed i => i < S.fixed
  | .cell x y => x < L ∧ y < S.rows

def vertices (S : Strip) (L : Nat) : List Vertex :=
  (List.range (S.graph L).order).map S.vertex

def number (S : Strip) : Vertex → Nat
  | .fixed i => i
  | .cell x y => S.fixed + (x * S.rows + y)

variable {S : Strip} {L c d k x y : Nat} {a b : Vertex} {total : Bool}

@[simp] theorem number_vertex (v : Nat) : S.number (S.vertex v) = v := by
  have := Nat.div_add_mod' (v - S.fixed) S.rows
  grind [number, vertex]

theorem vertex_number (h : S.has L a) : S.vertex (S.number a) = a := by
  cases a with
  | fixed i => simp_all [has, vertex, number]
  | cell x y =>
    simp only [has, decide_eq_true_eq] at h
    have : (x * S.rows + y) / S.rows = x := by
      rw [Nat.mul_comm, Nat.mul_add_div (by omega), Nat.div_eq_of_lt h.2, Nat.add_zero]
    simp [vertex, number, this, Nat.mod_eq_of_lt h.2]

theorem has_vertex {v : Nat} (h : v < (S.graph L).order) : S.has L (S.vertex v) := by
  simp only [graph] at h
  unfold vertex
  split
  · simpa [has]
  · have : 0 < S.rows := Nat.pos_of_ne_zero fun h0 => by simp [h0] at h; omega
    simp only [has, decide_eq_true_eq]
    exact ⟨(Nat.div_lt_iff_lt_mul this).2 (by omega), Nat.mod_lt _ this⟩

theorem number_lt (h : S.has L a) : S.number a < (S.graph L).order := by
  cases a <;> simp only [has, decide_eq_true_eq, number, graph] at *
  · omega
  · have := Nat.mul_le_mul_right S.rows (Nat.succ_le_of_lt h.1)
    rw [Nat.succ_mul] at this
    omega

@[simp] theorem mem_vertices : a ∈ S.vertices L ↔ S.has L a := by
  simp only [vertices, List.mem_map, List.mem_range]
  exact ⟨fun ⟨_, h, e⟩ => e ▸ has_vertex h, fun h => ⟨_, number_lt h, vertex_number h⟩⟩

/-- Each of the two dominates the other. -/
def sees (S : Strip) (total : Bool) (L : Nat) (a b : Vertex) : Bool :=
  if a = b then !total else S.joins L a b || S.joins L b a

/-- The vertex still has to be dominated when play begins. -/
def needs (S : Strip) (total : Bool) (L : Nat) (a : Vertex) : Bool :=
  S.has L a && !S.dominated.any (·.names L a) &&
    (S.vertices L).all fun b => !(S.dominator.any (·.names L b) && S.sees total L a b)

/-- The vertices with which Dominator can dominate it. -/
def setOf (S : Strip) (total : Bool) (L : Nat) (a : Vertex) : List Vertex :=
  (S.vertices L).filter fun b => S.sees total L a b && !S.staller.any (·.names L b)

/-- The starting position. -/
def sets (S : Strip) (total : Bool) (L : Nat) : List (List Vertex) :=
  ((S.vertices L).filter (S.needs total L)).map (S.setOf total L)

theorem mem_sets {T : List Vertex} :
    T ∈ S.sets total L ↔ ∃ a, S.needs total L a ∧ S.setOf total L a = T := by
  simp only [sets, List.mem_map, List.mem_filter, mem_vertices]
  grind [needs]

/-- No link is longer than `d`, and every point is far enough from the seam before column `c`. -/
def Clear (S : Strip) (L c d : Nat) : Prop :=
  2 * d ≤ c ∧ c + 2 * d ≤ L ∧ (∀ l ∈ S.links, l.2.2 ≤ d) ∧
  (∀ e ∈ S.edges, e.1.clear L c d ∧ e.2.clear L c d ∧ !e.1.isRow ∧ !e.2.isRow) ∧
  (∀ p ∈ S.dominated, p.clear L c d) ∧ (∀ p ∈ S.dominator, p.clear L c (2 * d)) ∧
  ∀ p ∈ S.staller, p.clear L c (2 * d)

instance : Decidable (S.Clear L c d) := by unfold Clear; infer_instance

theorem linked_near (h : S.Clear L c d) {x' y' : Nat} (hl : S.linked (.cell x y) (.cell x' y')) :
    x ≤ x' ∧ x' ≤ x + d := by
  simp only [linked, decide_eq_true_eq] at hl
  have := h.2.2.1 _ hl.2
  grind

theorem any_shift {gap : Nat} {ps : List Point} (h : ∀ p ∈ ps, p.clear L c gap) :
    ps.any (·.names (L + k) (a.shift c k)) = ps.any (·.names L a) := by
  rw [Bool.eq_iff_iff, List.any_eq_true, List.any_eq_true]
  exact exists_congr fun p => and_congr_right fun hp => by rw [Point.names_shift (h p hp)]

theorem any_inner {gap : Nat} {ps : List Point} (h : ∀ p ∈ ps, p.clear L c gap)
    (h₁ : c ≤ x + gap) (h₂ : x < c + k + gap) :
    ps.any (·.names (L + k) (.cell x y)) = decide (.row y ∈ ps) := by
  rw [Bool.eq_iff_iff, List.any_eq_true, decide_eq_true_eq]
  exact ⟨fun ⟨p, hp, hn⟩ => (Point.names_inner (h p hp) h₁ h₂).1 hn ▸ hp,
    fun hp => ⟨_, hp, by simp [Point.names]⟩⟩

theorem has_shift (h : c ≤ L) : S.has (L + k) (a.shift c k) = S.has L a := by
  cases a <;> grind [has, Vertex.shift]

/-- An inner vertex has only its links. -/
theorem joins_inner (h : S.Clear L c d) (hi : a.inner c d k ∨ b.inner c d k) :
    S.joins (L + k) a b = (a ≠ b && S.linked a b) := by
  have far {p : Point} {v : Vertex} (hp : p.clear L c d) (hr : !p.isRow) (hv : v.inner c d k) :
      p.names (L + k) v = false := by
    cases p <;> cases v <;> grind [Point.clear, Point.isRow, Vertex.inner, Point.names]
  have : (S.edges.any fun e => e.1.names (L + k) a && e.2.names (L + k) b) = false := by
    refine List.any_eq_false.2 fun e he => ?_
    obtain ⟨h₁, h₂, h₃, h₄⟩ := h.2.2.2.1 e he
    rcases hi with hi | hi
    · simp [far h₁ h₃ hi]
    · simp [far h₂ h₄ hi]
  simp [joins, this]

theorem joins_shift (h : S.Clear L c d) (ho : a.inner c d 0 = false ∨ b.inner c d 0 = false) :
    S.joins (L + k) (a.shift c k) (b.shift c k) = S.joins L a b := by
  have links : S.linked (a.shift c k) (b.shift c k) = S.linked a b := by
    rcases a with _ | ⟨x, y⟩ <;> rcases b with _ | ⟨x', y'⟩ <;> try rfl
    have h₁ := @linked_near S L c d x y h x' y'
    have h₂ := @linked_near S L c d (if x < c then x else x + k) y h (if x' < c then x' else x' + k) y'
    have : x' + k - (x + k) = x' - x := by omega
    grind [linked, Vertex.shift, Vertex.inner]
  have edges : (S.edges.any fun e => e.1.names (L + k) (a.shift c k) && e.2.names (L + k) (b.shift c k))
      = S.edges.any fun e => e.1.names L a && e.2.names L b := by
    rw [Bool.eq_iff_iff, List.any_eq_true, List.any_eq_true]
    refine exists_congr fun e => and_congr_right fun he => ?_
    rw [Point.names_shift (h.2.2.2.1 e he).1, Point.names_shift (h.2.2.2.1 e he).2.1]
  simp [joins, links, edges, Vertex.shift_inj]

theorem sees_shift (h : S.Clear L c d) (ho : a.inner c d 0 = false) :
    S.sees total (L + k) (a.shift c k) (b.shift c k) = S.sees total L a b := by
  simp only [sees, Vertex.shift_inj, joins_shift h (.inl ho), joins_shift h (.inr ho)]

/-- A vertex that is not inner sees no new one. -/
theorem sees_old (h : S.Clear L c d) (ho : a.inner c d 0 = false)
    (hs : S.sees total (L + k) (a.shift c k) b) : ∃ b' : Vertex, b = b'.shift c k := by
  cases hb : b.inner c 0 k with
  | false => exact (Vertex.exists_shift hb).imp fun _ => (·.2)
  | true =>
    have hi : b.inner c d k := by cases b <;> grind [Vertex.inner]
    rw [sees, joins_inner h (.inl hi), joins_inner h (.inr hi)] at hs
    rcases a with _ | ⟨x, y⟩ <;> rcases b with _ | ⟨x', y'⟩
    iterate 3 grind [Vertex.inner, Vertex.shift, linked]
    simp only [Vertex.inner, decide_eq_false_iff_not, decide_eq_true_eq] at ho hb
    obtain ⟨z, hz, far⟩ : ∃ z, (Vertex.cell x y).shift c k = .cell z y ∧ (z + d < x' ∨ x' + d < z) :=
      ⟨_, rfl, by split <;> omega⟩
    rw [hz] at hs
    have h₁ := @linked_near S L c d z y h x' y'
    have h₂ := @linked_near S L c d x' y' h z y
    grind

theorem mem_setOf_shift (h : S.Clear L c d) (ho : a.inner c d 0 = false) :
    b ∈ S.setOf total (L + k) (a.shift c k) ↔ b ∈ (S.setOf total L a).map (·.shift c k) := by
  have key (b : Vertex) :
      b.shift c k ∈ S.setOf total (L + k) (a.shift c k) ↔ b ∈ S.setOf total L a := by
    simp only [setOf, List.mem_filter, mem_vertices, sees_shift h ho, any_shift h.2.2.2.2.2.2,
      has_shift (Nat.le_of_add_right_le h.2.1)]
  rw [List.mem_map]
  refine ⟨fun hb => ?_, fun ⟨b', hb, e⟩ => e ▸ (key b').2 hb⟩
  obtain ⟨b', rfl⟩ := sees_old h ho (Bool.and_eq_true_iff.1 (List.mem_filter.1 hb).2).1
  exact ⟨b', (key b').1 hb, rfl⟩

theorem needs_shift (h : S.Clear L c d) (ho : a.inner c d 0 = false) :
    S.needs total (L + k) (a.shift c k) = S.needs total L a := by
  have hc := Nat.le_of_add_right_le h.2.1
  simp only [needs, has_shift hc, any_shift h.2.2.2.2.1]
  congr 1
  rw [Bool.eq_iff_iff]
  simp only [List.all_eq_true, mem_vertices]
  refine ⟨fun H b hb => ?_, fun H b hb => ?_⟩
  · rw [← sees_shift (k := k) h ho, ← any_shift (k := k) h.2.2.2.2.2.1]
    exact H _ (by rwa [has_shift hc])
  · by_cases hs : S.sees total (L + k) (a.shift c k) b
    · obtain ⟨b', rfl⟩ := sees_old h ho hs
      rw [sees_shift h ho, any_shift h.2.2.2.2.2.1]
      exact H _ (by rwa [has_shift hc] at hb)
    · simp [hs]

/-- What the vertex in column `d` and row `y` sees by links alone, as columns and rows. -/
def around (S : Strip) (total : Bool) (d y : Nat) : List (Nat × Nat) :=
  ((List.range (2 * d + 1)).flatMap fun x => (List.range S.rows).map (x, ·)).filter fun p =>
    if p = (d, y) then !total
    else S.linked (.cell d y) (.cell p.1 p.2) || S.linked (.cell p.1 p.2) (.cell d y)

/-- The row has a generic set. -/
def rowNeeds (S : Strip) (total : Bool) (d y : Nat) : Bool :=
  y < S.rows ∧ .row y ∉ S.dominated ∧ ∀ p ∈ S.around total d y, .row p.2 ∉ S.dominator

/-- A row's generic set, for its vertex in column `d`. -/
def generic (S : Strip) (total : Bool) (d y : Nat) : List (Nat × Nat) :=
  (S.around total d y).filter fun p => .row p.2 ∉ S.staller

theorem around_le {p : Nat × Nat} (h : p ∈ S.around total d y) : p.1 ≤ 2 * d := by
  grind [around]

theorem generic_le {p : Nat × Nat} (h : p ∈ S.generic total d y) : p.1 ≤ 2 * d :=
  around_le (List.mem_filter.1 h).1

theorem sees_inner (h : S.Clear L c d) (h₁ : c ≤ x + 2 * d) (h₂ : x < c + k) :
    S.has (L + k) b ∧ S.sees total (L + k) (.cell (x + d) y) b ↔
      ∃ p ∈ S.around total d y, b = .cell (x + p.1) p.2 := by
  have hi : (Vertex.cell (x + d) y).inner c d k := by grind [Vertex.inner]
  have hL := h.2.1
  rw [sees, joins_inner h (.inl hi), joins_inner h (.inr hi)]
  have move (i j y y' : Nat) :
      S.linked (.cell (x + i) y) (.cell (x + j) y') = S.linked (.cell i y) (.cell j y') := by
    simp [linked, Nat.add_sub_add_left]
  have mem (i r : Nat) : (i, r) ∈ S.around total d y ↔ (i ≤ 2 * d ∧ r < S.rows) ∧
      if i = d ∧ r = y then !total
      else S.linked (.cell d y) (.cell i r) || S.linked (.cell i r) (.cell d y) := by
    simp [around, Nat.lt_succ_iff]
  constructor
  · rintro ⟨hb, hs⟩
    rcases b with _ | ⟨x', y'⟩
    · simp [linked] at hs
    have n₁ := @linked_near S L c d (x + d) y h x' y'
    have n₂ := @linked_near S L c d x' y' h (x + d) y
    obtain ⟨i, rfl⟩ : ∃ i, x' = x + i := ⟨x' - x, by grind⟩
    refine ⟨(i, y'), (mem _ _).2 ?_, rfl⟩
    simp only [move] at hs n₁ n₂
    clear mem move
    grind [has]
  · rintro ⟨⟨i, r⟩, hp, rfl⟩
    rw [mem] at hp
    simp only [move]
    clear mem move
    grind [has]

theorem mem_setOf_inner (h : S.Clear L c d) (h₁ : c ≤ x + 2 * d) (h₂ : x < c + k) :
    b ∈ S.setOf total (L + k) (.cell (x + d) y) ↔
      ∃ p ∈ S.generic total d y, b = .cell (x + p.1) p.2 := by
  have hers {p} (hp : p ∈ S.around total d y) :=
    have := around_le hp
    any_inner (k := k) (x := x + p.1) (y := p.2) h.2.2.2.2.2.2 (by omega) (by omega)
  simp only [setOf, generic, List.mem_filter, mem_vertices, Bool.and_eq_true, ← and_assoc,
    sees_inner h h₁ h₂]
  constructor
  · rintro ⟨⟨p, hp, rfl⟩, hn⟩
    exact ⟨p, ⟨hp, by simpa [hers hp] using hn⟩, rfl⟩
  · rintro ⟨p, ⟨hp, hn⟩, rfl⟩
    exact ⟨⟨p, hp, rfl⟩, by simpa [hers hp] using hn⟩

theorem needs_inner (h : S.Clear L c d) (h₁ : c ≤ x + 2 * d) (h₂ : x < c + k) :
    S.needs total (L + k) (.cell (x + d) y) = S.rowNeeds total d y := by
  have his {p} (hp : p ∈ S.around total d y) :=
    have := around_le hp
    any_inner (k := k) (x := x + p.1) (y := p.2) h.2.2.2.2.2.1 (by omega) (by omega)
  have hx : x + d < L + k := by have := h.2.1; omega
  have hs := fun b => sees_inner (b := b) (y := y) (total := total) h h₁ h₂
  rw [Bool.eq_iff_iff, needs, any_inner h.2.2.2.2.1 (by omega) (by omega)]
  simp only [rowNeeds, Bool.and_eq_true, List.all_eq_true, mem_vertices, decide_eq_true_eq, and_assoc]
  refine and_congr (by simp [has, hx]) (and_congr (by simp) ⟨fun H p hp => ?_, fun H b hb => ?_⟩)
  · have := (hs _).2 ⟨p, hp, rfl⟩
    simpa [his hp, this.2] using H _ this.1
  · by_cases hb' : S.sees total (L + k) (.cell (x + d) y) b
    · obtain ⟨p, hp, rfl⟩ := (hs b).1 ⟨hb, hb'⟩
      simp [his hp, H p hp]
    · simp [hb']

end Strip

end Mbd
