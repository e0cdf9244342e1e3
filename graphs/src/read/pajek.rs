//! Pajek's networks: `*Vertices N`, their names and coordinates, and sections of edges.

use super::builder::{Numbered, named};
use super::coordinates::{Spot, real};
use super::fields::is_number;
use super::lines::{Line, Lines, number};
use super::reading::is_edge;
use super::{Result, directed, fail};
use crate::Graph;

fn opens(text: &str, keyword: &str) -> bool {
    text.trim_start().to_lowercase().starts_with(keyword)
}

/// The sections of a project that give a number to each vertex, after a `*Vertices` of their own.
const VALUES: [&str; 4] = ["*partition", "*vector", "*permutation", "*cluster"];

/// The lines up to the next keyword.
fn section(lines: &mut Lines) -> Result<Vec<Line>> {
    std::iter::from_fn(|| lines.next_if(|text| !opens(text, "*")).transpose()).collect()
}

/// Reads one network, up to the next.
pub(super) fn read(lines: &mut Lines) -> Result<Graph> {
    lines.next_if(|text| opens(text, "*network"))?;
    let top = lines.expect("`*Vertices`")?;
    // A two-mode network says how many vertices its first class has.
    let (order, first_class) = match top.words()[..] {
        [_, order, ref class @ ..] if opens(&top.text, "*vertices") => {
            (number(top.number, order)?, class.first().and_then(|size| size.parse().ok()))
        }
        _ => return fail(top.number, "expected `*Vertices` and their number"),
    };
    let mut graph = Numbered::new(top.number, order, 1)?;
    let (mut names, mut spots) = (vec![None; order], vec![Spot::default(); order]);
    let mut may_be_edges = None;
    for line in section(lines)? {
        let (at, words) = (line.number, line.words());
        let place = graph.place(at, number(at, words[0])?)?;
        ensure!(names[place].is_none(), at, "vertex {} is named twice", words[0]);
        (names[place], spots[place]) = described(&line).unwrap_or_default();
        if words.get(1).is_some_and(|&name| name != words[0] && is_number(name)) {
            may_be_edges = may_be_edges.or(Some(at));
        }
    }
    while let Some(head) =
        lines.next_if(|text| !opens(text, "*network") && !opens(text, "*vertices"))?
    {
        let keyword = head.text.trim().split([' ', '\t', ':']).next().unwrap_or_default();
        let body = section(lines)?;
        match &*keyword.to_lowercase() {
            "*matrix" => matrix(&mut graph, &head, &body, order, first_class)?,
            kind @ ("*edges" | "*edgeslist" | "*arcs" | "*arcslist") => {
                if let Some(line) = body.first().filter(|_| kind.starts_with("*arcs")) {
                    directed(line.number, "this is an arc")?;
                }
                edges(&mut graph, &head, &body, kind.ends_with("list"))?;
            }
            kind if VALUES.contains(&kind) => {
                lines.next_if(|text| opens(text, "*vertices"))?;
                section(lines)?;
                continue;
            }
            _ => return fail(head.number, format!("the section `{keyword:.40}` is not read")),
        }
        may_be_edges = None;
    }
    if let Some(line) = may_be_edges {
        return fail(line, "this may name a vertex or be an edge; put `*Edges` before the edges");
    }
    Ok(named(graph.symmetric()?, &names, &spots))
}

/// An edge on each line, with its value and style, or else `lists` of a vertex and its neighbours.
fn edges(graph: &mut Numbered, head: &Line, body: &[Line], lists: bool) -> Result<()> {
    if let [_, stated] = head.words()[..]
        && !lists
        && stated.parse().is_ok_and(|stated: usize| stated != body.len())
    {
        return fail(head.number, format!("{stated} edges are stated, but {} follow", body.len()));
    }
    for line in body {
        let (at, words) = (line.number, line.words());
        // The number of a relation may come first, as in `2: 1 5`.
        match &words[usize::from(words[0].ends_with(':'))..] {
            [a, list @ ..] if lists => {
                graph.set(at, &[a])?;
                list.iter().try_for_each(|b| graph.join_words(at, a, b))?;
            }
            [a, b, value, ..] if is_number(value) && !is_edge(at, value)? => {
                graph.set(at, &[a, b])?;
            }
            [a, b, ..] => graph.join_words(at, a, b)?,
            _ => return fail(at, "expected an edge"),
        }
    }
    Ok(())
}

/// In a two-mode network, the rows are the first class and the columns are the second.
fn matrix(
    graph: &mut Numbered,
    head: &Line,
    body: &[Line],
    order: usize,
    first_class: Option<usize>,
) -> Result<()> {
    let (rows, before) = first_class.map_or((order, 0), |size| (size, size));
    let columns = order.saturating_sub(before);
    if body.len() != rows {
        return fail(head.number, format!("the matrix needs {rows} rows, but has {}", body.len()));
    }
    for (line, a) in body.iter().zip(1..) {
        let (at, words) = (line.number, line.words());
        if words.len() != columns || !words.iter().all(|word| is_number(word)) {
            return fail(at, format!("expected a row of {columns} numbers"));
        }
        for (_, b) in words.iter().zip(before + 1..).filter(|(word, _)| real(word) != Some(0.0)) {
            if first_class.is_some() { graph.join(at, a, b)? } else { graph.arc(at, a, b)? }
        }
    }
    Ok(())
}

/// The word or the string after a vertex's number, and the coordinates after that.
fn described(line: &Line) -> Option<(Option<String>, Spot)> {
    let rest = line.text.trim().split_once(char::is_whitespace)?.1.trim_start();
    let (name, rest) = match rest.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
        None => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
    };
    let mut numbers = rest.split_whitespace().map(real);
    let spot = Spot { x: numbers.next().flatten(), y: numbers.next().flatten() };
    Some((Some(html_escape::decode_html_entities(name).into_owned()), spot.flipped()))
}
