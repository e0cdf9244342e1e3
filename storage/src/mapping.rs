//! Memory-mapped files. This is the only module of the crate that holds `unsafe` code.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Write};
use std::ops::{Deref, DerefMut};
use std::path::Path;

use memmap2::{Mmap, MmapMut, MmapOptions};

use crate::durable::is_unsupported;
use crate::error::{Context, Error};

/// A call that needs a file system, which WebAssembly has not.
macro_rules! on_file_system {
    ($call:expr) => {
        cfg_select! {
            any(unix, windows) => $call,
            _ => io::Result::Err(io::ErrorKind::Unsupported.into()),
        }
    };
}

/// Zeroed bytes in a temporary file, which vanishes when this is dropped or the process dies.
#[derive(Debug)]
pub struct Scratch(MmapMut);

impl Scratch {
    /// Maps `bytes` bytes of a new file in `dir`.
    ///
    /// The blocks are allocated first, so a full disk is an error here and not a later SIGBUS.
    /// Where the file system cannot allocate blocks, they are all written, which takes time: then
    /// this gives `None` once `stopped` holds.
    pub fn unless(
        stopped: impl Fn() -> bool,
        dir: &Path,
        bytes: usize,
    ) -> Result<Option<Scratch>, Error> {
        const ACTION: &str = "allocate a temporary file in";
        let mut file = tempfile::tempfile_in(dir).context("create a temporary file in", dir)?;
        match on_file_system!(fs4::fs_std::FileExt::allocate(&file, bytes.max(1) as u64)) {
            Err(error) if is_unsupported(&error) => {
                let zeros = vec![0; bytes.clamp(1, 1 << 20)];
                for start in (0..bytes.max(1)).step_by(zeros.len()) {
                    if stopped() {
                        return Ok(None);
                    }
                    let length = zeros.len().min(bytes.max(1) - start);
                    file.write_all(&zeros[..length]).context(ACTION, dir)?;
                }
            }
            result => result.context(ACTION, dir)?,
        }
        // SAFETY: the file has no name and its only handle is dropped on return, so nothing but
        // this mapping can change or shorten it.
        let map = unsafe { MmapOptions::new().len(bytes).map_mut(&file) };
        map.map(Scratch).map(Some).context("map a temporary file in", dir)
    }
}

impl Deref for Scratch {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Scratch {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

/// The bytes that this user may still write to the file system that holds `dir`.
pub fn free_space(dir: &Path) -> Result<u64, Error> {
    on_file_system!(fs4::available_space(dir)).context("measure the free space of", dir)
}

/// Maps a published file of bounds for look-ups at random.
pub(crate) fn map_published(file: &File) -> io::Result<Mmap> {
    // SAFETY: a file is complete before it gets its name, and is never opened for writing again.
    // Removing or renaming it leaves the mapping intact.
    let map = unsafe { Mmap::map(file) }?;
    // This is only a hint: reading ahead would waste the page cache.
    #[cfg(unix)]
    let _ = map.advise(memmap2::Advice::Random);
    Ok(map)
}
