//! `explain`: its values against `solve`, its limits and its figures.

use serde_json::json;

use crate::harness::{ENDLESS, WorkDir, columns};

#[test]
fn the_middle_rung_is_the_only_optimal_opening_of_ladder_13() {
    let row = &WorkDir::new().json(0, "explain ladder:13 --first dominator")[0];
    assert_eq!((&row["value"], &row["optimal"]), (&json!(11), &json!([["u7"], ["v7"]])));
    assert_eq!(row["moves"].as_array().unwrap().len(), 26);
    assert_eq!(row["line"].as_array().unwrap().len(), 21);
}

#[test]
fn each_opening_has_the_value_of_the_position_after_it() {
    let dir = WorkDir::new();
    let row = &dir.json(0, "explain X:3 --first staller")[0];
    for opening in row["moves"].as_array().unwrap() {
        let vertex = opening["move"][0].as_str().unwrap();
        let after = dir.json(0, &format!("solve X:3 --first dominator --staller {vertex}"));
        assert_eq!(opening["value"], after[0]["value"]);
    }
}

#[test]
fn every_variant_agrees_with_solve() {
    let dir = WorkDir::new();
    let variants = "--skip must,--skip staller,--game total,--count none,--count staller,\
                    --bias 2:1,--bias 2:3 --count staller --skip dominator";
    for rules in variants.split(',') {
        for graph in ["ladder:3", "path:5"] {
            let [explained, solved] =
                ["explain", "solve"].map(|job| dir.json(0, &format!("{job} {graph} {rules}")));
            let fields = "value winner";
            assert_eq!(columns(&explained, fields), columns(&solved, fields), "{graph} {rules}");
            assert!(explained.iter().all(|row| row["optimal"][0].is_array()), "{graph} {rules}");
        }
    }
}

#[test]
fn a_time_limit_leaves_bounds() {
    let rows =
        WorkDir::new().json(3, &format!("explain {ENDLESS} --first dominator --time-limit 50ms"));
    assert_eq!((&rows[0]["status"], &rows[0]["optimal"]), (&json!("bounded"), &json!([])));
}

#[test]
fn figures_mark_the_optimal_openings() {
    let dir = WorkDir::new();
    let figure =
        |format| dir.run(0, &format!("explain path:3 --first dominator --format {format}")).out;
    assert_eq!(figure("svg").matches(r#"stroke-width="3""#).count(), 1);
    assert_eq!(figure("tikz").matches(r"\node[vertex, optimal] (n1)").count(), 1);
}
