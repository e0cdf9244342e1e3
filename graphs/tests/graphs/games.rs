//! The Maker-Breaker games: their families, `.pg` files, and the limit on sets.

use std::collections::BTreeSet;

use mbd_graphs::{Format, Graph, Graphs, Pattern, Spec, Strip};

use crate::{assert_refused, build, named, read, saved, thawed};

fn sets(graph: &Graph) -> Vec<String> {
    let mut sets = Vec::from_iter(graph.hyperedges().unwrap().iter().map(|s| named(graph, s, " ")));
    sets.sort();
    sets
}

#[test]
fn the_families_have_their_known_counts() {
    for (name, order, size) in [
        ("kinarow:3x3,3", 9, 8),
        ("kinarow:6x7,4", 42, 69),
        ("kinarow:15x15,5", 225, 572),
        ("kinarow:2x3,1", 6, 6),
        ("kinarow:2x3,4", 6, 0),
        ("hex:1", 1, 1),
        ("hex:3", 9, 11),
        ("hex:4", 16, 54),
        ("hex:5", 25, 365),
        ("progressions:9,3", 9, 16),
        ("progressions:256,2", 256, 32_640),
        ("cliques:6,3", 15, 20),
        ("cliques:23,5", 253, 33_649),
        ("cliques:3,4", 3, 0),
    ] {
        let graph = build(name);
        assert_eq!((graph.order(), sets(&graph).len()), (order, size), "{name}");
    }
    assert_eq!(sets(&build("hex:2")), ["a1 a2", "a2 b1", "b1 b2"]);
    assert_eq!(sets(&build("cliques:3,3")), ["1-2 1-3 2-3"]);
    assert_eq!(sets(&build("progressions:5,3")), ["1 2 3", "1 3 5", "2 3 4", "3 4 5"]);
    assert_eq!(build("kinarow:1x28,2").labels()[25..], ["z1", "aa1", "ab1"]);
}

#[test]
fn only_an_open_range_stops_at_the_limit_on_sets() {
    let last = |text: &str| text.parse::<Pattern>().unwrap().specs().last().unwrap().to_string();
    assert_eq!(last("hex:1.."), "hex:6");
    assert_eq!(last("cliques:8..,8"), "cliques:18,8");
    assert_eq!(last("KinARow: 3..4 x 3, 2..3"), "kinarow:4x3,3");
    for name in ["hex:7", "hex:16", "hex:1..7", "cliques:20,3..18", "cliques:23,11"] {
        assert!(name.parse::<Pattern>().unwrap_err().to_string().contains("65535 sets"), "{name}");
    }
    let refusal = |name: &str| name.parse::<Spec>().unwrap_err().to_string();
    assert!(refusal("cliques:256,128").contains("256 vertices"));
    assert!(refusal("product(hex:2,path:2)").contains("union of hypergraphs"));
    for name in ["hex:n", "kinarow:3xn,3", "progressions:n,3", "product(path:n,hex:2)"] {
        assert!(name.parse::<Strip>().unwrap_err().to_string().contains("hypergraph"), "{name}");
    }
}

#[test]
fn the_readers_take_the_most_sets_and_no_more() {
    let set = Vec::from_iter((101..=120).map(|v| v.to_string())).join(" ") + "\n";
    for top in ["p hs 120 M\n", "M 120\n"] {
        let text = |size: usize| top.replace('M', &size.to_string()) + &set.repeat(size);
        assert_eq!(read("a.hgr", text(65_535)).unwrap()[0].hyperedges().unwrap().len(), 65_535);
        assert_refused(read("a.hgr", top.replace('M', "65536") + &set), "limit is 65535", top);
    }
}

/// Black joins `start` to `end` along the edges. A vertex's name is `v` and its number.
fn connection_game(order: usize, edges: &[[usize; 2]], lists: [&[usize]; 4]) -> String {
    let names = |list: &[usize]| String::from_iter(list.iter().map(|v| format!("v{v} ")));
    let [black, white, start, end] = lists.map(names);
    let neighbours = String::from_iter(edges.iter().map(|edge| names(edge) + "\n"));
    format!(
        "% a game\n#blackinitials\n{black}\n#whiteinitials\n{white}\n#times\nt1 t2\n#positions\n{}\n\
         #blackwins\n#neighbours\nv0\n{neighbours}#startboarder\n{start}\n#endboarder\n{end}\n",
        names(&Vec::from_iter(0..order))
    )
}

