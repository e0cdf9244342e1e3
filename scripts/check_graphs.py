#!/usr/bin/env python3
"""Compares the census's invariants, and named graphs, with those of networkx.

Usage: check_graphs.py [MBD]

The invariants are tried on every graph of up to seven vertices, and on random larger ones. A named
graph is read from its certificate, which states its edges.
"""

import gzip
import json
import math
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import combinations
from pathlib import Path
from typing import Any

import networkx as nx  # type: ignore[import-untyped, import-not-found, unused-ignore]


def fewest(graph: Any, dominates: Callable[[tuple[int, ...]], bool]) -> float:
    sizes = range(len(graph) + 1) if dominates(tuple(graph)) else ()
    return next((k for k in sizes if any(map(dominates, combinations(graph, k)))), math.inf)


def total_domination_number(graph: Any) -> float:
    return fewest(graph, lambda chosen: len({b for a in chosen for b in graph[a]}) == len(graph))


POLYNOMIAL: dict[str, Callable[[Any], Any]] = {
    "girth": nx.girth,
    "diameter": lambda graph: nx.diameter(graph) if nx.is_connected(graph) else math.inf,
    "matching": lambda graph: len(nx.max_weight_matching(graph)),
    "leaves": lambda graph: sum(degree == 1 for _, degree in graph.degree),
    "bipartite": nx.is_bipartite,
    "connected": nx.is_connected,
}
EXPONENTIAL: dict[str, Callable[[Any], Any]] = {
    "alpha": lambda graph: nx.max_weight_clique(nx.complement(graph), weight=None)[1],
    "gamma": lambda graph: fewest(graph, lambda chosen: nx.is_dominating_set(graph, chosen)),
    "gamma_t": total_domination_number,
}
PRODUCTS = {"direct": nx.tensor_product, "lexicographic": nx.lexicographic_product}


def run(command: list[str], given: bytes = b"") -> bytes:
    return subprocess.run(command, input=given, capture_output=True, check=True).stdout


def check_invariant(mbd: str, name: str, expected: Callable[[Any], Any], graphs: list[Any]) -> None:
    """The graphs with each value must be those that `--where` keeps, which solves no game."""
    lines = [nx.to_graph6_bytes(graph, header=False) for graph in graphs]
    values = list(map(expected, graphs))
    for value in set(values):
        condition = f"{name} == {value}"
        if isinstance(value, bool):
            condition = name if value else f"!{name}"
        census = [mbd, "census", "--format=graph6", "--memory=16M", "--input-format=graph6"]
        kept = run([*census, "--where", condition], b"".join(lines))
        if kept != b"".join(line for line, own in zip(lines, values) if own == value):
            sys.exit(f"networkx finds other graphs with {condition}")
    print(f"{name}: {len(graphs)} graphs agree")


def subdivided(graph: Any) -> Any:
    return nx.Graph((end, edge) for edge in graph.edges for end in edge)


def theta(*lengths: int) -> Any:
    graph = nx.Graph()
    for path, length in enumerate(lengths):
        nx.add_path(graph, ["start", *((path, i) for i in range(1, length)), "end"])
    return graph


def named_graphs() -> Iterator[tuple[str, Any]]:
    for n in (3, 4, 11):
        yield f"wheel:{n}", nx.wheel_graph(n + 1)
        yield f"fan:{n}", nx.full_join(nx.path_graph(1), nx.path_graph(n), rename=("a", "b"))
        yield f"bipartite:2,{n}", nx.complete_bipartite_graph(2, n)
        yield f"multipartite:{n},1,2", nx.complete_multipartite_graph(n, 1, 2)
        tree = nx.path_graph(4)
        tree.add_edges_from((i, (i, j)) for i, k in enumerate((1, 0, n, 2)) for j in range(k))
        yield f"caterpillar:1,0,{n},2", tree
        for tail in (0, 1, 4):
            yield f"tadpole:{n},{tail}", nx.tadpole_graph(n, tail)
        yield f"theta:{n},1,2,{n}", theta(n, 1, 2, n)
    yield "theta:2,2,2,2", nx.complete_bipartite_graph(2, 4)
    for n, k in ((2, 1), (5, 2), (6, 2), (6, 3), (7, 3)):
        yield f"kneser:{n},{k}", nx.kneser_graph(n, k)
    parts = {"petersen:5,2": nx.petersen_graph(), "grid:2x4": nx.ladder_graph(4)}
    for name, part in parts.items():
        yield f"join({name},cycle:4)", nx.full_join(part, nx.cycle_graph(4), rename=("a", "b"))
        for other, factor in (("path:3", nx.path_graph(3)), ("star:3", nx.star_graph(3))):
            for family, product in PRODUCTS.items():
                yield f"{family}({name},{other})", product(part, factor)
                yield f"{family}({other},{name})", product(factor, part)
        yield f"complement({name})", nx.complement(part)
        yield f"line({name})", nx.line_graph(part)
        yield f"subdivision({name})", subdivided(part)


def check_name(mbd: str, name: str, expected: Any, path: Path) -> None:
    options = ["--count=none", "--first=staller", "--memory=16M", f"--certificate={path}"]
    run([mbd, "solve", name, *options])
    claim = json.loads(gzip.decompress(path.read_bytes()).splitlines()[-1])["claim"]
    graph = nx.empty_graph(len(claim["labels"]))
    graph.add_edges_from(tuple(bytes.fromhex(edge)) for edge in claim["edges"])
    if not nx.vf2pp_is_isomorphic(graph, expected):
        sys.exit(f"networkx builds another {name}")


def main() -> None:
    mbd, seeded = sys.argv[1] if len(sys.argv) > 1 else "mbd", random.Random(1)

    def randoms(count: int, most: int, degree: int) -> list[Any]:
        orders = [seeded.randint(8, most) for _ in range(count)]
        return [nx.gnm_random_graph(n, seeded.randint(n, degree * n) // 2, seeded) for n in orders]

    small = nx.graph_atlas_g()[1:] + randoms(100, 14, 6)
    large = [*randoms(40, 256, 5), nx.cycle_graph(255), nx.hypercube_graph(8)]
    for name, expected in POLYNOMIAL.items():
        check_invariant(mbd, name, expected, small + large)
    for name, expected in EXPONENTIAL.items():
        medium = randoms(30, 45, 8) if name == "alpha" else []
        check_invariant(mbd, name, expected, small + medium)
    with tempfile.TemporaryDirectory() as folder:
        for name, graph in named_graphs():
            check_name(mbd, name, graph, Path(folder, "graph.cert"))
    print("the named graphs agree")


if __name__ == "__main__":
    main()
