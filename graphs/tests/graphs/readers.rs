//! Each format as programs and people write it, and the files that have to be refused.

use mbd_graphs::Graph;

use crate::{build, edge_set, read, try_build};

/// Whether `from`'s first vertices, placed at `image`, extend to an isomorphism.
pub(crate) fn extends(from: &Graph, to: &Graph, image: &mut Vec<usize>) -> bool {
    let next = image.len();
    if next == from.order() {
        return next == to.order();
    }
    (0..to.order()).any(|target| {
        let fits = image.iter().enumerate().all(|(v, &w)| {
            w != target && from.neighbours(next).contains(&v) == to.neighbours(target).contains(&w)
        });
        image.push(target);
        let found = fits && extends(from, to, image);
        image.pop();
        found
    })
}

#[test]
fn what_networkx_and_nauty_wrote_is_the_ladder() {
    let files = std::fs::read_dir("tests/samples").unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = files.filter(|path| path.extension().is_some()).collect();
    assert!(files.len() > 10);
    for path in files {
        let graph = build(path.to_str().unwrap());
        assert!(extends(&graph, &build("ladder:4"), &mut Vec::new()), "{path:?}");
    }
}

#[test]
fn the_inputs_are_read_or_refused_as_their_table_says() {
    for row in include_str!("../inputs/expected.tsv").lines().skip(1) {
        let cells: Vec<_> = row.split('\t').collect();
        match try_build(&format!("tests/inputs/{}", cells[0])) {
            Err(error) => assert!(cells[1] == "error" && error.to_string().contains(cells[0])),
            Ok(graph) if cells[1] == "4" && graph.hyperedges().is_none() => {
                assert!(extends(&graph, &build("ladder:5"), &mut Vec::new()), "{row}");
            }
            Ok(_) => assert_ne!(cells[1], "error", "{row}"),
        }
    }
}

/// A name, a content that holds the path on three vertices, and its labels.
pub(crate) const PATHS: &[(&str, &str, &str)] = &[
    ("a.edges", "10 2 # note\r2 1\r", "1|2|10"),
    ("a.edges", "% note\nu v\nv w\n", "u|v|w"),
    ("a.edges", "source target\na -- b\nb -- c\n", "a|b|c"),
    ("a.edges", "\"New York\" u'\nu', c\n", "New York|u'|c"),
    ("a.edges", "0,0 0,1\n0,1 1,1\n", "0,0|0,1|1,1"),
    ("a.edges", "[(0, 1, None), (1, 2, None)]", "0|1|2"),
    ("a.edges", "('a', 'b')\n('b', 'c')\n", "a|b|c"),
    ("a.edges", "0 1\n1 x\n1 x\n", "0|1|x"),
    ("a.txt", "0 1\n1 2\n", "0|1|2"),
    ("a.CSV", "#1,#2\n#2,#3\n", "#1|#2|#3"),
    ("a.csv", "sep=;\nMy graph;\n;\nFrom;To\na,1;b\nb;c\n", "a,1|b|c"),
    ("a.csv", ",weight,target,source\n0,2,b,a\n1,2,c,b\n", "a|b|c"),
    ("a.csv", "von,nach\n1,2\n2,3\n", "1|2|3"),
    ("a.csv", "\"(0, 0)\",b\nb,c\n", "(0, 0)|b|c"),
    ("a.csv", ",a,b,c\na,,1,\nb,1,,1\nc,,1,\n", "a|b|c"),
    ("a.csv", ",0,1,2\n0,0.0,1.0,0.0\n1,1.0,0.0,1.0\n2,0.0,1.0,0.0\n", "0|1|2"),
    ("a.csv", "0,1,0\n1,0,1\n0,1,0\n", "0|1|2"),
    ("a.csv", "a,b,c\n0,1,0\n1,0,1\n0,1,0\n", "a|b|c"),
    ("a.tsv", "source\ttarget\na a\tb\nb\tc\n", "a a|b|c"),
    ("a.mat", "[0 1 0]\n[1 0 1]\n[0 1 0]\n", "0|1|2"),
    ("a.mat", "[[0. 1. 0.]\n [1. 0. 1.]\n [0. 1. 0.]]\n", "0|1|2"),
    ("a.mat", "3\n010\n101\n010\n", "0|1|2"),
    ("a.mat", "  a b c\na 0 1 0\nb 1 0 1\nc 0 1 0\n", "a|b|c"),
    ("a.lst", "1: 2\n2: 1,3\n3: [2]\n", "1|2|3"),
    ("a.adjlist", "a:1 a:2\na:2 a:3\na:3\n", "a:1|a:2|a:3"),
    ("a.col", "c\np edge 3 2\nn 1 5\ne 1 2\ne 2 1\ne 2 3 7\n", "1|2|3"),
    ("a", "p tw 3 2\n1 2\nc\n2 3\n", "1|2|3"),
    ("a.metis", "% weights\n3 2 011\n7 2 5\n8 1 5 3 6\n9 2 6\n", "1|2|3"),
    ("a.tgf", "a\nb\nc\n#\na b an edge\nb c\n", "a|b|c"),
    ("a.lgl", "# a\nb\n# b\nc\n", "a|b|c"),
    ("a.graph", "3 2\n2\n1 3\n2\n", "1|2|3"),
    ("a", "Bg\n", "0|1|2"),
    ("a.s6", ":Bd\n", "0|1|2"),
];

