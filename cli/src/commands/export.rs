//! `export`: a store's rows, without solving any.

use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use mbd_percolation::Game;
use mbd_prose::phrases::count;
use mbd_report::biases::BiasWriter;
use mbd_report::format::Format;
use mbd_report::pictures::{chart, pgfplots, rounds};
use mbd_report::table::Detail;
use mbd_runner::percolation::{Row as GameRow, name};
use mbd_runner::{BiasRow, BiasThreshold, Error, Export, Selection, Series};

use crate::exit::{Exit, unfinished};
use crate::message::{say, show, warn};
use crate::options::{DEFAULT_STORE, First, InputArgs, RuleLists, StartArgs, formats, read_store};
use crate::output;
use crate::stopping::TimeLimit;

/// How many of the unsolved rows the closing message names.
const NAMED: usize = 5;
/// The argument that selects the percolation game's rows.
const PERCOLATION: &str = "percolation";

const FORMATS: &[&str] = &["text", "json", "csv", "markdown", "latex", "svg", "tikz", "pgfplots"];

const EXAMPLES: &str = "\
The options for rules are filters: one that is left out allows all that the store has.

Examples:
  mbd export --format csv > all.csv
  mbd export ladder:1..24 --skip none --format latex
  mbd export mobius{3..12}.edges --format tikz > chart.tex
  mbd export path:1..15 --show 'staller_bias(2)' --format latex
  mbd export percolation --format markdown";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ExportArgs {
    /// Only these graphs, whose numbers may be ranges, or `percolation` for that game [default: all]
    #[arg(value_name = "GRAPH")]
    graphs: Vec<String>,
    /// The store to read
    #[arg(long, value_name = "DIR", default_value = DEFAULT_STORE)]
    store: PathBuf,
    /// How to print the rows; svg and tikz, which is pgfplots, draw a chart
    #[arg(long, default_value = "text")]
    #[arg(value_parser = formats(FORMATS))]
    format: Format,
    /// Print the formulas that the rows fit in their place, as text, JSON or CSV
    #[arg(long)]
    thresholds: bool,
    /// Print these bias thresholds in place of the rows, as `sweep --show` does
    #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
    #[arg(conflicts_with_all = ["thresholds", "first", "count", "bias"])]
    show: Vec<BiasThreshold>,
    /// Only rows with a checked certificate
    #[arg(long)]
    verified_only: bool,
    /// Put those rows, their certificates and a stand-alone checker in this folder
    #[arg(long, value_name = "DIR")]
    bundle: Option<PathBuf>,
    #[command(flatten)]
    _time_limit: TimeLimit,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    rules: RuleLists,
    #[command(flatten)]
    start: StartArgs,
}

/// Whether the selection names nothing that only the domination game has.
fn allows_percolation(Selection { graphs, firsts, variants, .. }: &Selection) -> bool {
    let rules = variants.games.len() + variants.counts.len() + variants.skips.len();
    graphs.is_empty() && firsts.is_empty() && rules == 0
}

/// The chart of these series or, if there are none, of these games.
fn picture(format: Format, series: &[Series], games: &[GameRow]) -> String {
    match (format, series) {
        (Format::Svg, []) => rounds::chart(games).to_string(),
        (Format::Svg, _) => chart::draw(series).to_string(),
        (_, []) => pgfplots::rounds(games),
        _ => pgfplots::values(series),
    }
}

/// The bias thresholds that follow from the store's games. A bundle gets those on their two sides.
fn export_biases(args: &ExportArgs, selection: &Selection) -> Result<Exit, Error> {
    if matches!(args.format, Format::Svg | Format::Tikz) {
        return Err(Error::about("--show", "bias thresholds have no chart"));
    }
    let archive = read_store(&args.store)?;
    let Export { rows, missing } = args.input.read(|files| archive.export(selection, files))?;
    let words = args.show.iter().copied().unique().collect_vec();
    let mut rows = BiasRow::among(&rows, &words)?;
    let bounded = rows.iter().filter(|row| !row.is_solved()).map(|row| row.position.graph.clone());
    let mut unsolved = bounded.chain(missing).collect_vec();
    if args.verified_only || args.bundle.is_some() {
        say_uncertified(rows.extract_if(.., |row| !row.is_certified()).count());
        unsolved.retain(|_| !selection.graphs.is_empty());
    }
    if let Some(dir) = &args.bundle {
        let sides = rows.iter().flat_map(|row| row.sides.clone()).collect_vec();
        mbd_report::bundle::write(dir, &args.store, &sides, &[], &mut |kept| warn(kept))?;
    }
    let positions = rows.iter().map(|row| row.position.clone()).collect_vec();
    let mut writer = BiasWriter::new(args.format, Detail::Values, &positions, &words);
    rows.iter().try_for_each(|row| show(writer.row(row)))?;
    show(writer.finish())?;
    Ok(ending(&unsolved, rows.is_empty()))
}

