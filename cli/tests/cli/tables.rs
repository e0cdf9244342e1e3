//! The families, the variants and the sample files have their known values.

use std::path::Path;

use crate::harness::{Desk, column};

/// The first cell of each line, and the values of both starts as in [`column`].
fn lines(table: &str) -> impl Iterator<Item = (&str, String)> {
    table.lines().skip(1).map(|line| {
        let cells: Vec<_> = line.split('\t').collect();
        (cells[0], cells[1..3].join(" "))
    })
}

fn solve_all(table: &str) {
    let desk = Desk::new();
    for (arguments, values) in lines(table) {
        let rows = desk.json(0, &format!("solve {arguments} --memory 16M"));
        assert_eq!(column(&rows, "value"), values, "{arguments}");
    }
}

#[test]
fn every_family_has_its_known_values() {
    solve_all(include_str!("graphs.tsv"));
}

#[test]
fn every_variant_has_its_known_values() {
    solve_all(include_str!("variants.tsv"));
}

#[test]
fn every_sample_file_has_its_known_values_or_is_named_in_an_error() {
    let desk = Desk::new();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../graphs/tests/inputs");
    for (name, values) in lines(&std::fs::read_to_string(samples.join("expected.tsv")).unwrap()) {
        std::fs::copy(samples.join(name), desk.path(name)).unwrap();
        let solve = format!("solve {name} --memory 16M");
        if values == "error error" {
            assert!(desk.run(2, &solve).err.contains(name), "{name}");
        } else {
            assert_eq!(column(&desk.json(0, &solve), "value"), values, "{name}");
        }
    }
}
