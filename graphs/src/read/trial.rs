//! Texts of bare labels and numbers, which several formats may fit. Each reading has to be borne
//! out by the text, and those that are must agree.

use std::collections::HashSet;

use super::fields::{self, Row, is_number};
use super::lines::{Line, Lines};
use super::recognise::{Hint, Recognised};
use super::{Fault, Format, NO_LINE, adjacency, edges, fail, gather, matrix, read_next, sections};
use crate::Graph;

/// The words that head the sections of many formats.
const KEYWORDS: [&str; 6] = ["nodes", "vertices", "edges", "arcs", "links", "graph"];

/// The formats in which a file's counts or structure confirm that it is meant.
const SELF_CHECKING: [Format; 5] =
    [Format::Metis, Format::Listg, Format::Multiline, Format::Tgf, Format::Lgl];

/// Reads `all` in every way that could be meant, and takes the one graph that results.
pub(super) fn by_trial(all: &[Line], hint: Hint, expression: bool) -> Result<Recognised, Fault> {
    use Format::{AdjacencyList, Csv, EdgeList, HMetis, Matrix, Metis, Printed};
    let fit = |formats: &[Format]| -> Vec<_> {
        let reading = |&format: &Format| Some((format, read_as(format, all, hint).ok()?));
        formats.iter().filter_map(reading).collect()
    };
    let pairs = if is_table(all) { Csv } else { EdgeList };
    let mut others = SELF_CHECKING.to_vec();
    // An extension that says nothing about bare labels is passed over.
    let named = hint.format().filter(|format| {
        SELF_CHECKING.contains(format) && (*format != Metis || opens_with_counts(all))
            || matches!(format, EdgeList | Csv | AdjacencyList | Matrix | HMetis | Format::Dimacs)
    });
    if let Some(format) = named {
        let reading = read_as(format, all, hint);
        let mut fitting = Vec::from_iter(reading.clone().ok().map(|graphs| (format, graphs)));
        if fitting.is_empty() || matches!(format, EdgeList | Csv | AdjacencyList | HMetis) {
            others.extend([AdjacencyList, Matrix]);
            others.retain(|&other| other != format);
            // Against an extension, only a reading with edges counts.
            let rivals = fit(&others).into_iter();
            fitting.extend(rivals.filter(|(_, graphs)| graphs.len() == 1 && graphs[0].size() > 0));
        }
        if fitting.is_empty() {
            return reading.map(|graphs| (format, Some(graphs)));
        }
        return agreed(fitting);
    }
    others.extend([Matrix, AdjacencyList, HMetis]);
    if pairs == Csv && all.iter().filter(|line| line.has_content()).all(has_commas_in_labels) {
        others.insert(0, EdgeList);
    }
    others.insert(0, pairs);
    let first = all.iter().find(|line| line.has_content()).map_or("", |line| line.text.trim());
    // A damaged expression is no list of labels, though labels may be tuples or be quoted.
    let broken = expression && !first.contains("}\t{") && !first.starts_with(['(', '"', '\'']);
    let mut fitting = fit(if broken { &[Matrix] } else { &others });
    if fitting.iter().any(|(format, _)| *format == Format::Lgl) {
        fitting.retain(|(format, graphs)| *format != AdjacencyList || graphs[0].size() > 0);
    }
    if !fitting.is_empty() {
        return agreed(fitting);
    }
    let likeliest = if broken { Printed } else { pairs };
    let Fault { line, cause } =
        read_as(likeliest, all, hint).err().unwrap_or(Fault::new(NO_LINE, ""));
    let title = likeliest.title();
    fail(line, format!("no format fits. As {title}: {cause}. --input-format names the format"))
}

/// The first of some readings, if the others give the same graphs.
fn agreed(mut readings: Vec<(Format, Vec<Graph>)>) -> Result<Recognised, Fault> {
    let (format, graphs) = readings.remove(0);
    let same = |a: &Graph, b: &Graph| {
        a.order() == b.order() && a.edges().eq(b.edges()) && a.hyperedges() == b.hyperedges()
    };
    readings.retain(|(_, other)| {
        other.len() != graphs.len() || !other.iter().zip(&graphs).all(|(a, b)| same(a, b))
    });
    if readings.is_empty() {
        return Ok((format, Some(graphs)));
    }
    readings.insert(0, (format, graphs));
    Err(ambiguous(&readings))
}

