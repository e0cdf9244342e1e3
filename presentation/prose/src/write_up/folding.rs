//! Playing a shape's proof out within the proofs that use it, so that it needs no lemma.
//!
//! A position that is compared with a shape may follow the shape's moves, and is then compared with
//! what they leave. That is all that a lemma with no replies says. One with replies is folded only
//! into a line that leaves exactly its position, so that the reader knows which moves need an answer.

use std::collections::BTreeMap;

use itertools::Itertools;
use mbd_core::Player;

use super::figure::{Figure, minimal};
use super::linear::{Linear, Values};
use super::lines::{CUTS, Condition, End, Finite, Library, Line, Move, Parts, Symmetry, Used};
use super::picture::Vertex;

/// The lines of each figure that has a proof of its own.
pub type Proofs = BTreeMap<usize, Vec<Line>>;

/// So many further lines of play are easier to read than a lemma with its picture.
const WORTH: usize = 12;
/// A longer proof is not read line by line, and is left as it is.
const MOST_PROOFS: usize = 500;

/// Folds each shape whose every use allows it, if that makes few new lines.
pub fn fold(library: &Library, proofs: &mut Proofs) {
    let shapes = proofs.keys().copied().filter(|_| proofs.len() <= MOST_PROOFS).collect_vec();
    let has_replies = |shape: &usize| proofs[shape].iter().any(is_answering);
    for shape in shapes.into_iter().sorted_by_cached_key(has_replies) {
        if let Some(users) = folded(library, proofs, shape) {
            proofs.remove(&shape);
            proofs.extend(users);
        }
    }
}

fn is_answering(line: &Line) -> bool {
    matches!(line.end, End::Replies(_))
}

fn is_compared(condition: &Condition) -> bool {
    matches!(condition, Condition::Balanced(_) | Condition::Ahead(_))
}

/// The new proofs of a shape's users.
fn folded(library: &Library, proofs: &Proofs, shape: usize) -> Option<Proofs> {
    let branches = |lines: &[Line]| lines.iter().flat_map(Line::branches).cloned().collect_vec();
    let (inner, own) = (&library.figures[&shape], &proofs[&shape]);
    let uses = |lines: &[Line]| {
        let used = lines.iter().flat_map(Line::branches).flat_map(Line::used);
        used.filter(|used| used.shape == shape).count()
    };
    let users = proofs.iter().filter(|(_, lines)| uses(lines) > 0).collect_vec();
    let is_plain = |line: &Line| matches!(line.end, End::Parts(_));
    let is_single = users.iter().map(|(_, lines)| uses(lines)).sum::<usize>() == 1;
    if users.is_empty()
        || uses(own) > 0
        || own.iter().flat_map(Line::branches).any(|line| line.least.contains_key(&CUTS[1]))
        || own.iter().any(|line| line.least.contains_key(&CUTS[0]))
        || own.iter().any(|line| line.symmetry.is_some()) && inner.loose().next().is_some()
        || !branches(own).iter().all(is_plain)
        || !is_single && own.iter().any(is_answering)
    {
        return None;
    }
    let (mut before, mut after, mut new) = (branches(own).len(), 0, Proofs::new());
    for (&user, lines) in users {
        let outer = &library.figures[&user];
        let fold = Fold { outer, inner, shape, own };
        let lines_after = fold.lines(lines, outer.shape.mover, true)?;
        (before, after) = (before + branches(lines).len(), after + branches(&lines_after).len());
        new.insert(user, lines_after);
    }
    (after <= before + WORTH).then_some(new)
}

/// One shape, with its own lines, and the figure into whose proof they go.
struct Fold<'a> {
    outer: &'a Figure<'a>,
    inner: &'a Figure<'a>,
    shape: usize,
    own: &'a [Line],
}

impl Fold<'_> {
    fn lines(&self, lines: &[Line], first: Player, is_outermost: bool) -> Option<Vec<Line>> {
        let mut all = Vec::new();
        for line in lines {
            let mover = line.moves.last().map_or(first, |made| made.player.opponent());
            let uses = line.used().iter().positions(|used| used.shape == self.shape);
            match (&line.end, uses.at_most_one().ok()?) {
                (End::Replies(replies), _) => {
                    let end = End::Replies(self.lines(replies, mover, false)?);
                    all.push(Line { end, ..line.clone() });
                }
                (End::Parts(parts), Some(index)) => {
                    let mut rest = parts.clone();
                    let used = &rest.shapes.remove(index);
                    let laying = Laying::new(self, line, used, rest)?;
                    let has_play = |own: &Line| !own.moves.is_empty() || is_answering(own);
                    if self.own.iter().any(has_play) && mover != self.inner.shape.mover
                        || self.own.iter().any(is_answering) && !(is_outermost && laying.is_all())
                    {
                        return None;
                    }
                    all.extend(self.own.iter().filter_map(|own| laying.line(own, &line.moves)));
                }
                _ => all.push(line.clone()),
            }
        }
        Some(all)
    }
}

