//! The named hypergraphs: Maker's winning sets in the classic games.

use super::graph::{Built, Room, TOO_MANY_SETS};

/// The next Hex board has 68,914 minimal paths, and each has more than the last.
const LARGEST_HEX: usize = 6;

/// The labels of a board, row by row: a column's letters, as in a spreadsheet, and a row's number.
fn board(rows: usize, columns: usize) -> impl Iterator<Item = String> {
    let pairs = ('a'..='z').flat_map(|a| ('a'..='z').map(move |b| format!("{a}{b}")));
    let letters = ('a'..='z').map(String::from).chain(pairs).take(columns);
    (1..=rows).flat_map(move |row| letters.clone().map(move |column| format!("{column}{row}")))
}

pub fn k_in_a_row(room: Room, rows: usize, columns: usize, k: usize) -> Built {
    // A line is told by its ends, which are k − 1 apart in one coordinate or in both.
    let line = move |a: usize, b: usize| {
        let gaps = [b / columns - a / columns, (b % columns).abs_diff(a % columns)];
        let fits = gaps.contains(&(k - 1)) && gaps.iter().all(|&gap| gap == 0 || gap == k - 1);
        fits.then(|| evenly(a, b, k))
    };
    let cells = rows * columns;
    let lines = (0..cells).flat_map(|b| (0..=b).filter_map(move |a| line(a, b)));
    room.hypergraph(board(rows, columns), lines)
}

/// The k numbers that lie evenly from a to b.
fn evenly(a: usize, b: usize, k: usize) -> Vec<usize> {
    (0..k).map(|i| a + i * (b - a) / (k - 1).max(1)).collect()
}

pub fn hex(room: Room, n: usize) -> Built {
    if n > LARGEST_HEX {
        return Err(TOO_MANY_SETS);
    }
    let touch = |a: usize, b: usize| {
        let step = |of: fn(usize, usize) -> usize| of(b, n) as isize - of(a, n) as isize;
        let (down, across) = (step(|v, n| v / n), step(|v, n| v % n));
        [down, across, down + across].iter().all(|step| step.abs() <= 1)
    };
    // A minimal path leaves the first row at once, stops at the last, and never touches itself.
    let (mut growing, mut paths) = (Vec::from_iter((0..n).map(|a| vec![a])), Vec::new());
    while let Some(path) = growing.pop() {
        let (earlier, tip) = (&path[..path.len() - 1], path[path.len() - 1]);
        if tip / n == n - 1 {
            paths.push(path);
            continue;
        }
        let fits = |&b: &usize| b != tip && touch(tip, b) && !earlier.iter().any(|&a| touch(a, b));
        growing.extend((n..n * n).filter(fits).map(|b| [&path[..], &[b]].concat()));
    }
    room.hypergraph(board(n, n), paths.into_iter())
}

pub fn progressions(room: Room, n: usize, k: usize) -> Built {
    let fits = |&(a, b): &(usize, usize)| (a < b) == (k > 1) && (b - a).is_multiple_of(k - 1);
    let ends = (0..n).flat_map(|b| (0..=b).map(move |a| (a, b))).filter(fits);
    room.hypergraph((1..=n).map(|number| number.to_string()), ends.map(|(a, b)| evenly(a, b, k)))
}

pub fn cliques(room: Room, n: usize, k: usize) -> Built {
    let edges = || (0..n).flat_map(|a| (a + 1..n).map(move |b| (a, b)));
    let labels = edges().map(|(a, b)| format!("{}-{}", a + 1, b + 1));
    // The subsets are words of bits. They are not read unless the edges fit, and then n ≤ 23.
    let subsets = (0..1_u32 << n.min(31)).filter(|word| word.count_ones() as usize == k);
    let within = |word: u32| {
        let is_inside = |(a, b): (usize, usize)| word >> a & word >> b & 1 == 1;
        edges().enumerate().filter_map(|(v, edge)| is_inside(edge).then_some(v)).collect()
    };
    room.hypergraph(labels, subsets.map(within))
}
