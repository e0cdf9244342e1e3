//! The append-only log of records.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::durable;
use crate::error::{Context, Error};
use crate::files::{LOG, LOG_LENGTH, read_if_present};
use crate::folder::Folder;
use crate::format::{from_bytes, to_bytes};
use crate::frame::{Frame, HEAD, frame, unframe, whole};

/// What a log holds.
#[derive(Default)]
pub(crate) struct Contents {
    pub records: Vec<Vec<u8>>,
    pub warnings: Vec<String>,
    /// Where an unfinished last frame begins.
    pub torn_at: Option<u64>,
    /// Whether bytes that were once synced are missing from the end.
    is_cut: bool,
}

/// The length that the log is known to have reached, without which a cut would go unnoticed.
fn stated_length(dir: &Path) -> Result<u64, Error> {
    let bytes = read_if_present(&dir.join(LOG_LENGTH))?.unwrap_or_default();
    Ok(whole(&bytes).and_then(from_bytes).unwrap_or(0))
}

pub(crate) fn read(dir: &Path) -> Result<Contents, Error> {
    let path = dir.join(LOG);
    let before = stated_length(dir)?;
    let bytes = read_if_present(&path)?.unwrap_or_default();
    // Meanwhile, a writer may have lengthened the log, or replaced it by a shorter one.
    let stated = before.min(stated_length(dir)?);
    let mut contents = Contents { is_cut: stated > bytes.len() as u64, ..Contents::default() };
    let damage = |from: usize, to: usize| {
        format!(
            "{} is damaged in bytes {from} to {to}; what was recorded there is skipped, and the rest is intact",
            path.display()
        )
    };
    let (mut at, mut good_end) = (0, 0);
    while at < bytes.len() {
        let Some(record) = whole(&bytes[at..]) else {
            at += 1;
            continue;
        };
        if good_end < at {
            contents.warnings.push(damage(good_end, at));
        }
        contents.records.push(record.to_vec());
        at += HEAD + record.len();
        good_end = at;
    }
    if good_end < bytes.len() {
        match unframe(&bytes[good_end..]) {
            Frame::Torn => contents.torn_at = Some(good_end as u64),
            _ => contents.warnings.push(damage(good_end, bytes.len())),
        }
    }
    if contents.is_cut {
        contents.warnings.push(format!(
            "{} is damaged: it was cut from {stated} to {} bytes, and what was recorded there is lost",
            path.display(),
            bytes.len()
        ));
    }
    Ok(contents)
}

/// The writer's end of the log.
pub(crate) struct Log {
    file: File,
    path: PathBuf,
}

impl Log {
    /// Reads the log and cuts off a torn tail. Damaged bytes stay where they are.
    pub fn open(folder: &Folder) -> Result<(Log, Contents), Error> {
        let mut contents = read(&folder.path)?;
        let path = folder.path.join(LOG);
        let is_new = !path.exists();
        let file =
            File::options().append(true).create(true).open(&path).context("write to", &path)?;
        if is_new {
            folder.sync()?;
        }
        if let Some(length) = contents.torn_at {
            if contents.is_cut {
                contents.warnings.push(folder.keep_copy(&path)?);
            }
            folder.lock.confirm()?;
            shorten(&path, length).context("shorten", &path)?;
            let warning =
                format!("{} ended in an unfinished record, which is dropped", path.display());
            contents.warnings.push(warning);
        }
        let log = Log { file, path };
        log.state_length();
        Ok((log, contents))
    }

    /// Notes the log's length. A failure is harmless, since a lower or damaged figure hides no record.
    fn state_length(&self) {
        let _ = self.file.metadata().and_then(|log| {
            let path = self.path.with_file_name(LOG_LENGTH);
            let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
            file.write_all(&frame(&to_bytes(&log.len())))
        });
    }

    /// Replaces all the frames at once. If the old log is damaged, says where it is kept.
    pub fn replace(&mut self, folder: &Folder, frames: &[u8]) -> Result<Option<String>, Error> {
        let is_damaged = !read(&folder.path)?.warnings.is_empty();
        let warning = is_damaged.then(|| folder.keep_copy(&self.path)).transpose()?;
        folder.replace(LOG_LENGTH, &frame(&to_bytes(&0u64)))?;
        let replaced = folder.replace(LOG, frames);
        // Even after a failure, the name may belong to the new file.
        self.file =
            File::options().append(true).open(&self.path).context("write to", &self.path)?;
        self.state_length();
        replaced.map(|()| warning)
    }

    /// Appends frames and syncs them. A failed write leaves the log as it was.
    pub fn append(&mut self, folder: &Folder, frames: &[u8]) -> Result<(), Error> {
        folder.lock.confirm()?;
        let length = self.file.metadata().context("read", &self.path)?.len();
        let written = self.file.write_all(frames).and_then(|()| durable::sync(&self.file));
        if written.is_err() {
            // If this fails too, readers still step over the broken frame.
            let _ = shorten(&self.path, length);
        }
        written.context("write to", &self.path)?;
        // A writer that took over meanwhile may have replaced the log, so this one reports no success.
        folder.lock.confirm().map(|()| self.state_length())
    }
}

/// Windows cannot shorten a file through a handle that only appends.
fn shorten(path: &Path, length: u64) -> io::Result<()> {
    File::options().write(true).open(path)?.set_len(length)
}
