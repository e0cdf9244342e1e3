//! The paper's lemmas on boundaries, tested on every lattice animal of a given size.

mod boxed;
mod connected;
#[cfg(test)]
mod tests;

use itertools::Itertools;

use crate::shapes::{Grade, Rect, boundary, grade};
use crate::{Edge, Error};

/// The most edges of the shapes in a survey. Each edge more takes five times as long.
pub const MAX_EDGES: usize = 13;
/// The most edges of the box-connected shapes that are listed one by one.
const MAX_LISTED: usize = 7;

/// A statement about every shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lemma {
    /// A connected shape of n edges has at most 2n + 4 in its boundary.
    Boundary,
    /// Its bounding box has no larger a boundary.
    BoundingBox,
    /// The bounding box of a box-connected shape has at most 2n + 4 edges in its boundary.
    BoxConnected,
    /// As a shape grows, no edge of its boundary gets a better grade.
    Grades,
    /// One edge more makes at most one good edge more, and up to two edges have at most two.
    GoodEdges,
}

impl Lemma {
    /// All of them, in the paper's order.
    pub const ALL: [Self; 5] =
        [Self::Boundary, Self::BoundingBox, Self::BoxConnected, Self::Grades, Self::GoodEdges];

    /// Its number in the paper.
    pub fn number(self) -> &'static str {
        ["2.1", "2.4", "2.8", "4.6", "4.12"][self as usize]
    }
}

/// What the shapes of one size show.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Survey {
    /// The size.
    pub edges: usize,
    /// The connected shapes, up to translation.
    pub fixed: u64,
    /// The same, also up to rotation and reflection.
    pub free: u64,
    /// The box-connected shapes up to translation, if they are few enough to list.
    pub box_connected: Option<u64>,
    /// The tests that failed, of all lemmas together.
    pub violations: u64,
    witnesses: [Option<String>; Lemma::ALL.len()],
    /// How much tighter than printed each inequality is made. Only controls set it.
    margin: usize,
}

/// Checks that the size of a survey is from 1 to [`MAX_EDGES`].
pub fn validate(edges: usize) -> Result<(), Error> {
    if (1..=MAX_EDGES).contains(&edges) {
        return Ok(());
    }
    Err(Error::Input(format!("a shape may have 1 to {MAX_EDGES} edges, not {edges}")))
}

impl Survey {
    /// Tests each lemma on every shape with this many edges, and on every step that leads to one.
    /// The lemmas respect the lattice's symmetries, so one connected shape stands for its images.
    pub fn of(edges: usize) -> Result<Self, Error> {
        validate(edges)?;
        Ok(Self::tightened(edges, 0))
    }

    /// The first violation of the lemma, in words.
    pub fn witness(&self, lemma: Lemma) -> Option<&str> {
        self.witnesses[lemma as usize].as_deref()
    }

    fn tightened(edges: usize, margin: usize) -> Self {
        let mut survey = Self { edges, margin, ..Self::default() };
        survey.fixed = connected::each_free(edges, &mut |shape| survey.test_shape(shape));
        if edges > 1 {
            connected::each_free(edges - 1, &mut |shape| survey.test_steps(shape));
        }
        survey.test_boxes();
        survey
    }

    fn test_shape(&mut self, shape: &[Edge]) {
        self.free += 1;
        let around = boundary(shape);
        let perimeter = Rect::around(shape).map_or(0, Rect::perimeter);
        self.at_most(Lemma::Boundary, around.len(), 2 * shape.len() + 4, || words(shape));
        self.at_most(Lemma::BoundingBox, perimeter, around.len(), || words(shape));
        if shape.len() <= 2 {
            self.at_most(Lemma::GoodEdges, good_edges(shape), 2, || words(shape));
        }
    }

    /// Adds each edge of the boundary in turn.
    fn test_steps(&mut self, shape: &[Edge]) {
        let (around, before) = (boundary(shape), grader(shape));
        let grades: Vec<Grade> = around.iter().map(|&edge| before(edge)).collect();
        let worth = |grade| Grade::Awful as usize - grade as usize;
        let good = good_edges(shape);
        for &added in &around {
            let grown = [shape, &[added]].concat();
            let after = grader(&grown);
            let step = || format!("{} and then {}", words(shape), words(&[added]));
            self.at_most(Lemma::GoodEdges, good_edges(&grown), good + 1, step);
            for (&edge, &was) in around.iter().zip(&grades).filter(|(edge, _)| **edge != added) {
                let place = || format!("the grade of {} for {}", words(&[edge]), step());
                self.at_most(Lemma::Grades, worth(after(edge)), worth(was), place);
            }
        }
    }

    fn test_boxes(&mut self) {
        let most = 2 * self.edges + 4;
        for rect in boxed::bounding_boxes(self.edges) {
            let place = || format!("a box of {} by {}", rect.max.0, rect.max.1);
            self.at_most(Lemma::BoxConnected, rect.perimeter(), most, place);
        }
        if self.edges <= MAX_LISTED {
            let shapes = boxed::shapes(self.edges);
            self.box_connected = Some(shapes.len() as u64);
            for shape in shapes {
                let perimeter = Rect::around(&shape).map_or(0, Rect::perimeter);
                self.at_most(Lemma::BoxConnected, perimeter, most, || words(&shape));
            }
        }
    }

    fn at_most(&mut self, lemma: Lemma, found: usize, most: usize, place: impl Fn() -> String) {
        if found + self.margin > most {
            self.violations += 1;
            self.witnesses[lemma as usize]
                .get_or_insert_with(|| format!("{}: {found} against a bound of {most}", place()));
        }
    }
}

/// Grades the boundary of a shape near the origin, whose vertices it holds as a bit for each.
fn grader(shape: &[Edge]) -> impl Fn(Edge) -> Grade {
    const MIDDLE: i32 = 32;
    let mut columns = [0_u64; 64];
    for (x, y) in shape.iter().flat_map(|edge| edge.ends()) {
        columns[(x + MIDDLE) as usize] |= 1 << (y + MIDDLE);
    }
    move |edge| grade(edge, |(x, y)| columns[(x + MIDDLE) as usize] >> (y + MIDDLE) & 1 == 1)
}

fn good_edges(shape: &[Edge]) -> usize {
    boundary(shape).into_iter().map(grader(shape)).filter(|&grade| grade == Grade::Good).count()
}

fn words(shape: &[Edge]) -> String {
    let ends = shape.iter().map(|edge| edge.ends());
    ends.map(|[(x, y), (u, v)]| format!("({x},{y})-({u},{v})")).join(" ")
}

/// Sorts a shape and moves its first edge to the origin, which makes its translates equal.
fn normalise(shape: &mut [Edge]) {
    shape.sort_unstable();
    let Edge { x, y, .. } = shape[0];
    for edge in shape {
        (edge.x, edge.y) = (edge.x - x, edge.y - y);
    }
}
