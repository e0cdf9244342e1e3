//! The named graphs, each from its vertices and a test of adjacency. The solver builds them by
//! other code, so a fault in either shows as a rejection. A new family needs a line in [`FAMILIES`].

use super::graph::{Built, Graph, Room, Vertex};
use super::{derived, games};

type Build = fn(Room, &[usize], &[&Graph]) -> Built;

/// A way to make a graph from numbers and smaller graphs.
pub struct Family {
    /// `N` stands for a number, `G` for a graph, `F` for a column's file, and a star for more of
    /// the same.
    pub usage: &'static str,
    /// The least value of each number. The greatest that a name may have is 256.
    pub least: usize,
    pub build: Build,
}

impl Family {
    pub fn name(&self) -> &'static str {
        self.usage.split([':', '(']).next().unwrap_or(self.usage)
    }
}

const fn family(usage: &'static str, least: usize, build: Build) -> Family {
    Family { usage, least, build }
}

pub static FAMILIES: &[Family] = &[
    family("ladder:N", 1, |room, n, _| ladder(room, n[0], &[], &[])),
    family("X:N", 1, |room, n, _| ladder(room, n[0], &[('u', 1)], &[])),
    family("Y:N", 3, |room, n, _| {
        ladder(room, n[0], &[('u', 1), ('u', n[0]), ('v', n[0])], &[('v', 2)])
    }),
    family("Z:N", 1, |room, n, _| ladder(room, n[0], &[('u', 1), ('v', 1)], &[])),
    family("W:N", 1, |room, n, _| ladder(room, n[0], &[TAIL, ('u', 1)], &[])),
    family("R:N", 0, |room, n, _| ladder(room, n[0], &[('u', 1)], &[('v', 2)])),
    family("mobius:N", 2, |room, n, _| mobius(room, n[0])),
    family("path:N", 1, |room, n, _| path(room, 0, n[0])),
    family("cycle:N", 3, |room, n, _| cycle(room, 0, n[0])),
    family("complete:N", 1, |room, n, _| room.numbered(0..n[0], |_, _| true)),
    family("star:N", 1, |room, n, _| room.numbered(0..n[0] + 1, |a, _| a == 0)),
    family("wheel:N", 3, |room, n, _| {
        room.numbered(0..n[0] + 1, |a, b| a == 0 || a % n[0] + 1 == b)
    }),
    family("fan:N", 1, |room, n, _| room.numbered(0..n[0] + 1, |a, b| a == 0 || a + 1 == b)),
    family("bipartite:N,N", 1, |room, sizes, _| multipartite(room, sizes)),
    family("multipartite:N*", 1, |room, sizes, _| multipartite(room, sizes)),
    family("caterpillar:N*", 0, |room, leaves, _| caterpillar(room, leaves)),
    family("kneser:N,N", 1, |room, n, _| kneser(room, n[0], n[1])),
    family("grid:NxN", 1, |room, n, _| product(room, &path(room, 1, n[0])?, &path(room, 1, n[1])?)),
    family("torus:NxN", 3, |room, n, _| {
        product(room, &cycle(room, 1, n[0])?, &cycle(room, 1, n[1])?)
    }),
    family("prism:N", 3, |room, n, _| product(room, &cycle(room, 0, n[0])?, &path(room, 0, 2)?)),
    family("petersen:N,N", 1, |room, n, _| petersen(room, n[0], n[1])),
    family("circulant:N,N*", 1, |room, n, _| circulant(room, n[0], &n[1..])),
    family("spider:N*", 1, |room, legs, _| spider(room, legs)),
    family("tadpole:N,N", 0, |room, n, _| tadpole(room, n[0], n[1])),
    family("theta:N*", 1, |room, lengths, _| theta(room, lengths)),
    family("hypercube:N", 0, |room, d, _| hypercube(room, d[0])),
    family("product(G,G)", 0, |room, _, parts| product(room, parts[0], parts[1])),
    family("strong(G,G)", 0, |room, _, parts| strong(room, parts[0], parts[1])),
    family("direct(G,G)", 0, |room, _, parts| direct(room, parts[0], parts[1])),
    family("lexicographic(G,G)", 0, |room, _, parts| lexicographic(room, parts[0], parts[1])),
    family("corona(G,G)", 0, |room, _, parts| corona(room, parts[0], parts[1])),
    family("power(N,G)", 1, |room, k, parts| power(room, k[0], parts[0])),
    family("union(G*)", 0, |room, _, parts| union(room, parts)),
    family("copies(N,G)", 1, |room, k, parts| copies(room, k[0], parts[0])),
    family("join(G,G)", 0, |room, _, parts| derived::join(room, parts)),
    family("complement(G)", 0, |room, _, parts| derived::complement(room, parts[0])),
    family("line(G)", 0, |room, _, parts| derived::line(room, parts[0])),
    family("subdivision(G)", 0, |room, _, parts| derived::subdivision(room, parts[0])),
    family("strip(F,N)", 1, |room, n, parts| columns(room, parts[0], n[0], |i| i + 1)),
    family("ring(F,N)", 3, |room, n, parts| columns(room, parts[0], n[0], |i| i % n[0] + 1)),
    family("kinarow:NxN,N", 1, |room, n, _| games::k_in_a_row(room, n[0], n[1], n[2])),
    family("hex:N", 1, |room, n, _| games::hex(room, n[0])),
    family("progressions:N,N", 1, |room, n, _| games::progressions(room, n[0], n[1])),
    family("cliques:N,N", 2, |room, n, _| games::cliques(room, n[0], n[1])),
];

