"""One game, the value of its moves, and a table of many."""

from __future__ import annotations

import time
import warnings
from collections.abc import Iterable, Iterator, Sized
from typing import Any, Optional, Union

from . import _native
from ._boards import Board, TooLarge, board_of, keyed, named
from ._jobs import finish
from ._options import (
    ExplainOptions,
    First,
    Path,
    Player,
    SolveOptions,
    SweepOptions,
    path_of,
    request_of,
    whole,
)
from ._results import Explanation, Result, Row, Table
from ._unpack import Unpack

#: An iterator's graphs are solved once there are so many, or after so many seconds of reading.
MAX_BATCH, BATCH_SECONDS = 4096, 0.25
#: How many case distinctions of the reasons may lie within one another.
DEPTH = 2

Batch = list[tuple[Any, Board]]


def solve(
    graph: Any,
    first: Player = "dominator",
    *,
    lean: Optional[Path] = None,
    **options: Unpack[SolveOptions],
) -> Result:
    """The value of the game that `first` starts, with a best first move.

    ``help(mbd)`` lists the kinds of graph and the options. With ``certificate=path``, a proof of
    the value is checked and written there. `lean` is a folder for a project in which
    ``lake build`` proves it.

    >>> result = solve([("a", "b"), ("b", "c")])
    >>> result.value, result.winner, result.best_move
    (1, 'dominator', ['b'])
    >>> solve("ladder:5", "staller", game="total", staller=["u1", "v2"]).value
    inf
    """
    question, resources, marks, progress = request_of("solve", first, dict(options))
    board = board_of(graph, marks, question.reading)
    project = path_of("lean", lean)
    keeps_files = resources.keeps_files() or project is not None
    row = None if keeps_files else _native.quick(board.source, question)
    if row is None:
        job = _native.sweep([board.source], question, resources, False, False, project, [])
        head, row = finish(job, progress)
        if board.vertices is None:
            frozen, points = head["kept"]["frozen"], head["kept"]["points"]
            source = board.source._replace(frozen=frozen, points=points and [*map(tuple, points)])
            board = board._replace(source=source)
        if resources.certificate is not None and row["verified"] != "certificate":
            message = f"a limit came first, so this call proved nothing in {resources.certificate}"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
    result = Result(board.restore(row))
    result._asked = (board, question)
    return result


def explain(
    graph: Any,
    first: Player = "dominator",
    *,
    why: bool = False,
    depth: Optional[int] = None,
    **options: Unpack[ExplainOptions],
) -> Explanation:
    """The value of every opening in the game that `first` starts, and a line of best play.

    ``help(mbd)`` lists the kinds of graph and the options. With `why`, the result has each player's
    strategy as ``why`` and ``reasons``, and its picture shows them. At most `depth` case
    distinctions, by default 2, lie within one another, and what lies deeper is only claimed.

    >>> explain([("a", "b"), ("b", "c")]).values
    {'a': 2, 'b': 1, 'c': 2}
    """
    question, resources, marks, progress = request_of("explain", first, dict(options))
    board = board_of(graph, marks, question.reading)
    if depth is not None and not why:
        raise ValueError("depth needs why=True")
    depth = whole("depth", DEPTH if depth is None else depth, 0, 255) if why else None
    job = _native.explain(board.source, question, resources, None, depth)
    (record,) = finish(job, progress)
    if record["moves"] is None:
        warnings.warn("there are too many openings to value each", RuntimeWarning, stacklevel=2)
    return Explanation(record, board, is_biased=question.biases != [(1, 1)])


def sweep(
    graphs: Any,
    first: First = "both",
    *,
    verify: bool = False,
    show: Union[str, Iterable[str], None] = None,
    **options: Unpack[SweepOptions],
) -> Table:
    """A row for each of the `graphs`, each set of rules and each first player.

    `graphs` is an iterable or a dictionary of graphs. A name may have ranges, as in
    ``"ladder:1..24"``. A row's ``key`` is its graph's key, or its place from 0. ``game``,
    ``count``, ``bias`` and ``skip`` may be lists, and every combination is run. A bias may have
    ranges, as in ``"1..3:1..3"``. With ``show="dominator_bias(1),staller_bias_s(2)"``, a graph's
    row has these bias thresholds in place of a value. The result is a list, whose ``formulas`` are
    those that fit the values.

    With ``store=folder``, all that is proved outlasts Ctrl-C, a limit or a crash, and the same
    call goes on from there. With `verify`, every row gets a checked certificate in the store.

    >>> [row.value for row in sweep("ladder:3..6", "dominator")]
    [3, 4, 4, 5]
    """
    question, resources, marks, progress = request_of("sweep", first, dict(options))
    words = show.split(",") if isinstance(show, str) else list(show or ())
    rows = Table()
    began, limit, stopped = time.monotonic(), resources.time_limit, False
    graphs = keyed(graphs)
    # Each graph is read as it comes, since a generator may go on to change it.
    reading = question.reading
    boards = ((key, board_of(graph, marks, reading, name)) for name, key, graph in named(graphs))
    try:
        # A collection is checked whole before any search.
        for batch in [list(boards)] if isinstance(graphs, Sized) and graphs else _batches(boards):
            if limit is not None:
                left = max(limit - int((time.monotonic() - began) * 1e6), 0)
                resources, stopped = resources._replace(time_limit=left), left == 0 and bool(rows)
            if stopped:
                break
            sources = [board.source for _, board in batch]
            job = _native.sweep(sources, question, resources, True, bool(verify), None, words)
            head, *found = finish(job, progress)
            rows += _in_order(found, zip(batch, head["names"]))
            rows._solved += head["solved"]
            if stopped := head["stopped"]:
                break
    except TooLarge as error:
        # With a time limit, an iterator may be like an open range, which also ends here.
        if limit is None or not rows:
            raise
        warnings.warn(f"the sweep stopped at {error}", RuntimeWarning, stacklevel=2)
    if stopped:
        warnings.warn("a limit stopped the sweep with work left", RuntimeWarning, stacklevel=2)
    return rows


def _batches(boards: Iterable[tuple[Any, Board]]) -> Iterator[Batch]:
    """Ever more boards at a time, since an iterator may have no end.

    A fault comes after all that went before it. A file is solved before the iterator goes on, which
    may write it again.
    """
    batch: Batch = []
    size, due = 1, 0.0
    try:
        for key, board in boards:
            is_alone = not _native.can_wait(board.source)
            if is_alone and batch:
                yield batch
                batch = []
            batch.append((key, board))
            if is_alone or len(batch) == size or time.monotonic() >= due:
                yield batch
                batch, size, due = [], min(2 * size, MAX_BATCH), time.monotonic() + BATCH_SECONDS
    except Exception:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def _in_order(
    found: list[dict[str, Any]], asked: Iterable[tuple[tuple[Any, Board], list[str]]]
) -> Iterator[Row]:
    """The solver does a name once, however often it is asked for."""
    by_name: dict[str, list[dict[str, Any]]] = {}
    for row in found:
        by_name.setdefault(row["graph"], []).append(row)
    for (key, board), names in asked:
        for name in names:
            for row in by_name.get(name, []):
                yield Row({"key": key}, **board.restore(dict(row)))
