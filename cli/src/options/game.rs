//! The groups of options that ask for the domination game to be solved or played.

use clap::{Arg, Args};
use mbd_drawing::Notation;
use mbd_engine::{Method, Variant};
use mbd_graphs::{Files, Pattern, Spec};
use mbd_report::wording;
use mbd_runner::{BiasThreshold, Board, Error, Settings, Sweep};

use super::input::InputArgs;
use super::one_of;
use super::rules::{RuleArgs, StartArgs};
use super::running::{LimitArgs, METHODS, RunArgs, StoreArgs};
use crate::message::say;

// What `solve` and `sweep` share.
#[derive(Args)]
pub struct SearchArgs {
    #[command(flatten)]
    pub start: StartArgs,
    /// Only decide whether the value is at most K
    #[arg(long, value_name = "K", help_heading = "Rules", allow_negative_numbers = true)]
    pub at_most: Option<u32>,
    /// Find bias thresholds in place of values: dominator_bias(B) is his least winning bias against
    /// her B, and staller_bias(A) hers against his A. With _s before the bracket, Staller starts
    #[arg(long, value_name = "WORD,...", value_delimiter = ',', help_heading = "Rules")]
    pub show: Vec<BiasThreshold>,
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub store: StoreArgs,
}

impl SearchArgs {
    /// A request for these graphs, under the default rules, and the files that they name.
    pub fn request(&self, graphs: Vec<String>, input: InputArgs) -> Result<(Sweep, Files), Error> {
        let (frozen, files) = input.read_and_keep(|files| {
            let named = graphs.iter().map(|name| {
                let pattern = Pattern::parse_in(name, files)?;
                wording::admit(wording::names(), pattern.is_hypergraph())?;
                if let Some(note) = pattern.left_out() {
                    say(format_args!("{note}."));
                }
                Ok(pattern.frozen())
            });
            let named = named.collect::<Result<_, Error>>()?;
            // What the names' files hold is recorded only if one has a file.
            Ok::<_, Error>(if files.opened().next().is_some() { named } else { Vec::new() })
        })?;
        let sweep = Sweep {
            frozen,
            graphs,
            firsts: self.start.first.unwrap_or_default().players(),
            marks: self.start.marks(),
            method: self.run.method.unwrap_or_default(),
            at_most: self.at_most,
            show: self.show.clone(),
            ..Sweep::default()
        };
        Ok((sweep, files))
    }
}

// What `explain` and `play` share: one game, and the solver's resources.
#[derive(Args)]
#[command(mut_args(shorten_help))]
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
    #[arg(long, default_value = "auto", value_parser = one_of(METHODS), help_heading = "Running")]
    pub method: Method,
    #[command(flatten, next_help_heading = "Running")]
    limits: LimitArgs,
}

fn shorten_help(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "threads" => arg.help("Worker threads [default: all allowed cores]"),
        "memory" => {
            arg.help("Memory for the search, such as 512M [default: a quarter of what is allowed]")
        }
        _ => arg,
    }
}

impl GameArgs {
    pub fn read(self) -> Result<(Notation, Board, Settings), Error> {
        let Variant { game, rules } = self.rules.variant()?;
        let spec = self.input.read(|files| Spec::parse_in(&self.graph, files))?;
        let board = Board::new(&spec, &self.start.marks(), game)?;
        wording::admit(wording::names(), board.graph.hyperedges().is_some())?;
        let mut problem = mbd_engine::Problem::new(board.graph.clone());
        problem.variant = Variant { game, rules };
        let notation = Notation::new(problem).named(&spec).with_names(wording::names());
        Ok((notation, board, self.limits.settings()))
    }
}
