//! Solving, proving and recording the rows of the percolation game.

use std::sync::Arc;
use std::time::Instant;

use mbd_percolation::{Control, Solver};
use mbd_storage::{Store, Table};

use super::Report;
use crate::error::Error;
use crate::observer::{Observer, Progress};
use crate::plan::{Request, Task};
use crate::proofs::ProofFile;
use crate::proofs::percolation::certify;
use crate::rows::Certified;
use crate::rows::percolation::{Row, name};
use crate::session::{Checkpoints, Session};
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
    let options = settings.options();
    // The solver's own caches and the table of bounds get half each.
    let half = options.memory / 2;
    let session = Session::open(settings, settings.store_options(half), observer)?;
    let table = session.store.as_ref().map_or_else(|| Arc::new(Table::new(half)), Store::table);
    let solver = Solver::new(options.threads, half, table)?;
    let mut runner = Runner { session, file, total: tasks.len(), report: Report::default() };
    let result = runner.solve_all(&solver, request, tasks);
    drop(solver);
    let closed = runner.session.close_after(&result);
    result.and(closed).map(|()| runner.report)
}

struct Runner<'a> {
    session: Session<'a>,
    /// The user's file, which has to prove the row even if the store has a proof.
    file: Option<ProofFile>,
    total: usize,
    report: Report<Row>,
}

impl Runner<'_> {
    fn solve_all(
        &mut self,
        solver: &Solver,
        request: Option<&Request>,
        tasks: &[Task],
    ) -> Result<(), Error> {
        let recorded = &self.session.ledger.percolation.requests;
        let new = request.filter(|request| !recorded.contains(request)).cloned();
        self.session.record(new.map(|request| Record::Games { request }).into_iter().collect())?;
        for task in tasks {
            let row = self.row(solver, task)?;
            self.session.observer.game(&row)?;
            self.report.rows.push(row);
            if let Some(stop) = self.session.stop() {
                let work_left = self.report.rows.len() < tasks.len() || self.report.unfinished > 0;
                self.report.stop = work_left.then_some(stop);
                break;
            }
        }
        Ok(())
    }

    /// The task's row, which is in the store by the time that it is returned.
    fn row(&mut self, solver: &Solver, task: &Task) -> Result<Row, Error> {
        let (known, began) = (self.session.ledger.percolation.row(task.game), Instant::now());
        let mut row = known.clone();
        if !task.is_searched(&row) {
            self.search(solver, task, &mut row, began)?;
            self.session.record(vec![Record::Rounds { row: row.clone() }])?;
        }
        let mut finished = task.is_searched(&row);
        let in_store = task.verify && row.proof.is_none();
        if finished && in_store {
            let proof_file = self.session.store.as_ref().map(ProofFile::in_store).transpose()?;
            row.proof = self.prove(solver, &mut row, proof_file.unwrap_or_default(), began)?;
            self.session.record(vec![Record::Rounds { row: row.clone() }])?;
            finished = row.proof.is_some();
        }
        if let Some(proof_file) = self.file.take().filter(|_| finished) {
            let proof = self.prove(solver, &mut row, proof_file, began)?;
            self.session.record(vec![Record::Rounds { row: row.clone() }])?;
            finished = proof.is_some();
            row.proof = proof;
        }
        // The store keeps a value that is still to be proved, but nobody is told it yet.
        if !finished && row.value().is_some() {
            row = row.work_alone();
        }
        self.report.unfinished += usize::from(!finished);
        Ok(Row { new_nodes: row.nodes - known.nodes, ..row })
    }

    /// Searches within the limits, and adds to `row` what was found.
    fn search(
        &mut self,
        solver: &Solver,
        task: &Task,
        row: &mut Row,
        began: Instant,
    ) -> Result<(), Error> {
        let (control, mut checkpoints) = (Control::default(), Checkpoints::since(began));
        let with_known = |rounds| {
            let mut both = worked(row, &control, began);
            both.merge(&Row::new(row.game, rounds)).map(|()| both)
        };
        let progress = self.progress(name(row.game));
        let tick = |session: &mut Session| {
            let row = with_known(control.rounds())?;
            session.report(&progress(&row))?;
            if checkpoints.is_due() { session.record(vec![Record::Rounds { row }]) } else { Ok(()) }
        };
        let search = || solver.solve(row.game, row.rounds(), task.max_rounds, &control);
        *row = with_known(self.session.watch(began, search, || control.stop(), tick)??)?;
        Ok(())
    }

    /// Certifies the row's bounds within the limits, and adds the work to it. A rejection retracts
    /// whatever the store says of the game.
    fn prove(
        &mut self,
        solver: &Solver,
        row: &mut Row,
        mut proof_file: ProofFile,
        row_began: Instant,
    ) -> Result<Option<Certified>, Error> {
        let (control, began) = (Control::default(), Instant::now());
        let progress = self.progress(format!("{}, proving", name(row.game)));
        let tick = |session: &mut Session| session.report(&progress(&worked(row, &control, began)));
        let prove = || certify(solver, row, &mut proof_file, &control);
        let result = self.session.watch(row_began, prove, || control.stop(), tick).flatten();
        *row = worked(row, &control, began);
        if matches!(result, Err(Error::Rejected(_))) {
            self.session.record(vec![Record::Retraction { id: name(row.game) }])?;
        }
        let kept = proof_file.finish();
        result.and_then(|proof| kept.map(|()| proof))
    }

    fn progress(&self, title: String) -> impl Fn(&Row) -> Progress + use<> {
        let (done, total) = (self.report.rows.len(), Some(self.total));
        move |row| {
            let (bounds, nodes, seconds) = (Some(row.bounds()), row.nodes, row.seconds);
            Progress { row: title.clone(), done, total, bounds, nodes, seconds }
        }
    }
}

/// The row, with the work of the call that `began` then added to it.
fn worked(row: &Row, control: &Control, began: Instant) -> Row {
    let seconds = row.seconds + began.elapsed().as_secs_f64();
    Row { nodes: row.nodes + control.nodes(), seconds, ..row.clone() }
}
