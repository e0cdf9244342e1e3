//! Reads a certificate one line at a time.

use std::io::{self, BufRead, BufReader, Read};

use flate2::read::MultiGzDecoder;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::limits::{self, LINE_BYTES};
use crate::strict::Object;
use crate::{Error, Excess, FORMAT, Line, VERSION};

/// The lines of a certificate after its header. It ends at the first error.
///
/// It tests syntax and limits. What the lines say, down to a vertex repeated in a list, is for a
/// checker to judge.
pub struct Reader<R: Read> {
    input: BufReader<MultiGzDecoder<Counted<R>>>,
    text: Vec<u8>,
    unpacked: u64,
    ended: bool,
}

/// What the first line says in every version.
#[derive(Deserialize)]
struct AnyHeader {
    format: String,
    version: u64,
}

/// The keys that it has in this one.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HeaderKeys {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(rename = "version")]
    _version: IgnoredAny,
}

impl<R: Read> Reader<R> {
    /// Reads the header.
    pub fn new(input: R) -> Result<Self, Error> {
        let input = BufReader::new(MultiGzDecoder::new(Counted { input, bytes: 0 }));
        let mut reader = Self { input, text: Vec::new(), unpacked: 0, ended: false };
        let text = reader.next_text()?.ok_or(Error::Header)?;
        let Object(AnyHeader { format, version }) =
            serde_json::from_slice(text).map_err(|_| Error::Header)?;
        if format == FORMAT && version > VERSION {
            return Err(Error::Newer(version));
        }
        match serde_json::from_slice::<HeaderKeys>(text) {
            Ok(_) if format == FORMAT && version == VERSION => Ok(reader),
            _ => Err(Error::Header),
        }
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

    fn next_line(&mut self) -> Result<Option<Line>, Error> {
        let Some(text) = self.next_text()? else {
            return Ok(None);
        };
        let line: Line = serde_json::from_slice(text)?;
        line.within_limits()?;
        Ok(Some(line))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Line, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let line = self.next_line().transpose();
        self.ended = !matches!(line, Some(Ok(_)));
        line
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
