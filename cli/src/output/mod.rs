//! Printing rows. `data` and `grid` know the formats and no game; `fields` and `table` say what a
//! row of the domination game puts in them, and `rounds` a row of the percolation game.

mod chart;
mod data;
mod fields;
mod grid;
mod latex;
mod rounds;
pub mod svg;
mod table;

use std::io::{self, Write};

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use mbd_runner::{Question, Row, percolation};

use crate::console::say;

pub use data::{Data, formula_guard};
pub use fields::{NAMES as FIELD_NAMES, limits, of as row_fields};
pub use grid::{Cell, Column, Grid};
pub use latex::latex;
pub use rounds::{Rounds, fields as game_fields};
pub use table::{Detail, interval};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
    Markdown,
    Latex,
    Svg,
    /// For a census alone.
    #[value(skip)]
    Graph6,
}

impl Format {
    /// A parser for the formats that every command has.
    pub fn basic() -> impl TypedValueParser<Value = Self> {
        let names = PossibleValuesParser::new(["text", "json", "csv"]);
        names.try_map(|name| Self::from_str(&name, false))
    }
}

/// Prints the rows of both games, each under its own heading.
pub fn print(
    format: Format,
    detail: Detail,
    rows: &[Row],
    games: &[percolation::Row],
) -> io::Result<()> {
    if !rows.is_empty() || games.is_empty() {
        let questions: Vec<_> = rows.iter().map(|row| &row.question).collect();
        let mut printer = Printer::new(format, detail, &questions);
        rows.iter().try_for_each(|row| printer.row(row))?;
        printer.finish(rows)?;
    }
    if games.is_empty() {
        return Ok(());
    }
    if !rows.is_empty() && format != Format::Json {
        writeln!(io::stdout())?;
    }
    Rounds::new(format, detail).print(games)
}

/// Prints rows to standard output as they come.
pub struct Printer {
    format: Format,
    sink: Sink,
}

enum Sink {
    Chart,
    Data(Data),
    Table(table::Table),
}

impl Printer {
    /// `questions` are the rows to come, in order; a table takes its columns from them.
    pub fn new(format: Format, detail: Detail, questions: &[&Question]) -> Self {
        let sink = match format {
            Format::Json | Format::Csv => Sink::Data(Data::new(format)),
            Format::Svg => Sink::Chart,
            _ => Sink::Table(table::Table::new(format, detail, questions)),
        };
        Self { format, sink }
    }

    pub fn row(&mut self, row: &Row) -> io::Result<()> {
        match &mut self.sink {
            Sink::Chart => Ok(()),
            Sink::Data(data) => data.print(&fields::of(row)),
            Sink::Table(table) => table.row(row),
        }
    }

    /// Ends the output with the thresholds among `rows`: after a text table, and otherwise on
    /// standard error, where they spoil no file.
    pub fn finish(self, rows: &[Row]) -> io::Result<()> {
        match self.sink {
            Sink::Chart => chart::print(rows)?,
            Sink::Data(mut data) => data.header(fields::NAMES)?,
            Sink::Table(table) => table.finish()?,
        }
        let lines: Vec<_> = mbd_runner::thresholds(rows).iter().map(|s| s.to_string()).collect();
        if lines.is_empty() {
            return Ok(());
        }
        let text = format!("Thresholds:\n  {}", lines.join("\n  "));
        if self.format == Format::Text {
            return writeln!(io::stdout(), "\n{text}");
        }
        say(text);
        Ok(())
    }
}
