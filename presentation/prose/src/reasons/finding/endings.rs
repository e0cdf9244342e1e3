//! The steps that need no further play. Each is looked for by an exact search, within an effort.

use itertools::Itertools;
use mbd_core::{Count, Player, Rules, Value};

use super::argument::{Goal, Step};
use super::sets::{Bits, Set, Sets};

/// What the search for an ending knows of the game.
pub struct Endings<'a> {
    pub rules: Rules,
    /// A pairing along these reads as a matching, and is preferred.
    pub edges: &'a [(usize, usize)],
}

/// Takes the work of looking at `sets` from `effort`, and tells whether any is left.
fn spend<T>(effort: &mut usize, sets: &[T]) -> bool {
    *effort = effort.saturating_sub(sets.len() + 1);
    *effort > 0
}

impl Endings<'_> {
    /// A step that shows `goal` by itself, which need not be known to hold.
    pub fn find(&self, sets: &Sets, goal: Goal, effort: usize) -> Option<Step> {
        if goal.hero != self.rules.minimiser() && goal.bound == Value::Finite(0) {
            return Some(Step::Reached);
        }
        if let Some(winner) = sets.winner() {
            return (winner == goal.hero).then_some(Step::Won);
        }
        let minimal = sets.minimal().0;
        match goal.hero {
            Player::Dominator => (self.smallest(&minimal, goal))
                .or_else(|| self.pairing(&minimal, goal, effort))
                .or_else(|| self.potential(&minimal, goal)),
            Player::Staller => {
                self.traps(&minimal, goal, effort).or_else(|| self.delay(&minimal, goal, effort))
            }
        }
    }

    /// Whether an ending that shows `goal` in another position does so in this one.
    pub fn fits(&self, step: &Step, sets: &Sets, goal: Goal, effort: usize) -> bool {
        let are_disjoint = |numbers: &[usize], most: usize| {
            let add = |used: Bits, &number: &usize| {
                let set = sets.free(number).filter(|set| set.len() <= most && !set.meets(used))?;
                Some(used | set)
            };
            sets.winner().is_none() && numbers.iter().try_fold(Bits::EMPTY, add).is_some()
        };
        match step {
            Step::Packing(numbers) => are_disjoint(numbers, usize::MAX),
            Step::Traps(numbers) => are_disjoint(numbers, self.width(Player::Staller)),
            Step::Pairing(groups) => {
                let groups = groups.iter().map(|group| Bits::of(group)).collect_vec();
                let lies_in = |set: &Set, group: &Bits| set.free.contains(*group);
                sets.0.iter().all(|set| groups.iter().any(|group| lies_in(set, group)))
                    && groups.iter().all(|group| sets.0.iter().any(|set| lies_in(set, group)))
            }
            _ => self.find(sets, goal, effort).as_ref() == Some(step),
        }
    }

    pub fn width(&self, player: Player) -> usize {
        self.rules.bias.of(player).into()
    }

    fn smallest(&self, sets: &[Set], goal: Goal) -> Option<Step> {
        let size = sets[0].free.len();
        let turns = Value::Finite(size.div_ceil(self.width(Player::Staller)) as u32);
        (self.rules.count == Count::Staller && turns >= goal.bound).then_some(Step::Smallest(size))
    }

    fn potential(&self, sets: &[Set], goal: Goal) -> Option<Step> {
        let sizes = sets.iter().map(|set| set.free.len()).collect_vec();
        // In units of 2^-64, and rounded up.
        let sum: u128 = sizes.iter().map(|&size| 1 << 64usize.saturating_sub(size)).sum();
        let limit = if goal.mover == Player::Dominator { 1 << 64 } else { 1 << 63 };
        let applies = self.rules.is_unbiased() && self.rules.count != Count::Dominator;
        (applies && sum < limit).then_some(Step::Potential(sizes))
    }

    fn pairing(&self, sets: &[Set], goal: Goal, effort: usize) -> Option<Step> {
        let [his, hers] = [Player::Dominator, Player::Staller].map(|player| self.width(player));
        let most = match (self.rules.count, goal.bound) {
            _ if his < hers => return None,
            (Count::Dominator, Value::Finite(turns)) => turns as usize * his,
            _ => sets.len(),
        };
        let sets = sets.iter().map(|set| set.free).collect_vec();
        let search = |allowed: &dyn Fn(&[usize]) -> bool| {
            groups(&sets, Bits::EMPTY, (most, hers + 1), allowed, &mut { effort })
        };
        let is_edge = |pair: &[usize]| self.edges.binary_search(&(pair[0], pair[1])).is_ok();
        let matching = (hers == 1 && !self.edges.is_empty()).then(|| search(&is_edge)).flatten();
        let found = matching.or_else(|| search(&|_| true))?;
        Some(Step::Pairing(found.into_iter().sorted().collect()))
    }

    fn traps(&self, sets: &[Set], goal: Goal, mut effort: usize) -> Option<Step> {
        if goal.mover != Player::Dominator || goal.bound == Value::Finite(0) {
            return None;
        }
        let small = sets.iter().filter(|set| set.free.len() <= self.width(Player::Staller));
        let found =
            disjoint(&small.copied().collect_vec(), self.width(Player::Dominator) + 1, &mut effort);
        found.map(Step::Traps)
    }

    /// Why Dominator needs his turns even if Staller does nothing.
    fn delay(&self, sets: &[Set], goal: Goal, effort: usize) -> Option<Step> {
        let (Count::Dominator, Value::Finite(turns)) = (self.rules.count, goal.bound) else {
            return None;
        };
        let too_few = (turns as usize - 1) * self.width(Player::Dominator);
        disjoint(sets, too_few + 1, &mut { effort }).map(Step::Packing).or_else(|| {
            (!may_hit(sets, too_few, &mut { effort })).then_some(Step::Transversal(too_few + 1))
        })
    }
}

