//! Graph files: the option that names their format, and the word on what was read.

use std::io::{self, IsTerminal, Read};
use std::path::Path;

use clap::Args;
use mbd_graphs::{Files, Format, Graphs, Pattern};
use mbd_runner::Error;

use crate::message::say;
use crate::wording;

#[derive(Args, Clone, Copy)]
pub struct InputArgs {
    #[arg(long, value_name = "FORMAT", help_heading = "Input", help = format_help())]
    pub input_format: Option<Format>,
}

pub fn format_help() -> String {
    let names = Format::names();
    format!("The format of a graph file or of standard input: {names} [default: by the content]")
}

impl InputArgs {
    /// Lets `parse` read files, and then tells a terminal what each held.
    pub fn read<T, E: Into<Error>>(
        self,
        parse: impl FnOnce(&mut Files) -> Result<T, E>,
    ) -> Result<T, Error> {
        Ok(self.read_and_keep(parse)?.0)
    }

    fn read_and_keep<T, E: Into<Error>>(
        self,
        parse: impl FnOnce(&mut Files) -> Result<T, E>,
    ) -> Result<(T, Files), Error> {
        let mut files = Files::on_disk(self.input_format);
        let parsed = parse(&mut files).map_err(Into::into)?;
        for (path, format, graph) in files.opened().filter(|_| io::stderr().is_terminal()) {
            let (path, format) = (source(path.as_ref()).display(), format.title());
            say(format_args!("Read {path} as {format}: {}.", graph.counts()));
        }
        Ok((parsed, files))
    }

    /// Each name with what its files hold, as a sweep records them. Empty if none has a file.
    /// The files come too, since a pipe cannot be read again.
    pub fn with_contents(self, names: &[String]) -> Result<(Vec<String>, Files), Error> {
        self.read_and_keep(|files| {
            let named = names.iter().map(|name| {
                let pattern = Pattern::parse_in(name, files)?;
                if !pattern.is_hypergraph() {
                    wording::refuse_on_graph()?;
                }
                Ok(pattern.frozen())
            });
            let named = named.collect::<Result<_, Error>>()?;
            Ok::<_, Error>(if files.opened().next().is_some() { named } else { Vec::new() })
        })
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
pub fn stream(path: &Path, format: Option<Format>) -> Result<Box<dyn Read + Send>, Error> {
    if is_stdin(path) && io::stdin().is_terminal() {
        say("Reading graphs from the terminal; Ctrl-D ends them.");
    }
    let name = source(path).display().to_string();
    Ok(Box::new(Graphs::open(path, format)?.into_graph6(move |format| {
        if io::stderr().is_terminal() {
            say(format_args!("Reading {name} as {}.", format.title()));
        }
    })))
}
