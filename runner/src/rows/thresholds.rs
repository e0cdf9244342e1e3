//! Finding where a family's values change their formula, from the computed rows alone.
//!
//! Rows that differ in one number n form a series. It is cut into runs on which value − n is
//! constant, or value − a·n where another slope a fits far better, as for copies of a graph. Where
//! that takes many runs, formulas with a period, such as ⌊n/2⌋, are tried. A run never covers an n
//! that was not solved. Any formula fits one row, so a row alone is shown by its value, or by its
//! offset beside a long run that has shown the slope.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use itertools::Itertools;
use mbd_core::{Formula, Logarithmic};
use mbd_engine::{Bounds, Count, Game, Value};

use super::{Question, Row, numbered, own_names};

/// The rows that differ only in one number, n.
#[derive(Debug, PartialEq, Eq)]
pub struct Series {
    /// Which rows, such as `ladder:n, Dominator first`.
    pub title: String,
    /// The game.
    pub game: Game,
    /// Whose moves the values count.
    pub count: Count,
    /// The runs in rising order; none if the values follow no such pattern.
    pub runs: Vec<Run>,
    /// What is proven for each n.
    pub points: BTreeMap<u64, Bounds>,
}

/// The values of n from `from` to `to`, every `step`, which share a formula.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// Such as `n-1`, `2n`, `⌊n/2⌋`, `⌊log₂ n⌋+1`, `inf`, `Staller wins` or `unsolved`.
    pub formula: String,
    /// The first n.
    pub from: u64,
    /// The last n.
    pub to: u64,
    /// The distance from one n to the next.
    pub step: u64,
}

const UNSOLVED: &str = "unsolved";
/// So many linear runs are shown as they are, however short.
const FEW_RUNS: usize = 3;
/// More runs than this are no pattern, as in a long file of unrelated graphs.
const MOST_RUNS: usize = 32;
/// The rows that bear a formula out. Two lie on some line, whatever their values.
const LONG_RUN: u64 = 3;

type Points = BTreeMap<u64, Bounds>;

/// The series among `rows` that have two solved rows or more, in order of appearance.
pub fn thresholds(rows: &[Row]) -> Vec<Series> {
    let mut all = series(rows);
    all.retain(Series::has_two_values);
    all
}

/// For each series of the [`thresholds`], its graphs' name with `n`, and its first question.
pub fn families(rows: &[Row]) -> Vec<(String, &Question)> {
    let all = named_series(rows).into_iter();
    all.filter_map(|(series, family)| series.has_two_values().then_some(family)).collect()
}

/// Every series among `rows`, in order of appearance. A row whose name has no number is in none,
/// nor are rows of different graphs that would share one n, as those of an edited file would.
pub fn series(rows: &[Row]) -> Vec<Series> {
    let all = named_series(rows).into_iter();
    all.map(|(series, _)| {
        let named = |run: Run| Run { formula: own_names(series.game, &run.formula), ..run };
        let runs = runs(&series.points, series.count).into_iter().map(named).collect();
        Series { runs, ..series }
    })
    .collect()
}

