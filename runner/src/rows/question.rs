//! What a row asks: a position, the rules and the first player, under one name.

use std::fmt::{self, Write};

use itertools::Itertools;
use mbd_core::text::{is_unprintable, label_list};
use mbd_engine::{Game, Graph, Mark, Player, Rules, Variant};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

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
    pub fn is_empty(&self) -> bool {
        self.named().iter().all(|(_, labels)| labels.is_empty())
    }

    /// The three lists, each with its name.
    pub fn named(&self) -> [(&'static str, &[String]); 3] {
        [("dominator", &self.dominator), ("staller", &self.staller), ("dominated", &self.dominated)]
    }

    /// Each string of the three lists, with the mark that it asks for.
    pub fn each(&self) -> impl Iterator<Item = (Mark, &str)> {
        let lists = [Mark::Dominator, Mark::Staller, Mark::Dominated].into_iter().zip(self.named());
        lists.flat_map(|(kind, (_, list))| list.iter().map(move |labels| (kind, labels.as_str())))
    }

    pub(crate) fn without(mut self, other: &Self) -> Self {
        self.dominator.retain(|label| !other.dominator.contains(label));
        self.staller.retain(|label| !other.staller.contains(label));
        self.dominated.retain(|label| !other.dominated.contains(label));
        self
    }

    /// Such as `staller v2; dominated u1`, with the players as `game` calls them.
    pub fn in_game(&self, game: Game) -> String {
        let used = self.named().into_iter().filter(|(_, labels)| !labels.is_empty());
        used.map(|(who, list)| format!("{} {}", own_names(game, who), label_list(list))).join("; ")
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_game(Game::default()))
    }
}

/// Words such as `count staller` or `Dominator wins`, with the players as `game` calls them. The
/// text must hold no label and no file's name.
pub fn own_names(game: Game, text: &str) -> String {
    [Player::Dominator, Player::Staller].into_iter().fold(text.to_owned(), |text, player| {
        let (old, new) = (player.title(), game.title(player));
        text.replace(old, new).replace(&old.to_lowercase(), &new.to_lowercase())
    })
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
    labels: Labels,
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
enum Labels {
    Lines(String),
    List(Vec<String>),
}

impl Question {
    pub(crate) fn label(&self, vertex: usize) -> Option<&str> {
        match &self.labels {
            Labels::Lines(text) => text.split('\n').nth(vertex),
            Labels::List(list) => list.get(vertex).map(String::as_str),
        }
    }

    /// The game and its rules.
    pub fn played(&self) -> Variant {
        Variant { game: self.game, rules: self.rules }
    }

    /// The rules and marks that differ from the defaults, such as `skip must; staller v2`.
    pub fn variant(&self) -> String {
        let parts =
            [own_names(self.game, &self.played().to_string()), self.added.in_game(self.game)];
        parts.iter().filter(|part| !part.is_empty()).join("; ")
    }

    /// Its graph's name in a certificate. A file such as `run:3` gets `./` before its name, which
    /// would otherwise be taken for a family's.
    pub fn certified_name(&self) -> String {
        let is_ambiguous = self.content.is_some() && !mbd_checker::names_file(&self.graph);
        format!("{}{}", if is_ambiguous { "./" } else { "" }, self.graph)
    }

    /// This question in words, with `graph` in place of its name.
    pub(crate) fn title(&self, graph: &str) -> String {
        let first = self.game.title(self.first);
        let title = match self.variant().as_str() {
            "" => format!("{graph}, {first} first"),
            variant => format!("{graph} ({variant}), {first} first"),
        };
        title.replace(is_unprintable, " ")
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title(&self.graph))
    }
}

/// A marked graph or hypergraph, from a name or from a claim. Every list is in rising order.
pub(crate) struct MarkedGraph<'a> {
    pub(crate) labels: &'a [String],
    pub(crate) marks: [&'a [usize]; 3],
    /// One list for each vertex. A hypergraph's are not read.
    pub(crate) neighbours: Vec<&'a [usize]>,
    pub(crate) sets: Option<&'a [Vec<usize>]>,
}

impl<'a> MarkedGraph<'a> {
    pub(crate) fn of(graph: &'a Graph) -> Self {
        Self {
            labels: graph.labels(),
            marks: [graph.dominator(), graph.staller(), graph.dominated()],
            neighbours: (0..graph.order()).map(|vertex| graph.neighbours(vertex)).collect(),
            sets: graph.hyperedges(),
        }
    }

    pub(crate) fn marks(&self) -> Marks {
        let label = |&vertex: &usize| self.labels.get(vertex).cloned();
        let [dominator, staller, dominated] =
            self.marks.map(|list| list.iter().filter_map(label).collect());
        Marks { dominator, staller, dominated }
    }

    /// The question about it, under a name that implies no family, numbers or marks.
    pub(crate) fn question(&self, name: String, variant: Variant, first: Player) -> Question {
        Question {
            id: self.id(variant, first),
            graph: name,
            family: "file".to_owned(),
            params: Vec::new(),
            order: self.labels.len(),
            labels: match self.labels.iter().any(|label| label.contains('\n')) {
                true => Labels::List(self.labels.to_vec()),
                false => Labels::Lines(self.labels.join("\n")),
            },
            content: None,
            marks: self.marks(),
            added: self.marks(),
            game: variant.game,
            rules: variant.rules,
            first,
        }
    }

    /// Stores depend on the hashed text. A rule other than `skip` joins it only when it differs
    /// from its default, so that the rows of earlier releases keep their identity.
    fn id(&self, variant: Variant, first: Player) -> String {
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
    vertices.iter().for_each(|vertex| write!(text, "{vertex},").expect("a string takes any text"));
    text.push(';');
}
