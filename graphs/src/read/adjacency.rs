//! Adjacency lists: networkx's `v a b`, and the `v: a b` of House of Graphs and `listg`.

use itertools::Itertools;

use super::builder::Builder;
use super::fields::{self, Row, inside};
use super::lines::{Line, Lines};
use super::{NO_LINE, Reading, Result, comments, directed, fail, header};
use crate::Graph;

/// Reads one graph. With colons, the next graph begins where the first vertex has a line again.
pub(super) fn read(lines: &mut Lines) -> Result<Graph> {
    let is_bare = lines
        .peek()?
        .is_some_and(|line| head(&line.text).is_none() && !fields::is_title(&line.text));
    let all = if is_bare { lines.remaining()?.to_vec() } else { Vec::new() };
    let (graph, heads) = lists(lines)?;
    check_bare(&all, &graph, &heads).map(|()| graph)
}

/// Refuses lines without colons that may be something else than a vertex and its neighbours.
fn check_bare(all: &[Line], graph: &Graph, heads: &[String]) -> Result<()> {
    comments::check_hashes(all, graph, false)?;
    let content = all.iter().filter(|line| line.has_content());
    let rows: Vec<Row> = content.map(|line| fields::row(line.number, &line.text)).try_collect()?;
    if rows.is_empty() || comments::is_from_networkx(all) {
        return Ok(());
    }
    comments::check_claims(all.iter().take_while(|line| !line.has_content()), graph, usize::MAX)?;
    let (top, rest) = (&rows[0], rows.len() - 1);
    // Where each vertex has one line, the first is no header.
    let is_complete = heads.len() == graph.order() && heads.iter().all_unique();
    let counts = |cell: &String| rest > 1 && *cell == rest.to_string();
    let is_top = top.cells.len() == 1 && counts(&top.cells[0])
        || !is_complete && top.cells.len() <= 2 && top.cells.iter().any(counts)
        || !is_complete && header::end_columns(top).is_some();
    let cause = if is_top {
        "this may be a header, count the vertices or edges, or be a list"
    } else if !heads.iter().all_unique() && rows.iter().any(|row| row.cells.len() > 2) {
        "a vertex has two lines, so these may be edges with weights, or lists without their vertex"
    } else {
        return Ok(());
    };
    if Reading::current().format.is_some() {
        return Ok(());
    }
    fail(top.line, format!("{cause}; decide with --input-format adjlist, edgelist or metis"))
}

/// The graph, and the label that opens each line.
fn lists(lines: &mut Lines) -> Result<(Graph, Vec<String>)> {
    lines.next_if(fields::is_title)?;
    let first = lines.peek()?.and_then(|line| Some(head(&line.text)?.0.to_owned()));
    let mut builder = Builder::default();
    let mut heads: Vec<String> = Vec::new();
    let goes_on = |text: &str, begun: bool| {
        let again = first.is_some() && head(text).map(|(name, _)| name) == first.as_deref();
        !(fields::is_title(text) || begun && again)
    };
    while let Some(line) = lines.next_if(|text| goes_on(text, !heads.is_empty()))? {
        let labels = |text: &str| {
            let text = text.trim().trim_end_matches([',', ';']);
            let list = inside(text, '[', ']').filter(|_| first.is_some()).unwrap_or(text);
            // A colon is followed by a list, so even its bare commas separate.
            let spaced = fields::split(list, |c| c == ',' && first.is_some()).join(" ");
            fields::row(line.number, &spaced).map(|row| row.cells)
        };
        let mut cells = match (&first, head(&line.text)) {
            (None, _) => labels(&line.text)?,
            (Some(_), Some((name, list))) => {
                let mut name = labels(name)?;
                ensure!(name.len() == 1, line.number, "expected one label before the colon");
                name.extend(labels(list)?);
                name
            }
            // `listg` wraps a long list, and indents the rest.
            (Some(_), None) if line.text.starts_with("  ") => {
                heads.pop().into_iter().chain(labels(&line.text)?).collect()
            }
            (Some(_), None) => return fail(line.number, "expected `vertex: neighbours`"),
        }
        .into_iter();
        let Some(name) = cells.next() else { continue };
        fields::check_label(line.number, &name)?;
        builder.vertex(line.number, &name)?;
        for neighbour in cells {
            if neighbour == "->" {
                directed(line.number, "this is an arc")?;
                continue;
            } else if neighbour.starts_with('{') || neighbour.ends_with(':') || neighbour == "--" {
                return fail(line.number, format!("expected a neighbour, not `{neighbour:.40}`"));
            }
            fields::check_label(line.number, &neighbour)?;
            builder.edge(line.number, &name, &neighbour)?;
        }
        heads.push(name);
    }
    let graph = builder.finish();
    let joined = |label: &&String| {
        label.contains([':', '|', '/', '-', '>']) && !label.starts_with(['(', '-'])
    };
    if let Some(label) = heads.iter().find(joined).filter(|_| graph.size() == 0) {
        let cause = "may be one label or several; separate labels by spaces, tabs or commas";
        return fail(NO_LINE, format!("`{label:.40}` {cause}"));
    }
    Ok((graph, heads))
}

/// What stands before and after a line's colon.
pub(super) fn head(text: &str) -> Option<(&str, &str)> {
    let (name, list) = text.split_once(':')?;
    // In networkx's lists a colon is a part of a label, as in `a:1 a:2`.
    let in_label = list.contains(':') && !list.starts_with(char::is_whitespace);
    (!in_label && !name.contains('#')).then(|| (name.trim(), list))
}
