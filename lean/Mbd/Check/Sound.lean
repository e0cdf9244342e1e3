import Mbd.Check.Rules
import Mbd.Position

/-! Whatever bound a proof gives, its hero can enforce. -/

namespace Mbd.Check

variable {t : Table} {c : Count} {hero mover : Player} {a b : Bound} {P Q : Position}

theorem Entry.renamed (e : Entry) {map : List Nat} (distinct : map.Nodup) (long : e.order ≤ map.length) :
    let Q := unpackAll (map.toArray.getD · 0) e.sets
    Enforces e.count e.hero e.mover e.bound Q ∧ ∀ v, Occurs v Q → v ∈ map := by
  have name {v} (h : Occurs v (unpackAll id e.sets)) : ∃ h : v < map.length, map.toArray.getD v 0 = map[v] := by
    have : v < map.length := Nat.lt_of_lt_of_le (e.bounded v h) long
    exact ⟨this, by simp [this]⟩
  rw [← rename_unpackAll]
  refine ⟨e.holds.rename fun u v hu hv h => ?_, fun v ⟨s, hs, hv⟩ => ?_⟩
  · obtain ⟨_, hu⟩ := name hu
    obtain ⟨_, hv⟩ := name hv
    exact (List.getElem_inj distinct).1 (hu ▸ hv ▸ h)
  · obtain ⟨s, hs', rfl⟩ := List.mem_map.1 hs
    obtain ⟨u, hu, rfl⟩ := List.mem_map.1 hv
    obtain ⟨_, h⟩ := name ⟨s, hs', hu⟩
    exact h ▸ List.getElem_mem _

theorem image_sound {seen parts I} (h : image t c hero mover seen parts = some (b, I)) :
    Enforces c hero mover b I.sets ∧ ∀ v, Occurs v I.sets → seen.testBit v = false := by
  induction parts generalizing mover seen b I with
  | nil => cases h; exact ⟨.nil, by simp [Occurs, Image.sets]⟩
  | cons part parts ih =>
    simp only [image, Option.bind_eq_bind, Option.bind_eq_some_iff, Option.ite_none_right_eq_some] at h
    obtain ⟨e, -, ⟨rfl, rfl, long, distinct, opens⟩, ⟨a, R⟩, rest, ⟨⟩⟩ := h
    obtain ⟨distinct, unseen⟩ := distinct_sound distinct
    obtain ⟨hR, inR⟩ := ih rest
    obtain ⟨he, inE⟩ := e.renamed distinct long
    simp only [← Bool.not_eq_true, testBit_mask, not_or] at inR
    have apart : Apart _ R.sets := fun v h h' => (inR v h').1 (inE v h)
    refine ⟨?_, fun v ⟨s, hs, hv⟩ => ?_⟩
    · split at hR
      · next h => exact Enforces.sum (h.trans (opens h).symm ▸ he) hR apart
      · next h =>
        have : e.mover = e.hero.other := by revert h; cases e.mover <;> cases e.hero <;> simp
        exact Enforces.sum' (this ▸ he) hR apart
    · obtain hs | hs := List.mem_append.1 hs
      · exact unseen v (inE v ⟨s, hs, hv⟩)
      · simpa using (inR v ⟨s, hs, hv⟩).2

theorem Image.masks_eq (I : Image) : I.masks = Check.masks I.sets := by
  simp only [masks, Check.masks, sets, unpackAll, List.foldl_flatMap, List.foldl_map, unpackMask_eq, Array.foldl_toList]

theorem favours_sound {I} (h : favours hero P I) : Favours hero P I.sets := by
  unfold favours at h
  rw [I.masks_eq] at h
  split at h
  iterate 2 exact coversMasks_sound h
  iterate 2 exact covers_sound h

theorem large_sound {s} (h : large b s) : ∃ k, b = .fin k ∧ HasSize k.toNat s := by
  cases b <;> simp only [large, Bool.and_eq_true, decide_eq_true_eq, Bool.false_eq_true] at h
  exact ⟨_, rfl, s, (distinct_sound h.2).1, List.Subset.refl s, h.1⟩

/-- Under Staller's count, Dominator may leave the large sets. -/
theorem leave_large (h : Enforces .staller .dominator mover b Q) (hQ : Covers Q (P.filter (!large b ·))) :
    Enforces .staller .dominator mover b P := by
  cases b with
  | inf => exact h.favours fun s hs => hQ s (by simpa [large])
  | fin k =>
    refine (h.leave (k := k.toNat) fun s hs => ?_).weaken (by simp [Count.stronger]; omega)
    cases hl : large (.fin k) s
    · exact .inl (hQ s (by simp [hs, hl]))
    · obtain ⟨_, ⟨⟩, h⟩ := large_sound hl
      exact .inr h

theorem use_sound {parts} (h : use t c hero mover b P parts) : Enforces c hero mover b P := by
  simp only [use, Option.any_eq_true, Bool.and_eq_true] at h
  obtain ⟨⟨a, I⟩, image, strong, h⟩ := h
  have parts := (image_sound image).1.weaken strong
  have favours := favours_sound h
  split at favours
  · next leaves => obtain ⟨rfl, rfl⟩ := leaves; exact leave_large parts favours
  · exact parts.favours favours

theorem answered_sound {listed v} (h : answered P listed v)
    (replies : ∀ w ∈ listed, Enforces c hero mover b (claim hero.other w P)) :
    Enforces c hero mover b (claim hero.other v P) := by
  simp only [answered, Bool.or_eq_true, List.any_eq_true, List.all_eq_true, List.mem_filter, has_eq,
    decide_eq_true_eq] at h
  obtain h | ⟨w, hw, h⟩ | ⟨w, hw, h⟩ := h
  · exact replies v h
  · exact (replies w hw).dominated fun s hs hv => h s ⟨hs, hv⟩
  · refine (replies w hw).dominated_minimal fun s hs hv => Classical.or_iff_not_imp_right.2 fun no => ?_
    exact h s ⟨⟨hs, hv⟩, by simpa using no⟩

