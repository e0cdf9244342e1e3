//! The rows of some graphs, with a store and certificates if those are asked for.

use std::path::PathBuf;

use mbd_graphs::{Graph, Pattern};
use mbd_report::biases::bias_fields;
use mbd_report::fields::row_fields;
use mbd_report::format::Format;
use mbd_runner::{Error, Plan, Row, Sweep};
use pyo3::prelude::*;
use serde_json::json;

use crate::error::guarded;
use crate::job::{Job, lines};
use crate::request::{Question, Resources, Source};

/// The first line has the graphs that each source stands for, and whether a limit left work undone,
/// and the rows as [`formulas`] takes them. The others are rows.
/// Unless `takes_ranges`, the source is one graph. If that is a name, the first
/// line also has what is needed to draw it after its file has changed.
#[pyfunction]
pub fn sweep(
    sources: Vec<Source>,
    question: Question,
    resources: Resources,
    takes_ranges: bool,
    verify: bool,
    lean: Option<PathBuf>,
    show: Vec<String>,
) -> PyResult<Job> {
    Job::start(resources.into(), move |settings, mut reporter| {
        let threshold = |word: &String| word.parse().map_err(|why| Error::about(word, why));
        let mut request = Sweep {
            firsts: question.firsts()?,
            variants: question.variants()?,
            marks: question.marks(),
            method: question.method()?,
            at_most: question.at_most,
            verify,
            show: show.iter().map(threshold).collect::<Result<_, _>>()?,
            ..Sweep::default()
        };
        let (mut names, mut kept) = (Vec::new(), json!({}));
        for source in &sources {
            let pattern = Pattern::parse_in(&source.name, &mut source.files()?)?;
            question.check_words(pattern.is_hypergraph())?;
            pattern.left_out().into_iter().for_each(|note| reporter.warn(note));
            names.push(Vec::from_iter(pattern.specs().map(|spec| spec.to_string())));
            request.graphs.push(source.name.clone());
            let frozen = pattern.frozen();
            if !takes_ranges && source.labels.is_none() {
                let graph = pattern.specs().next().and_then(|spec| spec.build().ok());
                let points = graph.as_ref().and_then(Graph::coordinates);
                kept = json!({ "frozen": frozen, "points": points });
            }
            request.frozen.push(frozen);
        }
        // The command line records names alone in this way, and one request is then recorded once.
        if request.frozen == request.graphs {
            request.frozen.clear();
        }
        let refused = request.variants.refused();
        let plan = if takes_ranges { Plan::sweep(request) } else { Plan::single(request) }?;
        for variant in refused {
            reporter.warn(format!("left out ({variant}): {}", mbd_core::Error::OwedPass));
        }
        reporter.open_files(&settings, lean.as_deref())?;
        let (report, written) =
            mbd_report::lean::solve(&plan, &settings, lean.as_deref(), &mut reporter)?;
        written?;
        let solved = lines(report.rows.iter().map(|row| json!([row.question, row.answer])));
        let head = json!({
            "names": names,
            "kept": kept,
            "stopped": report.stop.is_some(),
            "solved": String::from_utf8_lossy(&solved),
        });
        let rows =
            report.rows.iter().map(row_fields).chain(report.bias_rows.iter().map(bias_fields));
        Ok(lines([head].into_iter().chain(rows)))
    })
}

/// A line for each run of one formula among the rows that some sweeps have `solved`.
#[pyfunction]
pub fn formulas(solved: &str) -> PyResult<Vec<u8>> {
    guarded(|| {
        let read = |line| serde_json::from_str(line).map_err(|why| Error::about("a row", why));
        let rows = solved.lines().map(|line| read(line).map(|(q, answer)| Row::known(q, answer)));
        let series = mbd_runner::thresholds(&rows.collect::<Result<Vec<_>, _>>()?);
        Ok(mbd_report::theorem::thresholds(Format::Json, &series).into_bytes())
    })
}
