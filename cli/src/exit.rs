//! The exit statuses, and which error earns which.

use std::io::ErrorKind;

use mbd_runner::Error;

use crate::message::say;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    Disagreement = 1,
    BadInput = 2,
    Unfinished = 3,
    BadStore = 4,
}

/// Says why work is left.
pub fn unfinished(why: impl ToString) -> Exit {
    say(why.to_string());
    Exit::Unfinished
}

/// Prints the error, unless it is only that the reader of the results has gone.
pub fn report(error: &Error) -> Exit {
    let exit = match error {
        Error::Output(cause) if cause.kind() == ErrorKind::BrokenPipe => return Exit::Done,
        Error::Disagreement(_)
        | Error::Rejected(_)
        | Error::Solver(mbd_core::Error::Contradiction) => Exit::Disagreement,
        Error::Store(cause) if cause.is_usage() => Exit::BadInput,
        Error::Store(_) | Error::Record(_) => Exit::BadStore,
        Error::Input(_) | Error::Solver(_) | Error::Output(_) => Exit::BadInput,
    };
    say(format_args!("error: {error}"));
    exit
}
