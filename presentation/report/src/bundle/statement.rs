//! A bundle's statement.txt, which says what its theorems prove in lines that both checkers write.
//! Stored bundles depend on every character of them. `docs/verifying.md` defines them.

use std::collections::BTreeSet;

use itertools::Itertools;
use mbd_certificate::theorem::{File, Piece, PieceLog, Strip, Theorem, level};
use mbd_certificate::{Bound, Vertices};
use mbd_checker::CheckedTheorems;
use mbd_core::Count;
use mbd_prose::stated_strip;
use num_integer::gcd;
use serde::Serialize;
use serde_json::{Value as Json, json};

pub fn written(all: &CheckedTheorems) -> String {
    all.theorems.iter().map(|theorem| lines(theorem, all.count).join("\n") + "\n").join("\n")
}

/// Only blank lines, the space round a line and a byte order mark may differ from what is written.
pub fn check(text: &[u8], all: &CheckedTheorems) -> Result<(), String> {
    let mut proved = all.theorems.iter().flat_map(|theorem| lines(theorem, all.count));
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let numbered = (1..).zip(text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii));
    for (number, line) in numbered.filter(|(_, line)| !line.is_empty()) {
        match proved.next() {
            Some(due) if due.as_bytes() == line => {}
            Some(due) => return Err(format!("line {number}: the certificate proves `{due}`")),
            None => return Err(format!("line {number}: the certificate proves no more")),
        }
    }
    proved.next().map_or(Ok(()), |due| Err(format!("it ends before `{due}`")))
}

fn lines(theorem: &Theorem, count: Count) -> Vec<String> {
    let Theorem { graph, files, game, dominator, staller, dominated, first, pieces, .. } = theorem;
    let stated = stated_strip(theorem);
    let doubt = if stated.is_some() { " (not confirmed)" } else { "" };
    let mut lines = vec![format!("family: {}{doubt}", quoted(graph))];
    lines.extend(stated.into_iter().flat_map(|strip| strip_lines(strip, theorem.from)));
    lines
        .extend(files.iter().map(|file| format!("file {}: {}", quoted(&file.name), in_full(file))));
    let rules = [("game", word(game)), ("count", word(count)), ("first", word(first))];
    lines.extend(rules.map(|(rule, word)| format!("{rule}: {word}")));
    for (kind, labels) in [("dominator", dominator), ("staller", staller), ("dominated", dominated)]
    {
        if !labels.is_empty() && stated.is_none() {
            lines.push(format!("{kind} before play: {}", list(labels)));
        }
    }
    lines.extend(
        pieces.iter().map(|piece| format!("for {}: {}", sizes(piece), value(piece, count))),
    );
    lines
}

/// As a certificate spells it.
fn word(value: impl Serialize) -> String {
    json!(value).to_string().replace('"', "")
}

/// A JSON string in ASCII, so that no text can pass for another line or hide a part of its own.
fn quoted(text: &str) -> String {
    in_ascii(&json!(text))
}

fn in_ascii(value: &Json) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ ..=b'~') => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    value.to_string().encode_utf16().map(escape).collect()
}

fn list<'a>(labels: impl IntoIterator<Item = &'a String>) -> String {
    format!("[{}]", labels.into_iter().map(|label| quoted(label)).join(", "))
}

fn in_full(file: &File) -> String {
    let ends = |pair: &Vertices| pair.0.iter().map(|&v| &file.labels[usize::from(v)]).collect_vec();
    let edges = file.edges.iter().map(|edge| ends(edge).into_iter().sorted().collect_vec());
    let links = BTreeSet::from_iter(file.links.iter().map(ends));
    let mut text = format!("vertices {}", list(file.labels.iter().sorted()));
    for (kind, pairs) in [("edges", edges.collect()), ("links", links)] {
        if !pairs.is_empty() {
            text += &format!(", {kind} [{}]", pairs.into_iter().map(list).join(", "));
        }
    }
    text
}

fn strip_lines(strip: &Strip, from: u16) -> Vec<String> {
    let (keys, columns) = (json!(strip), n_plus(i64::from(strip.columns) - i64::from(from)));
    let lists = ["rows", "links", "fixed", "edges", "dominator", "staller", "dominated"];
    let filled = lists.into_iter().filter(|&key| !keys[key][0].is_null());
    let lines = filled.map(|key| format!("strip {key}: {}", in_ascii(&keys[key])));
    [format!("strip columns: {columns}")].into_iter().chain(lines).collect()
}

