//! Printing the percolation game's rows: their fields and their table.

use std::io::{self, Write};

use indicatif::HumanCount;
use mbd_runner::percolation::{Row, bias, kind};
use serde_json::{Value, json};

use super::grid::{Cell, Column, Grid};
use super::{Data, Detail, Format, interval};
use crate::drawing::rounds::chart;

/// A row's fields in JSON and CSV. Scripts rely on them: only ever append.
pub fn fields(row: &Row) -> Value {
    json!({
        "bias": bias(row.game),
        "boost": row.game.boost,
        "game": kind(row.game.kind),
        "status": if row.value().is_some() { "solved" } else { "bounded" },
        "value": row.value(),
        "lower": row.lower,
        "upper": row.upper,
        "verified": row.proof.as_ref().map(|_| "certificate"),
        "nodes": row.nodes,
        "seconds": (row.seconds * 1e6).round() / 1e6,
        "new_nodes": row.new_nodes,
        "version": row.version,
    })
}

/// Prints rows to standard output as they come.
pub enum RoundsPrinter {
    Chart(Vec<Row>),
    Data(Data),
    Table(Grid, Detail),
}

impl RoundsPrinter {
    pub fn new(format: Format, detail: Detail) -> Self {
        let right = |title, width| Column { title, width, right: true };
        let game = Column { title: "game", width: 11, right: false };
        let mut columns =
            vec![game, right("bias", 5), right("boost", 0), right("Breaker wins in round", 0)];
        if detail == Detail::Work {
            columns.extend([right("verified", 0), right("nodes", 11), right("seconds", 8)]);
        }
        match format {
            Format::Json | Format::Csv => Self::Data(Data::new(format)),
            Format::Svg => Self::Chart(Vec::new()),
            _ => Self::Table(Grid::new(format, columns), detail),
        }
    }

    /// Prints all of `rows`, and ends the output.
    pub fn print(mut self, rows: &[Row]) -> io::Result<()> {
        rows.iter().try_for_each(|row| self.row(row))?;
        self.finish()
    }

    pub fn row(&mut self, row: &Row) -> io::Result<()> {
        match self {
            Self::Chart(rows) => rows.push(row.clone()),
            Self::Data(data) => data.print(&fields(row))?,
            Self::Table(grid, detail) => grid.line(&cells(row, *detail))?,
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Chart(rows) => io::stdout().write_all(chart(&rows).to_string().as_bytes()),
            Self::Data(_) => Ok(()),
            Self::Table(grid, _) => grid.finish(),
        }
    }
}

fn cells(row: &Row, detail: Detail) -> Vec<Cell> {
    let game = [kind(row.game.kind).to_owned(), bias(row.game), row.game.boost.to_string()];
    let mut cells = Vec::from(game.map(Cell::Text));
    cells.push(Cell::Math(interval(row.bounds())));
    if detail == Detail::Work {
        let verified = if row.proof.is_some() { "yes" } else { "no" }.to_owned();
        let work = [verified, HumanCount(row.nodes).to_string(), format!("{:.3}", row.seconds)];
        cells.extend(work.map(Cell::Text));
    }
    cells
}
