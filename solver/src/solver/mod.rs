//! The solver: its threads, its table, and the choice of method.

mod direct;
mod driver;
mod job;
mod oracle;
mod spread;
mod sums;
mod winner;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mbd_certificate::Lemma;
use mbd_core::{Bounds, Control, Error, Method, Player, Position, Rules, Skip, Value};
use mbd_storage::Table;
use parking_lot::Mutex;

pub(crate) use self::job::{Job, Pen};
pub use self::oracle::Query;
use crate::direct::{Aim, suits};
use crate::evaluation::Evaluator;
use crate::hypergraph::{Hypergraph, is_wide};
use crate::proof::{Lemmas, Proofs, first_of};
use crate::pruning::Switches;
use crate::range::{self, Range, narrow};
use crate::search::{Heuristics, ThreadState, Worker};
use crate::{Outcome, retrograde};

/// Raised whenever a fault is found that could have stored a wrong bound.
pub const SOUNDNESS_VERSION: u32 = 1;

/// The search recurses once for each move of a game.
const STACK_BYTES: usize = 16 << 20;

/// What a [`Solver`] may use. Start from [`Options::default`] and set the fields that differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How values are computed.
    pub method: Method,
    /// The number of threads; 0 for one on each core.
    pub threads: usize,
    /// The bytes for all tables together. They are touched only as they fill.
    pub memory: usize,
    /// An existing folder for the retrograde method's mapped files.
    pub scratch: PathBuf,
    /// A fault to plant in the search.
    #[cfg(feature = "faults")]
    pub fault: Option<crate::Fault>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            method: Method::Auto,
            threads: 0,
            memory: 1 << 30,
            scratch: if cfg!(target_family = "wasm") {
                PathBuf::new()
            } else {
                std::env::temp_dir()
            },
            #[cfg(feature = "faults")]
            fault: None,
        }
    }
}

impl Options {
    /// The share of `memory` that is meant for the table of proven bounds.
    pub fn table_memory(&self) -> usize {
        self.memory - self.hint_memory() - self.direct_memory()
    }

    fn direct_memory(&self) -> usize {
        self.memory / 8
    }

    fn hint_memory(&self) -> usize {
        (self.memory / 8).min(1 << 28)
    }
}

/// Solves positions. What it proves about one speeds up the next, so keep it for a whole series.
pub struct Solver {
    options: Options,
    /// Without one, the search runs on the calling thread.
    pool: Option<rayon::ThreadPool>,
    table: Arc<Table>,
    direct_table: Arc<crate::direct::Table>,
    heuristics: Arc<Heuristics>,
    pub(crate) switches: Switches,
}

impl Solver {
    /// A solver with a table of its own.
    ///
    /// # Errors
    /// If the threads cannot be started.
    pub fn new(options: Options) -> Result<Self, Error> {
        let table = Arc::new(Table::new(options.table_memory()));
        Self::build(options, table)
    }

    /// A solver that keeps its bounds in a store's table. Only [`Method::Auto`] reads or writes it,
    /// so that the other methods stay independent checks.
    ///
    /// # Errors
    /// If the threads cannot be started.
    pub fn with_table(options: Options, table: Arc<Table>) -> Result<Self, Error> {
        if options.method == Method::Auto {
            Self::build(options, table)
        } else {
            Self::new(options)
        }
    }

    fn build(options: Options, table: Arc<Table>) -> Result<Self, Error> {
        let builder =
            rayon::ThreadPoolBuilder::new().num_threads(options.threads).stack_size(STACK_BYTES);
        let pool = builder.build().map_err(|error| Error::Threads(error.to_string()))?;
        Ok(Self::assemble(options, table, Some(pool)))
    }

