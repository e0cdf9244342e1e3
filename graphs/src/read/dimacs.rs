//! DIMACS and PACE: `c` comments, a line `p KIND N M`, and M edges or sets on the vertices 1 to N.

use super::lines::{Line, Lines};
use super::{Fault, fail};
use crate::{Graph, MAX_ORDER};

/// The kinds of `p` line that announce an undirected graph.
const GRAPHS: [&str; 10] = ["edge", "edges", "col", "clq", "ds", "tw", "td", "tdp", "cep", "tww"];
/// The most sets that a hypergraph may have.
const MAX_SETS: usize = 65_536;

/// Reads one graph or hypergraph, up to the next `p` line.
pub(super) fn read(lines: &mut Lines) -> Result<Graph, Fault> {
    while lines.next_if(|text| text.trim_start().starts_with('c'))?.is_some() {}
    let Some(top) = lines.next()? else {
        return Err(Fault { line: None, cause: "there is no `p` line in it".to_owned() });
    };
    let (hyper, order, size) = problem(&top)?;
    let mut sets = Vec::new();
    while let Some(line) = lines.next_if(|text| !text.trim_start().starts_with('p'))? {
        let words: Vec<_> = line.text.split_whitespace().collect();
        let ends = match &words[..] {
            // Comments, and the weights of vertices.
            [word, ..] if word.starts_with('c') || *word == "n" => continue,
            ["a", ..] => return fail(line.number, "an arc: directed graphs are not supported"),
            ["e", ends @ .., _weight] if !hyper && ends.len() == 2 => ends,
            ["e", ends @ ..] if !hyper => ends,
            ends => ends,
        };
        let vertex = |word: &&str| match word.parse::<usize>() {
            Ok(vertex) if (1..=order).contains(&vertex) => Ok(vertex - 1),
            _ => fail(line.number, format!("vertex {word:.40} is not one of 1 to {order}")),
        };
        let mut set = ends.iter().map(vertex).collect::<Result<Vec<_>, _>>()?;
        match set[..] {
            _ if hyper => {}
            [a, b] if a != b => set.sort_unstable(),
            [_, _] => return fail(line.number, "this is a loop, and loops are not supported"),
            _ => return fail(line.number, format!("an edge has 2 ends, not {}", set.len())),
        }
        sets.push(set);
    }
    // Some DIMACS files list each edge in both directions, and count it once.
    let listed = sets.len();
    if !hyper {
        sets.sort_unstable();
        sets.dedup();
    }
    if size != listed && size != sets.len() {
        let what = if hyper { "sets" } else { "edges" };
        return fail(top.number, format!("the `p` line states {size} {what}, but {listed} follow"));
    }
    let labels = (1..=order).map(|vertex| vertex.to_string());
    Ok(if hyper {
        Graph::hypergraph(labels.collect(), sets)
    } else {
        Graph::new(labels, sets.iter().map(|edge| (edge[0], edge[1])))
    })
}

/// Whether a `p` line announces a hypergraph, and its two numbers.
fn problem(line: &Line) -> Result<(bool, usize, usize), Fault> {
    let words: Vec<_> = line.text.split_whitespace().collect();
    let ["p", kind, order, size] = words[..] else {
        return fail(line.number, "expected a `p` line, such as `p edge 10 13` or `p ds 10 13`");
    };
    let hyper = kind == "hs";
    if !hyper && !GRAPHS.contains(&kind) {
        let known = GRAPHS.join(", ");
        return fail(line.number, format!("`p {kind:.20}` is none of the kinds hs, {known}"));
    }
    match (order.parse(), size.parse()) {
        (Ok(order), _) if order > MAX_ORDER => {
            fail(line.number, format!("{order} vertices are too many: the limit is {MAX_ORDER}"))
        }
        (_, Ok(size)) if hyper && size > MAX_SETS => {
            fail(line.number, format!("{size} sets are too many: the limit is {MAX_SETS}"))
        }
        (Ok(order), Ok(size)) => Ok((hyper, order, size)),
        _ => fail(line.number, "the `p` line must end in the numbers of vertices and edges"),
    }
}
