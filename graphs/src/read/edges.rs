//! Edge lists: two labels on a line, or one for an isolated vertex.
//!
//! Nearly any text is such a list, so most of this file tells edges from headers, counts and titles.

use super::builder::Builder;
use super::fields::{self, Row, inside, is_number};
use super::lines::Lines;
use super::{Fault, NO_LINE, directed, fail};
use crate::{Graph, MAX_ORDER};

/// What the two columns of ends are called, in lower case and without spaces.
const HEADINGS: [(&str, &str); 12] = [
    ("source", "target"),
    ("source", "destination"),
    ("from", "to"),
    ("src", "dst"),
    ("start", "end"),
    ("tail", "head"),
    ("u", "v"),
    ("node1", "node2"),
    ("nodea", "nodeb"),
    ("vertex1", "vertex2"),
    ("vertexa", "vertexb"),
    ("fromnodeid", "tonodeid"),
];

/// How many rows at the top may be a header and its titles.
pub(super) const HEADER_WITHIN: usize = 10;

/// Reads the rest of the file. Numbers after the ends are weights, and are skipped.
pub(super) fn read(lines: &mut Lines) -> Result<Graph, Fault> {
    let (mut rows, headed) = rows(lines)?;
    if !headed {
        check_columns(&rows)?;
    }
    rows.iter_mut().for_each(|row| row.cells.truncate(2));
    build(&rows)
}

/// The rows of the rest of the file, and whether a header has chosen their columns.
pub(super) fn rows(lines: &mut Lines) -> Result<(Vec<Row>, bool), Fault> {
    let mut rows = split(lines)?;
    let headed = take_header(&mut rows)?;
    Ok((rows, headed))
}

/// The cells of each line in the rest of the file, without an edge's sign or data.
pub(super) fn split(lines: &mut Lines) -> Result<Vec<Row>, Fault> {
    let mut rows = Vec::new();
    while let Some(line) = lines.next()? {
        rows.push(fields::row(line.number, line.text.trim_end().trim_end_matches(';'))?);
    }
    let is_tuple = |row: &Row| matches!(&row.cells[..], [cell] if inside(cell, '(', ')').is_some());
    let tuples = rows.iter().all(is_tuple);
    for row in &mut rows {
        if tuples {
            *row = fields::row(row.line, inside(&row.cells[0], '(', ')').unwrap_or_default())?;
        }
        if row.cells.len() > 2 {
            row.cells.pop_if(|data| data == "None" || inside(data, '{', '}').is_some());
        }
        match row.cells.get(1).map(String::as_str) {
            Some("-" | "--" | "<->" | "\\[UndirectedEdge]" | "\u{f3d4}") if row.cells.len() > 2 => {
                drop(row.cells.remove(1))
            }
            Some("->" | "<-" | "→") => return directed(row.line, "this is an arc"),
            _ => {}
        }
    }
    rows.retain(|row| !row.cells.is_empty());
    Ok(rows)
}

/// Removes a header with the titles above it, and leaves only the two columns that it names.
pub(super) fn take_header(rows: &mut Vec<Row>) -> Result<bool, Fault> {
    // pandas numbers the columns that have no names, after a blank above its index.
    let numbered = rows.first().is_some_and(|row| row.cells == ["", "0", "1"]);
    let header = (0..rows.len().min(HEADER_WITHIN)).find_map(|at| {
        if numbered {
            return Some((0, [1, 2]));
        }
        let ends = end_columns(&rows[at])?;
        // `u v` is an edge if either is a vertex.
        let names = ends.map(|column| &rows[at].cells[column]);
        let mut others = rows.iter().filter(|row| row.cells != rows[at].cells);
        let used = others.any(|row| row.cells.iter().any(|cell| names.contains(&cell)));
        let opens = rows[..at].iter().all(|row| is_caption(row, &rows[at]));
        (opens && !used).then_some((at, ends))
    });
    let Some((at, ends)) = header else {
        // Words above nothing but numbers are a header in any language.
        let numeric = |row: &Row| row.cells.iter().all(|cell| is_number(cell));
        let found = matches!(&rows[..], [first, rest @ ..] if !rest.is_empty()
            && first.cells.len() == 2
            && first.cells.iter().all(|cell| !is_number(cell))
            && rest.iter().all(|row| row.cells.len() <= 2 && numeric(row))
            && first.cells.iter().all(|cell| cell.chars().count() > 2));
        rows.drain(..usize::from(found));
        return Ok(found);
    };
    let header = rows.drain(..=at).next_back().expect("the header is a row").cells;
    let kind = header.iter().position(|name| name.eq_ignore_ascii_case("type"));
    rows.retain(|row| row.cells != header);
    for row in rows.iter_mut() {
        if row.cells.len() > header.len() {
            return fail(row.line, format!("the header has only {} columns", header.len()));
        }
        let cell = |column: usize| row.cells.get(column).filter(|cell| !cell.is_empty());
        if kind.and_then(cell).is_some_and(|kind| kind.eq_ignore_ascii_case("directed")) {
            return directed(row.line, "the edge is directed");
        }
        row.cells = ends.into_iter().filter_map(cell).cloned().collect();
    }
    rows.retain(|row| !row.cells.is_empty());
    Ok(true)
}

