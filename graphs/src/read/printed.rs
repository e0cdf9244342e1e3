//! Graphs as Python, SageMath and Mathematica print them: dictionaries, lists and `Graph[...]`.

use super::builder::{Builder, Declared, Numbered};
use super::fields::{self, Row, is_number};
use super::lines::number;
use super::literal::{self, Value, ends, label, sequence};
use super::reading::is_edge;
use super::{
    Fault, Format, NO_LINE, Reading, Result, directed, fail, gather, header, json, matrix,
};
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
pub(super) fn read(text: &str, shape: Option<Format>) -> Result<Vec<Graph>> {
    let mut values = literal::parse(text)?;
    let are_atoms = |items: &[Value]| items.iter().all(|item| item.atom().is_some());
    let is_part = |value: &Value| match value {
        Value::List(items) => !items.is_empty() && are_atoms(items),
        Value::Tuple(_) | Value::Edge(_) | Value::Rule(..) => true,
        _ => false,
    };
    // Mathematica's lists have braces throughout, and Python's sets stand in a list or on lines.
    let brackets = text.trim_start_matches(|c| !"([{".contains(c));
    let has_sets = match &values[..] {
        [Value::List(items) | Value::Tuple(items)] => {
            brackets.strip_prefix(['[', '(']).is_some_and(|rest| rest.trim_start().starts_with('{'))
                && items.iter().all(is_part)
        }
        _ => brackets.starts_with('{') && values.iter().all(is_part),
    };
    if has_sets && shape.is_none() {
        let cause = "these sets may be edges, neighbours or a hypergraph; use --input-format \
                     edgelist or adjlist, or put a set on each line below `p hs VERTICES SETS`";
        return fail(NO_LINE, cause);
    }
    // An edge or a row on each line.
    if values.len() > 1 && values.iter().any(is_part)
        || matches!(values[..], [Value::Edge(_) | Value::Rule(..)])
        || matches!(&values[..], [Value::Tuple(pair)] if are_atoms(pair))
    {
        values = vec![Value::List(values)];
    }
    graphs(&values, shape)
}

pub(super) fn read_json(text: &str) -> Result<Vec<Graph>> {
    let mut values = Vec::new();
    for json in serde_json::Deserializer::from_str(text).into_iter() {
        match json {
            Ok(value) => values.push(value),
            // Python writes NaN into its JSON.
            Err(cause) if !cause.is_data() && parses(text) => return read(text, None),
            Err(cause) => return fail(cause.line(), cause.to_string()),
        }
    }
    graphs(&values, None)
}

/// The graph of each value, or of each member if the one value is a list of graphs.
fn graphs(values: &[Value], shape: Option<Format>) -> Result<Vec<Graph>> {
    let is_graph = |value: &Value| match value {
        Value::Text(_) => true,
        Value::Map(_) => json::is_record(value),
        Value::Call(name, _) => name.ends_with("Graph"),
        _ => false,
    };
    let mut values = match values {
        [Value::List(items)] if !items.is_empty() && items.iter().all(is_graph) => items.iter(),
        _ => values.iter(),
    };
    gather(|| values.next().map(|value| graph(value, shape)).transpose())
}

fn numbers(value: &Value) -> Result<Vec<usize>> {
    sequence(value)?.iter().map(|item| number(NO_LINE, &label(item)?)).collect()
}

pub(super) fn graph(value: &Value, shape: Option<Format>) -> Result<Graph> {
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
        Value::Word(_) | Value::Edge(_) | Value::Rule(..) => {
            fail(NO_LINE, "expected a list, a dictionary or a graph")
        }
    }
}

