//! METIS's graphs and hMETIS's hypergraphs: a line of counts, and then numbers from 1.

use std::collections::BTreeMap;

use super::builder::{Numbered, check_sets};
use super::fields::is_number;
use super::lines::{Line, Lines, number};
use super::{Result, fail};
use crate::Graph;

/// `N M [flags [weights]]`, and a line for each vertex, which is blank if it is isolated.
pub(super) fn graph(lines: &mut Lines) -> Result<Graph> {
    let top = lines.expect("the counts")?;
    let expected = "expected the numbers of vertices and edges, and METIS's flags";
    let (order, size, flags, weights) = match top.numbers()?[..] {
        [order, size] => (order, size, 0, 1),
        [order, size, flags] if are_flags(flags) => (order, size, flags, 1),
        [order, size, flags, weights] if are_flags(flags) => (order, size, flags, weights.max(1)),
        _ => return fail(top.number, expected),
    };
    // The flags announce a vertex's size, its weights, and a weight after each neighbour.
    let (skipped, step) = ((flags / 10 % 10 * weights).saturating_add(flags / 100), 1 + flags % 10);
    let (mut graph, mut listed) = (Numbered::new(top.number, order, 1)?, BTreeMap::new());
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
        let words = line.words();
        let Some(list) = words.get(skipped..).filter(|list| list.len() % step == 0) else {
            return fail(line.number, "a weight is missing");
        };
        words.iter().try_for_each(|word| check_number(line.number, word))?;
        for word in list.iter().step_by(step) {
            let other = number(line.number, word)?;
            graph.join(line.number, vertex, other)?;
            listed.insert((vertex, other), line.number);
        }
    }
    lines.expect_end(order, "vertices")?;
    if let Some((&(a, b), &line)) =
        listed.iter().find(|((a, b), _)| !listed.contains_key(&(*b, *a)))
    {
        let rule = "METIS lists each edge at both ends";
        return fail(line, format!("vertex {a} lists {b}, but {b} does not list {a}; {rule}"));
    }
    let graph = graph.finish();
    if graph.size() != size {
        return fail(top.number, format!("{size} edges are stated, but {} follow", graph.size()));
    }
    Ok(graph)
}

/// `M N [flags]`, a line for each set, and perhaps a line for each vertex's weight.
pub(super) fn hypergraph(lines: &mut Lines) -> Result<Graph> {
    let top = lines.expect("the counts")?;
    let expected = "expected the numbers of sets and vertices, and hMETIS's flags";
    let (size, order, flags) = match top.numbers()?[..] {
        [size, order] => (size, order, 0),
        [size, order, flags @ (0 | 1 | 10 | 11)] => (size, order, flags),
        _ => return fail(top.number, expected),
    };
    check_sets(top.number, size)?;
    lines.make_room_for_sets();
    let (vertices, mut sets) = (Numbered::new(top.number, order, 1)?, Vec::new());
    for _ in 0..size {
        let line = lines.expect("all the sets that are stated")?;
        let words = line.words();
        check_number(line.number, words[0])?;
        let set = vertices.set(line.number, &words[flags % 10..])?;
        ensure!(!set.is_empty(), line.number, "the set has a weight, but no vertex");
        sets.push(set);
    }
    for _ in 0..flags / 10 * order {
        let line = lines.expect("the weights of all vertices")?;
        ensure!(is_number(line.text.trim()), line.number, "expected the weight of a vertex");
    }
    lines.expect_end(size, "sets")?;
    Ok(vertices.hypergraph(sets))
}

fn are_flags(flags: usize) -> bool {
    matches!(flags, 0 | 1 | 10 | 11 | 100 | 101 | 110 | 111)
}

/// A weight may be any number, as in Chaco's files.
fn check_number(line: usize, word: &str) -> Result<()> {
    ensure!(is_number(word), line, "expected a number, not `{word:.40}`");
    Ok(())
}
