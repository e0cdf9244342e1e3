//! Putting new output in the place of old, which is kept under a numbered name unless nothing in it
//! would be lost.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use mbd_storage::durable;
use xxhash_rust::xxh3::Xxh3;

use crate::implied::Statements;

/// Hears, in a sentence, where an earlier file is kept.
pub type Tell<'a> = &'a mut dyn FnMut(&str);

/// Moves the file `draft` to `path`, in the same file system.
///
/// # Errors
/// If the file system refuses. What was at `path` is then still there, or `tell` has been told.
pub fn replace(draft: &Path, path: &Path, tell: Tell) -> io::Result<()> {
    durable::sync(&File::options().append(true).open(draft)?)?;
    let mut kept = None;
    if fs::metadata(path).is_ok_and(|old| old.len() > 0) && !is_within(path, draft) {
        let copy = free_name(path, |name| File::create_new(name).map(drop))?;
        fs::rename(path, &copy).inspect_err(|_| drop(fs::remove_file(&copy)))?;
        kept = Some(copy);
    }
    let placed = fs::rename(draft, path)
        .and_then(|()| durable::sync_folder(Path::new(".").join(path).parent().unwrap_or(path)));
    // Large certificates take long to read, so the new one is made safe first.
    if let Some(copy) = kept
        && !(placed.is_ok() && is_implied(&[&copy], &[path]) && fs::remove_file(&copy).is_ok())
    {
        let mut earlier = numbered_names(path).take_while(|name| *name != copy);
        let twin = earlier.find(|name| is_within(&copy, name) && name.is_file());
        tell(&kept_as(path, &twin.filter(|_| fs::remove_file(&copy).is_ok()).unwrap_or(copy)));
    }
    placed
}

/// Puts the certificates `new` in `folder`, in place of `old`, which lie there. Those are kept in a
/// numbered folder beside it, unless the new ones prove as much.
pub fn replace_certificates(
    new: &[PathBuf],
    old: &[PathBuf],
    folder: &Path,
    tell: Tell,
) -> io::Result<()> {
    let move_to = |folder: &Path, files: &[PathBuf]| {
        let name = |file: &Path| folder.join(file.file_name().unwrap_or_default());
        files.iter().try_for_each(|file| fs::rename(file, name(file)))
    };
    if old.is_empty() || is_implied(old, new) {
        old.iter().try_for_each(fs::remove_file)?;
    } else {
        let copy = free_name(folder, |name| fs::create_dir(name))?;
        tell(&kept_as(folder, &copy));
        move_to(&copy, old)?;
    }
    move_to(folder, new)
}

fn kept_as(path: &Path, copy: &Path) -> String {
    format!("the earlier {} is kept as {}", path.display(), copy.display())
}

fn is_implied(old: &[impl AsRef<Path>], new: &[impl AsRef<Path>]) -> bool {
    Statements::of(old).is_some_and(|old| Statements::of(new).is_some_and(|new| new.imply(&old)))
}

/// Whether `new` has the bytes of `old` or, for JSON Lines, each of its lines.
fn is_within(old: &Path, new: &Path) -> bool {
    let compare = || -> io::Result<bool> {
        if old.extension().is_some_and(|extension| extension == "jsonl") {
            let new = fs::read_to_string(new)?;
            let lines: HashSet<_> = new.lines().collect();
            return Ok(fs::read_to_string(old)?.lines().all(|line| lines.contains(line)));
        }
        Ok(fs::metadata(old)?.len() == fs::metadata(new)?.len()
            && fingerprint(old)? == fingerprint(new)?)
    };
    compare().unwrap_or(false)
}

/// Tells files apart by their content.
pub(crate) fn fingerprint(path: &Path) -> io::Result<String> {
    let mut hash = Xxh3::new();
    io::copy(&mut File::open(path)?, &mut hash)?;
    Ok(format!("{:032x}", hash.digest128()))
}

/// For `proof.cert`: `proof.1.cert`, `proof.2.cert`, and so on.
fn numbered_names(path: &Path) -> impl Iterator<Item = PathBuf> {
    (1u64..).map(|number| {
        let name = path.with_extension(number.to_string());
        name.with_added_extension(path.extension().unwrap_or_default())
    })
}

/// The first numbered name that `create` finds free, and so takes before another process can.
fn free_name(path: &Path, create: fn(&Path) -> io::Result<()>) -> io::Result<PathBuf> {
    let attempt = |name: PathBuf| match create(&name) {
        Err(cause) if cause.kind() == ErrorKind::AlreadyExists => None,
        created => Some(created.map(|()| name)),
    };
    numbered_names(path).find_map(attempt).expect("the numbers have no end")
}
