//! The thresholds that end a table, and the commands that may turn them into theorems.

use std::io;

use itertools::Itertools;
use mbd_engine::{Game, Rules, Skip};
use mbd_graphs::{Files, Mark, Strip};
use mbd_report::format::Format;
use mbd_report::wording;
use mbd_runner::{Question, Row};

use crate::message::{say, show_line};

/// Prints the thresholds after a text table, and otherwise last on standard error, where they spoil
/// no file. The hints always go to standard error.
pub fn print(rows: &[Row], hints: &[String], format: Format) -> io::Result<()> {
    let all = mbd_runner::thresholds(rows);
    if all.is_empty() {
        return Ok(());
    }
    let text = format!("Thresholds:\n  {}", all.iter().join("\n  "));
    let text = wording::title(&text);
    if format == Format::Text {
        show_line(format_args!("\n{text}"))?;
    }
    hints.iter().for_each(say);
    if format != Format::Text {
        say(text);
    }
    Ok(())
}

/// A line with the `prove` command for each strip among the thresholds. Both starts share one.
pub fn prove_hints(rows: &[Row], mut files: Files) -> Vec<String> {
    let families = mbd_runner::families(rows).into_iter();
    let starts = families.filter_map(|(name, question)| {
        Some((prove_command(&name, question, &mut files)?, question.first))
    });
    let starts: Vec<_> = starts.collect();
    let counts = starts.iter().counts_by(|(command, _)| command);
    let hint = |(command, first): &(String, _)| match counts[command] {
        1 => format!("To try for every n: {command} --first {first}"),
        _ => format!("To try for every n: {command}"),
    };
    starts.iter().map(hint).unique().collect()
}

/// The command for the family `name` with the rules and marks of `question`, if `prove` takes them.
fn prove_command(name: &str, question: &Question, files: &mut Files) -> Option<String> {
    let Rules { bias, skip, .. } = question.rules;
    if bias != Rules::default().bias || skip != Skip::None || question.game == Game::Resolving {
        return None;
    }
    let mut strip = Strip::parse_in(name, files).ok()?;
    let mut options: Vec<_> = question.played().changes().collect();
    let marks = [Mark::Dominator, Mark::Staller, Mark::Dominated];
    for (mark, (option, labels)) in marks.into_iter().zip(question.added.named()) {
        let list = labels.join(",");
        strip.mark(mark, &list).ok()?;
        options.extend((!list.is_empty()).then_some((option, list)));
    }
    let mut command = format!("mbd prove {}", shlex::try_quote(name).ok()?);
    for (option, value) in options {
        // A label such as `-1` must not be taken for an option.
        let joint = if value.starts_with('-') { '=' } else { ' ' };
        command += &format!(" --{option}{joint}{}", shlex::try_quote(&value).ok()?);
    }
    Some(command)
}
