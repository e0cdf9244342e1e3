import Mbd.Position.Rules

/-! Moves of the opponent's that need no reply of their own. -/

namespace Mbd

variable {c : Count} {hero mover : Player} {b : Bound} {P : Position}

theorem countP_lt {α} {p q : α → Bool} {l : List α} (h : ∀ x ∈ l, p x → q x) {x} (hx : x ∈ l) (hq : q x) (hp : ¬ p x) :
    l.countP p < l.countP q := by
  have : l.countP p = ((l.filter q).filter p).length := by
    rw [← List.countP_eq_length_filter, List.countP_filter]
    exact List.countP_congr (by simpa using h)
  rw [this, List.countP_eq_length_filter]
  exact List.length_filter_lt_length_iff_exists.2 ⟨x, List.mem_filter.2 ⟨hx, hq⟩, hp⟩

/-- Every set contains one that strictly contains no other. -/
theorem exists_minimal {s} (hs : s ∈ P) : ∃ t ∈ P, t ⊆ s ∧ ∀ r ∈ P, r ⊆ t → t ⊆ r := by
  obtain ⟨_, ⟨t, ht, hts, rfl⟩, least⟩ :=
    exists_least (R := fun n => ∃ t ∈ P, t ⊆ s ∧ P.countP (· ⊆ t) = n) ⟨s, hs, List.Subset.refl s, rfl⟩
  refine ⟨t, ht, hts, fun r hr hrt => Classical.byContradiction fun htr => ?_⟩
  refine Nat.not_lt.2 (least _ ⟨r, hr, hrt.trans hts, rfl⟩) (countP_lt ?_ ht (by simp) (by simpa using htr))
  simpa using fun x _ (h : x ⊆ r) => h.trans hrt

namespace Enforces

/-- The opponent's `w` is as good as `v`. -/
theorem dominated {v w} (h : Enforces c hero mover b (claim hero.other w P)) (hvw : ∀ s ∈ P, v ∈ s → w ∈ s) :
    Enforces c hero mover b (claim hero.other v P) := by
  cases hero
  · refine h.better ⟨fun x => if x = v then w else x, fun x y hx hy => ?_, fun s hs => ?_⟩
    · have := hx.of_claim.2
      have := hy.of_claim.2
      grind
    · obtain ⟨t, ht, rfl⟩ := mem_strike.1 hs
      exact ⟨_, mem_strike.2 ⟨t, ht, rfl⟩, by have := hvw t ht; grind⟩
  · refine h.favours (Covers.of_subset fun s hs => ?_)
    obtain ⟨hs, hw⟩ := mem_hit.1 hs
    exact mem_hit.2 ⟨hs, fun hv => hw (hvw s hs hv)⟩

/-- Sets that strictly contain another do not count. -/
theorem dominated_minimal {v w} (h : Enforces c hero mover b (claim hero.other w P))
    (hvw : ∀ s ∈ P, v ∈ s → w ∈ s ∨ ∃ t ∈ P, t ⊆ s ∧ ¬ s ⊆ t) :
    Enforces c hero mover b (claim hero.other v P) := by
  let Q := P.filter fun s => v ∈ s → w ∈ s
  have hPQ : Covers P Q := .of_subset List.filter_sublist.subset
  have hQP : Covers Q P := fun s hs => by
    obtain ⟨t, ht, hts, minimal⟩ := exists_minimal hs
    refine ⟨t, List.mem_filter.2 ⟨ht, decide_eq_true fun hv => ?_⟩, hts⟩
    exact (hvw t ht hv).resolve_right fun ⟨r, hr, hrt, htr⟩ => htr (minimal r hr hrt)
  exact ((h.congr (hPQ.claim _ w) (hQP.claim _ w)).dominated
    fun s hs => of_decide_eq_true (List.mem_filter.1 hs).2).congr (hQP.claim _ v) (hPQ.claim _ v)

/-- A move may be left out if it is strictly dominated. -/
theorem replies_strict (hP : ¬ Over P)
    (h : ∀ v, Occurs v P → Enforces c hero hero (c.after hero.other b) (claim hero.other v P) ∨
      ∃ w, (∀ s ∈ P, v ∈ s → w ∈ s) ∧ ∃ s ∈ P, w ∈ s ∧ v ∉ s) :
    Enforces c hero hero.other b P := by
  refine replies hP fun v hv => ?_
  induction hn : P.countP (v ∉ ·) using Nat.strongRecOn generalizing v with | _ n ih
  rcases h v hv with h | ⟨w, hvw, s, hs, hws, hvs⟩
  · exact h
  refine (ih _ (hn ▸ countP_lt ?_ hs (by simpa) (by simpa)) w ⟨s, hs, hws⟩ rfl).dominated hvw
  grind

theorem zone {v vs} (h : Enforces c hero mover b (claimAll hero.other vs P)) (hv : v ∈ vs) :
    Enforces c hero mover b (claim hero.other v P) := by
  cases hero
  · refine h.favours fun s hs => ?_
    obtain ⟨t, ht, rfl⟩ := mem_strike.1 hs
    exact ⟨_, List.mem_map_of_mem ht, fun x => by grind⟩
  · refine h.favours (Covers.of_subset fun s hs => ?_)
    obtain ⟨hs, h⟩ := List.mem_filter.1 hs
    exact mem_hit.2 ⟨hs, of_decide_eq_true h v hv⟩

end Enforces
end Mbd
