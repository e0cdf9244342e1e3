//! Bias thresholds as records or as a table: a line for each position, and a column for each word.

use std::collections::VecDeque;

use indicatif::HumanCount;
use itertools::Itertools;
use mbd_runner::{BiasRow, BiasThreshold, Question};
use serde_json::{Value as Json, json};

use crate::data::Data;
use crate::family::under_rules;
use crate::fields::{joined, number, verified};
use crate::format::Format;
use crate::grid::{Cell, Column, Grid, N};
use crate::notation::interval;
use crate::table::{Detail, worded};

/// The nodes and seconds of a row's games over all runs, and the nodes of this run.
fn work(row: &BiasRow) -> (u64, f64, u64) {
    row.games().fold((0, 0.0, 0), |(nodes, seconds, new), game| {
        (nodes + game.answer.nodes, seconds + game.answer.seconds, new + game.new_nodes)
    })
}

/// The row as an object. Each threshold is under its word, and is null while it is unknown.
pub fn bias_fields(row: &BiasRow) -> Json {
    let Question { graph, family, params, order, marks, game, rules, .. } = &row.position;
    let position = json!({
        "graph": graph, "family": family, "params": params, "order": order,
        "game": game, "skip": rules.skip,
        "dominator": marks.dominator, "staller": marks.staller, "dominated": marks.dominated,
        "status": if row.is_solved() { "solved" } else { "bounded" },
    });
    let thresholds = row.thresholds.iter();
    let thresholds = thresholds.map(|(word, it)| (word.to_string(), it.exact().map(number)));
    let (nodes, seconds, new_nodes) = work(row);
    let rest = json!({
        "verified": verified(row.is_certified(), false),
        "nodes": nodes, "seconds": (seconds * 1e6).round() / 1e6, "new_nodes": new_nodes,
    });
    joined([position, thresholds.collect(), rest])
}

/// Writes the rows as they come.
pub struct BiasWriter {
    format: Format,
    detail: Detail,
    data: Data,
    grid: Grid,
    /// The n of each line to come, if the positions are one family's.
    ns: VecDeque<u64>,
    has_rules: bool,
}

impl BiasWriter {
    /// `positions` are those of the rows to come, in order.
    pub fn new(
        format: Format,
        detail: Detail,
        positions: &[Question],
        show: &[BiasThreshold],
    ) -> Self {
        let widest = |text: fn(&Question) -> String| {
            positions.iter().map(|position| text(position).chars().count()).max().unwrap_or(0)
        };
        // Markdown has no place for the caption that names a family.
        let family = mbd_runner::one_family(&positions.iter().collect_vec()).filter(|(_, ns)| {
            let is_alike = positions.iter().map(Question::variant).all_equal();
            format != Format::Markdown && is_alike && ns.iter().all_unique()
        });
        let has_rules = family.is_none() && widest(Question::variant) > 0;
        let mut columns = vec![match family {
            Some(_) => Column::right(N, 3),
            None => Column::left("graph", widest(|position| position.graph.clone())),
        }];
        columns.extend(has_rules.then(|| Column::left("rules", widest(Question::variant))));
        columns.extend(show.iter().map(|word| Column::right(&word.to_string(), 0)));
        if detail == Detail::Work {
            columns.extend([Column::right("nodes", 11), Column::right("seconds", 8)]);
        }
        let (name, ns) = family.unzip();
        let caption = name.map(|name| under_rules(&name, &worded(format, &positions[0].variant())));
        let grid = Grid::new(format, columns).under(Vec::from_iter(caption), Vec::new());
        let (data, ns) = (Data::new(format), ns.unwrap_or_default().into());
        Self { format, detail, data, grid, ns, has_rules }
    }

    pub fn row(&mut self, row: &BiasRow) -> String {
        if matches!(self.format, Format::Json | Format::Csv) {
            return self.data.object(&bias_fields(row));
        }
        let graph = Cell::Text(row.position.graph.clone());
        let mut cells = vec![self.ns.pop_front().map_or(graph, |n| Cell::Math(n.to_string()))];
        let rules = || Cell::Text(worded(self.format, &row.position.variant()));
        cells.extend(self.has_rules.then(rules));
        let lacks_proof = row.sides.iter().any(|side| side.lacks_proof);
        cells.extend(row.thresholds.iter().map(|&(_, bounds)| match bounds.exact() {
            Some(least) if lacks_proof => Cell::Text(format!("{least}, not certified")),
            _ => Cell::Math(interval(bounds)),
        }));
        if self.detail == Detail::Work {
            let (nodes, seconds, _) = work(row);
            cells.extend([HumanCount(nodes).to_string(), format!("{seconds:.3}")].map(Cell::Text));
        }
        self.grid.line(&cells)
    }

    pub fn finish(self) -> String {
        self.grid.finish()
    }
}
