//! Theorems against the solver, and against their own unrolling.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use mbd_certificate::theorem::{Piece, Theorem};
use mbd_certificate::{Line, Writer};
use mbd_engine::{
    Control, Count, Engine, Game, Graph, Limits, Mark, Notebook, Obstacle, Player, Problem,
    Progress, Strip, StripProblem, Theorems, Value,
};
use mbd_graphs::{FileContent, Files};

fn engine() -> Engine {
    Engine::new(256 << 20)
}

/// The bounds of the one piece that covers n.
fn stated(theorem: &Theorem, n: u16) -> (Value, Value) {
    let covering = theorem.pieces.iter().filter_map(|piece| piece.bounds_at(n.into()));
    let [bounds] = covering.collect::<Vec<_>>()[..] else {
        panic!("{} has no single piece for {n}", theorem.graph);
    };
    bounds.into()
}

fn is_exact(found: &Theorems) -> bool {
    let mut pieces = found.theorems.iter().flat_map(|theorem| &theorem.pieces);
    pieces.all(|&Piece { lower, lower_rise, lower_log, upper, upper_rise, upper_log, .. }| {
        (lower, lower_rise, lower_log) == (upper, upper_rise, upper_log)
    })
}

/// Compares the theorems with a fresh solver, on boards of up to so many vertices.
fn compare(problem: &StripProblem, found: &Theorems, vertices: usize) {
    let solver = engine();
    for theorem in &found.theorems {
        for n in theorem.from.. {
            let mut single = Problem::new(problem.strip.build(n.into()).unwrap());
            if single.graph.order() > vertices {
                break;
            }
            (single.variant, single.first) = (problem.variant, theorem.first);
            let value = solver.solve(&single, &Control::default()).unwrap().bounds.exact().unwrap();
            let (lower, upper) = stated(theorem, n);
            assert!(lower <= value && value <= upper, "{:?} at {n}: {value}", problem);
        }
    }
}

/// The values that the unrolled certificate proves.
fn unrolled(found: &Theorems, n: u16) -> Vec<Value> {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(std::io::Cursor::new(&mut bytes));
    let certificate = found.certificate.as_deref().unwrap();
    mbd_engine::unroll(certificate, n.into(), &|| false, &mut |line: &Line| writer.write(line))
        .unwrap();
    writer.end_member().unwrap();
    mbd_engine::check(&bytes[..]).unwrap().iter().map(|claim| claim.value.into()).collect()
}

/// Stops the prover after so many reports, which unlike a time is the same on every machine. Returns
/// their number too.
fn run(
    engine: &Engine,
    problem: &StripProblem,
    notes: Option<&dyn Notebook>,
    most: usize,
) -> (Theorems, usize) {
    let (steps, stop) = (AtomicUsize::new(0), Arc::new(AtomicBool::new(false)));
    let limits = Limits::default().with_interrupt(stop.clone());
    let report = |_| stop.store(steps.fetch_add(1, Relaxed) >= most, Relaxed);
    (engine.prove_with(problem, notes, &limits, &report).unwrap(), steps.into_inner())
}

fn prove(problem: &StripProblem, reports: usize) -> Theorems {
    run(&engine(), problem, None, reports).0
}

/// Stops the prover when its sweep comes to this n.
fn prove_until(problem: &StripProblem, n: usize) -> Theorems {
    let stop = Arc::new(AtomicBool::new(false));
    let limits = Limits::default().with_interrupt(stop.clone());
    let report = |progress| _ = stop.fetch_or(progress == Progress::Sweeping { n }, Relaxed);
    engine().prove(problem, &limits, &report).unwrap()
}

