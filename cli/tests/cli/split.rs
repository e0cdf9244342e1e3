//! One position over rounds of cluster units.

use crate::harness::{WorkDir, column};

/// Works and collects the plan `job` until it is solved, and returns its rows.
fn rounds(dir: &WorkDir) -> Vec<serde_json::Value> {
    (0..50)
        .find_map(|_| {
            let plan: serde_json::Value = dir.read("job/plan.json").parse().unwrap();
            let units = plan["content"]["units"].as_u64();
            dir.run(0, &format!("cluster work job 0-{} --threads 2", units.unwrap() - 1));
            let collected = dir.command("cluster collect job").output().unwrap();
            assert!(matches!(collected.status.code(), Some(0 | 3)), "{collected:?}");
            collected.status.success().then(|| dir.json(0, "export"))
        })
        .unwrap()
}

#[test]
fn rounds_of_units_solve_a_position_and_their_lemmas_make_one_certificate() {
    let dir =
        WorkDir::after("cluster plan job --units 6 -- solve grid:3x8 --certificate proof.cert");
    dir.run(2, "cluster plan job --units 6 -- solve grid:3x7");
    assert!(dir.run(3, "cluster collect job").err.contains("Missing units: 0-5"));
    assert_eq!(column(&rounds(&dir), "value"), "9 10");
    assert_eq!(column(&dir.json(0, "check proof.cert"), "value"), "9 10");
}

#[test]
fn a_position_that_the_seed_decides_needs_no_unit() {
    let dir = WorkDir::after("cluster plan job --units 2 -- solve ladder:3");
    assert_eq!(column(&dir.json(0, "cluster collect job"), "value"), "3 3");
    assert_eq!(column(&dir.json(0, "export"), "value"), "3 3");
}

#[test]
fn rounds_of_the_direct_search_give_the_values_of_a_single_run_and_a_certificate() {
    let graph = "g6:W_@U?C?A?@C@c?W?A?CAGIGCOO`AO?WI??gc?S__KB?@EO?";
    let dir = WorkDir::after(&format!(
        "cluster plan job --units 3 -- solve {graph} --certificate proof.cert"
    ));
    assert!(dir.read("job/plan.json").contains("budget"));
    assert_eq!(column(&rounds(&dir), "value"), "7 7");
    assert_eq!(column(&dir.json(0, "check proof.cert"), "value"), "7 7");
}
