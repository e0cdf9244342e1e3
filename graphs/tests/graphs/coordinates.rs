//! The coordinates in files, as each program writes them.

use crate::read;

fn graphml(keys: &str, [a, b]: [&str; 2]) -> String {
    format!(
        r#"<graphml xmlns:y="y">{keys}<graph edgedefault="undirected"><node id="2">{b}</node>
        <node id="1">{a}</node><edge source="1" target="2"><data key="x">9</data></edge>
        </graph></graphml>"#
    )
}

fn gml(before: &str, within: &str, [a, b]: [&str; 2]) -> String {
    format!(
        "{before} graph [ {within} node [ id 2 {b} ] node [ id 1 {a} ]
        edge [ source 1 target 2 graphics [ Line [ point [ x 9 y 9 ] ] ] ] ]"
    )
}

#[test]
fn every_format_has_y_upwards() {
    let keys = r#"<key id="d0" for="node" attr.name="x"/><key id="d1" for="node" attr.name="y"/>"#;
    let networkx = [
        r#"<data key="d0">1</data><data key="d1"> 2.0 </data>"#,
        r#"<data key="d1">-4</data> <data key="d0">3e0</data>"#,
    ];
    let yed = [
        r#"<data key="d"><y:ShapeNode><y:Geometry x="0" y="-3" width="2" height="2"/>
        <y:NodeLabel x="9" y="9">a</y:NodeLabel></y:ShapeNode></data>"#,
        r#"<data key="d"><y:RectD X="0" Y="0" Width="6" Height="8"/></data>"#,
    ];
    let up = ["graphics [ x 1 y 2 w 9 ]", "graphics [ x 3.0 y -4.0 ]"];
    let down = ["graphics [ x 1 y -2 ] LabelGraphics [ x 9 y 9 ]", "graphics [ x 3 y 4 ]"];
    let gexf = r#"<gexf><graph><nodes><node id="1"><viz:position x="1" y="2" z="0"/></node>
        <node id="2"><viz:position x="3" y="-4"/></node></nodes></graph></gexf>"#;
    for (name, content) in [
        ("networkx.graphml", &*graphml(keys, networkx)),
        ("yed.graphml", &graphml("", yed)),
        ("gephi.gexf", gexf),
        ("yed.gml", &gml("Creator \"yFiles\"", "", down)),
        ("gephi.gml", &gml("", "Creator \"Gephi\"", up)),
        ("graphviz.gml", &gml("", "", up)),
        ("networkx.gml", &gml("", "", ["x 1 y 2", "pos 3 pos -4"])),
        ("a.dot", r#"graph { 2 [pos="3,-4!"]; 1 [label=pos, pos="1,2"]; 1 -- 2 [pos="9,9 8,8"] }"#),
        ("a.net", "*Vertices 2\n1 \"a b\" 1 -2 0.5\n2 c 3 4 ellipse\n*Edges\n1 2\n"),
    ] {
        let graphs = read(name, content).unwrap();
        assert_eq!(graphs[0].coordinates(), Some(&[(1.0, 2.0), (3.0, -4.0)][..]), "{name}");
    }
}

#[test]
fn bad_coordinates_are_dropped_and_none_changes_the_graph() {
    let graph = |pos| {
        read("a.dot", format!(r#"graph {{ a [pos="0,0"]; b [{pos}]; a -- b }}"#)).unwrap().remove(0)
    };
    for pos in ["", r#"pos="1""#, r#"pos="nan,1""#, r#"pos="1,1e999""#, r#"pos="left,top""#] {
        assert_eq!(graph(pos).coordinates(), None, "{pos}");
        assert_eq!(graph(pos), graph(r#"pos="1,1""#));
    }
}
