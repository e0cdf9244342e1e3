//! What is asked: a graph, the game on it, and who starts.

use mbd_core::{Game, Player, Position, Variant};
use mbd_graphs::{Files, Format, Graph, Graphs, Spec};

use crate::{Error, State};

/// A graph, the game on it, and who starts. It begins with the ordinary rules and Dominator first;
/// set the fields that differ, and claim vertices with [`Graph::mark`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// What a certificate calls the graph. If it is a family's name, a checker confirms it.
    pub name: String,
    /// The graph or hypergraph, with its marks.
    pub graph: Graph,
    /// The game and its rules.
    pub variant: Variant,
    /// Who starts.
    pub first: Player,
}

impl Problem {
    /// The problem about this graph.
    pub fn new(graph: Graph) -> Self {
        Self { name: "graph".into(), graph, variant: Variant::default(), first: Player::Dominator }
    }

    /// The problem about a named graph, such as `ladder:13` or `product(cycle:3,g6:Bg)`.
    ///
    /// # Errors
    /// If the text names no graph, or mentions a file.
    pub fn named(name: &str) -> Result<Self, Error> {
        let spec = Spec::parse_in(name, &mut Files::none())?;
        Ok(Self { name: spec.to_string(), ..Self::new(spec.build()?) })
    }

    /// The problem about the one graph in a file's content, whose format is recognised if not given.
    ///
    /// # Errors
    /// If the content is malformed or ambiguous, or holds several graphs.
    pub fn parse(content: &[u8], format: Option<Format>) -> Result<Self, Error> {
        Ok(Self::new(Graphs::from_bytes(content, None, format).only()?))
    }

    /// The sets that Dominator has to hit.
    ///
    /// # Errors
    /// If the rules make no game on this graph, or there are too many sets.
    pub fn position(&self) -> Result<Position, Error> {
        self.variant.rules.validate()?;
        if self.variant.game == Game::Total && self.graph.hyperedges().is_some() {
            return Err(Error::NoTotalGame);
        }
        Ok(self.graph.position(self.variant.game)?)
    }

    /// The game before its first turn.
    pub fn start(&self) -> Result<State, Error> {
        Ok(State::new(self.position()?, self.variant.rules, self.first))
    }
}
