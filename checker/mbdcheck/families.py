"""The named graphs. A new family needs a line in FAMILIES."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, combinations, islice
from typing import NamedTuple

from .proofs import MAX_VERTICES
from .reading import need

Pair = tuple[str, str]


class Graph(NamedTuple):
    """A graph and its marks, all by label, so that the numbering does not matter."""

    labels: frozenset[str]
    edges: frozenset[frozenset[str]]
    marks: frozenset[tuple[str, str]]  # Such as ("staller", "v2").


def make(labels: Iterable[str], edges: Iterable[Pair], marks: Iterable[Pair] = ()) -> Graph:
    """Reads no edge if there are too many labels, so both may be generators of any length."""
    labels = frozenset(islice(labels, 2 * MAX_VERTICES + 1))  # A product gives each twice.
    need(len(labels) <= MAX_VERTICES, "it has more than 256 vertices")
    return Graph(labels, frozenset(map(frozenset, edges)), frozenset(marks))


def on_numbers(order: int, edges: Iterable[tuple[int, int]], start: int = 0) -> Graph:
    labels = [str(start + v) for v in range(order)]
    return make(labels, ((labels[a], labels[b]) for a, b in edges))


def chain(n: int, start: int = 0, closed: bool = False) -> Graph:
    """A path, or a cycle if closed, with labels from `start`."""
    return on_numbers(n, ((v, (v + 1) % n) for v in range(n if closed else n - 1)), start)


def spider(*legs: int) -> Graph:
    hips = set(accumulate(legs, initial=1))
    order = max(hips)
    need(order <= MAX_VERTICES, "it has more than 256 vertices")
    return on_numbers(order, ((0 if v in hips else v - 1, v) for v in range(1, order)))


def hypercube(d: int) -> Graph:
    def words() -> Iterator[str]:
        return (format(v, "b").zfill(d) for v in range(2**d))

    return make(
        words(), ((w, w[:i] + "1" + w[i + 1 :]) for w in words() for i in range(d) if w[i] == "0")
    )


def petersen(n: int, k: int) -> Graph:
    need(2 * k < n, "K is not less than half of N")
    u, v = ([f"{row}{i}" for i in range(n)] for row in "uv")
    return make(u + v, [*zip(u, v), *zip(u, u[1:] + u[:1]), *zip(v, v[k:] + v[:k])])


def ladder(n: int, dominated: str = "", staller: str = "", tail: bool = False) -> Graph:
    """Marks only the vertices that it has. The tail is a vertex v0 before v1."""
    u, v = ([f"{row}{i}" for i in range(1, n + 1)] for row in "uv")
    rungs, v = list(zip(u, v)), ["v0"] * tail + v
    marks = [("dominated", a) for a in dominated.split()] + [
        ("staller", a) for a in staller.split()
    ]
    edges = [*rungs, *zip(u, u[1:]), *zip(v, v[1:])]
    return make(u + v, edges, [mark for mark in marks if mark[1] in u + v])


def together(parts: list[tuple[str, Graph]], links: Iterable[Pair] = ()) -> Graph:
    """Copies of graphs, each with a pattern for its labels, and further edges."""
    labels = (form.format(a) for form, part in parts for a in part.labels)
    edges = ((form.format(a), form.format(b)) for form, part in parts for a, b in part.edges)
    marks = ((kind, form.format(a)) for form, part in parts for kind, a in part.marks)
    return make(labels, (edge for some in (edges, links) for edge in some), marks)


def product(left: Graph, right: Graph) -> Graph:
    """A copy of each factor for each vertex of the other. They share their vertices."""
    need(len(left.labels) * len(right.labels) <= MAX_VERTICES, "it has more than 256 vertices")
    rows = [(a + ".{}", right) for a in left.labels]
    return together(rows + [("{}." + b, left) for b in right.labels])


def corona(base: Graph, crown: Graph) -> Graph:
    links = ((f"1.{a}", f"2.{a}.{b}") for a in base.labels for b in crown.labels)
    return together([("1.{}", base), *(("2." + a + ".{}", crown) for a in base.labels)], links)


def side_by_side(*parts: Graph) -> Graph:
    return together([(str(i) + ".{}", part) for i, part in enumerate(parts, 1)])


def copies(k: int, part: Graph) -> Graph:
    need(part.labels, "the graph to copy is empty")
    return side_by_side(*[part] * k)


class Family(NamedTuple):
    usage: str  # N stands for a number, G for a graph, and a star for more of the same.
    least: int  # The least value of each number.
    build: Callable[..., Graph]


FAMILIES = [
    Family("ladder:N", 1, ladder),
    Family("X:N", 1, lambda n: ladder(n, "u1")),
    Family("Y:N", 3, lambda n: ladder(n, f"u1 u{n} v{n}", "v2")),
    Family("Z:N", 1, lambda n: ladder(n, "u1 v1")),
    Family("W:N", 1, lambda n: ladder(n, "v0 u1", tail=True)),
    Family("R:N", 0, lambda n: ladder(n, "u1", "v2")),
    Family("path:N", 1, chain),
    Family("cycle:N", 3, lambda n: chain(n, closed=True)),
    Family("complete:N", 1, lambda n: on_numbers(n, combinations(range(n), 2))),
    Family("star:N", 1, lambda n: spider(*[1] * n)),
    Family("grid:NxN", 1, lambda r, c: product(chain(r, 1), chain(c, 1))),
    Family("torus:NxN", 3, lambda r, c: product(chain(r, 1, True), chain(c, 1, True))),
    Family("prism:N", 3, lambda n: product(chain(n, closed=True), chain(2))),
    Family("petersen:N,N", 1, petersen),
    Family("spider:N*", 1, spider),
    Family("hypercube:N", 0, hypercube),
    Family("product(G,G)", 0, product),
    Family("corona(G,G)", 0, corona),
    Family("union(G*)", 0, side_by_side),
    Family("copies(N,G)", 1, copies),
]
