//! What an escape states, and what each step of its proof needs.

use mbd_certificate::percolation::{Escape, Ref, Step};

use super::earlier;
use super::flow::{Network, UNLIMITED};
use super::lattice::{Edge, Edges, VERTICES};
use crate::rejection::{Result, need, reject};

/// With these edges claimed, Breaker has not won after so many more turns.
pub struct Escaped {
    pub bias: [u8; 2],
    pub maker: Edges,
    pub breaker: Edges,
    /// How many more edges Maker claims in this round.
    pub left: u16,
    pub rounds: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// Unclaimed, with this level. There are at most 255 hands.
    Level(u8),
    Maker,
    Breaker,
}

/// All of a position but its edges.
#[derive(Clone)]
struct Counts {
    hands: Vec<u8>,
    left: u16,
    rounds: u8,
    /// How many edges Breaker is known to have.
    named: usize,
    /// A box that holds every edge that matters.
    radius: i32,
}

/// The second proof of a split, which is still to come.
struct Pending {
    edge: Edge,
    counts: Counts,
    changes: usize,
}

/// A walk through one proof.
struct Walk<'a> {
    proved: &'a [Escaped],
    network: &'a mut Network,
    bias: [u8; 2],
    board: Vec<State>,
    /// Each change to the board on the way here, with the state before it.
    changes: Vec<(Edge, State)>,
    counts: Counts,
    pending: Vec<Pending>,
}

pub fn check(
    proved: &[Escaped],
    network: &mut Network,
    beginning: &[Step],
    line: &Escape,
) -> Result<Escaped> {
    let &Escape { bias, left, rounds, .. } = line;
    need!(!bias.contains(&0), "a side of the bias is 0");
    need!(left <= 510, "`left` is more than 510");
    let (maker, breaker) = Edges::claimed(&line.maker, &line.breaker)?;
    let mut walk = Walk {
        proved,
        network,
        bias,
        board: vec![State::Level(0); 2 * VERTICES],
        changes: Vec::new(),
        counts: Counts { hands: Vec::new(), left, rounds, named: line.breaker.len(), radius: 0 },
        pending: Vec::new(),
    };
    maker.iter().for_each(|edge| walk.set(edge, State::Maker));
    breaker.iter().for_each(|edge| walk.set(edge, State::Breaker));
    let mut finished = false;
    for (number, &step) in (1..).zip(beginning.iter().chain(&line.proof)) {
        need!(!finished, "step {number} follows the end of the proof");
        let closed = walk.step(step).map_err(|r| r.within(format!("step {number}")))?;
        finished = closed && !walk.resume();
    }
    need!(finished, "the proof is unfinished");
    Ok(Escaped { bias, maker, breaker, left, rounds })
}

impl Walk<'_> {
    fn set(&mut self, edge: Edge, state: State) {
        self.changes.push((edge, std::mem::replace(&mut self.board[edge.index()], state)));
        self.counts.radius = self.counts.radius.max(edge.radius());
    }

    /// Goes on to the second proof of the latest split that lacks one, if any does.
    fn resume(&mut self) -> bool {
        let Some(Pending { edge, counts, changes }) = self.pending.pop() else {
            return false;
        };
        for (changed, before) in self.changes.drain(changes..).rev() {
            self.board[changed.index()] = before;
        }
        self.counts = counts;
        self.set(edge, State::Level(self.counts.hands.len() as u8));
        true
    }

    /// The hand that an edge is open to. The edge must be unclaimed.
    fn open_to(&self, edge: Edge) -> Result<Option<usize>> {
        let State::Level(level) = self.board[edge.index()] else { reject!("{edge} is claimed") };
        Ok((level.into()..self.counts.hands.len()).find(|&hand| self.counts.hands[hand] != 0))
    }

    /// Applies a step, and tells whether it closes its branch.
    fn step(&mut self, step: Step) -> Result<bool> {
        match step {
            Step::Split(number) => {
                let edge = Edge::new(number)?;
                let Some(hand) = self.open_to(edge)? else { reject!("{edge} is open to no hand") };
                let (counts, changes) = (self.counts.clone(), self.changes.len());
                self.pending.push(Pending { edge, counts, changes });
                self.set(edge, State::Breaker);
                self.counts.hands[hand] -= 1;
                self.counts.named += 1;
            }
            Step::Move(number) => {
                let edge = Edge::new(number)?;
                need!(self.counts.left > 0, "Maker has no edge left in this round");
                need!(self.open_to(edge)?.is_none(), "{edge} is open to a hand");
                self.set(edge, State::Maker);
                self.counts.left -= 1;
            }
            Step::Wait => {
                need!(self.counts.rounds > 0, "no round is left");
                self.counts.hands.push(self.bias[1]);
                self.counts.rounds -= 1;
                self.counts.left = self.bias[0].into();
            }
            Step::Flow => self.flow()?,
            Step::Use(reference) => self.use_escape(reference)?,
        }
        Ok(matches!(step, Step::Flow | Step::Use(_)))
    }

    fn flow(&mut self) -> Result {
        let Counts { ref hands, rounds, radius, .. } = self.counts;
        let unnamed: u32 = hands.iter().map(|&hand| u32::from(hand)).sum();
        let his = unnamed + u32::from(self.bias[1]) * u32::from(rounds);
        // From this level on, an edge is open to no hand.
        let safe = hands.iter().rposition(|&hand| hand != 0).map_or(0, |last| last + 1);
        let flow = self.network.greatest(radius, his + 1, |edge| match self.board[edge.index()] {
            State::Breaker => 0,
            State::Level(level) if rounds > 0 || usize::from(level) < safe => 1,
            State::Level(_) | State::Maker => UNLIMITED,
        });
        need!(flow > his, "the flow is {flow}, and Breaker can claim {his} more edges");
        Ok(())
    }

    fn use_escape(&self, reference: Ref) -> Result {
        let (other, symmetry) = earlier(self.proved, "escape", reference)?;
        let (number, counts) = (reference.0, &self.counts);
        need!(counts.hands.iter().all(|&hand| hand == 0), "Breaker has unnamed edges");
        need!(other.bias == self.bias, "escape {number} has another bias");
        need!(other.left <= counts.left, "escape {number} leaves Maker more edges");
        need!(other.rounds >= counts.rounds, "escape {number} has fewer rounds");
        let state = |edge: Edge| self.board[edge.image(symmetry).index()];
        need!(
            other.maker.iter().all(|edge| state(edge) == State::Maker),
            "Maker lacks an edge of escape {number}"
        );
        let shared = other.breaker.iter().filter(|&edge| state(edge) == State::Breaker).count();
        need!(shared == counts.named, "Breaker has an edge that he lacks in escape {number}");
        Ok(())
    }
}
