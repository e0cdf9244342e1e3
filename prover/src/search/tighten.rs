//! Making a finished proof small.
//!
//! The search chose each plan when few claims were proved. Here every plan is tried again over all
//! that are, and claims are struck out one by one for as long as the roots keep a proof.

use std::cmp::Reverse;

use ahash::AHashMap;
use itertools::Itertools;

use super::node::complexity;
use super::{Node, Search};
use crate::plan::Plan;

/// Plans with a longer delay are not tried again.
const LAST_DELAY: u32 = 1;
/// The most claims, for each that the roots rest on now, that may take the place of others.
const RESERVE: usize = 3;
/// A smaller proof is not looked for if the roots rest on more claims than this.
const MOST_CLAIMS: usize = 4000;
/// After so many stops a proof stays as it is, so that short runs get past this step.
const TRIES: u8 = 2;

/// A plan that works: for each of its words, the claims of which any one will do.
struct Way {
    plan: Option<Plan>,
    premises: Vec<Vec<usize>>,
}

impl<'a> Search<'a> {
    pub fn tighten(&mut self, roots: &[usize]) {
        if self.spent.tightenings < TRIES && !self.oracle.control.is_stopped() {
            self.strike_out_claims(roots);
            let is_stopped = self.oracle.control.is_stopped();
            self.spent.tightenings = if is_stopped { self.spent.tightenings + 1 } else { TRIES };
        }
    }

    fn strike_out_claims(&mut self, roots: &[usize]) {
        let mut wanted = self.below(roots);
        let most = RESERVE * wanted.len();
        if wanted.len() > MOST_CLAIMS {
            return;
        }
        let mut ways = AHashMap::new();
        while !wanted.is_empty() {
            let found = self.oracle.solver.map(&wanted, |&index| self.ways(&self.nodes[index]));
            let named = found.iter().flatten().flat_map(|way| way.premises.iter().flatten());
            let named = named.copied().counts();
            ways.extend(wanted.into_iter().zip(found));
            let new = named.into_iter().filter(|(index, _)| !ways.contains_key(index));
            let new = new.sorted_by_key(|&(index, uses)| (Reverse(uses), index)).map(|new| new.0);
            wanted = new.take(most.saturating_sub(ways.len())).collect();
        }

        let mut stock = Stock::new(ways, self.nodes.len());
        // Rare and complex claims go first, so that common and simple ones take over their work.
        let order = |&index: &usize| {
            let Node { claim, plan, .. } = &self.nodes[index];
            let has_replies = matches!(plan, Some(Plan::Replies));
            let complexity = complexity(self.slope, &claim.word, claim.mover);
            (Reverse((has_replies, complexity)), stock.users[&index].len(), index)
        };
        for index in stock.ways.keys().copied().sorted_by_key(order) {
            stock.strike_out(index, roots);
        }
        for (&index, ways) in &stock.ways {
            let chosen = |way: &Way| Some((way.plan, stock.premises(way)?));
            let best = ways.iter().filter_map(chosen).min_by_key(|way| way.1.len());
            if let Some((plan, premises)) = best.filter(|_| stock.kept[index]) {
                (self.nodes[index].plan, self.nodes[index].premises) = (plan, Some(premises));
            }
        }
    }

    /// The roots, and all the claims on which they rest.
    fn below(&self, roots: &[usize]) -> Vec<usize> {
        let (mut found, mut seen) = (roots.to_vec(), vec![false; self.nodes.len()]);
        let mut next = 0;
        while let Some(&index) = found.get(next) {
            let premises = self.nodes[index].premises.iter().flatten();
            found.extend(premises.filter(|&&used| !std::mem::replace(&mut seen[used], true)));
            next += 1;
        }
        found
    }

    /// The ways to prove a proved claim from proved claims. The one that was chosen is among them.
    fn ways(&self, node: &Node<'a>) -> Vec<Way> {
        let delays = (0..=LAST_DELAY).filter(|_| node.outline.is_some());
        let listed = delays.flat_map(|delay| self.plans(node, delay));
        let listed = listed.map(|(plan, _)| Some(plan));
        // Replies are long, so none are added.
        let others = listed.filter(|plan| !matches!(plan, Some(Plan::Replies)));
        let way = |plan| Some(Way { plan, premises: self.proved_premises(node, plan)? });
        let premises = node.premises.iter().flatten().map(|&used| vec![used]).collect();
        let chosen = Way { plan: node.plan, premises };
        [node.plan].into_iter().chain(others).filter_map(way).chain([chosen]).collect()
    }

    fn proved_premises(&self, node: &Node<'a>, plan: Option<Plan>) -> Option<Vec<Vec<usize>>> {
        let leaves = self.leaves(node, plan)?;
        let mut words = leaves.iter().flat_map(|(_, shares)| &shares.words);
        if !words.all(|(word, mover)| self.about((word.key, *mover)).any(|known| known.1.need == 0))
        {
            return None;
        }
        let mut premises = Vec::new();
        for (leaf, shares) in &leaves {
            let requests = self.requests(leaf, shares)?;
            premises
                .extend(requests.iter().map(|request| self.serving(node, request).collect_vec()));
        }
        (premises.iter().all(|any| !any.is_empty()) && self.finite_leaves_hold(&leaves))
            .then_some(premises)
    }
}

/// Claims that prove one another.
struct Stock {
    ways: AHashMap<usize, Vec<Way>>,
    users: AHashMap<usize, Vec<usize>>,
    kept: Vec<bool>,
}

impl Stock {
    fn new(ways: AHashMap<usize, Vec<Way>>, claims: usize) -> Self {
        let mut users: AHashMap<_, _> = ways.keys().map(|&index| (index, Vec::new())).collect();
        for (&index, ways) in &ways {
            for used in ways.iter().flat_map(|way| way.premises.iter().flatten()).unique() {
                users.entry(*used).or_default().push(index);
            }
        }
        let kept = (0..claims).map(|index| ways.contains_key(&index)).collect();
        let mut stock = Self { ways, users, kept };
        // A reserve claim may rest on one that was not taken in.
        stock.drop_unproved(stock.ways.keys().copied().collect(), &mut Vec::new(), &[]);
        stock
    }

    fn premises(&self, way: &Way) -> Option<Vec<usize>> {
        way.premises.iter().map(|any| any.iter().copied().find(|&used| self.kept[used])).collect()
    }

    /// Drops a claim and all that then lack a proof, unless a root would be among them.
    fn strike_out(&mut self, index: usize, roots: &[usize]) {
        if roots.contains(&index) || !std::mem::take(&mut self.kept[index]) {
            return;
        }
        let mut dropped = vec![index];
        if !self.drop_unproved(self.users[&index].clone(), &mut dropped, roots) {
            dropped.into_iter().for_each(|index| self.kept[index] = true);
        }
    }

    /// Gives up, and returns `false`, when it comes to a root.
    fn drop_unproved(
        &mut self,
        mut suspects: Vec<usize>,
        dropped: &mut Vec<usize>,
        roots: &[usize],
    ) -> bool {
        while let Some(index) = suspects.pop() {
            let works =
                |way: &Way| way.premises.iter().all(|any| any.iter().any(|&used| self.kept[used]));
            if !self.kept[index] || self.ways[&index].iter().any(works) {
                continue;
            } else if roots.contains(&index) {
                return false;
            }
            self.kept[index] = false;
            dropped.push(index);
            suspects.extend(&self.users[&index]);
        }
        true
    }
}
