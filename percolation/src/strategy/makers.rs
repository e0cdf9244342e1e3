//! The Makers that play one turn at a time. None looks at Breaker's strategy.

use std::collections::VecDeque;

use ahash::{AHashMap, AHashSet};
use fastrand::Rng;

use super::referee::{ORIGIN, Position, Vertex, steps};
use crate::shapes::span;
use crate::{Edge, Game, Kind};

/// An opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Maker {
    /// Plays at random, and sometimes saves edges.
    Random,
    /// Makes for the outside, or for the largest free boundary.
    Greedy,
    /// Tries every legal turn.
    Exhaustive,
    /// Plays the one game that beats the gates as printed.
    Hook,
}

pub(super) fn turn(maker: Maker, position: &Position, rng: &mut Rng) -> Vec<Edge> {
    let greedy = maker == Maker::Greedy;
    let all = position.allowance();
    // A random Maker saves a few edges now and then.
    let saves = !greedy && position.arena().is_none() && rng.u8(..4) == 0;
    let count = if saves { all - rng.usize(..=all.min(2)) } else { all };
    match position.game().kind {
        _ if maker == Maker::Hook => hook(position.game(), position.rounds().len()),
        Kind::BoxLimited => run(position, count, greedy, rng),
        Kind::Percolation if greedy => way_out(position, rng).0.into_iter().take(count).collect(),
        _ => grow(position, count, greedy, rng),
    }
}

/// Adds edges to her component one by one: any, or those that leave the most free boundary.
fn grow(position: &Position, count: usize, greedy: bool, rng: &mut Rng) -> Vec<Edge> {
    let (mut free, mut reached) = (position.frontier(), position.reached().clone());
    let mut turn = Vec::new();
    while turn.len() < count && !free.is_empty() {
        let fresh = |edge: Edge| -> Vec<Edge> {
            let near = edge.ends().into_iter().filter(|end| !reached.contains(end)).flat_map(steps);
            let new = near.filter(|(edge, to)| position.is_free(*edge) && !reached.contains(to));
            new.map(|step| step.0).collect()
        };
        rng.shuffle(&mut free);
        if greedy {
            free.sort_by_cached_key(|&edge| fresh(edge).len());
        }
        let edge = free.swap_remove(free.len() - 1);
        free.extend(fresh(edge));
        reached.extend(edge.ends());
        turn.push(edge);
    }
    turn
}

/// The free edges of a path out of the field that has the fewest, with its last vertex and its
/// last direction.
fn way_out(position: &Position, rng: &mut Rng) -> (Vec<Edge>, Vertex, usize) {
    let field = position.field();
    let mut ways = [0, 1, 2, 3];
    rng.shuffle(&mut ways);
    let mut entered = AHashMap::new();
    let mut queue = VecDeque::from([(ORIGIN, ways[0])]);
    while let Some((vertex, heading)) = queue.pop_front() {
        if entered.contains_key(&vertex) {
            continue;
        }
        entered.insert(vertex, heading);
        if !field.contains(vertex) {
            let (mut path, mut at) = (Vec::new(), vertex);
            while at != ORIGIN {
                let (edge, before) = steps(at)[(entered[&at] + 2) % 4];
                path.push(edge);
                at = before;
            }
            let free = path.into_iter().rev().filter(|&edge| position.is_free(edge));
            return (free.collect(), vertex, heading);
        }
        for way in ways {
            let (edge, next) = steps(vertex)[way];
            if position.is_makers(edge) {
                queue.push_front((next, way));
            } else if position.is_free(edge) {
                queue.push_back((next, way));
            }
        }
    }
    (Vec::new(), ORIGIN, 0)
}

/// A turn of straight legs. Greedy, she opens with an L, which has the largest boundary there is,
/// and later takes the shortest way out and runs straight on. Otherwise she bends at random, and
/// may jump to any vertex of her box, which keeps her box-connected.
fn run(position: &Position, count: usize, greedy: bool, rng: &mut Rng) -> Vec<Edge> {
    let opening = position.rounds().is_empty();
    let (mut turn, mut at, mut way) =
        if opening { (Vec::new(), ORIGIN, rng.usize(..4)) } else { way_out(position, rng) };
    turn.truncate(count);
    let mut taken: AHashSet<_> = turn.iter().copied().collect();
    for leg in 0..8 {
        let length = match (greedy, opening && leg == 0) {
            (true, true) => rng.usize(count / 2..=count),
            (true, false) => count,
            (false, _) if rng.bool() => rng.usize(..3),
            (false, _) => rng.usize(..=count),
        };
        for _ in 0..length {
            let (edge, next) = steps(at)[way];
            if turn.len() == count || !position.is_passable(edge) {
                break;
            }
            if position.is_free(edge) && taken.insert(edge) {
                turn.push(edge);
            }
            at = next;
        }
        way = (way + if rng.bool() { 1 } else { 3 }) % 4;
        if !greedy && rng.u8(..5) == 0 {
            let rect = span(position.maker_edges().chain(turn.iter().copied()));
            at = (rng.i32(rect.min.0..=rect.max.0), rng.i32(rect.min.1..=rect.max.1));
        }
    }
    turn
}

/// A fixed play: a line, a hook from the east end of a central gate round the line's tip, and a
/// run to the south.
fn hook(game: Game, round: usize) -> Vec<Edge> {
    let m = game.maker as i32;
    let (west, gate) = (-(m / 2), 2 * m + 4 - game.breaker as i32);
    let door = west + (m + 1 - gate) / 2 + gate - 1;
    let across = (west + m + 7 - door).min(m - 1);
    let (mut at, legs) = match round {
        0 => ((west, 0), vec![(0, m)]),
        1 => ((door, 0), vec![(3, 1), (0, across), (1, m - 1 - across)]),
        _ => ((door, -1), vec![(3, m)]),
    };
    let ways = legs.into_iter().flat_map(|(way, length)| (0..length).map(move |_| way));
    let walk = |way: usize| {
        let (edge, next) = steps(at)[way];
        at = next;
        edge
    };
    ways.map(walk).collect()
}
