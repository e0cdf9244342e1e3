//! The formats that a text's first lines leave no doubt about.

use super::fields::{self, is_number};
use super::lines::{Line, Lines};
use super::{Format, Result, adjacency, comments, dimacs, dot, fail, gml, listg, matrix, plantri};
use crate::graph6::{Decoder, Parsed};

/// How many lines with content are looked at.
const SAMPLE: usize = 20;

/// Formats that are known and not read: how they open, in lower case, and what to say.
const REFUSED: [(&str, &str); 8] = [
    ("leda.graph", "LEDA's format, which is not read; save the graph as GraphML"),
    ("dl n", "UCINET's DL, which is not read; save the graph in Pajek's format"),
    ("dl, n", "UCINET's DL, which is not read; save the graph in Pajek's format"),
    ("nodedef>", "GDF, which is not read; save the graph as GEXF"),
    ("*node data", "VNA, which is not read; save the graph as GEXF"),
    ("(tlp ", "Tulip's format, which is not read; save the graph as GML"),
    ("igraph u", "igraph's summary, which is not read; use write_graphml"),
    ("igraph d", "igraph's summary, which is not read; use write_graphml"),
];

/// The first lines with content.
pub(super) fn sample(lines: &mut Lines) -> Vec<Line> {
    let (mut sample, mut from) = (Vec::new(), 0);
    // A fault is met again by whoever reads that far.
    while sample.len() < SAMPLE
        && let Ok(Some((index, line))) = lines.content(from)
    {
        sample.push(line.clone());
        from = index + 1;
    }
    sample
}

pub(super) fn is_graph6(line: &Line) -> bool {
    let text = line.text.trim();
    match Decoder::default().decode(text.as_bytes()) {
        Ok(parsed) => parsed == Parsed::Graph || text.starts_with('>'),
        // These marks open nothing else, unless a space follows.
        Err(_) => {
            text.starts_with(">>")
                || text.starts_with([':', ';', '&', '~'])
                    && text.bytes().skip(1).all(|byte| (b'?'..=b'~').contains(&byte))
        }
    }
}

/// The format of a document that names itself, as no list of labels does.
pub(super) fn of_document(lines: &mut Lines, first: &Line) -> Result<Option<Format>> {
    let lower = first.text.trim().to_lowercase();
    let opens = |starts: &[&str]| starts.iter().any(|start| lower.starts_with(start));
    let described = lower.ends_with(" vertices") && lower.contains("graph on ")
        || lower.contains("graph ") && lower.contains(" nodes and ") && lower.ends_with(" edges")
        || lower.starts_with("graph[<")
        || lower.starts_with("graph ") && lower.contains(" vertices and ");
    ensure!(!described, first.number, "this describes a graph, but does not list its edges");
    let spelt_out = if lower == "dl" { "dl n" } else { &lower };
    let refused = REFUSED.iter().find(|(start, _)| spelt_out.starts_with(start));
    if let Some((_, what)) = refused {
        return fail(first.number, format!("this is {what}"));
    }
    let mut index = 0;
    while let Some(line) = lines.raw(index)?.filter(|line| !line.has_content()) {
        if super::market::is_banner(&line.text) {
            return Ok(Some(Format::MatrixMarket));
        }
        index += 1;
    }
    if opens(&["*vertices", "*network"]) {
        return Ok(Some(Format::Pajek));
    } else if opens(&["<?xml", "<!", "<graphml", "<gexf", "<gxl"]) {
        let text = lines.joined()?;
        let roots = [("<graphml", Format::GraphMl), ("<gexf", Format::Gexf), ("<gxl", Format::Gxl)];
        let root = roots.iter().filter_map(|&(tag, format)| Some((text.find(tag)?, format)));
        return Ok(Some(root.min_by_key(|root| root.0).map_or(Format::GraphMl, |root| root.1)));
    } else if opens(&["graph", "digraph", "strict", "/*", "//", "creator", "version", "comment"])
        && !fields::is_title(&first.text)
    {
        let text = lines.joined()?;
        if dot::opens(&text) {
            return Ok(Some(Format::Dot));
        } else if gml::opens(&text) {
            return Ok(Some(Format::Gml));
        }
    }
    let assigned = first.text.split_once(":=").map(|(_, value)| value.trim_start());
    let algebra =
        |value: &str| ["Graph<", "Matrix(", "[", "rec("].iter().any(|s| value.starts_with(s));
    Ok(assigned.is_some_and(algebra).then_some(Format::Algebra))
}

