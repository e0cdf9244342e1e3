//! The finite checks of a proof, each with its reason where there is a short one.

use itertools::Itertools;
use mbd_certificate::theorem::Theorem;
use mbd_core::text::label_list;
use mbd_core::{Count, Rules, Value};
use mbd_engine::{Error, Strip};

use super::checks::{Checks, Reason};
use super::claim::{lengths, spent};
use super::document::{Prose, Span, prose};
use super::figure::Figure;
use super::lines::{End, Line, Move};
use crate::phrases::listed;
use crate::reasons::finding::Goal;

/// The lengths at which some lines of a figure's proof leave no run.
pub fn of_figure(figure: &Figure, lines: &[Line], checks: &mut Checks) -> Vec<Prose> {
    let mut short = Vec::new();
    for line in lines {
        let before = if matches!(line.end, End::Replies(_)) { Some(&line.moves[..]) } else { None };
        let branches = line.branches().iter().filter(|branch| branch.is_finite_check());
        short.extend(branches.map(|branch| (before, branch)));
    }
    let key = |line: &Line| figure.runs.iter().map(|run| line.least[&run.variable]).collect_vec();
    short.sort_by_key(|(_, line)| key(line));
    let (mut items, mut unshown) = (Vec::new(), Vec::new());
    for alike in short.chunk_by(|a, b| key(a.1) == key(b.1)) {
        let which = lengths(figure, [alike[0].1]);
        if let Some(reason) = after(figure, alike[0].1, &[], checks) {
            items.push(item(format!("Let {which}. "), reason));
            continue;
        }
        let (mut shown, mut is_whole) = (Vec::<(Reason, Vec<String>)>::new(), true);
        for &(before, line) in alike {
            let moves = before.map(|before| [before, &line.moves[..1]].concat());
            let found = moves.and_then(|moves| Some((after(figure, line, &moves, checks)?, moves)));
            let Some((reason, moves)) = found else {
                is_whole = false;
                continue;
            };
            let play =
                format!("${}$", moves.iter().map(|made| made.vertex.at(&line.least)).join(" "));
            match shown.iter_mut().find(|known| known.0 == reason) {
                Some(known) => known.1.push(play),
                None => shown.push((reason, vec![play])),
            }
        }
        // A part of a case analysis would save the reader nothing.
        if is_whole {
            items.extend(shown.into_iter().map(|(reason, plays)| {
                let plays = crate::phrases::series(plays.into_iter().unique(), "or");
                item(format!("Let {which}, after {plays}. "), reason)
            }));
        } else {
            unshown.push(alike[0].1);
        }
    }
    checks.unshown += unshown.len();
    let rest = (!unshown.is_empty()).then(|| lengths(figure, unshown));
    items.extend(rest.map(|rest| prose(format!("For {rest}, the check is in the certificate."))));
    items
}

/// Why the figure's bound holds at a line's lengths, after some moves that keep it.
fn after(figure: &Figure, line: &Line, moves: &[Move], checks: &mut Checks) -> Option<Reason> {
    let goal = Goal {
        hero: figure.shape.hero,
        bound: figure.bound_at(&line.least, spent(figure, moves)),
        mover: moves.last().map_or(figure.shape.mover, |made| made.player.opponent()),
    };
    let sets = figure.sets_at(&line.least, moves.iter().map(Move::made));
    checks.reason(&sets, goal, |vertex| Span::Math(vertex.to_string()))
}

/// A theorem's cases that are about one graph. Their reasons use its own labels.
pub fn of_theorem(
    (strip, rules): (&Strip, Rules),
    theorem: &Theorem,
    checks: &mut Checks,
) -> Result<Vec<Prose>, Error> {
    let (mut items, mut unshown) = (Vec::new(), Vec::new());
    let singles = theorem.cases.iter().filter(|case| case.run.is_none());
    for case in singles.sorted_by_key(|case| (case.n, case.hero)) {
        let goal = Goal { hero: case.hero, bound: case.bound.into(), mover: theorem.first };
        let is_upper = goal.hero == rules.minimiser();
        if goal.bound == if is_upper { Value::Infinite } else { Value::Finite(0) } {
            continue;
        }
        let claim = match goal.bound {
            Value::Finite(bound) if rules.count != Count::None => {
                format!("the value is at {} ${bound}$", if is_upper { "most" } else { "least" })
            }
            _ => format!("{} wins", goal.hero.title()),
        };
        let graph = strip.build(case.n.into())?;
        let name = |&v: &usize| Span::Name(label_list([&graph.labels()[v]]));
        match checks.reason(graph.position(theorem.game)?.sets(), goal, name) {
            Some(reason) => items.push(item(format!("For $n = {}$, {claim}. ", case.n), reason)),
            None => unshown.push(case.n),
        }
    }
    checks.unshown += unshown.len();
    let rest = (!unshown.is_empty()).then(|| ranges(unshown.into_iter()));
    let which = if items.is_empty() { "checks" } else { "other checks" };
    items
        .extend(rest.map(|rest| prose(format!("For {rest}, the {which} are in the certificate."))));
    Ok(items)
}

fn item(opening: String, reason: Reason) -> Prose {
    Prose([prose(opening).0, reason.text.0].concat())
}

/// Such as `$1 ≤ n ≤ 4$ and $n = 7$`.
pub fn ranges(lengths: impl Iterator<Item = u16>) -> String {
    let lengths = lengths.sorted().dedup().collect_vec();
    listed(lengths.chunk_by(|a, b| a + 1 == *b).map(|range| match range {
        [first, .., last] => format!("${first} ≤ n ≤ {last}$"),
        _ => format!("$n = {}$", range[0]),
    }))
}
