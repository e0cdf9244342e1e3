//! What nauty's `listg` and `showg` write: lists, matrices or edges under a graph's order, and the
//! forms for dreadnaut and HCP.

use super::builder::{Numbered, check_order};
use super::fields::{Row, is_title};
use super::lines::{Line, Lines, number};
use super::{Result, directed, fail, matrix};
use crate::Graph;

/// Whether it opens with a title, or with an order above lists.
pub(super) fn is_signed(sample: &[Line]) -> bool {
    let text = sample[0].text.trim();
    let is_list = |line: &Line| {
        line.text.split_once(':').is_some_and(|(head, _)| head.trim().parse::<usize>().is_ok())
    };
    is_title(text)
        || text.starts_with("!Graph ")
        || is_dreadnaut(text)
        || is_hcp(text)
        || text.parse::<usize>().is_ok() && sample.get(1).is_some_and(is_list)
}

/// Whether it opens with counts above rows or edges that can be nothing else.
pub(super) fn opens(sample: &[Line]) -> bool {
    let text = sample[0].text.trim();
    let several_edges = |line: &Line| {
        let mut pairs = line.text.trim().split("  ");
        pairs.clone().count() > 1
            && pairs.all(|pair| pair.split(' ').count() == 2)
            && line.numbers().is_ok()
            && !line.text.contains("   ")
    };
    match (sample[0].numbers().as_deref(), sample.get(1)) {
        (Ok(&[order]), Some(second)) if !text.starts_with('0') => {
            order > 3
                && bits(second).is_some_and(|row| order - 1 <= row.len() && row.len() <= order)
        }
        (Ok([_, _] | [_, _, 1]), _) => sample.iter().any(several_edges),
        _ => false,
    }
}

fn is_dreadnaut(text: &str) -> bool {
    let after = text.trim_start_matches([';', ' ']).strip_prefix('n').unwrap_or_default();
    let digits = after.trim_start_matches(['=', ' ']);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < digits.len()
        && (text.starts_with(';') || after.trim_start().starts_with('='))
        && rest.trim_start().starts_with(['g', '$', 'd'])
}

fn is_hcp(text: &str) -> bool {
    text.split_once(':').is_some_and(|(key, _)| matches!(key.trim(), "NAME" | "TYPE"))
}

/// Reads one graph.
pub(super) fn read(lines: &mut Lines) -> Result<Graph> {
    lines.next_if(|text| text.trim_start().starts_with('!'))?;
    let top = lines.expect("a graph")?;
    let (line, text) = (top.number, top.text.trim());
    if is_dreadnaut(text) {
        return dreadnaut(lines, top);
    } else if is_hcp(text) {
        return hcp(lines);
    }
    let order = match text.rsplit_once(", order ").filter(|_| is_title(text)) {
        Some((_, order)) => number(line, order.trim_end_matches('.'))?,
        None => match top.numbers()?[..] {
            [order] => order,
            _ => return edges(lines, &top),
        },
    };
    check_order(line, order)?;
    let counts = |text: &str| {
        let words: Vec<_> = text.split_whitespace().take(4).collect();
        is_title(&top.text)
            && (2..4).contains(&words.len())
            && words[0].parse() == Ok(order)
            && !text.contains(':')
    };
    if let Some(counts) = lines.next_if(counts)? {
        edges(lines, &counts)
    } else if lines.peek()?.is_some_and(|line| line.text.contains(':')) {
        lists(lines, line, order)
    } else {
        rows(lines, line, order)
    }
}

/// The numbers of vertices and edges, and then the edges, several on a line.
fn edges(lines: &mut Lines, top: &Line) -> Result<Graph> {
    let ([order, size] | [order, size, 1]) = top.numbers()?[..] else {
        return fail(top.number, "expected the numbers of vertices and edges");
    };
    check_order(top.number, order)?;
    let mut edges = Vec::new();
    while edges.len() < size
        && let Some(line) = lines.next_if(|text| !is_title(text))?
    {
        let ends = line.numbers()?;
        if ends.len() % 2 == 1 {
            return fail(line.number, "an edge lacks its second end");
        }
        edges.extend(ends.chunks(2).map(|pair| (line.number, pair[0], pair[1])));
    }
    ensure!(edges.len() == size, top.number, "{size} edges are stated, but {} follow", edges.len());
    let first = usize::from(edges.iter().any(|&(_, a, b)| a.max(b) == order));
    let mut graph = Numbered::new(top.number, order, first)?;
    edges.into_iter().try_for_each(|(line, a, b)| graph.join(line, a, b))?;
    Ok(graph.finish())
}

