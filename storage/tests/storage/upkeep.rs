//! Verifying, merging, compacting and seeding.

use std::fs;
use std::ops::Range;
use std::sync::atomic::AtomicBool;

use mbd_storage::{Entry, Error, Health, Options, Store, read, read_hints, verify};
use tempfile::{TempDir, tempdir};

use crate::{OPTIONS, entry, files, key, known, open, prove};

static GO: AtomicBool = AtomicBool::new(false);
static STOP: AtomicBool = AtomicBool::new(true);

/// A store with the even positions in a sorted file and the odd ones in a journal.
fn holding(indices: Range<u64>) -> TempDir {
    let dir = tempdir().unwrap();
    prove(&open(dir.path()).table(), indices.clone().step_by(2));
    prove(&open(dir.path()).table(), indices.skip(1).step_by(2));
    dir
}

#[test]
fn absorbing_takes_the_tighter_bounds_once_even_from_a_locked_store() {
    let (source, target) = (holding(500..1500), holding(0..1000));
    let _writer = open(source.path());
    let store = open(target.path());
    store.table().tighten(key(1200), Entry { lower: entry(1200).lower, ..Entry::UNKNOWN }, 1);
    assert_eq!(store.absorb(source.path(), &STOP).unwrap(), 0);
    assert_eq!(store.absorb(source.path(), &GO).unwrap(), 500);
    assert_eq!(store.absorb(source.path(), &GO).unwrap(), 0);
    assert_eq!(known(&store.table(), 0..2000), 1500);
    store.close().unwrap();
    assert_eq!(known(&open(target.path()).table(), 0..2000), 1500);
}

#[test]
fn absorbing_keeps_to_the_size_limit() {
    let (source, target, limit) = (holding(0..40_000), tempdir().unwrap(), 200_000);
    let store = Store::open(target.path(), Options { store_size: Some(limit), ..OPTIONS }).unwrap();
    store.absorb(source.path(), &GO).unwrap();
    assert!(read(target.path()).unwrap().bytes <= limit);
    assert!(known(&store.table(), 0..40_000) > 1000);
}

#[test]
fn stores_that_disagree_are_not_merged_and_verify_finds_a_mixture() {
    let (source, target) = (holding(100..200), holding(0..100));
    open(source.path()).table().tighten(key(1), entry(50), 1);
    let store = open(target.path());
    assert!(matches!(store.absorb(source.path(), &GO), Err(Error::Contradiction(_))));
    assert_eq!(known(&store.table(), 0..200), 100);
    store.close().unwrap();

    assert!(!verify(target.path()).unwrap().contradicted);
    let wrong = &files(source.path(), "journal")[0];
    fs::copy(wrong, target.path().join("00009999.journal")).unwrap();
    assert!(verify(target.path()).unwrap().contradicted);
}

#[test]
fn compacting_leaves_one_file_and_keeps_a_damaged_log() {
    let dir = holding(0..1000);
    fs::write(dir.path().join("rows.log"), "rubbish").unwrap();
    let store = open(dir.path());
    store.append(b"a record that is outdated").unwrap();
    prove(&store.table(), 1000..1010);
    store.compact(None, &STOP).unwrap();
    store.compact(Some(&[b"one".to_vec()]), &GO).unwrap();
    store.append(b"two").unwrap();
    store.close().unwrap();

    assert_eq!(["bounds", "journal"].map(|kind| files(dir.path(), kind).len()), [1, 0]);
    assert!(fs::read(&files(dir.path(), "damaged")[0]).unwrap().starts_with(b"rubbish"));
    let health = verify(dir.path()).unwrap();
    assert!(matches!(health, Health { records: 2, bounds: 1010, contradicted: false, .. }));
    assert_eq!((health.damage.len(), health.notes.len()), (0, 1));
    assert_eq!(open(dir.path()).records(), [b"one", b"two"]);
}

#[test]
fn a_seeded_store_holds_only_what_it_proved_itself() {
    let (seed, dir) = (holding(0..1000), tempdir().unwrap());
    open(seed.path()).compact(None, &GO).unwrap();
    let store = open(dir.path());
    store.seed_from(seed.path()).unwrap();
    assert_eq!(known(&store.table(), 0..2000), 1000);
    prove(&store.table(), 0..1100);
    store.compact(None, &GO).unwrap();
    assert_eq!(verify(dir.path()).unwrap().bounds, 100);

    let other = tempdir().unwrap();
    let store = Store::open(other.path(), Options { soundness_version: 2, ..OPTIONS }).unwrap();
    store.seed_from(seed.path()).unwrap();
    assert_eq!(store.absorb(seed.path(), &GO).unwrap(), 0);
    assert_eq!(known(&store.table(), 0..1000), 0);
    assert!(store.warnings()[0].contains("another version"));
}

#[test]
fn hints_are_replaced_and_damage_loses_them() {
    let dir = tempdir().unwrap();
    let store = open(dir.path());
    assert_eq!(store.hints(), None);
    store.save_hints(b"first").and(store.save_hints(b"second")).unwrap();
    assert_eq!(read_hints(dir.path()).unwrap(), b"second");
    fs::write(dir.path().join("hints"), "second").unwrap();
    assert_eq!(store.hints(), None);
    assert_eq!(verify(dir.path()).unwrap().damage.len(), 1);
}
