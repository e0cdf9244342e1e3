//! The library as a front end uses it.

use std::time::Duration;

use itertools::Itertools;
use mbd_engine::{
    Control, Count, Engine, Error, Game, Limits, Mark, Player, Problem, Value, check,
};

#[test]
fn a_parsed_graph_is_certified_under_its_rules() {
    let mut problem = Problem::parse(b"graph { a -- b -- c -- d -- a }", None).unwrap();
    (problem.variant.game, problem.first) = (Game::Total, Player::Staller);
    problem.graph.mark(Mark::Dominator, "a").unwrap();
    let certificate = Engine::new(1 << 20).certify(&problem, &Limits::default()).unwrap().unwrap();
    let claim = check(&certificate[..]).unwrap().remove(0);
    assert_eq!((Value::from(claim.value), claim.game), (Value::Finite(1), Game::Total));
    assert!(matches!(check(&certificate[..40]), Err(Error::Rejected(_))));
}

#[test]
fn a_time_limit_needs_no_other_thread() {
    let (engine, hard) = (Engine::new(1 << 24), Problem::named("torus:12x12").unwrap());
    let limits = Limits::default().with_time(Duration::from_millis(50));
    let bounds = engine.solve(&hard, &Control::within(limits.clone())).unwrap().bounds;
    assert!(Value::Finite(0) < bounds.lower && bounds.lower < bounds.upper);
    assert!(!engine.analyse(&hard, &limits).unwrap().is_complete());
    assert_eq!(engine.certify(&hard, &limits).unwrap(), None);
}

#[test]
fn a_name_opens_no_file_and_a_hypergraph_has_no_total_game() {
    assert!(Problem::named("Cargo.toml").unwrap_err().to_string().contains("no file can"));
    let mut problem = Problem::parse(b"p hs 2 1\n1 2\n", None).unwrap();
    problem.variant.game = Game::Total;
    assert!(matches!(problem.position(), Err(Error::NoTotalGame)));
}

#[test]
fn dominators_win_on_many_large_sets_is_certified_under_her_count() {
    let subsets = (0..1u32 << 12).filter(|subset| subset.count_ones() == 7);
    let line = |subset: u32| (1..=12).filter(|vertex| subset >> (vertex - 1) & 1 == 1).join(" ");
    let file = format!("p hs 12 792\n{}\n", subsets.map(line).join("\n"));
    let mut problem = Problem::parse(file.as_bytes(), None).unwrap();
    problem.variant.rules.count = Count::Staller;
    for first in [Player::Dominator, Player::Staller] {
        problem.first = first;
        let certificate =
            Engine::new(1 << 24).certify(&problem, &Limits::default()).unwrap().unwrap();
        assert_eq!(Value::from(check(&certificate[..]).unwrap()[0].value), Value::Infinite);
    }
}
