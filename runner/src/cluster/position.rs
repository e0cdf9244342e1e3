//! One hard position's units, round after round.
//!
//! The plan's folder has a store, `seed`, with all that is proven so far. Every unit looks bounds up
//! in it, and keeps only its own. Collecting a round merges those into the seed, and splits again.
//! The seed changes only when no unit is missing: on NFS, a unit that has mapped one of its files
//! would die of that file's removal.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use mbd_certificate::{Lemma, Line, Writer};
use mbd_engine::{Control, Method, Player, Position, Stop};
use mbd_solver::{Lemmas, Options, Query, Solver, Task};
use mbd_storage::{Store, durable};
use serde::{Deserialize, Serialize};

use super::{Cluster, Finished, Kind, PLAN, result};
use crate::error::Error;
use crate::observer::Observer;
use crate::plan::{Plan, Sweep};
use crate::proofs::lemmas_in;
use crate::rows::{Answer, Question, Work};
use crate::session::Session;
use crate::settings::Settings;
use crate::store::Record;
use crate::sweep::{Report, domination};
use crate::upkeep;

const SEED: &str = "seed";
/// The store, laid over the seed, that takes in a round of which some units may still be running.
pub(super) const PARTIAL: &str = "partial";
/// In a unit's result: the lemmas that prove its answers.
const LEMMAS: &str = "lemmas.gz";
/// In the plan's folder: the top of the direct search's proof, whose gaps the last round fills.
const OUTLINE: &str = "outline.gz";

/// A position, and this round's tasks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PositionUnits {
    sweep: Sweep,
    /// Where `collect` writes the certificate, if one is wanted.
    certificate: Option<PathBuf>,
    units: Vec<Vec<(Player, Task)>>,
    /// The value is known, and this round fills the gaps of the outline.
    #[serde(default)]
    proving: bool,
    /// The work of planning, and of the earlier rounds.
    spent: Spent,
}

/// [`Work`] in whole numbers, since a plan's id must survive being read and written again.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Spent {
    nodes: u64,
    millis: u64,
}

impl From<Work> for Spent {
    fn from(work: Work) -> Self {
        Self { nodes: work.nodes, millis: (work.seconds * 1e3) as u64 }
    }
}

/// Where collecting a position leaves it.
#[derive(Debug)]
pub enum Advance {
    /// Its rows.
    Solved(Report),
    /// This round's missing units may yet be needed.
    Waiting,
    /// The next round is planned, with so many units.
    NextRound(usize),
}

type Sink<'a> = &'a mut (dyn FnMut(Lemma) + Send);
/// `None` if the proof was stopped.
type Proved = Result<Option<()>, mbd_core::Error>;

/// A solver on one store, for the plan's position.
struct PositionSearch<'a> {
    session: Session<'a>,
    solver: Solver,
    position: Position,
    questions: Vec<Question>,
    work: Work,
}

impl<'a> PositionSearch<'a> {
    /// If the store is not the `seed` itself, it is laid over that.
    fn open(
        sweep: &Sweep,
        seed: &Path,
        settings: &Settings,
        observer: &'a mut dyn Observer,
    ) -> Result<Self, Error> {
        let plan = Plan::single(sweep.clone())?;
        let position = plan.instances[0].problem()?.position()?;
        let session = Session::open(settings, Options::table_memory, observer)?;
        if settings.store.as_deref() != Some(seed) {
            store(&session).seed_from(seed)?;
        }
        let solver = Solver::with_table(session.options.clone(), store(&session).table())?;
        solver.take_hints(&mbd_storage::read_hints(seed).unwrap_or_default());
        let questions = plan.questions().cloned().collect();
        Ok(Self { session, solver, position, questions, work: Work::default() })
    }

    /// Runs a piece of search within the limits, and counts its work.
    fn watch<T: Send>(
        &mut self,
        search: impl FnOnce(&Solver, &Position, &Control) -> T + Send,
    ) -> Result<T, Error> {
        let Self { session, solver, position, questions, work } = self;
        session.begin_row(0, None);
        let search = |control: &Control| search(solver, position, control);
        session.watch(questions[0].graph.clone(), work, search, |_, _, _| Ok(None))
    }

    /// Closes what `earlier` tasks have decided, and deals what is left into at most `units`.
    fn split(
        &mut self,
        earlier: &[Vec<(Player, Task)>],
        units: usize,
    ) -> Result<Vec<Vec<(Player, Task)>>, Error> {
        let (control, began, mut tasks) = (Control::default(), Instant::now(), Vec::new());
        for &Question { rules, first, .. } in &self.questions {
            if self.session.stop() == Some(Stop::Signal) {
                break;
            }
            let own = earlier.iter().flatten().filter(|(starter, _)| *starter == first);
            let own: Vec<_> = own.map(|(_, task)| task.clone()).collect();
            let split = self.solver.split(&self.position, rules, first, &own, units, &control)?;
            tasks.extend(split.tasks.into_iter().map(|task| (first, task)));
        }
        self.work = self.work.plus(Work::since(began, &control));
        let units = units.min(tasks.len());
        let start = |unit| unit * tasks.len() / units;
        Ok((0..units).map(|unit| tasks[start(unit)..start(unit + 1)].to_vec()).collect())
    }

