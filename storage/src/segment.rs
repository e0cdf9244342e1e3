//! Immutable, sorted, memory-mapped files of bounds.
//!
//! Keys are uniform, so a key's size says where it belongs. Each record stands at that home or,
//! where smaller keys have taken it, just after them; a fifth of the places are gaps. A look-up
//! therefore reads a few neighbouring records and needs no index.

use std::fs::File;
use std::io::{BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use memmap2::Mmap;
use tempfile::NamedTempFile;

use crate::entry::{Bound, scale};
use crate::error::{Context, Error};
use crate::folder::{Folder, SORTED};
use crate::format::{GAP, HEADER, Header, RECORD, Reader, Versions, key_of};
use crate::mapping::map_published;

/// What a bound takes on disk, with its share of the gaps.
pub(crate) const BYTES_PER_BOUND: u64 = RECORD as u64 * 5 / 4;
/// A long file is synced this often as it grows, so that no single sync delays a stop.
const PLACES_PER_SYNC: u64 = 1 << 19;

fn home(key: u128, header: &Header) -> u64 {
    scale((key >> 64) as u64, header.homes)
}

pub(crate) struct Segment {
    pub path: PathBuf,
    pub header: Header,
    map: Mmap,
}

impl Segment {
    pub fn open(path: PathBuf, header: Header) -> Result<Segment, Error> {
        let map = File::open(&path).and_then(|file| map_published(&file)).context("map", &path)?;
        Ok(Segment { path, header, map })
    }

    pub fn bytes(&self) -> u64 {
        self.map.len() as u64
    }

    pub fn is_truncated(&self) -> bool {
        self.bytes() < HEADER as u64 + self.header.homes * RECORD as u64
    }

    /// The bound on `key`. A damaged record is a miss.
    #[inline]
    pub fn get(&self, key: u128) -> Option<Bound> {
        let records = self.map.get(HEADER..)?.as_chunks::<RECORD>().0;
        let from_home = records.get(home(key, &self.header) as usize..)?;
        let record = from_home.iter().find(|&record| key_of(record) >= key || *record == GAP)?;
        if key_of(record) == key { self.header.versions.decode(record) } else { None }
    }

    /// Reads the file from start to end, past the mapping, so that it does not become resident.
    pub fn scan(&self) -> Result<Scan, Error> {
        let (reader, _) = Reader::open(&self.path)?;
        Ok(Scan { reader, header: self.header, last: None, seen: 0 })
    }
}

/// A file's intact bounds, by rising key.
pub(crate) struct Scan {
    reader: Reader,
    header: Header,
    last: Option<u128>,
    seen: u64,
}

impl Scan {
    pub fn next(&mut self) -> Result<Option<Bound>, Error> {
        while let Some(record) = self.reader.next()? {
            if record != GAP
                && let Some(bound) = self.header.versions.decode(&record)
                && self.last < Some(bound.key)
            {
                self.last = Some(bound.key);
                self.seen += 1;
                return Ok(Some(bound));
            }
        }
        Ok(None)
    }

    /// At the end, whether any bound was missing.
    pub fn found_damage(&self) -> bool {
        self.seen != self.header.count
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
        Segment::open(path, header).map(Some)
    }

    fn skip_to(&mut self, place: u64) -> Result<(), Error> {
        (self.places..place).try_for_each(|_| self.put(&GAP))
    }

    fn put(&mut self, record: &[u8]) -> Result<(), Error> {
        self.places += 1;
        if self.places.is_multiple_of(PLACES_PER_SYNC) {
            self.out.get_ref().as_file().sync_data().context("write to", &self.folder.path)?;
        }
        self.out.write_all(record).context("write to", &self.folder.path)
    }
}
