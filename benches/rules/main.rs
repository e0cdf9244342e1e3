//! What each pruning rule is worth: the nodes and time of some sweeps with that rule switched off,
//! as multiples of those with every rule. It prints a Markdown table.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use mbd_core::{Bounds, Control, Count, Limits, Player, Position, Rules};
use mbd_graphs::Pattern;
use mbd_solver::{Options, Rule, Solver};

/// Each is solved for both starts, by one thread with an empty table.
const SWEEPS: [(&str, Count); 8] = [
    ("ladder:1..40", Count::Dominator),
    ("prism:3..40", Count::Dominator),
    ("grid:3x1..12", Count::Dominator),
    ("grid:4x1..8", Count::Dominator),
    ("grid:5x1..8", Count::None),
    (
        r"g6:]?A???@?___C`?G??C??G@?O?HQQ??_???C?G?G?CC?g?E?A??OO??OaO???A?P?gC???G??__",
        Count::Dominator,
    ),
    ("grid:7x7", Count::None),
    ("kinarow:7x6,5", Count::None),
];
/// A sweep is given up when it has taken this many times as long as with every rule.
const PATIENCE: u32 = 10;

struct Run {
    values: Vec<Bounds>,
    nodes: u64,
    time: Duration,
}

fn main() -> Result<()> {
    // `cargo test --all-targets` runs a benchmark without this flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let mut options = Options::default();
    options.threads = 1;
    let solver = || Solver::new(options.clone());

    let mut full = Vec::new();
    for sweep in SWEEPS {
        full.extend(run(&solver()?, sweep, Duration::from_secs(3600))?);
    }
    line("off", SWEEPS.iter().map(|(graphs, count)| format!("{graphs:.16}, {count:?}")));
    line("---", SWEEPS.iter().map(|_| "---".to_owned()));
    line("none", full.iter().map(|run| format!("{} nodes, {:.2?}", run.nodes, run.time)));
    for rule in Rule::ALL {
        let mut cells = Vec::new();
        for (sweep, full) in SWEEPS.into_iter().zip(&full) {
            cells.push(match run(&solver()?.without(rule), sweep, full.time * PATIENCE)? {
                Some(Run { values, nodes, time }) => {
                    ensure!(values == full.values, "{sweep:?} has other values without {rule:?}");
                    let nodes = nodes as f64 / full.nodes as f64;
                    format!("{nodes:.1} / {:.1}", time.div_duration_f64(full.time))
                }
                None => format!("over {PATIENCE}"),
            });
        }
        line(&format!("{rule:?}"), cells.into_iter());
    }
    Ok(())
}

fn run(solver: &Solver, (graphs, count): (&str, Count), limit: Duration) -> Result<Option<Run>> {
    let (control, start) = (&Control::within(Limits::default().with_time(limit)), Instant::now());
    let mut rules = Rules::default();
    rules.count = count;
    let mut values = Vec::new();
    for spec in graphs.parse::<Pattern>()?.specs() {
        let graph = spec.build()?;
        let closed = |vertex| graph.neighbours(vertex).iter().copied().chain([vertex]);
        let position = match graph.hyperedges() {
            Some(sets) => Position::new(graph.order(), sets.to_vec())?,
            None => Position::new(graph.order(), (0..graph.order()).map(closed))?,
        };
        for first in [Player::Dominator, Player::Staller] {
            values.push(solver.solve(&position, rules, first, control)?.bounds);
        }
    }
    let run = Run { values, nodes: control.nodes(), time: start.elapsed() };
    Ok((!control.is_stopped()).then_some(run))
}

fn line(first: &str, cells: impl Iterator<Item = String>) {
    println!("| {first} | {} |", cells.collect::<Vec<_>>().join(" | "));
}
