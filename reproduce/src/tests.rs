//! Planted statements, true and false, get the verdicts that they deserve.

use mbd_engine::Player::{Dominator, Staller};
use mbd_engine::{Engine, Limits, Value};

use crate::claim::{Claim, Clause};
use crate::domination::{Case, Instance, Tester};
use crate::theorem::{Formula, ON};
use crate::{Report, Verdict};

fn judge(claim: &Claim<Case>) -> Report {
    let tester = Tester { engine: Engine::new(1 << 22), limits: Limits::default() };
    claim.judge("planted:1".to_owned(), &|case| tester.test(case)).unwrap()
}

fn clauses(cases: impl IntoIterator<Item = Case>) -> Vec<Clause<Case>> {
    vec![Clause { scope: "some".to_owned(), cases: cases.into_iter().collect() }]
}

fn ladder(n: u32) -> Instance {
    Instance::new(format!("ladder:{n}"), Dominator)
}

/// "A ladder takes as many moves as it has columns", which is true up to 4.
fn full_length(last: u32) -> Vec<Clause<Case>> {
    clauses((1..=last).map(|n| Case::Equals(ladder(n), Value::Finite(n))))
}

#[test]
fn a_false_statement_is_refuted_with_its_first_witness() {
    let report = judge(&Claim::new("1", "false", full_length(6)));
    assert_eq!(report.verdict, Verdict::Refuted);
    assert_eq!(report.witness.unwrap(), "`mbd solve ladder:5 --first dominator` gives 4, not 5");
    assert_eq!(report.coverage, "some (4 held, 2 failed)");
}

#[test]
fn an_erratum_needs_a_failure_and_a_repair_that_holds() {
    for (printed, repaired, verdict, repair) in [
        (4, 3, Verdict::Confirmed, None),
        (6, 4, Verdict::Erratum, Some("fewer")),
        (6, 5, Verdict::Refuted, None),
        (6, 0, Verdict::Undecided, Some("fewer")),
    ] {
        let claim = Claim::new("1", "all", full_length(printed));
        let report = judge(&claim.repaired("fewer", full_length(repaired)));
        assert_eq!((report.verdict, report.repair), (verdict, repair));
    }
}

#[test]
fn every_kind_of_case_can_fail() {
    let doubled = |v: &[u32]| 2 * v[0];
    for case in [
        Case::AtMost(ladder(5), 3),
        Case::AtLeast(ladder(5), 5),
        Case::Equals(Instance::new("complete:4", Dominator).with_a_pass(), Value::Infinite),
        Case::Trapped(Instance::new("path:3", Staller), 1),
        Case::Trapped(ladder(1).after(Staller, "u1"), 1),
        Case::Same(ladder(2), Instance::new("X:2", Dominator)),
        Case::Same(ladder(2), ladder(2).passed()),
        Case::Bounded { game: ladder(3), given: vec![ladder(1)], bound: Box::new(doubled) },
    ] {
        assert_eq!(judge(&Claim::new("1", "false", clauses([case]))).verdict, Verdict::Refuted);
    }
}

#[test]
fn a_hypothesis_that_is_never_met_confirms_nothing() {
    let given = vec![Instance::new("path:3", Staller)];
    let case = Case::Bounded { game: ladder(3), given, bound: Box::new(|_| 0) };
    let report = judge(&Claim::new("1", "empty", clauses([case])));
    assert_eq!(report.verdict, Verdict::Undecided);
}

const PROOF_OF_R: &[u8] = include_bytes!("../theorems/R.cert");

#[test]
fn a_theorem_confirms_only_its_own_formula() {
    for (family, stretches, verdict) in [
        ("R", vec![(0..=ON, 0)], Verdict::Confirmed),
        ("R", vec![(0..=999, 0), (1000..=ON, 1)], Verdict::Refuted),
        ("R", vec![(0..=6, 0), (7..=7, 1), (8..=ON, 0)], Verdict::Refuted),
        ("ladder", vec![(1..=ON, 0)], Verdict::Undecided),
    ] {
        let formula = Formula { family, first: Dominator, stretches, certificate: PROOF_OF_R };
        let report = judge(&Claim::new("1", "all", clauses([Case::Always(formula)])));
        assert_eq!(report.verdict, verdict, "{report:?}");
    }
}

#[test]
fn a_damaged_certificate_confirms_nothing() {
    let (stretches, certificate) = (vec![(0..=ON, 0)], &PROOF_OF_R[..PROOF_OF_R.len() - 40]);
    let formula = Formula { family: "R", first: Dominator, stretches, certificate };
    assert!(formula.test().is_err_and(|fault| fault.to_string().contains("rejected")));
}
