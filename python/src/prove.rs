//! The values of a family of strips for every n.

use std::path::PathBuf;

use mbd_engine::{Graph, Strip};
use mbd_graphs::Files;
use mbd_prose::Statement;
use mbd_report::format::Format;
use mbd_report::proving::{Proving, describe as describe_proving, pose};
use mbd_report::theorem::fields as piece_fields;
use mbd_runner::Error;
use mbd_runner::theorems::Proved;
use pyo3::prelude::*;
use serde_json::{Value as Json, json};

use crate::job::{Job, lines};
use crate::request::{Question, Resources};

/// A name with `n`, or a column of the user's.
#[derive(FromPyObject)]
pub enum Family {
    Name(String),
    Column {
        labels: Vec<String>,
        edges: Vec<(usize, usize)>,
        links: Vec<(usize, usize)>,
        fixed: Vec<Vec<String>>,
    },
}

impl Family {
    fn strip(self, question: &Question) -> Result<Strip, Error> {
        Ok(match self {
            Self::Name(name) => {
                Strip::parse_in(&name, &mut Files::on_disk(question.reading.parse()?))?
            }
            Self::Column { labels, edges, links, fixed } => {
                let column = Graph::from_edges(labels, edges)?.into_column(links, fixed)?;
                Strip::parse_in("strip(column,n)", &mut Files::of_graph("column", column))?
            }
        })
    }
}

/// The first line has each statement in words, and the others are their pieces.
#[pyfunction]
pub fn prove(
    family: Family,
    question: Question,
    resources: Resources,
    write_up: Option<PathBuf>,
    bundle: Option<PathBuf>,
    lean: Option<PathBuf>,
) -> PyResult<Job> {
    Job::start(resources.into(), move |settings, reporter| {
        question.check_words(false)?;
        let strip = family.strip(&question)?;
        let family = strip.to_string();
        let problem = pose(strip, &question.marks(), question.variant()?, question.firsts()?)?;
        let files = [&settings.certificate, &write_up, &bundle, &lean].map(Option::as_deref);
        reporter.open_files(&settings, files.into_iter().flatten().next())?;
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

pub fn pieces(statement: &Statement) -> impl Iterator<Item = Json> {
    statement.pieces().iter().map(|piece| piece_fields(statement, piece, Format::Json))
}
