//! Files and graph6 strings as parts of names.

use mbd_graphs::{Files, Format, Mark, Pattern, Spec};

use crate::{assert_refused, edge_set, saved, try_build};

const HYPERGRAPH: &str = "tests/inputs/ladder.hgr";

#[test]
fn a_graph6_string_ends_at_a_comma_or_a_bracket() {
    let spec: Spec = "union(G6:A_, g6::Bd)".parse().unwrap();
    assert_eq!(spec.to_string(), "union(g6:A_,g6::Bd)");
    assert_eq!(edge_set(&spec.build().unwrap()), [(0, 1), (2, 3), (3, 4)].into());
    assert!(!spec.reads_file());
}

#[test]
fn a_frozen_pattern_outlives_its_file() {
    let (folder, path) = saved("my graph.dat", "a b c\n");
    let name = format!("product({path},path:1..2)");
    let mut files = Files::on_disk(Some(Format::AdjacencyList));
    let pattern = Pattern::parse_in(&name, &mut files).unwrap();
    drop(folder);
    let thawed = Pattern::thaw(&pattern.frozen()).unwrap();
    assert_eq!((&thawed, thawed.to_string()), (&pattern, name));
    let spec = thawed.specs().next().unwrap();
    assert!(spec.reads_file());
    assert_eq!(spec.build().unwrap().labels(), ["a.0", "b.0", "c.0"]);
    assert!(Pattern::thaw(&pattern.frozen().replace("[0,1]", "[0,9]")).is_err());
    assert!(Pattern::thaw(&pattern.frozen().replace("\"version\":1", "\"version\":2")).is_err());
    assert!(Pattern::thaw(HYPERGRAPH).is_err());
}

#[test]
fn hypergraphs_combine_only_with_each_other() {
    let pattern: Pattern = format!("copies(2,{HYPERGRAPH})").parse().unwrap();
    assert_eq!(Pattern::thaw(&pattern.frozen()).as_ref(), Ok(&pattern));
    let mut graph = pattern.specs().next().unwrap().build().unwrap();
    assert_eq!(graph.hyperedges().unwrap()[10], [10, 11, 12]);
    assert!(graph.mark(Mark::Dominated, "1.1").is_err());
    for family in ["union", "product", "strong", "corona"] {
        assert!(format!("{family}({HYPERGRAPH},path:2)").parse::<Spec>().is_err());
    }
}

#[test]
fn what_is_not_one_graph_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path().display();
    std::fs::write(format!("{at}/two.g6"), "A_\nA?\n").unwrap();
    std::fs::write(format!("{at}/dots.edges"), "a a.a\n").unwrap();
    for (name, cause) in [
        (format!("{at}/two.g6"), "mbd census"),
        (format!("{at}/none.g6"), "none.g6: "),
        (format!("product({at}/dots.edges,{at}/dots.edges)"), "one label"),
        ("g6:".to_owned(), "expected a graph6"),
    ] {
        assert_refused(try_build(&name), cause, &name);
    }
}
