//! The statements that rest on playing the paper's strategies. Propositions 3.2 and 4.2 carry a
//! win in an auxiliary game over to the theorems' game, so the auxiliary games are the ones played.

use std::cell::OnceCell;
use std::rc::Rc;

use mbd_percolation::strategy::{
    Ending, Maker, Measures, Position, Reading, Strategy, Ties, Trial, gate_margin,
};

use super::{Case, clause};
use crate::Error;
use crate::claim::{Claim, Clause, Finding};

/// Pairs (m, s) at the ends of Proposition 3.4's range, and of Theorem 1.2's, which starts lower.
const GATES: [(u32, u32); 3] = [(36, 0), (36, 1), (50, 2)];
const LOW_GATES: [(u32, u32); 3] = [(29, 0), (36, 1), (50, 2)];
const SAMPLED: [Maker; 2] = [Maker::Greedy, Maker::Random];
/// The games that each sampled Maker plays in each case.
const GAMES: u32 = 20;
/// The rounds of the exhaustive games that are measured, which costs more than playing them.
const MEASURED: usize = 7;
const REPAIR: &str = "in round 2, first try a minimum cut, and else let B₂ hold only the \
                      box-component at the gate (tested, not proved)";

fn trial(strategy: Strategy, maker: Maker) -> Trial {
    Trial { strategy, maker, games: GAMES, seed: 0 }
}

fn describe(position: &Position) -> String {
    let (game, rounds) = (position.game(), position.rounds());
    let sizes: Vec<_> = rounds.iter().map(|round| round.maker.len()).collect();
    format!(
        "({},{},{}) after Maker's turns of {sizes:?} edges",
        game.maker, game.breaker, game.boost
    )
}

/// Whether the strategy wins every game of a trial.
fn wins(trial: &Trial) -> Result<Finding, Error> {
    let lost = trial.run(|_| ())?.worst.filter(|(_, end)| end.ending() != Some(Ending::Won));
    let witness = lost.and_then(|(seed, end)| {
        let maker = format!("{:?}", trial.maker).to_lowercase();
        Some(format!("{}: {} (--maker {maker} --seed {seed})", describe(&end), end.ending()?))
    });
    Ok(witness.map_or(Finding::Holds, Finding::Fails))
}

/// Whether Claim 3.5 holds at every second gate of a trial.
fn margin(trial: &Trial) -> Result<Finding, Error> {
    let Strategy::Gates { reading, .. } = trial.strategy else { return Ok(Finding::Vacuous) };
    let mut finding = Finding::Vacuous;
    trial.run(|position| match (gate_margin(position, reading), &finding) {
        (None, _) | (_, Finding::Fails(_)) => {}
        (Some((left, right)), _) if left >= right => finding = Finding::Holds,
        (Some((left, right)), _) => {
            let maker = format!("{:?}", trial.maker).to_lowercase();
            let place = describe(position);
            finding = Finding::Fails(format!("{place}: {left} < {right} (--maker {maker})"));
        }
    })?;
    Ok(finding)
}

fn gates(
    pairs: &[(u32, u32)],
    reading: Reading,
    test: fn(&Trial) -> Result<Finding, Error>,
) -> Vec<Clause<Case>> {
    let trials = pairs.iter().flat_map(|&(m, s)| {
        let strategy = Strategy::Gates { bias: (m, 2 * m - s), reading };
        [Maker::Hook, Maker::Greedy, Maker::Random].map(|maker| trial(strategy, maker))
    });
    let scope = format!(
        "sampled: the {} Strategy 3.3 in the box-limited game at (m, s) in {pairs:?}, against the \
         hook and in {GAMES} greedy and {GAMES} random games each",
        format!("{reading:?}").to_lowercase()
    );
    vec![clause(scope, trials, move |_, trial| test(trial))]
}

/// What a trial of Strategy 4.5 showed.
struct Record {
    m: usize,
    c: usize,
    forfeits: u64,
    worst_rounds: usize,
    /// The rounds measured, in the order of play.
    rounds: Vec<Seen>,
}

