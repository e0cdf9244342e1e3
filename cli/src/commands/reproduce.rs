//! `reproduce`: its options, and a verdict on each statement as soon as it is known.

use clap::Args;
use clap::builder::RangedU64ValueParser;
use mbd_prose::phrases::count;
use mbd_report::data::Data;
use mbd_report::format::Format;
use mbd_reproduce::{MAX_N, Report, Verdict};
use mbd_runner::Error;

use crate::exit::{Exit, unfinished};
use crate::message::{say, show};
use crate::options::{LimitArgs, basic_formats};

const EXAMPLES: &str = "\
Examples:
  mbd reproduce ladders
  mbd reproduce percolation
  mbd reproduce ladders:1.3 ladders:3.6 --max-n 30 --format json

Exit status:
  0 all confirmed or repaired, 1 a statement is refuted, 2 bad input, 3 one is undecided";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ReproduceArgs {
    /// A statement, such as ladders:1.3, or a whole paper, such as ladders [default: all]
    #[arg(value_name = "CLAIM")]
    claims: Vec<String>,
    /// The most columns of a ladder, and the most vertices of a product's factor [default: 18]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_N as u64))]
    max_n: Option<usize>,
    /// How to print the verdicts
    #[arg(long, default_value = "text", value_parser = basic_formats())]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn reproduce(args: &ReproduceArgs) -> Result<Exit, Error> {
    let settings = args.limits.settings();
    let limits = settings.limits();
    let (mut data, mut verdicts) = (Data::new(args.format), Vec::new());
    let print = |report: Report| {
        verdicts.push(report.verdict);
        match args.format {
            Format::Text => show(paragraph(&report)),
            _ => show(data.object(&serde_json::to_value(report)?)),
        }
    };
    mbd_reproduce::reproduce(&args.claims, args.max_n, settings.options(), &limits, print)?;
    say(summary(&verdicts));
    if verdicts.contains(&Verdict::Refuted) {
        return Ok(Exit::Disagreement);
    }
    if !verdicts.contains(&Verdict::Undecided) {
        return Ok(Exit::Done);
    }
    Ok(unfinished(if limits.reached().is_some() {
        "Stopped by the time limit or a signal."
    } else {
        "A larger --max-n reaches the undecided statements."
    }))
}

fn paragraph(report: &Report) -> String {
    let mut text = format!("{:<14} {}\n  {}\n", report.claim, report.verdict, report.statement);
    for (name, detail) in [
        ("tried", Some(report.coverage.as_str())),
        ("witness", report.witness.as_deref()),
        ("repair", report.repair),
    ] {
        text.extend(detail.map(|detail| format!("  {name}: {detail}\n")));
    }
    text + "\n"
}

fn summary(verdicts: &[Verdict]) -> String {
    let kinds = [Verdict::Confirmed, Verdict::Erratum, Verdict::Refuted, Verdict::Undecided];
    let counts =
        kinds.map(|kind| format!("{kind} {}", verdicts.iter().filter(|&&v| v == kind).count()));
    format!("{}: {}", count(verdicts.len(), "statement"), counts.join(", "))
}
