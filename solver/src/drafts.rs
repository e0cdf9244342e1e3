//! The lemmas that the threads of a search are proving together.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use dashmap::DashMap;
use mbd_certificate::Proof;
use mbd_core::Player;

use crate::hypergraph::State;
use crate::turn::Turn;

/// A position's key, the turn, and the hero.
pub(crate) type Subject = (u128, Turn, Player);

/// The lemmas about one board whose replies are being answered, by subject and bound.
pub(crate) type Drafts<const W: usize> = DashMap<(Subject, u8), Arc<Draft<W>>, ahash::RandomState>;

pub(crate) struct Draft<const W: usize> {
    /// Where on the board the first thread met the position.
    pub state: State<W>,
    /// For each group of replies, whether a thread has taken it, and its line.
    pub lines: Vec<(AtomicBool, OnceLock<Proof>)>,
}
