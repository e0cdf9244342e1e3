//! GML: keys with values, where a value is a number, a string, or more keys in brackets.

use super::builder::Declared;
use super::coordinates::Spot;
use super::tokens::{Dialect, Tokens};
use super::{Fault, deeper, directed, fail, gather};
use crate::Graph;

/// Whether `graph [` and a key follow the entries that programs put first.
pub(super) fn opens(text: &str) -> bool {
    let opens = |mut tokens: Tokens| {
        while ["creator", "version", "comment"]
            .iter()
            .any(|key| tokens.ahead.text.eq_ignore_ascii_case(key))
        {
            tokens.next()?;
            tokens.atom("a value")?;
        }
        let graph = tokens.eat_word("graph")? && tokens.eat("[")?;
        if !graph || tokens.at("]") {
            return Ok(graph);
        }
        // Mathematica's graphs open with `Graph[{` or `Graph[List[`.
        let key = tokens.atom("a key")?;
        Ok::<_, Fault>(key != "List" && (tokens.at("[") || tokens.atom("a value").is_ok()))
    };
    Tokens::new(text, Dialect::Gml).and_then(opens).unwrap_or(false)
}

pub(super) fn read(text: &str) -> Result<Vec<Graph>, Fault> {
    let tokens = &mut Tokens::new(text, Dialect::Gml)?;
    let mut downwards = false;
    gather(|| {
        while !tokens.ended() {
            if tokens.eat_word("graph")? {
                return graph(tokens, downwards).map(Some);
            }
            if tokens.atom("a key")?.eq_ignore_ascii_case("creator") {
                downwards = counts_downwards(&tokens.ahead.text);
            }
            value(tokens, 0)?;
        }
        Ok(None)
    })
}

/// Editors such as yEd and Cytoscape count the y of `graphics` downwards. Gephi counts it upwards,
/// as do networkx and Graphviz, which name no creator.
fn counts_downwards(creator: &str) -> bool {
    !creator.to_lowercase().contains("gephi")
}

fn graph(tokens: &mut Tokens, mut downwards: bool) -> Result<Graph, Fault> {
    let mut graph = Declared::default();
    tokens.expect("[")?;
    while !tokens.eat("]")? {
        let line = tokens.ahead.line;
        match tokens.atom("a key or `]`")?.to_lowercase().as_str() {
            "node" => match record(tokens, ["id", "label", "name"], downwards)? {
                ([Some(id), label, name], spot) => {
                    graph.vertex(line, id, label.or(name))?;
                    graph.place(|known| *known = spot);
                }
                _ => return fail(line, "a node has no id"),
            },
            "edge" => match record(tokens, ["source", "target"], downwards)? {
                ([Some(a), Some(b)], _) => graph.edge(line, a, b),
                _ => return fail(line, "an edge lacks its source or its target"),
            },
            "creator" => downwards = value(tokens, 1)?.is_some_and(|name| counts_downwards(&name)),
            "directed" if tokens.ahead.text != "0" => {
                directed(line, "the graph is marked as directed")?;
                value(tokens, 1)?;
            }
            _ => drop(value(tokens, 1)?),
        }
    }
    graph.finish()
}

/// The values that a list in brackets has for `keys`, and its coordinates.
fn record<const N: usize>(
    tokens: &mut Tokens,
    keys: [&str; N],
    downwards: bool,
) -> Result<([Option<String>; N], Spot), Fault> {
    let (mut found, mut own, mut drawn) = ([const { None }; N], Spot::default(), None);
    tokens.expect("[")?;
    while !tokens.eat("]")? {
        let key = tokens.atom("a key or `]`")?;
        if key.eq_ignore_ascii_case("graphics") && tokens.eat("[")? {
            let mut spot = Spot::default();
            while !tokens.eat("]")? {
                let key = tokens.atom("a key or `]`")?;
                spot.set(&key, &value(tokens, 3)?.unwrap_or_default());
            }
            drawn = spot.point().map(|_| if downwards { spot.flipped() } else { spot });
            continue;
        }
        let value = value(tokens, 2)?.inspect(|value| own.set(&key, value));
        if let Some(at) = keys.iter().position(|wanted| key.eq_ignore_ascii_case(wanted)) {
            found[at] = value.map(|text| html_escape::decode_html_entities(&text).into_owned());
        }
    }
    Ok((found, drawn.unwrap_or(own)))
}

/// A number or a string. A list is passed over.
fn value(tokens: &mut Tokens, depth: usize) -> Result<Option<String>, Fault> {
    if !tokens.eat("[")? {
        return tokens.atom("a value").map(Some);
    }
    let depth = deeper(tokens.ahead.line, depth)?;
    while !tokens.eat("]")? {
        tokens.atom("a key or `]`")?;
        value(tokens, depth)?;
    }
    Ok(None)
}
