//! The statement of theorems for every n: a strip, and a theorem for each piece.

use itertools::Itertools;
use mbd_certificate::theorem::{Label, Line, Numbered, Piece, Point, Proof, Step, Strip, Theorem};
use mbd_certificate::{Bound, TheoremReader};
use mbd_core::{Count, Game};
use num_integer::Integer;

use crate::Error;
use crate::says::{Module, Says, argument, minimiser};
use crate::text::{list, long_list, string};

/// All the theorems of a run are about one strip.
pub fn read(lines: TheoremReader<&[u8]>) -> Result<String, Error> {
    let (mut count, mut theorems) = (Count::default(), Vec::new());
    for line in lines {
        let line = line?;
        if has_logarithm(&line) {
            return Err(Error::Refused("logarithms, and this proof has one"));
        }
        match line {
            Line::Motif(motif) => count = motif.count,
            Line::Theorem(theorem) => theorems.push(*theorem),
            Line::Lemma(_) | Line::Shape(_) => {}
        }
    }
    let Some(first @ Theorem { strip: Some(strip), .. }) = theorems.first() else {
        return Err(Error::Refused("theorems of version 2"));
    };
    let more = i64::from(strip.columns) - i64::from(first.from);
    let mut module = Module::default();
    define(&mut module, &first.graph, strip, more);
    let assertions = theorems.iter().map(|theorem| assertion(theorem, count, more)).join(",\n    ");
    module.declare(
        "The checker accepts the certificate. This step need not be read: the theorems follow it.",
        &format!(
            "theorem certified : Certified [\n    {assertions}] :=\n  \
             Theorems.sound certificate (by native_decide)"
        ),
    );
    for (index, theorem) in theorems.iter().enumerate() {
        state(&mut module, (index, theorem), count, more);
    }
    Ok(module.finish())
}

fn has_logarithm(line: &Line) -> bool {
    fn halves(proof: &Proof) -> bool {
        let is_own = |step: &Step| matches!(step, Step::Halve(_) | Step::Longest(_));
        proof.iter().any(|step| is_own(step) || step.branches().any(halves))
    }
    match line {
        Line::Shape(shape) => shape.log.is_some() || halves(&shape.proof),
        Line::Theorem(theorem) => {
            theorem.cases.iter().any(|case| case.log.is_some() || halves(&case.proof))
                || theorem.pieces.iter().any(|piece| piece.lower_log.or(piece.upper_log).is_some())
        }
        Line::Lemma(_) | Line::Motif(_) => false,
    }
}

/// At n the strip has `more` than n columns.
fn define(module: &mut Module, name: &str, strip: &Strip, more: i64) {
    let columns = linear(1, more);
    module.declare(
        &format!("The family's name. Its graph at n is `strip` with {columns} columns."),
        &format!("def name : String := {}", string(name)),
    );
    let numbered = |Numbered(before, number, after): &Numbered, variable: &str, added: i64| {
        let number = linear(1, i64::from(*number) + added).replace('n', variable);
        string(&format!("{before}[{number}]{after}"))
    };
    let rows = strip.rows.iter().map(|row| numbered(row, "x", 0));
    module.declare(
        "Each row's label in column x, with its number in brackets. Both are counted from 0.",
        &format!("def rowLabels : List String :={}", long_list(rows)),
    );
    let fixed = strip.fixed.iter().map(|label| match label {
        Label::Plain(text) => string(text),
        Label::Numbered(label) => numbered(label, "n", more),
    });
    let mut fields = vec![
        format!("rows := {}", strip.rows.len()),
        format!("links :={}", indented(strip.links.iter().map(|link| format!("{link:?}")))),
    ];
    if !strip.fixed.is_empty() {
        let code = format!("def fixedLabels : List String :={}", long_list(fixed));
        module.declare("The labels of `.fixed 0`, `.fixed 1`, and so on.", &code);
        fields.push(format!("fixed := {}", strip.fixed.len()));
    }
    if !strip.edges.is_empty() {
        let edges = strip.edges.iter().map(|&(a, b)| format!("({}, {})", point(a), point(b)));
        fields.push(format!("edges :={}", indented(edges)));
    }
    let Strip { dominator, staller, dominated, .. } = strip;
    for (kind, points) in [("dominator", dominator), ("staller", staller), ("dominated", dominated)]
    {
        if !points.is_empty() {
            fields.push(format!("{kind} := {}", list(points.iter().copied().map(point))));
        }
    }
    module.declare(
        "A link `(y, z, d)` joins row y of each column to row z, d columns further on. \
         `.left x y` and `.right x y` lie in row y, x columns from that end.",
        &format!("def strip : Strip where\n  {}", fields.join("\n  ")),
    );
}

fn indented(items: impl Iterator<Item = String>) -> String {
    let text = long_list(items);
    if text.lines().count() == 2 { text.replace("\n ", "") } else { text.replace('\n', "\n  ") }
}

