//! The library under every front end of `mbd`: build or parse a graph, solve it, analyse its moves,
//! certify the value and check the certificate.
//!
//! ```
//! use mbd_engine::{Control, Engine, Graph, Limits, Problem, Value, check};
//!
//! let square = Graph::from_edges(["a", "b", "c", "d"], [(0, 1), (1, 2), (2, 3), (3, 0)])?;
//! let (square, ladder) = (Problem::new(square), Problem::named("ladder:5")?);
//! let (engine, limits) = (Engine::new(64 << 20), Limits::default());
//!
//! assert_eq!(engine.solve(&square, &Control::default())?.bounds.exact(), Some(Value::Finite(2)));
//! let openings = engine.analyse(&ladder, &limits)?.openings.unwrap();
//! assert_eq!(openings.iter().filter(|opening| opening.optimal == Some(true)).count(), 8);
//! let certificate = engine.certify(&ladder, &limits)?.unwrap();
//! assert_eq!(Value::from(check(&certificate[..])?[0].value), Value::Finite(4));
//! # Ok::<(), mbd_engine::Error>(())
//! ```
//!
//! Nothing here opens a file, starts a thread or writes to a terminal, so it also runs as
//! WebAssembly. A search polls its [`Limits`], and when one is reached returns what it has proven.

mod analysis;
mod certifier;
mod duel;
mod engine;
mod error;
mod induction;
mod problem;
mod state;
mod theorems;

pub use analysis::{Advice, Explanation, MAX_TURNS, Opening};
pub use certifier::{Certifier, check};
pub use duel::Duel;
pub use engine::Engine;
pub use error::Error;
pub use induction::Induction;
pub use induction::strategy::{PlayError, Setting, Strategy};
pub use induction::unroll::{UnrollError, unroll};
pub use mbd_certificate::Claim;
pub use mbd_core::{
    Bias, Bounds, Control, Count, Game, Limits, Method, Player, Position, Rules, SearchControl,
    Skip, Stop, Value, Variant,
};
pub use mbd_graphs::{Format, Graph, Mark, Strip};
pub use mbd_prover::{Notebook, Obstacle, Place, Progress};
pub use mbd_solver::Outcome;
pub use problem::Problem;
pub use state::{Illegal, State, Turn};
pub use theorems::{StripProblem, Theorems};
