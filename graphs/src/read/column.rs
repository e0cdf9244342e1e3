//! A column's file: an edge list in which `a b+` joins `a` to the next column's `b`. Below a line
//! `---`, another has the fixed part.

use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;

use super::fields::{self, Row};
use super::lines::{Line, Lines};
use super::packing::{Source, unpack};
use super::{
    Format, NO_LINE, Reading, Result, comments, edges, fail, graphs, header, recognise, signature,
    table,
};
use crate::column::Column;
use crate::{Error, Graph};

const FORMS: &str = "`a b` for an edge within a column, or `a b+` for one to the next column";

/// The format, an edge list or CSV, and the column. Any other stated format is meant for the
/// files of whole graphs.
pub(crate) fn read_column(path: &Path, reading: Reading) -> Result<(Format, Graph), Error> {
    let (source, name) = graphs::open(path)?;
    let is_list = |format: &Format| matches!(format, Format::EdgeList | Format::Csv);
    let by_name = recognise::extension(&name).and_then(|extension| extension.parse().ok());
    let named = reading.format.filter(is_list).or(by_name.filter(is_list));
    reading.apply(|| read(source, named)).map_err(|fault| fault.in_file(&name))
}

fn read(source: Source, named: Option<Format>) -> Result<(Format, Graph)> {
    let mut lines = Lines::new(unpack(source)?.0);
    let (all, below) = parts(lines.remaining()?)?;
    let format = match named {
        Some(Format::Csv) | None if recognise::is_table(all) => Format::Csv,
        _ => Format::EdgeList,
    };
    let column = rows(all, format).and_then(build).and_then(|column| {
        if format == Format::EdgeList {
            comments::check_hashes(all, &column, true)?;
        }
        if named.is_none() {
            recognise::check_labels(all, &column)?;
        }
        Ok(column)
    });
    if !column.as_ref().is_ok_and(|column| !column.links().is_empty())
        && let Some(other) = other_format(all)?
    {
        let other = other.title();
        return fail(NO_LINE, format!("this is {other}, and a column is an edge list: {FORMS}"));
    }
    let column = column?;
    let (links, fixed) = (column.links().to_vec(), fixed_part([all, below], format, &column)?);
    Ok((format, column.linked(links, fixed)))
}

/// The lines above the rule, if there is one, and those below it.
fn parts(all: &[Line]) -> Result<(&[Line], &[Line])> {
    // A spreadsheet saves the empty cells beside it, and a comment may follow.
    let is_rule = |line: &Line| {
        let rest = line.text.trim().strip_prefix("---");
        rest.map(|rest| rest.trim_start_matches(['-', ',', ';', ' ', '\t']))
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('#'))
    };
    match Vec::from_iter(all.iter().positions(is_rule))[..] {
        [] => Ok((all, &[])),
        [rule] => Ok((&all[..rule], &all[rule + 1..])),
        [_, second, ..] => fail(all[second].number, "only one line `---` may begin a fixed part"),
    }
}

/// The entries of the fixed part. A label that may be a slip for a column's vertex is refused.
fn fixed_part(
    [above, below]: [&[Line]; 2],
    format: Format,
    column: &Graph,
) -> Result<Vec<Vec<String>>> {
    if !below.iter().any(Line::has_content) {
        return Ok(Vec::new());
    }
    let split = if format == Format::Csv { table::rows } else { edges::split };
    let entry = |Row { line, mut cells }| {
        cells.retain(|cell: &String| !cell.is_empty());
        for label in &cells {
            fields::check_label(line, label)?;
            let cause = match (Column::in_label(label), row_meant(label, column)) {
                (Some((row, _)), _) if column.vertex(row).is_none() => {
                    format!("the column has no vertex `{row:.40}`")
                }
                (_, Some(row)) => format!(
                    "below `---`, say which column is meant, as in `{row:.40}.1` or `{row:.40}.n`, \
                     or give a fixed vertex another label"
                ),
                _ => continue,
            };
            return fail(line, format!("`{label:.40}`: {cause}"));
        }
        column.check_fixed(&cells).or_else(|cause| fail(line, cause.to_string())).map(|()| cells)
    };
    let top = split(&mut Lines::held(above))?;
    let repeats_header = |row: &Row| {
        header::end_columns(row).is_some_and(|[end, _]| column.vertex(&row.cells[end]).is_none())
            && top.iter().any(|header| header.cells == row.cells)
    };
    let rows = split(&mut Lines::held(below))?;
    rows.into_iter().filter(|row| !repeats_header(row)).map(entry).collect()
}

