//! The named families other than ladders have their known values.

use crate::harness::{Desk, column};

#[test]
fn every_family_has_its_known_values() {
    let desk = Desk::new();
    for line in include_str!("families.tsv").lines().skip(1) {
        let (graph, values) = line.split_once('\t').unwrap();
        let rows = desk.json(0, &format!("solve {graph} --memory 16M"));
        assert_eq!(column(&rows, "value"), values.replace('\t', " "), "{graph}");
    }
}
