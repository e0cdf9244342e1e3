//! `prove`, and `check` and `unroll` on what it writes.

use std::fs;
use std::io::{BufRead, BufReader, Write, pipe};
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::harness::{Signal, WorkDir, columns, finish, is_installed, send};

/// A family that no test will see proved.
const OPEN: &str = "grid:5xn";
const PATHS: &str = "\
path:n, Dominator first: 1 for 1, ⌊n/2⌋ for every n >= 2
path:n, Staller first: (n/2 if n is even, inf if n is odd) for every n >= 1
";

/// The one piece that has this n, and how many steps into it that is.
#[track_caller]
fn piece_at<'a>(pieces: &'a [Value], first: &Value, n: u64) -> (&'a Value, u64) {
    let own = pieces.iter().filter(|piece| piece["first"] == *first).filter_map(|piece| {
        let (gap, step) = (n.checked_sub(piece["from"].as_u64()?)?, piece["step"].as_u64()?);
        let has_n = gap % step == 0 && piece["to"].as_u64().is_none_or(|to| n <= to);
        has_n.then_some((piece, gap / step))
    });
    let [one] = own.collect::<Vec<_>>()[..] else {
        panic!("n = {n} is not in one piece: {pieces:?}")
    };
    one
}

#[test]
fn pieces_agree_with_the_solver_and_are_checked_again() {
    let dir = WorkDir::new();
    let families = [
        ("cycle:", ""),
        ("prism:", "--game total"),
        ("grid:3x", "--count none"),
        ("path:", "--dominator 1 --staller n-1 --first dominator"),
    ];
    for (family, rules) in families {
        let pieces = dir.json(0, &format!("prove {family}n {rules} --certificate c --threads 2"));
        assert_eq!(dir.json(0, "check c"), pieces);
        for n in 3..10 {
            let rules = rules.replace("n-1", &(n - 1).to_string());
            for row in dir.json(0, &format!("solve {family}{n} {rules}")) {
                let (piece, steps) = piece_at(&pieces, &row["first"], n);
                let value = piece["lower"].as_u64().map_or(piece["lower"].clone(), |first| {
                    json!(first + steps * piece["lower_rise"].as_u64().unwrap())
                });
                assert_eq!((&value, &piece["winner"]), (&row["value"], &row["winner"]), "{row}");
                assert_eq!(piece["status"], "proved");
                assert_eq!(piece["upper"], piece["lower"]);
            }
        }
    }
}

#[test]
fn text_has_a_line_for_each_first_player_and_csv_the_fields_of_json() {
    let dir = WorkDir::new();
    assert_eq!(dir.run(0, "prove path:n --certificate c --memory 64M").out, PATHS);
    assert_eq!(dir.run(0, "check c").out, PATHS);
    let (pieces, csv) = (dir.json(0, "check c"), dir.run(0, "check c --format csv").out);
    let keys = Vec::from_iter(pieces[0].as_object().unwrap().keys().map(String::as_str));
    assert_eq!(
        csv.lines().next().unwrap(),
        keys.join(",") + ",files,strip,formula,lower_log,upper_log,conjecture"
    );
    assert_eq!(csv.lines().count(), 1 + pieces.len());
    let marked = dir.run(0, "prove ladder:n --game total --dominated un --first staller").out;
    assert!(marked.starts_with("ladder:n (game total; dominated un), Staller first: "), "{marked}");
}

#[test]
fn bad_input_is_refused_before_the_work() {
    let dir = WorkDir::with_file("paper.tex", "mine");
    dir.refuses("prove", &[("ladder:5", "no `n`"), ("complete:n", "do not repeat")]);
    let cases = [
        ("--bias 2:1", "a bias"),
        ("--skip must", "passing"),
        ("--staller w1", "w1"),
        ("--method plain", "does not take --method"),
        ("--row-limit 1s", "use --time-limit"),
        ("--store-size 1G", "needs --store"),
        ("--certificate no/c", "cannot write no/c"),
        ("--certificate .", "ordinary file"),
        ("--certificate paper.tex", "is not a certificate"),
        ("--write-up proof.pdf", "ends in .tex"),
        ("--write-up no/proof.md", "cannot write no/proof.md"),
        ("--write-up paper.tex", "is not a write-up"),
        ("--write-up p.md --certificate ./p.md", "the same file"),
    ];
    dir.refuses(&format!("prove {OPEN}"), &cases);
    assert_eq!(dir.read("paper.tex"), "mine");
    assert_eq!(fs::read_dir(dir.path("")).unwrap().count(), 1);
}

