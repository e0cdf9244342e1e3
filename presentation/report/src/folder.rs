//! A folder that a command fills when its work is done.

use std::path::{self, Component, Path, PathBuf};
use std::{fs, io};

use mbd_runner::Error;
use tempfile::TempDir;

/// The prefix of the hidden folder in which the files are made.
const DRAFT: &str = ".mbd-draft";

pub fn draft_in(dir: &Path) -> io::Result<TempDir> {
    TempDir::with_prefix_in(DRAFT, dir)
}

/// Whether it holds nothing but drafts.
pub fn is_empty(dir: &Path) -> io::Result<bool> {
    fs::read_dir(dir)?.try_fold(true, |is_empty, entry| {
        Ok(is_empty && entry?.file_name().to_string_lossy().starts_with(DRAFT))
    })
}

/// Finds out at once whether `files` can be written in `dir`, and leaves nothing behind. It must be
/// new, empty or an earlier one of this `kind`. `others` are the paths that the same run writes.
///
/// Returns the nearest folder on the way there that exists.
pub fn admit<'a>(
    dir: &Path,
    kind: &str,
    is_earlier: bool,
    files: impl Iterator<Item = &'a Path>,
    others: &[Option<&Path>],
) -> Result<PathBuf, Error> {
    let unwritable = |cause| Error::unwritable(dir, cause);
    let (existing, real) = resolve(dir).map_err(unwritable)?;
    for &other in others.iter().flatten() {
        let (_, its) = resolve(other).map_err(|cause| Error::unwritable(other, cause))?;
        if its.starts_with(&real) || real.starts_with(its) {
            let why = format!("it overlaps {}; give the {kind} its own folder", other.display());
            return Err(Error::unwritable(dir, why));
        }
    }
    if !existing.is_dir() {
        return Err(Error::unwritable(dir, format!("{} is not a folder", existing.display())));
    }
    draft_in(&existing).map_err(unwritable)?;
    if existing != real {
        return Ok(existing);
    }
    if !is_earlier && !is_empty(&real).map_err(unwritable)? {
        let why = format!("it is not empty and is not a {kind}; name a new or empty folder");
        return Err(Error::unwritable(dir, why));
    }
    for path in files.map(|file| dir.join(file)) {
        if path.exists() && !path.is_file() {
            return Err(Error::unwritable(&path, "it is not an ordinary file"));
        }
        if let Some(folder) = path.ancestors().skip(1).find(|folder| folder.exists()) {
            draft_in(folder).map_err(|cause| Error::unwritable(folder, cause))?;
        }
    }
    Ok(existing)
}

/// The longest start of a path that exists, and the whole path, both without links and dots.
fn resolve(path: &Path) -> io::Result<(PathBuf, PathBuf)> {
    let (mut existing, mut real) = (PathBuf::new(), PathBuf::new());
    for part in path::absolute(path)?.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
        }
        match real.symlink_metadata() {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
            _ if matches!(part, Component::Prefix(_)) => {}
            _ => {
                real = real.canonicalize()?;
                existing.clone_from(&real);
            }
        }
    }
    Ok((existing, real))
}
