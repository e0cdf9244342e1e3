//! Whether some certificates state all that another does, so that it can go. No proof is checked
//! here: the newer ones have been, and a false claim in the older one only has it kept.

use std::collections::HashSet;
use std::fs::File;
use std::path::Path;

use mbd_certificate::theorem::{self, Piece, Theorem};
use mbd_certificate::{AnyReader, Claim, Line, percolation};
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
                            let subject = Theorem { cases: vec![], ..*theorem };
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
        let has_theorem = |((count, subject), old): &((Count, Theorem), Vec<Piece>)| {
            let mut alike = self
                .theorems
                .iter()
                .filter(|((other, new), _)| other == count && is_same_game(new, subject));
            alike.any(|(_, new)| old.iter().all(|old| pieces_imply(new, old)))
        };
        old.values.is_subset(&self.values)
            && old.games.iter().all(has_game)
            && old.theorems.iter().all(has_theorem)
    }
}

/// Whether two theorems without pieces or cases are about one game. Version 2 has confirmed a name
/// without files, so that is the family of any newer theorem with the name.
fn is_same_game(new: &Theorem, old: &Theorem) -> bool {
    let is_named = old.strip.is_none() && old.files.is_empty();
    let strip = new.strip.clone().filter(|_| !is_named);
    let from = if strip.is_some() { new.from } else { old.from };
    Theorem { strip, from, ..new.clone() } == *old
}

/// The new pieces have been checked, so no two share an n. Past the last n that any piece names,
/// the same ones come round with a common period, so one such period shows that they cover the old.
fn pieces_imply(new: &[Piece], old: &Piece) -> bool {
    let all = || new.iter().chain([old]);
    let tail =
        all().map(|piece| usize::from(piece.to.unwrap_or(piece.from)) + 1).max().unwrap_or(0);
    let period = all().try_fold(1, |period, piece| {
        Some(lcm(period, piece.step.into())).filter(|period| (1..1 << 16).contains(period))
    });
    let Some(period) = period else { return false };
    let is_tighter = |new: &&Piece| {
        let ([low, high], [lower, upper]) = (new.classes(), old.classes());
        let to = new.to.into_iter().chain(old.to).min().map(u64::from);
        lower.stays_below(low, to) && high.stays_below(upper, to)
    };
    let tighter = Vec::from_iter(new.iter().filter(is_tighter));
    let has = |piece: &Piece, n| piece.bounds_at(n).is_some();
    (0..tail + period).all(|n| !has(old, n) || tighter.iter().any(|new| has(new, n)))
}

#[cfg(test)]
mod tests {
    use mbd_certificate::Bound;
    use mbd_certificate::theorem::PieceLog;

    use super::*;

    fn random_piece(random: &mut fastrand::Rng) -> Piece {
        let (from, lower) = (random.u16(1..4), random.u16(0..3));
        let [lower_log, upper_log] = [(); 2].map(|()| {
            let log = PieceLog { falls: false, unit: random.u16(1..4), gauge: random.u16(3..6) };
            (random.u8(..3) == 0).then_some(log)
        });
        Piece {
            lower_log,
            upper_log,
            from,
            step: random.u16(1..4),
            to: random.bool().then(|| from + random.u16(0..6)),
            lower: Bound::Finite(lower),
            lower_rise: random.u16(0..3),
            upper: if random.bool() { Bound::Infinite } else { Bound::Finite(random.u16(2..9)) },
            upper_rise: random.u16(2..4),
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
                for (n, old) in (0..200).filter_map(|n| Some((n, old.bounds_at(n)?))) {
                    let mut bounds = new.iter().filter_map(|new| new.bounds_at(n));
                    assert!(
                        bounds.any(|new| new[0] >= old[0] && new[1] <= old[1]),
                        "{new:?} at {n}"
                    );
                }
            }
        }
        assert!(implied > 100, "{implied}");
    }
}
