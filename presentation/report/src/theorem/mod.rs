//! A theorem's statements, and the formulas that rows fit, as lines of text or as records.

#[cfg(test)]
mod tests;

use itertools::Itertools;
use mbd_certificate::Vertices;
use mbd_certificate::theorem::File;
use mbd_core::{Bounds, Class, Count, Formula, Value};
use mbd_prose::{Piece, Statement, Status};
use mbd_runner::{Run, Series};
use serde_json::{Value as Json, json};

use super::fields::{joined, number, start};
use crate::data::Data;
use crate::format::Format;

#[rustfmt::skip]
const NAMES: [&str; 26] = [
    "graph", "game", "count", "bias", "skip", "dominator", "staller", "dominated", "first",
    "from", "step", "to", "lower", "lower_rise", "upper", "upper_rise", "winner", "status",
    "seen_from", "seen_to", "files", "strip", "formula", "lower_log", "upper_log", "conjecture",
];

/// The record of one of a statement's pieces. Its fields up to `status` tell of linear bounds alone,
/// so that they are true to a reader who knows of no logarithm.
pub fn fields(statement: &Statement, piece: &Piece, format: Format) -> Json {
    let Statement { graph, files, strip, variant, marks, first, .. } = statement;
    let start = start(*variant, marks.each_ref().map(|labels| json!(labels)), *first);
    let count = variant.rules.count;
    let Piece { lower, upper, to, status } = linear(*piece);
    let counted = |field: Json| (count != Count::None).then_some(field);
    let (seen_from, seen_to) = statement.seen(piece).map(<(_, _)>::from).unzip();
    let bounds = json!({
        "from": piece.from(), "step": piece.step(), "to": to,
        "lower": counted(number(lower.value)), "lower_rise": counted(lower.rise.into()),
        "upper": counted(number(upper.value)), "upper_rise": counted(upper.rise.into()),
        "winner": Bounds { lower: lower.value, upper: upper.value }.winner(variant.rules),
        "status": status, "seen_from": seen_from, "seen_to": seen_to,
    });
    let proved =
        |class: Class| class.log.and(Some(class)).filter(|_| status != Status::Conjectured);
    let value = proved(piece.lower).filter(|_| piece.status == Status::Proved);
    let conjecture = statement.conjectured(piece).map(|(formula, [from, to])| {
        let classes = formula.classes().iter().copied().map(class_fields).collect_vec();
        json!({ "formula": formula.text(count), "seen_from": from, "seen_to": to, "classes": classes })
    });
    let mut further = json!({
        "files": (!files.is_empty()).then(|| files.iter().map(file_fields).collect_vec()),
        "strip": strip.as_ref().map(|(strip, least)| joined([json!({ "from": least }), json!(strip)])),
        "formula": Formula::new(value, u64::MAX).map(|formula| formula.text(count)),
        "lower_log": proved(piece.lower).map(class_fields),
        "upper_log": proved(piece.upper).map(class_fields),
        "conjecture": conjecture,
    });
    if let Some(further) = further.as_object_mut().filter(|_| format != Format::Csv) {
        further.retain(|_, field| !field.is_null());
    }
    joined([json!({ "graph": graph }), start, bounds, further])
}

/// What a piece implies without a logarithm. Of a conjecture with one, that is nothing.
fn linear(piece: Piece) -> Piece {
    let ([lower, _], [_, upper]) = (piece.lower.linear_bounds(), piece.upper.linear_bounds());
    let flat = |value| Class { value, rise: 0, ..lower };
    match piece.status {
        _ if (lower, upper) == (piece.lower, piece.upper) => piece,
        Status::Conjectured => {
            Piece { lower: flat(Value::Finite(0)), upper: flat(Value::Infinite), ..piece }
        }
        _ => Piece { lower, upper, status: Status::Bounded, ..piece },
    }
}

fn class_fields(Class { from, step, value, rise, log }: Class) -> Json {
    let log =
        log.map(|log| json!({ "sign": log.sign, "shift": log.shift, "divisor": log.divisor }));
    json!({ "from": from, "step": step, "value": number(value), "rise": rise, "log": log })
}

fn file_fields(file: &File) -> Json {
    let ends = |list: &Vertices| list.0.iter().map(|&v| &file.labels[usize::from(v)]).collect_vec();
    let [edges, links] = [&file.edges, &file.links].map(|all| all.iter().map(ends).collect_vec());
    json!({ "name": file.name, "labels": file.labels, "edges": edges, "links": links })
}

/// A line of text for each series, or a record for each of its runs.
pub fn thresholds(format: Format, all: &[Series]) -> String {
    if format == Format::Text {
        return all
            .iter()
            .map(|series| crate::wording::title(&series.to_string()) + "\n")
            .collect();
    }
    let mut data = Data::new(format);
    let runs = all.iter().flat_map(|series| series.runs.iter().map(move |run| (series, run)));
    let records = runs.map(|(series, Run { formula, from, to, step })| {
        json!({ "series": series.title, "from": from, "step": step, "to": to, "formula": formula })
    });
    let header = data.header(["series", "from", "step", "to", "formula"]);
    header + &records.map(|record| data.object(&record)).join("")
}

/// A line of text for each statement, or a record for each piece.
pub fn written(format: Format, statements: &[Statement]) -> String {
    if format == Format::Text {
        return statements.iter().map(|one| one.to_string() + "\n").collect();
    }
    let mut data = Data::new(format);
    let records = statements
        .iter()
        .flat_map(|one| one.pieces().iter().map(move |piece| fields(one, piece, format)));
    data.header(NAMES) + &records.map(|record| data.object(&record)).join("")
}
