//! A theorem at one n is a version 1 certificate, with the value that the bare rules give.

use mbd_certificate::{Bound, Line, Writer};
use mbd_engine::{UnrollError, unroll};

use super::examples::{self, CYCLES, PATHS, packed};
use crate::harness::verdicts;
use crate::minimax;

pub fn unrolled(bytes: &[u8], n: u32) -> Result<Vec<u8>, UnrollError> {
    let mut writer = Writer::new(std::io::Cursor::new(Vec::new()));
    unroll(bytes, n, || false, |line| writer.write(line))?;
    writer.end_member()?;
    Ok(writer.get_ref().get_ref().clone())
}

#[test]
fn each_example_unrolls_to_its_values() {
    let [paths, open_paths, combs] = examples::all().map(|text| packed(&text));
    let half = |n: u16| if n.is_multiple_of(2) { Bound::Finite(n / 2) } else { Bound::Infinite };
    let mut cases = Vec::new();
    cases.extend((1..14).chain([255, 256]).map(|n| (&paths, n, format!("path:{n}"), half(n))));
    let won = |n| (&open_paths, n, format!("path:{n}"), Bound::Finite(0));
    cases.extend((4..14).chain([256]).map(won));
    let comb = |n: u16| (&combs, n, format!("strip(comb.txt,{n})"), Bound::Finite(n - 1));
    cases.extend((1..8).chain([40]).map(comb));
    let files = cases
        .iter()
        .map(|(bytes, n, name, _)| (name.clone(), unrolled(bytes, (*n).into()).unwrap()));
    for ((_, _, name, value), verdict) in cases.iter().zip(verdicts(&Vec::from_iter(files))) {
        let [claim] = &verdict.unwrap()[..] else { panic!("{name} has one claim") };
        assert_eq!((&claim.graph, claim.value), (name, *value));
        assert!(claim.labels.len() > 10 || minimax::value(claim) == *value, "{name}");
    }
}

#[test]
fn logarithms_unroll_to_their_values() {
    let [.., paths, triangles] = examples::all_as_data().map(|text| examples::version_4(&text));
    let odd = |n: u32| (&paths, n, (n % 2 == 1).then(|| n.ilog2() + 1));
    let chain = |n: u32| (&triangles, n, Some(n - 1 - ((n + 1) / 3).ilog2()));
    let cases = Vec::from_iter((1..20).chain([31, 33]).map(odd).chain((2..13).map(chain)));
    let files = cases.iter().map(|(bytes, n, _)| (n.to_string(), unrolled(bytes, *n).unwrap()));
    for ((_, n, value), verdict) in cases.iter().zip(verdicts(&Vec::from_iter(files))) {
        let value = value.map_or(Bound::Infinite, |moves| Bound::Finite(moves as u16));
        assert_eq!(verdict.unwrap()[0].value, value, "{n}");
    }
}

#[test]
fn only_the_lemmas_that_are_needed_are_written_and_each_once() {
    let theorem = PATHS.lines().last().unwrap();
    let bytes = packed(&format!("{PATHS}{theorem}\n"));
    let mut kinds = String::new();
    let emit = |line: &Line| {
        kinds.push(if line.is_claim() { 'c' } else { 'l' });
        Ok(())
    };
    unroll(&bytes[..], 9, || false, emit).unwrap();
    // Staller's shape on 5, 7 and 9 vertices, and then each theorem's case and claim.
    assert_eq!(kinds, "llllclc");
}

#[test]
fn what_cannot_be_unrolled_is_refused_before_any_line() {
    let [paths, open_paths, combs] = examples::all();
    for (text, n, reason) in [
        (&open_paths, 3, "is for n >= 4, and says nothing of n = 3"),
        (&format!("{PATHS}{CYCLES}"), 10, "cycle:n gives only bounds at n = 10, 0 and 5"),
        (&paths, 257, "more than 256 vertices"),
        (&paths, u32::MAX, "more than 256 vertices"),
        (&combs, 129, "more than 256 vertices"),
        (&paths.replace("'lower':1,", "'lower':2,"), 9, "no case proves"),
    ] {
        let result = unroll(&packed(text)[..], n, || false, |_| panic!("a line is written"));
        let error = result.unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn it_stops_whenever_it_is_asked_to() {
    let (bytes, mut polls) = (packed(PATHS), 0);
    let count = || {
        polls += 1;
        false
    };
    unroll(&bytes[..], 20, count, |_| Ok(())).unwrap();
    assert!(polls > 30, "{polls}");
    for last in 0..polls {
        let mut poll = 0..;
        let result = unroll(&bytes[..], 20, || poll.next() == Some(last), |_| Ok(()));
        assert!(matches!(result, Err(UnrollError::Stopped)), "{last}: {result:?}");
    }
}
