//! Lists whose lines mean different things in different places: networkx's multiline adjacency
//! lists, TGF and LGL.

use super::builder::{Builder, Declared};
use super::fields::{self, is_number, unquoted};
use super::lines::{Lines, number};
use super::reading::is_edge;
use super::{NO_LINE, Result, fail};
use crate::Graph;

/// For each vertex a line `vertex count`, and then so many lines `neighbour {data}`.
pub(super) fn multiline(lines: &mut Lines) -> Result<Graph> {
    // networkx quotes no label, so a label is all that stands before the count or the data.
    let is_separator = |c: char| c.is_whitespace() || ",;|:".contains(c);
    let mut graph = Declared::default();
    while let Some(line) = lines.next()? {
        let Some((vertex, count)) = line.text.trim().rsplit_once(is_separator) else {
            return fail(line.number, "expected a vertex and the number of lines under it");
        };
        graph.vertex(line.number, vertex.trim().to_owned(), None)?;
        for _ in 0..number(line.number, count)? {
            let line = lines.expect("all the neighbours that are stated")?;
            let text = line.text.trim();
            let data = text.match_indices('{').find(|&(at, _)| text[..at].ends_with(is_separator));
            let end = data.filter(|_| text.ends_with('}')).map_or(text.len(), |(at, _)| at);
            let neighbour = text[..end].trim_end_matches(is_separator);
            graph.edge(line.number, vertex.trim().to_owned(), neighbour.to_owned());
        }
    }
    graph.finish()
}

/// A line `id name` for each vertex, a line `#`, and a line `id id name` for each edge.
pub(super) fn tgf(lines: &mut Lines) -> Result<Graph> {
    let (mut graph, mut vertices, mut edges) = (Declared::default(), false, false);
    while let Some(line) = lines.next_raw()? {
        match line.words()[..] {
            ["#"] if vertices && !edges => edges = true,
            _ if !line.has_content() => {}
            [a, b, ..] if edges => graph.edge(line.number, a.to_owned(), b.to_owned()),
            [id, ..] if !edges => {
                let name = unquoted(line.text.trim()[id.len()..].trim());
                let name = (!name.is_empty()).then(|| name.to_owned());
                graph.vertex(line.number, id.to_owned(), name)?;
                vertices = true;
            }
            _ => return fail(line.number, "expected the two ends of an edge"),
        }
    }
    ensure!(edges, NO_LINE, "there is no line `#` between the vertices and the edges");
    graph.finish()
}

/// For each vertex a line `# vertex`, and then a line `neighbour weight` for each of its edges.
pub(super) fn lgl(lines: &mut Lines) -> Result<Graph> {
    let (mut builder, mut vertex) = (Builder::default(), None);
    while let Some(line) = lines.next_raw()? {
        match (&line.words()[..], vertex) {
            ([], _) => {}
            (["#", name], _) => vertex = Some(builder.vertex(line.number, name)?),
            ([name, weight @ ..], Some(vertex))
                if !name.starts_with('#')
                    && weight.len() < 2
                    && weight.iter().all(|w| is_number(w)) =>
            {
                fields::check_label(line.number, name)?;
                let other = builder.vertex(line.number, name)?;
                if weight.first().map_or(Ok(true), |weight| is_edge(line.number, weight))? {
                    builder.join(line.number, vertex, other)?;
                }
            }
            _ => return fail(line.number, "expected `# vertex`, or a neighbour and its weight"),
        }
    }
    Ok(builder.finish())
}
