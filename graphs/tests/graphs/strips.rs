//! Names with `n`: their rows and columns, their marks, and what is refused.

use std::collections::BTreeSet;

use mbd_graphs::{Error, FileContent, Files, Graph, Mark, Place, Strip, Unfolded};

fn file(
    name: &str,
    labels: &str,
    edges: &[(usize, usize)],
    links: &[(usize, usize)],
) -> FileContent {
    let labels = labels.split(' ').map(str::to_owned).collect();
    FileContent { name: name.to_owned(), labels, edges: edges.to_vec(), links: links.to_vec() }
}

fn parse(name: &str) -> Result<Strip, Error> {
    let files = [
        file("column", "n a,b 7", &[(0, 1)], &[(0, 0), (1, 2), (2, 0)]),
        file("left", "a a.7", &[(0, 1)], &[]),
        file("right", "b 9.b", &[(0, 1)], &[]),
    ];
    Strip::parse_in(name, &mut Files::holding(files)?)
}

fn marked(name: &str, marks: &[(Mark, &str)]) -> Result<Strip, Error> {
    let mut strip = parse(name)?;
    marks.iter().try_for_each(|&(mark, list)| strip.mark(mark, list))?;
    Ok(strip)
}

/// Each with its least n, its rows, whether it is closed, and its reach.
const STRIPS: [(&str, u64, usize, bool, usize); 30] = [
    ("path:n", 1, 1, false, 1),
    ("cycle:n", 3, 1, true, 1),
    ("ladder:n", 1, 2, false, 1),
    ("X:n", 1, 2, false, 1),
    ("Y:n", 3, 2, false, 1),
    ("Z:n", 1, 2, false, 1),
    ("W:n", 1, 2, false, 1),
    ("R:n", 0, 2, false, 1),
    ("prism:n", 3, 2, true, 1),
    ("mobius:n", 2, 2, true, 1),
    ("grid:3xn", 1, 3, false, 1),
    ("grid:nx4", 1, 4, false, 1),
    ("torus:3xn", 3, 3, true, 1),
    ("torus:nx4", 3, 4, true, 1),
    ("petersen:n,3", 7, 2, true, 3),
    ("circulant:n,4,1", 5, 1, true, 4),
    ("strip(column,n)", 1, 3, false, 1),
    ("ring(column,n)", 3, 3, true, 1),
    ("product(cycle:5,path:n)", 1, 5, false, 1),
    ("product(circulant:n,1,2,union(path:1,path:2))", 3, 3, true, 2),
    ("strong(W:n,left)", 1, 4, false, 1),
    ("strong(R:2,cycle:n)", 3, 4, true, 1),
    ("direct(cycle:n,path:3)", 3, 3, true, 1),
    ("direct(complete:3,path:n)", 1, 3, false, 1),
    ("lexicographic(path:n,path:3)", 1, 3, false, 1),
    ("corona(ladder:n,path:2)", 1, 6, false, 1),
    ("corona(R:n,R:0)", 0, 2, false, 1),
    ("power(3,cycle:n)", 3, 1, true, 3),
    ("power(2,corona(petersen:n,2,path:1))", 5, 4, true, 4),
    ("product(product(left,grid:2xn),left)", 1, 8, false, 1),
];

/// The rows of a vertex's neighbours, each with how many columns further on it lies.
fn surroundings(graph: &Graph, places: &[Place], vertex: usize) -> BTreeSet<(isize, usize)> {
    let offset = |place: Place| place.column as isize - places[vertex].column as isize;
    graph.neighbours(vertex).iter().map(|&next| (offset(places[next]), places[next].row)).collect()
}

