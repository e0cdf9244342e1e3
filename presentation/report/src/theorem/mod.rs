//! A theorem's statements, as lines of text or as records.

#[cfg(test)]
mod tests;

use itertools::Itertools;
use mbd_certificate::Vertices;
use mbd_certificate::theorem::File;
use mbd_core::{Bounds, Count};
use mbd_prose::{Piece, Statement};
use serde_json::{Value as Json, json};

use super::fields::{joined, number, start};
use crate::data::Data;
use crate::format::Format;

#[rustfmt::skip]
const NAMES: [&str; 21] = [
    "graph", "game", "count", "bias", "skip", "dominator", "staller", "dominated", "first",
    "from", "step", "to", "lower", "lower_rise", "upper", "upper_rise", "winner", "status",
    "seen_from", "seen_to", "files",
];

/// The record of one of a statement's pieces.
pub fn fields(statement: &Statement, piece: &Piece, format: Format) -> Json {
    let Statement { graph, files, variant, marks, first, .. } = statement;
    let start = start(*variant, marks.each_ref().map(|labels| json!(labels)), *first);
    let Piece { lower, upper, to, status } = *piece;
    let counted = |field: Json| (variant.rules.count != Count::None).then_some(field);
    let (seen_from, seen_to) = statement.seen(piece).map(<(_, _)>::from).unzip();
    let bounds = json!({
        "from": piece.from(), "step": piece.step(), "to": to,
        "lower": counted(number(lower.value)), "lower_rise": counted(lower.rise.into()),
        "upper": counted(number(upper.value)), "upper_rise": counted(upper.rise.into()),
        "winner": Bounds { lower: lower.value, upper: upper.value }.winner(variant.rules),
        "status": status, "seen_from": seen_from, "seen_to": seen_to,
    });
    let mut fields = joined([json!({ "graph": graph }), start, bounds]);
    if !files.is_empty() {
        fields["files"] = files.iter().map(file_fields).collect();
    } else if format == Format::Csv {
        fields["files"] = Json::Null;
    }
    fields
}

fn file_fields(file: &File) -> Json {
    let ends = |list: &Vertices| list.0.iter().map(|&v| &file.labels[usize::from(v)]).collect_vec();
    let [edges, links] = [&file.edges, &file.links].map(|all| all.iter().map(ends).collect_vec());
    json!({ "name": file.name, "labels": file.labels, "edges": edges, "links": links })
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
