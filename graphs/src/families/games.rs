//! The classic Maker-Breaker games, as the hypergraphs of Maker's winning sets.

use itertools::{Itertools, iproduct};

use crate::Graph;
use crate::connection::minimal_paths;

/// The cells `a1, a2, ..., b1, ...`, column by column. Column `aa` follows `z`.
fn cells(rows: usize, columns: usize) -> Vec<String> {
    let letter = |index: usize| char::from(b'a' + index as u8);
    let label = |(column, row): (usize, usize)| match column / 26 {
        0 => format!("{}{row}", letter(column)),
        lap => format!("{}{}{row}", letter(lap - 1), letter(column % 26)),
    };
    iproduct!(0..columns, 1..=rows).map(label).collect()
}

/// The runs of `length` cells that advance by one of the `steps`, each across and up.
fn runs(rows: usize, columns: usize, length: usize, steps: &[(usize, isize)]) -> Vec<Vec<usize>> {
    let run = |(column, row, &(across, up)): (usize, usize, &(usize, isize))| {
        let cell = |i: usize| {
            let (column, row) = (column + i * across, row.checked_add_signed(i as isize * up)?);
            (column < columns && row < rows).then_some(column * rows + row)
        };
        (0..length).map(cell).collect()
    };
    // A single cell is the same run in every direction.
    iproduct!(0..columns, 0..rows, steps).filter_map(run).dedup().collect()
}

pub(super) fn lines(rows: usize, columns: usize, k: usize) -> Vec<Vec<usize>> {
    runs(rows, columns, k, &[(0, 1), (1, -1), (1, 0), (1, 1)])
}

pub(super) fn k_in_a_row(rows: usize, columns: usize, k: usize) -> Graph {
    Graph::hypergraph(cells(rows, columns), lines(rows, columns, k))
}

/// The minimal paths from the first row to the last, unless they are too many.
pub(super) fn hex_paths(side: usize) -> Option<Vec<Vec<usize>>> {
    let pairs = runs(side, side, 2, &[(0, 1), (1, -1), (1, 0)]);
    let board = Graph::new(cells(side, side), pairs.iter().map(|pair| (pair[0], pair[1])));
    let row = |row: usize| (0..side).map(|column| column * side + row).collect_vec();
    minimal_paths(&board, [&row(0), &row(side - 1)])
}

pub(super) fn hex(side: usize) -> Graph {
    Graph::hypergraph(cells(side, side), hex_paths(side).expect("the paths have been counted"))
}

/// The differences of the progressions of `k` terms in 1 to `n`.
fn differences(n: usize, k: usize) -> impl Iterator<Item = usize> {
    1..=if k == 1 { 1 } else { (n - 1) / (k - 1) }
}

pub(super) fn count_progressions(n: usize, k: usize) -> usize {
    differences(n, k).map(|step| n - (k - 1) * step).sum()
}

pub(super) fn progressions(n: usize, k: usize) -> Graph {
    let with_step = |step: usize| {
        (0..n - (k - 1) * step).map(move |first| (first..).step_by(step).take(k).collect())
    };
    let labels = (1..=n).map(|number| number.to_string()).collect();
    Graph::hypergraph(labels, differences(n, k).flat_map(with_step).collect())
}

/// For an `n` whose edges are within the limit on vertices.
pub(super) fn count_cliques(n: usize, k: usize) -> usize {
    (0..k).fold(1, |ways, taken| ways * n.saturating_sub(taken) / (taken + 1))
}

/// The vertices are the edges `1-2, 1-3, 2-3, 1-4, ...` of the complete graph.
pub(super) fn cliques(n: usize, k: usize) -> Graph {
    let labels = (1..=n).flat_map(|b| (1..b).map(move |a| format!("{a}-{b}"))).collect();
    let edges = |clique: Vec<usize>| {
        clique.into_iter().tuple_combinations().map(|(a, b)| b * (b - 1) / 2 + a).collect()
    };
    Graph::hypergraph(labels, (0..n).combinations(k).map(edges).collect())
}
