//! One position over rounds of cluster units.

use crate::harness::{Desk, column};

#[test]
fn rounds_of_units_solve_a_position_and_their_lemmas_make_one_certificate() {
    let desk = Desk::new();
    desk.run(0, "cluster plan job --units 6 -- solve grid:3x8 --certificate proof.cert");
    desk.run(2, "cluster plan job --units 6 -- solve grid:3x7");
    assert!(desk.run(3, "cluster collect job").err.contains("Missing units: 0-5"));
    let rows = (0..50).find_map(|_| {
        let plan = std::fs::read(desk.path("job/plan.json")).unwrap();
        let units = serde_json::from_slice::<serde_json::Value>(&plan).unwrap()["content"]["units"]
            .as_u64();
        desk.run(0, &format!("cluster work job 0-{} --threads 2", units.unwrap() - 1));
        let collected = desk.command("cluster collect job").output().unwrap();
        assert!(matches!(collected.status.code(), Some(0 | 3)), "{collected:?}");
        collected.status.success().then(|| desk.json(0, "export"))
    });
    assert_eq!(column(&rows.unwrap(), "value"), "9 10");
    assert_eq!(column(&desk.json(0, "check proof.cert"), "value"), "9 10");
}

#[test]
fn a_position_that_the_seed_decides_needs_no_unit() {
    let desk = Desk::new();
    desk.run(0, "cluster plan job --units 2 -- solve ladder:3");
    assert_eq!(column(&desk.json(0, "cluster collect job"), "value"), "3 3");
    assert_eq!(column(&desk.json(0, "export"), "value"), "3 3");
}
