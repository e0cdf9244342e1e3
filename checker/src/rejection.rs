//! Why a certificate is refused, and where.

use std::fmt::Display;

use mbd_core::text::escaped;

/// What a check gives. It fails with a rejection, unless another error is named.
pub type Result<T = (), E = Rejection> = std::result::Result<T, E>;

/// A fault, shown as in `line 9, lemma 7, rule 1 (replies), after vertex 4, rule 2 (use): ...`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{places}{reason}")]
pub struct Rejection {
    /// From the line down to the rule, each with the sign that follows it.
    places: String,
    reason: String,
}

impl Rejection {
    /// A fault that has no place yet.
    #[cold]
    pub fn new(reason: impl Display) -> Self {
        Self { places: String::new(), reason: escaped(&reason.to_string()) }
    }

    /// Names the larger step in which the fault lies.
    #[cold]
    pub(crate) fn within(mut self, place: impl Display) -> Self {
        let sign = if self.places.is_empty() { ":" } else { "," };
        self.places = format!("{place}{sign} {}", self.places);
        self
    }
}

/// A fault in the first line.
pub fn in_header(error: impl Display) -> Rejection {
    Rejection::new(error).within("line 1")
}

/// Returns a rejection with this reason.
macro_rules! reject {
    ($($reason:tt)+) => { return Err($crate::Rejection::new(format_args!($($reason)+))) };
}

/// Unless the condition holds, returns a rejection with the reason that follows it.
macro_rules! need {
    ($condition:expr, $($reason:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            $crate::rejection::reject!($($reason)+);
        }
    };
}
pub(crate) use {need, reject};
