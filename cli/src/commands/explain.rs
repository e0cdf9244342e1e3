//! `explain`: the value of every opening and a line of best play, in words, as data or as a figure;
//! and with `--why`, the reasons.

use clap::Args;
use itertools::Itertools;
use mbd_core::text::escaped;
use mbd_drawing::Figure;
use mbd_engine::{Explanation, State, Stop};
use mbd_prose::reasons::{self, Reasons, pictures};
use mbd_report::explanation;
use mbd_report::format::Format;
use mbd_runner::analysis::Analyst;
use mbd_runner::{Error, Settings};

use crate::exit::{Exit, unfinished};
use crate::message::{printable, show};
use crate::options::{GameArgs, StoreArgs, formats};
use crate::output::Console;
use crate::stopping::{NOT_KEPT, stopped_by};

const EXAMPLES: &str = "\
Examples:
  mbd explain ladder:13 --first dominator
  mbd explain cycle:9 --why
  mbd explain petersen:5,2 --format svg > petersen.svg
  mbd explain grid:3x4 --bias 2:1 --format json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ExplainArgs {
    /// How to print the explanation
    #[arg(long, default_value = "text", value_parser = formats(&["text", "json", "svg", "tikz"]))]
    format: Format,
    /// Give each player's strategy: pairings, forced moves, traps, parts and disjoint neighbourhoods
    #[arg(long)]
    why: bool,
    /// How many case distinctions may lie within one another. What lies deeper is only claimed
    #[arg(long, value_name = "N", default_value_t = 2, requires = "why")]
    #[arg(allow_negative_numbers = true)]
    depth: u8,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    store: StoreArgs,
}

pub fn explain(args: ExplainArgs) -> Result<Exit, Error> {
    args.store.refuse_idle_size("explain")?;
    let ExplainArgs { format, why, depth, game, store: StoreArgs { store, store_size, .. } } = args;
    let (firsts, method) = (game.start.first.unwrap_or_default().players(), game.method);
    let (notation, board, settings) = game.read()?;
    let position = board.position()?;
    if why {
        reasons::admit(&position, notation.rules()).map_err(Error::Input)?;
    }
    let settings = Settings { store, store_size, ..settings };

    let (all, stop) = Analyst::with(&settings, method, &mut Console::new(), |analyst| {
        let mut all: Vec<(Explanation, Reasons)> = Vec::new();
        for first in firsts {
            let start = State::new(position.clone(), notation.rules(), first);
            all.push((analyst.explain(&start, &notation.title(first))?, Vec::new()));
        }
        for (one, found) in all.iter_mut().filter(|_| why) {
            *found = mbd_report::reasons::find(analyst, &notation, one, depth.into())?;
        }
        Ok((all, analyst.stop()))
    })?;
    // A stop turns the reasons that it cuts short into claims.
    let is_complete = |(one, found): &(Explanation, Reasons)| {
        one.is_complete() && (stop.is_none() || found.iter().all(|one| one.is_complete()))
    };
    let json = |both: &(Explanation, Reasons)| {
        let (one, found) = both;
        let mut object = explanation::json(&notation, one);
        if why {
            object["complete"] = is_complete(both).into();
            object["reasons"] = reasons::json::of(&notation, &one.start, found);
        }
        escaped(&object.to_string()) + "\n"
    };
    let text = |(one, found): &(Explanation, Reasons)| {
        explanation::text(&notation, one) + &reasons::text::outline(&notation, &one.start, found)
    };
    let figure = || match why {
        true => pictures::figure(&notation, &all),
        false => Figure::explaining(&notation, &Vec::from_iter(all.iter().map(|it| it.0.clone()))),
    };

    show(match format {
        Format::Json => all.iter().map(json).join(""),
        Format::Svg => figure().svg(),
        Format::Tikz => figure().tikz(),
        _ => printable(&(all.iter().map(text).join("\n") + &reasons::text::rules(&notation, &all))),
    })?;
    if all.iter().all(is_complete) {
        return Ok(Exit::Done);
    }
    let cause = stopped_by(stop.unwrap_or(Stop::TimeLimit));
    let kept = "The store has the bounds: repeat to continue.";
    Ok(unfinished(format_args!("{cause}. {}", settings.store.map_or(NOT_KEPT, |_| kept))))
}
