//! Every step of the arguments about seeded random games, held against the bare rules.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::num::NonZeroU8;

use itertools::Itertools;
use mbd_core::Player::{Dominator, Staller};
use mbd_core::{Bias, Count, Player, Position, Rules, Value};
use mbd_prose::reasons::finding::{Argument, Goal, Oracle, Step, argue};

/// The free vertices of each set that is left, by its number.
type Sets = BTreeMap<usize, u32>;

fn mask(vertices: &[usize]) -> u32 {
    vertices.iter().map(|vertex| 1 << vertex).sum()
}

fn list(mask: u32) -> Vec<usize> {
    (0..32).filter(|vertex| mask >> vertex & 1 == 1).collect()
}

fn span(sets: &Sets) -> u32 {
    sets.values().fold(0, |all, set| all | set)
}

fn after(sets: &Sets, mover: Player, turn: &[usize]) -> Sets {
    let left = sets.iter().filter(|(_, set)| mover == Staller || *set & mask(turn) == 0);
    left.map(|(&number, set)| (number, set & !mask(turn))).collect()
}

fn minimal(sets: &Sets) -> BTreeSet<u32> {
    let is_minimal = |set: &u32| sets.values().all(|other| other == set || other & !set != 0);
    sets.values().copied().filter(is_minimal).collect()
}

fn are_disjoint(sets: &[u32]) -> bool {
    sets.iter().tuple_combinations().all(|(a, b)| a & b == 0)
}

fn plus(value: Value, turns: u32) -> Value {
    if let Value::Finite(own) = value { Value::Finite(own + turns) } else { value }
}

#[derive(Default)]
struct Minimax {
    rules: Rules,
    known: HashMap<(Sets, Player), (Value, Vec<usize>)>,
    /// It stops after so many more questions.
    questions: usize,
    seen: BTreeSet<String>,
}

impl Oracle for Minimax {
    fn solve(&mut self, position: Position, mover: Player) -> Option<(Value, Vec<usize>)> {
        self.questions = self.questions.checked_sub(1)?;
        Some(self.best(&position.sets().iter().map(|set| mask(set)).enumerate().collect(), mover))
    }

    fn is_stopped(&self) -> bool {
        self.questions == 0
    }
}

impl Minimax {
    fn cost(&self, mover: Player) -> u32 {
        (self.rules.count != Count::None && mover == self.rules.minimiser()).into()
    }

    fn turns(&self, free: u32, mover: Player) -> Vec<Vec<usize>> {
        let width = free.count_ones().min(self.rules.bias.of(mover).into());
        list(free).into_iter().combinations(width as usize).collect()
    }

    fn best(&mut self, sets: &Sets, mover: Player) -> (Value, Vec<usize>) {
        if sets.is_empty() || sets.values().contains(&0) {
            let has_won = sets.is_empty() == (self.rules.minimiser() == Dominator);
            return (if has_won { Value::Finite(0) } else { Value::Infinite }, Vec::new());
        }
        if let Some(known) = self.known.get(&(sets.clone(), mover)) {
            return known.clone();
        }
        let (cost, minimises) = (self.cost(mover), mover == self.rules.minimiser());
        let options = self.turns(span(sets), mover).into_iter().map(|turn| {
            (plus(self.best(&after(sets, mover, &turn), mover.opponent()).0, cost), turn)
        });
        let best = if minimises { options.min() } else { options.max() }.unwrap();
        self.known.insert((sets.clone(), mover), best.clone());
        best
    }

    fn gives(&self, goal: Goal, value: Value) -> bool {
        if goal.hero == self.rules.minimiser() { value <= goal.bound } else { value >= goal.bound }
    }

    fn follow(&mut self, sets: &Sets, goal: Goal, turn: &[usize], then: &Argument) {
        assert!(!sets.values().contains(&0) && mask(turn) & !span(sets) == 0);
        assert!((1..=self.rules.bias.of(goal.mover).into()).contains(&turn.len()));
        assert_eq!((then.goal.hero, then.goal.mover), (goal.hero, goal.mover.opponent()));
        assert!(self.gives(goal, plus(then.goal.bound, self.cost(goal.mover))));
        self.check(&after(sets, goal.mover, turn), then);
    }

