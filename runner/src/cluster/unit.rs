//! Running one unit. It works in `work/UNIT` under a lock, and one rename publishes that folder.

use std::fs;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use mbd_engine::Limits;
use mbd_storage::{Lock, durable};

use super::Cluster;
use super::result::{RESULTS, STORE};
use crate::error::Error;
use crate::rows::Work;
use crate::settings::Settings;

pub(super) const WORK: &str = "work";
/// Each unit's lock has a folder here, since the one that it works in gets renamed.
const LOCKS: &str = "locks";
/// Where an unusable result goes when a good one takes its place.
const REPLACED: &str = "replaced";
const RETRY_EVERY: Duration = Duration::from_millis(50);

impl Cluster {
    /// Sees that `unit` is finished, and returns its cost, or `None` if a limit or a signal came
    /// first. While another process has the unit, this one waits.
    ///
    /// `solve` gets the unit's folder, whose files become the result, and `settings` with the
    /// unit's store. It too gives `None` if it was stopped.
    pub fn work(
        &self,
        unit: usize,
        settings: &Settings,
        solve: impl FnOnce(&Path, &Settings) -> Result<Option<Work>, Error>,
    ) -> Result<Option<Work>, Error> {
        self.admit(unit)?;
        let (began, dir) = (Instant::now(), self.dir.join(WORK).join(unit.to_string()));
        let unwritable = |cause| Error::unwritable(&dir, cause);
        let left = || settings.time_limit.map(|limit| limit.saturating_sub(began.elapsed()));
        let limits = settings.limits();
        let locks = self.dir.join(LOCKS).join(unit.to_string());
        fs::create_dir_all(&locks).map_err(|cause| Error::unwritable(&locks, cause))?;
        let lock = wait_for_lock(&locks, &limits)?;
        if let Ok(finished) = self.result(unit) {
            return Ok(Some(finished.work));
        }
        let Some(lock) = lock.filter(|_| limits.reached().is_none()) else { return Ok(None) };
        // The store of a worker that died on another machine may fall silent a little later.
        if dir.join(STORE).is_dir() && wait_for_lock(&dir.join(STORE), &limits)?.is_none() {
            return Ok(None);
        }
        fs::create_dir_all(&dir).map_err(unwritable)?;
        let own = Settings { store: Some(dir.join(STORE)), time_limit: left(), ..settings.clone() };
        let Some(work) = solve(&dir, &own)? else { return Ok(None) };
        lock.confirm()?;
        self.seal(unit, &dir, work)?;
        self.publish(unit, &dir).map_err(unwritable)?;
        Ok(Some(work))
    }

    /// Refuses a number that is no unit's.
    pub fn admit(&self, unit: usize) -> Result<(), Error> {
        let last = self.units.saturating_sub(1);
        match unit < self.units {
            true => Ok(()),
            false => Err(Error::Input(format!("there is no unit {unit}: they are 0 to {last}"))),
        }
    }

    fn publish(&self, unit: usize, dir: &Path) -> io::Result<()> {
        let result = self.result_dir(unit);
        fs::create_dir_all(self.dir.join(RESULTS))?;
        if result.exists() {
            let replaced = self.dir.join(REPLACED);
            fs::create_dir_all(&replaced)?;
            fs::rename(&result, tempfile::tempdir_in(replaced)?.keep().join(unit.to_string()))?;
        }
        fs::rename(dir, result)?;
        durable::sync_folder(&self.dir.join(RESULTS))
    }
}

/// Waits for the lock of `dir` within the limits.
fn wait_for_lock(dir: &Path, limits: &Limits) -> Result<Option<Lock>, Error> {
    loop {
        match Lock::take(dir) {
            Err(mbd_storage::Error::Locked(_)) if limits.reached().is_some() => return Ok(None),
            Err(mbd_storage::Error::Locked(_)) => std::thread::sleep(RETRY_EVERY),
            lock => return Ok(Some(lock?)),
        }
    }
}
