//! Bias thresholds against a minimax that plays every bias, and assumes no monotonicity.

use std::collections::HashMap;
use std::convert::Infallible;

use itertools::{Itertools, iproduct};
use mbd_engine::{Bias, Game, Player, Skip, Value};
use mbd_runner::{BiasThreshold, Plan, Settings, Sweep, Variants};

use crate::faults::Printed;

struct Minimax<'a> {
    sets: &'a [u32],
    all: u32,
    bias: Bias,
    skip: Skip,
    seen: HashMap<(u32, u32, Player, bool), Player>,
}

impl Minimax<'_> {
    fn winner(&mut self, his: u32, hers: u32, mover: Player, may_pass: bool) -> Player {
        let free = self.all & !his & !hers;
        if free == 0 {
            let hits_all = self.sets.iter().all(|set| set & his != 0);
            return if hits_all { Player::Dominator } else { Player::Staller };
        }
        if let Some(&winner) = self.seen.get(&(his, hers, mover, may_pass)) {
            return winner;
        }
        let size = free.count_ones().min(self.bias.of(mover).into());
        let passer = if mover == Player::Dominator { Skip::Dominator } else { Skip::Staller };
        let passes = may_pass && self.skip == passer;
        let is_turn = |turn: &u32| turn & !free == 0 && turn.count_ones() == size;
        let wins = (0..=free).filter(is_turn).chain(passes.then_some(0)).any(|turn| {
            let (his, hers) =
                if mover == Player::Dominator { (his | turn, hers) } else { (his, hers | turn) };
            self.winner(his, hers, mover.opponent(), turn != 0) == mover
        });
        let winner = if wins { mover } else { mover.opponent() };
        self.seen.insert((his, hers, mover, may_pass), winner);
        winner
    }
}

fn words() -> Vec<BiasThreshold> {
    let all = iproduct!(["dominator", "staller"], ["", "_s"], 1..=3);
    all.map(|(who, start, other)| format!("{who}_bias{start}({other})").parse().unwrap()).collect()
}

#[test]
fn every_threshold_is_the_least_winning_bias_and_lies_between_its_sides() {
    let (mut random, folder) = (fastrand::Rng::with_seed(25), tempfile::tempdir().unwrap());
    let mut seen = Vec::new();
    for index in 0..21 {
        let order = index % 7 + 1;
        let pairs = (0..order).tuple_combinations::<(usize, usize)>();
        let edges = pairs.filter(|_| random.usize(..4) <= index / 7).collect_vec();
        let mut graph6 = vec![63; 1 + (order * (order - 1) / 2).div_ceil(6)];
        graph6[0] += order as u8;
        let mut open = vec![0_u32; order];
        for (a, b) in edges {
            let place = b * (b - 1) / 2 + a;
            graph6[1 + place / 6] += 32 >> (place % 6);
            open[a] |= 1 << b;
            open[b] |= 1 << a;
        }
        let path = folder.path().join("graph.g6");
        std::fs::write(&path, graph6).unwrap();
        let variants = Variants {
            games: vec![Game::Domination, Game::Total],
            skips: vec![Skip::None, Skip::Dominator, Skip::Staller],
            ..Variants::default()
        };
        let graphs = vec![path.display().to_string()];
        let plan = Plan::sweep(Sweep { graphs, variants, show: words(), ..Sweep::default() });
        let settings = Settings { threads: Some(1), memory: Some(16 << 20), ..Settings::default() };
        let report = mbd_runner::run(&plan.unwrap(), &settings, &mut Printed::default()).unwrap();
        assert!(report.is_complete() && report.bias_rows.len() == 6);
        for row in report.bias_rows {
            let own = u32::from(row.position.game == Game::Domination);
            let sets = (0..order).map(|vertex| open[vertex] | own << vertex).collect_vec();
            for &(word, bounds) in &row.thresholds {
                let bias = |own: u32| match word.player {
                    Player::Dominator => format!("{own}:{}", word.against).parse().unwrap(),
                    Player::Staller => format!("{}:{own}", word.against).parse().unwrap(),
                };
                let wins = |own: &u32| {
                    let (all, skip) = ((1 << order) - 1, row.position.rules.skip);
                    let (bias, seen) = (bias(*own), HashMap::new());
                    let mut game = Minimax { sets: &sets, all, bias, skip, seen };
                    game.winner(0, 0, word.first, true) == word.player
                };
                let least = (1..=8).find(wins);
                let expected = least.map_or(Value::Infinite, Value::Finite);
                assert_eq!(bounds.exact(), Some(expected), "{word} of {}", row.position);
                let lost = least.map_or(order as u32, |least| least - 1);
                for own in [lost].into_iter().chain(least).filter(|&own| own > 0) {
                    let mut sides = row.sides.iter().map(|side| &side.question);
                    assert!(sides.any(|it| (it.rules.bias, it.first) == (bias(own), word.first)));
                }
                seen.push(expected);
            }
        }
    }
    assert!([1, 2, 3, 4].map(Value::Finite).iter().all(|least| seen.contains(least)));
    assert!(seen.contains(&Value::Infinite));
}

#[test]
fn a_search_claims_no_more_than_its_games_show() {
    let bounds = |word: &str, order, winner: fn(u8) -> Option<Player>| {
        let word: BiasThreshold = word.parse().unwrap();
        let found = word.search(order, |bias| Ok::<_, Infallible>(winner(bias.dominator.get())));
        found.map(|it| format!("{} {}", it.bounds.lower, it.bounds.upper)).unwrap()
    };
    let stopped = |own| match own {
        1 | 2 => Some(Player::Staller),
        3 => None,
        _ => Some(Player::Dominator),
    };
    assert_eq!(bounds("dominator_bias(1)", 9, stopped), "3 9");
    assert_eq!(bounds("dominator_bias(1)", 9, |_| None), "1 inf");
    assert_eq!(bounds("dominator_bias(1)", 255, |_| Some(Player::Staller)), "inf inf");
    assert_eq!(bounds("dominator_bias(1)", 256, |_| Some(Player::Staller)), "256 inf");
    assert_eq!(bounds("dominator_bias_s(1)", 256, |_| Some(Player::Staller)), "inf inf");
}
