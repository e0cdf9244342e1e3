//! Formulas: fitted to the values of real families, and written out.

use mbd_core::{Class, Count, Formula, Logarithm, Logarithmic, Value};
use proptest::collection::vec;
use proptest::prelude::*;

type Points = Vec<(u64, Value)>;

const GRID3_DOMINATOR: &str = "1 3 4 5 6 7 8 9 10 11 13 14 15 16 17 18 19 20 22 23 24 25 26";
const GRID3_STALLER: &str = "inf 3 4 6 6 7 9 10 11 12 13 14 15 17 18 19 20 21 22 23 25 26 27";

fn listed(from: u64, values: &str) -> Points {
    let value = |word: &str| word.parse().map_or(Value::Infinite, Value::Finite);
    (from..).zip(values.split(' ').map(value)).collect()
}

/// `None` stands for an infinite value.
fn computed(range: impl Iterator<Item = u32>, value: impl Fn(u32) -> Option<u32>) -> Points {
    range.map(|n| (n.into(), value(n).map_or(Value::Infinite, Value::Finite))).collect()
}

fn ladder(to: u32) -> Points {
    computed(1..=to, |n| Some(n - u32::from(n > 4) - u32::from(n > 12)))
}

fn shown(formula: &Formula) -> String {
    format!("{} for {}..{}", formula.text(Count::Dominator), formula.from(), formula.to())
}

fn tail(points: &[(u64, Value)]) -> String {
    Formula::tail(points).as_ref().map_or("none".to_owned(), shown)
}

fn cover(points: &[(u64, Value)]) -> String {
    Vec::from_iter(Formula::cover(points).iter().map(shown)).join("; ")
}

/// The formula with these first values, from n = `from` on, and these rises.
fn formula(from: u64, values: &str, rises: &[u32]) -> Formula {
    let step = rises.len() as u64;
    let classes = listed(from, values).into_iter().zip(rises);
    let classes =
        classes.map(|((from, value), &rise)| Class { from, step, value, rise, log: None });
    Formula::new(classes, u64::MAX).unwrap()
}

fn logarithm(points: &[(u64, Value)]) -> String {
    let shown = |formula: Logarithmic| format!("{formula} from {}", formula.from());
    Logarithmic::tail(points).map_or("none".to_owned(), shown)
}

#[test]
fn logarithms_are_found_on_all_n_or_on_a_class() {
    let triangles =
        |to| computed(1..=to, |n| Some(if n == 1 { 1 } else { n - 1 - ((n + 1) / 3).ilog2() }));
    assert_eq!(logarithm(&triangles(10)), "none");
    for to in 22..=128 {
        assert_eq!(logarithm(&triangles(to)), "n-1-⌊log₂((n+1)/3)⌋ from 1", "{to}");
    }
    let paths = computed(1..=40, |n| (n % 2 == 1).then(|| n.ilog2() + 1));
    assert_eq!(logarithm(&paths), "⌊log₂ n⌋+1 if n is odd, inf if n is even from 1");
}

#[test]
fn a_logarithm_is_not_seen_where_there_is_none() {
    for to in 0..=60 {
        assert_eq!(logarithm(&ladder(to)), "none");
        for period in 1..=12 {
            assert_eq!(logarithm(&computed(1..=to, |n| Some(n + n / period))), "none");
        }
    }
    assert_eq!(logarithm(&listed(1, GRID3_DOMINATOR)), "none");
    assert_eq!(logarithm(&listed(1, GRID3_STALLER)), "none");
    // The step at 32 fails to come.
    assert_eq!(logarithm(&computed(1..=32, |n| Some(n.ilog2().min(4)))), "none");
}

#[test]
fn a_logarithm_fits_its_points_and_those_to_come() {
    for (shift, divisor) in (0..6).flat_map(|shift| [1, 3, 5].map(|divisor| (shift, divisor))) {
        for (slope, sign) in [(0, 1), (1, -1), (2, 1)] {
            let steps = |n: u32| sign * ((n + shift) / divisor).ilog2() as i32;
            let points = computed(5..=500, |n| (slope * n + 2).checked_add_signed(steps(n)));
            let formula = Logarithmic::tail(&points[..120]).unwrap();
            assert!(points.iter().all(|&(n, value)| formula.at(n) == Some(value)), "{formula}");
        }
    }
}

