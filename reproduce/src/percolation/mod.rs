//! The statements of Dvořák, Mond and Souza on the Maker-Breaker percolation game.

mod boards;
mod priority;
mod shapes;
mod strategies;
mod values;

use std::sync::Arc;

use mbd_core::Rounds;
use mbd_engine::Limits;
use mbd_percolation::strategy::{Maker, Strategy, Trial};
use mbd_percolation::{Control, Game, Solver};
use mbd_runner::Error;
use mbd_storage::Table;

use crate::claim::{Clause, Finding, Paper};

const SAMPLED: [Maker; 2] = [Maker::Greedy, Maker::Random];
/// The games that each sampled Maker plays in each case.
const GAMES: u32 = 20;

fn trial(strategy: Strategy, maker: Maker) -> Trial {
    Trial { strategy, maker, games: GAMES, seed: 0 }
}

/// A case tests itself.
pub(crate) type Case = Box<dyn Fn(&Tester) -> Result<Finding, Error>>;

/// What a case may use.
pub(crate) struct Tester {
    limits: Limits,
    solver: Solver,
}

impl Tester {
    pub fn new(threads: usize, memory: usize, limits: Limits) -> Result<Self, Error> {
        let table = Arc::new(Table::new(memory / 2));
        Ok(Self { limits, solver: Solver::new(threads, memory / 2, table)? })
    }

    /// The bounds found in a search of so many rounds. A limit may cut it short.
    fn solve(&self, game: Game, rounds: u32) -> Result<Rounds, Error> {
        let control = Control::within(self.limits.clone());
        Ok(self.solver.solve(game, Rounds::default(), rounds, &control)?)
    }

    pub fn test(&self, case: &Case) -> Result<Finding, Error> {
        if self.limits.reached().is_some() { Ok(Finding::Unknown) } else { case(self) }
    }
}

/// A clause with one case for each item. Its scope begins with `exhaustive` or `sampled`.
fn clause<T: 'static>(
    scope: impl Into<String>,
    items: impl IntoIterator<Item = T>,
    test: impl Fn(&Tester, &T) -> Result<Finding, Error> + Clone + 'static,
) -> Clause<Case> {
    let case = |item: T| -> Case {
        let test = test.clone();
        Box::new(move |tester| test(tester, &item))
    };
    Clause { scope: scope.into(), cases: items.into_iter().map(case).collect() }
}

/// The paper's statements, in its order. No case does any work until it is tested.
pub(crate) fn paper() -> Paper<Case> {
    let parts = [boards::claims(), shapes::claims(), strategies::claims(), values::claims()];
    let mut claims: Vec<_> = parts.into_iter().flatten().collect();
    claims.sort_by_key(|claim| place(claim.number));
    Paper { name: "percolation", claims }
}

/// Sorts 4.2 before 4.10.
fn place(number: &str) -> Vec<u32> {
    number.split(['.', '-']).map(|part| part.parse().unwrap_or(u32::MAX)).collect()
}
