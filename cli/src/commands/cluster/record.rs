//! The records of a plan's jobs, and which of them Slurm still has.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use mbd_runner::Error;
use mbd_storage::durable;
use serde::{Deserialize, Serialize};

use super::slurm::{self, Job};
use crate::message::warn;

const VERSION: u32 = 1;

/// A job that was sent.
#[derive(Serialize, Deserialize)]
pub struct Record {
    version: u32,
    /// The plan's id, which changes with each round.
    pub plan: String,
    pub job: u64,
    /// Set when the job went to another cluster than the local one.
    pub cluster: Option<String>,
    /// The units of each task. A collector has one task, without any.
    pub tasks: Vec<Vec<usize>>,
}

impl Record {
    pub fn new(plan: &str, job: &Job, tasks: Vec<Vec<usize>>) -> Self {
        let (plan, cluster) = (plan.to_owned(), job.cluster.clone());
        Self { version: VERSION, plan, job: job.number, cluster, tasks }
    }

    pub fn is_collector(&self) -> bool {
        self.tasks.iter().all(Vec::is_empty)
    }

    pub fn save(&self, folder: &Path) -> Result<(), Error> {
        let path = folder.join(format!("{}.json", self.job));
        let write = || durable::replace(&path, &serde_json::to_vec(self)?);
        write().map_err(at(folder))
    }

    fn load(path: &Path) -> io::Result<Self> {
        let record: Self = serde_json::from_slice(&fs::read(path)?)?;
        match record.version {
            VERSION => Ok(record),
            version => Err(io::Error::other(format!("format version {version} is not known"))),
        }
    }
}

/// The folder's records by their jobs' numbers, and what is wrong with those that cannot be read.
pub fn records(folder: &Path) -> Result<(Vec<Record>, Vec<Error>), Error> {
    let (mut records, mut faults) = (Vec::new(), Vec::new());
    let entries = match fs::read_dir(folder) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok((records, faults)),
        entries => entries.map_err(at(folder))?,
    };
    for entry in entries {
        let path = entry.map_err(at(folder))?.path();
        if path.extension().is_some_and(|extension| extension == "json") {
            match Record::load(&path) {
                Ok(record) => records.push(record),
                Err(cause) => faults.push(at(&path)(cause)),
            }
        }
    }
    records.sort_by_key(|record| record.job);
    Ok((records, faults))
}

/// The jobs that are pending or running, each with only those of its tasks that are.
pub fn queued(folder: &Path) -> Result<Vec<Record>, Error> {
    let clusters: BTreeSet<_> =
        records(folder)?.0.into_iter().map(|record| record.cluster).collect();
    let mut queue = HashSet::new();
    for cluster in clusters {
        let tasks = slurm::tasks(cluster.as_deref(), None)?;
        queue.extend(tasks.into_iter().map(|task| (cluster.clone(), task)));
    }
    // They are read again, since a collector that has just ended has recorded the next one.
    let (mut records, faults) = records(folder)?;
    faults.iter().for_each(|fault| warn(format_args!("{fault}; that job's units may run twice")));
    records.retain_mut(|Record { job, cluster, tasks, .. }| {
        let mut names = (0..).map(|index| (cluster.clone(), format!("{job}_{index}")));
        tasks.retain(|_| names.next().is_some_and(|name| queue.contains(&name)));
        !tasks.is_empty()
    });
    Ok(records)
}

pub fn at(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::about(path.display(), cause)
}
