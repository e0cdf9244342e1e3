//! Why a certificate is refused, and where.

use std::fmt::{self, Display};

use mbd_core::text::escaped;

/// A fault, shown as in `line 9, lemma 7, rule 1 (replies), after vertex 4, rule 2 (use): ...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    /// From the line down to the rule.
    places: Vec<String>,
    reason: String,
}

impl Rejection {
    /// A fault that has no place yet.
    #[cold]
    pub fn new(reason: impl Display) -> Self {
        Self { places: Vec::new(), reason: escaped(&reason.to_string()) }
    }

    /// Names the larger step in which the fault lies.
    #[cold]
    pub(crate) fn within(mut self, place: impl Display) -> Self {
        self.places.insert(0, place.to_string());
        self
    }
}

/// A fault in the first line.
pub fn in_header(error: impl Display) -> Rejection {
    Rejection::new(error).within("line 1")
}

impl Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.places.is_empty() {
            return f.write_str(&self.reason);
        }
        write!(f, "{}: {}", self.places.join(", "), self.reason)
    }
}

impl std::error::Error for Rejection {}

/// Unless the condition holds, returns a rejection with the reason that follows it.
macro_rules! need {
    ($condition:expr, $($reason:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Rejection::new(format_args!($($reason)+)));
        }
    };
}
pub(crate) use need;
