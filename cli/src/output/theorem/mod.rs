//! What is known of a family for every n. `pieces` holds it as data, `clauses` groups the pieces
//! into formulas for people, and `files` says what the files in a family's name held.

mod clauses;
pub mod files;
mod pieces;
#[cfg(test)]
mod tests;

use std::io;

use itertools::Itertools;
use mbd_certificate::theorem::{File, Theorem};
use mbd_core::{Bias, Count, Formula, Player, Skip, Variant};
use mbd_runner::Marks;
use serde_json::{Value as Json, json};

pub use clauses::{Clause, Range, Says};
use pieces::{Piece, Status};

use super::fields::{joined, start};
use super::notation::title;
use super::{Data, Format};
use crate::message::{one_line, show_line};

#[rustfmt::skip]
const NAMES: [&str; 18] = [
    "graph", "game", "count", "bias", "skip", "dominator", "staller", "dominated", "first",
    "from", "step", "to", "lower", "lower_rise", "upper", "upper_rise", "winner", "status",
];

/// A family's values with one first player.
pub struct Statement {
    pub graph: String,
    pub files: Vec<File>,
    pub variant: Variant,
    pub marks: Marks,
    pub first: Player,
    /// In the order of their first n.
    pieces: Vec<Piece>,
    conjecture: Option<Formula>,
}

impl Statement {
    /// It covers every n, with the conjecture where the theorem says nothing.
    pub fn new(theorem: &Theorem, count: Count, conjecture: Option<&Formula>) -> Self {
        let Theorem { dominator, staller, dominated, .. } = theorem;
        let [dominator, staller, dominated] = [dominator, staller, dominated].map(Vec::clone);
        Self {
            graph: theorem.graph.clone(),
            files: theorem.files.clone(),
            variant: Variant::new(theorem.game, count, Bias::default(), Skip::None),
            marks: Marks { dominator, staller, dominated },
            first: theorem.first,
            pieces: pieces::of(&theorem.pieces, conjecture),
            conjecture: conjecture.cloned(),
        }
    }

    /// Only what the theorem proves.
    pub fn checked(theorem: &Theorem, count: Count) -> Self {
        let mut statement = Self::new(theorem, count, None);
        statement.pieces.retain(|piece| piece.status != Status::Conjectured);
        statement
    }

    pub fn is_proved(&self) -> bool {
        self.pieces.iter().all(|piece| piece.status == Status::Proved)
    }

    pub fn clauses(&self) -> Vec<Clause> {
        clauses::of(&self.pieces, self.conjecture.as_ref())
    }

    fn line(&self) -> String {
        let changes = [self.variant.to_string(), self.marks.to_string()];
        let changes = changes.iter().filter(|part| !part.is_empty()).join("; ");
        let changes = if changes.is_empty() { changes } else { format!(" ({changes})") };
        let count = self.variant.rules.count;
        let text = self.clauses().iter().map(|clause| clause.text(count)).join(", ");
        let text = if text.is_empty() { "not proved" } else { &text };
        one_line(&format!("{}{changes}, {}: {text}", self.graph, title(self.first)))
    }

    fn fields(&self, piece: &Piece, format: Format) -> Json {
        let marks = self.marks.named().map(|(_, labels)| json!(labels));
        let (graph, start) =
            (json!({ "graph": self.graph }), start(self.variant, marks, self.first));
        let mut fields = joined([graph, start, piece.fields(self.variant.rules)]);
        if format == Format::Json && !self.files.is_empty() {
            fields["files"] = self.files.iter().map(files::fields).collect();
        }
        fields
    }
}

/// Prints a line of text for each statement, or a record for each piece.
pub fn print(format: Format, statements: &[Statement]) -> io::Result<()> {
    if format == Format::Text {
        return statements.iter().try_for_each(|statement| show_line(statement.line()));
    }
    let mut data = Data::new(format);
    data.header(NAMES)?;
    for statement in statements {
        for piece in &statement.pieces {
            data.print(&statement.fields(piece, format))?;
        }
    }
    Ok(())
}
