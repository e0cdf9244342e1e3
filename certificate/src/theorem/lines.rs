//! What the lines of a certificate of theorems say.

use mbd_core::{Count, Game, Player, Value};
use serde::{Deserialize, Serialize};

use super::{Logarithm, PieceLog, Strip};
use crate::lines::is_default;
use crate::{Bound, Lemma, Vertices, strict};

/// Any line but the first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Line {
    /// A bound on one position.
    Lemma(#[serde(deserialize_with = "strict::object")] Lemma),
    /// What repeats along the strip.
    Motif(#[serde(deserialize_with = "strict::object")] Motif),
    /// A bound on a position with runs.
    Shape(#[serde(deserialize_with = "strict::object")] Shape),
    /// A family's values for every n.
    Theorem(#[serde(deserialize_with = "strict::object")] Box<Theorem>),
}

/// The sets that a track carries at each shift.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motif {
    /// Whose turns are counted.
    #[serde(deserialize_with = "strict::word")]
    pub count: Count,
    /// The vertices in a column.
    pub rows: u8,
    /// No set has a cell past this column.
    pub span: u8,
    /// Lists of cells, each written as column × rows + row.
    pub sets: Vec<Vertices>,
}

/// A bound on every instance of a position with runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    /// The fixed sets.
    pub sets: Vec<Vertices>,
    /// The tracks, each column by column.
    pub runs: Vec<Vertices>,
    /// A run stretches by multiples of so many columns.
    pub period: u16,
    /// Who is to move.
    #[serde(deserialize_with = "strict::word")]
    pub mover: Player,
    /// Who can enforce the bound.
    #[serde(deserialize_with = "strict::word")]
    pub hero: Player,
    /// The bound with no run stretched.
    pub bound: Bound,
    /// What each further period adds to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rise: u16,
    /// What the runs' lengths add besides.
    #[serde(
        default,
        deserialize_with = "strict::present_object",
        skip_serializing_if = "is_default"
    )]
    pub log: Option<Logarithm>,
    /// Why.
    pub proof: Proof,
}

/// Any number of moving steps, and then at most one closing step.
pub type Proof = Vec<Step>;

/// One inference about a position with runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    /// The hero claims a vertex.
    Move(u8),
    /// Dominator claims the only vertex of a set.
    Forced(u8),
    /// Closing: a run is exactly as long as its track, or at least a period longer.
    Split(#[serde(deserialize_with = "strict::object")] Split),
    /// Closing: every option of the hero's opponent is answered.
    Replies(Vec<(Choice, Proof)>),
    /// Closing: lemmas and shapes, side by side, bound the position.
    Use(#[serde(deserialize_with = "strict::object")] Use),
    /// Closing: a proof for each track with a gauge, in which no other has one.
    Longest(Vec<Proof>),
    /// Closing: the hero claims a vertex in the middle of a run.
    Halve(#[serde(deserialize_with = "strict::object")] Halve),
}

impl Step {
    /// The proofs directly within it, in the order of the file.
    pub fn branches(&self) -> impl Iterator<Item = &Proof> {
        let branches = match self {
            Self::Move(_) | Self::Forced(_) | Self::Use(_) => Vec::new(),
            Self::Split(split) => vec![&split.exact, &split.longer],
            Self::Replies(replies) => replies.iter().map(|(_, proof)| proof).collect(),
            Self::Longest(proofs) => proofs.iter().collect(),
            Self::Halve(halve) => vec![&halve.even, &halve.odd],
        };
        branches.into_iter()
    }
}

/// A claim that leaves half of a run's further periods on each side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Halve {
    /// The track's place in the position.
    pub run: u8,
    /// The vertex's row.
    pub row: u8,
    /// The columns before it: in the track as it is, and after it is stretched by a period.
    pub before: [u16; 2],
    /// The proof for an even number of further periods.
    pub even: Proof,
    /// The proof for an odd number, after the track is stretched by one.
    pub odd: Proof,
}

/// The two cases of a run's length.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Split {
    /// The track's place in the position.
    pub run: u8,
    /// The proof after it is written out whole.
    pub exact: Proof,
    /// The proof after it is stretched by a period.
    pub longer: Proof,
}

/// An option of the hero's opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "an option is a vertex, or an array of four whole numbers")]
pub enum Choice {
    /// A vertex in no track.
    Fixed(u8),
    /// A track, its columns before the vertex and after it, and the vertex's row.
    InRun(u8, u16, u16, u8),
}

/// Lemmas and shapes, each with new names for its vertices.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Use {
    /// A lemma's number, and its map.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lemmas: Vec<(u64, Vertices)>,
    /// A shape's number, the periods by which each of its runs is stretched, and the map.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shapes: Vec<(u32, Vec<u8>, Vertices)>,
    /// For each track of the position, the columns before its seam.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seams: Vec<u8>,
}