/// The refusal of a text that has these different readings.
pub(super) fn ambiguous(readings: &[(Format, Vec<Graph>)]) -> Fault {
    let describe = |(format, graphs): &(Format, Vec<Graph>)| match &graphs[..] {
        [graph] => format!("{} ({})", format.title(), graph.counts()),
        _ => format!("{} ({} graphs)", format.title(), graphs.len()),
    };
    let ways: Vec<_> = readings.iter().map(describe).collect();
    let options: Vec<_> =
        readings.iter().map(|(name, _)| format!("--input-format {name}")).collect();
    let (ways, options) = (ways.join(" and as "), options.join(" or "));
    Fault::new(NO_LINE, format!("it can be read as {ways}; decide with {options}"))
}

/// One reading of the whole text. Unless the hint names the format, it must be positively that.
fn read_as(format: Format, all: &[Line], hint: Hint) -> Result<Vec<Graph>, Fault> {
    let (mut lines, named) = (Lines::held(all), hint.format() == Some(format));
    let graphs = match format {
        Format::AdjacencyList => gather(|| {
            if lines.peek()?.is_none() {
                return Ok(None);
            }
            let (graph, heads) = adjacency::read_with_heads(&mut lines)?;
            check_heads(all, &graph, &heads, named).map(|()| Some(graph))
        }),
        Format::Printed => read_next(format, &mut lines),
        _ => gather(|| Ok(read_next(format, &mut lines)?.pop())),
    }?;
    let Some(graph) = graphs.first() else { return fail(NO_LINE, "there is no graph in it") };
    let edgeless = graphs.iter().all(|graph| graph.size() == 0);
    let doubtful = match format {
        Format::EdgeList => {
            check_hashes(all, graph, true)?;
            check_pairs(all, graph, named).map(|()| false)?
        }
        Format::AdjacencyList => check_hashes(all, graph, false).map(|()| false)?,
        Format::Csv => {
            let hashed = |line: &&Line| line.is_comment() && !line.text.starts_with("# ");
            if let Some(line) = all.iter().find(hashed).filter(|_| !named) {
                return fail(line.number, "this may be a comment or a row");
            } else if !named {
                check_labels(all, graph)?;
            }
            edgeless
        }
        // A star's adjacency list has the labels of a matrix whose zeros are blank.
        Format::Matrix => {
            let is_row =
                |line: &Line| matrix::row(line).is_ok_and(|row| matrix::is_binary(&row.cells));
            edgeless && !all.iter().filter(|line| line.has_content()).all(is_row)
        }
        // A star's edges `1 0`, `2 0` are no degrees or counts.
        Format::Multiline => edgeless && !is_from_networkx(all),
        Format::Listg => edgeless && graphs.len() > 1,
        Format::Lgl => !sections::is_lgl(all),
        // The counts of METIS fit too, with vertices to spare.
        Format::HMetis => {
            !graph.hyperedges().into_iter().flatten().flatten().any(|&v| v + 1 == graph.order())
        }
        _ => false,
    };
    if doubtful && !named {
        return fail(NO_LINE, "nothing in it shows an edge or confirms the format");
    }
    Ok(graphs)
}

/// Refuses what an edge list may hold, but another format explains better.
fn check_pairs(all: &[Line], graph: &Graph, named: bool) -> Result<(), Fault> {
    let (rows, headed) = edges::rows(&mut Lines::held(all))?;
    if headed {
        return Ok(());
    }
    // Where the counts are right, the rival reading is named instead.
    if read_as(Format::Listg, all, Hint::None).is_err()
        && read_as(Format::Metis, all, Hint::None).is_err()
    {
        edges::check_top(&rows)?;
    }
    let mut begun = all.iter().skip_while(|line| !line.has_content());
    if let Some(line) = begun.find(|line| line.text.trim() == "#").filter(|_| !named) {
        return fail(line.number, "a lone `#` may be a comment, or begin the edges of TGF");
    }
    if named {
        return Ok(());
    } else if graph.size() == 0 {
        return fail(rows[0].line, "no line holds two labels");
    }
    check_labels(all, graph)?;
    // A vertex stands alone if it is isolated, or where all vertices are declared.
    let alone: Vec<_> = rows.iter().filter(|row| row.cells.len() == 1).collect();
    let distinct: HashSet<_> = alone.iter().map(|row| &row.cells).collect();
    let has_edges =
        |row: &&&Row| graph.vertex(&row.cells[0]).is_some_and(|v| !graph.neighbours(v).is_empty());
    let needless = alone.iter().find(has_edges).filter(|_| distinct.len() < graph.order());
    if let Some(row) = needless.or(alone.last().filter(|_| distinct.len() < alone.len())) {
        return fail(row.line, "an end may be missing, or the lines may list neighbours");
    }
    let is_label = |cell: &String| cell.parse::<i64>().is_ok() || graph.vertex(cell).is_some();
    let mut wide = rows.iter().filter(|row| row.cells.len() > 2).peekable();
    if let Some(line) = wide.peek().map(|row| row.line)
        && wide.all(|row| row.cells[2..].iter().all(is_label))
    {
        return fail(line, "the third number may be a weight or a vertex");
    }
    Ok(())
}

