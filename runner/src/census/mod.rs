//! Solving a stream of graphs, side by side and in order.

mod board;
mod cache;
mod collector;
mod evaluator;
mod feed;
mod filter;
mod invariants;
mod number;
mod parse;
mod real;
mod run;
mod show;
mod verify;
mod worker;

use std::collections::BTreeMap;
use std::str::FromStr;

use mbd_engine::{Bounds, Count, Game, Method, Player, Rules, Skip, Stop, Value};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use filter::{Name, Use};

pub(crate) use cache::compare;
pub use filter::Filter;
pub(crate) use run::run_part;
pub use run::{NO_GRAPH, run};
pub use show::{Show, Shown};

/// What to find out about a stream.
#[derive(Clone, Debug)]
pub struct Census {
    /// Which sets are played for.
    pub game: Game,
    /// The rules. A name in the filter brings its own count.
    pub rules: Rules,
    /// Who starts.
    pub firsts: Vec<Player>,
    /// How games are solved.
    pub method: Method,
    /// Which graphs to keep.
    pub filter: Option<Filter>,
    /// What to compute for those.
    pub wanted: Wanted,
    /// Which graphs to look at.
    pub shard: Shard,
    /// Stop when so many are kept.
    pub max_matches: Option<u64>,
}

impl Census {
    pub(crate) fn validate(&self, show: &Show) -> Result<(), Error> {
        let mut rules = self.rules;
        rules.validate()?;
        if self.wanted == Wanted::Graphs && !show.columns.is_empty() {
            return Err(Error::about("--show", "graph6 has no place for values"));
        }
        let tested = self.filter.iter().flat_map(|filter| &filter.names);
        let shown = show.names.iter().map(|name| ("--show", name));
        for (option, used) in tested.map(|name| ("--where", name)).chain(shown) {
            let (Use { name, is_dominated }, refusal) =
                (*used, |cause| Error::about(option, cause));
            let game = match name {
                Name::Game(game, count, _) => {
                    rules.count = count;
                    rules.validate().map_err(refusal)?;
                    game.unwrap_or(self.game)
                }
                Name::Bias(_) if rules.skip == Skip::Must => {
                    return Err(refusal(mbd_core::Error::OwedPass));
                }
                Name::Bias(_) | Name::Gamma => self.game,
                _ => continue,
            };
            if is_dominated && game == Game::Resolving {
                return Err(refusal(mbd_core::Error::ResolvingDominated));
            }
        }
        Ok(())
    }
}

/// What is computed for a graph that is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Wanted {
    /// Nothing.
    Graphs,
    /// Its values, for [`Report::summary`] alone.
    Summary,
    /// Its values.
    Values,
    /// Its values, each with its [`Work`].
    Rows,
}

/// Every N-th graph, from the one numbered I, written `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(crate) index: u64,
    pub(crate) of: u64,
}

impl Shard {
    /// Every graph.
    pub const WHOLE: Self = Self { index: 0, of: 1 };
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').map(|(index, of)| (index.parse(), of.parse()));
        match numbers {
            Some((Ok(index), Ok(of))) if index < of => Ok(Self { index, of }),
            _ => Err("expected I/N with I from 0 to N-1, such as 0/4"),
        }
    }
}

/// What is proven about one quantity of one graph.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fact {
    /// They differ only if a limit came first.
    pub bounds: Bounds,
    /// Present at least under [`Wanted::Rows`].
    pub work: Option<Work>,
}

/// How a game was solved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Work {
    /// The vertices of an optimal first turn; empty for a pass.
    pub best_move: Option<Vec<usize>>,
    /// The positions expanded.
    pub nodes: u64,
    /// The time, in microseconds.
    pub micros: u64,
}

/// A graph that is kept.
pub struct Found<'a> {
    /// Its graph6 string.
    pub graph: &'a [u8],
    /// Its number of vertices.
    pub order: usize,
    /// The value of each expression that is shown.
    pub shown: &'a [Shown],
    /// Whether its output is passed on only after its solved games have been certified.
    pub is_certified: bool,
    count: Count,
    evaluator: &'a evaluator::Evaluator<'a>,
}

impl Found<'_> {
    /// The game that `first` starts, if it was wanted, and whether this run solved it.
    pub fn game(&self, first: Player) -> Option<(&Fact, bool)> {
        let place = evaluator::place(self.count, first);
        Some((self.evaluator.facts[place].as_ref()?, self.evaluator.fresh >> place & 1 == 1))
    }
}

/// Appends a graph's output. It runs on the workers' threads.
pub type Render<'a> = dyn Fn(&Found, &mut Vec<u8>) + Sync + 'a;

/// The graphs that share a line of a summary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Class {
    /// Their number of vertices.
    pub order: usize,
    /// Their values with Dominator first and with Staller first, where asked for.
    pub values: [Option<Value>; 2],
}

/// What a census has to say while it runs.
pub enum Event<'a> {
    /// This line is passed over, for this cause.
    Bad(u64, &'a str),
    /// A limit left this line's graph unsolved.
    Unfinished(u64),
    /// This line's graph is kept, but a limit came before its certificate.
    Uncertified(u64),
    /// Something about the store or the certificate's file.
    Warning(&'a str),
    /// More is done.
    Progress(&'a Report),
}

/// What a census did. The reports of shards add up.
#[derive(Debug, Default)]
pub struct Report {
    /// The graphs looked at.
    pub graphs: u64,
    /// Those kept.
    pub matches: u64,
    /// Those for which the filter has no truth value.
    pub undefined: u64,
    /// Those that a limit left unsolved or uncertified.
    pub unfinished: u64,
    /// The matches that it left uncertified.
    pub uncertified: u64,
    /// The bad lines.
    pub bad: u64,
    /// The solved matches by class, under [`Wanted::Summary`].
    pub summary: BTreeMap<Class, u64>,
    /// The same by class and shown values, if any are shown.
    pub by_shown: BTreeMap<(Class, Vec<Shown>), u64>,
    /// Why it ended early, if it did.
    pub stop: Option<Stop>,
}
