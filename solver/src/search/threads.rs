//! How one worker keeps in step with the others.
//!
//! All workers descend from the root over one table. They part where every reply must be answered,
//! each taking one that is not marked busy. A worker looks up its own path now and then, and backs
//! out of any node that another has decided.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use mbd_core::{Control, Player};

use crate::evaluation::Evaluator;

/// How many nodes a worker expands between looks at its path.
const LOOK_EVERY: u64 = 8;
/// How many it expands between writes to the shared count.
const REPORT_EVERY: u64 = 256;

pub(crate) struct ThreadState<'a> {
    control: &'a Control,
    /// Some worker has the answer.
    done: &'a AtomicBool,
    /// This worker's number, and how many there are.
    pub index: usize,
    pub size: usize,
    path: Vec<(u128, Player, i32)>,
    /// The place on the path of a node that another worker has decided.
    decided_at: Option<usize>,
    unreported: u64,
}

impl<'a> ThreadState<'a> {
    pub fn new(control: &'a Control, done: &'a AtomicBool, index: usize, size: usize) -> Self {
        let path = Vec::with_capacity(1024);
        Self { control, done, index, size, path, decided_at: None, unreported: 0 }
    }

    /// A worker with no others beside it.
    pub fn single(control: &'a Control) -> Self {
        static NEVER_DONE: AtomicBool = AtomicBool::new(false);
        Self::new(control, &NEVER_DONE, 0, 1)
    }

    pub fn alone(&self) -> bool {
        self.size == 1
    }

    /// Tells whether this worker's whole search is over.
    pub fn stop_signal(&self) -> impl Fn() -> bool + use<'a> {
        let Self { control, done, .. } = *self;
        move || control.is_stopped() || done.load(Relaxed)
    }

    pub fn stopped(&self) -> bool {
        self.stop_signal()()
    }

    /// Whether it has to back out of the present node.
    pub fn halted(&self) -> bool {
        self.decided_at.is_some() || self.stopped()
    }

    /// Counts nodes that are on no path.
    pub fn count(&self, nodes: u64) {
        self.control.add_nodes(nodes);
    }

    pub fn enter(&mut self, key: u128, mover: Player, k: i32) {
        self.path.push((key, mover, k));
        self.unreported += 1;
    }

    /// Returns whether the node that is left is the one that another worker has decided.
    pub fn leave(&mut self) -> bool {
        self.path.pop();
        self.decided_at.take_if(|depth| *depth == self.path.len()).is_some()
    }

    /// Every so often, reports progress and looks for a decided node on the path.
    pub fn synchronise<const W: usize>(&mut self, eval: &Evaluator<W>) {
        if self.unreported >= REPORT_EVERY {
            self.control.add_nodes(std::mem::take(&mut self.unreported));
        }
        if !self.alone() && self.unreported.is_multiple_of(LOOK_EVERY) && self.decided_at.is_none()
        {
            let mut path = self.path.iter();
            self.decided_at =
                path.position(|&(key, mover, k)| eval.stored(key).of(mover).decides(k));
        }
    }
}

impl Drop for ThreadState<'_> {
    fn drop(&mut self) {
        self.control.add_nodes(self.unreported);
    }
}
