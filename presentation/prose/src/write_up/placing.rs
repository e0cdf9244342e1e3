//! Places for the vertices of a shape, which a certificate does not record.
//!
//! The tracks stand in a row, and the other vertices go where they keep the fixed sets compact.
//! That is only a matter of looks: a figure tests the places that it is given.

use itertools::Itertools;
use mbd_certificate::theorem::{Motif, Shape};
use mbd_engine::Place;

use super::figure::is_faithful;

/// Only so many tracks are also tried backwards.
const TURNED: usize = 3;

/// Each round moves every vertex that is on no track, if it finds a better cell.
const ROUNDS: usize = 8;

pub fn places(motif: &Motif, shape: &Shape) -> Vec<Place> {
    let ways = 0..1 << shape.runs.len().min(TURNED);
    let layouts = ways.map(|backwards| Layout::new(motif, shape, backwards));
    // With no track backwards, a layout is always faithful.
    let faithful = layouts.filter(|layout| is_faithful(motif, shape, &layout.places));
    let mut places = faithful.min_by_key(Layout::spread).map_or(Vec::new(), |best| best.places);
    let columns = places.iter().map(|place| place.column).sorted().dedup().collect_vec();
    for place in &mut places {
        place.column = columns.partition_point(|&column| column < place.column) as i32;
    }
    places
}

struct Layout<'a> {
    shape: &'a Shape,
    places: Vec<Place>,
}

impl<'a> Layout<'a> {
    /// `backwards` has a bit for each track.
    fn new(motif: &Motif, shape: &'a Shape, backwards: usize) -> Self {
        let rows = usize::from(motif.rows);
        let lists = shape.sets.iter().chain(&shape.runs);
        let size = lists.flat_map(|list| &list.0).max().map_or(0, |&v| usize::from(v) + 1);
        let loose = (0..size).filter(|&v| shape.runs.iter().all(|run| !run.0.contains(&(v as u8))));
        let loose = loose.collect_vec();
        let gap = loose.len().div_ceil(rows) + 1;
        let place = |column: usize, row| Place { column: column as i32, row };
        let (mut places, mut cells, mut left) = (vec![place(0, 0); size], Vec::new(), 0);
        for run in 0..=shape.runs.len() {
            cells.extend((left..left + gap).cartesian_product(0..rows).map(|(x, y)| place(x, y)));
            left += gap;
            let track = shape.runs.get(run).map_or(&[][..], |track| &track.0);
            for (index, &v) in track.iter().enumerate() {
                let along = if backwards >> run & 1 == 1 { track.len() - 1 - index } else { index };
                places[usize::from(v)] = place(left + along / rows, index % rows);
            }
            left += track.len() / rows;
        }
        let mut layout = Self { shape, places };
        layout.fill(&loose, &cells);
        for _ in 0..ROUNDS {
            if !loose.iter().fold(false, |moved, &v| layout.improve(v, &cells) | moved) {
                break;
            }
        }
        layout
    }

    /// Places the loose vertices one by one, first those with the most placed neighbours.
    fn fill(&mut self, loose: &[usize], cells: &[Place]) {
        let (mut waiting, mut cells) = (loose.to_vec(), cells.to_vec());
        while !waiting.is_empty() {
            let placed = |v: usize| self.neighbours(v).filter(|u| !waiting.contains(u));
            let next = waiting.iter().position_max_by_key(|&&v| placed(v).count()).unwrap_or(0);
            let near = placed(waiting[next]).map(|u| self.places[u]).collect_vec();
            let spread = |&&cell: &&Place| near.iter().map(|&to| distance(cell, to)).sum::<u64>();
            let best = cells.iter().position_min_by_key(spread).unwrap_or(0);
            self.places[waiting.remove(next)] = cells.remove(best);
        }
    }

    /// Moves a vertex to each cell in turn, or swaps it with the one there, wherever that helps.
    fn improve(&mut self, v: usize, cells: &[Place]) -> bool {
        let before = self.places[v];
        for &cell in cells {
            let (old, other) = (self.places[v], self.places.iter().position(|&at| at == cell));
            let pull = |layout: &Self| layout.pull(v) + other.map_or(0, |u| layout.pull(u));
            let put = |layout: &mut Self, own, others| {
                other.into_iter().for_each(|u| layout.places[u] = others);
                layout.places[v] = own;
            };
            let was = pull(self);
            put(self, cell, old);
            if pull(self) >= was {
                put(self, old, cell);
            }
        }
        self.places[v] != before
    }

    /// The vertices of the fixed sets that hold one, as often as they occur.
    fn neighbours(&self, v: usize) -> impl Iterator<Item = usize> {
        let sets = self.shape.sets.iter().filter(move |set| set.0.contains(&(v as u8)));
        sets.flat_map(|set| &set.0).map(|&u| usize::from(u))
    }

    fn pull(&self, v: usize) -> u64 {
        self.neighbours(v).map(|u| distance(self.places[u], self.places[v])).sum()
    }

    fn spread(&self) -> u64 {
        (0..self.places.len()).map(|v| self.pull(v)).sum()
    }
}

/// It is squared, but only nearby: a set that goes round a ring should not drag its vertices along.
fn distance(a: Place, b: Place) -> u64 {
    let (across, down) = (u64::from(a.column.abs_diff(b.column)), a.row.abs_diff(b.row) as u64);
    if across > 3 { 12 } else { across.pow(2) + down.pow(2) }
}