    /// The goal holds, and so does all that the step says.
    fn check(&mut self, sets: &Sets, Argument { goal, step }: &Argument) {
        let (goal, Rules { count, bias, .. }) = (*goal, self.rules);
        let value = self.best(sets, goal.mover).0;
        assert!(self.gives(goal, value), "{goal:?} {step:?} in {sets:?}");
        self.seen
            .insert(format!("{step:?}").chars().take_while(char::is_ascii_alphabetic).collect());
        let [his, hers] = [Dominator, Staller].map(|player| usize::from(bias.of(player)));
        let turns = |vertices: usize, width| Value::Finite(vertices.div_ceil(width) as u32);
        let named = |numbers: &[usize]| numbers.iter().map(|number| sets[number]).collect_vec();
        let least = minimal(sets);
        let live = least.iter().fold(0, |all, set| all | set);
        match step {
            Step::Claim => {}
            Step::Won if goal.hero == Dominator => assert!(sets.is_empty()),
            Step::Won => assert!(sets.values().contains(&0)),
            Step::Reached => assert_eq!(goal.bound, Value::Finite(0)),
            Step::Pairing(groups) => {
                let masks = groups.iter().map(|group| mask(group)).collect_vec();
                assert!(his >= hers && groups.iter().all(|group| group.len() == hers + 1));
                assert!(are_disjoint(&masks) && masks.iter().all(|group| group & !span(sets) == 0));
                assert!(sets.values().all(|set| masks.iter().any(|group| group & !set == 0)));
                assert!(count != Count::Dominator || self.gives(goal, turns(groups.len(), his)));
            }
            Step::Packing(numbers) => {
                assert!(
                    are_disjoint(&named(numbers)) && self.gives(goal, turns(numbers.len(), his))
                );
            }
            Step::Traps(numbers) => {
                assert!(are_disjoint(&named(numbers)) && numbers.len() > his);
                assert!(named(numbers).iter().all(|set| set.count_ones() as usize <= hers));
            }
            &Step::Transversal(size) => {
                let hitting =
                    (0..=span(sets)).filter(|own| sets.values().all(|set| set & own != 0));
                assert!(hitting.into_iter().all(|own| own.count_ones() as usize >= size));
                assert!(self.gives(goal, turns(size, his)));
            }
            &Step::Smallest(size) => {
                assert!(sets.values().all(|set| set.count_ones() as usize >= size));
                assert!(self.gives(goal, turns(size, hers)));
            }
            Step::Potential(sizes) => {
                let real = least.iter().map(|set| set.count_ones() as usize).sorted();
                let sum: f64 = sizes.iter().map(|&size| 0.5f64.powi(size as i32)).sum();
                assert!(real.eq(sizes.iter().copied()));
                assert!(sum < if goal.mover == Dominator { 1.0 } else { 0.5 });
            }
            Step::Move(turn, then) => {
                assert_eq!(goal.mover, goal.hero);
                self.follow(sets, goal, turn, then);
            }
            Step::Forced { vertex, set, then } => {
                assert_eq!((goal.mover, sets[set], his), (Dominator, 1 << vertex, 1));
                self.follow(sets, goal, &[*vertex], then);
            }
            Step::Parts(parts) => {
                let own = |numbers: &[usize]| numbers.iter().map(|&n| (n, sets[&n])).collect();
                let all: Vec<Sets> = parts.iter().map(|part| own(&part.sets)).collect();
                assert!(are_disjoint(&all.iter().map(span).collect_vec()));
                let kept: BTreeSet<u32> = all.iter().flat_map(Sets::values).copied().collect();
                assert!(goal.hero == Staller || kept == least);
                let goals = parts.iter().map(|part| part.argument.goal).collect_vec();
                let opened = goals.iter().filter(|part| part.mover == goal.hero).count();
                assert!(opened <= usize::from(goal.mover == goal.hero));
                let bounds = goals.iter().map(|part| part.bound);
                let add = |a, b| if let Value::Finite(b) = b { plus(a, b) } else { b };
                let bound = if count == Count::Staller { bounds.min() } else { bounds.reduce(add) };
                assert!(self.gives(goal, bound.unwrap()));
                all.iter().zip(parts).for_each(|(sets, part)| self.check(sets, &part.argument));
            }
            Step::Replies { cases, inferior } => {
                let mut met = BTreeSet::new();
                for case in cases {
                    for reply in &case.replies {
                        self.follow(sets, goal, &reply.turn, &case.then);
                        met.extend(reply.symmetric.iter().chain([&reply.turn]).cloned());
                        for (image, cycles) in reply.symmetric.iter().zip_eq(&reply.symmetries) {
                            assert!(cycles.iter().flatten().all_unique());
                            assert_eq!(permuted(cycles, mask(&reply.turn)), mask(image));
                            assert!(
                                least.iter().all(|&set| least.contains(&permuted(cycles, set)))
                            );
                        }
                    }
                }
                for &(vertex, better) in inferior {
                    assert!(met.contains(&vec![better]));
                    assert!(least.iter().all(|set| set >> vertex & 1 <= set >> better & 1));
                }
                met.extend(inferior.iter().map(|pair| vec![pair.0]));
                assert_eq!(met, self.turns(live, goal.mover).into_iter().collect());
            }
        }
    }
}

