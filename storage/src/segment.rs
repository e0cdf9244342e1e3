//! Immutable, sorted files of bounds.
//!
//! Keys are uniform, so a key's size says where it belongs. Each record stands at that home or,
//! where smaller keys have taken it, just after them; a fifth of the places are gaps. A look-up
//! therefore reads a few neighbouring records and needs no index. It reads them from a mapping
//! where the memory budget has room for the whole file, and otherwise with one system call.

use std::fs::File;
use std::io::{BufWriter, Seek, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use memmap2::Mmap;
use tempfile::NamedTempFile;

use crate::entry::{Bound, scale};
use crate::error::{Context, Error};
use crate::folder::{Folder, SORTED};
use crate::format::{GAP, HEADER, Header, RECORD, Reader, Versions, key_of, read_at};
use crate::mapping::map_published;

/// What a bound takes on disk, with its share of the gaps.
pub(crate) const BYTES_PER_BOUND: u64 = RECORD as u64 * 5 / 4;
/// A long file is synced this often as it grows, so that no single sync delays a stop.
const PLACES_PER_SYNC: u64 = 1 << 19;
/// The records that one system call fetches.
const WINDOW: usize = 16;
/// A look-up gives up after this many gaps and damaged records.
const PATIENCE: u32 = 64;

fn home(key: u128, header: &Header) -> u64 {
    scale((key >> 64) as u64, header.homes)
}

pub(crate) struct Segment {
    pub path: PathBuf,
    pub header: Header,
    pub bytes: u64,
    file: Arc<File>,
    map: Option<Mmap>,
    damaged: AtomicBool,
}

impl Segment {
    pub fn new(file: Arc<File>, path: PathBuf, header: Header) -> Result<Segment, Error> {
        let bytes = file.metadata().context("read", &path)?.len();
        let records = bytes.saturating_sub(HEADER as u64);
        let cut =
            records / (RECORD as u64) < header.homes || !records.is_multiple_of(RECORD as u64);
        Ok(Segment { path, header, bytes, file, map: None, damaged: cut.into() })
    }

    /// The same file, with or without a mapping. Look-ups still work if the system refuses one.
    pub fn mapped(self: &Arc<Self>, wanted: bool) -> Arc<Segment> {
        if wanted == self.map.is_some() {
            return self.clone();
        }
        Arc::new(Segment {
            path: self.path.clone(),
            file: self.file.clone(),
            map: wanted.then(|| map_published(&self.file).ok()).flatten(),
            damaged: self.is_damaged().into(),
            ..**self
        })
    }

    /// Whether the file's length, or a look-up, has shown damage.
    pub fn is_damaged(&self) -> bool {
        self.damaged.load(Ordering::Relaxed)
    }

    /// The bound on `key`. A damaged record is a miss.
    #[inline]
    pub fn get(&self, key: u128) -> Option<Bound> {
        let mut offset = HEADER as u64 + home(key, &self.header) * RECORD as u64;
        let mut patience = PATIENCE;
        if let Some(map) = &self.map {
            return self.search(map.get(offset as usize..)?, key, &mut patience).break_value()?;
        }
        let mut window = [0; WINDOW * RECORD];
        loop {
            let Ok(count) = read_at(&self.file, &mut window, offset) else {
                self.damaged.store(true, Ordering::Relaxed);
                return None;
            };
            match self.search(&window[..count], key, &mut patience) {
                ControlFlow::Break(found) => return found,
                ControlFlow::Continue(()) if count < window.len() => return None,
                ControlFlow::Continue(()) => offset += count as u64,
            }
        }
    }

    /// Only an intact record ends the search, so a bad or zeroed one hides none of its neighbours.
    #[inline]
    fn search(&self, bytes: &[u8], key: u128, patience: &mut u32) -> ControlFlow<Option<Bound>> {
        for record in bytes.as_chunks::<RECORD>().0 {
            if *record != GAP {
                match self.header.versions.decode(record) {
                    Some(_) if key_of(record) < key => continue,
                    Some(bound) => return ControlFlow::Break((bound.key == key).then_some(bound)),
                    None => self.damaged.store(true, Ordering::Relaxed),
                }
            }
            *patience -= 1;
            if *patience == 0 {
                return ControlFlow::Break(None);
            }
        }
        ControlFlow::Continue(())
    }

    /// Reads the file from start to end, past the mapping, so that it does not become resident.
    pub fn scan(&self) -> Result<Scan, Error> {
        let (reader, header) = Reader::new(self.file.clone(), &self.path)?;
        let damaged = header.is_none() || self.is_damaged();
        Ok(Scan { reader, header: self.header, last: None, seen: 0, damaged })
    }
}

/// A file's intact bounds, by rising key.
pub(crate) struct Scan {
    reader: Reader,
    header: Header,
    last: Option<u128>,
    seen: u64,
    damaged: bool,
}

impl Scan {
    pub fn next(&mut self) -> Result<Option<Bound>, Error> {
        while let Some(record) = self.reader.next()? {
            if record == GAP {
                continue;
            }
            match self.header.versions.decode(&record) {
                Some(bound) if self.last < Some(bound.key) => {
                    self.last = Some(bound.key);
                    self.seen += 1;
                    return Ok(Some(bound));
                }
                _ => self.damaged = true,
            }
        }
        Ok(None)
    }

    /// At the end, whether any record was bad or missing.
    pub fn found_damage(&self) -> bool {
        self.damaged || self.seen != self.header.count
    }
}

/// Writes a new file.
pub(crate) struct Builder<'a> {
    folder: &'a Folder,
    out: BufWriter<NamedTempFile>,
    header: Header,
    places: u64,
}

impl<'a> Builder<'a> {
    /// Starts a file for at most `count` bounds.
    pub fn new(folder: &'a Folder, versions: Versions, count: u64) -> Result<Builder<'a>, Error> {
        let header = Header { versions, count: 0, homes: count + count / 4 };
        let mut out = BufWriter::with_capacity(256 << 10, folder.draft()?);
        out.write_all(&header.encode()).context("write to", &folder.path)?;
        Ok(Builder { folder, out, header, places: 0 })
    }

    /// Adds a bound whose key is above all before it.
    pub fn push(&mut self, bound: Bound) -> Result<(), Error> {
        self.skip_to(home(bound.key, &self.header))?;
        self.header.count += 1;
        self.put(&self.header.versions.encode(bound))
    }

    /// Publishes the file, unless it holds nothing.
    pub fn finish(mut self) -> Result<Option<Segment>, Error> {
        if self.header.count == 0 {
            return Ok(None);
        }
        self.skip_to(self.header.homes)?;
        let Builder { folder, mut out, header, .. } = self;
        let dir: &Path = &folder.path;
        out.rewind().and_then(|()| out.write_all(&header.encode())).context("write to", dir)?;
        let draft =
            out.into_inner().map_err(|failure| failure.into_error()).context("write to", dir)?;
        let path = folder.fresh_name(SORTED);
        folder.publish(draft, &path)?;
        let file = File::open(&path).context("open", &path)?;
        Segment::new(Arc::new(file), path, header).map(Some)
    }

    fn skip_to(&mut self, place: u64) -> Result<(), Error> {
        (self.places..place).try_for_each(|_| self.put(&GAP))
    }

    fn put(&mut self, record: &[u8]) -> Result<(), Error> {
        self.places += 1;
        if self.places.is_multiple_of(PLACES_PER_SYNC) {
            crate::durable::sync(self.out.get_ref().as_file())
                .context("write to", &self.folder.path)?;
        }
        self.out.write_all(record).context("write to", &self.folder.path)
    }
}
