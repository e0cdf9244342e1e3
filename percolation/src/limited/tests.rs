//! The search against known values, against the bare rules, and against the checker.

use std::collections::BTreeSet;

use super::flow_grid::FlowGrid;
use super::position::{Edges, has, union};
use super::*;
use crate::shapes::{Rect, box_components, star};
use crate::{Edge, Kind};

const KINDS: [Kind; 2] = [Kind::Limited, Kind::BoxLimited];

fn game(kind: Kind, [maker, breaker, boost]: [u32; 3]) -> Game {
    Game { kind, maker, breaker, boost }
}

fn bounds(game: Game, max_rounds: u32, table: &Table) -> Rounds {
    solve(game, Rounds::default(), max_rounds, table, &Control::default()).unwrap()
}

/// The vertices that the origin reaches within a box.
fn flood(within: Rect, passable: impl Fn(Edge) -> bool) -> BTreeSet<(i32, i32)> {
    let (mut seen, mut stack) = (BTreeSet::new(), vec![(0, 0)]);
    while let Some(vertex) = stack.pop() {
        if seen.insert(vertex) && within.contains(vertex) {
            stack.extend(star(vertex).into_iter().filter(|&e| passable(e)).flat_map(Edge::ends));
        }
    }
    seen
}

/// The unclaimed edges with an end at most `steps` from the territory.
fn near(kind: Kind, position: &Position, steps: u32) -> Edges {
    let mut vertices: Vec<_> = match kind {
        Kind::BoxLimited => position.bounding_box().vertices().collect(),
        _ => position.outline(kind),
    };
    for _ in 0..steps {
        vertices = vertices.into_iter().flat_map(star).flat_map(Edge::ends).collect();
    }
    let mut edges = union(&vertices.into_iter().flat_map(star).collect::<Edges>(), &[]);
    edges.retain(|&edge| !has(&position.maker, edge) && !has(&position.breaker, edge));
    edges
}

fn subsets(edges: &[Edge], most: u32) -> Vec<Edges> {
    let mut all = vec![Vec::new()];
    for &edge in edges {
        let small = all.iter().filter(|set| set.len() < most as usize);
        all.extend(small.map(|set| union(set, &[edge])).collect::<Vec<_>>());
    }
    all
}

fn bare_turns(kind: Kind, position: &Position) -> Vec<Edges> {
    let mut turns = subsets(&near(kind, position, position.bank.saturating_sub(1)), position.bank);
    turns.retain(|turn| {
        let after = position.spend(turn);
        if kind == Kind::BoxLimited {
            return box_components(&after.maker).iter().all(|&rect| rect == after.bounding_box());
        }
        let home = flood(after.bounding_box(), |edge| has(&after.maker, edge));
        turn.iter().all(|edge| home.contains(&edge.ends()[0]))
    });
    turns
}

fn is_cut(position: &Position) -> bool {
    let rect = position.bounding_box();
    flood(rect, |edge| !has(&position.breaker, edge)).into_iter().all(|end| rect.contains(end))
}

/// Plain minimax, with Maker to move.
fn bare_survives(game: Game, position: &Position, rounds: u32) -> bool {
    rounds == 0
        || bare_turns(game.kind, position).iter().any(|turn| {
            let after = position.spend(turn);
            subsets(&near(game.kind, &after, 0), game.breaker).iter().rev().all(|take| {
                let next = after.take(game, take);
                !is_cut(&next) && bare_survives(game, &next, rounds - 1)
            })
        })
}

/// A position that is not cut, in which Breaker has most of his reach.
fn random_position(kind: Kind, rng: &mut fastrand::Rng) -> Position {
    let mut position = Position { maker: Vec::new(), breaker: Vec::new(), bank: 0 };
    for _ in 0..rng.u32(..4) {
        position.bank = 2;
        position = position.spend(&rng.choice(bare_turns(kind, &position)).unwrap());
    }
    let mut free = near(kind, &position, 0);
    rng.shuffle(&mut free);
    for &edge in free.iter().skip(rng.usize(1..5)) {
        let next = Position { breaker: union(&position.breaker, &[edge]), ..position.clone() };
        if !is_cut(&next) {
            position = next;
        }
    }
    Position { bank: rng.u32(..3), ..position }
}

