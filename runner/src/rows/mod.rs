//! A row of results: the question that it asks, and what is known of the answer.

mod answer;
mod bias_row;
mod bias_threshold;
mod board;
mod numbered;
pub(crate) mod percolation;
mod question;
mod thresholds;
mod variant;

pub(crate) use answer::tighter;
pub use answer::{Answer, Certified, Row, Work};
pub use bias_row::BiasRow;
pub use bias_threshold::{BiasThreshold, Bracket};
pub use board::Board;
pub use numbered::{one_family, templates};
pub(crate) use question::MarkedGraph;
pub use question::{Marks, Question, own_names};
pub use thresholds::{Run, Series, families, series, thresholds};
pub use variant::Variants;
