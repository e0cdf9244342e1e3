//! One spelling for all the words that differ only in names and in whole periods of their runs.
//!
//! The names come from colour refinement. Equal spellings are isomorphic whatever it does, so a
//! tie that is no symmetry costs a second shape and nothing else.

use itertools::Itertools;
use mbd_core::refine_colours;

use super::{Set, Word};

/// A word as its skeleton, with the way back.
pub(crate) struct Canonical<'a> {
    /// The word renamed from 0, with every track as short as it can be.
    pub skeleton: Word<'a>,
    /// A fingerprint of the skeleton.
    pub key: u64,
    /// The periods by which each of its runs is longer in the word.
    pub periods: Vec<usize>,
    /// The word's name for each of its vertices.
    pub names: Vec<u8>,
    /// The word's tracks, in its order and orientation.
    tracks: Vec<Vec<u8>>,
}

impl<'a> Canonical<'a> {
    pub fn of(word: &Word<'a>, period: usize) -> Self {
        let (motif, mut short) = (word.motif, word.clone());
        let periods = |run| (word.columns(run) - 2 * motif.span) / period;
        (0..word.tracks.len()).for_each(|run| short.absorb(run, periods(run) * period));
        let names = order(&short);
        let mut ranks = [0; 256];
        names.iter().enumerate().for_each(|(rank, &name)| ranks[usize::from(name)] = rank as u8);

        let least = |(run, track): (usize, &Vec<u8>)| {
            let track = track.iter().map(|&vertex| ranks[usize::from(vertex)]).collect_vec();
            let spellings = motif.symmetries.iter().map(|symmetry| symmetry.apply(&track));
            spellings.zip(0..).min().map(|(track, symmetry): (_, usize)| (track, symmetry, run))
        };
        let runs = short.tracks.iter().enumerate().filter_map(least).sorted().collect_vec();
        let skeleton = Word {
            motif,
            sets: short.sets.iter().map(|set| set.renamed(&ranks)).sorted().collect(),
            tracks: runs.iter().map(|run| run.0.clone()).collect(),
            places: names.iter().map(|&name| short.places[usize::from(name)]).collect(),
        };
        let oriented = |&(_, symmetry, run): &(_, usize, usize)| {
            motif.symmetries[symmetry].apply(&word.tracks[run])
        };
        Self {
            key: crate::fingerprint((&skeleton.sets, &skeleton.tracks, period)),
            periods: runs.iter().map(|run| periods(run.2)).collect(),
            tracks: runs.iter().map(oriented).collect(),
            skeleton,
            names,
        }
    }

    /// The word's name for each vertex of the skeleton's instance that is as long as it.
    pub fn map(&self, instance: &Word) -> Vec<u8> {
        let mut map = self.names.clone();
        map.resize(instance.size(), 0);
        for (&vertex, &name) in instance.tracks.iter().flatten().zip(self.tracks.iter().flatten()) {
            map[usize::from(vertex)] = name;
        }
        map
    }
}

/// The word's vertices, in an order that depends on its structure.
fn order(word: &Word) -> Vec<u8> {
    // Each set has a kind: fixed, carried, a track's column, or a track's row.
    let mut sets = word.sets.iter().map(|&set| (1, set)).collect_vec();
    for track in &word.tracks {
        let rows = word.motif.rows;
        sets.extend(word.motif.carried(track).map(|set| (2, set)));
        sets.extend(track.chunks(rows).map(|column| (3, Set::of(column))));
        sets.extend((0..rows).map(|row| (4, track[row..].iter().step_by(rows).copied().collect())));
    }
    let mut vertices = sets.iter().fold(Set::EMPTY, |all, set| all | set.1).iter().collect_vec();
    let (mut members, mut ends) = (Vec::new(), Vec::new());
    for (kind, set) in sets {
        let start = members.len();
        members.extend(set.iter().map(usize::from));
        ends.push((kind, start..members.len()));
    }
    let size = vertices.last().map_or(0, |&last| usize::from(last) + 1);
    let (mut colours, mut classes) = (vec![0; size], 0);
    loop {
        refine_colours(&mut colours, ends.iter().map(|(kind, at)| (*kind, &members[at.clone()])));
        vertices.sort_by_key(|&vertex| colours[usize::from(vertex)]);
        let tie = |a: &u8, b: &u8| colours[usize::from(*a)] == colours[usize::from(*b)];
        let before = std::mem::replace(&mut classes, vertices.chunk_by(tie).count());
        let Some(tied) = vertices.chunk_by(tie).find(|class| class.len() > 1) else {
            return vertices;
        };
        if classes <= before {
            colours[usize::from(tied[0])] += 1;
        }
    }
}
