//! The table of families. Parsing, printing, size limits and ranges all follow from its entries.

mod classic;
mod derived;
mod games;
mod ladders;
mod products;
mod unions;

use std::ops::RangeInclusive;

use crate::{Error, Graph};

pub(crate) use classic::pairs;
pub(crate) use derived::labelled_edges;

/// A way to make a graph from numbers and smaller graphs, its parts.
///
/// A family without parts is written `name:numbers`, and any other `name(numbers,parts)`, or
/// `name(file,number)` if its part is a column.
#[derive(Debug)]
pub(crate) struct Family {
    /// How it is written, as in `ladder:N`.
    pub usage: &'static str,
    /// How many numbers it takes.
    pub numbers: RangeInclusive<usize>,
    /// What stands between its first two numbers. Commas part all other arguments.
    pub separator: &'static str,
    /// The least value of each number.
    pub least: u64,
    /// How many parts it takes.
    pub parts: RangeInclusive<usize>,
    /// Whether its one part is a column's file, whose fixed part `order` does not count.
    pub has_column: bool,
    /// Whether it has a vertex for each edge of its one part, in addition to what `order` counts.
    pub has_edges_as_vertices: bool,
    /// The order, from the numbers and the parts' orders, or why there is no such graph.
    ///
    /// No argument is above a few thousand. The order must never fall when an
    /// argument grows: that is how an open range finds its end.
    pub order: fn(&[usize], &[usize]) -> Result<usize, &'static str>,
    /// For a family of hypergraphs: the number of sets, once the order is within its limit. Past
    /// their own limit, any greater number will do.
    pub sets: Option<fn(&[usize]) -> usize>,
    /// The graph, from arguments that `order` has accepted.
    pub build: fn(&[usize], &[Graph]) -> Graph,
}

/// What most entries share: one number, and the order of a ladder with that many columns.
const COLUMNS: Family = Family {
    usage: "ladder:N",
    numbers: 1..=1,
    separator: ",",
    least: 1,
    parts: 0..=0,
    has_column: false,
    has_edges_as_vertices: false,
    order: |n, _| Ok(2 * n[0]),
    sets: None,
    build: |n, _| ladders::ladder(n[0]),
};

/// One number, which is the order.
const VERTICES: Family = Family {
    usage: "path:N",
    order: |n, _| Ok(n[0]),
    build: |n, _| classic::path(n[0]),
    ..COLUMNS
};

/// Rows by columns.
const BOARD: Family = Family {
    usage: "grid:RxC",
    numbers: 2..=2,
    separator: "x",
    order: |n, _| Ok(n[0] * n[1]),
    build: |n, _| products::board(classic::path, n[0], n[1]),
    ..COLUMNS
};

/// Two parts.
const PAIR: Family = Family {
    usage: "product(A,B)",
    numbers: 0..=0,
    parts: 2..=2,
    order: |_, parts| Ok(parts[0] * parts[1]),
    build: |_, parts| products::product(&parts[0], &parts[1]),
    ..COLUMNS
};

/// One part, and its order.
const DERIVED: Family = Family {
    usage: "complement(A)",
    numbers: 0..=0,
    parts: 1..=1,
    order: |_, parts| Ok(parts[0]),
    build: |_, parts| derived::complement(&parts[0]),
    ..COLUMNS
};

/// One number, and a centre beside so many vertices.
const CENTRED: Family = Family {
    usage: "star:N",
    order: |n, _| Ok(n[0] + 1),
    build: |n, _| classic::spider(&vec![1; n[0]]),
    ..COLUMNS
};

/// The sizes of two classes.
const CLASSES: Family = Family {
    usage: "bipartite:A,B",
    numbers: 2..=2,
    order: |classes, _| Ok(classes.iter().sum()),
    build: |classes, _| classic::multipartite(classes),
    ..COLUMNS
};

/// A column's file, and how often it is repeated.
const REPEATED: Family = Family {
    usage: "strip(FILE,N)",
    parts: 1..=1,
    has_column: true,
    order: |n, column| Ok(n[0] * column[0]),
    build: |n, column| column[0].repeated(n[0], n[0] - 1),
    ..COLUMNS
};

/// A graph that is given outright, and not built. It stands as its term's only part.
const GIVEN: Family = Family {
    usage: "g6:STRING",
    numbers: 0..=0,
    order: |_, given| Ok(given[0]),
    build: |_, given| given[0].clone(),
    ..COLUMNS
};

