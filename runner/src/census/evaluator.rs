//! One thread's solvers, and the facts about the graph in hand. Each is computed when first asked.

use std::time::{Duration, Instant};

use mbd_engine::{
    Bounds, Control, Count, Engine, Game, Limits, Method, Player, Problem, Rules, Value, Variant,
};
use mbd_graphs::graph6::Decoder;
use mbd_solver::SmallSolver;

use super::filter::Name;
use super::gamma::{self, Set};
use super::number::Number;
use super::{Census, Fact, Work};
use crate::error::Error;

/// The domination number's place among the facts, after the games'. Stores depend on the places.
const GAMMA: usize = 6;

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
    pub facts: [Option<Fact>; GAMMA + 1],
    /// The places of the facts that this run computed, as bits.
    pub fresh: u8,
    loaded: bool,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(
        census: &'a Census,
        engine: Engine,
        limits: (Limits, Option<Duration>),
    ) -> Self {
        let (small, (decoder, facts)) = (SmallSolver::new(), Default::default());
        Self { census, engine, small, limits, decoder, facts, fresh: 0, loaded: false }
    }

    /// Makes ready for the decoder's new graph.
    pub(super) fn forget(&mut self) {
        self.facts.fill_with(|| None);
        (self.fresh, self.loaded) = (0, false);
    }

    /// What a name in a condition stands for; `None` if a limit came first.
    pub(super) fn number(&mut self, name: Name) -> Result<Option<Number>, Error> {
        let degrees = self.decoder.rows().iter().map(gamma::size);
        let value = match name {
            Name::Order => Some(Value::Finite(degrees.len() as u32)),
            Name::Size => Some(Value::Finite(degrees.sum::<u32>() / 2)),
            Name::MinDegree => Some(Value::Finite(degrees.min().unwrap_or(0))),
            Name::MaxDegree => Some(Value::Finite(degrees.max().unwrap_or(0))),
            Name::Gamma => self.gamma(),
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
        let known = self.facts[place].as_ref();
        if let Some(fact) = known.filter(|fact| !in_full || fact.work.is_some()) {
            return Ok(fact.bounds);
        }
        let mut rules = self.census.rules;
        rules.count = count;
        let fact = match SmallSolver::handles(rules) && self.load_small() {
            true => self.solve_small(count, first, in_full),
            false => self.solve(rules, first)?,
        };
        Ok(self.learn(place, fact))
    }

    fn learn(&mut self, place: usize, fact: Fact) -> Bounds {
        self.fresh |= 1 << place;
        self.facts[place].insert(fact).bounds
    }

    fn gamma(&mut self) -> Option<Value> {
        if let Some(fact) = &self.facts[GAMMA] {
            return fact.bounds.exact();
        }
        let value = match self.load_small() {
            true => Some(self.small.fewest()),
            false => gamma::fewest(self.sets().collect(), &self.control()),
        };
        let bounds = value.map_or(Bounds::UNKNOWN, Bounds::from);
        self.learn(GAMMA, Fact { bounds, work: None }).exact()
    }

    /// The neighbourhoods that Dominator has to hit, as bits: a small graph must cost no allocation.
    fn sets(&self) -> impl Iterator<Item = Set> {
        let own = u64::from(self.census.game == Game::Domination);
        let rows = self.decoder.rows().iter().copied().enumerate();
        rows.map(move |(vertex, mut set)| {
            set[vertex / 64] |= own << (vertex % 64);
            set
        })
    }

    /// Gives the graph to the solver for small ones, if it is for that solver.
    fn load_small(&mut self) -> bool {
        let order = self.decoder.order();
        if !self.loaded && order <= SmallSolver::MAX_ORDER && self.census.method == Method::Auto {
            let mut sets = [0; SmallSolver::MAX_ORDER];
            sets.iter_mut().zip(self.sets()).for_each(|(short, set)| *short = set[0] as u16);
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

    fn solve(&self, rules: Rules, first: Player) -> Result<Fact, Error> {
        let (began, mut problem) = (Instant::now(), Problem::new(self.decoder.graph()));
        (problem.variant, problem.first) = (Variant { game: self.census.game, rules }, first);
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
