//! What repeats along a strip, and its symmetries.

use itertools::Itertools;

use super::Set;

/// The most orders of the rows that are kept for each direction. Fewer only means more shapes.
const MOST_SYMMETRIES: usize = 24;
/// The most partial orders that are tried in looking for them.
const MOST_TRIES: usize = 20_000;

pub(crate) struct Motif {
    pub rows: usize,
    pub span: usize,
    /// Each set's cells in rising order, as column × rows + row.
    pub sets: Vec<Vec<u8>>,
    /// The identity is the first.
    pub symmetries: Vec<Symmetry>,
}

/// Another way to write a track, in which it carries the same sets.
pub(crate) struct Symmetry {
    pub reversed: bool,
    rows: Vec<usize>,
}

impl Symmetry {
    pub fn apply(&self, track: &[u8]) -> Vec<u8> {
        let mut columns = track.chunks(self.rows.len()).collect_vec();
        if self.reversed {
            columns.reverse();
        }
        columns.into_iter().flat_map(|column| self.rows.iter().map(|&row| column[row])).collect()
    }
}

impl Motif {
    /// Two ports must fit in 256 vertices.
    pub fn new(rows: usize, sets: Vec<Vec<u8>>) -> Self {
        let span = sets.iter().flatten().map(|&cell| usize::from(cell) / rows).fold(1, usize::max);
        let mut motif = Self { rows, span, sets, symmetries: Vec::new() };
        motif.symmetries =
            [false, true].into_iter().flat_map(|way| motif.symmetries(way)).collect();
        motif
    }

    /// The vertices in a port.
    pub fn port(&self) -> usize {
        self.span * self.rows
    }

    /// The sets that these columns carry.
    pub fn carried(&self, track: &[u8]) -> impl Iterator<Item = Set> {
        (0..track.len()).step_by(self.rows).flat_map(move |start| {
            let at = move |&cell: &u8| track.get(start + usize::from(cell)).copied();
            self.sets.iter().filter_map(move |cells| cells.iter().map(at).collect())
        })
    }

    /// The sets that would join a track's end to its start, if it went on in this order of rows.
    pub fn closure(&self, track: &[u8], twist: &Symmetry) -> Vec<Set> {
        let (last, first) = (&track[track.len() - self.port()..], &track[..self.port()]);
        let collar = [last, &twist.apply(first)].concat();
        let crosses = |set: &Set| set.meets(Set::of(last)) && set.meets(Set::of(first));
        self.carried(&collar).filter(crosses).sorted().collect()
    }

    pub fn twists(&self) -> impl Iterator<Item = &Symmetry> {
        self.symmetries.iter().filter(|symmetry| !symmetry.reversed)
    }

    fn symmetries(&self, reversed: bool) -> Vec<Symmetry> {
        let track = (0..2 * self.port()).map(|vertex| vertex as u8).collect_vec();
        let carried = |track: &[u8]| self.carried(track).sorted().collect_vec();
        // For two rows, how far apart their cells lie within the sets.
        let mut gaps = vec![Vec::new(); self.rows * self.rows];
        for (&a, &b) in self.sets.iter().flat_map(|set| set.iter().cartesian_product(set)) {
            let (a, b) = (usize::from(a), usize::from(b));
            gaps[a % self.rows * self.rows + b % self.rows]
                .push((b / self.rows) as isize - (a / self.rows) as isize);
        }
        gaps.iter_mut().for_each(|gaps| gaps.sort_unstable());
        let gap = |a: usize, b: usize, swap| {
            &gaps[if swap { b * self.rows + a } else { a * self.rows + b }]
        };

        let (mut found, mut partial) = (Vec::new(), vec![Vec::new()]);
        for _ in 0..MOST_TRIES {
            let Some(rows) = partial.pop().filter(|_| found.len() < MOST_SYMMETRIES) else { break };
            if rows.len() == self.rows {
                let symmetry = Symmetry { reversed, rows };
                if carried(&symmetry.apply(&track)) == carried(&track) {
                    found.push(symmetry);
                }
                continue;
            }
            for next in (0..self.rows).rev().filter(|row| !rows.contains(row)) {
                let longer = [&rows[..], &[next]].concat();
                let agrees = |(at, &row)| gap(at, rows.len(), false) == gap(row, next, reversed);
                if longer.iter().enumerate().all(agrees) {
                    partial.push(longer);
                }
            }
        }
        found
    }
}
