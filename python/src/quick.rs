//! A small game, solved on the caller's thread: a job's threads would cost more than the search.

use std::cell::Cell;
use std::time::{Duration, Instant};

use mbd_engine::{Bounds, Control, Engine, Limits, Method, Problem, Turn};
use mbd_graphs::{Files, Spec};
use mbd_report::fields::{Field, NAMES, Outcome, Record};
use mbd_runner::Error;
use mbd_solver::SmallSolver;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString};

use crate::error::guarded;
use crate::request::{Question, Source};

/// The largest board that is tried here. Its search needs little of the caller's stack.
const MAX_ORDER: usize = 32;
/// How long it is tried, during which Python sees no signal.
const PATIENCE: Duration = Duration::from_millis(20);
const MEMORY: usize = 8 << 20;

thread_local!(static ENGINE: Cell<Option<Engine>> = const { Cell::new(None) });

struct Found {
    bounds: Bounds,
    best_move: Option<Turn>,
    nodes: u64,
}

/// The solved row, or `None` if the game needs a job. So does bad input, for the sake of its message.
#[pyfunction]
pub fn quick(
    py: Python<'_>,
    source: Source,
    question: Question,
) -> PyResult<Option<Bound<'_, PyDict>>> {
    let began = Instant::now();
    let solved = guarded(|| {
        let Some((problem, spec)) = pose(&source, &question) else { return Ok(None) };
        let found = match tiny(&problem) {
            Some(found) => Some(found),
            None => py.detach(|| briefly(&problem))?,
        };
        Ok(found.map(|found| (problem, spec, found)))
    })?;
    let Some((problem, spec, found)) = solved else { return Ok(None) };
    row(py, &problem, spec.as_ref(), found, began.elapsed()).map(Some)
}

fn pose(source: &Source, question: &Question) -> Option<(Problem, Option<Spec>)> {
    let (mut graph, spec) = match source.given().ok()? {
        Some(graph) => (graph, None),
        None => {
            let spec = Spec::parse_in(&source.name, &mut Files::none()).ok()?;
            (spec.build().ok()?, Some(spec))
        }
    };
    question.check_words(graph.hyperedges().is_some()).ok()?;
    question.marks().each().try_for_each(|(kind, label)| graph.mark(kind, label)).ok()?;
    let is_plain = question.method().ok()? == Method::Auto && question.at_most.is_none();
    let is_small = graph.order() <= MAX_ORDER
        && graph.hyperedges().is_none_or(|sets| sets.len() <= 2 * MAX_ORDER);
    let mut problem = Problem::new(graph);
    problem.name = spec.as_ref().map_or_else(|| source.name.clone(), Spec::to_string);
    (problem.variant, problem.first) = (question.variant().ok()?, question.firsts().ok()?[0]);
    (is_plain && is_small).then_some((problem, spec))
}

/// It takes microseconds, which is less than letting go of the interpreter may.
fn tiny(problem: &Problem) -> Option<Found> {
    let (rules, position) = (problem.variant.rules, problem.position().ok()?);
    let size = problem.graph.order().max(position.sets().len());
    if size > SmallSolver::MAX_ORDER || !SmallSolver::handles(rules) {
        return None;
    }
    let mask = |set: &Vec<usize>| set.iter().fold(0, |mask, vertex| mask | 1 << vertex);
    let mut solver = SmallSolver::new();
    solver.load(&position.sets().iter().map(mask).collect::<Vec<u16>>());
    let bounds = solver.value(rules.count, problem.first).into();
    let best_move = solver.best_move(rules.count, problem.first).map(|vertex| vec![vertex]);
    Some(Found { bounds, best_move, nodes: solver.nodes() })
}

fn briefly(problem: &Problem) -> Result<Option<Found>, Error> {
    // After an error or a panic the engine is not put back, since its table may be wrong.
    let engine = ENGINE.take().unwrap_or_else(|| Engine::new(MEMORY));
    let control = Control::within(Limits::default().with_time(PATIENCE));
    let found = engine.admit(problem).ok().map(|()| engine.solve(problem, &control)).transpose()?;
    ENGINE.set(Some(engine));
    let solved = found.filter(|_| !control.is_stopped());
    Ok(solved.map(|it| Found { bounds: it.bounds, best_move: it.best_move, nodes: it.nodes }))
}

/// The fields of a row of the command line.
fn row<'py>(
    py: Python<'py>,
    problem: &Problem,
    spec: Option<&Spec>,
    found: Found,
    time: Duration,
) -> PyResult<Bound<'py, PyDict>> {
    static KEYS: PyOnceLock<[Py<PyString>; NAMES.len()]> = PyOnceLock::new();
    let Problem { name, graph, variant, first, .. } = problem;
    let labels = |all: &[usize]| Vec::from_iter(all.iter().map(|&v| graph.labels()[v].clone()));
    let marks = [graph.dominator(), graph.staller(), graph.dominated()].map(labels);
    let best_move = found.best_move.as_deref().map(labels);
    let record = Record {
        graph: name,
        family: spec.map_or("file", Spec::family),
        params: &spec.map(Spec::params).unwrap_or_default(),
        order: graph.order(),
        words: &variant.words(),
        marks: marks.each_ref().map(Vec::as_slice),
        first: *first,
        outcome: Outcome::new(variant.rules, found.bounds),
        verified: None,
        best_move: best_move.as_deref().map_or(Field::Null, Field::Labels),
        nodes: found.nodes,
        seconds: time.as_micros() as f64 / 1e6,
        new_nodes: found.nodes,
        version: env!("CARGO_PKG_VERSION"),
    };
    let keys = KEYS.get_or_init(py, || NAMES.map(|name| PyString::intern(py, name).unbind()));
    let row = PyDict::new(py);
    for (key, field) in keys.iter().zip(record.fields()) {
        match field {
            Field::Null => row.set_item(key, py.None()),
            Field::Number(number) => row.set_item(key, number),
            Field::Infinite => row.set_item(key, f64::INFINITY),
            Field::Seconds(seconds) => row.set_item(key, seconds),
            Field::Text(text) => row.set_item(key, text),
            Field::Numbers(numbers) => row.set_item(key, numbers),
            Field::Labels(labels) => row.set_item(key, labels),
            Field::Vertices(all) => {
                row.set_item(key, Vec::from_iter(all.iter().map(usize::to_string)))
            }
        }?;
    }
    Ok(row)
}
