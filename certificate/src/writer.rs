//! Writes a certificate one line at a time.

use std::io::{self, Seek, SeekFrom, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use crate::limits::LINE_BYTES;
use crate::version::SHORT_LINE;
use crate::{Excess, FORMAT, Line, Version};

/// Text is packed in batches of about this many bytes.
const BATCH: usize = 1 << 16;

impl Line {
    /// Appends the line's JSON and a line feed.
    pub fn encode(&self, out: &mut Vec<u8>) {
        encode(self, out);
    }
}

fn encode(line: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(&mut *out, line).expect("every line has a JSON form");
    out.push(b'\n');
}

pub(crate) fn header(version: u64) -> Vec<u8> {
    format!("{{\"format\":\"{FORMAT}\",\"version\":{version}}}\n").into_bytes()
}

/// The header as a gzip member that is not compressed, and so has one length in every version.
fn header_member(version: Version) -> io::Result<Vec<u8>> {
    let mut member = GzEncoder::new(Vec::new(), Compression::none());
    member.write_all(&header(version as u64))?;
    member.finish()
}

/// Packs lines into gzip members. Lines are sure to reach the output only at [`Self::end_member`].
///
/// The file has the first [`Version`] that holds its lines. A sweep does not know its later lines,
/// so the header is overwritten when they need it.
pub struct Writer<W: Write + Seek> {
    packer: Packer<W>,
    /// What the header says, once it is written.
    stated: Option<Version>,
    needed: Version,
}

impl<W: Write + Seek> Writer<W> {
    /// Begins a certificate in an empty output.
    pub fn new(output: W) -> Self {
        Self { packer: Packer::new(output, Vec::new()), stated: None, needed: Version::One }
    }

    /// Asks for at least this version, for a reason that [`Line::version`] cannot see.
    pub fn require(&mut self, version: Version) {
        self.needed = self.needed.max(version);
    }

    /// Adds a line, unless it is past the format's limits.
    pub fn write(&mut self, line: &Line) -> io::Result<()> {
        line.within_limits().map_err(io::Error::other)?;
        self.require(line.version());
        if self.stated.is_none() {
            self.state_version()?;
        }
        if self.packer.write(line)? > SHORT_LINE {
            self.require(Version::Three);
        }
        Ok(())
    }

    /// Ends the gzip member, flushes, and returns the number of bytes written so far. If the last
    /// line was a claim, the file cut at that length is a whole certificate.
    pub fn end_member(&mut self) -> io::Result<u64> {
        if self.stated != Some(self.needed) {
            self.state_version()?;
        }
        self.packer.end_member()
    }

    /// The output.
    pub fn get_ref(&self) -> &W {
        &self.packer.output
    }

    /// The header lies in a disk's first sector, so a power cut leaves the old one or the new.
    fn state_version(&mut self) -> io::Result<()> {
        let (member, Packer { output, written, .. }) =
            (header_member(self.needed)?, &mut self.packer);
        output.rewind()?;
        output.write_all(&member)?;
        *written = output.seek(SeekFrom::Start((*written).max(member.len() as u64)))?;
        self.stated = Some(self.needed);
        Ok(())
    }
}

/// What the writers of all versions share.
pub(crate) struct Packer<W: Write> {
    pub(crate) output: W,
    /// Lines that are not yet packed.
    text: Vec<u8>,
    /// The member that has been begun, if any.
    member: Option<GzEncoder<Vec<u8>>>,
    written: u64,
}

impl<W: Write> Packer<W> {
    pub(crate) fn new(output: W, text: Vec<u8>) -> Self {
        Self { output, text, member: None, written: 0 }
    }

    /// Returns the line's length, before its line feed.
    pub(crate) fn write(&mut self, line: &impl Serialize) -> io::Result<usize> {
        let start = self.text.len();
        encode(line, &mut self.text);
        let length = self.text.len() - start - 1;
        if length > LINE_BYTES {
            self.text.truncate(start);
            return Err(io::Error::other(Excess::Line));
        }
        if self.text.len() >= BATCH {
            self.pack()?;
        }
        Ok(length)
    }

    pub(crate) fn end_member(&mut self) -> io::Result<u64> {
        if !self.text.is_empty() {
            self.pack()?;
        }
        if let Some(member) = self.member.take() {
            self.emit(&member.finish()?)?;
        }
        self.output.flush()?;
        Ok(self.written)
    }

    fn pack(&mut self) -> io::Result<()> {
        let member =
            self.member.get_or_insert_with(|| GzEncoder::new(Vec::new(), Compression::new(3)));
        member.write_all(&self.text)?;
        self.text.clear();
        let packed = std::mem::take(member.get_mut());
        self.emit(&packed)
    }

    fn emit(&mut self, packed: &[u8]) -> io::Result<()> {
        self.output.write_all(packed)?;
        self.written += packed.len() as u64;
        Ok(())
    }
}
