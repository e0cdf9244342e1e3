//! The statements on polluted boards.

use std::collections::HashSet;

use mbd_percolation::Edge;
use mbd_percolation::polluted::Board;

use super::{Case, clause};
use crate::claim::{Claim, Clause, Finding};

/// The last is the proven lower bound on p*.
const DENSITIES: [f64; 4] = [0.52, 0.55, 0.6, 0.6298];
const SEEDS: u64 = 50;
const MAX_RADIUS: u32 = 10_000;

type Vertex = (i32, i32);

pub(super) fn claims() -> Vec<Claim<Case>> {
    vec![
        Claim::new(
            "1.5",
            "For p < p*, Breaker almost surely wins the (1,1) game on the polluted board.",
            sampled("every path that the barrier pairing leaves Maker stays in B_d", |board, d| {
                reach(board, d, |from, at, to| norm(from) > norm(at) || norm(to) > norm(at)) <= d
            }),
        ),
        Claim::new(
            "5.2",
            "For p < p*, almost surely no open path goes on for ever in two directions.",
            // A board that is not seen to be barred is unsolved: no finite part can refute this.
            sampled("all unbarred paths from the origin end", |_, _| true),
        ),
        Claim::new(
            "5.4",
            "On a barred board, the unbarred paths from a vertex stay within some radius d.",
            sampled("a second search finds the same least d", |board, d| {
                reach(board, d, |_, at, to| norm(to) > norm(at)) == d
            }),
        ),
    ]
}

fn sampled(what: &str, holds: fn(&Board, u32) -> bool) -> Vec<Clause<Case>> {
    let boards = DENSITIES.into_iter().flat_map(|p| (0..SEEDS).map(move |seed| (p, seed)));
    let scope = format!("sampled: on {SEEDS} boards at each p of {DENSITIES:?}, {what}");
    vec![clause(scope, boards, move |_, &(p, seed)| {
        let board = Board::new(p, seed)?;
        Ok(board.radius(MAX_RADIUS).map_or(Finding::Unknown, |d| {
            Finding::expect(holds(&board, d), || format!("p = {p}, seed {seed}, with d = {d}"))
        }))
    })]
}

/// The pairing joins the two edges at a vertex that lessen this, and unbarred paths only raise it.
fn norm((x, y): Vertex) -> i32 {
    x.abs() + y.abs()
}

/// The largest coordinate on open walks from the origin that never turn back and make only
/// `allowed` turns. The search ends beyond `limit`.
fn reach(board: &Board, limit: u32, allowed: fn(Vertex, Vertex, Vertex) -> bool) -> u32 {
    let (mut steps, mut seen, mut reach) = (vec![((0, 0), (0, 0))], HashSet::new(), 0);
    while let Some((from, at @ (x, y))) = steps.pop().filter(|_| reach <= limit) {
        reach = reach.max(i32::unsigned_abs(x)).max(i32::unsigned_abs(y));
        for to in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)] {
            let possible = to != from && board.is_open(Edge::between(at, to));
            if possible && allowed(from, at, to) && seen.insert((at, to)) {
                steps.push((at, to));
            }
        }
    }
    reach
}

#[test]
fn without_the_pairing_a_path_leaves_the_ball() {
    let board = Board::new(0.6, 1).unwrap();
    let d = board.radius(MAX_RADIUS).unwrap();
    assert!(reach(&board, d, |_, _, _| true) > d);
}
