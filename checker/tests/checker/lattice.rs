//! Spells the edges and the claims of the percolation games.

use crate::harness::verdicts;

/// The edge from (x, y) to (x+1, y).
pub const fn across(x: i32, y: i32) -> u16 {
    (((x + 64) * 128 + y + 64) * 2) as u16
}

/// The edge from (x, y) to (x, y+1).
pub const fn up(x: i32, y: i32) -> u16 {
    across(x, y) + 1
}

/// The edges at the origin.
pub const EAST: u16 = across(0, 0);
pub const NORTH: u16 = up(0, 0);
pub const WEST: u16 = across(-1, 0);
pub const SOUTH: u16 = up(0, -1);

/// The edges round the eastern one.
pub const DOMINO: [u16; 6] = [NORTH, WEST, SOUTH, up(1, 0), up(1, -1), across(1, 0)];

/// A claim with no boost.
pub fn bounds(game: &str, bias: [u8; 2], rest: &str) -> String {
    format!("{{'percolation':{{'game':'{game}','bias':{bias:?},'boost':0,{rest}}}}}\n")
}

/// A file with these lines, and then a claim that needs none.
pub fn closed(lines: &[String]) -> Vec<u8> {
    crate::harness::file(&(lines.concat() + &bounds("percolation", [1, 1], "'lower':1")))
}

/// Whether both checkers accept each file. They have to agree.
pub fn accepted(files: impl IntoIterator<Item = Vec<u8>>) -> Vec<bool> {
    let named: Vec<_> = (0..).zip(files).map(|(i, file)| (format!("file {i}"), file)).collect();
    verdicts(&named).iter().map(Result::is_ok).collect()
}

/// The edges that leave a vertex within one step of the origin eastwards or northwards, shuffled.
pub fn near(rng: &mut fastrand::Rng) -> Vec<u16> {
    let points = (-1..=1).flat_map(|x| (-1..=1).map(move |y| (x, y)));
    let mut edges: Vec<u16> = points.flat_map(|(x, y)| [across(x, y), up(x, y)]).collect();
    rng.shuffle(&mut edges);
    edges
}
