//! Bad input names its cause, and leaves the store as it was.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::Desk;

const CASES: [(&str, &str); 18] = [
    ("sweep ladder:0", "too small"),
    ("sweep ladder:9..3", "9..3 is empty"),
    ("sweep ladder:999999999999", "256"),
    ("sweep ladder:1..3 ladder:1..200", "256"),
    ("sweep ladder:1..3 ledder:4", "ledder"),
    ("sweep ladder:1..3 --dominator w9", "w9"),
    ("sweep ladder:5 ladder:3 --staller u5", "ladder:3: unknown vertex `u5`"),
    ("sweep ladder:3 --dominator u1 --staller u1", "twice"),
    ("sweep ladder:3 --dominator u1,u1", "twice"),
    ("sweep ladder:3 --threads 0", "--threads"),
    ("sweep ladder:3 --memory lots", "--memory"),
    ("sweep ladder:3 --time-limit 10", "--time-limit"),
    ("sweep ladder:3 --skip often", "often"),
    ("sweep ladder:3 --format latex", "latex"),
    ("sweep ladder:3 --store mbd-store --no-store", "--no-store"),
    ("sweep ladder:2 ladder:40 --method retrograde", "ladder:40"),
    ("solve ladder:1..3 --store mbd-store", "mbd sweep"),
    ("solve ladder:3 --store-size 1G", "--store"),
];

fn contents(path: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let Ok(entries) = fs::read_dir(path) else {
        return fs::read(path).map(|bytes| (path.to_owned(), bytes)).into_iter().collect();
    };
    let mut files: Vec<_> = entries.flat_map(|entry| contents(&entry.unwrap().path())).collect();
    files.sort();
    files
}

#[test]
fn no_store_is_created_or_changed() {
    let (empty, used) = (Desk::new(), Desk::new());
    used.run(0, "sweep ladder:1..3");
    let before = contents(&used.path("mbd-store"));
    for (arguments, cause) in CASES {
        for desk in [&empty, &used] {
            let done = desk.run(2, arguments);
            assert!(done.err.contains(cause) && done.out.is_empty(), "{arguments}: {}", done.err);
        }
        assert!(!empty.path("mbd-store").exists(), "{arguments}");
        assert_eq!(contents(&used.path("mbd-store")), before, "{arguments}");
    }
    assert!(used.run(2, "export ladder:0").err.contains("too small"));
}

#[test]
fn a_store_path_that_is_a_file() {
    let desk = Desk::new();
    fs::write(desk.path("notes"), "keep me").unwrap();
    for command in ["sweep ladder:1", "solve ladder:1", "resume", "status", "export"] {
        assert!(desk.run(2, &format!("{command} --store notes")).err.contains("notes"));
    }
    assert_eq!(fs::read_to_string(desk.path("notes")).unwrap(), "keep me");
}

#[test]
fn a_missing_store_is_not_created_by_reading_it() {
    let desk = Desk::new();
    for command in ["resume", "status", "export"] {
        assert!(desk.run(2, command).err.contains("no store"));
    }
    assert!(!desk.path("mbd-store").exists());
}