fn call(name: &str, arguments: &[Value], shape: Option<Format>) -> Result<Graph> {
    let name = name.rsplit('.').next().unwrap_or(name);
    if name.contains("DiGraph") || name.starts_with("Out") || name.starts_with("InEdge") {
        directed(NO_LINE, &format!("`{name:.40}` has arcs"))?;
    }
    let name = &*name.replace("DiGraph", "Graph").replace("Out", "").replace("InEdge", "Edge");
    if name == "SparseArray" {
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
            Value::Rule(key, value) => match (key.atom(), value.atom().unwrap_or_default()) {
                (Some("directed" | "DirectedEdges"), "True") => {
                    directed(NO_LINE, "it is marked as directed")?;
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
fn sparse_rows(arguments: &[Value]) -> Result<Vec<Vec<usize>>> {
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
fn listed(vertices: &[Value], edges: &[Value]) -> Result<Graph> {
    let labels: Vec<_> = vertices.iter().map(label).collect::<Result<_, _>>()?;
    let mut graph = Declared::default();
    labels.iter().try_for_each(|label| graph.vertex(NO_LINE, label.clone(), None))?;
    let is_null = |value: &Value| *value == Value::Word("Null".into());
    let by_places = |places: &Value| -> Result<Vec<Vec<usize>>> {
        match places {
            Value::Call(name, arguments) if name == "SparseArray" => {
                let rows = sparse_rows(arguments)?.into_iter().zip(1..);
                Ok(rows.flat_map(|(row, a)| row.into_iter().map(move |b| vec![a, b])).collect())
            }
            _ if is_null(places) => Ok(Vec::new()),
            _ => sequence(places)?.iter().map(numbers).collect(),
        }
    };
    let pairs = match edges {
        [arcs, places] if is_null(arcs) => by_places(places)?,
        [arcs, last] if is_null(last) => {
            directed(NO_LINE, "its edges are arcs")?;
            by_places(arcs)?
        }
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

/// The neighbours of each vertex. An edge may be listed at one end or at both.
fn dictionary(entries: &[(Value, Value)]) -> Result<Graph> {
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
            Value::Map(data) => {
                data.iter().map(|(neighbour, data)| (neighbour, data.atom())).collect()
            }
            Value::List(items) | Value::Tuple(items) => {
                items.iter().map(|item| (item, None)).collect()
            }
            _ => return fail(NO_LINE, format!("expected a list of the neighbours of `{key:.40}`")),
        };
        for (neighbour, weight) in neighbours {
            let other = label(neighbour)?;
            if plain && neighbour.atom().is_none() {
                let cause = format!("expected a neighbour of `{key:.40}`, not `{other:.40}`");
                return fail(NO_LINE, cause);
            }
            (linked, numeric) = (linked || keys.contains(&other), numeric && is_number(&other));
            weighted(&mut builder, [key, &other], weight)?;
        }
    }
    let (graph, words) = (builder.finish(), !keys.iter().any(|key| is_number(key)));
    let headings = header::end_columns(&Row { line: NO_LINE, cells: keys }).is_some();
    if graph.size() > 0 && !linked && (headings || words && numeric) {
        return fail(NO_LINE, "the keys may be vertices or the names of columns; list the edges");
    }
    Ok(graph)
}

/// Edges, the rows of a matrix, or the neighbours of each vertex in turn.
fn list(items: &[Value], shape: Option<Format>) -> Result<Graph> {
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
    let neighbours = lists(items, 0).or_else(|fault| lists(items, 1).map_err(|_| fault));
    match (shape, pairs(items, shape.is_some()), neighbours) {
        (Some(Format::EdgeList), reading, _) | (Some(Format::AdjacencyList), _, reading) => reading,
        (Some(_), ..) => fail(NO_LINE, "expected as many entries in each row as there are rows"),
        (_, Ok(edges), Ok(lists)) if !tuples && edges != lists => {
            let cause = "the lists may be edges or neighbours; decide with --input-format \
                         edgelist or --input-format adjlist";
            fail(NO_LINE, cause)
        }
        (_, Ok(graph), _) | (_, _, Ok(graph)) => Ok(graph),
        (_, fault, _) => fault,
    }
}

/// Adds two vertices, and their edge unless its weight says that there is none.
fn weighted(builder: &mut Builder, [a, b]: [&str; 2], weight: Option<&str>) -> Result<()> {
    let (a, b) = (builder.vertex(NO_LINE, a)?, builder.vertex(NO_LINE, b)?);
    let is_edge = weight.map_or(Ok(true), |weight| is_edge(NO_LINE, weight))?;
    if is_edge { builder.join(NO_LINE, a, b) } else { Ok(()) }
}

fn pairs(items: &[Value], certain: bool) -> Result<Graph> {
    if items.is_empty() {
        return fail(NO_LINE, "the list is empty, so the number of vertices is not known");
    }
    // A third member may be a vertex if it is another one of the same kind.
    let is_set = |members: &[Value]| match members {
        [a, b, c] if c == a || c == b => false,
        [Value::Word(a), _, Value::Word(c)] if is_number(a) => c.parse::<usize>().is_ok(),
        [Value::Word(_), _, Value::Word(c)] => !is_number(c) && !fields::is_missing(c),
        [a, _, c] => std::mem::discriminant(a) == std::mem::discriminant(c),
        _ => false,
    };
    let mut wide = items.iter().filter_map(Value::items).filter(|item| item.len() == 3).peekable();
    if !certain && Reading::current().weights.is_none() && wide.peek().is_some() && wide.all(is_set)
    {
        let cause =
            "a third member may be a weight or a vertex; --input-format edgelist makes it a weight";
        return fail(NO_LINE, cause);
    }
    let mut builder = Builder::default();
    for item in items {
        let ([a, b], weight) = (ends(item)?, item.items().and_then(|members| members.get(2)));
        weighted(&mut builder, [&a, &b], weight.and_then(Value::atom))?;
    }
    Ok(builder.finish())
}

/// Lists of neighbours, for vertices that count from `first`, with each edge at both ends.
fn lists(items: &[Value], first: usize) -> Result<Graph> {
    let mut graph = Numbered::new(NO_LINE, items.len().max(1), first)?;
    for (item, a) in items.iter().zip(first..) {
        numbers(item)?.into_iter().try_for_each(|b| graph.arc(NO_LINE, a, b))?;
    }
    if items.is_empty() { fail(NO_LINE, "the list is empty") } else { graph.symmetric() }
}
