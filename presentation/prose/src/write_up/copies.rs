//! Shapes that say the same of isomorphic positions, so that one lemma serves for all.
//!
//! An isomorphism may exchange runs, reverse them, and *twist* them: permute the rows in one way in
//! the odd columns and in another in the even ones. The ladder's motif allows such a twist. Fixed sets
//! meet only the ends of a run, where a twist depends only on the parity of the length. So a test
//! for each parity covers all lengths.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use itertools::{Itertools, iproduct};
use mbd_certificate::theorem::Motif;

use super::figure::Figure;
use super::folding::Proofs;
use super::linear::Values;
use super::lines::{End, Library, Line};
use super::picture::Vertex;

/// Beyond these, only rows that stay as they are, and only shapes with the same picture, are tried.
const MOST_ROWS: usize = 4;
const MOST_RUNS: usize = 2;
const MOST_SETS: usize = 12;
/// The most twists that are tried in each direction.
const MOST_TWISTS: usize = 8;

/// The images of the rows in a run's first column, and in its second.
type Twist = [Vec<usize>; 2];
/// For each run of a shape: the run of its copy, and whether that is reversed.
type Arrangement = Vec<(usize, bool)>;

/// Replaces each shape by the first of which it is a copy. That one may stand for it in any proof,
/// since it is as large and comes no later. `shapes` are those that may be replaced.
pub fn merge(library: &Library, proofs: &mut Proofs, shapes: &[usize]) {
    let Some(motif) = library.figures.values().next().map(|figure| figure.motif) else { return };
    let twists = [false, true].map(|is_reversed| twists(motif, is_reversed));
    let (mut kinds, mut copies) = (HashMap::<_, Vec<usize>>::new(), BTreeMap::new());
    for &shape in shapes {
        let figure = &library.figures[&shape];
        let own = figure.shape;
        let sizes = own.sets.iter().map(|set| set.0.len()).sorted().collect_vec();
        let kind = (own.hero, own.mover, own.period, own.runs.len(), figure.loose().count(), sizes);
        let earlier = kinds.entry(kind).or_default();
        let as_model = |&first: &usize| {
            let model = &library.figures[&first];
            let is_same =
                model.picture() == figure.picture() && model.own_bound() == figure.own_bound();
            let found = if is_same { None } else { Some(arrangement(model, figure, &twists)?) };
            Some((first, found))
        };
        match earlier.iter().find_map(as_model) {
            Some(model) => drop(copies.insert(shape, model)),
            None => earlier.push(shape),
        }
    }
    proofs.retain(|shape, _| !copies.contains_key(shape));
    proofs.values_mut().flatten().for_each(|line| redirect(line, &copies));
}

fn redirect(line: &mut Line, copies: &BTreeMap<usize, (usize, Option<Arrangement>)>) {
    match &mut line.end {
        End::Over => {}
        End::Replies(replies) => replies.iter_mut().for_each(|reply| redirect(reply, copies)),
        End::Parts(parts) => {
            for used in &mut parts.shapes {
                let Some((model, arrangement)) = copies.get(&used.shape) else { continue };
                used.shape = *model;
                let Some(arrangement) = arrangement else { continue };
                let run = |&(run, is_reversed): &(usize, bool)| {
                    let mut columns = used.runs[run].clone();
                    if is_reversed {
                        columns.reverse();
                    }
                    (used.lengths[run].clone(), columns)
                };
                (used.lengths, used.runs) = arrangement.iter().map(run).unzip();
                used.is_twisted = true;
            }
        }
    }
}

/// The twists that preserve the motif.
fn twists(motif: &Motif, is_reversed: bool) -> Vec<Twist> {
    let rows = usize::from(motif.rows);
    let orders = (0..rows).permutations(rows).take(if rows > MOST_ROWS { 1 } else { usize::MAX });
    let orders = orders.collect_vec();
    let shifted = |place: &dyn Fn(usize, usize) -> (i64, usize)| {
        let set = |cells: &[u8]| {
            let cells = cells.iter().map(|&cell| usize::from(cell));
            let cells = cells.map(|cell| place(cell / rows, cell % rows)).sorted().collect_vec();
            cells.iter().map(|&(x, y)| (x - cells[0].0, y)).collect_vec()
        };
        motif.sets.iter().map(|cells| set(&cells.0)).collect::<BTreeSet<_>>()
    };
    let (own, way) = (shifted(&|x, y| (x as i64, y)), if is_reversed { -1 } else { 1 });
    let preserves = |twist: &Twist| {
        (0..2).all(|shift| shifted(&|x, y| (way * x as i64, twist[(x + shift) % 2][y])) == own)
    };
    iproduct!(orders.clone(), orders).map(Twist::from).filter(preserves).take(MOST_TWISTS).collect()
}

