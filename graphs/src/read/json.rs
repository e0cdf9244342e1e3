//! Graphs as records: networkx's node-link, adjacency and Cytoscape data, and others like them.

use serde_json::Value as Json;

use super::builder::Declared;
use super::literal::Value;
use super::printed::{self, label, sequence};
use super::{Fault, NO_LINE, directed, fail, gather};
use crate::Graph;

const NODES: &[&str] = &["nodes", "vertices"];
const EDGES: &[&str] = &["links", "edges"];

/// Whether a text that opens with a bracket has the keys of a record.
pub(super) fn opens(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
        && NODES.iter().any(|key| text.contains(&format!("\"{key}\":")))
}

pub(super) fn read(text: &str) -> Result<Vec<Graph>, Fault> {
    let mut values = Vec::new();
    for json in serde_json::Deserializer::from_str(text).into_iter() {
        match json {
            Ok(json) => values.push(convert(json)),
            // Python writes NaN into its JSON.
            Err(_) if printed::parses(text) => return printed::read(text, None),
            Err(cause) => return fail(cause.line(), cause.to_string()),
        }
    }
    let mut values = printed::unpacked(values).into_iter();
    gather(|| values.next().map(|value| printed::graph(&value, None)).transpose())
}

fn convert(json: Json) -> Value {
    match json {
        Json::String(text) => Value::Text(text),
        Json::Array(items) => Value::List(items.into_iter().map(convert).collect()),
        Json::Object(entries) => {
            Value::Map(entries.into_iter().map(|(k, v)| (Value::Text(k), convert(v))).collect())
        }
        other => Value::Word(other.to_string()),
    }
}

/// Whether a map is a record, and not the neighbours of each vertex.
pub(super) fn is_record(map: &Value) -> bool {
    [NODES, EDGES, &["elements", "directed"]].iter().any(|keys| map.get(keys).is_some())
        || map.get(&["graph"]).is_some_and(|inner| inner.get(NODES).is_some())
}

fn check_undirected(record: &Value) -> Result<(), Fault> {
    let options = record.get(&["options"]).and_then(|options| options.get(&["type"]));
    let flag = record.get(&["directed"]).or(options).and_then(Value::atom);
    match flag {
        Some("true" | "True" | "1" | "directed") => directed(NO_LINE, "it is marked as directed"),
        _ => Ok(()),
    }
}

pub(super) fn record(outer: &Value) -> Result<Graph, Fault> {
    let inner = outer.get(&["elements", "graph"]).filter(|inner| inner.get(NODES).is_some());
    let record = inner.unwrap_or(outer);
    [outer, record].into_iter().try_for_each(check_undirected)?;
    let Some(nodes) = record.get(NODES) else {
        return fail(NO_LINE, "there is no list of `nodes`, so isolated vertices may be missing");
    };
    // Cytoscape wraps each node and edge.
    let data = |item: &'_ Value| item.get(&["data"]).filter(|_| inner.is_some()).cloned();
    let (mut graph, mut ids) = (Declared::default(), Vec::new());
    for node in sequence(nodes)? {
        let wrapped = data(node);
        let node = wrapped.as_ref().unwrap_or(node);
        ids.push(label(node.get(&["id", "key", "name"]).unwrap_or(node))?);
        graph.vertex(NO_LINE, ids[ids.len() - 1].clone(), None)?;
    }
    match (record.get(EDGES), record.get(&["adjacency"])) {
        (Some(_), _) if EDGES.iter().all(|key| record.get(&[key]).is_some()) => {
            return fail(NO_LINE, "it has both `links` and `edges`");
        }
        (Some(edges), _) => {
            for edge in sequence(edges)? {
                let wrapped = data(edge);
                let edge = wrapped.as_ref().unwrap_or(edge);
                check_undirected(edge)?;
                let [a, b] = match (edge.get(&["source", "from"]), edge.get(&["target", "to"])) {
                    (Some(a), Some(b)) => [label(a)?, label(b)?],
                    _ => printed::ends(edge)?,
                };
                graph.edge(NO_LINE, a, b);
            }
        }
        (None, Some(lists)) if sequence(lists)?.len() == ids.len() => {
            for (id, list) in ids.iter().zip(sequence(lists)?) {
                for other in sequence(list)? {
                    graph.edge(NO_LINE, id.clone(), label(other.get(&["id"]).unwrap_or(other))?);
                }
            }
        }
        _ => {
            return fail(
                NO_LINE,
                "expected `links`, `edges`, or an `adjacency` list for each node",
            );
        }
    }
    graph.finish()
}
