//! The table and the store, through their public interface.

mod damage;
#[cfg(target_os = "linux")]
mod limits;
mod store;
mod table;
mod upkeep;

use std::path::{Path, PathBuf};

use mbd_storage::{Entry, Options, Store};

const OPTIONS: Options =
    Options { memory: 1 << 20, store_size: None, key_version: 1, soundness_version: 1 };

fn key(index: u64) -> u128 {
    xxhash_rust::xxh3::xxh3_128(&index.to_le_bytes())
}

/// The true bounds of position `index`.
fn entry(index: u64) -> Entry {
    let (a, b) = ((index % 199) as u8, (index % 101) as u8);
    Entry { lower: [a, b], upper: [a + 3, b] }
}

fn open(dir: &Path) -> Store {
    Store::open(dir, OPTIONS).unwrap()
}

fn prove(table: &mbd_storage::Table, indices: impl Iterator<Item = u64>) {
    for index in indices {
        assert_eq!(table.tighten(key(index), entry(index), 1), entry(index));
    }
}

/// How many of the positions the table knows. Whatever it says must be right.
fn known(table: &mbd_storage::Table, indices: impl Iterator<Item = u64>) -> usize {
    let answers = indices.map(|index| (index, table.get(key(index))));
    answers
        .filter(|&(_, got)| got != Entry::UNKNOWN)
        .inspect(|&(index, got)| assert_eq!(got, entry(index)))
        .count()
}

fn files(dir: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = dir.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}
