//! Work split into units that run anywhere, in any order, any number of times.
//!
//! A plan's folder holds `plan.json`, a folder `work/UNIT` for each unit that has begun, and a
//! folder `results/UNIT` for each that has finished. It holds all its input, so it may be moved.

mod census;
mod position;
mod result;
mod sweep;
mod unit;

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use mbd_storage::durable;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use crate::error::Error;

pub use census::{CensusUnits, Source};
pub use position::{Advance, PositionUnits};
pub use result::{Finished, Returned};
pub use sweep::{PercolationUnits, SweepUnits};

/// The most units in a plan.
pub const MAX_UNITS: usize = 100_000;
/// The newest version of a plan.
const FORMAT: u32 = 3;
const PLAN: &str = "plan.json";

/// What the units of a plan do.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Each solves some rows of a sweep.
    Sweep(SweepUnits),
    /// Each solves a part of a stream of graphs.
    Census(CensusUnits),
    /// Each decides some branches of one position.
    Position(PositionUnits),
    /// Each solves some percolation games.
    Percolation(PercolationUnits),
}

/// A plan in its folder.
#[derive(Debug, Serialize, Deserialize)]
pub struct Cluster {
    /// The folder, as it was named.
    #[serde(skip)]
    pub dir: PathBuf,
    /// A fingerprint of the fields below.
    #[serde(skip)]
    pub id: String,
    /// The round, from 0.
    pub round: u32,
    /// The number of units.
    pub units: usize,
    /// The name of the format in which the results are to be printed.
    pub output: String,
    /// What the units do.
    pub kind: Kind,
}

#[derive(Serialize, Deserialize)]
struct PlanFile {
    format: u32,
    id: String,
    content: serde_json::Value,
}

impl PlanFile {
    fn of(content: serde_json::Value) -> Self {
        let id = format!("{:032x}", xxh3_128(content.to_string().as_bytes()));
        Self { format: Self::format(&content["kind"]), id, content }
    }

    /// The earliest format in which a plan is read rightly. One position's rounds need 2, and the
    /// resolving game needs 3.
    fn format(kind: &serde_json::Value) -> u32 {
        let sweep = &kind.get("position").unwrap_or(&kind["sweep"])["sweep"];
        let mut games = sweep["games"].as_array().into_iter().flatten();
        let is_resolving =
            kind["census"]["game"] == "resolving" || games.any(|game| game == "resolving");
        if is_resolving {
            3
        } else if kind.get("position").is_some() {
            2
        } else {
            1
        }
    }
}

impl Cluster {
    /// Writes the first round of a plan, unless `dir` holds that very plan already. `output` names
    /// the format in which its results are to be printed.
    ///
    /// # Errors
    /// If `dir` holds another plan, or cannot be written.
    pub fn create(dir: &Path, units: usize, output: &str, kind: Kind) -> Result<Self, Error> {
        let output = output.to_owned();
        let plan = Self { dir: dir.to_owned(), id: String::new(), round: 0, units, output, kind };
        let file = PlanFile::of(serde_json::json!(plan));
        fs::create_dir_all(dir).map_err(|cause| Error::unwritable(dir, cause))?;
        let create = || {
            let mut draft = durable::draft(dir)?;
            draft.write_all(&serde_json::to_vec(&file)?)?;
            durable::sync(draft.as_file())?;
            draft.persist_noclobber(dir.join(PLAN))?;
            durable::sync_folder(dir)
        };
        match create() {
            Err(cause) if cause.kind() != ErrorKind::AlreadyExists => {
                Err(Error::unwritable(dir, cause))
            }
            _ => Some(Self::open(dir)?).filter(|found| found.id == file.id).ok_or_else(|| {
                Error::about(dir.display(), "it holds another plan; name a new folder")
            }),
        }
    }

    /// Replaces the plan by its next round. This round's folders move to `round-N`.
    pub fn next_round(self, units: usize, kind: Kind) -> Result<Self, Error> {
        let (dir, past) = (self.dir.clone(), self.dir.join(format!("round-{}", self.round)));
        let next = Self { round: self.round + 1, units, kind, ..self };
        save(&dir.join(PLAN), &PlanFile::of(serde_json::json!(next)))?;
        fs::create_dir_all(&past).map_err(|cause| Error::unwritable(&past, cause))?;
        let folders = [result::RESULTS, unit::WORK, position::PARTIAL];
        for name in folders.into_iter().filter(|name| dir.join(name).exists()) {
            let moved = fs::rename(dir.join(name), past.join(name));
            moved.map_err(|cause| Error::unwritable(&past, cause))?;
        }
        Self::open(&dir)
    }

    /// Reads the plan in `dir`.
    pub fn open(dir: &Path) -> Result<Self, Error> {
        let path = dir.join(PLAN);
        let bytes = fs::read(&path).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => Error::Input(format!("there is no plan in {}", dir.display())),
            _ => Error::about(path.display(), cause),
        })?;
        let damaged = |cause| Error::about(path.display(), format_args!("damaged: {cause}"));
        let file: serde_json::Value = serde_json::from_slice(&bytes).map_err(damaged)?;
        if file["format"].as_u64() > Some(FORMAT.into()) {
            return Err(Error::about(path.display(), "it is from a newer version of mbd"));
        }
        let PlanFile { id, content, .. } = serde_json::from_value(file).map_err(damaged)?;
        let file = PlanFile::of(content);
        if file.id != id {
            return Err(Error::about(path.display(), "damaged or edited: it does not fit its id"));
        }
        let plan: Self = serde_json::from_value(file.content).map_err(damaged)?;
        Ok(Self { dir: dir.to_owned(), id, ..plan })
    }
}

fn load<T: serde::de::DeserializeOwned>(path: &Path) -> std::io::Result<T> {
    Ok(serde_json::from_slice(&fs::read(path)?)?)
}

/// Replaces a JSON file, all at once.
fn save(path: &Path, content: &impl Serialize) -> Result<(), Error> {
    let write = || durable::replace(path, &serde_json::to_vec(content)?);
    write().map_err(|cause| Error::unwritable(path, cause))
}