/// One use of the shape, whose runs lie straight along the user's columns.
struct Laying<'a> {
    fold: &'a Fold<'a>,
    line: &'a Line,
    used: &'a Used,
    /// The other parts.
    rest: Parts,
    /// For each run, 1 if it keeps its direction and -1 if not.
    ways: Vec<i64>,
    samples: Vec<Values>,
}

impl<'a> Laying<'a> {
    fn new(fold: &'a Fold, line: &'a Line, used: &'a Used, rest: Parts) -> Option<Self> {
        // Columns are linear in the variables, so what holds of these values holds of all.
        let samples = line.samples(fold.outer.shape.period, 1);
        let way = |(columns, length): (&Vec<Vec<Vertex>>, &Linear)| {
            let (first, last) = (&columns[0], &columns[columns.len() - 1]);
            let is_straight = |way: i64, values: &Values| {
                let [left, right] = [first, last].map(|end| end[0].column.at(values));
                let fits = |(x, column): (usize, &Vec<Vertex>)| {
                    let near =
                        [left + way * x as i64, right - way * (columns.len() - 1 - x) as i64];
                    let fits = |(own, top): (&Vertex, &Vertex)| {
                        own.row == top.row && near.contains(&own.column.at(values))
                    };
                    column.iter().zip(first).all(fits)
                };
                right - left == way * (length.at(values) - 1)
                    && columns.iter().enumerate().all(fits)
            };
            [1, -1].into_iter().find(|&way| samples.iter().all(|values| is_straight(way, values)))
        };
        let ways = used.runs.iter().zip(&used.lengths).map(way).collect::<Option<_>>()?;

        let is_fit = fold.outer.shape.period == fold.inner.shape.period
            && !line.conditions.iter().any(is_compared);
        is_fit.then_some(Self { fold, line, used, rest, ways, samples })
    }

    /// Whether the shape is all that is left of the position.
    fn is_all(&self) -> bool {
        let Fold { outer, inner, .. } = self.fold;
        let is_equal = |values: &Values| {
            let lengths = self.lengths();
            let own = lengths.iter().map(|(&name, length)| (name, length.at(values))).collect();
            let laid = |vertex: &Vertex| self.vertex(vertex, &own, &lengths).at(values);
            let sets = inner.sets_at(&own, []);
            let sets = minimal(sets.iter().map(|set| set.iter().map(laid).collect()).collect());
            sets == outer.sets_at(values, self.line.moves.iter().map(Move::made))
        };
        self.rest.shapes.is_empty()
            && self.rest.finite.is_none()
            && !self.line.least.contains_key(&CUTS[0])
            && self.samples.iter().all(is_equal)
    }

    /// The meaning of the shape's variables for its lengths.
    fn lengths(&self) -> BTreeMap<char, Linear> {
        let variables = self.fold.inner.runs.iter().map(|run| run.variable);
        variables.zip(self.used.lengths.iter().cloned()).collect()
    }

    /// The run that holds a column of the shape, and the number of that run's first column.
    fn run_of(&self, column: i64, values: &Values) -> (usize, Linear) {
        let inner = self.fold.inner;
        let lefts = inner.runs.iter().map(|run| inner.extent(run)[0].clone()).enumerate();
        lefts.take_while(|(_, left)| left.at(values) <= column).last().expect("it is in a run")
    }

    /// The user's name for a vertex. The shape's `values` tell in which run it is.
    fn vertex(&self, own: &Vertex, values: &Values, meanings: &BTreeMap<char, Linear>) -> Vertex {
        let loose = self.used.loose.iter().find(|[loose, _]| loose.at(values) == own.at(values));
        loose.map(|[_, laid]| laid.clone()).unwrap_or_else(|| {
            let (run, left) = self.run_of(own.column.at(values), values);
            let Vertex { column, row } = &self.used.runs[run][0][own.row];
            let offset = (own.column.clone() - &left).substituted(meanings);
            Vertex { column: offset * self.ways[run] + column, row: *row }
        })
    }

