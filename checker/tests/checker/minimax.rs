//! The value of a small claim by the bare rules, with idle vertices and optional passes played out.

use mbd_certificate::{Bound, Claim, Player, Skip, Vertices};

fn mask(list: &Vertices) -> u32 {
    list.0.iter().map(|v| 1 << v).sum()
}

pub fn value(claim: &Claim) -> Bound {
    let targets: Vec<u32> = (0..claim.labels.len() as u8)
        .filter(|v| !claim.dominated.0.contains(v))
        .map(|v| {
            claim
                .edges
                .iter()
                .flatten()
                .filter(|e| e.0.contains(&v))
                .fold(1 << v, |n, e| n | mask(e))
        })
        .collect();
    let his = mask(&claim.dominator);
    let free = ((1 << claim.labels.len()) - 1) & !his & !mask(&claim.staller);
    play(&targets, his, free, claim.first, claim.skip)
}

fn play(targets: &[u32], his: u32, free: u32, mover: Player, skip: Skip) -> Bound {
    if targets.iter().any(|t| t & (his | free) == 0) {
        return Bound::Infinite;
    }
    if targets.iter().all(|t| t & his != 0) {
        return if skip == Skip::Must { Bound::Infinite } else { Bound::Finite(0) };
    }
    let moves = (0..32).map(|v| 1 << v).filter(|v| free & v != 0);
    if mover == Player::Staller {
        let pass = (skip == Skip::Staller).then_some(0);
        let after = |v: u32| play(targets, his, free & !v, Player::Dominator, skip);
        return moves.chain(pass).map(after).max().unwrap();
    }
    let pass = match skip {
        Skip::Must => Some(play(targets, his, free, Player::Staller, Skip::None)),
        Skip::Dominator => Some(play(targets, his, free, Player::Staller, skip)),
        Skip::None | Skip::Staller => None,
    };
    let after = |v: u32| match play(targets, his | v, free & !v, Player::Staller, skip) {
        Bound::Finite(moves) => Bound::Finite(moves + 1),
        Bound::Infinite => Bound::Infinite,
    };
    moves.map(after).chain(pass).min().unwrap()
}
