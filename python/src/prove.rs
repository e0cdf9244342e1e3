//! The values of a family of strips for every n.

use std::path::PathBuf;

use mbd::shared::{Format, WriteUpFile, describe_proving, piece_fields};
use mbd_engine::{Engine, Limits, Stop, Strip, StripProblem};
use mbd_graphs::Files;
use mbd_prose::Statement;
use mbd_runner::{Destination, Error};
use mbd_solver::Solver;
use pyo3::prelude::*;
use serde_json::{Value as Json, json};

use crate::job::{Job, lines};
use crate::request::{Question, Resources};

/// The first line has each statement in words, and the others are their pieces.
#[pyfunction]
pub fn prove(
    family: String,
    question: Question,
    resources: Resources,
    write_up: Option<PathBuf>,
) -> PyResult<Job> {
    Job::start(resources.into(), move |settings, reporter| {
        let mut problem = pose(&family, &question)?;
        let certificate =
            settings.certificate.as_deref().map(Destination::of_certificate).transpose()?;
        let write_up_file = write_up.as_deref().map(WriteUpFile::new).transpose()?;
        if let Some((certificate, path)) = certificate.as_ref().zip(write_up.as_ref())
            && certificate.replaces(path)
        {
            return Err(Error::unwritable(path, "certificate and write_up name the same file"));
        }

        let mut options = settings.options();
        problem.memory = options.memory / 4;
        options.memory -= problem.memory;
        let limits = Limits::default()
            .with_time(settings.time_limit)
            .with_interrupt(settings.interrupt.clone());
        let show = |progress| reporter.show(format!("{family}: {}", describe_proving(progress)));
        let found = Engine::from(Solver::new(options)?).prove(&problem, &limits, &show)?;
        // Python has stopped waiting, and no file should change behind its back.
        if limits.reached() == Some(Stop::Signal) {
            return Ok(Vec::new());
        }

        let count = problem.variant.rules.count;
        let both = found.theorems.iter().zip(&found.conjectures);
        let statements = Vec::from_iter(
            both.map(|(theorem, guess)| Statement::new(theorem, count, guess.as_ref())),
        );
        if let Some(bytes) = &found.certificate {
            let written = certificate.map_or(Ok(()), |file| file.write(bytes));
            written.and(
                write_up_file.map_or(Ok(()), |file| file.write(&problem, &found, &statements)),
            )?;
        } else {
            for path in settings.certificate.iter().chain(&write_up) {
                reporter.warn(format!("nothing is proved, so {} is not written", path.display()));
            }
        }
        if let Some(why) = found.obstacle.filter(|_| !statements.iter().all(Statement::is_proved)) {
            reporter.warn(format!("no induction is attempted: {why}"));
        }
        let words = json!(Vec::from_iter(statements.iter().map(Statement::to_string)));
        Ok(lines([words].into_iter().chain(statements.iter().flat_map(pieces))))
    })
}

fn pose(family: &str, question: &Question) -> Result<StripProblem, Error> {
    question.check_words(false)?;
    let mut strip = Strip::parse_in(family, &mut Files::on_disk(None))?;
    for (kind, label) in question.each_mark() {
        strip.mark(kind, label).map_err(|cause| Error::about(&strip, cause))?;
    }
    let mut problem = StripProblem::new(strip);
    (problem.variant, problem.firsts) = (question.variant()?, question.firsts()?);
    problem.admit()?;
    Ok(problem)
}

pub fn pieces(statement: &Statement) -> impl Iterator<Item = Json> {
    statement.pieces().iter().map(|piece| piece_fields(statement, piece, Format::Json))
}
