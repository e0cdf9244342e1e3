//! The choice of moves, parts and cases. Every goal that is argued here is known to hold, so a
//! claim can always stand in for a reason.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;

use itertools::Itertools;
use mbd_core::{Count, Player, Position, Rules, Skip, Value};

use super::argument::{Argument, Case, Goal, Part, Reply, Step};
use super::endings::Endings;
use super::sets::{Bits, Sets};
use super::symmetry::orbits;

/// The most sets of a position that is argued about.
pub const MAX_SETS: usize = 1024;
/// The most turns that are tried, or answered, in one position. Only a bias gives more.
const MAX_TURNS: usize = 500;
/// How many positions may be spent on finding a better first move than one that works. Each later
/// move has a share of that.
const PATIENCE: usize = 8000;
/// How many sets the search for an ending may look at: at the start, and after that.
const EFFORT: (usize, usize) = (5_000_000, 20_000);
/// By how much a case's answer may grow in order to be the same as another's.
const SHARING: usize = 4;

type Turn = Vec<usize>;

/// Knows the values of positions.
pub trait Oracle {
    /// The value and an optimal turn of a game that is not over, or `None` once stopped.
    fn solve(&mut self, position: Position, mover: Player) -> Option<(Value, Vec<usize>)>;

    /// Whether the search has to end. What is not argued by then is claimed.
    fn is_stopped(&self) -> bool;
}

/// A short argument for a goal that holds, with at most `depth` case distinctions one within another.
/// The `edges` of a graph, if there is one, are the pairs to prefer.
///
/// # Panics
/// If Dominator owes a pass. A pass that is merely allowed changes no value.
pub fn argue(
    (position, edges): (&Position, &[(usize, usize)]),
    rules: Rules,
    goal: Goal,
    depth: usize,
    oracle: &mut dyn Oracle,
) -> Rc<Argument> {
    assert!(rules.skip != Skip::Must, "no step knows of an owed pass");
    let edges = edges.iter().map(|&(a, b)| (a.min(b), a.max(b))).sorted().collect_vec();
    let (sets, endings) = (Sets::of(position), Endings { rules, edges: &edges });
    if let Some(step) = endings.find(&sets, goal, EFFORT.0) {
        return Rc::new(Argument { goal, step });
    }
    let (values, known) = Default::default();
    Search { rules, endings, oracle, values, known, work: 0 }.argue(&sets, goal, depth, PATIENCE)
}

struct Search<'a> {
    rules: Rules,
    endings: Endings<'a>,
    oracle: &'a mut dyn Oracle,
    values: HashMap<(Vec<Bits>, Player), Value>,
    known: HashMap<(Sets, Goal, usize), Rc<Argument>>,
    /// The positions that have been looked at.
    work: usize,
}

fn shortest(goal: Goal, steps: impl IntoIterator<Item = Step>) -> Option<Argument> {
    steps.into_iter().map(|step| Argument { goal, step }).min_by_key(Argument::length)
}

/// Two parts with a pairing each, as one.
fn joined(a: Part, b: Part, is_summed: bool) -> Part {
    let merged = |a: &[usize], b: &[usize]| a.iter().merge(b).copied().collect();
    let (Step::Pairing(first), Step::Pairing(second)) = (&a.argument.step, &b.argument.step) else {
        unreachable!("only pairings are joined")
    };
    let step = Step::Pairing(first.iter().merge(second).cloned().collect());
    let bound = match (a.argument.goal.bound, b.argument.goal.bound) {
        (Value::Finite(a), Value::Finite(b)) if is_summed => Value::Finite(a + b),
        (bound, _) => bound,
    };
    let argument =
        Rc::new(Argument { goal: Goal { bound, mover: Player::Staller, ..a.argument.goal }, step });
    Part { sets: merged(&a.sets, &b.sets), vertices: merged(&a.vertices, &b.vertices), argument }
}

