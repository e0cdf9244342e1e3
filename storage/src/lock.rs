//! The writer's lock: a file lock where there are any, and always a lease with a heartbeat.
//!
//! The file lock alone proves nothing about other machines, since Lustre's `localflock` and NFS's
//! `local_lock` grant it on each of them.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use crate::error::{Context, Error};
use crate::files::{LEASE, LOCK, STATUS};
use crate::status;

const RENEWAL_PERIOD: Duration = Duration::from_secs(2);
/// How long a lease may be unreadable because its owner is just writing it.
const WRITING_TIME: Duration = Duration::from_millis(500);

/// The sole right to write to a folder, on any machine, until this is dropped.
pub struct Lock {
    lease: Arc<Lease>,
    /// The locked file, or the system's reason for refusing a file lock.
    file: io::Result<File>,
    /// Dropping this ends the thread that renews the lease.
    _renewing: mpsc::Sender<()>,
}

struct Lease {
    dir: PathBuf,
    /// A random number, and then [`locking_host`] if the owner has the file lock.
    owner: Vec<u8>,
    is_held: Mutex<bool>,
}

impl Lock {
    /// Locks the folder `dir`, or fails with [`Error::Locked`] if it has a live writer.
    pub fn take(dir: &Path) -> Result<Lock, Error> {
        Lock::take_by(dir, File::try_lock)
    }

    fn take_by(dir: &Path, try_lock: fn(&File) -> Result<(), TryLockError>) -> Result<Lock, Error> {
        let path = dir.join(LOCK);
        // NFS locks only a writable handle, and Windows none that can only append.
        let file = File::options().write(true).create(true).truncate(false).open(&path);
        let file = file.context("write to", &path)?;
        let file = match try_lock(&file) {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => return Err(Error::Locked(dir.to_owned())),
            Err(TryLockError::Error(cause)) => Err(cause),
        };
        let lease = Arc::new(Lease::take(dir, file.is_ok())?);
        let (_renewing, dropped) = mpsc::channel();
        let lock = Lock { lease: lease.clone(), file, _renewing };
        lock.begin()?;
        let renew = move || {
            while dropped.recv_timeout(RENEWAL_PERIOD) == Err(RecvTimeoutError::Timeout) {
                // The owner meets a lasting failure itself, before its next write.
                let _ = lease.renew();
            }
        };
        let thread = thread::Builder::new().name("lease".to_owned()).spawn(renew);
        thread.context("start a thread for", dir).map(|_| lock)
    }

    /// Creates the lease, unless another writer is quicker.
    fn begin(&self) -> Result<(), Error> {
        let (lease, path) = (&self.lease, self.lease.path());
        let mut file = match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => return Err(lease.refusal()),
            file => file.context("create", &path)?,
        };
        if let Err(error) = file.write_all(&status::encode(&lease.owner, true)) {
            let _ = fs::remove_file(&path);
            return Err(error).context("write to", &path);
        }
        *lease.is_held.lock() = true;
        Ok(())
    }

    pub(crate) fn warning(&self) -> Option<String> {
        let cause = self.file.as_ref().err()?;
        Some(format!(
            "the file system grants no file locks ({cause}), so {} keeps other writers out instead",
            self.lease.path().display()
        ))
    }

    /// Confirms that the lock is still held, as it may not be after a long suspension, and renews it.
    pub fn confirm(&self) -> Result<(), Error> {
        self.lease.renew()
    }

    pub(crate) fn release(&self) -> io::Result<()> {
        let removed = self.lease.remove();
        removed.and(self.file.as_ref().map_or(Ok(()), File::unlock))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.release();
    }
}

impl Lease {
    /// Clears the way for a new lease, if every earlier writer has stopped.
    fn take(dir: &Path, has_file_lock: bool) -> Result<Lease, Error> {
        let host = locking_host().filter(|_| has_file_lock);
        let number = RandomState::new().hash_one(dir).to_le_bytes();
        let owner = [&number[..], host.as_deref().unwrap_or_default().as_bytes()].concat();
        let lease = Lease { dir: dir.to_owned(), owner, is_held: Mutex::new(false) };
        let path = lease.path();
        // A lease that appears after this look is a rival's new one, and must stay.
        let was_there = path.exists();
        let mut found = status::read(&path)?;
        if found.is_none() && has_file_lock && was_there {
            thread::sleep(WRITING_TIME);
            found = status::read(&path)?;
        }
        let is_from_here = found
            .as_ref()
            .zip(host)
            .is_some_and(|(found, host)| found.bytes.get(number.len()..) == Some(host.as_bytes()));
        let heartbeat = dir.join(STATUS);
        let is_live = match &found {
            Some(found) => found.running,
            None => !has_file_lock && status::is_recent(&path),
        };
        if is_from_here {
            remove_if_present(&heartbeat)?;
        // The status counts too, since an older mbd that has the file lock keeps no lease.
        } else if is_live || status::is_of_another_live_process(&heartbeat)? {
            return Err(lease.refusal());
        }
        if was_there {
            remove_if_present(&path)?;
        }
        Ok(lease)
    }

    fn path(&self) -> PathBuf {
        self.dir.join(LEASE)
    }

    fn refusal(&self) -> Error {
        Error::Locked(self.dir.clone())
    }

    /// The lease's file, if it is still this owner's.
    fn open(&self) -> io::Result<Option<File>> {
        let mut file = match File::options().read(true).write(true).open(self.path()) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => file?,
        };
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(status::decode(&bytes).is_some_and(|found| found.bytes == self.owner).then_some(file))
    }

    /// Writes in place, which needs no free space and cannot hit a successor's file.
    fn renew(&self) -> Result<(), Error> {
        let (is_held, path) = (self.is_held.lock(), self.path());
        let file = self.open().context("read", &path)?.filter(|_| *is_held);
        let mut file = file.ok_or_else(|| self.refusal())?;
        let report = status::encode(&self.owner, true);
        file.rewind().and_then(|()| file.write_all(&report)).context("write to", &path)
    }

    fn remove(&self) -> io::Result<()> {
        let mut is_held = self.is_held.lock();
        let is_ours = std::mem::take(&mut *is_held) && self.open()?.is_some();
        if is_ours { fs::remove_file(self.path()) } else { Ok(()) }
    }
}

fn remove_if_present(path: &Path) -> Result<(), Error> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.context("remove", path),
    }
}

/// The machine's name, where a process cannot be looked up as on Linux. To be granted the file lock
/// on the machine of a lease's owner then shows that the owner has gone.
fn locking_host() -> Option<String> {
    #[cfg(not(target_os = "linux"))]
    return sysinfo::System::host_name().ok().filter(|name| !name.is_empty());
    #[cfg(target_os = "linux")]
    None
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

    #[test]
    fn a_kill_while_the_lease_is_made_keeps_nobody_out() {
        let dir = tempfile::tempdir().unwrap();
        File::create(dir.path().join(LEASE)).unwrap();
        assert!(Lock::take(dir.path()).is_ok());
    }

    #[test]
    fn an_owner_that_was_replaced_notices_and_leaves_its_successor_alone() {
        let dir = tempfile::tempdir().unwrap();
        let first = without_locks(dir.path()).unwrap();
        fs::remove_file(dir.path().join(LEASE)).unwrap();
        let second = without_locks(dir.path()).unwrap();
        assert!(matches!(first.confirm(), Err(Error::Locked(_))));
        drop(first);
        second.confirm().unwrap();
    }
}
