//! Graphs as Python, SageMath and Mathematica print them: dictionaries, lists and `Graph[...]`.

use super::builder::{Builder, Declared, Numbered};
use super::fields::{Row, is_number};
use super::lines::number;
use super::literal::{self, Value};
use super::trial::ambiguous;
use super::{Fault, Format, NO_LINE, directed, edges, fail, gather, json, matrix};
use crate::Graph;
use crate::graph6::{Decoder, Parsed};

/// The calls that hold a graph in their first arguments.
const WRAPPERS: [&str; 12] = [
    "Graph",
    "MultiGraph",
    "EdgeView",
    "EdgeDataView",
    "MultiEdgeView",
    "MultiEdgeDataView",
    "AdjacencyView",
    "AdjacencyGraph",
    "array",
    "matrix",
    "Matrix",
    "dict",
];

/// Whether a first line may open an expression.
pub(super) fn opens(line: &str) -> bool {
    let in_name = |c: char| c.is_ascii_alphanumeric() || "_.".contains(c);
    let (line, after) = (line.trim_start(), line.trim_start().trim_start_matches(in_name));
    let name = &line[..line.len() - after.len()];
    let call =
        ["Graph", "View", "Edge", "array", "atrix", "Array"].iter().any(|end| name.ends_with(end));
    match name {
        "" => after.starts_with(['(', '[', '{', '"', '\'']),
        "Out" => after.starts_with('['),
        "b" if after.starts_with(['"', '\'']) => true,
        _ if call && after.starts_with(['(', '[']) => true,
        _ => after.trim_start().strip_prefix('=').is_some_and(|value| {
            value.contains(['(', '[', '{']) && !name.starts_with(|c: char| c.is_ascii_digit())
        }),
    }
}

pub(super) fn parses(text: &str) -> bool {
    literal::parse(text).is_ok()
}

/// `shape` says what a list of lists is.
pub(super) fn read(text: &str, shape: Option<Format>) -> Result<Vec<Graph>, Fault> {
    let mut values = literal::parse(text)?;
    let is_part = |value: &Value| match value {
        Value::List(items) => !items.is_empty() && items.iter().all(|item| item.atom().is_some()),
        Value::Tuple(_) | Value::Edge(_) | Value::Rule(..) => true,
        _ => false,
    };
    // An edge or a row on each line.
    if values.len() > 1 && values.iter().any(is_part) || matches!(values[..], [Value::Edge(_)]) {
        values = vec![Value::List(values)];
    } else if let [Value::Tuple(pair)] = &values[..]
        && pair.iter().all(|end| end.atom().is_some())
    {
        values = vec![Value::List(values)];
    }
    let mut values = unpacked(values).into_iter();
    gather(|| values.next().map(|value| graph(&value, shape)).transpose())
}

/// The members, if the one value is a list of graphs.
pub(super) fn unpacked(mut values: Vec<Value>) -> Vec<Value> {
    let is_graph = |value: &Value| match value {
        Value::Text(_) => true,
        Value::Map(_) => json::is_record(value),
        Value::Call(name, _) => name.ends_with("Graph"),
        _ => false,
    };
    match &mut values[..] {
        [Value::List(items)] if !items.is_empty() && items.iter().all(is_graph) => {
            std::mem::take(items)
        }
        _ => values,
    }
}

pub(super) fn label(value: &Value) -> Result<String, Fault> {
    value
        .label()
        .ok_or_else(|| Fault::new(NO_LINE, "expected a vertex: a number, a string or a tuple"))
}

pub(super) fn sequence(value: &Value) -> Result<&[Value], Fault> {
    value.items().ok_or_else(|| Fault::new(NO_LINE, "expected a list"))
}

fn numbers(value: &Value) -> Result<Vec<usize>, Fault> {
    sequence(value)?.iter().map(|item| number(NO_LINE, &label(item)?)).collect()
}

