//! `cluster`: plan units, work on them anywhere, and collect what comes back.

pub mod carry;
mod census;
pub mod collect;
mod format;
mod job;
pub mod plan;
mod record;
mod slurm;
pub mod submit;
mod units;
pub mod work;

use clap::Subcommand;

pub const EXAMPLES: &str = "\
Examples:
  mbd cluster plan job --units 16 -- sweep ladder:1..30 --verify
  mbd cluster plan job --units 500 --generator 'geng -c 12 {i}/500' -- census --summary
  mbd cluster plan job --units 8 -- percolation solve --bias 1..2:4..7 --verify
  mbd cluster work job 0-15
  mbd cluster submit job -- --time=8:00:00 --cpus-per-task=16 --mem=32G
  mbd cluster collect job --store mbd-store";

#[derive(Subcommand)]
pub enum ClusterCommand {
    /// Split a command into units, numbered from 0
    Plan(plan::PlanArgs),
    /// Run units; safe to kill, repeat or run twice at once
    Work(work::WorkArgs),
    /// Send the unfinished units to Slurm as a job array; one position goes on through all its rounds
    Submit(submit::SubmitArgs),
    /// Merge what has come back, and name the units still missing
    Collect(collect::CollectArgs),
    /// Collect a round and send the next; for the jobs that submit writes
    #[command(hide = true)]
    Carry(carry::CarryArgs),
}
