"""The named graphs. A new family needs a line in FAMILIES."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import accumulate, combinations
from math import comb
from operator import add, mul
from typing import Any, NamedTuple

from .games import WinningSets, cliques, hex_game, k_in_a_row, progressions
from .proofs import MAX_SETS
from .reading import need

Pair = tuple[str, str]


class Graph(NamedTuple):
    """A graph and its marks, all by label, so that the numbering does not matter."""

    labels: frozenset[str]
    edges: frozenset[frozenset[str]]
    marks: frozenset[tuple[str, str]]  # Such as ("staller", "v2").
    links: frozenset[Pair] = frozenset()  # In a column: a vertex, and one of the next column.
    sets: frozenset[frozenset[str]] | None = None  # For a hypergraph, which has no edges.

    def neighbours(self) -> dict[str, set[str]]:
        around: dict[str, set[str]] = {a: set() for a in self.labels}
        for a, b in self.edges:
            around[a].add(b)
            around[b].add(a)
        return around


def make(labels: Iterable[str], edges: Iterable[Pair], marks: Iterable[Pair] = ()) -> Graph:
    return Graph(frozenset(labels), frozenset(map(frozenset, edges)), frozenset(marks))


def hypergraph(game: WinningSets) -> Graph:
    labels, listed = game
    sets: set[frozenset[str]] = set()
    for members in listed:
        sets.add(frozenset(members))
        need(len(sets) <= MAX_SETS, "it has more than 65535 sets")
    return make(labels, [])._replace(sets=frozenset(sets))


def on_numbers(order: int, edges: Iterable[tuple[int, int]], start: int = 0) -> Graph:
    labels = [str(start + v) for v in range(order)]
    return make(labels, ((labels[a], labels[b]) for a, b in edges))


def chain(n: int, start: int = 0, closed: bool = False) -> Graph:
    """A path, or a cycle if closed, with labels from `start`."""
    return on_numbers(n, ((v, (v + 1) % n) for v in range(n if closed else n - 1)), start)


def spider(*legs: int) -> Graph:
    hips = set(accumulate(legs, initial=1))
    order = max(hips)
    return on_numbers(order, ((0 if v in hips else v - 1, v) for v in range(1, order)))


def tadpole(m: int, n: int) -> Graph:
    need(m >= 3, "its cycle has fewer than 3 vertices")
    return together([("", chain(m, closed=True), ""), ("", chain(n + 1, m - 1), "")])


def theta(*lengths: int) -> Graph:
    need(lengths.count(1) <= 1, "two of its paths are the same edge")
    starts = list(accumulate((length - 1 for length in lengths), initial=2))
    paths = ([0, *range(start, stop), 1] for start, stop in zip(starts, starts[1:]))
    return on_numbers(starts[-1], (edge for path in paths for edge in zip(path, path[1:])))


def hypercube(d: int) -> Graph:
    words = [format(v, "b").zfill(d) for v in range(2**d)]
    edges = ((w, w[:i] + "1" + w[i + 1 :]) for w in words for i in range(d) if w[i] == "0")
    return make(words, edges)


def circulant(n: int, *jumps: int) -> Graph:
    need(max(jumps) < n, "a jump is not less than N")
    return on_numbers(n, ((v, (v + jump) % n) for jump in set(jumps) for v in range(n)))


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


def mobius(n: int) -> Graph:
    return together([("", ladder(n), "")], [(f"u{n}", "v1"), (f"v{n}", "u1")])


def together(parts: list[tuple[str, Graph, str]], joins: Iterable[Pair] = ()) -> Graph:
    """Copies of graphs, each with what goes before and after its labels, and further edges."""
    labels = (x + a + y for x, part, y in parts for a in part.labels)
    edges = ((x + a + y, x + b + y) for x, part, y in parts for a, b in part.edges)
    marks = ((kind, x + a + y) for x, part, y in parts for kind, a in part.marks)
    return make(labels, [*edges, *joins], marks)


def product(left: Graph, right: Graph, joins: Iterable[Pair] = ()) -> Graph:
    """A copy of each factor for each vertex of the other. They share their vertices."""
    rows = [(a + ".", right, "") for a in left.labels]
    return together(rows + [("", left, "." + b) for b in right.labels], joins)


def diagonals(left: Graph, right: Graph) -> list[Pair]:
    arcs = [(c, d) for c, around in right.neighbours().items() for d in around]
    return [(f"{a}.{c}", f"{b}.{d}") for a, b in left.edges for c, d in arcs]


def strong(left: Graph, right: Graph) -> Graph:
    return product(left, right, diagonals(left, right))


def direct(left: Graph, right: Graph) -> Graph:
    pairs = product(left, right)
    return make(pairs.labels, diagonals(left, right), pairs.marks)


def lexicographic(left: Graph, right: Graph) -> Graph:
    ends = [(c, d) for c in right.labels for d in right.labels]
    return product(left, right, ((f"{a}.{c}", f"{b}.{d}") for a, b in left.edges for c, d in ends))


def corona(base: Graph, crown: Graph) -> Graph:
    joins = ((f"1.{a}", f"2.{a}.{b}") for a in base.labels for b in crown.labels)
    return together([("1.", base, ""), *((f"2.{a}.", crown, "") for a in base.labels)], joins)


def power(k: int, base: Graph) -> Graph:
    labels, neighbours, edges = list(base.labels), base.neighbours(), []
    bit = {a: 1 << v for v, a in enumerate(labels)}
    around = [sum(map(bit.__getitem__, neighbours[a])) for a in labels]
    for v, a in enumerate(labels):
        near, found = bit[a], [(v, 0)]  # With their distances. The list grows as it is read.
        for u, distance in found:
            while distance < k and (new := around[u] & ~near):
                found.append((new.bit_length() - 1, distance + 1))
                near |= 1 << found[-1][0]
        edges += [(a, labels[u]) for u, _ in found if u > v]
    return make(labels, edges, base.marks)


def side_by_side(*parts: Graph) -> Graph:
    numbered = [(f"{i}.", part, "") for i, part in enumerate(parts, 1)]
    graph = together(numbered)
    if all(part.sets is None for part in parts):
        return graph
    need(all(part.sets is not None for part in parts), "it mixes graphs and hypergraphs")
    sets = ([x + a for a in members] for x, part, _ in numbered for members in part.sets or ())
    return hypergraph((graph.labels, sets))


def copies(k: int, part: Graph) -> Graph:
    need(part.labels, "the graph to copy is empty")
    return side_by_side(*[part] * k)


def hub(rim: Graph) -> Graph:
    return together([("", chain(1), ""), ("", rim, "")], (("0", a) for a in rim.labels))


def multipartite(*sizes: int) -> Graph:
    classes = [[f"{i}.{j + 1}" for j in range(size)] for i, size in enumerate(sizes, 1)]
    edges = ((a, b) for one, other in combinations(classes, 2) for a in one for b in other)
    return make((a for members in classes for a in members), edges)


def caterpillar(*leaves: int) -> Graph:
    legs = [(f"s{i}", f"l{i}.{j + 1}") for i, count in enumerate(leaves, 1) for j in range(count)]
    spine = together([("s", chain(len(leaves), 1), "")], legs)
    return spine._replace(labels=spine.labels | {leaf for _, leaf in legs})


def kneser(n: int, k: int) -> Graph:
    need(2 * k <= n, "K is more than half of N")
    sets = {"-".join(map(str, s)): set(s) for s in combinations(range(1, n + 1), k)}
    return make(sets, ((a, b) for a, b in combinations(sets, 2) if not sets[a] & sets[b]))


def joined(left: Graph, right: Graph) -> Graph:
    across = ((f"1.{a}", f"2.{b}") for a in left.labels for b in right.labels)
    return together([("1.", left, ""), ("2.", right, "")], across)


def complement(base: Graph) -> Graph:
    return base._replace(edges=make([], combinations(base.labels, 2)).edges - base.edges)


def edges_by_label(base: Graph) -> dict[str, frozenset[str]]:
    need(all(len(a.encode()) <= 100 for a in base.labels), "a label is too long for an edge's")

    def label_of_edge(edge: frozenset[str]) -> str:
        ends = sorted(edge, key=lambda a: (len(a.encode()), a))
        return "-".join(f"[{a}]" if "-" in a else a for a in ends)

    return {label_of_edge(edge): edge for edge in base.edges}


def line_graph(base: Graph) -> Graph:
    ends = edges_by_label(base)
    return make(ends, ((e, f) for e, f in combinations(ends, 2) if ends[e] & ends[f]))


def subdivision(base: Graph) -> Graph:
    ends = edges_by_label(base)
    halves = ((f"1.{a}", f"2.{e}") for e in ends for a in ends[e])
    old, new = make(base.labels, [], base.marks), make(ends, [])
    return together([("1.", old, ""), ("2.", new, "")], halves)


def columns(column: Graph, n: int, closed: bool = False) -> Graph:
    linked = range(1, n + 1 if closed else n)
    joins = ((f"{a}.{i}", f"{b}.{i % n + 1}") for i in linked for a, b in column.links)
    return together([("", column, f".{i}") for i in range(1, n + 1)], joins)


class Family(NamedTuple):
    # N stands for a number, G for a graph, F for a column's file, and a star for more of the same.
    usage: str
    least: int  # The least value of each number.
    order: Callable[..., int]  # From the numbers, and the order of each graph.
    build: Callable[..., Graph]
    has_edges_as_vertices: bool = False  # Those of its one graph, which `order` leaves out.

    def graph(self, arguments: list[Any], most: int) -> Graph:
        order = self.order(*(len(a.labels) if isinstance(a, Graph) else a for a in arguments))
        order += len(arguments[0].edges) if self.has_edges_as_vertices else 0
        need(order <= most, f"it has more than {most} vertices")
        graph = self.build(*arguments)
        need(len(graph.labels) == order, "two of its vertices have the same label")
        return graph


def twice(n: int) -> int:
    return 2 * n


FAMILIES = [
    Family("ladder:N", 1, twice, ladder),
    Family("X:N", 1, twice, lambda n: ladder(n, "u1")),
    Family("Y:N", 3, twice, lambda n: ladder(n, f"u1 u{n} v{n}", "v2")),
    Family("Z:N", 1, twice, lambda n: ladder(n, "u1 v1")),
    Family("W:N", 1, lambda n: 2 * n + 1, lambda n: ladder(n, "v0 u1", tail=True)),
    Family("R:N", 0, twice, lambda n: ladder(n, "u1", "v2")),
    Family("mobius:N", 2, twice, mobius),
    Family("path:N", 1, int, chain),
    Family("cycle:N", 3, int, lambda n: chain(n, closed=True)),
    Family("complete:N", 1, int, lambda n: on_numbers(n, combinations(range(n), 2))),
    Family("star:N", 1, lambda n: n + 1, lambda n: spider(*[1] * n)),
    Family("wheel:N", 3, lambda n: n + 1, lambda n: hub(chain(n, 1, closed=True))),
    Family("fan:N", 1, lambda n: n + 1, lambda n: hub(chain(n, 1))),
    Family("bipartite:N,N", 1, add, multipartite),
    Family("multipartite:N*", 1, lambda *sizes: sum(sizes), multipartite),
    Family("caterpillar:N*", 0, lambda *leaves: len(leaves) + sum(leaves), caterpillar),
    Family("kneser:N,N", 1, comb, kneser),
    Family("grid:NxN", 1, mul, lambda r, c: product(chain(r, 1), chain(c, 1))),
    Family("torus:NxN", 3, mul, lambda r, c: product(chain(r, 1, True), chain(c, 1, True))),
    Family("prism:N", 3, twice, lambda n: product(chain(n, closed=True), chain(2))),
    Family("petersen:N,N", 1, lambda n, _: 2 * n, petersen),
    Family("circulant:N,N*", 1, lambda n, *_: n, circulant),
    Family("spider:N*", 1, lambda *legs: 1 + sum(legs), spider),
    Family("tadpole:N,N", 0, add, tadpole),
    Family("theta:N*", 1, lambda *lengths: 2 + sum(lengths) - len(lengths), theta),
    Family("hypercube:N", 0, lambda d: 2**d, hypercube),
    Family("product(G,G)", 0, mul, product),
    Family("strong(G,G)", 0, mul, strong),
    Family("direct(G,G)", 0, mul, direct),
    Family("lexicographic(G,G)", 0, mul, lexicographic),
    Family("corona(G,G)", 0, lambda base, crown: base * (1 + crown), corona),
    Family("power(N,G)", 1, lambda _, base: base, power),
    Family("union(G*)", 0, lambda *parts: sum(parts), side_by_side),
    Family("copies(N,G)", 1, mul, copies),
    Family("join(G,G)", 0, add, joined),
    Family("complement(G)", 0, int, complement),
    Family("line(G)", 0, lambda _: 0, line_graph, has_edges_as_vertices=True),
    Family("subdivision(G)", 0, int, subdivision, has_edges_as_vertices=True),
    Family("strip(F,N)", 1, mul, columns),
    Family("ring(F,N)", 3, mul, lambda column, n: columns(column, n, closed=True)),
    Family("kinarow:NxN,N", 1, lambda r, c, _: r * c, lambda *n: hypergraph(k_in_a_row(*n))),
    Family("hex:N", 1, lambda n: n * n, lambda n: hypergraph(hex_game(n))),
    Family("progressions:N,N", 1, lambda n, _: n, lambda n, k: hypergraph(progressions(n, k))),
    Family("cliques:N,N", 2, lambda n, _: n * (n - 1) // 2, lambda n, k: hypergraph(cliques(n, k))),
]