/// The column's vertex that a label such as `a`, `a+`, `a1` or `an-1` seems to mean.
fn row_meant<'a>(label: &'a str, column: &'a Graph) -> Option<&'a str> {
    let lacks_dot = |row: &&String| {
        let number =
            label.strip_prefix(row.as_str()).filter(|_| row.ends_with(char::is_alphabetic));
        number.and_then(Column::numbered).is_some()
    };
    let is_bare = column.vertex(label).is_some() || label.ends_with('+');
    let bare = is_bare.then(|| label.trim_end_matches('+'));
    bare.or_else(|| column.labels().iter().find(lacks_dot).map(String::as_str))
}

/// The format that the first lines show, if they show one.
fn other_format(all: &[Line]) -> Result<Option<Format>> {
    let mut lines = Lines::held(all);
    let sample = signature::sample(&mut lines);
    match sample.first() {
        None => Ok(None),
        Some(first) if signature::is_graph6(first) => Ok(Some(Format::Graph6)),
        Some(first) => match signature::of_document(&mut lines, first)? {
            None => Ok(signature::of_list(&mut lines, &sample)?
                .or(signature::of_form(&mut lines, &sample)?)),
            document => Ok(document),
        },
    }
}

/// The rows below the header, if there is one.
fn rows(all: &[Line], format: Format) -> Result<Vec<Row>> {
    let split = if format == Format::Csv { table::rows } else { edges::split };
    let mut rows = split(&mut Lines::held(all))?;
    // What could head a list of edges is an edge if it names the rails of a ladder, or a link's end.
    let is_linked = |name: &String| {
        rows.iter().flat_map(|row| &row.cells).any(|cell| cell.strip_suffix('+') == Some(name))
    };
    let is_edge = |row: &Row| {
        header::end_columns(row).is_some()
            && (format == Format::EdgeList && row.cells.iter().all(|cell| cell.len() == 1)
                || row.cells.iter().any(is_linked))
    };
    // A column is small, so that a first row need not meet another.
    let may_be_headed = Reading::current().header.is_some()
        || rows.iter().any(|row| header::end_columns(row).is_some());
    if may_be_headed && !rows.iter().any(is_edge) && header::take(&mut rows, format == Format::Csv)?
    {
        rows.iter_mut().for_each(|row| row.cells.truncate(2));
    }
    Ok(rows)
}

fn build(mut rows: Vec<Row>) -> Result<Graph> {
    ensure!(!rows.is_empty(), NO_LINE, "there is no column in it; write lines with {FORMS}");
    // For the line of each link, whether its first label is the next column's.
    let mut is_reversed = HashMap::new();
    for row in &mut rows {
        is_reversed.extend(take_plus(row)?.map(|place| (row.line, place == 0)));
    }
    let mut links = Vec::new();
    let column = edges::build_with(&rows, |builder, line, a, b| {
        match is_reversed.get(&line) {
            Some(&reversed) => {
                links.push(if reversed { [b, a] } else { [a, b] }.map(str::to_owned))
            }
            None if a == b => {
                let hint = format!("`{a:.40} {a:.40}+` joins it to the next column");
                let cause =
                    format!("vertex {a:.40} has a loop, and loops are not supported; {hint}");
                return fail(line, cause);
            }
            None => return builder.edge(line, a, b),
        }
        builder.vertex(line, a).and_then(|_| builder.vertex(line, b)).map(drop)
    })?;
    if links.is_empty() && column.size() == 0 && column.order() < rows.len() {
        return fail(NO_LINE, format!("no line holds two labels; write {FORMS}"));
    }
    for Row { line, cells } in &rows {
        let is_vertex = |label: &&str| column.vertex(label).is_some();
        if let Some(b) = cells.iter().filter_map(|cell| cell.strip_suffix('-')).find(is_vertex) {
            let hint =
                format!("for an edge to the previous column's `{b:.40}`, put `+` on its other end");
            return fail(*line, format!("`{b:.40}-` has no meaning; {hint}"));
        }
    }
    let vertex = |label: &str| column.vertex(label).expect("a link's ends were added");
    let links = links.iter().map(|[a, b]| (vertex(a), vertex(b))).collect();
    Ok(column.linked(links, Vec::new()))
}

/// Takes the `+` off a link, and says which of its two labels had it.
fn take_plus(row: &mut Row) -> Result<Option<usize>> {
    let written = row.cells.join(" ");
    let refuse = |cause: &str| fail(row.line, format!("`{written:.40}`: {cause}"));
    let place = row.cells.iter().position(|cell| cell.ends_with('+'));
    if row.cells.len() > 2 || row.cells.len() == 1 && place.is_some() {
        return refuse(&format!("expected {FORMS}"));
    } else if row.cells.iter().all(|cell| cell.ends_with('+')) {
        return refuse("both ends are in the next column; an edge within a column has no `+`");
    }
    if let Some(place) = place {
        row.cells[place].pop();
    }
    if row.cells.iter().any(|cell| cell.is_empty() || cell.contains('+')) {
        return refuse(
            "an edge reaches only the next column, and has one `+`, right after a label",
        );
    }
    Ok(place)
}
