//! Matrix Market: an adjacency matrix, by its entries or column by column. What is not 0 is an edge.

use super::builder::Numbered;
use super::lines::{Line, Lines, number};
use super::{NO_LINE, Result, fail};
use crate::Graph;

/// Whether this is the first line, which some collections open with a single `%`.
pub(super) fn is_banner(text: &str) -> bool {
    text.trim_start().trim_start_matches('%').to_lowercase().starts_with("matrixmarket")
        && text.contains('%')
}

pub(super) fn read(lines: &mut Lines) -> Result<Graph> {
    let banner = loop {
        match lines.next_raw()? {
            Some(line) if is_banner(&line.text) => break line,
            Some(line) if !line.has_content() => {}
            line => {
                let line = line.map_or(NO_LINE, |line| line.number);
                return fail(line, "expected the line `%%MatrixMarket matrix ...`");
            }
        }
    };
    let lower = Line { text: banner.text.to_lowercase(), ..banner };
    let [_, "matrix", layout @ ("coordinate" | "array"), field, symmetry] = lower.words()[..]
    else {
        let cause = "expected `matrix`, `coordinate` or `array`, a field and a symmetry";
        return fail(lower.number, cause);
    };
    if field == "complex" {
        return fail(lower.number, "a complex matrix is no adjacency matrix");
    } else if !matches!(symmetry, "general" | "symmetric" | "hermitian") {
        return fail(lower.number, format!("a {symmetry:.20} matrix is no adjacency matrix"));
    }
    let (top, general) = (lines.expect("the matrix's size")?, symmetry == "general");
    let (order, stated) = match (layout, &top.numbers()?[..]) {
        ("coordinate", &[rows, columns, entries]) if rows == columns => (rows, Some(entries)),
        ("array", &[rows, columns]) if rows == columns => (rows, None),
        _ => return fail(top.number, "expected the size of a square matrix"),
    };
    let mut graph = Numbered::new(top.number, order, 1)?;
    let places =
        (1..=order).flat_map(|b| (if general { 1 } else { b }..=order).map(move |a| (a, b)));
    let (count, mut places) = (stated.unwrap_or(places.clone().count()), places);
    for _ in 0..count {
        let line = lines.expect("all the entries that are stated")?;
        let at = line.number;
        let ((a, b), value) = match (stated, &line.words()[..]) {
            (Some(_), [a, b]) if field == "pattern" => ((number(at, a)?, number(at, b)?), "1"),
            (Some(_), [a, b, value]) => ((number(at, a)?, number(at, b)?), *value),
            (None, [value]) => (places.next().unwrap_or_default(), *value),
            _ => return fail(at, "expected one entry of the matrix"),
        };
        // Fortran writes `1.0D+00`.
        match value.replace(['D', 'd'], "e").parse::<f64>() {
            Ok(0.0) => drop((graph.place(at, a)?, graph.place(at, b)?)),
            Ok(weight) if weight.is_finite() && general => graph.arc(at, a, b)?,
            Ok(weight) if weight.is_finite() => graph.join(at, a, b)?,
            _ => return fail(at, format!("expected a number, not `{value:.40}`")),
        }
    }
    lines.expect_end(count, "entries")?;
    graph.symmetric()
}
