import Mbd.Position.Length

/-! The rules that compare two positions, and those that claim a vertex. -/

namespace Mbd

variable {c : Count} {hero mover : Player} {a b : Bound} {P Q : Position}

theorem Bound.fin_le_fin_iff {a b : Int} : (Bound.fin a).le (.fin b) ↔ a ≤ b := decide_eq_true_iff

attribute [local simp↓] Bound.fin_le_fin_iff

theorem Bound.le_trans {a b d : Bound} (h : a.le b) (h' : b.le d) : a.le d := by
  cases a <;> cases b <;> cases d <;> simp at * <;> omega

theorem enforces_upper : Enforces c c.minimiser mover b P ↔
    b = .inf ∨ ∃ k, WinsIn c.minimiser k mover P ∧ (Bound.fin (c.turns k)).le b := by
  rw [Enforces, if_pos rfl]

theorem enforces_lower : Enforces c c.minimiser.other mover b P ↔
    ∀ k, WinsIn c.minimiser k mover P → b.le (.fin (c.turns k)) := by
  rw [Enforces, if_neg (Player.other_ne _)]

theorem Count.after_other : c.after c.minimiser.other b = b := by cases c <;> cases b <;> simp [after]

namespace Enforces

theorem weaken (h : Enforces c hero mover a P) (hab : c.stronger hero a b) : Enforces c hero mover b P := by
  rcases hero.eq_or_other c.minimiser with rfl | rfl
  · rw [Count.stronger, if_pos rfl] at hab
    refine enforces_upper.2 ((enforces_upper.1 h).imp ?_ (.imp fun k h => ⟨h.1, Bound.le_trans h.2 hab⟩))
    rintro rfl
    cases b <;> simp at hab ⊢
  · rw [Count.stronger, if_neg (Player.other_ne _)] at hab
    exact enforces_lower.2 fun k hk => Bound.le_trans hab (enforces_lower.1 h k hk)

theorem trivial : Enforces c hero mover (c.trivial hero) P := by
  unfold Enforces Count.trivial
  split <;> simp [-Count.turns]

/-- The game is over: `p` has won. -/
theorem won {p} (h : Won p P) : Enforces c hero mover (c.win p) P := by
  unfold Enforces Count.win
  rcases p.eq_or_other c.minimiser with rfl | rfl
  · rw [if_pos rfl]
    split
    · exact .inr ⟨0, h.winsIn, by cases c <;> rfl⟩
    · simp [-Count.turns]
  · rw [if_neg (Player.other_ne _)]
    split
    · exact .inl rfl
    · exact fun k hk => (h.not_winsFirst hk.first).elim

theorem nil : Enforces c hero mover c.neutral [] := by cases c <;> exact won (p := .dominator) rfl

theorem imp {m} (h : Enforces c hero m b Q) (wins : ∀ k, WinsIn hero k m Q → WinsIn hero k mover P)
    (loses : ∀ k, WinsIn hero.other k mover P → WinsIn hero.other k m Q) : Enforces c hero mover b P := by
  rcases hero.eq_or_other c.minimiser with rfl | rfl
  · exact enforces_upper.2 ((enforces_upper.1 h).imp_right (.imp fun k => .imp_left (wins k)))
  · rw [Player.other_other] at loses
    exact enforces_lower.2 fun k hk => enforces_lower.1 h k (loses k hk)

theorem better (h : Enforces c hero mover b Q) (hPQ : Better hero P Q) : Enforces c hero mover b P :=
  h.imp (fun _ h => h.better hPQ) fun _ h => h.better (better_other.2 hPQ)

/-- Fact 4. -/
theorem favours (h : Enforces c hero mover b Q) (hPQ : Favours hero P Q) : Enforces c hero mover b P :=
  h.better hPQ.better

theorem congr (h : Enforces c hero mover b Q) (hQP : Covers Q P) (hPQ : Covers P Q) : Enforces c hero mover b P :=
  h.favours (by cases hero <;> assumption)

theorem _root_.Mbd.InjOn.harder {f} (hf : InjOn f P) : Harder P (rename f P) ∧ Harder (rename f P) P := by
  refine ⟨⟨f, hf, fun s hs => ?_⟩, ?_⟩
  · obtain ⟨t, ht, rfl⟩ := List.mem_map.1 hs
    exact ⟨t, ht, fun _ => List.mem_map_of_mem⟩
  let g y := Classical.epsilon fun x => Occurs x P ∧ f x = y
  have inverse x (hx : Occurs x P) : g (f x) = x :=
    have h := Classical.epsilon_spec (p := fun z => Occurs z P ∧ f z = f x) ⟨x, hx, rfl⟩
    hf _ _ h.1 hx h.2
  have back y : Occurs y (rename f P) → f (g y) = y := fun ⟨s, hs, hy⟩ => by
    obtain ⟨t, ht, rfl⟩ := List.mem_map.1 hs
    obtain ⟨x, hx, rfl⟩ := List.mem_map.1 hy
    rw [inverse x ⟨t, ht, hx⟩]
  refine ⟨g, fun u v hu hv e => by rw [← back u hu, e, back v hv], fun s hs => ⟨_, List.mem_map_of_mem hs, fun y hy => ?_⟩⟩
  obtain ⟨x, hx, rfl⟩ := List.mem_map.1 hy
  rwa [inverse x ⟨s, hs, hx⟩]

theorem rename {f} (h : Enforces c hero mover b P) (hf : InjOn f P) : Enforces c hero mover b (rename f P) :=
  h.better (by cases hero; exact hf.harder.1; exact hf.harder.2)

/-- Fact 2. -/
theorem tempo (h : Enforces c hero hero.other b P) : Enforces c hero mover b P :=
  h.imp (fun _ h => (winsIn_other.1 h).winsIn) fun _ h => winsIn_self.2 h.first

theorem move (v) (h : Enforces c hero hero.other (c.after hero b) (claim hero v P)) : Enforces c hero hero b P := by
  rcases hero.eq_or_other c.minimiser with rfl | rfl
  · cases b with
    | inf => exact enforces_upper.2 (.inl rfl)
    | fin z =>
      obtain ⟨k, hk, hz⟩ := (enforces_upper.1 h).resolve_left nofun
      refine enforces_upper.2 (.inr ⟨k + 1, winsIn_self.2 ⟨v, winsIn_other.1 hk⟩, ?_⟩)
      cases c <;> simp [Count.after] at hz ⊢ <;> omega
  · rw [Count.after_other, Player.other_other] at h
    exact enforces_lower.2 fun k hk => enforces_lower.1 h k (winsIn_self.2 (winsIn_other.1 hk v))

theorem replies (hP : ¬ Over P)
    (h : ∀ v, Occurs v P → Enforces c hero hero (c.after hero.other b) (claim hero.other v P)) :
    Enforces c hero hero.other b P := by
  rcases hero.eq_or_other c.minimiser with rfl | rfl
  · cases b with
    | inf => exact enforces_upper.2 (.inl rfl)
    | fin z =>
      rw [Count.after_other] at h
      have h v hv := (enforces_upper.1 (h v hv)).resolve_left nofun
      refine enforces_upper.2 (.inr ⟨if c = .none then P.length else z.toNat, winsIn_other.2 (.of_occurs hP fun v hv => ?_), ?_⟩)
      · obtain ⟨k, hk, hz⟩ := h v hv
        cases c
        case none => simpa [strike] using WinsFirst.length hk.first
        all_goals exact hk.first.mono (by simp at hz ⊢; omega)
      · obtain ⟨v, hv⟩ := exists_occurs hP
        obtain ⟨k, -, hz⟩ := h v hv
        cases c <;> simp at hz ⊢ <;> omega
  · rw [Player.other_other] at h ⊢
    refine enforces_lower.2 fun k hk => ?_
    match k, winsIn_self.1 hk with
    | 0, hk => exact (hP (Won.over hk)).elim
    | k + 1, hk =>
      obtain ⟨v, hv, hk⟩ := hk.exists_move fun w => hP w.over
      have := enforces_lower.1 (h v hv) k (winsIn_other.2 hk)
      cases c <;> cases b <;> simp [Count.after] at this ⊢ <;> omega

/-- Also `within`. -/
theorem forced {s v} (hs : s ∈ P) (hv : ∀ u ∈ s, u = v)
    (h : Enforces c hero .staller (c.after .dominator b) (hit v P)) : Enforces c hero .dominator b P := by
  cases hero
  · exact move v h
  have filled {R} (hs : s ∈ R) : Won .staller (strike v R) := mem_strike.2 ⟨s, hs, by simpa using hv⟩
  have missed {u} (hu : u ≠ v) : s ∈ hit u P := mem_hit.2 ⟨hs, fun h => hu (hv u h)⟩
  by_cases hc : c = .staller
  · subst hc
    rw [show Count.after .staller .dominator b = b from Count.after_other (c := .staller)] at h
    refine (enforces_upper (c := .staller)).2 (((enforces_upper (c := .staller)).1 h).imp_right
      (.imp fun k => .imp_left fun hk => (winsIn_other (p := .staller)).2 fun u => ?_))
    by_cases huv : u = v
    · exact huv ▸ hk.first
    match k, hk.first with
    | 0, hk => exact Won.claim (p := .staller) (mem_hit.1 hk).1 _ _
    | k + 1, _ => exact ⟨v, (filled (missed huv)).winsSecond⟩
  · have he : c.minimiser = .dominator := by cases c <;> simp at hc ⊢
    simp only [Enforces, he, reduceCtorEq, if_false] at h ⊢
    intro k hk
    match k, hk.first with
    | 0, hk => exact (List.ne_nil_of_mem hs hk).elim
    | k + 1, ⟨u, hk⟩ =>
      obtain rfl : u = v := Classical.byContradiction fun huv =>
        Won.not_winsFirst (p := .dominator) (filled (missed huv)) (hk v)
      have := h k (WinsSecond.winsIn hk)
      cases c <;> cases b <;> simp [Count.after] at this hc ⊢ <;> omega

end Enforces
end Mbd
