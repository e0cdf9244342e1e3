//! Reads a certificate one line at a time.

use std::io::{self, BufRead, BufReader, Read};

use flate2::read::MultiGzDecoder;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::limits::{self, LINE_BYTES};
use crate::strict::Object;
use crate::version::{LAST, NAMED_THEOREMS, THEOREMS};
use crate::{Excess, FORMAT, Line, Version, theorem};

/// A fault in a file's packing or syntax.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The bytes could not be read, or are not whole gzip members.
    #[error("cannot unpack the file: {0}")]
    Unpack(#[from] io::Error),
    /// The first line is not the header.
    #[error("this is not an mbd certificate")]
    Header,
    /// The header names a version that is not the reader's.
    #[error("the certificate has version {}{}", .0, later(*.0))]
    Newer(u64),
    /// A claim is about a game that the file's version lacks.
    #[error("a claim about the resolving game needs version 5")]
    Resolving,
    /// The last line has no line feed.
    #[error("the line is cut short")]
    Unfinished,
    /// A line is not a lemma or a claim.
    #[error("the line is malformed: {0}")]
    Syntax(#[from] serde_json::Error),
    /// One of the format's limits is passed.
    #[error(transparent)]
    Limit(#[from] Excess),
}

fn later(version: u64) -> String {
    match version {
        NAMED_THEOREMS | THEOREMS => {
            ": it proves theorems for every n, and no single values".to_owned()
        }
        _ => format!(", which is newer than this program's {LAST}"),
    }
}

/// The lines of a certificate of single values after its header. It ends at the first error.
///
/// It tests syntax and limits. What the lines say, down to a vertex repeated in a list, is for a
/// checker to judge.
pub struct Reader<R: Read> {
    lines: Unpacker<R>,
    version: Version,
}

impl<R: Read> Reader<R> {
    /// Reads the header.
    pub fn new(input: R) -> Result<Self, Error> {
        match AnyReader::new(input)? {
            AnyReader::Claims(reader) => Ok(reader),
            AnyReader::Theorems(reader) => Err(Error::Newer(reader.version)),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Line, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.lines.next(|line: &Line| {
            line.within_limits()?;
            if line.is_claim() && line.version() > self.version {
                Err(Error::Resolving)
            } else {
                Ok(())
            }
        })
    }
}

/// The lines of a certificate of theorems after its header. It ends at the first error.
///
/// It tests syntax and the limits on each line. What the lines say is for a checker to judge.
pub struct TheoremReader<R: Read> {
    lines: Unpacker<R>,
    version: u64,
}

impl<R: Read> TheoremReader<R> {
    /// Reads the header.
    pub fn new(input: R) -> Result<Self, theorem::Error> {
        match AnyReader::new(input)? {
            AnyReader::Theorems(reader) => Ok(reader),
            AnyReader::Claims(_) => Err(theorem::Error::Older),
        }
    }
}

impl<R: Read> Iterator for TheoremReader<R> {
    type Item = Result<theorem::Line, theorem::Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.lines.next(|line: &theorem::Line| {
            line.within_limits()?;
            line.within_version(self.version)
        })
    }
}

/// The reader that a certificate's version calls for.
pub enum AnyReader<R: Read> {
    /// Version 1, 3 or 5. Version 1 is read by the rules of version 3, as its files have used them.
    Claims(Reader<R>),
    /// Version 2 or 4.
    Theorems(TheoremReader<R>),
}

/// What the first line says in every version.
#[derive(Deserialize)]
struct AnyHeader {
    format: String,
    version: u64,
}

/// The keys that it has in those that are known.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HeaderKeys {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(rename = "version")]
    _version: IgnoredAny,
}

impl<R: Read> AnyReader<R> {
    /// Reads the header.
    pub fn new(input: R) -> Result<Self, Error> {
        let input = BufReader::new(MultiGzDecoder::new(Counted { input, bytes: 0 }));
        let mut lines = Unpacker { input, text: Vec::new(), unpacked: 0, ended: false };
        let text = lines.next_text()?.ok_or(Error::Header)?;
        let Object(AnyHeader { format, version }) =
            serde_json::from_slice(text).map_err(|_| Error::Header)?;
        let is_plain = serde_json::from_slice::<HeaderKeys>(text).is_ok();
        match version {
            _ if format != FORMAT => Err(Error::Header),
            1 | 3 if is_plain => Ok(Self::Claims(Reader { lines, version: Version::Three })),
            5 if is_plain => Ok(Self::Claims(Reader { lines, version: Version::Five })),
            NAMED_THEOREMS | THEOREMS if is_plain => {
                Ok(Self::Theorems(TheoremReader { lines, version }))
            }
            ..=LAST => Err(Error::Header),
            _ => Err(Error::Newer(version)),
        }
    }
}

/// The lines of a file of any version.
struct Unpacker<R: Read> {
    input: BufReader<MultiGzDecoder<Counted<R>>>,
    text: Vec<u8>,
    unpacked: u64,
    ended: bool,
}

impl<R: Read> Unpacker<R> {
    /// The next line, if it passes `test` and no line has failed before.
    fn next<L: DeserializeOwned, E: From<Error>>(
        &mut self,
        test: impl FnOnce(&L) -> Result<(), E>,
    ) -> Option<Result<L, E>> {
        if self.ended {
            return None;
        }
        let line = self.next_text().transpose().map(|text| {
            let line = serde_json::from_slice(text?).map_err(Error::from)?;
            test(&line).map(|()| line)
        });
        self.ended = !matches!(line, Some(Ok(_)));
        line
    }

    fn next_text(&mut self) -> Result<Option<&[u8]>, Error> {
        self.text.clear();
        let mut bounded = self.input.by_ref().take(LINE_BYTES as u64 + 1);
        self.unpacked += bounded.read_until(b'\n', &mut self.text)? as u64;
        match self.text.split_last() {
            None => Ok(None),
            Some((b'\n', text)) => {
                limits::file(self.input.get_ref().get_ref().bytes, self.unpacked)?;
                Ok(Some(text))
            }
            Some(_) if self.text.len() > LINE_BYTES => Err(Excess::Line.into()),
            Some(_) => Err(Error::Unfinished),
        }
    }
}

/// Counts the packed bytes.
struct Counted<R> {
    input: R,
    bytes: u64,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.input.read(buffer)?;
        self.bytes += bytes as u64;
        Ok(bytes)
    }
}
