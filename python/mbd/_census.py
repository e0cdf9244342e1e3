"""Solving, filtering and counting a stream of graphs, side by side on all cores."""

from __future__ import annotations

import os
import reprlib
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain, islice
from typing import Any, Literal, NamedTuple, Optional, Union

from . import _native
from ._boards import board_of, keyed
from ._compact import CompactRow
from ._jobs import TICK_MS, decoded, result_of, watching
from ._options import CensusOptions, First, Request, Resources, path_of, request_of, whole
from ._results import Row
from ._unpack import Unpack

#: Lines are passed on when there are so many, or after so many seconds.
PIECE_LINES, PIECE_SECONDS = 4096, 0.02
#: The bytes that must stay free. Python can raise MemoryError, but the solver would abort.
HEADROOM = 64 << 20


class Query(NamedTuple):
    condition: str | None
    show: str | None
    max_matches: int | None
    wanted: Literal["rows", "summary", "graphs"]
    #: The user's function, which chooses the graphs that the census gets.
    keeps: Callable[[Any], object] | None = None

    @property
    def is_sifted(self) -> bool:
        return self.keeps is not None


class Sent(NamedTuple):
    """A graph of the user's, as the census knows it."""

    place: int
    graph6: str
    key: Any
    vertices: list[Any]


