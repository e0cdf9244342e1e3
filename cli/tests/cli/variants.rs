//! Games, counts and biases, through every command.

use crate::harness::{WorkDir, column, columns};

const ALL: &str = "--game domination,total --count dominator,staller,none --bias 1:1,2:1,1:2,2:2 \
                   --skip none,dominator,staller,must --memory 16M";

#[test]
fn every_variant_is_stored_certified_and_accepted_by_both_checkers() {
    let dir = WorkDir::new();
    let sweep = format!("sweep path:5 ladder:3 {ALL} --format json");
    let done = dir.run(0, &format!("{sweep} --verify"));
    let rows = done.rows();
    // For each game: 36 combinations without `must`, and 2 of the 12 with it.
    assert_eq!(rows.len(), 2 * 2 * 2 * 38);
    assert_eq!(done.err.matches("Left out").count(), 2 * 10);
    assert!(rows.iter().all(|row| row["verified"] == "certificate"));

    let again = dir.run(0, &sweep).rows();
    assert!(again.iter().all(|row| row["new_nodes"] == 0));
    let backwards = dir.run(0, &format!("{sweep} --no-store --method retrograde")).rows();
    assert_eq!(columns(&again, "value winner"), columns(&rows, "value winner"));
    assert_eq!(columns(&backwards, "value winner"), columns(&rows, "value winner"));
    assert_eq!(dir.json(0, "export --bundle b").len(), rows.len());
    assert_eq!(dir.json(0, "check b").len(), rows.len());
    dir.check_bundle(0);
}

#[test]
fn every_count_names_the_same_winner() {
    let dir = WorkDir::new();
    for (count, values) in [("dominator", "1 inf"), ("staller", "inf 2"), ("none", "null null")] {
        let rows = dir.json(0, &format!("solve path:3 --count {count}"));
        assert_eq!(columns(&rows, "winner status"), ["dominator staller", "solved solved"]);
        assert_eq!(columns(&rows, "value lower upper"), [values; 3]);
    }
}

#[test]
fn the_winner_alone_is_put_in_words_and_not_charted() {
    let dir = WorkDir::new();
    let text = dir.run(0, "sweep star:1..4 --count none").out;
    assert!(text.contains("Staller first: Dominator wins for 1, Staller wins for 2..4"), "{text}");
    assert!(!text.contains("inf"));
    dir.run(2, "export --format svg").says("no moves are counted: 8 rows");
}

#[test]
fn resume_inherits_the_lists_and_export_filters_by_them() {
    let dir = WorkDir::new();
    let lists = "--game domination,total --bias 1:1,2:1";
    dir.run(3, &format!("sweep cycle:4..5 {lists} --time-limit 0s"));
    assert!(dir.run(0, "status").out.contains(lists));
    assert_eq!(dir.json(0, "resume").len(), 16);
    assert_eq!(dir.json(0, "export --game total").len(), 8);
    let rows = dir.json(0, "export copies(1,cycle:4) --game total --bias 2:1");
    assert_eq!(column(&rows, "game") + " " + &column(&rows, "bias"), "total total 2:1 2:1");
    dir.run(3, "export cycle:4 --bias 1:1,3:1").says("bias 3:1");
}
