//! The writer's lock: a file lock, or on a file system without them, a lease with a heartbeat.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::error::{Context, Error};
use crate::status;

pub(crate) const LOCK: &str = "mbd.lock";
pub(crate) const LEASE: &str = "lease";

pub(crate) enum Lock {
    Held(File),
    /// The lease's path, and the system's reason for refusing a file lock.
    Leased(PathBuf, io::Error),
}

impl Lock {
    pub fn take(dir: &Path) -> Result<Lock, Error> {
        Lock::take_by(dir, File::try_lock)
    }

    fn take_by(dir: &Path, try_lock: fn(&File) -> Result<(), TryLockError>) -> Result<Lock, Error> {
        let (path, lease) = (dir.join(LOCK), dir.join(LEASE));
        // NFS grants an exclusive lock only on a writable handle.
        let file =
            File::options().append(true).create(true).open(&path).context("write to", &path)?;
        let locked = || Error::Locked(dir.to_owned());
        let refusal = match try_lock(&file) {
            Ok(()) => None,
            Err(TryLockError::WouldBlock) => return Err(locked()),
            Err(TryLockError::Error(cause)) => Some(cause),
        };
        // Even a holder of the file lock yields to a lease, since nodes may mount a folder differently.
        if lease.exists() {
            if status::is_alive(&lease)? {
                return Err(locked());
            }
            match fs::remove_file(&lease) {
                Err(error) if error.kind() == ErrorKind::NotFound => return Err(locked()),
                result => result.context("remove", &lease)?,
            }
        }
        let Some(cause) = refusal else { return Ok(Lock::Held(file)) };
        match File::create_new(&lease) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => return Err(locked()),
            result => drop(result.context("create", &lease)?),
        }
        let lock = Lock::Leased(lease, cause);
        lock.renew().map(|()| lock)
    }

    pub fn warning(&self) -> Option<String> {
        let Lock::Leased(lease, cause) = self else { return None };
        Some(format!(
            "the file system grants no file locks ({cause}), so {} keeps other writers out instead",
            lease.display()
        ))
    }

    /// Shows that the writer is alive.
    pub fn renew(&self) -> Result<(), Error> {
        match self {
            Lock::Held(_) => Ok(()),
            Lock::Leased(lease, _) => status::write(lease, &[], true),
        }
    }

    pub fn release(&self) -> io::Result<()> {
        match self {
            Lock::Held(file) => file.unlock(),
            Lock::Leased(lease, _) => fs::remove_file(lease),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    fn without_locks(dir: &Path) -> Result<Lock, Error> {
        Lock::take_by(dir, |_| Err(TryLockError::Error(ErrorKind::Unsupported.into())))
    }

    #[test]
    fn without_file_locks_a_lease_keeps_a_second_writer_out() {
        let dir = tempfile::tempdir().unwrap();
        let lock = without_locks(dir.path()).unwrap();
        assert!(lock.warning().unwrap().contains("no file locks (unsupported)"));
        assert!(matches!(without_locks(dir.path()), Err(Error::Locked(_))));
        assert!(matches!(Lock::take(dir.path()), Err(Error::Locked(_))));
        lock.release().unwrap();
        assert!(without_locks(dir.path()).is_ok());
    }

    #[test]
    fn a_lease_that_has_fallen_silent_is_taken_over() {
        let dir = tempfile::tempdir().unwrap();
        let lease = File::create(dir.path().join(LEASE)).unwrap();
        assert!(matches!(without_locks(dir.path()), Err(Error::Locked(_))));
        lease.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        assert!(without_locks(dir.path()).is_ok());
    }
}
