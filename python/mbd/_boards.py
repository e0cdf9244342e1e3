"""From whatever the user calls a graph to what the solver takes, and back to the user's vertices.

No graph library is imported here: one whose graph is passed in has been imported already.
"""

from __future__ import annotations

import os
import re
import reprlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sized
from itertools import chain, islice
from typing import Any, NamedTuple, Optional

from ._labels import labelled
from ._lists import edges_of, is_a, is_nan, is_set, items_of, members_of, refuse_table
from ._native import MAX_ORDER
from ._options import Marks, Reading

PLAIN_NAME = re.compile(r"graph#[\w-]{1,60}")
GRAPH6_HEADER = re.compile(rb"^\s*>>(graph|sparse)6<<")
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
    #: What the name's files held when they were solved.
    frozen: str | None = None
    reading: Reading = Reading()


class TooLarge(ValueError):
    """A graph has too many vertices."""


class Board(NamedTuple):
    """A source, with the user's vertex for each of its labels."""

    source: Source
    vertices: dict[str, Any] | None

    def own(self, labels: list[str]) -> list[Any]:
        return labels if self.vertices is None else [self.vertices[label] for label in labels]

    def restore(self, row: dict[str, Any]) -> dict[str, Any]:
        """Puts the user's vertices in a row."""
        for field in VERTEX_FIELDS:
            if row.get(field):
                row[field] = self.own(row[field])
        return row


#: Vertices, edges, a hypergraph's sets, and coordinates.
Parts = tuple[list[Any], Edges, Optional[list[list[int]]], Points]


def board_of(graph: object, marks: Marks, reading: Reading, name: str = "graph") -> Board:
    if isinstance(graph, (str, bytes, os.PathLike)):
        name = _name_of(graph)
        # The solver takes only Unicode, and this raises a ValueError that points at anything else.
        name.encode()
        return Board(Source(name, None, [], None, None, None, reading), None)
    try:
        if reading._replace(undirected=False) != Reading():
            raise ValueError("input_format, header and weights are only for files")
        if reading.undirected:
            graph = _undirected(graph)
        vertices, edges, sets, points = parts_of(graph)
    except ValueError as error:
        if name != "graph":
            error.args = (f"{name}: {error}",)
        raise
    if marks.labels:
        marks.check(vertices, name)
    labels = labelled(vertices, marks.labels)
    return Board(Source(name, labels, edges, sets, points), dict(zip(labels, vertices)))


def parts_of(graph: object) -> Parts:
    """Reads a library's graph, or a list of edges or sets."""
    parts = (library_reader(graph) or _from_items)(graph)
    for vertex in filter(is_nan, parts[0]):
        raise ValueError(f"the vertex {vertex!r} stands for a missing value; remove it")
    return parts


def keyed(graphs: object) -> Iterable[tuple[Any, Any]]:
    """Each of several graphs, with its key or its place. One graph alone is the first of one."""
    if isinstance(graphs, (str, bytes, os.PathLike)) or library_reader(graphs):
        return [(0, graphs)]
    refuse_table(graphs)
    # A series of pandas has items too.
    if hasattr(graphs, "items"):
        return list(graphs.items())
    if not isinstance(graphs, Iterable):
        raise ValueError(f"expected several graphs, but got {reprlib.repr(graphs)}")
    if isinstance(graphs, (list, tuple)):
        return list(enumerate(graphs))
    rest = iter(graphs)
    head = list(islice(rest, 1))
    if not head and not isinstance(graphs, Sized):
        raise ValueError("there are no graphs, as in an iterator that was read before")
    return enumerate(chain(head, rest))


def named(graphs: Iterable[tuple[Any, Any]]) -> Iterator[tuple[str, Any, Any]]:
    """Each key and graph under a name of its own, which shows the key if that is a plain word."""
    taken: set[str] = set()
    for place, (key, graph) in enumerate(graphs):
        name = f"graph#{key}"
        if name in taken or not PLAIN_NAME.fullmatch(name):
            name = f"graph@{place}"
        taken.add(name)
        yield name, key, graph


