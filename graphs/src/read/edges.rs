//! Edge lists: two labels on a line, or one for an isolated vertex.

use std::collections::HashSet;

use itertools::Itertools;

use super::builder::Builder;
use super::fields::{self, Row, inside, is_number};
use super::lines::{Line, Lines};
use super::reading::{is_edge, skip_attributes};
use super::{Format, NO_LINE, Reading, Result, comments, directed, fail, header};
use crate::{Graph, MAX_ORDER};

/// What a spreadsheet calls its last row.
const TOTALS: [&str; 11] = [
    "total", "totals", "subtotal", "sum", "count", "average", "summe", "gesamt", "rows", "edges",
    "vertices",
];

/// Reads the rest of the file.
pub(super) fn read(lines: &mut Lines) -> Result<Graph> {
    let all = lines.remaining()?.to_vec();
    let mut rows = split(lines)?;
    if !header::take(&mut rows, false)? {
        check_columns(&rows)?;
        if Reading::current().format != Some(Format::EdgeList) && may_be_sets(&rows) {
            check_third(&rows)?;
        }
    }
    let graph = build(&rows, &all)?;
    comments::check_hashes(&all, &graph, true).map(|()| graph)
}

/// The cells of each line in the rest of the file, without an edge's sign or data.
pub(super) fn split(lines: &mut Lines) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    while let Some(line) = lines.next()? {
        let text = line.text.trim_end().trim_end_matches(';');
        let is_parted = |piece: &str| fields::split(piece, |c| c == ',' || c == ';').len() > 1;
        if let [a, b] = fields::split(text, char::is_whitespace)[..]
            && is_parted(a) != is_parted(b)
            && !text.contains('\t')
        {
            let cause = "the space or the comma may part the labels; quote them, or try \
                         --input-format csv";
            return fail(line.number, cause);
        }
        rows.push(fields::row(line.number, text)?);
    }
    let is_tuple = |row: &Row| matches!(&row.cells[..], [cell] if inside(cell, '(', ')').is_some());
    let tuples = rows.iter().all(is_tuple);
    for row in &mut rows {
        if tuples {
            *row = fields::row(row.line, inside(&row.cells[0], '(', ')').unwrap_or_default())?;
        }
        let is_data = |cell: &mut String| cell == "None" || inside(cell, '{', '}').is_some();
        if row.cells.len() > 2 && row.cells.pop_if(is_data).is_some() {
            skip_attributes(row.line)?;
        }
        match row.cells.get(1).map(String::as_str) {
            Some("-" | "--" | "<->" | "\\[UndirectedEdge]" | "\u{f3d4}") if row.cells.len() > 2 => {
                drop(row.cells.remove(1))
            }
            Some("->" | "<-" | "→") if row.cells.len() > 2 => {
                directed(row.line, "this is an arc")?;
                row.cells.remove(1);
            }
            _ => {}
        }
    }
    rows.retain(|row| !row.cells.is_empty());
    Ok(rows)
}

/// Refuses columns that no header names, unless they can only be weights.
pub(super) fn check_columns(rows: &[Row]) -> Result<()> {
    let edges = || rows.iter().filter(|row| row.cells.len() > 1);
    let Some(first) = edges().next() else { return Ok(()) };
    let width = first.cells.len();
    for Row { line, cells } in edges() {
        if cells.len() != width || !cells[2..].iter().all(|cell| is_number(cell)) {
            return fail(
                *line,
                "expected two labels, and then as many numeric weights as every other edge has; \
                 quote a label with spaces, name the columns `source` and `target` in a header, \
                 or try --input-format adjlist",
            );
        }
    }
    let could_be_ends =
        |row: &Row| row.cells.iter().all(|cell| cell.parse().is_ok_and(|v: usize| v <= MAX_ORDER));
    if width > 3 && Reading::current().weights.is_none() && edges().all(could_be_ends) {
        let cause = "these numbers may be weights, neighbours or further edges; write one edge on \
                     a line, name the columns `source` and `target`, or try --input-format adjlist";
        return fail(first.line, cause);
    }
    Ok(())
}

/// Whether the rows hold distinct numbers, which together leave no gap, as those of vertices do.
fn may_be_sets(rows: &[Row]) -> bool {
    let all: HashSet<_> = rows.iter().flat_map(|row| &row.cells).collect();
    rows.iter().all(|row| row.cells.iter().all_unique())
        && all.iter().all(|cell| cell.parse().is_ok_and(|vertex: usize| vertex <= all.len()))
}

