#!/usr/bin/env python3
"""Compares the census's words about games and derived graphs with bare minimax on networkx graphs.

Usage: check_words.py [MBD]

Each expression is shown for every graph of up to five vertices and for some larger ones. Those over
derived graphs are also compared with bounds, which the census evaluates in another way.
"""

import json
import math
import operator
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, count, product
from typing import Any

import networkx as nx  # type: ignore[import-untyped, import-not-found, unused-ignore]

Sets = frozenset[frozenset[int]]
Word = Callable[[Any], float]


def undominated(graph: Any) -> list[int]:
    return [v for v, is_dominated in graph.nodes(data="dominated") if not is_dominated]


def closed(graph: Any) -> Sets:
    return frozenset(frozenset([v, *graph[v]]) for v in undominated(graph))


def total(graph: Any) -> Sets:
    return frozenset(frozenset(graph[v]) for v in undominated(graph))


def resolving(graph: Any) -> Sets:
    far = dict(nx.all_pairs_shortest_path_length(graph))
    pairs = combinations(graph, 2)
    return frozenset(
        frozenset(v for v in graph if far[a].get(v) != far[b].get(v)) for a, b in pairs
    )


@cache
def turns(sets: Sets, is_his: bool, his: int, hers: int) -> float:
    """The turns that Dominator needs to hit all the sets, at bias `his`:`hers`."""
    if not sets or not all(sets):
        return math.inf if sets else 0
    free = frozenset[int]().union(*sets)
    moves = map(frozenset, combinations(free, min(his if is_his else hers, len(free))))
    if is_his:
        left = (frozenset(s for s in sets if not s & move) for move in moves)
        return 1 + min(turns(rest, False, his, hers) for rest in left)
    return max(turns(frozenset(s - move for s in sets), True, his, hers) for move in moves)


def value(game: Callable[[Any], Sets], he_starts: bool) -> Word:
    return lambda graph: turns(game(graph), he_starts, 1, 1)


def threshold(is_his: bool, against: Callable[[Any], int], he_starts: bool) -> Word:
    def wins(graph: Any, own: int) -> bool:
        bias = (own, against(graph)) if is_his else (against(graph), own)
        return math.isfinite(turns(closed(graph), he_starts, *bias)) == is_his

    return lambda graph: next((k for k in range(1, len(graph) + 2) if wins(graph, k)), math.inf)


def fewest(game: Callable[[Any], Sets]) -> Word:
    def least(graph: Any) -> float:
        sets = game(graph)
        if not all(sets):
            return math.inf
        choices = (set(chosen) for size in count() for chosen in combinations(graph, size))
        return next(len(chosen) for chosen in choices if all(s & chosen for s in sets))

    return least


def derived(graph: Any, change: str) -> Iterator[Any]:
    for site in {"edge": graph.edges, "vertex": graph, "dominated": undominated(graph)}[change]:
        other = graph.copy()
        if change == "edge":
            other.remove_edge(*site)
        elif change == "vertex":
            other.remove_node(site)
        else:
            other.nodes[site]["dominated"] = True
        yield other


def extreme(name: str, word: Word) -> Word:
    side, change = name.split("_")
    if side == "min":
        return lambda graph: min(map(word, derived(graph, change)), default=math.inf)
    return lambda graph: max(map(word, derived(graph, change)), default=-math.inf)


def plain_words() -> dict[str, Word]:
    words = {"gamma": fewest(closed), "gamma_t": fewest(total), "m": nx.number_of_edges}
    for end, he_starts in (("", True), ("_s", False)):
        for name, game in (("gmb", closed), ("gmbt", total), ("gmbr", resolving)):
            words[name + end] = value(game, he_starts)
        for name, is_his in (("dominator_bias", True), ("staller_bias", False)):
            words[f"{name}{end}(1)"] = threshold(is_his, lambda _: 1, he_starts)
            words[f"{name}{end}(2)"] = threshold(is_his, lambda _: 2, he_starts)
            words[f"{name}{end}(n+1)"] = threshold(is_his, lambda graph: len(graph) + 1, he_starts)
    return words


def extreme_words(plain: dict[str, Word]) -> dict[str, Word]:
    names = [f"{a}_{b}" for a, b in product(("min", "max"), ("edge", "vertex", "dominated"))]
    inner = ["gmb", "gmbt_s", "gmbr", "gamma", "gamma_t", "m", "staller_bias(1)"]
    pairs = ((a, b) for a, b in product(names, inner) if b != "gmbr" or "dominated" not in a)
    words = {f"{a}({b})": extreme(a, plain[b]) for a, b in pairs}
    nested = product(names, names)
    return words | {f"{a}({b}(gmb))": extreme(a, words[f"{b}(gmb)"]) for a, b in nested}


def check(mbd: str, graphs: list[Any], expected: dict[str, list[float]], *options: str) -> None:
    lines = b"".join(nx.to_graph6_bytes(graph, header=False) for graph in graphs)
    census = [mbd, "census", "--format=json", "--first=staller", "--memory=16M", *options]
    command = [*census, "--input-format=graph6", "--show", ",".join(expected)]
    printed = subprocess.run(command, input=lines, capture_output=True, check=True).stdout
    rows = list(map(json.loads, printed.splitlines()))
    for text, values in expected.items():
        for row, own in zip(rows, values, strict=True):
            if row[text] is None or float(row[text]) != own:
                sys.exit(f"{text} is {own} on {row['graph']}, and the census says {row[text]}")


def main() -> None:
    mbd, atlas = sys.argv[1] if len(sys.argv) > 1 else "mbd", nx.graph_atlas_g()
    graphs = atlas[1:53] + atlas[60:209:20]
    plain = plain_words()
    extremes = extreme_words(plain)
    values = {text: list(map(word, graphs)) for text, word in (plain | extremes).items()}
    signs = {"<": operator.lt, "<=": operator.le, "==": operator.eq}
    signs |= {"!=": operator.ne, ">=": operator.ge, ">": operator.gt}
    for text, own in values.items():
        expected = {text: own}
        for sign, holds in signs.items() if text in extremes else ():
            expected[f"{text} {sign} gmb"] = list(map(holds, own, values["gmb"]))
            expected[f"2 {sign} {text}"] = [holds(2, number) for number in own]
        check(mbd, graphs, expected)
    # Without the solver for small graphs, and with many facts about one graph side by side.
    check(mbd, graphs, {text: values[text] for text in list(values)[:60]}, "--method=plain")
    dimensions = list(map(fewest(resolving), graphs))
    check(mbd, graphs, {"gmb": values["gmbr"], "gamma": dimensions}, "--game=resolving")
    check(mbd, graphs, {"min_edge(gmb_s)": values["min_edge(gmbt_s)"]}, "--game=total")
    print(f"{len(values)} expressions agree on {len(graphs)} graphs")


if __name__ == "__main__":
    main()
