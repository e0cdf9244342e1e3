//! The solver: its threads, its table, and the choice of method.

use std::path::PathBuf;
use std::sync::Arc;

use mbd_certificate::Lemma;
use mbd_storage::Table;

use crate::pruning::Switches;
use crate::search::{self, Memory, Setting};
use crate::{
    Bounds, Control, Error, Lemmas, Method, Player, Position, Proofs, Rules, Value, retrograde,
};

/// Raised whenever a fault is found that could have stored a wrong bound.
pub const SOUNDNESS_VERSION: u32 = 1;

/// The search recurses once for each move of a game.
const STACK_BYTES: usize = 16 << 20;

/// The result of solving one position for one first player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// What was proven. The bounds differ only if the search was stopped.
    pub bounds: Bounds,
    /// The vertices of an optimal first turn; empty for a pass. `None` if the game is already
    /// over, or the search was stopped before it found one.
    pub best_move: Option<Vec<usize>>,
    /// The positions that this call expanded.
    pub nodes: u64,
}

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
    #[must_use]
    pub fn table_memory(&self) -> usize {
        self.memory - self.hint_memory()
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
    memory: Memory,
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
        let memory = Memory::new(options.hint_memory(), threads);
        let switches = if options.method == Method::Auto { Switches::ALL } else { Switches::NONE };
        Self { options, pool, table, memory, switches }
    }

    /// The tuned search in `memory` bytes, which starts no thread: it runs on the caller's, whose
    /// stack should have 4 MiB for the largest boards.
    #[must_use]
    pub fn inline(memory: usize) -> Self {
        let options = Options { memory, ..Options::default() };
        let table = Arc::new(Table::new(options.table_memory()));
        Self::assemble(options, table, None)
    }

    pub(crate) fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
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
    /// If the rules make no game, or the retrograde method's layers cannot fit.
    pub fn admit(&self, position: &Position, rules: Rules) -> Result<(), Error> {
        rules.validate()?;
        match self.options.method {
            Method::Retrograde => {
                retrograde::admit(position, rules, self.options.memory, &self.options.scratch)
            }
            Method::Auto | Method::Plain => Ok(()),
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
        rules.validate()?;
        let Options { method, memory, scratch, .. } = &self.options;
        self.run(|| match method {
            Method::Retrograde => {
                retrograde::solve(position, rules, first, *memory, scratch, control)
            }
            Method::Auto | Method::Plain => {
                search::solve(position, first, self.setting(rules, self.switches), control)
            }
        })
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
        rules.validate()?;
        let setting = self.setting(rules, Switches::ALL);
        self.run(|| search::prove(position, first, value, setting, lemmas, control, sink))
    }

    /// The order of moves that the search has learnt. A solver that takes it up after a restart, or
    /// on another machine, is spared learning it again. It cannot change a value.
    #[must_use]
    pub fn hints(&self) -> Vec<u8> {
        self.memory.policy.save()
    }

    /// Takes up what [`Solver::hints`] returned. Bytes that it does not understand are ignored.
    pub fn take_hints(&self, hints: &[u8]) {
        self.memory.policy.load(hints);
    }

    pub(crate) fn setting(&self, rules: Rules, switches: Switches) -> Setting<'_> {
        Setting {
            table: &self.table,
            memory: &self.memory,
            pooled: self.pool.is_some(),
            rules,
            switches: switches.valid_in(rules),
            #[cfg(feature = "faults")]
            fault: self.options.fault,
        }
    }
}
