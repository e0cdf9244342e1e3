//! When a lemma holds, and when a claim does.

use std::collections::HashSet;

use mbd_certificate::{Claim, Lemma, Vertices};
use mbd_core::Player::{Dominator, Staller};
use mbd_core::{Count, Game as Played, Skip};

use crate::game::{Game, Rules, Turn, Value, opponent};
use crate::library::Library;
use crate::rejection::{Result, need, reject};
use crate::resolving::resolvers;
use crate::rules::Judge;
use crate::sets::Set;

/// Checks a lemma, and adds it to the library if it holds.
pub fn lemma(library: &mut Library, lemma: &Lemma) -> Result {
    let &Lemma { count, bias, mover, taken, owed, hero, bound, .. } = lemma;
    let rules = Rules { count, bias };
    let sets = lemma.sets.iter().map(Set::from_list).collect::<Result<_, _>>()?;
    let game = Game::new(sets, rules, Turn { mover, taken, owed })?;
    let n = game.vertices().len();
    need!(game.vertices() == Set::below(n), "the vertices are not numbered from 0 without a gap");

    let given = Judge { library, hero }.proof(game, &lemma.proof)?;
    let bound = Value::from(bound);
    // Fact 5: no finite value is so large.
    let sets = if count == Count::Dominator { lemma.sets.len() } else { usize::MAX };
    let infinite = hero != rules.minimiser() && given > Value::count(sets.min(n.div_ceil(2)));
    need!(rules.implies(hero, given, bound) || infinite, "the proof gives {given}, not {bound}");
    library.add(lemma, n);
    Ok(())
}

/// Checks both sides of a claim.
pub fn claim(library: &Library, claim: &Claim) -> Result {
    let game = start(claim)?;
    let value = Value::from(claim.value);
    let minimiser = game.rules.minimiser();
    for (side, hero, proof) in
        [("upper", minimiser, &claim.upper), ("lower", opponent(minimiser), &claim.lower)]
    {
        let given =
            Judge { library, hero }.proof(game.clone(), proof).map_err(|r| r.within(side))?;
        need!(
            game.rules.implies(hero, given, value),
            "the {side} proof gives {given}, not {value}"
        );
    }
    Ok(())
}

/// A claim's starting position and turn.
fn start(claim: &Claim) -> Result<Game> {
    let mut labels = HashSet::new();
    for label in &claim.labels {
        need!(labels.insert(label), "the label {label:?} is repeated");
    }
    let all = Set::below(labels.len());
    let dominated = among(all, &claim.dominated)?;
    let sets = match (&claim.edges, &claim.sets) {
        (Some(edges), None) if claim.game == Played::Resolving => {
            need!(dominated.is_empty(), "the resolving game has no dominated vertices");
            resolvers(&neighbourhoods(all, edges, true)?)
        }
        (Some(edges), None) => {
            let around = neighbourhoods(all, edges, claim.game == Played::Total)?;
            (all - dominated).iter().map(|v| around[usize::from(v)]).collect()
        }
        (None, Some(sets)) => {
            need!(dominated.is_empty(), "a hypergraph has no dominated vertices");
            need!(claim.game == Played::Domination, "a hypergraph has no {} game", claim.game);
            sets.iter().map(|list| among(all, list)).collect::<Result<_, _>>()?
        }
        _ => reject!("a claim has exactly one of `edges` and `sets`"),
    };

    let (his, hers) = (among(all, &claim.dominator)?, among(all, &claim.staller)?);
    need!(!his.meets(hers), "both players have claimed {}", his & hers);
    let rules = Rules { count: claim.count, bias: claim.bias };
    let turn = Turn { mover: claim.first, taken: 0, owed: claim.skip == Skip::Must };
    let mut game = Game::new(sets, rules, turn)?;
    game.give(Dominator, his);
    game.give(Staller, hers);
    Ok(game)
}

/// Each vertex's neighbours and, unless they are `open`, the vertex itself.
fn neighbourhoods(all: Set, edges: &[Vertices], open: bool) -> Result<Vec<Set>> {
    let mut around: Vec<Set> =
        all.iter().map(|v| if open { Set::EMPTY } else { Set::of([v]) }).collect();
    for edge in edges {
        let ends = among(all, edge)?;
        let [u, v] = edge.0[..] else { reject!("the edge {ends} does not have two vertices") };
        around[usize::from(u)].insert(v);
        around[usize::from(v)].insert(u);
    }
    Ok(around)
}

/// The vertices of a list, which must be among the graph's.
fn among(all: Set, list: &Vertices) -> Result<Set> {
    let set = Set::from_list(list)?;
    need!(all.contains(set), "the graph lacks the vertices {}", set - all);
    Ok(set)
}