/// Each series, as yet without runs, with its name and its first question.
fn named_series(rows: &[Row]) -> Vec<(Series, (String, &Question))> {
    let numbered = rows.iter().map(|row| {
        let (question, numbers) = (&row.question, numbered::of(&row.question));
        (row, question.title(&numbered::shape(&question.graph, &numbers)), numbers)
    });
    let numbered: Vec<_> = numbered.collect();
    // For each shape of name, the values that each of its numbers takes.
    let mut shapes: BTreeMap<_, Vec<BTreeSet<u64>>> = BTreeMap::new();
    for (_, shape, numbers) in &numbered {
        let seen = shapes.entry((shape, numbers.len()));
        let seen = seen.or_insert(vec![BTreeSet::new(); numbers.len()]);
        for (values, number) in seen.iter_mut().zip(numbers) {
            values.insert(number.value);
        }
    }
    let (mut series, mut places) = (Vec::new(), BTreeMap::new());
    let mut graphs: BTreeMap<(usize, u64), BTreeSet<&str>> = BTreeMap::new();
    for (Row { question, answer, .. }, shape, numbers) in &numbered {
        let seen = &shapes[&(shape, numbers.len())];
        // The number that varies most is n; of equals, the last.
        let Some(index) = (0..seen.len()).max_by_key(|&index| seen[index].len()) else { continue };
        // The digits of a path, such as those of `.g6`, are no size unless they vary.
        if question.content.is_some() && seen[index].len() == 1 {
            continue;
        }
        let (name, n) = (numbers[index].template(&question.graph), numbers[index].value);
        let place = *places.entry(question.title(&name)).or_insert_with_key(|title| {
            let (title, game, count) = (title.clone(), question.game, question.rules.count);
            let empty = Series { title, game, count, runs: Vec::new(), points: Points::new() };
            series.push((empty, (name, question)));
            series.len() - 1
        });
        graphs.entry((place, n)).or_default().insert(&question.id);
        let point = series[place].0.points.entry(n).or_insert(answer.bounds);
        if point.exact().is_none() {
            *point = answer.bounds;
        }
    }
    for ((place, n), _) in graphs.into_iter().filter(|(_, ids)| ids.len() > 1) {
        series[place].0.points.remove(&n);
    }
    series.retain(|(series, _)| !series.points.is_empty());
    series
}

fn runs(points: &Points, count: Count) -> Vec<Run> {
    let formula = |slope, point: (u64, Value)| match (count, point.1) {
        (Count::None, Value::Finite(_)) => "Dominator wins".to_owned(),
        (Count::None, Value::Infinite) => "Staller wins".to_owned(),
        _ => formula(slope, point),
    };
    let solved: Vec<(u64, Value)> =
        points.iter().filter_map(|(&n, bounds)| Some((n, bounds.exact()?))).collect();
    let gaps = points.keys().zip(points.keys().skip(1)).map(|(m, n)| n - m);
    let step = gaps.min().unwrap_or(1);
    let stretches = || solved.chunk_by(|a, b| b.0 - a.0 == step);
    if let Some(found) = stretches().find_map(Logarithmic::tail) {
        let (from, to) = (found.from(), found.to());
        let beside = |is_there: &dyn Fn(u64) -> bool| {
            let there = points.iter().filter(|point| is_there(*point.0));
            runs(&there.map(|(&n, &bounds)| (n, bounds)).collect(), count)
        };
        let run = Run { formula: found.to_string(), from, to, step };
        return [beside(&|n| n < from), vec![run], beside(&|n| n > to)].concat();
    }
    let pieces = |slope| {
        let same = |a: &(u64, Value), b: &(u64, Value)| formula(slope, *a) == formula(slope, *b);
        solved.chunk_by(same).count()
    };
    let slopes = solved.windows(2).filter_map(|pair| match *pair {
        [(m, Value::Finite(a)), (n, Value::Finite(b))] => {
            Some((i64::from(b) - i64::from(a)) / (n - m) as i64)
        }
        _ => None,
    });
    let rival = slopes.unique().min_by_key(|&slope| pieces(slope));
    let slope = rival.filter(|&slope| solved.len() > 2 && 2 * pieces(slope) <= pieces(1));
    let slope = slope.unwrap_or(1);
    // Many short runs would only repeat the table.
    let is_scattered =
        |runs: usize| runs > MOST_RUNS || runs > FEW_RUNS && 5 * runs > 2 * solved.len();

    let linear = pieces(slope);
    if linear > FEW_RUNS {
        let cover: Vec<_> = stretches().flat_map(Formula::cover).collect();
        let has_period = cover.iter().any(|formula| formula.classes().len() > 1);
        if has_period && cover.len() < linear && !is_scattered(cover.len()) {
            let texts: Vec<_> = cover.iter().map(|formula| formula.text(count)).collect();
            let text = |(n, _)| texts[cover.partition_point(|formula| formula.to() < n)].clone();
            return joined(points, step, text, |point| formula(0, point));
        }
    }
    if is_scattered(linear) {
        return Vec::new();
    }
    joined(points, step, |point| formula(slope, point), |point| formula(0, point))
}

