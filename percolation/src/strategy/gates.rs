//! Strategy 3.3: wall in Maker's box but for a gate, do so again beyond the gate, then cut.

use super::Breaker;
use super::cut::minimum_cut;
use super::referee::Position;
use crate::Edge;
use crate::shapes::{Rect, box_components, span};

/// A reading of Strategy 3.3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// The second box holds all of Maker's new edges outside the first.
    Printed,
    /// It holds only the box-component at the gate, and round 2 first tries a minimum cut.
    Repaired,
}

impl Breaker for Reading {
    fn reply(&self, position: &Position, _: &mut fastrand::Rng) -> Vec<Edge> {
        let first = FirstWall::new(position);
        let bias = position.game().breaker as usize;
        match position.rounds() {
            [_] => first.turn(ring(first.rect).filter(|edge| !first.gate.contains(edge))),
            [_, second] => {
                let cut = (*self == Self::Repaired).then(|| minimum_cut(position));
                if let Some(cut) = cut.filter(|cut| cut.len() <= bias) {
                    return cut;
                }
                let played = first.turn(second.maker.iter().copied());
                if !played.iter().any(|edge| first.gate.contains(edge)) {
                    return first.turn(first.gate.iter().copied());
                }
                let wall = first.wall(first.second_box(&played, *self));
                first.turn(wall[wall.len().saturating_sub(bias)..].iter().copied())
            }
            _ => minimum_cut(position),
        }
    }
}

/// The two sides of Claim 3.5, for a game that goes on after two rounds with a second gate. The
/// right side is that of Maker's longest third turn.
pub fn gate_margin(position: &Position, reading: Reading) -> Option<(i64, i64)> {
    let ([_, second], None) = (position.rounds(), position.ending()) else { return None };
    let first = FirstWall::new(position);
    let rect = first.second_box(&first.turn(second.maker.iter().copied()), reading);
    let (m, b) = (i64::from(position.game().maker), i64::from(position.game().breaker));
    let gate = first.wall(rect).len() as i64 - b;
    let (left, right) = (first.gate.first()?.x - rect.min.0, rect.max.0 - first.gate.last()?.x);
    let shelf =
        if right <= left { first.rect.max.0 - rect.max.0 } else { rect.min.0 - first.rect.min.0 };
    let side = i64::from(rect.max.1 - rect.min.1 + 1);
    let needed = gate + 2 * m - b + 2 * (position.allowance() as i64 - m);
    (gate > 0).then_some((i64::from(shelf.max(0)).min(side - gate), needed))
}

/// The paper's B₁ and G₁, in a frame where the gate is at the bottom.
struct FirstWall {
    /// The symmetry between the board and that frame, which is its own inverse.
    symmetry: u8,
    rect: Rect,
    /// From west to east. It is empty if none is needed, or none fits.
    gate: Vec<Edge>,
}

impl FirstWall {
    fn new(position: &Position) -> Self {
        let opening = position.rounds()[0].maker.iter();
        let Rect { min, max } = span(opening.clone().copied());
        let symmetry = if max.1 - min.1 > max.0 - min.0 { 4 } else { 0 };
        let rect = span(opening.map(|edge| edge.turned(symmetry)));
        let side = rect.max.0 - rect.min.0 + 1;
        let size = rect.perimeter() as i32 - position.game().breaker as i32;
        let west = rect.min.0 + (side - size) / 2;
        let gate = (west..west + size).filter(|_| size <= side);
        let gate = gate.map(|x| Edge { x, y: rect.min.1 - 1, vertical: true }).collect();
        Self { symmetry, rect, gate }
    }

    fn turn(&self, edges: impl Iterator<Item = Edge>) -> Vec<Edge> {
        edges.map(|edge| edge.turned(self.symmetry)).collect()
    }

    /// Whether the edge is outside C₁, the first box with its boundary.
    fn is_beyond(&self, edge: Edge) -> bool {
        !self.rect.meets(edge.into())
    }

    /// B₂. It grows from the gate's outer ends, since a gate of one edge has no path P₁.
    fn second_box(&self, played: &[Edge], reading: Reading) -> Rect {
        let ends =
            self.gate.iter().map(|edge| Rect { min: (edge.x, edge.y), max: (edge.x, edge.y) });
        let mut rect = ends.reduce(Rect::join).unwrap_or(self.rect);
        let beyond: Vec<_> = played.iter().copied().filter(|&edge| self.is_beyond(edge)).collect();
        let mut parts = box_components(&beyond);
        let all = reading == Reading::Printed;
        while let Some(index) = parts.iter().position(|part| all || part.meets(rect)) {
            rect = rect.join(parts.swap_remove(index));
        }
        rect
    }

    /// The boundary of B₂ outside C₁, in order round it from the edge nearest the first gate.
    /// The second gate is the start of this list.
    fn wall(&self, second: Rect) -> Vec<Edge> {
        let mut wall: Vec<_> = ring(second).filter(|&edge| self.is_beyond(edge)).collect();
        let distance = |edge: Edge| {
            let apart =
                |gate: &Edge| edge.ends().map(|(x, y)| (x - gate.x).abs() + (y - gate.y).abs());
            self.gate.iter().flat_map(apart).min()
        };
        let nearest =
            (0..wall.len()).min_by_key(|&i| (distance(wall[i]), wall[i].vertical, -wall[i].x));
        let Some(start) = nearest else { return wall };
        let on_east_side = !wall[start].vertical && wall[start].x == second.max.0;
        if on_east_side {
            wall.rotate_left(start + 1);
            wall.reverse();
        } else {
            wall.rotate_left(start);
        }
        wall
    }
}

/// The boundary of a box, anticlockwise from the top of its west side.
fn ring(Rect { min, max }: Rect) -> impl Iterator<Item = Edge> {
    let (columns, rows) = (min.0..=max.0, min.1..=max.1);
    let west = rows.clone().rev().map(move |y| (min.0 - 1, y, false));
    let south = columns.clone().map(move |x| (x, min.1 - 1, true));
    let east = rows.map(move |y| (max.0, y, false));
    let north = columns.rev().map(move |x| (x, max.1, true));
    west.chain(south).chain(east).chain(north).map(|(x, y, vertical)| Edge { x, y, vertical })
}
