//! When a lemma holds, and when a claim does.

use std::collections::HashSet;

use mbd_certificate::Player::{Dominator, Staller};
use mbd_certificate::{Claim, Lemma, Skip};

use crate::game::{Game, Turn, Value};
use crate::library::Library;
use crate::rejection::{Rejection, need};
use crate::rules::Judge;
use crate::sets::Set;

/// Checks a lemma, and returns its number of vertices.
pub fn lemma(library: &Library, lemma: &Lemma) -> Result<usize, Rejection> {
    let &Lemma { mover, owed, hero, bound, .. } = lemma;
    let sets = lemma.sets.iter().map(Set::from_list).collect::<Result<_, _>>()?;
    let game = Game { sets, turn: Turn { mover, owed } };
    let n = game.vertices().len();
    need!(game.vertices() == Set::below(n), "the vertices are not numbered from 0 without a gap");

    let given = Judge { library, hero }.proof(game, &lemma.proof)?;
    let bound = Value::from(bound);
    // Fact 5: no finite value is so large.
    let infinite = hero == Staller && given > Value::count(lemma.sets.len().min(n.div_ceil(2)));
    need!(given.implies(bound, hero) || infinite, "the proof gives {given}, not {bound}");
    Ok(n)
}

/// Checks both sides of a claim.
pub fn claim(library: &Library, claim: &Claim) -> Result<(), Rejection> {
    let game = start(claim)?;
    let value = Value::from(claim.value);
    for (side, hero, proof) in
        [("upper", Dominator, &claim.upper), ("lower", Staller, &claim.lower)]
    {
        let given =
            Judge { library, hero }.proof(game.clone(), proof).map_err(|r| r.within(side))?;
        need!(given.implies(value, hero), "the {side} proof gives {given}, not {value}");
    }
    Ok(())
}

/// A claim's starting position and turn.
fn start(claim: &Claim) -> Result<Game, Rejection> {
    let mut labels = HashSet::new();
    for label in &claim.labels {
        need!(labels.insert(label), "the label {label:?} is repeated");
    }
    let all = Set::below(labels.len());
    let in_graph = |list| {
        let set = Set::from_list(list)?;
        need!(all.contains(set), "the graph lacks the vertices {}", set - all);
        Ok::<_, Rejection>(set)
    };

    let mut neighbourhoods: Vec<Set> = all.iter().map(|v| Set::of([v])).collect();
    for edge in claim.edges.iter().flatten() {
        let ends = in_graph(edge)?;
        need!(ends.len() == 2, "the edge {ends} does not have two vertices");
        for v in ends.iter().map(usize::from) {
            neighbourhoods[v] = neighbourhoods[v] | ends;
        }
    }

    let (his, hers) = (in_graph(&claim.dominator)?, in_graph(&claim.staller)?);
    need!(!his.meets(hers), "both players have claimed {}", his & hers);
    let undominated = all - in_graph(&claim.dominated)?;
    let mut game = Game {
        sets: undominated.iter().map(|v| neighbourhoods[usize::from(v)]).collect(),
        turn: Turn { mover: claim.first, owed: claim.skip == Skip::Must },
    };
    game.give(Dominator, his);
    game.give(Staller, hers);
    Ok(game)
}
