//! Lists that leave a doubt: each is refused with the way to say what is meant, and that way works.

use mbd_graphs::{Error, Format, Graphs, Reading, Weights};

use crate::assert_refused;

/// The order and the size, or the refusal.
fn read(name: &str, content: &str, reading: Reading) -> Result<(usize, usize), Error> {
    let graph = Graphs::from_bytes(content.as_bytes(), Some(name), reading).only();
    graph.map(|graph| (graph.order(), graph.size()))
}

fn reading(option: &str) -> Reading {
    let plain = Reading::default();
    match option.split_once(' ') {
        Some(("--header", word)) => Reading { header: Some(word == "yes"), ..plain },
        Some(("--weights", "ignore")) => Reading { weights: Some(Weights::Ignore), ..plain },
        Some(("--weights", _)) => Reading { weights: Some(Weights::Nonzero), ..plain },
        Some((_, format)) => Some(format.parse::<Format>().unwrap()).into(),
        None => Reading { undirected: true, ..plain },
    }
}

#[test]
fn the_option_that_a_refusal_names_decides() {
    let decides = |name, content, option, counts| {
        assert_refused(read(name, content, Reading::default()), option, content);
        assert_eq!(read(name, content, reading(option)), Ok(counts), "{content}");
    };
    let zero = "source,target,weight\na,b,1\na,c,0\n";
    for (name, content, option, counts) in [
        ("a.edges", "u v\nw x\nx y\n", "--header no", (5, 3)),
        ("a.edges", "u v\nw x\nx y\n", "--header yes", (3, 2)),
        ("a.txt", "person\tfriend\nann\tbob\n", "--header yes", (2, 1)),
        ("a.edges", "a b\nann bob\nbob cy\n", "--header yes", (3, 2)),
        ("a.net", "*Vertices 3\n*Edges\n1 2 1\n2 3 0\n", "--weights nonzero", (3, 1)),
        ("a.edges", "Graz Linz\n1 2\n2 3\n", "--header no", (5, 3)),
        ("a.csv", "node1,node2\nnode3,node4\n", "--header no", (4, 2)),
        ("a.csv", "0,1\n1,2\n2,3\n", "--header yes", (3, 2)),
        ("a.csv", "0,1\n1,2\n2,3\n", "--header no", (4, 3)),
        ("a.csv", "Exported,2024\nsource,target\na,b\n", "--header yes", (2, 1)),
        ("a.csv", "source,target\nsource,b\n", "--header yes", (2, 1)),
        ("a.edges", "4 2\n0 1\n1 2\n", "--input-format listg", (4, 2)),
        ("a.edges", "4 2\n0 1\n1 2\n", "--header no", (4, 3)),
        ("a", "# 0\n# 1\n", "--input-format lgl", (2, 0)),
        ("a.edges", "6\n1 2\n5 6\n", "--header no", (4, 2)),
        ("a.csv", zero, "--weights ignore", (3, 2)),
        ("a.csv", zero, "--weights nonzero", (3, 1)),
        ("a.csv", "from,to,linked\na,b,TRUE\na,c,FALSE\n", "--weights nonzero", (3, 1)),
        ("a.edges", "a b 0.5\na c 0.0\n", "--weights nonzero", (3, 1)),
        ("a.txt", "[(0, 1, 0.5), (1, 2, 0)]", "--weights nonzero", (3, 1)),
        ("a.csv", "1,2,3\n1,4,5\n2,4,6\n", "--weights ignore", (3, 3)),
        ("a.edges", "1 2 3\n1 4 5\n2 4 6\n", "--weights ignore", (3, 3)),
        ("a.csv", "V1,V2,V3\n1,2,3\n1,4,5\n", "--weights ignore", (3, 2)),
        ("a.mat", "0 2 0\n2 0 1\n0 1 0\n", "--weights nonzero", (3, 2)),
        ("a.csv", "0,2,0\n2,0,1\n0,1,0\n", "--weights nonzero", (3, 2)),
        ("a.txt", "[{1, 2}, {2, 3}]", "--input-format edgelist", (3, 2)),
        ("a.txt", "[('a', 'b', 'c'), ('c', 'd', 'e')]", "--input-format edgelist", (4, 2)),
        ("a.adj", "3\n0 1\n1 2\n2\n", "--input-format adjlist", (4, 2)),
        ("a.mat", "0 1 0\n0 0 1\n0 0 0\n", "--undirected", (3, 2)),
        ("a.d6", "&BP?\n", "--undirected", (3, 2)),
        ("a.txt", "a -> b\nb -> c\n", "--undirected", (3, 2)),
        ("a.txt", "# Directed graph\n1 2\n2 1\n", "--undirected", (2, 1)),
        ("a.csv", "Source,Target,Type\na,b,Directed\n", "--undirected", (2, 1)),
    ] {
        decides(name, content, option, counts);
    }
    for (content, counts) in [
        ("{1 -> 2, DirectedEdge[3, 2]}", (3, 2)),
        ("Graph[{1, 2, 3}, {{{1, 2}}, Null}]", (3, 1)),
        ("DiGraph({0: [1]})", (2, 1)),
        ("digraph { a -> b -> c -> b }", (3, 2)),
        ("p sp 3 2\na 1 2 7\na 2 1 7\n", (3, 1)),
        ("*Vertices 3\n*Arcs\n1 2\n*Arcslist\n3 1 2\n", (3, 3)),
        ("graph [ directed 1 node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] ]", (2, 1)),
        (r#"{"directed": true, "nodes": [1, 2], "links": [[1, 2]]}"#, (2, 1)),
        (
            "<graphml><graph edgedefault='directed'><node id='a'/><node id='b'/><edge source='a' target='b'/></graph></graphml>",
            (2, 1),
        ),
        ("%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2\n", (2, 1)),
    ] {
        decides("a", content, "--undirected", counts);
    }
}

#[test]
fn nothing_is_dropped_and_nothing_missing_is_a_vertex() {
    for (name, content, cause) in [
        ("a.csv", "from,to\nann,bob\ngus,NA\nhal,NA\n", "line 3: `NA` stands for a missing"),
        ("a.csv", "from,to\nann,#N/A\n", "missing value"),
        ("a.edges", "a b\n#N/A c\n", "`#N/A`"),
        ("a.csv", "from,to\nann,bob\ngus,(blank)\n", "missing value"),
        ("a.edges", "1 2\n2 3\n4 -1\n", "`4 -1`"),
        ("a.csv", "from,to\na,b\nb,c\n(2 rows)\n", "`(2 rows)`"),
        ("a.csv", "from,to\na,b\nb,c\nEdges:,2\n", "`Edges: 2`"),
        ("a.edges", "1 2\n2 3\n# Nodes: 4\n", "4 vertices are stated"),
        ("a.edges", "# 4 2\n1 2\n2 3\n", "4 vertices are stated"),
        ("a.edges", "a b\nb None\n", "missing value"),
        ("a.adjlist", "a b nan\nb\n", "missing value"),
        ("a.json", "[[1,2],[5,null],[6,null]]", "missing value"),
        ("a.txt", "{0: [1, None]}", "missing value"),
        ("a.txt", "6\n5\n0 1\n1 2\n2 3\n3 4\n4 5\n", "count the vertices"),
        ("a.txt", "# Nodes: 4 Edges: 2\n1 2\n2 3\n", "4 vertices are stated, but 3 follow"),
        ("a.edges", "# 3 vertices, 3 edges\n1 2\n2 3\n", "3 edges are stated"),
        ("a.edges", "% sym unweighted\n% 1 3 3\n1 2\n", "3 vertices are stated"),
        ("a.csv", "Vertices: 4\nsource,target\na,b\n", "4 vertices are stated"),
        ("a.csv", "source,target,weight\na,b,1.5\nTotal,,1.5\n", "an end is missing"),
        ("a.csv", "source,target\na,b\nb,c\nSum,2\n", "`Sum 2`"),
        ("a.edges", "source\ttarget\tweight\na\tb\t1\nc\t\t2\n", "the header has 3 columns"),
        ("a.edges", "New York,Boston\n", "the space or the comma"),
        ("a.metis", "4 4\n2 4\n1 3\n2 4\n3 2\n", "vertex 1 lists 4, but 4 does not list 1"),
        ("a.txt", "0 1 0\n1 0 1\n0 1\n", "matrix"),
        ("a.mat", "0 1 0\n1 0\n0 1 0\n", "line 2: expected 3 entries"),
        ("a", "3 0\n\n", "listg's counts"),
        ("a.dat", "a b\nb c\n", "--input-format, such as edgelist"),
        ("a.txt", "4 3\n2\n1 3\n2 4\n3\n", "metis"),
    ] {
        assert_refused(read(name, content, Reading::default()), cause, content);
    }
}

#[test]
fn weights_that_are_to_decide_are_never_passed_over() {
    for content in [
        "a b {'weight': 0}\n",
        "[('a', 'b', {'weight': 0})]",
        "graph { a -- b [weight=0] }",
        "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 weight 0 ] ]",
    ] {
        assert_eq!(read("a", content, Reading::default()), Ok((2, 1)), "{content}");
        let found = read("a", content, reading("--weights nonzero"));
        assert_refused(found, "a column of weights", content);
    }
}

#[test]
fn what_leaves_no_doubt_is_read() {
    for (name, content) in [
        ("a.csv", "\"\",\"V1\",\"V2\"\n\"1\",\"ann\",\"bob\"\n\"2\",\"bob\",\"cy\"\n"),
        ("a.csv", "\"\",\"x\",\"y\"\n\"1\",7,8\n\"2\",8,9\n"),
        ("a.txt", "\"from\" \"to\"\n\"1\" \"ann\" \"bob\"\n\"2\" \"bob\" \"cy\"\n"),
        ("a.csv", "id,source,target\n0,a,b\n1,b,c\n"),
        ("a.csv", "source,target\na,e\u{301}\n\u{e9},c\n"),
        ("a.txt", "# Nodes: 3 Edges: 2\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n"),
        ("a.txt", "[('None', 'a'), ('a', 'b')]"),
        ("a.csv", "from,to\nMina,Lucy\nCount Dracula,Lucy\n"),
        ("a.edges", "-2 -1\n-1 0\n"),
        ("a.edges", "0 1 1\n1 2 40\n"),
    ] {
        assert_eq!(read(name, content, Reading::default()), Ok((3, 2)), "{content}");
    }
    for name in ["a.txt", "a.adjlist"] {
        let multiline = "#save.py\n# GMT Thu Jan  1 00:00:00 2026\n# \na 0\nb 0\n";
        assert_eq!(read(name, multiline, Reading::default()), Ok((2, 0)));
    }
    let graph = Graphs::from_bytes("a \u{e9}\n".as_bytes(), None, None).only().unwrap();
    assert_eq!(graph.vertex("e\u{301}"), Some(1));
    // Its lines would fit as an adjacency list too.
    let sets = Graphs::from_bytes(b"3 4\n1 2\n2 3\n4 1\n", Some("a.hgr"), None).only().unwrap();
    assert_eq!(sets.counts(), "4 vertices, 3 sets");
}
