//! Each export format, and which rows are chosen.

use crate::harness::{ENDLESS, WorkDir};

const SWEEP: &str = "sweep Y:4 Y:3";

#[test]
fn a_table_of_one_family_gives_a_line_to_each_n() {
    let text = "\
Y:n
  n  Dominator first  Staller first
  3                2              2
  4                3            inf

Thresholds:
  Y:n, Dominator first: n-1 for 3..4
  Y:n, Staller first: 2 for 3, inf for 4
";
    let markdown = "\
|   n | Y:n, Dominator first | Y:n, Staller first |
| --: | -------------------: | -----------------: |
|   3 |                    2 |                  2 |
|   4 |                    3 |                  ∞ |
";
    let latex = r"\begin{tabular}{rrr}
\hline
\multicolumn{3}{l}{Y:n} \\
$n$ & Dominator first & Staller first \\
\hline
$3$ &             $2$ &           $2$ \\
$4$ &             $3$ &      $\infty$ \\
\hline
\end{tabular}
";
    let dir = WorkDir::after(SWEEP);
    for (format, expected) in [("text", text), ("markdown", markdown), ("latex", latex)] {
        assert_eq!(dir.run(0, &format!("export --format {format}")).out, expected);
    }
}

#[test]
fn variants_stand_side_by_side_unless_families_are_mixed() {
    let dir = WorkDir::new();
    let swept = dir.run(0, "sweep cycle:3..4 --game domination,total --first staller").out;
    let table = "\
cycle:n
     game domination   game total
  n    Staller first  Staller first
  3                1            inf
  4                2              2
";
    let exported = dir.run(0, "export").out;
    assert!(exported.starts_with(table), "{exported}");
    assert!(swept.lines().zip(table.lines()).all(|(long, short)| long.starts_with(short)));
    dir.run(0, "sweep path:2 --first staller");
    let mixed = dir.run(0, "export").out;
    assert!(mixed.starts_with("graph    rules       Staller first\ncycle:3  "), "{mixed}");
}

#[test]
fn csv_has_the_fields_of_json() {
    let dir = WorkDir::after(SWEEP);
    dir.run(0, "sweep copies(2,ladder:2) --staller 1.u1,2.u1");
    let (json, text) = (dir.json(0, "export"), dir.run(0, "export --format csv").out);
    let mut csv = csv::Reader::from_reader(text.as_bytes());
    let names = csv.headers().unwrap().clone();
    let records: Vec<_> = csv.records().map(Result::unwrap).collect();
    assert_eq!((records.len(), json.len()), (6, 6));
    for (record, row) in records.iter().zip(&json) {
        assert!(names.iter().eq(row.as_object().unwrap().keys()));
        for (name, cell) in names.iter().zip(record) {
            let field = Some(&row[name]).filter(|field| !field.is_null());
            let expected = field.map(|field| field.as_str().map_or(field.to_string(), Into::into));
            assert_eq!(cell, expected.unwrap_or_default());
        }
    }
    let no_rows = dir.run(3, "export ladder:9 --format csv").out;
    assert_eq!(no_rows.trim_end(), text.lines().next().unwrap());
}

#[test]
fn rows_are_chosen_by_graph_rules_and_marks() {
    let dir = WorkDir::after(SWEEP);
    dir.run(0, "sweep W:4 --skip none,must");
    dir.run(0, "sweep W:4 --staller u3 --first staller");
    let values = |arguments| dir.column(&format!("export {arguments}"), "value");
    assert_eq!(values("Y:4 Y:3"), "3 inf 2 2");
    assert_eq!(values("Y:3.. --first staller"), "2 inf");
    assert_eq!(values("W:4"), "3 3 3 4 inf");
    assert_eq!(values("--skip must"), "3 4");
    assert_eq!(values("W:4 --staller u3"), "inf");
    assert_eq!(values("copies(1,Y:3)"), "2 2");
    dir.run(3, "export W:4 --staller u3 --first both").says("Dominator first");
    dir.run(3, "export Y:3 --skip none,must").says("skip must");
}

#[test]
fn unsolved_rows_are_intervals_and_exit_status_3() {
    let dir = WorkDir::after(SWEEP);
    dir.run(3, "export Y:3..5").says("Y:5");
    dir.run(3, &format!("sweep {ENDLESS} ladder:2 --time-limit 0s"));
    let done = dir.run(3, "export --format latex");
    assert!(done.out.lines().any(|line| line.starts_with(ENDLESS) && line.contains("$[")));
    assert!(done.err.contains(ENDLESS) && done.err.contains("ladder:2"), "{}", done.err);
}
