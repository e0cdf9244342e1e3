//! Table keys: a fingerprint of a connected position after relabelling it by its structure.
//!
//! Each set is written as a bit mask of the new labels, and the key is the hash of the sum of the
//! masks' hashes, all XXH3-128. So equal keys mean isomorphic positions whatever labels are chosen, and a good choice
//! only shares more.
//!
//! The labels come from colour refinement that sweeps through breadth-first layers, outwards and
//! back. One sweep carries news across the whole position, where a round of ordinary refinement
//! carries it one step. If vertices other than twins still tie, one is singled out and the sweep is
//! repeated. On long thin boards the ties that remain are symmetries, so reflected and shifted
//! copies get one key.

use mbd_core::Bits;
use xxhash_rust::xxh3::xxh3_128;

use super::colours::{Colours, SET, mix};
use super::{Hypergraph, State};

/// The version of the keys. A stored bound is found only under the version that wrote it.
pub const KEY_VERSION: u32 = 1;

/// Vertices are ranked against this many others at a time.
const WINDOW: usize = 8;

/// Scratch space for relabelling. The colours and labels are all 0 between calls.
pub(crate) struct Relabeller<const W: usize> {
    colours: Colours,
    labels: [Bits<W>; 1024],
    /// The vertices and sets in breadth-first order.
    items: [u16; 512],
    /// The vertices in that order, each with where its layer starts among them.
    vertices: [(u8, u8); 256],
    /// `layer's start << 23 | 15 bits of colour << 8 | vertex`, unsorted and sorted.
    tags: [i32; 256 + 256],
    sorted: [i32; 256],
    widest_layer: usize,
}

