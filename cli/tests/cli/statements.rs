//! What the checkers print is what they proved.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::Command;

use flate2::read::MultiGzDecoder;
use serde_json::json;

use crate::harness::{WorkDir, finish, is_installed};

/// Each checker must print these parts of a certificate or a bundle.
#[track_caller]
fn both_print(dir: &WorkDir, path: &str, parts: &[&str]) {
    let mut runs = vec![dir.run(0, &format!("check {path}"))];
    if is_installed("python3") {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../checker/check.py");
        runs.push(finish(0, Command::new("python3").args(["-B", script]).arg(dir.path(path))));
    }
    for (done, part) in itertools::iproduct!(&runs, parts) {
        done.prints(part);
    }
}

#[test]
fn a_stated_graph_has_the_labels_that_its_marks_use() {
    let dir = WorkDir::with_file("p.edges", "1 2\n2 3\n");
    dir.run(0, "solve p.edges --staller 2 --dominated 3 --first dominator --certificate c");
    let legend = "graph6 Bg with the vertices 1,2,3 in that order";
    both_print(&dir, "c", &["staller 2; dominated 3", legend]);
    assert_eq!(dir.json(0, "check c")[0]["labels"], json!(["1", "2", "3"]));
    let csv = dir.run(0, "check c --format csv").out;
    assert!(csv.contains(",size,graph6,labels,sets\n"), "{csv}");
    assert!(csv.ends_with(",2,Bg,\"[\"\"1\"\",\"\"2\"\",\"\"3\"\"]\",\n"), "{csv}");

    dir.write("h.hgr", "p hs 5 2\n1 2\n3 4 5\n");
    dir.run(0, "solve h.hgr --staller 5 --certificate h");
    both_print(&dir, "h", &["staller 5", "vertices 1,2,3,4,5, sets {1,2} {3,4,5} ("]);
    assert_eq!(dir.json(0, "check h")[0]["sets"], json!([["1", "2"], ["3", "4", "5"]]));
}

#[test]
fn a_label_forges_nothing() {
    let label = "a;staller\u{202e}b";
    let dir = WorkDir::with_file("g\u{2067}.edges", format!("x \"{label}\"\n\"{label}\" y\n"));
    dir.run(0, &format!("solve g\u{2067}.edges --dominator {label} --certificate c"));
    both_print(&dir, "c", &[r#"dominator "a;staller\u202eb""#]);
    for format in ["text", "json", "csv"] {
        let done = dir.run(0, &format!("check c --format {format}"));
        assert!((done.out + &done.err).is_ascii(), "{format}");
    }
    assert_eq!(dir.json(0, "check c")[0]["dominator"], json!([label]));
    for format in ["text", "json"] {
        let done = dir.run(0, &format!("explain g\u{2067}.edges --format {format}"));
        assert!(!done.out.contains(['\u{202e}', '\u{2067}']), "{}", done.out);
    }

    dir.write("k.dot", "graph { \"a;b\" -- c }");
    dir.run(0, "prove product(path:n,k.dot) --count none --dominated 1.a;b --write-up w.md");
    assert!(dir.read("w.md").contains("these are dominated: \"1.a;b\". "));
}

#[test]
fn a_table_s_line_about_a_file_must_agree_and_stays_unchecked() {
    let dir = WorkDir::with_file("g.edges", "\"a;b\" c\nc d\n");
    dir.run(0, "sweep g.edges --dominator a;b --verify");
    dir.run(0, "sweep path:2 --verify");
    let table = dir.run(0, "export --bundle b --format markdown").out;
    let line = table.lines().position(|line| line.contains("g.edges")).unwrap() + 1;
    for table in [table.clone(), table.replace('"', "")] {
        dir.write("b/table.md", table);
        let unchecked = format!("lines of table.md: {line}\n");
        assert!(dir.check_bundle(0).iter().all(|said| said.contains(&unchecked)));
    }
    dir.write("b/table.md", table.replace("a;b", "c"));
    dir.check_bundle(1);
}

#[test]
fn a_theorem_shows_what_its_file_held() {
    let dir = WorkDir::with_file("K2", "graph { a }\n");
    dir.run(0, "prove product(path:n,K2) --count none --certificate c");
    both_print(&dir, "c", &["stated strip 1", "\"product(path:n,K2)\" is not confirmed"]);
    let csv = dir.run(0, "check c --format csv").out;
    let held = r#"""rows"":[["""",0,"".a""]],""links"":[[0,0,1]]"#;
    assert!(csv.contains(",files,strip,"), "{csv}");
    assert!(csv.lines().skip(1).all(|line| line.contains(held)), "{csv}");
}

#[test]
fn only_a_certificate_about_many_sets_has_version_3() {
    let version = |dir: &WorkDir, name: &str| {
        let text = BufReader::new(MultiGzDecoder::new(File::open(dir.path(name)).unwrap()));
        let header = text.lines().next().unwrap().unwrap();
        serde_json::from_str::<serde_json::Value>(&header).unwrap()["version"].clone()
    };
    let sets =
        String::from_iter((2..=25).flat_map(|a| (2..a).map(move |b| format!("1 {b} {a}\n"))));
    let dir = WorkDir::with_file("h.hgr", format!("p hs 25 276\n{sets}"));
    dir.run(0, "sweep path:2 h.hgr path:3 --first dominator --verify");
    assert_eq!(dir.column("export path:2 h.hgr --first dominator --bundle b", "value"), "1 1");
    assert_eq!(version(&dir, "b/certificates/1.cert"), 3);
    dir.check_bundle(0);
    dir.run(0, "export path:2..3 --first dominator --bundle narrow");
    assert_eq!(version(&dir, "narrow/certificates/1.cert"), 1);
    dir.run(0, "solve h.hgr --first dominator --certificate c");
    assert_eq!(version(&dir, "c"), 3);
}