    /// Writes the lemmas that `prove` gives for each item. Returns whether that was done before a limit or
    /// a signal came.
    fn write_lemmas<T: Send>(
        &mut self,
        path: &Path,
        items: impl IntoIterator<Item = T>,
        prove: impl Fn(&Solver, &Position, T, &Lemmas, &Control, Sink) -> Proved + Sync,
    ) -> Result<bool, Error> {
        let unwritable = |cause| Error::unwritable(path, cause);
        let (mut writer, mut written) =
            (Writer::new(File::create(path).map_err(unwritable)?), Ok(()));
        let lemmas = Lemmas::default();
        for item in items {
            let mut sink = |lemma| {
                if written.is_ok() {
                    written = writer.write(&Line::Lemma(lemma));
                }
            };
            let proved = self.watch(|solver, position, control| {
                prove(solver, position, item, &lemmas, control, &mut sink)
            })??;
            if proved.is_none() {
                return Ok(false);
            }
        }
        let written = written.and_then(|()| writer.end_member());
        written.and_then(|_| durable::sync(writer.get_ref())).map_err(unwritable)?;
        Ok(true)
    }

    /// Writes the outline of the rows' proofs, and returns the number of its gaps. One that is stopped
    /// may not even have its header, and counts as having none.
    fn outline(&mut self, path: &Path, units: usize) -> Result<usize, Error> {
        let questions = self.questions.clone();
        let finished =
            self.write_lemmas(path, questions, |solver, position, q, lemmas, control, sink| {
                let query = Query { position, rules: q.rules, mover: q.first };
                solver.outline(query, units, lemmas, control, sink)
            })?;
        if !finished {
            return Ok(0);
        }
        Ok(lemmas_in(path)?.filter(|lemma| lemma.proof.is_empty()).count())
    }

    /// Leaves the seed ready for units to look up, and returns the work done.
    fn close_seed(self, settings: &Settings) -> Result<Work, Error> {
        store(&self.session).save_hints(&self.solver.hints())?;
        store(&self.session).compact(None, &settings.interrupt)?;
        self.session.close(true).map(|()| self.work)
    }
}

fn store<'a>(session: &'a Session) -> &'a Store {
    session.store.as_ref().expect("a plan's settings always name a store")
}

impl PositionUnits {
    /// Makes the seed in `dir` by solving the position's smaller boards, within the time limit of
    /// `settings`, and plans the first round. An easy position leaves all the units empty, and a
    /// signal may leave some so.
    ///
    /// # Errors
    /// As [`Plan::single`], or if `dir` holds a plan or cannot be written.
    pub fn new(
        sweep: Sweep,
        certificate: Option<PathBuf>,
        (dir, units): (&Path, usize),
        settings: &Settings,
        observer: &mut dyn Observer,
    ) -> Result<Self, Error> {
        let sweep = Plan::single(sweep)?.request.expect("a plan records its request");
        if sweep.method != Method::Auto {
            return Err(Error::Input("only --method auto can split a position".into()));
        }
        if dir.join(PLAN).exists() {
            return Err(Error::about(dir.display(), "it holds a plan already; name a new folder"));
        }
        fs::create_dir_all(dir).map_err(|cause| Error::unwritable(dir, cause))?;
        let seed = dir.join(SEED);
        let settings = Settings { store: Some(seed.clone()), ..settings.clone() };
        let mut search = PositionSearch::open(&sweep, &seed, &settings, observer)?;
        for Question { rules, first, .. } in search.questions.clone() {
            search
                .watch(|solver, position, control| solver.seed(position, rules, first, control))?;
        }
        let mut dealt = search.split(&[], units)?;
        dealt.resize(units, Vec::new());
        let spent = search.close_seed(&settings)?.into();
        Ok(Self { sweep, certificate, units: dealt, proving: false, spent })
    }

