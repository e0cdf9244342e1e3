//! A finished unit's folder. Its `result.json` names the plan and fingerprints the other files, so
//! a folder that was copied in part, or damaged on the way, counts as missing.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Cluster, load, save};
use crate::error::Error;
use crate::keeping::fingerprint;
use crate::rows::Work;

/// The version of a result's folder.
const FORMAT: u32 = 2;
pub(super) const RESULTS: &str = "results";
pub(super) const STORE: &str = "store";
const MANIFEST: &str = "result.json";

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    plan: String,
    round: u32,
    unit: usize,
    #[serde(flatten)]
    work: Work,
    files: BTreeMap<PathBuf, String>,
}

/// A unit whose result is whole.
#[derive(Debug)]
pub struct Finished {
    /// Its number.
    pub unit: usize,
    /// The files that it left.
    pub dir: PathBuf,
    /// What it cost.
    pub work: Work,
}

impl Finished {
    /// The store in which it worked.
    pub fn store(&self) -> PathBuf {
        self.dir.join(STORE)
    }
}

/// What has come back.
#[derive(Debug, Default)]
pub struct Returned {
    /// The finished units, in order.
    pub finished: Vec<Finished>,
    /// The others.
    pub missing: Vec<usize>,
    /// Why the folders that some of those have cannot be used.
    pub warnings: Vec<String>,
}

/// Why a unit is not finished.
pub(super) enum Lack {
    Absent,
    Unusable(String),
    Foreign,
}

impl Cluster {
    /// The units without a valid result.
    pub fn missing(&self) -> Vec<usize> {
        (0..self.units).filter(|&unit| self.result(unit).is_err()).collect()
    }

    /// Checks every unit's result.
    ///
    /// # Errors
    /// If one belongs to another plan.
    pub fn returned(&self) -> Result<Returned, Error> {
        let mut returned = Returned::default();
        for unit in 0..self.units {
            let dir = self.result_dir(unit);
            match self.result(unit) {
                Ok(finished) => returned.finished.push(finished),
                Err(Lack::Absent) => returned.missing.push(unit),
                Err(Lack::Unusable(why)) => {
                    returned.missing.push(unit);
                    returned.warnings.push(format!("{}: {why}", dir.display()));
                }
                Err(Lack::Foreign) => {
                    let why = "it is a result of another plan; move it away, or run the unit again";
                    return Err(Error::about(dir.display(), why));
                }
            }
        }
        Ok(returned)
    }

    pub(super) fn result_dir(&self, unit: usize) -> PathBuf {
        self.dir.join(RESULTS).join(unit.to_string())
    }

    pub(super) fn result(&self, unit: usize) -> Result<Finished, Lack> {
        let dir = Some(self.result_dir(unit)).filter(|dir| dir.exists()).ok_or(Lack::Absent)?;
        let unreadable = |cause| Lack::Unusable(format!("{MANIFEST}: {cause}"));
        let manifest: Manifest = load(&dir.join(MANIFEST)).map_err(unreadable)?;
        let is_broken = |(name, hash): &(&PathBuf, &String)| {
            fingerprint(&dir.join(name)).ok().as_ref() != Some(hash)
        };
        let why = if manifest.format > FORMAT {
            "it is from a newer version of mbd".to_owned()
        } else if manifest.round < self.round {
            format!("it is left from round {}", manifest.round)
        } else if manifest.plan != self.id {
            return Err(Lack::Foreign);
        } else if manifest.unit != unit {
            format!("it is the result of unit {}", manifest.unit)
        } else if let Some((name, _)) = manifest.files.iter().find(is_broken) {
            format!("{} is missing or damaged", name.display())
        } else {
            return Ok(Finished { unit, dir, work: manifest.work });
        };
        Err(Lack::Unusable(why))
    }

    /// Makes the folder in which a unit has worked into a result, but leaves it where it is.
    pub(super) fn seal(&self, unit: usize, dir: &Path, work: Work) -> Result<(), Error> {
        let mut files = BTreeMap::new();
        list(dir, Path::new(""), &mut files).map_err(|cause| Error::unwritable(dir, cause))?;
        files.remove(Path::new(MANIFEST));
        let (plan, round) = (self.id.clone(), self.round);
        save(&dir.join(MANIFEST), &Manifest { format: FORMAT, plan, round, unit, work, files })
    }
}

fn list(root: &Path, under: &Path, files: &mut BTreeMap<PathBuf, String>) -> io::Result<()> {
    for entry in fs::read_dir(root.join(under))? {
        let entry = entry?;
        let name = under.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            list(root, &name, files)?;
        } else {
            files.insert(name, fingerprint(&entry.path())?);
        }
    }
    Ok(())
}
