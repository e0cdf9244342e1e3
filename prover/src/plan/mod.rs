//! The ways to prove a bound on a word, and the words to which each leads.
//!
//! A [`Plan`] is one idea, such as a move or a cut. Its [`Sketch`] spells it out as the steps of a
//! proof, with a [`Leaf`] wherever other bounds have to be used. The search reads the leaves, and the
//! book turns the same sketch into the certificate. Each step's soundness is argued in
//! `docs/theorem-certificates.md`, and the checkers trust none of this.

mod claim;
mod cut;
mod leaf;
mod listing;
mod sketch;

use serde::{Deserialize, Serialize};

pub(crate) use self::claim::Claim;
pub(crate) use self::cut::{Cut, tiles};
pub(crate) use self::leaf::{Leaf, Opener, Shares};
pub(crate) use self::listing::{plans, tilings};
pub(crate) use self::sketch::{End, Sketch};
use crate::word::Set;

/// A plan names a run, or its end, by a vertex in its first or last column. So it can be carried to
/// any word with the same skeleton.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Plan {
    /// The hero claims a vertex or, in a run, the one so many columns further in.
    Move { vertex: u8, depth: usize },
    /// The parts are bounded one by one, after a cut if there is one.
    Sum { cut: Option<Cut>, opener: Opener },
    /// Each of the opponent's options is answered.
    Replies,
    /// A run's shortest case is taken apart from the rest.
    Lengthen { vertex: u8 },
    /// So, and the longer case has some columns at this end written out. That moves the run's middle.
    Trim { vertex: u8, depth: usize },
    /// Staller gives up a fixed set.
    Forgo(Set),
    /// Staller plays as if the run were a ring.
    Join,
    /// The hero claims the vertex of this one's row that is so many columns past the run's middle,
    /// for an even number of further periods and for an odd one.
    Halve { vertex: u8, offsets: [i8; 2] },
}

impl Plan {
    pub fn renamed(self, names: &[u8]) -> Self {
        let name = |vertex: u8| names[usize::from(vertex)];
        match self {
            Self::Move { vertex, depth } => Self::Move { vertex: name(vertex), depth },
            Self::Sum { cut, opener } => Self::Sum {
                cut: cut.map(|cut| Cut {
                    corner: name(cut.corner),
                    deeper: cut.deeper.renamed(names),
                    ..cut
                }),
                opener: match opener {
                    Opener::Finite => Opener::Finite,
                    Opener::Run(vertex) => Opener::Run(name(vertex)),
                },
            },
            Self::Lengthen { vertex } => Self::Lengthen { vertex: name(vertex) },
            Self::Halve { vertex, offsets } => Self::Halve { vertex: name(vertex), offsets },
            Self::Trim { vertex, depth } => Self::Trim { vertex: name(vertex), depth },
            Self::Forgo(set) => Self::Forgo(set.renamed(names)),
            Self::Replies | Self::Join => self,
        }
    }
}
