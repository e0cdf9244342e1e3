//! DIMACS and PACE: `c` comments, a line `p KIND N M`, and M edges or sets on the vertices 1 to N.

use super::builder::{Builder, Numbered, check_order, check_sets};
use super::fields::is_number;
use super::lines::{Line, Lines};
use super::{NO_LINE, Result, directed, fail};
use crate::Graph;

/// The kinds of `p` line that announce an undirected graph.
const GRAPHS: [&str; 11] =
    ["edge", "edges", "col", "clq", "vc", "ds", "tw", "td", "tdp", "cep", "tww"];

/// Whether this is a `p` line.
pub(super) fn is_problem(text: &str) -> bool {
    let words: Vec<_> = text.split_whitespace().take(5).collect();
    matches!(words[..], ["p", kind, order, size] if !is_number(kind) && is_number(order) && is_number(size))
}

/// Reads one graph or hypergraph, up to the next `p` line.
pub(super) fn read(lines: &mut Lines) -> Result<Graph> {
    while lines.next_if(opens_with_c)?.is_some() {}
    let top = lines.expect("a `p` line")?;
    let (hyper, order, size) = problem(&top)?;
    if hyper {
        lines.make_room_for_sets();
    }
    let mut body = Vec::new();
    while let Some(line) = lines.next_if(|text| !is_problem(text))? {
        body.push(line);
    }
    let graph = if hyper { hypergraph(order, size, &body) } else { graph(order, size, &body) };
    graph?.or_else(|listed| {
        let what = if hyper { "sets" } else { "edges" };
        fail(top.number, format!("the `p` line states {size} {what}, but {listed} follow"))
    })
}

/// The graph, or how many edges or sets there are if that is not as stated.
type Counted = Result<Graph, usize>;

fn opens_with_c(text: &str) -> bool {
    text.trim_start().starts_with('c')
}

fn graph(order: usize, size: usize, body: &[Line]) -> Result<Counted> {
    let (mut graph, mut listed) = (Numbered::new(NO_LINE, order, 1)?, 0);
    for line in body.iter().filter(|line| !opens_with_c(&line.text)) {
        match line.words()[..] {
            // A vertex's weight or permitted colours.
            ["n" | "f", vertex, ..] => {
                graph.set(line.number, &[vertex])?;
                continue;
            }
            // How a geometric graph was made: its dimension, a vertex's place, and a parameter.
            ["d" | "v" | "x", _, ..] => continue,
            ["a", a, b, ..] if is_number(a) && is_number(b) => {
                directed(line.number, "this is an arc")?;
                graph.join_words(line.number, a, b)?;
            }
            ["e", a, b] | ["e", a, b, _] | [a, b] => graph.join_words(line.number, a, b)?,
            ["e", ref ends @ ..] | ref ends => {
                return fail(line.number, format!("an edge has 2 ends, not {}", ends.len()));
            }
        }
        listed += 1;
    }
    // Some DIMACS files list each edge in both directions, and count it once.
    let graph = graph.finish();
    Ok(if size == listed || size == graph.size() { Ok(graph) } else { Err(listed) })
}

/// The sets hold the numbers from 1, or labels. The stated count tells whether `c d` is a comment.
fn hypergraph(order: usize, size: usize, body: &[Line]) -> Result<Counted> {
    let without = |comment: fn(&Line) -> bool| -> Vec<&Line> {
        body.iter().filter(|line| !comment(line)).collect()
    };
    let numeric = |lines: &[&Line]| lines.iter().flat_map(|line| line.words()).all(is_number);
    let mut sets = without(|line| opens_with_c(&line.text));
    if sets.len() < size && (sets.is_empty() || !numeric(&sets)) {
        sets = without(|line| line.words()[0] == "c");
        if sets.len() < size {
            sets = without(|_| false);
        }
    }
    if sets.len() != size {
        return Ok(Err(sets.len()));
    }
    if numeric(&sets) {
        let vertices = Numbered::new(NO_LINE, order, 1)?;
        let sets = sets.iter().map(|line| vertices.set(line.number, &line.words()));
        let sets = sets.collect::<Result<_, _>>()?;
        return Ok(Ok(vertices.hypergraph(sets)));
    }
    let (mut builder, mut members) = (Builder::default(), Vec::new());
    for line in sets {
        let set = line.words().into_iter().map(|word| builder.vertex(line.number, word));
        members.push(set.collect::<Result<_, _>>()?);
        if builder.order() > order {
            let cause = format!("the sets have more than the {order} vertices stated");
            return fail(line.number, cause);
        }
    }
    // The vertices that are in no set have no label either.
    let mut spare = 0;
    while builder.order() < order {
        spare += 1;
        builder.vertex(NO_LINE, &format!("_{spare}"))?;
    }
    Ok(Ok(builder.hypergraph(members)))
}

/// Whether a `p` line announces a hypergraph, and its two numbers.
fn problem(line: &Line) -> Result<(bool, usize, usize)> {
    let lower = line.text.to_lowercase();
    let words: Vec<_> = lower.split_whitespace().collect();
    let ["p", kind, order, size] = words[..] else {
        return fail(line.number, "expected a `p` line, such as `p edge 10 13` or `p ds 10 13`");
    };
    let hyper = kind == "hs";
    if matches!(kind, "sp" | "max" | "min") {
        directed(line.number, &format!("`p {kind}` announces arcs"))?;
    } else if !hyper && !GRAPHS.contains(&kind) {
        let known = GRAPHS.join(", ");
        return fail(line.number, format!("`p {kind:.20}` is none of the kinds hs, {known}"));
    }
    match (order.parse(), size.parse()) {
        (Ok(order), Ok(size)) => {
            check_order(line.number, order)?;
            check_sets(line.number, if hyper { size } else { 0 })?;
            Ok((hyper, order, size))
        }
        _ => fail(line.number, "the `p` line must end in the numbers of vertices and edges"),
    }
}