/// A row, `u` or `v`, and a column.
type Place = (char, usize);

/// The vertex that a ladder has only if it is marked.
const TAIL: Place = ('v', 0);

fn in_two_rows(columns: impl Iterator<Item = usize>) -> impl Iterator<Item = Place> {
    columns.flat_map(|column| [('u', column), ('v', column)])
}

fn unmarked((row, column): Place) -> Vertex {
    Vertex::free(format!("{row}{column}"))
}

fn ladder(room: Room, n: usize, dominated: &[Place], staller: &[Place]) -> Built {
    room.graph(
        in_two_rows(1..=n).chain(dominated.contains(&TAIL).then_some(TAIL)),
        |place| Vertex {
            staller: staller.contains(&place),
            dominated: dominated.contains(&place),
            ..unmarked(place)
        },
        |(r, i), (s, j)| i == j || r == s && i + 1 == j,
    )
}

fn mobius(room: Room, n: usize) -> Built {
    room.graph(in_two_rows(1..=n), unmarked, |(r, i), (s, j)| {
        if r == s { i + 1 == j } else { i == j || (i, j) == (n, 1) }
    })
}

fn path(room: Room, start: usize, n: usize) -> Built {
    room.numbered(start..start + n, |a, b| a + 1 == b)
}

fn cycle(room: Room, start: usize, n: usize) -> Built {
    room.numbered(start..start + n, |a, b| a + 1 == b || a + 1 == b + n)
}

fn petersen(room: Room, n: usize, k: usize) -> Built {
    if 2 * k >= n {
        return Err("K is not less than half of N");
    }
    room.graph(in_two_rows(0..n), unmarked, |(r, i), (s, j)| {
        i == j || r == s && (i + if r == 'u' { 1 } else { k }) % n == j
    })
}

fn circulant(room: Room, n: usize, jumps: &[usize]) -> Built {
    let mut is_jump = vec![false; n];
    for &jump in jumps {
        *is_jump.get_mut(jump).ok_or("a jump is not less than N")? = true;
    }
    room.numbered(0..n, |a, b| is_jump[(n + b - a) % n])
}

fn spider(room: Room, legs: &[usize]) -> Built {
    let depths = [0].into_iter().chain(legs.iter().flat_map(|&length| 1..=length));
    room.graph(
        depths.enumerate(),
        |(number, _)| Vertex::free(number),
        |(a, _), (b, depth)| if depth == 1 { a == 0 } else { a + 1 == b },
    )
}

