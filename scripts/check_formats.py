#!/usr/bin/env python3
"""Has networkx, igraph, SciPy, nauty and Graphviz write random graphs, and `mbd` read them back.

Usage: check_formats.py [MBD [ROUNDS [SEED]]]

Each file is read under its extension, and gzipped on standard input. The graph read must be
isomorphic to the one written. A refusal passes only for a format of bare labels, and only if it
points to `--input-format`, which must then give the graph.
"""

import gzip
import json
import pprint
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import igraph  # type: ignore[import-untyped, import-not-found, unused-ignore]
import networkx as nx  # type: ignore[import-untyped, import-not-found, unused-ignore]
import scipy.io  # type: ignore[import-untyped, import-not-found, unused-ignore]

# A format's name, which is its extension too, and a file.
Sample = tuple[str, bytes]

BARE = {"edgelist", "adjlist", "multiline", "lgl", "listg", "printed", "csv"}
LISTG = "-p1: -q -a -A -aq -Aq -e -eq -E -eo1 -o1 -t -at -atq -d -c -H -F -l12 -el12"


def run(command: list[str], given: bytes) -> bytes:
    return subprocess.run(command, input=given, capture_output=True, check=True).stdout


def written(write: Callable[[str], object], path: Path) -> bytes:
    write(str(path))
    return path.read_bytes()


def by_networkx(graph: Any, path: Path) -> Iterator[Sample]:
    writers = {
        "graphml": nx.write_graphml,
        "gexf": nx.write_gexf,
        "gml": nx.write_gml,
        "pajek": nx.write_pajek,
        "adjlist": nx.write_adjlist,
        "multiline": nx.write_multiline_adjlist,
    }
    printed = [nx.to_dict_of_lists(graph), nx.to_dict_of_dicts(graph)]
    if not nx.number_of_isolates(graph):
        writers["edgelist"] = nx.write_edgelist
        printed += [graph.edges(), list(graph.edges(data=True))]
        yield "edgelist", written(lambda to: nx.write_edgelist(graph, to, data=False), path)
    for name, write in writers.items():
        write(graph, path)
        yield name, path.read_bytes()
    for value in printed:
        yield "printed", pprint.pformat(value, width=40).encode()
    for data in (nx.node_link_data, nx.adjacency_data, nx.cytoscape_data):
        yield "json", json.dumps(data(graph), indent=1).encode()
    yield "printed", repr(nx.to_graph6_bytes(graph)).encode()
    matrix = nx.to_numpy_array(graph, weight=None, dtype=int)
    yield "printed", str(matrix.tolist()).encode()
    if len(graph) < 30:
        yield "matrix", str(matrix).encode()
    for table in (matrix, nx.to_scipy_sparse_array(graph, weight=None)):
        for symmetry in ("general", "symmetric"):
            scipy.io.mmwrite(path.with_suffix(".mtx"), table, symmetry=symmetry)
            yield "mtx", path.with_suffix(".mtx").read_bytes()


def by_igraph(graph: Any, path: Path) -> Iterator[Sample]:
    twin = igraph.Graph(len(graph), list(nx.convert_node_labels_to_integers(graph).edges))
    for name in ("graphml", "gml", "dot", "pajek"):
        yield name, written(getattr(twin, f"write_{name}"), path)
    yield "graphml", written(twin.write_graphmlz, path)
    yield "matrix", written(twin.write_adjacency, path)
    yield "lgl", written(lambda to: twin.write_lgl(to, names=None, weights=None), path)
    if not nx.number_of_isolates(graph):
        yield "edgelist", written(twin.write_edgelist, path)
        yield "printed", str(twin.get_edgelist()).encode()


def by_nauty(lines: bytes) -> Iterator[Sample]:
    yield "sparse6", run(["nauty-copyg", "-s"], lines)
    for option in LISTG.split():
        yield "listg", run(["nauty-listg", option], lines)
    for name, option in (("magma", "-M"), ("maple", "-W"), ("grape", "-G"), ("dimacs", "-b")):
        yield name, run(["nauty-listg", option], lines)
    dot = run(["nauty-listg", "-y"], lines)
    # This form leaves out isolated vertices.
    if not any(nx.number_of_isolates(nx.from_graph6_bytes(line)) for line in lines.split()):
        yield "dot", dot


