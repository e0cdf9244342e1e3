//! What a plan asks of other claims, and of the solver.

use std::sync::atomic::Ordering::Relaxed;

use mbd_core::{Count, Player};

use super::{Node, Outline, Search};
use crate::gauges::Gauges;
use crate::goal::{INFINITE, enforced, implies, plus};
use crate::plan::{Leaf, Plan, Shares};
use crate::word::Canonical;

/// A bound that a leaf asks of one of its words.
pub(super) struct Request<'l, 'a> {
    pub leaf: &'l Leaf<'a>,
    pub word: &'l Canonical<'a>,
    pub outline: Outline,
}

impl<'a> Search<'a> {
    pub(super) fn leaves(
        &self,
        node: &Node<'a>,
        plan: Option<Plan>,
    ) -> Option<Vec<(Leaf<'a>, Shares<'a>)>> {
        if self.oracle.control.is_stopped() {
            return None;
        }
        let mut leaves = Vec::new();
        node.claim.clone().sketch(plan)?.leaves(&mut leaves);
        self.leaves.fetch_add(leaves.len() as u64, Relaxed);
        let with_shares = |leaf: Leaf<'a>| {
            let shares = leaf.shares(self.oracle, 1);
            (leaf, shares)
        };
        Some(leaves.into_iter().map(with_shares).collect())
    }

    /// What a leaf asks of its words, unless its other parts already rule it out.
    pub(super) fn requests<'l>(
        &self,
        leaf: &'l Leaf<'a>,
        shares: &'l Shares<'a>,
    ) -> Option<Vec<Request<'l, 'a>>> {
        if shares.words.is_empty() {
            Some(Vec::new())
        } else if self.slope.count == Count::Staller {
            self.races(leaf, shares)
        } else {
            self.summands(leaf, shares)
        }
    }

    /// Under Staller's count each part has to meet Dominator's bound, and one part hers.
    fn races<'l>(
        &self,
        leaf: &'l Leaf<'a>,
        shares: &'l Shares<'a>,
    ) -> Option<Vec<Request<'l, 'a>>> {
        let request = |(word, mover): &'l (Canonical<'a>, Player)| {
            let (bound, gauges) = leaf.demand(word);
            let (subject, periods) = ((word.key, *mover), word.periods.clone());
            Request { leaf, word, outline: Outline { subject, periods, bound, gauges } }
        };
        let (requests, rest_holds) = (shares.words.iter().map(request), self.holds(leaf, shares));
        if self.slope.hero == Player::Dominator {
            return rest_holds.then(|| requests.collect());
        } else if rest_holds {
            return Some(Vec::new());
        }
        let is_likely = |Request { word, outline, .. }: &Request| {
            shares.words.len() == 1 || self.counterexample(&word.skeleton, outline).is_none()
        };
        requests.rev().find(is_likely).map(|request| vec![request])
    }

    /// Divides a leaf's bound among its words. The last takes what the others leave.
    fn summands<'l>(
        &self,
        leaf: &'l Leaf<'a>,
        shares: &'l Shares<'a>,
    ) -> Option<Vec<Request<'l, 'a>>> {
        let hero = self.slope.hero;
        let solve = || self.oracle.bounds(&shares.finite, shares.mover, None, self.effort.lemma);
        let mut sum = shares.value.unwrap_or_else(|| enforced(hero, solve()));
        let mut requests = Vec::new();
        for (index, (word, mover)) in shares.words.iter().enumerate() {
            if sum == INFINITE {
                return (hero == Player::Staller).then_some(requests);
            }
            let is_last = index + 1 == shares.words.len();
            let (bound, gauges) = if is_last { leaf.demand(word) } else { (0, Gauges::default()) };
            let (subject, periods) = ((word.key, *mover), word.periods.clone());
            let mut outline = Outline { subject, periods, bound: plus(bound, -sum), gauges };
            if !is_last {
                outline = self.strongest(&word.skeleton, outline)?;
                sum = plus(sum, outline.bound);
                // Where she has to win, or does, one part is enough.
                match (leaf.claim.bound, outline.bound) {
                    (_, INFINITE) => requests.clear(),
                    (INFINITE, _) => continue,
                    _ => {}
                }
            }
            requests.push(Request { leaf, word, outline });
        }
        Some(requests)
    }

    /// The claims in the search that imply a request, and are within the node's need.
    pub(super) fn serving(&self, node: &Node, request: &Request) -> impl Iterator<Item = usize> {
        let serves = move |&(_, known, outline): &(usize, &Node, &Outline)| {
            known.need <= node.need
                && outline.implies(self.slope, &request.outline)
                && self.makes_progress(node.rank, request.leaf, request.word, known)
        };
        self.about(request.outline.subject).filter(serves).map(|(index, ..)| index)
    }

    /// Whether the solver confirms the leaves that need no claim. The short ones come last in the list.
    pub(super) fn finite_leaves_hold(&self, leaves: &[(Leaf, Shares)]) -> bool {
        leaves
            .iter()
            .rev()
            .all(|(leaf, shares)| !shares.words.is_empty() || self.holds(leaf, shares))
    }

    /// Whether the sets that are left to the solver meet the leaf's bound alone.
    fn holds(&self, leaf: &Leaf, shares: &Shares) -> bool {
        let (hero, bound) = (self.slope.hero, leaf.claim.limit());
        let solve =
            || self.oracle.confirms(&shares.finite, shares.mover, (hero, bound), self.effort.lemma);
        shares.value.map_or_else(solve, |value| implies(hero, value, bound))
    }
}
