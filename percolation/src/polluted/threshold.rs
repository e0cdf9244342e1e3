//! An estimate of p*, the threshold of oriented percolation.
//!
//! At p* the share of boards with a north-east path of t steps falls as a power of t, a straight
//! line on logarithmic axes. Below p* that curve bends down, and above it bends up. So the estimate
//! is the p at which the slopes over two ranges of t agree. It needs no critical exponent.

use std::array;

use rayon::prelude::*;

use super::{Board, Front};
use crate::Error;
use crate::solver::pool;

/// The values of p that are tried. They span the proven bounds on p*, 0.6298 and 0.6735.
const GRID: [f64; 11] = [0.625, 0.63, 0.635, 0.64, 0.645, 0.65, 0.655, 0.66, 0.665, 0.67, 0.675];
/// The ends of the two ranges of t, in equal ratios.
const STEPS: [i32; 3] = [32, 128, 512];
const RESAMPLES: usize = 200;
/// The fewest boards of an estimate: with fewer, noise can hide where the slopes agree.
const MIN_TRIALS: usize = 2000;
/// The most boards of an estimate.
const MAX_TRIALS: usize = 1_000_000;

/// For each of `STEPS`, the first place in `GRID` at which a board has so long a path.
type Trial = [usize; 3];

/// An estimate of p*.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The estimate.
    pub p: f64,
    /// Its standard error, by the bootstrap. It leaves out the bias from finite paths.
    pub error: f64,
    /// Each p tried, with the later slope less the earlier.
    pub bends: Vec<(f64, f64)>,
}

/// Estimates p* from this many boards, with seeds from `seed` on, and on so many threads (0 for
/// one on each core).
///
/// # Errors
/// If the number of boards is out of range, or too small to show where the slopes agree, or
/// the threads cannot be started.
pub fn estimate(trials: usize, seed: u64, threads: usize) -> Result<Estimate, Error> {
    if !(MIN_TRIALS..=MAX_TRIALS).contains(&trials) {
        return Err(Error::Input(format!(
            "an estimate of p* takes {MIN_TRIALS} to {MAX_TRIALS} trials, not {trials}"
        )));
    }
    let run = |index| trial(seed.wrapping_add(index as u64));
    let sample: Vec<Trial> = pool(threads)?
        .install(|| (0..trials).into_par_iter().map(run).collect::<Result<_, _>>())?;
    let bends = bends(sample.iter().copied());
    let p = crossing(&bends)?;
    let (mut random, mut squares) = (fastrand::Rng::with_seed(seed), 0.0);
    for _ in 0..RESAMPLES {
        let again = (0..trials).map(|_| sample[random.u32(..trials as u32) as usize]);
        squares += (crossing(&self::bends(again))? - p).powi(2);
    }
    Ok(Estimate { p, error: (squares / RESAMPLES as f64).sqrt(), bends })
}

fn trial(seed: u64) -> Result<Trial, Error> {
    let (mut first, mut reached) = ([GRID.len(); 3], 0);
    for (place, &p) in GRID.iter().enumerate() {
        let (board, mut front) = (Board::new(p, seed)?, Front::new((1, 1)));
        while reached < STEPS.len() && front.reach().is_some() {
            // A path stays open at every larger p, so each length is reached for the first time once.
            if front.length == STEPS[reached] {
                first[reached] = place;
                reached += 1;
            }
            front.advance(&board);
        }
    }
    Ok(first)
}

fn bends(sample: impl Iterator<Item = Trial>) -> Vec<(f64, f64)> {
    let mut counts = [[0_u32; GRID.len() + 1]; 3];
    for trial in sample {
        (0..3).for_each(|step| counts[step][trial[step]] += 1);
    }
    let bend = |place: usize| {
        let [short, middle, long] =
            array::from_fn(|step| f64::from(counts[step][..=place].iter().sum::<u32>()).ln());
        ((long - middle) - (middle - short)) / f64::from(STEPS[1] / STEPS[0]).ln()
    };
    GRID.iter().enumerate().map(|(place, &p)| (p, bend(place))).collect()
}

/// Where the bend first rises through 0.
fn crossing(bends: &[(f64, f64)]) -> Result<f64, Error> {
    let found = bends.array_windows().find_map(|&[(p, below), (q, above)]| {
        (below.is_finite() && below < 0.0 && above >= 0.0)
            .then(|| p + (q - p) * below / (below - above))
    });
    found.ok_or_else(|| Error::Input("these trials are too few to locate p*; take more".into()))
}
