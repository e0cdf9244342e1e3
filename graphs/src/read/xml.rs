//! GraphML, GEXF and GXL, which differ in little but the names of attributes.

use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::builder::Declared;
use super::coordinates::{Spot, real};
use super::{Fault, deeper, directed, fail, gather};
use crate::Graph;

pub(super) fn read(text: &str) -> Result<Vec<Graph>, Fault> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut document, mut line, mut counted) = (Document::default(), 1, 0);
    gather(|| {
        loop {
            let position = (reader.buffer_position() as usize).clamp(counted, text.len());
            line +=
                text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
            counted = position;
            match reader.read_event().map_err(|cause| Fault::new(line, cause))? {
                Event::Start(element) => document.open(line, &element)?,
                Event::Text(text) => {
                    if let Some(name) = &document.datum {
                        document.graph.place(|spot| spot.set(name, &text));
                    }
                }
                Event::End(_) => {
                    document.datum = None;
                    let closed = document.path.pop();
                    if closed.as_deref() == Some("graph") && document.path.len() == 1 {
                        return document.close(line).map(Some);
                    }
                }
                // An entity could stand for vertices or edges.
                Event::DocType(declaration) if declaration.contains("<!ENTITY") => {
                    return fail(line, "declarations of entities are not supported");
                }
                Event::Eof => {
                    return match document.path.last() {
                        Some(name) => fail(line - 1, format!("it ends within <{name:.40}>")),
                        None => Ok(None),
                    };
                }
                _ => {}
            }
        }
    })
}

#[derive(Default)]
struct Document {
    /// The elements that are open.
    path: Vec<String>,
    graph: Declared,
    /// Whether an edge is directed unless it says otherwise.
    arcs: bool,
    has_edges: bool,
    /// The name of each of GraphML's keys.
    keys: HashMap<String, String>,
    /// The name of the vertex's attribute whose text comes next.
    datum: Option<String>,
}

impl Document {
    fn open(&mut self, line: usize, element: &BytesStart) -> Result<(), Fault> {
        deeper(line, self.path.len())?;
        self.path.push(element.local_name().into_inner().to_owned());
        let mut attributes = Vec::new();
        for attribute in element.attributes() {
            let attribute = attribute.map_err(|cause| Fault::new(line, cause))?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            attributes.push((attribute.key.0, value.map_err(|cause| Fault::new(line, cause))?));
        }
        let get = |keys: &[&str]| {
            let found = attributes.iter().find(|(key, _)| keys.contains(key));
            found.map(|(_, value)| value.to_string())
        };
        let need = |keys: &[&str]| {
            get(keys)
                .ok_or_else(|| Fault::new(line, format!("the attribute `{}` is missing", keys[0])))
        };
        let path: Vec<_> = self.path.iter().map(String::as_str).collect();
        self.datum = None;
        match path[..] {
            ["graphml" | "gexf" | "gxl"] => {}
            [root] => return fail(line, format!("<{root:.40}> is not GraphML, GEXF or GXL")),
            [root, "graph"] => {
                let default = get(&["edgedefault", "defaultedgetype", "edgemode"]);
                self.arcs = default.map_or(root == "gxl", |kind| {
                    !matches!(&*kind.to_lowercase(), "undirected" | "defaultundirected" | "mutual")
                });
            }
            [_, "graph", "node"] | [_, "graph", "nodes", "node"] => {
                self.graph.vertex(line, need(&["id"])?, get(&["label"]))?;
            }
            [_, "key"] => self.keys.extend(get(&["id"]).zip(get(&["attr.name"]))),
            [_, "graph", "node", "data"] => {
                self.datum = get(&["key"]).map(|key| self.keys.get(&key).cloned().unwrap_or(key));
            }
            // yEd gives the top left corner, and counts y downwards.
            [_, "graph", "node", "data", _, "Geometry"] | [_, "graph", "node", "data", "RectD"] => {
                let number = |keys| real(&get(keys)?);
                let middle = |low, size| Some(number(low)? + number(size).unwrap_or(0.0) / 2.0);
                let x = middle(&["x", "X"], &["width", "Width"]);
                let y = middle(&["y", "Y"], &["height", "Height"]);
                self.graph.place(|spot| *spot = Spot { x, y }.flipped());
            }
            [_, "graph", "nodes", "node", "position"] => {
                let [x, y] = ["x", "y"].map(|axis| real(&get(&[axis])?));
                self.graph.place(|spot| *spot = Spot { x, y });
            }
            [root, "graph", "edge"] | [root, "graph", "edges", "edge"] => {
                let own = get(if root == "gexf" { &["type"] } else { &["directed", "isdirected"] });
                let is_arc =
                    |kind: String| matches!(&*kind.to_lowercase(), "true" | "1" | "directed");
                if own.map_or(self.arcs, is_arc) {
                    directed(line, "the edge is directed")?;
                }
                self.has_edges = true;
                self.graph.edge(line, need(&["source", "from"])?, need(&["target", "to"])?);
            }
            [_, "graph", "hyperedge" | "rel"] => {
                return fail(
                    line,
                    "hyperedges are not read here; write them after a line `p hs N M`",
                );
            }
            [_, "graph", "locator" | "include"] => {
                return fail(line, "a part of the graph is in another file");
            }
            [_, "graph", "node" | "edge", "graph"]
            | [_, "graph", "nodes", "node", "nodes" | "edges"] => {
                return fail(line, "a graph within a node or an edge is not supported");
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, line: usize) -> Result<Graph, Fault> {
        if !std::mem::take(&mut self.has_edges) && self.arcs {
            directed(line, "the graph is marked as directed")?;
        }
        std::mem::take(&mut self.graph).finish()
    }
}
