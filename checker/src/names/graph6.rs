//! nauty's graph6 and sparse6.

use super::graph::{Built, MAX_ORDER, Room, TOO_LARGE, pairs};

const MALFORMED: &str = "its string is not graph6 or sparse6";

fn number(bits: &[bool]) -> u64 {
    bits.iter().fold(0, |sum, &bit| 2 * sum + u64::from(bit))
}

fn binary(number: usize, width: usize) -> impl Iterator<Item = bool> {
    (0..width).rev().map(move |place| number >> place & 1 == 1)
}

pub fn decode(text: &str) -> Built {
    let mut text = text.strip_prefix('\u{feff}').unwrap_or(text);
    while let Some(rest) = text.strip_prefix(">>graph6<<").or(text.strip_prefix(">>sparse6<<")) {
        text = rest;
    }
    let (sparse, text) = text.strip_prefix(':').map_or((false, text), |rest| (true, rest));
    if !text.bytes().all(|byte| (63..=126).contains(&byte)) {
        return Err(MALFORMED);
    }
    let bits = Vec::from_iter(text.bytes().flat_map(|byte| binary(usize::from(byte - 63), 6)));
    let size = match text.as_bytes() {
        [b'~', b'~', ..] => 12..48,
        [b'~', ..] => 6..24,
        _ => 0..6,
    };
    let order = number(bits.get(size.clone()).ok_or(MALFORMED)?);
    let n = usize::try_from(order).ok().filter(|&n| n <= MAX_ORDER).ok_or(TOO_LARGE)?;
    let bits = &bits[size.end..];
    if !sparse {
        let padding = bits.get(pairs(n).count()..).ok_or(MALFORMED)?;
        if padding.len() >= 6 || padding.contains(&true) {
            return Err(MALFORMED);
        }
        return Room::CLAIM.numbered(0..n, |a, b| a < b && bits[b * (b - 1) / 2 + a]);
    }
    let (mut matrix, mut v) = (vec![false; n * n], 0);
    for item in bits.chunks_exact(1 + n.next_power_of_two().ilog2() as usize) {
        let x = number(&item[1..]) as usize;
        v += usize::from(item[0]);
        if x > v {
            v = x;
        } else if v < n && x == v {
            return Err("it has a loop");
        } else if v < n {
            matrix[x * n + v] = true;
        }
    }
    Room::CLAIM.numbered(0..n, |a, b| matrix[a * n + b])
}

pub fn encode(order: usize, joins: impl Fn(usize, usize) -> bool) -> String {
    let size = if order < 63 { binary(order, 6) } else { binary(63 << 18 | order, 24) };
    let mut bits = Vec::from_iter(size.chain(pairs(order).map(|(a, b)| joins(a, b))));
    bits.resize(bits.len().next_multiple_of(6), false);
    bits.chunks(6).map(|six| char::from(63 + number(six) as u8)).collect()
}
