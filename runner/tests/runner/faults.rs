//! A search that is unsound on purpose gets no wrong value past verification.

use std::io;

use mbd_core::Error::Contradiction;
use mbd_core::Player;
use mbd_runner::{Archive, Error, Observer, Plan, Progress, Row, Settings, Sweep};
use mbd_solver::Fault;
use tempfile::TempDir;

#[derive(Default)]
pub struct Printed(Vec<Row>);

impl Observer for Printed {
    fn row(&mut self, row: &Row) -> io::Result<()> {
        self.0.push(row.clone());
        Ok(())
    }
    fn progress(&mut self, _: &Progress) {}
    fn warning(&mut self, _: &str) {}
}

/// The rows that a sweep reports, and the error that ends it.
fn sweep(store: &TempDir, fault: Option<Fault>, verify: bool) -> (Vec<Row>, Option<Error>) {
    let plan = Plan::sweep(Sweep {
        graphs: vec!["R:1..14".into()],
        firsts: vec![Player::Dominator, Player::Staller],
        verify,
        ..Sweep::default()
    });
    let store = Some(store.path().to_owned());
    let mut settings = Settings { store, threads: Some(1), ..Settings::default() };
    settings.solver.fault = fault;
    let mut printed = Printed::default();
    let error = mbd_runner::run(&plan.unwrap(), &settings, &mut printed).err();
    (printed.0, error)
}

#[test]
fn no_wrong_value_is_verified() {
    let fresh = || TempDir::new().unwrap();
    let (truth, _) = sweep(&fresh(), None, false);
    let is_true = |rows: &[Row]| rows.iter().zip(&truth).all(|(a, b)| a.value() == b.value());
    let harms = |fault: &Fault| !is_true(&sweep(&fresh(), Some(*fault), false).0);
    assert!(harms(&Fault::FalseRule), "the false rule does no harm");
    // Long keys never collide, and very short ones soon give a contradiction, not a wrong value.
    let short_keys: Vec<_> = (8..=14).map(Fault::ShortKeys).filter(harms).collect();
    assert!(!short_keys.is_empty(), "no length of key does harm");

    for fault in short_keys.into_iter().chain([Fault::FalseRule]) {
        let store = fresh();
        let (printed, error) = sweep(&store, Some(fault), true);
        let caught = matches!(error, Some(Error::Rejected(_) | Error::Solver(Contradiction)));
        assert!(caught, "{fault:?}: {error:?}");
        assert!(is_true(&printed), "{fault:?}");
        let offered = Archive::read(store.path()).unwrap();
        assert_eq!(offered.rows().filter(|row| row.value().is_some()).count(), printed.len());

        let (repaired, error) = sweep(&store, None, false);
        assert!(error.is_none() && is_true(&repaired), "{fault:?} stayed in the store: {error:?}");
    }
}

#[test]
fn a_wrong_row_from_an_earlier_run_is_retracted() {
    let store = TempDir::new().unwrap();
    let (wrong, _) = sweep(&store, Some(Fault::FalseRule), false);
    let (printed, error) = sweep(&store, None, true);
    assert!(matches!(error, Some(Error::Rejected(_))), "{error:?}");
    let archive = Archive::read(store.path()).unwrap();
    let rejected = archive.rows().find(|row| row.question == wrong[printed.len()].question);
    assert_eq!(rejected.unwrap().value(), None);
}
