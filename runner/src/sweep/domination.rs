//! Solving, proving and recording the rows of the domination game.

use std::time::Instant;

use mbd_solver::{Control, Count, Options, Solver, Value};

use super::Report;
use crate::error::Error;
use crate::observer::{Observer, Progress};
use crate::plan::{Instance, Plan};
use crate::proofs::{Certifier, ProofFile};
use crate::rows::{Answer, Certified, Question, Row};
use crate::session::{Checkpoints, Session};
use crate::settings::{Method, Settings, Stop};
use crate::store::Record;

/// Solves the rows of `plan` that the store does not have yet, and reports them all.
///
/// # Errors
/// If the method cannot hold a position (found before the store is opened), the store or the
/// observer fails, two results disagree, or a proof is rejected.
/// What was proven until then is kept.
pub fn run(plan: &Plan, settings: &Settings, observer: &mut dyn Observer) -> Result<Report, Error> {
    let options = settings.options();
    admit(plan, settings)?;
    let mut certifier = ProofFile::asked_for(settings)?.map(Certifier::new);
    if let Some((certifier, question)) = certifier.as_mut().zip(plan.questions().next()) {
        settings.lemmas.iter().try_for_each(|path| certifier.adopt(path, question.rules))?;
    }
    let store_options = settings.store_options(options.table_memory());
    let session = Session::open(settings, store_options, observer)?;
    let (total, report) = (plan.total(), Report::default());
    let to_file = certifier.is_some();
    let mut runner =
        Runner { plan, total, options, session, solver: None, certifier, to_file, report };
    let result = runner.solve_all().and(runner.retire_solver());
    let Runner { session, certifier, report, .. } = runner;
    let kept = certifier.map_or(Ok(()), |certifier| certifier.proof_file.finish());
    let closed = session.close_after(&result);
    result.and(kept).and(closed).map(|()| report)
}

/// Refuses a plan that retrograde analysis cannot hold. A range without an end only has to begin.
fn admit(plan: &Plan, settings: &Settings) -> Result<(), Error> {
    let wanted =
        plan.instances.iter().enumerate().filter(|(index, instance)| *index == 0 || !instance.open);
    let mut instances =
        wanted.filter(|(_, instance)| instance.method == Method::Retrograde).peekable();
    if instances.peek().is_none() {
        return Ok(());
    }
    let solver = Solver::new(settings.options_for(Method::Retrograde))?;
    instances.try_for_each(|(_, instance)| admit_instance(&solver, instance))
}

fn admit_instance(solver: &Solver, instance: &Instance) -> Result<(), Error> {
    let question = &instance.questions[0];
    let admitted = solver.admit(&instance.position()?, question.rules);
    admitted.map_err(|cause| Error::about(&question.graph, cause))
}

struct Runner<'a> {
    plan: &'a Plan,
    total: Option<usize>,
    options: Options,
    session: Session<'a>,
    /// Kept from row to row for its table, and replaced when the method changes.
    solver: Option<(Method, Solver)>,
    /// The run's one certificate, begun when it is first needed.
    certifier: Option<Certifier>,
    /// Whether that is the user's file, which has to prove every row, even one that the store has.
    to_file: bool,
    report: Report,
}

