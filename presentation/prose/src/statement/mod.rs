//! What is known of a family for every n. `pieces` holds it as data, `clauses` groups the pieces
//! into formulas for people, and `unconfirmed` and `strip` say what a name that is not confirmed
//! stands for.

mod clauses;
mod pieces;
mod strip;
mod unconfirmed;

use std::fmt;

use itertools::Itertools;
use mbd_certificate::theorem::{File, Strip, Theorem};
use mbd_checker::parts::Family;
use mbd_core::text::{is_unprintable, label_list};
use mbd_core::{Bias, Count, Formula, Player, Skip, Value, Variant};
use mbd_drawing::Names;

use crate::phrases;
pub(crate) use clauses::{Clause, Range, Says};
pub use pieces::{Piece, Status};
pub use unconfirmed::Unconfirmed;

/// A family's values with one first player. It is displayed as one line.
#[derive(Clone)]
pub struct Statement {
    /// The family's name.
    pub graph: String,
    /// What the files in that name held.
    pub files: Vec<File>,
    /// The strip that the theorem is about, with its least n, if the name does not confirm it.
    pub strip: Option<(Strip, u16)>,
    /// The game and its rules.
    pub variant: Variant,
    /// The labels that are Dominator's, Staller's and dominated before play.
    pub marks: [Vec<String>; 3],
    /// The player who starts.
    pub first: Player,
    pieces: Vec<Piece>,
    conjecture: Option<Formula>,
}

impl Statement {
    /// It covers every n, with the conjecture where the theorem says nothing.
    pub fn new(theorem: &Theorem, count: Count, conjecture: Option<&Formula>) -> Self {
        let Theorem { dominator, staller, dominated, .. } = theorem;
        Self {
            graph: theorem.graph.clone(),
            files: theorem.files.clone(),
            strip: stated_strip(theorem).map(|strip| (strip.clone(), theorem.from)),
            variant: Variant::new(theorem.game, count, Bias::default(), Skip::None),
            marks: [dominator, staller, dominated].map(Vec::clone),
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

    /// The conjecture at the n of a piece that is not proved, if the bounds allow it, with the first
    /// and last n at which it was seen.
    pub fn conjectured(&self, piece: &Piece) -> Option<(Formula, [u64; 2])> {
        let whole = self.conjecture.as_ref().filter(|_| piece.status != Status::Proved)?;
        Some((Formula::new(piece.admitted(whole)?, u64::MAX)?, [whole.from(), whole.to()]))
    }

    /// The strip's graph and its marks in words, if the name does not confirm them.
    pub(crate) fn strip_in_full(&self) -> Option<[String; 2]> {
        self.strip.as_ref().map(|(strip, least)| strip::describe(strip, *least))
    }

    /// What it is about, such as `ladder:n (dominator u1), Staller first`.
    pub fn subject(&self) -> String {
        subject(&self.graph, self.variant, &self.marks, self.first)
    }

    /// What it says, one range of n at a time, such as `n-1 for 5..12`.
    pub fn values(&self) -> Vec<String> {
        let count = self.variant.rules.count;
        let texts = self.clauses().iter().map(|clause| clause.text(count)).collect_vec();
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
    let names = Names::default().in_game(variant.game);
    let [his, hers] = [Player::Dominator, Player::Staller].map(|who| names.of(who).to_lowercase());
    let marks = [his.as_str(), hers.as_str(), "dominated"].into_iter().zip(marks);
    let marks = marks.filter(|(_, labels)| !labels.is_empty());
    let marks = marks.map(|(who, labels)| format!("{who} {}", label_list(labels)));
    let rules = Some(names.reword(&variant.to_string())).filter(|rules| !rules.is_empty());
    let changes = rules.into_iter().chain(marks).join("; ");
    let changes = if changes.is_empty() { changes } else { format!(" ({changes})") };
    format!("{graph}{changes}, {} first", names.of(first))
}

/// A bound that is not trivial, as a clause such as `Dominator needs at least 4 moves`.
pub fn promise(hero: Player, bound: Value, count: Count) -> String {
    match (bound, minimiser(count)) {
        (Value::Finite(moves), Some(counted)) => {
            let verb = if hero == counted { "wins within" } else { "needs at least" };
            format!("{} {verb} {}", counted.title(), phrases::count(moves as usize, "move"))
        }
        _ => format!("{} wins", hero.title()),
    }
}

/// How a game against a theorem has ended, after so many moves of the winner's.
pub fn outcome(winner: Player, moves: usize, count: Count) -> String {
    if minimiser(count) != Some(winner) {
        return format!("{} wins", winner.title());
    }
    format!("{} wins in {}", winner.title(), phrases::count(moves, "move"))
}

/// The player whose moves are counted.
pub(crate) fn minimiser(count: Count) -> Option<Player> {
    match count {
        Count::Dominator => Some(Player::Dominator),
        Count::Staller => Some(Player::Staller),
        Count::None => None,
    }
}

/// The strip of a checked theorem, if its name says nothing of it.
pub fn stated_strip(theorem: &Theorem) -> Option<&Strip> {
    theorem.strip.as_ref().filter(|_| !Family::new(theorem).is_ok_and(|family| family.is_named()))
}
