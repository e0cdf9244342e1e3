"""A graph as a list of edges, or a hypergraph as a list of sets.

That is the only reading. Where the list could as well be something else, it is refused.
"""

from __future__ import annotations

import reprlib
import sys
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any

#: More edges or sets than any board within the limits needs, even with repeats.
MAX_ITEMS = 200_000
#: What a table's empty cell becomes as text.
MISSING_WORDS = frozenset({"", "nan", "NaN", "NA", "<NA>", "None"})
HEADINGS = ({"source", "target"}, {"from", "to"}, {"src", "dst"}, {"node1", "node2"})
TABLES = (
    ("pandas", "DataFrame", "networkx.from_pandas_edgelist(...) or from_pandas_adjacency(...)"),
    ("scipy.sparse", "sparray", "networkx.from_scipy_sparse_array(...)"),
    ("scipy.sparse", "spmatrix", "networkx.from_scipy_sparse_array(...)"),
)

Pairs = list[tuple[Any, Any]]


def is_a(thing: object, module: str, kind: str) -> bool:
    """Nothing is imported: a library whose object is passed in has been imported already."""
    return isinstance(thing, getattr(sys.modules.get(module), kind, ()))


def refuse_table(graph: object) -> None:
    for module, kind, way in TABLES:
        if is_a(graph, module, kind):
            raise ValueError(
                f"a {type(graph).__name__} could list edges or be a matrix; say which with {way}"
            )


def items_of(graph: object) -> list[Any]:
    if not isinstance(graph, Iterable):
        raise ValueError(f"expected a graph, but got {reprlib.repr(graph)}")
    items = list(islice(graph, MAX_ITEMS + 1))
    if len(items) > MAX_ITEMS:
        raise ValueError(f"the graph has more than {MAX_ITEMS} edges or sets")
    if not items:
        raise ValueError(
            "there are no edges or sets, as in an iterator that was read before; "
            "for a graph without edges, pass networkx.empty_graph(order)"
        )
    return items


def is_set(item: Any) -> bool:
    is_sages = is_a(item, "sage.sets.set", "Set_object")
    return bool(item.is_finite()) if is_sages else isinstance(item, Set)


def members_of(sets: list[Any]) -> list[Any]:
    """A store knows a board by its vertices' places, so these must not follow a set's order, which
    differs between runs of Python."""
    members = {member for one in sets for member in one}
    _refuse_missing(members)
    return _sorted(members)


def edges_of(items: list[Any], is_ordered: bool) -> tuple[list[Any], Pairs]:
    """The vertices, and the ends of each edge."""
    pairs = [_edge(item) for item in items]
    if not is_ordered:
        pairs = _sorted(pairs)
    try:
        vertices = list(dict.fromkeys(end for pair in pairs for end in pair))
    except TypeError as cause:
        raise ValueError(f"a vertex must be hashable: {cause}") from None
    _refuse_missing(vertices)
    other = _other_than_pairs(pairs) if is_ordered else None
    if other is None and not all(isinstance(item, tuple) for item in items):
        other = _other_than_rows(pairs, vertices)
    if other is not None:
        raise ValueError(
            f"these pairs could be {other}; if they are edges, pass networkx.from_edgelist(...)"
        )
    return vertices, pairs


def is_nan(vertex: Any) -> bool:
    """Whether it is NaN, NaT or pandas.NA, none of which equals itself."""
    try:
        return bool(vertex != vertex)
    except TypeError:
        return True


def _refuse_missing(vertices: Iterable[Any]) -> None:
    for vertex in vertices:
        is_word = isinstance(vertex, str) and vertex.strip() in MISSING_WORDS
        if is_word or vertex is None or is_nan(vertex):
            raise ValueError(
                f"{vertex!r} stands for a missing value; leave it out, "
                "or pass a networkx graph, which can also have isolated vertices"
            )


def _edge(item: Any) -> tuple[Any, Any]:
    if is_a(item, "numpy", "ndarray"):
        item = item.tolist()
    if isinstance(item, (tuple, list)):
        if getattr(item, "_fields", ())[:1] == ("Index",):
            raise ValueError("these rows begin with their index; use itertuples(index=False)")
        # networkx adds an edge's data, and Sage its label. In a list, None may be an empty cell.
        has_data = len(item) == 3 and (
            isinstance(item[2], Mapping) or (item[2] is None and isinstance(item, tuple))
        )
        if len(item) == 2 or has_data:
            return item[0], item[1]
    raise ValueError(
        f"{reprlib.repr(item)} is not an edge; write all of a graph's edges as pairs such as "
        "(1, 2), or all of a hypergraph's sets as sets such as {1, 2, 3}; for a matrix or "
        "adjacency lists, use networkx.from_numpy_array(...) or networkx.from_dict_of_lists(...)"
    )


def _other_than_pairs(pairs: Pairs) -> str | None:
    """What else any list of these pairs may be meant as."""
    if any(_are_neighbours(pairs, start) for start in (0, 1)):
        return "adjacency lists, for networkx.from_dict_of_lists(dict(enumerate(...)))"
    kinds = {(isinstance(a, (tuple, Set)), isinstance(b, (tuple, Set))) for a, b in pairs}
    if kinds in ({(True, False)}, {(False, True)}) and len(dict(pairs)) == len(pairs) > 1:
        return "a dictionary's items, such as vertices with neighbours or edges with weights"
    return None


def _are_neighbours(pairs: Pairs, start: int) -> bool:
    """Whether they are the adjacency lists of another graph, with vertices counted from `start`."""
    lists = dict(enumerate(pairs, start))
    arcs = [(vertex, other) for vertex, pair in lists.items() for other in pair]
    is_graph = all(a != b and a in lists.get(b, ()) for a, b in arcs)
    return is_graph and set(map(frozenset, arcs)) != set(map(frozenset, pairs))


def _other_than_rows(rows: Pairs, cells: list[Any]) -> str | None:
    """What else a table of two columns may be meant as."""
    if len(rows) > 1 and set(cells) <= {-1, 0, 1}:
        return "the rows of an adjacency or incidence matrix, for networkx.from_numpy_array(...)"
    if any(isinstance(cell, float) and not cell.is_integer() for cell in cells):
        return "points or weights"
    if {cell for cell in cells if str(cell).startswith("-")} == {-1}:
        return "rows with -1 for a missing end"
    top, rest = {str(cell).lower() for cell in rows[0]}, [cell for row in rows[1:] for cell in row]
    is_above_numbers = not any(map(str.isdigit, top)) and all(str(cell).isdigit() for cell in rest)
    if top in HEADINGS or (rest and is_above_numbers):
        return f"a table with the heading {list(rows[0])}, which is to be left out"
    return None


def _sorted(items: Iterable[Any]) -> list[Any]:
    items = sorted(items, key=repr)
    try:
        return sorted(items)
    except TypeError:
        return items
