//! `check`: what certificates and bundles prove, without the solver.

use std::collections::BTreeSet;

use mbd_runner::{Error, Row};

use crate::args::CheckArgs;
use crate::bundle;
use crate::console::say;
use crate::exit::Exit;
use crate::output::{Detail, Printer};

pub fn check(args: &CheckArgs) -> Result<Exit, Error> {
    for path in &args.paths {
        path.metadata().map_err(|cause| Error::about(path.display(), cause))?;
    }
    // Nothing is printed until all is accepted, so a closed pipe cannot hide a rejection.
    let mut rows: Vec<Row> = Vec::new();
    for path in &args.paths {
        rows.extend(if path.is_dir() { bundle::check(path) } else { mbd_runner::check(path) }?);
    }
    let questions: Vec<_> = rows.iter().map(|row| &row.question).collect();
    let unconfirmed = questions.iter().filter(|question| question.content.is_some());
    for name in unconfirmed.map(|question| &question.graph).collect::<BTreeSet<_>>() {
        say(format_args!(
            "The name {name:?} is not confirmed: what is proved holds for the graph that the \
             certificate states, and no file was opened."
        ));
    }
    let mut printer = Printer::new(args.format, Detail::Values, &questions);
    rows.iter().try_for_each(|row| printer.row(row))?;
    printer.finish(&rows)?;
    Ok(Exit::Done)
}
