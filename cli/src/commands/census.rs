//! `census`: its options and its closing words.

use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::HumanCount;
use mbd_runner::census::{self, Census, Event, Report, Shard, Wanted};
use mbd_runner::{Error, Variant};

use crate::exit::{Exit, unfinished};
use crate::message::{count, say, warn};
use crate::options::{FIRSTS, First, RuleArgs, RunArgs, StoreArgs, input, who};
use crate::output::census_rows::Rows;
use crate::output::{Format, census_summary};
use crate::stopping::{NOT_KEPT, stopped_by, take_over};
use crate::wording;

const EXAMPLES: &str = "\
Examples:
  nauty-geng -c 9 | mbd census --summary
  nauty-geng -c 10 | mbd census --where 'gmb > gamma + 1' --format graph6
  mbd census graphs.g6 --shard 0/4 --store part0 --format csv";

const FORMATS: &[&str] = &["text", "json", "csv", "graph6"];
/// The gaps between lines of progress double, from the first of these to the second.
const LOG_EVERY: (Duration, Duration) = (Duration::from_secs(10), Duration::from_secs(600));

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("format", |format| format.value_parser(Format::among(FORMATS))))]
#[command(mut_arg("store", |store| store.help("Keep results here, and skip those kept before")))]
pub struct CensusArgs {
    /// The graphs, in any format that holds several, and perhaps gzipped
    #[arg(default_value = "-")]
    pub file: PathBuf,
    #[arg(long, value_name = "FORMAT", help = input::format_help())]
    pub input_format: Option<mbd_graphs::Format>,
    /// Keep the graphs that satisfy this. Names: n, m, mindeg, maxdeg, gamma, gmb, gmb_s, gsmb,
    /// gsmb_s (_s: Staller starts), inf, finite(x), floor(x), ceil(x)
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    pub condition: Option<String>,
    /// Stop when so many graphs have been kept
    #[arg(long, value_name = "N")]
    max_matches: Option<NonZeroU64>,
    /// Count the graphs by order and values, in place of rows
    #[arg(long)]
    summary: bool,
    /// Take every N-th graph, with I from 0
    #[arg(long, value_name = "I/N", default_value = "0/1")]
    shard: Shard,
    /// Who starts [default: both]
    #[arg(long, value_name = "WHO", help_heading = "Rules", value_parser = who(FIRSTS))]
    first: Option<First>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub store: StoreArgs,
}

pub fn request(args: &CensusArgs) -> Result<Census, Error> {
    let wanted = match (args.summary, args.run.format) {
        (true, Format::Graph6) => return Err(Error::about("--summary", "it has no graph6 form")),
        (true, _) => Wanted::Summary,
        (false, Format::Graph6) => Wanted::Graphs,
        (false, Format::Text) => Wanted::Values,
        (false, _) => Wanted::Rows,
    };
    args.store.refuse_idle_size("census")?;
    wording::refuse_on_graph()?;
    let Variant { game, rules } = args.rules.variant()?;
    Ok(Census {
        game,
        rules,
        firsts: args.first.unwrap_or_default().players(),
        method: args.run.method.unwrap_or_default(),
        filter: args.condition.as_deref().map(str::parse).transpose()?,
        wanted,
        shard: args.shard,
        max_matches: args.max_matches.map(NonZeroU64::get),
    })
}

pub fn census(args: CensusArgs) -> Result<Exit, Error> {
    let (format, request) = (args.run.format, request(&args)?);
    let source = input::source(&args.file);
    let input = input::stream(&args.file, args.input_format)?;
    let settings = args.run.settings(args.store.store, args.store.store_size);

    let (rows, mut output) = (Rows::new(format, &request), io::stdout().lock());
    if !args.summary {
        output.write_all(rows.header().as_bytes())?;
    }
    let (began, mut next_line, source) = (Instant::now(), LOG_EVERY.0, source.display());
    let mut observe = |event: Event| match event {
        Event::Progress(report) if began.elapsed() >= next_line => {
            next_line = began.elapsed() + began.elapsed().min(LOG_EVERY.1);
            say(tally(report));
        }
        event => tell(&source, event),
    };
    let render = |found: &census::Found, out: &mut Vec<u8>| rows.render(found, out);
    let report = census::run(&request, &settings, input, &render, &mut output, &mut observe)?;
    if args.summary {
        census_summary::print(format, &request, &report)?;
    }
    Ok(conclude(&report, settings.store.is_some()))
}

/// Passes on what happens to the graphs that come from `source`.
pub fn tell(source: impl Display, event: Event) {
    match event {
        Event::Bad(line, cause) => say(format_args!("error: {source}, line {line}: {cause}")),
        Event::Unfinished(line) => say(format_args!("{source}, line {line}: left unsolved")),
        Event::Warning(warning) => warn(warning),
        Event::Progress(_) => take_over(),
    }
}

fn tally(report: &Report) -> String {
    format!("{} graphs seen, {} kept", HumanCount(report.graphs), HumanCount(report.matches))
}

pub fn conclude(report: &Report, stored: bool) -> Exit {
    let graphs = |number| count(number as usize, "graph");
    if report.undefined > 0 {
        let causes = "inf - inf, 0 * inf, a division by zero or an overflow";
        warn(format_args!(
            "{} left out, for which --where meets {causes}",
            graphs(report.undefined)
        ));
    }
    if report.bad > 0 {
        say(format_args!("{} passed over.", count(report.bad as usize, "bad line")));
    }
    let reason = match report.stop {
        Some(stop) => stopped_by(stop).to_owned(),
        None if report.unfinished > 0 => {
            format!("The row limit left {} unsolved", graphs(report.unfinished))
        }
        None => return if report.bad > 0 { Exit::BadInput } else { Exit::Done },
    };
    let advice = if stored { "Feeding the same stream again continues." } else { NOT_KEPT };
    unfinished(format_args!("{reason}: {}. {advice}", tally(report)))
}
