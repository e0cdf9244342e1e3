//! The values of `--format`. Each command takes some of them.

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
    Markdown,
    Latex,
    Svg,
    #[value(alias = "pgfplots")]
    Tikz,
    Graph6,
}

impl Format {
    /// A parser for the formats of these names.
    pub fn among(names: &'static [&'static str]) -> impl TypedValueParser<Value = Self> {
        PossibleValuesParser::new(names).try_map(|name| Self::from_str(&name, false))
    }

    /// A parser for the formats that every command has.
    pub fn basic() -> impl TypedValueParser<Value = Self> {
        Self::among(&["text", "json", "csv"])
    }

    pub fn name(self) -> String {
        self.to_possible_value().expect("no format is skipped").get_name().to_owned()
    }
}
