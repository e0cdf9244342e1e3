//! Colour refinement on the vertices of a hypergraph.

/// One round: each vertex's colour takes in those of its sets, each given with its kind. The new
/// colours are below 2^63, so adding 1 sets a vertex apart. The prover's stored keys rest on them.
pub fn refine_colours<'a>(colours: &mut [u64], sets: impl Iterator<Item = (u64, &'a [usize])>) {
    let mut next = Vec::from_iter(colours.iter().map(|&colour| mix(colour)));
    for (kind, members) in sets {
        let sum = members.iter().fold(kind, |sum, &v| sum.wrapping_add(colours[v]));
        members.iter().for_each(|&v| next[v] = next[v].wrapping_add(mix(!sum)));
    }
    colours.iter_mut().zip(next).for_each(|(colour, next)| *colour = mix(next));
}

fn mix(colour: u64) -> u64 {
    let product = u128::from(colour ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
    ((product >> 64) as u64 ^ product as u64) >> 1
}
