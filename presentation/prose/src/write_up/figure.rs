//! A shape laid on the strip: its columns as expressions in the lengths of its runs, and its bound.

use itertools::Itertools;
use mbd_certificate::theorem::{Motif, Shape};
use mbd_certificate::{Bound, Vertices};
use mbd_core::{Player, Rules, Value};
use mbd_engine::Place;

use super::bound::{Amount, Log};
use super::linear::{Fraction, Linear, Values};
use super::picture::{Picture, Slot, Vertex};

/// The lengths of a lemma's runs, from left to right. A shape has at most eight.
const LENGTHS: &str = "kℓmpqrst";

/// The most orders of the rows in which a figure is tried.
const MOST_ORDERS: usize = 24;

/// The sets of one position.
pub type Sets = Vec<Vec<Vertex>>;

pub struct Figure<'a> {
    pub shape: &'a Shape,
    pub motif: &'a Motif,
    /// From left to right.
    pub runs: Vec<Run>,
    /// The least value of each variable. It takes every period-th from there.
    pub least: Values,
    /// With the first column at 0.
    places: Vec<Place>,
}

pub struct Run {
    /// Its place among the shape's tracks.
    pub track: usize,
    pub variable: char,
    pub length: Linear,
    /// Its leftmost column, and the number of columns, when it is shortest.
    left: i64,
    pub shortest: i64,
}

impl<'a> Figure<'a> {
    /// A lemma's, with a variable for the length of each run.
    pub fn new(motif: &'a Motif, shape: &'a Shape, places: &[Place]) -> Self {
        let mirrored = places.iter().map(|place| Place { column: -place.column, ..*place });
        let mut layouts = [places.to_vec(), mirrored.collect()].into_iter();
        let faithful = layouts.find(|places| is_faithful(motif, shape, places));
        let mut places = faithful.unwrap_or_else(|| side_by_side(motif, shape, places));
        let first = places.iter().map(|place| place.column).min().unwrap_or(0);
        places.iter_mut().for_each(|place| place.column -= first);

        let left = |track: usize| {
            shape.runs[track].0.iter().map(|&v| places[usize::from(v)].column).min().unwrap_or(0)
        };
        let run = |(track, variable): (usize, char)| {
            let shortest = (shape.runs[track].0.len() / usize::from(motif.rows)) as i64;
            let length = Linear::variable(variable);
            Run { track, variable, length, left: left(track).into(), shortest }
        };
        let tracks = (0..shape.runs.len()).sorted_by_key(|&track| left(track));
        let runs = tracks.zip(LENGTHS.chars()).map(run).collect_vec();
        let least = runs.iter().map(|run| (run.variable, run.shortest)).collect();
        Self { shape, motif, runs, least, places }
    }

    /// The same, turned so that positions which a symmetry of the motif relates are drawn alike.
    pub fn standard(motif: &'a Motif, shape: &'a Shape, places: &[Place]) -> Self {
        let (given, rows) = (Self::new(motif, shape, places), usize::from(motif.rows));
        let orders = (0..rows).permutations(rows).take(MOST_ORDERS);
        let turned = |(order, way): (Vec<usize>, i32)| {
            let row = |row: usize| order.get(row).copied().unwrap_or(row);
            let turn = |place: &Place| Place { column: way * place.column, row: row(place.row) };
            given.places.iter().map(turn).collect_vec()
        };
        let layouts = orders.cartesian_product([1, -1]).map(turned);
        let faithful = layouts.filter(|places| is_faithful(motif, shape, places));
        let figures = faithful.map(|places| Self::new(motif, shape, &places));
        // Of mirror images, that with more to see on the left is easier to read.
        let key = |figure: &Self| {
            let (sets, runs) = figure.position();
            (
                sets.iter().flatten().filter(|v| v.column.varying() != Linear::default()).count(),
                sets,
                runs,
            )
        };
        figures.min_by_key(key).unwrap_or(given)
    }

    /// The same for an open case, whose one run is shortest at this `n`.
    pub fn starting_at(mut self, n: u16) -> Self {
        for run in &mut self.runs {
            run.variable = 'n';
            run.length = Linear::variable('n') + (run.shortest - i64::from(n));
        }
        Self { least: [('n', n.into())].into(), ..self }
    }

    pub fn size(&self) -> usize {
        self.places.len()
    }

    /// One of a run's middle is counted from the run's right end.
    pub fn vertex(&self, v: u8) -> Vertex {
        let Place { column, row } = self.places[usize::from(v)];
        Vertex { column: self.number(column.into()), row }
    }