pub(super) fn graph(value: &Value, shape: Option<Format>) -> Result<Graph, Fault> {
    match value {
        Value::Text(text) => {
            let mut decoder = Decoder::default();
            match decoder.decode(text.strip_suffix("\\n").unwrap_or(text).as_bytes()) {
                Ok(Parsed::Graph) => Ok(decoder.graph()),
                Ok(Parsed::Skipped) => fail(NO_LINE, "the string holds no graph"),
                Err(cause) => fail(NO_LINE, format!("`{text:.40}` is not graph6: {cause}")),
            }
        }
        Value::Map(_) if json::is_record(value) => json::record(value),
        Value::Map(entries) => dictionary(entries),
        Value::List(items) | Value::Tuple(items) => list(items, shape),
        Value::Call(name, arguments) => call(name, arguments, shape),
        Value::Rule(..) => directed(NO_LINE, "this is an arc"),
        Value::Word(_) | Value::Edge(_) => {
            fail(NO_LINE, "expected a list, a dictionary or a graph")
        }
    }
}

fn call(name: &str, arguments: &[Value], shape: Option<Format>) -> Result<Graph, Fault> {
    let name = name.rsplit('.').next().unwrap_or(name);
    if name.contains("DiGraph") || name.starts_with("Out") || name.starts_with("InEdge") {
        return directed(NO_LINE, &format!("`{name:.40}` has arcs"));
    } else if name == "SparseArray" {
        let rows = sparse_rows(arguments)?;
        let mut graph = Numbered::new(NO_LINE, rows.len(), 1)?;
        for (row, a) in rows.iter().zip(1..) {
            row.iter().try_for_each(|&b| graph.arc(NO_LINE, a, b))?;
        }
        return graph.symmetric();
    } else if !WRAPPERS.contains(&name) {
        return fail(NO_LINE, format!("`{name:.40}` is not read; print the graph's edges"));
    }
    let mut given = Vec::new();
    for argument in arguments {
        match argument {
            Value::Rule(key, value) => match (key.atom(), value.as_str()) {
                (Some("directed" | "DirectedEdges"), "True") => {
                    return directed(NO_LINE, "it is marked as directed");
                }
                (Some("n" | "edges" | "data"), _)
                | (Some("format"), "incidence_matrix" | "seidel_adjacency_matrix") => {
                    return fail(NO_LINE, "this call is not read; print the graph's edges");
                }
                _ => {}
            },
            // Mathematica gathers the options in a last list.
            Value::List(options)
                if given.len() == 2 && options.iter().all(|o| matches!(o, Value::Rule(..))) => {}
            _ => given.push(argument),
        }
    }
    let square = matches!(name, "matrix" | "Matrix" | "AdjacencyGraph");
    match given[..] {
        [only] => graph(only, if square { Some(Format::Matrix) } else { shape }),
        [Value::List(vertices), Value::List(edges)] if name == "Graph" => listed(vertices, edges),
        _ => {
            fail(NO_LINE, format!("expected the edges in `{name}`, or the vertices and the edges"))
        }
    }
}

/// The columns, from 1, of each row of Mathematica's `SparseArray[Automatic, {n, n}, 0, {1, {starts,
/// columns}, values}]`.
fn sparse_rows(arguments: &[Value]) -> Result<Vec<Vec<usize>>, Fault> {
    let unknown = || Fault::new(NO_LINE, "this SparseArray is not read; apply Normal to it");
    let [_, size, zero, Value::List(data)] = arguments else { return Err(unknown()) };
    let Some([starts, columns]) = data.get(1).and_then(Value::items) else { return Err(unknown()) };
    let columns: Vec<_> = sequence(columns)?.iter().map(numbers).collect::<Result<_, _>>()?;
    let (starts, columns) = (numbers(starts)?, columns.concat());
    let zeros =
        data.get(2).and_then(Value::items).is_some_and(|v| v.iter().any(|v| v.atom() == Some("0")));
    let whole =
        starts.first() == Some(&0) && starts.last() == Some(&columns.len()) && starts.is_sorted();
    if !whole || zeros || zero.atom() != Some("0") || numbers(size)? != [starts.len() - 1; 2] {
        return Err(unknown());
    }
    Ok(starts.windows(2).map(|pair| columns[pair[0]..pair[1]].to_vec()).collect())
}

