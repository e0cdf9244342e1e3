//! Which format a text is in: the user's word decides, else a signature, else the extension. Where
//! the name tells nothing, the content may, if it has a form that can be nothing else.

use std::collections::HashSet;
use std::path::Path;

use super::fields::{self, is_number};
use super::lines::{Line, Lines};
use super::signature::{self, is_graph6};
use super::{
    Fault, Format, NO_LINE, Reading, Result, edges, fail, json, positional, printed, read_next,
};
use crate::Graph;

/// The words that head the sections of many formats.
const KEYWORDS: [&str; 6] = ["nodes", "vertices", "edges", "arcs", "links", "graph"];

/// A name's extension, in lower case, unless it has none or `txt`. `gz` is passed over.
pub(super) fn extension(name: &str) -> Option<String> {
    let name = name.to_ascii_lowercase();
    let extension = Path::new(name.strip_suffix(".gz").unwrap_or(&name)).extension()?.to_str()?;
    (extension != "txt").then(|| extension.to_owned())
}

/// The format that the user or the extension names.
pub(super) fn named(name: &str) -> Option<Format> {
    Reading::current().format.or_else(|| extension(name)?.parse().ok())
}

pub(super) fn recognise(lines: &mut Lines, name: &str) -> Result<Format> {
    use Format::{AdjacencyList, Dimacs, EdgeList, Graph6, HMetis, Matrix, Multiline, Positional};
    let (stated, named) = (Reading::current().format, named(name));
    let first = match lines.peek() {
        Ok(Some(line)) => line.clone(),
        Err(fault) if fault.line == NO_LINE => return Err(fault),
        Ok(None) if named.is_none() => {
            let is_vertex = |line: &&Line| matches!(line.words()[..], ["#", _]);
            return lines.remaining()?.iter().find(is_vertex).map_or(Ok(Graph6), |line| {
                fail(line.number, "this is a comment, or with --input-format lgl a vertex")
            });
        }
        // The reader reports what is wrong, and a census of graph6 goes on past a bad line.
        _ => return Ok(named.unwrap_or(Graph6)),
    };
    let is_game = positional::opens(lines, named == Some(Positional));
    // A stream of graph6 is not kept waiting for its second line.
    let may_be_graph6 = named.is_none_or(|format| format == Graph6) || first.text.starts_with(">>");
    if stated == Some(Graph6) || stated.is_none() && may_be_graph6 && !is_game && is_graph6(&first)
    {
        return Ok(Graph6);
    }
    let signed = if is_game { Some(Positional) } else { signature::of_document(lines, &first)? };
    match (stated, signed) {
        (Some(stated), Some(signed)) if stated != signed => {
            let cause = format!("this is {}, not {}", signed.title(), stated.title());
            return fail(first.number, cause);
        }
        (_, Some(signed)) => return Ok(signed),
        _ => {}
    }
    // Edges, neighbours and matrices may be printed, and then the name says which a list holds.
    if matches!(named, None | Some(EdgeList | AdjacencyList | Matrix))
        && printed::opens(&first.text)
    {
        let text = lines.joined()?;
        if json::opens(&text) {
            return Ok(Format::Json);
        } else if printed::parses(&text) {
            return Ok(Format::Printed);
        }
    }
    let sample = signature::sample(lines);
    let signed = if stated.is_none() { signature::of_list(lines, &sample)? } else { None };
    // PACE and hMETIS both call their hypergraphs `hgr`, and networkx has one name for two lists.
    let is_hgr = stated.is_some() || extension(name).is_some_and(|extension| extension == "hgr");
    match (signed.or(named), extension(name)) {
        (Some(Dimacs), _) if is_hgr && first.numbers().is_ok() => Ok(HMetis),
        (Some(AdjacencyList), _) if signature::is_multiline(lines, &sample)? => Ok(Multiline),
        (Some(format), _) => Ok(format),
        (None, None) => by_content(lines, &sample),
        (None, Some(extension)) => {
            let likely = by_content(lines, &sample).map(|format| format.to_string());
            let likely = likely.unwrap_or_else(|_| likely_formats(&sample).to_owned());
            let cause = format!("the extension `.{extension:.20}` names no format");
            fail(NO_LINE, format!("{cause}; name one with --input-format, such as {likely}"))
        }
    }
}

