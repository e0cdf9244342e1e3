//! `check`: what certificates and bundles prove, without the solver.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use mbd_checker::Stated;
use mbd_runner::{Error, Proved, Row};
use serde_json::{Value, json};

use crate::args::CheckArgs;
use crate::bundle;
use crate::console::{printable, say};
use crate::exit::Exit;
use crate::output::{self, Data, Detail, Format, row_fields};
use crate::stopping::stopped_by;

/// What certificates prove, with the graph of each row whose name is a file's.
#[derive(Default)]
pub struct Checked {
    pub proved: Proved,
    stated: Vec<Option<Stated>>,
}

impl Checked {
    pub fn of(certificate: &Path) -> Result<Self, Error> {
        mbd_runner::check_stated(certificate).map(|(proved, stated)| Self { proved, stated })
    }

    pub fn extend(&mut self, other: Self) {
        self.proved.extend(other.proved);
        self.stated.extend(other.stated);
    }

    pub fn rows(&self) -> impl Iterator<Item = (&Row, Option<&Stated>)> {
        self.proved.rows.iter().zip(self.stated.iter().map(Option::as_ref))
    }
}

/// A row's fields, and after them those of a stated graph.
pub fn stated_fields(row: &Row, stated: Option<&Stated>) -> Value {
    let mut fields = row_fields(row);
    if let Some(stated) = stated {
        fields["size"] = json!(stated.edges.len());
        fields["graph6"] = json!(stated.graph6);
    }
    fields
}

/// It keeps nothing, so the watchdog may end it anywhere.
pub fn check(args: &CheckArgs) -> Result<Exit, Error> {
    // Nothing is printed until all is accepted, so a closed pipe cannot hide a rejection.
    let checked = check_all(&args.paths)?;
    if let Some(stop) = args.limit.stop() {
        say(format_args!("{}.", stopped_by(stop)));
        return Ok(Exit::Unfinished);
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
        writeln!(io::stdout(), "{}", printable(&line))?;
    }
    Ok(())
}
