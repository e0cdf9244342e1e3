//! nauty's one-line formats: graph6, sparse6 and incremental sparse6, as its `formats.txt` defines
//! them. Decoding a good line allocates nothing.

use mbd_core::Bits;

use crate::families::pairs;
use crate::{Error, Graph, MAX_ORDER};

/// A byte holds six bits, added to this.
const BIAS: u8 = b'?';
/// The largest order that one byte holds.
const SHORT_ORDER: usize = 62;

/// What a line held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parsed {
    /// A graph, which the decoder now holds.
    Graph,
    /// Nothing: it is blank, a header alone, a `#` comment or one of nauty's status lines.
    Skipped,
}

/// Reads a stream line by line, and holds its latest graph.
#[derive(Clone, Debug)]
pub struct Decoder {
    order: usize,
    rows: [Bits<4>; MAX_ORDER],
    /// Whether an incremental line has a graph to start from.
    holds_graph: bool,
}

impl Default for Decoder {
    fn default() -> Self {
        Self { order: 0, rows: [Bits::EMPTY; MAX_ORDER], holds_graph: false }
    }
}

impl Decoder {
    /// Reads one line, with or without its line end.
    ///
    /// # Errors
    /// If the line is malformed, or its graph is directed, too large or has a loop. The decoder
    /// then holds no graph, so the incremental lines that build on this one fail too.
    pub fn decode(&mut self, line: &[u8]) -> Result<Parsed, Error> {
        let mut line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
        while let Some(rest) = after_header(line) {
            line = rest;
        }
        let decoded = match line {
            [] | [b'#', ..] | [b'>', b'A'..=b'Z', ..] => return Ok(Parsed::Skipped),
            [b'&', ..] => Err("this is digraph6, and directed graphs are not supported; \
                               --undirected takes each arc as an edge"
                .into()),
            [b':', rest @ ..] => self.start(rest).and_then(|edges| self.sparse(edges, false)),
            [b';', edges @ ..] if self.holds_graph => {
                check_bytes(edges).and_then(|()| self.sparse(edges, true))
            }
            [b';', ..] => Err("incremental sparse6 needs a good graph on the line before".into()),
            _ => self.start(line).and_then(|bits| self.dense(bits)),
        };
        self.holds_graph = decoded.is_ok();
        decoded.map(|()| Parsed::Graph).map_err(|cause| {
            self.order = 0;
            Error::Invalid(cause)
        })
    }

    /// A decoder that holds `graph`, unless that is a hypergraph.
    #[must_use]
    pub fn holding(graph: &Graph) -> Option<Self> {
        let mut decoder = Self { order: graph.order(), holds_graph: true, ..Self::default() };
        for (vertex, row) in decoder.rows.iter_mut().enumerate().take(graph.order()) {
            *row = Bits::of(graph.neighbours(vertex));
        }
        graph.hyperedges().is_none().then_some(decoder)
    }

    /// The number of vertices.
    pub fn order(&self) -> usize {
        self.order
    }

    /// The open neighbourhood of each vertex.
    pub fn rows(&self) -> &[Bits<4>] {
        &self.rows[..self.order]
    }

    /// The graph, with vertices labelled from `0`.
    pub fn graph(&self) -> Graph {
        let labels = (0..self.order).map(|vertex| vertex.to_string());
        Graph::new(labels, pairs(self.order).filter(|&(a, b)| self.rows[a].has(b)))
    }

    /// Appends the graph in graph6, without a line end.
    pub fn encode(&self, out: &mut Vec<u8>) {
        let digit = |bits: usize| BIAS + (bits & 63) as u8;
        if self.order > SHORT_ORDER {
            out.extend([b'~', digit(self.order >> 12), digit(self.order >> 6)]);
        }
        out.push(digit(self.order));
        let (mut bits, mut count) = (0, 0);
        for (a, b) in pairs(self.order) {
            (bits, count) = (bits << 1 | usize::from(self.rows[a].has(b)), count + 1);
            if count == 6 {
                out.push(digit(bits));
                (bits, count) = (0, 0);
            }
        }
        if count > 0 {
            out.push(digit(bits << (6 - count)));
        }
    }

