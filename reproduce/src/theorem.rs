//! A formula for every n, held against what a certificate proves.

use std::ops::RangeInclusive;

use mbd_certificate::theorem::{Piece, Theorem};
use mbd_engine::{Count, Game, Player, Value};
use mbd_runner::Error;

use crate::claim::Finding;

/// The end of a range that has none.
pub(crate) const ON: usize = usize::MAX;

/// At these lengths the value is the length, less this saving.
pub(crate) type Stretch = (RangeInclusive<usize>, usize);

/// A family's values in the ordinary game, and a certificate that may prove them.
pub(crate) struct Formula {
    pub family: &'static str,
    pub first: Player,
    pub stretches: Vec<Stretch>,
    pub certificate: &'static [u8],
}

impl Formula {
    /// Checks the certificate, and compares. Where that proves too little, nothing is known.
    pub fn test(&self) -> Result<Finding, Error> {
        let checked = mbd_checker::check_theorems(self.certificate).map_err(|why| {
            Error::Input(format!("the certificate about {}:n is rejected: {why}", self.family))
        })?;
        let theorem = checked.theorems.iter().find(|theorem| self.is_subject_of(theorem));
        let theorem = theorem.filter(|_| checked.count == Count::Dominator);
        Ok(theorem.map_or(Finding::Unknown, |theorem| self.compare(theorem)))
    }

    fn is_subject_of(&self, theorem: &Theorem) -> bool {
        let Theorem { graph, game, first, dominator, staller, dominated, .. } = theorem;
        *graph == format!("{}:n", self.family)
            && (*game, *first) == (Game::Domination, self.first)
            && [dominator, staller, dominated].iter().all(|marks| marks.is_empty())
    }

    /// The checker has seen that the pieces cover every n from the theorem's first. Where a linear
    /// piece meets a stretch, they agree throughout if they do at two lengths. No logarithm settles one.
    fn compare(&self, theorem: &Theorem) -> Finding {
        let mut is_settled = true;
        for (lengths, saving) in &self.stretches {
            is_settled &= usize::from(theorem.from) <= *lengths.start();
            for piece in &theorem.pieces {
                for (n, lower, upper) in bounds_within(piece, lengths).take(2) {
                    let stated = Value::Finite((n - saving) as u32);
                    if !(lower..=upper).contains(&stated) {
                        let Self { family, first, .. } = self;
                        return Finding::Fails(format!(
                            "`mbd solve {family}:{n} --first {first}` is proved to give from \
                             {lower} to {upper}, not {stated}"
                        ));
                    }
                    is_settled &= lower == upper && piece.lower_log.or(piece.upper_log).is_none();
                }
            }
        }
        if is_settled { Finding::Holds } else { Finding::Unknown }
    }
}

/// Each of a piece's n among these lengths, with its lower and upper bound there.
fn bounds_within(
    piece: &Piece,
    lengths: &RangeInclusive<usize>,
) -> impl Iterator<Item = (usize, Value, Value)> {
    let (first, last) = (*lengths.start(), piece.to.map_or(ON, usize::from).min(*lengths.end()));
    let members = (usize::from(piece.from)..=last).step_by(piece.step.into());
    let bounds = |n| piece.bounds_at(n).map(|[lower, upper]| (n, lower, upper));
    members.skip_while(move |&n| n < first).filter_map(bounds)
}
