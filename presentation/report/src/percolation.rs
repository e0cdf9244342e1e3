//! Printing the percolation game's rows: their fields and their table.

use indicatif::HumanCount;
use mbd_runner::percolation::{Row, bias, kind};
use serde_json::{Value, json};

use crate::grid::{Cell, Column};
use crate::notation::interval;
use crate::table::Detail;

/// The title of the values.
pub const ROUND: &str = "Breaker wins in round";

/// A row's fields in JSON and CSV. Scripts rely on them: only ever append.
pub fn game_fields(row: &Row) -> Value {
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

pub fn columns(detail: Detail) -> Vec<Column> {
    let right = Column::right;
    let mut all =
        vec![Column::left("game", 11), right("bias", 5), right("boost", 0), right(ROUND, 0)];
    if detail == Detail::Work {
        all.extend([right("verified", 0), right("nodes", 11), right("seconds", 8)]);
    }
    all
}

pub fn cells(row: &Row, detail: Detail) -> Vec<Cell> {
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
