//! METIS's graphs and hMETIS's hypergraphs: a line of counts, and then numbers from 1.

use super::builder::{Numbered, check_sets};
use super::lines::{Line, Lines};
use super::{Fault, fail};
use crate::Graph;

/// `N M [flags [weights]]`, and a line for each vertex, which is blank if it is isolated.
pub(super) fn graph(lines: &mut Lines) -> Result<Graph, Fault> {
    let top = lines.expect("the counts")?;
    let (order, size, flags, weights) = match top.numbers()?[..] {
        [order, size] => (order, size, 0, 1),
        [order, size, flags] if are_flags(flags) => (order, size, flags, 1),
        [order, size, flags, weights] if are_flags(flags) => (order, size, flags, weights),
        _ => {
            return fail(
                top.number,
                "expected the numbers of vertices and edges, and METIS's flags",
            );
        }
    };
    // The flags announce a vertex's size, its weights, and a weight after each neighbour.
    let (skipped, step) = ((flags / 10 % 10 * weights).saturating_add(flags / 100), 1 + flags % 10);
    let mut graph = Numbered::new(top.number, order, 1)?;
    for vertex in 1..=order {
        while lines.raw(0)?.is_some_and(Line::is_comment) {
            lines.next_raw()?;
        }
        // An editor may have cut the blank lines at the end. The edges' count guards the rest.
        let Some(line) = lines.next_raw()? else {
            if size == 0 && vertex < order {
                return fail(top.number, format!("{order} lines are stated, but fewer follow"));
            }
            break;
        };
        let numbers = line.numbers()?;
        let Some(list) = numbers.get(skipped..).filter(|list| list.len() % step == 0) else {
            return fail(line.number, "a weight is missing");
        };
        list.iter().step_by(step).try_for_each(|&other| graph.arc(line.number, vertex, other))?;
    }
    check_end(lines, order, "vertices")?;
    let graph = graph.symmetric()?;
    if graph.size() != size {
        return fail(top.number, format!("{size} edges are stated, but {} follow", graph.size()));
    }
    Ok(graph)
}

/// `M N [flags]`, a line for each set, and perhaps a line for each vertex's weight.
pub(super) fn hypergraph(lines: &mut Lines) -> Result<Graph, Fault> {
    let top = lines.expect("the counts")?;
    let (size, order, flags) = match top.numbers()?[..] {
        [size, order] => (size, order, 0),
        [size, order, flags @ (0 | 1 | 10 | 11)] => (size, order, flags),
        _ => {
            return fail(
                top.number,
                "expected the numbers of sets and vertices, and hMETIS's flags",
            );
        }
    };
    check_sets(top.number, size)?;
    lines.make_room_for_sets();
    let (vertices, mut sets) = (Numbered::new(top.number, order, 1)?, Vec::new());
    for _ in 0..size {
        let line = lines.expect("all the sets that are stated")?;
        let set = vertices.set(line.number, &line.words()[flags % 10..])?;
        if set.is_empty() {
            return fail(line.number, "the set has a weight, but no vertex");
        }
        sets.push(set);
    }
    for _ in 0..flags / 10 * order {
        let line = lines.expect("the weights of all vertices")?;
        if line.numbers()?.len() != 1 {
            return fail(line.number, "expected the weight of a vertex");
        }
    }
    check_end(lines, size, "sets")?;
    Ok(vertices.hypergraph(sets))
}

fn are_flags(flags: usize) -> bool {
    matches!(flags, 0 | 1 | 10 | 11 | 100 | 101 | 110 | 111)
}

fn check_end(lines: &mut Lines, count: usize, what: &str) -> Result<(), Fault> {
    match lines.next()? {
        Some(line) => {
            fail(line.number, format!("a line follows the {count} {what} that are stated"))
        }
        None => Ok(()),
    }
}