#[test]
fn every_strip_repeats_its_columns_within_its_reach() {
    for (name, least, rows, is_closed, reach) in STRIPS {
        let strip = parse(name).unwrap();
        assert_eq!(strip.to_string(), name);
        let found = (strip.least(), strip.rows(), strip.is_closed(), strip.reach());
        assert_eq!(found, (least, rows, is_closed, reach), "{name}");
        let mut middles = BTreeSet::new();
        for n in least..=24 {
            let (graph, places) = (strip.build(n).unwrap(), strip.places(n).unwrap());
            assert_eq!(graph, strip.spec(n).unwrap().build().unwrap());
            assert_eq!(BTreeSet::from_iter(&places).len(), graph.order(), "{name}");
            let columns = places.iter().map(|place| place.column + 1).max().unwrap_or(0);
            assert_eq!(columns as u64, n + u64::from(name.contains("W:")), "{name}");
            for (a, b) in graph.edges() {
                let apart = places[a].column.abs_diff(places[b].column);
                assert!(apart <= reach || is_closed && columns - apart <= reach, "{name}");
            }
            for (vertex, place) in places.iter().enumerate() {
                if place.column >= 2 * reach && place.column + reach < columns {
                    middles.insert((place.row, surroundings(&graph, &places, vertex)));
                }
            }
        }
        assert_eq!(Vec::from_iter(middles.iter().map(|m| m.0)), Vec::from_iter(0..rows), "{name}");
    }
}

#[test]
fn the_data_give_the_family_far_beyond_the_graphs_that_they_were_read_from() {
    let others = [
        ("spider:2,2,2,n", 1, 7),
        ("spider:n,1,2", 1, 3),
        ("tadpole:5,n", 0, 0),
        ("tadpole:n,2", 3, 0),
        // No data give both `theta:2,2,1` and the longer ones.
        ("theta:2,2,n", 2, 4),
        ("copies(n,path:2)", 1, 0),
        ("union(left,cycle:n,X:2)", 3, 6),
        ("product(X:2,spider:1,n,1)", 1, 12),
        ("power(2,tadpole:6,n)", 0, 0),
        ("power(20,cycle:n)", 3, 0),
    ];
    for (name, least, fixed) in others {
        let strip = parse(name).unwrap();
        assert_eq!((strip.least(), strip.data().fixed.len()), (least, fixed), "{name}");
    }
    let described = |graph: &Graph| {
        let labels =
            |list: &[usize]| BTreeSet::from_iter(list.iter().map(|&v| graph.labels()[v].clone()));
        let around = (0..graph.order()).map(|v| (labels(&[v]), labels(graph.neighbours(v))));
        (BTreeSet::from_iter(around), labels(graph.staller()), labels(graph.dominated()))
    };
    for name in STRIPS.map(|strip| strip.0).into_iter().chain(others.map(|strip| strip.0)) {
        let strip = parse(name).unwrap();
        for (more, graph) in
            (0..).map_while(|more| Some((more, strip.build(strip.least() + more).ok()?)))
        {
            let own =
                Unfolded::new(strip.data(), usize::from(strip.data().columns) + more as usize);
            assert_eq!(described(&own.graph), described(&graph), "{name}");
            assert_eq!(BTreeSet::from_iter(&own.places).len(), graph.order(), "{name}");
        }
    }
}

#[test]
fn the_rows_of_a_product_follow_its_left_factor() {
    let strip = parse("product(path:2,ladder:n)").unwrap();
    let first = Vec::from_iter(strip.data().rows.iter().map(|row| row.plus(0)));
    assert_eq!(first, ["0.u1", "0.v1", "1.u1", "1.v1"]);
}

#[test]
fn a_place_follows_the_label_however_the_vertices_are_numbered() {
    for (name, n, label, column, row) in [
        ("grid:5xn", 2, "4.2", 1, 3),
        ("grid:5xn", 9, "4.2", 1, 3),
        ("grid:nx5", 9, "4.2", 3, 1),
        ("W:n", 3, "v0", 0, 1),
        ("W:n", 3, "u1", 1, 0),
        ("prism:n", 5, "4.1", 4, 1),
        ("corona(path:n,path:2)", 3, "2.2.1", 2, 2),
    ] {
        let strip = parse(name).unwrap();
        let vertex = strip.build(n).unwrap().vertex(label).unwrap();
        assert_eq!(strip.places(n).unwrap()[vertex], Place { column, row }, "{name}");
    }
}

