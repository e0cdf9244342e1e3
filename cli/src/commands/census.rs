//! `census`: its options and its closing words.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::HumanCount;
use mbd_engine::Variant;
use mbd_graphs::graph6::Decoder;
use mbd_prose::phrases::count;
use mbd_report::census_rows::Rows;
use mbd_report::format::Format;
use mbd_report::{census_summary, wording};
use mbd_runner::census::{self, Census, Event, Report, Shard, Show, Wanted};
use mbd_runner::{Error, Settings};

use crate::exit::{Exit, unfinished};
use crate::message::{say, warn};
use crate::options::{FIRSTS, First, RuleArgs, RunArgs, StoreArgs, formats, input, who};
use crate::output::Pace;
use crate::stopping::{NOT_KEPT, stopped_by, take_over};

const EXAMPLES: &str = "\
Examples:
  nauty-geng -c 9 | mbd census --summary
  nauty-geng -c 10 | mbd census --where 'gmb > gamma + 1' --format graph6
  nauty-geng -c 8 | mbd census --where 'bipartite && gmb == matching' --show 'girth,n/2' --verify
  nauty-geng -c 8 | mbd census --where 'finite(gmb) && min_edge(gmb) > gmb'
  mbd census graphs.g6 --shard 0/4 --store part0 --format csv";

const FORMATS: &[&str] = &["text", "json", "csv", "graph6"];
/// How much of a file is read ahead, and the widest column of graphs that this may lead to.
const PREVIEW: (u64, usize) = (1 << 16, 80);

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("format", |format| format.value_parser(formats(FORMATS))))]
#[command(mut_arg("store", |store| store.help("Keep results here, and skip those kept before")))]
pub struct CensusArgs {
    /// The graphs, in any format that holds several, and perhaps gzipped
    #[arg(default_value = "-")]
    pub file: PathBuf,
    #[command(flatten)]
    pub input: input::InputArgs,
    /// Keep the graphs that satisfy this. Names: n, m, mindeg, maxdeg, leaves, girth, diameter,
    /// matching, alpha, gamma, gamma_t, bipartite, connected, gmb, gmb_s, gsmb, gsmb_s (_s: Staller
    /// starts), gmbt, gmbr, dominator_bias(b), staller_bias(a) (these four with _s too),
    /// min_edge(x), max_edge(x), min_vertex(x), max_vertex(x), min_dominated(x), max_dominated(x),
    /// inf, finite(x), floor(x), ceil(x), log2(x), min(x,y), max(x,y), x^y
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    pub condition: Option<String>,
    /// Add a column for each of these expressions [default: in text rows, the names in --where]
    #[arg(long, value_name = "EXPR,...", allow_hyphen_values = true)]
    show: Option<String>,
    /// Make, check and keep a certificate of the matches' values, in a new file such as census.cert
    #[arg(long)]
    pub verify: bool,
    /// The same, in this file
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,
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

pub fn request(args: &CensusArgs) -> Result<(Census, Show), Error> {
    let wanted = match (args.summary, args.run.format) {
        (true, Format::Graph6) => return Err(Error::about("--summary", "it has no graph6 form")),
        (true, _) => Wanted::Summary,
        (false, Format::Graph6) => Wanted::Graphs,
        (false, Format::Text) => Wanted::Values,
        (false, _) => Wanted::Rows,
    };
    args.store.refuse_idle_size("census")?;
    wording::admit(wording::names(), false)?;
    let Variant { game, rules } = args.rules.variant()?;
    let census = Census {
        game,
        rules,
        firsts: args.first.unwrap_or_default().players(),
        method: args.run.method.unwrap_or_default(),
        filter: args.condition.as_deref().map(str::parse).transpose()?,
        wanted,
        shard: args.shard,
        max_matches: args.max_matches.map(NonZeroU64::get),
    };
    let show = match &args.show {
        Some(list) => list.parse()?,
        None if wanted == Wanted::Values => Show::of_filter(&census),
        None => Show::default(),
    };
    Ok((census, show))
}

/// An empty file that holds a name for a certificate, and goes if it is never filled.
struct Reserved(PathBuf);

impl Reserved {
    /// The first free one of `census.cert`, `census-2.cert`, and so on.
    fn new() -> Result<Self, Error> {
        let (mut path, mut number) = (PathBuf::from("census.cert"), 1);
        while let Err(cause) = File::create_new(&path) {
            if cause.kind() != ErrorKind::AlreadyExists {
                return Err(Error::unwritable(&path, cause));
            }
            number += 1;
            path = format!("census-{number}.cert").into();
        }
        Ok(Self(path))
    }
}

impl Drop for Reserved {
    fn drop(&mut self) {
        if fs::metadata(&self.0).is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.0);
        }
    }
}

