//! What decides a list of sets without a search. The arguments are those of the same rules in `pruning`.

use mbd_core::{Bits, Player};

use super::sets::{PerVertex, span};
use crate::pruning::potential;

/// Disjoint sets, taken greedily.
#[inline]
pub(super) fn packing<const W: usize>(sets: &[Bits<W>]) -> impl Iterator<Item = Bits<W>> {
    let mut used = Bits::EMPTY;
    sets.iter().copied().filter(move |&set| {
        let is_new = !set.meets(used);
        used |= set.when(is_new);
        is_new
    })
}

/// Whether the potential of Erdős and Selfridge shows that Dominator wins the unbiased game.
#[inline]
pub(super) fn potential<const W: usize>(sets: &[Bits<W>], mover: Player) -> bool {
    potential::wins_on(sets.iter().map(|set| set.len()), mover)
}

/// What the sets of two vertices offer Staller in the unbiased game.
pub(super) enum Pairs<const W: usize> {
    /// Two of them share a vertex.
    DoubleThreat(Bits<W>, Bits<W>),
    /// This one has a vertex that lies in no other set. The number is its other vertex.
    Pendant(Bits<W>, usize),
}

/// Looks for either in a list with no smaller set.
#[inline]
pub(super) fn pairs<const W: usize>(sets: &[Bits<W>], or_pendant: bool) -> Option<Pairs<W>> {
    let pairs = &sets[..sets.iter().take_while(|set| set.len() == 2).count()];
    let mut paired = Bits::EMPTY;
    for &pair in pairs {
        if pair.meets(paired) {
            let other = *pairs.iter().find(|other| other.meets(pair))?;
            return (other != pair).then_some(Pairs::DoubleThreat(pair, other));
        }
        paired |= pair;
    }
    if pairs.is_empty() || !or_pendant {
        return None;
    }
    let pendant = paired - span(&sets[pairs.len()..]);
    let &pair = pairs.iter().find(|pair| pair.meets(pendant))?;
    Some(Pairs::Pendant(pair, (pair - Bits::one((pair & pendant).first())).first()))
}

/// The vertices that lie in every set, if there are more than `few`. If not, the vertices of some
/// sets that already have no more in common.
#[inline]
pub(super) fn common<const W: usize>(sets: &[Bits<W>], few: usize) -> Result<Bits<W>, Bits<W>> {
    let (mut common, mut witnesses) = (Bits([u64::MAX; W]), Bits::EMPTY);
    for &set in sets {
        witnesses |= set.when(!set.contains(common));
        common &= set;
        if common.len() <= few {
            return Err(witnesses);
        }
    }
    Ok(common)
}

/// A set weighs about `base` + 2^(3 − `decay` × size / 2).
#[derive(Clone, Copy)]
pub(super) struct Weighing {
    pub base: f32,
    pub decay: u32,
}

impl Weighing {
    /// In proportion to the potential of Erdős and Selfridge.
    pub const POTENTIAL: Self = Self { base: 0.0, decay: 2 };

    #[inline]
    fn of(self, size: usize) -> f32 {
        self.base + f32::from_bits((2 * (127 + 3) - self.decay * size.min(80) as u32) << 22)
    }
}

/// What one pass over the sets tells of each vertex.
pub(super) struct Survey<const W: usize> {
    pub vertices: Bits<W>,
    /// The vertices that lie in all of its sets.
    pub companions: PerVertex<Bits<W>, W>,
    /// The sum of its sets' weights.
    pub weights: PerVertex<f32, W>,
}

impl<const W: usize> Survey<W> {
    #[inline]
    pub fn of(sets: &[Bits<W>], weighing: Weighing) -> Self {
        let (companions, weights) = (PerVertex::new(Bits([u64::MAX; W])), PerVertex::new(0.0));
        let mut survey = Self { vertices: Bits::EMPTY, companions, weights };
        for &set in sets {
            let weight = weighing.of(set.len());
            survey.vertices |= set;
            set.for_each(|vertex| {
                survey.companions[vertex] &= set;
                survey.weights[vertex] += weight;
            });
        }
        survey
    }

    /// The heaviest of some vertices, of which there must be one.
    #[inline]
    pub fn heaviest(&self, options: Bits<W>) -> usize {
        let heavier = |a: usize, b: usize| if self.weights[b] >= self.weights[a] { b } else { a };
        options.fold(options.first(), heavier)
    }

    /// Disjoint pairs of twins: vertices that lie in the same sets.
    ///
    /// In the unbiased game, unless Dominator's moves are counted, their sets can go and no value
    /// changes. He answers one twin with the other, which hits all those sets, and leaves the rest as it
    /// was with the same player to move. And fewer sets never help Staller.
    #[inline]
    pub fn twins(&self) -> impl Iterator<Item = Bits<W>> {
        let mut single = self.vertices;
        std::iter::from_fn(move || {
            loop {
                let vertex = single.next()?;
                let mut rivals = self.companions[vertex] & single;
                if let Some(twin) = rivals.find(|&rival| self.companions[rival].has(vertex)) {
                    single -= Bits::one(twin);
                    return Some(Bits::one(vertex) | Bits::one(twin));
                }
            }
        })
    }

    /// The vertices among `options` that no other dominates, with the first of each group of twins.
    #[inline]
    pub fn undominated(&self, options: Bits<W>) -> Bits<W> {
        let is_needed = |&vertex: &usize| {
            let mut rivals = self.companions[vertex] - Bits::one(vertex);
            !rivals.any(|rival| rival < vertex || !self.companions[rival].has(vertex))
        };
        options.filter(is_needed).collect()
    }
}
