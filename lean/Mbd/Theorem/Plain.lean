import Mbd.Bridge
import Mbd.Strip

/-! A strip with no marks has the values of any graph with the same edges. -/

namespace Mbd

/-- `u` dominates `v`. -/
def Graph.Near (G : Graph) (u v : Nat) : Prop := u = v ∨ G.edge u v ∨ G.edge v u

theorem Graph.Wins.mono {G H : Graph} {k mover his hers} (order : G.order = H.order)
    (near : ∀ u < G.order, ∀ v < G.order, G.Near u v → H.Near u v) (h : G.Wins k mover his hers)
    (inside : ∀ u ∈ his, u < G.order) : H.Wins k mover his hers := by
  have free : H.Free = G.Free := by unfold Graph.Free; rw [order]
  induction h with
  | done h =>
    refine .done fun v hv => ?_
    obtain ⟨u, hu, h⟩ := h v (order ▸ hv)
    exact ⟨u, hu, near u (inside u hu) v (order ▸ hv) h⟩
  | move v hv _ ih => exact .move v (free ▸ hv) (ih (List.forall_mem_cons.2 ⟨hv.1, inside⟩))
  | replies hv _ ih => exact .replies (free ▸ hv) fun v hv => ih v (free ▸ hv) inside

theorem Strip.hasValue {S : Strip} {G : Graph} {L k : Nat} {first : Player}
    (plain : S.dominator = [] ∧ S.staller = [] ∧ S.dominated = []) (order : (S.graph L).order = G.order)
    (near : ∀ u < G.order, ∀ v < G.order, (S.graph L).Near u v ↔ G.Near u v)
    (h : (S.domination L).WinsInExactly .dominator first k) : G.HasValue first k := by
  have none : S.named L [] = [] := by simp [named]
  rw [domination, plain.1, plain.2.1, plain.2.2, none, ← Graph.hasValue_iff] at h
  exact ⟨h.1.mono order (order ▸ fun u hu v hv => (near u hu v hv).1) nofun,
    fun j hj w => h.2 j hj (w.mono order.symm (fun u hu v hv => (near u hu v hv).2) nofun)⟩

end Mbd
