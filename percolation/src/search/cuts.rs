//! The list of live cuts: those that hold no edge of Maker's, and that Breaker has edges enough for.
//!
//! He has won when he holds one, and she when there is none. Each position sifts its list from the one
//! before. Where the whole list would be too long, only the cheapest cuts are listed, and more are
//! found as those die. So a list that is empty is always whole.

use super::cycles::Cycles;
use super::edges::Edges;
use super::grid::Id;
use super::state::State;

/// What has changed since a list was made.
#[derive(Clone, Copy)]
pub(super) enum Change {
    Nothing,
    Hers(Id),
    His(Id),
}

/// A stretch of [`Cuts::rows`]. Whatever comes after it in any of the arrays belongs to later lists.
#[derive(Clone, Copy, Default)]
pub(super) struct List {
    start: usize,
    end: usize,
    cuts: usize,
    lacked: usize,
    whole: bool,
}

#[derive(Clone, Copy, Default)]
struct Row {
    cut: u32,
    /// The cut's stretch of [`Cuts::lacked`].
    start: u32,
    len: u8,
    /// How many of its edges Breaker lacks now.
    cost: u8,
}

/// The lists of all the positions on the way to the present one.
#[derive(Default)]
pub(super) struct Cuts<const W: usize> {
    cycles: Cycles,
    cuts: Vec<Edges<W>>,
    /// For each cut, the edges that Breaker lacked when it was found.
    lacked: Vec<Id>,
    rows: Vec<Row>,
}

/// How much each edge matters to the live cuts.
pub(super) struct Weights<const W: usize>([[f32; 64]; W]);

impl<const W: usize> Weights<W> {
    pub const NONE: Self = Self([[0.0; 64]; W]);

    #[inline]
    fn of(&self, id: Id) -> f32 {
        self.0[usize::from(id) / 64 % W][usize::from(id) % 64]
    }

    /// The weight as a number that sorts the same way, with ties going to the inner edge.
    #[inline]
    pub fn rank(&self, id: Id) -> u64 {
        u64::from(self.of(id).to_bits()) << 16 | u64::from(!id)
    }

    pub fn heaviest(&self, edges: Edges<W>) -> Option<Id> {
        let rank = edges.iter().fold(0, |best, id| self.rank(id).max(best));
        (rank > 0).then_some(!rank as Id)
    }

    /// The `N` heaviest edges, in order.
    pub fn best<const N: usize>(&self, edges: Edges<W>) -> [Option<Id>; N] {
        let mut ranks = [0; N];
        edges.iter().for_each(|id| {
            let mut lesser = self.rank(id);
            for rank in &mut ranks {
                (*rank, lesser) = (lesser.max(*rank), lesser.min(*rank));
            }
        });
        ranks.map(|rank| (rank > 0).then_some(!rank as Id))
    }
}

impl List {
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// A list to go on from, when none of this one's cuts is of any use.
    pub fn emptied(self) -> Self {
        Self { start: self.end, ..self }
    }

    /// A list to go on from in any other position, which leaves this one intact.
    pub fn unrelated(self) -> Self {
        Self { whole: false, ..self.emptied() }
    }
}

impl<const W: usize> Cuts<W> {
    /// The list for a position in which Breaker has `budget` more edges, unnamed ones included. It
    /// is whole, or has at least `least` cuts, which must be 1 or more.
    pub fn after(
        &mut self,
        (before, change): (List, Change),
        state: &State<W>,
        budget: u32,
        least: usize,
    ) -> List {
        let mut list = List { start: before.end, ..before };
        let wanted = (10 * least).max(100);
        // Finding a cut costs about as much as sifting thirty.
        if before.end - before.start > 30 * wanted {
            return self.find(list, state, budget, wanted);
        }
        if self.rows.len() < 2 * before.end - before.start {
            self.rows.resize(2 * before.end - before.start, Row::default());
        }
        let (earlier, rows) = self.rows.split_at_mut(before.end);
        let mut count = 0;
        for &(mut row) in &earlier[before.start..] {
            let has = |id| self.cuts[row.cut as usize].has(id);
            row.cost = match change {
                Change::Nothing => row.cost,
                Change::Hers(id) => row.cost | u8::from(has(id)) << 7,
                Change::His(id) => row.cost - u8::from(has(id)),
            };
            rows[count] = row;
            count += usize::from(u32::from(row.cost) <= budget);
        }
        list.end += count;
        if list.whole || count >= least { list } else { self.find(list, state, budget, wanted) }
    }

    /// Makes a list afresh, with the cuts up to a cost that gives `wanted`, but not far more.
    #[inline(never)]
    fn find(&mut self, list: List, state: &State<W>, budget: u32, wanted: usize) -> List {
        let Self { cycles, cuts, lacked, rows } = self;
        let mut bound = cycles.survey(state, budget).min(budget);
        loop {
            rows.truncate(list.start);
            cuts.truncate(list.cuts);
            lacked.truncate(list.lacked);
            let all = cycles.each(bound, |edges| {
                let start = lacked.len();
                lacked.extend(edges.iter().filter(|&&id| !state.his.has(id)));
                let len = (lacked.len() - start) as u8;
                rows.push(Row { cut: cuts.len() as u32, start: start as u32, len, cost: len });
                cuts.push(edges.iter().copied().collect());
                rows.len() - list.start < 16 * wanted
            });
            if bound == budget || rows.len() - list.start >= wanted {
                let (end, whole) = (rows.len(), all && bound == budget);
                return List { end, cuts: cuts.len(), lacked: lacked.len(), whole, ..list };
            }
            bound = budget.min(bound + 2);
        }
    }

    /// The listed cuts that cost at most `most`, each with its cost.
    pub fn costing(&self, list: List, most: u32) -> impl Iterator<Item = (u8, Edges<W>)> {
        let cheap = move |row: &&Row| u32::from(row.cost) <= most;
        self.rows[list.start..list.end]
            .iter()
            .filter(cheap)
            .map(|row| (row.cost, self.cuts[row.cut as usize]))
    }

    /// Adds up, for each edge, the potential of Erdős and Selfridge: a cut counts double for each edge
    /// less that it costs. Also returns the edges of all the cuts.
    #[inline(never)]
    pub fn weigh(&self, list: List, weights: &mut Weights<W>) -> Edges<W> {
        let mut all = Edges::NONE;
        for row in &self.rows[list.start..list.end] {
            let weight = f32::from_bits((127 - u32::from(row.cost)) << 23);
            for &id in &self.lacked[row.start as usize..][..row.len.into()] {
                weights.0[usize::from(id) / 64 % W][usize::from(id) % 64] += weight;
            }
            all = all | self.cuts[row.cut as usize];
        }
        all
    }
}
