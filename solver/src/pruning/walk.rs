//! A walk among partial [pairings](super::pairing), for positions in which the greedy choice fails.
//!
//! Each step gives a pair to a set that has none, and breaks the pairs that are in its way. Like an
//! augmenting path, that moves the want elsewhere until there is room for it. A walk goes on from where
//! the last one ended, since neighbouring positions have nearly the same pairings.

use mbd_core::Bits;

/// Pairs are looked for among so many of a set's vertices.
pub(crate) const MOST_PARTNERS: usize = 8;

/// Disjoint pairs.
pub(crate) struct Walk {
    pub pairs: Vec<(u8, u8)>,
    random: fastrand::Rng,
}

impl Walk {
    pub fn new(pairs: Vec<(u8, u8)>) -> Self {
        Self { pairs, random: fastrand::Rng::with_seed(0) }
    }

    /// Walks until `visit` returns `false` for the pairs and the sets that have none, or there is no such
    /// set. `S` words hold a bit for each set.
    pub fn run<const W: usize, const S: usize>(
        &mut self,
        sets: &[Bits<W>],
        mut visit: impl FnMut(&[(u8, u8)], Bits<S>) -> bool,
    ) {
        let (mut holders, mut all) = ([Bits::<S>::EMPTY; 256], Bits::EMPTY);
        for (index, set) in sets.iter().enumerate() {
            let bit = Bits::one(index);
            set.for_each(|vertex| holders[vertex % 256] |= bit);
            all |= bit;
        }
        let served = |(a, b): (u8, u8)| holders[usize::from(a)] & holders[usize::from(b)];
        self.pairs.retain(|&pair| !served(pair).is_empty());
        // For each vertex, the sets that its pair serves.
        let mut held = [Bits::<S>::EMPTY; 256];
        for &(a, b) in &self.pairs {
            (held[usize::from(a)], held[usize::from(b)]) = (served((a, b)), served((a, b)));
        }
        let mut latest = Bits::<W>::EMPTY;
        loop {
            let (any, twice) =
                self.pairs.iter().fold((Bits::EMPTY, Bits::EMPTY), |(any, twice), &pair| {
                    (any | served(pair), twice | (any & served(pair)))
                });
            let mut unserved = all - any;
            if !visit(&self.pairs, unserved) || unserved.is_empty() {
                return;
            }
            let mut dice = self.random.u64(..);
            let set = unserved.nth((dice >> 48) as usize % unserved.len()).unwrap_or(0);
            let (mut later, mut best) = (sets[set], None::<(i32, usize, usize)>);
            for _ in 1..MOST_PARTNERS {
                let Some(a) = later.next() else { break };
                for b in later {
                    let (a, b, pair) = (a % 256, b % 256, Bits::one(a) | Bits::one(b));
                    let left =
                        ((all - any) | ((held[a] | held[b]) - twice)) - (holders[a] & holders[b]);
                    dice = dice.rotate_left(5);
                    // Chance is worth up to three sets. Breaking the latest pair would only undo a step.
                    let cost = 16 * left.len() as i32
                        + 3 * (dice & 15) as i32
                        + 32 * i32::from(pair.meets(latest));
                    if best.is_none_or(|(least, ..)| cost < least) {
                        best = Some((cost, a, b));
                    }
                }
            }
            let Some((_, a, b)) = best else { return };
            latest = Bits::one(a) | Bits::one(b);
            self.pairs.retain(|&(c, d)| {
                let [c, d] = [c, d].map(usize::from);
                let stays = !latest.has(c) && !latest.has(d);
                if !stays {
                    (held[c], held[d]) = (Bits::EMPTY, Bits::EMPTY);
                }
                stays
            });
            (held[a], held[b]) = (holders[a] & holders[b], holders[a] & holders[b]);
            self.pairs.push((a as u8, b as u8));
        }
    }
}
