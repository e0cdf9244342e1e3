//! One thread's solvers, and the facts about the graph in hand. Each is computed when first asked.

use std::collections::{BTreeMap, HashMap};
use std::mem;
use std::time::{Duration, Instant};

use mbd_engine::{
    Bias, Bounds, Control, Count, Engine, Game, Limits, Method, Player, Problem, Value, Variant,
};
use mbd_graphs::graph6::Decoder;
use mbd_solver::SmallSolver;

use super::board::{Board, Change};
use super::cache::{self, Entry};
use super::filter::{Lookup, Name, Subject};
use super::invariants::{Set, distances, gamma, independence, matching_number};
use super::number::Number;
use super::verify::Claims;
use super::worker::Shared;
use super::{Census, Fact, Shown, Work};
use crate::error::Error;
use crate::rows::BiasThreshold;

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

/// A game on a board, apart from who may pass, which is the same throughout a census.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Question {
    game: Game,
    bias: Bias,
    count: Count,
    first: Player,
}

/// What a fact about a board is of: a game, a bias and a place.
type Topic = (Game, Bias, usize);

impl Question {
    fn topic(self) -> Topic {
        (self.game, self.bias, place(self.count, self.first))
    }
}

/// A store's facts, each with its place, by the key of their graph.
type Stored = HashMap<Vec<u8>, Vec<(usize, Fact)>>;

pub(super) struct Evaluator<'a> {
    census: &'a Census,
    certifies: bool,
    engine: Engine,
    small: SmallSolver,
    /// The game on `board` that `small` holds.
    loaded: Option<Game>,
    /// What ends every search, and the time that each may take.
    limits: (Limits, Option<Duration>),
    /// It holds the input's graph.
    pub decoder: Decoder,
    /// That graph, or one that is derived from it.
    board: Board,
    is_derived: bool,
    /// The facts about the input's graph, under the census's own game and bias.
    pub facts: [Option<Fact>; INDEPENDENCE + 1],
    /// The places of those that this run computed, as bits.
    pub fresh: u16,
    /// All other facts that took a search.
    others: BTreeMap<(Board, Topic), Bounds>,
    /// The values that were used, if they are to be certified.
    used: BTreeMap<(Board, Question), Value>,
    /// What a store has for the lines in hand, if there is one.
    pub stored: Option<Stored>,
    /// What it has yet to get.
    pub learnt: Vec<Entry>,
    /// Why the expression in hand may lack a value, other than by being undefined.
    gap: Result<Option<Shown>, Error>,
}

