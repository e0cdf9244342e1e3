//! Choosing a plan for one claim.

use mbd_core::Player;

use super::node::{Agenda, Candidate, NEVER, complexity};
use super::requests::Request;
use super::{Node, Outline, Search};
use crate::plan::Plan;
use crate::word::Canonical;

/// No plan has a longer delay.
const LAST_DELAY: u32 = 24;

/// What has come of looking at a claim.
pub(super) struct Expansion<'a> {
    pub agenda: Agenda,
    /// A plan within the claim's need and its premises, or else a greater need.
    pub choice: Result<(Option<Plan>, Vec<Premise<'a>>), u32>,
}

pub(super) enum Premise<'a> {
    Known(usize),
    New(Box<Node<'a>>),
}

impl<'a> Search<'a> {
    pub(super) fn expand(&self, node: &Node<'a>) -> Expansion<'a> {
        let Agenda { mut candidates, mut listed } = node.agenda.clone();
        let least = complexity(self.slope, &node.claim.word, node.claim.mover);
        while listed <= LAST_DELAY && least + listed <= node.need {
            let need = least + listed;
            let candidate = |(plan, cost)| Candidate { plan: Some(plan), need, cost, words: None };
            candidates.extend(self.plans(node, listed).into_iter().map(candidate));
            listed += 1;
        }

        let mut due: Vec<_> = candidates.iter_mut().filter(|plan| plan.need <= node.need).collect();
        due.iter_mut().for_each(|candidate| self.survey(node, candidate));
        due.sort_by_cached_key(|candidate| self.cost(node, candidate));
        let mut open = due.into_iter().filter(|candidate| candidate.need <= node.need);
        let chosen = open.find_map(|candidate| {
            let premises = self.premises(node, candidate.plan);
            premises.map_err(|need| candidate.need = need).ok().map(|found| (candidate.plan, found))
        });

        candidates.retain(|candidate| candidate.need != NEVER);
        let unlisted = (listed <= LAST_DELAY).then(|| least + listed);
        let next = candidates.iter().map(|candidate| candidate.need).chain(unlisted).min();
        let choice = chosen.ok_or(next.unwrap_or(NEVER));
        Expansion { agenda: Agenda { candidates, listed }, choice }
    }

    /// Notes the words to which a plan leads, with no regard to their bounds.
    fn survey(&self, node: &Node<'a>, candidate: &mut Candidate) {
        if candidate.words.is_some() {
            return;
        }
        let Some(leaves) = self.leaves(node, candidate.plan) else {
            candidate.need = NEVER;
            return;
        };
        let words = leaves.iter().flat_map(|(_, shares)| &shares.words);
        let describe = |(word, mover): &(Canonical, Player)| {
            ((word.key, *mover), complexity(self.slope, &word.skeleton, *mover))
        };
        candidate.words = Some(words.map(describe).collect());
    }

    /// A plan is cheap if its words are few and simple, or are in the proof already.
    fn cost(&self, node: &Node, candidate: &Candidate) -> u32 {
        let cost = |&(subject, complexity): &(_, u32)| {
            let known = self.about(subject).map(|(_, known, _)| known.need).min();
            match known {
                Some(0) => 1,
                Some(need) if need <= node.need => 2,
                _ => 4 * complexity,
            }
        };
        candidate.cost + candidate.words.iter().flatten().map(cost).sum::<u32>()
    }

    /// The claims on which a plan rests, or the need of one that is beyond the node's own.
    fn premises(&self, node: &Node<'a>, plan: Option<Plan>) -> Result<Vec<Premise<'a>>, u32> {
        let leaves = self.leaves(node, plan).ok_or(NEVER)?;
        let (mut premises, mut wanted) = (Vec::new(), Vec::new());
        for (leaf, shares) in &leaves {
            for request in self.requests(leaf, shares).ok_or(NEVER)? {
                match self.serving(node, &request).min_by_key(|&known| self.nodes[known].need) {
                    Some(known) => premises.push(Premise::Known(known)),
                    None => wanted.push(request),
                }
            }
        }
        let need = |request: &Request| {
            let own = complexity(self.slope, &request.word.skeleton, request.outline.subject.1);
            own.max(self.need_of_weaker(&request.outline))
        };
        if let Some(need) = wanted.iter().map(need).max().filter(|&need| need > node.need) {
            return Err(need);
        }

        for Request { leaf, word, outline } in wanted {
            let outline = self.generalise(&word.skeleton, &outline, leaf.rigid).ok_or(NEVER)?;
            let need = self.need_of_weaker(&outline);
            let mut new = Node::new(self.slope, &word.skeleton, outline).ok_or(NEVER)?;
            new.need = new.need.max(need);
            if !self.makes_progress(node.rank, leaf, word, &new) {
                return Err(NEVER);
            } else if new.need > node.need {
                return Err(new.need);
            }
            premises.push(Premise::New(Box::new(new)));
        }
        if self.finite_leaves_hold(&leaves) { Ok(premises) } else { Err(NEVER) }
    }

    /// A claim needs at least as much as any that it implies.
    fn need_of_weaker(&self, outline: &Outline) -> u32 {
        let weaker =
            self.about(outline.subject).filter(|known| outline.implies(self.slope, known.2));
        weaker.map(|(_, known, _)| known.need).max().unwrap_or(0)
    }
}
