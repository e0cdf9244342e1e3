//! `check`: what certificates and bundles prove, without the solver.

use std::io;
use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use mbd_checker::Stated;
use mbd_prose::{Statement, Unconfirmed};
use mbd_report::bundle::{self, Checked, Found, STATED, stated_fields};
use mbd_report::data::Data;
use mbd_report::format::Format;
use mbd_report::table::Detail;
use mbd_report::theorem;
use mbd_runner::{Error, Proved, Row};

use crate::exit::{Exit, unfinished};
use crate::message::{printable, say, show, show_line};
use crate::options::basic_formats;
use crate::output;
use crate::stopping::{TimeLimit, stopped_by};

const EXAMPLES: &str = "\
Examples:
  mbd solve ladder:13 --certificate ladder13.cert && mbd check ladder13.cert
  mbd prove path:n --certificate paths.cert && mbd check paths.cert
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
    #[arg(long, default_value = "text", value_parser = basic_formats())]
    format: Format,
}

/// It keeps nothing, so the watchdog may end it anywhere.
pub fn check(args: &CheckArgs) -> Result<Exit, Error> {
    for path in &args.paths {
        path.metadata().map_err(|cause| Error::about(path.display(), cause))?;
    }
    // Nothing is printed until all is accepted, so a closed pipe cannot hide a rejection.
    let (mut checked, mut statements) = (Checked::default(), Vec::new());
    let (mut theorems, mut others) = (Vec::new(), Vec::new());
    for path in &args.paths {
        match bundle::proved_by(path, |file| file, &mut |what| say(what))? {
            Found::Values(values) => {
                checked.extend(values);
                others.push(path);
            }
            Found::Theorems(stated) => {
                statements.extend(stated);
                theorems.push(path);
            }
        }
    }
    if let ([theorem, ..], [other, ..], Format::Csv) = (&theorems[..], &others[..], args.format) {
        return Err(Error::Input(format!(
            "{} proves theorems and {} single values, which have different columns in CSV; \
             check them one at a time, or use --format json",
            theorem.display(),
            other.display()
        )));
    }
    if let Some(stop) = args.limit.stop() {
        return Ok(unfinished(format_args!("{}.", stopped_by(stop))));
    }
    if !others.is_empty() {
        print(checked, args.format)?;
    }
    if !theorems.is_empty() {
        if !others.is_empty() && args.format == Format::Text {
            show_line("")?;
        }
        print_theorems(statements, args.format)?;
    }
    Ok(Exit::Done)
}

/// In a table, a name that is not confirmed never stands beside a value.
fn print(checked: Checked, format: Format) -> io::Result<()> {
    let graph = |(row, stated): (&Row, Option<&Stated>)| {
        Some(Unconfirmed::graph(&row.question.graph, stated?))
    };
    let graphs = Vec::from_iter(checked.rows().map(graph));
    let all = Vec::from_iter(graphs.iter().flatten().unique().cloned());
    all.iter().for_each(|name| say(name.warning()));
    if format == Format::Json {
        return checked.records().try_for_each(|object| show(Data::new(format).object(&object)));
    }
    if format == Format::Csv {
        return print_csv(&checked);
    }
    let Proved { mut rows, games } = checked.proved;
    for (row, graph) in rows.iter_mut().zip(graphs) {
        if let Some(stand_in) = graph.and_then(|graph| graph.stand_in(&all)) {
            row.question.graph = stand_in;
            // That number is no part of a path, so it makes no series.
            row.question.content = None;
        }
    }
    output::print(format, Detail::Values, &rows, &games)?;
    Unconfirmed::legend(all).iter().try_for_each(|line| show_line(printable(line)))
}

/// Every row has the columns of a stated graph, which are empty if its name is confirmed.
fn print_csv(checked: &Checked) -> io::Result<()> {
    let (Proved { rows, games }, mut data) = (&checked.proved, Data::new(Format::Csv));
    for (row, stated) in checked.rows() {
        let mut fields = stated_fields(row, stated);
        for name in STATED {
            fields[name] = fields[name].take();
        }
        show(data.object(&fields))?;
    }
    if !rows.is_empty() && !games.is_empty() {
        show_line("")?;
    }
    if games.is_empty() { Ok(()) } else { output::print_games(Format::Csv, Detail::Values, games) }
}

/// In a line of text, a file's name never stands beside a value.
fn print_theorems(mut statements: Vec<Statement>, format: Format) -> io::Result<()> {
    Unconfirmed::among(&statements).iter().for_each(|name| say(name.warning()));
    if format != Format::Text {
        return show(theorem::written(format, &statements));
    }
    let legend = Unconfirmed::replace(&mut statements);
    show(theorem::written(format, &statements))?;
    legend.iter().try_for_each(|line| show_line(printable(line)))
}
