//! A census's graph, and those that come from it by deleting an edge or a vertex, or by dominating one.

use mbd_engine::Game;
use mbd_graphs::graph6::Decoder;
use mbd_graphs::{Graph, Mark};

use super::invariants::Set;

/// A way to derive one graph from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    /// An edge is deleted.
    Edge,
    /// A vertex is deleted, and the later ones move down by one.
    Vertex,
    /// An undominated vertex is dominated before play.
    Dominated,
}

/// The open neighbourhood of each vertex, and the vertices that are dominated before play.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Board {
    pub rows: Vec<Set>,
    pub dominated: Set,
}

impl Board {
    pub(super) const EMPTY: Self = Self { rows: Vec::new(), dominated: Set::EMPTY };

    pub(super) fn reset(&mut self, rows: &[Set], dominated: Set) {
        rows.clone_into(&mut self.rows);
        self.dominated = dominated;
    }

    /// Where the change can be made: at the ends of an edge, or at a vertex, which is given twice.
    pub(super) fn sites(&self, change: Change) -> impl Iterator<Item = (usize, usize)> {
        self.rows.iter().enumerate().flat_map(move |(a, &row)| {
            let partners = match change {
                Change::Edge => row,
                Change::Vertex => Set::one(a),
                Change::Dominated => Set::one(a) - self.dominated,
            };
            partners.filter(move |&b| a <= b).map(move |b| (a, b))
        })
    }

    pub(super) fn apply(&mut self, change: Change, (a, b): (usize, usize)) {
        match change {
            Change::Edge => {
                self.rows[a].remove(b);
                self.rows[b].remove(a);
            }
            Change::Vertex => {
                self.rows.remove(a);
                for set in self.rows.iter_mut().chain([&mut self.dominated]) {
                    *set = (*set - Set::one(a)).map(|v| v - usize::from(v > a)).collect();
                }
            }
            Change::Dominated => self.dominated.insert(a),
        }
    }

    /// The neighbourhoods that Dominator has to hit, as bits: a small graph must cost no allocation.
    pub(super) fn neighbourhoods(&self, are_closed: bool) -> impl Iterator<Item = Set> {
        let open = self.rows.iter().enumerate().filter(|(vertex, _)| !self.dominated.has(*vertex));
        open.map(move |(vertex, &set)| set | Set::one(vertex).when(are_closed))
    }

    /// The sets of any game.
    pub(super) fn sets(&self, game: Game) -> Vec<Set> {
        match game {
            Game::Resolving => self.graph().resolvers().map(|(_, set)| Set::of(&set)).collect(),
            Game::Domination | Game::Total => self.neighbourhoods(game.is_closed()).collect(),
        }
    }

    /// The graph with its marks, and with vertices labelled from `0`.
    pub(super) fn graph(&self) -> Graph {
        let labels = (0..self.rows.len()).map(|vertex| vertex.to_string());
        let mut graph = Graph::from_edges(labels, self.sites(Change::Edge)).expect("it is simple");
        for vertex in self.dominated {
            graph.mark(Mark::Dominated, &vertex.to_string()).expect("that is its label");
        }
        graph
    }

    /// The graph6 string, which does not tell what is dominated.
    pub(super) fn graph6(&self) -> String {
        let mut text = Vec::new();
        Decoder::holding(&self.graph()).expect("it is no hypergraph").encode(&mut text);
        text.into_iter().map(char::from).collect()
    }
}
