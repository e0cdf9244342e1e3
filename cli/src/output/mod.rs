//! Printing rows as they come, and progress. `mbd_report` writes the text.

pub mod activity;
mod console;
mod thresholds;

use std::io;

use itertools::Itertools;
use mbd_report::format::Format;
use mbd_report::rows::Writer;
use mbd_report::table::Detail;
use mbd_runner::Row;
use mbd_runner::percolation::Row as GameRow;

use crate::message::{show, show_line};

pub use console::{Console, Pace};
pub use thresholds::{print as print_thresholds, prove_hints};

/// Prints the rows of both games, each under its own heading.
pub fn print(format: Format, detail: Detail, rows: &[Row], games: &[GameRow]) -> io::Result<()> {
    if !rows.is_empty() || games.is_empty() {
        let in_order = if matches!(format, Format::Json | Format::Csv) { None } else { by_n(rows) };
        let rows = in_order.as_deref().unwrap_or(rows);
        let questions: Vec<_> = rows.iter().map(|row| &row.question).collect();
        let mut writer = Writer::new(format, detail, &questions);
        rows.iter().try_for_each(|row| show(writer.row(row)))?;
        show(writer.finish())?;
        thresholds::print(rows, &[], format)?;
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
    let mut writer = Writer::new(format, detail, &[]);
    games.iter().try_for_each(|row| show(writer.game(row)))?;
    show(writer.finish_games())
}
