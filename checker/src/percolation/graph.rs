//! Maker's graph in the limited games: whether it is legal, its reach, and her turns from it.

use mbd_certificate::percolation::Kind;

use super::lattice::{Edge, Edges, Point};
use crate::rejection::Result;

/// A box of vertices, by its least and greatest coordinates along each axis.
#[derive(Clone, Copy)]
struct Frame {
    low: [i32; 2],
    high: [i32; 2],
}

impl Frame {
    fn around(points: &[Point]) -> Self {
        let frames = points.iter().map(|&(x, y)| Self { low: [x, y], high: [x, y] });
        frames.reduce(Self::join).expect("every component has a vertex")
    }

    fn join(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    fn meets(self, other: Self) -> bool {
        (0..2).all(|axis| self.low[axis] <= other.high[axis] && other.low[axis] <= self.high[axis])
    }

    /// The vertices, in order.
    fn points(self) -> impl Iterator<Item = Point> {
        let column = move |x| (self.low[1]..=self.high[1]).map(move |y| (x, y));
        (self.low[0]..=self.high[0]).flat_map(column)
    }
}

/// The vertices that Breaker's edges must touch, in order.
#[derive(PartialEq, Eq, Hash)]
pub struct Territory(Vec<Point>);

impl Territory {
    /// The territory of a graph, if that is legal.
    pub fn of(game: Kind, maker: &Edges) -> Option<Self> {
        if game == Kind::Limited {
            let mut points = vec![(0, 0)];
            let mut apart: Vec<_> = maker.iter().map(Edge::ends).collect();
            while let Some(i) =
                apart.iter().position(|ends| ends.iter().any(|p| points.contains(p)))
            {
                points.extend(apart.swap_remove(i));
            }
            points.sort_unstable();
            points.dedup();
            return apart.is_empty().then_some(Self(points));
        }
        // The boxes of a component's edges merge into its own, so they can stand for it.
        let mut frames = vec![Frame::around(&[(0, 0)])];
        for edge in maker.iter() {
            let mut frame = Frame::around(&edge.ends());
            while let Some(i) = frames.iter().position(|other| other.meets(frame)) {
                frame = frame.join(frames.swap_remove(i));
            }
            frames.push(frame);
        }
        (frames.len() == 1).then(|| Self(frames[0].points().collect()))
    }

    pub fn reach(&self) -> Edges {
        self.0.iter().flat_map(|&point| Edge::around(point)).collect()
    }

    pub fn radius(&self) -> i32 {
        self.0.iter().map(|&(x, y)| x.abs().max(y.abs())).max().unwrap_or(0)
    }
}

/// Shows `visit` every turn, as Maker's graph after it, its territory, and the edges not spent.
pub struct Turns<'a, V> {
    pub game: Kind,
    pub breaker: &'a Edges,
    pub visit: V,
}

impl<V: FnMut(&Edges, &Territory, usize) -> Result> Turns<'_, V> {
    /// The territory must lie `bank` steps or more from the board's rim.
    pub fn from(&mut self, maker: &Edges, territory: &Territory, bank: usize) -> Result {
        if self.game == Kind::Limited {
            return self.grow(maker, self.breaker.clone(), bank);
        }
        let (old, most) = (Frame::around(&territory.0), bank as i32);
        let pairs = |most| (0..=most).flat_map(move |a| (0..=most - a).map(move |b| (a, b)));
        for (west, east) in pairs(most) {
            for (south, north) in pairs(most - west - east) {
                let low = [old.low[0] - west, old.low[1] - south];
                let high = [old.high[0] + east, old.high[1] + north];
                self.span(maker, old, Frame { low, high }, bank)?;
            }
        }
        Ok(())
    }

    /// The connected graphs that hold `maker` and none of `barred`, each once.
    fn grow(&mut self, maker: &Edges, mut barred: Edges, bank: usize) -> Result {
        let territory = Territory::of(self.game, maker).expect("edges in reach keep it connected");
        (self.visit)(maker, &territory, bank)?;
        if bank > 0 {
            for edge in territory.reach().less(maker).less(&barred).iter() {
                self.grow(&maker.with(edge), barred.clone(), bank - 1)?;
                barred.insert(edge);
            }
        }
        Ok(())
    }

    /// The turns that widen the old box to exactly the new.
    fn span(&mut self, maker: &Edges, old: Frame, new: Frame, bank: usize) -> Result {
        let inside = |edge: &Edge| edge.ends().iter().all(|&p| new.meets(Frame::around(&[p])));
        let all: Edges = new.points().flat_map(Edge::around).filter(inside).collect();
        let mut rest: Vec<Edge> = all.less(maker).less(self.breaker).iter().collect();
        let mut gaps = Vec::new();
        for axis in 0..2 {
            for at in (new.low[axis]..old.low[axis]).chain(old.high[axis]..new.high[axis]) {
                let crosses = |edge: &mut Edge| {
                    let Frame { low, high } = Frame::around(&edge.ends());
                    (low[axis], high[axis]) == (at, at + 1)
                };
                gaps.push(rest.extract_if(.., crosses).collect());
            }
        }
        self.choose(maker, &gaps, &rest, bank)
    }

    /// Adds at least one edge of each gap, and any of the spare edges.
    fn choose(&mut self, maker: &Edges, gaps: &[Vec<Edge>], spare: &[Edge], bank: usize) -> Result {
        if let Some((gap, others)) = gaps.split_first() {
            // Once the gap's first edge is chosen, its later ones are spare.
            for (i, &edge) in gap.iter().enumerate() {
                self.choose(&maker.with(edge), others, &[spare, &gap[i + 1..]].concat(), bank - 1)?;
            }
            return Ok(());
        }
        if let Some(territory) = Territory::of(self.game, maker) {
            (self.visit)(maker, &territory, bank)?;
        }
        if bank > 0 {
            for (i, &edge) in spare.iter().enumerate() {
                self.choose(&maker.with(edge), &[], &spare[i + 1..], bank - 1)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(edges: &Edges) -> Vec<usize> {
        edges.iter().map(Edge::index).collect()
    }

    #[test]
    fn the_turns_are_the_legal_sets() {
        let [east, north, ..] = Edge::around((0, 0));
        let none = Edges::default();
        for game in [Kind::Limited, Kind::BoxLimited] {
            for (maker, breaker, bank) in
                [(&none, &none, 3), (&none.with(east), &none.with(north), 2)]
            {
                let mut listed = Vec::new();
                let visit = |after: &Edges, _: &Territory, unspent: usize| {
                    listed.push((numbers(after), unspent));
                    Ok(())
                };
                let territory = Territory::of(game, maker).unwrap();
                Turns { game, breaker, visit }.from(maker, &territory, bank).unwrap();

                let near = (-3..=3).flat_map(|x: i32| (-3..=3).map(move |y: i32| (x, y)));
                let near = near.filter(|(x, y)| x.abs() + y.abs() <= 3).flat_map(Edge::around);
                let mut sets = vec![(maker.clone(), bank)];
                for edge in near.collect::<Edges>().less(maker).less(breaker).iter() {
                    let open = sets.iter().filter(|(_, unspent)| *unspent > 0);
                    let more: Vec<_> = open.map(|(set, left)| (set.with(edge), left - 1)).collect();
                    sets.extend(more);
                }
                sets.retain(|(set, _)| Territory::of(game, set).is_some());
                let mut legal: Vec<_> =
                    sets.iter().map(|(set, left)| (numbers(set), *left)).collect();
                legal.sort();
                listed.sort();
                assert_eq!(listed, legal);
            }
        }
    }
}