/// The format of a text that has neither a signature nor an extension.
fn by_content(lines: &mut Lines, sample: &[Line]) -> Result<Format> {
    if let Some(format) = signature::of_form(lines, sample)? {
        return Ok(format);
    }
    let (all, first) = (lines.remaining()?, sample[0].text.trim());
    // A damaged expression is no list of labels, though labels may be tuples or be quoted.
    if printed::opens(first) && !first.contains("}\t{") && !first.starts_with(['(', '"', '\'']) {
        return Ok(Format::Printed);
    }
    // The reader of graph6 says what is wrong with lines that have only its characters.
    if sample.iter().all(|line| line.text.trim().bytes().all(|byte| (b'?'..=b'~').contains(&byte)))
    {
        return Ok(Format::Graph6);
    }
    let format = match sample[0].words()[0].ends_with(':') {
        true => Format::AdjacencyList,
        false if is_table(all) => Format::Csv,
        false => Format::EdgeList,
    };
    check_plain(format, all).map(|()| format).map_err(|Fault { line, cause }| {
        let (title, likely) = (format.title(), likely_formats(sample));
        let way = format!("--input-format names the format, such as {likely}");
        Fault::new(line, format!("its format is not certain. As {title}: {cause}. {way}"))
    })
}

fn likely_formats(sample: &[Line]) -> &'static str {
    if sample.iter().all(|line| line.numbers().is_ok()) {
        "edgelist, adjlist, matrix, metis, hmetis or listg"
    } else {
        "edgelist, csv, adjlist, matrix, tgf or lgl"
    }
}

/// Refuses what a list may hold, but another format would explain too.
fn check_plain(format: Format, all: &[Line]) -> Result<()> {
    let mut begun = all.iter().skip_while(|line| !line.has_content());
    if let Some(line) = begun.find(|line| line.text.trim() == "#") {
        return fail(line.number, "a lone `#` may be a comment, or begin the edges of TGF");
    }
    if let [top, below, ..] = all
        && matches!(top.words()[..], [order, "0"] if is_number(order))
        && below.text.trim().is_empty()
    {
        return fail(top.number, "this may be an edge, or listg's counts of a graph without edges");
    }
    let graph = read_next(format, None, &mut Lines::held(all))?.remove(0);
    check_labels(all, &graph)?;
    if format == Format::AdjacencyList {
        return Ok(());
    } else if graph.size() == 0 {
        return fail(NO_LINE, "no line holds an edge");
    } else if format == Format::Csv {
        let hashed = all.iter().find(|line| line.is_comment() && !line.text.starts_with("# "));
        return hashed.map_or(Ok(()), |line| fail(line.number, "this may be a comment or a row"));
    }
    let rows = edges::split(&mut Lines::held(all))?;
    // In LGL a comment is a vertex, and the second number below it a weight.
    let is_head = |name: &str| {
        is_number(name)
            || graph.vertex(name).is_some()
            || rows.iter().all(|row| !is_number(&row.cells[0]))
                && rows.iter().all(|row| row.cells.get(1).is_none_or(|cell| is_number(cell)))
    };
    if matches!(all[0].words()[..], ["#", name] if is_head(name))
        && read_next(Format::Lgl, None, &mut Lines::held(all)).is_ok()
    {
        return fail(all[0].number, "this may be a comment, or a vertex of LGL");
    }
    // A vertex stands alone if it is isolated, or where all vertices are declared.
    let alone: Vec<_> = rows.iter().filter(|row| row.cells.len() == 1).collect();
    let distinct: HashSet<_> = alone.iter().map(|row| &row.cells).collect();
    let has_edges =
        |label: &str| graph.vertex(label).is_some_and(|v| !graph.neighbours(v).is_empty());
    let needless =
        alone.iter().find(|row| distinct.len() < graph.order() && has_edges(&row.cells[0]));
    if let Some(row) = needless.or(alone.last().filter(|_| distinct.len() < alone.len())) {
        return fail(row.line, "an end may be missing, or the lines may list neighbours");
    }
    edges::check_third(&rows)
}

/// Refuses the labels that are likelier an unknown format's keywords, syntax or edges.
pub(super) fn check_labels(all: &[Line], graph: &Graph) -> Result<()> {
    let is_edge = |label: &str| {
        ["--", "->", "<-"].iter().any(|sign| label.contains(sign))
            || label.contains(' ') && label.split_whitespace().all(is_number)
    };
    let is_syntax = |label: &str| {
        !label.contains(char::is_alphanumeric)
            || label.ends_with(':')
            || label.contains('=')
            || KEYWORDS.contains(&label.to_lowercase().as_str())
    };
    let Some(label) = graph.labels().iter().find(|label| is_edge(label) || is_syntax(label)) else {
        return Ok(());
    };
    let line = all.iter().find(|line| line.has_content() && line.text.contains(label));
    let cause =
        if is_edge(label) { "may be a label or an edge" } else { "does not look like a label" };
    fail(line.map_or(NO_LINE, |line| line.number), format!("`{label:.40}` {cause}"))
}

/// Whether commas, semicolons or bars part most lines, which hold none of Python's brackets.
pub(super) fn is_table(all: &[Line]) -> bool {
    let content = || all.iter().filter(|line| line.has_content());
    let parted = |line: &&Line| fields::split(&line.text, |c| ",;|".contains(c)).len() > 1;
    let python = |line: &Line| line.text.contains(['{', '\t']) || line.text.starts_with('(');
    2 * content().filter(parted).count() > content().count() && !content().any(python)
}
