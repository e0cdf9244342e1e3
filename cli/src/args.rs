//! The commands and options, with their help.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::input::InputArgs;
use crate::output::Format;
use crate::rule_args::{RuleArgs, RuleLists, StartArgs};
use crate::run_args::{DEFAULT_STORE, RunArgs, StoreArgs, size};
use crate::stopping::TimeLimit;

const OVERVIEW: &str = "\
Examples:
  mbd solve ladder:13             both values of one graph, with best first moves
  mbd sweep ladder:1..24          a table and its thresholds, kept in ./mbd-store
  mbd resume                      carry on after Ctrl-C or a reboot
  mbd export --format latex       the stored table, for a paper

Exit status:
  0 done, 1 rejected or in disagreement, 2 bad input, 3 stopped or unsolved, 4 unusable store";
const SOLVE: &str = "\
Examples:
  mbd solve ladder:13 --first dominator
  mbd solve W:6 --staller v2 --format json
  mbd solve 'union(ladder:5,X:6)' --skip must
  mbd solve cycle:8 --game total --bias 2:1
  mbd solve network.edges --count none
  mbd solve ladder:13 --certificate ladder13.cert
  mbd solve ladder:6 --method retrograde";
const SWEEP: &str = "\
Every combination of the lists is run. The defaults are
--game domination --count dominator --bias 1:1 --skip none.

Examples:
  mbd sweep ladder:1..24
  mbd sweep ladder:1..24 --verify
  mbd sweep X:1..14 Z:1..14 --skip none,must --format csv
  mbd sweep path:1..15 --count dominator,staller --bias 1:1,1:2
  mbd sweep 'copies(1..3,ladder:1..13)' --no-store
  mbd sweep ladder:1.. --time-limit 8h --row-limit 1h";
const RESUME: &str = "\
Examples:
  mbd resume
  mbd resume --store runs/ladders --time-limit 8h";
const CHECK: &str = "\
Examples:
  mbd solve ladder:13 --certificate ladder13.cert && mbd check ladder13.cert
  mbd export --bundle for-referee && mbd check for-referee";
const EXPORT: &str = "\
The options for rules are filters: one that is left out allows all that the store has.

Examples:
  mbd export --format csv > all.csv
  mbd export ladder:1..24 --skip none --format latex
  mbd export percolation --format markdown";

/// Exact values of the Maker-Breaker domination game.
///
/// Dominator and Staller claim vertices in turn. The value is the number of moves that Dominator
/// needs to dominate the graph under best play, or inf if Staller can prevent it.
#[derive(Parser)]
#[command(name = "mbd", version, after_help = OVERVIEW, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// The values of one position, with a best first move
    #[command(after_help = SOLVE)]
    Solve(SolveArgs),
    /// A table over ranges of graphs, and the thresholds in it
    #[command(after_help = SWEEP)]
    Sweep(SweepArgs),
    /// Continue a store's unfinished sweeps, with their rules but not their limits
    #[command(after_help = RESUME)]
    Resume(ResumeArgs),
    /// Solve a stream of graphs, and filter or count them
    Census(crate::census::CensusArgs),
    /// Split work into units for Slurm or GNU parallel, and collect their results
    #[command(subcommand, after_help = crate::cluster::EXAMPLES)]
    Cluster(crate::cluster::ClusterCommand),
    /// The value of every opening and a line of best play, as text or as a figure
    Explain(crate::explain::ExplainArgs),
    /// Play either side against the solver
    Play(crate::play::PlayArgs),
    /// The percolation game on the square lattice
    #[command(subcommand)]
    Percolation(crate::percolation::PercolationCommand),
    /// Test the statements of a paper, one by one
    Reproduce(crate::reproduce::ReproduceArgs),
    /// Show a store's progress, also while a sweep writes to it
    Status(StatusArgs),
    /// Print a store's rows as a table or as data
    #[command(after_help = EXPORT)]
    Export(ExportArgs),
    /// Check certificates or bundles without the solver, and print what they prove
    #[command(after_help = CHECK)]
    Check(CheckArgs),
    /// Verify, merge or compact stores
    #[command(subcommand)]
    Store(crate::store::StoreCommand),
    /// Print a script that completes commands and options in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print a manual page, in roff
    Man {
        /// The command whose page to print [default: the overview]
        command: Option<String>,
    },
}

#[derive(Args)]
pub struct SolveArgs {
    /// A graph, such as ladder:13, 'copies(2,ladder:5)' or g6:DzG; a file; or - for standard input
    pub graph: String,
    /// Write one file that proves every value printed
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Args)]
pub struct SweepArgs {
    /// Graphs in which any number may be a range: 1..24, 2..20..2, or 1.. without an end
    #[arg(required = true, value_name = "GRAPH")]
    pub graphs: Vec<String>,
    /// Make, check and keep a certificate for every row, those solved earlier too
    #[arg(long)]
    pub verify: bool,
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub rules: RuleLists,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Args)]
pub struct SearchArgs {
    #[command(flatten)]
    pub start: StartArgs,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub store: StoreArgs,
}

#[derive(Args)]
pub struct ResumeArgs {
    /// The store to continue
    #[arg(long, value_name = "DIR", default_value = DEFAULT_STORE)]
    pub store: PathBuf,
    /// The most that the store may take on disk, such as 20G
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub store_size: Option<u64>,
    #[command(flatten)]
    pub run: RunArgs,
}

#[derive(Args)]
pub struct CheckArgs {
    /// Certificate files, or the folders of bundles
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub limit: TimeLimit,
    /// How to print the rows
    #[arg(long, default_value = "text", value_parser = Format::basic())]
    pub format: Format,
}

#[derive(Args)]
pub struct StatusArgs {
    /// The store to read
    #[arg(long, value_name = "DIR", default_value = DEFAULT_STORE)]
    pub store: PathBuf,
    /// How to print the status
    #[arg(long, default_value = "text", value_parser = Format::basic())]
    pub format: Format,
    #[command(flatten)]
    _time_limit: TimeLimit,
}

#[derive(Args)]
pub struct ExportArgs {
    /// Only these graphs, whose numbers may be ranges, or `percolation` for that game [default: all]
    #[arg(value_name = "GRAPH")]
    pub graphs: Vec<String>,
    /// The store to read
    #[arg(long, value_name = "DIR", default_value = DEFAULT_STORE)]
    pub store: PathBuf,
    /// How to print the rows
    #[arg(long, default_value = "text")]
    pub format: Format,
    /// Only rows with a checked certificate
    #[arg(long)]
    pub verified_only: bool,
    /// Put those rows, their certificates and a stand-alone checker in this folder
    #[arg(long, value_name = "DIR")]
    pub bundle: Option<PathBuf>,
    #[command(flatten)]
    _time_limit: TimeLimit,
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub rules: RuleLists,
    #[command(flatten)]
    pub start: StartArgs,
}
