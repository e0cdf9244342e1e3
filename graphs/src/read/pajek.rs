//! Pajek's networks: `*Vertices N`, their names and coordinates, and sections of edges.

use super::builder::{Numbered, named};
use super::coordinates::{Spot, real};
use super::fields::is_number;
use super::lines::{Line, Lines, number};
use super::{Fault, directed, fail};
use crate::Graph;

fn opens(text: &str, keyword: &str) -> bool {
    text.trim_start().to_lowercase().starts_with(keyword)
}

/// Reads one network, up to the next.
pub(super) fn read(lines: &mut Lines) -> Result<Graph, Fault> {
    lines.next_if(|text| opens(text, "*network"))?;
    let top = lines.expect("`*Vertices`")?;
    let (order, modes) = match top.words()[..] {
        [_, order, ref modes @ ..] if opens(&top.text, "*vertices") => {
            (number(top.number, order)?, !modes.is_empty())
        }
        _ => return fail(top.number, "expected `*Vertices` and their number"),
    };
    let mut graph = Numbered::new(top.number, order, 1)?;
    let (mut names, mut section, mut row) = (vec![None; order], "*vertices".to_owned(), 0);
    let mut spots = vec![Spot::default(); order];
    while let Some(line) =
        lines.next_if(|text| !opens(text, "*network") && !opens(text, "*vertices"))?
    {
        let (at, words) = (line.number, line.words());
        if section.starts_with("*arcs") && !words[0].starts_with('*') {
            directed(at, "this is an arc")?;
        }
        match (section.as_str(), &words[..]) {
            (_, [keyword, ..]) if keyword.starts_with('*') => {
                section = keyword.to_lowercase();
                let known = ["*edges", "*edgeslist", "*arcs", "*arcslist"].contains(&&*section);
                if !known && (section != "*matrix" || modes) {
                    return fail(at, format!("the section `{keyword:.40}` is not read"));
                }
            }
            ("*vertices", _) => {
                let place = graph.place(at, number(at, words[0])?)?;
                if names[place].is_some() {
                    return fail(at, format!("vertex {} is named twice", words[0]));
                }
                (names[place], spots[place]) = described(&line).unwrap_or_default();
            }
            ("*edges" | "*arcs", [a, b, ..]) => graph.join_words(at, a, b)?,
            ("*edgeslist" | "*arcslist", [a, list @ ..]) => {
                list.iter().try_for_each(|b| graph.join_words(at, a, b))?
            }
            ("*matrix", _) if words.len() == order && words.iter().all(|word| is_number(word)) => {
                row += 1;
                let mut ones = words.iter().zip(1..).filter(|(word, _)| word.parse() != Ok(0.0));
                ones.try_for_each(|(_, column)| graph.arc(at, row, column))?;
            }
            _ => return fail(at, "expected an edge, or a whole row of the matrix"),
        }
    }
    if section == "*matrix" && row != order {
        return fail(top.number, format!("the matrix has {order} columns, but {row} rows"));
    }
    Ok(named(graph.symmetric()?, &names, &spots))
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
