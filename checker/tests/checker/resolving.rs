//! Claims about the resolving game, and the version that holds them.

use crate::harness::*;

/// A claim about a graph on three vertices, with Resolver first.
fn claim(edges: &str, value: &str, upper: &str, lower: &str) -> String {
    format!(
        "{{'claim':{{'graph':'g','labels':['a','b','c'],'edges':[{edges}],'game':'resolving',\
         'dominator':'','staller':'','dominated':'','skip':'none','first':'dominator',\
         'value':{value},'upper':[{upper}],'lower':[{lower}]}}}}\n"
    )
}

/// That this vertex resolves the graph alone.
fn alone(edges: &str, vertex: u8) -> String {
    claim(edges, "1", &format!("{{'move':{vertex}}}"), "{'packing':['000102']}")
}

fn version(number: u8, lines: &str) -> Vec<u8> {
    pack(&(HEADER.replace(":1}", &format!(":{number}}}")) + lines))
}

#[test]
fn an_end_resolves_a_path_and_infinity_is_a_distance() {
    all_accepted([
        ("path", version(5, &alone(PATH, 0))),
        ("an edge and a vertex", version(5, &alone(PAIR, 0))),
        ("another game", version(5, EDGE)),
    ]);
}

rejected! {
    middle_of_a_path: version(5, &alone(PATH, 1)) => "upper";
    two_infinite_distances_are_equal: version(5, &alone(PAIR, 2)) => "upper";
    in_version_1: version(1, &alone(PATH, 0)) => "needs version 5";
    in_version_3: version(3, &alone(PATH, 0)) => "needs version 5";
    dominated: version(5, &alone(PATH, 0).replace("'dominated':''", "'dominated':'01'")) => "no dominated vertices";
    hypergraph: version(5, &alone(PAIR, 0).replace("'edges'", "'sets'")) => "no resolving game";
}
