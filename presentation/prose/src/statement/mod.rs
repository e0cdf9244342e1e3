//! What is known of a family for every n. `pieces` holds it as data, `clauses` groups the pieces
//! into formulas for people, and `files` says what the files in a family's name held.

mod clauses;
pub(crate) mod files;
mod pieces;

use std::fmt;

use itertools::Itertools;
use mbd_certificate::theorem::{File, Theorem};
use mbd_core::text::{is_unprintable, label_list};
use mbd_core::{Bias, Count, Formula, Logarithmic, Player, Skip, Value, Variant};

use crate::phrases;
use clauses::bracketed;
pub(crate) use clauses::{Clause, Range, Says};
pub use files::Unconfirmed;
pub use pieces::{Piece, Status};

/// A family's values with one first player. It is displayed as one line.
#[derive(Clone)]
pub struct Statement {
    /// The family's name.
    pub graph: String,
    /// What the files in that name held.
    pub files: Vec<File>,
    /// The game and its rules.
    pub variant: Variant,
    /// The labels that are Dominator's, Staller's and dominated before play.
    pub marks: [Vec<String>; 3],
    /// The player who starts.
    pub first: Player,
    pieces: Vec<Piece>,
    conjecture: Option<Formula>,
    logarithm: Option<Logarithmic>,
}

impl Statement {
    /// It covers every n, with the conjecture where the theorem says nothing.
    pub fn new(theorem: &Theorem, count: Count, conjecture: Option<&Formula>) -> Self {
        let Theorem { dominator, staller, dominated, .. } = theorem;
        Self {
            graph: theorem.graph.clone(),
            files: theorem.files.clone(),
            variant: Variant::new(theorem.game, count, Bias::default(), Skip::None),
            marks: [dominator, staller, dominated].map(Vec::clone),
            first: theorem.first,
            pieces: pieces::of(&theorem.pieces, conjecture),
            conjecture: conjecture.cloned(),
            logarithm: None,
        }
    }

    /// With a conjecture that no piece can hold, if the theorem leaves it open. Only the text has it.
    #[must_use]
    pub fn with_logarithm(self, formula: Option<&Logarithmic>) -> Self {
        let is_open = |piece: &Piece| piece.to.is_none() && piece.status != Status::Proved;
        let stands = |formula: &&Logarithmic| {
            self.pieces.iter().any(is_open) && self.pieces.iter().all(|piece| piece.allows(formula))
        };
        let logarithm = formula.filter(stands).cloned();
        Self { logarithm, ..self }
    }

    /// Only what the theorem proves.
    pub fn checked(theorem: &Theorem, count: Count) -> Self {
        let mut statement = Self::new(theorem, count, None);
        statement.pieces.retain(|piece| piece.status != Status::Conjectured);
        statement
    }

    /// Whether each of its pieces has a proved value.
    pub fn is_proved(&self) -> bool {
        self.pieces.iter().all(|piece| piece.status == Status::Proved)
    }

    /// In the order of their first n.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The first and last n at which the conjecture was seen, if this piece of it states one.
    pub fn seen(&self, piece: &Piece) -> Option<[u64; 2]> {
        let is_guess = piece.status == Status::Conjectured && !piece.is_trivial();
        self.conjecture.as_ref().filter(|_| is_guess).map(|formula| [formula.from(), formula.to()])
    }

    /// What it is about, such as `ladder:n (dominator u1), Staller first`.
    pub fn subject(&self) -> String {
        subject(&self.graph, self.variant, &self.marks, self.first)
    }

    /// What it says, one range of n at a time, such as `n-1 for 5..12`.
    pub fn values(&self) -> Vec<String> {
        let count = self.variant.rules.count;
        let text = |clause: &Clause| match (&clause.says, &self.logarithm) {
            (Says::Nothing, Some(_)) => format!("not proved for {}", clause.range),
            _ => clause.text(count),
        };
        let guess = self.logarithm.iter().map(|formula| {
            let (value, from, to) = (bracketed(formula.to_string()), formula.from(), formula.to());
            format!("conjectured {value} for every n >= {from} (seen for {from}..{to})")
        });
        let texts = self.clauses().iter().map(text).chain(guess).collect_vec();
        if texts.is_empty() { vec!["not proved".to_owned()] } else { texts }
    }

    pub(crate) fn clauses(&self) -> Vec<Clause> {
        clauses::of(&self.pieces, self.conjecture.as_ref())
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = format!("{}: {}", self.subject(), self.values().join(", "));
        f.write_str(&line.replace(is_unprintable, " "))
    }
}

pub(crate) fn subject(
    graph: &str,
    variant: Variant,
    marks: &[Vec<String>; 3],
    first: Player,
) -> String {
    let marks = ["dominator", "staller", "dominated"].into_iter().zip(marks);
    let marks = marks.filter(|(_, labels)| !labels.is_empty());
    let marks = marks.map(|(who, labels)| format!("{who} {}", label_list(labels)));
    let rules = Some(variant.to_string()).filter(|rules| !rules.is_empty());
    let changes = rules.into_iter().chain(marks).join("; ");
    let changes = if changes.is_empty() { changes } else { format!(" ({changes})") };
    format!("{graph}{changes}, {} first", first.title())
}

/// A bound that is not trivial, as a clause such as `Dominator needs at least 4 moves`.
pub fn promise(hero: Player, bound: Value, count: Count) -> String {
    match bound {
        Value::Finite(moves) if count != Count::None => {
            let verb = if hero == Player::Dominator { "wins within" } else { "needs at least" };
            format!("Dominator {verb} {}", phrases::count(moves as usize, "move"))
        }
        _ => format!("{} wins", hero.title()),
    }
}

/// How a game against a theorem has ended, after so many moves of Dominator's.
pub fn outcome(winner: Player, moves: usize, count: Count) -> String {
    if winner == Player::Staller || count == Count::None {
        return format!("{} wins", winner.title());
    }
    format!("Dominator wins in {}", phrases::count(moves, "move"))
}