#[test]
fn named_families_close_and_unroll() {
    let mut problems = Vec::new();
    for (name, game, count) in [
        ("path:n", Game::Domination, Count::Dominator),
        ("cycle:n", Game::Total, Count::Dominator),
        ("Z:n", Game::Domination, Count::None),
        ("prism:n", Game::Total, Count::Dominator),
        ("mobius:n", Game::Domination, Count::None),
        ("corona(cycle:n,path:2)", Game::Domination, Count::Dominator),
        ("power(2,path:n)", Game::Domination, Count::None),
        ("spider:2,2,2,n", Game::Domination, Count::Dominator),
        ("spider:n,1,2", Game::Domination, Count::Dominator),
        ("tadpole:5,n", Game::Domination, Count::Dominator),
        ("theta:2,2,n", Game::Domination, Count::Dominator),
        ("product(X:1,path:n)", Game::Domination, Count::None),
    ] {
        let mut problem = StripProblem::new(name.parse().unwrap());
        (problem.variant.game, problem.variant.rules.count) = (game, count);
        problems.push(problem);
    }
    for (mark, labels) in
        [(Mark::Dominator, "1,n-2"), (Mark::Staller, "0,1"), (Mark::Staller, "n-3")]
    {
        let mut problem = StripProblem::new("path:n".parse().unwrap());
        problem.strip.mark(mark, labels).unwrap();
        problems.push(problem);
    }
    for problem in problems {
        let found = prove(&problem, 2500);
        assert!(is_exact(&found), "{problem:?}");
        compare(&problem, &found, 40);
        for n in [7, 20, 41] {
            let values: Vec<_> =
                found.theorems.iter().map(|theorem| stated(theorem, n).0).collect();
            assert_eq!(unrolled(&found, n), values);
        }
    }
}

#[test]
fn a_strip_of_long_span_closes_where_staller_has_no_threats() {
    let mut problem = StripProblem::new("power(2,cycle:n)".parse().unwrap());
    problem.firsts = vec![Player::Staller];
    let found = prove(&problem, 20_000);
    assert!(is_exact(&found));
    compare(&problem, &found, 30);
}

#[test]
fn theorems_about_random_strips_agree_with_the_solver() {
    let closed = closed_random_strips(None);
    assert!(closed >= 16, "only {closed} closed");
}

#[test]
fn theorems_under_stallers_count_agree_with_the_solver() {
    let closed = closed_random_strips(Some(Count::Staller));
    assert!(closed >= 16, "only {closed} closed");
}

/// Compares 24 theorems with the solver, and returns how many are exact.
fn closed_random_strips(count: Option<Count>) -> usize {
    let (mut random, mut closed) = (fastrand::Rng::with_seed(13), 0);
    for _ in 0..24 {
        let rows = random.usize(1..=3);
        let pairs = || (0..rows).flat_map(|a| (0..rows).map(move |b| (a, b)));
        let edges = pairs().filter(|&(a, b)| a < b && random.bool()).collect();
        let mut links: Vec<_> = pairs().filter(|_| random.u8(0..3) == 0).collect();
        links.push((0, random.usize(0..rows)));
        links.sort_unstable();
        links.dedup();
        let labels = ["a", "b", "c"][..rows].iter().map(|&label| label.into()).collect();
        let column = FileContent { name: "column.txt".into(), labels, edges, links };
        let name = if random.bool() { "strip(column.txt,n)" } else { "ring(column.txt,n)" };
        let strip = Strip::parse_in(name, &mut Files::holding([column]).unwrap()).unwrap();

        let mut problem = StripProblem::new(strip);
        problem.variant.game = if random.u8(0..3) == 0 { Game::Total } else { Game::Domination };
        let other = if rows < 3 && random.bool() { Count::Dominator } else { Count::None };
        problem.variant.rules.count = count.unwrap_or(other);
        let found = prove(&problem, 200);
        compare(&problem, &found, 32);
        closed += usize::from(is_exact(&found));
    }
    closed
}

#[test]
fn constants_and_logarithms_close_under_stallers_count() {
    let (never, log) = (Value::Infinite, Value::Finite(1001_u32.ilog2() + 1));
    for (name, values) in [
        ("path:n", [never, log]),
        ("cycle:n", [never, never]),
        ("corona(path:n,copies(2,path:1))", [Value::Finite(2); 2]),
    ] {
        let mut problem = StripProblem::new(name.parse().unwrap());
        problem.variant.rules.count = Count::Staller;
        let found = prove(&problem, 2500);
        assert!(is_exact(&found), "{name}");
        compare(&problem, &found, 40);
        let at = |n| Vec::from_iter(found.theorems.iter().map(|theorem| stated(theorem, n).0));
        assert_eq!(at(1001), values, "{name}");
        for n in [7, 20, 33] {
            assert_eq!(unrolled(&found, n), at(n), "{name} at {n}");
        }
    }
}

