//! The comments and titles of a list, which are dropped only if the graph loses nothing by it.

use super::fields::{is_missing, is_number};
use super::lines::Line;
use super::{Result, directed, fail};
use crate::Graph;

/// Holds a graph to what its list's titles and comments say of it, as SNAP's and KONECT's do. `listed`
/// is the number of edges in the list, with those that are repeated.
pub(super) fn check_claims<'a>(
    notes: impl Iterator<Item = &'a Line>,
    graph: &Graph,
    listed: usize,
) -> Result<()> {
    let mut is_konect = false;
    for line in notes {
        let text = line.text.to_lowercase().replace(" =", "=").replace(" n=", " nodes ");
        let words = text.split(|c: char| !c.is_alphanumeric());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let (mut order, mut size) = stated(&words);
        match words[..] {
            ["directed", "graph", ..] | ["asym", _] => {
                directed(line.number, "this calls the graph directed")?;
            }
            ["bip", _] if text.starts_with('%') => {
                return fail(line.number, "the two sides share their numbers; label them apart");
            }
            [m, n, _] if is_konect => (order, size) = (n.parse().ok(), m.parse().ok()),
            [n, m] if m.parse() == Ok(listed) && line.number == 1 => order = n.parse().ok(),
            _ => {}
        }
        is_konect = matches!(words[..], ["sym" | "asym", _]);
        if let Some(order) = order.filter(|&order| order > graph.order()) {
            let cause = format!("{order} vertices are stated, but {} follow", graph.order());
            let way = "give each isolated vertex a line of its own, or remove this line";
            return fail(line.number, format!("{cause}; {way}"));
        } else if let Some(size) = size.filter(|&size| size > listed) {
            let cause = format!("{size} edges are stated, but {listed} follow");
            return fail(line.number, format!("{cause}; remove this line if none is missing"));
        }
    }
    Ok(())
}

/// The order and the size in words such as `nodes 7 edges 5` or `7 vertices and 5 edges`.
fn stated(words: &[&str]) -> (Option<usize>, Option<usize>) {
    let place = |names: &[&str]| words.iter().position(|word| names.contains(word));
    let (order, size) = (place(&["nodes", "vertices", "order"]), place(&["edges"]));
    let number = |at: usize| words.get(at)?.parse::<usize>().ok();
    let last = order.max(size).unwrap_or_default();
    let step = if number(last + 1).is_some() { 1 } else { -1 };
    let beside = |at: Option<usize>| number(at?.checked_add_signed(step)?);
    (beside(order), beside(size))
}

/// Refuses a comment that may be a part of the graph, with a label such as `#one`.
pub(super) fn check_hashes(all: &[Line], graph: &Graph, pairs: bool) -> Result<()> {
    let is_vertex = |word: &&str| graph.vertex(word).is_some();
    for line in &all[usize::from(is_from_networkx(all))..] {
        let mut words = line.words();
        words.truncate(words.iter().position(|word| word.starts_with('{')).unwrap_or(words.len()));
        let Some(at) = words.iter().position(|word| word.starts_with(['#', '%'])) else { continue };
        let tag = &words[at][1..];
        let doubtful = match at {
            _ if !tag.starts_with(char::is_alphanumeric) => false,
            0 if is_missing(words[0]) => true,
            // `#3 4` is an edge that was struck out.
            0 => {
                let weighted = pairs && words.len() == 3 && is_number(words[2]);
                let ends = &words[1..words.len() - usize::from(weighted)];
                (ends.len() == 1 || !pairs && ends.len() > 1)
                    && ends.iter().all(|word| is_vertex(word) || word.starts_with('#'))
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
pub(super) fn is_from_networkx(all: &[Line]) -> bool {
    matches!(all, [first, second, ..] if first.is_comment() && second.text.starts_with("# GMT"))
}
