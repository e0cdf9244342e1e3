//! A graph's invariants, from the open neighbourhood of each vertex.

pub(super) mod distances;
pub(super) mod gamma;
pub(super) mod independence;

/// A set of vertices.
pub(super) type Set = mbd_core::Bits<4>;

pub(super) fn matching_number(rows: &[Set]) -> u32 {
    mbd_core::maximum_matching(rows).iter().flatten().count() as u32 / 2
}

#[cfg(test)]
mod tests {
    use mbd_engine::{Control, Value};

    use super::*;

    /// Small random graphs, by their edges and by their rows.
    fn graphs() -> impl Iterator<Item = (Vec<(usize, usize)>, Vec<Set>)> {
        let mut random = fastrand::Rng::with_seed(7);
        (0..400).map(move |_| {
            let (order, density) = (random.usize(1..11), random.u8(10..70));
            let pairs = (0..order).flat_map(|b| (0..b).map(move |a| (a, b)));
            let edges: Vec<_> = pairs.filter(|_| random.u8(..100) < density).collect();
            let mut rows = vec![Set::EMPTY; order];
            for &(a, b) in &edges {
                rows[a].insert(b);
                rows[b].insert(a);
            }
            (edges, rows)
        })
    }

    fn most_disjoint(edges: &[(usize, usize)], used: u32) -> u32 {
        let Some((&(a, b), rest)) = edges.split_first() else { return 0 };
        let ends = 1 << a | 1 << b;
        let with = if used & ends == 0 { 1 + most_disjoint(rest, used | ends) } else { 0 };
        with.max(most_disjoint(rest, used))
    }

    #[test]
    fn subsets_give_the_same_matchings_independent_sets_and_bipartitions() {
        for (edges, rows) in graphs() {
            assert_eq!(matching_number(&rows), most_disjoint(&edges, 0), "{edges:?}");
            let subsets = || 0..1_u32 << rows.len();
            let free = subsets().filter(|s| edges.iter().all(|(a, b)| s >> a & s >> b & 1 == 0));
            let alpha = independence::largest(&rows, &Control::default());
            assert_eq!(alpha, free.map(u32::count_ones).max(), "{edges:?}");
            let cut = subsets().any(|s| edges.iter().all(|(a, b)| (s >> a ^ s >> b) & 1 == 1));
            assert_eq!(distances::is_bipartite(&rows), cut, "{edges:?}");
        }
    }

    #[test]
    fn floyds_algorithm_gives_the_same_diameter_and_girth() {
        const FAR: u32 = 99;
        let value = |length| if length < FAR { Value::Finite(length) } else { Value::Infinite };
        for (edges, rows) in graphs() {
            let n = rows.len();
            let table = |left_out| {
                let mut d = vec![vec![FAR; n]; n];
                (0..n).for_each(|a| d[a][a] = 0);
                for &(a, b) in edges.iter().filter(|&&edge| Some(edge) != left_out) {
                    (d[a][b], d[b][a]) = (1, 1);
                }
                for (via, a, b) in itertools::iproduct!(0..n, 0..n, 0..n) {
                    d[a][b] = d[a][b].min(d[a][via] + d[via][b]);
                }
                d
            };
            let diameter = table(None).concat().into_iter().max().unwrap();
            assert_eq!(distances::diameter(&rows), value(diameter), "{edges:?}");
            assert_eq!(distances::is_connected(&rows), diameter < FAR, "{edges:?}");
            let girth = edges.iter().map(|&(a, b)| table(Some((a, b)))[a][b] + 1).min();
            assert_eq!(distances::girth(&rows), value(girth.unwrap_or(FAR)), "{edges:?}");
        }
    }
}
