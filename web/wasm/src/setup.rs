//! A game as the page's address gives it: the graph, the rules, and the turns so far.

use mbd_drawing::{Names, Notation};
use mbd_engine::{Count, Game, Illegal, Mark, Player, Problem, Skip, State, Variant};
use serde::Deserialize;

use crate::Result;
use crate::source::Source;

/// The fields are spelt as the command line's options are.
#[derive(Deserialize)]
pub struct Setup {
    source: Source,
    game: Game,
    count: Count,
    bias: String,
    skip: Skip,
    dominator: String,
    staller: String,
    dominated: String,
    first: Player,
    /// The labels of each turn's vertices.
    moves: Vec<Vec<String>>,
}

/// A setup that has been found legal.
pub struct Match {
    pub problem: Problem,
    pub notation: Notation,
    pub state: State,
}

impl Setup {
    pub fn play(&self) -> Result<Match> {
        let mut problem = self.source.problem()?;
        let bias = self.bias.parse();
        let bias =
            bias.map_err(|why| format!("invalid value '{}' for the bias: {why}", self.bias))?;
        problem.variant = Variant::new(self.game, self.count, bias, self.skip);
        problem.first = self.first;
        problem.graph.mark(Mark::Dominator, &self.dominator)?;
        problem.graph.mark(Mark::Staller, &self.staller)?;
        problem.graph.mark(Mark::Dominated, &self.dominated)?;

        let mut game = Match::of(problem)?;
        for (number, labels) in (1..).zip(&self.moves) {
            game.state = game.after(labels).map_err(|why| format!("move {number}: {why}"))?;
        }
        Ok(game)
    }
}

impl Match {
    /// The game before its first turn.
    pub fn of(problem: Problem) -> Result<Self> {
        let names = problem.graph.hyperedges().map_or(Names::default(), |_| Names::MakerBreaker);
        let notation = Notation::new(problem.clone()).with_names(names);
        Ok(Self { state: problem.start()?, problem, notation })
    }

    fn after(&self, labels: &[String]) -> std::result::Result<State, String> {
        let vertex = |label: &String| {
            self.problem.graph.vertex(label).ok_or_else(|| format!("there is no vertex `{label}`"))
        };
        let turn: Vec<_> = labels.iter().map(vertex).collect::<std::result::Result<_, _>>()?;
        self.state.after(&turn).map_err(|illegal| match illegal {
            Illegal::Over => "the game is over".to_owned(),
            Illegal::Pass => format!("{} may not pass", self.notation.name(self.state.mover())),
            Illegal::Taken(vertex) => format!("`{}` is taken", self.notation.turn(&[vertex])),
            Illegal::Length(1) => "a turn takes one vertex".to_owned(),
            Illegal::Length(width) => format!("a turn takes {width} vertices"),
        })
    }
}
