//! The status file, by which a writer tells readers what it is doing and that it is alive.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use crate::error::{Context, Error};
use crate::files::read_if_present;
use crate::format::{from_bytes, to_bytes};
use crate::frame::{frame, whole};

/// A writer that has been silent for this long counts as stopped.
const SILENCE: Duration = Duration::from_secs(15);

/// The writer's latest report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Status {
    /// What was given to [`Store::set_status`](crate::Store::set_status).
    pub bytes: Vec<u8>,
    /// The time since the last heartbeat.
    pub age: Duration,
    /// Whether the writer still has the store open.
    pub running: bool,
}

#[derive(Serialize, Deserialize)]
struct Report<'a> {
    open: bool,
    /// The heartbeat, as time since the Unix epoch.
    time: Duration,
    pid: u32,
    pid_scope: Option<String>,
    bytes: &'a [u8],
}

fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// Names the boot and the namespace in which this process's id has a meaning. Linux only.
fn pid_scope() -> Option<String> {
    let boot = fs::read_to_string("/proc/sys/kernel/random/boot_id").ok()?;
    let namespace = fs::read_link("/proc/self/ns/pid").ok()?;
    Some(format!("{} {}", boot.trim(), namespace.display()))
}

impl Report<'_> {
    fn status(&self) -> Status {
        let age = now().saturating_sub(self.time);
        let running = self.open && age < SILENCE && !self.writer_is_gone();
        Status { bytes: self.bytes.to_vec(), age, running }
    }

    /// On the writer's own machine, a kill shows before the heartbeat is missed.
    fn writer_is_gone(&self) -> bool {
        self.pid_scope.is_some()
            && self.pid_scope == pid_scope()
            && fs::read_link(format!("/proc/{}/exe", self.pid))
                .is_err_and(|error| error.kind() == ErrorKind::NotFound)
    }
}

/// A report by this process, at this moment.
pub(crate) fn encode(bytes: &[u8], open: bool) -> Vec<u8> {
    let (pid, pid_scope) = (std::process::id(), pid_scope());
    frame(&to_bytes(&Report { open, time: now(), pid, pid_scope, bytes }))
}

fn report(file: &[u8]) -> Option<Report<'_>> {
    from_bytes(whole(file)?)
}

pub(crate) fn decode(file: &[u8]) -> Option<Status> {
    report(file).map(|report| report.status())
}

/// Replaces the report at `path`. It is not synced, since it is worth nothing after a power cut.
pub(crate) fn write(path: &Path, bytes: &[u8], open: bool) -> Result<(), Error> {
    let draft = path.with_extension("new");
    fs::write(&draft, encode(bytes, open)).context("write to", &draft)?;
    fs::rename(&draft, path).context("replace", path)
}

/// The status, unless the file is missing or damaged.
pub(crate) fn read(path: &Path) -> Result<Option<Status>, Error> {
    Ok(decode(&read_if_present(path)?.unwrap_or_default()))
}

pub(crate) fn is_of_another_live_process(path: &Path) -> Result<bool, Error> {
    let file = read_if_present(path)?.unwrap_or_default();
    Ok(report(&file).is_some_and(|report| {
        let is_own = report.pid == std::process::id() && report.pid_scope == pid_scope();
        !is_own && report.status().running
    }))
}

/// Whether a report that cannot be read is young enough to have a live writer.
pub(crate) fn is_recent(path: &Path) -> bool {
    (path.metadata().and_then(|file| file.modified()))
        .is_ok_and(|time| time.elapsed().unwrap_or_default() < SILENCE)
}
