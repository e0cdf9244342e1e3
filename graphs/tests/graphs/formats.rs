//! Recognition: each format without an extension, the texts that have two readings, and the limits.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use mbd_graphs::{Error, Format, Graph, Graphs};

use crate::readers::extends;
use crate::{assert_refused, build, edge_set};

fn read(content: impl AsRef<[u8]>, format: Option<Format>) -> Result<Vec<Graph>, Error> {
    Graphs::from_bytes(content.as_ref(), None, format).collect()
}

fn gzip(content: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(content).unwrap();
    packer.finish().unwrap()
}

/// Texts that hold the path on three vertices, with its labels.
pub(crate) const PATHS: &[(&str, &str)] = &[
    ("graph { b -- {a c} }", "b|a|c"),
    (
        "/* } */ strict Graph \"g\" { rankdir=LR; edge [label=<<b>]</b>>]\n é:n -- \"b\"+\"\\\"\" -- -1.5 }",
        "é|b\"|-1.5",
    ),
    ("graph { subgraph s { a } subgraph s { c } b -- subgraph s {} }", "a|c|b"),
    (
        "graph [ edge [ source 0 target 1 w 1.E-5 ] node [ id 0 label \"&#233;\" ] node [ id 1 ] node [ id 2 g [ id 7 ] ] edge [ source 1 target 2 ] ]",
        "é|1|2",
    ),
    (
        "<graphml><graph edgedefault='directed'><node id='&lt;'><data><node id='x'/></data></node><node id='b'/><node id='c'/><edge source='&lt;' target='b' directed='false'/><edge source='b' target='c' directed='false'/></graph></graphml>",
        "<|b|c",
    ),
    (
        "<gexf><graph><nodes><node id='0' label='a'/><node id='1' label='a'/><node id='2'/></nodes><edges><edge source='0' target='1'/><edge source='1' target='2'/></edges></graph></gexf>",
        "0|1|2",
    ),
    (
        "{\"nodes\": [{\"id\": [0, 0]}, {\"id\": 1}, {\"id\": \"c\"}], \"edges\": [{\"source\": [0, 0], \"target\": 1, \"w\": NaN}, {\"source\": 1, \"target\": \"c\"}]}",
        "(0, 0)|1|c",
    ),
    ("*Network x\n*Vertices 3\n1 \"a a\"\n*Arcs\n*Edgeslist\n2 1 3\n", "a a|2|3"),
    ("*Vertices 3\n*Matrix\n0 1 0\n1 0 1\n0 1 0\n", "1|2|3"),
    ("%%MatrixMarket matrix coordinate real symmetric\n3 3 3\n2 1 .5\n3 2 2\n3 1 0\n", "1|2|3"),
    ("a a 1\nb {'w': {1: 2}}\nb 1\nc {}\nc 0\n", "a a|b|c"),
    ("3 b,ac,b\n", "a|b|c"),
    (">>planar_code le<<\u{3}\u{2}\0\u{1}\u{3}\0\u{2}\0", "1|2|3"),
    (">>planar_code be<<\0\0\u{3}\0\u{2}\0\0\0\u{1}\0\u{3}\0\0\0\u{2}\0\0", "1|2|3"),
    ("3\n 0 : 1;\n 1 : 0\n   2;\n 2 : 1;\n", "0|1|2"),
    ("3 2\n0 1  1 2\n", "0|1|2"),
    ("\nGraph 1, order 3.\n10\n1\n", "0|1|2"),
    (";n3g1;2.\n", "0|1|2"),
    ("NAME : G1\nTYPE : HCP\nDIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n2 3\n-1\nEOF\n", "1|2|3"),
    ("g1 := Graph<3|[\n{2},\n{3},\n{}]>;\n", "1|2|3"),
    (
        "Graph[{1, 2, 3}, {UndirectedEdge[1, 2], UndirectedEdge[2, 3]}, {VertexLabels -> {\"Name\"}}]",
        "1|2|3",
    ),
    (
        "(* Created with the Wolfram Language *)\nGraph[{a, b, c}, {Null, {{1, 2}, {2, 3}}}, {VertexCoordinates -> {{Sqrt[3]/2, 1.*^-3}}}]",
        "a|b|c",
    ),
    (
        "Graph[{1, 2, 3}, {Null, SparseArray[Automatic, {3, 3}, 0, {1, {{0, 1, 3, 4}, {{2}, {1}, {3}, {2}}}, Pattern}]}]",
        "1|2|3",
    ),
    ("{1 \\[UndirectedEdge] 2, 2 \u{f3d4} 3}", "1|2|3"),
    ("UndirectedEdge[1, 2]\nUndirectedEdge[2, 3]\n", "1|2|3"),
    ("1 <-> 2\n2 <-> 3\n", "1|2|3"),
    ("{{0, 1, 0}, {1, 0, 1}, {0, 1, 0}}", "0|1|2"),
    ("{{2}, {1, 3}, {2}}", "1|2|3"),
    ("G = Graph({0: [1], 1: [2]})", "0|1|2"),
    ("Graph([['a', 'b', 'c'], [('a', 'b'), ('b', 'c')]])", "a|b|c"),
    ("[((0, 0), (0, 1), None),\n ((0, 1), (1, 1), None)]", "(0, 0)|(0, 1)|(1, 1)"),
    ("[(np.int64(0), 1, 1), (1, 2, 7)]", "0|1|2"),
    ("[0 1 0]\n[1 0 1]\n[0 1 0]\n", "0|1|2"),
    ("New York,Boston\nBoston,St Louis\n", "New York|Boston|St Louis"),
    (",0,1\n0,a,b\n1,b,c\n", "a|b|c"),
    ("c b\nb a\n", "c|b|a"),
    ("a: b\nb: c\n", "a|b|c"),
    ("0 1 0.5\n#1 3\n1 2 2.0\n", "0|1|2"),
    ("# rungs\n0 1\n# rails\n1 2\n", "0|1|2"),
    ("1 0\n2 0\n", "0|1|2"),
    ("a\nb\nc\na b\nb c\n", "a|b|c"),
    ("Out[3]= {1 <-> 2, 2 <-> 3}\n", "1|2|3"),
    ("{1, 1}\t{1, 2}\n{1, 2}\t{2, 2}\n", "{1, 1}|{1, 2}|{2, 2}"),
];