    fn assemble(options: Options, table: Arc<Table>, pool: Option<rayon::ThreadPool>) -> Self {
        let threads = pool.as_ref().map_or(1, rayon::ThreadPool::current_num_threads);
        let heuristics = Heuristics::new(options.hint_memory(), threads).into();
        let switches = if options.method == Method::Auto { Switches::ALL } else { Switches::NONE };
        let direct_table = crate::direct::Table::new(options.direct_memory()).into();
        Self { options, pool, table, direct_table, heuristics, switches }
    }

    /// The tuned search in `memory` bytes, which starts no thread: it runs on the caller's, whose
    /// stack should have 4 MiB for the largest boards.
    pub fn inline(memory: usize) -> Self {
        let options = Options { memory, ..Options::default() };
        let table = Arc::new(Table::new(options.table_memory()));
        Self::assemble(options, table, None)
    }

    fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.pool {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// The same solver with one rule switched off, to measure what the rule is worth.
    #[cfg(feature = "ablation")]
    #[must_use]
    pub fn without(self, rule: crate::Rule) -> Self {
        Self { switches: Switches::ALL.toggle(rule), ..self }
    }

    /// Tells at once whether [`Solver::solve`] would refuse a position.
    ///
    /// # Errors
    /// If the rules make no game, the retrograde method's layers cannot fit, or the method or an
    /// owed pass does not allow so many sets.
    pub fn admit(&self, position: &Position, rules: Rules) -> Result<(), Error> {
        self.admit_sets(position, rules)?;
        match self.options.method {
            Method::Retrograde => {
                retrograde::admit(position, rules, self.options.memory, &self.options.scratch)
            }
            Method::Auto | Method::Plain => Ok(()),
        }
    }

    fn admit_sets(&self, position: &Position, rules: Rules) -> Result<(), Error> {
        rules.validate()?;
        match self.options.method {
            _ if !is_wide(position) => Ok(()),
            Method::Plain => Err(Error::Wide("the plain method")),
            Method::Retrograde => Err(Error::Wide("the retrograde method")),
            Method::Auto if rules.skip == Skip::Must => Err(Error::Wide("skip must")),
            Method::Auto => Ok(()),
        }
    }

    /// Finds a position's value and a best first move, on all the solver's threads. If `control` is
    /// stopped first, returns the bounds proven so far.
    ///
    /// # Errors
    /// As [`Solver::admit`], or if two proven bounds contradict each other.
    pub fn solve(
        &self,
        position: &Position,
        rules: Rules,
        first: Player,
        control: &Control,
    ) -> Result<Outcome, Error> {
        self.admit_sets(position, rules)?;
        let Options { method, memory, scratch, .. } = &self.options;
        if *method == Method::Retrograde {
            return self
                .run(|| retrograde::solve(position, rules, first, *memory, scratch, control));
        }
        let aim = control.question().map_or(Aim::Value, |k| Aim::AtMost(narrow(Value::Finite(k))));
        let (before, report) = (control.nodes(), &|range| control.report(Bounds::from(range)));
        let (range, best_move) =
            self.drive(Query { position, rules, mover: first }, Job { aim, control, report });
        self.consistent(range)?;
        Ok(Outcome { bounds: range.into(), best_move, nodes: control.nodes() - before })
    }

    /// Proves that a position has `value`, in the certificate format, whatever the method was.
    ///
    /// `sink` is given each lemma that `lemmas` does not hold yet, in order. Returns `None` if
    /// `control` is stopped first; the lemmas given until then stay valid.
    ///
    /// # Errors
    /// [`Error::Contradiction`] if that is not the value.
    #[expect(clippy::too_many_arguments)]
    pub fn prove(
        &self,
        position: &Position,
        rules: Rules,
        first: Player,
        value: Value,
        lemmas: &Lemmas,
        control: &Control,
        sink: &mut (dyn FnMut(Lemma) + Send),
    ) -> Result<Option<Proofs>, Error> {
        self.admit_sets(position, rules)?;
        if range::value(narrow(value)) != value {
            return Err(Error::Contradiction);
        }
        let (query, sink) = (Query { position, rules, mover: first }, &Mutex::new(sink));
        let way = self.way(query, Job::unheard(control));
        let pen = Pen { lemmas, sink, control, gaps: None };
        first_of(vec![self.prove_value(query, narrow(value), &way, pen)])
    }

    /// The order of moves that the search has learnt. A solver that takes it up after a restart, or
    /// on another machine, is spared learning it again. It cannot change a value.
    pub fn hints(&self) -> Vec<u8> {
        self.heuristics.policy.save()
    }

    /// Takes up what [`Solver::hints`] returned. Bytes that it does not understand are ignored.
    pub fn take_hints(&self, hints: &[u8]) {
        self.heuristics.policy.load(hints);
    }

    /// The number of threads that it searches on.
    pub fn threads(&self) -> usize {
        self.pool.as_ref().map_or(1, rayon::ThreadPool::current_num_threads)
    }

    /// Runs `job` once on each thread, with a solver that has the same tables and only that thread.
    pub fn on_each_thread<T: Send>(&self, job: impl Fn(Self) -> T + Sync) -> Vec<T> {
        let lane = || Self {
            options: Options { threads: 1, ..self.options.clone() },
            pool: None,
            table: self.table.clone(),
            direct_table: self.direct_table.clone(),
            heuristics: self.heuristics.clone(),
            switches: self.switches,
        };
        match &self.pool {
            Some(pool) => pool.broadcast(|_| job(lane())),
            None => vec![job(lane())],
        }
    }

    /// Whether this position's search would use what was learnt on others like it. The direct
    /// search has no policy, and does not know a piece of one board on another.
    pub fn learns(position: &Position, rules: Rules) -> bool {
        !is_wide(position) && !suits(position, rules)
    }

    /// Runs `job` on every thread. When one returns, the others are halted.
    fn broadcast<const W: usize, T: Send>(
        &self,
        board: &Hypergraph<W>,
        rules: Rules,
        switches: Switches,
        control: &Control,
        job: impl Fn(&mut Worker<W>) -> T + Sync,
    ) -> Vec<T> {
        let drafts = (self.threads() > 1).then(Arc::default);
        self.on_every_thread(control, |thread| {
            self.with_worker(board, rules, switches, thread, |worker| {
                worker.drafts.clone_from(&drafts);
                job(worker)
            })
        })
    }

    fn on_every_thread<T: Send>(
        &self,
        control: &Control,
        job: impl Fn(ThreadState) -> T + Sync,
    ) -> Vec<T> {
        let done = AtomicBool::new(false);
        let run = |index, threads| {
            let result = job(ThreadState::new(control, &done, index, threads));
            done.store(true, Relaxed);
            result
        };
        match &self.pool {
            Some(pool) => pool.broadcast(|context| run(context.index(), context.num_threads())),
            None => vec![run(0, 1)],
        }
    }

    fn on_one_thread<T: Send>(
        &self,
        control: &Control,
        job: impl FnOnce(ThreadState) -> T + Send,
    ) -> T {
        self.run(|| job(ThreadState::single(control)))
    }

    fn with_worker<const W: usize, T>(
        &self,
        board: &Hypergraph<W>,
        rules: Rules,
        switches: Switches,
        thread: ThreadState,
        job: impl FnOnce(&mut Worker<W>) -> T,
    ) -> T {
        let stopped = thread.stop_signal();
        let eval = Evaluator::new(board, rules, switches, &self.table, &stopped);
        let worker = &mut Worker::new(eval, &self.heuristics, thread);
        #[cfg(feature = "faults")]
        (worker.eval.fault = self.options.fault);
        job(worker)
    }

    /// Fails if a result, or anything else that was proved, contradicts itself.
    fn consistent(&self, range: Range) -> Result<(), Error> {
        let contradicted = range.lower > range.upper || self.table.contradicted();
        if contradicted { Err(Error::Contradiction) } else { Ok(()) }
    }
}
