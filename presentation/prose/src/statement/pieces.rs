//! The pieces of a statement: a theorem's own, and a conjecture's where the theorem says nothing.

use itertools::Itertools;
use mbd_certificate::theorem;
use mbd_core::{Class, Formula, Value};
use num_integer::Integer;
use serde::Serialize;

/// How much is proved of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Its bounds meet.
    Proved,
    /// Its bounds are proved, and do not meet.
    Bounded,
    /// Nothing is proved.
    Conjectured,
}

/// Two bounds along one progression of n.
#[derive(Clone, Copy)]
pub struct Piece {
    /// The value is at least this.
    pub lower: Class,
    /// The value is at most this.
    pub upper: Class,
    /// The last n, if there is one.
    pub to: Option<u64>,
    /// How much of that is proved.
    pub status: Status,
}

/// They cover each n that the stated ones do, once.
pub fn of(stated: &[theorem::Piece], conjecture: Option<&Formula>) -> Vec<Piece> {
    let sorted = stated.iter().map(Piece::stated).sorted_by_key(Piece::from).collect_vec();
    let are_one_gap = |a: &Piece, b: &Piece| {
        [a, b].iter().all(|piece| piece.is_trivial() && piece.step() == 1)
            && a.to.is_some_and(|to| to + 1 == b.from())
    };
    let pieces =
        sorted.chunk_by(are_one_gap).map(|run| Piece { to: run[run.len() - 1].to, ..run[0] });
    let filled = pieces.flat_map(|piece| match conjecture.filter(|_| piece.is_trivial()) {
        Some(formula) => piece.filled(formula),
        None => vec![piece],
    });
    filled.sorted_by_key(Piece::from).collect()
}

impl Piece {
    fn stated(piece: &theorem::Piece) -> Self {
        let is_single = piece.to == Some(piece.from);
        let alone =
            |class| if is_single { Class { step: 1, rise: 0, log: None, ..class } } else { class };
        let [lower, upper] = piece.classes().map(alone);
        let piece = Self { lower, upper, to: piece.to.map(u64::from), status: Status::Bounded };
        match piece {
            _ if lower.agrees_with(upper) => Self { status: Status::Proved, ..piece },
            _ if piece.is_trivial() => Self { status: Status::Conjectured, ..piece },
            _ => piece,
        }
    }

    /// The first n.
    pub fn from(&self) -> u64 {
        self.lower.from
    }

    /// From one n to the next.
    pub fn step(&self) -> u64 {
        self.lower.step
    }

    pub(super) fn has_lower(&self) -> bool {
        (self.lower.value, self.lower.rise, self.lower.log) != (Value::Finite(0), 0, None)
    }

    pub(super) fn has_upper(&self) -> bool {
        self.upper.value != Value::Infinite
    }

    pub(super) fn is_trivial(&self) -> bool {
        !self.has_lower() && !self.has_upper()
    }

    /// The formula's classes among this piece's n, each cut to those.
    fn classes_of(&self, formula: &Formula) -> Vec<Class> {
        let (first, step) = (self.from().max(formula.from()), self.step().lcm(&formula.period()));
        let class = |from: u64| {
            self.lower.at(from).filter(|_| self.to.is_none_or(|to| from <= to))?;
            formula.classes().iter().find_map(|class| class.along(from, step))
        };
        (first..first + step).filter_map(class).collect()
    }

    /// The formula among this piece's n, if it keeps between the bounds.
    pub(super) fn admitted(&self, formula: &Formula) -> Option<Vec<Class>> {
        let is_between = |&class: &Class| {
            self.lower.stays_below(class, self.to) && class.stays_below(self.upper, self.to)
        };
        Some(self.classes_of(formula)).filter(|classes| classes.iter().all(is_between))
    }

    fn last_of(&self, class: Class) -> Option<u64> {
        self.to.map(|to| to - (to - class.from) % class.step)
    }

    /// A trivial piece as its n before the conjecture, and the conjecture's classes.
    fn filled(self, conjecture: &Formula) -> Vec<Self> {
        let classes = self.classes_of(conjecture);
        let Some(first) = classes.first() else { return vec![self] };
        let before =
            (self.from() < first.from).then(|| Self { to: Some(first.from - self.step()), ..self });
        let guess = |class| Self { lower: class, upper: class, to: self.last_of(class), ..self };
        before.into_iter().chain(classes.into_iter().map(guess)).collect()
    }
}
