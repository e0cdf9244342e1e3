//! A column's file, and the strips and rings that are made of it.

use mbd_graphs::{Error, Files, Graph, Pattern};

use crate::{assert_refused, edge_set, named, saved, try_build};

/// The graph of `name`, in which `FILE` is a file with this name and content.
fn build(name: &str, file: &str, content: impl AsRef<[u8]>) -> Result<Graph, Error> {
    let (_folder, path) = saved(file, content);
    try_build(&name.replace("FILE", &path))
}

fn edges_in_words(graph: &Graph) -> String {
    Vec::from_iter(graph.edges().map(|(a, b)| named(graph, &[a, b], "-"))).join(" ")
}

#[test]
fn columns_make_the_known_strips() {
    let rung = "u v\nu u+\nv v+\n";
    for (name, column, known) in [
        ("strip(FILE,1)", rung, "ladder:1"),
        ("strip(FILE,7)", rung, "ladder:7"),
        ("ring(FILE,3)", rung, "prism:3"),
        ("ring(FILE,256)", "a a+", "cycle:256"),
        ("strip(FILE,5)", "0 1\n0 0+\n1 1+\n1 0+", "power(2,path:10)"),
        ("ring(FILE,5)", "1 0\n0 0+\n1 1+\n0+ 1", "circulant:10,1,2"),
        ("strip(FILE,4)", "a b\na a+\na b+\nb a+\nb b+", "strong(path:2,path:4)"),
        ("strip(FILE,4)", "a a+\na b", "corona(path:4,path:1)"),
        ("strip(FILE,3)", "a b", "copies(3,path:2)"),
    ] {
        let graph = build(name, "column", column).unwrap();
        let known = crate::build(known);
        assert_eq!(graph.order(), known.order(), "{column}");
        assert_eq!(edge_set(&graph), edge_set(&known), "{column}");
    }
}

#[test]
fn labels_carry_the_column_from_one() {
    let graph = build("ring(FILE,3)", "3", "c\nb+ a").unwrap();
    assert_eq!(graph.labels().join(" "), "c.1 b.1 a.1 c.2 b.2 a.2 c.3 b.3 a.3");
    assert_eq!(edges_in_words(&graph), "b.1-a.3 a.1-b.2 a.2-b.3");
}

#[test]
fn a_column_is_read_as_users_save_it() {
    let utf16 = "\u{feff}a b\r\na b+\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        ("c.txt", "\u{feff}# a rung\r\n\r\na b  # within\r\na\tb+\r\n"),
        ("c.edges", "a -- b;\na -- b+;\na b+\nb+ a\n"),
        ("c.edges", "a b {}\na b+ {'weight': 2}\n"),
        ("c", "a,b\na,b+"),
        ("c", "from to\n\"a\" \"b\"\n\"a\" \"b+\""),
        ("c.csv", "sep=;\nMy column\nid;Source;Target\n1;a;b\n;;\n2;a;b+\n"),
        ("c.csv", "from,to\na,b\na,b+\nb,\n"),
    ];
    let files = texts.map(|(file, text)| (file, text.as_bytes().to_vec()));
    for (file, content) in files.into_iter().chain([("c.txt", utf16)]) {
        let graph = build("strip(FILE,2)", file, &content).unwrap();
        assert_eq!(edges_in_words(&graph), "a.1-b.1 a.1-b.2 a.2-b.2", "{content:?}");
    }
}

#[test]
fn an_edge_is_not_taken_for_a_header() {
    for (column, edges) in [
        ("u v\nw w+", "u.1-v.1 w.1-w.2 u.2-v.2"),
        ("u v\nu v+", "u.1-v.1 u.1-v.2 u.2-v.2"),
        ("tail head\nx tail+", "tail.1-head.1 x.1-tail.2 tail.2-head.2"),
    ] {
        assert_eq!(edges_in_words(&build("strip(FILE,2)", "c", column).unwrap()), edges);
    }
}

#[test]
fn a_fixed_part_follows_a_rule() {
    for (file, content) in [
        ("c", "a a+\n--- \n# the ends\nx y\nx a.1\na.n y\na.n-1 a.1\nz\n"),
        ("c.csv", "from,to\na,a+\n---,\nx,y\nx,a.1\na.n,y\na.n-1,a.1\nz,\n"),
        ("c", "a a+\n------ # the ends\nx y\nx a.1\na.n y\na.n-1 a.1\nz\n"),
        ("c.csv", "from,to\na,a+\n---,---\nfrom,to\nx,y\nx,a.1\na.n,y\na.n-1,a.1\nz,\n"),
    ] {
        let graph = build("strip(FILE,4)", file, content).unwrap();
        assert_eq!(graph.labels().join(" "), "a.1 a.2 a.3 a.4 x y z");
        assert_eq!(edges_in_words(&graph), "a.1-a.2 a.1-a.3 a.1-x a.2-a.3 a.3-a.4 a.4-y x-y");
        let shortest = build("strip(FILE,2)", file, content).unwrap();
        assert_eq!(edges_in_words(&shortest), "a.1-a.2 a.1-x a.2-y x-y");
        assert_refused(build("strip(FILE,1)", file, content), "a column that it lacks", content);
        assert_refused(build("ring(FILE,254)", file, content), "256 vertices", content);
    }
}

