//! The steps of an argument. Sets are named by their places in the starting position.

use std::rc::Rc;

use mbd_core::{Count, Player, Rules, Value};

/// The length of a claim: any argument that could be printed in its place is shorter.
const CLAIM: usize = 10_000;

/// What is to be shown of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    /// Whose strategy it is.
    pub hero: Player,
    /// On the turns still to come: from above if the hero is the minimiser, and else from below.
    pub bound: Value,
    /// Who is to move.
    pub mover: Player,
}

impl Goal {
    /// The goal after the mover's turn.
    pub(crate) fn next(self, rules: Rules) -> Self {
        let is_counted = rules.count != Count::None && self.mover == rules.minimiser();
        let bound = match self.bound {
            Value::Finite(turns) if is_counted => Value::Finite(turns.saturating_sub(1)),
            bound => bound,
        };
        Self { bound, mover: self.mover.opponent(), ..self }
    }

    pub(crate) fn is_met_by(self, value: Value, rules: Rules) -> bool {
        if self.hero == rules.minimiser() { value <= self.bound } else { value >= self.bound }
    }
}

/// A goal, and why it is met.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument {
    /// What is shown.
    pub goal: Goal,
    /// The first step, which holds the later ones.
    pub step: Step,
}

/// One step. A turn may name fewer vertices than the bias asks for; any others will do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// The hero has won.
    Won,
    /// The turns that the bound asks for have been made.
    Reached,
    /// Disjoint groups, each with one vertex more than Staller's turn. Every set holds one.
    Pairing(Vec<Vec<usize>>),
    /// Sets with no free vertex in common, each of which needs a vertex of Dominator's.
    Packing(Vec<usize>),
    /// Disjoint sets that Staller can fill in one turn, and more than Dominator can hit in his.
    Traps(Vec<usize>),
    /// Fewer vertices than this do not hit all the sets.
    Transversal(usize),
    /// Every set has at least so many free vertices.
    Smallest(usize),
    /// The Erdős–Selfridge criterion holds of the minimal sets, which have these sizes.
    Potential(Vec<usize>),
    /// The hero takes this turn.
    Move(Vec<usize>, Rc<Argument>),
    /// Dominator has to claim the last free vertex of a set.
    Forced {
        /// The vertex.
        vertex: usize,
        /// The set.
        set: usize,
        /// What follows.
        then: Rc<Argument>,
    },
    /// The hero plays disjoint parts each by itself. Staller may choose just one.
    Parts(Vec<Part>),
    /// The opponent's turns within the minimal sets.
    Replies {
        /// Those that are answered.
        cases: Vec<Case>,
        /// Each vertex that needs no answer, and one that lies in all of its minimal sets.
        inferior: Vec<(usize, usize)>,
    },
    /// The oracle says so, and no reason is given.
    Claim,
}

/// A part of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// Its sets.
    pub sets: Vec<usize>,
    /// Their free vertices.
    pub vertices: Vec<usize>,
    /// The argument about these sets alone.
    pub argument: Rc<Argument>,
}

/// Turns of the opponent that have one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The turns.
    pub replies: Vec<Reply>,
    /// It holds word for word after each.
    pub then: Rc<Argument>,
}

/// A turn of the opponent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// Its vertices.
    pub turn: Vec<usize>,
    /// Its other images under the automorphisms of the minimal sets.
    pub symmetric: Vec<Vec<usize>>,
    /// For each image, an automorphism that takes the turn there, as its cycles of two or more.
    pub symmetries: Vec<Vec<Vec<usize>>>,
}

impl Argument {
    /// How much there is to read and to check, in about the words that it takes.
    pub(crate) fn length(&self) -> usize {
        match &self.step {
            Step::Won | Step::Reached => 0,
            Step::Traps(_) | Step::Smallest(_) => 2,
            Step::Pairing(groups) => 2 + groups.len(),
            Step::Packing(sets) => 2 + sets.len(),
            Step::Potential(_) => 12,
            Step::Transversal(size) => 3 + size * size,
            Step::Move(_, then) | Step::Forced { then, .. } => 3 + then.length(),
            Step::Parts(parts) => parts.iter().map(|part| 6 + part.argument.length()).sum(),
            Step::Replies { cases, .. } => cases.iter().map(|case| 8 + case.then.length()).sum(),
            Step::Claim => CLAIM,
        }
    }

    /// Whether it rests on no claim.
    pub fn is_complete(&self) -> bool {
        match &self.step {
            Step::Move(_, then) | Step::Forced { then, .. } => then.is_complete(),
            Step::Parts(parts) => parts.iter().all(|part| part.argument.is_complete()),
            Step::Replies { cases, .. } => cases.iter().all(|case| case.then.is_complete()),
            step => *step != Step::Claim,
        }
    }
}
