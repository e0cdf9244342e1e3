//! Graph files: the options that say how to read them, and the word on what was read.

use std::io::{self, IsTerminal, Read};
use std::path::Path;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use mbd_graphs::{Files, Format, Graphs, Reading, Weights};
use mbd_runner::Error;

use crate::message::say;

/// How many files are told of one by one.
const TOLD: usize = 5;

#[derive(Args, Clone, Copy)]
pub struct InputArgs {
    #[arg(long, value_name = "FORMAT", help_heading = "Input", help = format_help())]
    input_format: Option<Format>,
    /// Whether a list of edges opens with a header, where its first line could be either
    #[arg(long, value_name = "WHETHER", help_heading = "Input")]
    #[arg(value_parser = PossibleValuesParser::new(["yes", "no"]).map(|word| word == "yes"))]
    header: Option<bool>,
    /// Take the numbers beside edges as weights: ignore them, or keep the edges with nonzero ones
    #[arg(long, value_name = "USE", help_heading = "Input")]
    #[arg(value_parser = PossibleValuesParser::new(["ignore", "nonzero"]).map(weights))]
    weights: Option<Weights>,
    /// Take each arc of a directed graph as an edge
    #[arg(long, help_heading = "Input")]
    pub undirected: bool,
}

fn weights(word: String) -> Weights {
    if word == "ignore" { Weights::Ignore } else { Weights::Nonzero }
}

fn format_help() -> String {
    let (names, default) = (Format::names(), "by its signature or extension");
    format!("The format of a graph file or of standard input: {names} [default: {default}]")
}

impl InputArgs {
    fn reading(self) -> Reading {
        let Self { input_format: format, header, weights, undirected } = self;
        Reading { format, header, weights, undirected }
    }

    /// Lets `parse` read files, and then says what each held.
    pub fn read<T, E: Into<Error>>(
        self,
        parse: impl FnOnce(&mut Files) -> Result<T, E>,
    ) -> Result<T, Error> {
        Ok(self.read_and_keep(parse)?.0)
    }

    /// The same with the files, since a pipe cannot be read again.
    pub fn read_and_keep<T, E: Into<Error>>(
        self,
        parse: impl FnOnce(&mut Files) -> Result<T, E>,
    ) -> Result<(T, Files), Error> {
        let mut files = Files::on_disk(self.reading());
        let parsed = parse(&mut files).map_err(Into::into)?;
        for (path, format, graph) in files.opened().take(TOLD) {
            let (path, format) = (source(path.as_ref()).display(), format.title());
            say(format_args!("Read {path} as {format}: {}.", graph.counts()));
        }
        if let more @ 1.. = files.opened().skip(TOLD).count() {
            say(format_args!("Read {more} more of the {} files.", TOLD + more));
        }
        Ok((parsed, files))
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call the input at `path`.
pub fn source(path: &Path) -> &Path {
    if is_stdin(path) { Path::new("standard input") } else { path }
}

/// The many graphs of a file, as graph6 lines. Nothing is read until they are asked for.
pub fn stream(path: &Path, input: InputArgs) -> Result<Box<dyn Read + Send>, Error> {
    if is_stdin(path) && io::stdin().is_terminal() {
        say("Reading graphs from the terminal; Ctrl-D ends them.");
    }
    let name = source(path).display().to_string();
    Ok(Box::new(Graphs::open(path, input.reading())?.into_graph6(move |format, first| {
        let first = first.map(|graph| format!("; its first graph has {}", graph.counts()));
        say(format_args!("Reading {name} as {}{}.", format.title(), first.unwrap_or_default()));
    })))
}
