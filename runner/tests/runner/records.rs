//! Stores that another release, or a faulty solver, left behind.

use mbd_core::{Player, Skip, Value};
use mbd_engine::Method;
use mbd_runner::{Archive, Error, Plan, Row, Settings, Sweep, Variants};
use mbd_solver::{KEY_VERSION, SOUNDNESS_VERSION};
use mbd_storage::{Options, Store};
use serde_json::json;
use tempfile::TempDir;

use crate::faults::Printed;

/// A row in format 1, which every release must read. Its value is false: the true one is 2.
const FALSE_ROW: &str = r#"{"format":1,"kind":"row",
  "question":{"id":"4fcb6d3d57274b8d56cdeb1e2e1fa3a8","graph":"ladder:2","family":"ladder",
    "params":[2],"order":4,"labels":"u1\nv1\nu2\nv2","marks":{},"added":{},
    "rules":{"skip":"none"},"first":"dominator"},
  "answer":{"bounds":{"lower":{"Finite":1},"upper":{"Finite":1}},"best_move":[0],
    "methods":["auto"],"nodes":1000,"seconds":5.0,"version":"0.1.0","soundness":1}}"#;

pub fn plan(graphs: &[&str], method: Method) -> Plan {
    let graphs = graphs.iter().map(|&graph| graph.to_owned()).collect();
    let (firsts, skips) = (vec![Player::Dominator], vec![Skip::None]);
    let variants = Variants { skips, ..Variants::default() };
    Plan::sweep(Sweep { graphs, firsts, variants, method, ..Sweep::default() }).unwrap()
}

fn false_row(soundness: u32) -> serde_json::Value {
    let mut row: serde_json::Value = serde_json::from_str(FALSE_ROW).unwrap();
    row["answer"]["soundness"] = json!(soundness);
    row
}

fn store_with(records: &[serde_json::Value]) -> TempDir {
    let dir = TempDir::new().unwrap();
    let (key_version, soundness_version) = (KEY_VERSION, SOUNDNESS_VERSION);
    let options = Options { memory: 1 << 20, store_size: None, key_version, soundness_version };
    let store = Store::open(dir.path(), options).unwrap();
    records.iter().for_each(|record| store.append(record.to_string().as_bytes()).unwrap());
    store.close().unwrap();
    dir
}

fn solve(dir: &TempDir, method: Method) -> Result<Row, Error> {
    let settings = Settings { store: Some(dir.path().to_owned()), ..Settings::default() };
    let report = mbd_runner::run(&plan(&["ladder:2"], method), &settings, &mut Printed::default());
    Ok(report?.rows.remove(0))
}

#[test]
fn a_cross_check_finds_a_false_row() {
    let dir = store_with(&[false_row(SOUNDNESS_VERSION)]);
    assert_eq!(solve(&dir, Method::Auto).unwrap().value(), Some(Value::Finite(1)));
    for method in [Method::Plain, Method::Retrograde] {
        assert!(matches!(solve(&dir, method), Err(Error::Disagreement(_))));
    }
}

#[test]
fn a_row_from_an_unsound_release_is_solved_again() {
    let dir = store_with(&[false_row(SOUNDNESS_VERSION - 1)]);
    let stored = || Archive::read(dir.path()).unwrap().rows().next().unwrap().value();
    assert_eq!(stored(), None);
    let row = solve(&dir, Method::Auto).unwrap();
    assert_eq!(row.answer.nodes, 1000 + row.new_nodes);
    assert_eq!([row.value(), stored()], [Some(Value::Finite(2)); 2]);
}

#[test]
fn a_certified_row_outlives_its_solver() {
    let mut row = false_row(SOUNDNESS_VERSION - 1);
    row["answer"]["bounds"] = json!({"lower": {"Finite": 2}, "upper": {"Finite": 2}});
    row["answer"]["proof"] = json!({"file": "a.cert", "bytes": 1});
    let row = solve(&store_with(&[row]), Method::Auto).unwrap();
    assert_eq!((row.value(), row.new_nodes), (Some(Value::Finite(2)), 0));
    assert_eq!(row.best_move(), None, "the certificate says nothing of the move");
}

#[test]
fn later_fields_and_kinds_are_skipped() {
    let mut row = false_row(SOUNDNESS_VERSION);
    row["answer"]["remark"] = json!("kept");
    let dir = store_with(&[json!({"format": 1, "kind": "unit", "number": 7}), row]);
    assert_eq!(solve(&dir, Method::Auto).unwrap().answer.nodes, 1000);
}

#[test]
fn a_later_format_is_refused() {
    let dir = store_with(&[json!({"format": 99, "kind": "row"})]);
    assert!(solve(&dir, Method::Auto).unwrap_err().to_string().contains("newer version"));
}
