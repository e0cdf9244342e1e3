//! Maker's next edge, and the cases into which it splits Breaker's past.

use super::cuts::{Change, List, Weights};
use super::edges::Edges;
use super::frame::Forecast;
use super::grid::Id;
use super::offer::Try;
use super::{Depth, Enclosure, Escape, Verdict, Worker};

/// The nodes for a try at winning in no rounds. Each round makes it four times as many.
const QUICK_TRY: u64 = 5;
/// How many of her best moves are looked at, for one that no other thread is at.
const ALTERNATIVES: usize = 3;

impl<const W: usize> Worker<'_, W> {
    /// Decides a position by Maker's next edge. Leaves barred the edges whose other case she survives.
    pub(super) fn choose(&mut self, list: List, depth: Depth) -> Option<Verdict<W>> {
        let mut weights = Weights::NONE;
        let live = self.cuts.weigh(list, &mut weights) - self.state.his;
        let (mut answers, mut splits) = (Vec::new(), Vec::new());
        let escape = loop {
            let spoilers = Enclosure::spoilers(answers.iter()).unwrap_or(live);
            let Some(id) = weights.heaviest(spoilers) else {
                return Some(Verdict::Enclosed(fewest(answers)));
            };
            // Her best edge is most often his best too, so that case comes first.
            let is_first = splits.is_empty() && answers.is_empty();
            let (split, escape) = if is_first && self.state.hand_for(id).is_some() {
                (Some(id), None)
            } else {
                let attempt = Try { id, depth, likely: !answers.is_empty() };
                match self.try_move(list, attempt, (&weights, spoilers), answers.len())? {
                    (id, Verdict::Escaped(escape)) => {
                        (self.state.hand_for(id).map(|_| id), Some(escape.after_move(id)))
                    }
                    (_, Verdict::Enclosed(answer)) => {
                        answers.push(answer);
                        (self.edge_to_split(&weights, &answers), None)
                    }
                }
            };
            if let Some(id) = split {
                if self.has_frame(depth) {
                    let rest = || answers.iter().filter(|answer| !answer.held.has(id));
                    let forecast = escape.is_none().then(|| {
                        let next = weights.heaviest(Enclosure::spoilers(rest()).unwrap_or(live));
                        Forecast { split, moves: [next, None], answers: rest().count() }
                    });
                    self.begin_step(Edges::NONE, forecast);
                }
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
                    let both = held | answer.held;
                    self.state.affords(both).then(|| held = both).is_some()
                });
            }
            if let Some(escape) = escape {
                break escape;
            }
        };
        Some(Verdict::Escaped(escape.after_splits(splits)))
    }

    /// Decides her `best` move. Once she seems lost, all the spoilers have to be tried, so one that no
    /// other thread is at may take its place.
    fn try_move(
        &mut self,
        list: List,
        best: Try,
        (weights, spoilers): (&Weights<W>, Edges<W>),
        answers: usize,
    ) -> Option<(Id, Verdict<W>)> {
        if !self.has_frame(best.depth) {
            return Some((best.id, self.claim(list, best)?));
        }
        let ranked = weights.best::<ALTERNATIVES>(spoilers);
        let is_free = |&id: &Id| answers == 0 || !self.is_busy(id, best.depth);
        let id = ranked.into_iter().flatten().find(is_free).unwrap_or(best.id);
        let mut others = ranked.into_iter().flatten().filter(|&other| other != id);
        let moves = [others.next(), others.next()];
        self.begin_step(spoilers, Some(Forecast { split: None, moves, answers }));
        Some((id, self.claim_or_collect(list, Try { id, ..best })?))
    }

    /// Decides the position after Maker claims an edge. If Breaker is likely to win, tries fewer
    /// rounds first: a quick win has a small zone, and so refutes more of her moves.
    pub(super) fn claim(&mut self, list: List, attempt: Try) -> Option<Verdict<W>> {
        let Try { id, depth, likely } = attempt;
        let before = std::mem::replace(&mut self.likely, likely);
        self.state.hers.flip(id);
        let (from, left) = ((list, Change::Hers(id)), depth.left - 1);
        let quick = (1..if likely { depth.rounds } else { 0 }).find_map(|rounds| {
            let nodes = QUICK_TRY << (2 * rounds);
            let verdict = self.within(nodes, |worker| worker.node(from, Depth { left, rounds }));
            verdict.filter(|verdict| matches!(verdict, Verdict::Enclosed(_)))
        });
        let verdict = quick.or_else(|| self.node(from, Depth { left, ..depth }));
        self.state.hers.flip(id);
        self.likely = before;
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