theorem threatens_sound {v} (h : threatens P v) (rest : Enforces c hero .staller (c.after .dominator b) (hit v P)) :
    Enforces c hero .dominator b P := by
  obtain ⟨s, hs, h⟩ := List.any_eq_true.1 h
  exact .forced hs (fun u hu => List.mem_singleton.1 (subset_iff.1 h hu)) rest

theorem complete_sound {listed within} (h : complete hero P listed within)
    (replies : ∀ w ∈ listed, Enforces c hero hero (c.after hero.other b) (claim hero.other w P)) :
    Enforces c hero hero.other b P := by
  unfold complete at h
  split at h <;> simp only [Bool.and_eq_true, decide_eq_true_eq, Bool.false_eq_true] at h
  · refine .replies (by have := h.1; grind [Over]) fun v hv => answered_sound ?_ replies
    exact List.all_eq_true.1 h.2 v (List.mem_range.2 (lt_order hv))
  · obtain ⟨⟨rfl, threat⟩, h⟩ := h
    exact threatens_sound threat (answered_sound h replies)

theorem pairing_sound {pairs} (h : pairing c b P pairs) : Enforces c .dominator mover b P := by
  simp only [pairing, Bool.and_eq_true] at h
  refine (Enforces.pairing pairs (distinct_sound h.1.1).1 fun s hs => ?_).weaken h.2
  obtain ⟨_, ht, hts⟩ := containsOne_iff.1 (List.all_eq_true.1 h.1.2 s hs)
  obtain ⟨p, hp, rfl⟩ := List.mem_map.1 ht
  exact ⟨p, hp, by simpa using hts⟩

theorem light_sound (hc : c ≠ .dominator) (h : light mover P) : Enforces c .dominator mover (c.win .dominator) P := by
  simp only [light, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq, bit_eq] at h
  exact .potential _ hc (fun s hs => (distinct_sound (h.1 s hs)).1) h.2

theorem thin_covers (P) : Covers (thin P) P := by
  induction P with
  | nil => exact .refl _
  | cons s P ih =>
    have := List.Subset.refl s
    rw [thin, List.foldr_cons, ← thin]
    grind [Covers, containsOne_iff]

theorem gives_sound {fuel proof} (h : gives t c hero fuel proof mover b P) : Enforces c hero mover b P := by
  induction fuel generalizing proof mover b P with
  | zero => cases h
  | succ fuel ih =>
    cases proof <;>
      simp only [gives, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq, List.all_eq_true, play_eq, playAll_eq,
        and_assoc] at h
    case done =>
      refine .weaken ?_ h
      split
      · exact .won (p := .dominator) (by simp_all)
      split
      · exact .won (p := .staller) (by simp_all)
      · exact .trivial
    case move v _ => obtain ⟨rfl, h⟩ := h; exact .move v (ih h)
    case forced => exact h.1 ▸ threatens_sound h.2.1 (ih h.2.2)
    case peel =>
      obtain ⟨rfl, ne, h⟩ := h
      exact .peel ne (by simpa using ih h)
    case replies =>
      refine h.1 ▸ complete_sound h.2.1 fun w hw => ?_
      obtain ⟨m, hm, hw⟩ := List.mem_flatMap.1 hw
      exact ih (h.2.2 m hm w hw)
    case zones =>
      refine h.1 ▸ complete_sound h.2.1 fun w hw => ?_
      obtain ⟨m, hm, hw⟩ := List.mem_flatMap.1 hw
      exact (ih (h.2.2 m hm)).zone hw
    case use => exact use_sound h
    case pairing => exact h.1 ▸ pairing_sound h.2
    case packing =>
      obtain ⟨rfl, hc, apart, sets, h⟩ := h
      have apart := (List.pairwise_flatten.1 (distinct_sound apart).1).2
      exact (Enforces.packing hc (apart.imp fun h v hs ht => h v hs v ht rfl)
        fun s hs => containsOne_iff.1 (sets s hs)).weaken h
    case potential =>
      obtain ⟨rfl, hc, strong, h⟩ := h
      exact .weaken (h.elim (light_sound hc) fun h => (light_sound hc h).favours (thin_covers P)) strong
    case smallest =>
      obtain ⟨rfl, rfl, h⟩ := h
      refine leave_large (Q := []) (Enforces.nil.weaken (by simp [Count.stronger])) fun s hs => ?_
      grind

/-- Fact 5. -/
theorem inf_of_ceiling (hh : hero ≠ c.minimiser) (h : Enforces c hero mover (.fin (ceiling c P + 1)) P) :
    Enforces c hero mover .inf P := by
  by_cases few : c = .dominator ∧ P.length ≤ (order P + 1) / 2
  · obtain ⟨rfl, few⟩ := few
    obtain rfl : hero = .staller := by cases hero <;> simp_all
    exact h.inf_of_length (by simp only [ceiling, if_true]; omega)
  · exact h.inf_of_order hh (fun _ => lt_order) (by unfold ceiling; split <;> grind)

end Check

theorem Table.proves_sound {t : Table} {s proof} (h : t.proves s proof) :
    Enforces s.count s.hero s.mover s.bound s.sets := by
  have h := Check.gives_sound h
  split at h
  · next beyond => exact (Check.inf_of_ceiling beyond.1 h).weaken (by rw [Count.stronger, if_neg beyond.1]; simp)
  · exact h

end Mbd
