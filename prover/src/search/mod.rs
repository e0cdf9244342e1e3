//! Looking for a closed set of claims: one in which each has a plan whose premises are in the set.
//!
//! A claim is taken to be true until its plans run out, so it may rest on itself. Each has a *need*,
//! a lower bound on how complex the words and plans of its proof have to be. It tries only plans
//! within that need, and raises it when there is none left; those that used it then choose again.
//! So each claim ends with about its simplest proof, and no effort goes into words that only grow.

mod expand;
mod node;
mod requests;
mod sampling;
mod tighten;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ahash::{AHashMap, AHashSet};
use itertools::Itertools;
use mbd_core::Player;
use serde::{Deserialize, Serialize};

use self::expand::{Expansion, Premise};
use self::node::NEVER;
pub(crate) use self::node::{Node, Outline, Rank};
use crate::goal::Slope;
use crate::oracle::Oracle;
use crate::plan::{Claim, Leaf, Plan, plans, tilings};
use crate::word::Canonical;

/// The claims that are expanded side by side, if there are so many. It does not depend on the threads.
const BATCH: usize = 16;
/// A leaf takes about as long as so many of the solver's nodes.
const LEAF_WORK: u64 = 3;

/// What one search may spend.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Effort {
    /// The columns of the longest sample, and of the longest piece that is cut off.
    pub horizon: usize,
    /// The solver's work on a sample. One that is still open then counts in the claim's favour.
    pub sample: u64,
    /// Its work on a position that needs a lemma.
    pub lemma: u64,
    /// The whole search's work, in the solver's nodes.
    pub total: u64,
    /// The only plans are cuts that take off nothing, or a period.
    pub only_tiles: bool,
    /// The most new lemmas that its proofs may need.
    pub lemmas: usize,
    /// The most claims.
    pub claims: usize,
}

/// How far a search has come, beside its claims.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Spent {
    /// Of the effort's total.
    work: u64,
    /// The tries at making its proof small. One that is finished counts as all.
    tightenings: u8,
}

pub(crate) struct Search<'a> {
    pub slope: Slope,
    pub oracle: &'a Oracle<'a>,
    pub effort: Effort,
    /// The roots come first.
    pub nodes: Vec<Node<'a>>,
    pub spent: Spent,
    roots: usize,
    subjects: AHashMap<(u64, Player), Vec<usize>>,
    leaves: AtomicU64,
}

impl<'a> Search<'a> {
    pub fn new(
        slope: Slope,
        oracle: &'a Oracle<'a>,
        effort: Effort,
        roots: Vec<Claim<'a>>,
    ) -> Self {
        let nodes = roots.into_iter().map(Node::root).collect_vec();
        let (spent, subjects, leaves) = Default::default();
        Self { slope, oracle, effort, roots: nodes.len(), nodes, spent, subjects, leaves }
    }

    /// Takes up where an earlier search for the same roots was stopped.
    pub fn resume(&mut self, nodes: Vec<Node<'a>>, spent: Spent) {
        let Some(motif) = self.nodes.first().map(|root| root.claim.word.motif) else { return };
        (self.nodes, self.spent) = (nodes, spent);
        for (index, node) in self.nodes.iter_mut().enumerate() {
            node.claim.word.motif = motif;
            if let Some(outline) = &node.outline {
                self.subjects.entry(outline.subject).or_default().push(index);
            }
        }
    }

    /// Goes on until every root is decided or the effort is spent. Reports after each batch.
    pub fn run(&mut self, report: &dyn Fn(&Self)) {
        loop {
            let open = (0..self.roots).map(|root| self.open_below(root)).collect_vec();
            let turns =
                (0..BATCH).flat_map(|turn| open.iter().filter_map(move |open| open.get(turn)));
            let batch = turns.copied().unique().take(BATCH.max(self.roots)).collect_vec();
            self.oracle.control.check_limits();
            if batch.is_empty()
                || self.oracle.control.is_stopped()
                || self.spent.work > self.effort.total
                || self.nodes.len() > self.effort.claims
            {
                return;
            }
            let before = self.work();
            let expansions =
                self.oracle.solver.map(&batch, |&index| self.expand(&self.nodes[index]));
            // After a stop every plan fails, which says nothing about it.
            if self.oracle.control.is_stopped() {
                return;
            }
            self.spent.work += self.work() - before;
            batch.into_iter().zip(expansions).for_each(|(index, found)| self.record(index, found));
            report(self);
        }
    }

