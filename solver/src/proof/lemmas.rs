//! The lemmas written so far, and how a position is mapped onto one.

use dashmap::DashMap;
use mbd_certificate::{Lemma, Proof, Rule as Step, Vertices, each_rule};
use mbd_core::{Bits, Player, Rules};
use parking_lot::Mutex;

use super::{Goal, Halt, Prover};
use crate::drafts::Subject;
use crate::hypergraph::State;
use crate::range::{INF, value};
use crate::turn::{Costs, Turn};

/// A lemma's number, and the vertex of the board for each of its own.
pub(crate) type Use = (u64, Vertices);

/// The lemmas of one certificate. Positions that are proved with the same `Lemmas` share them.
#[derive(Default)]
pub struct Lemmas {
    strongest: DashMap<Subject, Written, ahash::RandomState>,
    /// It is locked while a lemma is written, so that the numbers follow the order of writing.
    count: Mutex<u64>,
}

struct Written {
    number: u64,
    bound: u8,
    /// The label that the key gives to each of the lemma's vertices. A lemma keeps its board's order
    /// of vertices, since maps between such orders are regular and pack well.
    labels: Box<[u8]>,
}

/// Stands for the key of a lone pair, which need not be a set of the board.
const PAIR: u128 = 2;

impl Lemmas {
    /// Writes a lemma that will not be looked for, and returns its number.
    pub(crate) fn append(&self, lemma: Lemma, sink: &mut dyn FnMut(Lemma)) -> u64 {
        let mut count = self.count.lock();
        sink(lemma);
        *count += 1;
        *count - 1
    }

    /// Writes a lemma whose vertices are those of `by_label` in rising order, unless one as strong is known.
    pub(super) fn add(
        &self,
        subject: Subject,
        goal: Goal,
        by_label: &[u8],
        lemma: Lemma,
        sink: &mut dyn FnMut(Lemma),
    ) -> Use {
        let mut count = self.count.lock();
        self.find(subject, goal, by_label).unwrap_or_else(|| {
            let mut labels: Box<[u8]> = (0..by_label.len()).map(|label| label as u8).collect();
            labels.sort_unstable_by_key(|&label| by_label[usize::from(label)]);
            let map = labels.iter().map(|&label| by_label[usize::from(label)]).collect();
            let number = *count;
            *count += 1;
            sink(lemma);
            self.strongest.insert(subject, Written { number, bound: goal.bound, labels });
            (number, Vertices(map))
        })
    }

    pub(super) fn has(&self, subject: Subject, goal: Goal) -> bool {
        self.strongest.get(&subject).is_some_and(|written| goal.met_by(written.bound))
    }

    pub(super) fn find(&self, subject: Subject, goal: Goal, by_label: &[u8]) -> Option<Use> {
        let written = self.strongest.get(&subject).filter(|written| goal.met_by(written.bound))?;
        let map =
            written.labels.iter().filter_map(|&label| by_label.get(usize::from(label)).copied());
        Some((written.number, Vertices(map.collect())))
    }
}

