//! The sets of the resolving game.

use crate::sets::Set;

/// For each two vertices, those whose distances to them differ. `around` has each one's neighbours.
pub fn resolvers(around: &[Set]) -> Vec<Set> {
    let spheres: Vec<_> = Set::below(around.len()).iter().map(|v| spheres(around, v)).collect();
    let mut sets = Vec::new();
    for (b, of_b) in spheres.iter().enumerate() {
        for of_a in &spheres[..b] {
            // What neither reaches is in no sphere: both its distances are infinite.
            let reached = of_a.iter().chain(of_b).fold(Set::EMPTY, |all, &sphere| all | sphere);
            sets.push(of_a.iter().zip(of_b).fold(reached, |set, (&x, &y)| set - (x & y)));
        }
    }
    sets
}

/// The vertices at distance 0, 1, 2 and so on from `centre`.
fn spheres(around: &[Set], centre: u8) -> Vec<Set> {
    let (mut spheres, mut seen, mut next) = (Vec::new(), Set::EMPTY, Set::of([centre]));
    while !next.is_empty() {
        spheres.push(next);
        seen = seen | next;
        next = next.iter().fold(Set::EMPTY, |all, v| all | around[usize::from(v)]) - seen;
    }
    spheres
}
