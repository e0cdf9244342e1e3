//! What the resolving game leaves on the disk, and the versions that those files have.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};

use flate2::read::MultiGzDecoder;
use serde_json::Value;

use crate::harness::{WorkDir, column};

#[test]
fn only_a_certificate_with_such_a_claim_has_version_5() {
    for (game, version) in [("domination", 1), ("resolving", 5)] {
        let dir = WorkDir::after(&format!("solve cycle:5 --game {game} --certificate a.cert"));
        let text = BufReader::new(MultiGzDecoder::new(File::open(dir.path("a.cert")).unwrap()));
        let header: Value = serde_json::from_str(&text.lines().next().unwrap().unwrap()).unwrap();
        assert_eq!(header["version"], version);
        dir.run(0, "check a.cert");
    }
}

#[test]
fn a_store_keeps_the_games_apart_and_only_such_records_have_format_3() {
    let dir = WorkDir::new();
    let has_format_3 = || {
        let log = fs::read(dir.path("s/rows.log")).unwrap();
        String::from_utf8_lossy(&log).contains("\"format\":3")
    };
    assert_eq!(dir.column("solve path:6 --store s", "value"), "3 3");
    assert!(!has_format_3());
    assert_eq!(dir.column("sweep path:6 --store s --game resolving --verify", "value"), "1 1");
    assert!(has_format_3());
    assert_eq!(dir.column("solve path:6 --store s", "value"), "3 3");
    dir.run(0, "export --store s --game resolving --bundle b");
    dir.check_bundle(0);
}

#[test]
fn only_such_plans_have_format_3() {
    for (command, earlier) in [("sweep cycle:5..6", 1), ("solve cycle:9", 2), ("census g.g6", 1)] {
        for (game, format) in [("total", earlier), ("resolving", 3)] {
            let dir = WorkDir::with_file("g.g6", "Dhc\nDhC\n");
            dir.run(0, &format!("cluster plan job --units 2 -- {command} --game {game}"));
            let plan: Value = serde_json::from_str(&dir.read("job/plan.json")).unwrap();
            assert_eq!(plan["format"], format, "{command}");
        }
    }
    let dir = WorkDir::after("cluster plan job --units 1 -- sweep petersen:5,2 --game resolving");
    dir.run(0, "cluster work job 0");
    assert_eq!(column(&dir.json(0, "cluster collect job"), "value"), "3 3");
}

#[test]
fn what_it_lacks_is_refused_by_name() {
    let dir = WorkDir::with_file("h.hgr", "p hs 2 1\n1 2\n");
    dir.run(2, "solve h.hgr --game resolving").says("resolving").says("hypergraph");
    dir.run(2, "solve ladder:2 --game resolving --dominated u1").says("no dominated vertices");
    dir.run(2, "prove ladder:n --game resolving").says("distances are not local");
}
