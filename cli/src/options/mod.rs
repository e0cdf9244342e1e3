//! The options that several commands share, and the requests and settings that they make.

mod game;
pub mod input;
mod rules;
mod running;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

pub use game::{GameArgs, SearchArgs};
pub use input::InputArgs;
pub use rules::{First, RuleArgs, RuleLists, StartArgs};
pub use running::{DEFAULT_STORE, LimitArgs, RunArgs, StoreArgs, read_store, size};

/// The values of an option, each with its name and its help, which may be empty.
pub type Choices<T> = &'static [(T, &'static str, &'static str)];

pub fn one_of<T: Copy + Send + Sync>(choices: Choices<T>) -> impl TypedValueParser<Value = T> {
    let listed = choices.iter().map(|&(_, name, help)| match help {
        "" => PossibleValue::new(name),
        _ => PossibleValue::new(name).help(help),
    });
    PossibleValuesParser::new(listed).map(move |name| {
        choices.iter().find(|choice| choice.1 == name).expect("the name is listed").0
    })
}
