//! Graphviz's DOT. A vertex's label is its identifier, and of attributes only `pos` is read.
//!
//! The crates that parse DOT are under the GPL, or lack parts of its grammar such as `a -- {b c}`.

use std::collections::{BTreeSet, HashMap};

use super::builder::Builder;
use super::coordinates::Spot;
use super::tokens::{Dialect, Kind, Tokens};
use super::{Fault, deeper, directed, gather};
use crate::Graph;

type Vertices = BTreeSet<usize>;

pub(super) fn opens(text: &str) -> bool {
    Tokens::new(text, Dialect::Dot).and_then(|mut tokens| header(&mut tokens)).is_ok()
}

pub(super) fn read(text: &str) -> Result<Vec<Graph>, Fault> {
    let mut tokens = Tokens::new(text, Dialect::Dot)?;
    gather(|| {
        if tokens.ended() {
            return Ok(None);
        }
        let line = tokens.ahead.line;
        if header(&mut tokens)? {
            directed(line, "this is a digraph")?;
        }
        let (builder, subgraphs, spots) = Default::default();
        let mut parser = Parser { tokens: &mut tokens, builder, subgraphs, spots };
        parser.statements(0)?;
        parser.tokens.eat(";")?;
        Ok(Some(parser.builder.finish_at(&parser.spots)))
    })
}

/// Reads up to a graph's brace, and says whether it is directed.
fn header(tokens: &mut Tokens) -> Result<bool, Fault> {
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

fn identifier(tokens: &mut Tokens) -> Result<String, Fault> {
    let quoted = tokens.ahead.kind == Kind::Quoted;
    let mut text = tokens.atom("a name")?;
    while quoted && tokens.eat("+")? {
        text += &tokens.atom("a string")?;
    }
    Ok(text)
}

struct Parser<'a, 'text> {
    tokens: &'a mut Tokens<'text>,
    builder: Builder,
    /// A subgraph that is named again keeps its vertices.
    subgraphs: HashMap<String, Vertices>,
    spots: HashMap<usize, Spot>,
}

impl Parser<'_, '_> {
    /// Reads past a closing brace, and gives the vertices that were mentioned.
    fn statements(&mut self, depth: usize) -> Result<Vertices, Fault> {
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
                subjects = self.chain(depth, &mut mentioned)?;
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
                        self.spots.extend(subjects.iter().map(|&vertex| (vertex, spot)));
                    }
                }
            }
        }
        Ok(mentioned)
    }

    /// Gives the vertices that attributes after it would belong to: none, if it has edges.
    fn chain(&mut self, depth: usize, mentioned: &mut Vertices) -> Result<Vertices, Fault> {
        let (mut before, mut has_edges) = (Vertices::new(), false);
        loop {
            let (line, ends) = (self.tokens.ahead.line, self.ends(depth)?);
            for &a in &before {
                ends.iter().try_for_each(|&b| self.builder.join(line, a, b))?;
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

    /// A subgraph's vertices, or a list of vertices. An attribute's assignment has none.
    fn ends(&mut self, depth: usize) -> Result<Vertices, Fault> {
        if self.tokens.eat_word("subgraph")? && !self.tokens.at("{") {
            let name = identifier(self.tokens)?;
            let new = if self.tokens.eat("{")? { self.statements(depth)? } else { Vertices::new() };
            let all = self.subgraphs.entry(name).or_default();
            all.extend(new);
            return Ok(all.clone());
        } else if self.tokens.eat("{")? {
            return self.statements(depth);
        }
        let mut ends = Vertices::new();
        loop {
            let (line, name) = (self.tokens.ahead.line, identifier(self.tokens)?);
            if self.tokens.eat("=")? {
                return identifier(self.tokens).map(|_| ends);
            }
            ends.insert(self.builder.vertex(line, &name)?);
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
