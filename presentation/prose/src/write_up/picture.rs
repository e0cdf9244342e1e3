//! A picture of sets and runs on a strip, before it is drawn in any format.

use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::linear::{Linear, Values};

/// A place in a picture: one of its slots, and a row.
pub type Spot = (usize, usize);

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Picture {
    pub rows: usize,
    /// So many of them, from the top, belong to the runs.
    pub run_rows: usize,
    /// From left to right.
    pub slots: Vec<Slot>,
    pub vertices: Vec<Spot>,
    /// The slots of each run, and its length.
    pub runs: Vec<(RangeInclusive<usize>, Linear)>,
    /// Each in rising order.
    pub sets: Vec<Vec<Spot>>,
    /// What the list beneath calls the sets.
    pub caption: &'static str,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Slot {
    /// A column, with its number.
    Column(Linear),
    /// The columns of a run that are not drawn.
    Dots,
    Gap,
}

impl Slot {
    /// What stands above it.
    pub fn number(&self) -> String {
        if let Self::Column(number) = self { number.to_string() } else { String::new() }
    }
}

/// It is displayed as mathematics, such as `b_{k+1}`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vertex {
    pub column: Linear,
    pub row: usize,
}

impl Vertex {
    /// With a number for its column.
    pub fn at(&self, values: &Values) -> Self {
        Self { column: Linear::number(self.column.at(values)), row: self.row }
    }
}

impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{{{}}}", letter(self.row), self.column)
    }
}

/// A set as mathematics.
pub fn braced(set: &[Vertex]) -> String {
    format!("⦃{}⦄", set.iter().join(", "))
}

/// The rows are a to z, and then a′ to z′, and so on.
pub fn letter(row: usize) -> String {
    format!("{}{}", char::from(b'a' + (row % 26) as u8), "′".repeat(row / 26))
}

impl Picture {
    /// The caption and its list. `show` writes a set, from its number and its mathematics.
    pub fn listed(&self, between: &str, show: impl Fn(usize, &str) -> String) -> String {
        let sets =
            self.sets.iter().enumerate().map(|(i, set)| show(i, &self.spelt(set))).join(between);
        format!("{}: {}.", self.caption, if sets.is_empty() { "none" } else { &sets })
    }

    pub fn spelt(&self, set: &[Spot]) -> String {
        let vertex = |&(slot, row): &Spot| match &self.slots[slot] {
            Slot::Column(column) => Some(Vertex { column: column.clone(), row }),
            Slot::Dots | Slot::Gap => None,
        };
        braced(&set.iter().filter_map(vertex).collect_vec())
    }

    /// The parts of a set between which there are dots.
    pub fn stretches<'a>(&self, set: &'a [Spot]) -> Vec<&'a [Spot]> {
        set.chunk_by(|a, b| !self.slots[a.0..b.0].contains(&Slot::Dots)).collect()
    }

    /// For each set, the first lane in which it clashes with no earlier one.
    pub fn lanes(&self, clash: impl Fn(&[Spot], &[Spot]) -> bool) -> Vec<usize> {
        let mut lanes = Vec::new();
        for set in &self.sets {
            let earlier = self.sets.iter().zip(&lanes).filter(|(other, _)| clash(set, other));
            let taken = earlier.map(|(_, &lane)| lane).collect_vec();
            lanes.extend((0..=taken.len()).find(|lane| !taken.contains(lane)));
        }
        lanes
    }
}

/// The shortest one.
pub fn spanning_tree(spots: &[Spot]) -> Vec<(Spot, Spot)> {
    let (mut reached, mut edges) = (spots[..1].to_vec(), Vec::new());
    let length = |(a, b): &(Spot, Spot)| a.0.abs_diff(b.0).pow(2) + a.1.abs_diff(b.1).pow(2);
    loop {
        let others = spots.iter().copied().filter(|spot| !reached.contains(spot));
        let Some(edge) = reached.iter().copied().cartesian_product(others).min_by_key(length)
        else {
            return edges;
        };
        reached.push(edge.1);
        edges.push(edge);
    }
}
