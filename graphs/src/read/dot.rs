//! Graphviz's DOT. A vertex's label is its identifier, and of attributes only `pos` is read.
//!
//! The crates that parse DOT are under the GPL, or lack parts of its grammar such as `a -- {b c}`.

use std::collections::{BTreeSet, HashMap};

use super::builder::{add_vertex, named};
use super::coordinates::Spot;
use super::fields::is_number;
use super::tokens::{Dialect, Kind, Tokens};
use super::{Fault, Result, deeper, directed, fail, gather};
use crate::Graph;

type Vertices = BTreeSet<usize>;

pub(super) fn opens(text: &str) -> bool {
    Tokens::new(text, Dialect::Dot).and_then(|mut tokens| header(&mut tokens)).is_ok()
}

pub(super) fn read(text: &str) -> Result<Vec<Graph>> {
    let mut tokens = Tokens::new(text, Dialect::Dot)?;
    gather(|| {
        if tokens.ended() {
            return Ok(None);
        }
        let line = tokens.ahead.line;
        if header(&mut tokens)? {
            directed(line, "this is a digraph")?;
        }
        let (graph, names, spots) = Default::default();
        let mut parser = Parser { tokens: &mut tokens, graph, opened: 0, names, spots };
        parser.statements(0, 0)?;
        parser.tokens.eat(";")?;
        Ok(Some(named(parser.graph, &vec![None; parser.spots.len()], &parser.spots)))
    })
}

/// Reads up to a graph's brace, and says whether it is directed.
fn header(tokens: &mut Tokens) -> Result<bool> {
    tokens.eat_word("strict")?;
    let directed = tokens.eat_word("digraph")?;
    if !directed && !tokens.eat_word("graph")? {
        return tokens.unexpected("`graph`");
    }
    if !tokens.at("{") {
        identifier(tokens)?;
    }
    tokens.expect("{").map(|()| directed)
}

fn identifier(tokens: &mut Tokens) -> Result<String> {
    let quoted = tokens.ahead.kind == Kind::Quoted;
    let mut text = tokens.atom("a name")?;
    while quoted && tokens.eat("+")? {
        text += &tokens.atom("a string")?;
    }
    Ok(text)
}

struct Parser<'a, 'text> {
    tokens: &'a mut Tokens<'text>,
    graph: Graph,
    /// The number of subgraphs so far. They count from 1, and 0 is the graph.
    opened: usize,
    /// The number and the vertices of a subgraph, by the number of the one it stands in and its name.
    names: HashMap<(usize, String), (usize, Vertices)>,
    spots: Vec<Spot>,
}

impl Parser<'_, '_> {
    /// Reads past the closing brace of the subgraph `scope`, and gives the vertices it mentions.
    fn statements(&mut self, scope: usize, depth: usize) -> Result<Vertices> {
        let depth = deeper(self.tokens.ahead.line, depth)?;
        let mut mentioned = Vertices::new();
        while !self.tokens.eat("}")? {
            let tokens = &mut *self.tokens;
            if tokens.ended() {
                return tokens.unexpected("`}`");
            } else if tokens.eat(";")? {
                continue;
            }
            let mut subjects = Vertices::new();
            if !(tokens.eat_word("graph")?
                || tokens.eat_word("node")?
                || tokens.eat_word("edge")?)
            {
                subjects = self.chain(scope, depth, &mut mentioned)?;
            } else if !tokens.at("[") {
                return tokens.unexpected("`[`");
            }
            while self.tokens.eat("[")? {
                while !self.tokens.eat("]")? {
                    if self.tokens.ended() || self.tokens.at("[") || self.tokens.at("--") {
                        return self.tokens.unexpected("`]`");
                    }
                    let is_pos = self.tokens.next()?.text == "pos";
                    if is_pos && self.tokens.eat("=")? && self.tokens.ahead.kind == Kind::Quoted {
                        let spot = Spot::of_pair(&identifier(self.tokens)?);
                        subjects.iter().for_each(|&vertex| self.spots[vertex] = spot);
                    }
                }
            }
        }
        Ok(mentioned)
    }

    /// Gives the vertices that attributes after it would belong to: none, if it has edges.
    fn chain(&mut self, scope: usize, depth: usize, mentioned: &mut Vertices) -> Result<Vertices> {
        let (mut before, mut has_edges) = (Vertices::new(), false);
        loop {
            let (line, ends) = (self.tokens.ahead.line, self.ends(scope, depth, !has_edges)?);
            for &a in &before {
                let joined = ends.iter().try_for_each(|&b| self.graph.join(a, b));
                joined.map_err(|cause| Fault::new(line, cause))?;
            }
            mentioned.extend(&ends);
            before = ends;
            if self.tokens.eat("->")? {
                directed(self.tokens.last_line, "`->` is an arc")?;
            } else if !self.tokens.eat("--")? {
                return Ok(if has_edges { Vertices::new() } else { before });
            }
            has_edges = true;
        }
    }

    /// A subgraph's vertices, or a list of vertices. What `opens` a statement may instead be an
    /// attribute's assignment, which has none.
    fn ends(&mut self, scope: usize, depth: usize, opens: bool) -> Result<Vertices> {
        if self.tokens.eat_word("subgraph")? && !self.tokens.at("{") {
            // A subgraph that is named again in the same place keeps its vertices.
            let key = (scope, identifier(self.tokens)?);
            self.opened += 1;
            let (number, mut all) = match self.names.remove(&key) {
                Some(known) => known,
                None if self.tokens.at("{") => (self.opened, Vertices::new()),
                None => return self.tokens.unexpected("`{`"),
            };
            if self.tokens.eat("{")? {
                all.extend(self.statements(number, depth)?);
            }
            self.names.insert(key, (number, all.clone()));
            return Ok(all);
        } else if self.tokens.eat("{")? {
            self.opened += 1;
            return self.statements(self.opened, depth);
        }
        let mut ends = Vertices::new();
        loop {
            let (line, is_bare) = (self.tokens.ahead.line, self.tokens.ahead.kind == Kind::Word);
            let name = identifier(self.tokens)?;
            if opens && ends.is_empty() && self.tokens.eat("=")? {
                return identifier(self.tokens).map(|_| ends);
            } else if is_bare && name.contains(['-', '+']) && !is_number(&name) {
                let cause = format!("`{name:.40}` needs quotes as a name, or `--` as an edge");
                return fail(line, cause);
            }
            let known = self.graph.vertex(&name);
            ends.insert(known.map_or_else(|| add_vertex(&mut self.graph, line, &name), Ok)?);
            self.spots.resize(self.graph.order(), Spot::default());
            // A port, and a point of the compass.
            while self.tokens.eat(":")? {
                identifier(self.tokens)?;
            }
            if !self.tokens.eat(",")? {
                return Ok(ends);
            }
        }
    }
}
