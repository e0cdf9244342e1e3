"""The keyword options: their types, and checking them."""

from __future__ import annotations

import math
import operator
import os
from collections.abc import Callable, Hashable, Iterable
from datetime import timedelta
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypedDict, Union

from . import _native
from ._labels import labelled

Player = Literal["dominator", "staller", "breaker", "maker", "resolver", "spoiler"]
First = Literal[Player, "both"]
Game = Literal["domination", "total", "resolving"]
Count = Literal[Player, "none"]
Skip = Literal[Player, "none", "must"]
Bias = Union[tuple[int, int], str]
Path = Union[str, os.PathLike[str]]
Time = Union[float, timedelta, str, None]
Size = Union[int, str, None]
Progress = Union[bool, Callable[[str], object], None]

HYPERGRAPH_WORDS = {"breaker": "dominator", "maker": "staller"}
RESOLVING_WORDS = {"resolver": "dominator", "spoiler": "staller"}
OTHER_WORDS = HYPERGRAPH_WORDS | RESOLVING_WORDS
MAX_THREADS = 1024
MAX_MICROSECONDS = 2**62


class Machine(TypedDict, total=False):
    threads: int | None
    memory: Size
    time_limit: Time
    progress: Progress


class Input(TypedDict, total=False):
    input_format: str | None
    header: bool | None
    weights: Literal["ignore", "nonzero"] | None
    undirected: bool


class Search(Machine, Input, total=False):
    method: Literal["auto", "plain", "retrograde"]
    row_limit: Time
    store: Path | None
    store_size: Size


class Start(TypedDict, total=False):
    dominator: Iterable[Hashable]
    staller: Iterable[Hashable]
    dominated: Iterable[Hashable]
    breaker: Iterable[Hashable]
    maker: Iterable[Hashable]
    resolver: Iterable[Hashable]
    spoiler: Iterable[Hashable]


class Rules(TypedDict, total=False):
    game: Game
    count: Count
    bias: Bias
    skip: Skip


class ExplainOptions(Rules, Start, Search, total=False):
    pass


class SolveOptions(ExplainOptions, total=False):
    at_most: int | None
    certificate: Path | None


class SweepOptions(Start, Search, total=False):
    game: Game | list[Game]
    count: Count | list[Count]
    bias: Bias | list[Bias]
    skip: Skip | list[Skip]
    at_most: int | None


class CensusOptions(Rules, Search, total=False):
    certificate: Path | None


class ProveOptions(Rules, Start, Machine, Input, total=False):
    certificate: Path | None
    store: Path | None
    store_size: Size


class PercolationOptions(Machine, total=False):
    row_limit: Time
    certificate: Path | None
    store: Path | None
    store_size: Size


TAKEN = {
    "percolation": frozenset(PercolationOptions.__annotations__),
    "solve": frozenset(SolveOptions.__annotations__),
    "explain": frozenset(ExplainOptions.__annotations__),
    "sweep": frozenset(SweepOptions.__annotations__),
    "census": frozenset(CensusOptions.__annotations__),
    "iter_census": frozenset(CensusOptions.__annotations__),
    "prove": frozenset(ProveOptions.__annotations__),
}


class Reading(NamedTuple):
    """What the user says where a file leaves a doubt."""

    format: str | None = None
    header: bool | None = None
    weights: str | None = None
    undirected: bool = False


class Question(NamedTuple):
    firsts: list[str]
    games: list[str]
    counts: list[str]
    biases: list[tuple[int, int]]
    skips: list[str]
    method: str
    at_most: int | None
    says_maker: bool
    dominator: list[str]
    staller: list[str]
    dominated: list[str]
    reading: Reading


class Resources(NamedTuple):
    """Times are in microseconds."""

    threads: int | None = None
    memory: int | None = None
    time_limit: int | None = None
    row_limit: int | None = None
    store: str | None = None
    store_size: int | None = None
    certificate: str | None = None

    def keeps_files(self) -> bool:
        return self.store is not None or self.certificate is not None


