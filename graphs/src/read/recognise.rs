//! Which format a text is in. A document names itself, and some lists show theirs in a few lines.
//! The rest are bare labels and numbers: these go to `trial`.

use std::path::Path;

use super::fields::is_number;
use super::lines::{Line, Lines};
use super::signature::{self, is_graph6};
use super::trial::by_trial;
use super::{Fault, Format, NO_LINE, fail, json, positional, printed};
use crate::Graph;

/// What is known about the format beforehand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hint {
    None,
    /// It chooses among the readings that fit.
    Extension(Format),
    /// The user's word.
    Stated(Format),
}

impl Hint {
    pub fn of_name(name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let extension = Path::new(name.strip_suffix(".gz").unwrap_or(&name)).extension();
        let format = extension.and_then(|extension| match extension.to_str()? {
            // PACE's hypergraphs have it too, but their `p` line shows them.
            "hgr" => Some(Format::HMetis),
            other => other.parse().ok(),
        });
        format.map_or(Self::None, Self::Extension)
    }

    pub fn format(self) -> Option<Format> {
        match self {
            Self::None => None,
            Self::Extension(format) | Self::Stated(format) => Some(format),
        }
    }

    /// Adds the format to a fault, where it is not the one that the user named.
    pub fn explain(self, format: Format, fault: Fault) -> Fault {
        if self.format() == Some(format) {
            return fault;
        }
        Fault { cause: format!("{} (read as {})", fault.cause, format.title()), ..fault }
    }
}

/// The format, and the graphs if it took reading them to tell.
pub(super) type Recognised = (Format, Option<Vec<Graph>>);

pub(super) fn recognise(lines: &mut Lines, hint: Hint) -> Result<Recognised, Fault> {
    use Format::{
        AdjacencyList, Csv, Dimacs, EdgeList, Graph6, Lgl, Matrix, Positional, Printed, Tgf,
    };
    let hinted = hint.format();
    let first = match lines.peek() {
        Err(fault) if fault.line == NO_LINE => return Err(fault),
        Ok(Some(line)) => line.clone(),
        Ok(None) if matches!(hinted, Some(Csv | Lgl)) => return Ok((hinted.unwrap_or(Csv), None)),
        Ok(None) => {
            let numbered = |line: &Line| matches!(line.words()[..], ["#", name] if is_number(name));
            let edgeless = lines.remaining()?.iter().filter(|line| line.is_comment()).map(numbered);
            return Ok((if edgeless.min() == Some(true) { Lgl } else { Graph6 }, None));
        }
        // The reader of graph6 reports what is wrong, and a census goes on past a bad line.
        Err(_) => return Ok((Graph6, None)),
    };
    // A stream of graph6 is not kept waiting for its second line.
    let labels_expected = matches!(hinted, Some(EdgeList | AdjacencyList | Csv | Lgl | Tgf));
    let stated = matches!(hint, Hint::Stated(_));
    let is_game = positional::opens(lines, hinted == Some(Positional));
    let is_stream = !stated && !labels_expected && !is_game && is_graph6(&first);
    if hint == Hint::Stated(Graph6) || is_stream {
        return Ok((Graph6, None));
    }
    let document = if is_game { Some(Positional) } else { signature::of_document(lines, &first)? };
    if let Some(format) = document {
        return match hint {
            Hint::Stated(other) if other != format => {
                fail(first.number, format!("this is {}, not {}", format.title(), other.title()))
            }
            _ => Ok((format, None)),
        };
    }
    let sample = signature::sample(lines);
    if !stated && 2 * sample.iter().filter(|line| is_graph6(line)).count() > sample.len() {
        return Ok((Graph6, None));
    }
    let shape = hinted.filter(|format| matches!(format, EdgeList | AdjacencyList | Matrix));
    let expression = printed::opens(&first.text) && (!stated || shape.is_some());
    if expression {
        let text = lines.joined()?;
        if json::opens(&text) {
            return Ok((Format::Json, None));
        } else if printed::parses(&text) {
            let graphs = printed::read(&text, shape).map_err(|fault| hint.explain(Printed, fault));
            return Ok((Printed, Some(graphs?)));
        }
    }
    match hint {
        // PACE and hMETIS both call their hypergraphs `hgr`.
        Hint::Stated(Dimacs) if first.numbers().is_ok() => return Ok((Format::HMetis, None)),
        Hint::Stated(format) => return Ok((format, None)),
        _ => {}
    }
    if let Some(format) = signature::of_list(lines, &sample)? {
        return Ok((format, None));
    }
    let damaged_graph6 = hinted == Some(Graph6) || !labels_expected && sample.iter().any(is_graph6);
    if damaged_graph6 && mostly_single(&sample) {
        return Ok((Graph6, None));
    }
    if hinted == Some(Format::HMetis) {
        lines.make_room_for_sets();
    }
    let all = lines.remaining()?;
    match by_trial(all, hint, expression) {
        Ok(found) => Ok(found),
        Err(_) if hinted == Some(Graph6) => Ok((Graph6, None)),
        Err(_) if hinted.is_none() && !expression && looks_like_graph6(&sample) => {
            Ok((Graph6, None))
        }
        Err(fault) => Err(fault),
    }
}

fn mostly_single(sample: &[Line]) -> bool {
    2 * sample.iter().filter(|line| line.words().len() == 1).count() >= sample.len()
}

fn looks_like_graph6(sample: &[Line]) -> bool {
    let in_range = |line: &Line| line.text.trim().bytes().all(|byte| (b'?'..=b'~').contains(&byte));
    sample.iter().all(in_range)
}