    /// One of the shape's lines after these moves, unless no lengths allow it.
    fn line(&self, own: &Line, before: &[Move]) -> Option<Line> {
        let Fold { outer, inner, .. } = self.fold;
        let (mut meanings, period) = (self.lengths(), outer.shape.period);
        let mut least = self.line.least.clone();
        let longer = inner.least.iter().map(|(name, least)| own.least[name] - least).sum::<i64>();
        let mut most = longer / i64::from(period) + 1;
        if let Some(&cut) = own.least.get(&CUTS[0]) {
            // The cut keeps its name, and so gets the user's numbering.
            let (run, left) = self.run_of(cut, &own.least);
            let (corner, way) = (&self.used.runs[run][0][0].column, self.ways[run]);
            let offset = (Linear::variable(CUTS[0]) - corner) * way;
            meanings.insert(CUTS[0], offset + &left.substituted(&self.lengths()));
            let column = corner.at(&least) + way * (cut - left.at(&own.least));
            least.insert(CUTS[0], column.rem_euclid(period.into()));
            most += outer.size() as i64 + self.line.least.values().sum::<i64>();
        }
        let condition = |condition: &Condition| match condition {
            Condition::Zero(excess) => Condition::Zero(excess.substituted(&meanings)),
            Condition::NotNegative(excess) => Condition::NotNegative(excess.substituted(&meanings)),
            Condition::Ahead(excess) => Condition::Ahead(excess.substituted(&meanings)),
            Condition::Balanced(excess) => Condition::Balanced(excess.substituted(&meanings)),
        };
        let conditions = own.conditions.iter().map(condition).chain(self.line.conditions.clone());
        let (compared, conditions): (Vec<_>, _) = conditions.partition(is_compared);
        let moves = before.to_vec();
        let mut line =
            Line { conditions, least, moves, has_runs: true, symmetry: None, end: End::Over };
        line.least =
            line.samples(period, most).into_iter().min_by_key(|all| all.values().sum::<i64>())?;
        line.has_runs = line.samples(period, 1).len() > 1;
        line.conditions = [strongest(&line.conditions), compared].concat();

        let laid = |vertex: &Vertex| self.vertex(vertex, &own.least, &meanings);
        line.moves.extend(own.moves.iter().map(|made| Move {
            player: made.player,
            vertex: laid(&made.vertex),
            // A set of Dominator's shape may be smaller than the position's.
            is_forced: made.is_forced && inner.shape.hero == Player::Staller,
        }));
        line.symmetry = own.symmetry.as_ref().map(|symmetry| {
            let columns = &self.used.runs[0];
            let [first, last] = [0, columns.len() - 1].map(|end| columns[end][0].column.clone());
            match symmetry {
                Symmetry::Rotation(_) => Symmetry::Rotation(first),
                Symmetry::Reflection(_) => Symmetry::Reflection(first + &last),
            }
        });
        line.end = match &own.end {
            End::Over => End::Over,
            End::Replies(replies) => {
                End::Replies(replies.iter().filter_map(|reply| self.line(reply, &[])).collect())
            }
            End::Parts(parts) => End::Parts(self.parts(parts, &laid, &meanings)),
        };
        Some(line)
    }

    fn parts(
        &self,
        own: &Parts,
        laid: &dyn Fn(&Vertex) -> Vertex,
        meanings: &BTreeMap<char, Linear>,
    ) -> Parts {
        let lists = |lists: &Vec<Vec<Vertex>>| {
            lists.iter().map(|list| list.iter().map(laid).collect()).collect()
        };
        let used = |used: &Used| Used {
            lengths: used.lengths.iter().map(|length| length.substituted(meanings)).collect(),
            is_as_large: used.is_as_large && self.used.is_as_large,
            runs: used.runs.iter().map(lists).collect(),
            loose: used.loose.iter().map(|[own, there]| [own.clone(), laid(there)]).collect(),
            ..*used
        };
        let finite = own.finite.iter().map(|part| Finite { sets: lists(&part.sets), ..*part });
        let count = self.fold.outer.motif.count;
        Parts {
            shapes: own.shapes.iter().map(used).chain(self.rest.shapes.clone()).collect(),
            finite: finite.chain(self.rest.finite.clone()).reduce(|a, b| a.with(b, count)),
        }
    }
}

/// Of some conditions that can all be met, those that no other one implies.
fn strongest(conditions: &[Condition]) -> Vec<Condition> {
    let implies = |other: &Condition, own: &Linear| match other {
        Condition::Zero(other) => other.varying() == own.varying(),
        Condition::NotNegative(other) => {
            other.varying() == own.varying() && other.constant < own.constant
        }
        _ => false,
    };
    let is_needed = |condition: &&Condition| match condition {
        Condition::NotNegative(own) | Condition::Zero(own)
            if own.varying() == Linear::default() =>
        {
            false
        }
        Condition::NotNegative(own) => !conditions.iter().any(|other| implies(other, own)),
        _ => true,
    };
    conditions.iter().filter(is_needed).cloned().sorted().dedup().collect()
}