/// `v : a b;` for each vertex in turn. A long list goes on in indented lines.
fn lists(lines: &mut Lines, top: usize, order: usize) -> Result<Graph> {
    let (mut arcs, mut first) = (Vec::new(), None);
    for place in 0..order {
        let mut line = lines.expect(&format!("the lists of all {order} vertices"))?;
        let (head, list) = line.text.split_once(':').unwrap_or_default();
        let vertex = head.trim().parse::<usize>().ok();
        let is_next = |&v: &usize| v.checked_sub(place) == Some(*first.get_or_insert(v));
        let Some(vertex) = vertex.filter(is_next) else {
            let cause =
                format!("expected list {} of {order}, as `vertex : neighbours;`", place + 1);
            return fail(line.number, cause);
        };
        line.text = list.to_owned();
        loop {
            let (list, ended) =
                (line.text.trim_end().trim_end_matches(';'), line.text.contains(';'));
            for word in list.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
                arcs.push((line.number, vertex, number(line.number, word)?));
            }
            match lines.next_if(|text| !ended && text.starts_with("  ") && !text.contains(':'))? {
                Some(more) => line = more,
                None => break,
            }
        }
    }
    let mut graph = Numbered::new(top, order, first.unwrap_or(0))?;
    arcs.into_iter().try_for_each(|(line, a, b)| graph.join(line, a, b))?;
    Ok(graph.finish())
}

fn bits(line: &Line) -> Option<Vec<bool>> {
    let digits = line.text.chars().filter(|c| !c.is_whitespace());
    digits.map(|digit| digit.to_digit(2).map(|bit| bit == 1)).collect()
}

/// A whole matrix, or what lies above its diagonal.
fn rows(lines: &mut Lines, top: usize, order: usize) -> Result<Graph> {
    let what = format!("all the rows for {order} vertices");
    let width = lines.peek()?.and_then(|line| Some((bits(line)?, line.words().len())));
    // The triangle of one vertex has no row, and the next graph's order may follow.
    let whole = width.is_some_and(|(row, _)| row.len() == order && (order > 1 || !row[0]));
    if whole {
        let rows = (0..order).map(|_| matrix::row(&lines.expect(&what)?));
        return matrix::build(rows.collect::<Result<Vec<Row>, _>>()?);
    }
    let mut graph = Numbered::new(top, order, 0)?;
    for a in 0..order.saturating_sub(1) {
        let line = lines.expect(&what)?;
        let Some(row) = bits(&line).filter(|row| row.len() == order - 1 - a) else {
            return fail(line.number, format!("expected a row of a matrix for {order} vertices"));
        };
        let mut ones = row.into_iter().zip(a + 1..).filter(|&(bit, _)| bit);
        ones.try_for_each(|(_, b)| graph.join(line.number, a, b))?;
    }
    Ok(graph.finish())
}

/// `n=5 $=0 g`, and lists that `;` parts and `.` or the last vertex ends.
fn dreadnaut(lines: &mut Lines, mut line: Line) -> Result<Graph> {
    let (head, rest) = line.text.split_once('g').unwrap_or((&line.text, ""));
    if head.contains('d') {
        directed(line.number, "`d` announces a digraph")?;
    }
    let stated = head.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
    let stated: Vec<_> = stated.map(|word| number(line.number, word)).collect::<Result<_, _>>()?;
    let (order, first) = (stated[0], stated.get(1).copied().unwrap_or(0));
    let (mut graph, mut vertex) = (Numbered::new(line.number, order, first)?, first);
    line.text = rest.to_owned();
    loop {
        let mut ended = false;
        for piece in line.text.trim_end().trim_end_matches('$').split_inclusive([';', '.']) {
            let mut list = piece.trim_end_matches([';', '.']);
            if let Some((head, rest)) = list.split_once(':') {
                (vertex, list) = (number(line.number, head.trim())?, rest);
                graph.place(line.number, vertex)?;
            }
            ensure!(!ended, line.number, "expected the end of the line after the graph");
            for word in list.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
                graph.join(line.number, vertex, number(line.number, word)?)?;
            }
            vertex = vertex.saturating_add(usize::from(piece.ends_with(';')));
            ended = piece.ends_with('.') || vertex >= first + order;
        }
        if ended || order == 0 {
            lines.next_if(|text| text.trim() == "$$")?;
            return Ok(graph.finish());
        }
        line = lines.expect("the `.` or the last `;` of the graph")?;
    }
}

/// TSPLIB's form for Hamiltonian cycle problems, after its first line.
fn hcp(lines: &mut Lines) -> Result<Graph> {
    let mut graph = None;
    while let Some(line) = lines.next_if(|text| text.contains(':'))? {
        let (key, value) = line.text.split_once(':').unwrap_or_default();
        match (key.trim(), value.trim()) {
            ("DIMENSION", order) => {
                graph = Some(Numbered::new(line.number, number(line.number, order)?, 1)?)
            }
            ("NAME" | "COMMENT", _) | ("TYPE", "HCP") | ("EDGE_DATA_FORMAT", "EDGE_LIST") => {}
            _ => return fail(line.number, "of TSPLIB's files, only HCP with an EDGE_LIST is read"),
        }
    }
    let line = lines.expect("EDGE_DATA_SECTION")?;
    let Some(mut graph) = graph.filter(|_| line.text.trim() == "EDGE_DATA_SECTION") else {
        return fail(line.number, "expected a DIMENSION, and then EDGE_DATA_SECTION");
    };
    loop {
        let line = lines.expect("the -1 after the edges")?;
        match line.words()[..] {
            [a, b] => graph.join_words(line.number, a, b)?,
            ["-1"] => break,
            _ => return fail(line.number, "expected an edge, or -1"),
        }
    }
    lines.next_if(|text| text.trim() == "EOF")?;
    Ok(graph.finish())
}
