//! Resumable sweeps: which rows to solve, under what limits, and what a store remembers of them.
//!
//! A [`Sweep`] is a request. A [`Plan`] is that request, checked and expanded into positions.
//! [`run`] solves a plan and tells an [`Observer`]; an [`Archive`] reads a store back. Nothing
//! here prints.

pub mod analysis;
mod answer;
mod archive;
mod board;
pub mod census;
mod certifier;
mod claims;
pub mod cluster;
mod error;
mod excerpt;
mod export;
mod keeping;
mod ledger;
mod observer;
pub mod percolation;
mod plan;
mod question;
mod record;
mod run;
mod session;
mod settings;
mod thresholds;
mod upkeep;
mod variant;

pub use answer::{Answer, Row};
pub use archive::{Archive, SweepStatus};
pub use board::Board;
pub use claims::{Proved, check, check_stated};
pub use error::Error;
pub use excerpt::copy_certificates;
pub use export::{Export, Selection};
pub use keeping::Certified;
pub use observer::{Observer, Progress};
pub use plan::{Plan, Sweep};
pub use question::{Marks, Question};
pub use run::{Report, run};
pub use session::Stop;
pub use settings::{Method, Settings};
pub use thresholds::{Run, Series, series, thresholds};
pub use upkeep::{Compacted, Merged, Verified, compact, merge, verify};
pub use variant::{Game, Variant, Variants};
