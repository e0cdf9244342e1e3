//! What is claimed or dominated before play, by the family's definition or by the user.

use itertools::Itertools;
use mbd_core::MAX_VERTICES;
use mbd_core::text::label_list;
use mbd_engine::{Error, Mark, Strip};
use mbd_graphs::Graph;

use super::document::{Prose, Span, prose};

/// A family's own marks lie within so many columns of an end, unless they fill a row.
const END: usize = 2;
const KINDS: [(Mark, &str); 3] = [
    (Mark::Dominator, "Dominator has claimed "),
    (Mark::Staller, "Staller has claimed "),
    (Mark::Dominated, "these are dominated: "),
];

/// The sentences that state all marks, and whether any of them says that a vertex is dominated.
pub fn stated(strip: &Strip) -> Result<(Prose, bool), Error> {
    let lengths = (strip.least()..=MAX_VERTICES as u64).collect_vec();
    let lengths = &lengths[..lengths.partition_point(|&n| strip.spec(n).is_ok())];
    let longest = lengths.last().copied().unwrap_or(strip.least());
    let (graph, places) = (strip.spec(longest)?.build()?, strip.places(longest)?);
    let rows = (0..graph.order()).sorted_by_key(|&v| (places[v].row, places[v].column));
    let rows = rows.collect_vec();
    let rows = rows.chunk_by(|&a, &b| places[a].row == places[b].row).collect_vec();

    let mut text = Prose::default();
    if rows.iter().any(|row| row.len() > 2 * END.min(strip.reach())) {
        let shortest = strip.spec(strip.least())?.build()?;
        let mut is_lacking = false;
        for (mark, words) in KINDS {
            let (mut ends, mut whole) = (Vec::new(), Vec::new());
            for row in &rows {
                let label = |v: usize| &graph.labels()[v][..];
                let marked = row.iter().positions(|v| own(&graph, mark).contains(v)).collect_vec();
                let split = |v| around_number(label(v), label(row[0]));
                if marked.len() == row.len() {
                    let (before, _, after) = split(row[1]);
                    whole.push(format!("{before}i{after}"));
                    continue;
                }
                for place in marked {
                    let v = row[place];
                    if 2 * place < row.len() {
                        is_lacking |= shortest.vertex(label(v)).is_none();
                        ends.push(label(v).to_owned());
                    } else {
                        let (before, number, after) = split(v);
                        ends.push(match longest - number {
                            0 => format!("{before}n{after}"),
                            below => format!("{before}n-{below}{after}"),
                        });
                    }
                }
            }
            ends.extend_from_slice(strip.marked(mark));
            text = sentence(text, "Before play, ", words, &ends);
            text = sentence(text, "Before play, in each column $i$, ", words, &whole);
        }
        if is_lacking {
            text = text + "(A label that a short graph lacks is ignored there.) ";
        }
    } else {
        // No graph within the limit tells the ends apart, and nothing is proved of any other.
        for &n in lengths {
            let graph = strip.spec(n)?.build()?;
            for (mark, words) in KINDS {
                let labels = own(&graph, mark).iter().map(|&v| graph.labels()[v].clone());
                let opening = format!("Before play on $G_{{{n}}}$, ");
                text = sentence(text, &opening, words, &labels.collect_vec());
            }
        }
        for (mark, words) in KINDS {
            text = sentence(text, "Before play, ", words, strip.marked(mark));
        }
    }
    Ok((text, !strip.build(longest)?.dominated().is_empty()))
}

fn own(graph: &Graph, mark: Mark) -> &[usize] {
    match mark {
        Mark::Dominator => graph.dominator(),
        Mark::Staller => graph.staller(),
        Mark::Dominated => graph.dominated(),
    }
}

fn sentence(mut text: Prose, opening: &str, words: &str, labels: &[String]) -> Prose {
    if labels.is_empty() {
        return text;
    }
    text.0.extend(prose(opening).0);
    let labels = labels.iter().unique().map(|label| label_list([label])).join(", ");
    text + words + Span::Name(labels) + ". "
}

/// A label cut at its column's number, which is all that tells it from another of its row.
fn around_number<'a>(label: &'a str, other: &str) -> (&'a str, u64, &'a str) {
    let same = label.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    let before = label[..same].trim_end_matches(|c: char| c.is_ascii_digit());
    let after = label[same..].trim_start_matches(|c: char| c.is_ascii_digit());
    let number = label[before.len()..label.len() - after.len()].parse();
    (before, number.expect("a column is written as a number"), after)
}