struct Seen {
    k: usize,
    won: bool,
    at: Measures,
}

/// A trial that is played once, for whichever claim asks first.
struct Shared {
    trial: Trial,
    record: OnceCell<Record>,
}

impl Shared {
    fn new(m: u32, boost: u32, maker: Maker) -> Rc<Self> {
        let strategy = Strategy::Priority { bias: (m, 2 * m), boost, ties: Ties::Worst };
        Rc::new(Self { trial: trial(strategy, maker), record: OnceCell::new() })
    }

    fn record(&self) -> Result<&Record, Error> {
        if let Some(record) = self.record.get() {
            return Ok(record);
        }
        let mut rounds = Vec::new();
        let summary = self.trial.run(|position| {
            if self.trial.maker == Maker::Exhaustive && position.rounds().len() > MEASURED {
                return;
            }
            let won = position.ending() == Some(Ending::Won);
            rounds.push(Seen { k: position.rounds().len(), won, at: Measures::of(position) });
        })?;
        let game = self.trial.strategy.game();
        let (m, c) = (game.maker as usize, game.boost as usize);
        let (forfeits, worst_rounds) = (summary.forfeits, summary.worst_rounds.unwrap_or(0));
        Ok(self.record.get_or_init(|| Record { m, c, forfeits, worst_rounds, rounds }))
    }
}

