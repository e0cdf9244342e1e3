//! The positions on the way to the present one, and the moves that a thread offers from them.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::discrepancy::Discrepancies;
use super::edges::Edges;
use super::grid::Id;
use super::offer::{Circumstances, Offer, Task, Try};
use super::state::Mark;
use super::team::Team;
use super::{Depth, Worker};

/// The nodes that a step takes before the moves after it are offered.
const OFFER_AFTER: u64 = 64;

/// A thread's part in a team.
pub(super) struct Share<'a, const W: usize> {
    pub team: &'a Team<W>,
    pub index: usize,
    /// The enclosures that it has heard of.
    pub heard: usize,
    /// The frames of its present task.
    pub frames: Vec<Frame<W>>,
    /// The offer that it is working on.
    pub current: Option<Arc<Offer<W>>>,
}

impl<const W: usize> Share<'_, W> {
    /// Whether the present task has lost its point.
    pub fn is_moot(&self) -> bool {
        self.team.is_over() || self.current.as_ref().is_some_and(|offer| offer.is_moot())
    }
}

/// What a thread expects to do after its present step.
#[derive(Clone, Copy)]
pub(super) struct Forecast {
    /// The edge that the step names. It is barred afterwards.
    pub split: Option<Id>,
    /// Maker's next moves, the likeliest first.
    pub moves: [Option<Id>; 2],
    /// Breaker's answers so far.
    pub answers: usize,
}

/// A step whose forecast is not offered yet, and how things stood at its start.
struct Step {
    forecast: Forecast,
    nodes: u64,
    barred: usize,
    discrepancies: Option<Discrepancies>,
}

/// A position in which Maker is choosing.
pub(super) struct Frame<const W: usize> {
    mark: Mark<W>,
    depth: Depth,
    limit: u64,
    likely: bool,
    step: Option<Step>,
    /// Each with the nodes at its making.
    offers: Vec<(Arc<Offer<W>>, u64)>,
}

impl<const W: usize> Worker<'_, W> {
    /// Whether other threads may take moves from a position. Her last edge is too quickly tried.
    pub(super) fn has_frame(&self, depth: Depth) -> bool {
        self.share.is_some() && (depth.rounds > 1 || depth.left > 1)
    }

    /// Runs the choice of a move in a frame of its own.
    pub(super) fn framed<T>(&mut self, depth: Depth, choose: impl FnOnce(&mut Self) -> T) -> T {
        let (true, Some(share)) = (self.has_frame(depth), &mut self.share) else {
            return choose(self);
        };
        let (mark, limit, likely) = (self.state.mark(), self.limit, self.likely);
        share.frames.push(Frame { mark, depth, limit, likely, step: None, offers: Vec::new() });
        let result = choose(self);
        self.withdraw_offers_but(Edges::NONE);
        self.share.as_mut().and_then(|share| share.frames.pop());
        result
    }

    /// Begins a step in the last frame, in which only `moves` can still be wanted as they were offered.
    pub(super) fn begin_step(&mut self, moves: Edges<W>, forecast: Option<Forecast>) {
        self.withdraw_offers_but(moves);
        if let Some(frame) = self.share.as_mut().and_then(|share| share.frames.last_mut()) {
            let (nodes, barred) = (self.nodes, self.state.barred.len());
            let discrepancies = self.discrepancies;
            frame.step = forecast.map(|forecast| Step { forecast, nodes, barred, discrepancies });
        }
    }

    fn withdraw_offers_but(&mut self, moves: Edges<W>) {
        let Some(Share { team, frames, .. }) = &mut self.share else { return };
        let Some(Frame { offers, .. }) = frames.last_mut() else { return };
        for (offer, since) in offers.extract_if(.., |(offer, _)| !moves.has(offer.task.attempt.id))
        {
            offer.withdraw();
            // That the whole task was withdrawn says nothing about this kind of offer.
            if self.limit > 0 {
                team.record(&offer, self.nodes - since, false);
            }
        }
    }

    /// The last frame's offer of this move, if another thread has taken it.
    pub(super) fn need_offer(&mut self, id: Id) -> Option<Arc<Offer<W>>> {
        let Share { team, frames, .. } = self.share.as_mut()?;
        let offers = &mut frames.last_mut()?.offers;
        let place = offers.iter().position(|(offer, _)| offer.task.attempt.id == id)?;
        let (offer, since) = offers.swap_remove(place);
        // A frame's barred edges only grow, so their number tells its positions apart.
        assert_eq!(offer.task.position.barred.len(), self.state.barred.len());
        team.record(&offer, self.nodes - since, true);
        offer.needed.store(true, Relaxed);
        team.note_change();
        (!offer.start()).then_some(offer)
    }

    /// Counts the others' work on this thread's offers towards the limits of its tries.
    pub(super) fn count_lent_work(&mut self) {
        let Some(Share { frames, current, .. }) = &self.share else { return };
        let mut lent = 0;
        for frame in frames.iter().rev() {
            lent += frame.offers.iter().map(|(offer, _)| offer.progress.load(Relaxed)).sum::<u64>();
            if self.nodes + lent > frame.limit {
                self.nodes = self.nodes.max(frame.limit + 1);
            }
        }
        if let Some(offer) = current {
            offer.progress.store(self.nodes + lent, Relaxed);
        }
    }

    /// Offers the moves that come after each step that has lasted.
    pub(super) fn make_offers(&mut self) {
        let Some(Share { team, frames, current, .. }) = &mut self.share else { return };
        for Frame { mark, depth, limit, likely, step, offers } in frames {
            let Some(step) = step.take_if(|step| self.nodes - step.nodes >= OFFER_AFTER) else {
                continue;
            };
            let (Forecast { split, moves, answers }, depth) = (step.forecast, *depth);
            let mut discrepancies = step.discrepancies;
            if split.is_some() && discrepancies.as_mut().is_some_and(Discrepancies::spend) {
                continue;
            }
            for (rank, id) in moves.into_iter().flatten().enumerate() {
                if offers.iter().any(|(offer, _)| offer.task.attempt.id == id) {
                    continue;
                }
                let task = Task {
                    position: self.state.snapshot(*mark, step.barred, split),
                    attempt: Try { id, depth, likely: answers > 0 || split.is_none() },
                    discrepancies,
                    most_nodes: limit.saturating_sub(self.nodes),
                };
                let rank = split.is_none().then_some(rank);
                let circumstances = Circumstances { rank, answers, likely: *likely };
                let offer = Arc::new(Offer::new(task, circumstances, current.clone()));
                offers.push((Arc::clone(&offer), self.nodes));
                team.post(offer);
            }
        }
    }
}
