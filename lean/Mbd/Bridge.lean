import Mbd.Variants
import Mbd.Position

/-! From bounds in the game on sets to values on a board. -/

namespace Mbd

attribute [local simp↓] Bound.fin_le_fin_iff

/-- `P` is the board's game before the marks are claimed: the goal is to hit all its sets. -/
structure Board.HasSets (B : Board) (P : Position) : Prop where
  bounded : ∀ v, Occurs v P → v < B.order
  goal : ∀ X : Nat → Prop, (∀ v, X v → v < B.order) → (B.goal X ↔ ∀ s ∈ P, ∃ v ∈ s, X v)

/-- `P` after the players have claimed `his` and `hers`. -/
def marked (his hers : List Nat) (P : Position) : Position := claimAll .staller hers (claimAll .dominator his P)

/-- `P` is the board's starting position, up to sets that contain others. -/
def Board.Starts (B : Board) (P : Position) : Prop :=
  ∃ Q, B.HasSets Q ∧ Covers (marked B.his B.hers Q) P ∧ Covers P (marked B.his B.hers Q)

/-- What a claim says. -/
def Board.HasValue (B : Board) (c : Count) (first : Player) : Bound → Prop
  | .inf => B.Wins c.minimiser.other first
  | .fin k => if c = .none then B.Wins .dominator first else B.WinsInExactly c.minimiser first k.toNat

variable {B : Board} {P Q : Position} {c : Count} {first : Player} {G : Graph} {his hers dominated : List Nat}

private theorem mem_marked {s} :
    s ∈ marked his hers P ↔ ∃ t ∈ P, (∀ v ∈ his, v ∉ t) ∧ t.filter (· ∉ hers) = s := by
  simp only [marked, claimAll, List.mem_map, List.mem_filter, decide_eq_true_eq, and_assoc]

private theorem marked_hit {v} (h : v ∉ hers) : marked (v :: his) hers P = claim .dominator v (marked his hers P) := by
  simp only [marked, claimAll, claim, hit, List.filter_map, List.filter_filter]
  exact congrArg _ (List.filter_congr fun s _ => by simp [h])

private theorem marked_strike {v} : marked his (v :: hers) P = claim .staller v (marked his hers P) := by
  simp [marked, claimAll, strike]

namespace Board.HasSets

variable (h : B.HasSets P)
include h

private theorem free {v} : Occurs v (marked his hers P) → B.Free his hers v := fun ⟨s, hs, hv⟩ => by
  obtain ⟨t, ht, missed, rfl⟩ := mem_marked.1 hs
  obtain ⟨hv, hh⟩ := List.mem_filter.1 hv
  exact ⟨h.bounded v ⟨t, ht, hv⟩, fun h => missed v h hv, of_decide_eq_true hh⟩

private theorem he_won : Won .dominator (marked his hers P) ↔ B.goal fun v => v < B.order ∧ v ∈ his := by
  have bounded s hs v hv := h.bounded v ⟨s, hs, hv⟩
  rw [h.goal _ fun _ => And.left]
  simp only [Won, marked, claimAll, List.map_eq_nil_iff, List.filter_eq_nil_iff, decide_eq_true_eq]
  grind

private theorem she_won :
    Won .staller (marked his hers P) ↔ ¬ B.goal fun v => v < B.order ∧ (v ∈ his ∨ v ∉ hers) := by
  have bounded s hs v hv := h.bounded v ⟨s, hs, hv⟩
  rw [h.goal _ fun _ => And.left]
  simp only [Won, mem_marked, List.filter_eq_nil_iff, decide_eq_true_eq]
  grind

/-- It is enough to answer the free vertices. -/
private theorem winsSecond {p : Player} {k} (some : ∃ v, B.Free his hers v)
    (all : ∀ v, B.Free his hers v → WinsFirst p k (claim p.other v (marked his hers P))) :
    WinsSecond p k (marked his hers P) := fun u => by
  by_cases hu : Occurs u (marked his hers P)
  · exact all u (h.free hu)
  · obtain ⟨v, hv⟩ := some
    rw [claim_idle _ hu]
    exact (all v hv).better (favours_other.1 (favours_claim _ v _)).better