/// At most `most` disjoint groups of `size` vertices outside `used`, such that each set holds one.
fn groups(
    sets: &[Bits],
    used: Bits,
    (most, size): (usize, usize),
    allowed: &dyn Fn(&[usize]) -> bool,
    effort: &mut usize,
) -> Option<Vec<Vec<usize>>> {
    let open = || sets.iter().map(|&set| set - used);
    let Some(tightest) = open().min_by_key(|set| set.len()) else { return Some(Vec::new()) };
    if some_disjoint(open()) > most {
        return None;
    }
    for group in tightest.combinations(size) {
        if !spend(effort, sets) {
            break;
        }
        if allowed(&group) {
            let bits = Bits::of(&group);
            let rest = sets.iter().copied().filter(|set| !set.contains(bits)).collect_vec();
            if let Some(mut all) = groups(&rest, used | bits, (most - 1, size), allowed, effort) {
                all.push(group);
                return Some(all);
            }
        }
    }
    None
}

/// How many disjoint sets a greedy choice finds.
fn some_disjoint(sets: impl Iterator<Item = Bits>) -> usize {
    let add = |(count, used): (usize, Bits), set: Bits| match set.meets(used) {
        true => (count, used),
        false => (count + 1, used | set),
    };
    sets.fold((0, Bits::EMPTY), add).0
}

/// The numbers of `wanted` disjoint sets, in rising order.
fn disjoint(sets: &[Set], wanted: usize, effort: &mut usize) -> Option<Vec<usize>> {
    if wanted == 0 {
        return Some(Vec::new());
    }
    for (index, first) in sets.iter().enumerate().take((sets.len() + 1).saturating_sub(wanted)) {
        if !spend(effort, sets) {
            break;
        }
        let rest = sets[index + 1..].iter().filter(|set| !set.free.meets(first.free));
        if let Some(all) = disjoint(&rest.copied().collect_vec(), wanted - 1, effort) {
            return Some(all.into_iter().chain([first.number]).sorted().collect());
        }
    }
    None
}

/// False only if no `most` vertices hit all the sets.
fn may_hit(sets: &[Set], most: usize, effort: &mut usize) -> bool {
    let Some(first) = sets.first() else { return true };
    some_disjoint(sets.iter().map(|set| set.free)) <= most
        && first.free.into_iter().any(|vertex| {
            let rest = sets.iter().filter(|set| !set.free.has(vertex));
            !spend(effort, sets) || may_hit(&rest.copied().collect_vec(), most - 1, effort)
        })
}
