//! Is the strip in a theorem the family that its name means?

use std::collections::{BTreeSet, HashMap};

use mbd_certificate::theorem::Theorem;

use super::family::Member;
use crate::names::{Pattern, Room, pairs};
use crate::rejection::{Rejection, Result, need};

/// Requires that the name, with the marks by label, give this graph at n.
pub fn compare(pattern: &Pattern, theorem: &Theorem, n: usize, member: &Member) -> Result {
    let named = pattern.graph(Room::OPEN_CASE, n, |_| ()).map_err(Rejection::new)?;
    let ours = &member.graph;
    let numbers: HashMap<_, _> = ours.vertices.iter().map(|v| &v.label).zip(0..).collect();
    let place: Vec<usize> =
        named.vertices.iter().filter_map(|v| numbers.get(&v.label).copied()).collect();
    let order = ours.vertices.len();
    let same = named.vertices.len() == order && BTreeSet::from_iter(&place).len() == order;
    need!(same, "its vertices are not the strip's");
    let agrees = |(a, b)| named.joins(a, b) == ours.joins(place[a], place[b]);
    need!(named.sets.is_none() && pairs(order).all(agrees), "its edges are not the strip's");

    let mut marks = Member::own_marks(&named).map(|own| own.iter().map(|&v| place[v]).collect());
    let labels = [&theorem.dominator, &theorem.staller, &theorem.dominated];
    for (kind, labels) in marks.iter_mut().zip(labels) {
        for label in labels {
            let v = label_at(label, n).and_then(|label| numbers.get(&label));
            let v = v.ok_or_else(|| Rejection::new(format!("the mark {label:?} is no vertex")))?;
            BTreeSet::insert(kind, *v);
        }
    }
    need!(marks == member.marks, "its marks are not the strip's");
    Ok(())
}

/// A label with the number in place of each `n`, `n-K` and `n+K`.
fn label_at(label: &str, n: usize) -> Option<String> {
    let mut pieces = label.split('n');
    let start = pieces.next()?.to_owned();
    pieces.try_fold(start, |label, piece| {
        let digits = piece.strip_prefix(['+', '-']).unwrap_or("").bytes();
        let (offset, rest) = match digits.take_while(u8::is_ascii_digit).count() {
            0 => ("0", piece),
            count @ 1..=5 => piece.split_at(1 + count),
            _ => return None,
        };
        Some(format!("{label}{}{rest}", n.checked_add_signed(offset.parse().ok()?)?))
    })
}