def census(
    graphs: Any,
    first: First = "both",
    *,
    where: Union[str, Callable[[Any], object], None] = None,
    show: Union[str, Iterable[str], None] = None,
    max_matches: Optional[int] = None,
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

    `where` may also be a function. It gets each graph object, or the graph6 string of a line or of
    a file's graph, and only the graphs for which it is true are solved.

    >>> [row.graph for row in census(["A_", "BW", "Bw"], "staller", where="gmb_s == inf")]
    ['BW']
    """
    request = request_of("census", first, dict(options))
    with closing(_rows(graphs, _query(where, show, max_matches, summary), request)) as rows:
        return list(rows)


def iter_census(
    graphs: Any,
    first: First = "both",
    *,
    where: Union[str, Callable[[Any], object], None] = None,
    show: Union[str, Iterable[str], None] = None,
    max_matches: Optional[int] = None,
    **options: Unpack[CensusOptions],
) -> Generator[Row, None, None]:
    """The rows of `census`, one by one, in memory that does not grow with their number.

    The census begins when the first row is asked for. It runs a little ahead, and holds its store
    until the iterator ends, is closed or is dropped.

    >>> max(row.value for row in iter_census(["A_", "BW", "Ch"], "dominator"))
    2
    """
    request = request_of("iter_census", first, dict(options))
    return _rows(graphs, _query(where, show, max_matches, False), request)


def _query(where: Any, show: Any, max_matches: int | None, summary: bool) -> Query:
    if isinstance(show, Iterable) and not isinstance(show, str):
        show = ",".join(map(str, show)) or None
    where, keeps = (None, where) if callable(where) else (where, None)
    for name, text, other in (("where", where, ", or a function"), ("show", show, "")):
        if text is not None and not isinstance(text, str):
            raise ValueError(f"{name} must be an expression in a string{other}, not {text!r}")
    most = whole("max_matches", max_matches, 1, 2**63)
    return Query(where, show, most, "summary" if summary else "rows", keeps)


def _rows(graphs: Any, query: Query, request: Request) -> Generator[Row, None, None]:
    sent: deque[Sent] = deque()
    source: str | Iterator[bytes | None]
    if isinstance(graphs, (str, os.PathLike)):
        file = path_of("graphs", graphs) or ""
        source = _sifted(file, query.keeps, request) if query.keeps else file
    else:
        source = _lines(keyed(graphs), query, request, sent)
    models: dict[tuple[Any, ...], dict[str, Any]] = {}

    with closing(_output(source, query, request)) as output:
        for found, done in output:
            if done is None:
                yield from map(Row, decoded(found))
                continue
            for record in _restored(decoded(found), sent):
                alike = (record["order"], record["first"], record["winner"], record["value"])
                yield CompactRow(record, models.setdefault(alike, record))
            while sent and sent[0].place < done:
                sent.popleft()


def _output(
    source: str | Iterator[bytes | None], query: Query, request: Request
) -> Generator[tuple[bytes, int | None], None, None]:
    """What a census of a file or of lines prints, in pieces, each with the number of graphs that
    are done. The last piece is the summary, and has no number."""
    file, lines = (source, iter(())) if isinstance(source, str) else (None, source)
    job, feed = _native.census(file, query, request.question, request.resources)
    with watching(job, request.progress) as display, closing(feed):
        feeding, has_ended = _feeding(feed, lines), False
        while not has_ended:
            bytes(HEADROOM)
            has_ended = job.wait(0)
            yield feed.collect(0 if has_ended else next(feeding, TICK_MS))
            display.update(job)
    yield result_of(job), None


def _sifted(
    source: str | Iterator[bytes | None], keeps: Callable[[Any], object], request: Request
) -> Iterator[bytes | None]:
    """Each graph in graph6 if `keeps` is true of that string. `None` marks that time has passed.

    A census that solves nothing reads them, since a line may be a comment or build on another.
    """
    reading = request._replace(resources=Resources(threads=1, memory=16 << 20), progress=False)
    with closing(_output(source, Query(None, None, None, "graphs"), reading)) as output:
        for found, _ in output:
            yield from (line if keeps(line.decode()) else None for line in found.splitlines())
            yield None


def _lines(
    graphs: Iterable[tuple[Any, Any]], query: Query, request: Request, sent: deque[Sent]
) -> Iterator[bytes | None]:
    """Each graph as a line, or `None` if left out. Objects that get rows are noted in `sent`."""
    rest = iter(graphs)
    head = list(islice(rest, 1))
    is_text = all(isinstance(graph, (str, bytes)) for _, graph in head)

    def alike() -> Iterator[tuple[Any, Any]]:
        for key, graph in chain(head, rest):
            if is_text != isinstance(graph, (str, bytes)):
                raise ValueError(f"a census takes lines or graphs, not both: {reprlib.repr(graph)}")
            yield key, graph

    if is_text:
        lines = ((line.encode() if isinstance(line, str) else line).rstrip() for _, line in alike())
        yield from _sifted(lines, query.keeps, request) if query.keeps else lines
        return
    kept, marks, reading = 0, request.marks, request.question.reading
    for place, (key, graph) in enumerate(alike()):
        if query.keeps and not query.keeps(graph):
            yield None
            continue
        source, vertices = board_of(graph, marks, reading, f"graph#{place}")
        if vertices is None:
            raise ValueError(f"a census takes one file, but {graph} is among several")
        line = _native.graph6(source)
        if query.wanted == "rows":
            sent.append(Sent(kept, line.decode(), key, list(vertices.values())))
        kept += 1
        yield line


def _feeding(feed: _native.Feed, lines: Iterable[bytes | None]) -> Iterator[int]:
    """Passes on the lines. It pauses often, and gives the milliseconds that are worth waiting."""
    for piece in _pieces(lines):
        while not feed.offer(piece):
            yield 5
        yield 0
    feed.close()


def _pieces(lines: Iterable[bytes | None]) -> Iterator[bytes]:
    piece, due = [], 0.0
    for line in lines:
        if line is not None:
            piece.append(line)
        if len(piece) == PIECE_LINES or time.monotonic() >= due:
            yield b"\n".join([*piece, b""])
            piece, due = [], time.monotonic() + PIECE_SECONDS
    yield b"\n".join([*piece, b""])


def _restored(records: Iterable[dict[str, Any]], sent: deque[Sent]) -> Iterator[dict[str, Any]]:
    """Puts the user's keys and vertices in the records of some whole graphs.

    Rows keep the input's order, so a graph's rows belong to the next one sent that is equal.
    """
    graph, name, firsts = None, "", set[str]()
    for record in records:
        if record["graph"] != name or record["first"] in firsts:
            name, firsts = record["graph"], set()
            while sent and (graph := sent.popleft()).graph6 != name:
                pass
        firsts.add(record["first"])
        record["graph"] = name
        if record["best_move"]:
            move = [int(label) for label in record["best_move"]]
            record["best_move"] = move if graph is None else [graph.vertices[at] for at in move]
        yield record if graph is None else {"key": graph.key, **record}
