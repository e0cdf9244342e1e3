//! The options that several commands share, and the requests and settings that they make.

mod game;
pub mod input;
mod rules;
mod running;

use std::fmt::Display;

use clap::builder::{PossibleValue, PossibleValuesParser, Resettable, TypedValueParser};
use mbd_report::format::Format;
use mbd_report::wording::{self, ALIASES};

pub use game::{GameArgs, SearchArgs};
pub use input::InputArgs;
pub use rules::{FIRSTS, First, RuleArgs, RuleLists, StartArgs};
pub use running::{DEFAULT_STORE, LimitArgs, RunArgs, StoreArgs, read_store};

/// The values of an option, each with its help, which may be empty.
pub type Choices<T> = &'static [(T, &'static str)];

/// A parser for values that are spelled as they are displayed.
pub fn one_of<T: Copy + Display + Send + Sync>(
    all: Choices<T>,
) -> impl TypedValueParser<Value = T> {
    spelled(all, T::to_string)
}

/// As [`one_of`], where their other names may stand for the players.
pub fn who<T: Copy + Display + Send + Sync>(all: Choices<T>) -> impl TypedValueParser<Value = T> {
    let listed = all.iter().map(|&(value, help)| {
        let alias = ALIASES.iter().filter(|(word, ..)| *word == value.to_string());
        possible(value.to_string(), help).aliases(alias.map(|&(_, alias, _)| alias))
    });
    PossibleValuesParser::new(listed).map(move |typed| {
        let meant = ALIASES.iter().find(|(_, alias, _)| *alias == typed);
        let meant = meant.inspect(|&&(.., names)| wording::adopt(names));
        let word = meant.map_or(typed.as_str(), |&(word, ..)| word);
        all.iter().find(|choice| choice.0.to_string() == word).expect("it is listed").0
    })
}

fn possible(word: String, help: &'static str) -> PossibleValue {
    PossibleValue::new(word).help(Resettable::from((!help.is_empty()).then(|| help.into())))
}

pub fn spelled<T: Copy + Send + Sync>(
    all: Choices<T>,
    word: fn(&T) -> String,
) -> impl TypedValueParser<Value = T> {
    let listed = all.iter().map(|&(value, help)| possible(word(&value), help));
    PossibleValuesParser::new(listed)
        .map(move |name| all.iter().find(|choice| word(&choice.0) == name).expect("it is listed").0)
}

/// A parser for the formats of these names.
pub fn formats(names: &'static [&'static str]) -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(names).map(|name| Format::named(&name).expect("it is a format"))
}

/// A parser for the formats that every command has.
pub fn basic_formats() -> impl TypedValueParser<Value = Format> {
    formats(&["text", "json", "csv"])
}