    /// Decides a unit's tasks in the folder `dir`. Gives `None` if a limit or a signal came first.
    pub fn solve(
        &self,
        cluster: &Cluster,
        (unit, dir): (usize, &Path),
        settings: &Settings,
        observer: &mut dyn Observer,
    ) -> Result<Option<Work>, Error> {
        let mut search =
            PositionSearch::open(&self.sweep, &cluster.dir.join(SEED), settings, observer)?;
        let rules = search.questions[0].rules;
        let path = &dir.join(LEMMAS);
        if self.proving {
            let gaps = lemmas_in(&cluster.dir.join(OUTLINE))?.filter(|it| it.proof.is_empty());
            let gaps = gaps.skip(unit).step_by(cluster.units);
            let finished =
                search.write_lemmas(path, gaps, |solver, _, gap, lemmas, control, sink| {
                    solver.fill_gap((gap, rules), lemmas, control, sink)
                })?;
            return search.session.close(true).map(|()| finished.then_some(search.work));
        }
        let (mut decided, mut failed): (Vec<&Task>, Option<&Task>) = (Vec::new(), None);
        for (first, task) in &self.units[unit] {
            if failed.is_some_and(|failed| failed.is_sibling_of(task)) {
                continue;
            }
            match search.watch(|solver, position, control| {
                solver.attempt(position, rules, *first, task, control)
            })?? {
                Some(as_expected) => failed = (!as_expected).then_some(task),
                None => return search.session.close(true).map(|()| None),
            }
            decided.push(task);
        }
        let finished = self.certificate.is_none()
            || search.write_lemmas(
                path,
                decided,
                |solver, position, task, lemmas, control, sink| {
                    solver.prove_task(position, rules, task, lemmas, control, sink)
                },
            )?;
        search.session.close(true).map(|()| finished.then_some(search.work))
    }

    /// Takes in the finished units. If that solves the position, its rows go to the store of
    /// `settings` and to `observer`; if not and none is missing, the next round is planned.
    pub fn collect(
        &self,
        cluster: Cluster,
        finished: &[Finished],
        settings: &Settings,
        observer: &mut dyn Observer,
    ) -> Result<Advance, Error> {
        let seed = cluster.dir.join(SEED);
        let is_whole = finished.len() >= cluster.units;
        if self.proving && !is_whole {
            return Ok(Advance::Waiting);
        }
        let home = if is_whole { seed.clone() } else { cluster.dir.join(PARTIAL) };
        let at_home = Settings { store: Some(home.clone()), ..settings.clone() };
        let stopped = || settings.interrupt.load(Relaxed);
        let mut search = PositionSearch::open(&self.sweep, &seed, &at_home, observer)?;
        // A unit's bounds from filling gaps are of no further use.
        for unit in finished.iter().filter(|_| !self.proving) {
            store(&search.session).absorb(&unit.store(), &settings.interrupt)?;
        }
        let mut units =
            if self.proving { Vec::new() } else { search.split(&self.units, self.units.len())? };
        let needs_outline =
            units.is_empty() && self.certificate.is_some() && !self.proving && !stopped();
        let outline = cluster.dir.join(OUTLINE);
        let gaps = if needs_outline { search.outline(&outline, self.units.len())? } else { 0 };
        units.resize(units.len() + gaps.min(self.units.len()), Vec::new());
        let earlier = Work { nodes: self.spent.nodes, seconds: self.spent.millis as f64 / 1e3 };
        let spent =
            finished.iter().fold(earlier.plus(search.work), |sum, unit| sum.plus(unit.work));
        if units.is_empty() && !stopped() {
            // The rows start from all the work that went into them, shared evenly.
            let rows = search.questions.len();
            let (nodes, seconds) = (spent.nodes / rows as u64, spent.seconds / rows as f64);
            let record = |q| Record::row(q, Answer { nodes, seconds, ..Answer::default() });
            search.session.record(search.questions.iter().map(record))?;
        }
        search.close_seed(settings)?;
        if stopped() {
            return Ok(Advance::Waiting);
        }
        if units.is_empty() {
            if let Some(target) = &settings.store {
                let sources = if is_whole { vec![seed] } else { vec![seed, home] };
                if upkeep::merge(target, &sources, &settings.interrupt)?.stopped {
                    return Ok(Advance::Waiting);
                }
            }
            let mut lemmas = lemma_files(&cluster, finished);
            lemmas.extend(self.proving.then_some(outline));
            let certificate = self.certificate.clone();
            let settings = Settings { certificate, lemmas, ..settings.clone() };
            return domination::run(&Plan::single(self.sweep.clone())?, &settings, observer)
                .map(Advance::Solved);
        }
        if !is_whole {
            return Ok(Advance::Waiting);
        }
        let count = units.len();
        units.resize(self.units.len(), Vec::new());
        let next =
            Kind::Position(Self { units, proving: gaps > 0, spent: spent.into(), ..self.clone() });
        cluster.next_round(count, next).map(|_| Advance::NextRound(count))
    }
}

/// The lemmas of every round's units. Whatever is missing from them is proved again.
fn lemma_files(cluster: &Cluster, finished: &[Finished]) -> Vec<PathBuf> {
    let results = |round| cluster.dir.join(format!("round-{round}")).join(result::RESULTS);
    let past = (0..cluster.round).flat_map(|round| fs::read_dir(results(round)));
    let past = past.flatten().flatten().map(|entry| entry.path());
    let units = past.chain(finished.iter().map(|unit| unit.dir.clone()));
    units.map(|unit| unit.join(LEMMAS)).filter(|path| path.exists()).collect()
}
