//! Resolver and Spoiler: their names in options and in all that people read.

use crate::harness::{WorkDir, column};

fn assert_own_names(text: &str) {
    assert!(text.contains("Resolver") || text.contains("Spoiler"), "{text}");
    assert!(["taller", "ominator", "ominated"].iter().all(|word| !text.contains(word)), "{text}");
}

#[test]
fn text_has_the_games_names_whatever_is_typed_and_data_does_not() {
    let dir = WorkDir::new();
    let options = "--game resolving --count staller --first spoiler --skip resolver --dominator 1";
    for command in [
        "solve cycle:5",
        "sweep cycle:3..6",
        "export cycle:3..6",
        "export cycle:3..6 --format markdown",
        "export cycle:3..6 --format latex",
        "export cycle:3..6 --format svg",
        "export cycle:3..6 --thresholds",
        "explain cycle:5 --why",
        "explain cycle:5 --format svg",
        "play cycle:5 --as spoiler",
    ] {
        let text = dir.run(0, &format!("{command} {options}")).out;
        assert_own_names(&text);
        assert!(text.contains("count spoiler"), "{text}");
    }
    let rows = dir.json(0, &format!("solve cycle:5 {options} --spoiler 2"));
    let fields = ["count", "first", "skip", "staller"].map(|field| column(&rows, field));
    assert_eq!(fields, ["staller", "staller", "dominator", "[2]"]);
}

#[test]
fn a_census_names_the_starts_and_the_winners() {
    let dir = WorkDir::with_file("a.g6", "Bw\nC~\n");
    for summary in ["", "--summary"] {
        let done = dir.run(0, &format!("census a.g6 --game resolving --count none {summary}"));
        assert_own_names(&done.prints("spoiler").out);
    }
}

#[test]
fn a_reason_names_the_pair_that_cannot_be_told_apart() {
    // Only the leaves of a star resolve two leaves. Resolver's centre removes the pairs with it.
    let done = WorkDir::new().run(0, "explain star:4 --game resolving --resolver 0 --why");
    let traps = done.prints("are disjoint traps").prints("R{x, y}");
    assert!(traps.out.contains("R{1, 2}") && !traps.out.contains("R{0"), "{}", traps.out);
}

#[test]
fn both_checkers_read_a_bundles_table_alone_and_among_games() {
    for (graphs, games) in ["cycle:4..5", "cycle:4 path:3"]
        .into_iter()
        .flat_map(|graphs| ["resolving", "resolving,total"].map(|games| (graphs, games)))
    {
        let dir = WorkDir::new();
        let rules = "--count spoiler,none --spoiler 1";
        dir.run(0, &format!("sweep {graphs} --game {games} {rules} --verify"));
        let table = dir.run(0, "export --bundle b --format markdown").out;
        dir.write("b/table.md", &table);
        dir.run(0, "check b").prints("Resolver wins");
        dir.check_bundle(0);
        dir.write("b/table.md", table.replace("Resolver wins", "Spoiler wins"));
        dir.check_bundle(1);
    }
}

#[test]
fn the_names_need_their_game() {
    let dir = WorkDir::with_file("a.g6", "Bw\n");
    for command in ["solve path:3", "sweep path:3", "play path:3", "prove path:n", "census a.g6"] {
        dir.refuses(command, &[("--first spoiler", "for --game resolving")]);
    }
    dir.refuses("solve path:3 --game resolving", &[("--first maker", "for hypergraphs")]);
}
