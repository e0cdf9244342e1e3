//! Making files survive a power cut, as far as the file system can.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// A new file in `dir`, with the usual permissions, that is removed unless it is published.
pub fn draft(dir: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(dir, |path| File::create_new(path))
}

/// Syncs a draft, and gives it the name `path` in the same folder, all at once.
pub fn publish(mut draft: NamedTempFile, path: &Path) -> io::Result<()> {
    sync(draft.as_file())?;
    // Unlike `persist`, this replaces a file that is open on Windows too.
    fs::rename(draft.path(), path)?;
    draft.disable_cleanup(true);
    sync_folder(folder_of(path))
}

/// Gives the file at `path` a new content, all at once.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut draft = draft(folder_of(path))?;
    draft.as_file_mut().write_all(content)?;
    publish(draft, path)
}

/// Syncs a file's content. It is no error if the file system has no way to.
pub fn sync(file: &File) -> io::Result<()> {
    or_plain_fsync(file.sync_data(), file)
}

/// Syncs the names in a folder. Only Unix can, and only in one that this user may list.
pub fn sync_folder(dir: &Path) -> io::Result<()> {
    match File::open(dir) {
        Ok(folder) if cfg!(unix) => or_plain_fsync(folder.sync_all(), &folder),
        _ => Ok(()),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|dir| !dir.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// On macOS the standard library syncs by `F_FULLFSYNC`, which network file systems refuse.
#[cfg(unix)]
fn or_plain_fsync(synced: io::Result<()>, file: &File) -> io::Result<()> {
    if !synced.as_ref().is_err_and(is_unsupported) {
        return synced;
    }
    let plain = rustix::fs::fsync(file).map_err(io::Error::from);
    plain.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

#[cfg(not(unix))]
fn or_plain_fsync(synced: io::Result<()>, _: &File) -> io::Result<()> {
    synced
}

/// Whether a call failed only because the file system does not offer it.
pub(crate) fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        // ENOTSUP and EOPNOTSUPP are different numbers on macOS.
        let refusals = [Errno::INVAL, Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY];
        if Errno::from_io_error(error).is_some_and(|errno| refusals.contains(&errno)) {
            return true;
        }
    }
    error.kind() == io::ErrorKind::Unsupported
}
