//! The statements that exact values can test.

use mbd_percolation::{Game, Kind};

use super::{Case, clause};
use crate::claim::{Claim, Clause, Finding};

/// Maker's bias, Breaker's, and the boost.
type Biases = (u32, u32, u32);

/// Past the value of every game here that Breaker wins.
const HORIZON: u32 = 12;

pub(super) fn claims() -> Vec<Claim<Case>> {
    vec![
        Claim::new(
            "1.1",
            "Maker wins the (1,1) game, and the (m,b) game if m ≥ 2b. Breaker wins if b ≥ 2m.",
            vec![
                survives(8, &[(1, 1, 0)]),
                survives(4, &[(2, 1, 0), (3, 1, 0), (4, 2, 0)]),
                solved(
                    "Breaker wins",
                    HORIZON,
                    &[(1, 2, 0), (1, 3, 0), (1, 4, 0), (2, 5, 0), (2, 6, 0), (3, 8, 0)],
                    |value| value.is_some(),
                ),
            ],
        ),
        Claim::new(
            "1.4-remark",
            "In the (1,2) game Maker can survive for 5 rounds, counting the one in which she loses.",
            vec![solved("Breaker needs just 5 rounds", HORIZON, &[(1, 2, 0)], |v| v == Some(5))],
        ),
        Claim::new(
            "3.2",
            "If Breaker wins the box-limited game in k rounds within Maker's box and its boundary, \
             he wins the percolation game in k.",
            vec![transfers(Kind::BoxLimited, &[(1, 3, 0), (1, 4, 0), (1, 6, 0), (2, 6, 0)])],
        ),
        Claim::new(
            "4.2",
            "If Breaker wins the boosted limited game in k rounds on Maker's boundary, he wins the \
             boosted percolation game in k.",
            vec![transfers(
                Kind::Limited,
                &[(1, 3, 0), (1, 4, 0), (1, 4, 1), (2, 5, 0), (2, 6, 0)],
            )],
        ),
    ]
}

fn game(kind: Kind, (maker, breaker, boost): Biases) -> Game {
    Game { kind, maker, breaker, boost }
}

fn survives(rounds: u32, games: &[Biases]) -> Clause<Case> {
    solved(&format!("Maker survives {rounds} rounds"), rounds, games, |value| value.is_none())
}

/// `holds` gets the round of Breaker's win, if he wins within `rounds`.
fn solved(
    what: &str,
    rounds: u32,
    games: &[Biases],
    holds: fn(Option<u32>) -> bool,
) -> Clause<Case> {
    let scope = format!("exhaustive: {what} for (m, b, c) in {games:?}");
    clause(scope, games.to_vec(), move |tester, &biases| {
        let found = tester.solve(game(Kind::Percolation, biases), rounds)?;
        Ok(match found.upper {
            None if found.lower <= rounds => Finding::Unknown,
            Some(upper) if upper != found.lower => Finding::Unknown,
            value => Finding::expect(holds(value), || match value {
                Some(round) => format!("Breaker wins {biases:?} in round {round}"),
                None => format!("Maker survives {rounds} rounds of {biases:?}"),
            }),
        })
    })
}

fn transfers(kind: Kind, games: &[Biases]) -> Clause<Case> {
    let scope = format!("exhaustive: both games solved for (m, b, c) in {games:?}");
    clause(scope, games.to_vec(), move |tester, &biases| {
        let limited = tester.solve(game(kind, biases), HORIZON)?;
        let Some(k) = limited.upper else {
            return Ok(if limited.lower > HORIZON { Finding::Vacuous } else { Finding::Unknown });
        };
        let plain = tester.solve(game(Kind::Percolation, biases), k)?;
        Ok(match plain.upper {
            None if plain.lower <= k => Finding::Unknown,
            _ => Finding::expect(plain.lower <= k, || format!("Maker survives {k} of {biases:?}")),
        })
    })
}
