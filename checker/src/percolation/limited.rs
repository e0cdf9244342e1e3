//! When traps and refuges hold. Read it beside `docs/percolation-certificates.md`.

use std::collections::HashMap;

use mbd_certificate::limited::Statement;
use mbd_certificate::percolation::{Claim, Kind};

use super::earlier;
use super::flow::{Network, UNLIMITED};
use super::graph::{Territory, Turns};
use super::lattice::{Edge, Edges, REACH};
use crate::rejection::{Rejection, Result, need};

/// What a trap or a refuge states.
pub struct Stated {
    rules: (Kind, [u8; 2]),
    maker: Edges,
    breaker: Edges,
    bank: usize,
    rounds: u32,
}

/// Tests what both kinds of line need. Returns the statement, its territory, and its references.
fn read(
    proved: &[Stated],
    kind: &str,
    line: &Statement,
) -> Result<(Stated, Territory, Vec<Stated>)> {
    let rules = (line.game, line.bias);
    need!(line.game != Kind::Percolation, "the game is not a limited one");
    need!(!line.bias.contains(&0), "a side of the bias is 0");
    need!(line.rounds > 0, "`rounds` is 0");
    let (maker, breaker) = Edges::claimed(&line.maker, &line.breaker)?;
    let territory = Territory::of(line.game, &maker)
        .ok_or_else(|| Rejection::new("Maker's graph is not legal"))?;
    need!(breaker.within(&territory.reach()), "an edge of Breaker's is out of reach");
    let mut images = Vec::new();
    for &reference in &line.uses {
        let (found, symmetry) = earlier(proved, kind, reference)?;
        need!(found.rules == rules, "{kind} {} has another game or bias", reference.0);
        let (maker, breaker) = (found.maker.image(symmetry), found.breaker.image(symmetry));
        images.push(Stated { maker, breaker, ..*found });
    }
    let (bank, rounds) = (line.bank.into(), line.rounds.into());
    Ok((Stated { rules, maker, breaker, bank, rounds }, territory, images))
}

/// Whether a position's flow is more than `most`.
fn flow_exceeds(
    network: &mut Network,
    [maker, breaker]: [&Edges; 2],
    territory: &Territory,
    most: u32,
) -> bool {
    let open = territory.reach().less(maker);
    let capacity = |edge| if open.has(edge) { i32::from(!breaker.has(edge)) } else { UNLIMITED };
    network.greatest(territory.radius(), most + 1, capacity) > most
}

pub fn trap(proved: &[Stated], network: &mut Network, line: &Statement) -> Result<Stated> {
    let (trap, territory, images) = read(proved, "trap", line)?;
    let (game, [m, b]) = trap.rules;
    need!(territory.radius() + i32::from(line.bank) <= REACH, "a turn could leave the board");
    let mut answers: HashMap<Territory, Vec<Stated>> = HashMap::new();
    for image in images {
        if image.rounds < trap.rounds
            && image.breaker.less(&trap.breaker).len() <= b.into()
            && let Some(key) = Territory::of(game, &image.maker)
        {
            answers.entry(key).or_default().push(image);
        }
    }
    let visit = |maker: &Edges, territory: &Territory, unspent: usize| {
        let fits = |one: &Stated| one.bank >= unspent + usize::from(m) && maker.within(&one.maker);
        need!(
            answers.get(territory).is_some_and(|all| all.iter().any(fits))
                || !flow_exceeds(network, [maker, &trap.breaker], territory, b.into()),
            "the turn {:?} has no answer",
            maker.less(&trap.maker).iter().map(Edge::index).collect::<Vec<_>>()
        );
        Ok(())
    };
    Turns { game, breaker: &trap.breaker, visit }.from(&trap.maker, &territory, trap.bank)?;
    Ok(trap)
}

pub fn refuge(proved: &[Stated], network: &mut Network, line: &Statement) -> Result<Stated> {
    let (refuge, territory, images) = read(proved, "refuge", line)?;
    let Stated { rules: (_, [m, b]), ref maker, ref breaker, bank, rounds } = refuge;
    if images.is_empty() {
        let his = u32::from(b) * rounds;
        need!(
            flow_exceeds(network, [maker, breaker], &territory, his),
            "the flow is at most {his}"
        );
        return Ok(refuge);
    }
    let open = territory.reach().less(maker);
    let mut zones = Vec::new();
    for (image, (number, _)) in images.iter().zip(&line.uses) {
        need!(maker.within(&image.maker), "refuge {number} lacks an edge of Maker's");
        need!(breaker.within(&image.breaker), "refuge {number} lacks an edge of Breaker's");
        let cost = image.maker.len() - maker.len() + image.bank;
        need!(cost <= bank + usize::from(m), "Maker cannot afford refuge {number}");
        need!(image.rounds + 1 >= rounds, "refuge {number} has too few rounds");
        zones.push(open.less(&image.breaker));
    }
    let zones: Vec<&Edges> = zones.iter().collect();
    need!(!can_meet(&zones, Edges::default(), b), "one turn of Breaker's meets every zone");
    Ok(refuge)
}

/// Whether at most `budget` edges, none of them barred, meet every zone.
fn can_meet(zones: &[&Edges], mut barred: Edges, budget: u8) -> bool {
    if zones.len() <= budget.into() {
        return zones.iter().all(|zone| !zone.within(&barred));
    }
    if budget == 0 {
        return false;
    }
    let smallest = zones.iter().map(|zone| zone.less(&barred)).min_by_key(Edges::len);
    smallest.unwrap_or_default().iter().any(|edge| {
        let unmet: Vec<&Edges> = zones.iter().copied().filter(|zone| !zone.has(edge)).collect();
        barred.insert(edge);
        can_meet(&unmet, barred.clone(), budget - 1)
    })
}

/// Checks the lines that a claim names.
pub fn claim(traps: &[Stated], refuges: &[Stated], claim: &Claim) -> Result {
    let rules = (claim.game, claim.bias);
    let opening = usize::from(claim.bias[0]) + usize::from(claim.boost);
    if let Some(number) = claim.escape {
        let (found, _) = earlier(refuges, "refuge", (number, 0))?;
        need!(found.rules == rules, "refuge {number} has another game or bias");
        need!(found.maker.len() + found.bank <= opening, "Maker cannot afford refuge {number}");
        need!(found.rounds + 1 >= claim.lower, "refuge {number} has too few rounds");
    }
    if let Some((number, upper)) = claim.enclosure.zip(claim.upper) {
        let (found, _) = earlier(traps, "trap", (number, 0))?;
        need!(found.rules == rules, "trap {number} has another game or bias");
        need!(found.maker.len() + found.breaker.len() == 0, "trap {number} has claimed edges");
        need!(found.bank >= opening, "trap {number} leaves Maker fewer edges");
        need!(found.rounds <= upper, "trap {number} has more rounds");
    }
    Ok(())
}
