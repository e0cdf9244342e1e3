//! From a graph's name, its marks and a game to the position that the solver takes.

use mbd_engine::{Game, Player, Position, Rules, Variant};
use mbd_graphs::{Graph, Spec};

use super::{MarkedGraph, Marks, Question};
use crate::error::Error;

/// A graph or hypergraph with its marks in place, and the game that is played on it.
#[derive(Clone, Debug)]
pub struct Board {
    /// Its name.
    pub spec: Spec,
    /// The graph, with all its marks.
    pub graph: Graph,
    /// Which of its sets are played for.
    pub game: Game,
    /// The marks that the name implies.
    pub(crate) implied: Marks,
}

impl Board {
    /// Builds the graph, and adds the marks. Each of their strings may list several labels.
    ///
    /// # Errors
    /// If a mark is wrong, or a hypergraph is asked for what only a graph has.
    pub fn new(spec: &Spec, marks: &Marks, game: Game) -> Result<Self, Error> {
        let mut graph = spec.build()?;
        if graph.hyperedges().is_some() {
            let needs_graph = |option: &str| {
                Err(Error::about(spec, format!("{option} needs a graph, and this is a hypergraph")))
            };
            if game != Game::Domination {
                return needs_graph(&format!("--game {game}"));
            } else if !marks.dominated.is_empty() {
                return needs_graph("--dominated");
            }
        }
        let implied = MarkedGraph::of(&graph).marks();
        for (kind, list) in marks.each() {
            graph.mark(kind, list).map_err(|cause| Error::about(spec, cause))?;
        }
        if game == Game::Resolving && !graph.dominated().is_empty() {
            return Err(Error::about(spec, mbd_core::Error::ResolvingDominated));
        }
        Ok(Self { spec: spec.clone(), graph, game, implied })
    }

    /// The question about this board under `rules`.
    pub fn question(&self, rules: Rules, first: Player) -> Question {
        let (Self { spec, game, .. }, marked) = (self, MarkedGraph::of(&self.graph));
        let mut question = marked.question(spec.to_string(), Variant { game: *game, rules }, first);
        (question.family, question.params) = (spec.family().to_string(), spec.params());
        question.content = spec.reads_file().then(|| marked.content());
        question.added = question.added.without(&self.implied);
        question
    }

    /// The game's sets, after the claims.
    pub fn position(&self) -> Result<Position, Error> {
        self.graph.position(self.game).map_err(|cause| Error::about(&self.spec, cause))
    }
}
