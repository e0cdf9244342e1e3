//! One thread's solvers, and the facts about the graph in hand. Each is computed when first asked.

use std::time::{Duration, Instant};

use mbd_engine::{Bounds, Control, Count, Engine, Limits, Method, Player, Problem, Value, Variant};
use mbd_graphs::graph6::Decoder;
use mbd_solver::SmallSolver;

use super::filter::Name;
use super::invariants::{Set, distances, gamma, independence, matching_number};
use super::number::Number;
use super::verify::Claims;
use super::{Census, Fact, Work};
use crate::error::Error;

/// The places of the invariants that need a search, after the games'. Stores depend on the places.
const GAMMA: usize = 6;
const TOTAL_GAMMA: usize = 7;
const INDEPENDENCE: usize = 8;

pub(super) fn place(count: Count, first: Player) -> usize {
    let pair = match count {
        Count::Dominator => 0,
        Count::Staller => 2,
        Count::None => 4,
    };
    pair + usize::from(first == Player::Staller)
}

pub(super) struct Evaluator<'a> {
    census: &'a Census,
    engine: Engine,
    small: SmallSolver,
    /// What ends every search, and the time that each may take.
    limits: (Limits, Option<Duration>),
    pub decoder: Decoder,
    pub facts: [Option<Fact>; INDEPENDENCE + 1],
    /// The places of the facts that this run computed, as bits.
    pub fresh: u16,
    /// The places of the games that were asked for, as bits.
    asked: u8,
    loaded: bool,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(
        census: &'a Census,
        engine: Engine,
        limits: (Limits, Option<Duration>),
    ) -> Self {
        let (small, (decoder, facts)) = (SmallSolver::new(), Default::default());
        Self { census, engine, small, limits, decoder, facts, fresh: 0, asked: 0, loaded: false }
    }

    /// Makes ready for the decoder's new graph.
    pub(super) fn forget(&mut self) {
        self.facts.fill_with(|| None);
        (self.fresh, self.asked, self.loaded) = (0, 0, false);
    }

    /// What a name in a condition stands for; `None` if a limit came first.
    pub(super) fn number(&mut self, name: Name) -> Result<Option<Number>, Error> {
        let rows = self.decoder.rows();
        let degrees = rows.iter().map(|row| row.len() as u32);
        let value = match name {
            Name::Order => Some(Value::Finite(degrees.len() as u32)),
            Name::Size => Some(Value::Finite(degrees.sum::<u32>() / 2)),
            Name::MinDegree => Some(Value::Finite(degrees.min().unwrap_or(0))),
            Name::MaxDegree => Some(Value::Finite(degrees.max().unwrap_or(0))),
            Name::Leaves => Some(Value::Finite(degrees.filter(|&d| d == 1).count() as u32)),
            Name::Girth => Some(distances::girth(rows)),
            Name::Diameter => Some(distances::diameter(rows)),
            Name::Matching => Some(Value::Finite(matching_number(rows))),
            Name::Bipartite => Some(Value::Finite(distances::is_bipartite(rows).into())),
            Name::Connected => Some(Value::Finite(distances::is_connected(rows).into())),
            Name::Independence => self.searched(INDEPENDENCE, Self::independence),
            Name::Gamma => self.searched(GAMMA, Self::gamma),
            Name::TotalGamma => self.searched(TOTAL_GAMMA, Self::total_gamma),
            Name::Game(count, first) => self.game(count, first, false)?.exact(),
        };
        Ok(value.map(|value| match value {
            Value::Finite(number) => Number::whole(number.into()),
            Value::Infinite => Number::Above,
        }))
    }

    /// Solves a game unless that was done; if `in_full`, with a best move and the work spent.
    pub(super) fn game(
        &mut self,
        count: Count,
        first: Player,
        in_full: bool,
    ) -> Result<Bounds, Error> {
        let place = place(count, first);
        self.asked |= 1 << place;
        let known = self.facts[place].as_ref();
        if let Some(fact) = known.filter(|fact| !in_full || fact.work.is_some()) {
            return Ok(fact.bounds);
        }
        let mut rules = self.census.rules;
        rules.count = count;
        let fact = match SmallSolver::handles(rules) && self.load_small() {
            true => self.solve_small(count, first, in_full),
            false => self.solve(count, first)?,
        };
        Ok(self.learn(place, fact))
    }

    fn learn(&mut self, place: usize, fact: Fact) -> Bounds {
        self.fresh |= 1 << place;
        self.facts[place].insert(fact).bounds
    }

    /// The solved games that were asked for, under the graph's name.
    pub(super) fn claims(&self, graph6: &[u8]) -> Claims {
        let counts = [Count::Dominator, Count::Staller, Count::None];
        let games = itertools::iproduct!(counts, [Player::Dominator, Player::Staller]);
        let claim = |(count, first)| {
            let place = Some(place(count, first)).filter(|place| self.asked >> place & 1 == 1)?;
            let value = self.facts[place].as_ref()?.bounds.exact()?;
            let mut problem = self.problem(count, first);
            problem.name = format!("g6:{}", String::from_utf8_lossy(graph6));
            Some((problem, value))
        };
        games.filter_map(claim).collect()
    }

    fn problem(&self, count: Count, first: Player) -> Problem {
        let (mut problem, mut rules) = (Problem::new(self.decoder.graph()), self.census.rules);
        rules.count = count;
        (problem.variant, problem.first) = (Variant { game: self.census.game, rules }, first);
        problem
    }

    /// The invariant at `place`, which is searched for only once.
    fn searched(&mut self, place: usize, search: fn(&mut Self) -> Option<Value>) -> Option<Value> {
        if let Some(fact) = &self.facts[place] {
            return fact.bounds.exact();
        }
        let bounds = search(self).map_or(Bounds::UNKNOWN, Bounds::from);
        self.learn(place, Fact { bounds, work: None }).exact()
    }

    fn gamma(&mut self) -> Option<Value> {
        match self.load_small() {
            true => Some(self.small.fewest()),
            false => gamma::fewest(self.sets().collect(), &self.control()),
        }
    }

    fn total_gamma(&mut self) -> Option<Value> {
        gamma::fewest(self.decoder.rows().to_vec(), &self.control())
    }

    fn independence(&mut self) -> Option<Value> {
        independence::largest(self.decoder.rows(), &self.control()).map(Value::Finite)
    }

    /// The neighbourhoods that Dominator has to hit, as bits: a small graph must cost no allocation.
    fn sets(&self) -> impl Iterator<Item = Set> {
        let own = self.census.game.is_closed();
        let rows = self.decoder.rows().iter().copied().enumerate();
        rows.map(move |(vertex, set)| set | Set::one(vertex).when(own))
    }

    /// Gives the graph to the solver for small ones, if it is for that solver.
    fn load_small(&mut self) -> bool {
        let order = self.decoder.order();
        if !self.loaded && order <= SmallSolver::MAX_ORDER && self.census.method == Method::Auto {
            let mut sets = [0; SmallSolver::MAX_ORDER];
            sets.iter_mut().zip(self.sets()).for_each(|(short, set)| *short = set.0[0] as u16);
            self.small.load(&sets[..order]);
            self.loaded = true;
        }
        self.loaded
    }

    fn solve_small(&mut self, count: Count, first: Player, in_full: bool) -> Fact {
        let start = in_full.then(|| (Instant::now(), self.small.nodes()));
        let value = self.small.value(count, first);
        let work = start.map(|(began, nodes)| Work {
            best_move: self.small.best_move(count, first).map(|vertex| vec![vertex]),
            nodes: self.small.nodes() - nodes,
            micros: began.elapsed().as_micros() as u64,
        });
        Fact { bounds: value.into(), work }
    }

    fn solve(&self, count: Count, first: Player) -> Result<Fact, Error> {
        let (began, problem) = (Instant::now(), self.problem(count, first));
        if self.census.method == Method::Retrograde {
            self.engine.admit(&problem).map_err(|cause| Error::Input(cause.to_string()))?;
        }
        let outcome = self.engine.solve(&problem, &self.control())?;
        let micros = began.elapsed().as_micros() as u64;
        let work = Work { best_move: outcome.best_move, nodes: outcome.nodes, micros };
        Ok(Fact { bounds: outcome.bounds, work: Some(work) })
    }

    fn control(&self) -> Control {
        Control::within(self.limits.0.clone().with_time(self.limits.1))
    }
}
