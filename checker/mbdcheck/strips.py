"""A strip as data: its graph at each n, its sets far from both ends, and the test of its name."""

from __future__ import annotations

import json
import re
from functools import lru_cache
from typing import Any, NamedTuple

from .cases import MAX_LONG
from .families import Family, Graph, make
from .names import LETTER_N, Name, mentions_file, unspaced
from .proofs import DOMINATOR, MAX_VERTICES, STALLER
from .reading import Rejected, as_array, as_choice, as_number, as_object, as_tagged, as_text, need
from .runs import Cells
from .statements import MARKS, Marks

MAX_LABEL = 1024
MAX_EDGES = 1 << 16
BEYOND = 3  # A name is also tested at so many n past the last with up to 256 vertices.
STRIP_LISTS = ("rows", "links", "fixed", "edges", *MARKS)


class Label(NamedTuple):
    before: str
    number: int | None
    after: str

    def plus(self, added: int) -> str:
        return self.before + ("" if self.number is None else str(self.number + added)) + self.after


class StripPoint(NamedTuple):
    kind: str  # "fixed", "left", "right" or "row".
    x: int  # The number of a fixed vertex, or the columns between it and its end.
    y: int


class Strip(NamedTuple):
    least: int  # The theorem's first n.
    columns: int
    rows: tuple[Label, ...]
    links: frozenset[tuple[int, int, int]]
    fixed: tuple[Label, ...]
    edges: frozenset[tuple[StripPoint, StripPoint]]
    marks: frozenset[tuple[str, StripPoint]]

    @property
    def reach(self) -> int:
        return max((d for _, _, d in self.links), default=0)

    def length(self, n: int) -> int:
        return self.columns + n - self.least

    def order(self, n: int) -> int:
        return len(self.fixed) + len(self.rows) * self.length(n)

    def grid(self, n: int) -> list[list[str]]:
        """The labels of each column."""
        return [[row.plus(x) for row in self.rows] for x in range(self.length(n))]

    def at(self, n: int) -> Graph:
        grid = self.grid(n)
        fixed = [label.plus(len(grid)) for label in self.fixed]

        def labels_of(point: StripPoint) -> list[str]:
            kind, x, y = point
            if kind == "fixed":
                return [fixed[x]]
            if kind == "row":
                return [column[y] for column in grid]
            return [grid[x if kind == "left" else -1 - x][y]] if x < len(grid) else []

        edges = [(a[y], b[z]) for y, z, d in self.links for a, b in zip(grid, grid[d:])]
        edges += [(a, b) for p, q in self.edges for a in labels_of(p) for b in labels_of(q)]
        marks = {(kind, a) for kind, point in self.marks for a in labels_of(point)}
        labels = fixed + [a for column in grid for a in column]
        need(len(set(labels)) == len(labels), f"two vertices have the same label at n = {n}")
        is_shared = any((STALLER, a) in marks for kind, a in marks if kind == DOMINATOR)
        need(not is_shared, f"a vertex is claimed by both players at n = {n}")
        return make(labels, ((a, b) for a, b in edges if a != b), marks)

    def generic_sets(self, total: bool) -> list[Cells]:
        """Those of the vertices of column 0, if the columns went on both ways."""
        his, hers, dominated = (
            {point.y for kind, point in self.marks if kind == wanted and point.kind == "row"}
            for wanted in MARKS
        )
        around = [set() if total else {(0, y)} for y in range(len(self.rows))]
        for y, z, d in self.links:
            if d or y != z:
                around[y].add((d, z))
                around[z].add((-d, y))
        return [
            frozenset((x, y) for x, y in cells if y not in hers)
            for row, cells in enumerate(around)
            if row not in dominated and not any(y in his for _, y in cells)
        ]


def as_label(value: Any, may_be_plain: bool) -> Label:
    if may_be_plain and isinstance(value, str):
        label = Label(as_text(value), None, "")
    else:
        before, number, after = as_array(value, 3)
        is_number = type(number) is int and -(1 << 31) <= number < 1 << 31
        need(is_number, "a label's number is not a signed 32-bit integer")
        label = Label(as_text(before), number, as_text(after))
    need(len((label.before + label.after).encode()) <= MAX_LABEL, "a strip's label is too long")
    return label


