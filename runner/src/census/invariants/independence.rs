//! The independence number, by branch and bound.

use mbd_engine::Control;

use super::Set;

/// `None` if `control` is stopped first.
pub(crate) fn largest(rows: &[Set], control: &Control) -> Option<u32> {
    let mut best = 0;
    search(rows, Set::from_iter(0..rows.len()), 0, &mut best, control);
    (!control.is_stopped()).then_some(best)
}

/// A vertex of the greatest degree is taken or left out. One with at most one neighbour is always
/// taken, since it can replace that neighbour in any independent set.
fn search(rows: &[Set], mut open: Set, mut taken: u32, best: &mut u32, control: &Control) {
    while taken + cliques(rows, open) > *best && !control.is_stopped() {
        let degree = |&vertex: &usize| (rows[vertex] & open).len();
        let pendant = open.into_iter().find(|vertex| degree(vertex) <= 1);
        let Some(vertex) = pendant.or_else(|| open.max_by_key(degree)) else {
            *best = taken;
            return;
        };
        open.remove(vertex);
        let rest = open - rows[vertex];
        match pendant {
            Some(_) => (open, taken) = (rest, taken + 1),
            None => search(rows, rest, taken + 1, best, control),
        }
    }
}

/// The cliques in a greedy cover of `open`. An independent set has at most one vertex of each.
fn cliques(rows: &[Set], mut open: Set) -> u32 {
    let mut count = 0;
    while !open.is_empty() {
        let mut common = open;
        while let Some(vertex) = common.next() {
            open.remove(vertex);
            common &= rows[vertex];
        }
        count += 1;
    }
    count
}
