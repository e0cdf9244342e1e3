//! Automorphisms of a position, by colour refinement and backtracking. Colours only guide the
//! search: a map counts once it is seen to carry the sets to the sets.

use itertools::Itertools;
use mbd_core::refine_colours;

use super::argument::Reply;
use super::sets::{Bits, Sets};

/// The most refinements for one pair of turns. Past it, both are answered.
const TRIES: usize = 200;

type Colours = Vec<u64>;

/// The turns, with those that an automorphism carries to an earlier one listed under that.
pub fn orbits(sets: &Sets, turns: Vec<Vec<usize>>) -> Vec<Reply> {
    let lists = sets.0.iter().map(|set| set.free.collect_vec()).collect();
    let shape = Shape { lists, vertices: sets.vertices() };
    let mut orbits: Vec<(Colours, Reply)> = Vec::new();
    for turn in turns {
        let mut colours = vec![0; shape.vertices.last().map_or(0, |last| last + 1)];
        turn.iter().for_each(|&vertex| colours[vertex] = 1);
        let colours = shape.refined(colours);
        let image = |(own, reply): &(Colours, Reply)| {
            shape.matches([own, &colours], [&reply.turn, &turn], &mut { TRIES })
        };
        match orbits.iter().enumerate().find_map(|(index, orbit)| Some((index, image(orbit)?))) {
            Some((index, map)) => {
                orbits[index].1.symmetric.push(turn);
                orbits[index].1.symmetries.push(cycles(&shape.vertices, map));
            }
            None => {
                let reply = Reply { turn, symmetric: Vec::new(), symmetries: Vec::new() };
                orbits.push((colours, reply));
            }
        }
    }
    orbits.into_iter().map(|(_, reply)| reply).collect()
}

/// The cycles of a permutation of these vertices, but for its fixed points.
fn cycles(vertices: &[usize], mut map: Vec<usize>) -> Vec<Vec<usize>> {
    let cycle = |&(mut vertex): &usize| {
        let mut cycle = Vec::new();
        while map[vertex] != vertex {
            cycle.push(vertex);
            vertex = std::mem::replace(&mut map[vertex], vertex);
        }
        cycle
    };
    vertices.iter().map(cycle).filter(|cycle| !cycle.is_empty()).collect()
}

struct Shape {
    lists: Vec<Vec<usize>>,
    vertices: Vec<usize>,
}

impl Shape {
    fn refined(&self, mut colours: Colours) -> Colours {
        let classes =
            |all: &Colours| self.vertices.iter().map(|&v| all[v]).sorted().dedup().count();
        loop {
            let mut next = colours.clone();
            refine_colours(&mut next, self.lists.iter().map(|set| (1, &set[..])));
            if classes(&next) <= classes(&colours) {
                return next;
            }
            colours = next;
        }
    }

    /// An automorphism that keeps to the colours, and carries the first turn to the second.
    fn matches(
        &self,
        colours: [&Colours; 2],
        turns: [&[usize]; 2],
        tries: &mut usize,
    ) -> Option<Vec<usize>> {
        let sum = |own: &Colours| self.vertices.iter().fold(0, |sum, &v| own[v].wrapping_add(sum));
        if sum(colours[0]) != sum(colours[1]) {
            return None;
        }
        let [from, to] = colours
            .map(|own| self.vertices.iter().copied().sorted_by_key(|&v| own[v]).collect_vec());
        let mut map = vec![0; colours[0].len()];
        from.iter().zip(&to).for_each(|(&vertex, &image)| map[vertex] = image);
        let image = |set: &[usize]| Bits::of(&set.iter().map(|&v| map[v]).collect_vec());
        let sets = self.lists.iter().map(|set| Bits::of(set)).sorted();
        if image(turns[0]) == Bits::of(turns[1])
            && self.lists.iter().map(|set| image(set)).sorted().eq(sets)
        {
            return Some(map);
        }
        let tie = from.windows(2).find(|pair| colours[0][pair[0]] == colours[0][pair[1]]);
        let Some(&[vertex, _]) = tie else { return None };
        let fixed = |own: &Colours, vertex: usize| {
            let mut own = own.clone();
            own[vertex] += 1;
            self.refined(own)
        };
        let left = fixed(colours[0], vertex);
        to.into_iter().filter(|&other| colours[1][other] == colours[0][vertex]).find_map(|other| {
            *tries = tries.saturating_sub(1);
            (*tries > 0).then(|| self.matches([&left, &fixed(colours[1], other)], turns, tries))?
        })
    }
}