impl Search<'_> {
    fn argue(&mut self, sets: &Sets, goal: Goal, depth: usize, patience: usize) -> Rc<Argument> {
        let key = (sets.clone(), goal, depth);
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        // An argument with fewer levels of cases is easier to follow.
        let shallow = depth.checked_sub(1).map(|less| self.argue(sets, goal, less, patience));
        let found = match shallow {
            Some(shallow) if shallow.is_complete() || self.oracle.is_stopped() => shallow,
            _ => {
                let step = self.step(sets, goal, depth, patience).unwrap_or(Step::Claim);
                Rc::new(Argument { goal, step })
            }
        };
        self.known.insert(key, found.clone());
        found
    }

    fn step(&mut self, sets: &Sets, goal: Goal, depth: usize, patience: usize) -> Option<Step> {
        if let Some(ending) = self.ending(sets, goal) {
            return Some(ending);
        }
        if self.oracle.is_stopped() {
            return None;
        }
        let minimal = sets.minimal();
        let trap = minimal.0[0];
        if self.rules.is_unbiased() && goal.mover == Player::Dominator && trap.free.len() == 1 {
            let turn = trap.free.collect_vec();
            let then =
                self.argue(&sets.after(goal.mover, &turn), goal.next(self.rules), depth, patience);
            return Some(Step::Forced { vertex: turn[0], set: trap.number, then });
        }
        let parts = self.parts(&minimal, goal, depth, patience);
        let play = match goal.mover == goal.hero {
            true => self.best_move(sets, goal, depth, patience),
            false => self.replies(sets, goal, depth, patience),
        };
        shortest(goal, play.into_iter().chain(parts)).map(|argument| argument.step)
    }

    fn ending(&mut self, sets: &Sets, goal: Goal) -> Option<Step> {
        self.work += 1;
        self.endings.find(sets, goal, EFFORT.1)
    }

    fn value(&mut self, sets: &Sets, mover: Player) -> Option<Value> {
        if let Some(winner) = sets.winner() {
            let has_won = winner == self.rules.minimiser();
            return Some(if has_won { Value::Finite(0) } else { Value::Infinite });
        }
        let minimal = sets.minimal();
        let key = (minimal.0.iter().map(|set| set.free).sorted().collect(), mover);
        if let Some(&value) = self.values.get(&key) {
            return Some(value);
        }
        let (value, _) = self.oracle.solve(minimal.position(), mover)?;
        self.values.insert(key, value);
        Some(value)
    }

    fn holds(&mut self, sets: &Sets, goal: Goal) -> bool {
        self.value(sets, goal.mover).is_some_and(|value| goal.is_met_by(value, self.rules))
    }

    /// The mover's turns that are not inferior, unless they are too many; and the inferior moves.
    fn turns(&self, minimal: &Sets, mover: Player) -> (Option<Vec<Turn>>, Vec<(usize, usize)>) {
        let width = self.endings.width(mover);
        let inferior = if width == 1 { minimal.inferior() } else { Vec::new() };
        let mut vertices = minimal.vertices();
        vertices.retain(|&vertex| inferior.iter().all(|pair| pair.0 != vertex));
        let width = width.min(vertices.len());
        let turns = vertices.into_iter().combinations(width).take(MAX_TURNS + 1).collect_vec();
        ((turns.len() <= MAX_TURNS).then_some(turns), inferior)
    }

    fn best_move(
        &mut self,
        sets: &Sets,
        goal: Goal,
        depth: usize,
        patience: usize,
    ) -> Option<Step> {
        let (minimal, next) = (sets.minimal(), goal.next(self.rules));
        let turns = self.turns(&minimal, goal.mover).0.or_else(|| {
            let (mut turn, live) =
                (self.oracle.solve(minimal.position(), goal.mover)?.1, minimal.vertices());
            turn.retain(|vertex| live.contains(vertex));
            Some(vec![turn])
        })?;
        let mut endings = Vec::new();
        for turn in &turns {
            if self.oracle.is_stopped() {
                break;
            }
            let ending = self.ending(&sets.after(goal.mover, turn), next);
            let then = ending.map(|step| Rc::new(Argument { goal: next, step }));
            endings.extend(then.map(|then| Step::Move(turn.clone(), then)));
        }
        if let Some(argument) = shortest(goal, endings) {
            return Some(argument.step);
        }
        // Threats come first, and then the moves that leave the opponent least to choose from.
        let choice = |reply: &Reply| {
            let left = sets.after(goal.mover, &reply.turn).minimal();
            let is_threat = left.0.first().is_some_and(|set| set.free.len() == 1);
            (!is_threat, left.vertices().len() - left.inferior().len())
        };
        let mut turns = orbits(&minimal, turns);
        turns.sort_by_cached_key(choice);
        let (start, mut steps) = (self.work, Vec::new());
        for Reply { turn, .. } in turns {
            if !steps.is_empty() && self.work - start > patience {
                break;
            }
            let after = sets.after(goal.mover, &turn);
            if self.holds(&after, next) {
                steps.push(Step::Move(turn, self.argue(&after, next, depth, patience / 3)));
            }
        }
        shortest(goal, steps).map(|argument| argument.step)
    }

    fn replies(&mut self, sets: &Sets, goal: Goal, depth: usize, patience: usize) -> Option<Step> {
        let (depth, minimal, next) = (depth.checked_sub(1)?, sets.minimal(), goal.next(self.rules));
        let (turns, inferior) = self.turns(&minimal, goal.mover);
        let (replies, mut open) = (orbits(&minimal, turns?), Vec::new());
        let patience = patience / replies.len();
        for reply in replies {
            let after = sets.after(goal.mover, &reply.turn);
            open.push((reply, self.argue(&after, next, depth, patience), after));
        }
        // Each answer, with the replies that it meets about as briefly as their own does.
        let mut answers: Vec<(Rc<Argument>, Vec<usize>)> = Vec::new();
        for (index, (_, answer, _)) in open.iter().enumerate() {
            if answers.iter().any(|(known, met)| known == answer && met.contains(&index)) {
                continue;
            }
            let meets = |&other: &usize| {
                let (_, own, after) = &open[other];
                other == index
                    || answer.length() <= own.length() + SHARING && self.fits(answer, after)
            };
            answers.push((answer.clone(), (0..open.len()).filter(meets).collect()));
        }
        let mut cases = Vec::new();
        while let Some((then, met)) = answers
            .iter()
            .min_by_key(|(answer, met)| (Reverse(met.len()), answer.length()))
            .cloned()
        {
            answers.iter_mut().for_each(|(_, own)| own.retain(|index| !met.contains(index)));
            answers.retain(|(_, own)| !own.is_empty());
            let replies = met.iter().map(|&index| open[index].0.clone()).collect();
            cases.push(Case { replies, then });
        }
        cases.sort_by(|a, b| a.replies[0].turn.cmp(&b.replies[0].turn));
        Some(Step::Replies { cases, inferior })
    }

    /// Whether an argument about another position holds of this one, word for word.
    fn fits(&mut self, Argument { goal, step }: &Argument, sets: &Sets) -> bool {
        let is_on = sets.winner().is_none();
        match step {
            _ if self.oracle.is_stopped() => false,
            Step::Move(turn, then) => {
                is_on
                    && Bits::of(&sets.vertices()).contains(Bits::of(turn))
                    && self.fits(then, &sets.after(goal.mover, turn))
            }
            &Step::Forced { vertex, set, ref then } => {
                is_on
                    && sets.free(set) == Some(Bits::one(vertex))
                    && self.fits(then, &sets.after(goal.mover, &[vertex]))
            }
            Step::Claim => is_on && self.holds(sets, *goal),
            Step::Parts(_) | Step::Replies { .. } => false,
            ending => self.endings.fits(ending, sets, *goal, EFFORT.1),
        }
    }

    fn parts(&mut self, minimal: &Sets, goal: Goal, depth: usize, patience: usize) -> Option<Step> {
        let parts = minimal.parts();
        if parts.len() < 2 {
            return None;
        }
        let mut plan = None;
        if goal.hero == Player::Staller {
            plan = parts.iter().find(|part| self.holds(part, goal)).map(|part| vec![(part, goal)]);
        }
        if plan.is_none() && self.rules.is_unbiased() {
            let openers = (0..parts.len()).filter(|_| goal.mover == goal.hero).map(Some);
            plan = [None].into_iter().chain(openers).find_map(|one| self.shares(&parts, goal, one));
        }
        let part = |(sets, goal): (&Sets, Goal)| Part {
            sets: sets.0.iter().map(|set| set.number).sorted().collect(),
            vertices: sets.vertices(),
            argument: self.argue(sets, goal, depth, patience),
        };
        let mut parts = plan?.into_iter().map(part).collect_vec();
        let paired = parts.extract_if(.., |part| matches!(part.argument.step, Step::Pairing(_)));
        let paired = paired.reduce(|a, b| joined(a, b, self.rules.count == Count::Dominator));
        if let Some(whole) = paired.as_ref().filter(|_| parts.is_empty()) {
            return Some(whole.argument.step.clone());
        }
        parts.extend(paired);
        Some(Step::Parts(parts))
    }

    /// Goals for all the parts that together give `goal`, if the hero starts only in the `opener`.
    fn shares<'a>(
        &mut self,
        parts: &'a [Sets],
        goal: Goal,
        opener: Option<usize>,
    ) -> Option<Vec<(&'a Sets, Goal)>> {
        let (mut shares, mut sum) = (Vec::new(), 0);
        for (index, part) in parts.iter().enumerate() {
            let mover = if opener == Some(index) { goal.hero } else { goal.hero.opponent() };
            let mut share = Goal { mover, ..goal };
            match (self.rules.count, self.value(part, mover)?) {
                (Count::Dominator, Value::Finite(turns)) => {
                    (share.bound, sum) = (Value::Finite(turns), sum + turns);
                }
                (_, value)
                    if share.is_met_by(value, self.rules) && goal.hero == Player::Dominator => {}
                _ => return None,
            }
            shares.push((part, share));
        }
        let adds_up = goal.is_met_by(Value::Finite(sum), self.rules);
        (adds_up || self.rules.count != Count::Dominator).then_some(shares)
    }
}
