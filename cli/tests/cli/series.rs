//! Series of one's own: files whose paths differ in a number, and the graphs of one file.

use std::fs;

use crate::harness::{WorkDir, column};

/// The paths of 1 to 4 vertices.
const PATHS: &str = "@\nA_\nBg\nCh\n";

/// A folder with the cycles of 8 to 11 vertices, as `c08.edges` and so on.
fn cycles() -> WorkDir {
    let dir = WorkDir::new();
    for n in 8..=11 {
        let edges = (0..n).map(|v| format!("{v} {}\n", (v + 1) % n));
        dir.write(&format!("c{n:02}.edges"), String::from_iter(edges));
    }
    dir
}

#[test]
fn files_are_the_series_of_the_family_that_they_hold() {
    let dir = cycles();
    dir.run(0, "sweep cycle:8..11 --store named");
    let named = |format| dir.run(0, &format!("export --store named --format {format}")).out;
    let listed = "c10.edges c08.edges c11.edges c09.edges";
    for graphs in ["c{08..11}.edges", listed] {
        let swept = dir.run(0, &format!("sweep {graphs}")).out;
        let thresholds = named("text").replace("cycle:n", "c{n}.edges");
        assert!(swept.ends_with(thresholds.split_once("Thresholds").unwrap().1), "{swept}");
        for format in ["text", "svg"] {
            let own = dir.run(0, &format!("export {graphs} --format {format}")).out;
            assert_eq!(own, named(format).replace("cycle:n", "c{n}.edges"));
        }
    }
    let row = dir.json(0, "export c{08..11}.edges").remove(0);
    assert_eq!((&row["graph"], row["params"].to_string()), (&"c08.edges".into(), "[]".into()));
}

#[test]
fn the_graphs_of_a_file_are_numbered_from_1() {
    let dir = WorkDir::with_file("p.g6", PATHS);
    let swept = dir.run(0, "sweep p.g6 --first dominator").out;
    assert!(swept.contains("p.g6#n, Dominator first: 1 for 1..2, n-2 for 3..4"), "{swept}");
    assert_eq!(dir.column("solve p.g6#3", "value"), "1 inf");
    assert_eq!(dir.column("export p.g6#{2..3}", "graph"), "p.g6#2 p.g6#3");
    assert_eq!(dir.column("sweep product(p.g6,path:2) --first dominator", "value"), "1 2 3 4");
    let rows = dir.fed("p.g6", "sweep - --first dominator --format json").rows();
    assert_eq!(column(&rows, "graph"), "-#1 -#2 -#3 -#4");
    for command in ["solve", "explain"] {
        dir.refuses(command, &[("p.g6", "mbd census"), ("p.g6#5", "only #1 to #4")]);
    }
}

#[test]
fn a_series_outlives_its_files() {
    let dir = cycles().and_file("p.g6", PATHS);
    let sweep = "sweep c{08..09}.edges p.g6 --verify";
    let values = dir.column("sweep cycle:8..9 path:1..4 --no-store", "value");
    dir.run(3, &format!("{sweep} --time-limit 0s"));
    dir.run(0, &format!("cluster plan job --units 2 -- {sweep}"));
    for file in ["c08.edges", "c09.edges", "p.g6"] {
        fs::remove_file(dir.path(file)).unwrap();
    }
    assert_eq!(dir.column("resume", "value"), values);
    assert_eq!(dir.column("export c{08..09}.edges p.g6 --bundle b", "value"), values);
    assert!(dir.check_bundle(0).iter().all(|said| !said.contains("Thresholds")));
    assert!(!dir.run(0, "check b").out.contains("Thresholds"));
    dir.run(0, "cluster work job 0");
    dir.run(0, "cluster work job 1");
    assert_eq!(dir.column("cluster collect job --store all", "value"), values);
}

#[test]
fn a_bad_series_is_refused_before_any_work() {
    let dir = cycles().and_file("many.g6", "A_\n".repeat(10_001));
    dir.write("bad.g6", "A_\nA_\nB\n");
    let cases = [
        ("c{08..12}.edges", "c12.edges"),
        ("c{8..11}.edges", "c8.edges"),
        ("c{08..}.edges", "an end"),
        ("c{1..99999999}.edges", "more than 10000"),
        ("many.g6", "mbd census"),
        ("bad.g6", "line 3"),
    ];
    dir.refuses("sweep", &cases);
    assert!(!dir.path("mbd-store").exists());
    dir.refuses("solve", &[("c{08..11}.edges", "is a range")]);
}

#[test]
fn an_edited_file_has_no_place_in_the_series_of_the_whole_store() {
    let dir = cycles();
    dir.run(0, "sweep c{08..11}.edges --first dominator");
    dir.write("c11.edges", "a b\n");
    dir.run(0, "sweep c11.edges --first dominator");
    let all = dir.run(0, "export").out;
    assert!(all.starts_with("graph") && all.matches("c11.edges").count() == 2, "{all}");
    assert!(!all.split_once("Thresholds").unwrap().1.contains("11"), "{all}");
}
