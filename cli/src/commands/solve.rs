//! `solve`: the values of one position.

use std::path::PathBuf;

use clap::Args;
use mbd_graphs::Files;
use mbd_runner::{Error, Plan, Settings, Sweep};

use crate::exit::Exit;
use crate::options::{InputArgs, RuleArgs, SearchArgs};
use crate::run;

const EXAMPLES: &str = "\
Examples:
  mbd solve ladder:13 --first dominator
  mbd solve W:6 --staller v2 --format json
  mbd solve 'union(ladder:5,X:6)' --skip must
  mbd solve cycle:8 --game total --bias 2:1
  mbd solve petersen:5,2 --game resolving --first spoiler
  mbd solve grid:5x5 --at-most 10
  mbd solve network.edges --count none
  mbd solve ladder:13 --certificate ladder13.cert
  mbd solve prism:5 --lean prism5
  mbd solve ladder:6 --method retrograde";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct SolveArgs {
    /// A graph, such as ladder:13, 'copies(2,ladder:5)' or g6:DzG; a file; or - for standard input
    pub graph: String,
    /// Write one file that proves every value printed
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,
    /// Put a Lean project in this folder, in which `lake build` proves every value printed
    #[arg(long, value_name = "DIR")]
    pub lean: Option<PathBuf>,
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

impl SolveArgs {
    pub fn request(&self) -> Result<Sweep, Error> {
        let variants = self.rules.variant()?.into();
        Ok(Sweep { variants, ..self.search.request(vec![self.graph.clone()], self.input)?.0 })
    }
}

pub fn solve(args: &SolveArgs) -> Result<Exit, Error> {
    let plan = Plan::single(args.request()?)?;
    let settings = args.search.store.settings(&args.search.run, "solve")?;
    let settings = Settings { certificate: args.certificate.clone(), ..settings };
    run::domination(&plan, &settings, args.lean.as_deref(), args.search.run.format, Files::none())
}
