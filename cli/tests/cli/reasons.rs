//! `explain --why`: its words, names and limits. `mbd-prose` tests that the steps are true.

use serde_json::json;

use crate::harness::{ENDLESS, WorkDir};

/// Expects each of the `phrases` in turn, wherever the lines break.
#[track_caller]
fn expect(arguments: &str, phrases: &[&str]) {
    let out = WorkDir::new().run(0, &format!("explain {arguments} --why")).out;
    let text = out.split_whitespace().collect::<Vec<_>>().join(" ");
    phrases.iter().fold(text.as_str(), |rest, phrase| {
        rest.split_once(phrase).unwrap_or_else(|| panic!("no {phrase:?} in\n{out}")).1
    });
}

#[test]
fn an_even_path_is_won_by_its_perfect_matching() {
    let matching = "perfect matching {0, 1}, {2, 3}, {4, 5}, {6, 7}";
    expect("path:8", &["within 4 moves", matching, "at least 4 moves", "Staller first", matching]);
}

#[test]
fn symmetric_replies_are_one_case() {
    expect("cycle:9 --first staller", &["We may assume that Staller claims 0 (by symmetry)"]);
}

#[test]
fn the_symmetry_is_given_and_cases_have_letters() {
    let reflection = "The symmetry is (1, 8)(2, 7)(3, 6)(4, 5).";
    expect("cycle:9 --first staller", &[reflection, "Case A: If", "Case B: If"]);
}

#[test]
fn sets_are_named_by_the_game_and_the_marks() {
    expect("star:3 --first staller", &["Staller claims 0. Then N[1] and N[2] are disjoint traps"]);
    expect("star:3 --first dominator --staller 0 --dominated 1", &["N[2] and N[3] are disjoint"]);
    expect("path:4 --first dominator --game total", &["N(0) and N(3) are disjoint traps"]);
}

#[test]
fn what_lies_deeper_is_a_claim() {
    let reason = |depth| {
        let command = format!("explain cycle:9 --first staller --why --depth {depth}");
        WorkDir::new().json(0, &command)[0]["reasons"][0].clone()
    };
    assert_eq!(reason(0)["argument"], json!({ "step": "claim", "mover": "staller", "bound": 4 }));
    assert_eq!((&reason(0)["complete"], &reason(1)["complete"]), (&json!(false), &json!(true)));
}

#[test]
fn labels_stay_text_in_pictures() {
    let dir = WorkDir::with_file("g.edges", "<a> b_1\nb_1 c\nc d\n");
    let picture = |format| dir.run(0, &format!("explain g.edges --why --format {format}")).out;
    let (svg, tikz) = (picture("svg"), picture("tikz"));
    assert!(svg.contains("{&lt;a&gt;,") && !svg.contains("<a>"));
    assert!(tikz.contains(r"\{\textless{}a\textgreater{},") && !tikz.contains("b_1"));
    assert!(tikz.contains(r"\draw[band] (n0) -- (n1);"));
}

#[test]
fn limits_and_refusals() {
    let dir = WorkDir::new();
    let rows = dir.json(3, &format!("explain {ENDLESS} --why --time-limit 50ms"));
    assert_eq!((&rows[0]["reasons"], &rows[0]["complete"]), (&json!([]), &json!(false)));
    dir.run(2, "explain path:4 --why --skip must").says("--skip must");
    dir.run(2, "explain path:4 --depth 1").says("--why");
}
