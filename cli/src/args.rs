//! The list of commands, and which function runs each.

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};
use mbd_runner::Error;

use crate::commands::cluster::Splittable;
use crate::commands::percolation::PercolationCommand;
use crate::commands::{
    census, check, cluster, explain, export, help, percolation, play, prove, reproduce, resume,
    solve, status, store, sweep, unroll,
};
use crate::exit::Exit;

const OVERVIEW: &str = "\
Examples:
  mbd solve ladder:13             both values of one graph, with best first moves
  mbd sweep ladder:1..24          a table and its thresholds, kept in ./mbd-store
  mbd resume                      carry on after Ctrl-C or a reboot
  mbd prove path:n                a theorem for every n
  mbd export --format latex       the stored table, for a paper

Exit status:
  0 done, 1 rejected or in disagreement, 2 bad input, 3 stopped or unsolved, 4 unusable store";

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
    Solve(solve::SolveArgs),
    /// A table over ranges of graphs, and the thresholds in it
    Sweep(sweep::SweepArgs),
    /// Continue a store's unfinished sweeps, with their rules but not their limits
    Resume(resume::ResumeArgs),
    /// Prove a family's values for every n, by induction
    Prove(prove::ProveArgs),
    /// Solve a stream of graphs, and filter or count them
    Census(census::CensusArgs),
    /// Split work into units for Slurm or GNU parallel, and collect their results
    #[command(subcommand, after_help = cluster::EXAMPLES)]
    Cluster(cluster::ClusterCommand),
    /// The value of every opening and a line of best play, as text or as a figure
    Explain(explain::ExplainArgs),
    /// Play either side against the solver
    Play(play::PlayArgs),
    /// The percolation game on the square lattice
    #[command(subcommand)]
    Percolation(PercolationCommand),
    /// Test the statements of a paper, one by one
    Reproduce(reproduce::ReproduceArgs),
    /// Show a store's progress, also while a sweep writes to it
    Status(status::StatusArgs),
    /// Print a store's rows as a table or as data
    Export(export::ExportArgs),
    /// Check certificates or bundles without the solver, and print what they prove
    Check(check::CheckArgs),
    /// Turn a theorem's certificate into an ordinary one for one n
    Unroll(unroll::UnrollArgs),
    /// Verify, merge or compact stores
    #[command(subcommand)]
    Store(store::StoreCommand),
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

impl Command {
    pub fn run(self) -> Result<Exit, Error> {
        match self {
            Self::Solve(args) => solve::solve(&args),
            Self::Sweep(args) => sweep::sweep(&args),
            Self::Resume(args) => resume::resume(&args),
            Self::Prove(args) => prove::prove(&args),
            Self::Unroll(args) => unroll::unroll(&args),
            Self::Reproduce(args) => reproduce::reproduce(&args),
            Self::Census(args) => census::census(args),
            Self::Cluster(command) => cluster::cluster(command, splittable),
            Self::Explain(args) => explain::explain(args),
            Self::Play(args) => play::play(args),
            Self::Percolation(command) => percolation::percolation(command),
            Self::Status(args) => status::status(&args),
            Self::Store(command) => store::store(command),
            Self::Check(args) => check::check(&args),
            Self::Completions { shell } => help::completions(Cli::command(), shell),
            Self::Man { command } => help::man(Cli::command(), command.as_deref()),
            Self::Export(args) => export::export(args),
        }
    }
}

/// Parses the command given to `cluster plan`. `None` if it cannot be split into units.
fn splittable(words: &[OsString]) -> Option<Splittable> {
    Some(match Cli::parse_from([&["mbd".into()], words].concat()).command {
        Command::Census(args) => Splittable::Census(args),
        Command::Solve(args) => Splittable::Solve(args),
        Command::Sweep(args) => Splittable::Sweep(args),
        Command::Percolation(PercolationCommand::Solve(args)) => Splittable::Percolation(args),
        _ => return None,
    })
}
