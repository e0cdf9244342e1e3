//! The store's folder: the names in it, how it is recognised, and how files are put in place.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::durable;
use crate::error::{Context, Error};
use crate::files::{CERTIFICATES, LEASE, LOCK, LOG, read_if_present};
use crate::format::FORMAT;
use crate::lock::Lock;

const MARKER: &str = "format";
const MARKER_PREFIX: &str = "mbd store format ";

/// The extensions of the numbered files.
pub(crate) const JOURNAL: &str = "journal";
pub(crate) const SORTED: &str = "bounds";
pub(crate) const UNFINISHED: &str = "tmp";
pub(crate) const DAMAGED: &str = "damaged";

/// A file in the folder.
pub(crate) struct Listed {
    pub path: PathBuf,
    pub bytes: u64,
}

impl Listed {
    fn number(&self) -> Option<u32> {
        self.path.file_stem()?.to_str()?.parse().ok()
    }

    /// Whether this is one of the store's numbered files, with that extension.
    pub fn is(&self, extension: &str) -> bool {
        self.number().is_some() && self.path.extension().is_some_and(|found| found == extension)
    }

    pub fn holds_bounds(&self) -> bool {
        self.is(JOURNAL) || self.is(SORTED)
    }
}

/// The folder's files by name, less any that a writer removes meanwhile. The certificates count as one.
pub(crate) fn list(dir: &Path) -> Result<Vec<Listed>, Error> {
    let mut files = Vec::new();
    for entry in fs::read_dir(dir).context("list", dir)? {
        let entry = entry.context("list", dir)?;
        if let Ok(metadata) = entry.metadata() {
            let bytes = match metadata.is_dir() && entry.file_name() == CERTIFICATES {
                true => list(&entry.path())?.iter().map(|file| file.bytes).sum(),
                false => metadata.len(),
            };
            files.push(Listed { path: entry.path(), bytes });
        }
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(files)
}

/// Whether `dir` is a store that this release reads (true), or a place to make one (false).
pub(crate) fn is_store(dir: &Path) -> Result<bool, Error> {
    let files = match list(dir) {
        Err(Error::Io { cause, .. }) if cause.kind() == ErrorKind::NotFound => return Ok(false),
        Err(Error::Io { cause, .. }) if cause.kind() == ErrorKind::NotADirectory => {
            return Err(Error::NotAFolder(dir.to_owned()));
        }
        result => result?,
    };
    let marker = dir.join(MARKER);
    let text = if marker.is_file() { read_if_present(&marker)? } else { None };
    let stated = text.and_then(|text| {
        str::from_utf8(&text).ok()?.strip_prefix(MARKER_PREFIX)?.trim().parse().ok()
    });
    let has = |name| files.iter().any(|file| file.path.ends_with(name));
    // A creation that was cut short leaves the lock, and perhaps a lease and an unfinished marker.
    let is_leftover = |file: &Listed| {
        file.path.ends_with(LOCK)
            || (has(LOCK) && (file.is(UNFINISHED) || file.path.with_extension("").ends_with(LEASE)))
    };
    match stated {
        Some(FORMAT) => Ok(true),
        Some(found) if found > FORMAT => {
            Err(Error::Newer { path: dir.to_owned(), found, known: FORMAT })
        }
        _ if files.iter().all(is_leftover) => Ok(false),
        _ if has(LOCK) || has(LOG) => Err(Error::Damaged(marker)),
        _ => Err(Error::Foreign(dir.to_owned())),
    }
}

/// A store's folder, locked for writing.
pub(crate) struct Folder {
    pub path: PathBuf,
    pub lock: Lock,
    next_number: AtomicU64,
}

impl Folder {
    /// Creates the store if need be, takes its lock, and clears away unfinished files.
    pub fn lock(dir: &Path) -> Result<Folder, Error> {
        let existed = is_store(dir)?;
        fs::create_dir_all(dir).context("create", dir)?;
        let lock = Lock::take(dir)?;
        let files = list(dir)?;
        for file in files.iter().filter(|file| file.is(UNFINISHED)) {
            fs::remove_file(&file.path).context("remove", &file.path)?;
        }
        let last = files.iter().filter_map(Listed::number).max().unwrap_or(0);
        let folder =
            Folder { path: dir.to_owned(), lock, next_number: AtomicU64::new(u64::from(last) + 1) };
        if !existed {
            folder.replace(MARKER, format!("{MARKER_PREFIX}{FORMAT}\n").as_bytes())?;
            sync_folder(&dir.join(".."))?;
        }
        Ok(folder)
    }

    /// A name that no file has.
    pub fn fresh_name(&self, extension: &str) -> PathBuf {
        let number = self.next_number.fetch_add(1, Ordering::Relaxed);
        self.path.join(format!("{number:08}.{extension}"))
    }

    /// A new file that is removed unless it is published.
    pub fn draft(&self) -> Result<tempfile::NamedTempFile, Error> {
        let path = self.fresh_name(UNFINISHED);
        let file = File::create_new(&path).context("create", &path)?;
        let name = tempfile::TempPath::try_from_path(&path).context("create", &path)?;
        Ok(tempfile::NamedTempFile::from_parts(file, name))
    }

    /// Syncs a draft and gives it its name.
    pub fn publish(&self, draft: tempfile::NamedTempFile, path: &Path) -> Result<(), Error> {
        self.lock.confirm()?;
        durable::publish(draft, path).context("write to", path)
    }

    /// Gives the file of this name a new content, all at once.
    pub fn replace(&self, name: &str, content: &[u8]) -> Result<(), Error> {
        let (mut draft, path) = (self.draft()?, self.path.join(name));
        draft.as_file_mut().write_all(content).context("write to", &path)?;
        self.publish(draft, &path)
    }

    /// Copies a damaged file that is about to be changed, and words the warning.
    pub fn keep_copy(&self, path: &Path) -> Result<String, Error> {
        let (draft, kept) = (self.draft()?, self.fresh_name(DAMAGED));
        fs::copy(path, draft.path()).context("copy", path)?;
        self.publish(draft, &kept)?;
        Ok(format!("the damaged {} is kept as {}", path.display(), kept.display()))
    }

    /// Makes the folder's names survive a power cut.
    pub fn sync(&self) -> Result<(), Error> {
        sync_folder(&self.path)
    }

    /// Renames a damaged file so that it is kept but no longer read, and words the warning.
    pub fn set_aside(&self, path: &Path) -> Result<String, Error> {
        let kept = self.fresh_name(DAMAGED);
        fs::rename(path, &kept).context("rename", path)?;
        Ok(format!(
            "{} is damaged, and is kept as {}; the bounds lost with it will be proved again",
            path.display(),
            kept.display()
        ))
    }
}

pub(crate) fn sync_folder(dir: &Path) -> Result<(), Error> {
    durable::sync_folder(dir).context("sync", dir)
}
