//! The matching number, by Edmonds's blossom algorithm.

use super::{EMPTY, Set, first, has, insert, members, remove, set_of};

pub(crate) fn largest(rows: &[Set]) -> u32 {
    let mut mate = vec![None; rows.len()];
    let augments = |&root: &usize| mate[root].is_none() && Tree::new(&mut mate).augment(rows, root);
    (0..rows.len()).filter(augments).count() as u32
}

/// The alternating paths from one unmatched root. A vertex that ends one of even length is *even*.
struct Tree<'a> {
    mate: &'a mut [Option<usize>],
    /// The vertex before this one, on a path that reaches it by an unmatched edge.
    parent: Vec<Option<usize>>,
    /// The base of the blossom that a vertex lies in, or else the vertex itself.
    base: Vec<usize>,
}

impl<'a> Tree<'a> {
    fn new(mate: &'a mut [Option<usize>]) -> Self {
        Self { parent: vec![None; mate.len()], base: (0..mate.len()).collect(), mate }
    }

    /// Enlarges the matching, if an alternating path leads from `root` to another unmatched vertex.
    fn augment(mut self, rows: &[Set], root: usize) -> bool {
        let (mut even, mut waiting) = (set_of([root]), set_of([root]));
        while let Some(from) = first(&waiting) {
            remove(&mut waiting, from);
            for to in members(rows[from]) {
                let mut reached = EMPTY;
                if self.base[from] == self.base[to] || self.mate[from] == Some(to) {
                    continue;
                } else if has(&even, to) {
                    reached = self.contract(from, to);
                } else if self.parent[to].is_none() {
                    self.parent[to] = Some(from);
                    let Some(mate) = self.mate[to] else {
                        self.flip(to);
                        return true;
                    };
                    insert(&mut reached, mate);
                }
                for vertex in members(reached) {
                    if !has(&even, vertex) {
                        insert(&mut even, vertex);
                        insert(&mut waiting, vertex);
                    }
                }
            }
        }
        false
    }

    /// The bases on the way from an even vertex to the root.
    fn bases(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let up = |&base: &usize| Some(self.base[self.parent[self.mate[base]?]?]);
        std::iter::successors(Some(self.base[vertex]), up)
    }

    /// Makes a blossom of the odd cycle that the edge between two even vertices closes.
    fn contract(&mut self, a: usize, b: usize) -> Set {
        let above = set_of(self.bases(a));
        let base = self.bases(b).find(|&base| has(&above, base)).expect("both reach the root");
        let mut inner = EMPTY;
        for (mut vertex, mut before) in [(a, b), (b, a)] {
            while self.base[vertex] != base {
                let mate = self.mate[vertex].expect("only the root is even and unmatched");
                insert(&mut inner, self.base[vertex]);
                insert(&mut inner, self.base[mate]);
                self.parent[vertex] = Some(before);
                (vertex, before) = (self.parent[mate].expect("a path leads on to the root"), mate);
            }
        }
        let blossom = set_of((0..self.base.len()).filter(|&vertex| has(&inner, self.base[vertex])));
        members(blossom).for_each(|vertex| self.base[vertex] = base);
        blossom
    }

    /// Swaps the matched and the unmatched edges on the path from the root to `end`.
    fn flip(&mut self, end: usize) {
        let mut next = Some(end);
        while let Some(vertex) = next {
            let parent = self.parent[vertex].expect("a path leads on to the root");
            self.mate[vertex] = Some(parent);
            next = self.mate[parent].replace(vertex);
        }
    }
}
