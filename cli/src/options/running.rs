//! The options that say how to solve, within what limits, and where to keep the results.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use mbd_engine::Method;
use mbd_report::format::Format;
use mbd_runner::{Archive, Error, Settings, parse_size, parse_time};

use super::{Choices, basic_formats, one_of};
use crate::message::warn;
use crate::stopping::TimeLimit;

pub const DEFAULT_STORE: &str = "mbd-store";
const MAX_THREADS: u64 = 1024;
pub(super) const METHODS: Choices<Method> = &[
    (Method::Auto, "The tuned search"),
    (Method::Plain, "The search without its pruning rules; checks stored rows"),
    (
        Method::Retrograde,
        "Backward induction over all positions of a small graph; checks stored rows",
    ),
];

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct RunArgs {
    /// How to solve [default: auto, or the method of a resumed sweep]
    #[arg(long, value_parser = one_of(METHODS))]
    pub method: Option<Method>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Report a row as bounded after this long, and go on to the next
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    row_limit: Option<Duration>,
    /// How to print the rows
    #[arg(long, default_value = "text", value_parser = basic_formats())]
    pub format: Format,
}

impl RunArgs {
    pub fn settings(&self, store: Option<PathBuf>, store_size: Option<u64>) -> Settings {
        Settings { row_limit: self.row_limit, store, store_size, ..self.limits.settings() }
    }
}

// What a whole command may use of the machine.
#[derive(Args)]
pub struct LimitArgs {
    /// Worker threads [default: the cores that this process is allowed]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS))]
    threads: Option<usize>,
    /// Memory for the search, such as 512M or 4G [default: a quarter of what is allowed]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,
    #[command(flatten)]
    time_limit: TimeLimit,
}

impl LimitArgs {
    pub fn settings(&self) -> Settings {
        let &Self { threads, memory, time_limit } = self;
        let memory = memory.map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX));
        Settings { threads, memory, ..time_limit.settings() }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Store")]
pub struct StoreArgs {
    /// Keep rows and proven bounds here [default: mbd-store for sweep, nowhere for solve]
    #[arg(long, value_name = "DIR")]
    pub store: Option<PathBuf>,
    /// Keep nothing
    #[arg(long, conflicts_with_all = ["store", "store_size"])]
    pub no_store: bool,
    /// The most that the store may take on disk, such as 20G
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub store_size: Option<u64>,
}

impl StoreArgs {
    /// Refuses a size without a store, for a `command` that keeps nothing unless it is given one.
    pub fn refuse_idle_size(&self, command: &str) -> Result<(), Error> {
        if self.store.is_none() && self.store_size.is_some() {
            let why = format!("--store-size needs --store, since {command} keeps nothing");
            return Err(Error::Input(why));
        }
        Ok(())
    }

    /// The settings of such a command.
    pub fn settings(&self, run: &RunArgs, command: &str) -> Result<Settings, Error> {
        self.refuse_idle_size(command)?;
        Ok(run.settings(self.store.clone(), self.store_size))
    }
}

/// Reads a store, and passes on its warnings.
pub fn read_store(dir: &Path) -> Result<Archive, Error> {
    let archive = Archive::read(dir)?;
    archive.warnings.iter().for_each(warn);
    Ok(archive)
}
