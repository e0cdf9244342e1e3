//! Printing rows as they come, and progress. `mbd_report` writes the text.

pub mod activity;
mod console;
mod thresholds;

use std::io;

use itertools::Itertools;
use mbd_report::data::Data;
use mbd_report::fields::{NAMES, row_fields};
use mbd_report::format::Format;
use mbd_report::grid::Grid;
use mbd_report::percolation::game_fields;
use mbd_report::table::Detail;
use mbd_report::{percolation, table};
use mbd_runner::percolation::Row as GameRow;
use mbd_runner::{Plan, Question, Row};

use crate::message::{show, show_line};

pub use console::Console;
pub use thresholds::{print as print_thresholds, prove_hints};

/// Prints the rows of both games, each under its own heading.
pub fn print(format: Format, detail: Detail, rows: &[Row], games: &[GameRow]) -> io::Result<()> {
    if !rows.is_empty() || games.is_empty() {
        let in_order = if matches!(format, Format::Json | Format::Csv) { None } else { by_n(rows) };
        let rows = in_order.as_deref().unwrap_or(rows);
        let questions: Vec<_> = rows.iter().map(|row| &row.question).collect();
        let mut printer = Printer::new(format, detail, &questions);
        rows.iter().try_for_each(|row| printer.row(row))?;
        printer.finish(rows, &[])?;
    }
    if games.is_empty() {
        return Ok(());
    }
    if !rows.is_empty() && format != Format::Json {
        show_line("")?;
    }
    print_games(format, detail, games)
}

/// The rows by rising n, if they are one family's.
fn by_n(rows: &[Row]) -> Option<Vec<Row>> {
    let (_, ns) = mbd_runner::one_family(&rows.iter().map(|row| &row.question).collect_vec())?;
    Some(ns.into_iter().zip(rows).sorted_by_key(|&(n, _)| n).map(|(_, row)| row.clone()).collect())
}

pub fn print_games(format: Format, detail: Detail, games: &[GameRow]) -> io::Result<()> {
    let mut printer = Printer::new(format, detail, &[]);
    games.iter().try_for_each(|row| printer.game(row))?;
    printer.finish_games()
}

/// Prints the rows of one of the two games to standard output as they come.
pub struct Printer {
    format: Format,
    detail: Detail,
    data: Data,
    table: table::Table,
    games: Grid,
}

impl Printer {
    /// `questions` are the domination rows to come, in order; a table takes its columns from them.
    pub fn new(format: Format, detail: Detail, questions: &[&Question]) -> Self {
        Self::asking(format, detail, questions, Vec::new())
    }

    /// For the rows of `plan`, with their work.
    pub fn of_plan(format: Format, plan: &Plan) -> Self {
        let questions: Vec<_> = plan.questions().collect();
        Self::asking(format, Detail::Work, &questions, plan.at_most().collect())
    }

    fn asking(
        format: Format,
        detail: Detail,
        questions: &[&Question],
        at_most: Vec<Option<u32>>,
    ) -> Self {
        let table = table::Table::new(format, detail, questions, at_most);
        let games = Grid::new(format, percolation::columns(detail));
        Self { format, detail, data: Data::new(format), table, games }
    }

    pub fn row(&mut self, row: &Row) -> io::Result<()> {
        match self.format {
            Format::Json | Format::Csv => show(self.data.object(&row_fields(row))),
            _ => show(self.table.row(row)),
        }
    }

    pub fn game(&mut self, row: &GameRow) -> io::Result<()> {
        match self.format {
            Format::Json | Format::Csv => show(self.data.object(&game_fields(row))),
            _ => show(self.games.line(&percolation::cells(row, self.detail))),
        }
    }

    pub fn finish_games(self) -> io::Result<()> {
        show(self.games.finish())
    }

    /// Ends the output with the thresholds among `rows`, and these hints about them.
    pub fn finish(mut self, rows: &[Row], hints: &[String]) -> io::Result<()> {
        match self.format {
            Format::Json | Format::Csv => show(self.data.header(NAMES))?,
            _ => show(self.table.finish())?,
        }
        thresholds::print(rows, hints, self.format)
    }
}
