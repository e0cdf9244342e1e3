//! The records that a run appends to a store's log.
//!
//! Each is a JSON object, `{"format": 1, "kind": ..., ...}`. A reader skips the fields and kinds
//! that it does not know, so a later release may add either, giving each new field a default. It
//! raises `format` on a record that an earlier release would misread, such as a row under new rules.

use serde::{Deserialize, Serialize};

use crate::{Answer, Error, Question, Sweep};

const FORMAT: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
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
    pub(crate) fn encode(&self) -> Vec<u8> {
        serde_json::to_vec(&Versioned { format: FORMAT, body: self })
            .expect("a record has only string keys")
    }

    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let damaged = |cause| Error::Record(format!("a record is malformed: {cause}"));
        let Versioned { format, body } = serde_json::from_slice(bytes).map_err(damaged)?;
        if format > FORMAT {
            return Err(Error::Record(format!(
                "it is from a newer version of mbd (record format {format}; this one reads {FORMAT})"
            )));
        }
        serde_json::from_value(body).map_err(damaged)
    }
}
