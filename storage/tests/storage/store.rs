//! Opening, reopening, locking, compaction and the size limit.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use mbd_storage::{Entry, Error, Options, Store, read};
use tempfile::tempdir;

use crate::{OPTIONS, entry, files, key, known, open, prove};

fn refusal(dir: &Path) -> Error {
    Store::open(dir, OPTIONS).err().expect("a refusal")
}

/// Waits for the background threads to bring something about.
fn eventually(condition: impl Fn() -> bool) {
    let met = (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    });
    assert!(met);
}

#[test]
fn many_runs_keep_everything_in_few_files() {
    let dir = tempdir().unwrap();
    let mut rows = Vec::new();
    for run in 0..20 {
        let store = open(dir.path());
        assert_eq!(store.records(), rows);
        assert_eq!(known(&store.table(), 0..30_000) as u64, run * 1000);
        assert_eq!(store.warnings(), [""; 0]);
        prove(&store.table(), run * 1000..(run + 1) * 1000);
        let new = [vec![run as u8; run as usize], Vec::new()];
        store.append_all(&new).unwrap();
        rows.extend(new);
        store.close().unwrap();
        assert!(files(dir.path(), "bounds").len() <= 4);
    }
    assert_eq!(read(dir.path()).unwrap().bounds, 20_000);
}

#[test]
fn bounds_from_different_runs_meet_and_only_changes_are_saved() {
    let dir = tempdir().unwrap();
    open(dir.path()).table().tighten(key(7), Entry { lower: entry(7).lower, ..Entry::UNKNOWN }, 1);
    let upper = Entry { upper: entry(7).upper, ..Entry::UNKNOWN };
    assert_eq!(open(dir.path()).table().tighten(key(7), upper, 1), entry(7));
    assert_eq!(open(dir.path()).table().tighten(key(7), upper, 1000), entry(7));
    assert_eq!(read(dir.path()).unwrap().bounds, 1);
}

#[test]
fn evicted_bounds_come_back_from_the_files_in_the_same_run() {
    let dir = tempdir().unwrap();
    let store = open(dir.path());
    prove(&store.table(), 0..350_000);
    eventually(|| known(&store.table(), 0..1000) == 1000);
    store.close().unwrap();
    assert_eq!(known(&open(dir.path()).table(), 0..350_000), 350_000);
}

#[test]
fn saved_bounds_that_disagree_are_reported() {
    let dir = tempdir().unwrap();
    let store = Store::open(dir.path(), Options { memory: 0, ..OPTIONS }).unwrap();
    store.table().tighten(key(0), entry(50), 0);
    prove(&store.table(), (1..1000).chain([0]));
    store.close().unwrap();
    let table = open(dir.path()).table();
    assert!(table.contradicted());
    assert_eq!(table.get(key(0)), Entry::UNKNOWN);
}

#[test]
fn bounds_of_other_versions_are_kept_but_not_used() {
    let dir = tempdir().unwrap();
    prove(&open(dir.path()).table(), 0..100);
    prove(&open(dir.path()).table(), 100..200);
    for options in
        [Options { key_version: 2, ..OPTIONS }, Options { soundness_version: 2, ..OPTIONS }]
    {
        let store = Store::open(dir.path(), options).unwrap();
        assert_eq!(known(&store.table(), 0..200), 0);
        assert!(store.warnings()[0].contains("another version"));
    }
    assert_eq!(known(&open(dir.path()).table(), 0..200), 200);
}

#[test]
fn a_size_limit_drops_the_bounds_of_least_work() {
    let dir = tempdir().unwrap();
    let store = open(dir.path());
    for index in 0..50_000 {
        store.table().tighten(key(index), entry(index), if index < 500 { 1 << 30 } else { 1 });
    }
    store.append(b"row").unwrap();
    store.close().unwrap();

    let limit = 256 << 10;
    let options = Options { store_size: Some(limit), ..OPTIONS };
    let store = Store::open(dir.path(), options).unwrap();
    for batch in 50..150 {
        prove(&store.table(), batch * 1000..(batch + 1) * 1000);
        store.checkpoint().unwrap();
        std::thread::sleep(Duration::from_millis(3));
        assert!(read(dir.path()).unwrap().bytes <= limit);
    }
    store.close().unwrap();
    let store = Store::open(dir.path(), options).unwrap();
    assert_eq!(known(&store.table(), 0..500), 500);
    assert!(known(&store.table(), 500..150_000) > 1000);
    store.close().unwrap();

    let store = Store::open(dir.path(), Options { store_size: Some(1), ..OPTIONS }).unwrap();
    prove(&store.table(), 0..2000);
    assert_eq!(store.records(), [b"row"]);
    assert!(store.warnings()[0].contains("only rows are kept"));
    store.close().unwrap();
    assert_eq!(read(dir.path()).unwrap().bounds, 0);
}