impl Record {
    /// The finding from tests of rounds, each true, false or outside the hypothesis.
    fn sum_up<'a>(&self, tests: impl Iterator<Item = (&'a Seen, Option<bool>)>) -> Finding {
        let mut finding = Finding::Vacuous;
        for (Seen { k, at, .. }, holds) in tests {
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

    fn each_round(&self, test: impl Fn(&Seen) -> Option<bool>) -> Finding {
        self.sum_up(self.rounds.iter().map(|seen| (seen, test(seen))))
    }

    /// Tests each round k whose game is not won c′ rounds later, given the rounds after it and
    /// c′. Only a sampled record lists whole games.
    fn each_stretch(&self, test: impl Fn(&Seen, &[Seen], usize) -> bool) -> Finding {
        let span = (2 * self.c + 2).div_ceil(self.m);
        let games = self.rounds.chunk_by(|_, next| next.k > 1);
        let starts = games.flat_map(|game| game.iter().map(move |seen| (seen, &game[seen.k..])));
        self.sum_up(starts.map(|(seen, later)| {
            (seen, later.get(span - 1).filter(|last| !last.won).map(|_| test(seen, later, span)))
        }))
    }

    fn wins_within(&self, rounds: usize) -> Finding {
        if self.forfeits == 0 && self.worst_rounds <= rounds {
            return Finding::Holds;
        }
        Finding::Fails(format!("m = {}, c = {}: Maker outlasts {rounds} rounds", self.m, self.c))
    }

    fn good_edges_are_few(&self, seen: &Seen) -> bool {
        seen.at.good <= self.c.saturating_sub(self.m * seen.k)
    }
}

/// The trials of Strategy 4.5.
struct Priorities {
    exhaustive: Rc<Shared>,
    sampled: Vec<Rc<Shared>>,
}

impl Priorities {
    fn new() -> Self {
        let games = (1..=4).flat_map(|m| (0..=2).map(move |c| (m, c)));
        let sampled = games.flat_map(|(m, c)| SAMPLED.map(|maker| Shared::new(m, c, maker)));
        Self { exhaustive: Shared::new(1, 0, Maker::Exhaustive), sampled: sampled.collect() }
    }

    fn sampled(&self, test: fn(&Record) -> Finding) -> Clause<Case> {
        let scope = format!(
            "sampled: Strategy 4.5 in the limited game for m ≤ 4 and c ≤ 2, in {GAMES} greedy and \
             {GAMES} random games each"
        );
        clause(scope, self.sampled.clone(), move |_, shared| shared.record().map(test))
    }

    fn all(&self, test: fn(&Record) -> Finding) -> Vec<Clause<Case>> {
        self.both(&format!("the first {MEASURED} rounds"), test)
    }

    fn whole(&self, test: fn(&Record) -> Finding) -> Vec<Clause<Case>> {
        self.both("all rounds", test)
    }

    fn both(&self, rounds: &str, test: fn(&Record) -> Finding) -> Vec<Clause<Case>> {
        let scope = format!(
            "exhaustive: every play and tie-break in {rounds} of the limited game for m = 1, c = 0"
        );
        let shared = [self.exhaustive.clone()];
        vec![clause(scope, shared, move |_, shared| shared.record().map(test)), self.sampled(test)]
    }
}

fn in_time(r: &Record) -> Finding {
    r.wins_within((2 * r.c + 4) * (2 * r.c + 5) * ((2 * r.c + 2).div_ceil(r.m) + 1))
}

fn rises(seen: &Seen, next: &Seen) -> bool {
    (next.at.slack, next.at.awful) > (seen.at.slack, seen.at.awful)
}

fn runs_out_of_good(rounds: &[Seen]) -> bool {
    rounds.iter().any(|seen| !seen.at.only_good)
}

fn section_four(games: &Priorities) -> Vec<Claim<Case>> {
    vec![
        Claim::new(
            "4.3",
            "Breaker wins the c-boosted limited (m, 2m) game within (2c+4)(2c+5)(⌈(2c+2)/m⌉+1) rounds",
            games.whole(in_time),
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
        )
        .repaired(
            "(v; w) rises by round k+c′+1, or Breaker wins in that round",
            vec![games.sampled(|r| {
                r.each_stretch(|s, later, span| {
                    later.iter().take(span + 1).any(|next| next.won || rises(s, next))
                })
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

fn pairing() -> Vec<Clause<Case>> {
    let paired =
        |p, maker| Trial { games: 5, ..trial(Strategy::Pairing { p, paired: true }, maker) };
    vec![
        clause(
            "exhaustive: every play of Maker on 5 boards of radius 1, with one arbitrary order for Breaker",
            [paired(0.5, Maker::Exhaustive)],
            |_, trial| wins(trial),
        ),
        clause(
            "sampled: 5 boards each at p = 0.5 and 0.55, against a greedy and a random Maker",
            [0.5, 0.55].into_iter().flat_map(|p| SAMPLED.map(|maker| paired(p, maker))),
            |_, trial| wins(trial),
        ),
    ]
}

pub(super) fn claims() -> Vec<Claim<Case>> {
    let games = Priorities::new();
    let mut forty = games.whole(|r| if r.c == 0 { r.wins_within(40) } else { Finding::Vacuous });
    forty.extend(gates(&[(29, 0)], Reading::Repaired, wins));
    let mut claims = vec![
        Claim::new(
            "1.2",
            "for m ≥ 29 and 0 ≤ s ≤ (m−22)/14, Breaker wins the (m, 2m−s) game within 3 rounds",
            gates(&LOW_GATES, Reading::Repaired, wins),
        ),
        Claim::new(
            "1.3",
            "Breaker wins the c-boosted (m, 2m) game within (2c+4)(2c+5)(⌈(2c+2)/m⌉+1) rounds",
            games.whole(in_time),
        ),
        Claim::new(
            "1.4",
            "Breaker wins the (m, 2m) game within 40 rounds, and within 3 if m ≥ 29",
            forty,
        ),
        Claim::new(
            "3.4",
            "for m ≥ 36 and s ≤ (m−22)/14, Strategy 3.3 wins the box-limited game within 3 rounds",
            gates(&GATES, Reading::Printed, wins),
        )
        .repaired(REPAIR, gates(&GATES, Reading::Repaired, wins)),
        Claim::new(
            "3.5",
            "min(|R₁ ∖ ∂B₂|, b₂−g₂) ≥ g₂+s+2(m₃−m)",
            gates(&GATES, Reading::Printed, margin),
        )
        .repaired(REPAIR, gates(&GATES, Reading::Repaired, margin)),
        Claim::new("5.3", "on a barred board, Breaker wins the (1, 1) game", pairing()),
    ];
    claims.extend(section_four(&games));
    claims
}
