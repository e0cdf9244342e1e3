//! From the plans of a finished search to the steps of a certificate.
//!
//! Until the book numbers them, shapes go by their claims' places in the search.

use ahash::{AHashMap, AHashSet};
use itertools::Itertools;
use mbd_certificate::Vertices;
use mbd_certificate::theorem::{Halve, Proof, Split, Step, Use};
use mbd_core::{Count, Player};

use super::Book;
use crate::gauges::Gauges;
use crate::goal::{INFINITE, implies, plus, won};
use crate::plan::{End, Leaf, Plan, Shares, Sketch};
use crate::search::{Rank, Search};
use crate::word::{Canonical, Set};

/// The format's limit on steps within one another.
const DEEPEST: usize = 32;
/// The most plans that are played out in one line of a proof.
const LONGEST_LINE: usize = 12;
/// How much harder the solver may work on a lemma than it did when the search accepted it.
const PATIENCE: u64 = 64;
/// A claim that is used more often than this is not played out each time.
const MOST_COPIES: usize = 8;

pub(super) struct Writer<'w, 'a> {
    pub book: &'w Book,
    pub search: &'w Search<'a>,
    /// The claims that may be used, and whether each is to be a shape.
    pub claims: AHashMap<usize, bool>,
}

/// A shape in a `use`.
type Laid = (u32, Vec<u8>, Vertices);

/// Where in a proof a step is.
#[derive(Clone)]
struct Line {
    rank: Rank,
    /// The claims whose plans have been played.
    played: Vec<usize>,
    depth: usize,
}

impl<'a> Writer<'_, 'a> {
    pub fn proof_of(&self, index: usize) -> Option<Proof> {
        let node = &self.search.nodes[index];
        let sketch = node.claim.clone().sketch(node.plan)?;
        self.proof(sketch, &Line { rank: node.rank, played: vec![index], depth: 0 })
    }

    fn proof(&self, Sketch { mut moves, end }: Sketch<'a>, line: &Line) -> Option<Proof> {
        let inner = Line { depth: line.depth + 1, ..line.clone() };
        match end {
            End::Leaf(leaf) => moves.extend(self.leaf(&leaf, line)?),
            _ if inner.depth > DEEPEST => return None,
            End::Split(run, cases) => {
                let [exact, longer] = *cases;
                let (longer, exact) = (self.proof(longer, &inner)?, self.proof(exact, &inner)?);
                moves.push(Step::Split(Split { run, exact, longer }));
            }
            End::Longest(cases) => {
                let proofs = cases.into_iter().map(|case| self.proof(case, &inner));
                moves.push(Step::Longest(proofs.collect::<Option<_>>()?));
            }
            End::Halve(run, row, cases) => {
                let before = [cases[0].0, cases[1].0];
                let [even, odd] = cases.map(|case| self.proof(case.1, &inner));
                moves.push(Step::Halve(Halve { run, row, before, even: even?, odd: odd? }));
            }
            End::Replies(replies) => {
                let reply = |(choice, sketch)| Some((choice, self.proof(sketch, &inner)?));
                moves.push(Step::Replies(replies.into_iter().map(reply).collect::<Option<_>>()?));
            }
        }
        Some(moves)
    }

    fn leaf(&self, leaf: &Leaf<'a>, line: &Line) -> Option<Proof> {
        let (word, slope) = (&leaf.claim.word, self.search.slope);
        let ends = |winner| implies(slope.hero, won(slope.count, winner), leaf.claim.limit());
        if leaf.claim.is_trivial() {
            return Some(Proof::new());
        } else if word.sets.contains(&Set::EMPTY) {
            return ends(Player::Staller).then(Proof::new);
        } else if word.sets.is_empty() && word.tracks.is_empty() {
            return ends(Player::Dominator).then(Proof::new);
        }
        [1, PATIENCE].into_iter().find_map(|patience| {
            let shares = leaf.shares(self.search.oracle, patience);
            let played = self.played_out(leaf, &shares, line);
            played.or_else(|| Some(vec![Step::Use(self.uses(leaf, &shares, line)?)]))
        })
    }

    /// The leaf's proof by the plan of the claim about its word, if that is not to be a shape.
    fn played_out(&self, leaf: &Leaf<'a>, shares: &Shares<'a>, line: &Line) -> Option<Proof> {
        let ([(word, mover)], None, None) = (&shares.words[..], &leaf.view, leaf.opener) else {
            return None;
        };
        let (index, _) = self.strongest(leaf, (word, *mover), &leaf.demand(word).1, line)?;
        if self.claims[&index] || line.played.contains(&index) || line.played.len() >= LONGEST_LINE
        {
            return None;
        }
        let plan = self.search.nodes[index].plan?.renamed(&word.names);
        let played = [&line.played[..], &[index]].concat();
        self.proof(leaf.claim.clone().sketch(Some(plan))?, &Line { played, ..*line })
    }

    /// The claim with the strongest bound for a word with these gauges, and that bound. Of equals, a
    /// shape is best, and then the one with the longest runs.
    fn strongest(
        &self,
        leaf: &Leaf,
        (word, mover): (&Canonical, Player),
        gauges: &Gauges,
        line: &Line,
    ) -> Option<(usize, i32)> {
        let (search, slope) = (self.search, self.search.slope);
        let usable = search.about((word.key, mover)).filter_map(|(index, node, outline)| {
            let is_shape = *self.claims.get(&index)?;
            let fits = search.makes_progress(line.rank, leaf, word, node);
            let bound = outline.worth(slope, &word.periods, gauges)?;
            let strength = if slope.hero == Player::Staller { bound } else { -bound };
            fits.then(|| ((strength, is_shape, node.claim.word.size()), (index, bound)))
        });
        usable.max().map(|(_, best)| best)
    }

    fn uses(&self, leaf: &Leaf<'a>, shares: &Shares<'a>, line: &Line) -> Option<Use> {
        let Search { slope, oracle, effort, .. } = *self.search;
        let (shapes, rest) = match slope.count {
            Count::Staller => self.race(leaf, shares, line)?,
            Count::Dominator | Count::None => self.sum(leaf, shares, line)?,
        };
        let goal = (slope.hero, rest);
        if !oracle.confirms(&shares.finite, shares.mover, goal, effort.lemma * PATIENCE) {
            return None;
        }
        let lemmas = self.book.lemmas(oracle, &shares.finite, shares.mover, goal)?;
        Some(Use { lemmas, shapes, seams: seams(leaf) })
    }

    /// A claim, laid on a word.
    fn laid(&self, index: usize, word: &Canonical) -> Option<Laid> {
        let node = &self.search.nodes[index];
        let own = &node.outline.as_ref()?.periods;
        let more = word.periods.iter().zip(own).map(|(wanted, own)| wanted - own).collect_vec();
        let map = word.map(&node.claim.word.instance(&more, self.search.slope.period)?);
        Some((index as u32, more.iter().map(|&more| more as u8).collect(), Vertices(map)))
    }

    /// Under Staller's count: the shapes, and the bound that is left to the sets without a run.
    fn race(&self, leaf: &Leaf, shares: &Shares, line: &Line) -> Option<(Vec<Laid>, i32)> {
        let (slope, limit) = (self.search.slope, leaf.claim.limit());
        let mut shapes = shares.words.iter().map(|(word, mover)| {
            let (wanted, gauges) = leaf.demand(word);
            let (index, bound) = self.strongest(leaf, (word, *mover), &gauges, line)?;
            self.laid(index, word).filter(|_| implies(slope.hero, bound, wanted))
        });
        if slope.hero == Player::Dominator {
            return Some((shapes.collect::<Option<_>>()?, limit));
        }
        let shape = shapes.find_map(|shape| shape);
        Some(shape.map_or((Vec::new(), limit), |shape| (vec![shape], slope.trivial())))
    }

    /// The same where the parts' bounds add up.
    fn sum(&self, leaf: &Leaf, shares: &Shares, line: &Line) -> Option<(Vec<Laid>, i32)> {
        let (slope, mut wanted) = (self.search.slope, leaf.claim.bound);
        let (mut shapes, mut sum, mut runs) = (Vec::new(), 0, 0);
        for (place, (word, mover)) in shares.words.iter().enumerate() {
            let mut gauges = Gauges::default();
            if place + 1 == shares.words.len() {
                (wanted, gauges) = leaf.demand(word);
            }
            if let Some((index, bound)) = self.strongest(leaf, (word, *mover), &gauges, line) {
                shapes.push(self.laid(index, word)?);
                (sum, runs) = (plus(sum, bound), runs + word.periods.len());
            }
        }
        let all_used = runs == leaf.view().tracks.len();

        // Staller may leave a run out only where she wins, or where her bound does not rise.
        let rest = match slope.hero {
            Player::Dominator if !all_used => return None,
            Player::Staller if sum == INFINITE => 0,
            Player::Staller if !all_used && (slope.rise > 0 || slope.scale.is_some()) => {
                leaf.claim.limit()
            }
            _ => plus(wanted, -sum),
        };
        Some((shapes, rest))
    }
}

