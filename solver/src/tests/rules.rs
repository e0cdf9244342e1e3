//! Each pruning rule's own statement, in every skip mode in which the search uses it.

use mbd_core::{Bits, Count, Player, Player::Dominator, Player::Staller, Rules, Skip};
use proptest::prelude::any;
use proptest::sample::Index;

use super::instances::hypergraph;
use super::minimax::Minimax;
use super::{SKIPS, for_all, with};
use crate::hypergraph::{Hypergraph, State};
use crate::pruning::sum::RangePair;
use crate::pruning::{
    cut, dominated, forced, packing, pairing, pendant, potential, supersets, traps,
};
use crate::range::{INF, Range};

struct Case<'a> {
    board: &'a Hypergraph<1>,
    start: State<1>,
    rules: Rules,
    first: Player,
    value: u8,
    /// For a test that needs a random set, pair or cut.
    choice: Index,
}

impl Case<'_> {
    fn value_of(&self, state: State<1>, first: Player) -> u8 {
        Minimax::of_state(self.board, state, self.rules, first)
    }

    /// The value if nobody may pass.
    fn ordinary(&self) -> u8 {
        Minimax::of_state(self.board, self.start, with(Skip::None), self.first)
    }

    fn values(&self, state: State<1>) -> RangePair {
        let [d, s] = [Dominator, Staller].map(|first| Range::exactly(self.value_of(state, first)));
        RangePair { d, s }
    }

    fn cut_after(&self, vertex: usize) -> [State<1>; 2] {
        cut::along(self.board, self.start, 0..=vertex).last().unwrap().sides
    }

    fn after(&self, vertex: usize) -> u8 {
        match self.first {
            Dominator => {
                self.value_of(self.board.hit(self.start, vertex), Staller).saturating_add(1)
            }
            Staller => self.value_of(self.board.block(self.start, vertex), Dominator),
        }
    }
}

const NOTHING_OWED: [Skip; 3] = [Skip::None, Skip::Dominator, Skip::Staller];

/// `holds` returns `None` where its rule does not apply, which must not be everywhere.
fn check(skips: &[Skip], holds: impl Fn(&Case) -> Option<bool>) {
    let mut applied = 0;
    for_all(300, (hypergraph(8), any::<Index>()), |(position, choice)| {
        let board = &Hypergraph::new(&position);
        for (&skip, first) in skips.iter().flat_map(|skip| [(skip, Dominator), (skip, Staller)]) {
            let (rules, value) = (with(skip), Minimax::value(&position, with(skip), first));
            let verdict = holds(&Case { board, start: board.start, rules, first, value, choice });
            assert_ne!(verdict, Some(false), "{skip:?}, {first:?} first");
            applied += usize::from(verdict.is_some());
        }
    });
    assert!(applied > 40, "the rule applied only {applied} times");
}

#[test]
fn being_allowed_to_pass_changes_nothing() {
    check(&NOTHING_OWED, |c| Some(c.value == c.ordinary()));
}

#[test]
fn having_to_pass_never_helps() {
    check(&[Skip::Must], |c| Some(c.value >= c.ordinary()));
}

#[test]
fn starting_never_hurts_dominator() {
    check(&SKIPS, |c| Some(c.value_of(c.start, Dominator) <= c.value));
}

#[test]
fn a_finite_value_is_at_most_the_sets_and_half_the_vertices() {
    check(&SKIPS, |c| {
        let state = supersets::reduce(c.board, c.start, c.start.open);
        (c.value < INF)
            .then(|| usize::from(c.value) <= state.open.len().min(state.free.len().div_ceil(2)))
    });
}

#[test]
fn supersets_and_idle_vertices_can_go() {
    check(&SKIPS, |c| {
        let reduced = supersets::reduce(c.board, c.start, c.start.open);
        (reduced != c.start).then(|| c.value_of(reduced, c.first) == c.value)
    });
}