#[test]
fn with_nothing_proved_nothing_is_written() {
    let dir = WorkDir::new();
    let done = dir.run(3, &format!("prove {OPEN} --time-limit 0s --certificate c --format json"));
    let expected = ["conjectured conjectured", "null null", "inf inf"];
    assert_eq!(columns(&done.rows(), "status winner upper"), expected);
    assert!(done.err.contains("c is not written") && done.err.contains("time limit"));
    assert_eq!(fs::read_dir(dir.path("")).unwrap().count(), 0);
}

#[test]
fn a_signal_keeps_what_is_proved() {
    let dir = WorkDir::new();
    let mut running = dir.start(&format!("prove {OPEN} --threads 1 --certificate c"));
    let mut progress = String::new();
    BufReader::new(running.child.stderr.as_mut().unwrap()).read_line(&mut progress).unwrap();
    assert!(progress.starts_with(OPEN), "{progress}");
    send(&running.child, Signal::INT);
    let done = running.wait();
    assert!(done.code == Some(3) && done.err.contains("Stopped by a signal"), "{}", done.err);
    let pieces = done.rows();
    assert_ne!(piece_at(&pieces, &json!("dominator"), 1000).0["status"], "proved");
    let is_proved = |n| piece_at(&pieces, &json!("dominator"), n).0["status"] == "proved";
    assert_eq!((1..40).filter(|&n| is_proved(n)).count() > 0, dir.path("c").exists());
    if is_proved(1) {
        dir.run(0, "check c");
    }
}

#[test]
fn a_file_s_name_stands_beside_no_checked_value() {
    let dir = WorkDir::with_file("prism.edges", "a b\na a+\nb b+\n");
    let mut proved = dir.json(0, "prove strip(prism.edges,n) --count none --certificate c");
    fs::remove_file(dir.path("prism.edges")).unwrap();
    for piece in &mut proved {
        let files = piece.as_object_mut().unwrap().remove("files").unwrap();
        assert_eq!(files[0]["links"], json!([["a", "a"], ["b", "b"]]));
        assert_eq!(piece["strip"]["rows"], json!([["a.", 1, ""], ["b.", 1, ""]]));
    }
    assert_eq!(dir.json(0, "check c"), proved);
    let done = dir.run(0, "check c");
    assert!(done.out.starts_with("stated strip 1 (count none), Dominator first: Dominator wins"));
    done.prints(
        "stated strip 1: vertices a.[i] b.[i] for 1 <= i <= n, edges a.[i] a.[i+1], a.[i] b.[i],",
    );
    done.says("\"strip(prism.edges,n)\" is not confirmed");
}

#[test]
fn a_theorem_unrolls_and_both_versions_are_checked_together() {
    let dir = WorkDir::after("prove path:n --certificate all");
    dir.run(0, "unroll all 41 --certificate one");
    assert_eq!(columns(&dir.json(0, "check one"), "graph value"), ["path:41 path:41", "20 inf"]);
    assert!(dir.column("check all one", "status").starts_with("solved solved proved"));
    let text = dir.run(0, "check all one").out;
    assert!(text.starts_with("graph") && text.ends_with(PATHS));
    dir.refuses("check", &[("all one --format csv", "different columns")]);

    let bytes = fs::read(dir.path("all")).unwrap();
    dir.write("cut", &bytes[..bytes.len() - 40]);
    assert!(dir.run(1, "check all cut").out.is_empty());
    dir.run(1, "unroll cut 41 --certificate new");
    dir.run(3, "unroll all 41 --certificate new --time-limit 0s");
    let cases = [
        ("all 0 --certificate new", "says nothing of n = 0"),
        ("all 257 --certificate new", "more than 256 vertices"),
        ("one 41 --certificate new", "single values"),
        ("none 41 --certificate new", "none"),
        ("all 41 --certificate ./all", "the theorem's own"),
        ("all 41 --certificate no/new", "cannot write"),
    ];
    dir.refuses("unroll", &cases);
    assert!(!dir.path("new").exists());
}

