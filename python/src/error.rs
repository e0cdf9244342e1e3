//! Which exception an error or a panic becomes.

use std::panic::{self, AssertUnwindSafe};

use mbd_runner::Error;
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    mbd,
    Rejected,
    PyValueError,
    "A certificate does not prove what it claims. The message names the step and the reason."
);

/// Runs `work`, and turns its error or its panic into an ordinary exception.
pub fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> PyResult<T> {
    match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => result.map_err(exception),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            Err(PyRuntimeError::new_err(format!("a fault in mbd: {cause}")))
        }
    }
}

fn exception(error: Error) -> PyErr {
    use mbd_core::Error::{Contradiction, Threads};
    let text = error.to_string();
    match error {
        Error::Rejected(_) => Rejected::new_err(text),
        Error::Disagreement(_) | Error::Solver(Contradiction | Threads(_)) => {
            PyRuntimeError::new_err(text)
        }
        Error::Store(cause) if cause.is_usage() => PyValueError::new_err(text),
        Error::Store(_) | Error::Record(_) | Error::Output(_) => PyOSError::new_err(text),
        Error::Input(_) | Error::Solver(_) => PyValueError::new_err(text),
    }
}
