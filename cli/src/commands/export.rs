//! `export`: a store's rows, without solving any.

use std::path::PathBuf;

use clap::Args;
use mbd_percolation::Game;
use mbd_runner::percolation::name;
use mbd_runner::{Error, Export, Selection};

use crate::exit::{Exit, unfinished};
use crate::message::{count, say};
use crate::options::{DEFAULT_STORE, First, InputArgs, RuleLists, StartArgs, read_store};
use crate::output::{self, Detail, Format};
use crate::stopping::TimeLimit;

/// How many of the unsolved rows the closing message names.
const NAMED: usize = 5;
/// The argument that selects the percolation game's rows.
const PERCOLATION: &str = "percolation";

const EXAMPLES: &str = "\
The options for rules are filters: one that is left out allows all that the store has.

Examples:
  mbd export --format csv > all.csv
  mbd export ladder:1..24 --skip none --format latex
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
    /// How to print the rows
    #[arg(long, default_value = "text")]
    #[arg(value_parser = Format::among(&["text", "json", "csv", "markdown", "latex", "svg"]))]
    format: Format,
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

pub fn export(args: ExportArgs) -> Result<Exit, Error> {
    let (named_games, graphs): (Vec<_>, Vec<_>) =
        args.graphs.into_iter().partition(|name| name.eq_ignore_ascii_case(PERCOLATION));
    let selection = Selection {
        graphs,
        firsts: args.start.first.map(First::players).unwrap_or_default(),
        variants: args.rules.variants(),
        input_format: None,
        marks: args.start.marks(),
    };
    let archive = read_store(&args.store)?;
    let Export { mut rows, missing } = match named_games.is_empty() || !selection.graphs.is_empty()
    {
        true => args.input.read(|files| archive.export_in(&selection, files))?,
        false => Export::default(),
    };
    let allows_games = !named_games.is_empty() || allows_percolation(&selection);
    let biases = selection.variants.biases.iter().map(|b| [b.dominator, b.staller]);
    let biases: Vec<_> = biases.map(|pair| pair.map(|side| u32::from(side.get()))).collect();
    let wanted = |&game: &Game| {
        allows_games && (biases.is_empty() || biases.contains(&[game.maker, game.breaker]))
    };
    let mut games: Vec<_> =
        archive.percolation().rows().filter(|row| wanted(&row.game)).cloned().collect();

    let bounded = rows.iter().filter(|row| row.value().is_none());
    let mut unsolved: Vec<_> = bounded.map(|row| row.question.to_string()).chain(missing).collect();
    let bounded = games.iter().filter(|row| row.value().is_none()).map(|row| row.game);
    unsolved.extend(bounded.chain(archive.percolation().missing()?).filter(wanted).map(name));
    if args.verified_only || args.bundle.is_some() {
        let left_out = rows.extract_if(.., |row| row.answer.proof.is_none()).count()
            + games.extract_if(.., |row| row.proof.is_none()).count();
        if left_out > 0 {
            say(format_args!("Left out {} without a certificate.", count(left_out, "row")));
        }
        // Unless graphs are named, only certified rows were asked for.
        unsolved.retain(|_| !selection.graphs.is_empty());
    }
    if let Some(dir) = &args.bundle {
        crate::bundle::write(dir, &args.store, &rows, &games)?;
    }
    // One CSV header or one chart cannot serve both games.
    if matches!(args.format, Format::Csv | Format::Svg) && !rows.is_empty() && !games.is_empty() {
        let apart = count(std::mem::take(&mut games).len(), "percolation row");
        say(format_args!("Not printed here: {apart}. Use `mbd export {PERCOLATION}`."));
    }
    output::print(args.format, Detail::Values, &rows, &games)?;

    if !unsolved.is_empty() {
        let named = unsolved[..unsolved.len().min(NAMED)].join("; ");
        let more = if unsolved.len() > NAMED { "; ..." } else { "" };
        let rows = count(unsolved.len(), "row");
        return Ok(unfinished(format_args!("Unsolved ({rows}): {named}{more}")));
    }
    if rows.is_empty() && games.is_empty() {
        say("The store has no such rows.");
    }
    Ok(Exit::Done)
}