/// Refuses the labels that are likelier an unknown format's keywords, syntax or edges.
pub(super) fn check_labels(all: &[Line], graph: &Graph) -> Result<(), Fault> {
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

/// Refuses an adjacency list whose lines may be something else. networkx gives each vertex one.
fn check_heads(all: &[Line], graph: &Graph, heads: &[String], named: bool) -> Result<(), Fault> {
    let mut distinct: Vec<_> = heads.iter().collect();
    distinct.sort_unstable();
    distinct.dedup();
    let mut content = all.iter().filter(|line| line.has_content());
    let colons = content.next().is_some_and(|line| line.words()[0].ends_with(':'));
    let complete = distinct.len() == heads.len() && heads.len() == graph.order();
    if named {
        // Only edges with weights give a vertex several lines of three.
        let weighted = !colons && !complete && content.all(|line| line.words().len() == 3);
        if weighted && distinct.len() < heads.len() {
            return fail(NO_LINE, "these may be edges with weights; --input-format decides");
        }
        // Pairs that are no complete list are edges, and may have a header.
        if !colons
            && !complete
            && let Ok((rows, headed)) = edges::rows(&mut Lines::held(all))
        {
            if headed {
                return fail(
                    NO_LINE,
                    "these are edges under a header; use --input-format edgelist",
                );
            } else if rows.iter().all(|row| row.cells.len() == 2) {
                edges::check_top(&rows)?;
            }
        }
        return Ok(());
    }
    check_labels(all, graph)?;
    let sound = (complete || colons)
        && (graph.size() > 0
            || colons
            || is_from_networkx(all)
            || heads.iter().all(|h| is_number(h)));
    if sound { Ok(()) } else { fail(NO_LINE, "some vertex has no line of its own, or two") }
}

/// Refuses a comment that may be a part of the graph, with a label such as `#one`.
pub(super) fn check_hashes(all: &[Line], graph: &Graph, pairs: bool) -> Result<(), Fault> {
    let is_vertex = |word: &&str| graph.vertex(word).is_some();
    for line in &all[usize::from(is_from_networkx(all))..] {
        let mut words = line.words();
        words.truncate(words.iter().position(|word| word.starts_with('{')).unwrap_or(words.len()));
        let Some(at) = words.iter().position(|word| word.starts_with(['#', '%'])) else { continue };
        let tag = &words[at][1..];
        let doubtful = match at {
            _ if !tag.starts_with(char::is_alphanumeric) => false,
            // `#3 4` is an edge that was struck out.
            0 => {
                (words.len() == 2 || !pairs && words.len() > 2)
                    && words[1..].iter().all(|word| is_vertex(word) || word.starts_with('#'))
                    && !is_vertex(&tag)
                    && !is_number(tag)
            }
            _ => {
                line.has_content()
                    && words[at].starts_with('#')
                    && (at == 1 || !pairs)
                    && !line.text.contains(['"', '\''])
            }
        };
        if doubtful {
            let cause = "may be a label or begin a comment; quote the label, or write `# ` before a comment";
            return fail(line.number, format!("`{:.40}` {cause}", words[at]));
        }
    }
    Ok(())
}

/// networkx begins its adjacency lists with the command line and the time.
fn is_from_networkx(all: &[Line]) -> bool {
    matches!(all, [first, second, ..] if first.is_comment() && second.text.starts_with("# GMT"))
}

/// Whether the first line has numbers that no later one exceeds, as METIS's counts do.
fn opens_with_counts(all: &[Line]) -> bool {
    let mut rows = all.iter().filter(|line| line.has_content()).map(|line| line.numbers().ok());
    let Some(&[order, _, ..]) = rows.next().flatten().as_deref() else { return false };
    rows.all(|row| row.is_some_and(|row| row.iter().all(|&vertex| vertex <= order)))
}

/// Whether commas, semicolons or bars part most lines, which hold none of Python's brackets.
pub(super) fn is_table(all: &[Line]) -> bool {
    let content = || all.iter().filter(|line| line.has_content());
    let parted = |line: &&Line| fields::split(&line.text, |c| ",;|".contains(c)).len() > 1;
    let python = |line: &Line| line.text.contains(['{', '\t']) || line.text.starts_with('(');
    2 * content().filter(parted).count() > content().count() && !content().any(python)
}

/// As in `0,0 0,1`.
fn has_commas_in_labels(line: &Line) -> bool {
    line.words().iter().take(2).filter(|word| word.trim_matches(',').contains(',')).count() == 2
}