#[test]
fn a_file_that_is_named_like_no_file_gets_a_path() {
    for name in ["12", "run:3"] {
        let dir = WorkDir::with_file(name, "a a+\n");
        let proved = dir.json(0, &format!("prove strip({name},n) --certificate c"));
        assert_eq!(proved[0]["graph"], format!("strip(./{name},n)"));
        assert_eq!(
            columns(&dir.json(0, "check c"), "graph lower"),
            columns(&proved, "graph lower")
        );
    }
}

#[test]
fn a_mark_that_fits_two_rows_is_refused() {
    let dir = WorkDir::with_file("left", "a a.n\n").and_file("right", "b 5.b\n");
    let prove = "prove product(left,product(cycle:n,right))";
    dir.refuses(prove, &[("--staller a.n.5.b", "fits two rows")]);
}

#[test]
fn the_published_theorem_on_ladders_unrolls_for_both_checkers() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let theorem = fs::read(root.join("reproduce/theorems/ladder.cert")).unwrap();
    let dir = WorkDir::with_file("all", theorem);
    for (n, his) in [(4, 4), (12, 11), (13, 11), (24, 22)] {
        dir.run(0, &format!("unroll all {n} --certificate one"));
        assert_eq!(dir.column("check one", "value"), format!("{his} {n}"));
        if is_installed("python3") {
            let mut python = Command::new("python3");
            let done = finish(0, python.arg(root.join("checker/check.py")).arg(dir.path("one")));
            assert!(done.out.contains(&format!("ladder:{n} ")), "{}", done.out);
        }
    }
}

#[test]
fn without_a_motif_the_cause_is_named() {
    let dir = WorkDir::new();
    let wide = dir.run(3, "prove power(100,path:n) --first dominator");
    assert!(wide.err.contains("no repeating pattern shows within 256 vertices"), "{}", wide.err);
    assert!(wide.out.contains("1 for 1..10, not proved for every n >= 11"), "{}", wide.out);
    let idle = dir.run(3, "prove product(path:n,Z:1)").err;
    assert!(idle.contains("no set of free vertices repeats") && !idle.contains("run out"));
}

#[test]
fn either_version_is_checked_from_a_pipe() {
    let dir = WorkDir::after("prove path:n --certificate all");
    dir.run(0, "unroll all 5 --certificate one");
    for name in ["all", "one"] {
        let (bytes, (reader, mut writer)) = (fs::read(dir.path(name)).unwrap(), pipe().unwrap());
        std::thread::spawn(move || writer.write_all(&bytes));
        let piped = finish(0, dir.command("check /dev/stdin").stdin(reader));
        assert_eq!(piped.out, dir.run(0, &format!("check {name}")).out);
    }
}

#[test]
fn a_store_keeps_the_proof_of_each_problem_apart_and_stays_sound() {
    let dir = WorkDir::new();
    dir.run(3, "prove path:n --store s --time-limit 0s");
    let is_free = |arguments: &str| {
        let done = dir.run(0, &format!("prove path:n {arguments}"));
        assert_eq!(done.out, PATHS);
        done.err.contains("searched 0 nodes")
    };
    assert!(!is_free("--store s"));
    for other in ["cycle:n", "path:n --first staller", "path:n --count none", "path:n --staller 1"]
    {
        let kept = dir.run(0, &format!("prove {other} --store s")).out;
        assert_eq!(kept, dir.run(0, &format!("prove {other}")).out);
    }
    for upkeep in ["verify s", "compact s", "merge t s"] {
        assert!(!dir.run(0, &format!("store {upkeep}")).err.contains("warning"));
    }
    assert!(is_free("--store s --certificate c"));
    assert_eq!(dir.json(0, "check c"), dir.json(0, "prove path:n"));

    for file in fs::read_dir(dir.path("s")).unwrap().flatten() {
        if file.file_name().to_string_lossy().starts_with("notes") {
            fs::write(file.path(), "torn").unwrap();
        }
    }
    let done = dir.run(0, "prove path:n --store s");
    assert!(done.out == PATHS && done.err.contains("is damaged"), "{}", done.err);
}
