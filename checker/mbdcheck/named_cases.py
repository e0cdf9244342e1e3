"""Version 2's cases: is the position of each the named family's, at every n that it covers?"""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import NamedTuple

from .cases import MAX_LONG, Opening, Setting
from .families import Graph
from .named_strips import NamedStrip, Place, label_of
from .proofs import MAX_VERTICES
from .reading import Rejected, need
from .rules import each_contains_one
from .runs import Motif
from .statements import MARKS, Marks


def place_of_mark(mark: str, places: Collection[Place], n: int) -> Place:
    readings = []
    for before, after in {(before, after) for before, _, after in places}:
        middle = mark[len(before) : len(mark) - len(after)]
        match = re.fullmatch("(0|[1-9][0-9]{0,4})|n(?:-([0-9]{1,5}))?", middle)
        if match and before + middle + after == mark:
            readings.append((before, int(match[1]) if match[1] else n - int(match[2] or 0), after))
    need(len(readings) < 2, f"the mark {mark[:80]!r} fits more than one row")
    need(readings and readings[0] in places, f"the mark {mark[:80]!r} is no vertex at n = {n}")
    return readings[0]


class Member(NamedTuple):
    """The family's graph at one n."""

    graph: Graph  # With the theorem's marks.
    places: dict[str, Place]
    marked: list[Place]  # Where those are.


class NamedSetting(Setting):
    def __init__(
        self, motif: Motif, total: bool, built: int, strip: NamedStrip, marks: Marks
    ) -> None:
        super().__init__(motif, total, built)
        self.strip, self.marks = strip, marks

    def member(self, n: int, most: int) -> Member:
        try:
            graph, places = self.strip.at(n, most)
        except Rejected as fault:
            raise Rejected(f"the graph at n = {n} cannot be built: {fault}") from None
        known = set(places)
        marked = [
            (kind, place_of_mark(mark, known, n))
            for kind, marks in zip(MARKS, self.marks)
            for mark in marks
        ]
        graph = graph._replace(marks=graph.marks | {(kind, label_of(at)) for kind, at in marked})
        return Member(graph, {label_of(at): at for at in places}, [at for _, at in marked])

    def graph_at(self, n: int) -> Graph:
        return self.member(n, MAX_VERTICES).graph

    def confirm(self, opening: Opening) -> None:
        """The first instances are the family's games, and so all are."""
        first, step, labels, _, fixed, track = opening
        base, sizes = self.member(first, MAX_VERTICES), range(first, 1 << 32, step)
        w, s, size = self.motif.rows, self.motif.span, len(labels)
        places = [base.places[label] for label in labels]
        left, rows = places[track[0]][1], [places[v] for v in track[:w]]
        columns = [(a, left + x, b) for x in range(len(track) // w) for a, _, b in rows]
        need([places[v] for v in track] == columns, "the track is not the graph's columns and rows")

        last = -(-(8 * self.strip.reach + 2 * s) // step) + 1
        growth = step * len({(a, b) for a, _, b in places})
        need(size + last * growth <= MAX_LONG, "it calls for a graph of more than 4096 vertices")
        self.charge([size + e * growth for e in range(1, last + 1)])
        for n in sizes[: last + 1]:
            member, added, seam = self.member(n, MAX_LONG), n - first, left + s
            moved = {(a, x, b): (a, x + added * (x >= seam), b) for a, x, b in places}
            need([moved[at] for at in base.marked] == member.marked, "a mark moves with n")
            new = [(a, x, b) for x in range(seam, seam + added) for a, _, b in rows]
            laid = list(map(label_of, [*moved.values(), *new]))
            longer = [*track[: s * w], *range(size, len(laid)), *track[s * w :]]
            ours = fixed | {placed[2] for placed in self.motif.carried(longer)}
            theirs = set(self.start(member.graph, laid).values())
            same = each_contains_one(ours, theirs) and each_contains_one(theirs, ours)
            need(same, f"at n = {n} the instance is not the graph's game")
