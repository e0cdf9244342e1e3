//! plantri's ascii and `planar_code`: the neighbours of each vertex, in their order round it.

use std::io::{BufReader, Bytes, Read};

use super::builder::Numbered;
use super::lines::{Line, Lines};
use super::packing::{PLANAR_CODE, Source};
use super::{Fault, NO_LINE, Result, fail};
use crate::{Graph, MAX_ORDER};

/// The most neighbours that a vertex may have, repeated ones included.
const MAX_DEGREE: usize = 16 * MAX_ORDER;

/// The lists of a line such as `3 bc,ac,ab`.
fn lists(line: &Line) -> Option<Vec<&str>> {
    let [order, lists] = line.words()[..] else { return None };
    let lists: Vec<_> = lists.split(',').collect();
    let letters = lists.iter().flat_map(|list| list.chars()).all(|letter| letter >= 'a');
    (order.parse() == Ok(lists.len()) && letters).then_some(lists)
}

pub(super) fn is_ascii(line: &Line) -> bool {
    lists(line).is_some_and(|lists| lists.len() > 1)
}

pub(super) fn ascii(lines: &mut Lines) -> Result<Graph> {
    let line = lines.expect("a graph")?;
    let Some(lists) = lists(&line) else {
        return fail(line.number, "expected the order and as many lists, as in `3 bc,ac,ab`");
    };
    let mut graph = Numbered::new(line.number, lists.len(), 1)?;
    for (list, a) in lists.iter().zip(1..) {
        list.chars().try_for_each(|b| graph.arc(line.number, a, b as usize - 'a' as usize + 1))?;
    }
    let graph = graph.symmetric()?;
    let letter = |vertex: usize| char::from(b'a' + vertex as u8).to_string();
    Ok(if graph.order() <= 26 { graph.relabelled(letter) } else { graph })
}

pub(super) struct PlanarCode<'a> {
    bytes: Bytes<BufReader<Source<'a>>>,
    /// What was read in looking for a header, last first.
    held: Vec<u8>,
    /// Unless the header says, each graph's order tells, as writers differ.
    big_endian: Option<bool>,
    count: u64,
}

impl<'a> PlanarCode<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Self { bytes: BufReader::new(source).bytes(), held: Vec::new(), big_endian: None, count: 0 }
    }

    pub fn next(&mut self) -> Result<Option<Graph>> {
        self.count += 1;
        let graph = self.graph();
        graph.map_err(|fault| Fault::new(NO_LINE, format!("graph {}: {}", self.count, fault.cause)))
    }

    fn graph(&mut self) -> Result<Option<Graph>> {
        self.header()?;
        let Some(first) = self.byte()? else { return Ok(None) };
        // After a zero, each number has two bytes.
        let (order, wide) = match first {
            0 => {
                let pair = [self.needed()?, self.needed()?];
                // In the other byte order, 2 to 255 are past the limit, and 256 is 1.
                let big = self.big_endian.unwrap_or(matches!(pair, [0, 2..=255] | [1, _]));
                (joined(pair, big), Some(big))
            }
            _ => (usize::from(first), None),
        };
        ensure!(order != 0, NO_LINE, "it has no vertices");
        let mut graph = Numbered::new(NO_LINE, order, 1)?;
        for vertex in 1..=order {
            for degree in 0.. {
                match self.number(wide)? {
                    0 => break,
                    _ if degree == MAX_DEGREE => {
                        let cause = format!("vertex {vertex} has over {MAX_DEGREE} edges");
                        return fail(NO_LINE, cause);
                    }
                    other => graph.arc(NO_LINE, vertex, other)?,
                }
            }
        }
        graph.symmetric().map(Some)
    }

    /// Takes a header, which files that were joined have in their middle. No graph opens like one.
    fn header(&mut self) -> Result<()> {
        let mut seen = Vec::new();
        while PLANAR_CODE.starts_with(&seen) && seen != PLANAR_CODE {
            let Some(byte) = self.byte()? else { break };
            seen.push(byte);
        }
        if seen != PLANAR_CODE {
            self.held.extend(seen.iter().rev());
            return Ok(());
        }
        let mut rest = Vec::new();
        while !rest.ends_with(b"<<") && rest.len() < 5 {
            rest.push(self.needed()?);
        }
        self.big_endian = match &rest[..] {
            b"<<" => None,
            b" le<<" => Some(false),
            b" be<<" => Some(true),
            _ => return fail(NO_LINE, "the header of planar_code is damaged"),
        };
        Ok(())
    }

    fn byte(&mut self) -> Result<Option<u8>> {
        let byte = self.held.pop().map(Ok).or_else(|| self.bytes.next());
        byte.transpose().map_err(|cause| Fault::new(NO_LINE, cause))
    }

    fn needed(&mut self) -> Result<u8> {
        self.byte()?.ok_or_else(|| Fault::new(NO_LINE, "the file ends within it"))
    }

    /// One byte, or two in the order that `big_endian` gives.
    fn number(&mut self, big_endian: Option<bool>) -> Result<usize> {
        Ok(match big_endian {
            Some(big) => joined([self.needed()?, self.needed()?], big),
            None => usize::from(self.needed()?),
        })
    }
}

fn joined(pair: [u8; 2], big_endian: bool) -> usize {
    usize::from(if big_endian { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) })
}
