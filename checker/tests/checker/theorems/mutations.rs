//! Seeded mutations of true theorems are rejected, or are true: by the bare rules, and by the checkers
//! of single values, which know nothing of runs.

use std::collections::HashMap;

use fastrand::Rng;
use mbd_certificate::theorem::Theorem;
use mbd_certificate::{Bias, TheoremReader};
use mbd_checker::parts::{Family, Member, Room, Value, check};
use mbd_core::{Count, Player, Skip};
use mbd_engine::UnrollError;

use super::examples::{self, packed, version_4};
use super::unrolling::unrolled;
use crate::harness::{any_verdicts, verdicts};
use crate::minimax::State;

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

/// Values by the bare rules, of positions that are small enough.
#[derive(Default)]
struct Truth(HashMap<(Vec<u32>, [u8; 2]), mbd_certificate::Bound>);

impl Truth {
    const MOST: usize = 11;

    fn value(&mut self, sets: &[Vec<usize>], count: Count, mover: Player) -> mbd_core::Value {
        let mut sets = Vec::from_iter(sets.iter().map(|set| set.iter().map(|v| 1 << v).sum()));
        sets.sort_unstable();
        let (free, bias) = (sets.iter().fold(0, |all, set| all | set), Bias::default());
        let key = (sets.clone(), [count as u8, mover as u8]);
        let state = State { sets, free, count, bias, skip: Skip::None, mover, taken: 0 };
        (*self.0.entry(key).or_insert_with(|| state.value())).into()
    }
}

fn bounds(theorem: &Theorem, n: usize) -> Option<[mbd_core::Value; 2]> {
    theorem.pieces.iter().find_map(|piece| piece.bounds_at(n))
}

/// Requires that the small instances of a file's shapes and theorem be true, and returns the theorem.
fn assert_true(text: &str, truth: &mut Truth) -> Theorem {
    let bytes = version_4(text);
    let (mut checked, _, shapes) =
        check(TheoremReader::new(&bytes[..]).unwrap(), &mut || Ok(())).unwrap();
    for (shape, e) in shapes.iter().flat_map(|shape| (0..4).map(move |e| (shape, [e]))) {
        let Ok(instance) = shape.position.instance(e) else { continue };
        if instance.size <= Truth::MOST {
            let sets = instance.base().into_iter().map(|set| set.iter().map(usize::from).collect());
            let value = truth.value(&Vec::from_iter(sets), checked.count, shape.mover);
            let (value, bound) =
                (Value::from(mbd_certificate::Bound::from(value)), shape.goal.at(&e));
            assert!(if shape.goal.minimises { value <= bound } else { value >= bound }, "{text}");
        }
    }
    let theorem = checked.theorems.remove(0);
    let family = Family::new(&theorem).unwrap();
    for n in usize::from(theorem.from)..=Truth::MOST {
        let member = Member::new(&family, Room::CLAIM, n).ok();
        if let Some(member) = member.filter(|member| member.places.len() <= Truth::MOST) {
            let value = truth.value(&member.sets(), checked.count, theorem.first);
            let [lower, upper] = bounds(&theorem, n).unwrap();
            assert!(lower <= value && value <= upper, "n = {n} in {text}");
        }
    }
    theorem
}

#[test]
fn a_mutant_of_version_4_that_is_accepted_is_true() {
    let (mut rng, mut truth, mut accepted) = (Rng::with_seed(2), Truth::default(), 0);
    for text in examples::all_as_data() {
        let exact = assert_true(&text, &mut truth);
        // The longer a line, the likelier a change in it, so the theorem has mutants of its own.
        let starts = ["{'shape'", "{'theorem'"].map(|line| text.find(line).unwrap() - 1);
        let mutants = starts.into_iter().cycle().take(400).map(|start| {
            let mutant = format!("{}{}", &text[..start], mutate(&text[start..], &mut rng));
            (mutant.clone(), version_4(&mutant))
        });
        let files = Vec::from_iter(mutants);
        for ((mutant, _), _) in files.iter().zip(any_verdicts(&files)).filter(|it| it.1.is_ok()) {
            let theorem = assert_true(mutant, &mut truth);
            let subject = |it: &Theorem| (it.strip.clone(), it.from, it.first);
            if subject(&theorem) == subject(&exact) {
                for n in usize::from(exact.from)..600 {
                    let ([lower, upper], [value, _]) =
                        (bounds(&theorem, n).unwrap(), bounds(&exact, n).unwrap());
                    assert!(lower <= value && value <= upper, "n = {n} in {mutant}");
                }
            }
            accepted += 1;
        }
    }
    assert!((100..1200).contains(&accepted), "{accepted}");
}
