//! The numbered lines of a text, within the limits of size, with a view of those to come.

use std::collections::VecDeque;
use std::io::{self, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use unicode_normalization::UnicodeNormalization;

use super::packing::Source;
use super::{Fault, NO_LINE, Result, fail};

/// The most text that one graph may take, in MiB.
const MAX_MEBIBYTES: usize = 4;
/// The same for a hypergraph, which is room for the most sets of the most numbers.
const MAX_MEBIBYTES_OF_SETS: usize = 64;
/// The most lines that one graph may take.
const MAX_LINES: usize = 500_000;

#[derive(Clone)]
pub(super) struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
}

impl Line {
    pub fn is_comment(&self) -> bool {
        self.text.trim_start().starts_with(['#', '%'])
    }

    /// Whether it is neither blank nor a comment.
    pub fn has_content(&self) -> bool {
        !self.text.trim().is_empty() && !self.is_comment()
    }

    pub fn words(&self) -> Vec<&str> {
        self.text.split_whitespace().collect()
    }

    /// The whole numbers that it consists of.
    pub fn numbers(&self) -> Result<Vec<usize>> {
        self.text.split_whitespace().map(|word| number(self.number, word)).collect()
    }
}

pub(super) fn number(line: usize, word: &str) -> Result<usize> {
    word.parse().or_else(|_| fail(line, format!("expected a whole number, not `{word:.40}`")))
}

pub(super) struct Lines<'a> {
    source: BufReader<Source<'a>>,
    ended: bool,
    /// Why no line follows those `ahead`.
    fault: Option<Fault>,
    ahead: VecDeque<Line>,
    /// Every byte that was read, until the first graph is begun.
    tape: Option<Vec<u8>>,
    number: usize,
    after_return: bool,
    /// The bytes and the lines read for the present graph.
    spent: (usize, usize),
    /// The most text that the present graph may take, in MiB.
    room: usize,
}

impl<'a> Lines<'a> {
    pub fn new(source: Source<'a>) -> Self {
        let text =
            DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(source);
        let source = BufReader::new(Box::new(text) as Source);
        Self { source, ended: false, tape: Some(Vec::new()), ..Self::held(&[]) }
    }

    /// Lines that are in memory already.
    pub fn held(lines: &[Line]) -> Self {
        Self {
            source: BufReader::new(Box::new(io::empty())),
            ended: true,
            fault: None,
            ahead: lines.iter().cloned().collect(),
            tape: None,
            number: 0,
            after_return: false,
            spent: (0, 0),
            room: MAX_MEBIBYTES,
        }
    }

    /// The text from its beginning, if no graph was begun.
    pub fn rewound(self) -> Source<'a> {
        Box::new(Cursor::new(self.tape.unwrap_or_default()).chain(self.source))
    }

    pub fn begin_graph(&mut self) {
        // What was looked at before the first graph counts towards it.
        if self.tape.take().is_none() {
            (self.spent, self.room) = ((0, 0), MAX_MEBIBYTES);
        }
    }

    /// Lets the present graph take as much text as a hypergraph may.
    pub fn make_room_for_sets(&mut self) {
        self.room = MAX_MEBIBYTES_OF_SETS;
    }

    pub fn close(&mut self) {
        (self.ended, self.fault) = (true, None);
        self.ahead.clear();
    }

    /// The line so many ahead, whatever it holds.
    pub fn raw(&mut self, index: usize) -> Result<Option<&Line>> {
        while self.ahead.len() <= index && !self.ended {
            match self.read() {
                Ok(line) => self.ahead.extend(line),
                Err(fault) => (self.ended, self.fault) = (true, Some(fault)),
            }
        }
        match (self.ahead.get(index), &self.fault) {
            (None, Some(fault)) => Err(fault.clone()),
            (line, _) => Ok(line),
        }
    }

    /// The first line with content that is at least `from` ahead, and how far ahead it is.
    pub fn content(&mut self, from: usize) -> Result<Option<(usize, &Line)>> {
        let mut index = from;
        while self.raw(index)?.is_some_and(|line| !line.has_content()) {
            index += 1;
        }
        Ok(self.ahead.get(index).map(|line| (index, line)))
    }

    /// All the lines to come.
    pub fn remaining(&mut self) -> Result<&[Line]> {
        self.raw(usize::MAX)?;
        Ok(self.ahead.make_contiguous())
    }

    /// All the lines to come, as one text.
    pub fn joined(&mut self) -> Result<String> {
        Ok(self.remaining()?.iter().flat_map(|line| [&line.text, "\n"]).collect())
    }

    /// Takes all the lines to come, as one text.
    pub fn text(&mut self) -> Result<String> {
        self.joined().inspect(|_| self.close())
    }

    /// Takes the next line, whatever it holds.
    pub fn next_raw(&mut self) -> Result<Option<Line>> {
        self.raw(0)?;
        Ok(self.ahead.pop_front())
    }

    /// The next line with content.
    pub fn peek(&mut self) -> Result<Option<&Line>> {
        Ok(self.content(0)?.map(|(_, line)| line))
    }

    /// Takes the next line with content, if it is `wanted`.
    pub fn next_if(&mut self, wanted: impl FnOnce(&str) -> bool) -> Result<Option<Line>> {
        let found = self.content(0)?.filter(|(_, line)| wanted(&line.text)).map(|(index, _)| index);
        Ok(found.and_then(|index| self.ahead.drain(..=index).next_back()))
    }

    /// Takes the next line with content.
    pub fn next(&mut self) -> Result<Option<Line>> {
        self.next_if(|_| true)
    }

    /// Takes the next line with content, where the text must not end.
    pub fn expect(&mut self, what: &str) -> Result<Line> {
        self.next()?.ok_or_else(|| Fault::new(NO_LINE, format!("it ends before {what}")))
    }

    /// Refuses any content after the `count` things that a file states.
    pub fn expect_end(&mut self, count: usize, what: &str) -> Result<()> {
        let Some(line) = self.next()? else { return Ok(()) };
        fail(line.number, format!("a line follows the {count} {what} that are stated"))
    }

    /// The text up to LF, CR LF or CR.
    fn read(&mut self) -> Result<Option<Line>> {
        self.number += 1;
        self.spent.1 += 1;
        let mut text = Vec::new();
        self.ended = true;
        for byte in self.source.by_ref().bytes() {
            let byte = byte.map_err(|cause| Fault::new(NO_LINE, cause))?;
            self.tape.iter_mut().for_each(|tape| tape.push(byte));
            self.spent.0 += 1;
            if self.spent.0 > self.room << 20 || self.spent.1 > MAX_LINES {
                let limit = format!("{} MiB and {MAX_LINES} lines", self.room);
                let what = "a graph, or a file that is read whole,";
                return fail(self.number, format!("{what} may take at most {limit}"));
            }
            match (byte, std::mem::replace(&mut self.after_return, byte == b'\r')) {
                (b'\n', true) => {}
                (b'\n' | b'\r', _) => {
                    self.ended = false;
                    break;
                }
                _ => text.push(byte),
            }
        }
        match String::from_utf8(text) {
            Ok(text) if text.is_empty() && self.ended => Ok(None),
            // Files that were joined together keep their byte order marks.
            Ok(text) if !text.contains('\0') => {
                let text = text.trim_start_matches('\u{feff}');
                // An accent may be a part of its letter or follow it, and the label is the same.
                let text = if text.is_ascii() { text.to_owned() } else { text.nfc().collect() };
                Ok(Some(Line { number: self.number, text }))
            }
            _ => fail(self.number, "this is not UTF-8 text; unpack the file, or save it as UTF-8"),
        }
    }
}