theorem heWins {k} : B.HeWins k first his hers ↔ WinsIn .dominator k first (marked his hers P) := by
  constructor <;> intro w
  · induction w with
    | done won => exact (h.he_won.2 won).winsIn
    | move v hv _ ih => exact ⟨v, winsIn_other.1 (marked_hit hv.2.2 ▸ ih)⟩
    | replies some _ ih => exact h.winsSecond (p := .dominator) some fun v hv => (marked_strike ▸ ih v hv).first
  induction k using Nat.strongRecOn generalizing first his hers with | _ k ih
  have moves {his hers} (w : WinsFirst .dominator k (marked his hers P)) : B.HeWins k .dominator his hers := by
    by_cases won : Won .dominator (marked his hers P)
    · exact .done (h.he_won.1 won)
    match k with
    | 0 => exact (won w).elim
    | k + 1 =>
      obtain ⟨v, hv, w⟩ := w.exists_move won
      exact .move v (h.free hv) (ih k (by omega) (marked_hit (h.free hv).2.2 ▸ w.winsIn))
  cases first
  · exact moves w
  by_cases won : Won .dominator (marked his hers P)
  · exact .done (h.he_won.1 won)
  exact .replies ((w.first.exists_occurs won).imp fun _ => h.free) fun v _ => moves (marked_strike ▸ winsIn_other.1 w v)

theorem sheWins {k} : B.SheWins k first his hers ↔ WinsIn .staller k first (marked his hers P) := by
  constructor <;> intro w
  · induction w with
    | done won => exact (h.she_won.2 won).winsIn
    | move v _ _ ih => exact ⟨v, winsIn_other.1 (marked_strike ▸ ih)⟩
    | replies some _ ih => exact h.winsSecond (p := .staller) some fun v hv => (marked_hit hv.2.2 ▸ ih v hv).first
  induction k using Nat.strongRecOn generalizing first his hers with | _ k ih
  have moves {his hers} (w : WinsFirst .staller k (marked his hers P)) : B.SheWins k .staller his hers := by
    by_cases won : Won .staller (marked his hers P)
    · exact .done (h.she_won.1 won)
    match k with
    | 0 => exact (won w).elim
    | k + 1 =>
      obtain ⟨v, hv, w⟩ := w.exists_move won
      exact .move v (h.free hv) (ih k (by omega) (marked_strike ▸ w.winsIn))
  cases first
  case staller => exact moves w
  by_cases won : Won .staller (marked his hers P)
  · exact .done (h.she_won.1 won)
  exact .replies ((w.first.exists_occurs won).imp fun _ => h.free) fun v hv =>
    moves (marked_hit hv.2.2 ▸ (winsIn_other (p := .staller)).1 w v)

theorem starts : B.Starts (marked B.his B.hers P) := ⟨P, h, .refl _, .refl _⟩

end Board.HasSets

theorem Board.Starts.winsWithin (h : B.Starts P) {p k} : B.WinsWithin p first k ↔ WinsIn p k first P := by
  obtain ⟨Q, h, hQP, hPQ⟩ := h
  cases p
  · exact h.heWins.trans ⟨(·.better hQP.harder), (·.better hPQ.harder)⟩
  · exact h.sheWins.trans ⟨(·.better hPQ.harder), (·.better hQP.harder)⟩

/-- Just one player wins. -/
theorem Board.Starts.wins_other (h : B.Starts P) {p : Player} : B.Wins p.other first ↔ ¬ B.Wins p first := by
  simp only [Board.Wins, h.winsWithin]
  obtain ⟨n, fits⟩ := exists_fits P
  exact ⟨fun ⟨_, w⟩ ⟨_, w'⟩ => w'.not_other w, fun lost => ⟨_, (fits.winsIn_or p first).resolve_left fun w => lost ⟨_, w⟩⟩⟩

theorem Board.Starts.upper (h : B.Starts P) (hc : c ≠ .none) {k : Int} (upper : Enforces c c.minimiser first (.fin k) P) :
    0 ≤ k ∧ B.WinsWithin c.minimiser first k.toNat := by
  obtain ⟨j, w, hj⟩ := (enforces_upper.1 upper).resolve_left nofun
  have : j ≤ k := by cases c <;> simp at hj hc <;> omega
  exact ⟨by omega, h.winsWithin.2 (w.mono (by omega))⟩

theorem Board.Starts.lower (h : B.Starts P) {k : Int} (lower : Enforces c c.minimiser.other first (.fin k) P)
    (j : Nat) (hj : j < k) : ¬ B.WinsWithin c.minimiser first j := fun w => by
  have := enforces_lower.1 lower j (h.winsWithin.1 w)
  cases c <;> simp at this <;> omega

