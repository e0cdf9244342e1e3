//! `check`: what certificates and bundles prove, without the solver.

use std::collections::BTreeSet;

use mbd_runner::{Error, Proved};

use crate::args::CheckArgs;
use crate::bundle;
use crate::console::say;
use crate::exit::Exit;
use crate::output::{self, Detail};

pub fn check(args: &CheckArgs) -> Result<Exit, Error> {
    for path in &args.paths {
        path.metadata().map_err(|cause| Error::about(path.display(), cause))?;
    }
    // Nothing is printed until all is accepted, so a closed pipe cannot hide a rejection.
    let mut proved = Proved::default();
    for path in &args.paths {
        proved.extend(if path.is_dir() { bundle::check(path) } else { mbd_runner::check(path) }?);
    }
    let questions = proved.rows.iter().map(|row| &row.question);
    let unconfirmed = questions.filter(|question| question.content.is_some());
    for name in unconfirmed.map(|question| &question.graph).collect::<BTreeSet<_>>() {
        say(format_args!(
            "The name {name:?} is not confirmed: what is proved holds for the graph that the \
             certificate states, and no file was opened."
        ));
    }
    output::print(args.format, Detail::Values, &proved.rows, &proved.games)?;
    Ok(Exit::Done)
}
