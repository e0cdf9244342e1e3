//! Statements that the prover makes only of hard families, or when it is stopped.

use mbd_certificate::theorem::Theorem;
use mbd_core::{Class, Count, Formula, Logarithmic, Value};
use mbd_prose::Unconfirmed;
use serde_json::{Value as Json, json};

use super::{Format, Statement, fields, written};

fn theorem(pieces: Json) -> Theorem {
    let theorem =
        json!({ "graph": "G", "first": "staller", "from": 1, "pieces": pieces, "cases": [] });
    serde_json::from_value(theorem).unwrap()
}

/// With a conjecture of these classes, each as its first n, step, value and rise, seen to n = 20.
fn statement(count: Count, pieces: Json, classes: &[(u64, u64, u32, u32)]) -> Statement {
    let class = |&(from, step, value, rise)| Class {
        from,
        step,
        value: Value::Finite(value),
        rise,
        log: None,
    };
    let conjecture = Formula::new(classes.iter().map(class), 20);
    Statement::new(&theorem(pieces), count, conjecture.as_ref())
}

fn text(statement: &Statement) -> String {
    statement.to_string().split_once("first: ").unwrap().1.to_owned()
}

fn records(statement: &Statement, keys: &str) -> Json {
    let record = |fields: Json| Json::from_iter(keys.split(' ').map(|key| fields[key].clone()));
    statement.pieces().iter().map(|piece| record(fields(statement, piece, Format::Json))).collect()
}

#[test]
fn a_conjecture_fills_only_its_own_range() {
    let pieces = json!([
        { "from": 1, "step": 1, "to": 4, "lower": 1, "lower_rise": 1, "upper": 1, "upper_rise": 1 },
        { "from": 5, "step": 1, "to": 5, "lower": 0, "upper": "inf" },
        { "from": 6, "step": 1, "lower": 0, "upper": "inf" },
    ]);
    let statement = statement(Count::Dominator, pieces, &[(8, 2, 4, 1), (9, 2, 4, 1)]);
    assert_eq!(
        text(&statement),
        "n for 1..4, not proved for 5..7, conjectured ⌊n/2⌋ for every n >= 8 (seen for 8..20)"
    );
    let expected = json!([
        [1, 1, 4, 1, 1, "proved"],
        [5, 1, 7, 0, "inf", "conjectured"],
        [8, 2, null, 4, 4, "conjectured"],
        [9, 2, null, 4, 4, "conjectured"],
    ]);
    assert_eq!(records(&statement, "from step to lower upper status"), expected);
    let seen = json!([[null, null], [null, null], [8, 20], [8, 20]]);
    assert_eq!(records(&statement, "seen_from seen_to"), seen);
    assert!(!statement.is_proved());
}

#[test]
fn bounds_are_followed_by_a_conjecture_that_they_allow() {
    let pieces = json!([
        { "from": 1, "step": 1, "to": 1, "lower": 2, "upper": "inf" },
        { "from": 2, "step": 2, "lower": 1, "lower_rise": 1, "upper": 3, "upper_rise": 3 },
        { "from": 3, "step": 2, "lower": 1, "lower_rise": 1, "upper": 4, "upper_rise": 3 },
    ]);
    let bounds = "at least 2 for 1, between ⌊n/2⌋ and ⌊3n/2⌋ for every n >= 2";
    let allowed = statement(Count::Dominator, pieces.clone(), &[(6, 1, 6, 1)]);
    assert_eq!(text(&allowed), format!("{bounds} (conjectured n from n = 6, seen for 6..20)"));
    let expected = json!([["bounded", null], ["bounded", "dominator"], ["bounded", "dominator"]]);
    assert_eq!(records(&allowed, "status winner"), expected);
    assert_eq!(text(&statement(Count::Dominator, pieces, &[(6, 1, 6, 2)])), bounds);
}

#[test]
fn a_logarithm_is_conjectured_only_where_the_theorem_leaves_it_open() {
    let points = Vec::from_iter((1..=20_u64).map(|n| (n, Value::Finite(n.ilog2() + 1))));
    let formula = Logarithmic::tail(&points).unwrap();
    let between = |lower: u32, upper: Json, rise: u32| {
        let piece =
            json!({ "from": 1, "step": 1, "lower": lower, "upper": upper, "upper_rise": rise });
        Statement::new(&theorem(json!([piece])), Count::Dominator, Some(formula.formula()))
    };
    let open = between(0, json!("inf"), 0);
    assert_eq!(text(&open), "conjectured ⌊log₂ n⌋+1 for every n >= 1 (seen for 1..20)");
    let log = json!({ "sign": 1, "shift": 0, "divisor": 1 });
    let class = json!({ "from": 1, "step": 1, "value": 1, "rise": 0, "log": log });
    let guess =
        json!({ "formula": "⌊log₂ n⌋+1", "seen_from": 1, "seen_to": 20, "classes": [class] });
    let keys = "lower upper winner status lower_log conjecture";
    assert_eq!(records(&open, keys), json!([[0, "inf", null, "conjectured", null, guess]]));
    let bounded = between(1, json!(1), 1);
    let said = "between 1 and n for every n >= 1 (conjectured ⌊log₂ n⌋+1, seen for 1..20)";
    assert_eq!(text(&bounded), said);
    assert_eq!(records(&bounded, keys), json!([[1, 1, "dominator", "bounded", null, guess]]));
    let refuted = between(1, json!(9), 0);
    assert_eq!(text(&refuted), "between 1 and 9 for every n >= 1");
    assert_eq!(records(&refuted, "conjecture"), json!([[null]]));
}

