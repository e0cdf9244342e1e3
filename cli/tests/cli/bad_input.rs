//! Bad input names its cause, and leaves the store as it was.

use crate::harness::WorkDir;
use crate::upkeep::contents;

const CASES: &[(&str, &str)] = &[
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
    ("solve path:4 --skip must --bias 2:1", "skip must cannot"),
    ("sweep path:4 --skip must --bias 2:1", "skip must cannot"),
    ("solve path:4 --skip must --count staller", "skip must cannot"),
    ("sweep path:4 --skip must --count staller", "skip must cannot"),
    ("sweep path:4 --bias 0:1", "1 to 255"),
    ("sweep path:4 --bias 2", "1 to 255"),
    ("sweep path:4 --bias 1:256", "1 to 255"),
    ("sweep path:4 --bias a:b", "1 to 255"),
    ("percolation solve --store mbd-store --bias 0:2", "bias of 0"),
    ("percolation solve --store mbd-store --bias 1:0..3", "bias of 0"),
    ("percolation solve --store mbd-store --bias 1:25", "up to 24"),
    ("percolation solve --store mbd-store --bias 1:2..99999999999999999999", "up to 24"),
    ("percolation solve --store mbd-store --bias 3", "such as 1:2"),
    ("percolation solve --store mbd-store --bias 1:6..3", "is empty"),
    ("percolation solve --store mbd-store --bias 1:3..6..0", "step"),
    ("percolation solve --store mbd-store --bias 1:4 --boost -1", "--boost"),
    ("percolation solve --store mbd-store --bias 1:4 --max-rounds 0", "from 1 to 30"),
    (
        "percolation solve --store mbd-store --bias 1:4 --limited --box-limited",
        "cannot be used with",
    ),
    ("percolation solve --store mbd-store --bias 1:4 --method plain", "only one"),
    ("percolation solve --store mbd-store --bias 1:4..5 --certificate c", "one game"),
    ("percolation solve --store mbd-store --bias 1:4 --certificate no/c", "cannot write"),
    ("percolation polluted --p -0.1", "from 0 to 1"),
    ("percolation polluted --p 0.5 --trials 5", "2000 to 1000000"),
    ("percolation animals 14", "1 to 13 edges"),
    ("reproduce ladders:1.3 ladders:3.19", "unknown claim `ladders:3.19`"),
    ("reproduce ladders:3", "unknown claim `ladders:3`"),
    ("reproduce snakes", "ladders:1.1, ladders:1.2"),
    ("reproduce --max-n 128", "1..=127"),
];

#[test]
fn no_store_is_created_or_changed() {
    let (empty, used) = (WorkDir::new(), WorkDir::after("sweep ladder:1..3"));
    let before = contents(&used.path("mbd-store"));
    for &case @ (arguments, _) in CASES {
        empty.refuses("", &[case]);
        used.refuses("", &[case]);
        assert!(!empty.path("mbd-store").exists(), "{arguments}");
        assert_eq!(contents(&used.path("mbd-store")), before, "{arguments}");
    }
    assert!(used.run(2, "export ladder:0").err.contains("too small"));
}

#[test]
fn a_store_path_that_is_a_file() {
    let dir = WorkDir::with_file("notes", "keep me");
    for command in ["sweep ladder:1", "solve ladder:1", "resume", "status", "export"] {
        dir.refuses(command, &[("--store notes", "notes")]);
    }
    assert_eq!(dir.read("notes"), "keep me");
}

#[test]
fn a_missing_store_is_not_created_by_reading_it() {
    let dir = WorkDir::new();
    dir.refuses("", &["resume", "status", "export"].map(|command| (command, "no store")));
    assert!(!dir.path("mbd-store").exists());
}

#[test]
fn more_memory_than_any_machine_has_is_only_a_ceiling() {
    let rows = WorkDir::new().json(0, "solve ladder:13 --first dominator --memory 15E");
    assert_eq!(rows[0]["value"], 11);
}
