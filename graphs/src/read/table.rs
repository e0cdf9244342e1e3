//! CSV from spreadsheets, pandas and Gephi: a table of edges, or an adjacency matrix.

use std::collections::HashSet;

use super::fields::Row;
use super::lines::Lines;
use super::{Result, edges, fail, header, matrix};
use crate::Graph;

pub(super) fn read(lines: &mut Lines) -> Result<Graph> {
    let all = lines.remaining()?.to_vec();
    let mut rows = rows(lines)?;
    if matrix::fills(&rows) {
        return matrix::build(rows);
    }
    if let Some(row) = rows.iter().find(|row| row.cells[0].contains(' '))
        && rows.iter().all(|row| row.cells.len() == 1)
    {
        let cause = "no row has two cells; if spaces part them, use --input-format edgelist";
        return fail(row.line, cause);
    }
    if !header::take(&mut rows, true)? {
        edges::check_columns(&rows)?;
        edges::check_third(&rows)?;
    }
    let graph = edges::build(&rows, &all)?;
    let has_edges =
        |label: &str| graph.vertex(label).is_some_and(|v| !graph.neighbours(v).is_empty());
    // Where a whole column is blank, a vertex stands alone again and again.
    let mut alone = HashSet::new();
    let mut lacks_end = |end| has_edges(end) || graph.size() == 0 && !alone.insert(end);
    match rows.iter().find(|row| matches!(&row.cells[..], [end] if lacks_end(end.as_str()))) {
        Some(row) => fail(row.line, "an end is missing: only an isolated vertex stands alone"),
        None => Ok(graph),
    }
}

/// The rows that hold something, without their empty cells at the end.
pub(super) fn rows(lines: &mut Lines) -> Result<Vec<Row>> {
    // Excel's own note of the separator.
    lines.next_if(|text| text.trim_matches('"').starts_with("sep="))?;
    let (mut text, mut numbers) = (String::new(), Vec::new());
    while let Some(line) = lines.next_raw()? {
        // A spreadsheet does not quote a label such as `#1`.
        if !line.text.starts_with("# ") && !line.text.trim().is_empty() {
            text.extend([&line.text, "\n"]);
            numbers.push(line.number);
        }
    }
    let records = |delimiter| {
        let mut reader = csv::ReaderBuilder::new();
        reader.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter);
        reader.from_reader(text.as_bytes()).into_records().flatten()
    };
    // The separator that splits the most rows. A tie goes against the comma, which labels hold.
    let split = |&delimiter: &u8| records(delimiter).take(1000).filter(|row| row.len() > 1).count();
    let delimiter = b"|,;\t".iter().copied().max_by_key(split).unwrap_or(b',');
    let mut rows = Vec::new();
    for record in records(delimiter) {
        let index = record.position().map_or(0, |position| position.line() as usize - 1);
        let mut cells: Vec<_> = record.iter().map(str::to_owned).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if !cells.is_empty() {
            rows.push(Row { line: numbers[index], cells });
        }
    }
    Ok(rows)
}
