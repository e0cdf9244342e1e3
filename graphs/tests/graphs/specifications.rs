//! The structured formats as their specifications have them: what is valid is read, and nothing
//! that could be a part of the graph is passed over.

use mbd_graphs::{Graph, Mark, Strip};

use crate::{assert_refused, build, read, saved, thawed};

/// The labels, and then the edges or the sets.
fn spelt(graph: &Graph) -> String {
    let edges = || graph.edges().map(|(a, b)| vec![a, b]).collect();
    let sets: Vec<_> = graph.hyperedges().map_or_else(edges, <[_]>::to_vec);
    let set = |set: &Vec<usize>| crate::named(graph, set, "-");
    format!("{}: {}", graph.labels().join(" "), Vec::from_iter(sets.iter().map(set)).join(" "))
}

/// Each content gives the graph beside it, or after `!` is refused with those words.
fn check(extension: &str, cases: &[(&str, &str)]) {
    for &(content, expected) in cases {
        let found = read(&format!("a.{extension}"), content);
        let found = found.map(|graphs| Vec::from_iter(graphs.iter().map(spelt)).join("; "));
        match expected.strip_prefix('!') {
            Some(cause) => assert_refused(found, cause, content),
            None => assert_eq!(found.as_deref(), Ok(expected), "{content}"),
        }
    }
}

const PATH: &str = "1 2 3: 1-2 2-3";

#[test]
fn metis_has_flags_comments_and_blank_lines() {
    let cases: &[(&str, &str)] = &[
        ("% c\n4 1\n\n% c\n3\n2\n\n", "1 2 3 4: 2-3"),
        ("3 2 1\n2 0.5\n1 0.5 3 7\n2 7\n", PATH),
        ("3 2 111 2\n1 5 5 2 9\n1 5 0 1 9 3 9\n1 5 5 2 9\n", PATH),
        ("3 2 010 0\n7 2\n7 1 3\n7 2\n", PATH),
        ("3 1 100\n1 2\n1 1\n1\n", "1 2 3: 1-2"),
        ("6 6\n2 6\n1 3\n2 4\n3 5\n4 6\n5 2\n", "!line 2: vertex 1 lists 6, but 6 does not list 1"),
        ("3 2 1\n2 1\n1 1 3\n2 1\n", "!line 3: a weight is missing"),
    ];
    check("metis", cases);
    let cases: &[(&str, &str)] = &[
        ("% c\n2 4 11\n0.5 1 2\n% c\n3 2 3\n1\n1\n2\n1\n", "1 2 3 4: 1-2 2-3"),
        ("2 3 1\nx 1 2\n3 2 3\n", "!not `x`"),
    ];
    check("hmetis", cases);
}

#[test]
fn dimacs_has_descriptors_beside_its_edges() {
    let cases: &[(&str, &str)] = &[
        ("p edge 3 2\nd 2 L2\nv 0 0\nv 0 1\nv 0 2\nx MAXLENGTH 1\ne 1 2\ne 2 3\n", PATH),
        ("p EDGE 3 4\nn 3 8\nf 1 2 3\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n", PATH),
        ("p edge 3 4\ne 1 2\ne 2 3\n", "!states 4 edges, but 2 follow"),
        ("p edge 3 1\nn 4 1\ne 1 2\n", "!vertex 4 is not one of 1 to 3"),
    ];
    check("col", cases);
}

#[test]
fn gml_has_free_keys_and_directions_of_edges() {
    let graph = |top: &str, edge: &str| {
        format!("{top} node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 {edge} ] ]")
    };
    let yed = "Creator \"yFiles\" graph [ directed 1";
    let cases: &[(&str, &str)] = &[
        (&graph("graph [ node [ label \"a\" ] node [ ]", ""), "a _2 1 2: 1-2"),
        (&graph("graph [ node [ id 3 ID 1 ]", "Source 3 TARGET 3"), "1 2 3: 1-2"),
        (&graph("graph [ Node 5 edge [ source +02 target 1 ]", "w .5e-3 v -INF"), "1 2: 1-2"),
        (&graph("graph [ directed 1", "directed 0"), "1 2: 1-2"),
        (&graph(yed, "graphics [ fill \"#000000\" ]"), "1 2: 1-2"),
        (&graph(yed, "graphics [ targetArrow \"standard\" ]"), "!directed"),
        (&graph("graph [", "directed 1"), "!the edge is directed"),
        (&graph("graph [", "target 1"), "!`target` is given twice"),
        (&graph("graph [ node [ id 3 isGroup 1 ]", ""), "!groups"),
        (&graph("graph [ node [ id 3 graph [ node [ id 4 ] ] ]", ""), "!directly in a graph"),
        (&(graph("graph [", "") + " node [ id 3 ]"), "!directly in a graph"),
    ];
    check("gml", cases);
}