    pub fn rules(&self) -> Rules {
        let mut rules = Rules::default();
        rules.count = self.motif.count;
        rules
    }

    /// The numbers of a run's leftmost column and its rightmost.
    pub fn extent(&self, run: &Run) -> [Linear; 2] {
        [run.left, run.left + run.shortest - 1].map(|column| self.number(column))
    }

    /// The vertices that are in no run.
    pub fn loose(&self) -> impl Iterator<Item = u8> {
        let all = (0..=u8::MAX).take(self.size());
        all.filter(|v| self.shape.runs.iter().all(|track| !track.0.contains(v)))
    }

    /// The columns of a track, or of its stretch, as they are drawn: from the left and the top.
    pub fn upright<T: Clone>(&self, run: &Run, track: &[T]) -> Vec<Vec<T>> {
        let (own, rows) = (&self.shape.runs[run.track].0, usize::from(self.motif.rows));
        let place = |index: usize| self.places[usize::from(own[index])];
        let order = (0..rows).sorted_by_key(|&index| place(index).row).collect_vec();
        let column = |column: &[T]| order.iter().map(|&index| column[index].clone()).collect();
        let mut columns = track.chunks(rows).map(column).collect_vec();
        if place(rows).column < place(0).column {
            columns.reverse();
        }
        columns
    }

    /// The fixed sets.
    pub fn fixed(&self) -> Vec<Vec<Vertex>> {
        let set = |set: &Vertices| set.0.iter().map(|&v| self.vertex(v)).sorted().collect_vec();
        self.shape.sets.iter().map(set).sorted().collect()
    }

    /// What is the same for all figures of one position, whatever their least lengths.
    pub fn position(&self) -> (Sets, Vec<[Linear; 2]>) {
        (self.fixed(), self.runs.iter().map(|run| self.extent(run)).collect())
    }

    /// The sets that contain no other, at these lengths and after these moves.
    pub fn sets_at<'m>(
        &self,
        values: &Values,
        moves: impl IntoIterator<Item = (Player, &'m Vertex)>,
    ) -> Sets {
        let at = |set: Vec<Vertex>| set.iter().map(|vertex| vertex.at(values)).collect_vec();
        let (mut sets, rows) = (self.fixed().into_iter().map(at).collect_vec(), self.motif.rows);
        for (run, cells) in self.runs.iter().cartesian_product(&self.motif.sets) {
            let [left, right] = self.extent(run).map(|end| end.at(values));
            let width = cells.0.iter().map(|cell| i64::from(cell / rows)).max().unwrap_or(0);
            let vertex = |shift: i64, cell: u8| Vertex {
                column: Linear::number(shift + i64::from(cell / rows)),
                row: (cell % rows).into(),
            };
            let shifted = |shift| cells.0.iter().map(|&cell| vertex(shift, cell)).collect();
            sets.extend((left..=right - width).map(shifted));
        }
        for (player, vertex) in moves {
            let vertex = vertex.at(values);
            match player {
                Player::Dominator => sets.retain(|set| !set.contains(&vertex)),
                Player::Staller => sets.iter_mut().for_each(|set| set.retain(|v| *v != vertex)),
            }
        }
        minimal(sets)
    }

