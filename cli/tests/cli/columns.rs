//! Strips and rings of a user's column, and their kin, through every command.

use std::fs;

use crate::harness::{WorkDir, assert_known, column, columns};

const RUNG: &str = "u v\nu u+\nv v+\n";
const RAIL: &str = "u u+\n";

#[test]
fn names_for_one_graph_give_the_same_values() {
    let dir = WorkDir::with_file("rung", RUNG).and_file("braced", format!("{RUNG}v u+\n"));
    dir.write("crossed", format!("{RUNG}v u+\nu v+\n"));
    for (name, other) in [
        ("strip(rung,1..6)", "ladder:1..6"),
        ("ring(rung,3..6)", "prism:3..6"),
        ("strip(braced,2..6)", "power(2,path:4..12..2)"),
        ("ring(braced,3..6)", "circulant:6..12..2,1,2"),
        ("ring(crossed,3..6)", "strong(cycle:3..6,path:2)"),
        ("mobius:5", "circulant:10,1,5"),
    ] {
        let [rows, others] =
            [name, other].map(|name| dir.json(0, &format!("sweep {name} --no-store")));
        assert_eq!(columns(&rows, "order value"), columns(&others, "order value"), "{name}");
    }
}

#[test]
fn a_fixed_part_is_solved_swept_and_proved() {
    let dir = WorkDir::with_file("c", format!("{RAIL}---\nx y\ny z\nz x\nz u.1\n"));
    let [rows, others] = ["strip(c,1..6)", "tadpole:3,1..6"]
        .map(|name| dir.json(0, &format!("sweep {name} --no-store")));
    assert_eq!(columns(&rows, "order value"), columns(&others, "order value"));
    let own = dir.json(0, "prove strip(c,n) --staller x,u.n --certificate own");
    let named = dir.json(0, "prove tadpole:3,n --staller 0,n+2");
    assert_eq!(columns(&own, "step upper_rise").last(), columns(&named, "step upper_rise").last());
    fs::remove_file(dir.path("c")).unwrap();
    dir.run(0, "check own");
}

#[test]
fn a_sweep_keeps_its_column_when_the_file_changes_or_goes() {
    let dir = WorkDir::with_file("c", RUNG);
    dir.run(3, "sweep strip(c,1..4) --verify --time-limit 0s");
    dir.write("c", RAIL);
    let rows = dir.json(0, "resume");
    let expected = ["strip(c,1) strip(c,1)", "strip strip", "[1] [1]"];
    assert_eq!(columns(&rows[..2], "graph family params")[..], expected);
    dir.run(3, "export strip(c,1..4)");
    fs::remove_file(dir.path("c")).unwrap();
    assert_eq!(dir.column("export strip(c,1..4)", "value"), column(&rows, "value"));
    // The rows belong to the graph, which is the ladder.
    let ladders = dir.json(0, "export ladder:1..4");
    assert_known(&ladders);
    assert_eq!(column(&ladders, "value"), column(&rows, "value"));
    assert_eq!(dir.json(0, "export --bundle b").len(), 8);
    dir.check_bundle(0);
}

#[test]
fn a_cluster_plan_keeps_its_column() {
    let dir = WorkDir::with_file("c", RUNG);
    let sweep = "sweep ring(c,3..5) mobius:2..4";
    let whole = dir.json(0, &format!("{sweep} --no-store"));
    dir.run(0, &format!("cluster plan job --units 2 -- {sweep}"));
    fs::remove_file(dir.path("c")).unwrap();
    dir.run(0, "cluster work job 0-1");
    let rows = dir.json(0, "cluster collect job");
    assert_eq!(columns(&rows, "graph value"), columns(&whole, "graph value"));
}

#[test]
fn a_column_may_come_from_standard_input() {
    let dir = WorkDir::with_file("c", RAIL);
    let rows = dir.fed("c", "sweep strip(-,4) ring(-,4) --no-store --format json").rows();
    assert_eq!(column(&rows, "value"), dir.column("sweep path:4 cycle:4 --no-store", "value"));
}

#[test]
fn a_strip_is_drawn_column_by_column() {
    let dir = WorkDir::with_file("c", "top top+\ntop foot\n");
    let board = dir.run(0, "play strip(c,3) --staller foot.2").out;
    let rows = Vec::from_iter(board.lines().map(|line| line.replace([' ', '-'], "")));
    assert!(
        rows.windows(3).any(|rows| rows == ["top.1top.2top.3", "|||", "foot.1<foot.2>foot.3"]),
        "{board}"
    );
    let figure = dir.run(0, "explain ring(c,5) --first dominator --format svg").out;
    assert!(figure.contains(">foot.5<"));
    let count = |tag: &str| figure.matches(tag).count();
    assert_eq!(count("<polyline"), count("<circle") + count("<polygon"));
}

#[test]
fn a_bad_column_is_bad_input() {
    let dir = WorkDir::with_file("c", "a b\na+ b+\n");
    for command in ["solve", "sweep", "explain", "play"] {
        dir.refuses(command, &[("strip(c,3)", "c, line 2: "), ("ring(gone,3)", "gone: ")]);
    }
}
