//! `percolation strategy`: one of the paper's strategies against a Maker, and what came of it.

use clap::{Args, Subcommand};
use mbd_percolation::strategy::{Maker, Reading, Strategy, Ties, Trial};
use mbd_prose::phrases::count;
use mbd_report::data::{Data, plain};
use mbd_report::format::Format;
use mbd_report::pictures::lattice;
use mbd_runner::Error;
use serde_json::json;

use crate::exit::{Exit, unfinished};
use crate::message::{show, show_line};
use crate::options::{Choices, formats, spelled};
use crate::stopping::{TimeLimit, stopped_by};

const MAKERS: Choices<Maker> = &[
    (Maker::Random, "Plays at random, and sometimes saves edges"),
    (Maker::Greedy, "Makes for the outside, or for the largest free boundary"),
    (Maker::Exhaustive, "Tries every legal turn, until the first forfeit"),
    (Maker::Hook, "Plays the one game that beats the gates as printed"),
];

#[derive(Args)]
pub struct StrategyArgs {
    #[command(subcommand)]
    strategy: StrategyCommand,
    /// Breaker's opponent
    #[arg(long, global = true, default_value = "greedy", value_parser = spelled(MAKERS, word))]
    maker: Maker,
    /// How many games; for the exhaustive Maker, how many polluted boards
    #[arg(long, global = true, default_value_t = 100)]
    games: u32,
    /// The first game's seed; each later game takes the next
    #[arg(long, global = true, default_value_t = 0)]
    seed: u64,
    /// `svg` draws the first forfeit, or else the longest game
    #[arg(long, global = true, default_value = "text")]
    #[arg(value_parser = formats(&["text", "json", "csv", "svg"]))]
    format: Format,
    #[command(flatten)]
    time_limit: TimeLimit,
}

#[derive(Subcommand)]
enum StrategyCommand {
    /// Strategy 3.3, in the box-limited game: two walls with gates, then a minimum cut
    Gates {
        /// Maker's and Breaker's edges a round
        #[arg(long, value_name = "M:B", value_parser = bias, default_value = "36:71")]
        bias: (u32, u32),
        /// Follow the paper's text, without the repair
        #[arg(long)]
        as_printed: bool,
    },
    /// Strategy 4.5, in the limited game: good edges first, then bad, then awful
    Priority {
        /// Maker's and Breaker's edges a round
        #[arg(long, value_name = "M:B", value_parser = bias, default_value = "1:2")]
        bias: (u32, u32),
        /// Maker's extra edges
        #[arg(long, value_name = "C", default_value_t = 0)]
        boost: u32,
        /// Breaker's tie-breaks against the exhaustive Maker [default: worst]
        #[arg(long, value_parser = ["worst", "best"])]
        ties: Option<String>,
    },
    /// Strategy 5.6, in the (1,1) game on polluted boards: the barrier pairing
    Pairing {
        /// The probability that an edge is open
        #[arg(long, default_value_t = 0.55, allow_negative_numbers = true)]
        p: f64,
        /// A control: Breaker ignores the pairing
        #[arg(long)]
        no_pairing: bool,
    },
}

fn word(maker: &Maker) -> String {
    format!("{maker:?}").to_lowercase()
}

fn bias(text: &str) -> Result<(u32, u32), &'static str> {
    let pair = text.split_once(':').and_then(|(m, b)| m.parse().ok().zip(b.parse().ok()));
    pair.ok_or("expected two whole numbers, as in 36:71")
}

/// The strategy, its name, and which form of it is played.
fn choose(
    command: StrategyCommand,
    maker: Maker,
) -> Result<(Strategy, &'static str, &'static str), Error> {
    Ok(match command {
        StrategyCommand::Gates { bias, as_printed } => {
            let reading = if as_printed { Reading::Printed } else { Reading::Repaired };
            let form = if as_printed { "as printed" } else { "repaired" };
            (Strategy::Gates { bias, reading }, "gates", form)
        }
        StrategyCommand::Priority { bias, boost, ties } => {
            let (ties, form) = match (maker, ties.as_deref()) {
                (Maker::Exhaustive, Some("best")) => (Ties::Best, "best ties"),
                (Maker::Exhaustive, _) => (Ties::Worst, "worst ties"),
                (_, None) => (Ties::Worst, "random ties"),
                _ => return Err(Error::about("--ties", "it needs --maker exhaustive")),
            };
            (Strategy::Priority { bias, boost, ties }, "priority", form)
        }
        StrategyCommand::Pairing { p, no_pairing } => {
            let form = if no_pairing { "switched off" } else { "as printed" };
            (Strategy::Pairing { p, paired: !no_pairing }, "pairing", form)
        }
    })
}

pub fn strategy(args: StrategyArgs) -> Result<Exit, Error> {
    let (maker, opponent) = (args.maker, word(&args.maker));
    let (strategy, name, form) = choose(args.strategy, maker)?;
    let trial = Trial { strategy, maker, games: args.games, seed: args.seed };
    let mut stop = None;
    let stopped = || {
        stop = args.time_limit.stop();
        stop.is_some()
    };
    let summary = trial.run_until(stopped, |_| ()).map_err(|error| Error::about(name, error))?;
    let (seed, worst) = summary.worst.as_ref().expect("a trial has a game");
    let game = strategy.game();
    let bias = format!("{}:{}", game.maker, game.breaker);
    let p = if let Strategy::Pairing { p, .. } = strategy { Some(p) } else { None };
    let row = json!({
        "strategy": name, "form": form, "bias": bias, "boost": game.boost, "p": p,
        "maker": opponent, "seed": args.seed, "games": summary.games,
        "forfeits": summary.forfeits, "worst_rounds": summary.worst_rounds,
        "worst_cut": summary.worst_cut, "skipped": p.map(|_| summary.skipped),
        "worst_seed": seed, "worst_game": lattice::result(worst),
    });
    match args.format {
        Format::Text => {
            for (name, value) in row.as_object().into_iter().flatten().filter(|f| !f.1.is_null()) {
                show_line(format_args!("{:<13} {}", name.replace('_', " "), plain(value, "")))?;
            }
        }
        Format::Svg => {
            let title = format!("Strategy: {name}, {form}. Bias {bias}, {opponent} Maker.");
            show(lattice::draw(worst, &title))?;
        }
        format => show(Data::new(format).object(&row))?,
    }
    let Some(stop) = stop else { return Ok(Exit::Done) };
    let games = count(summary.games as usize, "game");
    Ok(unfinished(format_args!("{}, after {games}.", stopped_by(stop))))
}
