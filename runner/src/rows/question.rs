//! What a row asks: a position, the rules and the first player, under one name.

use std::fmt::{self, Write};

use mbd_graphs::Graph;
use mbd_solver::{Player, Rules};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::{Board, Game, Variant};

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

    pub(crate) fn of(graph: &Graph) -> Self {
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
    pub(crate) labels: Labels,
    /// Where the name does not fix the graph, as a file's does not: a fingerprint of the graph.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub content: Option<String>,
    /// All the marked vertices.
    pub marks: Marks,
    /// The marks that the name does not imply.
    pub added: Marks,
    /// Which sets are played for.
    #[serde(default)]
    pub game: Game,
    /// The rules.
    pub rules: Rules,
    /// Who starts.
    pub first: Player,
}

/// The vertices' labels. A plan holds many questions, so they are packed where they can be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Labels {
    Lines(String),
    List(Vec<String>),
}

impl Labels {
    pub(crate) fn new(labels: &[String]) -> Self {
        match labels.iter().any(|label| label.contains('\n')) {
            true => Self::List(labels.to_vec()),
            false => Self::Lines(labels.join("\n")),
        }
    }
}

impl Question {
    pub(crate) fn label(&self, vertex: usize) -> Option<&str> {
        match &self.labels {
            Labels::Lines(text) => text.split('\n').nth(vertex),
            Labels::List(list) => list.get(vertex).map(String::as_str),
        }
    }

    /// The game and its rules.
    #[must_use]
    pub fn played(&self) -> Variant {
        Variant { game: self.game, rules: self.rules }
    }

    /// The rules and marks that differ from the defaults, such as `skip must; staller v2`.
    #[must_use]
    pub fn variant(&self) -> String {
        let mut parts = Vec::new();
        if self.played() != Variant::default() {
            parts.push(self.played().to_string());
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
        let title = match self.variant().as_str() {
            "" => format!("{graph}, {first} first"),
            variant => format!("{graph} ({variant}), {first} first"),
        };
        title.replace(char::is_control, " ")
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title(&self.graph))
    }
}

impl Board {
    /// The question about this board under `rules`.
    #[must_use]
    pub fn question(&self, rules: Rules, first: Player) -> Question {
        let (marks, marked) = (Marks::of(&self.graph), self.marked());
        Question {
            id: marked.id(Variant { game: self.game, rules }, first),
            graph: self.spec.to_string(),
            family: self.spec.family().to_string(),
            params: self.spec.params(),
            order: self.graph.order(),
            labels: Labels::new(self.graph.labels()),
            content: self.spec.reads_file().then(|| marked.content()),
            added: marks.clone().without(&self.implied),
            marks,
            game: self.game,
            rules,
            first,
        }
    }

    pub(crate) fn marked(&self) -> MarkedGraph<'_> {
        let graph = &self.graph;
        MarkedGraph {
            marks: [graph.dominator(), graph.staller(), graph.dominated()],
            neighbours: (0..graph.order()).map(|vertex| graph.neighbours(vertex)).collect(),
            sets: graph.hyperedges(),
        }
    }
}

/// A marked graph or hypergraph, without its names.
pub(crate) struct MarkedGraph<'a> {
    pub(crate) marks: [&'a [usize]; 3],
    /// One list for each vertex. A hypergraph's are not read.
    pub(crate) neighbours: Vec<&'a [usize]>,
    pub(crate) sets: Option<&'a [Vec<usize>]>,
}

impl MarkedGraph<'_> {
    /// Stores depend on the hashed text. A rule other than `skip` joins it only when it differs
    /// from its default, so that the rows of earlier releases keep their identity.
    pub(crate) fn id(&self, variant: Variant, first: Player) -> String {
        let mut text = format!("first={};skip={};", first, variant.rules.skip);
        let changes = variant.changes().filter(|&(name, _)| name != "skip");
        text.extend(changes.map(|(name, value)| format!("{name}={value};")));
        self.marks.iter().for_each(|list| append(&mut text, list));
        self.hash_after(text)
    }

    /// A fingerprint without the marks.
    pub(crate) fn content(&self) -> String {
        self.hash_after(String::new())
    }

    fn hash_after(&self, mut text: String) -> String {
        match self.sets {
            None => self.neighbours.iter().for_each(|list| append(&mut text, list)),
            Some(sets) => {
                text += &format!("hypergraph={};", self.neighbours.len());
                sets.iter().for_each(|set| append(&mut text, set));
            }
        }
        format!("{:032x}", xxh3_128(text.as_bytes()))
    }
}

fn append(text: &mut String, vertices: &[usize]) {
    for vertex in sorted(vertices) {
        write!(text, "{vertex},").expect("a string takes any text");
    }
    text.push(';');
}

fn sorted(vertices: &[usize]) -> Vec<usize> {
    let mut vertices = vertices.to_vec();
    vertices.sort_unstable();
    vertices
}
