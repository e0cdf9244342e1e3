//! A statement for people: the pieces of one period put together, and each such clause as text.

use std::fmt;

use itertools::Itertools;
use mbd_core::{Class, Count, Formula, Value};

use super::pieces::{Piece, Status};

/// What is known of a range of n.
pub struct Clause {
    pub range: Range,
    pub says: Says,
    /// Where the value is not proved: a formula, and the first and last n at which it was seen.
    pub conjecture: Option<(Formula, [u64; 2])>,
}

/// What is proved.
pub enum Says {
    Exactly(Formula),
    Between(Formula, Formula),
    AtLeast(Formula),
    AtMost(Formula),
    Nothing,
}

/// The n from `from` to `to`, or for ever, that have one of some residues.
pub struct Range {
    pub from: u64,
    pub to: Option<u64>,
    pub modulus: u64,
    pub residues: Vec<u64>,
}

/// The clauses of pieces that are in the order of their first n.
pub fn of(pieces: &[Piece], conjecture: Option<&Formula>) -> Vec<Clause> {
    let mut groups: Vec<Vec<Piece>> = Vec::new();
    for piece in &gathered(pieces) {
        let recent = groups.iter_mut().rev();
        let mut recent = recent.take_while(|group| piece.from() - group[0].from() < piece.step());
        match recent.find(|group| group.iter().all(|other| are_alike(piece, other))) {
            Some(group) => group.push(*piece),
            None => groups.push(vec![*piece]),
        }
    }
    groups.iter().map(|group| Clause::of(group, conjecture)).collect()
}

/// The pieces, with bounds on single n made into classes wherever floors state several in a row.
fn gathered(mut pieces: &[Piece]) -> Vec<Piece> {
    let mut all = Vec::new();
    while let Some(first) = pieces.first() {
        let follows = |&(piece, n): &(&Piece, u64)| {
            (piece.status, piece.from(), piece.to) == (Status::Bounded, n, Some(n))
                && are_alike(first, &Piece { to: first.to, ..*piece })
        };
        let singles = pieces.iter().zip(first.from()..).take_while(follows).count();
        // Two bounds lie on some line, whatever they are.
        let found = (3..=singles).rev().find_map(|length| {
            let classes = (1..=length / 2).find_map(|period| floors(&pieces[..length], period))?;
            Some((length, classes))
        });
        let (length, classes) = found.unwrap_or_else(|| (1, vec![*first]));
        all.extend(classes);
        pieces = &pieces[length..];
    }
    all
}

/// Pieces of this period that say exactly what those of consecutive single n do, a floor a side.
fn floors(singles: &[Piece], period: usize) -> Option<Vec<Piece>> {
    let (step, last) = (period as u64, singles.last()?.from());
    let side = |side: fn(&Piece) -> Class| {
        let rise = match (side(&singles[0]).value, side(&singles[period]).value) {
            (Value::Finite(first), Value::Finite(next)) => next.checked_sub(first)?,
            _ => 0,
        };
        let classes = singles[..period].iter().map(|piece| Class { step, rise, ..side(piece) });
        Formula::new(classes, last).filter(|formula| {
            singles.iter().all(|piece| formula.at(piece.from()) == Some(side(piece).value))
                && !formula.text(Count::Dominator).contains(" if ")
        })
    };
    let (lower, upper) = (side(|piece| piece.lower)?, side(|piece| piece.upper)?);
    let piece = |(&lower, &upper): (&Class, &Class)| Piece {
        lower,
        upper,
        to: Some(last - (last - lower.from) % step),
        status: Status::Bounded,
    };
    Some(lower.classes().iter().zip(upper.classes()).map(piece).collect())
}

/// Whether two pieces that begin within one step of each other are classes of one formula.
fn are_alike(a: &Piece, b: &Piece) -> bool {
    let kind = |piece: &Piece| {
        let sides =
            (piece.status == Status::Bounded).then(|| [piece.has_lower(), piece.has_upper()]);
        (piece.step(), piece.status, piece.is_trivial(), sides, piece.to.is_some())
    };
    kind(a) == kind(b) && a.to.zip(b.to).is_none_or(|(x, y)| x.abs_diff(y) < a.step())
}

