//! Theorems under Staller's count and with logarithms, as they are printed, bundled and unrolled.

use serde_json::json;

use crate::harness::{WorkDir, column};

#[test]
fn odd_paths_are_stated_and_unrolled() {
    let dir = WorkDir::new();
    let stated = "path:n (count staller), Staller first: \
                  (⌊log₂ n⌋+1 if n is odd, inf if n is even) for every n >= 1\n";
    let command = "prove path:n --count staller --first staller --certificate c";
    assert_eq!(dir.run(0, command).out, stated);
    assert_eq!(dir.run(0, "check c").out, stated);
    let odd = &dir.json(0, "check c")[0];
    assert_eq!([&odd["formula"], &odd["status"]], ["⌊log₂ n⌋+1", "bounded"]);
    assert_eq!(odd["upper_log"]["log"], json!({ "sign": 1, "shift": 0, "divisor": 1 }));
    for (n, value) in [(1, "1"), (15, "4"), (16, "inf"), (17, "5"), (31, "5"), (65, "7")] {
        dir.run(0, &format!("unroll c {n} --certificate one{n}"));
        assert_eq!(dir.column(&format!("check one{n}"), "value"), value, "{n}");
    }
}

#[test]
fn a_chain_of_triangles_unrolls_to_the_solver_s_values() {
    let dir = WorkDir::with_file("t.txt", "a b\na a+\nb a+\n");
    let done = dir.run(0, "prove strip(t.txt,n) --first dominator --certificate c");
    done.prints("1 for 1, n-1-⌊log₂((n+1)/3)⌋ for every n >= 2");
    let unrolled = (1..=12).flat_map(|n| {
        dir.run(0, &format!("unroll c {n} --certificate one{n}"));
        dir.json(0, &format!("check one{n}"))
    });
    let solved = dir.column("sweep strip(t.txt,1..12) --first dominator --no-store", "value");
    assert_eq!(column(&Vec::from_iter(unrolled), "value"), solved);
}

#[test]
fn a_theorem_of_version_2_gives_way_only_to_one_that_proves_as_much() {
    let old = include_bytes!("../../../checker/tests/fixtures/version-2/cycle.cert");
    let dir = WorkDir::with_file("c", old).and_file("d", old);
    assert!(!dir.run(0, "prove cycle:n --certificate c").err.contains("is kept"));
    dir.run(0, "prove cycle:n --count staller --certificate d").says("is kept");
}
