//! `prove`: the values of a family of strips for every n.

use std::path::PathBuf;

use clap::{Arg, Args};
use indicatif::HumanCount;
use itertools::Itertools;
use mbd_engine::{Stop, Strip, StripProblem};
use mbd_prose::Statement;
use mbd_report::format::Format;
use mbd_report::proving::{Proving, pose};
use mbd_report::{theorem, wording};
use mbd_runner::theorems::Proved;
use mbd_runner::{Error, Settings};

use crate::exit::{Exit, unfinished};
use crate::message::{say, show, warn};
use crate::options::{InputArgs, LimitArgs, RuleArgs, StartArgs, StoreArgs, basic_formats};
use crate::output::activity;
use crate::stopping::{NOT_KEPT, stopped_by, take_over};

const EXAMPLES: &str = "\
A vertex near the far end is written with n, as in un or vn-1. The exit status is 0 if the value is
proved for every n, and 3 if some of it is only bounded or conjectured.

Examples:
  mbd prove path:n
  mbd prove ladder:n --certificate ladder.cert --write-up ladder.tex
  mbd prove cycle:n --bundle for-referee
  mbd prove tadpole:5,n --lean tadpoles
  mbd prove prism:n --game total --first staller
  mbd prove grid:3xn --count none
  mbd prove path:n --count staller
  mbd prove spider:2,2,2,n
  mbd prove ladder:n --staller u1,vn --time-limit 10m --store work
  mbd prove 'strip(column.edges,n)' --format json";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_args(fit_help))]
pub struct ProveArgs {
    /// A strip with n for one number, such as ladder:n, tadpole:5,n or 'ring(column.edges,n)'
    family: String,
    /// Write one file that proves all that is printed, but for conjectures
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Write the proof for people to read, as LaTeX (.tex) or Markdown (.md)
    #[arg(long, value_name = "FILE")]
    write_up: Option<PathBuf>,
    /// Put the statement, the write-up, the certificate and a stand-alone checker in this folder
    #[arg(long, value_name = "DIR")]
    bundle: Option<PathBuf>,
    /// Put a Lean project in this folder, in which `lake build` proves the statement
    #[arg(long, value_name = "DIR")]
    lean: Option<PathBuf>,
    /// How to print the statement
    #[arg(long, default_value = "text", value_parser = basic_formats())]
    format: Format,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    start: StartArgs,
    #[command(flatten, next_help_heading = "Running")]
    limits: LimitArgs,
    #[command(flatten)]
    store: StoreArgs,
    // These options of `solve` have no use here. They are taken only to say why.
    #[arg(long, hide = true)]
    method: Option<String>,
    #[arg(long, hide = true)]
    row_limit: Option<String>,
}

/// Leaves out of the help the rules that have no proofs for every n.
fn fit_help(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "store" => {
            arg.help("Keep the prover's work here, so that the same command goes on from it")
        }
        "no_store" | "bias" | "skip" => arg.hide(true),
        "count" => arg
            .help("Whose moves are minimised: dominator, staller, or none for the winner alone")
            .hide_possible_values(true),
        _ => arg,
    }
}

impl ProveArgs {
    fn problem(&self) -> Result<StripProblem, Error> {
        let refuse = |why| Err(Error::Input(format!("prove does not take {why}")));
        if self.method.as_ref().is_some_and(|method| method != "auto") {
            return refuse("--method: it needs the tuned search, and checks what that finds");
        } else if self.row_limit.is_some() {
            return refuse("--row-limit: it has no rows; use --time-limit");
        }
        self.store.refuse_idle_size("prove")?;
        let strip = self.input.read(|files| Strip::parse_in(&self.family, files))?;
        wording::admit(wording::names(), false)?;
        let firsts = self.start.first.unwrap_or_default().players();
        pose(strip, &self.start.marks(), self.rules.variant()?, firsts)
    }
}

pub fn prove(args: &ProveArgs) -> Result<Exit, Error> {
    let problem = args.problem()?;
    let family = problem.strip.to_string();
    let files = [&args.certificate, &args.write_up, &args.bundle, &args.lean].map(Option::as_deref);
    let StoreArgs { ref store, store_size, .. } = args.store;
    let settings = Settings { store: store.clone(), store_size, ..args.limits.settings() };
    let proving = Proving::new(problem, &settings, files, "--certificate and --write-up")?;
    take_over();
    let prove = |report: &(dyn Fn(_) + Sync)| proving.prove(report, &mut |warning| warn(warning));
    let (Proved { found, kept }, statements) = activity::showing(&family, prove)??;
    if store.is_some() {
        say(format_args!("This run searched {} nodes.", HumanCount(found.nodes)));
    }

    // The statement is printed whatever became of the files.
    let written = proving.write(&found, &statements, &mut |kept| warn(kept));
    if found.certificate.is_none() {
        for path in files.into_iter().flatten() {
            say(format_args!("Nothing is proved, so {} is not written.", path.display()));
        }
    }
    let printed = show(theorem::written(args.format, &statements));
    written.and(kept)?;
    // After a signal, the terminal may be gone.
    if proving.limits.reached() != Some(Stop::Signal) {
        printed?;
    }

    if statements.iter().all(Statement::is_proved) {
        return Ok(Exit::Done);
    }
    let obstacle = found.obstacle.map(|why| format!("No induction is attempted: {why}."));
    let stop = match proving.limits.reached() {
        Some(stop) => Some(stopped_by(stop)),
        None => obstacle.is_none().then_some("The prover has run out of things to try"),
    };
    let stop = stop.map(|why| format!("{why}, before the value was proved for every n."));
    let next = proving.limits.reached().map(|_| match store {
        Some(_) => "The same command goes on from here.".to_owned(),
        None => NOT_KEPT.to_owned(),
    });
    Ok(unfinished(obstacle.into_iter().chain(stop).chain(next).join(" ")))
}