/// The bounds, once the checker has accepted their certificate.
fn certified(game: Game, max_rounds: u32) -> Rounds {
    let table = Table::new(64 << 20);
    let rounds = bounds(game, max_rounds, &table);
    let (mut checker, mut last) = (mbd_checker::Checker::default(), None);
    let mut sink = |line| {
        checker.feed(&line).unwrap_or_else(|fault| panic!("{game:?}: {fault}"));
        last = Some(line);
    };
    assert!(prove(game, rounds, &table, &Control::default(), &mut sink).unwrap());
    let Some(Line::Percolation(claim)) = last else { panic!("no claim") };
    assert_eq!((claim.lower, claim.upper), (rounds.lower, rounds.upper));
    rounds
}

fn exactly(value: u32) -> Rounds {
    Rounds { lower: value, upper: Some(value) }
}

#[test]
fn the_wider_reach_of_the_box_can_save_breaker_a_round() {
    assert_eq!(certified(game(Kind::Limited, [2, 5, 0]), 9), exactly(4));
    assert_eq!(certified(game(Kind::BoxLimited, [2, 5, 0]), 9), exactly(3));
}

#[test]
#[ignore = "takes minutes"]
fn the_long_limited_games_have_their_known_values() {
    assert_eq!(certified(game(Kind::Limited, [1, 2, 0]), 12), exactly(9));
    assert_eq!(certified(game(Kind::Limited, [2, 4, 0]), 12), exactly(6));
}

#[test]
fn turns_are_those_of_the_bare_rules() {
    let mut rng = fastrand::Rng::with_seed(1);
    for kind in KINDS {
        let start = Position::start(game(kind, [4, 1, 0]));
        for position in (0..20).map(|_| random_position(kind, &mut rng)).chain([start]) {
            let board = FlowGrid::new(kind, &position);
            let mut listed = Vec::new();
            let _ = turns::each::<()>(kind, &position, &board, &mut |turn| {
                listed.extend(turn.map(|turn| union(turn, &[])));
                std::ops::ControlFlow::Continue(())
            });
            let (mut bare, live) = (bare_turns(kind, &position), board.live());
            bare.retain(|turn| turn.iter().all(|&edge| has(&live, edge) || !board.reaches(edge)));
            listed.sort();
            bare.sort();
            assert_eq!(listed, bare, "{position:?}");
        }
    }
}

#[test]
fn search_agrees_with_plain_minimax() {
    let mut rng = fastrand::Rng::with_seed(2);
    let (table, control, answered) =
        (Table::new(1 << 20), Control::default(), AtomicBool::default());
    let mut outcomes = [0; 2];
    for case in 0..200 {
        let game = game(KINDS[case % 2], [1, rng.u32(2..4), 0]);
        let mut position = random_position(game.kind, &mut rng);
        position.bank = position.bank.min(1);
        let search = Search::new(game, &table, &control, &answered, rng.u64(..9));
        let small = game.kind == Kind::Limited && position.bank == 0 && position.maker.len() < 5;
        for rounds in 1..=2 + u32::from(small) {
            let survives = search.maker(&position, rounds).unwrap().survives;
            assert_eq!(survives, bare_survives(game, &position, rounds), "{game:?} {position:?}");
            outcomes[usize::from(survives)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}

#[test]
fn the_checker_accepts_exact_and_bounded_games() {
    for kind in KINDS {
        for bias in [[1, 6, 0], [1, 4, 0], [1, 3, 0], [1, 4, 1], [2, 6, 0], [1, 2, 0], [1, 1, 0]] {
            let rounds = certified(game(kind, bias), 4);
            assert_eq!(rounds.upper.is_some(), bias[1] > 2, "{kind:?} {bias:?}");
        }
    }
}

#[test]
fn false_bounds_are_not_proved() {
    let (game, table) = (game(Kind::Limited, [1, 4, 0]), Table::new(1 << 20));
    let value = bounds(game, 9, &table).lower;
    for (lower, upper) in [(value + 1, None), (1, Some(value - 1))] {
        let proof = prove(game, Rounds { lower, upper }, &table, &Control::default(), &mut drop);
        assert!(matches!(proof, Err(Error::Contradiction)));
    }
}

#[test]
fn a_stopped_search_keeps_its_bounds_and_a_second_one_uses_the_table() {
    let (game, table) = (game(Kind::Limited, [1, 2, 0]), Table::new(1 << 20));
    let known = bounds(game, 5, &table);
    assert_eq!(known, Rounds { lower: 6, upper: None });
    let control = Control::default();
    assert_eq!(solve(game, Rounds { lower: 3, upper: None }, 5, &table, &control).unwrap(), known);
    control.stop();
    assert_eq!(solve(game, known, 9, &table, &control).unwrap(), known);
    assert!(!prove(game, known, &table, &control, &mut drop).unwrap());
    assert_eq!(control.nodes(), 0);
}