    fn toggle(&mut self, a: usize, b: usize) {
        self.rows[a].0[b / 64] ^= 1 << (b % 64);
        self.rows[b].0[a / 64] ^= 1 << (a % 64);
    }

    /// Begins an edgeless graph of the order that opens `line`, and returns the rest.
    fn start<'a>(&mut self, line: &'a [u8]) -> Result<&'a [u8], String> {
        check_bytes(line)?;
        let (digits, rest) = match line {
            [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
            [b'~', rest @ ..] => rest.split_at_checked(3),
            _ => line.split_at_checked(1),
        }
        .ok_or("the line ends within its number of vertices")?;
        let order = digits.iter().fold(0, |order, byte| order << 6 | u64::from(byte - BIAS));
        if order > MAX_ORDER as u64 {
            return Err(format!("{order} vertices are too many: the limit is {MAX_ORDER}"));
        }
        self.order = order as usize;
        self.rows[..self.order].fill(Bits::EMPTY);
        Ok(rest)
    }

    fn dense(&mut self, bytes: &[u8]) -> Result<(), String> {
        let (order, found) = (self.order, bytes.len());
        let needed = (order * order.saturating_sub(1) / 2).div_ceil(6);
        if found != needed {
            let fault = if found < needed { "few" } else { "many" };
            return Err(format!(
                "too {fault} bytes: graph6 has {needed} for the edges of {order} vertices, \
                 and this has {found}"
            ));
        }
        // Column `b` of the upper triangle begins at bit `start`.
        let (mut b, mut start) = (1, 0);
        for (index, byte) in bytes.iter().enumerate() {
            let mut bits = (byte - BIAS) << 2;
            while bits != 0 {
                let offset = bits.leading_zeros() as usize;
                bits ^= 0x80 >> offset;
                let bit = 6 * index + offset;
                while bit >= start + b {
                    (b, start) = (b + 1, start + b);
                }
                if b >= order {
                    return Err("the last byte is damaged: graph6 pads it with zeros".into());
                }
                self.toggle(bit - start, b);
            }
        }
        Ok(())
    }

    fn sparse(&mut self, bytes: &[u8], incremental: bool) -> Result<(), String> {
        let width = usize::BITS - self.order.saturating_sub(1).leading_zeros();
        let (mut bits, mut count, mut current) = (0_usize, 0, 0);
        for (index, byte) in bytes.iter().enumerate() {
            (bits, count) = (bits << 6 | usize::from(byte - BIAS), count + 6);
            while count > width {
                count -= width + 1;
                let other = bits >> count & ((1 << width) - 1);
                current += bits >> (count + width) & 1;
                if current.max(other) >= self.order {
                    // Only padding goes past the last vertex, and it lies within the last byte.
                    return if index + 1 == bytes.len() {
                        Ok(())
                    } else {
                        Err(format!("an edge goes past the {} vertices stated", self.order))
                    };
                } else if other > current {
                    current = other;
                } else if other == current {
                    return Err(format!("vertex {other} has a loop, and loops are not supported"));
                } else if incremental || !self.rows[other].has(current) {
                    self.toggle(other, current);
                }
            }
        }
        Ok(())
    }
}

fn after_header(line: &[u8]) -> Option<&[u8]> {
    let name = line.strip_prefix(b">>")?;
    ["graph6<<", "sparse6<<", "digraph6<<"].iter().find_map(|end| name.strip_prefix(end.as_bytes()))
}

fn check_bytes(bytes: &[u8]) -> Result<(), String> {
    match bytes.iter().find(|byte| !(BIAS..=b'~').contains(byte)) {
        None => Ok(()),
        Some(byte) => Err(format!(
            "`{}` cannot stand in graph6 or sparse6, whose characters run from `?` to `~`",
            byte.escape_ascii()
        )),
    }
}
