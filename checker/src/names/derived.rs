//! Joins, complements, line graphs and subdivisions.

use super::graph::{Built, Graph, Room, Vertex, pairs};

/// The most bytes in a label that goes into an edge's.
const MAX_END: usize = 100;

pub fn join(room: Room, parts: &[&Graph]) -> Built {
    room.graph(
        (0..2).flat_map(|i| parts[i].all().map(move |a| (i, a))),
        |(i, a)| parts[i].vertices[a].after(i + 1),
        |(i, a), (j, b)| i != j || parts[i].joins(a, b),
    )
}

pub fn complement(room: Room, base: &Graph) -> Built {
    room.graph(base.all(), |a| base.vertices[a].clone(), |a, b| !base.joins(a, b))
}

pub fn line(room: Room, base: &Graph) -> Built {
    room.graph(edges(base)?, |e| on_edge(base, e), |e, f| e.iter().any(|end| f.contains(end)))
}

/// An old vertex is a pair of equal ends.
pub fn subdivision(room: Room, base: &Graph) -> Built {
    room.graph(
        base.all().map(|a| [a, a]).chain(edges(base)?),
        |[a, b]| if a == b { base.vertices[a].after(1) } else { on_edge(base, [a, b]).after(2) },
        |[a, b], edge| a == b && edge.contains(&a),
    )
}

fn edges(base: &Graph) -> Result<impl Iterator<Item = [usize; 2]>, &'static str> {
    if base.vertices.iter().any(|vertex| vertex.label.len() > MAX_END) {
        return Err("a label is too long for an edge's");
    }
    Ok(pairs(base.vertices.len()).filter(|&(a, b)| base.joins(a, b)).map(<[usize; 2]>::from))
}

fn on_edge(base: &Graph, ends: [usize; 2]) -> Vertex {
    let [a, b] = ends.map(|end| base.vertices[end].label.as_str());
    let (first, second) = if (a.len(), a) < (b.len(), b) { (a, b) } else { (b, a) };
    let spelt = |end: &str| if end.contains('-') { format!("[{end}]") } else { end.to_owned() };
    Vertex::free(format_args!("{}-{}", spelt(first), spelt(second)))
}