fn tadpole(room: Room, m: usize, n: usize) -> Built {
    if m < 3 {
        return Err("its cycle has fewer than 3 vertices");
    }
    room.numbered(0..m + n, |a, b| a + 1 == b || (a, b) == (0, m - 1))
}

/// An inner vertex has its distances from the two ends along its path. The ends have none.
fn theta(room: Room, lengths: &[usize]) -> Built {
    let edges = lengths.iter().filter(|&&length| length == 1).count();
    if edges > 1 {
        return Err("two of its paths are the same edge");
    }
    let inner = lengths.iter().flat_map(|&length| (1..length).map(move |i| Some([i, length - i])));
    room.graph(
        [None, None].into_iter().chain(inner).enumerate(),
        |(number, _)| Vertex::free(number),
        |(a, from), (b, to)| match (from, to) {
            (None, None) => edges == 1,
            (None, Some(distances)) => distances[a] == 1,
            (Some([_, left]), _) => left > 1 && a + 1 == b,
        },
    )
}

fn hypercube(room: Room, d: usize) -> Built {
    room.graph(
        0..1_u32 << d.min(31),
        |word| Vertex::free(format!("{word:0d$b}")),
        |a, b| (a ^ b).is_power_of_two(),
    )
}

fn multipartite(room: Room, sizes: &[usize]) -> Built {
    room.graph(
        (1..).zip(sizes).flat_map(|(class, &size)| (1..=size).map(move |i| (class, i))),
        |(class, i): (usize, usize)| Vertex::free(i).after(class),
        |(class, _), (other, _)| class != other,
    )
}

/// A vertex is a place on the spine and the number of a leaf there, or 0 for the spine's own.
fn caterpillar(room: Room, leaves: &[usize]) -> Built {
    room.graph(
        (1..).zip(leaves).flat_map(|(i, &count)| (0..=count).map(move |leaf| (i, leaf))),
        |(i, leaf): (usize, usize)| {
            Vertex::free(if leaf == 0 { format!("s{i}") } else { format!("l{i}.{leaf}") })
        },
        |(i, a), (j, b)| a == 0 && (i == j || b == 0 && i + 1 == j),
    )
}

fn kneser(room: Room, n: usize, k: usize) -> Built {
    if 2 * k > n {
        return Err("K is more than half of N");
    }
    let next = |subset: &Vec<usize>| {
        let place = (0..k).rfind(|&place| subset[place] + k - place <= n)?;
        Some(subset[..place].iter().copied().chain(subset[place] + 1..).take(k).collect())
    };
    let subsets = std::iter::successors(Some(Vec::from_iter(1..=k)), next);
    room.graph(
        Vec::from_iter(subsets.take(room.order() + 1)).iter(),
        |subset| Vertex::free(Vec::from_iter(subset.iter().map(usize::to_string)).join("-")),
        |a, b| a.iter().all(|point| b.binary_search(point).is_err()),
    )
}

/// A graph on the pairs of a vertex of each factor.
fn on_pairs(
    room: Room,
    [left, right]: [&Graph; 2],
    adjacent: impl Fn((usize, usize), (usize, usize)) -> bool,
) -> Built {
    let pairs = left.all().flat_map(|a| right.all().map(move |b| (a, b)));
    room.graph(pairs, |(a, b)| left.vertices[a].and(&right.vertices[b]), adjacent)
}

fn product(room: Room, left: &Graph, right: &Graph) -> Built {
    on_pairs(room, [left, right], |(a, b), (c, d)| {
        a == c && right.joins(b, d) || b == d && left.joins(a, c)
    })
}

fn strong(room: Room, left: &Graph, right: &Graph) -> Built {
    on_pairs(room, [left, right], |(a, b), (c, d)| {
        (a == c || left.joins(a, c)) && (b == d || right.joins(b, d))
    })
}