/// How the model lies on the copy, if its statement implies the copy's.
fn arrangement(model: &Figure, copy: &Figure, twists: &[Vec<Twist>; 2]) -> Option<Arrangement> {
    let (runs, period) = (model.runs.len(), i64::from(model.shape.period));
    if runs > MOST_RUNS || model.shape.sets.len() > MOST_SETS {
        return None;
    }
    let reversals = (0..runs).map(|_| [false, true]).multi_cartesian_product();
    let all = iproduct!((0..runs).permutations(runs), reversals);
    all.map(|(order, reversals)| order.into_iter().zip(reversals).collect()).find(
        |arrangement: &Arrangement| {
            let images = || arrangement.iter().map(|&(run, _)| &copy.runs[run]);
            let covers = model.runs.iter().zip(images()).all(|(own, image)| {
                image.shortest >= own.shortest && (image.shortest - own.shortest) % period == 0
            });
            let lengths = images().map(|run| [run.shortest, run.shortest + period]);
            let is_isomorphic = |lengths: Vec<i64>| {
                let own = model.runs.iter().map(|run| run.variable).zip(lengths.clone()).collect();
                let other = images().map(|run| run.variable).zip(lengths).collect();
                let (own, other) = (ends(model, &own), ends(copy, &other));
                let choices = arrangement.iter().map(|run| &twists[usize::from(run.1)]);
                choices.multi_cartesian_product().any(|twists| {
                    let laid = own.iter().map(|set| set.laid(arrangement, &twists)).collect_vec();
                    can_match(&laid, &other, &mut Vec::new())
                })
            };
            covers
                && model.bound(images().map(|run| &run.length)) == copy.own_bound()
                && lengths.multi_cartesian_product().all(is_isomorphic)
        },
    )
}

/// A fixed set, at certain lengths.
struct Set {
    /// Each as a run, the columns before it and after it, and its row.
    in_runs: BTreeSet<(usize, [i64; 2], usize)>,
    loose: Vec<Vertex>,
}

impl Set {
    fn laid(&self, arrangement: &Arrangement, twists: &[&Twist]) -> Self {
        let laid = |&(run, [before, after], row): &(usize, [i64; 2], usize)| {
            let (image, is_reversed) = arrangement[run];
            let sides = if is_reversed { [after, before] } else { [before, after] };
            (image, sides, twists[run][before as usize % 2][row])
        };
        Self { in_runs: self.in_runs.iter().map(laid).collect(), loose: self.loose.clone() }
    }
}

fn ends(figure: &Figure, values: &Values) -> Vec<Set> {
    let loose = figure.loose().map(|v| figure.vertex(v)).collect_vec();
    let in_run = |vertex: &Vertex| {
        figure.runs.iter().enumerate().find_map(|(index, run)| {
            let [left, right] = figure.extent(run).map(|end| end.at(values));
            let x = vertex.column.at(values);
            (left..=right).contains(&x).then_some((index, [x - left, right - x], vertex.row))
        })
    };
    let set = |set: Vec<Vertex>| {
        let (loose, others): (Vec<_>, Vec<_>) = set.into_iter().partition(|v| loose.contains(v));
        Set { in_runs: others.iter().filter_map(in_run).collect(), loose }
    };
    figure.fixed().into_iter().map(set).collect()
}

/// Whether some renaming of the loose vertices makes these sets the others, if the first few
/// become the `chosen` ones.
fn can_match(own: &[Set], others: &[Set], chosen: &mut Vec<usize>) -> bool {
    // A loose vertex is known by the sets that hold it.
    let memberships = |sets: &mut dyn Iterator<Item = &Set>| {
        let pairs = sets.enumerate().flat_map(|(i, set)| set.loose.iter().map(move |v| (v, i)));
        pairs.into_group_map().into_values().sorted().collect_vec()
    };
    if memberships(&mut own.iter().take(chosen.len()))
        != memberships(&mut chosen.iter().map(|&index| &others[index]))
    {
        return false;
    }
    let Some(next) = own.get(chosen.len()) else { return true };
    (0..others.len()).any(|index| {
        if chosen.contains(&index) || others[index].in_runs != next.in_runs {
            return false;
        }
        chosen.push(index);
        let is_matched = can_match(own, others, chosen);
        chosen.pop();
        is_matched
    })
}
