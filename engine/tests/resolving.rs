//! The resolving game, against a minimax that knows only its definition.

use std::collections::HashMap;

use itertools::Itertools;
use mbd_engine::{Count, Engine, Game, Limits, Mark, Player, Problem, Rules, Value, check};

/// The game as it is defined: a set resolves if no two vertices have the same distances to it.
struct Bare {
    distances: Vec<Vec<usize>>,
    rules: Rules,
    known: HashMap<([u32; 2], Player, u8), Value>,
}

impl Bare {
    fn value(problem: &Problem) -> Value {
        let (graph, order) = (&problem.graph, problem.graph.order());
        let mut distances = vec![vec![usize::MAX; order]; order];
        (0..order).for_each(|v| distances[v][v] = 0);
        graph.edges().for_each(|(a, b)| (distances[a][b], distances[b][a]) = (1, 1));
        for (via, a, b) in itertools::iproduct!(0..order, 0..order, 0..order) {
            let through = distances[a][via].saturating_add(distances[via][b]);
            distances[a][b] = distances[a][b].min(through);
        }
        let claimed = [graph.dominator(), graph.staller()];
        let mut bare = Self { distances, rules: problem.variant.rules, known: HashMap::new() };
        bare.play(claimed.map(|all| all.iter().map(|v| 1 << v).sum()), problem.first, 0)
    }

    fn resolves(&self, set: u32) -> bool {
        let members = (0..self.distances.len()).filter(|v| set >> v & 1 == 1).collect_vec();
        self.distances.iter().map(|row| members.iter().map(|&v| row[v]).collect_vec()).all_unique()
    }

    fn play(&mut self, [his, hers]: [u32; 2], mover: Player, taken: u8) -> Value {
        let key = ([his, hers], mover, taken);
        if let Some(&value) = self.known.get(&key) {
            return value;
        }
        let Rules { count, bias, .. } = self.rules;
        let counts_his = count != Count::Staller;
        if self.resolves(his) || !self.resolves(!hers) {
            return if self.resolves(his) == counts_his {
                Value::Finite(0)
            } else {
                Value::Infinite
            };
        }
        let is_his = mover == Player::Dominator;
        let side = if is_his { bias.dominator } else { bias.staller }.get();
        let cost = u32::from(is_his == counts_his && taken == 0 && count != Count::None);
        let (next, taken) =
            if taken + 1 == side { (mover.opponent(), 0) } else { (mover, taken + 1) };
        let free = (0..self.distances.len()).map(|v| 1 << v).filter(|v| (his | hers) & v == 0);
        let values = free.map(|v| {
            match self.play(if is_his { [his | v, hers] } else { [his, hers | v] }, next, taken) {
                Value::Finite(turns) => Value::Finite(turns + cost),
                Value::Infinite => Value::Infinite,
            }
        });
        let value = if is_his == counts_his { values.min() } else { values.max() }.unwrap();
        self.known.insert(key, value);
        value
    }
}

fn resolving(name: &str) -> Problem {
    let mut problem = Problem::named(name).unwrap();
    problem.variant.game = Game::Resolving;
    problem
}

fn certified(engine: &Engine, problem: &Problem) -> Value {
    let certificate = engine.certify(problem, &Limits::default()).unwrap().unwrap();
    check(&certificate[..]).unwrap()[0].value.into()
}

#[test]
fn random_graphs_have_the_values_of_the_definition() {
    let (engine, mut random) = (Engine::new(1 << 22), fastrand::Rng::with_seed(25));
    for _ in 0..400 {
        let (order, density) = (random.usize(1..=8), random.f64());
        let pairs = (0..order).cartesian_product(0..order).filter(|(a, b)| a < b);
        let edges = pairs.filter(|_| random.f64() < density).map(|(a, b)| format!("{a} -- {b};"));
        let text = format!("graph {{ {}; {} }}", (0..order).join("; "), edges.collect::<String>());
        let mut problem = Problem::parse(text.as_bytes(), None).unwrap();
        for vertex in 0..order {
            if let Some(&mark) = [Mark::Dominator, Mark::Staller].get(random.usize(0..16)) {
                problem.graph.mark(mark, &vertex.to_string()).unwrap();
            }
        }
        problem.variant.game = Game::Resolving;
        let rules = &mut problem.variant.rules;
        rules.count = random.choice([Count::Dominator, Count::Staller, Count::None]).unwrap();
        rules.bias = random.choice(["1:1", "1:1", "2:1", "1:2", "2:2"]).unwrap().parse().unwrap();
        problem.first = random.choice([Player::Dominator, Player::Staller]).unwrap();
        assert_eq!(certified(&engine, &problem), Bare::value(&problem), "{problem:?}");
    }
}

#[test]
fn named_graphs_have_their_values_whoever_starts() {
    let engine = Engine::new(1 << 22);
    // The last two have more than 256 pairs.
    for (name, value) in [("petersen:5,2", 3), ("path:30", 1), ("cycle:25", 2)] {
        let mut problem = resolving(name);
        for first in [Player::Dominator, Player::Staller] {
            problem.first = first;
            assert_eq!(certified(&engine, &problem), Value::Finite(value), "{name}");
        }
    }
}

#[test]
fn what_has_no_resolving_game_is_refused_by_name() {
    let mut marked = resolving("path:3");
    let label = marked.graph.labels()[0].clone();
    marked.graph.mark(Mark::Dominated, &label).unwrap();
    assert!(marked.position().unwrap_err().to_string().contains("no dominated vertices"));
    marked.graph = Problem::parse(b"p hs 2 1\n1 2\n", None).unwrap().graph;
    assert!(marked.position().unwrap_err().to_string().contains("this is a hypergraph"));
}