#[test]
fn a_proved_logarithm_is_never_recorded_as_a_linear_value() {
    let log = json!({ "unit": 1, "gauge": 1 });
    let pieces = json!([
        { "from": 1, "step": 2, "lower": 1, "lower_log": log, "upper": 1, "upper_log": log },
        { "from": 2, "step": 2, "lower": "inf", "upper": "inf" },
    ]);
    let paths = statement(Count::Staller, pieces, &[]);
    assert_eq!(text(&paths), "(⌊log₂ n⌋+1 if n is odd, inf if n is even) for every n >= 1");
    assert!(paths.is_proved());
    let keys = "lower lower_rise upper upper_rise winner status formula";
    let expected = json!([
        [1, 0, 1, 1, "staller", "bounded", "⌊log₂ n⌋+1"],
        ["inf", 0, "inf", 0, "dominator", "proved", null],
    ]);
    assert_eq!(records(&paths, keys), expected);
    let table = written(Format::Csv, &[paths]);
    assert_eq!(csv::Reader::from_reader(table.as_bytes()).records().flatten().count(), 2);

    let log = json!({ "falls": true, "unit": 3, "gauge": 3 });
    let piece = json!({ "from": 2, "step": 1, "lower": 1, "lower_rise": 1, "lower_log": log, "upper": "inf" });
    let chain = statement(Count::Dominator, json!([piece]), &[]);
    assert_eq!(text(&chain), "at least n-1-⌊log₂((n+1)/3)⌋ for every n >= 2");
    assert_eq!(records(&chain, keys), json!([[1, 0, "inf", 0, null, "bounded", null]]));
}

#[test]
fn a_strip_whose_name_has_a_file_is_stated_in_full() {
    let strip = json!({
        "columns": 2, "rows": [["a", 1, ""], ["", 0, " b"]], "links": [[0, 1, 0], [0, 0, 1]],
        "fixed": ["c", ["t", 1, ""]], "edges": [[0, { "left": [0, 0] }], [1, { "right": [1, 0] }]],
        "staller": [0], "dominated": [{ "row": 1 }],
    });
    let mut theorem = theorem(json!([{ "from": 1, "step": 1, "lower": 1, "upper": 1 }]));
    (theorem.graph, theorem.staller) = ("strip(my.edges,n)".into(), vec!["a1".into()]);
    theorem.strip = serde_json::from_value(strip.clone()).unwrap();
    let mut statements = [Statement::checked(&theorem, Count::Dominator)];
    assert_eq!(records(&statements[0], "strip")[0][0]["links"], strip["links"]);
    let legend = "stated strip 1: vertices a[i] [i-1]\" b\" for 1 <= i <= n+1 and c t[n+2], edges \
        a[i] [i-1]\" b\", a[i] a[i+1], c a[1], t[n+2] a[n] wherever both ends exist; staller c; \
        dominated every [i-1]\" b\" (the name \"strip(my.edges,n)\" is not confirmed)";
    assert_eq!(Unconfirmed::replace(&mut statements), [legend]);
    assert_eq!(statements[0].subject(), "stated strip 1, Staller first");
}

#[test]
fn bounds_on_single_n_are_one_floor_in_text_alone() {
    let single =
        |(n, lower)| json!({ "from": n, "step": 1, "to": n, "lower": lower, "upper": "inf" });
    let pieces = (1..).zip([1, 1, 2, 2, 3, 3, 4, 9]).map(single).collect();
    let statement = statement(Count::Dominator, pieces, &[]);
    assert_eq!(text(&statement), "at least ⌊(n+1)/2⌋ for 1..7, at least 9 for 8");
    assert_eq!(statement.pieces().len(), 8);
}

#[test]
fn residues_that_differ_in_status_are_kept_apart() {
    let pieces = json!([
        { "from": 1, "step": 3, "lower": "inf", "upper": "inf" },
        { "from": 2, "step": 3, "lower": 0, "upper": "inf" },
        { "from": 3, "step": 3, "lower": "inf", "upper": "inf" },
    ]);
    let statement = statement(Count::None, pieces, &[(2, 3, 0, 0)]);
    assert_eq!(
        text(&statement),
        "(Staller wins if n ≡ 0 or 1 (mod 3)) for every n >= 1 with n ≡ 0 or 1 (mod 3), \
         conjectured Dominator wins for every n >= 2 with n ≡ 2 (mod 3) (seen for 2..20)"
    );
    let nothing = json!([null, null, null, null]);
    assert_eq!(records(&statement, "lower lower_rise upper upper_rise")[1], nothing);
}

#[test]
fn bounds_that_meet_only_at_first_are_not_a_value() {
    let pieces = json!([{ "from": 1, "step": 1, "lower": 1, "upper": 1, "upper_rise": 1 }]);
    let statement = statement(Count::Dominator, pieces, &[]);
    assert_eq!(text(&statement), "between 1 and n for every n >= 1");
    assert!(!statement.is_proved());
}