/// Refuses rows of more than two whole numbers: they may be sets, lists, or edges with an index.
pub(super) fn check_third(rows: &[Row]) -> Result<()> {
    let mut wide = rows.iter().filter(|row| row.cells.len() > 2).peekable();
    if let Some(line) = wide.peek().map(|row| row.line)
        && wide.all(|row| row.cells.iter().all(|cell| cell.parse::<i64>().is_ok()))
        && Reading::current().weights.is_none()
    {
        let cause = "the third number may be a weight or a vertex; for weights use --weights \
                     ignore, or the headings `source`, `target` and `weight`, and for a \
                     hypergraph put its sets, with spaces, below a line `p hs VERTICES SETS`";
        return fail(line, cause);
    }
    Ok(())
}

/// A row that is likelier a title, a total or a damaged cell than a part of the graph.
fn stray(rows: &[Row]) -> Option<&Row> {
    let in_numbers = |row: &&Row| row.cells.iter().take(2).all(|cell| is_number(cell));
    let mut edges = rows.iter().filter(|row| row.cells.len() > 1).peekable();
    let mut words = rows.iter().filter(|row| !in_numbers(row));
    let is_total = |row: &&Row| {
        let (name, others) = (&row.cells[0], rows.iter().filter(|other| other.line != row.line));
        let lower = name.to_lowercase();
        let words = lower.split([' ', ':', '(', ')']);
        let mut words =
            words.filter(|word| !["", "grand"].contains(word) && !is_number(word)).peekable();
        words.peek().is_some()
            && words.all(|word| TOTALS.contains(&word))
            && !others.flat_map(|other| &other.cells).contains(name)
    };
    // As the only negative number, -1 may stand for a missing end.
    let has = |row: &Row, test: fn(&String) -> bool| row.cells.iter().take(2).any(test);
    let is_signed = rows.iter().any(|row| has(row, |end| end.starts_with('-') && end != "-1"));
    let gap = rows.iter().find(|row| !is_signed && has(row, |end| end == "-1"));
    let suspect = if let Some(row) = rows.iter().rev().take(3).find(is_total).or(gap) {
        Some(row)
    } else if edges.peek().is_none() {
        // Edges with a separator that is not known, as in `1-2`.
        words.find(|row| !row.cells[0].chars().all(char::is_alphanumeric))
    } else if edges.all(|row| in_numbers(&row)) || words.clone().count() == 1 && rows.len() > 2 {
        words.next()
    } else {
        words.find(|row| matches!(&row.cells[..], [rule] if !rule.contains(char::is_alphanumeric)))
    }?;
    let is_vouched = Reading::current().header == Some(false) && suspect.line == rows[0].line;
    (!is_vouched && rows.iter().filter(|row| row.cells == suspect.cells).count() == 1)
        .then_some(suspect)
}

/// The graph of rows that hold one label, or two and their weights. `all` are the file's lines.
pub(super) fn build(rows: &[Row], all: &[Line]) -> Result<Graph> {
    let graph = build_with(rows, Builder::edge)?;
    let notes = all.iter().filter(|line| line.number < rows[0].line || line.text.starts_with("# "));
    let listed = rows.iter().filter(|row| row.cells.len() > 1).count();
    comments::check_claims(notes, &graph, listed).map(|()| graph)
}

/// As [`build`], where `pair` takes the line and the labels of each edge.
pub(super) fn build_with(
    rows: &[Row],
    mut pair: impl FnMut(&mut Builder, usize, &str, &str) -> Result<()>,
) -> Result<Graph> {
    ensure!(!rows.is_empty(), NO_LINE, "there is no graph in it");
    for Row { line, cells } in rows {
        cells.iter().take(2).try_for_each(|cell| fields::check_label(*line, cell))?;
    }
    if let Some(Row { line, cells }) = stray(rows) {
        let cause = "does not look like a part of this graph; if it is, write the line twice";
        return fail(*line, format!("`{:.40}` {cause}", cells.join(" ")));
    }
    let mut builder = Builder::default();
    for Row { line, cells } in rows {
        match &cells[..] {
            [] => {}
            [vertex] => drop(builder.vertex(*line, vertex)?),
            [a, b, weights @ ..] => {
                let verdicts: Vec<_> = weights.iter().map(|w| is_edge(*line, w)).try_collect()?;
                if !verdicts.contains(&false) {
                    pair(&mut builder, *line, a, b)?;
                } else if verdicts.len() > 1 {
                    return fail(*line, "several columns may be the weight; call one `weight`");
                } else {
                    builder.vertex(*line, a).and_then(|_| builder.vertex(*line, b))?;
                }
            }
        }
    }
    Ok(builder.finish())
}
