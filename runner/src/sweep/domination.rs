//! Solving, proving and recording the rows of the domination game.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use mbd_engine::{Bounds, Certifier, Control, Count, Engine, Method, Problem, Stop};
use mbd_solver::{Options, Outcome, Solver};

use super::{Report, Run};
use crate::error::Error;
use crate::observer::Observer;
use crate::plan::{Instance, Plan};
use crate::proofs::{ProofFile, adopt, certify};
use crate::rows::{Answer, Question, Row, Work, tighter};
use crate::session::Session;
use crate::settings::Settings;
use crate::store::{Ledger, Record};

/// Solves the rows of `plan` that the store does not have yet, and reports them all.
///
/// # Errors
/// If the method cannot hold a position (found before the store is opened), the store or the
/// observer fails, two results disagree, or a proof is rejected.
/// What was proven until then is kept.
pub fn run(plan: &Plan, settings: &Settings, observer: &mut dyn Observer) -> Result<Report, Error> {
    admit(plan, settings)?;
    let proves = |line: &Instance| line.verify || settings.certificate.is_some();
    if plan.instances.iter().any(|line| line.at_most.is_some() && proves(line)) {
        let why = "a certificate proves a value, so --certificate and --verify cannot go with it";
        return Err(Error::about("--at-most", why));
    }
    let mut certificate = ProofFile::asked_for(settings)?.map(|file| (Certifier::default(), file));
    if let Some(certificate) = &mut certificate {
        settings.lemmas.iter().try_for_each(|path| adopt(certificate, path))?;
    }
    let session = Session::open(settings, Options::table_memory, observer)?;
    let to_file = certificate.is_some();
    let game = Domination { plan, certificate, to_file, head_starts: HashMap::new() };
    let mut runner = Run::new(game, session, plan.total());
    let result = runner.solve_plan();
    let tell = &mut |kept: &str| runner.session.observer.warning(kept);
    let kept = runner.game.certificate.map_or(Ok(()), |(_, file)| file.finish(tell));
    let closed = runner.session.close_after(&result);
    result.and(kept).and(closed).map(|()| runner.report)
}

/// Refuses a plan that retrograde analysis cannot hold. A range without an end only has to begin.
fn admit(plan: &Plan, settings: &Settings) -> Result<(), Error> {
    let wanted = plan.instances.iter().enumerate().filter(|(index, it)| *index == 0 || !it.open);
    let mut instances = wanted.filter(|(_, it)| it.method == Method::Retrograde).peekable();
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

/// What the rounds of `lanes` have spent on a row.
#[derive(Clone, Copy, Default)]
pub(super) struct HeadStart {
    pub nodes: u64,
    /// As if all threads had shared it.
    pub time: Duration,
}

pub(super) type Runner<'a> = Run<'a, Domination<'a>, Row>;

pub(super) struct Domination<'a> {
    pub(super) plan: &'a Plan,
    /// The run's one certificate, begun when it is first needed.
    certificate: Option<(Certifier, ProofFile)>,
    /// Whether that is the user's file, which has to prove every row, even one that the store has.
    pub(super) to_file: bool,
    /// By the ids of the rows that have had one, until they get all the threads.
    pub(super) head_starts: HashMap<String, HeadStart>,
}

