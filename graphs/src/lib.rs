//! Graphs by name: the families that `mbd` knows, ranges over them, strips, and graph files.
//!
//! ```
//! use mbd_graphs::{Mark, Pattern, Spec};
//!
//! let mut graph = "ladder:3".parse::<Spec>()?.build()?;
//! graph.mark(Mark::Staller, "v2")?;
//! assert_eq!(graph.labels(), ["u1", "v1", "u2", "v2", "u3", "v3"]);
//! assert_eq!(graph.staller(), [3]);
//!
//! let pattern: Pattern = "x:2..6..2".parse()?;
//! let names: Vec<String> = pattern.specs().map(|spec| spec.to_string()).collect();
//! assert_eq!(names, ["X:2", "X:4", "X:6"]);
//! # Ok::<(), mbd_graphs::Error>(())
//! ```

mod braces;
mod column;
mod connection;
mod distances;
mod error;
mod families;
mod files;
mod frozen;
mod graph;
pub mod graph6;
mod limits;
mod parse;
mod pattern;
mod range;
mod read;
mod resolving;
mod spec;
mod strip;
mod term;

pub use distances::distances;
pub use error::Error;
pub use families::families;
pub use files::{FileContent, Files};
pub use graph::{Graph, Mark};
pub use limits::MAX_ORDER;
pub use pattern::Pattern;
pub use range::Range;
pub use read::{Format, Graphs, Reading, Weights};
pub use spec::Spec;
pub use strip::{Place, Strip, Unfolded};