/// Vertices and edges. Mathematica's own form is `{arcs, edges}`, by the places of their ends.
fn listed(vertices: &[Value], edges: &[Value]) -> Result<Graph, Fault> {
    let labels: Vec<_> = vertices.iter().map(label).collect::<Result<_, _>>()?;
    let mut graph = Declared::default();
    labels.iter().try_for_each(|label| graph.vertex(NO_LINE, label.clone(), None))?;
    let is_null = |value: &Value| *value == Value::Word("Null".into());
    let pairs: Vec<Vec<usize>> = match edges {
        [arcs, places] if is_null(arcs) => match places {
            Value::Call(name, arguments) if name == "SparseArray" => {
                let rows = sparse_rows(arguments)?.into_iter().zip(1..);
                rows.flat_map(|(row, a)| row.into_iter().map(move |b| vec![a, b])).collect()
            }
            _ if is_null(places) => Vec::new(),
            _ => sequence(places)?.iter().map(numbers).collect::<Result<_, _>>()?,
        },
        [_, last] if is_null(last) => return directed(NO_LINE, "its edges are arcs"),
        _ => {
            for edge in edges {
                let [a, b] = ends(edge)?;
                graph.edge(NO_LINE, a, b);
            }
            Vec::new()
        }
    };
    for pair in pairs {
        let ends: Vec<_> = pair.iter().map(|place| labels.get(place.wrapping_sub(1))).collect();
        let [Some(a), Some(b)] = ends[..] else {
            return fail(NO_LINE, format!("an edge has not two ends from 1 to {}", labels.len()));
        };
        graph.edge(NO_LINE, a.clone(), b.clone());
    }
    graph.finish()
}

/// The labels of an edge's ends. A third member is its label, weight or data.
pub(super) fn ends(edge: &Value) -> Result<[String; 2], Fault> {
    match (edge, edge.items()) {
        (Value::Edge(ends), _) => Ok([label(&ends[0])?, label(&ends[1])?]),
        (Value::Rule(..), _) => directed(NO_LINE, "an edge is an arc"),
        (_, Some([a, b] | [a, b, _])) => Ok([label(a)?, label(b)?]),
        _ => fail(NO_LINE, "expected an edge: two vertices, and perhaps its data"),
    }
}

/// The neighbours of each vertex. An edge may be listed at one end or at both.
fn dictionary(entries: &[(Value, Value)]) -> Result<Graph, Fault> {
    let keys: Vec<_> = entries.iter().map(|(key, _)| label(key)).collect::<Result<_, _>>()?;
    let mut builder = Builder::default();
    keys.iter().try_for_each(|key| builder.vertex(NO_LINE, key).map(drop))?;
    if builder.order() < keys.len() {
        return fail(NO_LINE, "the dictionary has a key twice");
    }
    let plain = entries.iter().all(|(key, _)| key.atom().is_some());
    let (mut linked, mut numeric) = (false, true);
    for (key, (_, list)) in keys.iter().zip(entries) {
        let neighbours: Vec<_> = match list {
            Value::Map(data) => data.iter().map(|(neighbour, _)| neighbour).collect(),
            Value::List(items) | Value::Tuple(items) => items.iter().collect(),
            _ => return fail(NO_LINE, format!("expected a list of the neighbours of `{key:.40}`")),
        };
        for neighbour in neighbours {
            let other = label(neighbour)?;
            if plain && neighbour.atom().is_none() {
                return fail(
                    NO_LINE,
                    format!("expected a neighbour of `{key:.40}`, not `{other:.40}`"),
                );
            }
            (linked, numeric) = (linked || keys.contains(&other), numeric && is_number(&other));
            builder.edge(NO_LINE, key, &other)?;
        }
    }
    let (graph, words) = (builder.finish(), !keys.iter().any(|key| is_number(key)));
    let headings = edges::end_columns(&Row { line: NO_LINE, cells: keys }).is_some();
    if graph.size() > 0 && !linked && (headings || words && numeric) {
        return fail(NO_LINE, "the keys may be vertices or the names of columns; list the edges");
    }
    Ok(graph)
}