#[test]
fn a_threat_must_be_answered() {
    check(&SKIPS, |c| {
        let threats = forced::threats(c.board, c.start, c.start.open).filter(|t| !t.is_empty())?;
        let is_lost = threats.len() > 1 || c.first == Staller;
        Some(c.value == if is_lost { INF } else { c.after(threats.first()) })
    });
}

#[test]
fn dominated_moves_are_never_needed() {
    check(&SKIPS, |c| {
        let best = |moves: Bits<1>| {
            let values = moves.map(|vertex| c.after(vertex));
            if c.first == Dominator { values.min() } else { values.max() }
        };
        let moves = dominated::moves(c.board, c.start, c.rules.skip == Skip::Must);
        (moves != c.start.free).then(|| best(moves) == best(c.start.free))
    });
}

#[test]
fn a_packing_is_a_lower_bound() {
    check(&SKIPS, |c| Some(packing::find(c.board, c.start).len() <= usize::from(c.value)));
}

#[test]
fn a_pairing_is_an_upper_bound() {
    check(&NOTHING_OWED, |c| {
        pairing::find(c.board, c.start, 2, |_| ()).map(|pairs| usize::from(c.value) <= pairs)
    });
}

#[test]
fn a_peel_costs_at_most_one() {
    check(&NOTHING_OWED, |c| {
        let pair = *c.choice.get(&Vec::from_iter(pairing::pairs(c.start.free)));
        let peeled = pairing::peel(c.board, c.start, pair);
        Some(c.value <= c.value_of(peeled, c.first).saturating_add(1))
    });
}

#[test]
fn deleting_a_set_never_raises_a_value() {
    check(&NOTHING_OWED, |c| {
        let open = c.start.open - Bits::one(c.choice.index(c.start.open.len()));
        Some(c.value_of(State { open, ..c.start }, c.first) <= c.value)
    });
}

#[test]
fn the_exchange_at_a_pendant_pair_costs_exactly_one() {
    check(&NOTHING_OWED, |c| {
        let pair = pendant::find(c.board, c.start).filter(|_| c.first == Staller)?;
        let after = pendant::exchange(c.board, c.start, pair);
        Some(c.value == after.map_or(INF, |after| c.value_of(after, Staller).saturating_add(1)))
    });
}

#[test]
fn a_cut_is_an_upper_bound() {
    check(&NOTHING_OWED, |c| {
        let [a, b] = c.cut_after(c.choice.index(c.start.free.len()));
        Some(c.value <= c.values(a).plus(c.values(b), Count::Dominator).of(c.first).upper)
    });
}

#[test]
fn a_sum_lies_within_its_bounds_which_meet_beside_a_cold_part() {
    check(&NOTHING_OWED, |c| {
        let [a, b] = c.cut_after(c.start.free.len() / 2 - c.choice.index(2));
        let sets = |side: State<1>| side.open.map(move |set| c.board.members(side, set));
        let sum = mbd_core::Position::new(c.start.free.len(), sets(a).chain(sets(b))).unwrap();
        let value = Minimax::value(&sum, c.rules, c.first);
        let range = c.values(a).plus(c.values(b), Count::Dominator).of(c.first);
        let is_cold = c.values(a).cold(Count::Dominator).is_some();
        Some((range.lower..=range.upper).contains(&value) && (!is_cold || range.is_exact()))
    });
}

#[test]
fn a_trap_chain_wins_unless_dominator_hits_one_of_its_sets() {
    check(&SKIPS, |c| {
        let zone = c.board.span(c.start, traps::find(c.board, c.start)?);
        let mut outside = c.start.free - zone;
        Some(if c.first == Staller { c.value == INF } else { outside.all(|v| c.after(v) == INF) })
    });
}

#[test]
fn a_small_potential_wins_for_dominator() {
    check(&NOTHING_OWED, |c| potential::wins(c.board, c.start, c.first).then_some(c.value < INF));
}