impl Clause {
    fn of(group: &[Piece], conjecture: Option<&Formula>) -> Self {
        let formula = |side: fn(&Piece) -> Class| {
            Formula::new(group.iter().map(side), u64::MAX).expect("the pieces are of one period")
        };
        let (lower, upper) = (formula(|piece| piece.lower), formula(|piece| piece.upper));
        let (first, range) = (group[0], Range::of(group, &lower));
        let says = match first.status {
            Status::Proved => return Self { range, says: Says::Exactly(lower), conjecture: None },
            Status::Conjectured => Says::Nothing,
            Status::Bounded if !first.has_upper() => Says::AtLeast(lower),
            Status::Bounded if !first.has_lower() => Says::AtMost(upper),
            Status::Bounded => Says::Between(lower, upper),
        };
        // Beside bounds, a conjecture is worth saying only once, and only if they allow it.
        let conjecture =
            conjecture.filter(|_| first.status != Status::Bounded || range.to.is_none());
        let conjecture = conjecture.and_then(|whole| {
            let classes: Option<Vec<_>> = group.iter().map(|piece| piece.admitted(whole)).collect();
            Some((Formula::new(classes?.concat(), u64::MAX)?, [whole.from(), whole.to()]))
        });
        Self { range, says, conjecture }
    }

    /// Such as `n-1 for 5..12`. Whatever is not proved has `conjectured` or `not proved` before it.
    pub fn text(&self, count: Count) -> String {
        let written = |formula: &Formula| bracketed(formula.text(count));
        let Self { range, says, conjecture } = self;
        let guess = conjecture.as_ref().map(|(formula, [from, to])| {
            (formula.from(), written(formula), format!("seen for {from}..{to}"))
        });
        let proved = match (says, &guess) {
            (Says::Exactly(value), _) => written(value),
            (Says::Between(low, high), _) => {
                format!("between {} and {}", written(low), written(high))
            }
            (Says::AtLeast(low), _) => format!("at least {}", written(low)),
            (Says::AtMost(high), _) => format!("at most {}", written(high)),
            (Says::Nothing, Some((_, value, seen))) => {
                return format!("conjectured {value} for {range} ({seen})");
            }
            (Says::Nothing, None) if range.to.is_none() => {
                return format!("not proved for {range} (no formula is conjectured)");
            }
            (Says::Nothing, None) => "not proved".to_owned(),
        };
        match guess {
            Some((from, value, seen)) => {
                let later = (from > range.from).then(|| format!(" from n = {from}"));
                let later = later.unwrap_or_default();
                format!("{proved} for {range} (conjectured {value}{later}, {seen})")
            }
            None => format!("{proved} for {range}"),
        }
    }
}

/// Commas part the clauses, and also the classes of one formula.
fn bracketed(formula: String) -> String {
    if formula.contains(" if ") { format!("({formula})") } else { formula }
}

impl Range {
    fn of(group: &[Piece], formula: &Formula) -> Self {
        let is_one_class = group.len() as u64 == formula.period() / formula.step();
        let modulus = if is_one_class { formula.step() } else { formula.period() };
        let residues = group.iter().map(|piece| piece.from() % modulus).sorted().dedup().collect();
        let to = group.iter().filter_map(|piece| piece.to).max();
        Self { from: formula.from(), to, modulus, residues }
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { from, to, modulus, ref residues } = *self;
        let congruence = format!("n ≡ {} (mod {modulus})", residues.iter().join(" or "));
        match (to, modulus, &residues[..]) {
            (Some(to), ..) if to == from => write!(f, "{from}"),
            (Some(to), 1, _) => write!(f, "{from}..{to}"),
            (Some(to), _, [_]) => write!(f, "{from}..{to}..{modulus}"),
            (Some(to), ..) => write!(f, "{from}..{to} with {congruence}"),
            (None, 1, _) => write!(f, "every n >= {from}"),
            (None, 2, [0]) => write!(f, "every even n >= {from}"),
            (None, 2, _) => write!(f, "every odd n >= {from}"),
            (None, ..) => write!(f, "every n >= {from} with {congruence}"),
        }
    }
}
