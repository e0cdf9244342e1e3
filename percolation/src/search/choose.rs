//! Maker's next edge, and the cases into which it splits Breaker's past.

use super::cuts::{Change, List, Weights};
use super::grid::Id;
use super::{Depth, Enclosure, Escape, Verdict, Worker};

/// The nodes for a try at winning in no rounds. Each round makes it four times as many.
const QUICK_TRY: u64 = 5;
/// With at least this many rounds to go, threads go different ways.
const APART_FROM: u32 = 3;

impl<const W: usize> Worker<'_, W> {
    /// Decides a position by Maker's next edge. Leaves barred the edges whose other case she survives.
    pub(super) fn choose(&mut self, list: List, depth: Depth) -> Option<Verdict<W>> {
        let mut weights = Weights::NONE;
        let live = self.cuts.weigh(list, &mut weights) - self.state.his;
        let (mut answers, mut splits) = (Vec::new(), Vec::new());
        let escape = loop {
            let mut spoilers = Enclosure::spoilers(answers.iter()).unwrap_or(live);
            // Once she seems lost here, each thread refutes a different move, and tells the others.
            if depth.rounds >= APART_FROM && !answers.is_empty() {
                for _ in 0..spoilers.len().saturating_sub(1).min(self.index as u32) {
                    spoilers.flip(weights.heaviest(spoilers)?);
                }
            }
            let Some(id) = weights.heaviest(spoilers) else {
                return Some(Verdict::Enclosed(fewest(answers)));
            };
            let is_open = self.state.hand_for(id).is_some();
            // Her best edge is most often his best too, so that case comes first, except for threads
            // that are to go another way.
            let other_way =
                depth.rounds >= APART_FROM && self.index >> (self.state.hers.len() % 4) & 1 == 1;
            let (split, escape) =
                if is_open && splits.is_empty() && answers.is_empty() && !other_way {
                    (Some(id), None)
                } else {
                    match self.claim(list, id, depth, !answers.is_empty())? {
                        Verdict::Escaped(escape) => {
                            (is_open.then_some(id), Some(escape.after_move(id)))
                        }
                        Verdict::Enclosed(answer) => {
                            answers.push(answer);
                            (self.edge_to_split(&weights, &answers), None)
                        }
                    }
                };
            if let Some(id) = split {
                let start = self.nodes;
                let escape = match self.name(list, id, depth)? {
                    Verdict::Escaped(escape) => escape,
                    enclosed => return Some(enclosed),
                };
                let (nodes, guessed) = (self.nodes - start, escape.guessed);
                if self.discrepancies.as_mut().is_some_and(|limit| limit.gives_up(nodes, guessed)) {
                    return Some(Verdict::Escaped(Escape::guess()));
                }
                splits.push((id, escape));
                self.state.bar(id);
                let mut held = self.state.his;
                answers.retain(|answer| {
                    self.state
                        .affords(held | answer.held)
                        .then(|| held = held | answer.held)
                        .is_some()
                });
            }
            if let Some(escape) = escape {
                break escape;
            }
        };
        Some(Verdict::Escaped(escape.after_splits(splits)))
    }

    /// Decides the position after Maker claims an edge. If Breaker is `likely` to win, tries fewer
    /// rounds first: a quick win has a small zone, and so refutes more of her moves.
    fn claim(&mut self, list: List, id: Id, depth: Depth, likely: bool) -> Option<Verdict<W>> {
        self.state.hers.flip(id);
        let (from, left) = ((list, Change::Hers(id)), depth.left - 1);
        let quick = (1..if likely { depth.rounds } else { 0 }).find_map(|rounds| {
            let nodes = QUICK_TRY << (2 * rounds);
            let verdict = self.within(nodes, |worker| worker.node(from, Depth { left, rounds }));
            verdict.filter(|verdict| matches!(verdict, Verdict::Enclosed(_)))
        });
        let verdict = quick.or_else(|| self.node(from, Depth { left, ..depth }));
        self.state.hers.flip(id);
        verdict
    }

    /// If the answers together need more unnamed edges than there are, the one to settle first.
    fn edge_to_split(&self, weights: &Weights<W>, answers: &[Enclosure<W>]) -> Option<Id> {
        let held = Some(Enclosure::held_by(answers)).filter(|&held| !self.state.affords(held))?;
        let users = |id| answers.iter().filter(|answer| answer.held.has(id)).count();
        (held - self.state.his).iter().max_by_key(|&id| (users(id), weights.rank(id)))
    }
}

/// Joins answers that Maker cannot spoil, without those that the others make needless.
fn fewest<const W: usize>(mut answers: Vec<Enclosure<W>>) -> Enclosure<W> {
    let mut index = 0;
    while index < answers.len() {
        let others = answers[..index].iter().chain(&answers[index + 1..]);
        if Enclosure::spoilers(others).is_some_and(|spoilers| spoilers.is_empty()) {
            answers.remove(index);
        } else {
            index += 1;
        }
    }
    Enclosure::any(&answers)
}
