//! `reproduce`: its verdicts, formats and limits.

use crate::harness::{Signal, WorkDir, column, send};

#[test]
fn the_ladder_paper_is_confirmed() {
    let rows = WorkDir::new().json(3, "reproduce ladders --max-n 12 --threads 1 --memory 64M");
    let numbers = ["1.1", "1.2", "1.3", "1.4", "1.5", "2.1", "trap1", "trap2"].map(String::from);
    let numbers = numbers.into_iter().chain((1..=18).map(|n| format!("3.{n}")));
    assert_eq!(rows.len(), 26);
    for (row, number) in rows.iter().zip(numbers) {
        let needs_thirteen = ["1.3", "1.5", "3.9"].contains(&number.as_str());
        assert_eq!(row["claim"], format!("ladders:{number}"));
        assert_eq!(row["verdict"], if needs_thirteen { "undecided" } else { "confirmed" }, "{row}");
        assert!(row["witness"].is_null(), "{row}");
    }
}

#[test]
fn a_statement_is_confirmed_once_its_last_threshold_is_reached() {
    let rows = WorkDir::new().json(0, "reproduce ladders:3.9 LADDERS:1.3 ladders:3.9 --max-n 14");
    assert_eq!(column(&rows, "claim"), "ladders:1.3 ladders:3.9");
    assert_eq!(column(&rows, "verdict"), "confirmed confirmed");
    let coverage = "ladder:1..4 (4 held); ladder:5..12 (8 held); ladder:13..14 (2 held); \
                    ladder:n for every n ≥ 1, by a checked certificate (1 held)";
    assert_eq!(rows[0]["coverage"], coverage);
}

#[test]
fn text_and_csv_give_the_verdict_and_the_cases() {
    let dir = WorkDir::new();
    let text = dir.run(3, "reproduce ladders:3.12 --max-n 4");
    assert!(text.out.contains("undecided") && text.out.contains("ladder:5 (beyond --max-n)"));
    assert_eq!(
        dir.run(0, "reproduce ladders:3.12 --format csv").out,
        "claim,statement,coverage,verdict,witness,repair\n\
         ladders:3.12,γ(ladder:5) = 4.,ladder:5 (1 held),confirmed,,\n"
    );
}

#[test]
fn a_time_limit_or_a_signal_leaves_the_rest_undecided() {
    let (dir, endless) = (WorkDir::new(), "reproduce ladders:1.3 ladders:3.12 --max-n 127");
    let rows = dir.json(3, &format!("{endless} --time-limit 200ms"));
    assert_eq!(column(&rows, "verdict"), "undecided undecided");

    let mut running = dir.start(&format!("{endless} ladders:1.1"));
    assert_eq!(running.row()["verdict"], "confirmed");
    send(&running.child, Signal::INT);
    let done = running.wait();
    assert_eq!(done.code, Some(3));
    assert_eq!(column(&done.rows(), "verdict"), "undecided undecided");
}
