//! Some sets of a position, as a position of their own, which so fits the fewest words.

use mbd_core::{Bits, Position};

use super::sets;

pub(crate) struct Part {
    /// Its vertices are numbered from 0.
    pub position: Position,
    /// The whole position's number for each.
    pub names: Vec<usize>,
}

impl Part {
    pub fn new(sets: &[Bits<4>]) -> Self {
        let names = Vec::from_iter(sets::span(sets));
        let number = |vertex| names.partition_point(|&name| name < vertex);
        let position = Position::new(names.len(), sets.iter().map(|set| set.map(number)));
        Self { position: position.expect("a part is no larger than the whole"), names }
    }

    pub fn whole(position: &Position) -> Self {
        Self::new(&masks(position))
    }

    /// The connected parts, the smallest first, if there are several.
    pub fn all(position: &Position) -> Option<Vec<Self>> {
        let (sets, mut spans) = (masks(position), Vec::<Bits<4>>::new());
        for &set in &sets {
            let joined = spans.extract_if(.., |it| it.meets(set)).fold(set, |all, it| all | it);
            spans.push(joined);
        }
        spans.sort_by_key(|&span| (span.len(), span));
        let part =
            |span| Self::new(&Vec::from_iter(sets.iter().copied().filter(|set| set.meets(span))));
        (spans.len() > 1).then(|| spans.into_iter().map(part).collect())
    }

    /// A turn in the whole position's numbers.
    pub fn lift_turn(&self, turn: Vec<usize>) -> Vec<usize> {
        turn.into_iter().map(|vertex| self.names[vertex]).collect()
    }

    /// Its sets as a list, the smallest first.
    pub(super) fn list<const W: usize>(&self) -> Vec<Bits<W>> {
        sets::ordered(self.position.sets().iter().map(|set| Bits::of(set)))
    }
}

fn masks(position: &Position) -> Vec<Bits<4>> {
    position.sets().iter().map(|set| Bits::of(set)).collect()
}
