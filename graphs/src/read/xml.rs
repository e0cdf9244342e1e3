//! GraphML, GEXF and GXL, which differ in little but the names of attributes.

use std::collections::HashMap;

use itertools::Itertools;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::builder::Declared;
use super::coordinates::{Spot, real};
use super::{Fault, Result, deeper, directed, fail, gather};
use crate::Graph;

/// Where GraphML may keep a vertex's label, best first: the names of keys, and yEd's drawing.
const LABELS: [&str; 3] = ["label", DRAWN, "name"];
const DRAWN: &str = "<NodeLabel>";
const NESTED: &str = "groups of nodes, and graphs within a node or an edge, are not supported";

pub(super) fn read(text: &str) -> Result<Vec<Graph>> {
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
                Event::Text(text) => document.text += &text,
                Event::CData(text) => document.text += &text,
                Event::GeneralRef(name) => {
                    document.text += &html_escape::decode_html_entities(&format!("&{};", &*name));
                }
                Event::End(_) => {
                    if let Some(graph) = document.close(line)? {
                        return Ok(Some(graph));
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
    /// The line of the open edge, if it is directed.
    arc: Option<usize>,
    /// The id of the open vertex, and the name of its open attribute.
    id: String,
    datum: String,
    /// The text since the last tag.
    text: String,
    /// For each of [`LABELS`], the label that it gives to each id.
    labels: [HashMap<String, String>; LABELS.len()],
    /// Whether a vertex has its label in its tag, as in GEXF.
    is_labelled: bool,
}

impl Document {
    fn open(&mut self, line: usize, element: &BytesStart) -> Result<()> {
        deeper(line, self.path.len())?;
        self.take_text();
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
                if get(&["pid", "yfiles.foldertype"]).is_some_and(|group| !group.is_empty()) {
                    return fail(line, NESTED);
                }
                let label = get(&["label"]);
                self.is_labelled |= label.is_some();
                self.id = need(&["id"])?;
                self.graph.vertex(line, self.id.clone(), label)?;
            }
            [_, "key"] => self.keys.extend(get(&["id"]).zip(get(&["attr.name"]))),
            [_, "graph", "node", "data"] => {
                let key = get(&["key"]).unwrap_or_default();
                self.datum = self.keys.get(&key).unwrap_or(&key).to_lowercase();
            }
            [_, "graph", "node", "data", .., "Label"] => {
                self.text = get(&["Text"]).unwrap_or_default()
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
                self.arc = own.map_or(self.arcs, is_arc).then_some(line);
                self.has_edges = true;
                self.graph.edge(line, need(&["source", "from"])?, need(&["target", "to"])?);
            }
            // yEd calls every graph directed, and tells an edge from an arc by its arrows.
            [_, "graph", "edge", "data", _, "Arrows"] => {
                let is_bare = |end| get(&[end]).is_some_and(|arrow| arrow == "none");
                self.arc.take_if(|_| is_bare("source") && is_bare("target"));
            }
            [_, "graph", "hyperedge" | "rel"] => {
                let cause = "hyperedges are not read here; write them after a line `p hs N M`";
                return fail(line, cause);
            }
            [_, "graph", "locator" | "include"] | [_, "graph", "node", "locator"] => {
                return fail(line, "a part of the graph is in another file");
            }
            [_, "graph", "node" | "edge", "graph"]
            | [_, "graph", "nodes", "node", "nodes" | "edges" | "parents"] => {
                return fail(line, NESTED);
            }
            // Programs keep what they like in these.
            _ if path.iter().any(|name| matches!(*name, "data" | "attr" | "default")) => {}
            [.., outer, name @ ("node" | "edge" | "hyperedge" | "graph")] => {
                return fail(line, format!("<{name}> cannot stand in <{outer:.40}>"));
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes note of the text before a tag, if it is a vertex's coordinate or label.
    fn take_text(&mut self) {
        let text = std::mem::take(&mut self.text).split_whitespace().join(" ");
        let path: Vec<_> = self.path.iter().map(String::as_str).collect();
        let key = match path[..] {
            _ if text.is_empty() => return,
            [_, "graph", "node", "data"] => &self.datum,
            [_, "graph", "node", "data", .., "NodeLabel" | "Label" | "Label.Text"] => DRAWN,
            _ => return,
        };
        self.graph.place(|spot| spot.set(key, &text));
        if let Some(kind) = LABELS.iter().position(|&known| known == key) {
            self.labels[kind].entry(self.id.clone()).or_insert(text);
        }
    }

    /// Ends an element, and gives the graph if it was one.
    fn close(&mut self, line: usize) -> Result<Option<Graph>> {
        self.take_text();
        let closed = self.path.pop().unwrap_or_default();
        if let Some(line) = self.arc.take_if(|_| closed == "edge") {
            directed(line, "the edge is directed")?;
        }
        if closed != "graph" || self.path.len() != 1 {
            return Ok(None);
        }
        let (path, keys) = (std::mem::take(&mut self.path), std::mem::take(&mut self.keys));
        let ended = std::mem::replace(self, Self { path, keys, ..Self::default() });
        if ended.arcs && !ended.has_edges {
            directed(line, "the graph is marked as directed")?;
        }
        let graph = ended.graph.finish()?;
        let mut kinds = ended.labels.iter().filter(|kind| !kind.is_empty() && !ended.is_labelled);
        Ok(Some(kinds.find_map(|labels| labelled(&graph, labels)).unwrap_or(graph)))
    }
}

/// The graph under the `labels` of its ids, if these are good ones and each name fits one vertex.
fn labelled(graph: &Graph, labels: &HashMap<String, String>) -> Option<Graph> {
    let ids = graph.labels();
    let labels = ids.iter().map(|id| labels.get(id).unwrap_or(id));
    let points = (0..ids.len()).map(|vertex| Some(graph.coordinates()?[vertex]));
    Graph::from_edges(labels, graph.edges()).ok()?.with_coordinates(points).with_ids(ids.to_vec())
}
