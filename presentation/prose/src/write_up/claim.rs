//! What a figure states, and what a line of its proof assumes and gives, in words.

use itertools::Itertools;
use mbd_certificate::Bound;
use mbd_certificate::theorem::Shape;
use mbd_core::{Count, Player, Value};

use super::bound::Amount;
use super::document::congruence;
use super::figure::Figure;
use super::linear::Linear;
use super::lines::{CUTS, Condition, Library, Line, Move, Parts};
use crate::phrases::listed;

/// Such as `For $k ≥ 4$, with Staller to move, the value is at least $k-1$.`
pub fn statement(figure: &Figure) -> String {
    let (lengths, mover) = (hypothesis(figure), figure.shape.mover.title());
    format!("For {lengths}, with {mover} to move, {}.", conclusion(figure))
}

/// The lengths that a figure is about, such as `odd $k ≥ 5$`.
pub fn hypothesis(figure: &Figure) -> String {
    let period = figure.shape.period.into();
    listed(figure.runs.iter().map(|run| {
        let (variable, least) = (run.variable, figure.least[&run.variable] as u64);
        let range = format!("${variable} ≥ {least}$");
        match congruence(variable, &[least % period], period) {
            Some(_) if period == 2 => format!("{} {range}", ["even", "odd"][least as usize % 2]),
            Some(residue) => format!("{range} with {residue}"),
            None => range,
        }
    }))
}

/// Such as `the value is at least $k-1$`.
pub fn conclusion(figure: &Figure) -> String {
    let Shape { hero, bound, .. } = *figure.shape;
    let is_win = (bound == Bound::Infinite) != (hero == figure.rules().minimiser());
    match figure.own_bound() {
        Some(bound) if figure.motif.count != Count::None => {
            format!("the value is {} ${bound}$", side(figure))
        }
        _ if is_win => format!("{} wins", hero.title()),
        _ => "nothing is claimed".to_owned(),
    }
}

pub fn side(figure: &Figure) -> &'static str {
    if figure.shape.hero == figure.rules().minimiser() { "at most" } else { "at least" }
}

/// The moves that add to the value.
pub fn spent(figure: &Figure, moves: &[Move]) -> i64 {
    let rules = figure.rules();
    let is_counted = |made: &&Move| rules.count != Count::None && made.player == rules.minimiser();
    moves.iter().filter(is_counted).count() as i64
}

/// The bound that a line gives, with the counted moves in it, is the least of these.
pub fn total(library: &Library, figure: &Figure, moves: &[Move], parts: &Parts) -> Vec<Amount> {
    let finite = parts.finite.iter().map(|part| match part.bound {
        Value::Finite(bound) => Some(Amount::number(bound.into())),
        Value::Infinite => None,
    });
    let shapes = parts.shapes.iter().map(|used| library.figures[&used.shape].bound(&used.lengths));
    let (mut bounds, spent) = (shapes.chain(finite), Amount::number(spent(figure, moves)));
    match figure.motif.count {
        Count::Staller => bounds.flatten().map(|bound| bound.plus(spent.clone())).collect(),
        _ => Vec::from_iter(bounds.try_fold(spent, |sum, bound| Some(sum.plus(bound?)))),
    }
}

/// The lengths of the runs in some lines, such as `$k = 4, 5$`.
pub fn lengths<'a>(figure: &Figure, lines: impl IntoIterator<Item = &'a Line>) -> String {
    let variables = figure.runs.iter().map(|run| run.variable).collect_vec();
    let tuple = |text: String| if variables.len() > 1 { format!("({text})") } else { text };
    let values = |line: &Line| variables.iter().map(|name| line.least[name]).collect_vec();
    let cases = lines.into_iter().map(values).sorted().dedup();
    let cases = cases.map(|case| tuple(case.iter().join(", "))).join("$, $");
    format!("${} = {cases}$", tuple(variables.iter().join(", ")))
}

/// Those of a line's conditions that are not given.
pub fn conditions(figure: &Figure, line: &Line, given: &[Condition]) -> Vec<String> {
    if let Some(said) = halving(figure, line)
        .filter(|_| given.iter().all(|it| !matches!(it, Condition::Balanced(_))))
    {
        return said;
    }
    let (mut said, mut compared, mut limits) = (Vec::new(), Vec::new(), Vec::new());
    for condition in line.conditions.iter().filter(|condition| !given.contains(condition)) {
        let (excess, sign) = match condition {
            Condition::Zero(excess) | Condition::Balanced(excess) => (excess, '='),
            Condition::NotNegative(excess) | Condition::Ahead(excess) => (excess, '≥'),
        };
        let cut = CUTS.into_iter().rfind(|&cut| excess.coefficient(cut).abs() == 1);
        let solved = |cut| Linear::variable(cut) - &(excess.clone() * excess.coefficient(cut));
        let [left, right] = excess.sides();
        match (condition, cut) {
            (Condition::Balanced(_) | Condition::Ahead(_), _) => {
                compared.push(format!("${left} {sign} {right}$"));
            }
            (_, None) => said.push(format!("${left} {sign} {right}$")),
            (Condition::Zero(_), Some(cut)) => said.push(format!("${cut} = {}$", solved(cut))),
            (_, Some(cut)) => limits.push((cut, excess.coefficient(cut) > 0, solved(cut))),
        }
    }
    said.sort();
    for cut in CUTS {
        let [lows, highs] = [true, false].map(|is_low| {
            let own = limits.iter().filter(|limit| (limit.0, limit.1) == (cut, is_low));
            own.map(|limit| &limit.2).collect_vec()
        });
        if let ([low], [high]) = (&lows[..], &highs[..]) {
            said.push(format!("${low} ≤ {cut} ≤ {high}$"));
        } else {
            said.extend(lows.iter().map(|low| format!("${cut} ≥ {low}$")));
            said.extend(highs.iter().map(|high| format!("${cut} ≤ {high}$")));
        }
        if !lows.is_empty() && !highs.is_empty() {
            let period = figure.shape.period.into();
            said.extend(congruence(cut, &[line.least[&cut] as u64 % period], period));
        }
    }
    [said, compared].concat()
}

/// The conditions of a line that halves the only run, as a class of its lengths.
fn halving(figure: &Figure, line: &Line) -> Option<Vec<String>> {
    let is_range = |condition: &&Condition| matches!(condition, Condition::NotNegative(_));
    let others = line.conditions.iter().filter(|condition| !is_range(condition)).collect_vec();
    let ([run], [Condition::Balanced(excess)]) = (&figure.runs[..], &others[..]) else {
        return None;
    };
    let (variable, modulus) = (run.variable, 2 * u64::from(figure.shape.period));
    let (least, [left, right]) = (line.least[&variable] as u64, excess.sides());
    let residue = congruence(variable, &[least % modulus], modulus)?;
    let said = vec![format!("${variable} ≥ {least}$"), residue, format!("${left} = {right}$")];
    (line.least.len() == 2 && line.holds(&line.least)).then_some(said)
}

/// Why a line with runs may simply end, after all these moves.
pub fn over(figure: &Figure, line: &Line, moves: &[Move]) -> String {
    let is_filled = figure.sets_at(&line.least, moves.iter().map(Move::made)) == [[]];
    match figure.shape.hero {
        Player::Staller if is_filled => "Staller has won".to_owned(),
        _ => "the moves so far meet the bound".to_owned(),
    }
}