/// A line of another shape than the header's can be a title, unless it can be an edge of numbers.
fn is_caption(row: &Row, header: &Row) -> bool {
    row.cells.len() != header.cells.len() && !row.cells.iter().all(|cell| is_number(cell))
}

/// The columns that a header calls the two ends.
pub(super) fn end_columns(row: &Row) -> Option<[usize; 2]> {
    let plain = |cell: &String| cell.replace([' ', '_', '-', '.'], "").to_lowercase();
    let column = |name| row.cells.iter().position(|cell| plain(cell) == name);
    HEADINGS.iter().find_map(|&(a, b)| Some([column(a)?, column(b)?]))
}

/// Refuses columns that no header names, unless they can only be weights.
pub(super) fn check_columns(rows: &[Row]) -> Result<(), Fault> {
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
    if width > 3 && edges().all(could_be_ends) {
        let cause = "these numbers may be weights, neighbours or further edges; write one edge on \
                     a line, name the columns `source` and `target`, or try --input-format adjlist";
        return fail(first.line, cause);
    }
    Ok(())
}

/// Refuses a first row that may count the vertices and edges, or be pandas's numbered header.
pub(super) fn check_top(rows: &[Row]) -> Result<(), Fault> {
    let [first, rest @ ..] = rows else { return Ok(()) };
    let number = |cell: &String| cell.parse::<usize>().ok();
    let ends = || rest.iter().flat_map(|row| row.cells.iter().take(2));
    let largest = ends().map(number).try_fold(0, |largest, end| Some(end?.max(largest)));
    let counts = match (&first.cells.iter().map(number).collect::<Vec<_>>()[..], largest) {
        (&[Some(n)], Some(largest)) => {
            let size =
                |row: &Row| matches!(&row.cells[..], [m] if number(m) == Some(rest.len() - 1));
            n > largest || n == rest.len() || rest.len() > 1 && size(&rest[0])
        }
        // The second case is a counted list that has lost or gained lines.
        (&[Some(n), Some(m), ..], Some(largest)) => {
            n >= largest && (m == rest.len() || n <= largest + 1 && m > n + 1 && rest.len() > 2)
        }
        (&[Some(_), ..], None) => {
            first.cells.iter().all(|cell| is_number(cell))
                && !ends().any(|end| is_number(end))
                && !ends().any(|end| first.cells.contains(end))
        }
        _ => false,
    };
    if counts && !rest.is_empty() {
        let cause = "this may be a header, count the vertices and edges, or be a part of the graph; \
                     remove it, or put a line `source target` above it";
        return fail(first.line, cause);
    }
    Ok(())
}

/// A row that is likelier a title, a total or a damaged cell than a part of the graph.
fn stray(rows: &[Row]) -> Option<&Row> {
    let in_numbers = |row: &&Row| row.cells.iter().take(2).all(|cell| is_number(cell));
    let mut edges = rows.iter().filter(|row| row.cells.len() > 1).peekable();
    let mut words = rows.iter().filter(|row| !in_numbers(row));
    let suspect = if edges.peek().is_none() {
        // Edges with a separator that is not known, as in `1-2`.
        words.find(|row| !row.cells[0].chars().all(char::is_alphanumeric))
    } else if edges.all(|row| in_numbers(&row)) || words.clone().count() == 1 && rows.len() > 2 {
        words.next()
    } else {
        words.find(|row| matches!(&row.cells[..], [rule] if !rule.contains(char::is_alphanumeric)))
    }?;
    (rows.iter().filter(|row| row.cells == suspect.cells).count() == 1).then_some(suspect)
}

/// The graph of rows that begin with one or two labels.
pub(super) fn build(rows: &[Row]) -> Result<Graph, Fault> {
    build_with(rows, Builder::edge)
}

/// As [`build`], where `pair` takes the line and the labels of each row that has two.
pub(super) fn build_with(
    rows: &[Row],
    mut pair: impl FnMut(&mut Builder, usize, &str, &str) -> Result<(), Fault>,
) -> Result<Graph, Fault> {
    if rows.is_empty() {
        return fail(NO_LINE, "there is no graph in it");
    }
    if let Some(Row { line, cells }) = stray(rows) {
        let cause = "does not look like a part of this graph; if it is, write the line twice";
        return fail(*line, format!("`{:.40}` {cause}", cells.join(" ")));
    }
    let mut builder = Builder::default();
    for Row { line, cells } in rows {
        cells.iter().take(2).try_for_each(|cell| fields::check_label(*line, cell))?;
        match &cells[..] {
            [] => {}
            [vertex] => drop(builder.vertex(*line, vertex)?),
            [a, b, ..] => pair(&mut builder, *line, a, b)?,
        }
    }
    Ok(builder.finish())
}