/// Edges, the rows of a matrix, or the neighbours of each vertex in turn.
fn list(items: &[Value], shape: Option<Format>) -> Result<Graph, Fault> {
    if let [Value::List(vertices), Value::List(edges)] = items
        && !edges.is_empty()
        && let Ok(graph) = listed(vertices, edges)
    {
        return Ok(graph);
    }
    let cells =
        |row: &Value| row.items()?.iter().map(|cell| Some(cell.atom()?.to_owned())).collect();
    let rows: Option<Vec<Vec<String>>> = items.iter().map(cells).collect();
    let square =
        rows.filter(|rows| !rows.is_empty() && rows.iter().all(|row| row.len() == rows.len()));
    let binary = square.as_ref().is_some_and(|rows| rows.iter().all(|row| matrix::is_binary(row)));
    let tuples = items.iter().all(|item| !matches!(item, Value::List(_)));
    if let Some(rows) =
        square.filter(|_| shape == Some(Format::Matrix) || binary && shape.is_none() && !tuples)
    {
        return matrix::build(rows.into_iter().map(|cells| Row { line: NO_LINE, cells }).collect());
    }
    match (
        shape,
        pairs(items, shape.is_some()),
        [0, 1].iter().find_map(|&first| lists(items, first).ok()),
    ) {
        (Some(Format::EdgeList), Ok(graph), _) | (Some(Format::AdjacencyList), _, Some(graph)) => {
            Ok(graph)
        }
        (_, Ok(edges), Some(lists)) if !tuples && edges != lists => {
            Err(ambiguous(&[(Format::EdgeList, vec![edges]), (Format::AdjacencyList, vec![lists])]))
        }
        (_, Ok(graph), _) | (_, _, Some(graph)) => Ok(graph),
        (_, Err(fault), None) => Err(fault),
    }
}

fn pairs(items: &[Value], certain: bool) -> Result<Graph, Fault> {
    if items.is_empty() {
        return fail(NO_LINE, "the list is empty, so the number of vertices is not known");
    }
    let mut builder = Builder::default();
    for item in items {
        let [a, b] = ends(item)?;
        builder.edge(NO_LINE, &a, &b)?;
    }
    let graph = builder.finish();
    let third = |item: &Value| match item.items() {
        Some([a, b, c]) if c != a && c != b => c.label(),
        _ => None,
    };
    let is_vertex =
        |label: String| label.parse::<usize>().is_ok() || graph.vertex(&label).is_some();
    let (wide, mut widths) = (Some(3), items.iter().map(|item| item.items().map(<[_]>::len)));
    let sets = items
        .iter()
        .all(|item| item.items().map(<[_]>::len) != wide || third(item).is_some_and(is_vertex));
    if !certain && sets && widths.any(|width| width == wide) {
        let cause =
            "a third member may be a weight or a vertex; --input-format edgelist makes it a weight";
        return fail(NO_LINE, cause);
    }
    Ok(graph)
}

/// Lists of neighbours, for vertices that count from `first`, with each edge at both ends.
fn lists(items: &[Value], first: usize) -> Result<Graph, Fault> {
    let mut graph = Numbered::new(NO_LINE, items.len().max(1), first)?;
    for (item, a) in items.iter().zip(first..) {
        numbers(item)?.into_iter().try_for_each(|b| graph.arc(NO_LINE, a, b))?;
    }
    if items.is_empty() { fail(NO_LINE, "the list is empty") } else { graph.symmetric() }
}
