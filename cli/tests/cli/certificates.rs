//! `solve --certificate`, `sweep --verify` and `check`.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use mbd_certificate::{Claim, Line, Reader, Writer};
use serde_json::Value;

use crate::harness::{WorkDir, assert_known, column, columns};

pub fn all_certified(rows: &[Value]) -> bool {
    !rows.is_empty() && rows.iter().all(|row| row["verified"] == "certificate")
}

pub fn stored_certificates(dir: &WorkDir) -> Vec<PathBuf> {
    crate::upkeep::files(&dir.path("mbd-store/certificates"))
}

#[test]
fn a_certificate_proves_what_was_printed() {
    let dir = WorkDir::new();
    let skips = ["none", "dominator", "staller", "must"].map(|who| format!("X:7 --skip {who}"));
    let threads = [1, 2, 8].map(|threads| format!("ladder:13 --threads {threads}"));
    let others = ["ladder:11 --memory 16K", "W:5 --staller v2", "R:0", "Y:4 --method retrograde"];
    for arguments in skips.iter().chain(&threads).map(String::as_str).chain(others) {
        let solved = dir.json(0, &format!("solve {arguments} --certificate c"));
        let checked = dir.json(0, "check c");
        assert!(all_certified(&solved) && all_certified(&checked));
        let fields = "graph skip staller dominated first value";
        assert_eq!(columns(&checked, fields), columns(&solved, fields), "{arguments}");
        assert!(dir.path("c").metadata().unwrap().len() < 1_000_000);
    }
}

#[test]
fn a_win_on_a_large_grid_and_a_union_of_irregular_graphs_are_certified() {
    let (dir, part) = (WorkDir::new(), "g6:W_@U?C?A?@C@c?W?A?CAGIGCOO`AO?WI??gc?S__KB?@EO?");
    let union = format!("union({part},g6:UA_aC??@CCOEI?WO@__D_CI@OO_oA?AS_D_AG_a?)");
    for (arguments, field, expected) in [
        ("grid:7x7 --count none --first staller", "winner", "dominator"),
        (&union, "value", "14 14"),
    ] {
        let solved = dir.json(0, &format!("solve {arguments} --time-limit 60s --certificate c"));
        assert!(all_certified(&solved));
        assert_eq!(column(&solved, field), expected);
        assert_eq!(dir.column("check c", field), expected);
    }
}

#[test]
fn a_certificate_also_covers_stored_rows() {
    let dir = WorkDir::after("sweep ladder:5 --verify");
    let solved = dir.json(0, "solve ladder:5 --store mbd-store --certificate c");
    assert_eq!(dir.column("check c", "value"), column(&solved, "value"));
    dir.run(0, "export --bundle b");
}

#[test]
fn bad_paths_are_bad_input_and_a_stop_spares_the_old_file() {
    let dir = WorkDir::new();
    let paths = ["no/such/folder", ".", "folder/"].map(|path| (path, "cannot write"));
    dir.refuses("solve ladder:120 --certificate", &paths);
    dir.run(0, "solve ladder:2 --certificate c");
    let old = fs::read(dir.path("c")).unwrap();
    dir.run(3, "solve ladder:120 --certificate c --time-limit 0s");
    assert_eq!(fs::read(dir.path("c")).unwrap(), old);
    assert_eq!(fs::read_dir(dir.path("")).unwrap().count(), 1);
    dir.write("c", "no certificate");
    dir.run(1, "check c");
    dir.run(2, "check absent");
    dir.run(2, "check .");
}

#[test]
fn a_claim_about_another_graph_is_rejected() {
    let dir = WorkDir::new();
    let forge = |graph: &str, edit: fn(&mut Claim)| {
        dir.run(0, &format!("solve {graph} --certificate c"));
        let mut writer = Writer::new(File::create(dir.path("forged")).unwrap());
        for mut line in Reader::new(File::open(dir.path("c")).unwrap()).unwrap().flatten() {
            if let Line::Claim(claim) = &mut line {
                edit(claim);
            }
            writer.write(&line).unwrap();
        }
        writer.end_member().unwrap();
        let done = dir.run(1, "check c forged");
        assert_eq!(done.out, "");
        done.err
    };
    assert!(forge("ladder:4", |c| c.graph = "ladder:5".into()).contains("its vertices"));
    assert!(forge("ladder:4", |c| c.labels.swap(0, 2)).contains("its edges"));
    assert!(forge("ladder:4", |c| c.graph = "X:4".into()).contains("its marked vertices"));
}

#[test]
fn verify_covers_earlier_rows_and_a_limit_leaves_their_values_uncertified() {
    let dir = WorkDir::new();
    let plain = dir.json(0, "sweep ladder:13..14");
    assert_eq!(dir.json(0, "export --verified-only").len(), 0);
    let stopped = dir.json(3, "sweep ladder:13..14 --verify --time-limit 0s");
    assert_eq!(columns(&stopped, "value verified"), ["11 13", "null null"]);
    let table = dir.run(3, "solve ladder:13 --store mbd-store --certificate c --time-limit 0s").out;
    assert!(table.contains("11, not certified"), "{table}");
    let resumed = dir.json(0, "resume");
    assert!(all_certified(&resumed));
    assert_eq!(column(&resumed, "value"), column(&plain, "value"));
    assert_eq!(dir.column("sweep ladder:13..14 --verify", "new_nodes"), "0 0 0 0");
    assert_eq!(stored_certificates(&dir).len(), 1);
    assert!(all_certified(&dir.json(0, "sweep ladder:1..4 --verify --no-store")));
}

#[test]
fn certificates_survive_a_kill() {
    let dir = WorkDir::new();
    // The rows overfill the pipe, so the sweep cannot finish before it is killed.
    let mut sweep = dir
        .start("sweep ladder:1..12 X:1..12 Z:1..12 R:1..12 --skip none,dominator,staller --verify");
    assert!(all_certified(&(0..30).map(|_| sweep.row()).collect::<Vec<_>>()));
    drop(sweep);
    let mut torn = File::options().append(true).open(&stored_certificates(&dir)[0]).unwrap();
    torn.write_all(b"\x1f\x8b\x08 torn").unwrap();

    assert!(all_certified(&dir.json(0, "resume")));
    let rows = dir.json(0, "export --bundle b");
    assert_eq!((rows.len(), dir.json(0, "check b").len()), (288, 288));
    assert_known(&rows);
}

#[test]
fn a_certificate_replaces_only_an_earlier_certificate() {
    let dir = WorkDir::with_file("k.edges", "a b\n");
    dir.run(2, "solve k.edges --certificate k.edges").says("not a certificate");
    assert_eq!(std::fs::read(dir.path("k.edges")).unwrap(), b"a b\n");
    dir.run(0, "solve ladder:3 --store s --certificate proof.cert");
    dir.run(0, "solve ladder:4 --store s --certificate proof.cert");
    dir.refuses("solve ladder:3 --store s --certificate", &[("s/rows.log", "store's own")]);
    assert_eq!(dir.json(0, "export --store s").len(), 4);
}

#[test]
fn check_stops_at_its_limit_even_while_it_waits() {
    let dir = WorkDir::after("solve ladder:3 --certificate c");
    assert_eq!(dir.json(0, "check c --time-limit 1h").len(), 2);
    let mut child = dir.piped("check c /dev/stdin --time-limit 200ms");
    let _open = child.stdin.take();
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), done.stdout.len()), (Some(3), 0));
}