impl Runner<'_> {
    fn solve_all(&mut self) -> Result<(), Error> {
        let plan = self.plan;
        self.session.record(self.opening_records())?;
        for (index, instance) in plan.instances.iter().enumerate() {
            self.prepare_solver(instance.method)?;
            let (_, solver) = self.solver.as_ref().expect("it was just prepared");
            if let Err(refusal) = admit_instance(solver, instance) {
                self.session.observer.warning(&refusal.to_string());
                self.report.stop = Some(Stop::Capacity);
                break;
            }
            // Even after a stop, the instance is completed with whatever bounds are at hand.
            for question in &instance.questions {
                let row = self.row(instance, question)?;
                self.session.observer.row(&row)?;
                self.report.rows.push(row);
            }
            if let Some(stop) = self.session.stop() {
                let work_left = index + 1 < plan.instances.len() || self.report.unfinished > 0;
                self.report.stop = work_left.then_some(stop);
                break;
            }
        }
        Ok(())
    }

    /// The request itself, and the new names that it gives to known answers.
    fn opening_records(&self) -> Vec<Record> {
        let ledger = &self.session.ledger;
        let job = self.plan.job.iter().filter(|job| !ledger.sweeps().contains(job));
        let renamed = self.plan.questions().filter(|question| !ledger.names(question));
        let renamed = renamed.filter_map(|q| Some(row_record(q, ledger.answer(q)?.clone())));
        job.cloned().map(Record::Job).chain(renamed).collect()
    }

    fn prepare_solver(&mut self, method: Method) -> Result<(), Error> {
        if self.solver.as_ref().is_none_or(|(current, _)| *current != method) {
            self.retire_solver()?;
            self.options.method = method;
            self.solver = Some((method, self.session.solver(self.options.clone())?));
        }
        Ok(())
    }

    fn retire_solver(&mut self) -> Result<(), Error> {
        self.solver.take().map_or(Ok(()), |(_, solver)| self.session.save_hints(&solver))
    }

    /// The row for `question`, which is in the store by the time that it is returned.
    fn row(&mut self, instance: &Instance, question: &Question) -> Result<Row, Error> {
        let known = self.session.ledger.answer(question).cloned().unwrap_or_default();
        let recheck = self.plan.recheck && instance.method != Method::Auto;
        let searched = recheck || !known.satisfies(instance.method);
        let began = Instant::now();
        let (mut answer, mut finished) = match searched {
            true => self.search(instance, question, &known, began)?,
            false => (known.clone(), true),
        };
        let unproved = self.to_file || (instance.verify && answer.proof.is_none());
        let mut proof = answer.proof.clone().filter(|_| !unproved);
        if let Some(value) = answer.bounds.exact().filter(|_| unproved && finished) {
            proof = self.prove(instance, question, value, &mut answer, began)?;
            finished = proof.is_some();
            if !self.to_file {
                answer.proof.clone_from(&proof);
            }
        }
        if answer != known || searched || !self.session.ledger.names(question) {
            self.session.record(vec![row_record(question, answer.clone())])?;
        }
        answer.proof = proof;
        // The store keeps a value that is still to be proved, but nobody is told it yet.
        if unproved && !finished && answer.bounds.exact().is_some() {
            answer = answer.work_alone();
        }
        self.report.unfinished += usize::from(!finished);
        Ok(Row { question: question.clone(), new_nodes: answer.nodes - known.nodes, answer })
    }

    /// Certifies `value` within the limits, and adds the work to `answer`. A rejection retracts
    /// whatever the store says of the row.
    fn prove(
        &mut self,
        instance: &Instance,
        question: &Question,
        value: Value,
        answer: &mut Answer,
        row_began: Instant,
    ) -> Result<Option<Certified>, Error> {
        let (_, solver) = self.solver.as_ref().expect("each instance prepares its solver");
        let certifier = match &mut self.certifier {
            Some(certifier) => certifier,
            none => {
                let proof_file =
                    self.session.store.as_ref().map(ProofFile::in_store).transpose()?;
                none.insert(Certifier::new(proof_file.unwrap_or_default()))
            }
        };
        let (control, began) = (Control::default(), Instant::now());
        let work =
            || (answer.nodes + control.nodes(), answer.seconds + began.elapsed().as_secs_f64());
        let (done, total) = (self.report.rows.len(), self.total);
        let tick = |session: &mut Session| {
            let (row, (nodes, seconds)) = (format!("{question}, proving"), work());
            session.report(&Progress { row, done, total, bounds: None, nodes, seconds })
        };
        let board = instance.board()?;
        let certify = || certifier.certify(solver, (question, &board), value, &control);
        let result = self.session.watch(row_began, certify, || control.stop(), tick)?;
        (answer.nodes, answer.seconds) = work();
        if matches!(result, Err(Error::Rejected(_))) {
            self.session.record(vec![Record::Retraction { id: question.id.clone() }])?;
        }
        result
    }

    /// Searches within the limits, and returns what was `known` together with what was found,
    /// and whether the search ran to its end.
    fn search(
        &mut self,
        instance: &Instance,
        question: &Question,
        known: &Answer,
        began: Instant,
    ) -> Result<(Answer, bool), Error> {
        let (_, solver) = self.solver.as_ref().expect("each instance prepares its solver");
        let control = Control::default();
        let with_known = |mut found: Answer| {
            found.nodes += known.nodes;
            found.seconds = known.seconds + began.elapsed().as_secs_f64();
            let mut answer = known.clone();
            answer.merge(found, question).map(|()| answer)
        };
        let (done, total) = (self.report.rows.len(), self.total);
        let mut checkpoints = Checkpoints::since(began);
        let tick = |session: &mut Session| {
            let mut found = Answer { nodes: control.nodes(), ..Answer::default() };
            found.bounds = control.bounds().unwrap_or(found.bounds);
            let answer = with_known(found)?;
            let Answer { bounds, nodes, seconds, .. } = answer;
            let row = question.to_string();
            let bounds = (question.rules.count != Count::None).then_some(bounds);
            session.report(&Progress { row, done, total, bounds, nodes, seconds })?;
            session.refresh_hints(solver)?;
            if checkpoints.is_due() {
                let record = match session.ledger.names(question) {
                    true => Record::Progress { id: question.id.clone(), answer },
                    false => row_record(question, answer),
                };
                session.record(vec![record])?;
            }
            Ok(())
        };
        let position = instance.position()?;
        let search = || solver.solve(&position, question.rules, question.first, &control);
        let outcome = self.session.watch(began, search, || control.stop(), tick)??;

        // A search can be stopped after it has the value and before it has a move.
        let has_move = outcome.best_move.is_some() || !control.is_stopped();
        let finished = outcome.bounds.exact().is_some() && has_move;
        let answer = with_known(Answer {
            bounds: outcome.bounds,
            best_move: outcome.best_move,
            methods: finished.then_some(instance.method).into_iter().collect(),
            nodes: outcome.nodes,
            ..Answer::default()
        })?;
        Ok((answer, finished))
    }
}

fn row_record(question: &Question, answer: Answer) -> Record {
    Record::Row { question: Box::new(question.clone()), answer }
}