class Marks(NamedTuple):
    """The vertices that the options name. Each has one label in all the graphs of a call."""

    labels: dict[Hashable, str]
    #: The lists of them that were written as something that could be a vertex too.
    tuples: list[Hashable]

    def check(self, vertices: list[Any], graph: str) -> None:
        known = set(vertices)
        for one in self.tuples:
            if one in known:
                raise ValueError(f"{one!r} is one vertex of {graph}; put it in a list: [{one!r}]")
        for vertex in self.labels:
            if vertex not in known:
                raise ValueError(f"{vertex!r} is not a vertex of {graph}")


class Request(NamedTuple):
    question: Question
    resources: Resources
    marks: Marks
    progress: Progress


def request_of(function: str, first: object, options: dict[str, Any]) -> Request:
    """Checks the options of a call of `function`."""
    if not options and isinstance(first, str):
        return _ordinary(function, first)
    return _checked(function, first, options)


@lru_cache
def _ordinary(function: str, first: str) -> Request:
    return _checked(function, first, {})


def _checked(function: str, first: object, options: dict[str, Any]) -> Request:
    for name in options.keys() - TAKEN[function]:
        raise TypeError(f"{function}() got an unexpected keyword argument {name!r}")
    get, others = options.get, [name for name in OTHER_WORDS if name in options]

    def word(name: str, value: object, *known: str) -> str:
        if isinstance(value, str) and OTHER_WORDS.get(value, value) in known:
            if value in OTHER_WORDS:
                others.append(value)
            return OTHER_WORDS.get(value, value)
        raise ValueError(f"{name} must be {' or '.join(map(repr, known))}, not {value!r}")

    def words(name: str, *known: str) -> list[str]:
        value = get(name, known[0])
        is_list = function == "sweep" and isinstance(value, (list, tuple)) and len(value) > 0
        return [word(name, one, *known) for one in (value if is_list else [value])]

    players = ("dominator", "staller")
    both = () if function in ("solve", "explain") else ("both",)
    first = word("first", first, *players, *both)
    marks, (his, hers, dominated) = _marks(options)
    question = Question(
        firsts=list(players) if first == "both" else [first],
        games=words("game", "domination", "total", "resolving"),
        counts=words("count", *players, "none"),
        biases=_biases(get("bias", (1, 1)), takes_list=function == "sweep"),
        skips=words("skip", "none", *players, "must"),
        method=word("method", get("method", "auto"), "auto", "plain", "retrograde"),
        at_most=whole("at_most", get("at_most"), 0, 2**32 - 1),
        says_maker=any(one in HYPERGRAPH_WORDS for one in others),
        dominator=his,
        staller=hers,
        dominated=dominated,
        reading=_reading(options),
    )
    if "resolving" not in question.games and any(one in RESOLVING_WORDS for one in others):
        raise ValueError('resolver and spoiler are for game="resolving"')
    resources = Resources(
        threads=whole("threads", get("threads"), 1, MAX_THREADS),
        memory=_size("memory", get("memory")),
        time_limit=_time("time_limit", get("time_limit")),
        row_limit=_time("row_limit", get("row_limit")),
        store=path_of("store", get("store")),
        store_size=_size("store_size", get("store_size")),
        certificate=path_of("certificate", get("certificate")),
    )
    if resources.store is None and resources.store_size is not None:
        raise ValueError("store_size needs a store")
    progress = get("progress")
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise ValueError(f"progress must be True, False or a function, not {progress!r}")
    return Request(question, resources, marks, progress)