/// For each of a leaf's tracks, a seam whose collar the leaf's view has left whole, if it has any.
fn seams(leaf: &Leaf) -> Vec<u8> {
    let (motif, kept) =
        (leaf.claim.word.motif, leaf.view().tracks.iter().map(|track| Set::of(track)));
    let seam = |track: &Vec<u8>| {
        let mut collars = track.windows(2 * motif.port()).step_by(motif.rows).map(Set::of);
        let first = collars.position(|collar| kept.clone().any(|track| track.contains(collar)));
        (first.unwrap_or(0) + motif.span) as u8
    };
    leaf.claim.word.tracks.iter().map(seam).collect()
}

/// Every claim below the roots, and whether it is to be a shape. The others are written into the
/// proofs that use them, as a mathematician would play a forcing line out in place.
pub(super) fn select_shapes(search: &Search, roots: &[usize]) -> AHashMap<usize, bool> {
    let premises = |index: usize| search.nodes[index].premises.as_deref().unwrap_or_default();
    let (mut uses, mut cyclic) = (AHashMap::<usize, usize>::new(), AHashSet::new());
    for &root in roots {
        let (mut path, mut on_path) = (vec![(root, premises(root).iter())], AHashSet::new());
        while let Some((index, rest)) = path.last_mut() {
            let Some(&used) = rest.next() else {
                on_path.remove(index);
                path.pop();
                continue;
            };
            let count = uses.entry(used).or_default();
            *count += 1;
            if *count == 1 {
                on_path.insert(used);
                path.push((used, premises(used).iter()));
            } else if on_path.contains(&used) {
                cyclic.insert(used);
            }
        }
    }
    let is_shape = |index: usize, uses: usize| match search.nodes[index].plan {
        _ if cyclic.contains(&index) => true,
        Some(Plan::Replies | Plan::Halve { .. }) => true,
        Some(Plan::Sum { cut, .. }) if cut.is_none_or(|cut| cut.columns() <= 1) => false,
        Some(Plan::Forgo(_) | Plan::Join) => false,
        _ => uses > MOST_COPIES,
    };
    uses.into_iter().map(|(index, uses)| (index, is_shape(index, uses))).collect()
}
