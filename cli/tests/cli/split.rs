//! One position over rounds of cluster units.

use crate::harness::{WorkDir, column};

/// A cubic graph of 30 vertices.
const CUBIC: &str = "g6:]?A???@?___C`?G??C??G@?O?HQQ??_???C?G?G?CC?g?E?A??OO??OaO???A?P?gC???G??__";

fn plan(dir: &WorkDir) -> serde_json::Value {
    dir.read("job/plan.json").parse::<serde_json::Value>().unwrap()["content"].take()
}

fn work(dir: &WorkDir) {
    let units = plan(dir)["units"].as_u64().unwrap();
    dir.run(0, &format!("cluster work job 0-{} --threads 2", units - 1));
}

/// Works and collects the plan `job` until it is solved, and returns its rows.
fn rounds(dir: &WorkDir) -> Vec<serde_json::Value> {
    (0..50)
        .find_map(|_| {
            work(dir);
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
    dir.run(3, "cluster collect job").says("Missing units: 0-5");
    assert_eq!(column(&rounds(&dir), "value"), "9 10");
    assert_eq!(dir.column("check proof.cert", "value"), "9 10");
}

#[test]
fn a_position_that_the_seed_decides_needs_no_unit() {
    let dir = WorkDir::after("cluster plan job --units 2 -- solve ladder:3");
    assert_eq!(dir.column("cluster collect job", "value"), "3 3");
    assert_eq!(dir.column("export", "value"), "3 3");
}

#[test]
fn rounds_of_the_direct_search_end_with_one_that_proves_the_value_of_a_single_run() {
    let solve = format!("solve {CUBIC} --first staller");
    let dir = WorkDir::after(&format!("cluster plan job --units 3 -- {solve} --certificate c"));
    assert!(dir.read("job/plan.json").contains("budget"));
    while plan(&dir)["kind"]["position"]["proving"] == false {
        work(&dir);
        // Wherever a collector is stopped, the next one does the rest.
        let round = plan(&dir)["round"].take();
        for millis in (0..).map(|step| 10 << step).take_while(|_| plan(&dir)["round"] == round) {
            dir.run(3, &format!("cluster collect job --time-limit {millis}ms"));
        }
    }
    dir.run(0, "cluster work job 0");
    assert!(dir.path("job/results/0/lemmas.gz").metadata().unwrap().len() > 1000);
    dir.run(3, "cluster collect job").says("Missing units: 1,2");
    assert!(!dir.path("c").exists());
    let value = dir.column(&solve, "value");
    assert_eq!(column(&rounds(&dir), "value"), value);
    assert_eq!(dir.column("check c", "value"), value);
}