#[test]
fn the_sets_of_a_connection_game_are_its_minimal_wins() {
    const ORDER: usize = 9;
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let edges = Vec::from_iter((0..14).map(|_| [(); 2].map(|()| random.usize(..ORDER))));
        let mut stones = random.choose_multiple(0..ORDER, 4);
        random.shuffle(&mut stones);
        let (black, white) = (&stones[..random.usize(..4)], &stones[3..]);
        let [start, end] = [(); 2].map(|()| random.choose_multiple(0..ORDER, 2));
        let wins = |claimed: usize| {
            let is_his =
                |v: &usize| black.contains(v) || claimed >> v & 1 == 1 && !white.contains(v);
            let mut reached = BTreeSet::from_iter(start.iter().copied().filter(is_his));
            for edge in edges.iter().cycle().take(ORDER * edges.len()) {
                if edge.iter().any(|v| reached.contains(v)) {
                    reached.extend(edge.iter().copied().filter(is_his));
                }
            }
            end.iter().any(|v| reached.contains(v))
        };
        let members = |set: usize| (0..ORDER).filter(move |v| set >> v & 1 == 1);
        let all = Vec::from_iter((0..1 << ORDER).filter(|&set| wins(set)));
        let minimal = all.iter().filter(|&&set| members(set).all(|v| !wins(set ^ 1 << v)));
        let mut expected = Vec::from_iter(minimal.map(|&set| Vec::from_iter(members(set))));
        expected.sort();

        let paths = connection_game(ORDER, &edges, [black, white, &start, &end]);
        let line = |&set: &usize| {
            let names = members(set).chain(black.iter().copied()).map(|v| format!("v{v} "));
            String::from_iter(names) + "\n"
        };
        let listed = format!("{paths}#blackwins\n{}", String::from_iter(all.iter().map(line)));
        for text in [paths, listed] {
            let graph = Graphs::from_bytes(text.as_bytes(), None, None).only().unwrap();
            let mut found = graph.hyperedges().unwrap().to_vec();
            found.sort();
            assert_eq!(found, expected, "{text}");
            assert_eq!((graph.staller().len(), graph.dominator()), (black.len(), white));
        }
    }
}

const GAME: &str = "#version 1.0\n#positions\na b c d\n#blackinitials\na\n#whiteinitials\nd\n\
                    #blackwins\na b c\na b % the shortest\nc d\n#whitewins\n";

#[test]
fn a_frozen_game_keeps_its_stones() {
    let (_folder, path) = saved("game", GAME);
    let graph = thawed(&path);
    assert_eq!((graph.staller(), graph.dominator()), (&[0][..], &[3][..]));
    assert_eq!(sets(&graph), ["b"]);
}

#[test]
fn a_bad_game_is_refused_with_its_cause() {
    // Seventeen diamonds in a row have 2^17 paths.
    let diamond = |v: usize| [[v, v + 1], [v, v + 2], [v + 1, v + 3], [v + 2, v + 3]];
    let diamonds = Vec::from_iter((0..51).step_by(3).flat_map(diamond));
    for (text, cause) in [
        (format!("{GAME}b c\n"), "line 13: #whitewins makes this a Maker-Maker game"),
        (GAME.replace("c d\n#w", "c e\n#w"), "line 11: `e` is not in #positions"),
        (GAME.replace("\nd\n", "\na\n"), "both Black's and White's"),
        (GAME.replace("a b c d", "a b c d a"), "twice"),
        (GAME.replace("#blackwins", "#blackwin"), "`#blackwin` is none of"),
        (format!("My game\n{GAME}"), "line 1: expected a heading"),
        ("#positions\na b\n#blackwins\n".into(), "neither #blackwins nor #neighbours"),
        (connection_game(2, &[[0, 1]], [&[], &[], &[0], &[]]), "#endboarder is missing"),
        (connection_game(52, &diamonds, [&[], &[], &[0], &[51]]), "limit is 65535"),
    ] {
        assert_refused(read("a.pg", &text), cause, &text);
    }
    let mut edges = Graphs::from_bytes(b"#positions of the towns\na b\nb c\nc a\n", None, None);
    assert_eq!((edges.only().unwrap().size(), edges.format()), (3, Some(Format::EdgeList)));
}
