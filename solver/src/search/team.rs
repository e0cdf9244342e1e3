//! How one worker keeps in step with the others.
//!
//! All workers descend from the root over one table. They part where every reply must be answered,
//! each taking one that is not marked busy. A worker looks up its own path now and then, and backs
//! out of any node that another has decided.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Worker;
use crate::{Control, Player};

/// How many nodes a worker expands between looks at its path.
const LOOK_EVERY: u64 = 8;
/// How many it expands between writes to the shared count.
const REPORT_EVERY: u64 = 256;

pub(super) struct Team<'a> {
    control: &'a Control,
    /// Some worker has the answer.
    done: &'a AtomicBool,
    /// This worker's number, and how many there are.
    pub index: usize,
    pub size: usize,
    path: Vec<(u128, Player, i32)>,
    /// The place on the path of a node that another worker has decided.
    overtaken: Option<usize>,
    unreported: u64,
}

impl<'a> Team<'a> {
    pub fn new(control: &'a Control, done: &'a AtomicBool, index: usize, size: usize) -> Self {
        Self {
            control,
            done,
            index,
            size,
            path: Vec::with_capacity(1024),
            overtaken: None,
            unreported: 0,
        }
    }

    pub fn alone(&self) -> bool {
        self.size == 1
    }

    /// Whether this worker's whole search is over.
    pub fn stopped(&self) -> bool {
        self.control.is_stopped() || self.done.load(Relaxed)
    }

    /// Whether it has to back out of the present node.
    pub fn halted(&self) -> bool {
        self.overtaken.is_some() || self.stopped()
    }

    pub fn enter(&mut self, key: u128, mover: Player, k: i32) {
        self.path.push((key, mover, k));
        self.unreported += 1;
    }

    /// Returns whether the node that is left is the one that another worker has decided.
    pub fn leave(&mut self) -> bool {
        self.path.pop();
        self.overtaken.take_if(|depth| *depth == self.path.len()).is_some()
    }
}

impl Drop for Team<'_> {
    fn drop(&mut self) {
        self.control.add_nodes(self.unreported);
    }
}

impl<const W: usize> Worker<'_, W> {
    /// Every so often, reports progress and looks for a decided node on the path.
    pub(super) fn keep_in_step(&mut self) {
        if self.team.unreported >= REPORT_EVERY {
            self.team.control.add_nodes(std::mem::take(&mut self.team.unreported));
        }
        if !self.team.alone()
            && self.team.unreported.is_multiple_of(LOOK_EVERY)
            && self.team.overtaken.is_none()
        {
            let decided =
                |&(key, mover, k): &(u128, Player, i32)| self.stored(key).of(mover).decides(k);
            self.team.overtaken = self.team.path.iter().position(decided);
        }
    }
}
