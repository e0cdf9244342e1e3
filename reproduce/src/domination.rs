//! Cases about the domination game, and the tester that decides them with the engine.

use std::fmt;

use mbd_engine::{Control, Engine, Limits, Mark, Player, Problem, Skip, Value};
use mbd_runner::Error;

use crate::claim::Finding;
use crate::theorem::Formula;

/// One game. It is displayed as the command that solves it.
#[derive(Clone)]
pub(crate) struct Instance {
    graph: String,
    dominator: Vec<String>,
    staller: Vec<String>,
    first: Player,
    skip: Skip,
}

impl Instance {
    pub fn new(graph: impl Into<String>, first: Player) -> Self {
        let (dominator, staller) = (Vec::new(), Vec::new());
        Self { graph: graph.into(), dominator, staller, first, skip: Skip::None }
    }

    /// The same game, in which Dominator has to pass once.
    pub fn with_a_pass(self) -> Self {
        Self { skip: Skip::Must, ..self }
    }

    /// The game after `player` has claimed a vertex, with the other to move.
    pub fn after(mut self, player: Player, label: &str) -> Self {
        match player {
            Player::Dominator => self.dominator.push(label.to_owned()),
            Player::Staller => self.staller.push(label.to_owned()),
        }
        Self { first: player.opponent(), ..self }
    }

    /// The game after the player to move has passed.
    pub fn passed(self) -> Self {
        Self { first: self.first.opponent(), ..self }
    }

    /// Whether a move has taken this vertex.
    pub fn has_played(&self, label: &str) -> bool {
        self.dominator.iter().chain(&self.staller).any(|played| played == label)
    }

    fn problem(&self) -> Result<Problem, Error> {
        let mut problem = Problem::named(&self.graph)?;
        problem.graph.mark(Mark::Dominator, &self.dominator.join(","))?;
        problem.graph.mark(Mark::Staller, &self.staller.join(","))?;
        (problem.first, problem.variant.rules.skip) = (self.first, self.skip);
        Ok(problem)
    }
}

impl fmt::Display for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quote = if self.graph.contains('(') { "'" } else { "" };
        write!(f, "`mbd solve {quote}{}{quote}", self.graph)?;
        for (option, labels) in [("dominator", &self.dominator), ("staller", &self.staller)] {
            if !labels.is_empty() {
                write!(f, " --{option} {}", labels.join(","))?;
            }
        }
        let skip = if self.skip == Skip::Must { " --skip must" } else { "" };
        write!(f, " --first {}{skip}`", self.first)
    }
}

/// What a statement says about one game, or about a family of them.
pub(crate) enum Case {
    Equals(Instance, Value),
    Always(Formula),
    AtMost(Instance, u32),
    AtLeast(Instance, u32),
    /// Dominator loses, and Staller lacks at most this many vertices of some neighbourhood.
    Trapped(Instance, usize),
    /// The two games have the same position and the same player to move.
    Same(Instance, Instance),
    /// If Dominator wins all the `given` games, `game` takes at most `bound` of their values.
    Bounded {
        game: Instance,
        given: Vec<Instance>,
        bound: Bound,
    },
}

pub(crate) type Bound = Box<dyn Fn(&[u32]) -> u32>;

pub(crate) struct Tester {
    pub engine: Engine,
    pub limits: Limits,
}

impl Tester {
    pub fn test(&self, case: &Case) -> Result<Finding, Error> {
        if self.limits.reached().is_some() {
            return Ok(Finding::Unknown);
        }
        match case {
            Case::Equals(game, stated) => self.compare(game, "", *stated, Value::eq),
            Case::Always(formula) => formula.test(),
            Case::AtMost(game, most) => self.at_most(game, *most),
            Case::AtLeast(game, least) => {
                self.compare(game, "at least ", Value::Finite(*least), Value::ge)
            }
            Case::Trapped(game, moves) => {
                if game.problem()?.position()?.sets().iter().all(|set| set.len() > *moves) {
                    return Ok(Finding::Fails(format!("in {game} no trap has closed")));
                }
                self.compare(game, "", Value::Infinite, Value::eq)
            }
            Case::Same(a, b) => {
                let same =
                    a.first == b.first && a.problem()?.position()? == b.problem()?.position()?;
                Ok(Finding::expect(same, || format!("{a} and {b} are different games")))
            }
            Case::Bounded { game, given, bound } => {
                let mut values = Vec::new();
                for premise in given {
                    match self.value(premise)? {
                        Some(Value::Finite(moves)) => values.push(moves),
                        Some(Value::Infinite) => return Ok(Finding::Vacuous),
                        None => return Ok(Finding::Unknown),
                    }
                }
                self.at_most(game, bound(&values))
            }
        }
    }

    fn at_most(&self, game: &Instance, most: u32) -> Result<Finding, Error> {
        self.compare(game, "at most ", Value::Finite(most), Value::le)
    }

    fn compare(
        &self,
        game: &Instance,
        relation: &str,
        stated: Value,
        holds: fn(&Value, &Value) -> bool,
    ) -> Result<Finding, Error> {
        Ok(match self.value(game)? {
            None => Finding::Unknown,
            Some(value) if holds(&value, &stated) => Finding::Holds,
            Some(value) => Finding::Fails(format!("{game} gives {value}, not {relation}{stated}")),
        })
    }

    /// The game's value, unless a limit comes first.
    fn value(&self, game: &Instance) -> Result<Option<Value>, Error> {
        let control = Control::within(self.limits.clone());
        Ok(self.engine.solve(&game.problem()?, &control)?.bounds.exact())
    }
}
