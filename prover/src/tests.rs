//! The search is given claims that are false, and must not close them whatever its samples say.

use mbd_certificate::theorem::{Line, Numbered, Strip, Theorem, Writer};
use mbd_core::Player::{Dominator, Staller};
use mbd_core::{Count, Game, Limits, Player, Position};
use mbd_solver::Solver;

use crate::campaign::{Keep, Progression, Term};
use crate::gauges::Scale;
use crate::search::Effort;
use crate::{Board, Family, Findings, Place, Task, with_campaign};

fn ladder(game: Game, n: usize) -> Option<Board> {
    let around = |vertex: usize| {
        let along = [vertex.checked_sub(2), Some(vertex + 2).filter(|&next| next < 2 * n)];
        let own = (game == Game::Domination).then_some(vertex);
        along.into_iter().flatten().chain([vertex ^ 1]).chain(own)
    };
    Some(Board {
        labels: (0..2 * n).map(|v| format!("{}{}", ["u", "v"][v % 2], v / 2 + 1)).collect(),
        places: (0..2 * n).map(|v| Place { column: v as i32 / 2, row: v % 2 }).collect(),
        position: Position::new(2 * n, (0..2 * n).map(around)).ok()?,
        columns: 0..n as i32,
        seams: 2..n as i32 - 1,
        pinned: Vec::new(),
    })
}

/// Whether the bound is proved for ladders, with samples of at most `horizon` columns. Whatever is
/// found has to pass the checker.
fn proves(first: Player, target: Progression, horizon: usize, sample: u64) -> bool {
    // Only in the total game does Staller win.
    let is_hers = target.bound < 0;
    let (game, count) =
        if is_hers { (Game::Total, Count::Staller) } else { (Game::Domination, Count::Dominator) };
    let task = Task {
        family: Family { least: 1, reach: 1, board: &|n| ladder(game, n) },
        count,
        firsts: &[first],
        memory: 1 << 30,
        report: &|_| (),
        notebook: None,
    };
    let mut proved = false;
    let findings =
        with_campaign(&Solver::inline(64 << 20), &task, &Limits::default(), |campaign| {
            let effort = Effort { horizon, sample, total: 150_000, ..campaign.effort(0) };
            proved = campaign.attempt(&[(0, target)], effort, Keep::Any);
        });
    assert_eq!(proved, !findings.statements[0].cases.is_empty());
    check(game, findings);
    proved
}

fn check(game: Game, Findings { motif, lemmas, shapes, mut statements, .. }: Findings) {
    let statement = statements.remove(0);
    let theorem = Theorem {
        graph: "ladder:n".into(),
        strip: Some(Strip {
            columns: 1,
            rows: ["u", "v"].map(|row| Numbered(row.into(), 1, String::new())).into(),
            links: vec![(0, 1, 0), (0, 0, 1), (1, 1, 1)],
            ..Strip::default()
        }),
        files: Vec::new(),
        game,
        dominator: Vec::new(),
        staller: Vec::new(),
        dominated: Vec::new(),
        first: statement.first,
        from: 1,
        pieces: statement.pieces,
        cases: statement.cases,
    };
    let lines = lemmas.into_iter().map(Line::Lemma).chain(motif.map(Line::Motif));
    let lines = lines.chain(shapes.into_iter().map(|shape| Line::Shape(shape.0)));
    let mut writer = Writer::new(Vec::new());
    lines.chain([Line::Theorem(Box::new(theorem))]).for_each(|line| writer.write(&line).unwrap());
    mbd_checker::check_theorems(&writer.finish().unwrap()[..]).unwrap();
}

fn line(hero: Player, from: usize, bound: i32, rise: i32) -> Progression {
    Progression { hero, from, step: 1, bound, rise, log: None }
}

#[test]
fn true_bounds_are_proved_with_the_effort_that_false_ones_get() {
    assert!(proves(Staller, line(Staller, 5, 5, 1), 12, 10_000));
    assert!(proves(Dominator, line(Dominator, 5, 4, 1), 8, 10_000));
    assert!(proves(Dominator, line(Dominator, 13, 11, 1), 15, 10_000));
}

#[test]
fn false_bounds_are_not_proved() {
    for (first, target) in [
        (Staller, line(Dominator, 5, 4, 1)),
        (Staller, line(Staller, 5, 6, 1)),
        (Dominator, line(Dominator, 13, 10, 1)),
        (Dominator, line(Dominator, 5, 20, 0)),
        (Dominator, line(Staller, 5, 0, 2)),
        (Dominator, line(Staller, 5, crate::goal::INFINITE, 0)),
    ] {
        // With no work, a sample tells next to nothing.
        for sample in [0, 10_000] {
            assert!(!proves(first, target, 6, sample), "{target:?}");
        }
    }
}

#[test]
fn a_logarithm_is_proved_only_with_the_right_steps() {
    // Her count is ⌊log₂ n⌋ + 1 on odd ladders.
    let curve = |hero, shift| Progression {
        step: 2,
        log: Some(Term { scale: Scale { sign: -1, unit: 1 }, shift }),
        ..line(hero, 5, -3, 0)
    };
    assert!(proves(Staller, curve(Staller, 0), 12, 10_000));
    let late = Progression { from: 9, ..curve(Staller, -2) };
    let constant = Progression { log: None, bound: -5, ..curve(Staller, 0) };
    for target in [late, constant, curve(Dominator, 2)] {
        for sample in [0, 10_000] {
            assert!(!proves(Staller, target, 6, sample), "{target:?}");
        }
    }
}

#[test]
fn a_bound_that_fails_only_beyond_the_samples_is_not_proved() {
    // It holds from n = 5 to 12.
    for horizon in [4, 8, 12] {
        assert!(!proves(Dominator, line(Staller, 5, 4, 1), horizon, 10_000));
    }
}
