//! Random steps in every game, resting on exact lemmas, never prove more than the minimax allows.

use std::collections::{BTreeMap, HashMap};

use fastrand::Rng;
use mbd_certificate::{Bias, Bound, Lemma, Line, Proof, Replies, Rule, Vertices};
use mbd_checker::Checker;
use mbd_core::Player::{Dominator, Staller};
use mbd_core::{Count, Player, Skip};

use crate::minimax::State;

const ORDER: u8 = 6;

fn list(mask: u32) -> Vertices {
    Vertices((0..32).filter(|v| mask >> v & 1 == 1).collect())
}

fn vertices(state: &State) -> Vertices {
    list(state.sets.iter().fold(0, |all, set| all | set))
}

/// The same position, numbered without gaps and with no idle vertex.
fn renumbered(state: &State) -> State {
    let map = vertices(state).0;
    let rename = |set: &u32| map.iter().enumerate().map(|(i, v)| (set >> v & 1) << i).sum();
    let sets = state.sets.iter().map(rename).collect();
    State { sets, free: (1 << map.len()) - 1, ..state.clone() }
}

#[derive(Default)]
struct Prover {
    checker: Checker,
    lemmas: u64,
    exact: HashMap<String, u64>,
}

impl Prover {
    fn accepts(&mut self, state: &State, hero: Player, bound: Bound, proof: Proof) -> bool {
        let &State { count, bias, mover, taken, skip, .. } = state;
        let (sets, owed) = (state.sets.iter().copied().map(list).collect(), skip == Skip::Must);
        let lemma = Lemma { sets, count, bias, mover, taken, owed, hero, bound, proof };
        let accepted = self.checker.feed(&Line::Lemma(lemma)).is_ok();
        self.lemmas += u64::from(accepted);
        accepted
    }

    /// A lemma with the true value, proved by trying every option, and its map.
    fn lemma(&mut self, state: &State, hero: Player) -> (u64, Vertices) {
        let (map, state) = (vertices(state), renumbered(state));
        let key = format!("{state:?} {hero:?}");
        if !self.exact.contains_key(&key) {
            let value = state.value();
            let proofs = if state.winner().is_some() {
                vec![Vec::new()]
            } else if state.mover == hero {
                let claims =
                    vertices(&state).0.into_iter().map(|v| (Rule::Move(v), state.after(v)));
                let options = claims.chain(state.after_pass().map(|next| (Rule::Pass, next)));
                options.map(|(rule, next)| [vec![rule], self.proof(&next, hero)].concat()).collect()
            } else {
                vec![vec![Rule::Replies(self.replies(&state, hero, state.free))]]
            };
            assert!(
                proofs.into_iter().any(|proof| self.accepts(&state, hero, value, proof)),
                "{key}"
            );
            self.exact.insert(key.clone(), self.lemmas - 1);
        }
        (self.exact[&key], map)
    }

    fn proof(&mut self, state: &State, hero: Player) -> Proof {
        match state.winner() {
            Some(_) => Vec::new(),
            None => vec![Rule::Use(vec![self.lemma(state, hero)])],
        }
    }

    fn replies(&mut self, state: &State, hero: Player, listed: u32) -> Replies {
        let reply = |v| (Vertices(vec![v]), self.proof(&state.after(v), hero));
        let moves = list(listed).0.into_iter().map(reply).collect();
        let pass = state.after_pass().map(|next| self.proof(&next, hero));
        Replies { moves, pass, within: None }
    }

