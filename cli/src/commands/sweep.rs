//! `sweep`: a table over ranges of graphs and lists of rules.

use clap::Args;
use mbd_graphs::Files;
use mbd_runner::{Error, Plan, Sweep};

use crate::exit::Exit;
use crate::message::say;
use crate::options::{DEFAULT_STORE, InputArgs, RuleLists, SearchArgs};
use crate::run;

const EXAMPLES: &str = "\
Every combination of the lists is run. The defaults are
--game domination --count dominator --bias 1:1 --skip none.

Examples:
  mbd sweep ladder:1..24
  mbd sweep ladder:1..24 --verify
  mbd sweep X:1..14 Z:1..14 --skip none,must --format csv
  mbd sweep path:1..15 --count dominator,staller --bias 1:1,1:2
  mbd sweep cycle:3..10 --count none --bias 1..3:1..3
  mbd sweep path:1..15 --show 'dominator_bias_s(1),staller_bias(2)'
  mbd sweep 'copies(1..3,ladder:1..13)' --no-store
  mbd sweep mobius:2..12 'ring(column.edges,3..8)'
  mbd sweep mobius{3..12}.edges
  mbd sweep spider:2..8..2^4
  mbd sweep family.g6
  mbd sweep ladder:1.. --time-limit 8h --row-limit 1h";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct SweepArgs {
    /// Graphs in which any number may be a range: 1..24, 2..20..2, or 1.. without an end.
    /// 1..4^3 is three numbers from 1..4 in rising order.
    /// Files whose paths differ in a number form a series, and so do the graphs of one file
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

impl SweepArgs {
    pub fn request(&self) -> Result<(Sweep, Files), Error> {
        mbd_report::wording::admit_games(&self.rules.variants().games)?;
        let (sweep, files) = self.search.request(self.graphs.clone(), self.input)?;
        Ok((Sweep { variants: self.rules.variants(), verify: self.verify, ..sweep }, files))
    }

    /// Names the combinations of the lists that make no game.
    pub fn say_left_out(&self) {
        for variant in self.rules.variants().refused() {
            say(format_args!("Left out ({variant}): {}.", mbd_core::Error::OwedPass));
        }
    }
}

pub fn sweep(args: &SweepArgs) -> Result<Exit, Error> {
    let (request, files) = args.request()?;
    let plan = Plan::sweep(request)?;
    args.say_left_out();
    let SearchArgs { run, store, .. } = &args.search;
    let dir = (!store.no_store).then(|| store.store.clone().unwrap_or(DEFAULT_STORE.into()));
    run::domination(&plan, &run.settings(dir, store.store_size), None, run.format, files)
}
