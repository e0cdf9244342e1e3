//! Graphs as records: networkx's node-link, adjacency and Cytoscape data, and others like them.

use std::fmt;

use itertools::Itertools;
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::builder::Declared;
use super::fields::is_number;
use super::literal::{self, Value, label, sequence};
use super::{NO_LINE, Result, directed, fail};
use crate::Graph;

const NODES: &[&str] = &["nodes", "vertices"];
const EDGES: &[&str] = &["links", "edges"];

/// Whether a text that opens with a bracket has the keys of a record.
pub(super) fn opens(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
        && [NODES, &["elements"]].concat().iter().any(|key| {
            text.split(&format!("\"{key}\"")).skip(1).any(|rest| rest.trim_start().starts_with(':'))
        })
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(Json)
    }
}

/// Keeps an object's keys in their order, and refuses one that would hide another.
struct Json;

impl<'de> Visitor<'de> for Json {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Word("null".into()))
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Word(flag.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Word(number.to_string()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Word(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Word(format!("{number:?}")))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| list.next_element().transpose()).try_collect().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let entries: Vec<(Value, _)> =
            std::iter::from_fn(|| map.next_entry().transpose()).try_collect()?;
        if let Some(key) = entries.iter().filter_map(|(key, _)| key.atom()).duplicates().next() {
            return Err(de::Error::custom(format!("the key `{key:.40}` is given twice")));
        }
        Ok(Value::Map(entries))
    }
}

/// Whether a map is a record, and not the neighbours of each vertex.
pub(super) fn is_record(map: &Value) -> bool {
    [NODES, EDGES, &["elements", "directed"]].iter().any(|keys| map.get(keys).is_some())
        || map.get(&["graph"]).is_some_and(|inner| inner.get(NODES).is_some())
}

fn check_undirected(record: &Value) -> Result<()> {
    let options = record.get(&["options"]).and_then(|options| options.get(&["type"]));
    let flag = record.get(&["directed"]).or(options).and_then(Value::atom);
    match flag {
        Some("true" | "True" | "1" | "directed") => directed(NO_LINE, "it is marked as directed"),
        _ => Ok(()),
    }
}

pub(super) fn record(outer: &Value) -> Result<Graph> {
    // Beside a list of nodes, networkx keeps the graph's own attributes under `graph`.
    let inner = outer.get(&["elements", "graph"]).filter(|_| outer.get(NODES).is_none());
    let record = inner.filter(|inner| inner.get(NODES).is_some()).unwrap_or(outer);
    [outer, record].into_iter().try_for_each(check_undirected)?;
    if record.get(&["hyperedges"]).is_some() {
        return fail(NO_LINE, "hyperedges are not read here; write them after a line `p hs N M`");
    } else if EDGES.iter().all(|key| record.get(&[key]).is_some()) {
        return fail(NO_LINE, "it has both `links` and `edges`");
    }
    if let Some(elements) = inner.and(outer.get(&["elements"])) {
        return cytoscape(elements, outer.get(&["multigraph"]).is_some());
    }
    let Some(nodes) = record.get(NODES) else {
        return fail(NO_LINE, "there is no list of `nodes`, so isolated vertices may be missing");
    };
    let id = |node| label(Value::get(node, &["id", "key", "name"]).unwrap_or(node));
    let ids: Vec<_> = sequence(nodes)?.iter().map(id).try_collect()?;
    let mut graph = Declared::default();
    ids.iter().try_for_each(|id| graph.vertex(NO_LINE, id.clone(), None))?;
    let mut edges: Vec<_> = match (record.get(EDGES), record.get(&["adjacency"])) {
        (Some(edges), None) => sequence(edges)?.iter().map(ends).try_collect()?,
        (None, Some(lists)) if sequence(lists)?.len() == ids.len() => {
            let mut edges = Vec::new();
            for (id, list) in ids.iter().zip(sequence(lists)?) {
                for other in sequence(list)? {
                    edges.push([id.clone(), label(other.get(&["id"]).unwrap_or(other))?]);
                }
            }
            edges
        }
        _ => {
            let cause = "expected either `links`, `edges`, or an `adjacency` list for each node";
            return fail(NO_LINE, cause);
        }
    };
    // D3 and early networkx give each end as its node's place in the list.
    let at_place = |end: &String| ids.get(end.parse::<usize>().ok()?);
    if !ids.iter().any(|id| is_number(id))
        && edges.iter().flatten().all(|end| at_place(end).is_some())
    {
        edges.iter_mut().flatten().for_each(|end| *end = at_place(end).unwrap_or(end).clone());
    }
    edges.into_iter().for_each(|[a, b]| graph.edge(NO_LINE, a, b));
    graph.finish()
}

fn ends(edge: &Value) -> Result<[String; 2]> {
    check_undirected(edge)?;
    match (edge.get(&["source", "from"]), edge.get(&["target", "to"])) {
        (Some(a), Some(b)) => Ok([label(a)?, label(b)?]),
        _ => literal::ends(edge),
    }
}

/// Cytoscape's nodes and edges, in two lists or in one. The edges of networkx end at a node's
/// `value`, and its other keys are free attributes.
fn cytoscape(elements: &Value, by_networkx: bool) -> Result<Graph> {
    let list = |keys| elements.get(keys).map(sequence).transpose();
    let (nodes, edges): (Vec<_>, Vec<_>) = match (elements, list(NODES)?, list(EDGES)?) {
        (Value::List(all), ..) => all.iter().partition(|item| {
            let group = item.get(&["group"]).and_then(Value::atom);
            group.map_or(data(item).get(&["source", "target"]).is_none(), |group| group == "nodes")
        }),
        (_, Some(nodes), Some(edges)) => (nodes.iter().collect(), edges.iter().collect()),
        (Value::Map(all), Some(nodes), _) if all.len() == 1 => (nodes.iter().collect(), Vec::new()),
        _ => return fail(NO_LINE, "expected `nodes` and `edges` in `elements`"),
    };
    let mut graph = Declared::default();
    for node in nodes.into_iter().map(data) {
        if !by_networkx && node.get(&["parent"]).is_some_and(|parent| label(parent).is_ok()) {
            return fail(NO_LINE, "groups of nodes are not supported");
        }
        let id = node.get(&["id", "key", "name"]).unwrap_or(node);
        let end = node.get(&["value"]).filter(|_| by_networkx).unwrap_or(id);
        graph.vertex(NO_LINE, label(end)?, id.label())?;
    }
    for edge in edges {
        let [a, b] = ends(data(edge))?;
        graph.edge(NO_LINE, a, b);
    }
    graph.finish()
}

fn data(element: &Value) -> &Value {
    element.get(&["data"]).unwrap_or(element)
}