/// The format of a list that names itself.
pub(super) fn of_list(lines: &mut Lines, sample: &[Line]) -> Result<Option<Format>> {
    let mut from = 0;
    while let Some((index, line)) = lines.content(from)? {
        if dimacs::is_problem(&line.text) {
            return Ok(Some(Format::Dimacs));
        } else if !line.text.trim_start().starts_with('c') {
            break;
        }
        from = index + 1;
    }
    Ok(listg::is_signed(sample).then_some(Format::Listg))
}

/// The format of a list whose first lines can be nothing else. It is read without seeing its end.
pub(super) fn of_form(lines: &mut Lines, sample: &[Line]) -> Result<Option<Format>> {
    let (first, words) = (&sample[0], sample[0].words());
    let colons = (words[0].ends_with(':') || words.get(1) == Some(&":"))
        && adjacency::head(&first.text).is_some_and(|(name, _)| is_number(name));
    Ok(if plantri::is_ascii(first) {
        Some(Format::Plantri)
    } else if listg::opens(sample) {
        Some(Format::Listg)
    } else if is_multiline(lines, sample)? {
        Some(Format::Multiline)
    } else if colons || is_from_networkx(lines)? {
        Some(Format::AdjacencyList)
    } else if opens_matrix(sample) {
        Some(Format::Matrix)
    } else {
        // A census goes on past a first line that is damaged.
        let sound = sample.iter().filter(|line| is_graph6(line)).count();
        (2 * sound >= sample.len()).then_some(Format::Graph6)
    })
}

fn is_from_networkx(lines: &mut Lines) -> Result<bool> {
    let top = [lines.raw(0)?.cloned(), lines.raw(1)?.cloned()];
    Ok(comments::is_from_networkx(&Vec::from_iter(top.into_iter().flatten())))
}

/// Whether a count is followed by one label and an edge's data, which only networkx writes. It
/// lists each edge once, so its last vertex has the count 0, and in a plain list stands alone.
pub(super) fn is_multiline(lines: &mut Lines, sample: &[Line]) -> Result<bool> {
    let is_bare = |line: &Line| matches!(line.words()[..], [_, "0"]);
    if is_from_networkx(lines)? && lines.remaining()?.last().is_some_and(is_bare) {
        return Ok(true);
    }
    let is_data = |line: &Line| {
        let pieces = fields::split(&line.text, char::is_whitespace);
        matches!(pieces[..], [_, data] if fields::is_data(data))
    };
    Ok(sample[0].words().pop().is_some_and(is_number) && sample.iter().any(is_data))
}

/// Rows of zeros and ones that are too wide for edges, or written as one word.
fn opens_matrix(sample: &[Line]) -> bool {
    let cells = |line: &Line| matrix::row(line).ok().filter(|_| !line.text.contains([',', ';']));
    // Below a line of labels, a row may open with its own.
    let is_row = |line: &Line, skipped: usize| {
        cells(line).is_some_and(|row| {
            row.cells.len() > 2 + skipped && matrix::is_binary(&row.cells[skipped..])
        })
    };
    let starts_with_zero = sample[0].text.trim_start_matches(['[', ' ', '\t']).starts_with('0');
    let below = |skipped| sample[1..].iter().take(2).all(|line| is_row(line, skipped));
    sample.len() > 2
        && (starts_with_zero && is_row(&sample[0], 0) && below(0)
            || sample[0].words().len() > 2 && below(1))
}
