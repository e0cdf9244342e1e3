"""What the functions return."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

from . import _native
from ._boards import Board
from ._jobs import decoded, finish
from ._options import Question, Resources

#: What a result's picture may spend on the values of the moves.
PICTURE = Resources(time_limit=3_000_000)
#: The fields of a step of the reasons that hold vertices, in lists of some depth.
STEP_VERTICES = ("move", "vertices", "groups", "symmetric", "symmetries", "inferior")


class Row(dict[str, Any]):
    """A dictionary whose fields are attributes too. ``pandas.DataFrame(rows)`` makes a table.

    The fields are those of the command line's JSON, with ``math.inf`` for ``"inf"``.
    """

    #: The counted player's moves: an int, ``math.inf`` if that player loses, or None if a limit
    #: came first or nobody's moves are counted.
    value: float | None
    #: Proven bounds on the value, or None where there is none.
    lower: float | None
    upper: float | None
    #: "dominator", "staller", or None while unknown.
    winner: str | None
    #: The vertices of an optimal first turn: empty for a pass, None if none is known or left.
    best_move: list[Any] | None

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"the row has no field {name!r}") from None

    def __dir__(self) -> Iterable[str]:
        return [*super().__dir__(), *filter(str.isidentifier, self)]


class Result(Row):
    """The row of one game. In Jupyter it shows the board with the value of each opening."""

    _asked: tuple[Board, Question]

    def __repr__(self) -> str:
        bounds = () if self.status == "solved" else ("lower", "upper")
        shown = ("graph", "first", "value", *bounds, "winner", "best_move")
        return f"Result({', '.join(f'{field}={self[field]!r}' for field in shown)})"

    def _repr_svg_(self) -> str:
        board, question = self._asked
        lower, upper = self.lower, self.upper
        if self["count"] == "none":
            lower = math.inf if self.winner == "staller" else 0
            upper = 0 if self.winner == "dominator" else None
        best = self.best_move
        if best is not None and board.vertices is not None:
            labels = {vertex: label for label, vertex in board.vertices.items()}
            best = [labels[vertex] for vertex in best]
        known = (_finite(lower), _finite(upper), best)
        job = _native.explain(board.source, question._replace(method="auto"), PICTURE, known, None)
        return str(next(finish(job, progress=False))["svg"])


def _finite(bound: float | None) -> int | None:
    return None if bound is None or bound == math.inf else int(bound)


class Table(list[Row]):
    """The rows of a sweep, as a list."""

    _solved = ""

    @property
    def formulas(self) -> list[Row]:
        """A row for each run of values that one formula fits, among all that the sweep solved.

        In the ``series``, the ``formula`` holds for n = ``from``, ``from`` + ``step``, ... up to
        ``to``. It is read off the values, and says nothing of other n.
        """
        return list(map(Row, decoded(_native.formulas(self._solved))))


class Explanation:
    """The value of every opening, and a line of best play. In Jupyter it shows itself."""

    def __init__(self, record: dict[str, Any], board: Board, is_biased: bool) -> None:
        outcome = Row(record["outcome"])
        #: As in a row.
        self.value: float | None = outcome.value
        self.lower: float | None = outcome.lower
        self.upper: float | None = outcome.upper
        self.winner: str | None = outcome.winner
        #: A row for each opening: ``move`` (a list of vertices), ``optimal``, and the ``status``,
        #: ``winner``, ``value``, ``lower`` and ``upper`` of the whole game that begins with it.
        self.moves: list[Row] = [
            Row({"move": board.own(fields.pop("move"))}, **fields)
            for fields in record["moves"] or []
        ]
        #: The same values by vertex or, under a bias, by tuple of vertices. A pass is ``None``.
        self.values: dict[Any, float | None] = {
            _key(row.move, is_biased): row.value for row in self.moves
        }
        #: Best play to the end: each turn's player and vertices.
        self.line: list[tuple[str, list[Any]]] = [
            (player, board.own(turn)) for player, turn in record["line"]
        ]
        #: With ``why=True``, a row for each player who has something to show: ``player``,
        #: ``statement``, ``complete``, the paragraphs as ``text``, and the steps as ``argument``.
        self.reasons: list[Row] = [Row(_restored(one, board)) for one in record["reasons"]]
        #: The same in words, with the rules that they use.
        self.why: str = record["why"]
        #: The picture, as an SVG file and as TikZ.
        self.svg: str = record["svg"]
        self.tikz: str = record["tikz"]
        self._headline: str = record["headline"]

    def __repr__(self) -> str:
        return f"<Explanation of {self._headline}>"

    def _repr_svg_(self) -> str:
        return self.svg


def _restored(part: Any, board: Board, has_vertices: bool = False) -> Any:
    """A part of the reasons, with the user's vertices for their labels."""
    if isinstance(part, dict):
        return {name: _restored(one, board, name in STEP_VERTICES) for name, one in part.items()}
    if isinstance(part, list):
        return [_restored(one, board, has_vertices) for one in part]
    return board.own([part])[0] if has_vertices else part


def _key(move: list[Any], is_biased: bool) -> Any:
    if not move:
        return None
    return tuple(move) if is_biased else move[0]


class Theorem(list[Row]):
    """A family's values for every n. It prints as its statement, and is a list of pieces.

    A piece is about n = ``from`` + k * ``step``, for k = 0, 1, ... up to n = ``to``. The value lies
    between ``lower`` + k * ``lower_rise`` and ``upper`` + k * ``upper_rise``. Its ``status`` is
    "proved", "bounded" or "conjectured". Those fields tell of linear bounds alone: where a value
    with a logarithm is proved, the piece is "bounded" and has that value as its ``formula``.
    """

    _statement = ""

    @property
    def proved(self) -> bool:
        """Whether the value is proved for every n."""
        return all(piece.status == "proved" or "formula" in piece for piece in self)

    def __repr__(self) -> str:
        return self._statement
