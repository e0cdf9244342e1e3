//! What is claimed or dominated before play, by the family's definition or by the user.

use itertools::Itertools;
use mbd_certificate::theorem::Point;
use mbd_core::text::label_list;
use mbd_engine::{Error, Mark, Strip};

use super::document::{Prose, Span, prose};

const KINDS: [(Mark, &str); 3] = [
    (Mark::Dominator, "Dominator has claimed "),
    (Mark::Staller, "Staller has claimed "),
    (Mark::Dominated, "these are dominated: "),
];

/// The sentences that state all marks, and whether any of them says that a vertex is dominated.
pub fn stated(strip: &Strip) -> Result<(Prose, bool), Error> {
    let (mut text, mut is_lacking, data) = (Prose::default(), false, strip.data());
    for (mark, words) in KINDS {
        let (mut ends, mut whole) = (Vec::new(), Vec::new());
        for (point, label) in strip.all_marked(mark) {
            if let Point::Left(x, _) | Point::Right(x, _) = point {
                is_lacking |= u16::from(x) >= data.columns;
            }
            if matches!(point, Point::Row(_)) { &mut whole } else { &mut ends }.push(label);
        }
        text = sentence(text, "Before play, ", words, &ends);
        text = sentence(text, "Before play, in each column $i$, ", words, &whole);
    }
    if is_lacking {
        text = text + "(A label that a short graph lacks is ignored there.) ";
    }
    Ok((text, !data.dominated.is_empty()))
}

fn sentence(mut text: Prose, opening: &str, words: &str, labels: &[String]) -> Prose {
    if labels.is_empty() {
        return text;
    }
    text.0.extend(prose(opening).0);
    let labels = labels.iter().map(|label| label_list([label])).join(", ");
    text + words + Span::Name(labels) + ". "
}