#[test]
fn her_small_cases_alone_make_a_certificate() {
    let mut problem = StripProblem::new("path:n".parse().unwrap());
    (problem.variant.rules.count, problem.firsts) = (Count::Staller, vec![Player::Staller]);
    let claims = mbd_engine::check(&*prove_until(&problem, 9).certificate.unwrap()).unwrap();
    assert_eq!((claims[6].graph.as_str(), claims[6].value.into()), ("path:7", Value::Finite(3)));
}

#[test]
fn theorems_about_random_fixed_parts_agree_with_the_solver() {
    let (mut random, mut closed) = (fastrand::Rng::with_seed(14), 0);
    for _ in 0..24 {
        let rows = random.usize(1..=2);
        let mut links = vec![(0, 0)];
        links.extend((0..rows).map(|_| (random.usize(..rows), random.usize(..rows))));
        let label = |random: &mut fastrand::Rng| match random.usize(..7) {
            fixed @ 0..3 => ["x", "y", "z"][fixed].to_owned(),
            end => {
                format!("{}.{}", ["a", "b"][random.usize(..rows)], ["1", "2", "n", "n-1"][end - 3])
            }
        };
        let mut fixed =
            Vec::from_iter((0..5).map(|_| vec![label(&mut random), label(&mut random)]));
        fixed.retain(|edge| edge[0] != edge[1]);
        let marked = fixed[0][0].clone();
        let column = Graph::from_edges(["a", "b"][..rows].to_vec(), (1..rows).map(|b| (0, b)));
        let mut files = Files::of_graph("own", column.unwrap().into_column(links, fixed).unwrap());

        let mut problem = StripProblem::new(Strip::parse_in("strip(own,n)", &mut files).unwrap());
        let mark = [Mark::Dominator, Mark::Staller, Mark::Dominated][random.usize(..3)];
        problem.strip.mark(mark, &marked).unwrap();
        problem.variant.game = if random.u8(0..3) == 0 { Game::Total } else { Game::Domination };
        problem.variant.rules.count = if rows == 1 { Count::Dominator } else { Count::None };
        let found = prove(&problem, 200);
        compare(&problem, &found, 28);
        closed += usize::from(is_exact(&found));
    }
    assert!(closed >= 12, "only {closed} closed");
}

#[test]
fn small_cases_alone_make_a_certificate_of_version_1() {
    let mut problem = StripProblem::new("ladder:n".parse().unwrap());
    problem.firsts = vec![Player::Dominator];
    // Nine small cases, and no search.
    let found = prove(&problem, 2 * 9);
    let claims = mbd_engine::check(found.certificate.as_deref().unwrap()).unwrap();
    assert_eq!((claims[4].graph.as_str(), claims[4].value.into()), ("ladder:5", Value::Finite(4)));
    assert_eq!(stated(&found.theorems[0], 13), (Value::Finite(0), Value::Infinite));
    let later = prove_until(&problem, 17);
    assert_eq!(later.conjectures[0].as_ref().unwrap().text(Count::Dominator), "n-2");
}

#[test]
fn both_bounds_come_before_any_long_search() {
    for (name, least, most) in
        [("power(2,cycle:n)", 195, 410), ("product(complete:3,path:n)", 300, 1005)]
    {
        let problem = StripProblem::new(name.parse().unwrap());
        let found = prove_until(&problem, 13);
        compare(&problem, &found, 21);
        for theorem in &found.theorems {
            let (lower, upper) = stated(theorem, 1000);
            assert!(
                lower >= Value::Finite(least) && upper <= Value::Finite(most),
                "{name}: {upper}"
            );
        }
    }
}

#[test]
fn a_logarithm_displaces_the_linear_conjecture_and_is_proved() {
    let (labels, edges, links) = (vec!["a".into(), "b".into()], vec![(0, 1)], vec![(0, 0), (1, 0)]);
    let column = FileContent { name: "column.txt".into(), labels, edges, links };
    let strip = Strip::parse_in("strip(column.txt,n)", &mut Files::holding([column]).unwrap());
    let mut problem = StripProblem::new(strip.unwrap());
    problem.firsts = vec![Player::Dominator];
    let found = prove_until(&problem, 25);
    assert_eq!(found.logarithms[0].as_ref().unwrap().to_string(), "n-1-⌊log₂((n+1)/3)⌋");
    assert!(found.conjectures[0].is_none() && !is_exact(&found));

    let found = prove(&problem, 2500);
    assert!(is_exact(&found));
    compare(&problem, &found, 52);
    for (n, value) in [(46, 42), (47, 42), (94, 89), (95, 89)] {
        assert_eq!(stated(&found.theorems[0], n).0, Value::Finite(value));
    }
    assert_eq!(unrolled(&found, 23), [Value::Finite(19)]);
}