#[test]
fn a_frozen_pattern_keeps_its_fixed_part() {
    let (_folder, path) = saved("column", "a a+\n---\nx a.n\n");
    let pattern: Pattern = format!("strip({path},1..3)").parse().unwrap();
    assert!(pattern.frozen().contains(r#""version":3"#));
    assert_eq!(Pattern::thaw(&pattern.frozen()).unwrap(), pattern);
    assert!(Pattern::thaw(&pattern.frozen().replace("a.n", "a.0")).is_err());
}

#[test]
fn a_bad_column_is_refused_with_its_line() {
    for (column, cause) in [
        ("a b\na+ b+", "line 2: `a+ b+`: both ends"),
        ("a b\n\na a", "line 3: vertex a has a loop"),
        ("a b++", "line 1: `a b++`: an edge reaches only the next column"),
        ("a b+2", "line 1: `a b+2`: an edge reaches only"),
        ("a +", "line 1: `a +`: an edge reaches only"),
        ("a b +", "line 1: `a b +`: expected `a b`"),
        ("a b\na+", "line 2: `a+`: expected `a b`"),
        ("a b c", "line 1: `a b c`: expected `a b`"),
        ("a b\na b-", "line 2: `b-` has no meaning"),
        ("a -> b+", "line 1: this is an arc"),
        ("1 2\n1 2+\nTotal 2", "line 3: `Total 2` does not look like"),
        ("", "there is no column in it"),
        ("# nothing yet\n", "there is no column in it"),
        ("source\na\nb\na\n", "no line holds two labels"),
        ("a a+\n---\nx a", "line 3: `a`: below `---`, say which column"),
        ("a a+\n---\nx a1", "line 3: `a1`: below `---`, say which column"),
        ("a a+\n---\nx an-1", "line 3: `an-1`: below `---`, say which column"),
        ("a a+\n---\nx b.n", "line 3: `b.n`: the column has no vertex `b`"),
        ("a a+\n---\nx a.0", "line 3: `a.0`: `0` is no column"),
        ("a a+\n---\nx a.n+1", "line 3: `a.n+1`: `n+1` is no column"),
        ("a a+\n---\nx x", "line 3: vertex x has a loop"),
        ("a a+\n---\nx y z", "line 3: expected one label"),
        ("a a+\n---\nx y\n---", "line 4: only one line"),
        ("---\nx y", "there is no column in it"),
        ("Bw\n", "this is graph6"),
        ("graph { a -- b }", "this is DOT"),
        ("p edge 2 1\ne 1 2", "a column is an edge list"),
    ] {
        assert_refused(build("strip(FILE,3)", "c", column), cause, column);
    }
}

#[test]
fn a_bad_name_is_refused_with_its_cause() {
    for (name, cause) in [
        ("strip(FILE,0)", "starts at 1"),
        ("ring(FILE,2)", "starts at 3"),
        ("ring(FILE,129)", "256 vertices"),
        ("strip(FILE)", "`,` in strip(FILE,N)"),
        ("strip(FILE,2,3)", "`)` in strip(FILE,N)"),
        ("strip(,3)", "a column's file"),
        ("strip(path:2,3)", "a column's file"),
        ("strip(FILE.gone,3)", "c.edges.gone: "),
        ("product(FILE,strip(FILE,2))", "both a column and a whole graph"),
        ("product(strip(FILE,2),FILE)", "both a column and a whole graph"),
    ] {
        assert_refused(build(name, "c.edges", "a b\na b+"), cause, name);
    }
}

#[test]
fn a_frozen_pattern_keeps_its_links() {
    let (folder, path) = saved("column", "a b\nb b+\n");
    let (name, mut files) = (format!("ring({path},3..)"), Files::on_disk(None));
    let pattern = Pattern::parse_in(&name, &mut files).unwrap();
    assert_eq!(files.opened().next().unwrap().2.counts(), "2 vertices, 1 edge, 1 link");
    drop(folder);
    let thawed = Pattern::thaw(&pattern.frozen()).unwrap();
    assert_eq!((&thawed, thawed.to_string(), thawed.specs().count()), (&pattern, name, 126));
    assert!(Pattern::thaw(&pattern.frozen().replace("[1,1]", "[1,2]")).is_err());
}
