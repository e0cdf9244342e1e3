//! `check`: what certificates and bundles prove, without the solver.

use std::io;
use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use mbd_checker::Stated;
use mbd_runner::{Error, Proved, Row};

use crate::bundle::{self, Checked, stated_fields};
use crate::exit::{Exit, unfinished};
use crate::message::{printable, say, show_line};
use crate::output::{self, Data, Detail, Format};
use crate::stopping::{TimeLimit, stopped_by};

const EXAMPLES: &str = "\
Examples:
  mbd solve ladder:13 --certificate ladder13.cert && mbd check ladder13.cert
  mbd export --bundle for-referee && mbd check for-referee";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct CheckArgs {
    /// Certificate files, or the folders of bundles
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    limit: TimeLimit,
    /// How to print the rows
    #[arg(long, default_value = "text", value_parser = Format::basic())]
    format: Format,
}

/// It keeps nothing, so the watchdog may end it anywhere.
pub fn check(args: &CheckArgs) -> Result<Exit, Error> {
    // Nothing is printed until all is accepted, so a closed pipe cannot hide a rejection.
    let checked = check_all(&args.paths)?;
    if let Some(stop) = args.limit.stop() {
        return Ok(unfinished(format_args!("{}.", stopped_by(stop))));
    }
    print(checked, args.format)?;
    Ok(Exit::Done)
}

fn check_all(paths: &[PathBuf]) -> Result<Checked, Error> {
    for path in paths {
        path.metadata().map_err(|cause| Error::about(path.display(), cause))?;
    }
    let mut all = Checked::default();
    for path in paths {
        let (checked, unchecked) =
            if path.is_dir() { bundle::check(path)? } else { (Checked::of(path)?, Vec::new()) };
        for what in unchecked {
            say(format_args!("{}: unchecked {}", path.display(), what.replace('\n', " ")));
        }
        all.extend(checked);
    }
    Ok(all)
}

fn describe(row: &Row, stated: &Stated) -> String {
    let form = match &stated.graph6 {
        Some(text) => format!("graph6 {text}"),
        None => format!("sets {:?}", Vec::from_iter(&stated.edges)),
    };
    format!("order {}, size {}, {form}", row.question.order, stated.edges.len())
}

/// In a table, a name that is not confirmed never stands beside a value.
fn print(checked: Checked, format: Format) -> io::Result<()> {
    let graph = |(row, stated): (&Row, Option<&Stated>)| {
        Some((row.question.graph.clone(), describe(row, stated?)))
    };
    let graphs = Vec::from_iter(checked.rows().map(graph));
    let legend = Vec::from_iter(graphs.iter().flatten().unique());
    for (name, what) in &legend {
        say(format_args!("The name {name:?} is not confirmed. The graph proved has {what}"));
    }
    if format == Format::Json {
        let rows = checked.rows().map(|(row, stated)| stated_fields(row, stated));
        let mut objects = rows.chain(checked.proved.games.iter().map(output::game_fields));
        return objects.try_for_each(|object| Data::new(format).print(&object));
    }
    let Proved { mut rows, games } = checked.proved;
    if format != Format::Text {
        return output::print(format, Detail::Values, &rows, &games);
    }
    for (row, graph) in rows.iter_mut().zip(&graphs) {
        if let Some(place) = legend.iter().position(|&known| Some(known) == graph.as_ref()) {
            row.question.graph = format!("stated graph {}", place + 1);
        }
    }
    output::print(format, Detail::Values, &rows, &games)?;
    for (number, (name, what)) in (1..).zip(legend) {
        let line = format!("stated graph {number}: {what} (the name {name:?} is not confirmed)");
        show_line(printable(&line))?;
    }
    Ok(())
}