impl Subject for Evaluator<'_> {
    fn number(&mut self, name: Name) -> Option<Number> {
        self.gap.as_ref().ok()?;
        match self.value(name) {
            Ok(Some(Value::Finite(number))) => return Some(Number::whole(number.into())),
            Ok(Some(Value::Infinite)) => return Some(Number::Above),
            Ok(None) => self.gap = Ok(Some(Shown::Unknown)),
            Err(error) => self.gap = Err(error),
        }
        None
    }

    fn any(
        &mut self,
        change: Change,
        settles: &mut dyn FnMut(&mut Lookup) -> bool,
    ) -> Option<bool> {
        let parent = mem::replace(&mut self.board, Board::EMPTY);
        let was_derived = mem::replace(&mut self.is_derived, true);
        let mut found = Some(false);
        for site in parent.sites(change) {
            // Nested ranges can be very long without any search that would notice a limit.
            if self.gap.is_err() || self.limits.0.reached().is_some() {
                self.gap.iter_mut().for_each(|gap| *gap = Some(Shown::Unknown));
                found = None;
                break;
            }
            self.board.reset(&parent.rows, parent.dominated);
            self.board.apply(change, site);
            self.loaded = None;
            if settles(self) {
                found = Some(true);
                break;
            }
        }
        (self.board, self.is_derived, self.loaded) = (parent, was_derived, None);
        found
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(
        shared: &Shared<'a>,
        engine: Engine,
        limits: (Limits, Option<Duration>),
    ) -> Self {
        Self {
            census: shared.census,
            certifies: shared.certifies,
            engine,
            small: SmallSolver::new(),
            loaded: None,
            limits,
            decoder: Decoder::default(),
            board: Board::EMPTY,
            is_derived: false,
            facts: Default::default(),
            fresh: 0,
            others: BTreeMap::new(),
            used: BTreeMap::new(),
            stored: None,
            learnt: Vec::new(),
            gap: Ok(None),
        }
    }

    /// Makes ready for the decoder's new graph.
    pub(super) fn forget(&mut self) {
        self.facts.fill_with(|| None);
        if !(self.others.is_empty() && self.used.is_empty()) {
            (self.others, self.used) = Default::default();
        }
        self.board.reset(self.decoder.rows(), Set::EMPTY);
        (self.fresh, self.loaded) = (0, None);
    }

    /// Takes what the store has about the input's graph.
    pub(super) fn recall(&mut self, graph6: &[u8]) {
        for (place, fact) in self.stored.iter().filter_map(|all| all.get(graph6)).flatten() {
            let slot = self.facts.get_mut(*place);
            if let Some(slot) = slot.filter(|slot| slot.is_none() || fact.work.is_some()) {
                *slot = Some(fact.clone());
            }
        }
    }

    /// Gives up the new facts about the input's graph, for the store.
    pub(super) fn keep(&mut self, graph6: &[u8]) {
        let fresh = self.fresh;
        let new = self.facts.iter_mut().enumerate().filter(|(place, _)| fresh >> place & 1 == 1);
        let new = new.filter_map(|(place, fact)| Some((place, fact.take()?)));
        let new: Vec<_> = new.filter(|(_, fact)| fact.bounds.exact().is_some()).collect();
        if !new.is_empty() {
            self.learnt.push((graph6.to_vec(), new));
        }
    }

    /// An expression's value on the input's graph, or else whether it is unknown or undefined.
    pub(super) fn evaluate<T>(
        &mut self,
        expression: impl FnOnce(&mut Lookup) -> Option<T>,
    ) -> Result<Result<T, Shown>, Error> {
        let value = expression(self);
        let gap = mem::replace(&mut self.gap, Ok(None))?;
        Ok(value.ok_or(gap.unwrap_or(Shown::Undefined)))
    }

    /// What a name in a condition stands for; `None` if a limit came first.
    fn value(&mut self, name: Name) -> Result<Option<Value>, Error> {
        let (rows, own, bias) = (&self.board.rows[..], self.census.game, self.census.rules.bias);
        let degrees = rows.iter().map(|row| row.len() as u32);
        Ok(match name {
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
            Name::Independence => self.invariant(INDEPENDENCE, Self::independence)?,
            Name::Gamma => self.invariant(GAMMA, |this| this.fewest(own))?,
            Name::TotalGamma => self.invariant(TOTAL_GAMMA, |this| this.fewest(Game::Total))?,
            Name::Game(game, count, first) => self
                .game(Question { game: game.unwrap_or(own), bias, count, first }, false)?
                .exact(),
            Name::Bias(threshold) => self.threshold(threshold)?,
        })
    }

    /// Solves a game of the census's own unless that was done; if `in_full`, with a best move and
    /// the work spent.
    pub(super) fn own_game(
        &mut self,
        count: Count,
        first: Player,
        in_full: bool,
    ) -> Result<Bounds, Error> {
        let (game, bias) = (self.census.game, self.census.rules.bias);
        self.game(Question { game, bias, count, first }, in_full)
    }

    /// A game's value, on which a match would rest.
    fn game(&mut self, question: Question, in_full: bool) -> Result<Bounds, Error> {
        let bounds = self.solved(question, in_full)?;
        if let Some(value) = bounds.exact().filter(|_| self.certifies) {
            self.used.insert((self.board.clone(), question), value);
        }
        Ok(bounds)
    }

    /// Of the games that the search tries, a match rests only on those beside the threshold.
    fn threshold(&mut self, threshold: BiasThreshold) -> Result<Option<Value>, Error> {
        let (game, first) = (self.census.game, threshold.first);
        let question = |bias| Question { game, bias, count: Count::None, first };
        let bracket = threshold.search(self.board.rows.len(), |bias| {
            let rules = self.variant(question(bias)).rules;
            self.solved(question(bias), false).map(|bounds| bounds.winner(rules))
        })?;
        if self.certifies {
            bracket.sides().try_for_each(|bias| self.game(question(bias), false).map(drop))?;
        }
        Ok(bracket.bounds.exact())
    }

    fn solved(&mut self, question: Question, in_full: bool) -> Result<Bounds, Error> {
        let (Question { game, count, first, .. }, topic) = (question, question.topic());
        let is_small = SmallSolver::handles(self.variant(question).rules) && self.is_small(game);
        // Such a game is solved sooner than it is looked up.
        if is_small && !self.is_own(topic) {
            return Ok(self.load_small(game).value(count, first).into());
        }
        self.fact(topic, in_full, |this| match is_small {
            true => Ok(this.solve_small(question, in_full)),
            false => this.solve(question),
        })
    }

    fn invariant(
        &mut self,
        place: usize,
        search: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> Result<Option<Value>, Error> {
        let bounds = self.fact((self.census.game, self.census.rules.bias, place), false, |this| {
            Ok(Fact { bounds: search(this).map_or(Bounds::UNKNOWN, Bounds::from), work: None })
        });
        bounds.map(Bounds::exact)
    }

    /// Whether a fact about the board belongs in `facts`.
    fn is_own(&self, (game, bias, _): Topic) -> bool {
        !self.is_derived && game == self.census.game && bias == self.census.rules.bias
    }

    /// A fact about the board, which is searched for only once.
    fn fact(
        &mut self,
        topic: Topic,
        in_full: bool,
        search: impl FnOnce(&mut Self) -> Result<Fact, Error>,
    ) -> Result<Bounds, Error> {
        let (game, bias, place) = topic;
        if self.is_own(topic) {
            let known = self.facts[place].as_ref();
            if let Some(fact) = known.filter(|fact| !in_full || fact.work.is_some()) {
                return Ok(fact.bounds);
            }
            let fact = search(self)?;
            self.fresh |= 1 << place;
            return Ok(self.facts[place].insert(fact).bounds);
        }
        let key = (self.board.clone(), topic);
        if let Some(&bounds) = self.others.get(&key) {
            return Ok(bounds);
        }
        let name = self.stored.is_some().then(|| cache::name(&self.board, game, bias));
        let stored = self.stored.as_ref().zip(name.as_ref()).and_then(|(all, name)| all.get(name));
        let bounds = if let Some((_, fact)) = stored.into_iter().flatten().find(|it| it.0 == place)
        {
            fact.bounds
        } else {
            let bounds = search(self)?.bounds;
            if let Some(name) = name.filter(|_| bounds.exact().is_some()) {
                self.learnt.push((name, vec![(place, Fact { bounds, work: None })]));
            }
            bounds
        };
        self.others.insert(key, bounds);
        Ok(bounds)
    }

    /// The solved games that were used, each under the name of the graph that it is played on.
    pub(super) fn claims(&self) -> Claims {
        let claim = |((board, question), value): (&(Board, Question), &Value)| {
            let mut problem = self.problem(board, *question);
            problem.name = format!("g6:{}", board.graph6());
            (problem, *value)
        };
        self.used.iter().map(claim).collect()
    }

    fn variant(&self, Question { game, bias, count, .. }: Question) -> Variant {
        Variant::new(game, count, bias, self.census.rules.skip)
    }

    fn problem(&self, board: &Board, question: Question) -> Problem {
        let mut problem = Problem::new(board.graph());
        (problem.variant, problem.first) = (self.variant(question), question.first);
        problem
    }

    /// The fewest vertices that hit all the sets of a game.
    fn fewest(&mut self, game: Game) -> Option<Value> {
        match self.is_small(game) {
            true => Some(self.load_small(game).fewest()),
            false => gamma::fewest(self.board.sets(game), &self.control()),
        }
    }

    fn independence(&mut self) -> Option<Value> {
        independence::largest(&self.board.rows, &self.control()).map(Value::Finite)
    }

    /// Whether the board is for the solver of small ones. The resolving game has too many sets.
    fn is_small(&self, game: Game) -> bool {
        self.board.rows.len() <= SmallSolver::MAX_ORDER
            && self.census.method == Method::Auto
            && game != Game::Resolving
    }

    fn load_small(&mut self, game: Game) -> &mut SmallSolver {
        if self.loaded.replace(game) != Some(game) {
            let (mut sets, mut count) = ([0; SmallSolver::MAX_ORDER], 0);
            for set in self.board.neighbourhoods(game.is_closed()) {
                sets[count] = set.0[0] as u16;
                count += 1;
            }
            self.small.load(&sets[..count]);
        }
        &mut self.small
    }

    fn solve_small(
        &mut self,
        Question { game, count, first, .. }: Question,
        in_full: bool,
    ) -> Fact {
        self.load_small(game);
        let start = in_full.then(|| (Instant::now(), self.small.nodes()));
        let value = self.small.value(count, first);
        let work = start.map(|(began, nodes)| Work {
            best_move: self.small.best_move(count, first).map(|vertex| vec![vertex]),
            nodes: self.small.nodes() - nodes,
            micros: began.elapsed().as_micros() as u64,
        });
        Fact { bounds: value.into(), work }
    }

    fn solve(&self, question: Question) -> Result<Fact, Error> {
        let (began, problem) = (Instant::now(), self.problem(&self.board, question));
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
