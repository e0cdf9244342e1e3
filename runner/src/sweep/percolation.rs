//! Solving, proving and recording the rows of the percolation game.

use std::sync::Arc;

use mbd_percolation::{Control, Solver};
use mbd_storage::{Store, Table};

use super::Report;
use crate::error::Error;
use crate::observer::Observer;
use crate::plan::{Request, Task};
use crate::proofs::ProofFile;
use crate::proofs::percolation::certify;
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
    let mut runner = Runner { session, file, report: Report::default() };
    let result = runner.solve_all(&solver, request, tasks);
    drop(solver);
    let closed = runner.session.close_after(&result);
    result.and(closed).map(|()| runner.report)
}

struct Runner<'a> {
    session: Session<'a>,
    /// The user's file, which has to prove the row even if the store has a proof.
    file: Option<ProofFile>,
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
        self.session.record(new.map(|request| Record::Games { request }))?;
        for task in tasks {
            self.session.begin_row(self.report.rows.len(), Some(tasks.len()));
            let row = self.row(solver, task)?;
            self.session.observer.game(&row)?;
            self.report.rows.push(row);
            if self.report.ends_at(self.session.stop(), self.report.rows.len() < tasks.len()) {
                break;
            }
        }
        Ok(())
    }

    /// The task's row, which is in the store by the time that it is returned.
    fn row(&mut self, solver: &Solver, task: &Task) -> Result<Row, Error> {
        let known = self.session.ledger.percolation.row(task.game);
        let mut row = known.clone();
        if !task.is_searched(&row) {
            row = self.search(solver, task, &known)?;
            self.session.record([Record::Rounds { row: row.clone() }])?;
        }
        let mut finished = task.is_searched(&row);
        if finished && task.verify && row.proof.is_none() {
            let proof_file = ProofFile::in_store(self.session.store.as_ref())?;
            row.proof = self.prove(solver, &mut row, proof_file)?;
            self.session.record([Record::Rounds { row: row.clone() }])?;
            finished = row.proof.is_some();
        }
        if let Some(proof_file) = self.file.take().filter(|_| finished) {
            let proof = self.prove(solver, &mut row, proof_file)?;
            self.session.record([Record::Rounds { row: row.clone() }])?;
            (finished, row.proof) = (proof.is_some(), proof);
        }
        self.report.unfinished += usize::from(!finished);
        Ok(Row { new_nodes: row.nodes - known.nodes, ..row })
    }

    /// Searches within the limits, and returns what was `known` together with what was found.
    fn search(&mut self, solver: &Solver, task: &Task, known: &Row) -> Result<Row, Error> {
        let with_known = |rounds, Work { nodes, seconds }| {
            let mut row = Row { nodes, seconds, ..known.clone() };
            row.merge(&Row::new(task.game, rounds)).map(|()| row)
        };
        let tick = |session: &mut Session, control: &Control, work| {
            let row = with_known(control.rounds(), work)?;
            let shown = Some(row.bounds());
            session.checkpoint(|_| Record::Rounds { row }).map(|()| shown)
        };
        let mut work = Work { nodes: known.nodes, seconds: known.seconds };
        let search =
            |control: &_| solver.solve(task.game, known.rounds(), task.max_rounds, control);
        let rounds = self.session.watch(name(task.game), &mut work, search, tick)??;
        with_known(rounds, work)
    }

    /// Certifies the row's bounds within the limits, and adds the work to it.
    fn prove(
        &mut self,
        solver: &Solver,
        row: &mut Row,
        mut proof_file: ProofFile,
    ) -> Result<Option<Certified>, Error> {
        let (name, mut work) = (&name(row.game), Work { nodes: row.nodes, seconds: row.seconds });
        let prove = |control: &_| certify(solver, row, &mut proof_file, control);
        let result = self.session.prove((name, name, Some(row.bounds())), &mut work, prove);
        (row.nodes, row.seconds) = (work.nodes, work.seconds);
        let kept = proof_file.finish(&mut |kept| self.session.observer.warning(kept));
        result.and_then(|proof| kept.map(|()| proof))
    }
}
