//! The graphs that the families build, and marks on them.

use mbd_graphs::{Graph, Mark, Spec};

fn graph(name: &str) -> Graph {
    name.parse::<Spec>().unwrap().build().unwrap()
}

fn named(graph: &Graph, vertices: &[usize]) -> String {
    vertices.iter().map(|&v| graph.labels()[v].as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_family_has_its_own_marks() {
    for (name, order, staller, dominated) in [
        ("ladder:128", 256, "", ""),
        ("X:4", 8, "", "u1"),
        ("Y:4", 8, "v2", "u1 u4 v4"),
        ("Z:4", 8, "", "u1 v1"),
        ("W:4", 9, "", "v0 u1"),
        ("R:4", 8, "v2", "u1"),
        ("R:1", 2, "", "u1"),
        ("R:0", 0, "", ""),
        ("copies(2,R:2)", 8, "1.v2 2.v2", "1.u1 2.u1"),
        ("union(R:0,copies(2,X:1))", 4, "", "2.1.u1 2.2.u1"),
    ] {
        let graph = graph(name);
        assert_eq!(graph.order(), order, "{name}");
        assert_eq!(named(&graph, graph.staller()), staller, "{name}");
        assert_eq!(named(&graph, graph.dominated()), dominated, "{name}");
    }
}

#[test]
fn edges_join_the_right_labels() {
    for (name, label, neighbours) in [
        ("ladder:3", "u2", "u1 v2 u3"),
        ("ladder:3", "v3", "v2 u3"),
        ("W:2", "v0", "v1"),
        ("W:2", "v1", "v0 u1 v2"),
        ("union(W:1,ladder:2)", "2.u1", "2.v1 2.u2"),
    ] {
        let graph = graph(name);
        assert_eq!(named(&graph, graph.neighbours(graph.vertex(label).unwrap())), neighbours);
    }
}

#[test]
fn marks_add_to_the_familys_own() {
    let mut graph = graph("R:3");
    graph.mark(Mark::Staller, "v3, v1").unwrap();
    graph.mark(Mark::Dominated, "v2,u1").unwrap();
    graph.mark(Mark::Dominator, "u1").unwrap();
    assert_eq!(named(&graph, graph.staller()), "v1 v2 v3");
    assert_eq!(named(&graph, graph.dominated()), "u1 v2");
    assert_eq!(named(&graph, graph.dominator()), "u1");
}

#[test]
fn a_bad_list_names_its_fault_and_marks_nothing() {
    for (list, cause) in [
        ("u1,u9,u2", "unknown vertex `u9`"),
        ("u1,u1", "`u1` is claimed twice"),
        ("u1,v2", "belongs to Staller"),
    ] {
        let mut marked = graph("R:3");
        let message = marked.mark(Mark::Dominator, list).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(marked, graph("R:3"));
    }
}
