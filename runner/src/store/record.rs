//! The records that a run appends to a store's log.
//!
//! Each is a JSON object, `{"format": 1, "kind": ..., ...}`. A reader skips the fields and kinds
//! that it does not know, so a later release may add either, giving each new field a default. It
//! raises `format` on a record that an earlier release would misread, such as a row under new rules.

use mbd_engine::{Game, Variant};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::plan::{Request, Sweep};
use crate::rows::{Answer, Question, percolation};

/// The newest format. Files, hypergraphs, the total game, the other counts and biases need 2, and
/// the resolving game and a sweep of bias thresholds need 3.
const FORMAT: u32 = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Record {
    /// A request that `resume` should see through.
    Job(Sweep),
    /// A row under one of its names, as it was printed or as it stood at the first checkpoint.
    Row { question: Box<Question>, answer: Answer },
    /// A later checkpoint of a row that the log already names.
    Progress { id: String, answer: Answer },
    /// The row's proof was rejected, so what the search said of it is void.
    Retraction { id: String },
    /// A request for percolation games that `resume` should see through.
    Games { request: Request },
    /// A percolation row, as it was printed or as it stood at a checkpoint.
    Rounds { row: percolation::Row },
    #[serde(other)]
    Unknown,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    body: T,
}

impl Record {
    pub(crate) fn row(question: &Question, answer: Answer) -> Self {
        Self::Row { question: Box::new(question.clone()), answer }
    }

    /// The earliest format in which this record is read rightly.
    fn format(&self) -> u32 {
        let of_variant = |variant: Variant| match variant.game {
            Game::Resolving => 3,
            _ if variant.changes().any(|(name, _)| name != "skip") => 2,
            _ => 1,
        };
        let of_input = |has_file| if has_file { 2 } else { 1 };
        match self {
            Self::Job(sweep) if !sweep.show.is_empty() => 3,
            Self::Job(sweep) => {
                let variants = sweep.variants.around(Variant::default());
                variants
                    .into_iter()
                    .map(of_variant)
                    .fold(of_input(!sweep.frozen.is_empty()), u32::max)
            }
            Self::Row { question, .. } => {
                of_variant(question.played()).max(of_input(question.content.is_some()))
            }
            _ => 1,
        }
    }

    /// Whether a record is of a kind that the ledger passes over, and that is kept byte for byte.
    pub(crate) fn is_opaque(bytes: &[u8]) -> bool {
        matches!(Self::decode(bytes), Ok(Self::Unknown))
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        serde_json::to_vec(&Versioned { format: self.format(), body: self })
            .expect("a record has only string keys")
    }

    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let damaged = |cause| Error::Record(format!("a record is malformed: {cause}"));
        let Versioned { format, body } = serde_json::from_slice(bytes).map_err(damaged)?;
        if format > FORMAT {
            let formats = format!("record format {format}; this one reads {FORMAT}");
            return Err(Error::Record(format!("it is from a newer version of mbd ({formats})")));
        }
        serde_json::from_value(body).map_err(damaged)
    }
}