fn n_plus(number: i64) -> String {
    if number == 0 { "n".to_owned() } else { format!("n{number:+}") }
}

fn sizes(piece: &Piece) -> String {
    let (from, step) = (usize::from(piece.from), usize::from(piece.step));
    match piece.to.map(usize::from) {
        None if step == 1 => format!("n >= {from}"),
        None => format!("n = {from}, {}, ...", from + step),
        Some(to) if to <= from + 2 * step => {
            format!("n = {}", (from..=to).step_by(step).join(", "))
        }
        Some(to) => format!("n = {from}, {}, ..., {to}", from + step),
    }
}

fn value(piece: &Piece, count: Count) -> String {
    let lower = formula(piece, piece.lower, piece.lower_rise, piece.lower_log);
    let upper = formula(piece, piece.upper, piece.upper_rise, piece.upper_log);
    match (count, lower == upper) {
        (Count::None, false) => "unknown".to_owned(),
        (Count::None, true) if lower == "inf" => "staller wins".to_owned(),
        (Count::None, true) => "dominator wins".to_owned(),
        (_, false) => format!("from {lower} to {upper}"),
        (_, true) => lower,
    }
}

/// A bound in terms of n, such as `n-2`, `(3n+1)/2` or `1+floor(log2(n))`.
fn formula(piece: &Piece, bound: Bound, rise: u16, log: Option<PieceLog>) -> String {
    let (Bound::Finite(start), false) = (bound, piece.to == Some(piece.from)) else {
        return word(bound);
    };
    let Some(PieceLog { falls, unit, gauge }) = log else { return line(piece, start.into(), rise) };
    let argument = match (n_plus(i64::from(gauge) - i64::from(piece.from)), unit) {
        (above, 1) => above,
        (above, _) if gauge == piece.from => format!("{above}/{unit}"),
        (above, _) => format!("({above})/{unit}"),
    };
    let (term, first) = (format!("floor(log2({argument}))"), i64::from(level(gauge.into(), unit)));
    match line(piece, i64::from(start) + if falls { first } else { -first }, rise) {
        linear if falls => format!("{linear}-{term}"),
        linear if linear == "0" => term,
        linear => format!("{linear}+{term}"),
    }
}

fn line(piece: &Piece, start: i64, rise: u16) -> String {
    if rise == 0 {
        return start.to_string();
    }
    let common = gcd(rise, piece.step);
    let (slope, divisor) = (i64::from(rise / common), i64::from(piece.step / common));
    let offset = start * divisor - slope * i64::from(piece.from);
    let term = if slope == 1 { "n".to_owned() } else { format!("{slope}n") };
    match (offset, divisor) {
        (0, 1) => term,
        (0, _) => format!("{term}/{divisor}"),
        (_, 1) => format!("{term}{offset:+}"),
        _ => format!("({term}{offset:+})/{divisor}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logarithms_and_a_strip_that_is_not_confirmed_are_spelt_out() {
        let (rises, falls) =
            (json!({ "unit": 1, "gauge": 3 }), json!({ "falls": true, "unit": 3, "gauge": 6 }));
        let theorem = json!({
            "graph": "strip(c.txt,n)", "staller": ["a1"], "first": "staller", "from": 3, "cases": [],
            "strip": { "columns": 2, "rows": [["ä", 1, ""]], "links": [[0, 0, 1]], "staller": [{ "left": [0, 0] }] },
            "pieces": [
                { "from": 3, "step": 2, "lower": 1, "lower_log": rises, "upper": 2, "upper_log": rises },
                { "from": 4, "step": 2, "lower": 2, "lower_rise": 2, "lower_log": falls, "upper": "inf" },
            ],
        });
        let expected = [
            r#"family: "strip(c.txt,n)" (not confirmed)"#,
            "strip columns: n-1",
            r#"strip rows: [["\u00e4",1,""]]"#,
            "strip links: [[0,0,1]]",
            r#"strip staller: [{"left":[0,0]}]"#,
            "game: domination",
            "count: staller",
            "first: staller",
            "for n = 3, 5, ...: from floor(log2(n)) to 1+floor(log2(n))",
            "for n = 4, 6, ...: from n-1-floor(log2((n+2)/3)) to inf",
        ];
        assert_eq!(lines(&serde_json::from_value(theorem).unwrap(), Count::Staller), expected);
    }
}
