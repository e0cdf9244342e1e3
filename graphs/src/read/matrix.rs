//! Adjacency matrices of zeros and ones, with or without labels along the top and the side.

use itertools::Itertools;

use super::builder::Builder;
use super::fields::{self, Row};
use super::lines::{Line, Lines};
use super::{Reading, Result, Weights, directed, fail};
use crate::{Graph, MAX_ORDER};

/// Reads one matrix, which has as many rows as its first line has columns.
pub(super) fn read(lines: &mut Lines) -> Result<Graph> {
    lines.next_if(fields::is_title)?;
    // A first row opens with 0, so any other number alone is the order.
    let order =
        |text: &str| text.trim().parse::<u8>().ok().filter(|_| !text.trim().starts_with('0'));
    let stated = lines.next_if(|text| order(text).is_some())?;
    let first = lines.expect("the rows of the matrix")?;
    let mut rows = vec![row(&first)?];
    let width = rows[0].cells.len();
    ensure!(width != 0, first.number, "expected a row of zeros and ones");
    if let Some(line) = stated.filter(|line| order(&line.text).map(usize::from) != Some(width)) {
        return fail(line.number, format!("the matrix below has {width} columns"));
    }
    let labelled = are_labels(&rows[0].cells);
    while rows.len() < width.min(MAX_ORDER) + usize::from(labelled)
        && let Some(line) = lines.next()?
    {
        rows.push(row(&line)?);
    }
    build(rows)
}

/// SageMath and NumPy put brackets round a row, and nauty leaves out the spaces.
pub(super) fn row(line: &Line) -> Result<Row> {
    let text = line.text.replace(['[', ']'], " ");
    let mut row = fields::row(line.number, &text)?;
    if let [digits] = &row.cells[..]
        && digits.bytes().all(|byte| byte.is_ascii_digit())
    {
        row.cells = digits.chars().map(String::from).collect();
    }
    Ok(row)
}

fn entry(cell: &str) -> Option<bool> {
    match cell.parse::<f64>() {
        Ok(0.0) => Some(false),
        Ok(1.0) => Some(true),
        _ => cell.to_ascii_lowercase().parse().ok().or(cell.is_empty().then_some(false)),
    }
}

pub(super) fn is_binary(cells: &[String]) -> bool {
    cells.iter().all(|cell| entry(cell).is_some())
}

/// As [`entry`], where the user may have said that any number but 0 is an edge.
fn weighted(cell: &str) -> Option<bool> {
    let is_nonzero = Reading::current().weights == Some(Weights::Nonzero);
    entry(cell).or((is_nonzero && fields::is_number(cell)).then_some(true))
}

/// Whether a first line holds labels. A row of weights opens with 0, and seldom counts up from it.
fn are_labels(cells: &[String]) -> bool {
    let is_counted = cells.iter().zip(0..).all(|(cell, at)| *cell == at.to_string());
    let is_weighted = || entry(&cells[0]) == Some(false) && fields::is_number(&cells[0]);
    !is_binary(cells) && cells.iter().all_unique() && (is_counted || !is_weighted())
}

/// Whether the labels along the top, after a corner, are those down the side.
fn has_side(top: &[String], body: &[Row]) -> bool {
    top.iter().map(Some).eq(body.iter().map(|row| row.cells.first()))
}

/// Whether a table is a matrix, and not a list of edges.
pub(super) fn fills(rows: &[Row]) -> bool {
    let [top, body @ ..] = rows else { return false };
    let width = top.cells.len();
    let is_weighted = |(at, row): (usize, &Row)| {
        entry(&row.cells[at]) == Some(false) && row.cells.iter().all(|cell| fields::is_number(cell))
    };
    let square = |rows: &[Row]| {
        rows.len() == width
            && rows.iter().all(|row| row.cells.len() == width)
            && (rows.iter().all(|row| is_binary(&row.cells))
                || rows.iter().enumerate().all(is_weighted))
    };
    let labelled = width > 2 && has_side(&top.cells[1..], body);
    // A few weighted edges can have that side by chance, so look at the diagonal too.
    let hollow = || {
        body.iter()
            .zip(1..)
            .all(|(row, at)| row.cells.get(at).is_none_or(|cell| entry(cell).is_some()))
    };
    labelled && hollow() || width > 2 && (square(rows) || square(body))
}

pub(super) fn build(mut rows: Vec<Row>) -> Result<Graph> {
    let (first, top) = (rows[0].line, rows[0].cells.clone());
    let cornered = top.first().is_some_and(String::is_empty);
    let side = |top: &&[String]| (cornered || are_labels(top)) && has_side(top, &rows[1..]);
    let after_corner = top.get(1..).filter(|_| !fields::is_number(&top[0]));
    let side = [Some(&top[..]), after_corner].into_iter().flatten().find(side);
    let labels = if let Some(labels) = side.filter(|labels| !labels.is_empty()) {
        rows.remove(0);
        for row in &mut rows {
            row.cells.remove(0);
            // A spreadsheet may leave its zeros blank.
            row.cells.resize(labels.len().max(row.cells.len()), String::new());
        }
        labels.to_vec()
    } else if rows.len() == top.len() + 1 && !is_binary(&top) {
        rows.remove(0).cells
    } else {
        (0..top.len()).map(|vertex| vertex.to_string()).collect()
    };
    let mut builder = Builder::default();
    for (vertex, label) in labels.iter().enumerate() {
        fields::check_label(first, label)?;
        if builder.vertex(first, label)? != vertex {
            return fail(first, format!("two columns have the label `{label}`"));
        }
    }
    let order = labels.len();
    if let Some(Row { line, cells }) = rows.iter().find(|row| row.cells.len() != order) {
        return fail(*line, format!("expected {order} entries, but found {}", cells.len()));
    }
    ensure!(rows.len() == order, first, "the matrix has {order} columns, but {} rows", rows.len());
    for (a, Row { line, cells }) in rows.iter().enumerate() {
        for (b, cell) in cells.iter().enumerate() {
            let Some(joined) = weighted(cell) else {
                let way = "with --weights nonzero, any other number is an edge too";
                return fail(*line, format!("expected 0 or 1, but found `{cell:.40}`; {way}"));
            };
            if b < a && weighted(&rows[b].cells[a]) != Some(joined) {
                directed(*line, &format!("the matrix is not symmetric in column {}", b + 1))?;
            }
            if joined {
                builder.edge(*line, &labels[a], &labels[b])?;
            }
        }
    }
    Ok(builder.finish())
}
