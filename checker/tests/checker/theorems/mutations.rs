//! Seeded mutations of true theorems are rejected, or still unroll to certificates of version 1,
//! whose checkers know nothing of runs.

use fastrand::Rng;
use mbd_engine::UnrollError;

use super::examples::{self, packed};
use super::unrolling::unrolled;
use crate::harness::{any_verdicts, verdicts};

const WORDS: [[&str; 2]; 6] = [
    ["'dominator'", "'staller'"],
    ["'move'", "'forced'"],
    ["'inf'", "9"],
    ["'path:n'", "'cycle:n'"],
    ["'n-1'", "'n-2'"],
    ["'b.n'", "'a.n'"],
];

/// A near miss of a number, a list of vertices or a word.
fn changed(token: &str, rng: &mut Rng) -> Option<String> {
    if let Ok(number) = token.parse::<u8>() {
        return Some(
            if rng.bool() { number + rng.u8(1..3) } else { number.checked_sub(1)? }.to_string(),
        );
    }
    if let Some(pair) = WORDS.iter().find(|pair| pair.contains(&token)) {
        return Some(pair[usize::from(pair[0] == token)].to_owned());
    }
    let digits = token.strip_prefix('\'')?.strip_suffix('\'')?.as_bytes().chunks(2);
    let vertex = |two: &[u8]| {
        u8::from_str_radix(str::from_utf8(two).ok()?, 16).ok().filter(|_| two.len() == 2)
    };
    let mut list =
        digits.map(vertex).collect::<Option<Vec<_>>>().filter(|list| !list.is_empty())?;
    let [i, j] = [(); 2].map(|()| rng.usize(..list.len()));
    match rng.u8(..5) {
        0 => list.reverse(),
        1 => list.swap(i, j),
        2 => list[i] = rng.u8(..12),
        3 => list.insert(i, rng.u8(..12)),
        _ => drop(list.remove(i)),
    }
    Some(examples::list(&list))
}

fn mutate(lines: &str, rng: &mut Rng) -> String {
    let mut text = lines.to_owned();
    let is_mark = |c| "{}[],\n".contains(c);
    for _ in 0..rng.usize(1..=2) {
        text = std::iter::repeat_with(|| {
            let place = rng.usize(..text.len());
            let start = text[..place].rfind(is_mark)? + 1;
            let token = &text[start..place + text[place..].find(is_mark)?];
            let (key, value) = token.split_at(token.find("':").map_or(0, |colon| colon + 2));
            let new = format!("{key}{}", changed(value, rng)?);
            // Changing every copy can alter a statement and its uses alike.
            Some(match rng.u8(..4) {
                0 if !key.is_empty() => text.replace(token, &new),
                _ => format!("{}{new}{}", &text[..start], &text[start + token.len()..]),
            })
        })
        .flatten()
        .next()
        .unwrap();
    }
    text
}

#[test]
fn a_mutant_that_is_accepted_unrolls_to_true_certificates() {
    let mut rng = Rng::with_seed(1);
    let mut files = Vec::new();
    for lines in examples::all() {
        let mutants = (0..700).map(|_| mutate(&lines, &mut rng)).filter(|mutant| *mutant != lines);
        files.extend(mutants.map(|mutant| (mutant.clone(), packed(&mutant))));
    }
    let accepted = files.iter().zip(any_verdicts(&files)).filter(|(_, verdict)| verdict.is_ok());
    let mut certificates = Vec::new();
    for ((mutant, bytes), _) in accepted {
        for n in [1, 2, 4, 5, 8, 11] {
            match unrolled(bytes, n) {
                Ok(certificate) => certificates.push((format!("n = {n} in {mutant}"), certificate)),
                Err(UnrollError::Outside { .. } | UnrollError::OnlyBounds { .. }) => {}
                Err(error) => panic!("{error}, at n = {n} in {mutant}"),
            }
        }
    }
    assert!((300..3000).contains(&certificates.len()), "{}", certificates.len());
    for ((name, _), verdict) in certificates.iter().zip(verdicts(&certificates)) {
        assert!(verdict.is_ok(), "{verdict:?}, at {name}");
    }
}