    /// The runs whose dots lie to the left of a column.
    fn passed(&self, column: i64) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(move |run| column >= run.left + i64::from(self.motif.span))
    }

    fn number(&self, column: i64) -> Linear {
        let add = |sum: Linear, run: &Run| sum + &run.length + -run.shortest;
        self.passed(column).fold(Linear::number(column + 1), add)
    }

    /// The bound when the runs, from left to right, have these lengths; unless it is infinite.
    pub fn bound<'l>(&self, lengths: impl IntoIterator<Item = &'l Linear>) -> Option<Amount> {
        let Shape { bound: Bound::Finite(bound), rise, period, ref log, .. } = *self.shape else {
            return None;
        };
        let [bound, rise, period] = [bound, rise, period].map(i64::from);
        let added = self.runs.iter().zip(lengths);
        let added = added.map(|(run, length)| (run, length.clone() + -run.shortest)).collect_vec();
        let sum = added.iter().fold(Linear::default(), |sum, (_, added)| sum + added);
        let (mut first, mut logs) = (bound, Vec::new());
        if let Some(log) = log {
            let gauge = |(run, added): &(&Run, Linear)| {
                Some(added.clone() + i64::from(log.gauges[run.track]?))
            };
            let (falls, unit) = (log.falls, log.unit.into());
            let least = log.gauges.iter().flatten().map(|&x| Linear::number(x.into())).collect();
            first -= Log { falls, gauges: least, unit }.at(&Values::new());
            logs.push(Log { falls, gauges: added.iter().filter_map(gauge).collect(), unit });
        }
        logs.retain(|log| !log.gauges.is_empty());
        Some(Amount { linear: Fraction::new(sum * rise + first * period, period), logs })
    }

    pub fn own_bound(&self) -> Option<Amount> {
        self.bound(self.runs.iter().map(|run| &run.length))
    }

    /// What is left of the bound at these lengths, when so many counted moves have been made.
    pub fn bound_at(&self, values: &Values, spent: i64) -> Value {
        let left = |bound: Amount| Value::Finite((bound.at(values) - spent).max(0) as u32);
        self.own_bound().map_or(Value::Infinite, left)
    }

    pub fn picture(&self) -> Picture {
        let slot = |column: i64| column as usize + self.passed(column).count();
        let spots = |list: &Vertices| {
            let places = list.0.iter().map(|&v| self.places[usize::from(v)]);
            places.map(|place| (slot(place.column.into()), place.row)).sorted().collect_vec()
        };
        let last = self.places.iter().map(|place| i64::from(place.column)).max().unwrap_or(0);
        let mut slots = vec![Slot::Dots; slot(last) + 1];
        (0..=last).for_each(|column| slots[slot(column)] = Slot::Column(self.number(column)));
        let Shape { sets, runs, .. } = self.shape;
        let run =
            |run: &Run| (slot(run.left)..=slot(run.left + run.shortest - 1), run.length.clone());
        Picture {
            rows: self.places.iter().map(|place| place.row + 1).max().unwrap_or(0),
            run_rows: self.motif.rows.into(),
            slots,
            vertices: sets.iter().chain(runs).flat_map(spots).sorted().dedup().collect(),
            runs: self.runs.iter().map(run).collect(),
            sets: sets.iter().map(spots).sorted().collect(),
            caption: "Fixed sets",
        }
    }
}

/// Those that contain no other, each in order.
pub fn minimal<T: Clone + Ord>(sets: Vec<Vec<T>>) -> Vec<Vec<T>> {
    let sets = sets.into_iter().map(|set| set.into_iter().sorted().collect_vec());
    let sets = sets.sorted().dedup().collect_vec();
    let holds = |set: &[T], other: &[T]| set != other && other.iter().all(|v| set.contains(v));
    sets.iter().filter(|set| !sets.iter().any(|other| holds(set, other))).cloned().collect()
}

/// Whether a picture with these places tells the truth: no two vertices coincide, and each track
/// is whole columns side by side, which carry the motif as it is drawn.
pub fn is_faithful(motif: &Motif, shape: &Shape, places: &[Place]) -> bool {
    let rows = usize::from(motif.rows);
    let drawn = |place: &dyn Fn(usize) -> Place| {
        let set = |cells: &Vertices| {
            let places = cells.0.iter().map(|&cell| place(cell.into())).sorted().collect_vec();
            places.iter().map(|place| (place.column - places[0].column, place.row)).collect_vec()
        };
        motif.sets.iter().map(set).sorted().collect_vec()
    };
    let is_straight = |track: &Vertices| {
        let place = |index: usize| places[usize::from(track.0[index])];
        let way = (place(rows).column - place(0).column).signum();
        let straight = |index: usize| Place {
            column: place(0).column + way * (index / rows) as i32,
            row: place(index % rows).row,
        };
        (0..track.0.len()).all(|index| place(index) == straight(index) && place(index).row < rows)
            && drawn(&place) == drawn(&|cell| cell_at(cell, rows))
    };
    places.iter().map(|place| (place.column, place.row)).all_unique()
        && shape.runs.iter().all(is_straight)
}

fn cell_at(index: usize, rows: usize) -> Place {
    Place { column: (index / rows) as i32, row: index % rows }
}

/// Places that are always faithful: the tracks one after another, and then the other vertices.
fn side_by_side(motif: &Motif, shape: &Shape, places: &[Place]) -> Vec<Place> {
    let on_tracks = shape.runs.iter().flat_map(|track| &track.0).map(|&v| usize::from(v));
    let order = on_tracks.chain((0..places.len()).sorted_by_key(|&v| places[v])).unique();
    let laid = order.enumerate().sorted_by_key(|&(_, v)| v);
    laid.map(|(index, _)| cell_at(index, motif.rows.into())).collect()
}
