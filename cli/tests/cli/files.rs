//! Graphs from files and from standard input, through every command.

use std::fs::{self, File};

use crate::harness::{Desk, column};

const PATH: &str = "a b\nb c\n";
const SQUARE: &str = "a b\nb c\nc d\nd a\n";

fn desk_with(name: &str, text: &str) -> Desk {
    let desk = Desk::new();
    fs::write(desk.path(name), text).unwrap();
    desk
}

#[test]
fn standard_input_is_read_once_in_the_format_given() {
    let desk = desk_with("input", PATH);
    let mut solve = desk.command("solve - --input-format edgelist --certificate c --format csv");
    let output = solve.stdin(File::open(desk.path("input")).unwrap()).output().unwrap();
    assert!(output.status.success());
    assert!(String::from_utf8(output.stdout).unwrap().contains("\n'-,"));
    assert_eq!(column(&desk.json(0, "check c"), "value"), "1 inf");
}

#[test]
fn a_sweep_goes_on_after_its_file_has_gone() {
    let desk = desk_with("g.edges", SQUARE);
    desk.run(3, "sweep g.edges copies(2..3,g.edges) --verify --time-limit 0s");
    fs::remove_file(desk.path("g.edges")).unwrap();
    assert_eq!(column(&desk.json(0, "resume"), "value"), "2 2 4 4 6 6");
    assert_eq!(column(&desk.json(0, "export g.edges"), "value"), "2 2");
    assert_eq!(desk.json(0, "export --bundle b").len(), 6);
    assert_eq!(desk.json(0, "check b").len(), 6);
    desk.check_with_python("b");
}

#[test]
fn a_row_belongs_to_the_content_and_not_to_the_name() {
    let desk = desk_with("g.edges", SQUARE);
    desk.run(0, "sweep g.edges");
    fs::rename(desk.path("g.edges"), desk.path("h.edges")).unwrap();
    assert_eq!(column(&desk.json(0, "export h.edges"), "value"), "2 2");
    fs::write(desk.path("g.edges"), PATH).unwrap();
    desk.run(3, "export g.edges");
    assert_eq!(column(&desk.json(0, "sweep g.edges"), "value"), "1 inf");
    assert_eq!(column(&desk.json(0, "export g.edges"), "value"), "1 inf");
    assert_eq!(desk.run(0, "export").out.lines().count(), 3);
}

#[test]
fn check_takes_the_stated_graph_and_says_so() {
    let desk = desk_with("g.edges", SQUARE);
    desk.run(0, "solve g.edges --certificate c");
    fs::write(desk.path("g.edges"), PATH).unwrap();
    let done = desk.run(0, "check c --format json");
    assert_eq!(column(&done.rows(), "value"), "2 2");
    assert_eq!(done.err.matches("\"g.edges\" is not confirmed").count(), 1);
    desk.run(0, "solve g6:Bw --certificate c");
    assert_eq!(desk.run(0, "check c").err, "");
}

#[test]
fn a_hypergraph_is_stored_and_certified_but_has_no_neighbourhoods() {
    let desk = desk_with("h.hgr", "p hs 5 2\n1 2\n3 4 5\n");
    assert_eq!(column(&desk.json(0, "sweep h.hgr --staller 5 --verify"), "value"), "2 2");
    desk.run(0, "export --bundle b");
    assert_eq!(column(&desk.json(0, "check b"), "staller"), "[5] [5]");
    desk.check_with_python("b");
    for option in ["--game total", "--dominated 1"] {
        assert!(desk.run(2, &format!("solve h.hgr {option}")).err.contains("hypergraph"));
    }
}

#[test]
fn labels_stay_text() {
    let label = "=<b>_|&";
    let desk = desk_with("=g.edges", &format!("a {label}\n{label} c\nc d\n"));
    desk.run(0, &format!("sweep =g.edges --dominator {label}"));
    let export = |format: &str| desk.run(0, &format!("export --format {format}")).out;
    assert!(export("csv").contains("\n'=g.edges,"));
    assert!(export("markdown").contains(r"=\<b\>\_\|\&"));
    assert!(export("latex").contains(r"=\textless{}b\textgreater{}\_\textbar{}\&"));
    desk.run(0, &format!("sweep copies(1..2,=g.edges) --dominator 1.{label}"));
    assert!(export("svg").contains("=&lt;b&gt;_|&amp;"));
    let refusal = desk.run(2, "solve =g.edges --staller \u{1b}[2J").err;
    assert!(refusal.contains("[2J") && !refusal.contains('\u{1b}'));
}

#[test]
fn every_command_takes_the_format_that_decides_between_two_readings() {
    let desk = desk_with("g.el", "3 2\n2\n1 3\n2\n");
    let refusal = desk.run(2, "solve g.el").err;
    assert!(refusal.contains("--input-format edgelist or --input-format metis"), "{refusal}");
    for command in ["solve", "sweep", "export", "census"] {
        let done = desk.run(0, &format!("{command} g.el --input-format metis --format json"));
        assert_eq!(column(&done.rows(), "value"), "1 inf", "{command}");
        assert!(!done.err.contains("METIS"), "only a terminal is told the format");
    }
    desk.run(0, "explain g.el --input-format metis");
}

#[test]
fn a_census_recognises_its_input_and_names_the_line_of_a_fault() {
    let desk = desk_with("g", "graph { a -- b -- c }\ngraph { a -- b }\n");
    assert_eq!(desk.run(0, "census g --format graph6").out, "Bg\nA_\n");
    fs::write(desk.path("g"), "3\n0 : 1;\n1 : 2;\n2 : ;\n2\n0 : 1;\n1 : 5;\n").unwrap();
    let done = desk.run(2, "census g --format graph6");
    assert_eq!(done.out, "Bg\n");
    assert!(done.err.contains("g, line 7: vertex 5 is not one of 0 to 1"), "{}", done.err);
    fs::write(desk.path("g"), format!("A_{}", "\n".repeat(600_000))).unwrap();
    assert!(desk.run(2, "census g").err.contains("have held no graph"));
}
