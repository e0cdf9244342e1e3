//! Theorems in words and pictures: a [`Statement`] in one line, and a [`WriteUp`] of its proof.
//! A [`Tour`] shows the proof in a certificate, and [`Claims`] words a certificate of single values.
//! [`reasons`] finds and tells a short argument for one value.
//!
//! ```
//! use mbd_engine::{Count, Engine, Limits, StripProblem};
//! use mbd_prose::{Statement, WriteUp};
//!
//! let problem = StripProblem::new("path:n".parse()?);
//! let found = Engine::new(16 << 20).prove(&problem, &Limits::default(), &|_| ())?;
//! let statement = Statement::checked(&found.theorems[0], Count::Dominator);
//! assert!(statement.to_string().starts_with("path:n, Dominator first: "));
//! assert!(WriteUp::new(&problem, &found, &[statement])?.markdown().contains("Lemma 1"));
//! # Ok::<(), mbd_engine::Error>(())
//! ```
//!
//! Like the engine it opens no file, so it also runs as WebAssembly.

mod claims;
pub mod phrases;
pub mod reasons;
mod statement;
mod write_up;

pub use claims::Claims;
pub use statement::{Piece, Statement, Status, Unconfirmed, outcome, promise, stated_strip};
pub use write_up::{Tour, WriteUp, markdown_text, sentences};
