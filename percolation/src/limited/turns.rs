//! Maker's legal turns, each once. They are streamed, since a large bank has too many to hold.

use std::ops::ControlFlow::{self, Continue};

use itertools::Itertools;

use super::flow_grid::FlowGrid;
use super::position::{Position, has};
use crate::shapes::{Rect, box_components, star};
use crate::{Edge, Kind};

/// Is shown each turn, and `None` for a set that proved illegal, so that it can always break off.
pub(super) type Visit<'a, B> = &'a mut dyn FnMut(Option<&[Edge]>) -> ControlFlow<B>;

/// Visits every turn, the empty one too, that has no edge in reach but [live](FlowGrid::live) ones.
pub(super) fn each<B>(
    kind: Kind,
    position: &Position,
    board: &FlowGrid,
    visit: Visit<B>,
) -> ControlFlow<B> {
    let mut walk = Walk { bank: position.bank as usize, turn: Vec::new(), visit };
    let live = board.live();
    if kind != Kind::BoxLimited {
        return walk.grow(&live, &mut position.outline(kind));
    }
    let old = position.bounding_box();
    for gaps in (0..=position.bank as i32).rev() {
        for west in 0..=gaps {
            for east in 0..=gaps - west {
                for south in 0..=gaps - west - east {
                    let north = gaps - west - east - south;
                    let min = (old.min.0 - west, old.min.1 - south);
                    let new = Rect { min, max: (old.max.0 + east, old.max.1 + north) };
                    let mut edges = by_gap(old, new);
                    edges.retain(|&(_, edge)| has(&live, edge) || !board.reaches(edge));
                    walk.fill(old, &edges, 0, gaps as usize)?;
                }
            }
        }
    }
    Continue(())
}

/// The edges of the new box, in order of the new gap between columns or rows that they cross.
/// Those that cross none come last, under the number of gaps.
fn by_gap(old: Rect, new: Rect) -> Vec<(usize, Edge)> {
    let columns = (new.min.0..old.min.0).chain(old.max.0..new.max.0).map(|x| (false, x));
    let rows = (new.min.1..old.min.1).chain(old.max.1..new.max.1).map(|y| (true, y));
    let gaps: Vec<_> = columns.chain(rows).collect();
    let gap = |Edge { x, y, vertical }| {
        let crossed = (vertical, if vertical { y } else { x });
        gaps.iter().position(|&gap| gap == crossed).unwrap_or(gaps.len())
    };
    new.edges().map(|edge| (gap(edge), edge)).sorted_unstable().collect()
}

struct Walk<'a, B> {
    bank: usize,
    turn: Vec<Edge>,
    visit: Visit<'a, B>,
}

impl<B> Walk<'_, B> {
    /// The connected turns that add edges of the frontier, and edges that those lead to.
    fn grow(&mut self, frontier: &[Edge], vertices: &mut Vec<(i32, i32)>) -> ControlFlow<B> {
        if self.turn.len() < self.bank {
            for (index, &edge) in frontier.iter().enumerate() {
                let mut rest = frontier[index + 1..].to_vec();
                let known = vertices.len();
                if let Some(new) = edge.ends().into_iter().find(|end| !vertices.contains(end)) {
                    let unmet = |edge: &Edge| !edge.ends().iter().any(|end| vertices.contains(end));
                    rest.splice(..0, star(new).into_iter().filter(unmet));
                    vertices.push(new);
                }
                self.turn.push(edge);
                self.grow(&rest, vertices)?;
                self.turn.pop();
                vertices.truncate(known);
            }
        }
        (self.visit)(Some(&self.turn))
    }

    /// The box-connected turns that add some of these edges. Merging two boxes that meet skips no
    /// gap, so a legal turn crosses all the new ones; this one has crossed the first `crossed`.
    fn fill(
        &mut self,
        old: Rect,
        edges: &[(usize, Edge)],
        crossed: usize,
        gaps: usize,
    ) -> ControlFlow<B> {
        if crossed == gaps {
            (self.visit)(merges(old, &self.turn).then_some(&self.turn))?;
        }
        if self.turn.len() == self.bank {
            return Continue(());
        }
        for (index, &(gap, edge)) in edges.iter().enumerate() {
            if gap > crossed {
                break;
            }
            let crossed = crossed.max(gap + 1).min(gaps);
            if self.turn.len() + gaps - crossed < self.bank {
                self.turn.push(edge);
                self.fill(old, &edges[index + 1..], crossed, gaps)?;
                self.turn.pop();
            }
        }
        // A gap that Breaker has closed leaves nothing to visit, however long the walk to it.
        (self.visit)(None)
    }
}

/// Whether the box and the edges make one box-component.
fn merges(old: Rect, turn: &[Edge]) -> bool {
    // Most edges join the box directly, and only the rest need to be merged with each other.
    let (mut rect, mut rest) = (old, Vec::new());
    for &edge in turn {
        if rect.meets(edge.into()) {
            rect = rect.join(edge.into());
        } else {
            rest.push(edge);
        }
    }
    let mut others = box_components(&rest);
    while let Some(index) = others.iter().position(|other| other.meets(rect)) {
        rect = rect.join(others.swap_remove(index));
    }
    others.is_empty()
}
