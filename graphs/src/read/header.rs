//! The top of a list of edges, where a header, a title or the counts may look like an edge.

use super::fields::{Row, is_number};
use super::{Format, Reading, Result, directed, fail};

/// What the two columns of ends are called, in lower case and without spaces.
const HEADINGS: [(&str, &str); 13] = [
    ("source", "target"),
    ("source", "destination"),
    ("from", "to"),
    ("src", "dst"),
    ("fromnodeid", "tonodeid"),
    ("start", "end"),
    ("tail", "head"),
    ("u", "v"),
    ("v1", "v2"),
    ("node1", "node2"),
    ("nodea", "nodeb"),
    ("vertex1", "vertex2"),
    ("vertexa", "vertexb"),
];
/// How many of them come before those that may well be the labels of an edge.
const TELLING: usize = 5;
/// The columns in which a 0 is no weight.
const INDICES: [&str; 7] = ["", "id", "edgeid", "index", "key", "label", "unnamed:0"];
/// How many rows at the top may be a header and its titles.
const WITHIN: usize = 10;

fn plain(cell: &str) -> String {
    cell.replace([' ', '_', '-', '.'], "").to_lowercase()
}

fn columns(row: &Row, headings: &[(&str, &str)]) -> Option<[usize; 2]> {
    let column = |name| row.cells.iter().position(|cell| plain(cell) == name);
    headings.iter().find_map(|&(a, b)| Some([column(a)?, column(b)?]))
}

/// The columns that a header calls the two ends.
pub(super) fn end_columns(row: &Row) -> Option<[usize; 2]> {
    columns(row, &HEADINGS)
}

fn is_telling(row: &Row) -> bool {
    columns(row, &HEADINGS[..TELLING]).is_some()
}

/// Removes a header with the titles above it, and says whether it names the ends. Then these come
/// first in each row, and are followed by whatever may be a weight.
pub(super) fn take(rows: &mut Vec<Row>, is_table: bool) -> Result<bool> {
    let said = Reading::current().header;
    if rows.is_empty() || said == Some(false) {
        return Ok(false);
    }
    let is_title = |row: &Row, header: &Row| {
        row.cells.len() != header.cells.len() && !row.cells.iter().all(|cell| is_number(cell))
    };
    let titled = |at: usize| rows[..at].iter().all(|row| is_title(row, &rows[at]));
    let is_known =
        |&at: &usize| is_telling(&rows[at]) || titled(at) && end_columns(&rows[at]).is_some();
    let at = (0..rows.len().min(WITHIN)).find(is_known).unwrap_or(0);
    match said.or_else(|| is_header(&rows[at], &rows[at + 1..], is_table).filter(|_| titled(at))) {
        Some(true) => {}
        Some(false) => return check_counts(rows).map(|()| false),
        None => {
            let cause = "may be a header or a part of the graph; decide with --header yes or \
                         --header no, or begin the file with the headings `source` and `target`";
            return fail(rows[at].line, format!("`{:.40}` {cause}", rows[at].cells.join(" ")));
        }
    }
    let header = rows.drain(..=at).next_back().expect("the header is a row");
    let names: Vec<_> = header.cells.iter().map(|cell| plain(cell)).collect();
    // R's `write.table` has no heading for the numbers of its rows.
    let is_numbered = |(row, number): (&Row, usize)| {
        row.cells.len() == names.len() + 1
            && row.cells[0] == number.to_string()
            && !is_number(&row.cells[1])
    };
    // A third column that is called like the ends may hold a third vertex.
    let has_third = |name: &str| name.ends_with('1') && names.contains(&name.replace('1', "3"));
    let ends = end_columns(&header).filter(|ends| !has_third(&names[ends[0]]));
    if rows.iter().zip(1..).all(is_numbered) || ends.is_none() && names[0].is_empty() {
        rows.iter_mut().for_each(|row| drop(row.cells.remove(0)));
    }
    // Files that were joined together keep their headers.
    rows.retain(|row| !row.cells.is_empty() && row.cells != header.cells);
    ends.map_or(Ok(false), |ends| select(rows, &names, ends, is_table).map(|()| true))
}

/// Leaves the ends and the weights of each row, or the one label of an isolated vertex.
fn select(rows: &mut Vec<Row>, names: &[String], ends: [usize; 2], is_table: bool) -> Result<()> {
    let column = |name: &str| names.iter().position(|known| known == name);
    let (kind, flag) = (column("type"), column("directed"));
    let others = (0..names.len()).filter(|&at| !ends.contains(&at) && Some(at) != flag);
    let others = others.filter(|&at| !INDICES.contains(&&*names[at]));
    let weights = column("weight").map_or_else(|| others.collect(), |at| vec![at]);
    for row in rows.iter_mut() {
        // Only a table shows which of its cells are empty.
        if row.cells.len() > names.len() || !is_table && (2..names.len()).contains(&row.cells.len())
        {
            return fail(row.line, format!("the header has {} columns", names.len()));
        }
        let cell = |column: usize| row.cells.get(column).filter(|cell| !cell.is_empty());
        let says =
            |at: Option<usize>, word: &str| at.and_then(cell).is_some_and(|c| plain(c) == word);
        if says(kind, "directed") || says(flag, "true") {
            directed(row.line, "the edge is directed")?;
        }
        let mut cells: Vec<_> = ends.into_iter().filter_map(cell).cloned().collect();
        let weights: Vec<_> = weights.iter().copied().filter_map(cell).cloned().collect();
        match cells.len() {
            2 => cells.extend(weights),
            1 if !weights.is_empty() => {
                let cause =
                    "an end is missing; remove a total, and give an isolated vertex no data";
                return fail(row.line, format!("`{:.40}`: {cause}", cells[0]));
            }
            _ => {}
        }
        row.cells = cells;
    }
    rows.retain(|row| !row.cells.is_empty());
    Ok(())
}