fn say_uncertified(rows: usize) {
    if rows > 0 {
        say(format_args!("Left out {} without a certificate.", count(rows, "row")));
    }
}

/// The exit status, with a word on the rows that are unsolved, or on there being none at all.
fn ending(unsolved: &[String], is_empty: bool) -> Exit {
    if !unsolved.is_empty() {
        let named = unsolved[..unsolved.len().min(NAMED)].join("; ");
        let more = if unsolved.len() > NAMED { "; ..." } else { "" };
        let rows = count(unsolved.len(), "row");
        return unfinished(format_args!("Unsolved ({rows}): {named}{more}"));
    }
    if is_empty {
        say("The store has no such rows.");
    }
    Exit::Done
}

pub fn export(args: &ExportArgs) -> Result<Exit, Error> {
    if args.thresholds && !matches!(args.format, Format::Text | Format::Json | Format::Csv) {
        return Err(Error::Input("--thresholds needs --format text, json or csv".to_owned()));
    }
    let (named_games, graphs): (Vec<_>, Vec<_>) =
        args.graphs.iter().cloned().partition(|name| name.eq_ignore_ascii_case(PERCOLATION));
    let mut selection = Selection {
        graphs,
        firsts: args.start.first.map(First::players).unwrap_or_default(),
        variants: args.rules.variants(),
        marks: args.start.marks(),
    };
    if !args.show.is_empty() {
        if !named_games.is_empty() {
            return Err(Error::about("--show", "the percolation game has no such words"));
        }
        selection.variants.counts = vec![mbd_engine::Count::None];
        return export_biases(args, &selection);
    }
    let archive = read_store(&args.store)?;
    let Export { mut rows, missing } = match named_games.is_empty() || !selection.graphs.is_empty()
    {
        true => args.input.read(|files| archive.export(&selection, files))?,
        false => Export::default(),
    };
    let allows_games = !named_games.is_empty() || allows_percolation(&selection);
    let biases = selection.variants.biases.iter().map(|b| [b.dominator, b.staller]);
    let biases: Vec<_> = biases.map(|pair| pair.map(|side| u32::from(side.get()))).collect();
    let wanted = |&game: &Game| {
        allows_games && (biases.is_empty() || biases.contains(&[game.maker, game.breaker]))
    };
    let mut games: Vec<_> = archive.games().filter(|row| wanted(&row.game)).cloned().collect();

    let bounded = rows.iter().filter(|row| row.value().is_none());
    let mut unsolved: Vec<_> = bounded.map(|row| row.question.to_string()).chain(missing).collect();
    let bounded = games.iter().filter(|row| row.value().is_none()).map(|row| row.game);
    unsolved.extend(bounded.chain(archive.missing_games()?).filter(wanted).map(name));
    if args.verified_only || args.bundle.is_some() {
        let left_out = rows.extract_if(.., |row| row.answer.proof.is_none()).count()
            + games.extract_if(.., |row| row.proof.is_none()).count();
        say_uncertified(left_out);
        // Unless graphs are named, only certified rows were asked for.
        unsolved.retain(|_| !selection.graphs.is_empty());
    }
    let is_chart = matches!(args.format, Format::Svg | Format::Tikz);
    let series = if is_chart { chart::charted(&rows, say) } else { Vec::new() };
    let has_rows = if is_chart { !series.is_empty() } else { !rows.is_empty() };
    let is_blank = is_chart && !has_rows && games.is_empty();
    // Rows that are only missing end as they do in any format.
    if is_blank && (unsolved.is_empty() || !rows.is_empty()) {
        let cause = match rows.is_empty() {
            true => "the store has no such rows",
            false => "a chart needs rows that count moves, and whose names differ in a number n",
        };
        return Err(Error::Input(format!("there is nothing to chart: {cause}")));
    }
    if let Some(dir) = &args.bundle {
        mbd_report::bundle::write(dir, &args.store, &rows, &games, &mut |kept| warn(kept))?;
    }
    // One CSV header or one chart cannot serve both games.
    if (is_chart || args.format == Format::Csv) && has_rows && !games.is_empty() {
        let apart = count(std::mem::take(&mut games).len(), "percolation row");
        say(format_args!("Not printed here: {apart}. Use `mbd export {PERCOLATION}`."));
    }
    if is_blank {
        say("There is nothing to chart yet.");
    } else if is_chart {
        show(picture(args.format, &series, &games))?;
        output::print_thresholds(&rows, &[], args.format)?;
    } else if args.thresholds {
        show(mbd_report::theorem::thresholds(args.format, &mbd_runner::thresholds(&rows)))?;
    } else {
        output::print(args.format, Detail::Values, &rows, &games)?;
    }
    Ok(ending(&unsolved, rows.is_empty() && games.is_empty()))
}
