//! `explain`: the value of every opening and a line of best play, in words, as data or as a figure.

use clap::Args;
use itertools::Itertools;
use mbd_engine::{Explanation, State};
use mbd_runner::analysis::Analyst;
use mbd_runner::{Error, Settings, Stop};

use crate::drawing::Figure;
use crate::exit::{Exit, unfinished};
use crate::message::show;
use crate::options::{GameArgs, StoreArgs};
use crate::output::{Console, Format, explanation};
use crate::stopping::{NOT_KEPT, stopped_by};

const EXAMPLES: &str = "\
Examples:
  mbd explain ladder:13 --first dominator
  mbd explain petersen:5,2 --format svg > petersen.svg
  mbd explain grid:3x4 --bias 2:1 --format json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ExplainArgs {
    /// How to print the explanation
    #[arg(long, default_value = "text", value_parser = Format::among(&["text", "json", "svg", "tikz"]))]
    format: Format,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    store: StoreArgs,
}

pub fn explain(args: ExplainArgs) -> Result<Exit, Error> {
    args.store.refuse_idle_size("explain")?;
    let ExplainArgs { format, game, store: StoreArgs { store, store_size, .. } } = args;
    let (firsts, method) = (game.start.first.unwrap_or_default().players(), game.method);
    let (notation, settings) = game.read()?;
    let position = notation.board.position()?;
    let settings = Settings { store, store_size, ..settings };

    let (all, stop) = Analyst::with(&settings, method, &mut Console::new(), |analyst| {
        let start = |first| State::new(position.clone(), notation.rules, first);
        let explain = |first| analyst.explain(&start(first), &notation.title(first));
        let all: Vec<_> = firsts.into_iter().map(explain).try_collect()?;
        Ok((all, analyst.stop()))
    })?;

    show(match format {
        Format::Json => {
            all.iter().map(|one| format!("{}\n", explanation::json(&notation, one))).join("")
        }
        Format::Svg => Figure::explaining(&notation, &all).svg(),
        Format::Tikz => Figure::explaining(&notation, &all).tikz(),
        _ => all.iter().map(|one| explanation::text(&notation, one)).join("\n"),
    })?;
    if all.iter().all(Explanation::is_complete) {
        return Ok(Exit::Done);
    }
    let cause = stopped_by(stop.unwrap_or(Stop::TimeLimit));
    let kept = "The store has the bounds: repeat to continue.";
    Ok(unfinished(format_args!("{cause}. {}", settings.store.map_or(NOT_KEPT, |_| kept))))
}
