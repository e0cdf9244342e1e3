//! The rows of either game as units. A sweep's are runs of neighbouring lines, which share their
//! smaller boards, cut so that the dearest run is as cheap as can be. Neighbouring percolation games
//! tend to be equally hard, so they are dealt out.

use std::ops::Range;
use std::path::Path;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Cluster, Kind};
use crate::error::Error;
use crate::observer::Observer;
use crate::plan::{Instance, Plan, Request, Sweep};
use crate::rows::percolation::Row as GameRow;
use crate::rows::{Row, Work};
use crate::settings::Settings;
use crate::store::Archive;
use crate::sweep::{domination, percolation};

/// A row is guessed to take a microsecond, times this for each vertex.
const GROWTH: f64 = 1.35;
/// Larger boards count as this one, so that a guess fits in 64 bits.
const LARGEST: usize = 100;

/// A sweep, cut into units.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SweepUnits {
    sweep: Sweep,
    units: Vec<Share>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Share {
    lines: Range<usize>,
    micros: u64,
}

impl Cluster {
    /// A unit's seconds, very roughly, if anything is known.
    pub fn estimate(&self, unit: usize) -> Option<f64> {
        let Kind::Sweep(sweep) = &self.kind else { return None };
        sweep.units.get(unit).map(|share| share.micros as f64 / 1e6)
    }
}

impl SweepUnits {
    /// Cuts `sweep` into `units`. If it has fewer lines, the last units are empty.
    ///
    /// # Errors
    /// As [`Plan::sweep`], and if a range has no end.
    pub fn new(sweep: Sweep, units: usize) -> Result<Self, Error> {
        let plan = Plan::sweep(sweep)?;
        if plan.total().is_none() {
            return Err(Error::Input("a range without an end cannot be cut into units".into()));
        }
        let costs: Vec<_> = plan.instances.iter().map(micros).collect();
        Ok(Self { sweep: plan.request.expect("a plan records it"), units: cut(&costs, units) })
    }

    /// Solves a unit's rows. Gives `None` if a limit or a signal left any unfinished.
    pub fn solve(
        &self,
        unit: usize,
        settings: &Settings,
        observer: &mut dyn Observer,
    ) -> Result<Option<Work>, Error> {
        let share = &self.units[unit].lines;
        let instances = Plan::sweep(self.sweep.clone())?.instances.into_iter();
        let instances = instances.skip(share.start).take(share.len()).collect();
        let report = domination::run(&Plan { instances, ..Plan::default() }, settings, observer)?;
        let rows = report.rows.iter().unique_by(|row| &row.question.id);
        Ok(report.is_complete().then(|| rows.map(|row| row.answer.work()).sum()))
    }

    /// Records the sweep in `store`, for `status` and `resume`, and returns its rows that are there.
    pub fn collect(&self, store: &Path, observer: &mut dyn Observer) -> Result<Vec<Row>, Error> {
        let mut plan = Plan::sweep(self.sweep.clone())?;
        let request = Plan { request: plan.request.take(), ..Plan::default() };
        domination::run(&request, &Settings::recording(store), observer)?;
        let ledger = Archive::read(store)?.ledger;
        let rows = plan.questions().cloned().filter_map(|question| {
            let answer = ledger.answer(&question)?.clone();
            Some(Row::known(question, answer))
        });
        Ok(rows.collect())
    }
}

/// A request for percolation games, dealt out to units.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PercolationUnits {
    request: Request,
    units: usize,
}

impl PercolationUnits {
    /// Deals the games out to `units`. If there are fewer games, the last units are empty.
    pub fn new(request: Request, units: usize) -> Result<Self, Error> {
        request.tasks().map(|_| Self { request, units })
    }

    /// Solves a unit's games. Gives `None` if a time limit or a signal left any unfinished.
    pub fn solve(
        &self,
        unit: usize,
        settings: &Settings,
        observer: &mut dyn Observer,
    ) -> Result<Option<Work>, Error> {
        let tasks = self.request.tasks()?.into_iter().skip(unit).step_by(self.units.max(1));
        let report = percolation::run(None, &Vec::from_iter(tasks), settings, observer)?;
        Ok(report.is_complete().then(|| report.rows.iter().map(GameRow::work).sum()))
    }

    /// Records the request in `store`, for `status` and `resume`, and returns its rows that are there.
    pub fn collect(
        &self,
        store: &Path,
        observer: &mut dyn Observer,
    ) -> Result<Vec<GameRow>, Error> {
        percolation::run(Some(&self.request), &[], &Settings::recording(store), observer)?;
        let rows = Archive::read(store)?.ledger.games;
        Ok(self.request.tasks()?.iter().filter_map(|task| rows.get(&task.game).cloned()).collect())
    }
}

fn micros(instance: &Instance) -> u64 {
    instance.questions.iter().map(|q| GROWTH.powi(q.order.min(LARGEST) as i32) as u64).sum()
}

/// Exactly `units` runs, of which the dearest is as cheap as can be.
fn cut(costs: &[u64], units: usize) -> Vec<Share> {
    let (mut low, mut high) = (0, u64::MAX);
    while low < high {
        let limit = low.midpoint(high);
        match fill(costs, units, limit) {
            Some(_) => high = limit,
            None => low = limit + 1,
        }
    }
    fill(costs, units, high).unwrap_or_default()
}

/// Fills each run up to `limit`, but leaves a line for each later one. `None` if they overflow.
fn fill(costs: &[u64], units: usize, limit: u64) -> Option<Vec<Share>> {
    let (mut shares, mut end) = (Vec::new(), 0);
    for later in (0..units).rev() {
        let (start, mut micros) = (end, 0u64);
        while let Some(sum) = costs.get(end).map(|&cost| micros.saturating_add(cost)) {
            if sum > limit || (end > start && costs.len() - end <= later) {
                break;
            }
            (micros, end) = (sum, end + 1);
        }
        shares.push(Share { lines: start..end, micros });
    }
    (end == costs.len()).then_some(shares)
}

#[cfg(test)]
mod tests {
    use super::cut;

    #[test]
    fn cheap_neighbours_share_a_unit_and_dear_lines_get_their_own() {
        let runs = |costs, units| -> Vec<_> {
            cut(costs, units).into_iter().map(|share| share.lines).collect()
        };
        assert_eq!(runs(&[1, 2, 4, 8, 16, 32], 3), [0..4, 4..5, 5..6]);
        assert_eq!(runs(&[5, 5, 5, 5, 5, 5], 3), [0..2, 2..4, 4..6]);
        assert_eq!(runs(&[7, 1], 3), [0..1, 1..2, 2..2]);
    }
}