fn point(point: Point) -> String {
    match point {
        Point::Left(before, row) => format!(".left {before} {row}"),
        Point::Right(after, row) => format!(".right {after} {row}"),
        Point::Row(row) => format!(".row {row}"),
        Point::Fixed(place) => format!(".fixed {place}"),
    }
}

/// A theorem as the library takes it, with numbers of columns in place of n.
fn assertion(theorem: &Theorem, count: Count, more: i64) -> String {
    let piece = |&Piece { from, step, to, lower, lower_rise, upper, upper_rise, .. }: &Piece| {
        let start = i64::from(from) + more;
        let last = to.map_or("none".to_owned(), |to| format!("some {}", i64::from(to) + more));
        let [lower, upper] = [lower, upper].map(crate::literal::bound);
        format!("⟨{start}, {step}, {last}, {lower}, {lower_rise}, {upper}, {upper_rise}⟩")
    };
    let (total, first) = (theorem.game == Game::Total, theorem.first);
    let pieces = long_list(theorem.pieces.iter().map(piece)).replace('\n', "\n    ");
    format!(
        "{{ strip, total := {total}, count := .{count}, first := .{first}, pieces :={pieces} }}"
    )
}

fn state(module: &mut Module, (index, theorem): (usize, &Theorem), count: Count, more: i64) {
    let (game, first) = (theorem.game, theorem.first);
    let pieces = theorem.pieces.iter().enumerate().sorted_by_key(|(_, piece)| piece.from);
    let pieces = pieces.map(|(place, piece)| (place, piece, says(piece, count)));
    for (number, (place, piece, all)) in (1..).zip(pieces.filter(|(.., all)| !all.is_empty())) {
        let (range, words, length) = match range(piece) {
            Some((range, words)) => {
                (range.trim_end().to_owned() + "\n      ", words, argument(&linear(1, more)))
            }
            None => {
                let length = i64::from(piece.from) + more;
                (String::new(), format!("n = {}", piece.from), length.to_string())
            }
        };
        for says in all {
            let side = match says {
                Says::AtLeast(..) => "_lower",
                Says::AtMost(..) => "_upper",
                Says::Wins(_) | Says::Exactly(..) => "",
            };
            module.theorem(
                &format!("Let {words}. {}", says.words(game, first)),
                &format!("{first}_first_{number}{side}"),
                &(range.clone() + &says.proposition(&format!("(strip.{game} {length})"), first)),
                &format!("by from_piece certified {index} {place}"),
            );
        }
    }
}

/// A piece's n as a quantifier and in words, if there are several.
fn range(&Piece { from, step, to, .. }: &Piece) -> Option<(String, String)> {
    let mut conditions = Vec::from_iter(to.map(|to| format!("n ≤ {to}")));
    conditions.extend((step > 1).then(|| format!("n % {step} = {}", from % step)));
    let premises = conditions.iter().map(|condition| format!("{condition} → ")).join("");
    let words = [format!("n ≥ {from}")].iter().chain(&conditions).join(" and ");
    (to != Some(from)).then(|| (format!("∀ n ≥ {from}, {premises}"), words))
}

/// The value if the bounds meet, and otherwise those that are not trivial.
fn says(piece: &Piece, count: Count) -> Vec<Says> {
    let term = |bound, rise: u16| {
        let Bound::Finite(moves) = bound else { return None };
        let rise = if piece.to == Some(piece.from) { 0 } else { rise };
        Some(formula([piece.from, piece.step, moves, rise].map(i64::from)))
    };
    let (lower, upper) = (term(piece.lower, piece.lower_rise), term(piece.upper, piece.upper_rise));
    if lower == upper {
        return vec![Says::value(count, lower)];
    }
    let lower = lower.filter(|moves| moves != "0").map(|k| Says::AtLeast(minimiser(count), k));
    lower.into_iter().chain(upper.map(|k| Says::AtMost(minimiser(count), k))).collect()
}

/// It is `moves` at n = `from`, and gains `rise` in each `step`. Its division leaves no remainder there.
fn formula([from, step, moves, rise]: [i64; 4]) -> String {
    let common = rise.gcd(&step);
    let (slope, divisor) = (rise / common, step / common);
    match (linear(slope, moves * divisor - slope * from), divisor) {
        (whole, 1) => whole,
        (dividend, _) => format!("{} / {divisor}", argument(&dividend)),
    }
}

fn linear(slope: i64, constant: i64) -> String {
    let growing = if slope == 1 { "n".to_owned() } else { format!("{slope} * n") };
    match constant {
        _ if slope == 0 => constant.to_string(),
        0 => growing,
        1.. => format!("{growing} + {constant}"),
        _ => format!("{growing} - {}", -constant),
    }
}