#[test]
fn a_strip_has_a_normal_form_and_a_first_and_last_graph() {
    let strip = parse(" Strong( GRID:Nx02 , path:2 )").unwrap();
    assert_eq!(strip.to_string(), "strong(grid:nx2,path:2)");
    assert_eq!(strip.spec(64).unwrap().to_string(), "strong(grid:64x2,path:2)");
    for n in [65, u64::MAX] {
        assert!(matches!(strip.build(n), Err(Error::TooLarge(_))));
        assert!(matches!(strip.places(n), Err(Error::TooLarge(_))));
    }
    assert!(strip.build(0).unwrap_err().to_string().contains("starts at n = 1"));
}

#[test]
fn a_graph_finds_the_narrowest_strip_through_it() {
    for (name, expected) in [
        ("grid:9x3", Some(("grid:nx3", 9))),
        ("grid:3x3", Some(("grid:3xn", 3))),
        ("power(2,circulant:8,1,3)", Some(("power(2,circulant:n,1,3)", 8))),
        ("star:4", None),
    ] {
        let found = Strip::through(&name.parse().unwrap());
        assert_eq!(found, expected.map(|(strip, n)| (parse(strip).unwrap(), n)), "{name}");
    }
}

#[test]
fn what_is_no_strip_is_refused_with_its_cause() {
    for (name, cause) in [
        ("complete:n", "edges do not repeat"),
        ("hypercube:n", "one column at a time"),
        ("kneser:n,2", "one column at a time"),
        ("line(path:n)", "one column at a time"),
        ("corona(path:2,path:n)", "edges do not repeat"),
        ("lexicographic(path:2,path:n)", "edges do not repeat"),
        ("power(n,path:9)", "one column at a time"),
        ("product(path:2,star:n)", "edges do not repeat"),
        ("petersen:7,n", "one column at a time"),
        ("circulant:7,1,n", "one column at a time"),
        ("grid:nxn", "more than once"),
        ("ladder:5", "no `n`"),
        ("left", "no `n`"),
        ("grid:2..3xn", "a range"),
        ("ladder:m", "a whole number or `n`"),
        ("ladder:n+1", "nothing after `ladder:n`"),
        ("product(R:0,path:n)", "one column at a time"),
        ("product(petersen:4,2,path:n)", "less than half"),
        ("product(column,path:n)", "both a column and a whole graph"),
        ("grid:99999999999xn", "256 vertices"),
        ("torus:100xn", "256 vertices"),
        ("petersen:n,200", "256 vertices"),
        ("tadpole:2,n", "M must be at least 3"),
        ("theta:1,1,n", "at most one path"),
        ("power(999,path:n)", "256 vertices"),
        ("product(path:200,product(path:200,path:n))", "256 vertices"),
        // `a.7.9.b` is in column 7 and in column 9.
        ("product(product(left,path:n),right)", "two vertices one label"),
    ] {
        let message = parse(name).unwrap_err().to_string();
        assert!(message.contains(cause), "{name}: {message}");
    }
    let message = "product(tests/inputs/ladder.hgr,path:n)".parse::<Strip>().unwrap_err();
    assert!(message.to_string().contains("hypergraph"));
}

#[test]
fn marks_follow_the_end_that_they_are_counted_from() {
    for (name, list, kept, at_nine) in [
        ("ladder:n", "u2, vn-1,uN", "u2 vn-1 un", "u2 v8 u9"),
        ("grid:3xn", "2.n-1", "2.n-1", "2.8"),
        ("prism:n", "n-1.1,n-02.0", "n-1.1 n-2.0", "7.0 8.1"),
        ("spider:2,2,2,n", "0,n+6,7", "0 n+6 7", "0 7 15"),
        ("spider:n,1,2", "n+3,n", "n+3 n", "9 12"),
        ("strip(column,n)", "n.1,n.n,a,b.n-2", "n.1 n.n a,b.n-2", "n.1 a,b.7 n.9"),
    ] {
        let strip = marked(name, &[(Mark::Staller, list)]).unwrap();
        assert_eq!(strip.marked(Mark::Staller).join(" "), kept);
        let graph = strip.build(9).unwrap();
        let labels = Vec::from_iter(graph.staller().iter().map(|&v| graph.labels()[v].as_str()));
        assert_eq!(labels.join(" "), at_nine);
    }
}

