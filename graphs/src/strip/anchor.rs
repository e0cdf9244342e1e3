//! Labels that name a vertex for every large n, counted from a strip's start or from its end.

use super::frame::Frame;

/// The number that runs with n, in a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    /// As in `u3`.
    Fixed(u64),
    /// This much below n, as in `un-1`.
    BelowN(u64),
}

/// A vertex of each graph from some n on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Anchor {
    row: usize,
    column: Column,
}

impl Anchor {
    /// What `label` names, and its normal spelling. A vertex's own label comes
    /// first, and then the leftmost `n` that can stand for the number.
    pub fn find(frame: &Frame, label: &str) -> Option<(Self, String)> {
        let rows = || frame.rows.iter().enumerate();
        let own = rows().find_map(|(row, form)| Some((row, form.number(label)?)));
        if let Some((row, number)) = own {
            return Some((Self { row, column: Column::Fixed(number) }, label.to_owned()));
        }
        let with_n = rows().filter_map(|(row, form)| {
            let rest = form.middle(label)?.strip_prefix(['n', 'N'])?;
            let below = match rest.strip_prefix('-') {
                Some(digits) if digits.bytes().all(|c| c.is_ascii_digit()) => {
                    digits.parse().ok()?
                }
                None if rest.is_empty() => 0,
                _ => return None,
            };
            let anchor = Self { row, column: Column::BelowN(below) };
            let number = if rest.is_empty() { "n".to_owned() } else { format!("n-{below}") };
            (below >= frame.lag).then(|| (form.before.len(), anchor, form.label(number)))
        });
        with_n.min_by_key(|found| found.0).map(|(_, anchor, label)| (anchor, label))
    }

    /// The same, where `ids` is the frame under the files' ids. The spelling has their labels.
    pub fn find_by_id(ids: &Frame, frame: &Frame, id: &str) -> Option<(Self, String)> {
        let (anchor, id) = Self::find(ids, id)?;
        Some((anchor, frame.rows[anchor.row].label(ids.rows[anchor.row].middle(&id)?)))
    }

    /// The least n whose graph has it.
    pub fn least(self, frame: &Frame) -> u64 {
        match self.column {
            Column::Fixed(number) => number.saturating_add(frame.lag),
            Column::BelowN(below) => below.saturating_add(frame.rows[self.row].first),
        }
    }

    /// Its label in the graph at `n`, which is no less than [`Anchor::least`].
    pub fn label(self, frame: &Frame, n: u64) -> String {
        frame.rows[self.row].label(match self.column {
            Column::Fixed(number) => number,
            Column::BelowN(below) => n - below,
        })
    }
}
