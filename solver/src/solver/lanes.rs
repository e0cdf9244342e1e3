//! Giving each thread positions of its own, over the tables that all share.

use mbd_core::{Position, Rules};

use super::{Options, Solver};
use crate::direct;
use crate::hypergraph::is_wide;

impl Solver {
    /// The number of threads that it searches on.
    #[must_use]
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
    #[must_use]
    pub fn learns(position: &Position, rules: Rules) -> bool {
        !is_wide(position) && !direct::suits(position, rules)
    }
}
