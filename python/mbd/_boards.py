"""From whatever the user calls a graph to what the solver takes, and back to the user's vertices.

No graph library is imported here: one whose graph is passed in has been imported already.
"""

from __future__ import annotations

import os
import reprlib
import sys
from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from itertools import islice
from typing import Any, NamedTuple, Optional

from ._labels import labelled
from ._native import MAX_ORDER
from ._options import Marks

#: More edges or sets than any board within the limits needs, even with repeats.
MAX_ITEMS = 200_000
VERTEX_FIELDS = ("dominator", "staller", "dominated", "best_move")

Edges = list[tuple[int, int]]
Points = Optional[list[tuple[float, float]]]


class Source(NamedTuple):
    """A name or, if there are labels, a graph under that name. A vertex is its label's place."""

    name: str
    labels: list[str] | None
    edges: Edges
    sets: list[list[int]] | None
    points: Points


class Board(NamedTuple):
    """A source, with the user's vertex for each of its labels."""

    source: Source
    vertices: dict[str, Any] | None

    def own(self, labels: list[str]) -> list[Any]:
        return labels if self.vertices is None else [self.vertices[label] for label in labels]

    def restore(self, row: dict[str, Any]) -> dict[str, Any]:
        """Puts the user's vertices in a row."""
        for field in VERTEX_FIELDS:
            if row[field]:
                row[field] = self.own(row[field])
        return row


#: Vertices, edges, a hypergraph's sets, and coordinates.
Parts = tuple[list[Any], Edges, Optional[list[list[int]]], Points]


def board_of(graph: object, marks: Marks, name: str = "graph") -> Board:
    read = library_reader(graph)
    if read is None and isinstance(graph, (str, bytes, os.PathLike)):
        return Board(Source(_name_of(graph), None, [], None, None), None)
    vertices, edges, sets, points = (read or _from_items)(graph)
    if marks.labels:
        marks.check(vertices, name)
    labels = labelled(vertices, marks.labels)
    return Board(Source(name, labels, edges, sets, points), dict(zip(labels, vertices)))


def keyed(graphs: object) -> Iterable[tuple[Any, Any]]:
    """Each of several graphs, with its key or its place. One graph alone is the first of one."""
    if isinstance(graphs, (str, bytes, os.PathLike)) or library_reader(graphs):
        return [(0, graphs)]
    if isinstance(graphs, Mapping):
        return graphs.items()
    if not isinstance(graphs, Iterable):
        raise ValueError(f"expected several graphs, but got {reprlib.repr(graphs)}")
    return list(enumerate(graphs)) if isinstance(graphs, (list, tuple)) else enumerate(graphs)


def _name_of(graph: str | bytes | os.PathLike[Any]) -> str:
    if isinstance(graph, str):
        return graph
    if isinstance(graph, bytes):
        return "g6:" + graph.rpartition(b"<<")[2].strip().decode("ascii", "replace")
    # A path is never a family's name.
    return os.path.join(os.curdir, os.fsdecode(graph))


def _from_networkx(graph: Any) -> Parts:
    _admit(len(graph), graph.is_directed())
    places = {vertex: place for place, vertex in enumerate(graph)}
    arcs = ((places[vertex], others) for vertex, others in graph.adjacency())
    edges = [(a, b) for a, others in arcs for other in others if a <= (b := places[other])]
    return list(places), edges, None, _points(graph.nodes[vertex]["pos"] for vertex in places)


def _from_igraph(graph: Any) -> Parts:
    _admit(graph.vcount(), graph.is_directed())
    has_names = "name" in graph.vs.attributes()
    vertices = graph.vs["name"] if has_names else list(range(graph.vcount()))
    if not all(isinstance(v, Hashable) for v in vertices) or len(set(vertices)) < len(vertices):
        raise ValueError(
            "the igraph graph's names do not tell its vertices apart; "
            'give each its own, or remove them with del graph.vs["name"]'
        )
    return vertices, graph.get_edgelist(), None, _points((v["x"], v["y"]) for v in graph.vs)


def _from_sage(graph: Any) -> Parts:
    _admit(graph.order(), graph.is_directed())
    places = {vertex: place for place, vertex in enumerate(graph)}
    edges = [(places[a], places[b]) for a, b in graph.edge_iterator(labels=False)]
    positions = graph.get_pos() or {}
    return list(places), edges, None, _points(positions[vertex] for vertex in places)


LIBRARIES = (
    ("networkx", "Graph", _from_networkx),
    ("igraph", "Graph", _from_igraph),
    ("sage.graphs.generic_graph", "GenericGraph", _from_sage),
)


def library_reader(graph: object) -> Callable[[Any], Parts] | None:
    for module, kind, read in LIBRARIES:
        if isinstance(graph, getattr(sys.modules.get(module), kind, ())):
            return read
    return None


def _admit(order: int, is_directed: bool = False) -> None:
    if is_directed:
        raise ValueError("the graph is directed, and the game is played on undirected graphs")
    if order > MAX_ORDER:
        raise ValueError(f"the graph has {order} vertices; the limit is {MAX_ORDER}")


def _points(positions: Iterable[Any]) -> Points:
    """They serve only for pictures, so they are dropped unless each vertex has two numbers."""
    try:
        return [(float(x), float(y)) for x, y in positions]
    except (KeyError, TypeError, ValueError, OverflowError):
        return None


def _from_items(graph: Any) -> Parts:
    """A list of edges or of sets. The items' type says which, since a pair could be either."""
    # networkx's view of a graph's edges is a mapping too.
    owner = getattr(graph, "_graph", None)
    if library_reader(owner):
        _admit(0, graph._graph.is_directed())
    elif isinstance(graph, Mapping):
        raise ValueError("a dictionary is not taken for a graph; networkx.Graph(...) makes one")
    if not isinstance(graph, Iterable):
        raise ValueError(f"expected a graph, but got {reprlib.repr(graph)}")
    items = list(islice(graph, MAX_ITEMS + 1))
    if len(items) > MAX_ITEMS:
        raise ValueError(f"the graph has more than {MAX_ITEMS} edges or sets")

    # A store knows a board by its vertices' places, so these must not follow a set's order, which
    # differs between runs of Python.
    if items and all(isinstance(item, Set) for item in items):
        vertices = _sorted(set().union(*items))
        _admit(len(vertices))
        places = {vertex: place for place, vertex in enumerate(vertices)}
        return vertices, [], sorted(sorted(map(places.__getitem__, item)) for item in items), None
    pairs = [_edge(item) for item in items]
    if isinstance(graph, (set, frozenset)):
        pairs = _sorted(pairs)
    try:
        vertices = list(dict.fromkeys(end for pair in pairs for end in pair))
    except TypeError as cause:
        raise ValueError(f"a vertex must be hashable: {cause}") from None
    _admit(len(vertices))
    places = {vertex: place for place, vertex in enumerate(vertices)}
    return vertices, [(places[a], places[b]) for a, b in pairs], None, None


def _edge(item: object) -> tuple[Any, Any]:
    if isinstance(item, (tuple, list)):
        # networkx adds an edge's data, and Sage its label.
        has_data = len(item) == 3 and (item[2] is None or isinstance(item[2], dict))
        if len(item) == 2 or has_data:
            return item[0], item[1]
    raise ValueError(
        f"{reprlib.repr(item)} is not an edge; write all of a graph's edges as pairs such as "
        "(1, 2), or all of a hypergraph's sets as sets such as {1, 2, 3}"
    )


def _sorted(items: Iterable[Any]) -> list[Any]:
    items = sorted(items, key=repr)
    try:
        return sorted(items)
    except TypeError:
        return items
