//! A theorem's graph at one n: its columns and rows, its marks, and its starting position.

use std::collections::{BTreeSet, HashMap, HashSet};

use mbd_certificate::theorem::Theorem;
use mbd_core::Game;

use crate::names::{Graph, Room, Strip, Vertex};
use crate::rejection::{Rejection, Result, need, reject};

/// What a label has before the number of its column, and after it.
type Row<'a> = (&'a str, &'a str);

/// A strip has the same rows at every n, so they are numbered in the order of their labels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub column: usize,
    pub row: usize,
}

pub struct Member {
    pub graph: Graph,
    pub rows: usize,
    pub places: Vec<Place>,
    vertices: HashMap<Place, usize>,
    /// The vertex of each of the theorem's marks: Dominator's, Staller's and the dominated ones.
    pub named: Vec<usize>,
    /// The vertices with each of these kinds of mark, the family's own included.
    pub marks: [BTreeSet<usize>; 3],
    total: bool,
}

impl Member {
    pub fn new((strip, theorem): (&Strip, &Theorem), room: Room, n: usize) -> Result<Self> {
        let graph = strip.graph(room, n).map_err(|why| {
            Rejection::new(format!("the graph at n = {n} cannot be built: {why}"))
        })?;
        let split = Vec::from_iter(graph.vertices.iter().map(row_and_column));
        let rows = Vec::from_iter(BTreeSet::from_iter(split.iter().map(|&(row, _)| row)));
        let place = |&(row, column)| Place { column, row: rows.partition_point(|&r| r < row) };
        let places = Vec::from_iter(split.iter().map(place));
        let vertices: HashMap<_, _> = places.iter().copied().zip(0..).collect();
        let labels: HashSet<_> = graph.vertices.iter().map(|vertex| &vertex.label).collect();
        need!(labels.len() == places.len(), "two vertices at n = {n} have the same label");

        let own = |marked: fn(&Vertex) -> bool| {
            graph.all().filter(|&v| marked(&graph.vertices[v])).collect()
        };
        let mut marks = [BTreeSet::new(), own(|v| v.staller), own(|v| v.dominated)];
        let mut named = Vec::new();
        for (kind, labels) in
            [&theorem.dominator, &theorem.staller, &theorem.dominated].iter().enumerate()
        {
            for label in *labels {
                let place = place_of_mark(label, &rows, n)?;
                let Some(&v) = place.and_then(|at| vertices.get(&at)) else {
                    reject!("the mark {label:?} is no vertex at n = {n}")
                };
                marks[kind].insert(v);
                named.push(v);
            }
        }
        if let Some(&v) = marks[0].intersection(&marks[1]).next() {
            let label = &graph.vertices[v].label;
            reject!("both players have claimed {label:?} at n = {n}");
        }
        let rows = rows.len();
        let total = match theorem.game {
            Game::Domination => false,
            Game::Total => true,
        };
        Ok(Self { graph, rows, places, vertices, named, marks, total })
    }

    pub fn vertex_at(&self, place: Place) -> Option<usize> {
        self.vertices.get(&place).copied()
    }

    /// The sets of the starting position.
    pub fn sets(&self) -> Vec<Vec<usize>> {
        let [his, hers, dominated] = &self.marks;
        let around = |v| self.graph.neighbours(v).chain((!self.total).then_some(v)).collect();
        let mut sets: Vec<Vec<usize>> =
            self.graph.all().filter(|v| !dominated.contains(v)).map(around).collect();
        sets.retain(|set| !set.iter().any(|v| his.contains(v)));
        sets.iter_mut().for_each(|set| set.retain(|v| !hers.contains(v)));
        sets
    }
}

fn row_and_column(vertex: &Vertex) -> (Row<'_>, usize) {
    let digits = vertex.column.clone().expect("each vertex of a strip has a column");
    let column = vertex.label[digits.clone()].parse().expect("a column is written as a number");
    ((&vertex.label[..digits.start], &vertex.label[digits.end..]), column)
}

/// The place that a mark names. It fits one row only, so its meaning cannot change with n.
fn place_of_mark(label: &str, rows: &[Row], n: usize) -> Result<Option<Place>> {
    let number = |digits: &str| {
        let is_plain = digits.len() <= 5 && digits.bytes().all(|c| c.is_ascii_digit());
        digits.parse::<usize>().ok().filter(|_| is_plain)
    };
    let mut readings = rows.iter().enumerate().filter_map(|(row, (before, after))| {
        let text = label.strip_prefix(before)?.strip_suffix(after)?;
        let column = match text.strip_prefix("n-") {
            Some(digits) => n.checked_sub(number(digits)?),
            None if text == "n" => Some(n),
            None => Some(number(text).filter(|column| column.to_string() == text)?),
        };
        Some(column.map(|column| Place { column, row }))
    });
    let place = readings.next().flatten();
    need!(readings.next().is_none(), "the mark {label:?} fits more than one row");
    Ok(place)
}