    /// A step that may or may not be allowed, and its kind.
    fn guess(&mut self, state: &State, hero: Player, rng: &mut Rng) -> (&'static str, Proof) {
        let set = rng.choice(&state.sets).copied().unwrap();
        let some = rng.u32(..) & state.free;
        let (kind, rule) = match rng.u8(..14) {
            0 => {
                let v = list(set).0[0];
                let rest = self.proof(&state.after(v), hero);
                return ("forced", [vec![Rule::Forced(v)], rest].concat());
            }
            1 => ("replies", Rule::Replies(self.replies(state, hero, some))),
            2 => {
                let replies = self.replies(state, hero, set & (some | rng.u32(..)));
                ("within", Rule::Replies(Replies { within: Some(list(set)), ..replies }))
            }
            3 => {
                let mut groups = list(some | set);
                rng.shuffle(&mut groups.0);
                ("pairing", Rule::Pairing(groups))
            }
            4 => {
                let sets = state.sets.iter().copied().filter(|_| rng.bool());
                ("packing", Rule::Packing(sets.map(list).collect()))
            }
            5 => ("potential", Rule::Potential),
            6 => ("smallest", Rule::Smallest),
            7 => {
                let changed = |s: &u32| (s ^ 1 << rng.u8(..2 * ORDER)) % (1 << ORDER);
                let mut sets: Vec<u32> = state.sets.iter().map(changed).collect();
                sets.truncate(rng.usize(1..=4));
                ("use", Rule::Use(vec![self.lemma(&any_turn(state, sets, rng), hero)]))
            }
            8 | 9 => {
                let within = rng.bool().then_some(set);
                let options = within.unwrap_or(state.free) & (some | rng.u32(..));
                let side = rng.u32(..) % (2 << ORDER);
                let reply = |given| (list(given), self.proof(&given_as_one(state, given), hero));
                let moves = [options & side, options & !side, side & some].map(reply).into();
                let kind = if within.is_some() { "zones within" } else { "zones" };
                (kind, Rule::Zones(Replies { moves, pass: None, within: within.map(list) }))
            }
            10 | 11 => {
                let pair = 1 << set.trailing_zeros() | 1 << rng.u8(..ORDER);
                let sets = state.sets.iter().filter(|&s| s & pair != pair).map(|s| s & !pair);
                let rest = State { sets: sets.collect(), ..state.clone() };
                return ("peel", [vec![Rule::Peel(list(pair))], self.proof(&rest, hero)].concat());
            }
            _ => {
                // Each set goes to the side that holds its least vertex, and shrinks to fit.
                let part = |side: u32| {
                    let sets = state.sets.iter().filter(|&&s| side >> s.trailing_zeros() & 1 == 1);
                    self.lemma(&any_turn(state, sets.map(|s| s & side).collect(), rng), hero)
                };
                ("sum", Rule::Use([0b000111, 0b111000].map(part).into()))
            }
        };
        (kind, vec![rule])
    }
}

/// The position after the mover gets all these vertices as one move.
fn given_as_one(state: &State, given: u32) -> State {
    let sets = state.sets.iter().filter(|&set| state.mover == Staller || set & given == 0);
    State { sets: sets.map(|set| set & !given).collect(), ..state.after(ORDER) }
}

/// A position with these sets, under the same rules and at any turn.
fn any_turn(like: &State, sets: Vec<u32>, rng: &mut Rng) -> State {
    let side = rng.usize(..2);
    let taken = rng.u8(..like.bias.0[side]);
    State { sets, mover: [Dominator, Staller][side], taken, ..like.clone() }
}

#[test]
fn no_rule_proves_more_than_is_true() {
    let mut rng = Rng::with_seed(3);
    let mut prover = Prover::default();
    let mut tight = BTreeMap::<_, usize>::new();
    for _ in 0..4200 {
        let count = rng.choice([Count::Dominator, Count::Staller, Count::None]).unwrap();
        let bias = Bias(if rng.bool() { [1, 1] } else { [rng.u8(1..=3), rng.u8(1..=3)] });
        let owed = bias == Bias::default() && count != Count::Staller && rng.u8(..3) == 0;
        let skip = if owed { Skip::Must } else { Skip::None };
        let set = |_| rng.u32(1..1 << ORDER) & [0b111, 0b111000, !0][rng.usize(..3)];
        let sets: Vec<u32> = (0..4).map(set).filter(|&set| set != 0).collect();
        let rules =
            State { sets: Vec::new(), free: 0, count, bias, skip, mover: Staller, taken: 0 };
        let sets = sets.into_iter().skip(rng.usize(..3)).collect();
        let state = renumbered(&any_turn(&rules, sets, &mut rng));
        if state.winner().is_some() {
            continue;
        }
        let value = state.value();
        if !owed {
            let skip = rng.choice([Skip::Dominator, Skip::Staller]).unwrap();
            let looser = State { free: state.free << 1 | 1, skip, ..state.clone() };
            assert_eq!(looser.value(), value, "an idle vertex or a pass matters in {looser:?}");
        }
        for hero in [Dominator, Staller].repeat(6) {
            let too_strong = match (value, hero == state.minimiser()) {
                (Bound::Finite(0), true) | (Bound::Infinite, false) => None,
                (Bound::Infinite, true) => Some(u16::MAX),
                (Bound::Finite(turns), true) => Some(turns - 1),
                (Bound::Finite(turns), false) => Some(turns + 1),
            };
            let (kind, proof) = prover.guess(&state, hero, &mut rng);
            if let Some(bound) = too_strong {
                let forged = prover.accepts(&state, hero, Bound::Finite(bound), proof.clone());
                assert!(
                    !forged,
                    "{state:?} is worth {value:?}, but {hero:?} proved {bound} by {proof:?}"
                );
            }
            *tight.entry(kind).or_default() +=
                usize::from(prover.accepts(&state, hero, value, proof));
        }
    }
    assert!(tight.values().all(|&accepted| accepted >= 20), "{tight:?}");
}
