//! Lines of play: the steps from one position to the next lemmas.
//!
//! A lemma costs the room of its whole position, and one with the hero to move is seldom used twice.
//! So a line goes on through the hero's moves, and ends where the opponent has a choice.
//!
//! The line follows one part, while the checker replays it on the whole position. That has the same
//! sets, besides supersets and disjoint parts. So each step is allowed there too, and neither game
//! is over before the other is, unless the whole has other parts left; their lemmas end the line.

use mbd_certificate::{Proof, Rule as Step};
use mbd_core::{Count, Player};

use super::choose::Choice;
use super::lemmas::Use;
use super::uses::Share;
use super::{Goal, Halt, Prover};
use crate::evaluation::Move;
use crate::hypergraph::State;
use crate::pruning::{forced, supersets};
use crate::turn::Turn;

/// After so many moves of the hero's a line ends in a lemma, so that long lines are shared.
const MOST_CHOICES: usize = 8;

impl<const W: usize> Prover<'_, '_, '_, W> {
    /// The line that begins after a move.
    pub(super) fn line_after(
        &mut self,
        state: State<W>,
        turn: Turn,
        action: Move,
        goal: Goal,
    ) -> Result<Proof, Halt> {
        let (after, next, cost) = self.worker.eval.play(state, turn, action);
        self.line(after, next, goal.less(cost)?, MOST_CHOICES)
    }

    /// A proof for any position: forced moves, at most so many `choices` of the hero's, and then lemmas.
    pub(super) fn line(
        &mut self,
        mut state: State<W>,
        mut turn: Turn,
        mut goal: Goal,
        mut choices: usize,
    ) -> Result<Proof, Halt> {
        let (mut steps, mut uses) = (Proof::new(), Vec::new());
        loop {
            let threats = forced::threats(self.worker.eval.board, state, state.open);
            let Some(mut threats) = threats.filter(|_| !state.open.is_empty()) else {
                if !goal.is_met(self.worker.eval.probe(state, turn).total()) {
                    return Err(Halt::Untrue);
                }
                uses.retain(|_| threats.is_some());
                break;
            };
            if goal.is_trivial() {
                break;
            }
            let action = if let Some(vertex) = threats.next().map(|vertex| vertex as u8) {
                if (turn.mover, goal.hero) == (Player::Staller, Player::Dominator) {
                    steps.push(self.static_step(state, turn, goal).ok_or(Halt::Untrue)?);
                    break;
                }
                let is_forced = turn.mover == Player::Dominator;
                steps.push(if is_forced { Step::Forced(vertex) } else { Step::Move(vertex) });
                Some(vertex)
            } else {
                let forgiven = Turn { owed: false, ..turn };
                if turn.owed
                    && goal.hero == Player::Staller
                    && goal.is_met(self.worker.eval.probe(state, forgiven).total())
                {
                    steps.push(Step::Forgive);
                    turn = forgiven;
                }
                if let Some((chain, turn, goal)) = self.trap_chain(state, turn, goal) {
                    uses.push(self.lemma(chain, turn, goal)?);
                    break;
                }
                // A position that the line only passes through needs no key, which is the dearest step.
                let whole = self.whole(state, turn).filter(|&part| {
                    let pendant = || self.worker.eval.pendant(part, turn).is_some();
                    choices > 0
                        && (turn.mover == goal.hero
                            || (goal.hero == Player::Dominator && pendant()))
                });
                let shares = match whole {
                    Some(part) => vec![(part, turn, goal)],
                    None => self.shares(state, turn, goal)?,
                };
                let step = match shares[..] {
                    [(part, _, goal)] if choices > 0 => self.static_step(part, turn, goal),
                    _ => None,
                };
                let passing = whole.is_some() && step.is_none();
                if let Some(step) = step.filter(|step| uses.is_empty() && *step != Step::Potential)
                {
                    steps.push(step);
                    break;
                }
                let Some((opened, action)) = self.open(shares, choices > 0, passing, &mut uses)?
                else {
                    break;
                };
                (state, turn, goal) = opened;
                choices -= 1;
                steps.push(action.map_or(Step::Pass, Step::Move));
                action
            };
            let (after, next, cost) = self.worker.eval.play(state, turn, action);
            (state, turn, goal) = (after, next, goal.less(cost)?);
        }
        steps.extend((!uses.is_empty()).then_some(Step::Use(uses)));
        Ok(steps)
    }

    /// The simplified position, if it has one part and the sum rule holds.
    fn whole(&self, state: State<W>, turn: Turn) -> Option<State<W>> {
        let (board, rules) = (self.worker.eval.board, self.worker.eval.rules);
        let mut parts = board.parts(supersets::reduce(board, state, state.open));
        parts.next().filter(|_| parts.next().is_none() && !turn.owed && rules.is_unbiased())
    }

    /// Adds the lemmas for `shares` to `uses`. If the line may go on, the share in which the hero
    /// moves gets none, and is returned with the move. While it is `passing`, no lemma that is
    /// already written is looked for.
    fn open(
        &mut self,
        shares: Vec<Share<W>>,
        may_go_on: bool,
        passing: bool,
        uses: &mut Vec<Use>,
    ) -> Result<Option<(Share<W>, Move)>, Halt> {
        // Under her count a line's moves would be added to the bounds of the parts beside it.
        let may_go_on =
            may_go_on && (shares.len() == 1 || self.worker.eval.rules.count != Count::Staller);
        let mut opened = None;
        for (part, mut turn, goal) in shares {
            if may_go_on && turn.mover == goal.hero && (passing || !self.is_free(part, turn, goal))
            {
                match self.choose(part, turn, goal)? {
                    Choice::Wait => turn = turn.next(),
                    Choice::Play(action) => {
                        opened = Some(((part, turn, goal), action));
                        continue;
                    }
                }
            }
            if may_go_on
                && goal.hero == Player::Dominator
                && let Some(pair) = self.worker.eval.pendant(part, turn)
                && (passing || !self.is_free(part, turn, goal))
            {
                uses.extend(self.peel(part, pair, goal)?);
                continue;
            }
            uses.push(self.lemma(part, turn, goal)?);
        }
        Ok(opened)
    }
}