#[test]
fn the_least_n_is_past_every_missing_vertex_and_every_clash() {
    use Mark::{Dominated, Dominator, Staller};
    for (name, marks, least) in [
        ("ladder:n", &[(Dominated, "u4")][..], 4),
        ("path:n", &[(Dominated, "4")], 5),
        ("path:n", &[(Staller, "n-3")], 3),
        ("W:n", &[(Staller, "vn-3")], 4),
        ("W:n", &[(Staller, "un-3")], 4),
        ("ladder:n", &[(Dominator, "u5"), (Staller, "un-3")], 9),
        ("ladder:n", &[(Staller, "un-3"), (Dominator, "u5")], 9),
        ("ladder:n", &[(Dominator, "u5"), (Staller, "vn-3")], 5),
        ("ladder:n", &[(Dominator, "u5,un"), (Dominated, "u5,u5")], 5),
        ("spider:n,1,2", &[(Dominated, "3")], 3),
        ("R:n", &[(Dominator, "vn")], 3),
        ("R:n", &[(Staller, "vn")], 1),
        ("product(path:2,Y:n)", &[(Dominator, "1.vn-6")], 9),
    ] {
        let strip = marked(name, marks).unwrap();
        assert_eq!(strip.least(), least, "{name} {marks:?}");
        for graph in (least..least + 20).map(|n| strip.build(n).unwrap()) {
            assert!(graph.dominator().iter().all(|vertex| !graph.staller().contains(vertex)));
        }
    }
}

#[test]
fn a_bad_mark_names_its_fault_and_changes_nothing() {
    for (name, list, cause) in [
        ("path:n", "n", "unknown vertex `n`; the graph has 0 to n-1"),
        ("ladder:n", "u1,un+1", "`un+1`; the graph has u1 to un, v1 to vn"),
        ("ladder:n", "u0", "unknown vertex"),
        ("ladder:n", "u01", "unknown vertex"),
        ("ladder:n", "un-", "unknown vertex"),
        ("grid:9xn", "n.1", "1.1 to 1.n, 2.1 to 2.n, ..., 9.1 to 9.n"),
        ("ladder:n", "un,un-0", "`un` is claimed twice"),
        ("R:n", "v2", "belongs to Staller"),
        ("product(R:2,path:n)", "v2.n-1", "belongs to Staller"),
        ("ladder:n", "u129", "`ladder:129` is too large"),
        ("ladder:n", "un-18446744073709551615", "too large"),
        ("Y:n", "vn-126", "`Y:129` is too large"),
    ] {
        let mut strip = parse(name).unwrap();
        let message = strip.mark(Mark::Dominator, list).unwrap_err().to_string();
        assert!(message.contains(cause), "{list}: {message}");
        assert_eq!(strip, parse(name).unwrap());
    }
}

#[test]
fn a_strip_is_rebuilt_from_its_name_and_files() {
    let folder = tempfile::tempdir().unwrap();
    let [column, graph] = ["my column", "k2.edges"].map(|name| folder.path().join(name));
    std::fs::write(&column, "b a\nb+ a\n").unwrap();
    std::fs::write(&graph, "x y\n").unwrap();
    let [column, graph] = [column, graph].map(|path| path.display().to_string());
    let strip: Strip =
        format!("product({graph},corona(ring({column},n),{graph}))").parse().unwrap();
    drop(folder);
    let expected =
        [file(&graph, "x y", &[(0, 1)], &[]), file(&column, "b a", &[(0, 1)], &[(1, 0)])];
    assert_eq!(strip.files(), expected);
    let mut files = Files::holding(strip.files()).unwrap();
    assert_eq!(Strip::parse_in(&strip.to_string(), &mut files), Ok(strip));
}

#[test]
fn bad_contents_are_refused() {
    for (files, cause) in [
        (vec![file("f", "a b", &[(0, 2)], &[])], "an edge ends"),
        (vec![file("f", "a b", &[], &[(2, 0)])], "a link ends"),
        (vec![file("f", "a a", &[], &[])], "two vertices"),
        (vec![file("f", "a", &[], &[]); 2], "twice"),
    ] {
        let message = Files::holding(files).err().unwrap().to_string();
        assert!(message.starts_with("f: ") && message.contains(cause), "{message}");
    }
}
