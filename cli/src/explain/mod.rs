//! `explain`: the value of every opening and a line of best play, in words, as data or as a figure.

mod panels;
mod report;
pub mod words;

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use itertools::Itertools;
use mbd_graphs::Spec;
use mbd_runner::analysis::{Analyst, Explanation, State};
use mbd_runner::{Board, Error, Settings, Stop};
use mbd_solver::Player;

use crate::console::{Console, say};
use crate::exit::Exit;
use crate::input::InputArgs;
use crate::output::{Detail, Format, Printer};
use crate::rule_args::{RuleArgs, StartArgs};
use crate::run_args::{MethodArg, StoreArgs, memory, threads};
use crate::stopping::{TimeLimit, stopped_by};
use words::Words;

const EXAMPLES: &str = "\
Examples:
  mbd explain ladder:13 --first dominator
  mbd explain petersen:5,2 --format svg > petersen.svg
  mbd explain grid:3x4 --bias 2:1 --format json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ExplainArgs {
    /// How to print the explanation
    #[arg(long, default_value = "text")]
    format: Shape,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    store: StoreArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Shape {
    Text,
    Json,
    Svg,
    Tikz,
}

// What `explain` and `play` share: one game, and the solver's resources.
#[derive(Args)]
pub struct GameArgs {
    /// A graph, such as ladder:13 or petersen:5,2, or a file
    pub graph: String,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    pub start: StartArgs,
    /// How to solve
    #[arg(long, default_value = "auto", help_heading = "Running")]
    pub method: MethodArg,
    /// Worker threads [default: all allowed cores]
    #[arg(long, value_name = "N", value_parser = threads(), help_heading = "Running")]
    threads: Option<usize>,
    /// Memory for the search, such as 512M [default: a quarter of what is allowed]
    #[arg(long, value_name = "SIZE", value_parser = memory, help_heading = "Running")]
    memory: Option<usize>,
    #[command(flatten, next_help_heading = "Running")]
    time_limit: TimeLimit,
}

impl GameArgs {
    pub fn read(self) -> Result<(Words, Settings), Error> {
        let (rules, marks) = (self.rules.rules()?, self.start.marks());
        let spec = self.input.read(|files| Spec::parse_in(&self.graph, files))?;
        let board = Board::new(&spec, &marks, self.rules.game())?;
        let settings =
            Settings { threads: self.threads, memory: self.memory, ..self.time_limit.settings() };
        Ok((Words { board, rules }, settings))
    }
}

pub fn explain(args: ExplainArgs) -> Result<Exit, Error> {
    args.store.refuse_idle_size("explain")?;
    let ExplainArgs { format, game, store: StoreArgs { store, store_size, .. } } = args;
    let (firsts, method) = (game.start.first.unwrap_or_default().players(), game.method.into());
    let (words, settings) = game.read()?;
    let position = words.board.position()?;
    let settings = Settings { store, store_size, ..settings };

    // The console shows progress alone: it is given no rows.
    let mut console = Console::new(Printer::new(Format::Json, Detail::Work, &[]));
    let (all, stop) = Analyst::with(&settings, method, &mut console, |analyst| {
        let explain = |first: Player| {
            analyst.explain(&State::new(position.clone(), words.rules, first), &words.title(first))
        };
        let all: Vec<_> = firsts.into_iter().map(explain).try_collect()?;
        Ok((all, analyst.stop()))
    })?;
    drop(console);

    let text = match format {
        Shape::Text => all.iter().map(|one| report::text(&words, one)).join("\n"),
        Shape::Json => all.iter().map(|one| format!("{}\n", report::json(&words, one))).join(""),
        Shape::Svg => panels::figure(&words, &all).svg(),
        Shape::Tikz => panels::figure(&words, &all).tikz(),
    };
    io::stdout().write_all(text.as_bytes())?;
    if all.iter().all(Explanation::is_complete) {
        return Ok(Exit::Done);
    }
    let cause = stopped_by(stop.unwrap_or(Stop::TimeLimit));
    say(match settings.store {
        Some(_) => format!("{cause}. The store has the bounds: repeat to continue."),
        None => format!("{cause}. With --store, the work would have been kept."),
    });
    Ok(Exit::Unfinished)
}
