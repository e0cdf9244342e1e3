//! `play`, with the moves on standard input.

use crate::harness::WorkDir;

/// Plays the `moves`, and expects each of the `answers` in turn.
#[track_caller]
fn expect(arguments: &str, moves: &str, answers: &[&str]) {
    let text = WorkDir::with_file("moves", moves).fed("moves", &format!("play {arguments}")).out;
    answers.iter().fold(text.as_str(), |rest, answer| {
        rest.split_once(answer).unwrap_or_else(|| panic!("no {answer:?} in\n{text}")).1
    });
}

#[test]
fn a_lost_game_can_be_undone_and_won() {
    let answers = ["Staller plays", "Hint: 1.", "[1]", "Game over: Dominator wins in 1 move."];
    expect("star:3 --dominated 0,2,3 --staller 0", "2\r\nundo\nhint\n1\n", &answers);
}

#[test]
fn bad_moves_are_explained() {
    let answers =
        ["nothing to undo", "\"w9\"", "not pass", "one vertex", "already Dom", "unfinished"];
    expect("ladder:4", "undo\nw9\npass\nu1 u2\nu1\nu1", &answers);
}

#[test]
fn an_owed_pass_has_to_be_made() {
    expect("complete:3 --skip must", "0\n", &["Staller wins, since Dominator finished"]);
    expect("complete:3 --skip must --as staller", "0\n", &["passes", "Dominator wins in 1 move"]);
}

#[test]
fn a_biased_turn_is_one_line() {
    let answers = ["takes 2 vertices", "named twice", "Dominator wins in 1 turn"];
    expect("path:6 --bias 2:1", "1\n1 1\n1,4\nquit\n", &answers);
}

#[test]
fn a_game_is_shown_on_its_board() {
    expect("kinarow:3x3,3", "b2\n", &["  a1    b1    c1\n  a2    b2    c2\n", "[b2]"]);
    expect("hex:2", "", &["  ========\n  a1    b1\n     a2    b2\n     ========\n"]);
    expect("cliques:3,3", "", &[" 1-2\n 1-3   2-3\n"]);
}

#[test]
fn moves_lists_the_value_of_every_turn() {
    expect("ladder:5", "moves\n", &["4          u1 v1 u2 v2 u4 v4 u5 v5\n5          u3 v3\n"]);
    expect("star:3 --as staller --first staller", "moves\n", &["moves\ninf        0\n1  "]);
}
