//! Solving, proving and recording the rows of the percolation game.

use std::sync::Arc;

use mbd_percolation::{Control, Solver};
use mbd_storage::{Store, Table};

use super::{Report, Run};
use crate::error::Error;
use crate::observer::Observer;
use crate::plan::{Request, Task};
use crate::proofs::{ProofFile, certify_game};
use crate::rows::percolation::{Row, name};
use crate::rows::{Certified, Work};
use crate::session::Session;
use crate::settings::Settings;
use crate::store::Record;

/// Solves the `tasks` that the store has not settled, and reports them all. A `request` is
/// recorded first, for `resume` to see through.
///
/// # Errors
/// If one certificate file is wanted for several games, the store or the observer fails, two
/// results disagree, or a proof is rejected. What was proven until then is kept.
pub fn run(
    request: Option<&Request>,
    tasks: &[Task],
    settings: &Settings,
    observer: &mut dyn Observer,
) -> Result<Report<Row>, Error> {
    if settings.certificate.is_some() && tasks.len() > 1 {
        let why = "a file proves one game; use --verify, --store and `mbd export --bundle`";
        return Err(Error::about("--certificate", why));
    }
    let file = ProofFile::asked_for(settings)?;
    // The solver's own caches and the table of bounds get half each.
    let session = Session::open(settings, |options| options.memory / 2, observer)?;
    let (threads, half) = (session.options.threads, session.options.memory / 2);
    let table = session.store.as_ref().map_or_else(|| Arc::new(Table::new(half)), Store::table);
    let solver = Solver::new(threads, half, table)?;
    let mut run = Run::new((solver, file), session, Some(tasks.len()));
    let opened = run.session.record(request.cloned().map(|request| Record::Games { request }));
    let result = opened.and_then(|()| {
        run.solve_all(tasks.chunks(1), tasks.len(), |run, done, _| {
            run.session.begin_row(done, run.total);
            let (row, finished) = row(&mut run.session, &mut run.game, &tasks[done])?;
            run.session.observer.game(&row)?;
            run.report.add(row, finished);
            Ok(())
        })
    });
    drop(run.game);
    let closed = run.session.close_after(&result);
    result.and(closed).map(|()| run.report)
}

/// The task's row, which is in the store by the time that it is returned, and whether it is
/// finished. The user's `file` has to prove the row even if the store has a proof.
fn row(
    session: &mut Session,
    (solver, file): &mut (Solver, Option<ProofFile>),
    task: &Task,
) -> Result<(Row, bool), Error> {
    let (solver, known) = (&*solver, session.ledger.game(task.game));
    let mut row = known.clone();
    if !task.is_searched(&row) {
        let with_known = |rounds, Work { nodes, seconds }| {
            let mut row = Row { nodes, seconds, ..known.clone() };
            row.merge(&Row::new(task.game, rounds)).map(|()| row)
        };
        let (control, mut work): (Control, _) = (session.control(), known.work());
        let state = |_: &_, work| {
            let row = with_known(control.rounds(), work)?;
            let shown = Some(row.bounds());
            Ok((Record::Rounds { row }, shown))
        };
        let search =
            |control: &_| solver.solve(task.game, known.rounds(), task.max_rounds, control);
        let rounds = session.search((name(task.game), &control), &mut work, search, state)??;
        row = with_known(rounds, work)?;
        session.record([Record::Rounds { row: row.clone() }])?;
    }
    let mut finished = task.is_searched(&row);
    if finished && task.verify && row.proof.is_none() {
        let proof_file = ProofFile::in_store(session.store.as_ref())?;
        row.proof = prove(session, solver, &mut row, proof_file)?;
        session.record([Record::Rounds { row: row.clone() }])?;
        finished = row.proof.is_some();
    }
    if let Some(proof_file) = file.take().filter(|_| finished) {
        let proof = prove(session, solver, &mut row, proof_file)?;
        session.record([Record::Rounds { row: row.clone() }])?;
        (finished, row.proof) = (proof.is_some(), proof);
    }
    Ok((Row { new_nodes: row.nodes - known.nodes, ..row }, finished))
}

/// Certifies the row's bounds within the limits, and adds the work to it.
fn prove(
    session: &mut Session,
    solver: &Solver,
    row: &mut Row,
    mut proof_file: ProofFile,
) -> Result<Option<Certified>, Error> {
    let (name, mut work) = (&name(row.game), row.work());
    let prove = |control: &_| certify_game(solver, row, &mut proof_file, control);
    let result = session.prove((name, name, Some(row.bounds())), &mut work, prove);
    (row.nodes, row.seconds) = (work.nodes, work.seconds);
    let kept = proof_file.finish(&mut |kept| session.observer.warning(kept));
    result.and_then(|proof| kept.map(|()| proof))
}
