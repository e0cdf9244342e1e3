//! A strip that a certificate states as data, in words.

use itertools::Itertools;
use mbd_certificate::theorem::{Label, Numbered, Point, Strip};

use super::unconfirmed::spelt;

/// Such as `vertices a[i] b[i] for 1 <= i <= n and c, edges a[i] b[i], a[i] a[i+1], c a[n] wherever
/// both ends exist`, and apart from that its marks, such as `; staller c`. `least` is the theorem's
/// least n.
pub fn describe(strip: &Strip, least: u16) -> [String; 2] {
    let more = i64::from(strip.columns) - i64::from(least);
    let in_row = |row: u8, base, added| numbered(&strip.rows[usize::from(row)], base, added);
    let fixed = |label: &Label| match label {
        Label::Plain(text) => spelt(text),
        Label::Numbered(label) => numbered(label, "n", more),
    };
    let point = |point: &Point| match *point {
        Point::Left(before, row) => in_row(row, "", before.into()),
        Point::Right(after, row) => in_row(row, "n", more - 1 - i64::from(after)),
        Point::Row(row) => format!("every {}", in_row(row, "i", -1)),
        Point::Fixed(place) => fixed(&strip.fixed[usize::from(place)]),
    };
    let rows = strip.rows.iter().map(|row| numbered(row, "i", -1)).join(" ");
    let mut text = format!("vertices {rows} for 1 <= i <= {}", sum("n", more));
    if !strip.fixed.is_empty() {
        text = format!("{text} and {}", strip.fixed.iter().map(fixed).join(" "));
    }
    let links = strip.links.iter().map(|&(row, other, ahead)| {
        [in_row(row, "i", -1), in_row(other, "i", i64::from(ahead) - 1)]
    });
    let edges = links.chain(strip.edges.iter().map(|(a, b)| [a, b].map(point)));
    text += &match &edges.map(|ends| ends.join(" ")).join(", ")[..] {
        "" => ", no edges".to_owned(),
        edges => format!(", edges {edges} wherever both ends exist"),
    };
    let marks = [&strip.dominator, &strip.staller, &strip.dominated];
    let marks = ["dominator", "staller", "dominated"].into_iter().zip(marks);
    let mut marks = marks
        .filter(|(_, points)| !points.is_empty())
        .map(|(kind, points)| format!("; {kind} {}", points.iter().map(point).join(", ")));
    [text, marks.join("")]
}

/// The label whose number has gained a variable and a constant. That number stands in brackets.
fn numbered(Numbered(before, number, after): &Numbered, variable: &str, added: i64) -> String {
    let part = |text: &str| if text.is_empty() { String::new() } else { spelt(text) };
    format!("{}[{}]{}", part(before), sum(variable, i64::from(*number) + added), part(after))
}

fn sum(variable: &str, constant: i64) -> String {
    match (variable, constant) {
        ("", _) => constant.to_string(),
        (_, 0) => variable.to_owned(),
        _ => format!("{variable}{constant:+}"),
    }
}