/// Small classes, of which two in three have a logarithm.
fn small_classes() -> impl Iterator<Item = Class> {
    let logs = [(0, 1), (1, 3), (-1, 1), (2, 5)].into_iter();
    let logs = logs.flat_map(|(shift, divisor)| {
        [
            None,
            Some(Logarithm::new(false, shift, divisor)),
            Some(Logarithm::new(true, shift, divisor)),
        ]
    });
    logs.flat_map(|log| {
        [(2, 1, 9, 0), (3, 2, 12, 1), (2, 6, 10, 2), (4, 1, 11, 1)].map(
            |(from, step, value, rise)| Class {
                from,
                step,
                value: Value::Finite(value),
                rise,
                log,
            },
        )
    })
}

#[test]
fn classes_are_compared_and_bounded_as_their_values_are() {
    let is_below =
        |a: Class, b: Class| (0..=300).filter_map(|n| a.at(n).zip(b.at(n))).all(|(a, b)| a <= b);
    for class in small_classes() {
        let [low, high] = class.linear_bounds();
        assert!(is_below(low, class) && is_below(class, high), "{class:?}");
        assert_eq!((low.log, high.log), (None, None));
        for other in small_classes() {
            assert_eq!(
                class.stays_below(other, Some(300)),
                is_below(class, other),
                "{class:?} {other:?}"
            );
        }
    }
}

#[test]
fn a_logarithm_is_written_with_the_least_shift_that_says_the_same() {
    let odd = |from, value, shift| {
        let log = Some(Logarithm::new(false, shift, 2));
        Class { from, step: 2, value: Value::Finite(value), rise: 0, log }
    };
    let of = |classes: &[Class]| Formula::new(classes.to_vec(), u64::MAX).unwrap();
    assert_eq!(of(&[odd(3, 2, -1)]).text(Count::Staller), "⌊log₂ n⌋+1");
    assert_eq!(of(&[odd(3, 2, 1)]).text(Count::Staller), "⌊log₂(n+1)⌋");
    assert_eq!(of(&[odd(1, 1, 0)]).latex(Count::Staller), r"\lfloor \log_2 n \rfloor+1");
    let chain = |from: u64, shift| {
        let (value, log) = (Value::Finite(from as u32 - 1), Some(Logarithm::new(true, shift, 3)));
        Class { from, step: 2, value, rise: 2, log }
    };
    assert_eq!(of(&[chain(3, 1), chain(4, 1)]).text(Count::Dominator), "n-1-⌊log₂((n+1)/3)⌋");
}

#[test]
fn two_changes_are_no_period() {
    for to in 1..=40 {
        let expected = match to {
            3..=4 => format!("n for 1..{to}"),
            7..=12 => format!("n-1 for 5..{to}"),
            15.. => format!("n-2 for 13..{to}"),
            _ => "none".to_owned(),
        };
        assert_eq!(tail(&ladder(to)), expected);
        let z = computed(1..=to, |n| Some(n - 1 - u32::from(n > 5) - u32::from(n > 12)));
        assert!(Formula::cover(&z).iter().all(|formula| formula.period() == 1), "{}", cover(&z));
    }
}

#[test]
fn a_long_period_is_found_once_it_has_passed_twice() {
    for to in 19..=23 {
        assert_eq!(tail(&listed(1, GRID3_DOMINATOR)[..to]), format!("⌊(9n+5)/8⌋ for 3..{to}"));
    }
    for to in 21..=23 {
        assert_eq!(tail(&listed(1, GRID3_STALLER)[..to]), format!("⌊8n/7⌋+1 for 5..{to}"));
    }
    for to in 19..=60 {
        let points = computed(3..=to, |n| Some((9 * n + 5) / 8));
        assert_eq!(tail(&points), format!("⌊(9n+5)/8⌋ for 3..{to}"));
    }
}

#[test]
fn short_periods_are_found_at_every_length() {
    for to in 8..=40 {
        let path = computed(1..=to, |n| Some((n / 2).max(1)));
        assert_eq!(tail(&path), format!("⌊n/2⌋ for 2..{to}"));
        let total = computed(1..=to, |n| (n % 2 == 0).then_some(n));
        assert_eq!(tail(&total), format!("n if n is even, inf if n is odd for 1..{to}"));
        let mixed = computed(1..=to, |n| Some(if n % 2 == 0 { 2 * n } else { 3 }));
        assert_eq!(tail(&mixed), format!("2n if n is even, 3 if n is odd for 1..{to}"));
    }
}

