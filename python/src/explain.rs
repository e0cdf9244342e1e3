//! The value of every opening and a line of best play, and the reasons, as data and as a figure.

use mbd_drawing::{Figure, Notation};
use mbd_engine::{Bounds, Explanation, Opening, Player, Problem, Turn, Value};
use mbd_prose::reasons;
use mbd_report::fields::outcome as outcome_fields;
use mbd_runner::analysis::Analyst;
use mbd_runner::{Board, Error};
use pyo3::prelude::*;
use serde_json::json;

use crate::job::{Job, lines};
use crate::request::{Question, Resources, Source};

/// What an earlier search proved: two bounds, with `None` for infinity, and perhaps a best turn.
#[derive(FromPyObject)]
pub struct Known(Option<u32>, Option<u32>, Option<Vec<String>>);

/// One line, which holds the whole explanation. It has reasons if they are given a `depth`.
#[pyfunction]
pub fn explain(
    source: Source,
    question: Question,
    resources: Resources,
    known: Option<Known>,
    depth: Option<usize>,
) -> PyResult<Job> {
    Job::start(resources.into(), move |settings, mut reporter| {
        let (spec, variant) = (source.spec()?, question.variant()?);
        let graph = source.place(Board::new(&spec, &question.marks(), variant.game)?.graph);
        question.check_words(graph.hyperedges().is_some())?;
        let mut problem = Problem::new(graph);
        (problem.variant, problem.first) = (variant, question.firsts()?[0]);
        let notation = Notation::new(problem.clone()).named(&spec).with_names(question.names());

        let (start, title) = (problem.start()?, notation.title(problem.first));
        if depth.is_some() {
            reasons::admit(&problem.position()?, variant.rules).map_err(Error::Input)?;
        }
        reporter.open_files(&settings, None)?;
        let method = question.method()?;
        let (mut found, why, stop) = Analyst::with(&settings, method, &mut reporter, |analyst| {
            let found = analyst.explain(&start, &title)?;
            let find = |depth| mbd_report::reasons::find(analyst, &notation, &found, depth);
            let why = depth.map(find).transpose()?.unwrap_or_default();
            Ok((found, why, analyst.stop()))
        })?;
        let is_argued = found.bounds.exact().is_some() && why.iter().all(|one| one.is_complete());
        if depth.is_some() && stop.is_some() && !is_argued {
            reporter.warn("a limit came before the reasons were complete");
        }
        if let Some(known) = known {
            known.add_to(&mut found, &problem);
        }

        let opening = |opening: &Opening| {
            let mut fields = outcome_fields(variant.rules, opening.bounds);
            fields["move"] = json!(notation.labels(&opening.turn));
            fields["optimal"] = json!(opening.optimal);
            fields
        };
        let turn = |(player, turn): &(Player, Turn)| json!([player, notation.labels(turn)]);
        let argued = [(found, why)];
        let [(found, why)] = &argued;
        let figure = match depth {
            Some(_) => reasons::pictures::figure(&notation, &argued),
            None => Figure::explaining(&notation, std::slice::from_ref(found)),
        };
        let words = reasons::text::outline(&notation, &start, why)
            + &reasons::text::rules(&notation, &argued);
        Ok(lines([json!({
            "outcome": outcome_fields(variant.rules, found.bounds),
            "moves": found.openings.as_ref().map(|all| Vec::from_iter(all.iter().map(opening))),
            "line": Vec::from_iter(found.end.history().iter().map(turn)),
            "headline": notation.headline(found),
            "reasons": reasons::json::of(&notation, &start, why),
            "why": words.trim(),
            "svg": figure.svg(),
            "tikz": figure.tikz(),
        })]))
    })
}

impl Known {
    /// A picture has little time, and should not say less than the result that it shows.
    fn add_to(self, found: &mut Explanation, problem: &Problem) {
        let [lower, upper] =
            [self.0, self.1].map(|bound| bound.map_or(Value::Infinite, Value::Finite));
        let bounds = Bounds { lower, upper }.meet(found.bounds);
        found.bounds = bounds;
        let Some(best) = self.2.filter(|_| bounds.exact().is_some()) else { return };
        let mut best = Vec::from_iter(best.iter().filter_map(|label| problem.graph.vertex(label)));
        best.sort_unstable();
        for opening in found.openings.iter_mut().flatten().filter(|opening| opening.turn == best) {
            (opening.bounds, opening.optimal) = (bounds, Some(true));
        }
    }
}
