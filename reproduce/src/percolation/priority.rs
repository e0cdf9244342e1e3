//! The statements of section 4, tested on what Strategy 4.5 does round by round.

use std::cell::OnceCell;
use std::rc::Rc;

use mbd_percolation::strategy::{Ending, Maker, Measures, Strategy, Ties, Trial};
use mbd_runner::Error;

use super::{Case, GAMES, SAMPLED, clause, trial};
use crate::claim::{Claim, Clause, Finding};

/// The rounds of the exhaustive games that are measured, which costs more than playing them.
const MEASURED: usize = 7;

/// What a trial of Strategy 4.5 showed.
struct Transcript {
    m: usize,
    c: usize,
    forfeits: u64,
    worst_rounds: usize,
    /// The rounds measured, in the order of play.
    rounds: Vec<RoundEnd>,
}

struct RoundEnd {
    k: usize,
    won: bool,
    at: Measures,
}

/// A trial that is played once, for whichever claim asks first.
struct LazyTrial {
    trial: Trial,
    record: OnceCell<Transcript>,
}

impl LazyTrial {
    fn new(m: u32, boost: u32, maker: Maker) -> Rc<Self> {
        let strategy = Strategy::Priority { bias: (m, 2 * m), boost, ties: Ties::Worst };
        Rc::new(Self { trial: trial(strategy, maker), record: OnceCell::new() })
    }

    fn record(&self) -> Result<&Transcript, Error> {
        if let Some(record) = self.record.get() {
            return Ok(record);
        }
        let mut rounds = Vec::new();
        let summary = self.trial.run(|position| {
            if self.trial.maker == Maker::Exhaustive && position.rounds().len() > MEASURED {
                return;
            }
            let won = position.ending() == Some(Ending::Won);
            rounds.push(RoundEnd { k: position.rounds().len(), won, at: Measures::of(position) });
        })?;
        let game = self.trial.strategy.game();
        let (m, c) = (game.maker as usize, game.boost as usize);
        let (forfeits, worst_rounds) = (summary.forfeits, summary.worst_rounds.unwrap_or(0));
        Ok(self.record.get_or_init(|| Transcript { m, c, forfeits, worst_rounds, rounds }))
    }
}

impl Transcript {
    /// The finding from tests of rounds, each true, false or outside the hypothesis.
    fn sum_up<'a>(&self, tests: impl Iterator<Item = (&'a RoundEnd, Option<bool>)>) -> Finding {
        let mut finding = Finding::Vacuous;
        for (RoundEnd { k, at, .. }, holds) in tests {
            match holds {
                None => {}
                Some(true) => finding = Finding::Holds,
                Some(false) => {
                    return Finding::Fails(format!(
                        "m = {}, c = {}, k = {k}: Maker has {} edges, (v; w) = ({}; {}), and {} \
                         good edges are free",
                        self.m, self.c, at.edges, at.slack, at.awful, at.good
                    ));
                }
            }
        }
        finding
    }

    fn each_round(&self, test: impl Fn(&RoundEnd) -> Option<bool>) -> Finding {
        self.sum_up(self.rounds.iter().map(|seen| (seen, test(seen))))
    }

    /// Tests each round k whose game is not won c′ rounds later, given the rounds after it and
    /// c′. Only a sampled record lists whole games.
    fn each_stretch(&self, test: impl Fn(&RoundEnd, &[RoundEnd], usize) -> bool) -> Finding {
        let span = (2 * self.c + 2).div_ceil(self.m);
        let games = self.rounds.chunk_by(|_, next| next.k > 1);
        let starts = games.flat_map(|game| game.iter().map(move |seen| (seen, &game[seen.k..])));
        self.sum_up(starts.map(|(seen, later)| {
            (seen, later.get(span - 1).filter(|last| !last.won).map(|_| test(seen, later, span)))
        }))
    }

    fn wins_within(&self, rounds: usize) -> Finding {
        let witness = || format!("m = {}, c = {}: Maker outlasts {rounds} rounds", self.m, self.c);
        Finding::expect(self.forfeits == 0 && self.worst_rounds <= rounds, witness)
    }

    fn good_edges_are_few(&self, seen: &RoundEnd) -> bool {
        seen.at.good <= self.c.saturating_sub(self.m * seen.k)
    }
}

/// The trials of Strategy 4.5.
pub(super) struct Priorities {
    exhaustive: Rc<LazyTrial>,
    sampled: Vec<Rc<LazyTrial>>,
}

impl Priorities {
    pub fn new() -> Self {
        let games = (1..=4).flat_map(|m| (0..=2).map(move |c| (m, c)));
        let sampled = games.flat_map(|(m, c)| SAMPLED.map(|maker| LazyTrial::new(m, c, maker)));
        Self { exhaustive: LazyTrial::new(1, 0, Maker::Exhaustive), sampled: sampled.collect() }
    }

