//! The statements that rest on playing the paper's strategies. Propositions 3.2 and 4.2 carry a
//! win in an auxiliary game over to the theorems' game, so the auxiliary games are the ones played.

use mbd_percolation::strategy::{Ending, Maker, Position, Reading, Strategy, Trial, gate_margin};
use mbd_runner::Error;

use super::priority::{Priorities, section_four};
use super::{Case, GAMES, SAMPLED, clause, trial};
use crate::claim::{Claim, Clause, Finding};

/// Pairs (m, s) at the ends of Proposition 3.4's range, and of Theorem 1.2's, which starts lower.
const GATES: [(u32, u32); 3] = [(36, 0), (36, 1), (50, 2)];
const LOW_GATES: [(u32, u32); 3] = [(29, 0), (36, 1), (50, 2)];
const REPAIR: &str = "in round 2, first try a minimum cut, and else let B₂ hold only the \
                      box-component at the gate (tested, not proved)";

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
    let mut forty = games.won_in_forty();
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
            games.won_in_time(),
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