#[test]
fn a_logarithm_gets_no_long_period() {
    for to in 1..=140 {
        let every = computed(1..=to, |n| Some(n.ilog2() + 1));
        let odd = computed(1..=to, |n| (n % 2 == 1).then(|| n.ilog2() + 1));
        for (points, period) in [(every, 1), (odd, 2)] {
            let formulas = Formula::cover(&points);
            assert!(formulas.iter().all(|it| it.period() <= period), "{}", cover(&points));
        }
    }
}

#[test]
fn spaced_points_say_nothing_of_those_between() {
    let formula = Formula::tail(&computed((1..30).step_by(2), |n| Some(n / 4))).unwrap();
    assert_eq!((shown(&formula).as_str(), formula.period()), ("⌊n/4⌋ for 1..29", 4));
    assert_eq!((formula.step(), formula.at(6), formula.at(41)), (2, None, Some(Value::Finite(10))));
    assert_eq!(tail(&computed([1, 2, 3, 5, 6, 7].into_iter(), Some)), "n for 5..7");
}

#[test]
fn a_cover_has_the_ranges_of_the_paper() {
    assert_eq!(cover(&ladder(20)), "n for 1..4; n-1 for 5..12; n-2 for 13..20");
    assert_eq!(cover(&ladder(14)), "n for 1..4; n-1 for 5..12; n-2 for 13..14");
    assert_eq!(cover(&ladder(12)), "n for 1..4; n-1 for 5..12");
    assert_eq!(cover(&ladder(5)), "n for 1..4; 4 for 5..5");
    assert_eq!(cover(&ladder(2)), "n for 1..2");
    assert_eq!(cover(&[]), "");
    let prism = listed(3, "2 4 4 5 6 6 7 8 9");
    assert_eq!(cover(&prism), "2 for 3..3; 4 for 4..4; n-1 for 5..7; n-2 for 8..11");
    assert_eq!(cover(&prism[..6]), "2 for 3..3; 4 for 4..4; n-1 for 5..7; 6 for 8..8");
    assert_eq!(cover(&listed(1, GRID3_DOMINATOR)), "1 for 1..1; 3 for 2..2; ⌊(9n+5)/8⌋ for 3..23");
    assert_eq!(cover(&listed(1, "2 4 6 8 9 11")), "2n for 1..4; 2n-1 for 5..6");
}

#[test]
fn formulas_are_written_in_their_simplest_form() {
    let cases = [
        (formula(13, "11 12", &[2, 2]), "n-2", "n-2"),
        (formula(1, "2", &[2]), "2n", "2n"),
        (formula(1, "3", &[0]), "3", "3"),
        (formula(1, "inf", &[0]), "inf", r"\infty"),
        (formula(4, "1 1", &[1, 1]), "⌊n/2⌋-1", r"\lfloor n/2 \rfloor-1"),
        (formula(1, "1 1", &[1, 1]), "⌊(n+1)/2⌋", r"\lfloor (n+1)/2 \rfloor"),
        (
            formula(1, "0 inf 1 inf", &[2, 0, 2, 0]),
            "(n-1)/2 if n is odd, inf if n is even",
            r"\begin{cases} (n-1)/2 & \text{if } n\text{ is odd} \\ \infty & \text{if } n\text{ is even} \end{cases}",
        ),
        (
            formula(3, "2 4 5", &[3, 3, 3]),
            "n-1 if n ≡ 0 (mod 3), n if n ≡ 1 or 2 (mod 3)",
            r"\begin{cases} n-1 & \text{if } n \equiv 0 \pmod{3} \\ n & \text{if } n \equiv 1\text{ or }2 \pmod{3} \end{cases}",
        ),
    ];
    for (formula, text, latex) in cases {
        assert_eq!([formula.text(Count::Staller), formula.latex(Count::Staller)], [text, latex]);
    }
    assert_eq!(formula(1, "0", &[0]).latex(Count::None), r"\text{Dominator wins}");
    let winners = formula(1, "inf 0", &[0, 0]).text(Count::None);
    assert_eq!(winners, "Dominator wins if n is even, Staller wins if n is odd");
    assert_eq!(formula(1, "1 2", &[3, 3, 3]).text(Count::Dominator), "n if n ≡ 1 or 2 (mod 3)");
}

