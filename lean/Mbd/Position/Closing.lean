import Mbd.Position.Sum

/-! The rules that count: large sets, pairs, disjoint sets and fact 5. -/

namespace Mbd

variable {c : Count} {hero mover : Player} {b : Bound} {P Q : Position}

attribute [local simp↓] Bound.fin_le_fin_iff

/-- With fewer than `k` moves, Staller has no use for sets of `k` vertices. -/
theorem WinsIn.drop_large {j k} (h : WinsIn .staller j mover P) (hj : j < k)
    (hP : ∀ s ∈ P, (∃ t ∈ Q, t ⊆ s) ∨ HasSize k s) : WinsIn .staller j mover Q := by
  induction j using Nat.strongRecOn generalizing k mover P Q with | _ j ih
  have first {P Q} (h : WinsFirst .staller j P) (hP : ∀ s ∈ P, (∃ t ∈ Q, t ⊆ s) ∨ HasSize k s) :
      WinsFirst .staller j Q := by
    match j, h with
    | 0, h =>
      rcases hP [] h with ⟨t, ht, e⟩ | ⟨t, -, e, hk⟩ <;> obtain rfl := List.subset_nil.1 e
      · exact ht
      · simp at hk; omega
    | j + 1, ⟨v, (h : WinsSecond _ _ _)⟩ =>
      refine ⟨v, winsIn_other.1 (ih j (by omega) (k := k - 1) h.winsIn (by omega) fun s hs => ?_)⟩
      obtain ⟨r, hr, rfl⟩ := mem_strike.1 hs
      refine (hP r hr).imp (fun ⟨t, ht, e⟩ => ⟨_, mem_strike.2 ⟨t, ht, rfl⟩, List.filter_subset _ e⟩) fun ⟨t, ht, e, hk⟩ => ?_
      exact ⟨_, ht.filter _, List.filter_subset _ e, by have := length_le_filter_ne ht v; omega⟩
  cases mover
  case staller => exact first h hP
  refine (winsIn_other (p := .staller)).2 fun u => first ((winsIn_other (p := .staller)).1 h u) fun s hs => ?_
  obtain ⟨hs, hu⟩ := mem_hit.1 hs
  exact (hP s hs).imp_left fun ⟨t, ht, e⟩ => ⟨t, mem_hit.2 ⟨ht, fun h => hu (e h)⟩, e⟩

theorem winsSecond_pair {u v} (h : u ≠ v) : WinsSecond .dominator 1 [[u, v]] := fun x =>
  ⟨if x = u then v else u, Won.winsSecond (p := .dominator) (k := 0) (by simp [hit, strike]; grind)⟩

theorem WinsFirst.packing {k} (h : WinsFirst .dominator k Q) (apart : Q.Pairwise fun s t => ∀ v ∈ s, v ∉ t) :
    Q.length ≤ k := by
  induction Q generalizing k with
  | nil => simp
  | cons s Q ih =>
    obtain ⟨hs, apart⟩ := List.pairwise_cons.1 apart
    obtain ⟨i, j, hk, hi, hj⟩ := WinsIn.split_moves (P := [s]) (Q := Q) (winsIn_self.2 h)
      fun v hv ⟨t, ht, hvt⟩ => hs t ht v (by simpa [Occurs] using hv) hvt
    have := ih hj apart
    match i, hi.first with
    | 0, hi => cases hi
    | i + 1, _ => simp; omega

namespace Enforces

/-- Under Staller's count Dominator may leave large sets. -/
theorem leave {k : Nat} (h : Enforces .staller .dominator mover b Q) (hP : ∀ s ∈ P, (∃ t ∈ Q, t ⊆ s) ∨ HasSize k s) :
    Enforces .staller .dominator mover (b.min (.fin k)) P := by
  intro j hj
  have := fun hk => h j (WinsIn.drop_large hj hk hP)
  cases b <;> simp at this ⊢ <;> omega