#[test]
fn a_second_writer_is_refused_but_a_reader_is_not() {
    let dir = tempdir().unwrap();
    let store = open(dir.path());
    let error = refusal(dir.path());
    assert!(matches!(error, Error::Locked(_)) && !error.is_usage());
    store.append(b"row").unwrap();
    store.set_status(b"busy").unwrap();
    let snapshot = read(dir.path()).unwrap();
    assert_eq!(snapshot.records, [b"row"]);
    assert!(snapshot.status.is_some_and(|status| status.running && status.bytes == b"busy"));

    let table = store.table();
    store.close().unwrap();
    assert!(read(dir.path()).unwrap().status.is_some_and(|status| !status.running));
    prove(&table, 0..20_000);
    assert_eq!(known(&open(dir.path()).table(), 0..20_000), 0);
}

#[test]
fn wrong_paths_are_named_and_left_alone() {
    let dir = tempdir().unwrap();
    let (file, absent) = (dir.path().join("format"), dir.path().join("absent"));
    fs::write(&file, "notes").unwrap();
    for (error, path, cause) in [
        (refusal(&file), &*file, "a file is in the way"),
        (refusal(&file.join("below")), &file, "a file is in the way"),
        (read(&file).unwrap_err(), &file, "a file is in the way"),
        (refusal(dir.path()), dir.path(), "not a store"),
        (read(&absent).unwrap_err(), &absent, "no store"),
    ] {
        let message = error.to_string();
        assert!(error.is_usage() && message.contains(cause), "{message}");
        assert!(message.contains(path.to_str().unwrap()), "{message}");
    }
    assert_eq!(dir.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_newer_or_unreadable_format_is_refused_untouched() {
    let dir = tempdir().unwrap();
    open(dir.path()).close().unwrap();
    let marker = dir.path().join("format");
    for (text, cause) in [("mbd store format 2\n", "newer version"), ("\0\0\0", "damaged")] {
        fs::write(&marker, text).unwrap();
        for error in [refusal(dir.path()), read(dir.path()).unwrap_err()] {
            assert!(!error.is_usage() && error.to_string().contains(cause), "{error}");
        }
        assert_eq!(fs::read_to_string(&marker).unwrap(), text);
    }
}

#[test]
fn a_failure_to_save_bounds_is_reported() {
    let dir = tempdir().unwrap();
    let path = dir.path().join("store");
    let store = open(&path);
    fs::remove_dir_all(&path).unwrap();
    prove(&store.table(), 0..10);
    assert!(store.checkpoint().unwrap_err().to_string().contains("cannot create"));
    assert!(store.close().is_err());
}

/// The test runs itself again as the writer, which announces each batch once it is safe.
#[test]
fn a_killed_writer_loses_nothing_that_it_synced() {
    const BATCH: u64 = 20_000;
    if let Some(dir) = std::env::var_os("MBD_TEST_WRITER") {
        let store = open(dir.as_ref());
        store.set_status(b"busy").unwrap();
        for batch in store.records().len() as u64..100 {
            prove(&store.table(), batch * BATCH..(batch + 1) * BATCH);
            store.checkpoint().unwrap();
            store.append(&batch.to_le_bytes()).unwrap();
            println!("synced {}", batch + 1);
        }
        return;
    }
    let dir = tempdir().unwrap();
    for batches in [1, 3, 17] {
        let mut writer = Command::new(std::env::current_exe().unwrap())
            .args(["a_killed_writer", "--nocapture"])
            .env("MBD_TEST_WRITER", dir.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(writer.stdout.take().unwrap()).lines();
        let mut announced =
            lines.by_ref().filter_map(|line| line.ok()?.split_once("synced ")?.1.parse().ok());
        let synced: u64 = announced.nth(batches - 1).unwrap();
        writer.kill().unwrap();
        writer.wait().unwrap();
        let snapshot = read(dir.path()).unwrap();
        assert!(snapshot.records.len() as u64 >= synced);
        assert!(!(cfg!(target_os = "linux") && snapshot.status.unwrap().running));
        assert_eq!(known(&open(dir.path()).table(), 0..synced * BATCH) as u64, synced * BATCH);
    }
}