    /// That Breaker wins within the rounds of 1.3.
    pub fn won_in_time(&self) -> Vec<Clause<Case>> {
        self.both("all rounds", |r| {
            r.wins_within((2 * r.c + 4) * (2 * r.c + 5) * ((2 * r.c + 2).div_ceil(r.m) + 1))
        })
    }

    /// That he wins the games without a boost within the 40 rounds of 1.4.
    pub fn won_in_forty(&self) -> Vec<Clause<Case>> {
        self.both("all rounds", |r| if r.c == 0 { r.wins_within(40) } else { Finding::Vacuous })
    }

    fn sampled(&self, test: fn(&Transcript) -> Finding) -> Clause<Case> {
        let scope = format!(
            "sampled: Strategy 4.5 in the limited game for m ≤ 4 and c ≤ 2, in {GAMES} greedy and \
             {GAMES} random games each"
        );
        clause(scope, self.sampled.clone(), move |_, shared| shared.record().map(test))
    }

    fn all(&self, test: fn(&Transcript) -> Finding) -> Vec<Clause<Case>> {
        self.both(&format!("the first {MEASURED} rounds"), test)
    }

    fn both(&self, rounds: &str, test: fn(&Transcript) -> Finding) -> Vec<Clause<Case>> {
        let scope = format!(
            "exhaustive: every play and tie-break in {rounds} of the limited game for m = 1, c = 0"
        );
        let shared = [self.exhaustive.clone()];
        vec![clause(scope, shared, move |_, shared| shared.record().map(test)), self.sampled(test)]
    }
}

fn rises(seen: &RoundEnd, next: &RoundEnd) -> bool {
    (next.at.slack, next.at.awful) > (seen.at.slack, seen.at.awful)
}

fn runs_out_of_good(rounds: &[RoundEnd]) -> bool {
    rounds.iter().any(|seen| !seen.at.only_good)
}

pub(super) fn section_four(games: &Priorities) -> Vec<Claim<Case>> {
    vec![
        Claim::new(
            "4.3",
            "Breaker wins the c-boosted limited (m, 2m) game within (2c+4)(2c+5)(⌈(2c+2)/m⌉+1) rounds",
            games.won_in_time(),
        ),
        Claim::new(
            "4.7",
            "until Breaker wins, 0 ≤ v ≤ 2c+3 and 0 ≤ w ≤ 2c+4",
            games.all(|r| {
                let (v, w) = (0..=2 * r.c as i64 + 3, 2 * r.c + 4);
                r.each_round(|s| (!s.won).then(|| v.contains(&s.at.slack) && s.at.awful <= w))
            }),
        ),
        Claim::new(
            "4.8",
            "if Breaker has not won after k+c′ rounds, (v; w) rises by round k+c′+1",
            vec![games.sampled(|r| {
                r.each_stretch(|s, later, span| later.iter().take(span + 1).any(|n| rises(s, n)))
            })],
        ),
        Claim::new(
            "4.10",
            "a turn with t awful edges raises v by at least t",
            games.all(|r| {
                r.each_round(|s| Some(s.at.slack >= s.at.slack_before + s.at.awful_claimed as i64))
            }),
        ),
        Claim::new(
            "4.11",
            "if Breaker has not won after k rounds, Maker has at least km−1 edges",
            games.all(|r| r.each_round(|s| (!s.won).then(|| s.at.edges + 1 >= s.k * r.m))),
        ),
        Claim::new(
            "4.13",
            "after round k, at most max(c−mk, 0) good edges are free",
            games.all(|r| r.each_round(|s| Some(r.good_edges_are_few(s)))),
        )
        .repaired(
            "assume that Maker has an edge",
            games.all(|r| r.each_round(|s| (s.at.edges > 0).then(|| r.good_edges_are_few(s)))),
        ),
        Claim::new(
            "4.14",
            "if Breaker has not won after k+c′ rounds, he claims a bad or awful edge in a round \
             k+j with 1 ≤ j ≤ c′−1",
            vec![games.sampled(|r| {
                r.each_stretch(|_, later, span| runs_out_of_good(&later[..span - 1]))
            })],
        )
        .repaired(
            "assume that Maker has an edge, and take 1 ≤ j ≤ max(c′−1, 1), since the printed range \
             is empty for m ≥ 2c+2",
            vec![games.sampled(|r| {
                r.each_stretch(|s, later, span| {
                    s.at.edges == 0 || runs_out_of_good(&later[..(span - 1).max(1)])
                })
            })],
        ),
    ]
}
