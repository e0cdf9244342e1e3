//! A checked theorem at one n: the instances of its shapes, and their proofs step by step.
//!
//! `unroll` writes these steps down, and `strategy` plays them. A
//! position with runs stays small however long its instance is; only the names grow.

mod board;
mod cursor;
mod play;

pub use board::{Board, NoBoard, Side, places};
pub use cursor::{Cursor, Lead, Options, Parts};

use mbd_checker::parts::{Shape, union};

/// A vertex of an instance. Only those that lie in some set have names, which rise from 0.
pub type Name = u16;

/// What a `use` compares a position with.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Source {
    Lemma(usize),
    /// A shape's number, and the periods for each of its runs.
    Instance(usize, Vec<usize>),
}

/// A shape or a case, with each run stretched by some periods.
pub struct Instance<'a> {
    pub shape: &'a Shape,
    periods: Vec<usize>,
    /// Numbered as stretching numbers them.
    tracks: Vec<Vec<usize>>,
    /// The name for each of those numbers.
    names: Vec<Option<Name>>,
}

impl<'a> Instance<'a> {
    pub fn new(shape: &'a Shape, periods: &[usize]) -> Self {
        let (position, motif) = (&shape.position, &shape.position.motif);
        let (mut size, port) = (position.size, motif.span * motif.rows);
        let mut tracks = Vec::new();
        for (track, periods) in position.tracks.iter().zip(periods) {
            let mut long = Vec::from_iter(track.iter().map(|&v| usize::from(v)));
            let added = periods * position.period * motif.rows;
            long.splice(port..port, size..size + added);
            size += added;
            tracks.push(long);
        }
        let mut is_live = vec![false; size];
        union(&position.fixed).iter().for_each(|v| is_live[usize::from(v)] = true);
        for track in &tracks {
            motif.each_carried(track, |_, from, cells| {
                cells.iter().for_each(|&cell| is_live[from[usize::from(cell)]] = true);
            });
        }
        let mut unused = 0..;
        let names = is_live.into_iter().map(|is_live| is_live.then(|| unused.next())?).collect();
        Self { shape, periods: periods.to_vec(), tracks, names }
    }

    /// The number of its vertices, with the idle ones.
    pub fn size(&self) -> usize {
        self.names.len()
    }

    /// The number of each vertex that has a name, in the order of the names.
    pub fn live(&self) -> impl Iterator<Item = usize> {
        (0..self.size()).filter(|&v| self.names[v].is_some())
    }

    /// Each in rising order.
    pub fn sets(&self) -> Vec<Vec<Name>> {
        let position = &self.shape.position;
        let named = |set: &mut dyn Iterator<Item = usize>| {
            let mut set = Vec::from_iter(set.filter_map(|v| self.names[v]));
            set.sort_unstable();
            set
        };
        let fixed = position.fixed.iter().map(|set| named(&mut set.iter().map(usize::from)));
        let mut sets = Vec::from_iter(fixed);
        for track in &self.tracks {
            position.motif.each_carried(track, |_, from, cells| {
                sets.push(named(&mut cells.iter().map(|&cell| from[usize::from(cell)])));
            });
        }
        sets
    }
}
