//! Short arguments for a bound on a game's value, of the kind that a paper would give.
//!
//! A certificate is the first proof that the search finds. An [`Argument`] is chosen for a reader.
//! Its steps are sound for the reasons in `docs/certificates.md`, and an [`Oracle`] says which moves
//! keep the bound. Each module uses only those above it.
//!
//! | module | holds |
//! | --- | --- |
//! | `sets` | a position whose sets keep their numbers |
//! | `argument` | the steps, and how long they are to read |
//! | `symmetry` | automorphisms of a position |
//! | `endings` | pairings, packings and the other steps that need no further play |
//! | `search` | the choice of moves, parts and cases |

mod argument;
mod endings;
mod search;
mod sets;
mod symmetry;

pub use argument::{Argument, Case, Goal, Part, Reply, Step};
pub use search::{MAX_SETS, Oracle, argue};
