//! What a store remembers of a census.
//!
//! A record of kind `census` holds a run of graphs, each as its graph6 string with the facts proven
//! about it: bincode, deflated, in base64. It can be read alone, so stores merge by joining their
//! records. Its line numbers only say where to look; a fact is used only for the very same string.
//! A fact about a derived graph, another game or another bias has a [`name`] that says so.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use base64::prelude::{BASE64_STANDARD, Engine};
use bincode::config::standard;
use flate2::{Compression, bufread::DeflateDecoder, write::DeflateEncoder};
use itertools::Itertools;
use mbd_engine::{Bias, Game, Method, Skip};
use mbd_solver::SOUNDNESS_VERSION;
use mbd_storage::Store;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128_with_seed};

use super::board::Board;
use super::{Census, Fact};
use crate::error::Error;
use crate::rows::tighter;

/// The layout of a record's `graphs`.
const LAYOUT: u32 = 1;
/// The bytes of records whose facts [`compare`] holds in memory at once.
const PASS: u64 = 32 << 20;

/// A graph6 string or a [`name`], and its facts, each with its place in [`super::evaluator`]'s list.
pub(super) type Entry = (Vec<u8>, Vec<(usize, Fact)>);

/// What the facts about a board go by, unless they are of an input graph under the census's own
/// game and bias. No graph6 string holds a space, so the two kinds never meet.
pub(super) fn name(board: &Board, game: Game, bias: Bias) -> Vec<u8> {
    let dominated = board.dominated.into_iter().format(",");
    format!("{} {game} {bias} {dominated}", board.graph6()).into_bytes()
}

/// All that a fact depends on, beside the graph and the quantity.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Key {
    layout: u32,
    soundness: u32,
    game: Game,
    bias: Bias,
    skip: Skip,
    method: Method,
}

#[derive(Serialize, Deserialize)]
struct Record<'a> {
    format: u32,
    kind: &'a str,
    key: Key,
    lines: (u64, u64),
    graphs: &'a str,
}

pub(super) struct FactCache<'a> {
    store: &'a Store,
    key: Key,
    /// Earlier runs' records, by their last line.
    earlier: BTreeMap<u64, Vec<Record<'a>>>,
    /// The most lines that one of them spans.
    span: u64,
    unsaved: Mutex<Vec<Vec<u8>>>,
}

impl<'a> FactCache<'a> {
    pub(super) fn new(store: &'a Store, census: &Census) -> Self {
        let (game, method, rules) = (census.game, census.method, census.rules);
        let (bias, skip) = (rules.bias, rules.skip);
        let key = Key { layout: LAYOUT, soundness: SOUNDNESS_VERSION, game, bias, skip, method };
        let (mut earlier, mut span) = (BTreeMap::<_, Vec<_>>::new(), 0);
        let records = store.records().iter().flat_map(|bytes| serde_json::from_slice(bytes));
        for record in records.filter(|record: &Record| record.kind == "census" && record.key == key)
        {
            span = span.max(record.lines.1.saturating_sub(record.lines.0));
            earlier.entry(record.lines.1).or_default().push(record);
        }
        Self { store, key, earlier, span, unsaved: Mutex::default() }
    }

    /// The facts about the graphs that earlier runs met around these lines.
    pub(super) fn recall(&self, first: u64, last: u64) -> HashMap<Vec<u8>, Vec<(usize, Fact)>> {
        let near = self.earlier.range(first..=last.saturating_add(self.span));
        let records = near.flat_map(|(_, records)| records).filter(|record| record.lines.0 <= last);
        let mut known = HashMap::<_, Vec<_>>::new();
        // A record that cannot be unpacked only costs its work again.
        for (graph, facts) in records.filter_map(unpack).flatten() {
            known.entry(graph).or_default().extend(facts);
        }
        known
    }

    /// Queues a record for the next [`FactCache::save`].
    pub(super) fn note(&self, lines: (u64, u64), entries: &[Entry]) {
        let plain = bincode::serde::encode_to_vec(entries, standard()).expect("plain data");
        let mut packer = DeflateEncoder::new(Vec::new(), Compression::new(2));
        let packed = packer.write_all(&plain).and_then(|()| packer.finish());
        let graphs = &BASE64_STANDARD.encode(packed.expect("memory takes any bytes"));
        let record = Record { format: 1, kind: "census", key: self.key, lines, graphs };
        self.unsaved.lock().push(serde_json::to_vec(&record).expect("a record has string keys"));
    }

    /// Writes the queued records, with one sync.
    pub(super) fn save(&self) -> Result<(), Error> {
        let records = std::mem::take(&mut *self.unsaved.lock());
        if records.is_empty() { Ok(()) } else { Ok(self.store.append_all(&records)?) }
    }
}

fn unpack(record: &Record) -> Option<Vec<Entry>> {
    let (packed, mut plain) = (BASE64_STANDARD.decode(record.graphs).ok()?, Vec::new());
    std::io::copy(&mut DeflateDecoder::new(&packed[..]), &mut plain).ok()?;
    Some(bincode::serde::decode_from_slice(&plain, standard()).ok()?.0)
}

/// Confirms that no two census records among `records` disagree about a graph, whatever their
/// methods and lines. Many records are compared in several passes, each over a share of the graphs.
pub(crate) fn compare<'a>(
    records: impl Iterator<Item = &'a [u8]>,
    stop: &AtomicBool,
) -> Result<(), Error> {
    let is_usable = |Record { kind, key, .. }: &Record| {
        *kind == "census" && key.layout == LAYOUT && key.soundness >= SOUNDNESS_VERSION
    };
    let records: Vec<_> = records.flat_map(serde_json::from_slice).filter(is_usable).collect();
    let passes = records.iter().map(|record| record.graphs.len() as u64).sum::<u64>() / PASS + 1;
    for pass in 0..passes {
        let mut known = HashMap::new();
        for record in records.iter().take_while(|_| !stop.load(Relaxed)) {
            let Key { game, bias, skip, .. } = record.key;
            let rules = xxh3_64(&serde_json::to_vec(&(game, bias, skip)).expect("plain data"));
            let entries = unpack(record).into_iter().flatten();
            for (graph, facts) in entries.filter(|(graph, _)| xxh3_64(graph) % passes == pass) {
                for (place, Fact { bounds, .. }) in facts {
                    let key = xxh3_128_with_seed(&graph, rules.wrapping_add(place as u64));
                    let both = known.entry(key).or_insert(bounds);
                    let subject = format_args!("{} in a census", graph.escape_ascii());
                    *both = tighter(*both, bounds, subject)?;
                }
            }
        }
    }
    Ok(())
}