impl<const W: usize> Relabeller<W> {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            colours: [0; 1024],
            labels: [Bits::EMPTY; 1024],
            items: [0; 512],
            vertices: [(0, 0); 256],
            tags: [0; 512],
            sorted: [0; 256],
            widest_layer: 0,
        })
    }

    /// The key of a connected position that has no empty set.
    pub fn key(&mut self, board: &Hypergraph<W>, part: State<W>) -> u128 {
        self.key_unless(board, part, || false)
    }

    /// As [`Self::key`], but leaves ties as they fall once `stopped`: a dense, symmetric position
    /// takes a long sweep for each of its vertices.
    #[inline(never)]
    pub fn key_unless(
        &mut self,
        board: &Hypergraph<W>,
        part: State<W>,
        stopped: impl Fn() -> bool,
    ) -> u128 {
        let items = part.open.len() + part.free.len();
        let roots = self.first_colours(board, part);
        self.lay_out(board, part, roots);
        for sweep in 0.. {
            (0..items)
                .rev()
                .for_each(|index| self.refine(board, usize::from(self.items[index % 512])));
            let Some([tied, other]) = self.sort(board, part, sweep).filter(|_| !stopped()) else {
                break;
            };
            // News from one branch reaches another only on a second sweep, so that comes first.
            if sweep > 0 && self.colours[tied] == self.colours[other] {
                self.colours[tied] = mix(!self.colours[tied]);
            }
            (0..items).for_each(|index| self.refine(board, usize::from(self.items[index % 512])));
        }
        let key = self.fingerprint(board, part);
        self.colours[..64 * W].fill(0);
        self.colours[SET..SET + 64 * W].fill(0);
        self.labels[..64 * W].fill(Bits::EMPTY);
        key
    }

    /// Starts with the last position's vertices, in the order of their new labels.
    pub fn order(&self) -> impl Iterator<Item = u8> {
        self.sorted.iter().map(|&tag| tag as u8)
    }

    /// Colours by set sizes, and returns the vertices of the least colour.
    fn first_colours(&mut self, board: &Hypergraph<W>, part: State<W>) -> Bits<W> {
        part.open.for_each(|set| {
            self.colours[SET + set] = mix(board.members(part, set).len() as u32) >> 9
        });
        let least = part.free.fold(u32::MAX, |least, vertex| {
            self.colours[vertex] = board.lists.sum(vertex, &self.colours);
            least.min(self.colours[vertex])
        });
        part.free.fold(Bits::EMPTY, |roots, vertex| {
            roots | Bits::one(vertex).when(self.colours[vertex] == least)
        })
    }

    /// Finds the layers, refining on the way out.
    fn lay_out(&mut self, board: &Hypergraph<W>, mut rest: State<W>, mut layer: Bits<W>) {
        let (mut items, mut vertices) = (0, 0);
        self.widest_layer = 0;
        while !layer.is_empty() {
            let (start, mut sets) = (vertices as u8, Bits::EMPTY);
            self.widest_layer = self.widest_layer.max(layer.len());
            for vertex in layer {
                self.refine(board, vertex);
                self.items[items % 512] = vertex as u16;
                self.vertices[vertices % 256] = (vertex as u8, start);
                (items, vertices) = (items + 1, vertices + 1);
                sets |= board.holders(rest, vertex);
            }
            rest = rest.without(State { open: sets, free: layer });
            layer = Bits::EMPTY;
            for set in sets {
                self.refine(board, SET + set);
                self.items[items % 512] = (SET + set) as u16;
                items += 1;
                layer |= board.members(rest, set);
            }
        }
    }

    #[inline]
    fn refine(&mut self, board: &Hypergraph<W>, item: usize) {
        let around = board.lists.sum(item, &self.colours);
        self.colours[item % 512] = mix(self.colours[item % 512].rotate_left(7) ^ around);
    }

    /// Orders the vertices by layer and colour, and returns the first two that tie and are not twins.
    /// Ties are left as they fall once every vertex could have been singled out.
    fn sort(&mut self, board: &Hypergraph<W>, part: State<W>, sweep: usize) -> Option<[usize; 2]> {
        let (order, window) = (part.free.len(), self.widest_layer.next_multiple_of(WINDOW));
        for (tag, &(vertex, start)) in self.tags.iter_mut().zip(&self.vertices[..order]) {
            *tag = i32::from(start) << 23
                | (self.colours[usize::from(vertex)] >> 17 << 8) as i32
                | i32::from(vertex);
        }
        self.tags[order..order + window].fill(i32::MAX);
        for (&tag, &(_, start)) in self.tags.iter().zip(&self.vertices[..order]) {
            let rivals = self.tags[usize::from(start)..][..window].as_chunks::<WINDOW>().0;
            let below: u32 = rivals
                .iter()
                .map(|chunk| chunk.iter().map(|&rival| u32::from(rival < tag)).sum::<u32>())
                .sum();
            self.sorted[(usize::from(start) + below as usize) % 256] = tag;
        }
        let holders = |tag: i32| board.holders(part, usize::from(tag as u8));
        let tied =
            |pair: &&[i32]| (pair[0] >> 8 == pair[1] >> 8) & (holders(pair[0]) != holders(pair[1]));
        self.sorted[..order]
            .windows(2)
            .find(tied)
            .filter(|_| sweep <= order + 8)
            .map(|pair| [pair[0], pair[1]].map(|tag| usize::from(tag as u8)))
    }

    fn fingerprint(&mut self, board: &Hypergraph<W>, part: State<W>) -> u128 {
        let order = part.free.len();
        for (label, &tag) in self.sorted[..order].iter().enumerate() {
            self.labels[usize::from(tag as u8)] = Bits::one(label);
        }
        let sum = part.open.fold(0u128, |sum, set| {
            let mask = board.lists.fold(SET + set, &self.labels, |a, b| a | b);
            // Only the words in use are hashed, so that the key does not depend on `W`.
            sum.wrapping_add(if W == 1 || order <= 64 {
                xxh3_128(&mask.0[0].to_le_bytes())
            } else {
                xxh3_128(mask.0.map(u64::to_le_bytes)[..order.div_ceil(64)].as_flattened())
            })
        });
        // The keys of parts are added too, and two parts must not look like one with all their sets.
        xxh3_128(&sum.to_le_bytes())
    }
}