/// The runs of neighbouring points to which `formula` gives the same text. A point that it leaves
/// alone gets its `constant` instead, and may share that. If it does not, it goes back to `formula`
/// beside a long run that rises or falls.
fn joined(
    points: &Points,
    step: u64,
    formula: impl Fn((u64, Value)) -> String,
    constant: impl Fn((u64, Value)) -> String,
) -> Vec<Run> {
    let at = |n: u64, text: &dyn Fn((u64, Value)) -> String| {
        let formula = points[&n].exact().map_or(UNSOLVED.to_owned(), |value| text((n, value)));
        Run { formula, from: n, to: n, step }
    };
    let join = |a: Run, b: Run| match a.formula == b.formula && a.to + step == b.from {
        true => Ok(Run { to: b.to, ..a }),
        false => Err((a, b)),
    };
    let runs = points.keys().map(|&n| at(n, &formula)).coalesce(join);
    let runs = runs.map(|run| if run.from == run.to { at(run.from, &constant) } else { run });
    let runs = runs.coalesce(join).collect_vec();
    let has_slope = |run: &Run| run.is_long() && run.formula != at(run.from, &constant).formula;
    let restored = |(place, run): (usize, &Run)| {
        let mut near = runs.iter().take(place + 2).skip(place.saturating_sub(1));
        if run.from == run.to && near.any(has_slope) { at(run.from, &formula) } else { run.clone() }
    };
    runs.iter().enumerate().map(restored).collect()
}

/// The line of this slope through one point.
fn formula(slope: i64, (n, value): (u64, Value)) -> String {
    let Value::Finite(value) = value else { return value.to_string() };
    match (slope, i64::from(value) - slope * n as i64) {
        (0, offset) => offset.to_string(),
        (1, 0) => "n".to_owned(),
        (1, offset) => format!("n{offset:+}"),
        (_, 0) => format!("{slope}n"),
        (_, offset) => format!("{slope}n{offset:+}"),
    }
}

impl Series {
    fn has_two_values(&self) -> bool {
        self.points.values().filter_map(|bounds| bounds.exact()).count() >= 2
    }

    /// The pairs of consecutive, solved n between which the formula changes: a long run bears it
    /// out on one side, and it fails on the other.
    pub fn changes(&self) -> impl Iterator<Item = (u64, u64)> {
        self.runs.windows(2).filter_map(|pair| {
            let is_seen =
                pair.iter().all(|run| run.formula != UNSOLVED) && pair.iter().any(Run::is_long);
            (is_seen && pair[0].to + 1 == pair[1].from).then_some((pair[0].to, pair[1].from))
        })
    }
}

impl Run {
    fn is_long(&self) -> bool {
        (self.to - self.from) / self.step + 1 >= LONG_RUN
    }
}

impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.runs.is_empty() {
            return write!(f, "{}: no long run of one linear formula", self.title);
        }
        let runs: Vec<_> = self.runs.iter().map(Run::to_string).collect();
        write!(f, "{}: {}", self.title, runs.join(", "))?;
        let changes: Vec<_> = self.changes().map(|(m, n)| format!("{m}/{n}")).collect();
        if changes.is_empty() { Ok(()) } else { write!(f, " (changes at {})", changes.join(", ")) }
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { formula, from, to, step } = self;
        // Commas part the runs, and also the classes of one formula.
        let formula = if formula.contains(',') { &format!("({formula})") } else { formula };
        match (from == to, step) {
            (true, _) => write!(f, "{formula} for {from}"),
            (false, 1) => write!(f, "{formula} for {from}..{to}"),
            (false, _) => write!(f, "{formula} for {from}..{to}..{step}"),
        }
    }
}
