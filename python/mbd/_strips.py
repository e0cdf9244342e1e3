"""A family of one's own, made of graphs."""

from __future__ import annotations

import reprlib
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from ._boards import Edges, parts_of
from ._labels import labelled

Pairs = Iterable[tuple[Hashable, Hashable]]


class Column(NamedTuple):
    """What the file of a column holds. A vertex is its label's place."""

    labels: list[str]
    edges: Edges
    links: Edges
    #: The vertices and edges that are there once, by their labels.
    fixed: list[list[str]]


class Strip:
    """n copies of the graph `column` in a row, and a `fixed` graph at their ends, for `prove`.

    The graphs are of networkx, igraph or Sage, or lists of edges. The rest are lists of pairs:

    links : (a, b) joins a in each column to b in the next.
    left, right : (x, a) joins the fixed vertex x to a in the first column, or in the last.
    ends : (a, b) joins a in the last column to b in the first. ``ends=links`` makes a ring.

    Vertex a of column i has the label ``"a.i"``, from ``"a.1"`` to ``"a.n"``.

    >>> import networkx as nx
    >>> tadpole = Strip(nx.empty_graph("a"), [("a", "a")], nx.cycle_graph(5), left=[(0, "a")])
    """

    def __init__(
        self,
        column: Any,
        links: Pairs,
        fixed: Any = None,
        *,
        left: Pairs = (),
        right: Pairs = (),
        ends: Pairs = (),
    ) -> None:
        self._rows, self._edges = _graph("column", column)
        self._fixed, self._fixed_edges = ([], []) if fixed is None else _graph("fixed", fixed)
        in_column, in_fixed = (self._rows, "the column"), (self._fixed, "the fixed graph")
        self._links = _places("links", links, in_column, in_column)
        self._left = _places("left", left, in_fixed, in_column)
        self._right = _places("right", right, in_fixed, in_column)
        self._ends = _places("ends", ends, in_column, in_column)

    def _column(self, marked: dict[Hashable, str]) -> Column:
        """The `marked` vertices keep their labels."""
        rows, fixed = labelled(self._rows, {}), labelled(self._fixed, marked)
        for label in fixed:
            if label.rpartition(".")[0] in rows:
                raise ValueError(
                    f"the fixed vertex {label} reads as a vertex of a column; rename it"
                )
        entries = [[label] for label in fixed]
        entries += ([fixed[x], fixed[y]] for x, y in self._fixed_edges)
        entries += ([fixed[x], f"{rows[a]}.1"] for x, a in self._left)
        entries += ([fixed[x], f"{rows[a]}.n"] for x, a in self._right)
        entries += ([f"{rows[a]}.n", f"{rows[b]}.1"] for a, b in self._ends)
        return Column(rows, self._edges, self._links, entries)


def _graph(name: str, graph: object) -> tuple[list[Any], Edges]:
    try:
        vertices, edges, sets, _ = parts_of(graph)
        if sets is not None:
            raise ValueError("a strip is made of graphs, and this is a hypergraph")
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    return vertices, edges


def _places(name: str, pairs: Any, *sides: tuple[list[Any], str]) -> Edges:
    def place(vertex: object, side: int) -> int:
        vertices, graph = sides[side]
        if vertex not in vertices:
            raise ValueError(f"{name}: {vertex!r} is not a vertex of {graph}")
        return vertices.index(vertex)

    listed: list[Any] = list(pairs) if isinstance(pairs, Iterable) else [None]
    if not all(isinstance(pair, (tuple, list)) and len(pair) == 2 for pair in listed):
        raise ValueError(f"{name} must be a list of pairs, not {reprlib.repr(pairs)}")
    return [(place(pair[0], 0), place(pair[1], 1)) for pair in listed]