def _reading(options: dict[str, Any]) -> Reading:
    format, header, weights, undirected = map(options.get, Input.__annotations__)
    if not (format is None or isinstance(format, str)):
        raise ValueError(f'input_format must be a name such as "edgelist", not {format!r}')
    if weights not in (None, "ignore", "nonzero"):
        raise ValueError(f"weights must be 'ignore' or 'nonzero', not {weights!r}")
    for name, flag in (("header", header), ("undirected", undirected)):
        if not (flag is None or isinstance(flag, bool)):
            raise ValueError(f"{name} must be True or False, not {flag!r}")
    return Reading(format, header, weights, bool(undirected))


def _marks(options: dict[str, Any]) -> tuple[Marks, list[list[str]]]:
    """The marked vertices, and the labels of Dominator's, Staller's and the dominated ones."""
    lists: dict[str, list[Hashable]] = {"dominator": [], "staller": [], "dominated": []}
    tuples: list[Hashable] = []
    for name in Start.__annotations__:
        if (value := options.get(name)) is None:
            continue
        is_one = isinstance(value, (str, bytes)) or not isinstance(value, Iterable)
        try:
            lists[OTHER_WORDS.get(name, name)].extend([value] if is_one else value)
        except TypeError as cause:
            raise ValueError(f"{name} must be a list of vertices: {cause}") from None
        if not is_one and isinstance(value, Hashable):
            tuples.append(value)
    try:
        vertices = dict.fromkeys(vertex for some in lists.values() for vertex in some)
    except TypeError as cause:
        raise ValueError(f"a vertex must be hashable: {cause}") from None
    labels = dict(zip(vertices, labelled(vertices, {})))
    return Marks(labels, tuples), [[labels[vertex] for vertex in some] for some in lists.values()]


def _biases(value: Any, takes_list: bool) -> list[tuple[int, int]]:
    is_list = takes_list and isinstance(value, (list, tuple)) and len(value) > 0
    if is_list and isinstance(value[0], (list, tuple, str)):
        return [bias for one in value for bias in _ranges(one)]
    return _ranges(value) if takes_list else [_bias(value)]


def _ranges(value: Any) -> list[tuple[int, int]]:
    if not (isinstance(value, str) and ".." in value):
        return [_bias(value)]
    biases = _native.biases(value)
    if biases is None:
        raise ValueError(f'bias must have ranges within 1..255, as in "1..3:1..3", not {value!r}')
    return biases


def _bias(value: Any) -> tuple[int, int]:
    try:
        is_text = isinstance(value, str)
        his, hers = map(int, value.split(":")) if is_text else map(operator.index, value)
    except (TypeError, ValueError):
        his = hers = 0
    if not (1 <= his <= 255 and 1 <= hers <= 255):
        raise ValueError(f"bias must be two numbers from 1 to 255, such as (2, 1), not {value!r}")
    return his, hers


def whole(name: str, value: Any, least: int, most: int) -> int | None:
    if value is None:
        return None
    if not hasattr(value, "__index__") or not least <= operator.index(value) <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}, not {value!r}")
    return operator.index(value)


def _size(name: str, value: Any) -> int | None:
    if value is None:
        return None
    size = _native.size(str(value))
    if not size:
        raise ValueError(f'{name} must be a number of bytes or a size such as "4G", not {value!r}')
    return size


def _time(name: str, value: Any) -> int | None:
    if value is None:
        return None
    if isinstance(value, str):
        seconds = _native.seconds(value)
    elif isinstance(value, timedelta):
        seconds = value.total_seconds()
    else:
        try:
            seconds = float(value)
        except (TypeError, ValueError, OverflowError):
            seconds = None
    if seconds is None or math.isnan(seconds) or seconds < 0:
        raise ValueError(f'{name} must be seconds from 0, or a time such as "10m", not {value!r}')
    return int(min(seconds * 1e6, MAX_MICROSECONDS))


def path_of(name: str, value: object) -> str | None:
    if value is None:
        return None
    if not isinstance(value, (str, bytes, os.PathLike)) or not os.fspath(value):
        raise ValueError(f"{name} must be a path, not {value!r}")
    return os.path.expanduser(os.fsdecode(value))
