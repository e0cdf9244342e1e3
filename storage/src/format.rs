//! The bytes that journals and sorted files share: a header, then records of one size.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::entry::{Bound, Entry, MOST_EFFORT};
use crate::error::{Context, Error};

/// The version of the folder's layout and of every file in it.
pub(crate) const FORMAT: u32 = 1;
pub(crate) const HEADER: usize = 44;
pub(crate) const RECORD: usize = 28;

const MAGIC: [u8; 8] = *b"mbdbound";
/// The bytes of a record before its check bits: key, entry and effort.
const BODY: usize = 21;

pub(crate) type Record = [u8; RECORD];
/// A gap in a sorted file.
pub(crate) const GAP: Record = [0; RECORD];

/// What a bound's meaning depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Versions {
    pub key: u32,
    pub soundness: u32,
}

impl Versions {
    /// The check bits depend on the versions, so a record is void under any others.
    fn check(self, body: &[u8]) -> [u8; 8] {
        xxh3_64_with_seed(body, u64::from(self.key) << 32 | u64::from(self.soundness)).to_le_bytes()
    }

    pub fn encode(self, bound: Bound) -> Record {
        let mut record = GAP;
        record[..16].copy_from_slice(&bound.key.to_le_bytes());
        record[16..20].copy_from_slice(&bound.entry.to_bytes());
        record[20] = bound.effort;
        let check = self.check(&record[..BODY]);
        record[BODY..].copy_from_slice(&check[..RECORD - BODY]);
        record
    }

    /// The record's bound, unless it is damaged.
    pub fn decode(self, record: &Record) -> Option<Bound> {
        let (body, check) = record.split_at(BODY);
        let effort = body[20];
        (*check == self.check(body)[..RECORD - BODY] && usize::from(effort) <= MOST_EFFORT)
            .then(|| Bound { key: key_of(record), entry: Entry::from_bytes(&body[16..]), effort })
    }
}

/// A record's key, unchecked.
#[inline]
pub(crate) fn key_of(record: &Record) -> u128 {
    u128::from_le_bytes(record.as_chunks().0[0])
}

/// The start of a file of bounds. A journal leaves `homes` at zero.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    pub versions: Versions,
    /// The records that are not gaps. In a journal, those that had been synced.
    pub count: u64,
    /// The number of places over which the keys are spread.
    pub homes: u64,
}

impl Header {
    pub fn encode(self) -> Vec<u8> {
        let mut bytes = to_bytes(&(MAGIC, FORMAT, self));
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    fn decode(bytes: &[u8]) -> Option<Header> {
        let (body, check) = bytes.split_last_chunk()?;
        if xxh3_64(body).to_le_bytes() != *check {
            return None;
        }
        let (magic, format, header): ([u8; 8], u32, Header) = from_bytes(body)?;
        (magic == MAGIC && format == FORMAT).then_some(header)
    }
}

/// Reads from `offset`, whatever other threads do with the file.
pub(crate) fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<usize> {
    cfg_select! {
        unix => std::os::unix::fs::FileExt::read_at(file, bytes, offset),
        windows => std::os::windows::fs::FileExt::seek_read(file, bytes, offset),
        _ => Err(io::Error::other(format!("cannot read {} bytes of {file:?} at {offset}", bytes.len()))),
    }
}

/// A shared file, with a position of its own.
struct At {
    file: Arc<File>,
    offset: u64,
}

impl Read for At {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        read_at(&self.file, bytes, self.offset).inspect(|&count| self.offset += count as u64)
    }
}

/// Reads a file's records in order, without mapping it.
pub(crate) struct Reader {
    file: BufReader<At>,
    path: PathBuf,
}

impl Reader {
    pub fn new(file: Arc<File>, path: &Path) -> Result<(Reader, Option<Header>), Error> {
        let file = BufReader::with_capacity(64 << 10, At { file, offset: 0 });
        let mut reader = Reader { file, path: path.to_owned() };
        let header = reader.next::<HEADER>()?.and_then(|bytes| Header::decode(&bytes));
        Ok((reader, header))
    }

    /// The next `N` bytes, or `None` where fewer are left.
    pub fn next<const N: usize>(&mut self) -> Result<Option<[u8; N]>, Error> {
        let mut bytes = [0; N];
        match self.file.read_exact(&mut bytes) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(None),
            result => result.context("read", &self.path).map(|()| Some(bytes)),
        }
    }
}

/// Encodes with little-endian integers of fixed width.
pub(crate) fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, bincode::config::legacy())
        .expect("plain data always encodes")
}

pub(crate) fn from_bytes<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    bincode::serde::borrow_decode_from_slice(bytes, bincode::config::legacy())
        .ok()
        .map(|(value, _)| value)
}