def by_graphviz(graph: Any) -> Iterator[Sample]:
    statements = [f'"{v}"' for v in graph] + [f'"{a}" -- "{b}"' for a, b in graph.edges]
    source = f"graph {{ node [shape=box]; {'; '.join(statements)} }}".encode()
    yield "dot", run(["nop"], source)
    yield "dot", run(["neato", "-Txdot"], source)
    yield "gml", run(["gv2gml"], source)
    yield "gxl", run(["gv2gxl"], source)


class Check:
    def __init__(self, mbd: str, folder: Path) -> None:
        self.mbd, self.folder = mbd, folder
        self.tally: Counter[str] = Counter()

    def read(self, arguments: list[str], given: bytes, graphs: list[Any]) -> str:
        """Gives `right`, `wrong`, or the message of a refusal."""
        command = [self.mbd, "census", "--format=graph6", "--threads=1", "--memory=16M"]
        done = subprocess.run(command + arguments, input=given, capture_output=True, check=False)
        if done.returncode != 0:
            return f"status {done.returncode}: {done.stderr.decode()}"
        found = [nx.from_graph6_bytes(line) for line in done.stdout.split()]
        same = len(found) == len(graphs) and all(map(nx.is_isomorphic, found, graphs))
        return "right" if same else "wrong"

    def sample(self, sample: Sample, graphs: list[Any]) -> None:
        name, content = sample
        path = self.folder / f"graph.{name}"
        path.write_bytes(content)
        packed = content if content.startswith(b"\x1f\x8b") else gzip.compress(content)
        for arguments, given in (([str(path)], b""), ([], packed)):
            result = self.read(arguments, given, graphs)
            if name in BARE and result.startswith("status 2") and "--input-format" in result:
                self.tally["refused until the format was named"] += 1
                result = self.read([f"--input-format={name}"], content, graphs)
            self.tally["right" if result == "right" else "failed"] += 1
            if result != "right":
                print(f"{name} {arguments}: {result}\n{content[:400]!r}\n")

    def directed(self, graph: Any) -> None:
        path = self.folder / "arcs"
        contents = [json.dumps(nx.node_link_data(graph)).encode()]
        for write in (nx.write_graphml, nx.write_gexf, nx.write_gml, nx.write_pajek):
            write(graph, path)
            contents.append(path.read_bytes())
        contents.append(written(igraph.Graph.from_networkx(graph).write_dot, path))
        for content in contents:
            named = "directed graphs are not supported" in self.read([], content, [])
            named &= self.read(["--undirected"], content, [graph.to_undirected()]) == "right"
            self.tally["right" if named else "failed"] += 1
            if not named:
                print(f"not refused as directed, or not read as undirected: {content[:400]!r}\n")


def random_graph(rng: random.Random, turn: int) -> Any:
    order = rng.choice([rng.randint(2, 6), rng.randint(7, 16)])
    graph = nx.gnp_random_graph(order, rng.uniform(0.15, 0.8), seed=rng.randrange(2**32))
    if turn % 3 == 1:
        graph = nx.relabel_nodes(graph, {v: f"v{rng.randrange(99)}_{v}" for v in graph})
    if turn % 4 == 2:
        nx.set_edge_attributes(graph, {edge: rng.random() for edge in graph.edges}, "weight")
    return graph


def main(mbd: str = "mbd", rounds: str = "6", seed: str = "1") -> int:
    rng = random.Random(int(seed))
    with tempfile.TemporaryDirectory() as folder:
        check, path = Check(mbd, Path(folder)), Path(folder) / "written"
        for turn in range(int(rounds)):
            graph = random_graph(rng, turn)
            line = nx.to_graph6_bytes(graph, header=False)
            writers = by_networkx(graph, path), by_igraph(graph, path), by_nauty(line)
            for samples in (*writers, by_graphviz(graph)):
                for sample in samples:
                    check.sample(sample, [graph])
        for options in (["1"], ["2"], ["4"], ["-c", "6"]):
            lines = run(["nauty-geng", *options], b"")
            graphs = [nx.from_graph6_bytes(line) for line in lines.split()]
            for sample in by_nauty(lines):
                check.sample(sample, graphs)
            planar = run(["nauty-planarg"], lines).split()
            code = run(["nauty-planarg", "-p"], lines)
            check.sample(("planar_code", code), [nx.from_graph6_bytes(line) for line in planar])
        check.directed(nx.path_graph(3, nx.DiGraph))
    print(dict(check.tally))
    return int(check.tally["failed"] > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
