//! The smallest set that meets every given set, by branch and bound: a domination number.

use mbd_engine::{Control, Value};

use super::Set;

/// `None` if `control` is stopped first.
pub(crate) fn fewest(sets: Vec<Set>, control: &Control) -> Option<Value> {
    let mut best = u32::MAX;
    search(sets, 0, &mut best, control);
    let value = if best == u32::MAX { Value::Infinite } else { Value::Finite(best) };
    (!control.is_stopped()).then_some(value)
}

/// Some vertex of the smallest set is chosen. Once every choice that holds a vertex has been
/// tried, the later branches do without it.
fn search(mut sets: Vec<Set>, chosen: u32, best: &mut u32, control: &Control) {
    sets.sort_by_key(|set| set.len());
    let Some(&smallest) = sets.first() else {
        *best = chosen.min(*best);
        return;
    };
    let mut degrees = [0; 256];
    sets.iter().copied().flatten().for_each(|vertex| degrees[vertex] += 1);
    let least = chosen + packing(&sets).max(shares(&sets, &degrees));
    let mut choices: Vec<_> = smallest.collect();
    choices.sort_by_key(|&vertex| std::cmp::Reverse(degrees[vertex]));
    for vertex in choices {
        if least >= *best || control.is_stopped() {
            return;
        }
        let left = sets.iter().filter(|set| !set.has(vertex)).copied().collect();
        search(left, chosen + 1, best, control);
        sets.iter_mut().for_each(|set| set.remove(vertex));
    }
}

/// Disjoint sets need a vertex each.
fn packing(sets: &[Set]) -> u32 {
    let (mut used, mut count) = (Set::EMPTY, 0);
    for &set in sets {
        if !set.meets(used) {
            used |= set;
            count += 1;
        }
    }
    count
}

/// Give each set the weight 1/d, where d is the most sets that one of its vertices meets. No
/// vertex then meets more than weight 1, so the total weight is a lower bound.
fn shares(sets: &[Set], degrees: &[u32; 256]) -> u32 {
    const ONE: u32 = 1 << 20;
    let weight = |&set: &Set| ONE / set.map(|vertex| degrees[vertex]).max().unwrap_or(1);
    sets.iter().map(weight).sum::<u32>().div_ceil(ONE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_trying_every_subset() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..500 {
            let sets: Vec<_> =
                (0..random.usize(..14)).map(|_| random.u64(..1024) & random.u64(..1024)).collect();
            let hitting = (0..1024u64).filter(|choice| sets.iter().all(|set| set & choice != 0));
            let bare = hitting.map(u64::count_ones).min().map_or(Value::Infinite, Value::Finite);
            let spread =
                sets.iter().map(|set| mbd_core::Bits([set & 31, 0, 0, set >> 5])).collect();
            assert_eq!(fewest(spread, &Control::default()), Some(bare), "{sets:?}");
        }
    }
}
