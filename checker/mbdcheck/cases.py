"""A theorem's cases: is the position of each the family's, at every n that it covers?"""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from .families import Graph
from .proofs import MAX_VERTICES, as_list
from .reading import Rejected, as_array, as_number, as_object, as_text, need
from .rules import each_contains_one
from .runs import Motif, Tracks, as_period
from .shapes import Goal, Shape, as_goal
from .statements import MARKS, Marks
from .strips import Place, Strip, label_of

MAX_LONG = 4096  # Vertices of a graph that is built for an open case.
MAX_BUILT = 1 << 30  # The sum of the squares of the orders of the graphs that a file calls for.


class Case(NamedTuple):
    n: int
    step: int | None
    goal: Goal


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

    def start(self, total: bool, labels: list[str]) -> set[int]:
        """The starting position. These labels are the first vertices, and any others follow."""
        others = self.graph.labels.difference(labels)
        bit = {label: 1 << v for v, label in enumerate([*labels, *others])}
        his, hers, dominated = (
            sum(bit[a] for kind, a in self.graph.marks if kind == wanted) for wanted in MARKS
        )
        need(not his & hers, "a vertex is claimed by both players")
        sets = (
            sum(map(bit.__getitem__, around)) | (0 if total else bit[a])
            for a, around in self.graph.neighbours().items()
            if not bit[a] & dominated
        )
        return {s & ~hers for s in sets if not s & his}


class Setting:
    """What the cases of one theorem share. `built` is carried on from theorem to theorem."""

    def __init__(self, motif: Motif, strip: Strip, marks: Marks, total: bool, built: int) -> None:
        self.motif, self.strip, self.marks, self.total = motif, strip, marks, total
        self.built = built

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

    def as_case(self, body: Any, first: str) -> tuple[Case, Shape]:
        """Checks all but the proof, and returns with the case what that has to prove."""
        as_object(body, ("hero", "n", "labels", "bound", "proof"), "step", "run", "rise")
        need(("step" in body) == ("run" in body), "a case needs both `step` and `run`, or neither")
        goal = as_goal(body, body["hero"], self.motif.counted, "bound", "rise")
        step = as_period(body["step"]) if "step" in body else None
        need(step or not goal.rise, "only an open case has a rise")
        case = Case(as_number(body["n"], 65535), step, goal)
        member = self.member(case.n, MAX_VERTICES)
        labels = list(map(as_text, as_array(body["labels"])))
        need(sorted(labels) == sorted(member.places), "the labels are not those of the graph")

        sets = member.start(self.total, labels)
        fixed = {s for s in sets if not any(t & s == t != s for t in sets)}
        tracks: Tracks = (as_list(body["run"]),) if step else ()
        if step:
            need(max(tracks[0], default=0) < len(labels), "a vertex of the track has no label")
            fixed -= self.motif.uncrossed(tracks[0])
            self.motif.check_tracks(fixed, tracks)
            self.confirm(member, labels, fixed, tracks[0], range(case.n, 1 << 32, step))
        else:
            self.charge([len(labels)])
        lists = [bytes(v for v in range(len(labels)) if s >> v & 1) for s in fixed]
        return case, Shape(lists, tracks, len(labels), step or 1, first, goal, body["proof"])

    def charge(self, orders: list[int]) -> None:
        self.built += sum(order * order for order in orders)
        need(self.built <= MAX_BUILT, "the graphs that the cases call for are past the limit")

    def confirm(
        self, base: Member, labels: list[str], fixed: set[int], track: bytes, sizes: range
    ) -> None:
        """That the first instances of an open case are the family's games, and so all are."""
        w, s, size = self.motif.rows, self.motif.span, len(labels)
        places = [base.places[label] for label in labels]
        left, rows = places[track[0]][1], [places[v] for v in track[:w]]
        columns = [(a, left + x, b) for x in range(len(track) // w) for a, _, b in rows]
        need([places[v] for v in track] == columns, "the track is not the graph's columns and rows")

        last = -(-(8 * self.strip.reach + 2 * s) // sizes.step) + 1
        growth = sizes.step * len({(a, b) for a, _, b in places})
        need(size + last * growth <= MAX_LONG, "it calls for a graph of more than 4096 vertices")
        self.charge([size + e * growth for e in range(last + 1)])
        for n in sizes[: last + 1]:
            member, added, seam = self.member(n, MAX_LONG), n - sizes[0], left + s
            moved = {(a, x, b): (a, x + added * (x >= seam), b) for a, x, b in places}
            need([moved[at] for at in base.marked] == member.marked, "a mark moves with n")
            new = [(a, x, b) for x in range(seam, seam + added) for a, _, b in rows]
            laid = list(map(label_of, [*moved.values(), *new]))
            longer = [*track[: s * w], *range(size, len(laid)), *track[s * w :]]
            ours = fixed | {placed[2] for placed in self.motif.carried(longer)}
            theirs = member.start(self.total, laid)
            same = each_contains_one(ours, theirs) and each_contains_one(theirs, ours)
            need(same, f"at n = {n} the instance is not the graph's game")
