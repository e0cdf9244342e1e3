//! A shape laid on the strip: its columns as expressions in the lengths of its runs, and its bound.

use itertools::Itertools;
use mbd_certificate::theorem::{Motif, Shape};
use mbd_certificate::{Bound, Vertices};
use mbd_engine::Place;

use super::linear::{Fraction, Linear, Values};
use super::picture::{Picture, Slot, Vertex};

/// The lengths of a lemma's runs, from left to right. A shape has at most eight.
const LENGTHS: &str = "kℓmpqrst";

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
        Vertex { row, column: self.number(column.into()) }
    }

    /// The first and the last vertex of a run's top row.
    pub fn corners(&self, run: &Run) -> [u8; 2] {
        let track = self.shape.runs[run.track].0.iter().copied();
        let place = |v: &u8| self.places[usize::from(*v)];
        let top = track.filter(|v| place(v).row == 0).minmax_by_key(place);
        top.into_option().expect("a track has every row").into()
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
    pub fn bound<'l>(&self, lengths: impl IntoIterator<Item = &'l Linear>) -> Option<Fraction> {
        let Shape { bound: Bound::Finite(bound), rise, period, .. } = *self.shape else {
            return None;
        };
        let [bound, rise, period] = [bound, rise, period].map(i64::from);
        let add = |sum: Linear, (run, length): (&Run, _)| sum + length + -run.shortest;
        let added = self.runs.iter().zip(lengths).fold(Linear::default(), add);
        Some(Fraction::new(added * rise + bound * period, period))
    }

    pub fn own_bound(&self) -> Option<Fraction> {
        self.bound(self.runs.iter().map(|run| &run.length))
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
            rows: self.motif.rows.into(),
            slots,
            vertices: sets.iter().chain(runs).flat_map(spots).sorted().dedup().collect(),
            runs: self.runs.iter().map(run).collect(),
            sets: sets.iter().map(spots).sorted().collect(),
            caption: "Fixed sets",
        }
    }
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
        (0..track.0.len()).all(|index| place(index) == straight(index))
            && drawn(&place) == drawn(&|cell| cell_at(cell, rows))
    };
    places.iter().map(|place| (place.column, place.row)).all_unique()
        && places.iter().all(|place| place.row < rows)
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
