//! A claim in the search, and the measures by which claims are compared.

use mbd_core::Player;
use serde::{Deserialize, Serialize};

use crate::gauges::Gauges;
use crate::goal::{Slope, implies, is_infinite, plus};
use crate::plan::{Claim, Plan};
use crate::word::Word;

/// The need of a claim that is false, or has no plan left.
pub(super) const NEVER: u32 = u32::MAX;

#[derive(Serialize, Deserialize)]
pub(crate) struct Node<'a> {
    pub claim: Claim<'a>,
    /// A root is a board's own word, and has none.
    pub outline: Option<Outline>,
    pub rank: Rank,
    /// No proof has only words and plans that are simpler than this. It is 0 once there is a proof.
    pub need: u32,
    /// The plan that is being tried, or that worked. A root's is `None`: its word is looked up.
    pub plan: Option<Plan>,
    /// The claims that the plan uses, once for each use. `None` until one is chosen.
    pub premises: Option<Vec<usize>>,
    pub(super) agenda: Agenda,
}

/// A claim in terms of its skeleton.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Outline {
    /// The skeleton's key, and who moves.
    pub subject: (u64, Player),
    /// The periods by which each run is longer than the skeleton's.
    pub periods: Vec<usize>,
    /// The bound at those lengths.
    pub bound: i32,
    /// The gauges at those lengths.
    #[serde(default)]
    pub gauges: Gauges,
}

/// The plans that a claim has not ruled out.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Agenda {
    pub candidates: Vec<Candidate>,
    /// The plans with a shorter delay have been listed.
    pub listed: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Candidate {
    pub plan: Option<Plan>,
    pub need: u32,
    pub cost: u32,
    /// The subject and the complexity of each word that it leads to, once it has been sketched.
    pub words: Option<Vec<((u64, Player), u32)>>,
}

/// A use that keeps every vertex must lower this, so such uses form no cycle. It is the runs,
/// whether the hero has the move, how much the sets favour the hero, and how short the runs are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Rank(usize, bool, [i64; 2], i64);

impl<'a> Node<'a> {
    pub fn root(claim: Claim<'a>) -> Self {
        let only = Candidate { plan: None, need: 1, cost: 0, words: None };
        let agenda = Agenda { candidates: vec![only], listed: NEVER };
        let rank = Rank(usize::MAX, true, [0; 2], 0);
        Self { claim, outline: None, rank, need: 1, plan: None, premises: None, agenda }
    }

    pub fn new(slope: Slope, skeleton: &Word<'a>, outline: Outline) -> Option<Self> {
        let (word, mover) = (skeleton.instance(&outline.periods, slope.period)?, outline.subject.1);
        // Both measures are taken beyond what the size accounts for, so no stretch changes them.
        let (motif, base, size) = (word.motif, word.base(), word.size() as i64);
        let excess = |all: usize, each: usize| (all * motif.rows) as i64 - each as i64 * size;
        let sets = excess(base.len(), motif.sets.len());
        let members = base.iter().map(|set| set.len()).sum();
        let members = excess(members, motif.sets.iter().map(Vec::len).sum());
        let favour = if slope.hero == Player::Dominator { [0, members] } else { [sets, -members] };
        Some(Self {
            rank: Rank(word.tracks.len(), mover == slope.hero, favour, -size),
            need: complexity(slope, &word, mover),
            claim: Claim::new(slope, word, mover, outline.bound, outline.gauges.clone()),
            outline: Some(outline),
            plan: None,
            premises: None,
            agenda: Agenda::default(),
        })
    }
}

impl Outline {
    /// The same formula from other lengths of the runs on, whether or not it is about them.
    pub fn at(&self, slope: Slope, periods: &[usize]) -> Self {
        let (bound, gauges) = self.moved(slope, periods);
        Self { subject: self.subject, periods: periods.to_vec(), bound, gauges }
    }

    fn moved(&self, slope: Slope, periods: &[usize]) -> (i32, Gauges) {
        let more = |run: usize| periods[run] as i32 - self.periods[run] as i32;
        let gauges = self.gauges.grown(|run| more(run) * slope.period as i32);
        let change = slope.scale.map(|it| it.change(self.gauges.greatest(), gauges.greatest()));
        let linear = slope.raised(self.bound, (0..periods.len()).map(more).sum());
        (plus(linear, change.unwrap_or(0)), gauges)
    }

    /// The strongest bound that follows from it at these lengths and with these gauges.
    pub fn worth(&self, slope: Slope, periods: &[usize], gauges: &Gauges) -> Option<i32> {
        let (bound, own) = self.is_about(periods).then(|| self.moved(slope, periods))?;
        let Some(scale) = slope.scale.filter(|_| !is_infinite(bound)) else { return Some(bound) };
        let (ahead, behind) = if slope.is_keeper() { (gauges, &own) } else { (&own, gauges) };
        let loss = scale.slack(slope.period, ahead, behind)?;
        Some(if slope.hero == Player::Staller { bound - loss } else { bound + loss })
    }

    fn is_about(&self, periods: &[usize]) -> bool {
        self.periods.iter().zip(periods).all(|(own, other)| own <= other)
    }

    /// Whether it implies another with the same subject.
    pub fn implies(&self, slope: Slope, other: &Self) -> bool {
        let worth = self.worth(slope, &other.periods, &other.gauges);
        worth.is_some_and(|worth| implies(slope.hero, worth, other.bound))
    }
}

/// Roughly the columns of a word's skeleton, less its overhang. A claim of Staller's counts for more
/// if Dominator is free to move, since each of his moves needs an answer.
pub(super) fn complexity(slope: Slope, word: &Word, mover: Player) -> u32 {
    let quiet = slope.hero == Player::Staller && mover == Player::Dominator;
    (word.width() - word.overhang() + 2 * usize::from(quiet)) as u32
}