fn direct(room: Room, left: &Graph, right: &Graph) -> Built {
    on_pairs(room, [left, right], |(a, b), (c, d)| left.joins(a, c) && right.joins(b, d))
}

fn lexicographic(room: Room, left: &Graph, right: &Graph) -> Built {
    on_pairs(room, [left, right], |(a, b), (c, d)| left.joins(a, c) || a == c && right.joins(b, d))
}

fn corona(room: Room, base: &Graph, crown: &Graph) -> Built {
    room.graph(
        base.all().flat_map(|a| crown.all().map(Some).chain([None]).map(move |b| (a, b))),
        |(a, b)| match b.map(|b| &crown.vertices[b]) {
            None => base.vertices[a].after(1),
            Some(b) => {
                let &Vertex { staller, dominated, .. } = b;
                Vertex { staller, dominated, ..base.vertices[a].and(b).after(2) }
            }
        },
        |(a, b), (c, d)| match (b, d) {
            (None, None) => base.joins(a, c),
            (Some(b), Some(d)) => a == c && crown.joins(b, d),
            _ => a == c,
        },
    )
}

fn power(room: Room, k: usize, base: &Graph) -> Built {
    // Sets of vertices are words of bits, or a dense graph would take the cube of its order.
    let bits = |vertices: &mut dyn Iterator<Item = usize>| {
        let mut words = vec![0_u64; base.vertices.len().div_ceil(64)];
        vertices.for_each(|a| words[a / 64] |= 1 << (a % 64));
        words
    };
    let around = Vec::from_iter(base.all().map(|a| bits(&mut base.neighbours(a))));
    let ball = |centre: usize| {
        let (mut inside, mut rim) = (bits(&mut [centre].into_iter()), vec![centre]);
        for _ in 0..k {
            for a in std::mem::take(&mut rim) {
                for (place, (word, near)) in inside.iter_mut().zip(&around[a]).enumerate() {
                    while near & !*word != 0 {
                        let bit = (near & !*word).trailing_zeros();
                        *word |= 1 << bit;
                        rim.push(64 * place + bit as usize);
                    }
                }
            }
        }
        inside
    };
    let balls = Vec::from_iter(base.all().map(ball));
    let is_near = |a: usize, b: usize| balls[a][b / 64] >> (b % 64) & 1 == 1;
    room.graph(base.all(), |a| base.vertices[a].clone(), is_near)
}

fn union(room: Room, parts: &[&Graph]) -> Built {
    let graph = room.graph(
        parts.iter().enumerate().flat_map(|(i, part)| part.all().map(move |a| (i, a))),
        |(i, a)| parts[i].vertices[a].after(i + 1),
        |(i, a), (j, b)| i == j && parts[i].joins(a, b),
    )?;
    if parts.iter().all(|part| part.sets.is_none()) {
        return Ok(graph);
    }
    let (mut sets, mut before) = (Vec::new(), 0);
    for part in parts {
        let own = part.sets.as_ref().ok_or("it mixes graphs and hypergraphs")?;
        sets.extend(own.iter().map(|set| Vec::from_iter(set.iter().map(|v| before + v))));
        before += part.vertices.len();
    }
    graph.with_sets(sets.into_iter())
}

fn copies(room: Room, k: usize, part: &Graph) -> Built {
    if part.vertices.is_empty() {
        return Err("the graph to copy is empty");
    }
    union(room, &vec![part; k])
}

/// Copies 1 to n of a column, of which copy i is linked to copy `next(i)`.
fn columns(room: Room, column: &Graph, n: usize, next: impl Fn(usize) -> usize) -> Built {
    room.graph(
        (1..=n).flat_map(|i| column.all().map(move |a| (a, i))),
        |(a, i)| column.vertices[a].and(&Vertex::free(i)),
        |(a, i), (b, j)| {
            i == j && column.joins(a, b) || j == next(i) && column.links.contains(&(a, b))
        },
    )
}
