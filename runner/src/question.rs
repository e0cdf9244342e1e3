//! What a row asks: a position, the rules and the first player, under one name.

use std::fmt::{self, Write};

use mbd_graphs::{Graph, Mark, Spec};
use mbd_solver::{Player, Position, Rules, Skip};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use crate::Error;

/// Labels of the vertices that are claimed or dominated before play.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Marks {
    /// Claimed by Dominator.
    pub dominator: Vec<String>,
    /// Claimed by Staller.
    pub staller: Vec<String>,
    /// Dominated already.
    pub dominated: Vec<String>,
}

impl Marks {
    /// Whether no vertex is marked.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.named().iter().all(|(_, labels)| labels.is_empty())
    }

    /// The three lists, each with its name.
    #[must_use]
    pub fn named(&self) -> [(&'static str, &[String]); 3] {
        [("dominator", &self.dominator), ("staller", &self.staller), ("dominated", &self.dominated)]
    }

    fn of(graph: &Graph) -> Self {
        let labels = |vertices: &[usize]| {
            sorted(vertices).into_iter().map(|vertex| graph.labels()[vertex].clone()).collect()
        };
        Self {
            dominator: labels(graph.dominator()),
            staller: labels(graph.staller()),
            dominated: labels(graph.dominated()),
        }
    }

    pub(crate) fn without(mut self, other: &Self) -> Self {
        self.dominator.retain(|label| !other.dominator.contains(label));
        self.staller.retain(|label| !other.staller.contains(label));
        self.dominated.retain(|label| !other.dominated.contains(label));
        self
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let used = self.named().into_iter().filter(|(_, labels)| !labels.is_empty());
        let parts: Vec<_> = used.map(|(who, list)| format!("{who} {}", list.join(","))).collect();
        f.write_str(&parts.join("; "))
    }
}

/// The part of a row that is known before it is solved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// A fingerprint of the edges, the marks, the rules and the first player. Questions with the
    /// same one share their answer, whatever their names and labels.
    pub id: String,
    /// The name that it was asked by, such as `ladder:13`.
    pub graph: String,
    /// The family in that name.
    pub family: String,
    /// The numbers in that name.
    pub params: Vec<u64>,
    /// The number of vertices.
    pub order: usize,
    /// Their labels, one a line. A plan holds many questions, so they are packed.
    labels: String,
    /// All the marked vertices.
    pub marks: Marks,
    /// The marks that the name does not imply.
    pub added: Marks,
    /// The rules.
    pub rules: Rules,
    /// Who starts.
    pub first: Player,
}

impl Question {
    pub(crate) fn label(&self, vertex: usize) -> Option<&str> {
        self.labels.split('\n').nth(vertex)
    }

    /// The rules and marks that differ from the defaults, such as `skip must; staller v2`.
    #[must_use]
    pub fn variant(&self) -> String {
        let mut parts = Vec::new();
        if self.rules.skip != Skip::None {
            parts.push(format!("skip {}", skip_name(self.rules.skip)));
        }
        if !self.added.is_empty() {
            parts.push(self.added.to_string());
        }
        parts.join("; ")
    }

    /// This question in words, with `graph` in place of its name.
    pub(crate) fn title(&self, graph: &str) -> String {
        let first = match self.first {
            Player::Dominator => "Dominator",
            Player::Staller => "Staller",
        };
        match self.variant().as_str() {
            "" => format!("{graph}, {first} first"),
            variant => format!("{graph} ({variant}), {first} first"),
        }
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title(&self.graph))
    }
}

/// A named graph with its marks in place.
pub(crate) struct Board<'a> {
    spec: &'a Spec,
    pub(crate) graph: Graph,
    pub(crate) implied: Marks,
}

impl<'a> Board<'a> {
    /// Builds the graph, and adds the marks. Each of their strings may list several labels.
    pub(crate) fn new(spec: &'a Spec, marks: &Marks) -> Result<Self, Error> {
        let mut graph = spec.build().map_err(|cause| Error::Input(cause.to_string()))?;
        let implied = Marks::of(&graph);
        let kinds = [Mark::Dominator, Mark::Staller, Mark::Dominated];
        for (kind, (_, lists)) in kinds.into_iter().zip(marks.named()) {
            for list in lists {
                graph.mark(kind, list).map_err(|cause| Error::about(spec, cause))?;
            }
        }
        Ok(Self { spec, graph, implied })
    }

    /// The closed neighbourhoods of the undominated vertices, after the claims.
    pub(crate) fn position(&self) -> Result<Position, Error> {
        let graph = &self.graph;
        let open = (0..graph.order()).filter(|vertex| !graph.dominated().contains(vertex));
        let sets = open.map(|vertex| graph.neighbours(vertex).iter().copied().chain([vertex]));
        let his = graph.dominator().iter().map(|&vertex| (Player::Dominator, vertex));
        let hers = graph.staller().iter().map(|&vertex| (Player::Staller, vertex));
        Position::new(graph.order(), sets)
            .and_then(|start| his.chain(hers).try_fold(start, |at, (who, v)| at.claim(who, v)))
            .map_err(|cause| Error::about(self.spec, cause))
    }

    pub(crate) fn question(&self, rules: Rules, first: Player) -> Question {
        let marks = Marks::of(&self.graph);
        Question {
            id: self.fingerprint(rules, first),
            graph: self.spec.to_string(),
            family: self.spec.family().to_string(),
            params: self.spec.params(),
            order: self.graph.order(),
            labels: self.graph.labels().join("\n"),
            added: marks.clone().without(&self.implied),
            marks,
            rules,
            first,
        }
    }

    /// Stores depend on the hashed text. A new rule joins it only when it differs from its
    /// default, so that the rows of earlier releases keep their identity.
    fn fingerprint(&self, rules: Rules, first: Player) -> String {
        let graph = &self.graph;
        let first = match first {
            Player::Dominator => "dominator",
            Player::Staller => "staller",
        };
        let mut text = format!("first={first};skip={};", skip_name(rules.skip));
        let marks = [graph.dominator(), graph.staller(), graph.dominated()];
        for list in marks.into_iter().chain((0..graph.order()).map(|v| graph.neighbours(v))) {
            for vertex in sorted(list) {
                write!(text, "{vertex},").expect("a string takes any text");
            }
            text.push(';');
        }
        format!("{:032x}", xxh3_128(text.as_bytes()))
    }
}

/// The default rules, with each of the given ways to pass.
pub(crate) fn rules_with(skips: &[Skip]) -> Vec<Rules> {
    let with = |&skip| {
        let mut rules = Rules::default();
        rules.skip = skip;
        rules
    };
    skips.iter().map(with).collect()
}

fn skip_name(skip: Skip) -> &'static str {
    match skip {
        Skip::None => "none",
        Skip::Dominator => "dominator",
        Skip::Staller => "staller",
        Skip::Must => "must",
    }
}

fn sorted(vertices: &[usize]) -> Vec<usize> {
    let mut vertices = vertices.to_vec();
    vertices.sort_unstable();
    vertices
}
