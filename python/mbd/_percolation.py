"""The values of the percolation game."""

from __future__ import annotations

import json
import warnings
from typing import Literal, Optional, Union

from . import _native
from ._jobs import finish
from ._options import PercolationOptions, request_of, whole
from ._results import Row
from ._unpack import Unpack

Numbers = Union[int, range, str]
GAMES = ("percolation", "limited", "box-limited")


def percolation(
    bias: Union[tuple[Numbers, Numbers], str],
    boost: Numbers = 0,
    *,
    game: Literal["percolation", "limited", "box-limited"] = "percolation",
    max_rounds: Optional[int] = None,
    verify: bool = False,
    **options: Unpack[PercolationOptions],
) -> list[Row]:
    """The round in which Breaker wins the percolation game, as a row for each bias and boost.

    `bias` is the edges that Maker and Breaker claim a round, and `boost` is Maker's extra edges in
    the first. Each number may be a ``range``, or a string such as ``"4..6"``. A game that Maker
    survives for `max_rounds` has a ``lower`` bound and no value. With `verify`, every row gets a
    checked certificate, and ``certificate=path`` writes that of a single game.

    >>> [(row.bias, row.value) for row in percolation((1, range(5, 7)))]
    [('1:6', 1), ('1:5', 2)]
    """
    _, resources, _, progress = request_of("percolation", "both", dict(options))
    if game not in GAMES:
        raise ValueError(f"game must be {' or '.join(map(repr, GAMES))}, not {game!r}")
    if not isinstance(bias, str):
        if not isinstance(bias, (tuple, list)) or len(bias) != 2:
            raise ValueError(f"bias must be Maker's and Breaker's, such as (1, 2), not {bias!r}")
        bias = ":".join(_written("bias", one) for one in bias)
    request = {
        "bias": bias,
        "boost": _written("boost", boost),
        "game": game,
        "max_rounds": whole("max_rounds", max_rounds, 1, _native.MAX_ROUNDS) or _native.MAX_ROUNDS,
        "verify": bool(verify),
    }
    stopped, *rows = finish(_native.percolation(json.dumps(request), resources), progress)
    if stopped:
        warnings.warn("a limit left a game unfinished", RuntimeWarning, stacklevel=2)
    return list(map(Row, rows))


def _written(name: str, numbers: Numbers) -> str:
    """As on the command line, whose reader refuses what is no number."""
    if not isinstance(numbers, range):
        return str(numbers)
    if not numbers:
        raise ValueError(f"{name} is the empty {numbers!r}")
    first, last = sorted((numbers[0], numbers[-1]))
    return f"{first}..{last}..{abs(numbers.step)}"
