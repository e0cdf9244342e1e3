//! What the user sees while the prover works: a spinner for a terminal, or an occasional line for
//! a log.

use std::io::{self, IsTerminal};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish};
use mbd_engine::Progress;
use mbd_prose::phrases::one_line;
use mbd_report::proving::describe;
use mbd_runner::Error;

use super::console::{BAR_AFTER, Pace};
use crate::message::say;

/// Runs `work`, and shows what it has last reported about `family`. A report never waits.
pub fn showing<T>(
    family: &str,
    work: impl FnOnce(&(dyn Fn(Progress) + Sync)) -> T,
) -> Result<T, Error> {
    let (latest, (working, ended)) = (&Mutex::new(None), mpsc::channel());
    thread::scope(|scope| {
        let shown =
            thread::Builder::new().spawn_scoped(scope, move || show(family, latest, &ended));
        shown.map_err(Error::no_thread)?;
        let _working = working;
        Ok(work(&|progress| {
            if let Ok(mut latest) = latest.try_lock() {
                *latest = Some(progress);
            }
        }))
    })
}

fn show(family: &str, latest: &Mutex<Option<Progress>>, ended: &Receiver<()>) {
    let (started, mut pace) = (Instant::now(), Pace::USUAL);
    let spinner = || ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let mut bar = None;
    while ended.recv_timeout(BAR_AFTER) == Err(RecvTimeoutError::Timeout) {
        let Some(progress) = latest.lock().ok().and_then(|latest| *latest) else { continue };
        let elapsed = started.elapsed();
        let time = humantime::format_duration(Duration::from_secs(elapsed.as_secs()));
        let line = one_line(&format!("{family}: {}, {time}", describe(progress)));
        if io::stderr().is_terminal() {
            bar.get_or_insert_with(spinner).set_message(line);
        } else if pace.is_due(elapsed) {
            say(line);
        }
    }
}
