//! The list of commands. Each has a module, with its arguments and its help.

mod census;
mod check;
pub mod cluster;
mod explain;
mod export;
mod percolation;
mod play;
mod prove;
mod reproduce;
mod resume;
mod solve;
mod status;
mod store;
mod sweep;
mod unroll;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{CommandFactory, Parser, Subcommand};
use mbd_runner::Error;

use crate::exit::Exit;
use cluster::plan::{Splittable, plan};
use cluster::{ClusterCommand, carry, collect, submit, work};
use percolation::{PercolationCommand, animals, polluted, strategy};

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
    Cluster(ClusterCommand),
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
            Self::Cluster(ClusterCommand::Plan(args)) => plan(&args, splittable),
            Self::Cluster(ClusterCommand::Work(args)) => work::work(&args),
            Self::Cluster(ClusterCommand::Submit(args)) => submit::submit(&args),
            Self::Cluster(ClusterCommand::Collect(args)) => collect::collect(&args),
            Self::Cluster(ClusterCommand::Carry(args)) => carry::carry(&args),
            Self::Explain(args) => explain::explain(args),
            Self::Play(args) => play::play(args),
            Self::Percolation(PercolationCommand::Solve(args)) => percolation::solve::solve(args),
            Self::Percolation(PercolationCommand::Animals(args)) => animals::animals(&args),
            Self::Percolation(PercolationCommand::Polluted(args)) => polluted::polluted(&args),
            Self::Percolation(PercolationCommand::Strategy(args)) => strategy::strategy(args),
            Self::Status(args) => status::status(&args),
            Self::Store(command) => store::store(command),
            Self::Check(args) => check::check(&args),
            Self::Completions { shell } => completions(shell),
            Self::Man { command } => man(command.as_deref()),
            Self::Export(args) => export::export(&args),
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

fn completions(shell: clap_complete::Shell) -> Result<Exit, Error> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "mbd", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Done)
}

fn man(command: Option<&str>) -> Result<Exit, Error> {
    let mut mbd = Cli::command().disable_help_subcommand(true);
    mbd.build();
    let unknown = |name| Error::about(name, "no such command; `mbd --help` lists them");
    let page = command.map_or(Ok(&mbd), |name| mbd.find_subcommand(name).ok_or(unknown(name)))?;
    clap_mangen::Man::new(page.clone()).render(&mut io::stdout())?;
    Ok(Exit::Done)
}
