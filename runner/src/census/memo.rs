//! What a store remembers of a census.
//!
//! A record of kind `census` holds a run of graphs, each as its graph6 string with the facts proven
//! about it: bincode, deflated, in base64. It can be read alone, so stores merge by joining their
//! records. Its line numbers only say where to look; a fact is used only for the very same string.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use bincode::config::standard;
use flate2::{Compression, bufread::DeflateDecoder, write::DeflateEncoder};
use mbd_solver::{Bias, SOUNDNESS_VERSION, Skip};
use mbd_storage::Store;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::{Census, Fact};
use crate::{Error, Game, Method};

/// The layout of a record's `graphs`.
const LAYOUT: u32 = 1;

/// A graph6 string, and its facts, each with its place in [`super::oracle`]'s list.
pub(super) type Entry = (Vec<u8>, Vec<(usize, Fact)>);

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

pub(super) struct Memo<'a> {
    store: &'a Store,
    key: Key,
    /// Earlier runs' records, by their last line.
    earlier: BTreeMap<u64, Vec<Record<'a>>>,
    /// The most lines that one of them spans.
    span: u64,
    unsaved: Mutex<Vec<Vec<u8>>>,
}

impl<'a> Memo<'a> {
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

    /// Queues a record for the next [`Memo::save`].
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
