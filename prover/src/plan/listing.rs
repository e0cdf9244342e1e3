//! The plans that are worth trying for a claim.

use itertools::{Itertools, iproduct};
use mbd_core::Player;

use super::{Claim, Cut, Opener, Plan};
use crate::word::{Cell, Set, is_dominated};

/// Each column that is cut off may need a split of its own, and splits nest only so deep.
const MOST_SPLITS: usize = 24;
/// How far from the middle a run may be halved, and how much it may be trimmed.
const MOST_ASIDE: i32 = 8;

/// The plans that wait until proofs that are simpler by `due` have been ruled out. Each has a cost,
/// and the cheaper go first. No cut takes off more than `deepest` columns.
pub(crate) fn plans(claim: &Claim, deepest: usize, due: u32) -> Vec<(Plan, u32)> {
    let Claim { slope, ref word, mover, .. } = *claim;
    let (motif, base) = (word.motif, word.base());
    let mut plans = Vec::new();
    // The overhang is forgiven only to the plans that take the word apart.
    let overhang = word.overhang();
    let mut list = |plan, delay: usize, cost: usize| {
        let delay = delay + if matches!(plan, Plan::Sum { cut: None, .. }) { 0 } else { overhang };
        plans.extend((delay as u32 == due).then_some((plan, cost as u32)));
    };
    let ring = word.twist().is_some();
    // A ring looks the same from every column.
    let ends =
        iproduct!(0..word.tracks.len(), [false, true]).take(if ring { 1 } else { usize::MAX });
    let ends = ends.map(|(run, from_last)| Cell { run, from_last, depth: 0, row: 0 }).collect_vec();
    let corner = |end: Cell, row| word.vertex(Cell { row, ..end });
    let openers = |vertex| {
        let own = (mover == slope.hero).then_some(Opener::Run(vertex));
        own.into_iter().chain([Opener::Finite])
    };

    let parts = word.parts();
    let with_runs = word.tracks.iter().map(|track| track[0]);
    let with_runs = with_runs.unique_by(|&vertex| parts.iter().position(|part| part.has(vertex)));
    list(Plan::Sum { cut: None, opener: Opener::Finite }, 0, 0);
    if parts.len() > 1 && mover == slope.hero {
        with_runs
            .for_each(|vertex| list(Plan::Sum { cut: None, opener: Opener::Run(vertex) }, 0, 0));
    }

    if mover == slope.hero {
        let depths = if ring { 1 } else { motif.span + 1 };
        let inside = iproduct!(&ends, 0..depths, 0..motif.rows);
        let inside = inside.map(|(&end, depth, row)| (corner(end, row), depth));
        for (vertex, depth) in word.fixed().iter().map(|vertex| (vertex, 0)).chain(inside) {
            let cell = word.cell(vertex).map(|end| Cell { depth, ..end });
            let claimed = cell.map_or(vertex, |cell| word.vertex(cell));
            // Beyond a port the base of a short track misleads, except about a row that is idle.
            let useless = if depth < motif.span {
                is_dominated(&base, claimed)
            } else {
                !Set::union(&base).has(claimed)
            };
            if !useless {
                list(Plan::Move { vertex, depth }, usize::from(depth == motif.span), 1 + depth);
            }
        }
    } else {
        list(Plan::Replies, 1, 50);
        if let (true, [Some(gauge)]) = (slope.is_keeper(), &claim.gauges.0[..]) {
            // The two sides of a reply share what the gauge has beyond the run, so the ends should too.
            let beyond = gauge - word.columns(0) as i32;
            let depths = (2..=MOST_ASIDE).filter(|depth| (beyond - 1..=beyond).contains(depth));
            let depths = depths.chain((word.fixed() == Set::EMPTY).then_some(1));
            for (&end, depth) in iproduct!(&ends, depths) {
                list(Plan::Trim { vertex: corner(end, 0), depth: depth as usize }, 2, 100);
            }
        }
        if slope.hero == Player::Staller && !ring {
            list(Plan::Join, 0, 0);
        }
    }

    if mover == slope.hero
        && !slope.is_keeper()
        && let Ok((run, gauge)) = claim.gauges.iter().exactly_one()
    {
        // What the gauge has beyond the run may lie at either end, and a period has each kind of column.
        let beyond = gauge.abs_diff(word.columns(run) as i32) as usize;
        let aside = ((beyond + slope.period) as i32 / 2).min(MOST_ASIDE) as i8;
        let offsets = iproduct!(-aside..=aside, -aside..=aside);
        let offsets = offsets.filter(|(even, odd)| usize::from(even.abs_diff(*odd)) < slope.period);
        for (&vertex, (even, odd)) in iproduct!(&word.tracks[run][..motif.rows], offsets) {
            let cost = 20 + usize::from(even.unsigned_abs() + odd.unsigned_abs());
            list(Plan::Halve { vertex, offsets: [even, odd] }, 1, cost);
        }
    }

    if slope.hero == Player::Staller {
        word.sets.iter().for_each(|&set| list(Plan::Forgo(set), 1, 1));
    }

    let deepest = if ring { 0 } else { deepest.max(slope.period).min(MOST_SPLITS * slope.period) };
    // His proofs are mostly made of long tiles, and hers of moves.
    let pace = if slope.hero == Player::Dominator { 4 } else { 1 };
    for &end in &ends {
        let far_corner = corner(Cell { from_last: !end.from_last, ..end }, 0);
        for (depth, cut) in iproduct!(0..=deepest, Cut::styles(word, end, slope.hero)) {
            let delay = depth.saturating_sub(slope.period).div_ceil(pace);
            let delay = delay + cut.columns() + usize::from(cut.inwards);
            let cut = Some(Cut { depth, ..cut });
            openers(far_corner)
                .for_each(|opener| list(Plan::Sum { cut, opener }, delay, 2 + depth));
        }
    }

    for (run, track) in word.tracks.iter().enumerate() {
        let spare = (word.columns(run) - 2 * motif.span) / slope.period;
        // Between two levels a logarithm passes for a constant, which long runs would only prolong.
        let delay = if claim.gauges.is_empty() { 1 + spare / 2 } else { 4 + spare * slope.period };
        list(Plan::Lengthen { vertex: track[0] }, delay, 100);
    }
    plans
}

/// The cuts by which a run is tiled: those that square its end, and those that take off a period.
pub(crate) fn tilings(claim: &Claim) -> Vec<(Plan, u32)> {
    let (word, period) = (&claim.word, claim.slope.period);
    let end = |from_last| Cell { run: 0, from_last, depth: 0, row: 0 };
    let mut plans = Vec::new();
    for from_last in [false, true] {
        let cuts = Cut::styles(word, end(from_last), claim.slope.hero);
        for (cut, whole) in iproduct!(cuts, [true, false]) {
            let depth = if whole { period - cut.columns() } else { 0 };
            let plan = Plan::Sum { cut: Some(Cut { depth, ..cut }), opener: Opener::Finite };
            plans.push((plan, u32::from(!whole)));
        }
    }
    plans
}
