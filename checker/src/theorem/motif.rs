//! What repeats along a strip: the sets that a track carries, and the motif's symmetries.

use std::ops::Range;

use mbd_certificate::theorem;
use mbd_core::Count;

use crate::rejection::{Result, need};
use crate::sets::Set;

pub struct Motif {
    pub count: Count,
    pub rows: usize,
    pub span: usize,
    sets: Vec<Cells>,
}

/// One set of the motif.
struct Cells {
    list: Vec<u8>,
    set: Set,
    /// It has a cell in the first and in the last of so many columns.
    width: usize,
}

/// How a collar lies on a track.
pub struct Match {
    /// The track's columns before the collar's seam.
    pub seam: usize,
    pub backwards: bool,
    /// The track's row for each row of the collar.
    pub rows: Vec<usize>,
}

impl Motif {
    pub fn new(motif: &theorem::Motif) -> Result<Self> {
        let [rows, span] = [motif.rows, motif.span].map(usize::from);
        need!(rows > 0 && span > 0, "it has no rows or no span");
        need!(!motif.sets.is_empty(), "it has no set");
        let mut sets = Vec::new();
        for list in &motif.sets {
            let set = Set::from_list(list)?;
            let columns = || set.iter().map(|cell| usize::from(cell) / rows);
            need!(columns().next() == Some(0), "the set {set} has no cell in column 0");
            need!(columns().all(|x| x <= span), "the set {set} has a cell past the span");
            sets.push(Cells { list: list.0.clone(), set, width: 1 + columns().max().unwrap_or(0) });
        }
        Ok(Self { count: motif.count, rows, span, sets })
    }

    /// Its sets of cells.
    pub fn sets(&self) -> impl Iterator<Item = Set> {
        self.sets.iter().map(|cells| cells.set)
    }

    /// The columns of a track.
    pub fn length<V>(&self, track: &[V]) -> usize {
        track.len() / self.rows
    }

    /// The vertices in these columns of a track.
    pub fn columns<'a, V>(&self, track: &'a [V], columns: Range<usize>) -> &'a [V] {
        &track[columns.start * self.rows..columns.end * self.rows]
    }

    /// Shows each set that a track carries: the columns over which it spreads, and its vertices.
    pub fn each_carried<V>(&self, track: &[V], mut show: impl FnMut(Range<usize>, &[V], &[u8])) {
        for cells in &self.sets {
            for end in cells.width..=self.length(track) {
                let start = end - cells.width;
                show(start..end, &track[start * self.rows..], &cells.list);
            }
        }
    }

    /// Adds to `sets` those that a track carries on columns that are `wanted`.
    pub fn carried(
        &self,
        track: &[u8],
        wanted: impl Fn(Range<usize>) -> bool,
        sets: &mut Vec<Set>,
    ) {
        self.each_carried(track, |columns, from, cells| {
            if wanted(columns) {
                sets.push(Set::of(cells.iter().map(|&cell| from[usize::from(cell)])));
            }
        });
    }

    /// How a collar is consecutive columns of a track, if it is so by a symmetry of the motif.
    pub fn matching(&self, collar: &[u8], track: &[u8]) -> Option<Match> {
        let (w, s) = (self.rows, self.span);
        let place = |v: &u8| track.iter().position(|u| u == v);
        let first = place(&collar[0])? / w;
        let backwards = place(&collar[w])? / w < first;
        let rows = collar[..w].iter().map(|v| Some(place(v)? % w)).collect::<Option<Vec<_>>>()?;
        for (x, column) in collar.chunks(w).enumerate() {
            let there = if backwards { first.checked_sub(x)? } else { first + x };
            if !column.iter().zip(&rows).all(|(v, row)| track.get(there * w + row) == Some(v)) {
                return None;
            }
        }
        let is_kept = |cells: &Cells| {
            let image = Set::of(cells.list.iter().map(|&cell| {
                let (x, y) = (usize::from(cell) / w, usize::from(cell) % w);
                (w * if backwards { cells.width - 1 - x } else { x } + rows[y]) as u8
            }));
            self.sets.iter().any(|other| other.set == image)
        };
        let seam = if backwards { first + 1 - s } else { first + s };
        self.sets.iter().all(is_kept).then_some(Match { seam, backwards, rows })
    }
}
