//! What the lines of a certificate say.

use mbd_core::{Count, Game, Player, Skip};
use serde::{Deserialize, Serialize};

use crate::strict::Object;
use crate::{Bias, Bound, Vertices, limited, percolation, strict};

/// Any line but the first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Line {
    /// A step, which later lines may use.
    Lemma(#[serde(deserialize_with = "strict::object")] Lemma),
    /// A value of a graph.
    Claim(#[serde(deserialize_with = "strict::object")] Box<Claim>),
    /// A step of Breaker's win in the percolation game.
    Enclosure(percolation::Enclosure),
    /// A step of Maker's survival in it.
    Escape(#[serde(deserialize_with = "strict::object")] percolation::Escape),
    /// The beginning of the next escape's proof, which is too long for one line.
    Steps(Vec<percolation::Step>),
    /// A step of Breaker's win in a limited game.
    Trap(#[serde(deserialize_with = "strict::object")] limited::Statement),
    /// A step of Maker's survival in one.
    Refuge(#[serde(deserialize_with = "strict::object")] limited::Statement),
    /// Bounds on the value of a percolation game.
    Percolation(#[serde(deserialize_with = "strict::object")] percolation::Claim),
}

impl Line {
    /// Whether the line states a result of either game, and so may end a file.
    pub fn is_claim(&self) -> bool {
        matches!(self, Self::Claim(_) | Self::Percolation(_))
    }
}

/// A bound on the value of one position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lemma {
    /// The sets that Dominator has to hit.
    pub sets: Vec<Vertices>,
    /// Whose turns are counted.
    #[serde(default, deserialize_with = "strict::word", skip_serializing_if = "is_default")]
    pub count: Count,
    /// The vertices in a turn of each player.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bias: Bias,
    /// Who is to move.
    #[serde(deserialize_with = "strict::word")]
    pub mover: Player,
    /// How many vertices the mover has taken in this turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub taken: u8,
    /// Whether Dominator owes a pass.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owed: bool,
    /// Who can enforce the bound.
    #[serde(deserialize_with = "strict::word")]
    pub hero: Player,
    /// An upper bound if the hero is the minimiser, and a lower bound if not.
    pub bound: Bound,
    /// Why.
    pub proof: Proof,
}

/// A graph, its rules, and its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// The graph's name, on which the proof does not depend.
    pub graph: String,
    /// The name of each vertex.
    pub labels: Vec<String>,
    /// For a graph: pairs of vertices.
    #[serde(default, deserialize_with = "strict::present", skip_serializing_if = "is_default")]
    pub edges: Option<Vec<Vertices>>,
    /// For a hypergraph: the sets that Dominator has to hit.
    #[serde(default, deserialize_with = "strict::present", skip_serializing_if = "is_default")]
    pub sets: Option<Vec<Vertices>>,
    /// Which neighbourhoods of a graph he has to hit.
    #[serde(default, deserialize_with = "strict::word", skip_serializing_if = "is_default")]
    pub game: Game,
    /// Whose turns are counted.
    #[serde(default, deserialize_with = "strict::word", skip_serializing_if = "is_default")]
    pub count: Count,
    /// The vertices in a turn of each player.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bias: Bias,
    /// Claimed by Dominator before play.
    pub dominator: Vertices,
    /// Claimed by Staller before play.
    pub staller: Vertices,
    /// Dominated before play.
    pub dominated: Vertices,
    /// Who may pass.
    #[serde(deserialize_with = "strict::word")]
    pub skip: Skip,
    /// Who starts.
    #[serde(deserialize_with = "strict::word")]
    pub first: Player,
    /// The value.
    pub value: Bound,
    /// That the value is at most that.
    pub upper: Proof,
    /// That the value is at least that.
    pub lower: Proof,
}

/// Any number of moving rules, and then at most one closing rule.
pub type Proof = Vec<Rule>;

/// Visits each rule of a proof, and of the proofs within it.
pub fn each_rule(proof: &mut Proof, visit: &mut impl FnMut(&mut Rule)) {
    for rule in proof {
        visit(rule);
        if let Rule::Replies(replies) | Rule::Zones(replies) = rule {
            let proofs = replies.moves.iter_mut().map(|(_, proof)| proof);
            proofs.chain(&mut replies.pass).for_each(|proof| each_rule(proof, visit));
        }
    }
}

/// Visits the number of each lemma that a proof uses.
pub fn each_use(proof: &mut Proof, visit: &mut impl FnMut(&mut u64)) {
    each_rule(proof, &mut |rule| {
        if let Rule::Use(parts) = rule {
            parts.iter_mut().for_each(|(number, _)| visit(number));
        }
    });
}

/// One inference.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    /// The hero claims a vertex.
    Move(u8),
    /// Dominator claims the only vertex of a set.
    Forced(u8),
    /// Dominator makes the pass that he owes.
    Pass,
    /// Staller lets him off that pass.
    Forgive,
    /// Dominator keeps two vertices as a pair, and so leaves the sets that hold both to it.
    Peel(Vertices),
    /// Closing: every option of the hero's opponent is answered.
    Replies(Replies),
    /// Closing: the same, but the opponent is given each list whole. These nest.
    Zones(Replies),
    /// Closing: earlier lemmas, each with new names for its vertices, bound the position.
    Use(Vec<(u64, Vertices)>),
    /// Closing: every set holds one of these groups.
    Pairing(Vertices),
    /// Closing: these sets are disjoint.
    Packing(Vec<Vertices>),
    /// Closing: the Erdős–Selfridge criterion holds.
    Potential,
    /// Closing: Staller needs all the vertices of some set.
    Smallest,
}

impl Rule {
    /// The rule's name in the file.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Move(_) => "move",
            Self::Forced(_) => "forced",
            Self::Pass => "pass",
            Self::Forgive => "forgive",
            Self::Peel(_) => "peel",
            Self::Replies(_) => "replies",
            Self::Zones(_) => "zones",
            Self::Use(_) => "use",
            Self::Pairing(_) => "pairing",
            Self::Packing(_) => "packing",
            Self::Potential => "potential",
            Self::Smallest => "smallest",
        }
    }
}

/// An answer to each of the opponent's options.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replies {
    /// Vertices, and the proof that follows any one of them.
    pub moves: Vec<(Vertices, Proof)>,
    /// The proof that follows Dominator's owed pass.
    #[serde(default, deserialize_with = "strict::present", skip_serializing_if = "is_default")]
    pub pass: Option<Proof>,
    /// A set that Dominator has to hit in this turn, so that only its vertices need replies.
    #[serde(default, deserialize_with = "strict::present", skip_serializing_if = "is_default")]
    pub within: Option<Vertices>,
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

strict::word_or_key!(
    Rule, "a rule",
    "pass" => Pass, "forgive" => Forgive, "potential" => Potential, "smallest" => Smallest;
    Move => Rule::Move,
    Forced => Rule::Forced,
    Peel => Rule::Peel,
    Replies => |Object::<Replies>(inner)| Rule::Replies(inner),
    Zones => |Object::<Replies>(inner)| Rule::Zones(inner),
    Use => Rule::Use,
    Pairing => Rule::Pairing,
    Packing => Rule::Packing
);