impl<const W: usize> Prover<'_, '_, '_, W> {
    /// The lemma for a simplified position, which is derived and written if it is new.
    pub(super) fn lemma(&mut self, state: State<W>, turn: Turn, goal: Goal) -> Result<Use, Halt> {
        let board = self.worker.eval.board;
        let (key, by_label) = join_parts(board.parts(state).map(|part| {
            let (key, order) = self.worker.eval.relabel(part);
            (key, order.collect())
        }));

        let (needed, stated) = self.within_longest_game(state, goal);
        if let Some(known) = self.lemmas.find((key, turn, goal.hero), stated, &by_label) {
            return Ok(known);
        }
        let proof = self.derive(state, turn, needed)?;
        let sets = state.open.map(|set| board.members(state, set));
        Ok(self.write(key, sets, turn, stated, proof, &by_label))
    }

    /// What a lemma needs to prove for a goal, and what it may then state. A lower bound past the
    /// longest game is as good as an infinite one.
    pub(super) fn within_longest_game(&self, state: State<W>, goal: Goal) -> (Goal, Goal) {
        let longest = self.worker.eval.longest_game(state) as u8;
        let needed = Goal { bound: goal.bound.min(longest + u8::from(!goal.upper)), ..goal };
        (needed, if needed.bound > longest { Goal { bound: INF, ..goal } } else { needed })
    }

    /// The lemma that one move wins a pair, whoever starts.
    pub(super) fn pair(&mut self, (a, b): (usize, usize), turn: Turn, goal: Goal) -> Use {
        let (turn, pair) = (Turn { mover: Player::Staller, ..turn }, [a as u8, b as u8]);
        let bound = goal.end(self.worker.eval.rules.wins_with(Player::Dominator, turn, 1));
        let (key, goal) = (PAIR.wrapping_add(self.worker.eval.salt), Goal { bound, ..goal });
        let proof = vec![Step::Pairing(Vertices(pair.to_vec()))];
        self.write(key, [Bits::one(a) | Bits::one(b)].into_iter(), turn, goal, proof, &pair)
    }

    fn write(
        &self,
        key: u128,
        sets: impl Iterator<Item = Bits<W>>,
        turn: Turn,
        goal: Goal,
        mut proof: Proof,
        by_label: &[u8],
    ) -> Use {
        let names = names(Bits::<W>::from_iter(by_label.iter().copied().map(usize::from)));
        rename(&mut proof, &names);
        let (Rules { count, bias, .. }, hero) = (self.worker.eval.rules, goal.hero);
        let (Turn { mover, taken, owed }, bias, bound) =
            (turn, bias.into(), value(goal.bound).into());
        let sets = sets.map(|set| Vertices(set.map(|vertex| names[vertex]).collect())).collect();
        let lemma = Lemma { sets, count, bias, mover, taken, owed, hero, bound, proof };

        // Another thread may have been first.
        self.lemmas.add((key, turn, goal.hero), goal, by_label, lemma, *self.sink.lock())
    }
}

/// The key of a position, and its vertices by label, from those of its parts.
pub(super) fn join_parts(parts: impl Iterator<Item = (u128, Vec<u8>)>) -> (u128, Vec<u8>) {
    let mut parts: Vec<_> = parts.collect();
    parts.sort_unstable();
    let key = parts.iter().fold(0u128, |sum, part| sum.wrapping_add(part.0));
    (key, parts.into_iter().flat_map(|part| part.1).collect())
}

/// Turns the board's vertices into a lemma's.
pub(crate) fn rename(proof: &mut Proof, names: &[u8; 256]) {
    let one = |vertex: &mut u8| *vertex = names[usize::from(*vertex)];
    let list = |list: &mut Vertices| list.0.iter_mut().for_each(one);
    each_rule(proof, &mut |step| match step {
        Step::Move(vertex) | Step::Forced(vertex) => one(vertex),
        Step::Pass | Step::Forgive | Step::Potential | Step::Smallest => {}
        Step::Replies(replies) | Step::Zones(replies) => {
            replies.within.iter_mut().for_each(list);
            replies.moves.iter_mut().for_each(|(moves, _)| list(moves));
        }
        Step::Use(uses) => uses.iter_mut().for_each(|(_, map)| list(map)),
        Step::Pairing(pairs) | Step::Peel(pairs) => list(pairs),
        Step::Packing(sets) => sets.iter_mut().for_each(list),
    });
}

/// A lemma's number for each of these vertices.
pub(crate) fn names<const W: usize>(vertices: Bits<W>) -> [u8; 256] {
    let mut names = [0; 256];
    vertices.enumerate().for_each(|(name, vertex)| names[vertex] = name as u8);
    names
}

/// A use whose map counts these vertices from 0, with the vertices themselves.
pub(crate) fn lift((number, map): Use, vertices: &[usize]) -> Use {
    (number, Vertices(map.0.iter().map(|&place| vertices[usize::from(place)] as u8).collect()))
}

pub(crate) fn list<const W: usize>(vertices: Bits<W>) -> Vertices {
    let mut list = Vec::with_capacity(vertices.len());
    vertices.for_each(|vertex| list.push(vertex as u8));
    Vertices(list)
}