def as_strip(body: Any, least: int) -> Strip:
    as_object(body, ("columns", "rows", "links"), *STRIP_LISTS)
    lists = {key: as_array(body.get(key, [])) for key in STRIP_LISTS}
    for key in "rows", "fixed", *MARKS:
        need(len(lists[key]) <= MAX_VERTICES, f"a strip's `{key}` has more than 256 entries")
    need(len(lists["links"]) + len(lists["edges"]) <= MAX_EDGES, "too many links and edges")
    rows = tuple(as_label(row, False) for row in lists["rows"])
    fixed = tuple(as_label(label, True) for label in lists["fixed"])
    need(rows, "the strip has no row")

    def as_row(value: Any) -> int:
        need(as_number(value, 255) < len(rows), "the strip has no such row")
        return int(value)

    def as_link(value: Any) -> tuple[int, int, int]:
        y, z, d = as_array(value, 3)
        return as_row(y), as_row(z), as_number(d, 255)

    def as_point(value: Any, *kinds: str) -> StripPoint:
        if not isinstance(value, dict):
            need(as_number(value, 255) < len(fixed), "the strip has no such fixed vertex")
            return StripPoint("fixed", value, 0)
        kind, place = as_tagged(value)
        x, y = (
            (0, place) if as_choice(kind, "left", "right", *kinds) == "row" else as_array(place, 2)
        )
        return StripPoint(kind, as_number(x, 255), as_row(y))

    ends = (as_array(edge, 2) for edge in lists["edges"])
    edges = frozenset((as_point(p), as_point(q)) for p, q in ends)
    marks = frozenset((kind, as_point(point, "row")) for kind in MARKS for point in lists[kind])
    links = frozenset(map(as_link, lists["links"]))
    return Strip(least, as_number(body["columns"], 65535), rows, links, fixed, edges, marks)


def strip_in_full(body: dict[str, Any], least: int) -> tuple[str, ...]:
    """A phrase for each key of a strip that has been read. The text is ASCII."""
    more = body["columns"] - least
    lists = (key for key in STRIP_LISTS if body.get(key))
    return (
        f"columns: n{more:+}" if more else "columns: n",
        *(f"{key}: {json.dumps(body[key], separators=(',', ':'))}" for key in lists),
    )


class NameAt(Name):
    """Reads a name in which n stands for one number."""

    number_pattern = "[0-9]|n"

    def __init__(self, text: str, n: int) -> None:
        super().__init__(text)
        self.n, self.uses = n, 0

    def number(self, least: int) -> Any:
        if not self.rest.startswith(LETTER_N):
            return super().number(least)
        need(self.n >= least, "n is too small for its family")
        self.uses += 1
        return self.take(LETTER_N)

    def build(self, family: Family, arguments: list[Any]) -> Any:
        return family.graph([self.n if a == LETTER_N else a for a in arguments], MAX_LONG)


def says_nothing(name: str) -> bool:
    text = unspaced(name)
    return ":" not in text or mentions_file(re.sub("(?<![^(),])n(?![^,)])", "0", text))


def tested_sizes(strip: Strip) -> range:
    """The n at which its name is tested."""
    room = MAX_VERTICES - strip.order(strip.least)
    need(room >= 0 and strip.least <= MAX_VERTICES, "a named strip begins past 256")
    return range(strip.least, strip.least + room // len(strip.rows) + 1 + BEYOND)


@lru_cache(maxsize=64)
def confirm_strip(name: str, marks: Marks, strip: Strip) -> str:
    """That the name and the marks by label give the strip's graphs. Returns its normal spelling."""

    def number_of(match: re.Match[str]) -> str:
        need(len(match[0]) <= len("n+65535"), "a mark adds more than five digits to n")
        return str(n + int(match[1] or 0))

    for n in tested_sizes(strip):
        try:
            reader, graph = NameAt(unspaced(name), n), strip.at(n)
            named = reader.whole()
            need(reader.uses == 1, "it must have n once")
            added = {
                (kind, re.sub("n([+-][0-9]+)?", number_of, label))
                for kind, labels in zip(MARKS, marks)
                for label in labels
            }
            need(named.graph.sets is None, "it is a hypergraph")
            need(named.graph.labels == graph.labels, "its labels are not the strip's")
            need(named.graph.edges == graph.edges, "its edges are not the strip's")
            need(named.graph.marks | added == graph.marks, "its marks are not the strip's")
        except Rejected as fault:
            raise Rejected(f"the name {name[:80]!r} fails at n = {n}: {fault}") from None
    return named.name
