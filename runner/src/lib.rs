//! Resumable sweeps: which rows to solve, under what limits, and what a store remembers of them.
//!
//! A [`Sweep`] is a request. A [`Plan`] is that request, checked and expanded into positions.
//! [`run`] solves a plan and tells an [`Observer`]; an [`Archive`] reads a store back. Nothing
//! here prints.
//!
//! Each module uses only those of the lines above its own:
//!
//! 1. `error`, [`process`], `settings`, and for the files that users name `implied`,
//!    [`keeping`] and `destination`;
//! 2. `rows`: questions and answers;
//! 3. `plan`, `proofs`, `observer`, and [`census`], which solves a stream of graphs;
//! 4. `store`: the records of rows and requests;
//! 5. `session`, one run's store, engine and limits, and `upkeep`, which verifies, merges and compacts;
//! 6. `sweep`, which solves a plan, [`analysis`], which looks inside one game, and [`theorems`];
//! 7. [`cluster`]: any of this work, cut into units.

pub mod analysis;
pub mod census;
pub mod cluster;
mod destination;
mod error;
mod implied;
pub mod keeping;
mod observer;
pub mod percolation;
mod plan;
pub mod process;
mod proofs;
mod rows;
mod session;
mod settings;
mod store;
mod sweep;
pub mod theorems;
mod upkeep;

pub use destination::Destination;
pub use error::Error;
pub use observer::{Observer, Progress};
pub use plan::{Plan, Sweep, parse_biases};
pub use proofs::{Proved, check, check_stated, copy_certificates};
pub use rows::{Answer, Board, Certified, Marks, Question, Row, Variants, Work, own_names};
pub use rows::{BiasRow, BiasThreshold, Bracket};
pub use rows::{Run, Series, families, one_family, series, templates, thresholds};
pub use settings::{Settings, parse_size, parse_time};
pub use store::{Archive, Export, Selection, SweepStatus};
pub use sweep::{Report, domination::run};
pub use upkeep::{Compacted, Merged, Verified, compact, merge, verify};
