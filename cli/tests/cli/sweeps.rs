//! What a sweep prints, and what its store remembers.

use crate::harness::{WorkDir, column, columns, finish};
use crate::upkeep::{append, records};

#[test]
fn a_sweep_ends_with_its_thresholds() {
    let dir = WorkDir::new();
    let found = "ladder:n, Dominator first: n for 1..4, n-1 for 5..12, n-2 for 13..14 \
                 (changes at 4/5, 12/13)\n  ladder:n, Staller first: n for 1..14\n";
    let text = dir.run(0, "sweep ladder:1..14");
    assert!(text.out.ends_with(found), "{}", text.out);
    let ns = text.out.lines().filter_map(|line| line.split_whitespace().next()?.parse().ok());
    assert!(text.out.starts_with("ladder:n\n  n  ") && (1..=14).eq(ns.map(|n: u32| n)));
    let json = dir.run(0, "sweep ladder:1..14 --format json");
    assert!(json.err.ends_with(found));
    assert_eq!(json.rows().len(), 28);
}

#[test]
fn thresholds_have_periods() {
    let dir = WorkDir::new();
    let paths = "  path:n, Dominator first: 1 for 1, ⌊n/2⌋ for 2..14 (changes at 1/2)
  path:n, Staller first: (n/2 if n is even, inf if n is odd) for 1..14\n";
    let text = dir.run(0, "sweep path:1..14").out;
    assert!(text.ends_with(paths), "{text}");
    let winners = "(Dominator wins if n is even, Staller wins if n is odd) for 1..8\n";
    let text = dir.run(0, "sweep ladder:1..8 --game total --count none").out;
    assert!(text.ends_with(winners), "{text}");
}

#[test]
fn thresholds_are_exported_as_records() {
    let dir = WorkDir::after("sweep path:1..19 --count staller --first staller");
    let formula = "⌊log₂ n⌋+1 if n is odd, inf if n is even";
    let series = "path:n (count staller), Staller first";
    let records = columns(&dir.json(0, "export --thresholds"), "series from step to formula");
    assert_eq!(records, [series, "1", "1", "19", formula]);
    let csv = format!("series,from,step,to,formula\n\"{series}\",1,1,19,\"{formula}\"\n");
    assert_eq!(dir.run(0, "export --thresholds --format csv").out, csv);
    assert_eq!(dir.run(0, "export --thresholds").out, format!("{series}: ({formula}) for 1..19\n"));
    dir.refuses("export", &[("--thresholds --format svg", "text, json or csv")]);
}

#[test]
fn a_strip_points_to_prove() {
    let dir = WorkDir::with_file("rung.txt", "a b\na a+\nb b+\n");
    let cases: [(&str, &[&str]); 9] = [
        ("ladder:1..3 cycle:3..5", &["ladder:n", "cycle:n"]),
        ("grid:3x1..3 --format csv", &["grid:3xn"]),
        (
            "path:2..4 --game total --count dominator,staller,none",
            &[
                "path:n --game total",
                "path:n --game total --count staller",
                "path:n --game total --count none",
            ],
        ),
        (
            "ladder:2..4 --first staller --dominator u1,v2",
            &["ladder:n --dominator 'u1,v2' --first staller"],
        ),
        ("strip(./rung.txt,1..3)", &["'strip(./rung.txt,n)'"]),
        ("ladder:3", &[]),
        ("ladder:1..3 --bias 2:1", &[]),
        ("ladder:1..3 --skip staller", &[]),
        ("copies(1..3,path:2)", &["'copies(n,path:2)'"]),
    ];
    for (arguments, expected) in cases {
        let done = dir.run(0, &format!("sweep {arguments} --no-store"));
        let hints = done.err.lines().filter_map(|line| line.split_once(": mbd prove "));
        assert_eq!(Vec::from_iter(hints.map(|hint| hint.1)), expected, "{arguments}");
        assert!(!done.out.contains("prove"), "{}", done.out);
    }
}

#[test]
fn stored_rows_cost_nothing() {
    let dir = WorkDir::new();
    let before = dir.json(0, "sweep ladder:5..8");
    let after = dir.json(0, "sweep ladder:5..8");
    assert!(after.iter().all(|row| row["new_nodes"] == 0));
    let fields = "value nodes seconds best_move";
    assert_eq!(columns(&before, fields), columns(&after, fields));
    dir.run(0, "resume").says("Nothing to resume");
}

