//! General Maker-Breaker games: their families, `.pg` files, and the players' other names.

use crate::harness::{WorkDir, column};

/// Black has `b`, and threatens to win with `a` or `c` once he has `d`.
const FORK: &str = "#positions\na b c d staller\n#blackinitials\nb\n#whiteinitials\nstaller\n\
                    #blackwins\na b d\nb c d\na staller\n";

#[test]
fn the_classic_games_have_their_known_values() {
    let dir = WorkDir::new();
    let options = "--count maker --first maker --verify";
    let values = |games: &str| dir.column(&format!("sweep {games} {options}"), "value");
    assert_eq!(values("hex:1..3"), "1 2 3");
    assert_eq!(values("kinarow:3x3,3"), "4");
    assert_eq!(values("progressions:4..5,3"), "inf 3");
    assert_eq!(values("cliques:4..5,3"), "inf 4");
    dir.run(0, "export --bundle b");
    dir.check_bundle(0);
}

#[test]
fn a_games_file_is_solved_stored_and_certified_with_its_stones() {
    let dir = WorkDir::with_file("fork.pg", FORK);
    let rows = dir.json(0, "sweep fork.pg --count maker --verify");
    assert_eq!([column(&rows, "value"), column(&rows, "staller")], ["inf 2", "[b] [b]"]);
    dir.run(0, "export --bundle b");
    dir.check_bundle(0);
    dir.refuses("solve fork.pg", &[("--breaker b", "claimed twice")]);
}

#[test]
fn text_uses_the_users_words_and_data_does_not() {
    let dir = WorkDir::with_file("fork.pg", FORK);
    for command in ["solve hex:3", "sweep hex:2..4", "explain hex:2", "play hex:2"] {
        let options = "--count maker --first maker --skip breaker --breaker a1";
        let text = dir.run(0, &format!("{command} {options}")).out;
        assert!(text.contains("Maker first") && text.contains("count maker"), "{text}");
        assert!(!text.contains("taller") && !text.contains("ominator"), "{text}");
    }
    dir.run(0, "solve hex:2 --count staller").prints("Staller first");
    dir.run(0, "play fork.pg --as maker").prints("[staller]");
    let rows = dir.json(0, "solve hex:2 --count maker --first breaker --maker a1");
    let fields = ["count", "first", "staller"].map(|field| column(&rows, field));
    assert_eq!(fields, ["staller", "dominator", "[a1]"]);
}

#[test]
fn on_a_graph_neither_player_is_maker() {
    let dir = WorkDir::with_file("a.g6", "Bw\n");
    for command in ["solve path:3", "explain path:3", "prove path:n", "census a.g6"] {
        dir.refuses(command, &[("--first maker", "for hypergraphs")]);
    }
}

#[test]
fn a_board_is_drawn_without_its_sets() {
    let shown = WorkDir::new().run(0, "play hex:3").out;
    let is_row = |line: &str| line.split_whitespace().eq(["a2", "b2", "c2"]);
    assert!(shown.lines().any(is_row) && shown.contains("(11 sets, not shown)"), "{shown}");
}
