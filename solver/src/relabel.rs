//! Table keys: a fingerprint of a connected position after relabelling it by its structure.
//!
//! The key is XXH3-128 of every set, written as a bit mask of the new labels. So equal keys mean
//! isomorphic positions whatever labels are chosen, and a good choice only shares more.
//!
//! The labels come from colour refinement that sweeps through breadth-first layers, outwards and
//! back. One sweep carries news across the whole position, where a round of ordinary refinement
//! carries it one step. If vertices other than twins still tie, one is singled out and the sweep is
//! repeated. On long thin boards the ties that remain are symmetries, so reflected and shifted
//! copies get one key.

use xxhash_rust::xxh3::xxh3_128;

use crate::bits::Bits;
use crate::board::{Board, Colours, State};

/// The version of the keys. A stored bound is found only under the version that wrote it.
pub const KEY_VERSION: u32 = 1;

/// Scrambles a colour.
#[inline]
pub(crate) fn mix(colour: u32) -> u32 {
    let product = u64::from(colour ^ 0x5BD1_E995) * 0x9E37_79B1;
    (product >> 32) as u32 ^ product as u32
}

/// Scratch space for relabelling. The colours are all 0 between calls.
pub(crate) struct Relabeller<const W: usize> {
    vertex_colours: Colours,
    set_colours: Colours,
    /// Layer `i` is some vertices, and the sets that hold one of them and no earlier vertex.
    layers: [State<W>; 257],
    depth: usize,
    /// The vertices in their new order, each under its colour: `colour << 8 | vertex`.
    order: [u64; 256],
    labels: [u8; 256],
    rows: [Bits<W>; 256],
    bytes: [u8; 256 * 32],
}

impl<const W: usize> Relabeller<W> {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            vertex_colours: [0; 512],
            set_colours: [0; 512],
            layers: [State::EMPTY; 257],
            depth: 0,
            order: [0; 256],
            labels: [0; 256],
            rows: [Bits::EMPTY; 256],
            bytes: [0; 256 * 32],
        })
    }

    /// The key of a connected position that has no empty set.
    pub fn key(&mut self, board: &Board<W>, part: State<W>) -> u128 {
        let roots = self.first_colours(board, part);
        self.lay_out(board, part, roots);
        self.sweep_back(board);
        let mut settled = false;
        while let Some(tied) = self.sort(board, part) {
            // News from one branch reaches another only on a second sweep, so that comes first.
            if std::mem::replace(&mut settled, true) {
                self.vertex_colours[tied] = mix(!self.vertex_colours[tied]);
            }
            self.sweep_out(board);
            self.sweep_back(board);
        }
        part.free.for_each(|vertex| self.vertex_colours[vertex] = 0);
        part.open.for_each(|set| self.set_colours[set] = 0);
        self.fingerprint(board, part)
    }

    /// Colours by set sizes, and returns the vertices of the least colour.
    fn first_colours(&mut self, board: &Board<W>, part: State<W>) -> Bits<W> {
        for set in part.open {
            self.set_colours[set] = mix(board.members(part, set).len() as u32) >> 9;
        }
        let (mut least, mut roots) = (u32::MAX, Bits::EMPTY);
        for vertex in part.free {
            let colour = board.holder_lists.sum(vertex, &self.set_colours);
            self.vertex_colours[vertex] = mix(colour);
            if colour < least {
                (least, roots) = (colour, Bits::EMPTY);
            }
            if colour == least {
                roots |= Bits::one(vertex);
            }
        }
        roots
    }

    /// Finds the layers, refining on the way out.
    fn lay_out(&mut self, board: &Board<W>, part: State<W>, roots: Bits<W>) {
        let (mut rest, mut vertices) = (part, roots);
        self.depth = 0;
        while !vertices.is_empty() {
            let mut layer = State { open: Bits::EMPTY, free: vertices };
            for vertex in vertices {
                self.refine_vertex(board, vertex);
                layer.open |= board.holders(rest, vertex);
            }
            rest = rest.without(layer);
            vertices = Bits::EMPTY;
            for set in layer.open {
                self.refine_set(board, set);
                vertices |= board.members(rest, set);
            }
            self.layers[self.depth] = layer;
            self.depth += 1;
        }
    }

    #[inline]
    fn refine_vertex(&mut self, board: &Board<W>, vertex: usize) {
        let around = board.holder_lists.sum(vertex, &self.set_colours);
        self.vertex_colours[vertex] = mix(self.vertex_colours[vertex].rotate_left(7) ^ around);
    }

    #[inline]
    fn refine_set(&mut self, board: &Board<W>, set: usize) {
        let around = board.member_lists.sum(set, &self.vertex_colours);
        self.set_colours[set] = mix(self.set_colours[set].rotate_left(7) ^ around);
    }

    fn sweep_out(&mut self, board: &Board<W>) {
        for index in 0..self.depth {
            let layer = self.layers[index];
            layer.free.for_each(|vertex| self.refine_vertex(board, vertex));
            layer.open.for_each(|set| self.refine_set(board, set));
        }
    }

    fn sweep_back(&mut self, board: &Board<W>) {
        for index in (0..self.depth).rev() {
            let layer = self.layers[index];
            layer.open.for_each(|set| self.refine_set(board, set));
            layer.free.for_each(|vertex| self.refine_vertex(board, vertex));
        }
    }

    /// Orders the vertices by layer and colour, or returns the first that ties with a non-twin.
    fn sort(&mut self, board: &Board<W>, part: State<W>) -> Option<usize> {
        let mut end = 0;
        for layer in &self.layers[..self.depth] {
            let start = end;
            for vertex in layer.free {
                self.order[end % 256] = u64::from(self.vertex_colours[vertex]) << 8 | vertex as u64;
                end += 1;
            }
            let run = &mut self.order[start..end];
            run.sort_unstable();
            let holders = |entry: u64| board.holders(part, usize::from(entry as u8));
            for pair in run.windows(2) {
                if pair[0] >> 8 == pair[1] >> 8 && holders(pair[0]) != holders(pair[1]) {
                    return Some(usize::from(pair[0] as u8));
                }
            }
        }
        None
    }

    fn fingerprint(&mut self, board: &Board<W>, part: State<W>) -> u128 {
        let order = part.free.len();
        for (label, &entry) in self.order[..order].iter().enumerate() {
            self.labels[usize::from(entry as u8)] = label as u8;
        }
        let mut end = 0;
        for layer in &self.layers[..self.depth] {
            let start = end;
            for set in layer.open {
                let members = board.members(part, set);
                self.rows[end % 256] = members.map(|v| usize::from(self.labels[v % 256])).collect();
                end += 1;
            }
            self.rows[start..end].sort_unstable();
        }
        // Only the words in use are written, so that the key does not depend on `W`.
        let words = order.div_ceil(64);
        let mut length = 0;
        for row in &self.rows[..end] {
            for word in &row.0[..words.min(W)] {
                self.bytes[length..length + 8].copy_from_slice(&word.to_le_bytes());
                length += 8;
            }
        }
        xxh3_128(&self.bytes[..length]) ^ order as u128
    }
}
