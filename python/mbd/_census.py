"""Solving, filtering and counting a stream of graphs, side by side on all cores."""

from __future__ import annotations

import os
import reprlib
import time
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._boards import board_of, keyed
from ._jobs import finish
from ._options import CensusOptions, First, Marks, path_of, request_of, whole
from ._results import Row

if TYPE_CHECKING:
    from typing_extensions import Unpack

#: Lines are passed on when there are so many, or after so many seconds.
PIECE_LINES, PIECE_SECONDS = 4096, 0.02


class Query(NamedTuple):
    condition: str | None
    show: str | None
    max_matches: int | None
    summary: bool


class Sent(NamedTuple):
    """A graph of the user's, as the census knows it."""

    graph6: str
    key: Any
    vertices: list[Any]


def census(
    graphs: Any,
    first: First = "both",
    *,
    where: str | None = None,
    show: str | Iterable[str] | None = None,
    max_matches: int | None = None,
    summary: bool = False,
    **options: Unpack[CensusOptions],
) -> list[Row]:
    """A row for each first player and each of the `graphs` that satisfies `where`, in their order.

    `graphs` is a file's path, an iterable of graph6 lines, or an iterable or dictionary of graphs.
    A row's ``graph`` is in graph6. Rows of graph objects also have their ``key``, as in a sweep,
    and the others number their vertices from 0.

    `where` and `show` are expressions of the command line, such as ``"gmb > gamma + 1"``. Each one
    in `show` adds a field. With `summary`, a row counts the graphs that share an order and values.
    With ``certificate=path``, the matches' values are proved there.

    >>> [row.graph for row in census(["A_", "BW", "Bw"], "staller", where="gmb_s == inf")]
    ['BW']
    """
    question, resources, marks, progress = request_of("census", first, dict(options))
    if isinstance(show, Iterable) and not isinstance(show, str):
        show = ",".join(map(str, show)) or None
    for name, text in (("where", where), ("show", show)):
        if text is not None and not isinstance(text, str):
            raise ValueError(f"{name} must be an expression in a string, not {text!r}")
    query = Query(where, show, whole("max_matches", max_matches, 1, 2**63), bool(summary))
    file = path_of("graphs", graphs) if isinstance(graphs, (str, os.PathLike)) else None
    sent: list[Sent] = []
    lines = () if file else _lines(keyed(graphs), marks, None if summary else sent)

    job, feed = _native.census(file, query, question, resources)
    try:
        records = finish(job, progress, _feeding(job, feed, lines))
    finally:
        feed.close()
    if summary:
        return [Row(record) for record in records]
    return list(_restored(records, sent) if sent else map(_numbered, records))


def _lines(
    graphs: Iterable[tuple[Any, Any]], marks: Marks, sent: list[Sent] | None
) -> Iterator[bytes]:
    """Each graph in graph6. Those that were objects are noted in `sent`."""
    is_text = None
    for place, (key, graph) in enumerate(graphs):
        if is_text is None:
            is_text = isinstance(graph, (str, bytes))
        if is_text != isinstance(graph, (str, bytes)):
            raise ValueError(f"a census takes lines or graphs, not both: {reprlib.repr(graph)}")
        if is_text:
            yield (graph.encode() if isinstance(graph, str) else graph).rstrip()
            continue
        source, vertices = board_of(graph, marks, f"graph#{place}")
        if vertices is None:
            raise ValueError(f"a census takes one file, but {graph} is among several")
        line = _native.graph6(source)
        if sent is not None:
            sent.append(Sent(line.decode(), key, list(vertices.values())))
        yield line


def _feeding(job: _native.Job, feed: _native.Feed, lines: Iterable[bytes]) -> Iterator[None]:
    """Passes on the lines, and pauses often, so that the job can be looked at."""
    for piece in _pieces(lines):
        while not feed.offer(piece):
            job.wait(5)
            yield None
        yield None
    feed.close()


def _pieces(lines: Iterable[bytes]) -> Iterator[bytes]:
    piece, due = [], 0.0
    for line in lines:
        piece.append(line)
        if len(piece) == PIECE_LINES or time.monotonic() >= due:
            yield b"\n".join([*piece, b""])
            piece, due = [], time.monotonic() + PIECE_SECONDS
    yield b"\n".join([*piece, b""])


def _numbered(record: dict[str, Any]) -> Row:
    if record["best_move"]:
        record["best_move"] = [int(label) for label in record["best_move"]]
    return Row(record)


def _restored(records: Iterable[dict[str, Any]], sent: list[Sent]) -> Iterator[Row]:
    """Rows keep the input's order, so a graph's rows belong to the next one sent that is equal."""
    rest, graph, firsts = iter(sent), Sent("", None, []), set[str]()
    for record in records:
        if record["graph"] != graph.graph6 or record["first"] in firsts:
            graph, firsts = next(one for one in rest if one.graph6 == record["graph"]), set()
        firsts.add(record["first"])
        if record["best_move"]:
            record["best_move"] = [graph.vertices[int(label)] for label in record["best_move"]]
        yield Row({"key": graph.key}, **record)