    fn work(&self) -> u64 {
        self.oracle.work() + LEAF_WORK * self.leaves.load(Relaxed)
    }

    /// The roots that have a proof.
    pub fn proved(&self) -> Vec<usize> {
        (0..self.roots).filter(|&root| self.nodes[root].need == 0).collect()
    }

    pub fn about(
        &self,
        subject: (u64, Player),
    ) -> impl Iterator<Item = (usize, &Node<'a>, &Outline)> {
        let indices = self.subjects.get(&subject).into_iter().flatten();
        indices.filter_map(|&index| {
            Some((index, &self.nodes[index], self.nodes[index].outline.as_ref()?))
        })
    }

    /// Whether a leaf in a proof of that rank may use a claim for one of its words.
    pub fn makes_progress(&self, rank: Rank, leaf: &Leaf, word: &Canonical, used: &Node) -> bool {
        let columns = self.slope.period * word.periods.iter().sum::<usize>();
        let size = word.skeleton.size() + columns * word.skeleton.motif.rows;
        size < leaf.claim.word.size() || used.rank < rank
    }

    fn plans(&self, node: &Node, delay: u32) -> Vec<(Plan, u32)> {
        match (self.effort.only_tiles, delay) {
            (false, _) => plans(&node.claim, self.effort.horizon, delay),
            (true, 0) => tilings(&node.claim),
            (true, _) => Vec::new(),
        }
    }

    /// The claims below a root that have to choose a plan, the likeliest to fail first. Those that
    /// rest on none of them are proved.
    fn open_below(&mut self, root: usize) -> Vec<usize> {
        if matches!(self.nodes[root].need, 0 | NEVER) {
            return Vec::new();
        }
        let mut users = AHashMap::from([(root, Vec::new())]);
        let (mut waiting, mut open) = (vec![root], Vec::new());
        while let Some(index) = waiting.pop() {
            let node = &self.nodes[index];
            let stands = |premises: &&Vec<usize>| {
                premises.iter().all(|&used| self.nodes[used].need <= node.need)
            };
            let Some(premises) = node.premises.as_ref().filter(stands) else {
                open.push(index);
                continue;
            };
            for &used in premises.iter().filter(|&&used| self.nodes[used].need > 0) {
                let its_users = users.entry(used).or_default();
                if its_users.is_empty() && used != root {
                    waiting.push(used);
                }
                its_users.push(index);
            }
        }

        let (mut doubtful, mut waiting) = (AHashSet::from_iter(open.clone()), open.clone());
        while let Some(index) = waiting.pop() {
            waiting.extend(users[&index].iter().filter(|&&user| doubtful.insert(user)));
        }
        for &index in users.keys().filter(|index| !doubtful.contains(index)) {
            (self.nodes[index].need, self.nodes[index].agenda) = Default::default();
        }
        open.sort_unstable_by_key(|&index| std::cmp::Reverse((self.nodes[index].need, index)));
        open
    }

    fn record(&mut self, index: usize, Expansion { agenda, choice }: Expansion<'a>) {
        self.nodes[index].agenda = agenda;
        match choice {
            Ok((plan, premises)) => {
                let premises = premises.into_iter().map(|premise| self.admit(premise)).collect();
                (self.nodes[index].plan, self.nodes[index].premises) = (plan, Some(premises));
            }
            Err(need) => (self.nodes[index].need, self.nodes[index].premises) = (need, None),
        }
    }

    /// The same batch may have brought the same claim before.
    fn admit(&mut self, premise: Premise<'a>) -> usize {
        let node = match premise {
            Premise::Known(index) => return index,
            Premise::New(node) => *node,
        };
        if let Some(outline) = &node.outline {
            let serves = |&(_, known, its): &(usize, &Node, &Outline)| {
                its.periods == outline.periods
                    && its.implies(self.slope, outline)
                    && known.need <= node.need
            };
            if let Some((index, ..)) = self.about(outline.subject).find(serves) {
                return index;
            }
            self.subjects.entry(outline.subject).or_default().push(self.nodes.len());
        }
        self.nodes.push(node);
        self.nodes.len() - 1
    }
}
