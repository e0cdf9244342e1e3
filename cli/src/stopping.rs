//! Ending any command promptly, at its time limit or at a signal.
//!
//! A search polls for both, and then prints and saves what it has proven. Whatever comes before it
//! (waiting for input, expanding ranges, opening a store) has proven nothing, so a watchdog simply
//! ends the process there. So it does in a command that keeps nothing, and in one that is safe to
//! kill and fails to stop by itself.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use clap::{ArgMatches, Args};
use mbd_engine::Stop;
use mbd_runner::{Error, Settings, parse_time};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::exit::{Exit, unfinished};

pub const NOT_KEPT: &str = "With --store, the work would have been kept.";

const TICK: Duration = Duration::from_millis(25);
/// How long a command has to end by itself, or to take over, after a signal and after its limit.
/// The second leaves `--time-limit 0s` the time to record a sweep for `resume`.
const GRACE: (Duration, Duration) = (Duration::from_millis(200), Duration::from_millis(750));

static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
static INTERRUPT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static SAFE_TO_KILL: AtomicBool = AtomicBool::new(false);
static TAKEN_OVER: AtomicBool = AtomicBool::new(false);

#[derive(Args, Clone, Copy)]
pub struct TimeLimit {
    /// Stop the whole command after this long, such as 90s, 10m or 8h
    #[arg(long, value_name = "TIME", value_parser = parse_time, global = true)]
    time_limit: Option<Duration>,
}

impl TimeLimit {
    /// Why the command has to end now, if it has to.
    pub fn stop(self) -> Option<Stop> {
        if INTERRUPT.load(Relaxed) {
            return Some(Stop::Signal);
        }
        self.time_limit.filter(|&limit| STARTED.elapsed() >= limit).map(|_| Stop::TimeLimit)
    }

    /// Settings that stop at a signal, and when the time that is left now has run out.
    pub fn settings(self) -> Settings {
        let time_limit = self.time_limit.map(|limit| limit.saturating_sub(STARTED.elapsed()));
        Settings { time_limit, interrupt: INTERRUPT.clone(), ..Settings::default() }
    }

    /// For a command that may be killed at any moment without loss: settings whose interrupt is set
    /// at the limit too. The watchdog ends the process if the command is slow to notice.
    pub fn interrupting(self) -> Settings {
        SAFE_TO_KILL.store(true, Relaxed);
        INTERRUPT.fetch_or(self.stop().is_some(), Relaxed);
        Settings { time_limit: None, ..self.settings() }
    }
}

/// Catches the signals and starts the watchdog, with the time limit on this command line.
pub fn watch(mut matches: &ArgMatches) -> Result<(), Error> {
    LazyLock::force(&STARTED);
    while let Some((_, inner)) = matches.subcommand() {
        matches = inner;
    }
    let limit = TimeLimit { time_limit: matches.try_get_one("time_limit").ok().flatten().copied() };
    let impatient = Arc::new(AtomicBool::new(false));
    flag::register_conditional_default(SIGINT, impatient.clone())
        .and(flag::register(SIGINT, INTERRUPT.clone()))
        .and(flag::register(SIGTERM, INTERRUPT.clone()))
        .expect("these two signals may be caught");
    // A closed terminal sends this.
    #[cfg(unix)]
    if !mbd_runner::process::ignores_hangup() {
        flag::register(signal_hook::consts::SIGHUP, INTERRUPT.clone()).expect("it may be caught");
    }
    let watchdog = thread::Builder::new().spawn(move || {
        let mut waited = Duration::ZERO;
        loop {
            let stop = limit.stop();
            thread::sleep(TICK);
            let Some(stop) = stop else { continue };
            // A tick late, because `timeout` sends one signal twice.
            impatient.store(stop == Stop::Signal, Relaxed);
            waited += TICK;
            if SAFE_TO_KILL.load(Relaxed) {
                INTERRUPT.store(true, Relaxed);
                if waited >= GRACE.1 {
                    std::process::exit(stopped() as i32);
                }
                continue;
            }
            let grace = if stop == Stop::Signal { GRACE.0 } else { GRACE.1 };
            if waited >= grace && !TAKEN_OVER.load(Relaxed) {
                std::process::exit(unfinished(format_args!("{}.", stopped_by(stop))) as i32);
            }
        }
    });
    watchdog.map(drop).map_err(Error::no_thread)
}

/// From here on the command has something to keep, and stops by itself.
pub fn take_over() {
    TAKEN_OVER.store(true, Relaxed);
}

/// Says that a command which is safe to kill was stopped.
pub fn stopped() -> Exit {
    unfinished(
        "Stopped by the time limit or a signal. Nothing is lost: run the same command again.",
    )
}

pub fn stopped_by(stop: Stop) -> &'static str {
    match stop {
        Stop::Signal => "Stopped by a signal",
        Stop::TimeLimit => "Stopped by the time limit",
        Stop::Capacity => "Stopped at the largest graph that this method can hold",
    }
}
