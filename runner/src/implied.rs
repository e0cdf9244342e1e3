//! Whether some certificates state all that another does, so that it can go. No proof is checked
//! here: the newer ones have been, and a false claim in the older one only has it kept.

use std::collections::HashSet;
use std::fs::File;
use std::path::Path;

use mbd_certificate::theorem::{self, Piece, Theorem};
use mbd_certificate::{AnyReader, Bound, Claim, Line, percolation};
use mbd_core::Count;
use num_integer::lcm;
use xxhash_rust::xxh3::xxh3_128;

/// What certificates state, without the proofs.
#[derive(Default)]
pub(crate) struct Statements {
    /// The hash of each claim. A census has millions.
    values: HashSet<u128>,
    games: Vec<percolation::Claim>,
    /// Each theorem's subject, and its pieces.
    theorems: Vec<((Count, Theorem), Vec<Piece>)>,
}

impl Statements {
    /// `None` unless each file is a whole certificate, and something is stated.
    pub(crate) fn of(paths: &[impl AsRef<Path>]) -> Option<Self> {
        let mut all = Self::default();
        paths.iter().try_for_each(|path| all.read(path.as_ref()))?;
        (all.values.len() + all.games.len() + all.theorems.len() > 0).then_some(all)
    }

    fn read(&mut self, path: &Path) -> Option<()> {
        match AnyReader::new(File::open(path).ok()?).ok()? {
            AnyReader::Claims(lines) => {
                for line in lines {
                    match line.ok()? {
                        Line::Claim(claim) => {
                            let bare = Claim { upper: vec![], lower: vec![], ..*claim };
                            self.values.insert(xxh3_128(&serde_json::to_vec(&bare).ok()?));
                        }
                        Line::Percolation(claim) => self.games.push(claim),
                        _ => {}
                    }
                }
            }
            AnyReader::Theorems(lines) => {
                let mut count = None;
                for line in lines {
                    match line.ok()? {
                        theorem::Line::Motif(motif) => count = Some(motif.count),
                        theorem::Line::Theorem(mut theorem) => {
                            let pieces = std::mem::take(&mut theorem.pieces);
                            let subject = Theorem { from: 0, cases: vec![], ..*theorem };
                            self.theorems.push(((count?, subject), pieces));
                        }
                        _ => {}
                    }
                }
            }
        }
        Some(())
    }

    /// A theorem is not taken to imply a claim about one graph, whose name may not be its family's.
    pub(crate) fn imply(&self, old: &Self) -> bool {
        let has_game = |old: &percolation::Claim| {
            self.games.iter().any(|new| {
                (new.game, new.bias, new.boost) == (old.game, old.bias, old.boost)
                    && new.lower >= old.lower
                    && old.upper.is_none_or(|old| new.upper.is_some_and(|new| new <= old))
            })
        };
        let has_theorem = |(subject, old): &(_, Vec<Piece>)| {
            let mut alike = self.theorems.iter().filter(|(other, _)| other == subject);
            alike.any(|(_, new)| old.iter().all(|old| pieces_imply(new, old)))
        };
        old.values.is_subset(&self.values)
            && old.games.iter().all(has_game)
            && old.theorems.iter().all(has_theorem)
    }
}

/// Past the last n that any piece names, the same pieces come round with a common period. So it is
/// enough to look through one such period, if the bounds there do not drift the wrong way.
fn pieces_imply(new: &[Piece], old: &Piece) -> bool {
    let all = || new.iter().chain([old]);
    let tail = all().map(|piece| u64::from(piece.to.unwrap_or(piece.from)) + 1).max().unwrap_or(0);
    let period = all().try_fold(1, |period, piece| {
        Some(lcm(period, piece.step.into())).filter(|period| (1..1 << 16).contains(period))
    });
    let Some(period) = period else { return false };
    let keeps_up = |new: &Piece| {
        let compare = |a: u16, b: u16| {
            (u64::from(a) * u64::from(old.step), u64::from(b) * u64::from(new.step))
        };
        let lower = compare(new.lower_rise, old.lower_rise);
        let upper = compare(new.upper_rise, old.upper_rise);
        (new.lower == Bound::Infinite || lower.0 >= lower.1)
            && (old.upper == Bound::Infinite || upper.0 <= upper.1)
    };
    (0..tail + period).all(|n| {
        bounds_at(old, n).is_none_or(|(lower, upper)| {
            new.iter().any(|new| {
                bounds_at(new, n).is_some_and(|new| new.0 >= lower && new.1 <= upper)
                    && (n < tail || keeps_up(new))
            })
        })
    })
}

/// A piece's bounds at `n`, if it speaks of that n. The greatest number stands for infinity.
fn bounds_at(piece: &Piece, n: u64) -> Option<(u64, u64)> {
    let (past, step) = (n.checked_sub(piece.from.into())?, u64::from(piece.step));
    let at = |bound, rise| match bound {
        Bound::Finite(first) => u64::from(first) + past / step * u64::from(rise),
        Bound::Infinite => u64::MAX,
    };
    (past.is_multiple_of(step) && piece.to.is_none_or(|to| n <= to.into()))
        .then(|| (at(piece.lower, piece.lower_rise), at(piece.upper, piece.upper_rise)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_piece(random: &mut fastrand::Rng) -> Piece {
        let (from, lower) = (random.u16(1..4), random.u16(0..3));
        Piece {
            from,
            step: random.u16(1..4),
            to: random.bool().then(|| from + random.u16(0..6)),
            lower: Bound::Finite(lower),
            lower_rise: random.u16(0..3),
            upper: if random.bool() { Bound::Infinite } else { Bound::Finite(random.u16(2..9)) },
            upper_rise: random.u16(2..4),
            lower_log: None,
            upper_log: None,
        }
    }

    #[test]
    fn pieces_that_imply_another_are_as_tight_at_every_n() {
        let (mut random, mut implied) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..5000 {
            let [old, new @ ..] = [(); 4].map(|()| random_piece(&mut random));
            assert!(pieces_imply(&[old], &old));
            if pieces_imply(&new, &old) {
                implied += 1;
                for (n, old) in (0..200).filter_map(|n| Some((n, bounds_at(&old, n)?))) {
                    let mut bounds = new.iter().filter_map(|new| bounds_at(new, n));
                    assert!(bounds.any(|new| new.0 >= old.0 && new.1 <= old.1), "{new:?} at {n}");
                }
            }
        }
        assert!(implied > 100, "{implied}");
    }
}
