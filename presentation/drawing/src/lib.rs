//! Pictures of a game: where its vertices go, and figures of its states in SVG and TikZ.
//!
//! ```
//! use mbd_drawing::{Figure, Layout, Notation, Panel};
//! use mbd_engine::{Engine, Limits, Problem};
//!
//! let problem = Problem::named("ladder:3")?;
//! assert_eq!(Layout::of(&problem).size, (2.0, 1.0));
//!
//! let explanation = Engine::new(1 << 20).analyse(&problem, &Limits::default())?;
//! let notation = Notation::new(problem);
//! let openings = explanation.openings.as_deref().unwrap_or_default();
//! let panel = Panel::of_state(&notation, &explanation.start, openings);
//! assert!(Figure::new(&notation, vec![panel]).svg().contains(">u2</text>"));
//! assert!(Figure::explaining(&notation, &[explanation]).tikz().contains("Dominator wins"));
//! # Ok::<(), mbd_engine::Error>(())
//! ```
//!
//! Like the engine it opens no file, so it also runs as WebAssembly.

mod boards;
mod coordinates;
mod figure;
mod latex;
mod layout;
mod notation;
mod panels;
mod points;
mod screen;
mod sheet;
mod stress;
mod strips;
pub mod svg;
mod tikz;

pub use boards::Board;
pub use figure::{Figure, Panel, Vertex, label_angles};
pub use latex::latex;
pub use layout::Layout;
pub use notation::{Names, Notation, Status};