impl Runner<'_> {
    fn solve_plan(&mut self) -> Result<(), Error> {
        let lines = &self.game.plan.instances;
        self.session.record(self.opening_records())?;
        if !self.game.plan.show.is_empty() {
            return self
                .solve_all(lines.chunks(1), lines.len(), |it, _, line| it.bias_row(&line[0]));
        }
        // The other methods would lose their work whenever they were interrupted.
        let shared = self.session.limits.time_left().is_some()
            && lines.iter().all(|line| line.method == Method::Auto);
        let groups = lines.chunk_by(|a, b| shared && !a.open && !b.open);
        self.solve_all(groups, self.game.plan.questions().count(), |runner, first, group| {
            if shared { runner.share_time(first, group) } else { runner.solve_line(first) }
        })
    }

    /// Even after a stop, a line is completed with whatever bounds are at hand.
    fn solve_line(&mut self, line: usize) -> Result<(), Error> {
        self.run_ahead(line, 1)?;
        let instance = &self.game.plan.instances[line];
        let Some((engine, mut problem)) = self.pose(instance)? else { return Ok(()) };
        for question in &instance.questions {
            problem.first = question.first;
            self.session.begin_row(self.report.rows.len(), self.total);
            let start = self.game.head_starts.remove(&question.id).unwrap_or_default();
            if let Some(time) = self.session.row_time_left(start.time) {
                self.session.shorten_row(time);
            }
            let (row, finished) = self.row(&engine, instance, question, &problem)?;
            self.tell(Row { new_nodes: start.nodes + row.new_nodes, ..row }, finished)?;
        }
        Ok(())
    }

    /// A line's problem and the engine for it. If that cannot hold it, the run is to end there.
    pub(super) fn pose(
        &mut self,
        instance: &Instance,
    ) -> Result<Option<(Arc<Engine>, Problem)>, Error> {
        let engine = self.session.engine(instance.method)?;
        let problem = admitted(&engine, instance).map_err(|why| {
            self.session.observer.warning(&why.to_string());
            self.report.stop = Some(Stop::Capacity);
        });
        Ok(problem.ok().map(|problem| (engine, problem)))
    }

    /// Gives the observer the next row.
    pub(super) fn tell(&mut self, row: Row, finished: bool) -> Result<(), Error> {
        self.session.observer.row(&row)?;
        self.report.add(row, finished);
        Ok(())
    }

    /// What the store has of a row, and what follows from its line's other start: the player whose
    /// moves are counted is never worse off for starting. A cross-check takes nothing from there.
    pub(super) fn known(&self, instance: &Instance, question: &Question) -> Result<Answer, Error> {
        let ledger = &self.session.ledger;
        let mut answer = ledger.answer(question).cloned().unwrap_or_default();
        let other = instance.questions.iter().find(|other| other.first != question.first);
        let other = other.and_then(|other| ledger.answer(other));
        if let Some(other) = other.filter(|_| instance.method == Method::Auto) {
            let implied = match question.first == question.rules.minimiser() {
                true => Bounds { upper: other.bounds.upper, ..Bounds::UNKNOWN },
                false => Bounds { lower: other.bounds.lower, ..Bounds::UNKNOWN },
            };
            if answer.bounds.exact().is_none() {
                answer.bounds = tighter(answer.bounds, implied, question)?;
            }
        }
        Ok(answer)
    }

    /// The record of an answer, unless the store has it under this name.
    pub(super) fn news(&self, question: &Question, answer: &Answer) -> Option<Record> {
        let ledger = &self.session.ledger;
        let is_old = ledger.answer(question) == Some(answer) && ledger.names(question);
        (!is_old).then(|| Record::row(question, answer.clone()))
    }

    /// Whether a row is finished only after a proof that is still to be made.
    pub(super) fn lacks_proof(&self, instance: &Instance, answer: &Answer) -> bool {
        self.game.to_file || (instance.verify && answer.proof.is_none())
    }

    /// The request itself, and the new names that it gives to known answers.
    fn opening_records(&self) -> Vec<Record> {
        let ledger = &self.session.ledger;
        let renamed = self.game.plan.questions().filter(|question| !ledger.names(question));
        let renamed = renamed.filter_map(|q| Some(Record::row(q, ledger.answer(q)?.clone())));
        self.game.plan.request.iter().cloned().map(Record::Job).chain(renamed).collect()
    }

    /// The row for `question`, which is in the store by the time that it is returned, and whether
    /// it is finished.
    pub(super) fn row(
        &mut self,
        engine: &Engine,
        instance: &Instance,
        question: &Question,
        problem: &Problem,
    ) -> Result<(Row, bool), Error> {
        let known = self.known(instance, question)?;
        let searched = (self.game.plan.recheck && instance.method != Method::Auto)
            || !instance.is_answered_by(&known);
        let (mut answer, mut finished) = (known.clone(), true);
        if searched {
            (answer, finished) = self.search(engine, instance, question, problem, &known)?;
        }
        let unproved = self.lacks_proof(instance, &answer);
        let mut proof = answer.proof.clone().filter(|_| !unproved);
        if let Some(value) = answer.bounds.exact().filter(|_| unproved && finished) {
            let store = self.session.store.as_ref();
            let certificate = match &mut self.game.certificate {
                Some(certificate) => certificate,
                none => none.insert((Certifier::default(), ProofFile::in_store(store)?)),
            };
            let title = &question.to_string();
            let mut work = answer.work();
            let prove =
                |control: &_| certify(certificate, engine, (title, problem, value), control);
            proof = self.session.prove((title, &question.id, None), &mut work, prove)?;
            (answer.nodes, answer.seconds, finished) = (work.nodes, work.seconds, proof.is_some());
            if !self.game.to_file {
                answer.proof.clone_from(&proof);
            }
        }
        let again = || searched.then(|| Record::row(question, answer.clone()));
        self.session.record(self.news(question, &answer).or_else(again))?;
        answer.proof = proof;
        let (new_nodes, lacks_proof) = (answer.nodes - known.nodes, unproved && !finished);
        Ok((Row { question: question.clone(), answer, new_nodes, lacks_proof }, finished))
    }

    /// Searches within the limits, and returns what was `known` together with what was found,
    /// and whether the search ran to its end.
    fn search(
        &mut self,
        engine: &Engine,
        instance: &Instance,
        question: &Question,
        problem: &Problem,
        known: &Answer,
    ) -> Result<(Answer, bool), Error> {
        let with_known = |found, Work { nodes, seconds }| {
            let mut answer = known.clone();
            answer.merge(Answer { nodes, seconds, ..found }, question).map(|()| answer)
        };
        let control = asking(instance, self.session.control());
        let state = |ledger: &Ledger, work| {
            let bounds = control.bounds().unwrap_or(Bounds::UNKNOWN);
            let answer = with_known(Answer { bounds, ..Answer::default() }, work)?;
            let shown = (question.rules.count != Count::None).then_some(answer.bounds);
            Ok(match ledger.names(question) {
                true => (Record::Progress { id: question.id.clone(), answer }, shown),
                false => (Record::row(question, answer), shown),
            })
        };
        let mut work = known.work();
        let search = |control: &Control| search(engine, instance, problem, control);
        let (found, finished) =
            self.session.search((question.to_string(), &control), &mut work, search, state)??;
        work.nodes = known.nodes + found.nodes;
        Ok((with_known(found, work)?, finished))
    }
}

/// The same handle, for the question that a line asks.
pub(super) fn asking(instance: &Instance, control: Control) -> Control {
    instance.at_most.into_iter().fold(control, Control::at_most)
}

/// What one search finds, and whether it ran to its end.
pub(super) fn search(
    engine: &Engine,
    instance: &Instance,
    problem: &Problem,
    control: &Control,
) -> Result<(Answer, bool), Error> {
    let Outcome { bounds, best_move, nodes, .. } = engine.solve(problem, control)?;
    // A search can have the value and no move, if it was stopped or asked only for a yes or no.
    let whole = !control.is_stopped() && instance.at_most.is_none();
    let solved = bounds.exact().is_some() && (best_move.is_some() || whole);
    let mut answer = Answer { bounds, best_move, nodes, ..Answer::default() };
    answer.methods.extend(solved.then_some(instance.method));
    Ok((answer, solved || instance.is_decided_by(bounds)))
}
