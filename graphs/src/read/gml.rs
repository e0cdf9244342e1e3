//! GML: keys with values, where a value is a number, a string, or more keys in brackets.

use super::builder::Declared;
use super::coordinates::{Spot, real};
use super::tokens::{Dialect, Tokens};
use super::{Fault, Result, deeper, directed, fail, gather};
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

pub(super) fn read(text: &str) -> Result<Vec<Graph>> {
    let tokens = &mut Tokens::new(text, Dialect::Gml)?;
    let mut creator = None;
    gather(|| {
        while !tokens.ended() {
            if tokens.eat_word("graph")? {
                return graph(tokens, creator.clone()).map(Some);
            }
            let key = tokens.atom("a key")?;
            let value = value(tokens, &key, 0)?;
            if key.eq_ignore_ascii_case("creator") {
                creator = value;
            }
        }
        Ok(None)
    })
}

fn graph(tokens: &mut Tokens, mut creator: Option<String>) -> Result<Graph> {
    let mut graph = Declared::default();
    // The lines of the graph's mark as directed, of an edge's own, and of an edge that says nothing.
    let (mut marked, mut arc, mut silent, mut has_edges) = (None, None, None, false);
    let mut nameless = 0;
    tokens.expect("[")?;
    while !tokens.eat("]")? {
        let (line, key) = (tokens.ahead.line, tokens.atom("a key or `]`")?);
        let is_by = |name| creator.as_ref().is_some_and(|text| text.to_lowercase().contains(name));
        match key.to_lowercase().as_str() {
            "node" if tokens.at("[") || key == "node" => {
                let node = Record::read(tokens, 2)?;
                if node.get("isGroup").is_some_and(is_true) || node.get("gid").is_some() {
                    return fail(line, "groups of nodes are not supported");
                }
                // A node that no edge ends at needs no id.
                let id = node.id(line, "id")?.unwrap_or_else(|| {
                    nameless += 1;
                    format!("_{nameless}")
                });
                let label = ["label", "name", "id"].iter().find_map(|key| node.get(key));
                graph.vertex(line, id, label.map(str::to_owned))?;
                // Editors such as yEd and Cytoscape count y downwards. Gephi counts it upwards, as
                // do networkx and Graphviz, which name no creator.
                graph.place(|spot| *spot = node.spot(creator.is_some() && !is_by("gephi")));
            }
            "edge" if tokens.at("[") || key == "edge" => {
                let edge = Record::read(tokens, 2)?;
                let (Some(a), Some(b)) = (edge.id(line, "source")?, edge.id(line, "target")?)
                else {
                    return fail(line, "an edge lacks its source or its target");
                };
                graph.edge(line, a, b);
                has_edges = true;
                match edge.get("directed").map(is_true) {
                    Some(true) => arc = arc.or(Some(line)),
                    Some(false) => {}
                    // yEd calls every graph directed, and tells an edge from an arc by its arrows.
                    None if is_by("yfiles") && edge.has_no_arrows() => {}
                    None => silent = Some(line),
                }
            }
            "creator" => creator = value(tokens, &key, 1)?,
            "directed" => {
                marked =
                    marked.or(value(tokens, &key, 1)?.filter(|flag| is_true(flag)).map(|_| line));
            }
            _ => drop(value(tokens, &key, 1)?),
        }
    }
    if let Some(line) = marked.filter(|_| silent.is_some() || !has_edges) {
        directed(line, "the graph is marked as directed")?;
    } else if let Some(line) = arc {
        directed(line, "the edge is directed")?;
    }
    graph.finish()
}

fn is_true(flag: &str) -> bool {
    real(flag) != Some(0.0) && !flag.eq_ignore_ascii_case("false")
}

/// The numbers and strings of a list in brackets, by their keys, and its list `graphics`.
#[derive(Default)]
struct Record {
    entries: Vec<(String, String)>,
    graphics: Option<Box<Self>>,
}

impl Record {
    fn read(tokens: &mut Tokens, depth: usize) -> Result<Self> {
        let (mut record, depth) = (Self::default(), deeper(tokens.ahead.line, depth)?);
        tokens.expect("[")?;
        while !tokens.eat("]")? {
            let key = tokens.atom("a key or `]`")?;
            if key.eq_ignore_ascii_case("graphics") && tokens.at("[") {
                record.graphics = Some(Box::new(Self::read(tokens, depth)?));
            } else if let Some(value) = value(tokens, &key, depth)? {
                record.entries.push((key, value));
            }
        }
        Ok(record)
    }

    /// `ID` is another key than `id`, and stands for it only where that is missing.
    fn get(&self, key: &str) -> Option<&str> {
        let like = self.entries.iter().filter(|(known, _)| known.eq_ignore_ascii_case(key));
        like.max_by_key(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    /// The node that `key` names. `+01` and `1` are the same.
    fn id(&self, line: usize, key: &str) -> Result<Option<String>> {
        let id = self.get(key);
        if self.entries.iter().any(|(known, value)| known == key && Some(value.as_str()) != id) {
            return fail(line, format!("`{key}` is given twice"));
        }
        Ok(id.map(|id| id.parse().map_or(id.to_owned(), |number: i64| number.to_string())))
    }

    fn spot(&self, downwards: bool) -> Spot {
        let drawn = self.graphics.as_ref().map(|graphics| graphics.spot(false));
        let mut own = Spot::default();
        self.entries.iter().for_each(|(key, value)| own.set(key, value));
        let drawn = drawn.filter(|spot| spot.point().is_some());
        drawn.map_or(own, |spot| if downwards { spot.flipped() } else { spot })
    }

    fn has_no_arrows(&self) -> bool {
        self.graphics.as_ref().is_some_and(|graphics| {
            let arrows = ["arrow", "sourceArrow", "targetArrow"].map(|key| graphics.get(key));
            arrows.iter().flatten().all(|&arrow| arrow == "none")
        })
    }
}

/// The number or the string of `key`. A list is passed over, unless it is a part of a graph.
fn value(tokens: &mut Tokens, key: &str, depth: usize) -> Result<Option<String>> {
    if !tokens.at("[") {
        return Ok(Some(html_escape::decode_html_entities(&tokens.atom("a value")?).into_owned()));
    } else if matches!(key, "node" | "edge") {
        return fail(tokens.last_line, format!("this {key} does not stand directly in a graph"));
    }
    Record::read(tokens, depth).map(|_| None)
}