/// Whether `top` is a header, if the rows below leave no doubt.
fn is_header(top: &Row, rest: &[Row], is_table: bool) -> Option<bool> {
    let known = end_columns(top);
    let ends = known.unwrap_or([0, 1]);
    let names: Vec<_> = ends.iter().filter_map(|&at| top.cells.get(at)).collect();
    let others = || rest.iter().filter(|row| row.cells != top.cells);
    let labels = || others().flat_map(|row| ends.iter().filter_map(|&at| row.cells.get(at)));
    let used = labels().any(|label| names.contains(&label));
    let in_words = top.cells.iter().all(|cell| !is_number(cell));
    let over_numbers = in_words && labels().next().is_some() && labels().all(|l| is_number(l));
    let stem = |label: &str| plain(label).chars().rev().skip(1).collect::<String>();
    let alike = labels().any(|label| stem(label) == stem(names[0]));
    let is_long =
        |name: &&String| name.starts_with(char::is_alphabetic) && name.chars().count() > 2;
    // pandas and R leave a blank above their index, and the name of a weight is no number.
    if top.cells.len() > 2 && (top.cells[0].is_empty() || in_words && known.is_some()) {
        Some(true)
    } else if is_telling(top) {
        (!used).then_some(true)
    } else if names.len() < 2 || rest.is_empty() {
        Some(false)
    } else if is_table && top.cells.iter().zip(0..).all(|(cell, at)| *cell == at.to_string()) {
        // pandas numbers the columns that have no names. If that edge is there, nothing is at stake.
        let is_same =
            |row: &Row| names.iter().all(|name| row.cells.iter().take(2).any(|c| c == *name));
        rest.iter().any(is_same).then_some(false)
    } else if top.cells.len() > 2 && in_words {
        Some(!used && rest.iter().all(|row| row.cells.get(2).is_some_and(|cell| is_number(cell))))
    } else if used || !is_table && known.is_none() && others().count() < rest.len() {
        Some(false)
    } else if known.is_some() {
        (over_numbers || is_table && !alike).then_some(true)
    } else if over_numbers {
        (is_table && names.iter().all(is_long)).then_some(true)
    } else if is_table {
        names.iter().all(|name| is_number(name)).then_some(false)
    } else {
        let are_words = names.iter().all(|name| name.starts_with(char::is_alphabetic));
        (alike || top.cells.len() > 2 || !are_words).then_some(false)
    }
}

/// Refuses a first row that may count the vertices and edges.
fn check_counts(rows: &[Row]) -> Result<()> {
    let [first, rest @ ..] = rows else { return Ok(()) };
    let number = |cell: &String| cell.parse::<usize>().ok();
    let ends = || rest.iter().flat_map(|row| row.cells.iter().take(2));
    let largest = ends().map(number).try_fold(0, |largest, end| Some(end?.max(largest)));
    let size = rest.iter().filter(|row| row.cells.len() > 1).count();
    let counts = match (&first.cells.iter().map(number).collect::<Vec<_>>()[..], largest) {
        // Three numbers alone are a list of vertices.
        (&[Some(n)], _) => n > 0 && rest.iter().take(2).any(|row| row.cells.len() > 1),
        (&[Some(n), Some(m), ..], Some(largest)) => {
            // A counted list may have each edge twice, or have lost or gained lines.
            let damaged =
                n.saturating_sub(1) <= largest && m.saturating_sub(1) > n && rest.len() > 2;
            n >= largest && (m == rest.len() || m == size || m.saturating_mul(2) == size || damaged)
                // METIS has a line for each vertex, and hMETIS counts its sets first.
                || n == rest.len() && (n >= largest && size < n || m >= largest && n > 1)
        }
        (&[Some(_), ..], None) => {
            first.cells.iter().all(|cell| is_number(cell)) && !ends().any(|end| is_number(end))
        }
        _ => false,
    };
    if counts && !rest.is_empty() && Reading::current().format != Some(Format::EdgeList) {
        let cause = "this may be a header, count the vertices and edges, or be a part of the graph; \
                     --input-format listg or metis reads a line `N M` as the counts, --header yes \
                     drops the line, and --header no keeps it";
        return fail(first.line, cause);
    }
    Ok(())
}