def _name_of(graph: str | bytes | os.PathLike[Any]) -> str:
    if isinstance(graph, str):
        return os.path.expanduser(graph)
    if isinstance(graph, bytes):
        lines = GRAPH6_HEADER.sub(b"", graph).strip().splitlines()
        if len(lines) > 1:
            raise ValueError(
                "the bytes hold several lines, and a graph in graph6 is one; "
                "pass their splitlines() to sweep or census"
            )
        return "g6:" + b"".join(lines).decode("ascii", "replace")
    # A path is never a family's name.
    return os.path.join(os.curdir, os.path.expanduser(os.fsdecode(graph)))


def _undirected(graph: Any) -> Any:
    if not (hasattr(graph, "is_directed") and graph.is_directed()):
        return graph
    # igraph's `to_undirected` would change the user's graph.
    return graph.as_undirected() if is_a(graph, "igraph", "Graph") else graph.to_undirected()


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


def _from_design(design: Any) -> Parts:
    return _from_sets(design.ground_set(), design.blocks())


LIBRARIES = (
    ("networkx", "Graph", _from_networkx),
    ("igraph", "Graph", _from_igraph),
    ("sage.graphs.generic_graph", "GenericGraph", _from_sage),
    ("sage.combinat.designs.incidence_structures", "IncidenceStructure", _from_design),
)


def library_reader(graph: object) -> Callable[[Any], Parts] | None:
    for module, kind, read in LIBRARIES:
        if is_a(graph, module, kind):
            return read
    return None


def _admit(order: int, is_directed: bool = False) -> None:
    if is_directed:
        raise ValueError(
            "the graph is directed; pass it whole with undirected=True to take each arc as an edge"
        )
    if order > MAX_ORDER:
        raise TooLarge(f"the graph has {order} vertices; the limit is {MAX_ORDER}")


def _points(positions: Iterable[Any]) -> Points:
    """They serve only for pictures, so they are dropped unless each vertex has two numbers."""
    try:
        return [(float(x), float(y)) for x, y in positions]
    except (KeyError, TypeError, ValueError, OverflowError):
        return None


def _from_items(graph: Any) -> Parts:
    """A list of edges or of sets. The items' type says which, since a pair could be either."""
    refuse_table(graph)
    # networkx's view of a graph's edges is a mapping too.
    owner = getattr(getattr(graph, "_viewer", graph), "_graph", None)
    if library_reader(owner):
        _admit_view(graph, owner)
    elif isinstance(graph, Mapping):
        raise ValueError("a dictionary is not taken for a graph; networkx.Graph(...) makes one")
    items = items_of(graph)
    if all(map(is_set, items)):
        return _from_sets(members_of(items), items)
    vertices, pairs = edges_of(items, is_ordered=not isinstance(graph, (set, frozenset)))
    _admit(len(vertices))
    places = {vertex: place for place, vertex in enumerate(vertices)}
    return vertices, [(places[a], places[b]) for a, b in pairs], None, None


def _admit_view(view: object, graph: Any) -> None:
    """A view stands for its graph only if it lists the edges, and they meet every vertex."""
    _admit(0, graph.is_directed())
    if "Edge" not in type(view).__name__:
        raise ValueError(f"expected a graph or its edges, but got a {type(view).__name__}")
    for vertex in graph:
        if graph.degree(vertex) == 0:
            raise ValueError(
                f"these edges leave out the isolated vertex {vertex!r}; "
                "pass the graph itself, or list(...) of its edges to play without that vertex"
            )


def _from_sets(vertices: list[Any], sets: Iterable[Iterable[Any]]) -> Parts:
    _admit(len(vertices))
    places = {vertex: place for place, vertex in enumerate(vertices)}
    return list(places), [], sorted(sorted(map(places.__getitem__, one)) for one in sets), None
