//! `solve --lean` and `prove --lean`. These need no Lean: `scripts/check-lean` builds projects.

use std::fs;

use crate::harness::{ENDLESS, WorkDir};

/// The statement in the project `p` must have each of these parts, whatever its lines' breaks.
#[track_caller]
fn states(dir: &WorkDir, parts: &[&str]) {
    let text = Vec::from_iter(dir.read("p/Result.lean").split_whitespace()).join(" ");
    let text = text.replace("(winner := .", "(").replace("(first := .", "(");
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}

fn entries(dir: &WorkDir) -> usize {
    fs::read_dir(dir.path("")).unwrap().count()
}

#[test]
fn a_project_has_every_module_that_it_imports() {
    for command in ["solve path:3", "solve ladder:12", "prove path:n"] {
        let dir = WorkDir::after(&format!("{command} --lean p"));
        let (mut waiting, mut seen) = (vec!["Result".to_owned()], Vec::new());
        while let Some(module) = waiting.pop() {
            if !seen.contains(&module) && !["Lean", "Std"].iter().any(|it| module.starts_with(it)) {
                let text = dir.read(&format!("p/{}.lean", module.replace('.', "/")));
                waiting.extend(
                    text.lines().filter_map(|it| it.strip_prefix("import ")).map(Into::into),
                );
                seen.push(module);
            }
        }
        assert!(seen.contains(&"Mbd.Game".to_owned()));
        assert!(dir.read("p/certificate.jsonl").starts_with(r#"{"format":"mbd-certificate""#));
        assert!(dir.read("p/lakefile.toml").ends_with("precompileModules = false\n"));
        assert_eq!(entries(&dir), 1);
    }
}

#[test]
fn each_kind_of_value_is_stated() {
    let cases: [(&str, &[&str]); 6] = [
        ("path:3", &["[(0, 1), (1, 2)]", "HasValue .dominator 1", "Wins (staller) (staller)"]),
        ("path:4 --count none", &["Wins (dominator) (dominator)", "Wins (dominator) (staller)"]),
        ("path:3 --count staller", &["Wins (dominator) (dominator)", "(staller) (staller) 2"]),
        ("cycle:4 --game total", &["graph.total", "WinsInExactly (dominator) (staller) 2"]),
        (
            "ladder:3 --dominator u1 --staller v1 --dominated u3",
            &["graph.domination (his := [0]) (hers := [1]) (dominated := [4])"],
        ),
        ("hex:2", &["hypergraph 4"]),
    ];
    for (arguments, parts) in cases {
        states(&WorkDir::after(&format!("solve {arguments} --lean p")), parts);
    }
}

#[test]
fn only_a_large_certificate_trusts_the_compiler() {
    states(&WorkDir::after("solve ladder:4 --lean p"), &["decide +kernel"]);
    states(&WorkDir::after("solve ladder:12 --lean p"), &["native_decide"]);
}

#[test]
fn each_piece_is_a_theorem_about_n() {
    states(
        &WorkDir::after("prove spider:2,2,n --lean p"),
        &[
            "fixed := 5",
            "(.fixed 0, .left 0 0)",
            "∀ n ≥ 1, n % 2 = 1 → (strip.domination n).WinsInExactly (dominator) (dominator) ((n + 5) / 2)",
            "∀ n ≥ 2, n % 2 = 0 → (strip.domination n).Wins (staller) (staller)",
        ],
    );
    // No set repeats along this strip, so only single values are proved, each on its own graph.
    let dir = WorkDir::new();
    dir.run(3, "prove product(path:n,Z:1) --lean p");
    states(&dir, &["def graph_2 :", "theorem staller_first_2 :"]);
}

#[test]
fn a_label_is_only_ever_a_string() {
    let dir = WorkDir::with_file("a-b", "x-/ \\y\"\n\\y\" é\u{202e}\n");
    dir.run(0, "solve ./a-b --input-format edgelist --lean p");
    states(&dir, &[r#"["x-/", "\\y\"", "é\u202e"]"#]);
    assert_eq!(dir.read("p/Result.lean").matches("x-/").count(), 1);
}

#[test]
fn what_lean_cannot_prove_is_refused_before_the_search() {
    let dir = WorkDir::with_file("README.md", "mine");
    let rules = [
        ("--lean p --bias 2:1", "a bias"),
        ("--lean p --skip must", "an owed pass"),
        ("--lean p --skip staller", "passing"),
        ("--lean p --at-most 3", "--lean cannot go with it"),
    ];
    dir.refuses(&format!("solve {ENDLESS}"), &rules);
    let folders = [
        ("--lean .", "is not a Lean project"),
        ("--lean README.md", "is not a folder"),
        ("--lean p --certificate p/c", "overlaps"),
        ("--lean work/p --store work", "overlaps"),
    ];
    dir.refuses(&format!("solve {ENDLESS}"), &folders);
    dir.refuses("prove grid:5xn", &folders);
    dir.refuses("prove grid:5xn", &[("--lean p --bundle p", "overlaps")]);
    dir.refuses("cluster plan job --units 2 -- solve ladder:3", &[("--lean p", "--lean")]);
    assert_eq!(entries(&dir), 1);
}

#[test]
fn a_logarithm_is_refused_and_its_proof_kept() {
    let dir = WorkDir::new();
    let done = dir.run(2, "prove path:n --count staller --lean new/p");
    done.says("logarithms").says("the certificate is in new/p.cert").prints("for every");
    dir.run(0, "check new/p.cert");
    assert!(!dir.path("new/p").exists());
}

#[test]
fn a_project_keeps_what_it_replaces() {
    let dir = WorkDir::after("solve path:3 --lean p --certificate c");
    dir.run(0, "check c");
    assert!(!dir.run(0, "solve path:3 --lean p").err.contains("kept"));
    let statement = dir.read("p/Result.lean");
    dir.write("p/Mine.lean", "mine");
    dir.run(0, "prove path:n --lean p").says("p/Result.1.lean").says("p/certificate.1.jsonl");
    assert_eq!([dir.read("p/Result.1.lean"), dir.read("p/Mine.lean")], [statement, "mine".into()]);
}

#[test]
fn a_run_that_proves_nothing_writes_no_project() {
    let dir = WorkDir::after("solve path:3 --certificate c");
    let command = "solve grid:12x12 --time-limit 100ms --certificate c --lean p";
    dir.run(3, command).says("p is not written");
    assert_eq!(entries(&dir), 1);
}