/// The longest graph6 string that opens a line near a file's start. A stream cannot be read twice.
pub fn graph_width(path: &Path) -> Option<usize> {
    let (mut start, mut decoder, mut graph6) = (Vec::new(), Decoder::default(), Vec::new());
    let path = Some(path).filter(|path| !input::is_stdin(path) && path.is_file())?;
    File::open(path).ok()?.take(PREVIEW.0).read_to_end(&mut start).ok()?;
    let widths = start.split(|&byte| byte == b'\n').filter_map(|line| {
        let (order, word) = (decoder.order(), line.split(|&byte| byte == b' ').next()?);
        if decoder.decode(word).is_ok() && decoder.order() != order {
            graph6.clear();
            decoder.encode(&mut graph6);
        }
        Some(graph6.len()).filter(|&width| width <= PREVIEW.1)
    });
    widths.max()
}

pub fn census(args: CensusArgs) -> Result<Exit, Error> {
    let (format, (request, show)) = (args.run.format, request(&args)?);
    let source = input::source(&args.file);
    let input = input::stream(&args.file, args.input)?;
    let reserved = (args.verify && args.certificate.is_none()).then(Reserved::new).transpose()?;
    let certificate = args.certificate.or(reserved.as_ref().map(|name| name.0.clone()));
    let settings = args.run.settings(args.store.store, args.store.store_size);
    let settings = Settings { certificate, ..settings };

    let rows = Rows::new(format, &request, &show);
    let (began, mut pace, source) =
        (Instant::now(), Pace(Duration::from_secs(10)), source.display());
    let mut observe = |event: Event| match event {
        Event::Progress(report) if pace.is_due(began.elapsed()) => say(tally(report)),
        event => tell(&source, event),
    };
    let render = |found: &census::Found, out: &mut Vec<u8>| rows.render(found, out);
    let run = |output: &mut dyn Write| {
        census::run((&request, &show), &settings, input, &render, output, &mut observe)
    };
    let report = if args.summary {
        let report = run(&mut io::sink())?;
        crate::message::show(census_summary::written(format, (&request, &show), &report))?;
        report
    } else {
        let width = (format == Format::Text).then(|| graph_width(&args.file)).flatten();
        rows.print((io::stdout().lock(), width.unwrap_or(0)), run)?
    };
    if let Some(path) = &settings.certificate {
        let has_claims = fs::metadata(path).is_ok_and(|file| file.len() > 0);
        let which = if report.uncertified > 0 { "other matches" } else { "matches" };
        match report.matches > report.uncertified && has_claims {
            true => say(format_args!("The {which}' values are certified in {}.", path.display())),
            false => say("No match was certified."),
        }
    }
    Ok(conclude(&report, settings.store.is_some()))
}

/// Passes on what happens to the graphs that come from `source`.
pub fn tell(source: impl Display, event: Event) {
    match event {
        Event::Bad(line, cause) => say(format_args!("error: {source}, line {line}: {cause}")),
        Event::Unfinished(line) => say(format_args!("{source}, line {line}: left unsolved")),
        Event::Uncertified(line) => say(format_args!("{source}, line {line}: not certified")),
        Event::Warning(warning) => warn(warning),
        Event::Progress(_) => take_over(),
    }
}

fn tally(report: &Report) -> String {
    let graphs = if report.graphs == 1 { "graph" } else { "graphs" };
    format!("{} {graphs} read, {} matched", HumanCount(report.graphs), HumanCount(report.matches))
}

pub fn conclude(report: &Report, stored: bool) -> Exit {
    let graphs = |number| count(number as usize, "graph");
    if report.undefined > 0 {
        let causes = "an undefined value (such as inf - inf, 1/0 or log2(0)), an overflow of 64 \
                      bits, or irrational numbers too close to compare";
        let left_out = graphs(report.undefined);
        warn(format_args!("{left_out} left out, for which --where meets {causes}"));
    }
    if report.bad > 0 {
        say(format_args!("{} passed over.", count(report.bad as usize, "bad line")));
    }
    let reason = match report.stop {
        Some(stop) => stopped_by(stop).to_owned(),
        None if report.unfinished > 0 => {
            format!("The row limit left {} unfinished", graphs(report.unfinished))
        }
        None => {
            say(format_args!("{}.", tally(report)));
            return if report.bad > 0 { Exit::BadInput } else { Exit::Done };
        }
    };
    let advice = if stored { "Feeding the same stream again continues." } else { NOT_KEPT };
    unfinished(format_args!("{reason}: {}. {advice}", tally(report)))
}
