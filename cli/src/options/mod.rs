//! The options that several commands share, and the requests and settings that they make.

mod game;
pub mod input;
mod rules;
mod running;

use std::fmt::Display;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

pub use game::{GameArgs, SearchArgs};
pub use input::InputArgs;
pub use rules::{First, RuleArgs, RuleLists, StartArgs};
pub use running::{DEFAULT_STORE, LimitArgs, RunArgs, StoreArgs, read_store, size};

/// The values of an option, each with its help, which may be empty.
pub type Choices<T> = &'static [(T, &'static str)];

/// A parser for values that are spelled as they are displayed.
pub fn one_of<T: Copy + Display + Send + Sync>(
    all: Choices<T>,
) -> impl TypedValueParser<Value = T> {
    spelled(all, T::to_string)
}

pub fn spelled<T: Copy + Send + Sync>(
    all: Choices<T>,
    word: fn(&T) -> String,
) -> impl TypedValueParser<Value = T> {
    let listed = all.iter().map(|&(value, help)| match help {
        "" => PossibleValue::new(word(&value)),
        _ => PossibleValue::new(word(&value)).help(help),
    });
    PossibleValuesParser::new(listed)
        .map(move |name| all.iter().find(|choice| word(&choice.0) == name).expect("it is listed").0)
}