/-- A finite upper bound is a win for the minimiser. -/
theorem Board.Starts.wins_of_fin (h : B.Starts P) {k : Int} (upper : Enforces c c.minimiser first (.fin k) P) :
    B.Wins c.minimiser first :=
  ((enforces_upper.1 upper).resolve_left nofun).imp fun _ w => h.winsWithin.2 w.1

/-- An infinite lower bound is a win for the other player. -/
theorem Board.Starts.wins_of_inf (h : B.Starts P) (lower : Enforces c c.minimiser.other first .inf P) :
    B.Wins c.minimiser.other first :=
  h.wins_other.2 fun ⟨k, w⟩ => nomatch enforces_lower.1 lower k (h.winsWithin.1 w)

theorem Board.Starts.hasValue (h : B.Starts P) {b} (upper : Enforces c c.minimiser first b P)
    (lower : Enforces c c.minimiser.other first b P) : B.HasValue c first b := by
  cases b with
  | inf => exact h.wins_of_inf lower
  | fin k =>
    by_cases hc : c = .none
    · subst hc
      exact h.wins_of_fin upper
    · rw [Board.HasValue, if_neg hc]
      exact ⟨(h.upper hc upper).2, fun j hj => h.lower lower j (by omega)⟩

/-- A board on which each vertex outside `dominated` needs one of those related to it. -/
private theorem hasSets_related {n} {R : Nat → Nat → Prop} (N : Nat → List Nat)
    (hN : ∀ v < n, ∀ u, u ∈ N v ↔ u < n ∧ R u v) :
    Board.HasSets ⟨n, fun X => ∀ v < n, v ∉ dominated → ∃ u, X u ∧ R u v, his, hers⟩
      (((List.range n).filter (· ∉ dominated)).map N) where
  bounded u := fun ⟨s, hs, hu⟩ => by
    obtain ⟨v, hv, rfl⟩ := List.mem_map.1 hs
    exact ((hN v (List.mem_range.1 (List.mem_filter.1 hv).1) u).1 hu).1
  goal X hX := by
    simp only [List.forall_mem_map, List.mem_filter, List.mem_range, decide_eq_true_eq, and_imp]
    exact forall_congr' fun v => forall_congr' fun hv => forall_congr' fun _ => exists_congr fun u => by
      have := hN v hv u
      have := hX u
      grind

theorem Graph.domination_hasSets (N : Nat → List Nat)
    (hN : ∀ v < G.order, ∀ u, u ∈ N v ↔ u < G.order ∧ (u = v ∨ G.edge u v ∨ G.edge v u)) :
    (G.domination his hers dominated).HasSets (((List.range G.order).filter (· ∉ dominated)).map N) :=
  hasSets_related N hN

theorem Graph.total_hasSets (N : Nat → List Nat)
    (hN : ∀ v < G.order, ∀ u, u ∈ N v ↔ u < G.order ∧ (G.edge u v ∨ G.edge v u)) :
    (G.total his hers dominated).HasSets (((List.range G.order).filter (· ∉ dominated)).map N) :=
  hasSets_related N hN

theorem hypergraph_hasSets {n} (h : ∀ v, Occurs v P → v < n) : (hypergraph n P his hers).HasSets P :=
  ⟨h, fun _ _ => .rfl⟩

theorem Graph.wins_iff_heWins {k} (bounded : ∀ v ∈ his, v < G.order) :
    G.Wins k first his hers ↔ G.domination.HeWins k first his hers := by
  have goal {his} (bounded : ∀ v ∈ his, v < G.order) :
      G.Dominates his ↔ G.domination.goal fun v => v < G.order ∧ v ∈ his :=
    ⟨fun h v hv _ => (h v hv).imp fun u h => ⟨⟨bounded u h.1, h.1⟩, h.2⟩,
      fun h v hv => (h v hv List.not_mem_nil).imp fun _ h => ⟨h.1.2, h.2⟩⟩
  constructor <;> intro w <;> induction w
  case mp.done won => exact .done ((goal bounded).1 won)
  case mpr.done won => exact .done ((goal bounded).2 won)
  case mp.move v hv _ ih | mpr.move v hv _ ih => exact .move v hv (ih (List.forall_mem_cons.2 ⟨hv.1, bounded⟩))
  case mp.replies some _ ih | mpr.replies some _ ih => exact .replies some fun v hv => ih v hv bounded

/-- The plain case is the game of `Mbd.Game`. -/
theorem Graph.hasValue_iff {k} : G.HasValue first k ↔ G.domination.WinsInExactly .dominator first k := by
  simp only [Graph.HasValue, Graph.wins_iff_heWins (his := []) nofun]
  rfl

end Mbd
