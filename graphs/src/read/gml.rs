//! GML: keys with values, where a value is a number, a string, or more keys in brackets.

use super::builder::Declared;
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
    gather(|| {
        while !tokens.ended() {
            if tokens.eat_word("graph")? {
                return graph(tokens).map(Some);
            }
            tokens.atom("a key")?;
            value(tokens, 0)?;
        }
        Ok(None)
    })
}

fn graph(tokens: &mut Tokens) -> Result<Graph, Fault> {
    let mut graph = Declared::default();
    tokens.expect("[")?;
    while !tokens.eat("]")? {
        let line = tokens.ahead.line;
        match tokens.atom("a key or `]`")?.to_lowercase().as_str() {
            "node" => match record(tokens, ["id", "label", "name"])? {
                [Some(id), label, name] => graph.vertex(line, id, label.or(name))?,
                _ => return fail(line, "a node has no id"),
            },
            "edge" => match record(tokens, ["source", "target"])? {
                [Some(a), Some(b)] => graph.edge(line, a, b),
                _ => return fail(line, "an edge lacks its source or its target"),
            },
            "directed" if tokens.ahead.text != "0" => {
                return directed(line, "the graph is marked as directed");
            }
            _ => drop(value(tokens, 1)?),
        }
    }
    graph.finish()
}

/// The values that a list in brackets has for `keys`.
fn record<const N: usize>(
    tokens: &mut Tokens,
    keys: [&str; N],
) -> Result<[Option<String>; N], Fault> {
    let mut found = [const { None }; N];
    tokens.expect("[")?;
    while !tokens.eat("]")? {
        let (key, value) = (tokens.atom("a key or `]`")?, value(tokens, 2)?);
        if let Some(at) = keys.iter().position(|wanted| key.eq_ignore_ascii_case(wanted)) {
            found[at] = value.map(|text| html_escape::decode_html_entities(&text).into_owned());
        }
    }
    Ok(found)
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
