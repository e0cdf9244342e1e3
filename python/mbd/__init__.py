"""Exact values of the Maker-Breaker domination game, and of Maker-Breaker games on hypergraphs.

>>> import mbd, networkx as nx
>>> mbd.solve(nx.petersen_graph()).value
4

Wherever a function takes a graph, it takes any of these:

- a networkx, igraph or Sage graph;
- a list of edges, each a pair: ``[("a", "b"), ("b", "c")]``;
- a list of sets, which is a hypergraph: ``[{1, 2, 3}, {3, 4}]``;
- a name or a file, as on the command line: ``"ladder:13"``, ``"network.gml"``;
- graph6 or sparse6 as bytes: ``b"DzG"``.

Vertices come back as the objects that went in. Those of a name, a file or bytes are strings.

The functions share these keyword options, where they apply:

game : "domination", "total" or "resolving"
    Whether closed or open neighbourhoods are played for or, for each two vertices, those whose
    distances to them differ. In that game ``resolver`` and ``spoiler`` may stand for ``dominator``
    and ``staller``, as keywords and as values.
count : "dominator", "staller" or "none"
    Whose moves are minimised. With "none", only the winner is found.
bias : (int, int)
    The vertices that Dominator and Staller claim a turn.
skip : "none", "dominator", "staller" or "must"
    Who may pass. With "must", Dominator has to pass once.
dominator, staller, dominated : list of vertices
    Claimed or dominated before play. On a hypergraph, ``breaker`` and ``maker`` may stand for
    ``dominator`` and ``staller``, here and as values.
at_most : int
    Only decide whether the value is at most this.
method : "auto", "plain" or "retrograde"
    The tuned search, or one of two slow checks of it.
input_format : str, header : bool, weights : "ignore" or "nonzero"
    How to read a file that leaves a doubt.
undirected : bool
    Whether each arc of a directed graph or file is taken as an edge.
threads : int, memory : bytes or a string such as "4G"
    By default all cores, and a quarter of the memory.
time_limit, row_limit : seconds, a timedelta, or a string such as "10m"
    For the whole call, and for each game. A game that is cut short has bounds and no value.
store : path, store_size : as memory
    A folder that keeps what is proved, so that the same call later goes on from there.
progress : bool or a function of one string
    By default, a call that takes over a second shows a line in a terminal or a notebook.

Bad input raises ValueError, and a store that cannot be used raises OSError.
"""

from ._census import census, iter_census
from ._native import VERSION as _VERSION
from ._native import Rejected
from ._percolation import percolation
from ._proofs import check, prove
from ._results import Explanation, Result, Row, Table, Theorem
from ._solving import explain, solve, sweep
from ._strips import Strip

__version__: str = _VERSION
__all__ = [
    "Explanation",
    "Rejected",
    "Result",
    "Row",
    "Strip",
    "Table",
    "Theorem",
    "census",
    "check",
    "explain",
    "iter_census",
    "percolation",
    "prove",
    "solve",
    "sweep",
]