#[test]
fn every_format_is_recognised_by_its_content() {
    for (content, labels) in PATHS {
        for bytes in [content.as_bytes().to_vec(), gzip(content.as_bytes())] {
            let graphs = read(bytes, None).expect(content);
            let found = Vec::from_iter(graphs.iter().map(|g| (g.labels().join("|"), g.size())));
            assert_eq!(found, [(labels.to_string(), 2)], "{content}");
        }
    }
}

#[test]
fn a_ladder_without_its_extension_is_that_ladder_or_refused() {
    let ladder = build("ladder:5");
    for row in include_str!("../inputs/formats/expected.tsv").lines().skip(1) {
        let cells: Vec<_> = row.split('\t').collect();
        let content = std::fs::read(format!("tests/inputs/formats/{}", cells[0])).unwrap();
        for name in [cells[0], "a"] {
            let is_bare = ["metis.graph", "yed.tgf"].contains(&cells[0]);
            let own = name == cells[0] || name == "a" && !is_bare;
            let sound = match Graphs::from_bytes(&content, Some(name), None).only() {
                Ok(graph) => extends(&graph, &ladder, &mut Vec::new()),
                Err(_) => !own || cells[1].contains("error"),
            };
            assert!(sound, "{} as {name}", cells[0]);
        }
    }
}

#[test]
fn two_readings_are_both_named_and_the_option_decides() {
    for (content, formats) in [
        ("# a\nb 0.5\n# b\nc 2\n", [Format::EdgeList, Format::Lgl]),
        ("4 2\n0 1\n1 2\n", [Format::EdgeList, Format::Listg]),
        ("4 4\n2 4\n1 3\n2 4\n1 3\n", [Format::Metis, Format::HMetis]),
        ("[[1, 3], [0, 2], [1, 3], [0, 2]]", [Format::EdgeList, Format::AdjacencyList]),
    ] {
        assert_refused(read(content, None), "--input-format", content);
        let [a, b] = formats.map(|format| {
            assert_refused(read(content, None), &format.to_string(), content);
            read(content, Some(format)).unwrap()
        });
        assert_ne!(a, b);
    }
}

