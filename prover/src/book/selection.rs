//! Which claims of a finished search become shapes. The others are written into the proofs that
//! use them, as a mathematician would play a forcing line out in place.

use ahash::{AHashMap, AHashSet};

use crate::plan::Plan;
use crate::search::Search;

/// A claim that is used more often than this is not played out each time.
const MOST_COPIES: usize = 8;

/// Every claim below the roots, and whether it is to be a shape.
pub(super) fn shapes(search: &Search, roots: &[usize]) -> AHashMap<usize, bool> {
    let premises = |index: usize| search.nodes[index].premises.as_deref().unwrap_or_default();
    let (mut uses, mut cyclic) = (AHashMap::<usize, usize>::new(), AHashSet::new());
    for &root in roots {
        let (mut path, mut on_path) = (vec![(root, premises(root).iter())], AHashSet::new());
        while let Some((index, rest)) = path.last_mut() {
            let Some(&used) = rest.next() else {
                on_path.remove(index);
                path.pop();
                continue;
            };
            let count = uses.entry(used).or_default();
            *count += 1;
            if *count == 1 {
                on_path.insert(used);
                path.push((used, premises(used).iter()));
            } else if on_path.contains(&used) {
                cyclic.insert(used);
            }
        }
    }
    let is_shape = |index: usize, uses: usize| match search.nodes[index].plan {
        _ if cyclic.contains(&index) => true,
        Some(Plan::Replies) => true,
        Some(Plan::Sum { cut, .. }) if cut.is_none_or(|cut| cut.columns() <= 1) => false,
        Some(Plan::Forgo(_) | Plan::Join) => false,
        _ => uses > MOST_COPIES,
    };
    uses.into_iter().map(|(index, uses)| (index, is_shape(index, uses))).collect()
}