#[test]
fn a_row_is_its_content_under_each_of_its_names() {
    let dir = WorkDir::new();
    let plain = dir.json(0, "sweep ladder:7 --first dominator").remove(0);
    let copy = dir.json(0, "sweep copies(1,ladder:7) --first dominator").remove(0);
    assert_eq!((&copy["nodes"], &copy["new_nodes"]), (&plain["nodes"], &0.into()));
    assert_eq!(copy["best_move"][0], format!("1.{}", plain["best_move"][0].as_str().unwrap()));
    assert_eq!(dir.column("export", "graph"), "copies(1,ladder:7) ladder:7");
    // The same name with other marks or rules is another row.
    assert_eq!(dir.column("sweep ladder:7 --dominator u5", "value"), "4 5");
    assert_eq!(dir.column("sweep ladder:7 --skip must", "value"), "6 inf");
}

#[test]
fn cross_checks_really_compute() {
    let dir = WorkDir::new();
    let mut nodes = dir.json(0, "sweep ladder:4 --first staller")[0]["nodes"].as_u64().unwrap();
    for method in ["plain", "plain", "retrograde"] {
        let row =
            dir.json(0, &format!("sweep ladder:4 --first staller --method {method}")).remove(0);
        assert_ne!(row["new_nodes"], 0);
        nodes += row["new_nodes"].as_u64().unwrap();
        assert_eq!(row["nodes"], nodes);
    }
    assert_eq!(dir.column("export", "verified"), "retrograde");
}

#[test]
fn a_disagreement_is_exit_status_1() {
    let dir = WorkDir::after("sweep ladder:2 --first staller --store honest");
    for record in records(&dir, "honest") {
        let forged = record.to_string().replace(r#""Finite":2"#, r#""Finite":3"#);
        append(&dir, "mbd-store", &forged.parse().unwrap());
    }
    let done = dir.run(1, "sweep ladder:2 --first staller --method plain");
    assert!(done.err.contains("ladder:2, Staller first") && done.out.is_empty());
}

#[test]
fn an_open_range_ends_where_retrograde_cannot_go_on() {
    let done = WorkDir::new()
        .run(3, "sweep copies(1..,ladder:4) --method retrograde --memory 1M --row-limit 0s");
    assert!(done.err.contains("largest graph"), "{}", done.err);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let dir = WorkDir::new();
    assert_eq!(finish(0, dir.command("sweep ladder:1..").stdout(writer)).err, "");
}

/// Graphs that do not teach each other, one of them twice, around a range whose rows do.
const UNRELATED: &str =
    "petersen:5,2 hypercube:3 wheel:7 ladder:3..5 torus:3x4 petersen:5,2 kneser:5,1";

#[test]
fn threads_that_take_lines_of_their_own_give_the_same_rows_in_order() {
    let fields = "graph first status value verified";
    for options in ["", "--verify", "--time-limit 10m", "--row-limit 10m"] {
        let sweep = |dir: &WorkDir, threads| {
            dir.json(0, &format!("sweep {UNRELATED} {options} --threads {threads}"))
        };
        let (dir, expected) = (WorkDir::new(), sweep(&WorkDir::new(), 1));
        let rows = sweep(&dir, 3);
        assert_eq!(columns(&rows, fields), columns(&expected, fields), "{options}");
        assert_eq!(column(&rows[..6], "nodes"), column(&rows[..6], "new_nodes"), "{options}");
        let again = sweep(&dir, 3);
        assert_eq!(columns(&again, fields), columns(&expected, fields), "{options}");
        assert!(again.iter().all(|row| row["new_nodes"] == 0), "{options}");
    }
}

#[test]
fn rows_behind_a_hard_one_keep_their_place_under_a_limit() {
    for limit in ["--row-limit 400ms", "--time-limit 2s"] {
        let sweep =
            format!("sweep torus:8x8 cycle:6 wheel:7 --first dominator --threads 2 {limit}");
        let rows = WorkDir::new().json(3, &sweep);
        assert_eq!(column(&rows, "graph"), "torus:8x8 cycle:6 wheel:7");
        assert_eq!(column(&rows, "status"), "bounded solved solved");
    }
}
