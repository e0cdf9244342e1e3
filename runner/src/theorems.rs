//! Proving a family's values, with the work kept in a store if there is one.

use std::iter::once;
use std::time::{Duration, Instant};

use mbd_engine::{Engine, Limits, Notebook, Progress, StripProblem, Theorems};
use mbd_solver::Solver;
use mbd_storage::Store;
use parking_lot::Mutex;
use xxhash_rust::xxh3::xxh3_128;

use crate::error::Error;
use crate::keeping::Tell;
use crate::settings::Settings;

/// Notes are saved this often, as the store's bounds are, unless that would take too long.
const SAVE_EVERY: Duration = Duration::from_secs(2);
/// The work between two savings is at least this many times as long as the first of them.
const WORK_PER_SAVING: u32 = 20;

/// What is proved within the limits, and checked. The prover gets a quarter of the memory, and the
/// solver the rest.
///
/// # Errors
/// If the store cannot be used, or the proof is rejected. The problem's notes and the store's bounds
/// would give the same proof again, so then they are deleted.
pub fn prove(
    problem: &StripProblem,
    settings: &Settings,
    limits: &Limits,
    report: &(dyn Fn(Progress) + Sync),
    warn: Tell,
) -> Result<Proved, Error> {
    let (mut problem, mut options) = (problem.clone(), settings.options());
    problem.memory = options.memory / 4;
    options.memory -= problem.memory;
    let Some(store) = settings.open_store(options.memory)? else {
        let engine = Engine::from(Solver::new(options)?);
        return Ok(Proved { found: engine.prove(&problem, limits, report)?, kept: Ok(()) });
    };
    let engine = Engine::from(Solver::with_table(options, store.table())?);
    store.hints().inspect(|hints| engine.solver().take_hints(hints));
    let key = xxh3_128(&problem.identity());
    let keys = once(key).chain(problem.wider_identities().map(|identity| xxh3_128(&identity)));
    let earlier = keys.map(|key| store.notes(key)).find_map(Result::transpose).transpose()?;
    let notes = Notes {
        store: &store,
        engine: &engine,
        key,
        earlier: Mutex::new(earlier),
        saving: Mutex::new((Instant::now() + SAVE_EVERY, Ok(()))),
    };
    let found = engine.prove_with(&problem, Some(&notes), limits, report);
    let saved = notes.saving.into_inner().1;
    drop(engine);
    store.warnings().iter().for_each(|warning| warn(warning));
    match found {
        Ok(found) => Ok(Proved { found, kept: saved.and(store.close()).map_err(Error::from) }),
        Err(rejection) => {
            store.save_notes(key, &[])?;
            store.close_without_bounds()?;
            Err(rejection.into())
        }
    }
}

/// The end of a run.
pub struct Proved {
    /// What the checker has accepted.
    pub found: Theorems,
    /// Whether the store, if there is one, has taken the work. The theorems stand either way.
    pub kept: Result<(), Error>,
}

/// One problem's notes in a store.
struct Notes<'a> {
    store: &'a Store,
    engine: &'a Engine,
    key: u128,
    earlier: Mutex<Option<Vec<u8>>>,
    /// When the next saving is due, and how the last one went.
    saving: Mutex<(Instant, Result<(), mbd_storage::Error>)>,
}

impl Notebook for Notes<'_> {
    fn read(&self) -> Option<Vec<u8>> {
        self.earlier.lock().take()
    }

    fn write(&self, is_last: bool, notes: &dyn Fn() -> Vec<u8>) {
        let began = Instant::now();
        // Another thread may be saving, but not at the end.
        let Some(mut saving) = self.saving.try_lock().filter(|saving| is_last || saving.0 <= began)
        else {
            return;
        };
        let hinted = self.store.save_hints(&self.engine.solver().hints());
        let saved = self.store.save_notes(self.key, &notes()).and(hinted);
        *saving = (Instant::now() + SAVE_EVERY.max(began.elapsed() * WORK_PER_SAVING), saved);
    }
}
