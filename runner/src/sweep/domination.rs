//! Solving, proving and recording the rows of the domination game.

use mbd_engine::{Bounds, Certifier, Control, Count, Engine, Method, Problem, Stop};
use mbd_solver::{Options, Solver};

use super::Report;
use crate::error::Error;
use crate::observer::Observer;
use crate::plan::{Instance, Plan};
use crate::proofs::ProofFile;
use crate::proofs::domination::{adopt, certify};
use crate::rows::{Answer, Question, Row, Work};
use crate::session::Session;
use crate::settings::Settings;
use crate::store::Record;

/// Solves the rows of `plan` that the store does not have yet, and reports them all.
///
/// # Errors
/// If the method cannot hold a position (found before the store is opened), the store or the
/// observer fails, two results disagree, or a proof is rejected.
/// What was proven until then is kept.
pub fn run(plan: &Plan, settings: &Settings, observer: &mut dyn Observer) -> Result<Report, Error> {
    admit(plan, settings)?;
    let mut certificate = ProofFile::asked_for(settings)?.map(|file| (Certifier::default(), file));
    if let Some((certificate, question)) = certificate.as_mut().zip(plan.questions().next()) {
        settings.lemmas.iter().try_for_each(|path| adopt(certificate, path, question.rules))?;
    }
    let session = Session::open(settings, Options::table_memory, observer)?;
    let to_file = certificate.is_some();
    let mut runner = Runner { plan, session, certificate, to_file, report: Report::default() };
    let result = runner.solve_all();
    let kept = runner.certificate.map_or(Ok(()), |(_, file)| file.finish());
    let closed = runner.session.close_after(&result);
    result.and(kept).and(closed).map(|()| runner.report)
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
    let engine = Solver::new(settings.options_for(Method::Retrograde))?.into();
    instances.try_for_each(|(_, instance)| admitted(&engine, instance).map(drop))
}

fn admitted(engine: &Engine, instance: &Instance) -> Result<Problem, Error> {
    let problem = instance.problem()?;
    engine.admit(&problem).map_err(|cause| Error::about(&instance.questions[0].graph, cause))?;
    Ok(problem)
}

struct Runner<'a> {
    plan: &'a Plan,
    session: Session<'a>,
    /// The run's one certificate, begun when it is first needed.
    certificate: Option<(Certifier, ProofFile)>,
    /// Whether that is the user's file, which has to prove every row, even one that the store has.
    to_file: bool,
    report: Report,
}

impl Runner<'_> {
    fn solve_all(&mut self) -> Result<(), Error> {
        let (plan, total) = (self.plan, self.plan.total());
        self.session.record(self.opening_records())?;
        for (index, instance) in plan.instances.iter().enumerate() {
            let engine = self.session.engine(instance.method)?;
            let problem = admitted(&engine, instance);
            let problem = problem.map_err(|why| self.session.observer.warning(&why.to_string()));
            let Ok(mut problem) = problem else {
                self.report.stop = Some(Stop::Capacity);
                break;
            };
            // Even after a stop, the instance is completed with whatever bounds are at hand.
            for question in &instance.questions {
                problem.first = question.first;
                self.session.begin_row(self.report.rows.len(), total);
                let row = self.row(&engine, instance, question, &problem)?;
                self.session.observer.row(&row)?;
                self.report.rows.push(row);
            }
            if self.report.ends_at(self.session.stop(), index + 1 < plan.instances.len()) {
                break;
            }
        }
        Ok(())
    }

    /// The request itself, and the new names that it gives to known answers.
    fn opening_records(&self) -> Vec<Record> {
        let ledger = &self.session.ledger;
        let request = self.plan.request.iter().filter(|sweep| !ledger.sweeps().contains(sweep));
        let renamed = self.plan.questions().filter(|question| !ledger.names(question));
        let renamed = renamed.filter_map(|q| Some(Record::row(q, ledger.answer(q)?.clone())));
        request.cloned().map(Record::Job).chain(renamed).collect()
    }

    /// The row for `question`, which is in the store by the time that it is returned.
    fn row(
        &mut self,
        engine: &Engine,
        &Instance { method, verify, .. }: &Instance,
        question: &Question,
        problem: &Problem,
    ) -> Result<Row, Error> {
        let known = self.session.ledger.answer(question).cloned().unwrap_or_default();
        let searched = (self.plan.recheck && method != Method::Auto) || !known.satisfies(method);
        let (mut answer, mut finished) = (known.clone(), true);
        if searched {
            (answer, finished) = self.search(engine, question, problem, &known)?;
            answer.methods.extend(finished.then_some(method));
        }
        let unproved = self.to_file || (verify && answer.proof.is_none());
        let mut proof = answer.proof.clone().filter(|_| !unproved);
        if let Some(value) = answer.bounds.exact().filter(|_| unproved && finished) {
            let store = self.session.store.as_ref();
            let certificate = match &mut self.certificate {
                Some(certificate) => certificate,
                none => none.insert((Certifier::default(), ProofFile::in_store(store)?)),
            };
            let title = &question.to_string();
            let mut work = Work { nodes: answer.nodes, seconds: answer.seconds };
            let prove =
                |control: &_| certify(certificate, engine, (title, problem, value), control);
            proof = self.session.prove((title, &question.id, None), &mut work, prove)?;
            (answer.nodes, answer.seconds, finished) = (work.nodes, work.seconds, proof.is_some());
            if !self.to_file {
                answer.proof.clone_from(&proof);
            }
        }
        if answer != known || searched || !self.session.ledger.names(question) {
            self.session.record([Record::row(question, answer.clone())])?;
        }
        answer.proof = proof;
        // The store keeps a value that is still to be proved, but nobody is told it yet.
        if unproved && !finished && answer.bounds.exact().is_some() {
            answer = answer.work_alone();
        }
        self.report.unfinished += usize::from(!finished);
        Ok(Row { question: question.clone(), new_nodes: answer.nodes - known.nodes, answer })
    }

    /// Searches within the limits, and returns what was `known` together with what was found,
    /// and whether the search ran to its end.
    fn search(
        &mut self,
        engine: &Engine,
        question: &Question,
        problem: &Problem,
        known: &Answer,
    ) -> Result<(Answer, bool), Error> {
        let with_known = |bounds, best_move, Work { nodes, seconds }| {
            let found = Answer { bounds, best_move, nodes, seconds, ..Answer::default() };
            let mut answer = known.clone();
            answer.merge(found, question).map(|()| answer)
        };
        let tick = |session: &mut Session, control: &Control, work| {
            let answer = with_known(control.bounds().unwrap_or(Bounds::UNKNOWN), None, work)?;
            let shown = (question.rules.count != Count::None).then_some(answer.bounds);
            session.checkpoint(|ledger| match ledger.names(question) {
                true => Record::Progress { id: question.id.clone(), answer },
                false => Record::row(question, answer),
            })?;
            Ok(shown)
        };
        let mut work = Work { nodes: known.nodes, seconds: known.seconds };
        let search = |control: &Control| (engine.solve(problem, control), control.is_stopped());
        let (outcome, stopped) =
            self.session.watch(question.to_string(), &mut work, search, tick)?;
        let outcome = outcome?;
        // A search can be stopped after it has the value and before it has a move.
        let finished =
            outcome.bounds.exact().is_some() && (outcome.best_move.is_some() || !stopped);
        work.nodes = known.nodes + outcome.nodes;
        Ok((with_known(outcome.bounds, outcome.best_move, work)?, finished))
    }
}
