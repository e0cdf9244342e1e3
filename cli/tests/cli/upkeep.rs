//! `store verify`, `merge` and `compact`, a store's limits, and the fixtures of each format.

use std::fs;
use std::path::{Path, PathBuf};

use mbd_storage::{Options, Store};
use serde_json::{Value, json};

use crate::harness::{Done, WorkDir, column, finish, setting};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");

/// The files in and below a folder, by name.
pub fn files(dir: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        paths.flat_map(|p| if p.is_dir() { files(&p) } else { vec![p] }).collect();
    files.sort();
    files
}

pub fn contents(dir: &Path) -> Vec<(Vec<u8>, PathBuf)> {
    files(dir).into_iter().map(|file| (fs::read(&file).unwrap(), file)).collect()
}

pub fn copy_store(from: &Path, to: &Path) {
    for file in files(from) {
        let copy = to.join(file.strip_prefix(from).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
}

fn with_fixture() -> WorkDir {
    let dir = WorkDir::new();
    copy_store(Path::new(FIXTURES), &dir.path(""));
    dir
}

pub fn records(dir: &WorkDir, store: &str) -> Vec<Value> {
    let records = mbd_storage::read(&dir.path(store)).unwrap().records;
    records.iter().map(|bytes| serde_json::from_slice(bytes).unwrap()).collect()
}

pub fn append(dir: &WorkDir, store: &str, record: &Value) {
    let options = Options { memory: 0, store_size: None, key_version: 0, soundness_version: 0 };
    let store = Store::open(&dir.path(store), options).unwrap();
    store.append(record.to_string().as_bytes()).unwrap();
}

/// Confirms that a store has all that the fixture has, its bounds too.
fn is_whole(dir: &WorkDir, store: &str) {
    let verified = dir.run(0, &format!("store verify {store}"));
    assert!(verified.out.contains("16 rows, 12 with a checked"), "{}", verified.out);
    let ladders = dir.json(0, &format!("export ladder:1..6 --verified-only --store {store}"));
    assert_eq!(column(&ladders, "value"), "1 1 2 2 3 3 4 4 4 5 5 6");
    assert_eq!(dir.column(&format!("census graphs.g6 --store {store}"), "new_nodes"), "0 0 0 0");
    // This is no row of the store, but the longer ladder has left bounds on most of its positions.
    let nodes = |options: &str| {
        let solve = format!("solve ladder:10 --first dominator --threads 1 {options}");
        dir.json(0, &solve)[0]["new_nodes"].as_u64().unwrap()
    };
    let (warm, cold) = (nodes(&format!("--store {store}")), nodes(""));
    assert!(warm * 4 < cold, "{warm} nodes with the stored bounds, and {cold} without");
}

#[test]
fn the_fixtures_of_format_1_open_whole() {
    let dir = with_fixture();
    is_whole(&dir, "store");
    assert_eq!(dir.column("check ladder5.cert", "value"), "4 5");
}

#[test]
fn merge_and_compact_keep_everything() {
    let dir = with_fixture();
    let later = json!({"format": 1, "kind": "unheard of"});
    append(&dir, "store", &later);
    dir.run(0, "store merge new store").prints("16 rows");
    let once = records(&dir, "new");
    dir.run(0, "store merge new store new store").prints(" 0 rows");
    assert_eq!(records(&dir, "new"), once);
    dir.run(0, "store compact new");
    assert!(records(&dir, "new").contains(&later));
    assert_eq!(dir.json(0, "status --store new")[0]["sweeps"].as_array().unwrap().len(), 3);
    is_whole(&dir, "new");
}

#[test]
fn rows_that_disagree_are_not_merged() {
    let dir = with_fixture();
    let mut row = records(&dir, "store").into_iter().rfind(|r| r["kind"] == "row").unwrap();
    row["answer"]["bounds"] = json!({"lower": {"Finite": 99}, "upper": {"Finite": 99}});
    append(&dir, "false", &row);
    let before = records(&dir, "store");
    dir.run(1, "store merge store false").says("disagree");
    assert_eq!(records(&dir, "store"), before);
    dir.run(1, "store merge new store false");
    assert!(!dir.path("new").exists());
    append(&dir, "store", &row);
    dir.run(1, "store verify store");
    dir.run(1, "store compact store");
}

#[test]
fn censuses_that_disagree_are_not_merged() {
    let dir = with_fixture();
    dir.run(0, "census graphs.g6 --game total --store total");
    let truth = records(&dir, "store").into_iter().find(|r| r["kind"] == "census").unwrap();
    for mut record in records(&dir, "total") {
        record["key"] = truth["key"].clone();
        append(&dir, "false", &record);
    }
    dir.run(1, "store merge store false").says("in a census");
    dir.run(0, "store merge store total");
}

#[test]
fn a_mark_without_a_claim_is_rejected() {
    let dir = with_fixture();
    let rows: Vec<_> = records(&dir, "store").into_iter().filter(|r| r["kind"] == "row").collect();
    let proof = rows.iter().map(|row| &row["answer"]["proof"]).find(|proof| !proof.is_null());
    let mut row = rows.iter().rfind(|row| row["answer"]["proof"].is_null()).unwrap().clone();
    row["answer"]["proof"] = proof.unwrap().clone();
    append(&dir, "store", &row);
    dir.run(1, "store verify store").says("it lacks");
}

#[test]
fn a_damaged_certificate_costs_marks_until_a_merge_mends_it() {
    let dir = with_fixture();
    copy_store(&dir.path("store"), &dir.path("backup"));
    let path = files(&dir.path("store/certificates")).remove(0);
    let mut bytes = fs::read(&path).unwrap();
    let last = bytes.len() - 20;
    bytes.extend(b"\x1f\x8b a torn tail");
    fs::write(&path, &bytes).unwrap();
    dir.run(0, "store verify store");

    bytes[last] ^= 1;
    fs::write(&path, &bytes).unwrap();
    let export = dir.run(0, "export --store store --verified-only --format json");
    assert_eq!(export.rows().len(), 11);
    assert!(export.err.contains("no longer verified: 1"));
    dir.run(4, "store verify store");
    dir.run(0, "store merge store backup");
    is_whole(&dir, "store");
    assert!(files(&dir.path("store")).iter().any(|file| fs::read(file).unwrap() == bytes));
}

#[test]
fn a_newer_or_missing_store_is_refused() {
    let dir = with_fixture();
    dir.write("store/format", "mbd store format 99\n");
    for command in ["store verify", "store compact", "store merge new", "resume --store"] {
        dir.run(4, &format!("{command} store")).says("newer version");
        dir.run(2, &format!("{command} absent")).says("no store");
    }
    assert!(!dir.path("absent").exists() && !dir.path("new").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_without_room_is_named() {
    let dir = WorkDir::after("sweep ladder:1..3");
    // A limit on the size of files fails a write part of the way, as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 16; exec \"$0\" sweep ladder:1..12 --format json";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_mbd")]).current_dir(dir.path(""));
    let Done { out, err, .. } = finish(4, &mut shell);
    assert!(err.contains("mbd-store") && err.contains("File too large"), "{err}");
    let printed = out.matches('\n').count();
    assert!(dir.json(0, "status")[0]["solved"].as_u64().unwrap() >= printed as u64);
    assert_eq!(dir.json(0, "resume").len(), 24);
    dir.run(0, "store verify mbd-store");
}

/// The search runs until it has expanded `MBD_NODES` positions, many more than either limit holds.
#[cfg(target_os = "linux")]
#[test]
fn a_long_search_stays_within_its_memory_and_its_disk() {
    const MIB: u64 = 1 << 20;
    let (limit, nodes) = (setting("MBD_MIB", 1), setting("MBD_NODES", 200_000));
    let dir = WorkDir::new();
    let limits = format!("--memory {limit}M --store-size {limit}M");
    let mut sweep = dir.start(&format!("sweep grid:6x9 --first dominator --threads 1 {limits}"));
    let (store, mut largest) = (dir.path("mbd-store"), 0);
    let done = || {
        let status = mbd_storage::read(&store).ok()?.status?;
        serde_json::from_slice::<Value>(&status.bytes).ok()?["nodes"].as_u64()
    };
    while done() < Some(nodes) {
        assert_eq!(sweep.child.try_wait().unwrap(), None, "the search has to go on");
        largest = largest.max(mbd_storage::read(&store).map_or(0, |snapshot| snapshot.bytes));
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let status = fs::read_to_string(format!("/proc/{}/status", sweep.child.id())).unwrap();
    let mut words = status.split_whitespace().skip_while(|&word| word != "VmHWM:");
    let peak = words.nth(1).unwrap().parse::<u64>().unwrap() << 10;
    println!("peak resident memory {peak}, largest store {largest}");
    assert!(peak <= limit * MIB * 11 / 10 + 32 * MIB, "{peak} bytes resident");
    assert!((1..=limit * MIB).contains(&largest), "{largest} bytes on disk");
}

#[test]
fn upkeep_stops_at_its_time_limit_even_on_a_disk_that_hangs() {
    let dir = WorkDir::after("sweep ladder:1..4 --store a");
    dir.run(3, "store merge b a --time-limit 0s");
    dir.run(3, "store compact a --time-limit 0s");
    dir.run(0, "store merge b a --time-limit 1h");
    assert_eq!(dir.json(0, "export --store b").len(), 8);

    // Nobody writes to this pipe, so reading it never ends.
    let log = dir.path("a/rows.log");
    std::fs::remove_file(&log).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(log).status().unwrap().success());
    for command in ["verify a", "compact a", "merge b a"] {
        dir.run(3, &format!("store {command} --time-limit 10ms"));
    }
}
