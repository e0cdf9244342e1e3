//! The values of a family of strips for every n.

use std::path::PathBuf;

use mbd::shared::{Format, Proving, describe_proving, piece_fields};
use mbd_engine::{Strip, StripProblem};
use mbd_graphs::Files;
use mbd_prose::Statement;
use mbd_runner::Error;
use mbd_runner::theorems::Proved;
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
        let problem = pose(&family, &question)?;
        let files = [settings.certificate.as_deref(), write_up.as_deref()];
        reporter.open_files(&settings, write_up.as_deref())?;
        let proving = Proving::new(problem, &settings, files, "certificate and write_up")?;
        let show = |progress| reporter.show(format!("{family}: {}", describe_proving(progress)));
        let (Proved { found, kept }, statements) =
            proving.prove(&show, &mut |warning| reporter.warn(warning))?;
        proving.write(&found, &statements, &mut |kept| reporter.warn(kept)).and(kept)?;
        if found.certificate.is_none() {
            for path in files.into_iter().flatten() {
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
    let mut strip = Strip::parse_in(family, &mut Files::on_disk(question.reading.parse()?))?;
    for (kind, label) in question.marks().each() {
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
