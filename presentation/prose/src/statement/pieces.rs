//! The pieces of a statement: a theorem's own, and a conjecture's where the theorem says nothing.

use itertools::Itertools;
use mbd_certificate::{Bound, theorem};
use mbd_core::{Class, Formula, Logarithmic, Value};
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
        let class = |bound: Bound, rise: u16| {
            let (step, rise) = if is_single { (1, 0) } else { (piece.step.into(), rise.into()) };
            Class { from: piece.from.into(), step, value: bound.into(), rise, log: None }
        };
        let lower = class(piece.lower, piece.lower_rise);
        let upper = class(piece.upper, piece.upper_rise);
        let piece = Self { lower, upper, to: piece.to.map(u64::from), status: Status::Bounded };
        match piece {
            _ if lower == upper => Self { status: Status::Proved, ..piece },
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
        (self.lower.value, self.lower.rise) != (Value::Finite(0), 0)
    }

    pub(super) fn has_upper(&self) -> bool {
        self.upper.value != Value::Infinite
    }

    pub(super) fn is_trivial(&self) -> bool {
        !self.has_lower() && !self.has_upper()
    }

    /// The formula's classes among this piece's n, each cut to those.
    pub(super) fn classes_of(&self, formula: &Formula) -> Vec<Class> {
        let (first, step) = (self.from().max(formula.from()), self.step().lcm(&formula.period()));
        let class = |from: u64| {
            self.lower.at(from).filter(|_| self.to.is_none_or(|to| from <= to))?;
            formula.classes().iter().find_map(|class| {
                let rise = class.rise * (step / class.step) as u32;
                Some(Class { from, step, value: class.at(from)?, rise, log: None })
            })
        };
        (first..first + step).filter_map(class).collect()
    }

    /// Whether a class from [`Piece::classes_of`] keeps between the bounds for ever.
    pub(super) fn admits(&self, class: Class) -> bool {
        let stays_below = |a: Class, b: Class| {
            let is_flatter = u64::from(a.rise) * b.step <= u64::from(b.rise) * a.step;
            a.at(class.from) <= b.at(class.from) && (is_flatter || b.value == Value::Infinite)
        };
        stays_below(self.lower, class) && stays_below(class, self.upper)
    }

    /// Whether the formula keeps between the bounds, at n that double up to millions of steps.
    pub(super) fn allows(&self, formula: &Logarithmic) -> bool {
        let lengths = (0..24).map(|doublings| self.from() + ((1 << doublings) - 1) * self.step());
        lengths.filter(|&n| self.to.is_none_or(|to| n <= to)).all(|n| {
            [self.lower.at(n), formula.at(n), self.upper.at(n)].iter().flatten().is_sorted()
        })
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