#[test]
fn json_has_free_attributes_and_no_missing_vertex() {
    let cases: &[(&str, &str)] = &[
        (
            r#"{"graph": {"vertices": 3, "nodes": [9], "directed": true}, "nodes" : [{"id": 1}, {"id": 2, "data": {}}, {"id": 3}], "edges": [{"source": 1, "target": 2}, {"source": 2, "target": 3, "weight": 0}]}"#,
            PATH,
        ),
        (
            r#"{"nodes": [{"id": [0, "a"]}, {"id": 1}], "adjacency": [[{"id": 1}], [{"id": [0, "a"]}]]}"#,
            "(0, a) 1: (0, a)-1",
        ),
        (
            r#"{"nodes": [{"name": "a"}, {"name": "b"}], "links": [{"source": 0, "target": 1}]}"#,
            "a b: a-b",
        ),
        (
            r#"{"multigraph": false, "elements": {"nodes": [{"data": {"id": "('a', 0)", "value": ["a", 0]}}, {"data": {"id": "b", "value": 1, "parent": 7}}], "edges": [{"data": {"source": ["a", 0], "target": 1}}]}}"#,
            "('a', 0) b: ('a', 0)-b",
        ),
        (
            r#"{"elements": [{"data": {"id": "a"}}, {"data": {"id": "e", "source": "a", "target": "b"}}, {"data": {"id": "b"}}]}"#,
            "a b: a-b",
        ),
        (r#"{"elements": {"nodes": [{"data": {"id": "a"}}]}}"#, "a: "),
        (
            r#"{"elements": {"nodes": [{"data": {"id": "g"}}, {"data": {"id": "a", "parent": "g"}}]}}"#,
            "!groups",
        ),
        (r#"{"nodes": [1, 2], "edges": [[1, 2]], "edges": []}"#, "!`edges` is given twice"),
        (r#"{"nodes": [1, 2], "edges": [], "hyperedges": [[1, 2]]}"#, "!hyperedges"),
        (r#"{"nodes": [1, null], "edges": [[1, null]]}"#, "!missing"),
        ("[[1, 2], [2, 3], [3, 4], [5, null], [6, null]]", "!missing"),
        ("[[1, 2], [2, 3], [3, 4], [5, NaN], [6, NaN]]", "!missing"),
    ];
    check("json", cases);
}

#[test]
fn dot_has_names_and_scopes() {
    let cases: &[(&str, &str)] = &[
        (r#"graph { r -- "0" -- "00"; "1.0" -- 1 -- NA }"#, "r 0 00 1.0 1 NA: r-0 0-00 1.0-1 1-NA"),
        (
            "graph { subgraph A { subgraph s { a } } subgraph B { x -- subgraph s { c } } }",
            "a x c: x-c",
        ),
        ("graph { { subgraph s { a } } { x -- subgraph s { c } } }", "a x c: x-c"),
        (
            "graph { subgraph A { subgraph s { a } } subgraph A { x -- subgraph s { c } } }",
            "a x c: a-x x-c",
        ),
        (
            "strict graph { 1:p:n--2:e [label=<->, fontname=Times-Bold]; 2--1; <2>--\"\" + \"3\" }",
            PATH,
        ),
        ("graph { u-1 -- v }", "!`u-1` needs quotes"),
        ("graph { a -- b = c }", "!found `=`"),
        ("graph { a -- subgraph s; }", "!expected `{`"),
    ];
    check("dot", cases);
}

#[test]
fn pajek_has_two_modes_relations_and_projects() {
    let cases: &[(&str, &str)] = &[
        ("*Vertices 5 2\n1 \"a\"\n*Matrix\n1 1 0\n0 1 1\n", "a 2 3 4 5: a-3 a-4 2-4 2-5"),
        ("*Vertices 3\n*Matrix :1\n0 1 0\n1 0 0\n0 0 0\n*Matrix :2\n0 0 0\n0 0 2\n0 2 0\n", PATH),
        ("*Vertices 3\n*Edges :1 \"likes\"\n1 2 3\n*Edges\n2: 2 3 1\n", PATH),
        ("*Network n\n*Vertices 3\n*Edges 2\n1 2\n2 3\n*Partition p\n*Vertices 3\n1\n1\n2\n", PATH),
        ("*Vertices 3\n*Matrix\n0 0 0\n*Edges\n1 2\n", "!needs 3 rows"),
        ("*Vertices 3\n*Edges 2\n1 2\n", "!2 edges are stated"),
        ("*Vertices 3\n*Edgeslist\n1 2\n4\n", "!vertex 4"),
        ("*Vertices 3\n1 2\n2 3\n", "!put `*Edges`"),
    ];
    check("net", cases);
}

#[test]
fn matrix_market_has_its_variants() {
    let cases: &[(&str, &str)] = &[
        ("%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n3 2\n", PATH),
        ("%%MatrixMarket matrix array real hermitian\n3 3\n0\n1.0D+00\n0\n0\n-2\n0\n", PATH),
        ("%%MatrixMarket matrix coordinate real general\n2 2 1\n3 1 0\n", "!vertex 3"),
    ];
    check("mtx", cases);
}

#[test]
fn a_game_may_have_terminals() {
    let game = |edges: &str| {
        format!("#positions\n0 00 c\n#edges\n{edges}\n#source\nS\n#target\nT\n#distances\nc 1 2\n")
    };
    let cases: &[(&str, &str)] = &[
        (&game("S 0\n0 00\n0 c\n00 T\nT c"), "0 00 c: 0-00 0-c"),
        (&game("S 0\n0 T\nS T"), "0 00 c: "),
        (&game("S 0\n0 U"), "!`U` is not in #positions"),
        (&game("S 0").replace("00 c", "S"), "!also a position"),
    ];
    check("pg", cases);
    assert_eq!(read("a.pg", game("S T")).unwrap()[0].hyperedges().unwrap(), [[0; 0]]);
    assert_eq!(read("a.pg", game("S 0")).unwrap()[0].hyperedges().unwrap().len(), 0);
}

#[test]
fn planar_code_has_two_bytes_in_either_order() {
    for order in [3, 255, 256_u16] {
        let lists = (1..=order).flat_map(|v| [v % order + 1, (v + order - 2) % order + 1, 0]);
        let numbers = Vec::from_iter([order].into_iter().chain(lists));
        let big = Vec::from_iter(numbers.iter().flat_map(|number| number.to_be_bytes()));
        let little = Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes()));
        let cycle = build(&format!("cycle:{order}"));
        for (tag, code) in [("", &big), ("", &little), (" be", &big), (" le", &little)] {
            let file = [format!(">>planar_code{tag}<<\0").as_bytes(), code].concat();
            assert!(read("a.pc", file).unwrap()[0].edges().eq(cycle.edges()), "{order}{tag}");
        }
    }
}

/// The path `n0 n1 n2`, with this in each node and in each edge.
fn graphml(default: &str, [a, b, c]: [&str; 3], edge: &str) -> String {
    format!(
        r#"<graphml><key id="v" attr.name="name"/><key id="l" attr.name="Label"/>
        <graph edgedefault="{default}"><node id="n0">{a}</node><node id="n1">{b}</node>
        <node id="n2">{c}</node><edge source="n0" target="n1">{edge}</edge>
        <edge source="n1" target="n2">{edge}</edge></graph></graphml>"#
    )
}

fn named(names: [&str; 3]) -> String {
    let data = names.map(|name| format!(r#"<data key="v">{name}</data>"#));
    graphml("undirected", data.each_ref().map(String::as_str), "")
}

#[test]
fn xml_has_labels_arrows_and_no_groups() {
    const IDS: &str = "n0 n1 n2: n0-n1 n1-n2";
    let drawn = "<data key='d'><y:ShapeNode><y:NodeLabel>a\nb<y:LabelModel/> </y:NodeLabel></y:ShapeNode></data>";
    let arrows = |head| {
        format!("<data key='e'><y:Edge><y:Arrows source='none' target='{head}'/></y:Edge></data>")
    };
    let both = "<data key='v'>x</data><data key='l'>y</data>";
    let cases: &[(&str, &str)] = &[
        (&named(["R&amp;D", "<![CDATA[<b>]]>", "&#233;"]), "R&D <b> é: R&D-<b> <b>-é"),
        (&named(["a", "a", "c"]), IDS),
        (&named(["n1", "n0", "c"]), IDS),
        (&graphml("undirected", [both, "", ""], ""), "y n1 n2: y-n1 n1-n2"),
        (&graphml("directed", [drawn, "", ""], &arrows("none")), "a b n1 n2: a b-n1 n1-n2"),
        (&graphml("directed", [""; 3], &arrows("standard")), "!line 3: the edge is directed"),
        (&graphml("undirected", ["<node id='x'/>", "", ""], ""), "!<node> cannot stand in <node>"),
        ("<graphml><graph><node id='a'/></graph><node id='b'/></graphml>", "!cannot stand"),
    ];
    check("graphml", cases);
    let gexf = |node| format!("<gexf><graph><nodes><node id='g'/>{node}</nodes></graph></gexf>");
    let cases: &[(&str, &str)] = &[
        (&gexf("<node id='a' pid='g'/>"), "!groups"),
        (&gexf("<node id='a'><parents><parent for='g'/></parents></node>"), "!groups"),
    ];
    check("gexf", cases);
}

#[test]
fn an_id_names_its_vertex_wherever_the_label_does() {
    let (_folder, path) = saved("a.graphml", named(["c", "b", "a"]));
    let name = |form: &str| form.replace('F', &path);
    for (form, id, label) in [
        ("F", "n0", "c"),
        ("product(F,path:2)", "n2.1", "a.1"),
        ("union(path:1,complement(F))", "2.n1", "2.b"),
        ("line(F)", "n0-n1", "b-c"),
    ] {
        let mut graph = thawed(&name(form));
        graph.mark(Mark::Staller, id).unwrap();
        assert_eq!(graph.labels()[graph.staller()[0]], label);
    }
    let mut strip: Strip = name("product(F,path:n)").parse().unwrap();
    strip.mark(Mark::Staller, "n0.n-1,b.0").unwrap();
    assert_eq!(strip.marked(Mark::Staller), ["c.n-1", "b.0"]);
}
