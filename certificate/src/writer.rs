//! Writes a certificate one line at a time.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use crate::limits::LINE_BYTES;
use crate::{Excess, FORMAT, Line, VERSION};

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

/// Packs lines into gzip members. Lines are sure to reach the output only at [`Self::end_member`].
pub struct Writer<W: Write>(Packer<W>);

impl<W: Write> Writer<W> {
    /// Begins a certificate with its header line.
    pub fn new(output: W) -> Self {
        Self(Packer::new(output, VERSION))
    }

    /// Adds a line, unless it is past the format's limits.
    pub fn write(&mut self, line: &Line) -> io::Result<()> {
        line.within_limits().map_err(io::Error::other)?;
        self.0.write(line)
    }

    /// Ends the gzip member, flushes, and returns the number of bytes written so far. If the last
    /// line was a claim, the file cut at that length is a whole certificate.
    pub fn end_member(&mut self) -> io::Result<u64> {
        self.0.end_member()
    }

    /// The output.
    pub fn get_ref(&self) -> &W {
        &self.0.output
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
    pub(crate) fn new(output: W, version: u64) -> Self {
        let header = format!("{{\"format\":\"{FORMAT}\",\"version\":{version}}}\n");
        Self { output, text: header.into_bytes(), member: None, written: 0 }
    }

    pub(crate) fn write(&mut self, line: &impl Serialize) -> io::Result<()> {
        let start = self.text.len();
        encode(line, &mut self.text);
        if self.text.len() - start > LINE_BYTES + 1 {
            self.text.truncate(start);
            return Err(io::Error::other(Excess::Line));
        }
        if self.text.len() >= BATCH {
            self.pack()?;
        }
        Ok(())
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
            self.member.get_or_insert_with(|| GzEncoder::new(Vec::new(), Compression::new(6)));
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
