//! The graphs that the families build, and marks on them.

use std::collections::BTreeSet;

use mbd_graphs::{Graph, Mark};

use crate::{assert_refused, build, edge_set};

fn named(graph: &Graph, vertices: &[usize]) -> String {
    crate::named(graph, vertices, " ")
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
        ("product(R:2,path:2)", 8, "v2.0 v2.1", "u1.0 u1.1"),
        ("strong(R:2,path:2)", 8, "v2.0 v2.1", "u1.0 u1.1"),
        ("power(2,Y:4)", 8, "v2", "u1 u4 v4"),
        ("corona(X:1,X:1)", 6, "", "1.u1 2.u1.u1 2.v1.u1"),
        ("join(R:2,X:1)", 6, "1.v2", "1.u1 2.u1"),
        ("complement(R:2)", 4, "v2", "u1"),
        ("subdivision(R:2)", 8, "1.v2", "1.u1"),
        ("line(R:2)", 4, "", ""),
        ("copies(2,R:2)", 8, "1.v2 2.v2", "1.u1 2.u1"),
        ("union(R:0,copies(2,X:1))", 4, "", "2.1.u1 2.2.u1"),
    ] {
        let graph = build(name);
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
        ("cycle:5", "0", "1 4"),
        ("star:3", "0", "1 2 3"),
        ("grid:3x4", "2.2", "2.1 1.2 3.2 2.3"),
        ("grid:4x3", "2.2", "1.2 2.1 2.3 3.2"),
        ("torus:3x4", "1.1", "2.1 3.1 1.2 1.4"),
        ("prism:4", "0.1", "0.0 1.1 3.1"),
        ("petersen:5,2", "v0", "u0 v2 v3"),
        ("mobius:4", "u4", "v1 u3 v4"),
        ("circulant:8,1,4,7", "0", "1 4 7"),
        ("direct(path:2,path:3)", "0.1", "1.0 1.2"),
        ("lexicographic(path:2,path:3)", "0.0", "1.0 0.1 1.1 1.2"),
        ("strong(path:2,path:3)", "0.1", "0.0 1.0 1.1 0.2 1.2"),
        ("power(2,ladder:4)", "u1", "v1 u2 v2 u3"),
        ("spider:2,1,3", "0", "1 3 4"),
        ("spider:2,1,3", "5", "4 6"),
        ("tadpole:4,2", "3", "0 2 4"),
        ("theta:3,1,2", "0", "1 2 4"),
        ("theta:3,1,2", "3", "1 2"),
        ("hypercube:3", "010", "000 011 110"),
        ("corona(path:2,path:2)", "1.1", "1.0 2.1.0 2.1.1"),
        ("wheel:5", "1", "0 2 5"),
        ("fan:5", "1", "0 2"),
        ("bipartite:2,3", "2.3", "1.1 1.2"),
        ("multipartite:1,2,2", "2.1", "1.1 3.1 3.2"),
        ("caterpillar:0,2,1", "s2", "s1 l2.1 l2.2 s3"),
        ("kneser:5,2", "1-3", "2-4 2-5 4-5"),
        ("join(path:3,path:1)", "1.0", "1.1 2.0"),
        ("complement(cycle:5)", "0", "2 3"),
        ("line(cycle:11)", "9-10", "0-10 8-9"),
        ("line(line(path:5))", "[0-1]-[1-2]", "[1-2]-[2-3]"),
        ("subdivision(path:3)", "1.1", "2.0-1 2.1-2"),
        ("W:2", "v1", "v0 u1 v2"),
        ("union(W:1,ladder:2)", "2.u1", "2.v1 2.u2"),
    ] {
        let graph = build(name);
        assert_eq!(named(&graph, graph.neighbours(graph.vertex(label).unwrap())), neighbours);
    }
}

#[test]
fn marks_add_to_the_familys_own() {
    let mut graph = build("R:3");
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
        let mut marked = build("R:3");
        assert_refused(marked.mark(Mark::Dominator, list), cause, list);
        assert_eq!(marked, build("R:3"));
    }
}

#[test]
fn orders_sizes_and_labels_are_right() {
    for (name, order, edges) in [
        ("path:1", 1, 0),
        ("complete:5", 5, 10),
        ("grid:3x20", 60, 97),
        ("torus:3x3", 9, 18),
        ("petersen:7,3", 14, 21),
        ("tadpole:5,3", 8, 8),
        ("theta:2,3,4", 8, 9),
        ("hypercube:0", 1, 0),
        ("hypercube:8", 256, 1024),
        ("product(spider:1,2,grid:2x2)", 16, 28),
        ("product(R:0,path:3)", 0, 0),
        ("corona(corona(path:2,path:1),path:1)", 8, 7),
        ("product(corona(path:1,path:1),corona(path:1,path:1))", 4, 4),
    ] {
        let graph = build(name);
        let degrees: usize = (0..graph.order()).map(|v| graph.neighbours(v).len()).sum();
        assert_eq!((graph.order(), degrees), (order, 2 * edges), "{name}");
        assert!((0..order).all(|v| graph.vertex(&graph.labels()[v]) == Some(v)), "{name}");
    }
    assert_eq!(build("prism:5"), build("product(cycle:5,path:2)"));
}

#[test]
fn a_mobius_ladder_is_a_cycle_with_its_diameters() {
    for n in 2..=12 {
        // The rim runs through u1 to un, and on through v1 to vn.
        let on_rim = |vertex: usize| vertex / 2 + vertex % 2 * n;
        let moved = |(a, b)| (on_rim(a).min(on_rim(b)), on_rim(a).max(on_rim(b)));
        let edges: BTreeSet<_> = build(&format!("mobius:{n}")).edges().map(moved).collect();
        assert_eq!(edges, edge_set(&build(&format!("circulant:{},1,{n}", 2 * n))));
    }
}

#[test]
fn different_names_give_the_graphs_that_are_known_to_be_equal() {
    for (name, other) in [
        ("mobius:2", "complete:4"),
        ("tadpole:5,0", "cycle:5"),
        ("theta:1,2", "complete:3"),
        ("circulant:9,8", "cycle:9"),
        ("circulant:7,1,2,3", "complete:7"),
        ("power(1,petersen:5,2)", "petersen:5,2"),
        ("power(2,petersen:5,2)", "complete:10"),
        ("power(3,cycle:11)", "circulant:11,1,2,3"),
        ("power(256,copies(2,path:4))", "copies(2,complete:4)"),
        ("strong(complete:3,complete:4)", "complete:12"),
        ("strong(path:1,cycle:5)", "cycle:5"),
        ("power(2,strong(path:5,cycle:7))", "strong(power(2,path:5),power(2,cycle:7))"),
    ] {
        assert_eq!(edge_set(&build(name)), edge_set(&build(other)), "{name}");
    }
}

#[test]
fn a_grid_is_numbered_along_its_longer_side() {
    for graph in ["grid:3x20", "grid:20x3"].map(build) {
        assert!((0..60).all(|v| graph.neighbours(v).iter().all(|next| next.abs_diff(v) <= 3)));
    }
}
