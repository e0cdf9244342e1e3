//! Sharing the search among threads.
//!
//! One thread searches as if it were alone. Wherever a step has taken a while, it offers the moves that
//! Maker is likely to try next. An idle thread takes the offer of the kind that has been needed most,
//! and makes offers in its turn. When the owner comes to that move it uses the verdict, and takes other
//! offers until that is ready. An offer that is not needed is withdrawn.
//!
//! Maker's moves in another order, or their images, lead to positions with the same answers. Two threads
//! there would find them side by side. So a move is marked *busy* by the outline of her edges after it,
//! and a thread that meets the mark tries another move first, or waits.
//!
//! A verdict is used only in the very position that it was found for, so a proof is a tree of the same
//! steps whichever threads made it. No waits form a circle: a thread that waits for a move takes no
//! offer in which Maker has fewer edges, so whoever is inside that move waits only where she has more.

use std::sync::Arc;
use std::time::Duration;

use super::cuts::List;
use super::frame::Share;
use super::grid::Id;
use super::offer::{Offer, Stage, Task, Try};
use super::state::State;
use super::team::Team;
use super::{Depth, Verdict, Worker};

/// With at least this many rounds to go, moves are marked busy.
const BUSY_FROM: u32 = 2;
/// The times that an idle thread looks for work before it sleeps between looks, for ever longer.
const EAGER_LOOKS: u32 = 1000;
const NAP: Duration = Duration::from_micros(20);
const MOST_NAPS: u32 = 50;

impl<'a, const W: usize> Worker<'a, W> {
    /// Keeps up with the other threads.
    pub(super) fn confer(&mut self) {
        self.hear();
        if self.share.as_ref().is_some_and(Share::is_moot) {
            self.limit = 0;
        } else {
            self.count_lent_work();
            self.make_offers();
        }
    }

    /// Decides a move in the last frame's position, or collects the verdict of the thread that took it.
    pub(super) fn claim_or_collect(&mut self, list: List, attempt: Try) -> Option<Verdict<W>> {
        let Some(offer) = self.need_offer(attempt.id) else {
            return self.claim_alone(list, attempt);
        };
        self.help(list, Some(attempt.depth), || offer.stage() == Stage::Finished);
        let (verdict, nodes) = offer.take_outcome();
        self.nodes += nodes;
        verdict
    }

    /// The team and the outline by which a move is marked, if it is.
    fn busy_mark(&self, id: Id, depth: Depth) -> Option<(&'a Team<W>, u64)> {
        let share = self.share.as_ref().filter(|_| depth.rounds >= BUSY_FROM)?;
        Some((share.team, self.state.outline(id)))
    }

    pub(super) fn is_busy(&self, id: Id, depth: Depth) -> bool {
        self.busy_mark(id, depth).is_some_and(|(team, outline)| team.is_busy(outline))
    }

    /// Decides a move, once no other thread is at one like it.
    fn claim_alone(&mut self, list: List, attempt: Try) -> Option<Verdict<W>> {
        let Some((team, outline)) = self.busy_mark(attempt.id, attempt.depth) else {
            return self.claim(list, attempt);
        };
        if team.is_busy(outline) {
            self.help(list, Some(attempt.depth), || !team.is_busy(outline));
        }
        let occupies = team.occupy(outline);
        let verdict = self.claim(list, attempt);
        if occupies {
            team.vacate(outline);
        }
        verdict
    }

    /// Works on offers until `is_ready`, or the present task is moot. A thread that waits for a move
    /// at some depth takes none from earlier in the game, which would keep it away for too long.
    pub(super) fn help(&mut self, list: List, waits: Option<Depth>, is_ready: impl Fn() -> bool) {
        let edges = self.state.hers.len();
        let suit = |offer: &Offer<W>| {
            waits.is_none_or(|depth| offer.task.attempt.depth <= depth)
                && offer.task.position.mark.hers.len() >= edges
        };
        let (mut seen, mut looks) = (None, 0u32);
        while !is_ready()
            && let Some(&Share { team, .. }) = self.share.as_ref().filter(|share| !share.is_moot())
        {
            let changes = Some(team.changes());
            if changes != seen
                && let Some(offer) = team.take(suit)
            {
                self.work_on(list, &offer);
                (seen, looks) = (None, 0);
                continue;
            }
            (seen, looks) = (changes, looks.saturating_add(1));
            match looks.saturating_sub(EAGER_LOOKS) {
                0 => std::thread::yield_now(),
                naps => std::thread::sleep(NAP * naps.min(MOST_NAPS)),
            }
        }
        self.hear();
    }

    /// Sets this thread's own task aside, which has its lists of cuts up to `list`, to do another's.
    fn work_on(&mut self, list: List, offer: &Arc<Offer<W>>) {
        self.hear();
        let Some(share) = &mut self.share else { return };
        let (frames, current) =
            (std::mem::take(&mut share.frames), share.current.replace(Arc::clone(offer)));
        let Task { ref position, attempt, discrepancies, most_nodes } = offer.task;
        let state = std::mem::replace(&mut self.state, State::from(position));
        let own = (self.discrepancies, self.nodes, self.limit);
        (self.discrepancies, self.nodes, self.limit) = (discrepancies, 0, most_nodes);
        let verdict = self.claim_alone(list.unrelated(), attempt);
        offer.finish(verdict, self.nodes);
        (self.discrepancies, self.nodes, self.limit) = own;
        self.state = state;
        if let Some(share) = &mut self.share {
            (share.frames, share.current) = (frames, current);
        }
    }
}
