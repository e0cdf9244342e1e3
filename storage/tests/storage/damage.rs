//! Torn and corrupted files never give a wrong answer, and hide as little as they can.

use std::fs;

use mbd_storage::{Options, Store, read, verify};
use tempfile::tempdir;

use crate::{OPTIONS, files, known, open, prove};

fn rows() -> Vec<Vec<u8>> {
    ["one", "two", "six"].map(Vec::from).into()
}

/// A store of three rows of one length, with its log's path and bytes.
fn logged() -> (tempfile::TempDir, std::path::PathBuf, Vec<u8>) {
    let dir = tempdir().unwrap();
    open(dir.path()).append_all(&rows()).unwrap();
    let path = dir.path().join("rows.log");
    let bytes = fs::read(&path).unwrap();
    (dir, path, bytes)
}

#[test]
fn a_torn_tail_is_ignored_by_readers_and_cut_by_the_writer() {
    let (dir, path, bytes) = logged();
    for length in bytes.len() / 3 * 2 + 1..bytes.len() {
        fs::write(&path, &bytes[..length]).unwrap();
        // A kill comes before the new length is noted.
        fs::remove_file(dir.path().join("rows.length")).unwrap();
        let snapshot = read(dir.path()).unwrap();
        assert_eq!(snapshot.records, rows()[..2]);
        assert!(snapshot.warnings.is_empty());
        assert_eq!(fs::read(&path).unwrap().len(), length);
        let store = open(dir.path());
        assert!(store.warnings()[0].contains("unfinished record"));
        store.append(&rows()[2]).unwrap();
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn a_bad_byte_costs_one_record_and_is_never_overwritten() {
    let (dir, path, bytes) = logged();
    for at in 0..bytes.len() {
        let mut bad = bytes.clone();
        bad[at] ^= 1 << (at % 8);
        fs::write(&path, &bad).unwrap();
        open(dir.path()).append(b"new").unwrap();
        let mut expected = rows();
        expected.remove(at / (bytes.len() / 3));
        expected.push(b"new".to_vec());
        let snapshot = read(dir.path()).unwrap();
        assert_eq!(snapshot.records, expected);
        assert_eq!(snapshot.warnings.len(), 1);
        assert!(fs::read(&path).unwrap().starts_with(&bad));
    }
}

#[test]
fn corrupted_bounds_are_misses() {
    let mut rng = fastrand::Rng::with_seed(2);
    for round in 0..48 {
        let dir = tempdir().unwrap();
        prove(&open(dir.path()).table(), 0..300);
        prove(&open(dir.path()).table(), 300..600);
        let path = &files(dir.path(), ["bounds", "journal"][round % 2])[0];
        let mut bytes = fs::read(path).unwrap();
        let at = rng.usize(..if round % 3 == 0 { 60 } else { bytes.len() });
        let end = bytes.len().min(at + rng.usize(1..500));
        match round / 2 % 4 {
            0 => bytes[at] ^= 1 << rng.u8(..8),
            1 => bytes[at..end].fill(0),
            2 => rng.fill(&mut bytes[at..end]),
            _ => bytes.truncate(at),
        }
        fs::write(path, &bytes).unwrap();

        let is_damaged = !verify(dir.path()).unwrap().damage.is_empty();
        let store = open(dir.path());
        let found = known(&store.table(), 0..700);
        assert!(found >= 300 && !store.table().contradicted());
        if found < 600 {
            assert!(is_damaged, "round {round}");
            assert!(!store.warnings().is_empty(), "round {round}");
            let kept = files(dir.path(), "damaged").into_iter().chain(files(dir.path(), "bounds"));
            assert!(kept.map(|path| fs::read(path).unwrap()).any(|content| content == bytes));
        }
        prove(&store.table(), 0..600);
        store.close().unwrap();
        assert_eq!(known(&open(dir.path()).table(), 0..600), 600);
    }
}

#[test]
fn a_log_that_was_cut_says_so_and_keeps_what_is_left() {
    for length in [0, 27, 40] {
        let (dir, path, bytes) = logged();
        fs::write(&path, &bytes[..length]).unwrap();
        assert!(verify(dir.path()).unwrap().damage[0].contains("cut from 81"));
        let store = open(dir.path());
        assert_eq!(store.records(), &rows()[..length / 27]);
        assert!(store.warnings()[0].contains("cut from 81"));
        let kept = files(dir.path(), "damaged");
        assert!(length % 27 == 0 || fs::read(&kept[0]).unwrap() == bytes[..length]);
    }
}

#[test]
fn a_bad_bound_hides_no_other() {
    for (at, fill) in (0..40).flat_map(|record| [0, 0xff].map(|fill| (44 + 28 * record, fill))) {
        let (seed, dir) = (tempdir().unwrap(), tempdir().unwrap());
        prove(&open(seed.path()).table(), 0..40);
        drop(open(seed.path()));
        let path = &files(seed.path(), "bounds")[0];
        let mut bytes = fs::read(path).unwrap();
        bytes[at..at + 28].fill(fill);
        fs::write(path, bytes).unwrap();
        let store = open(dir.path());
        store.seed_from(seed.path()).unwrap();
        assert!(known(&store.table(), 0..40) >= 39);
    }
}

#[test]
fn any_file_may_be_zeroed_cut_or_removed() {
    for (index, harm) in (0..8).flat_map(|index| (0..4).map(move |harm| (index, harm))) {
        let (dir, ..) = logged();
        prove(&open(dir.path()).table(), 0..300);
        let store = open(dir.path());
        prove(&store.table(), 300..600);
        store.set_status(b"busy").and(store.save_hints(b"hints")).and(store.close()).unwrap();
        let mut paths: Vec<_> =
            dir.path().read_dir().unwrap().map(|file| file.unwrap().path()).collect();
        paths.sort();
        let (path, bytes) = (&paths[index], fs::read(&paths[index]).unwrap());
        match harm {
            0 => fs::write(path, vec![0; bytes.len()]),
            1 => fs::write(path, &bytes[..bytes.len() / 2]),
            2 => fs::write(path, []),
            _ => fs::remove_file(path),
        }
        .unwrap();
        let store = match Store::open(dir.path(), Options { memory: 0, ..OPTIONS }) {
            Ok(store) => store,
            Err(error) => {
                assert!(
                    path.ends_with("format") && error.to_string().contains("format is damaged")
                );
                continue;
            }
        };
        // Removing a file of bounds is how a user gives them up.
        let lost = store.records() != rows() || (known(&store.table(), 0..600) < 600 && harm < 3);
        assert_eq!(lost, !store.warnings().is_empty(), "{path:?} {harm}");
        assert!(store.hints().is_none_or(|hints| hints == b"hints"));
    }
}

#[test]
fn a_creation_that_was_cut_short_is_finished() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("mbd.lock"), "").unwrap();
    fs::write(dir.path().join("00000001.tmp"), "mbd st").unwrap();
    open(dir.path()).append(b"row").unwrap();
    assert_eq!(read(dir.path()).unwrap().records, [b"row"]);
    assert!(files(dir.path(), "tmp").is_empty());
}