theorem of_winsIn {k} (h : WinsIn .dominator k mover P) :
    Enforces c .dominator mover (if c = .staller then .inf else .fin (c.turns k)) P := by
  cases c
  case staller => exact fun j hj => (h.not_other hj).elim
  all_goals exact .inr ⟨k, h, by simp⟩

theorem peel {u v} (huv : u ≠ v)
    (h : Enforces c .dominator mover (c.after .dominator b) (strike u (strike v (P.filter fun s => ¬ (u ∈ s ∧ v ∈ s))))) :
    Enforces c .dominator mover b P := by
  refine ((h.sum (of_winsIn (winsSecond_pair huv).winsIn) fun x hx => ?_).favours fun s hs => ?_).weaken ?_
  · have hu := hx.of_claim (p := .staller)
    have hv := hu.1.of_claim (p := .staller)
    simpa [Occurs] using ⟨hu.2, hv.2⟩
  · by_cases both : u ∈ s ∧ v ∈ s
    · exact ⟨[u, v], by simp, by simpa using both⟩
    · refine ⟨_, List.mem_append_left _ (List.mem_map_of_mem (List.mem_map_of_mem
        (List.mem_filter.2 ⟨hs, decide_eq_true both⟩))), (List.filter_sublist.trans List.filter_sublist).subset⟩
  · cases c <;> cases b <;> simp [Count.stronger, Count.after] <;> omega

theorem pairing (pairs : List (Nat × Nat)) (distinct : (pairs.flatMap fun p => [p.1, p.2]).Nodup)
    (h : ∀ s ∈ P, ∃ p ∈ pairs, p.1 ∈ s ∧ p.2 ∈ s) :
    Enforces c .dominator mover (if c = .staller then .inf else .fin (c.turns pairs.length)) P := by
  suffices wins : WinsSecond .dominator pairs.length (pairs.map fun p => [p.1, p.2]) from
    (of_winsIn wins.winsIn).favours fun s hs =>
      let ⟨p, hp, h⟩ := h s hs
      ⟨_, List.mem_map_of_mem hp, by simpa using h⟩
  clear h
  induction pairs with
  | nil => exact Won.winsSecond rfl
  | cons p pairs ih =>
    obtain ⟨hp, distinct, apart⟩ := List.nodup_append.1 (List.flatMap_cons ▸ distinct)
    rw [List.length_cons, Nat.add_comm]
    refine winsIn_other.1 ((winsSecond_pair (by simpa using hp)).winsIn.append (ih distinct) fun v hv hv' => ?_)
    exact apart v (by simpa [Occurs] using hv) v (List.mem_flatten.2 hv') rfl

theorem packing (hc : c ≠ .staller) (apart : Q.Pairwise fun s t => ∀ v ∈ s, v ∉ t) (h : Covers P Q) :
    Enforces c .staller mover (.fin (c.turns Q.length)) P := by
  cases c
  case staller => exact (hc rfl).elim
  case none => exact trivial
  exact favours (fun k hk => by simpa using WinsFirst.packing hk.first apart) h

/-- Fact 5, for the vertices. -/
theorem inf_of_order {k : Int} {n : Nat} (h : Enforces c hero mover (.fin k) P) (hh : hero ≠ c.minimiser)
    (hn : ∀ v, Occurs v P → v < n) (hk : ((n + 1) / 2 : Nat) < k) : Enforces c hero mover .inf P := by
  obtain rfl := (hero.eq_or_other _).resolve_left hh
  refine enforces_lower.2 fun j hj => ?_
  have := enforces_lower.1 h _ (hj.of_fits (n := n) ⟨List.range n, by simp, by simpa using hn⟩)
  cases c <;> simp at this <;> omega

/-- Fact 5, for the sets. -/
theorem inf_of_length {k : Int} (h : Enforces .dominator .staller mover (.fin k) P) (hk : P.length < k) :
    Enforces .dominator .staller mover .inf P := fun j hj => by
  have := h _ (WinsIn.length hj)
  simp at this
  omega

end Enforces
end Mbd
