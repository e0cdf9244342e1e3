//! Graphs from files and from standard input, through every command.

use std::fs;

use crate::harness::{WorkDir, column};

const PATH: &str = "a b\nb c\n";
const SQUARE: &str = "a b\nb c\nc d\nd a\n";

#[test]
fn standard_input_is_read_once_in_the_format_given() {
    let dir = WorkDir::with_file("input", PATH);
    let solve = "solve - --input-format edgelist --certificate c --format csv";
    dir.fed("input", solve).prints("\n'-,");
    assert_eq!(dir.column("check c", "value"), "1 inf");
}

#[test]
fn a_sweep_goes_on_after_its_file_has_gone() {
    let dir = WorkDir::with_file("g.edges", SQUARE);
    dir.run(3, "sweep g.edges copies(2..3,g.edges) --verify --time-limit 0s");
    fs::remove_file(dir.path("g.edges")).unwrap();
    assert_eq!(dir.column("resume", "value"), "2 2 4 4 6 6");
    assert_eq!(dir.column("export g.edges", "value"), "2 2");
    assert_eq!(dir.json(0, "export --bundle b").len(), 6);
    assert_eq!(dir.json(0, "check b").len(), 6);
    dir.check_bundle(0);
}

#[test]
fn a_row_belongs_to_the_content_and_not_to_the_name() {
    let dir = WorkDir::with_file("g.edges", SQUARE);
    dir.run(0, "sweep g.edges");
    fs::rename(dir.path("g.edges"), dir.path("h.edges")).unwrap();
    assert_eq!(dir.column("export h.edges", "value"), "2 2");
    dir.write("g.edges", PATH);
    dir.run(3, "export g.edges");
    assert_eq!(dir.column("sweep g.edges", "value"), "1 inf");
    assert_eq!(dir.column("export g.edges", "value"), "1 inf");
    assert_eq!(dir.run(0, "export").out.lines().count(), 3);
}

#[test]
fn check_takes_the_stated_graph_and_says_so() {
    let dir = WorkDir::with_file("g.edges", SQUARE);
    dir.run(0, "solve g.edges --certificate c");
    dir.write("g.edges", PATH);
    let done = dir.run(0, "check c --format json");
    assert_eq!(column(&done.rows(), "value"), "2 2");
    assert_eq!(done.err.matches("\"g.edges\" is not confirmed").count(), 1);
    dir.run(0, "solve g6:Bw --certificate c");
    assert_eq!(dir.run(0, "check c").err, "");
}

#[test]
fn a_hypergraph_is_stored_and_certified_but_has_no_neighbourhoods() {
    let dir = WorkDir::with_file("h.hgr", "p hs 5 2\n1 2\n3 4 5\n");
    assert_eq!(dir.column("sweep h.hgr --staller 5 --verify", "value"), "2 2");
    dir.run(0, "export --bundle b");
    assert_eq!(dir.column("check b", "staller"), "[5] [5]");
    dir.check_bundle(0);
    dir.refuses("solve h.hgr", &[("--game total", "hypergraph"), ("--dominated 1", "hypergraph")]);
}

#[test]
fn labels_stay_text() {
    let label = "=<b>_|&";
    let dir = WorkDir::with_file("=g.edges", format!("a {label}\n{label} c\nc d\n"));
    dir.run(0, &format!("sweep =g.edges --dominator {label}"));
    let export = |format: &str| dir.run(0, &format!("export --format {format}")).out;
    assert!(export("csv").contains("\n'=g.edges,"));
    assert!(export("markdown").contains(r"=\<b\>\_\|\&"));
    assert!(export("latex").contains(r"=\textless{}b\textgreater{}\_\textbar{}\&"));
    dir.run(0, &format!("sweep copies(1..2,=g.edges) --dominator 1.{label}"));
    assert!(export("svg").contains("=&lt;b&gt;_|&amp;"));
    let refusal = dir.run(2, "solve =g.edges --staller \u{1b}[2J").err;
    assert!(refusal.contains("[2J") && !refusal.contains('\u{1b}'));
}

#[test]
fn every_command_takes_the_format_that_decides_between_two_readings() {
    let dir = WorkDir::with_file("g.el", "3 2\n2\n1 3\n2\n");
    dir.run(2, "solve g.el").says("--input-format listg or metis");
    for command in ["solve", "sweep", "export", "census"] {
        let done = dir.run(0, &format!("{command} g.el --input-format metis --format json"));
        assert_eq!(column(&done.rows(), "value"), "1 inf", "{command}");
        assert!(done.err.contains("g.el as METIS") && done.err.contains("3 vertices, 2 edges"));
    }
    dir.run(0, "explain g.el --input-format metis");
}

#[test]
fn a_directed_file_is_taken_as_undirected_and_stored_so() {
    let dir = WorkDir::with_file("g.d6", "&BP?\n");
    dir.run(2, "solve g.d6").says("--undirected");
    assert_eq!(dir.run(0, "census g.d6 --undirected --format graph6").out, "Bg\n");
    dir.run(0, "sweep g.d6 --undirected");
    assert_eq!(column(&dir.run(0, "export --format json").rows(), "value"), "1 inf");
}

#[test]
fn a_census_recognises_its_input_and_names_the_line_of_a_fault() {
    let dir = WorkDir::with_file("g", "graph { a -- b -- c }\ngraph { a -- b }\n");
    assert_eq!(dir.run(0, "census g --format graph6").out, "Bg\nA_\n");
    dir.write("g", "3\n0 : 1;\n1 : 2;\n2 : ;\n2\n0 : 1;\n1 : 5;\n");
    let done = dir.run(2, "census g --format graph6");
    assert_eq!(done.out, "Bg\n");
    assert!(done.err.contains("g, line 7: vertex 5 is not one of 0 to 1"), "{}", done.err);
    dir.write("g", format!("A_{}", "\n".repeat(600_000)));
    dir.run(2, "census g").says("have held no graph");
}
