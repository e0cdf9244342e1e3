import Mbd.Position.Basic

/-! What claims do to the sets. -/

namespace Mbd

variable {P Q : Position} {p : Player} {u v : Nat}

@[simp] theorem Player.other_other (p : Player) : p.other.other = p := by cases p <;> rfl
theorem Player.other_ne (p : Player) : p.other ≠ p := by cases p <;> simp
theorem Player.eq_or_other (q p : Player) : q = p ∨ q = p.other := by cases p <;> cases q <;> simp

theorem mem_hit {s v} : s ∈ hit v P ↔ s ∈ P ∧ v ∉ s := by simp [hit]
theorem mem_strike {s v} : s ∈ strike v P ↔ ∃ t ∈ P, t.filter (· ≠ v) = s := List.mem_map

theorem claim_append : claim p v (P ++ Q) = claim p v P ++ claim p v Q := by
  cases p <;> simp [hit, strike]

theorem claim_idle {v} (p) (h : ¬ Occurs v P) : claim p v P = P := by
  have h : ∀ s ∈ P, v ∉ s := fun s hs hv => h ⟨s, hs, hv⟩
  cases p
  · simpa [hit] using h
  · refine (List.map_congr_left fun s hs => ?_).trans (List.map_id P)
    exact List.filter_eq_self.2 fun x hx => by grind

theorem Occurs.of_claim (h : Occurs u (claim p v P)) : Occurs u P ∧ u ≠ v := by
  obtain ⟨s, hs, hu⟩ := h
  cases p
  · obtain ⟨hs, hv⟩ := mem_hit.1 hs
    exact ⟨⟨s, hs, hu⟩, by grind⟩
  · obtain ⟨t, ht, rfl⟩ := mem_strike.1 hs
    exact ⟨⟨t, ht, by grind⟩, by grind⟩

theorem exists_notMem (l : List Nat) : ∃ v, v ∉ l := by
  suffices ∃ n, ∀ v ∈ l, v < n from this.imp fun n h hn => Nat.lt_irrefl _ (h n hn)
  induction l with
  | nil => simp
  | cons a l ih => obtain ⟨n, h⟩ := ih; exact ⟨n + a + 1, by grind⟩

theorem exists_least {R : Nat → Prop} {n} (h : R n) : ∃ m, R m ∧ ∀ k, R k → m ≤ k := by
  induction n using Nat.strongRecOn with | _ n ih
  by_cases less : ∃ k, R k ∧ k < n
  · exact let ⟨k, hk, hkn⟩ := less; ih k hkn hk
  · exact ⟨n, h, fun k hk => Nat.le_of_not_lt fun hkn => less ⟨k, hk, hkn⟩⟩

theorem exists_idle (P : Position) : ∃ v, ¬ Occurs v P :=
  (exists_notMem P.flatten).imp fun _ h hv => h (List.mem_flatten.2 hv)

theorem exists_occurs (h : ¬ Over P) : ∃ v, Occurs v P :=
  match P with
  | [] => (h (.inl rfl)).elim
  | [] :: _ => (h (.inr (by simp))).elim
  | (v :: s) :: _ => ⟨v, v :: s, by simp, by simp⟩

theorem Won.over (h : Won p P) : Over P := by cases p; exact .inl h; exact .inr h

theorem Over.won (h : Over P) (p : Player) : Won p P ∨ Won p.other P := by cases p; exact h; exact h.symm

theorem Won.claim (h : Won p P) (q v) : Won p (claim q v P) := by
  cases p <;> cases q <;> simp_all [hit]
  · rfl
  · exact mem_strike.2 ⟨[], h, rfl⟩

theorem Won.not_other (h : Won p P) : ¬ Won p.other P := by
  cases p <;> simp at * <;> grind

theorem Covers.of_subset (h : P ⊆ Q) : Covers Q P := fun s hs => ⟨s, h hs, List.Subset.refl s⟩

theorem Covers.refl (P : Position) : Covers P P := .of_subset (List.Subset.refl P)

theorem Covers.trans {R} (h : Covers P Q) (h' : Covers Q R) : Covers P R := fun s hs =>
  let ⟨t, ht, hts⟩ := h' s hs
  let ⟨r, hr, hrt⟩ := h t ht
  ⟨r, hr, hrt.trans hts⟩

theorem Covers.claim (h : Covers Q P) (p v) : Covers (claim p v Q) (claim p v P) := by
  intro s hs
  cases p
  · obtain ⟨hs, hv⟩ := mem_hit.1 hs
    obtain ⟨t, ht, hts⟩ := h s hs
    exact ⟨t, mem_hit.2 ⟨ht, fun h => hv (hts h)⟩, hts⟩
  · obtain ⟨r, hr, rfl⟩ := mem_strike.1 hs
    obtain ⟨t, ht, hts⟩ := h r hr
    exact ⟨_, mem_strike.2 ⟨t, ht, rfl⟩, List.filter_subset _ hts⟩

/-- Fact 1: a claim never harms the player who makes it. -/
theorem favours_claim (p v) (P : Position) : Favours p (claim p v P) P := by
  cases p
  · exact .of_subset fun _ h => (mem_hit.1 h).1
  · exact fun s hs => ⟨_, mem_strike.2 ⟨s, hs, rfl⟩, List.filter_sublist.subset⟩

theorem favours_other : Favours p.other P Q ↔ Favours p Q P := by cases p <;> rfl

theorem Apart.symm (h : Apart P Q) : Apart Q P := fun v hQ hP => h v hP hQ

theorem Apart.claim (h : Apart P Q) (p v) : Apart (claim p v P) Q := fun u hu => h u hu.of_claim.1

theorem length_le_filter_ne {t : List Nat} (h : t.Nodup) (v) : t.length ≤ (t.filter (· ≠ v)).length + 1 := by
  induction t with
  | nil => simp
  | cons a t ih =>
    obtain ⟨ha, ht⟩ := List.nodup_cons.1 h
    by_cases hav : a = v
    · have : t.filter (· ≠ v) = t := List.filter_eq_self.2 fun x hx => by grind
      grind
    · have := ih ht
      grind

end Mbd
