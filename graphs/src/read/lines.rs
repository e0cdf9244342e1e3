//! The numbered lines of a file that hold something, within the limits of size.

use std::io::{BufReader, Bytes, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Fault, fail};

/// The most text that one graph may take, in MiB.
const MAX_MEBIBYTES: usize = 4;

pub(super) struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
}

pub(super) struct Lines {
    /// `None` once the text has ended or failed.
    bytes: Option<Bytes<BufReader<Box<dyn Read + Send>>>>,
    peeked: Option<Line>,
    number: usize,
    after_return: bool,
    /// The bytes read for the present graph.
    spent: usize,
    /// Whether lines that open with `#` or `%` are skipped.
    comments: bool,
}

impl Lines {
    pub fn new(source: Box<dyn Read + Send>, comments: bool) -> Self {
        let text =
            DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(source);
        let bytes = Some(BufReader::new(Box::new(text) as Box<dyn Read + Send>).bytes());
        Self { bytes, peeked: None, number: 0, after_return: false, spent: 0, comments }
    }

    pub fn begin_graph(&mut self) {
        self.spent = 0;
    }

    pub fn close(&mut self) {
        (self.bytes, self.peeked) = (None, None);
    }

    pub fn peek(&mut self) -> Result<Option<&Line>, Fault> {
        self.peeked = self.next()?;
        Ok(self.peeked.as_ref())
    }

    /// The next line, if it is `wanted`.
    pub fn next_if(&mut self, wanted: impl FnOnce(&str) -> bool) -> Result<Option<Line>, Fault> {
        self.peek()?;
        Ok(self.peeked.take_if(|line| wanted(&line.text)))
    }

    pub fn next(&mut self) -> Result<Option<Line>, Fault> {
        while self.peeked.is_none() && self.bytes.is_some() {
            let text = self.read().inspect_err(|_| self.close())?;
            let comment = self.comments && text.trim_start().starts_with(['#', '%']);
            if !text.trim().is_empty() && !comment {
                return Ok(Some(Line { number: self.number, text }));
            }
        }
        Ok(self.peeked.take())
    }

    /// The text up to LF, CR LF or CR.
    fn read(&mut self) -> Result<String, Fault> {
        self.number += 1;
        let mut text = Vec::new();
        loop {
            let Some(byte) = self.bytes.as_mut().and_then(Iterator::next) else {
                self.bytes = None;
                break;
            };
            let byte = byte.map_err(|error| Fault { line: None, cause: error.to_string() })?;
            self.spent += 1;
            if self.spent > MAX_MEBIBYTES << 20 {
                return fail(self.number, format!("a graph may take at most {MAX_MEBIBYTES} MiB"));
            }
            match (byte, std::mem::replace(&mut self.after_return, byte == b'\r')) {
                (b'\n', true) => {}
                (b'\n' | b'\r', _) => break,
                _ => text.push(byte),
            }
        }
        match String::from_utf8(text) {
            // Files that were joined together keep their byte order marks.
            Ok(text) if !text.contains('\0') => Ok(text.trim_start_matches('\u{feff}').to_owned()),
            _ => fail(self.number, "this is not UTF-8 text; unpack the file, or save it as UTF-8"),
        }
    }
}
