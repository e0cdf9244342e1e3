//! What open cases cost the checker, which builds the graph of many instances of each.

use mbd_certificate::theorem::Case;

use super::Campaign;
use crate::family::Pattern;

/// The format's limit on a graph that is built for an open case.
const LARGEST_GRAPH: usize = 4096;
/// For the squared orders of all those graphs. It takes a few seconds, and is a quarter of the
/// format's limit, which the small cases count towards too.
const BUDGET: usize = 1 << 28;
/// Two first players need two bounds each, and these may begin later than the shortest run.
const SHARES: usize = 6;

impl Pattern {
    /// Whether the checker could afford the cases of a whole theorem. A longer step does not help,
    /// since it needs as many more cases as each has fewer graphs.
    pub fn is_checkable(&self, reach: usize) -> bool {
        self.cost(reach, self.least_order(), 1).is_some_and(|cost| cost <= BUDGET / SHARES)
    }

    /// For an open case that begins with so many vertices, unless the checker would refuse it.
    pub fn cost(&self, reach: usize, order: usize, step: usize) -> Option<usize> {
        let last = (8 * reach.min(LARGEST_GRAPH) + 2 * self.motif.span).div_ceil(step) + 1;
        let order_at = |steps: usize| order + steps * step * self.motif.rows;
        let square = |steps| order_at(steps).pow(2);
        (order_at(last) <= LARGEST_GRAPH)
            .then(|| (0..=last).map(square).fold(0, usize::saturating_add))
    }
}

impl Campaign<'_> {
    /// What the open cases so far leave of the budget.
    pub(super) fn spare_checking(&self, pattern: &Pattern) -> usize {
        let cost =
            |case: &Case| pattern.cost(self.family.reach(), case.labels.len(), case.step?.into());
        let cases = self.starts.iter().flat_map(|start| start.open_cases());
        cases.filter_map(cost).fold(BUDGET, usize::saturating_sub)
    }
}
