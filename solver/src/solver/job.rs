//! What every way of solving is given, and what it gives back.

use mbd_core::Control;

use crate::direct::Aim;
use crate::proof::{Halt, Lemmas, Sink, first_of};
use crate::range::Range;

/// What is wanted of a search, and who hears of its bounds.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub aim: Aim,
    pub control: &'a Control,
    pub report: &'a (dyn Fn(Range) + Sync),
}

impl<'a> Job<'a> {
    pub fn unheard(control: &'a Control) -> Self {
        Self { aim: Aim::Value, control, report: &|_| () }
    }
}

/// Where a proof's lemmas go.
#[derive(Clone, Copy)]
pub(crate) struct Pen<'a, 's> {
    pub lemmas: &'a Lemmas,
    pub sink: &'a Sink<'s>,
    pub control: &'a Control,
    /// For an outline, about how many lemmas are left unproved.
    pub gaps: Option<u64>,
}

/// Bounds and, if they meet and the value was wanted, a best first turn.
pub(crate) type Found = (Range, Option<Vec<usize>>);

/// What several threads have found.
pub(super) fn together(results: Vec<Found>) -> Found {
    let range = results.iter().fold(Range::UNKNOWN, |range, result| range.meet(result.0));
    (range, results.into_iter().find_map(|result| result.1))
}

/// The result of the thread that finished.
pub(super) fn finished<T>(results: Vec<Result<T, Halt>>) -> Result<T, Halt> {
    first_of(results).map_err(|_| Halt::Untrue)?.ok_or(Halt::Stopped)
}