#[test]
fn every_spelling_of_a_path_is_that_path() {
    for (name, content, labels) in PATHS {
        let utf16 =
            format!("\u{feff}{content}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [content.as_bytes().to_vec(), utf16] {
            let graphs = read(name, bytes).unwrap_or_else(|error| panic!("{content}: {error}"));
            assert_eq!(graphs.len(), 1, "{content}");
            assert_eq!(graphs[0].labels().join("|"), *labels, "{content}");
            assert_eq!(edge_set(&graphs[0]), [(0, 1), (1, 2)].into(), "{content}");
        }
    }
}

#[test]
fn a_file_may_hold_many_graphs() {
    for (name, content) in [
        ("a.lst", "1: 2\n2: 1\n\n1: 2\n2: 1\n3:\n"),
        ("a.mat", "0 1\n1 0\n\n0 1 0\n1 0 0\n0 0 0\n"),
        ("a.gr", "p ds 2 1\n1 2\np ds 3 1\n1 2\n"),
    ] {
        let graphs = read(name, content).unwrap();
        let sizes: Vec<_> = graphs.iter().map(|g| (g.order(), edge_set(g).len())).collect();
        assert_eq!(sizes, [(2, 1), (3, 1)], "{name}");
    }
}

#[test]
fn an_error_names_the_file_the_line_and_the_cause() {
    let star: String = (1..=256).map(|leaf| format!("0 {leaf}\n")).collect();
    let long = "1".repeat(5 << 20);
    for (name, content, line, cause) in [
        ("a.g6", "A_\n\nA!", 3, "`!` cannot stand"),
        ("a.g6", "A`", 1, "pads"),
        ("a.g6", "~~~~~~~~", 1, "limit is 256"),
        ("a.s6", ";o", 1, "line before"),
        ("a.s6", ":AN", 1, "loop"),
        ("a.edges", "a b\nb b", 2, "loop"),
        ("a.edges", "a -> b", 1, "directed"),
        ("a.edges", "0 1 2\n1 2\n", 2, "adjlist"),
        ("a.edges", "New York Boston", 1, "quote a label"),
        ("a.edges", "3\n0 1\n1 2", 1, "count the vertices"),
        ("a.edges", "1-2\n2-3", 1, "does not look like a part"),
        ("a.edges", "1 2\n2.0 3", 2, "one number"),
        ("a.edges", "(0, 1 2", 1, "unmatched"),
        ("a.edges", "a b\n\0", 2, "UTF-8"),
        ("a.edges", &star, 256, "limit is 256"),
        ("a.edges", &long, 1, "4 MiB"),
        ("a.txt", "0 1 2\n1 2 3", 1, "--input-format"),
        ("a.csv", "left,right\na,b\nb,c", 1, "may be a header"),
        ("a.csv", "source,target\n\n\"a\nb\",c", 3, "line break"),
        ("a.csv", "Source,Target,Type\r\na,b,Directed", 2, "directed"),
        ("a.csv", "source,target\r\n1,2\r\n\r\n2,3\r\nTotal,\r\n", 5, "`Total`"),
        ("a.csv", "source,target\n1,2\n2,NaN\n3,1", 3, "`NaN` stands for a missing value"),
        ("a.csv", "source,target\n1,2\n,2", 3, "an end is missing"),
        ("a.csv", "source,target\n1,\n1,\n2,", 3, "an end is missing"),
        ("a.mat", "0 1\n0 0", 2, "not symmetric"),
        ("a.mat", "0 1 0\n1 0 1", 1, "3 columns, but 2 rows"),
        ("a.mat", "0 1 0\n1 0 2\n0 2 0", 2, "0 or 1"),
        ("a.lst", "1: 2\n2 1", 2, "vertex: neighbours"),
        ("a.gr", "p sp 2 1\na 1 2 3", 1, "directed"),
        ("a.gr", "p cnf 2 1\n1 2 0", 1, "none of the kinds"),
        ("a.gr", "p ds 999999999 0", 1, "limit is 256"),
        ("a.hgr", "p hs 2 1\n0 1", 2, "not one of 1 to 2"),
    ] {
        let message = read(name, content).expect_err(name).to_string();
        let placed = message.contains(&format!("{name}, line {line}: "));
        assert!(placed && message.contains(cause), "{content:.40}: {message}");
    }
}