/// A family's values for every n, with one first player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theorem {
    /// The family's name, with `n` for one number.
    pub graph: String,
    /// The graph and its marks, which `graph` and the labels below only name. Version 2 has none.
    #[serde(
        default,
        deserialize_with = "strict::present_object",
        skip_serializing_if = "is_default"
    )]
    pub strip: Option<Strip>,
    /// In version 2, the graphs of the files in that name.
    #[serde(default, deserialize_with = "strict::objects", skip_serializing_if = "is_default")]
    pub files: Vec<File>,
    /// Which neighbourhoods Dominator has to hit.
    #[serde(default, deserialize_with = "strict::word", skip_serializing_if = "is_default")]
    pub game: Game,
    /// The labels that Dominator has claimed before play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dominator: Vec<String>,
    /// Those that Staller has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub staller: Vec<String>,
    /// Those that are dominated before play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dominated: Vec<String>,
    /// Who starts.
    #[serde(deserialize_with = "strict::word")]
    pub first: Player,
    /// The least n.
    pub from: u16,
    /// The statement.
    #[serde(deserialize_with = "strict::objects")]
    pub pieces: Vec<Piece>,
    /// Its proof.
    #[serde(deserialize_with = "strict::objects")]
    pub cases: Vec<Case>,
}

/// A graph, or a strip's column, that came from a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    /// Its path, as the family's name spells it.
    pub name: String,
    /// The name of each vertex.
    pub labels: Vec<String>,
    /// Pairs of vertices.
    pub edges: Vec<Vertices>,
    /// Pairs of a vertex and one of the next column.
    #[serde(default, skip_serializing_if = "is_default")]
    pub links: Vec<Vertices>,
}

/// Bounds on the value along one arithmetic progression of n.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    /// The first n.
    pub from: u16,
    /// The distance to the next.
    pub step: u16,
    /// The last, unless it goes on for ever.
    #[serde(default, deserialize_with = "strict::present", skip_serializing_if = "is_default")]
    pub to: Option<u16>,
    /// The lower bound at the first n.
    pub lower: Bound,
    /// What each step adds to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lower_rise: u16,
    /// What n adds to it besides.
    #[serde(
        default,
        deserialize_with = "strict::present_object",
        skip_serializing_if = "is_default"
    )]
    pub lower_log: Option<PieceLog>,
    /// The upper bound at the first n.
    pub upper: Bound,
    /// What each step adds to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub upper_rise: u16,
    /// What n adds to it besides.
    #[serde(
        default,
        deserialize_with = "strict::present_object",
        skip_serializing_if = "is_default"
    )]
    pub upper_log: Option<PieceLog>,
}

impl Piece {
    /// The lower and the upper bound at n, if n is one of the piece's.
    pub fn bounds_at(&self, n: usize) -> Option<[Value; 2]> {
        let added = n.checked_sub(self.from.into())?;
        let steps = added.checked_div(self.step.into())?;
        let at = |bound, rise: u16, log: Option<PieceLog>| match bound {
            Bound::Finite(first) => {
                let linear = i128::from(first) + i128::from(rise) * steps as i128;
                let change = log.map_or(0, |log| Logarithm::from(log).change(&[added]));
                let moves = (linear + i128::from(change)).max(0);
                Value::Finite(moves.try_into().unwrap_or(u32::MAX))
            }
            Bound::Infinite => Value::Infinite,
        };
        let is_within = self.to.is_none_or(|to| n <= to.into());
        (is_within && added.is_multiple_of(self.step.into())).then(|| {
            let lower = at(self.lower, self.lower_rise, self.lower_log);
            [lower, at(self.upper, self.upper_rise, self.upper_log)]
        })
    }
}

/// The proof of one bound for one n, or for a whole progression.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// Who can enforce the bound.
    #[serde(deserialize_with = "strict::word")]
    pub hero: Player,
    /// The first n, or the only one.
    pub n: u16,
    /// The name of each vertex of the graph at that n.
    pub labels: Vec<String>,
    /// The distance to the next n, if there is one.
    #[serde(default, deserialize_with = "strict::present", skip_serializing_if = "is_default")]
    pub step: Option<u16>,
    /// The track that grows with n, if there is a next n.
    #[serde(default, deserialize_with = "strict::present", skip_serializing_if = "is_default")]
    pub run: Option<Vertices>,
    /// The bound at the first n.
    pub bound: Bound,
    /// What each step adds to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rise: u16,
    /// What the run's length adds besides.
    #[serde(
        default,
        deserialize_with = "strict::present_object",
        skip_serializing_if = "is_default"
    )]
    pub log: Option<Logarithm>,
    /// Why.
    pub proof: Proof,
}
