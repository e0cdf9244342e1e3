//! `percolation solve`: the round in which Breaker wins under best play.

use std::path::PathBuf;

use clap::Args;
use mbd_percolation::{Kind, MAX_ROUNDS};
use mbd_runner::percolation::Request;
use mbd_runner::{Error, Settings};

use crate::exit::Exit;
use crate::options::{RunArgs, StoreArgs};
use crate::run;

const EXAMPLES: &str = "\
Examples:
  mbd percolation solve --bias 1:2 --boost 0..2
  mbd percolation solve --bias 2:5 --certificate proof.cert
  mbd percolation solve --bias 1:2..6 --limited --verify --store runs
  mbd percolation solve --bias 2:3 --max-rounds 6";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("method", |method| method.hide(true)))]
pub struct SolveArgs {
    /// The edges that Maker and Breaker claim a round; either may be a range, as in 1:2..6
    #[arg(long, value_name = "M:B", allow_hyphen_values = true)]
    bias: String,
    /// Maker's extra edges in the first round, or a range
    #[arg(long, value_name = "C", default_value = "0", allow_negative_numbers = true)]
    boost: String,
    /// Maker's edges stay connected to the origin, and she may save edges for later
    #[arg(long, conflicts_with = "box_limited")]
    limited: bool,
    /// The same, with box-connected in place of connected
    #[arg(long)]
    box_limited: bool,
    /// Leave a game as bounded once Maker is proven to survive this many rounds
    #[arg(long, value_name = "K", default_value_t = MAX_ROUNDS)]
    max_rounds: u32,
    /// Write a file that proves the bounds printed, for one game
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,
    /// Make and check a certificate for every row, and keep it in the store
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub store: StoreArgs,
}

impl SolveArgs {
    pub fn request(&self) -> Result<Request, Error> {
        if self.run.method.is_some() {
            return Err(Error::about("--method", "the percolation game has only one"));
        }
        let game = match (self.limited, self.box_limited) {
            (true, _) => Kind::Limited,
            (_, true) => Kind::BoxLimited,
            _ => Kind::Percolation,
        };
        let (bias, boost) = (self.bias.clone(), self.boost.clone());
        Ok(Request { bias, boost, game, max_rounds: self.max_rounds, verify: self.verify })
    }
}

pub fn solve(args: SolveArgs) -> Result<Exit, Error> {
    let request = args.request()?;
    let settings =
        Settings { certificate: args.certificate, ..args.store.settings(&args.run, "solve")? };
    run::percolation(Some(&request), &request.tasks()?, &settings, args.run.format)
}