fn permuted(cycles: &[Vec<usize>], set: u32) -> u32 {
    let steps = cycles.iter().flat_map(|cycle| cycle.iter().circular_tuple_windows());
    steps.fold(set & !mask(&cycles.concat()), |image, (from, to)| image | ((set >> from) & 1) << to)
}

/// The closed neighbourhoods of a sparse graph, or any small sets.
fn random_sets(random: &mut fastrand::Rng, order: usize) -> Vec<Vec<usize>> {
    if random.bool() {
        let (sets, sizes) = (random.usize(2..12), 2..random.usize(3..6));
        let set = |_| (0..random.usize(sizes.clone())).map(|_| random.usize(..order)).collect();
        return (0..sets).map(set).collect();
    }
    let mut sets = (0..order).map(|vertex| vec![vertex]).collect_vec();
    for a in (0..order).chain(0..random.usize(..order)) {
        let b = (a + random.usize(1..order)) % order;
        sets[a].push(b);
        sets[b].push(a);
    }
    sets
}

#[test]
fn every_step_holds_under_the_bare_rules() {
    let mut seen = BTreeSet::new();
    for seed in 0..800 {
        let mut random = fastrand::Rng::with_seed(seed);
        let order = random.usize(4..11);
        let position = Position::new(order, random_sets(&mut random, order)).unwrap();
        let sets: Sets = position.sets().iter().map(|set| mask(set)).enumerate().collect();
        let mut rules = Rules::default();
        rules.count =
            [Count::Dominator, Count::Dominator, Count::Staller, Count::None][random.usize(..4)];
        if seed % 4 == 0 {
            let [dominator, staller] = [(); 2].map(|()| NonZeroU8::new(random.u8(1..3)).unwrap());
            rules.bias = Bias { dominator, staller };
        }
        let questions = if seed % 7 == 0 { random.usize(..6) } else { usize::MAX };
        let depth = if seed % 3 == 0 { random.usize(..2) } else { order };
        let mut minimax = Minimax { rules, questions, ..Minimax::default() };
        for (mover, hero) in
            [Dominator, Staller].into_iter().cartesian_product([Dominator, Staller])
        {
            let goal = Goal { hero, mover, bound: minimax.best(&sets, mover).0 };
            if hero != rules.minimiser() || goal.bound != Value::Infinite {
                let argument = argue((&position, &[]), rules, goal, depth, &mut minimax);
                assert_eq!(argument.goal, goal);
                minimax.check(&sets, &argument);
                assert!(argument.is_complete() || depth < order || minimax.is_stopped(), "{seed}");
            }
        }
        seen.extend(minimax.seen);
    }
    let all =
        "Claim Forced Move Packing Pairing Parts Potential Replies Smallest Transversal Traps Won";
    assert_eq!(seen.iter().filter(|step| *step != "Reached").join(" "), all);
}
