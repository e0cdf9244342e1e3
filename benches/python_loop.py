"""Times a Python loop that solves the connected graphs of order 8, against networkx parsing them.

The target is a ratio of at most 2. Needs nauty-geng, networkx, and mbd from `pip install .`.
"""

import gc
import subprocess
import timeit
from collections.abc import Callable

import mbd
import networkx as nx  # type: ignore[import-untyped]


def seconds(loop: Callable[[], object]) -> float:
    return min(timeit.repeat(loop, gc.enable, number=1, repeat=5))


def main() -> None:
    lines = subprocess.check_output(["nauty-geng", "-cq", "8"]).split()
    graphs = [nx.from_graph6_bytes(line) for line in lines]

    def parse() -> None:
        for line in lines:
            nx.from_graph6_bytes(line)

    parsing = seconds(parse)
    print(f"networkx parses {len(lines)} graphs in {parsing:.3f} s")
    loops: dict[str, Callable[[], object]] = {
        "solve(graph)": lambda: [mbd.solve(graph).value for graph in graphs],
        'solve(graph, "staller")': lambda: [mbd.solve(g, "staller").value for g in graphs],
        'solve(graph, game="total")': lambda: [mbd.solve(g, game="total").value for g in graphs],
        "solve(line)": lambda: [mbd.solve(line).value for line in lines],
        'census(lines, "dominator")': lambda: mbd.census(lines, "dominator"),
    }
    for name, loop in loops.items():
        time = seconds(loop)
        print(f"{name:28} {time:.3f} s, ratio {time / parsing:.2f}")


if __name__ == "__main__":
    main()