#[test]
fn a_refusal_names_the_cause() {
    for (content, cause) in [
        ("digraph { a -> b }", "directed"),
        ("graph [ directed 1 ]", "directed"),
        ("{1 -> 2, 2 -> 3}", "directed"),
        ("Graph[{1, 2}, {{{1, 2}}, Null}]", "directed"),
        ("DiGraph({0: [1]})", "directed"),
        ("OutEdgeView([(0, 1)])", "directed"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2\n", "directed"),
        ("graph {\na -- b\n", "line 2: expected `}`"),
        ("<graphml><graph><node id='a'/>", "ends within <graph>"),
        (
            "<graphml><graph><node id='a'/><edge source='a' target='b'/></graph></graphml>",
            "no declared vertex",
        ),
        ("<!DOCTYPE g [<!ENTITY a 'b'>]><graphml/>", "entities"),
        ("{0: [1, 5],\n 1: [0, 2", "the file ends"),
        ("[(0, 1), (1, 2), ...]", "expected an edge"),
        ("{'source': [0, 1], 'target': [1, 2]}", "names of columns"),
        ("[(0, 1, 2), (1, 2, 3)]", "a weight or a vertex"),
        ("Graph on 10 vertices", "does not list its edges"),
        ("Petersen graph: Graph on 10 vertices", "does not list its edges"),
        ("Graph with 10 nodes and 13 edges", "does not list its edges"),
        ("1 a\n2 b\n#\n1 2\n2 3\n", "TGF"),
        ("5 9\n0 1\n1 2\n2 3\n3 4\n", "count the vertices"),
        ("0,1\na,b\nb,c\n", "a header"),
        ("0 #one\n#one 2\n0 2\n", "a label or begin a comment"),
        ("1 <-> 2, 2 <-> 3\n", "format is not certain"),
        ("0 1, 1 2\n", "format is not certain"),
        ("nodes 3\nedges 2\n0 1\n1 2\n", "does not look like a part"),
        ("Vertices\na\nb\nEdges\na b\n", "does not look like a part"),
        ("4\n5\n0 1\n1 2\n2 3\n3 0\n0 2\n", "count the vertices"),
        ("1 3\n0 2\n1\n0\n5 6\n", "may list neighbours"),
        ("0--1 1--2\n", "a label or an edge"),
        ("nodes:\n  - a\n  - b\n", "format is not certain"),
        ("PK\u{3}\u{4}", "zip"),
        (">>planar_code<<\u{3}\u{2}\0", "ends within"),
    ] {
        assert_refused(read(content, None), cause, content);
    }
}

#[test]
fn a_hypergraph_may_have_labels_or_be_hmetis() {
    for (content, labels) in [
        ("p hs 4 2\na b\nc b\n", "a|b|c|_1"),
        ("c two sets\np hs 3 2\na b\nc a comment\np b\n", "a|b|p"),
        ("2 3 1\n9 1 2\n7 3 2\n", "1|2|3"),
    ] {
        let graph = Graphs::from_bytes(content.as_bytes(), Some("a.hgr"), None).only().unwrap();
        assert_eq!(graph.labels().join("|"), labels);
        assert_eq!(graph.hyperedges().unwrap(), [[0, 1], [1, 2]]);
    }
}

#[test]
fn the_limits_hold_after_unpacking() {
    let deep = |open: &str, each: &str| format!("{open}{}", each.repeat(100_000));
    for text in [
        deep("graph ", "{"),
        deep("graph [ ", "a ["),
        deep("<graphml>", "<a>"),
        deep("", "["),
        deep("Graph", "[a <-> f"),
        deep("{\"nodes\":", "["),
    ] {
        assert_refused(read(gzip(text.as_bytes()), None), "limit", &text);
    }
    for filler in *b"\n 1" {
        // Members that follow each other unpack to one text, here of 4 GiB.
        let bomb = gzip(&vec![filler; 1 << 20]).repeat(4096);
        assert!(read(bomb, None).unwrap_err().to_string().contains("4 MiB"));
    }
    let whole = gzip(b"a b\nb c\n");
    assert!(read(&whole[..whole.len() - 4], None).is_err());
}

#[test]
fn many_graphs_become_lines_of_graph6() {
    let mut lines = String::new();
    let graphs = Graphs::from_bytes(b"3 b,ac,b\n3 bc,ca,ab\n3 b,c,a\n", None, None);
    let recognised = |format, _: Option<&Graph>| assert_eq!(format, Format::Plantri);
    let fault = graphs.into_graph6(recognised).read_to_string(&mut lines).unwrap_err();
    assert_eq!(lines, "Bg\nBw\n");
    assert!(fault.to_string().contains("line 3"), "{fault}");
}

#[test]
fn a_graph_is_made_from_labels_and_edges() {
    let graph = Graph::from_edges(["a", "b", "c"], [(1, 0), (0, 1), (2, 1)]).unwrap();
    assert_eq!(edge_set(&graph), [(0, 1), (1, 2)].into());
    assert_eq!(graph.counts(), "3 vertices, 2 edges");
    for (labels, edge) in
        [(["a", "a"], (0, 1)), (["a", ""], (0, 1)), (["a", "b"], (1, 1)), (["a", "b"], (0, 2))]
    {
        assert!(Graph::from_edges(labels, [edge]).is_err());
    }
    assert!(Graph::from_edges((0..257).map(|v| v.to_string()), []).is_err());
}

#[test]
fn every_format_has_its_own_name() {
    for format in Format::all() {
        assert_eq!(format.to_string().parse(), Ok(format));
    }
}
