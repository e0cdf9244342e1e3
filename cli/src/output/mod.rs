//! Printing rows. `data` and `grid` know the formats and no game; `fields` and `table` say what a
//! row of the domination game puts in them, and `percolation` a row of the percolation
//! game. A census and an explanation have writers of their own.

pub mod census_rows;
pub mod census_summary;
mod console;
mod data;
pub mod explanation;
mod fields;
mod format;
mod grid;
pub mod notation;
pub mod panels;
mod percolation;
mod table;

use std::io::{self, Write};

use mbd_runner::{Question, Row};

use crate::drawing::chart;
use crate::message::say;

pub use console::{Console, describe};
pub use data::Data;
pub use fields::{limits, of as row_fields};
pub use format::Format;
pub use grid::{Cell, Column, Grid};
pub use notation::{Notation, interval};
pub use percolation::{RoundsPrinter, fields as game_fields};
pub use table::Detail;

/// Prints the rows of both games, each under its own heading.
pub fn print(
    format: Format,
    detail: Detail,
    rows: &[Row],
    games: &[mbd_runner::percolation::Row],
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
    RoundsPrinter::new(format, detail).print(games)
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