#[test]
fn classes_that_make_no_formula_are_refused() {
    let odd = Class { from: 1, step: 2, value: Value::Finite(1), rise: 1, log: None };
    let even = Class { from: 2, ..odd };
    assert_eq!(Formula::new([even, odd], 9).unwrap().classes(), [odd, even]);
    let (late, wide) = (Class { from: 4, ..even }, Class { step: 4, ..even });
    for other in [odd, late, wide, Class { value: Value::Infinite, ..even }] {
        assert_eq!(Formula::new([odd, other], 9), None, "{other:?}");
    }
    assert_eq!(Formula::new([], 9), None);
    assert_eq!(Formula::new([even], 1), None);
    assert_eq!(Formula::new([Class { step: 0, ..odd }], 9), None);
    assert_eq!(odd.at(u64::MAX), None);
}

/// What a reader takes `text` to say at `n`.
fn read(text: &str, n: i64) -> Option<Value> {
    let holds = |condition: &str| match condition {
        "n is even" | "n is odd" => (n % 2 == 0) == (condition == "n is even"),
        _ => {
            let numbers = condition.split([' ', ')']).filter_map(|word| word.parse().ok());
            let numbers: Vec<i64> = numbers.collect();
            let (modulus, residues) = numbers.split_last().unwrap();
            residues.contains(&(n % modulus))
        }
    };
    let term = text.split(", ").find_map(|case| match case.split_once(" if ") {
        Some((term, condition)) => holds(condition).then_some(term),
        None => Some(case),
    })?;
    if term == "inf" {
        return Some(Value::Infinite);
    }
    let linear = |text: &str| match text.split_once('n') {
        Some((slope, offset)) => slope.parse().unwrap_or(1) * n + offset.parse().unwrap_or(0),
        None => text.parse().unwrap(),
    };
    let (above, below) = term.split_once('/').unwrap_or((term, "1"));
    let (divisor, after) = below.split_at(below.find(['⌋', '+', '-']).unwrap_or(below.len()));
    let (above, divisor) = (linear(above.trim_matches(['⌊', '(', ')'])), divisor.parse().unwrap());
    assert!(term.starts_with('⌊') || above % divisor == 0, "{term} is not whole at {n}");
    let after: i64 = after.trim_start_matches('⌋').parse().unwrap_or(0);
    Some(Value::Finite((above.div_euclid(divisor) + after).try_into().unwrap()))
}

proptest! {
    /// Each class follows one floor, unless its fate is to be left out, infinite, shifted or steeper.
    #[test]
    fn the_text_evaluates_to_the_value(
        (from, rise, offset) in (0..20_u32, 0..20_u32, 0..30_u32),
        fates in vec(0..16_u32, 1..13),
        lowered in 0..30_u32,
    ) {
        let step = fates.len() as u32;
        let floor = |n: u32| (rise * n + offset) / step;
        let classes = (from..).zip(&fates).filter(|&(_, &fate)| fate != 0).map(|(n, fate)| {
            let value = floor(n) - lowered.min(floor(from));
            let (value, rise) = match fate {
                1 => (Value::Infinite, 0),
                2 => (Value::Finite(value + 1), rise),
                3 => (Value::Finite(value), rise + 1),
                _ => (Value::Finite(value), rise),
            };
            Class { from: n.into(), step: step.into(), value, rise, log: None }
        });
        let Some(formula) = Formula::new(classes, u64::MAX) else { return Ok(()) };
        let text = formula.text(Count::Dominator);
        for n in (formula.from()..100).step_by(formula.step() as usize) {
            prop_assert_eq!(read(&text, n as i64), formula.at(n), "{} at {}", text, n);
        }
        prop_assert!(fates.iter().any(|&fate| fate < 4) || !text.contains("if"), "{}", text);
    }

    #[test]
    fn a_cover_gives_back_its_points_and_no_others(moves in vec((0..12_u64, 0..5_u32), 0..40)) {
        let (mut n, mut height) = (0, 0);
        let points = Vec::from_iter(moves.iter().map(|&(gap, change)| {
            n += 1 + gap / 11;
            height = if change == 4 { height / 2 } else { height + change % 2 };
            (n, if change == 3 { Value::Infinite } else { Value::Finite(height) })
        }));
        let formulas = Formula::cover(&points);
        let covered = formulas.iter().flat_map(|formula| {
            (formula.from()..=formula.to()).filter_map(|n| Some((n, formula.at(n)?)))
        });
        prop_assert_eq!(&Vec::from_iter(covered), &points);
        prop_assert!(Formula::tail(&points).is_none_or(|tail| Some(&tail) == formulas.last()));
    }
}