#[test]
fn an_early_stop_keeps_each_board_that_was_finished() {
    let problem = StripProblem::new("grid:3xn".parse().unwrap());
    for boards in [1, 3] {
        // Each board is solved and then proved, with either first player.
        let found = prove(&problem, 4 * boards);
        let claims = mbd_engine::check(found.certificate.as_deref().unwrap()).unwrap();
        assert_eq!(claims.len(), 2 * boards);
    }
}

#[test]
fn an_obstacle_is_named_and_leaves_the_small_cases() {
    for (name, obstacle, is_conjectured) in [
        ("power(100,path:n)", Obstacle::NoPattern, false),
        ("grid:130xn", Obstacle::NoPattern, false),
        ("product(path:n,Z:1)", Obstacle::NoSets, true),
    ] {
        let strip = name.parse().unwrap();
        let last = Mutex::new(None);
        let report = |progress| *last.lock().unwrap() = Some(progress);
        let found = engine().prove(&StripProblem::new(strip), &Limits::default(), &report).unwrap();
        assert_eq!(found.obstacle, Some(obstacle), "{name}");
        assert_eq!(found.conjectures[0].is_some(), is_conjectured, "{name}");
        assert!(!mbd_engine::check(found.certificate.as_deref().unwrap()).unwrap().is_empty());
        assert_eq!(last.into_inner().unwrap(), Some(Progress::Checking));
    }
}

#[test]
fn notes_are_filed_under_the_text_that_stores_have() {
    let (labels, edges, links) = (vec!["a".into(), "b".into()], vec![(0, 1)], vec![(0, 0), (1, 0)]);
    let column = FileContent { name: "c.txt".into(), labels, edges, links };
    let strip = Strip::parse_in("ring(c.txt,n)", &mut Files::holding([column]).unwrap());
    let mut problem = StripProblem::new(strip.unwrap());
    problem.strip.mark(Mark::Staller, "a.n").unwrap();
    problem.firsts = vec![Player::Staller];
    let expected = r#"DominatorTheorem { graph: "ring(c.txt,n)", files: [File { name: "c.txt", labels: ["a", "b"], edges: [Vertices([0, 1])], links: [Vertices([0, 0]), Vertices([1, 0])] }], game: Domination, dominator: [], staller: ["a.n"], dominated: [], first: Staller, from: 3, pieces: [], cases: [] }"#;
    assert_eq!(String::from_utf8(problem.identity()).unwrap(), expected);
    let wider = expected.replace("from: 3", "from: 2");
    assert_eq!(problem.wider_identities().next(), Some(wider.into_bytes()));
}

#[derive(Default)]
struct LastNotes(Mutex<Option<Vec<u8>>>);

impl Notebook for LastNotes {
    fn read(&self) -> Option<Vec<u8>> {
        self.0.lock().unwrap().clone()
    }

    fn write(&self, is_last: bool, notes: &dyn Fn() -> Vec<u8>) {
        if is_last {
            *self.0.lock().unwrap() = Some(notes());
        }
    }
}

#[test]
fn a_proof_that_is_stopped_five_times_repeats_little() {
    for (name, game) in [("cycle:n", Game::Domination), ("prism:n", Game::Total)] {
        let mut problem = StripProblem::new(name.parse().unwrap());
        problem.variant.game = game;
        let run =
            |engine: &Engine, notes: &LastNotes, most| run(engine, &problem, Some(notes), most);
        let (whole, steps) = run(&engine(), &LastNotes::default(), usize::MAX);

        // One engine's table stands for a store's.
        let (engine, notes) = (engine(), LastNotes::default());
        let stopped: u64 = (0..5).map(|_| run(&engine, &notes, steps / 6).0.nodes).sum();
        let (resumed, last_steps) = run(&engine, &notes, usize::MAX);
        assert!(2 * (stopped + resumed.nodes) <= 3 * whole.nodes, "{name}");
        assert!(last_steps < steps, "{name}");
        for (own, other) in resumed.theorems.iter().zip(&whole.theorems) {
            assert_eq!(own.pieces, other.pieces);
        }
        assert_eq!(run(&engine, &notes, usize::MAX).0.nodes, 0);
    }
}