/// A graph from a file. It is written as its path, so it is not in the table.
pub(crate) static FILE: Family = Family { usage: "file", ..GIVEN };

/// The vertices of any product, those with the left factor's first vertex first.
pub(crate) static BY_LEFT_FACTOR: Family =
    Family { build: |_, parts| products::vertices(&parts[0], &parts[1]), ..PAIR };

static FAMILIES: &[Family] = &[
    COLUMNS,
    Family { usage: "X:N", build: |n, _| ladders::x(n[0]), ..COLUMNS },
    Family { usage: "Y:N", least: 3, build: |n, _| ladders::y(n[0]), ..COLUMNS },
    Family { usage: "Z:N", build: |n, _| ladders::z(n[0]), ..COLUMNS },
    Family {
        usage: "W:N",
        order: |n, _| Ok(2 * n[0] + 1),
        build: |n, _| ladders::w(n[0]),
        ..COLUMNS
    },
    Family { usage: "R:N", least: 0, build: |n, _| ladders::r(n[0]), ..COLUMNS },
    VERTICES,
    Family { usage: "cycle:N", least: 3, build: |n, _| classic::cycle(n[0]), ..VERTICES },
    Family { usage: "complete:N", build: |n, _| classic::complete(n[0]), ..VERTICES },
    CENTRED,
    Family {
        usage: "wheel:N",
        least: 3,
        build: |n, _| classic::cone(&classic::cycle(n[0])),
        ..CENTRED
    },
    Family { usage: "fan:N", build: |n, _| classic::cone(&classic::path(n[0])), ..CENTRED },
    CLASSES,
    Family { usage: "multipartite:A,B,...", numbers: 1..=usize::MAX, ..CLASSES },
    BOARD,
    Family {
        usage: "torus:RxC",
        least: 3,
        build: |n, _| products::board(classic::cycle, n[0], n[1]),
        ..BOARD
    },
    Family {
        usage: "prism:N",
        least: 3,
        build: |n, _| products::product(&classic::cycle(n[0]), &classic::path(2)),
        ..COLUMNS
    },
    Family { usage: "mobius:N", least: 2, build: |n, _| ladders::mobius(n[0]), ..COLUMNS },
    Family {
        usage: "circulant:N,A,B,...",
        numbers: 2..=usize::MAX,
        order: |n, _| classic::circulant_order(n[0], &n[1..]),
        build: |n, _| classic::circulant(n[0], &n[1..]),
        ..COLUMNS
    },
    Family {
        usage: "petersen:N,K",
        numbers: 2..=2,
        order: |n, _| classic::petersen_order(n[0], n[1]),
        build: |n, _| classic::petersen(n[0], n[1]),
        ..COLUMNS
    },
    Family {
        usage: "spider:A,B,...",
        numbers: 1..=usize::MAX,
        order: |legs, _| Ok(1 + legs.iter().sum::<usize>()),
        build: |legs, _| classic::spider(legs),
        ..COLUMNS
    },
    Family {
        usage: "tadpole:M,N",
        numbers: 2..=2,
        least: 0,
        order: |n, _| classic::tadpole_order(n[0], n[1]),
        build: |n, _| classic::tadpole(n[0], n[1]),
        ..COLUMNS
    },
    Family {
        usage: "theta:A,B,...",
        numbers: 1..=usize::MAX,
        order: |lengths, _| classic::theta_order(lengths),
        build: |lengths, _| classic::theta(lengths),
        ..COLUMNS
    },
    Family {
        usage: "hypercube:D",
        least: 0,
        order: |d, _| Ok(2_usize.saturating_pow(d[0] as u32)),
        build: |d, _| classic::hypercube(d[0]),
        ..COLUMNS
    },
    Family {
        usage: "caterpillar:A,B,...",
        numbers: 1..=usize::MAX,
        least: 0,
        order: |leaves, _| Ok(leaves.len() + leaves.iter().sum::<usize>()),
        build: |leaves, _| classic::caterpillar(leaves),
        ..COLUMNS
    },
    Family {
        usage: "kneser:N,K",
        numbers: 2..=2,
        order: |n, _| classic::kneser_order(n[0], n[1]),
        build: |n, _| classic::kneser(n[0], n[1]),
        ..COLUMNS
    },
    PAIR,
    Family {
        usage: "strong(A,B)",
        build: |_, parts| products::strong(&parts[0], &parts[1]),
        ..PAIR
    },
    Family {
        usage: "direct(A,B)",
        build: |_, parts| products::direct(&parts[0], &parts[1]),
        ..PAIR
    },
    Family {
        usage: "lexicographic(A,B)",
        build: |_, parts| products::lexicographic(&parts[0], &parts[1]),
        ..PAIR
    },
    Family {
        usage: "power(K,A)",
        parts: 1..=1,
        order: |_, parts| Ok(parts[0]),
        build: |k, parts| products::power(k[0], &parts[0]),
        ..COLUMNS
    },
    Family {
        usage: "corona(A,B)",
        order: |_, parts| Ok(parts[0] * (parts[1] + 1)),
        build: |_, parts| products::corona(&parts[0], &parts[1]),
        ..PAIR
    },
    Family {
        usage: "union(A,B,...)",
        numbers: 0..=0,
        parts: 1..=usize::MAX,
        order: |_, parts| Ok(parts.iter().sum()),
        build: |_, parts| unions::union(parts),
        ..COLUMNS
    },
    Family {
        usage: "copies(K,A)",
        parts: 1..=1,
        order: |k, parts| unions::copies_order(k[0], parts[0]),
        build: |k, parts| unions::union(std::iter::repeat_n(&parts[0], k[0])),
        ..COLUMNS
    },
    Family {
        usage: "join(A,B)",
        order: |_, parts| Ok(parts[0] + parts[1]),
        build: |_, parts| unions::join(&parts[0], &parts[1]),
        ..PAIR
    },
    DERIVED,
    Family {
        usage: "line(A)",
        has_edges_as_vertices: true,
        order: |_, _| Ok(0),
        build: |_, parts| derived::line(&parts[0]),
        ..DERIVED
    },
    Family {
        usage: "subdivision(A)",
        has_edges_as_vertices: true,
        build: |_, parts| derived::subdivision(&parts[0]),
        ..DERIVED
    },
    REPEATED,
    Family {
        usage: "ring(FILE,N)",
        least: 3,
        build: |n, column| column[0].repeated(n[0], n[0]),
        ..REPEATED
    },
    Family {
        usage: "kinarow:RxC,K",
        numbers: 3..=3,
        sets: Some(|n| games::lines(n[0], n[1], n[2]).len()),
        build: |n, _| games::k_in_a_row(n[0], n[1], n[2]),
        ..BOARD
    },
    Family {
        usage: "hex:N",
        order: |n, _| Ok(n[0] * n[0]),
        sets: Some(|n| games::hex_paths(n[0]).map_or(usize::MAX, |paths| paths.len())),
        build: |n, _| games::hex(n[0]),
        ..COLUMNS
    },
    Family {
        usage: "progressions:N,K",
        numbers: 2..=2,
        sets: Some(|n| games::count_progressions(n[0], n[1])),
        build: |n, _| games::progressions(n[0], n[1]),
        ..VERTICES
    },
    Family {
        usage: "cliques:N,K",
        numbers: 2..=2,
        least: 2,
        order: |n, _| Ok(n[0] * (n[0] - 1) / 2),
        sets: Some(|n| games::count_cliques(n[0], n[1])),
        build: |n, _| games::cliques(n[0], n[1]),
        ..COLUMNS
    },
    GIVEN,
];

impl Family {
    /// The family with this name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        FAMILIES.iter().find(|family| family.name().eq_ignore_ascii_case(name))
    }

    pub fn name(&self) -> &'static str {
        self.usage.split([':', '(']).next().unwrap_or(self.usage)
    }

    /// What stands before the argument at `place`, which counts from 0.
    pub fn before(&self, place: usize) -> &'static str {
        match place {
            0 => "",
            1 => self.separator,
            _ => ",",
        }
    }

    pub fn has_parts(&self) -> bool {
        *self.parts.end() > 0
    }
}

impl PartialEq for Family {
    fn eq(&self, other: &Self) -> bool {
        self.usage == other.usage
    }
}

impl Eq for Family {}

/// How each family is written, as in `ladder:N`.
pub fn families() -> impl Iterator<Item = &'static str> {
    FAMILIES.iter().map(|family| family.usage)
}

/// That no family has this name.
pub(crate) fn unknown(name: &str) -> Error {
    let known = families().collect::<Vec<_>>().join(", ");
    let cause = format!("the families are {known}, and no file has that name");
    Error::Invalid(format!("unknown family `{name}`; {cause}"))
}
