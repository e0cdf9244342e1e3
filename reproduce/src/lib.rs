//! Published statements, held as data and tested case by case.
//!
//! `claim` turns cases into verdicts and knows no game. Each paper has a module that lists its
//! statements, and a tester that decides their cases: `domination` for the ladder paper, and
//! its own for `percolation`. `theorem` decides a formula for every n, from a certificate.

mod claim;
mod domination;
mod ladders;
mod percolation;
#[cfg(test)]
mod tests;
mod theorem;

use mbd_engine::Limits;
use mbd_runner::Error;
use mbd_solver::{Options, Solver};

use claim::names;
pub use claim::{Report, Verdict};

/// The largest size that may be asked for: `W:127` is the last board of its family that fits.
pub const MAX_N: usize = 127;

/// Tests the claims with these ids, or all if there are none, in their papers' order. Each report
/// goes to `deliver` at once. When a limit is reached, the remaining claims are undecided.
/// `max_n` is the largest size to try, at most [`MAX_N`]; each paper has its own default.
///
/// # Errors
/// Before any work, if an id is unknown. Later, if the solver or `deliver` fails.
pub fn reproduce(
    ids: &[String],
    max_n: Option<usize>,
    options: Options,
    limits: &Limits,
    mut deliver: impl FnMut(Report) -> std::io::Result<()>,
) -> Result<(), Error> {
    let ladders = ladders::paper(max_n);
    let percolation = percolation::paper();
    let known: Vec<_> = ladders.ids().chain(percolation.ids()).collect();
    if let Some(id) = ids.iter().find(|id| !known.iter().any(|claim| names(id, claim))) {
        let known = known.join(", ");
        return Err(Error::Input(format!("unknown claim `{id}`; name a paper, or one of {known}")));
    }
    let (threads, memory) = (options.threads, options.memory);
    let tester =
        domination::Tester { engine: Solver::new(options)?.into(), limits: limits.clone() };
    for report in ladders.judge(ids, |case| tester.test(case)) {
        deliver(report?)?;
    }
    drop(tester);
    let tester = percolation::Tester::new(threads, memory, limits.clone())?;
    for report in percolation.judge(ids, |case| tester.test(case)) {
        deliver(report?)?;
    }
    Ok(())
}
