"""A theorem's cases: what has the proof of each to show?"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, NamedTuple

from .families import Graph
from .goals import Goal, as_goal
from .proofs import as_list
from .reading import as_array, as_number, as_object, as_text, need
from .runs import Motif, Tracks, as_period
from .shapes import Shape
from .statements import MARKS

MAX_LONG = 4096  # Vertices of a graph that is built for a name, or for an open case of version 2.
MAX_BUILT = 1 << 30  # The sum of the squares of the orders of the graphs that a file calls for.


class Case(NamedTuple):
    n: int
    step: int | None
    goal: Goal


class Opening(NamedTuple):
    """An open case's position with runs, and the graph's game that it has to stand for."""

    n: int
    step: int
    labels: list[str]
    sets: dict[str, int]  # The graph's, each by its vertex's label.
    fixed: set[int]
    track: bytes


class Setting(ABC):
    """What the cases of one theorem share. `built` is carried on from theorem to theorem."""

    def __init__(self, motif: Motif, total: bool, built: int) -> None:
        self.motif, self.total, self.built = motif, total, built

    @abstractmethod
    def graph_at(self, n: int) -> Graph:
        """With all its marks. It may have up to 256 vertices."""

    @abstractmethod
    def confirm(self, opening: Opening) -> None:
        """That every instance is the graph's game at its n."""

    def charge(self, orders: Iterable[int]) -> None:
        self.built += sum(order * order for order in orders)
        need(self.built <= MAX_BUILT, "the graphs that the theorems call for are past the limit")

    def start(self, graph: Graph, labels: list[str]) -> dict[str, int]:
        """The starting position. These labels are the first vertices, and any others follow."""
        bit = {label: 1 << v for v, label in enumerate([*labels, *graph.labels.difference(labels)])}
        his, hers, dominated = (
            sum(bit[a] for kind, a in graph.marks if kind == wanted) for wanted in MARKS
        )
        need(not his & hers, "a vertex is claimed by both players")
        sets = (
            (a, sum(map(bit.__getitem__, around)) | (0 if self.total else bit[a]))
            for a, around in graph.neighbours().items()
            if not bit[a] & dominated
        )
        return {a: s & ~hers for a, s in sets if not s & his}

    def as_case(self, body: Any, first: str) -> tuple[Case, Shape]:
        """Checks all but the proof, and returns with the case what that has to prove."""
        as_object(body, ("hero", "n", "labels", "bound", "proof"), "step", "run", "rise", "log")
        need(("step" in body) == ("run" in body), "a case needs both `step` and `run`, or neither")
        step = as_period(body["step"]) if "step" in body else None
        goal = as_goal(body, body["hero"], self.motif.counted, "bound", 1)
        need(step or not (goal.rise or goal.log), "only an open case has a rise or a logarithm")
        case = Case(as_number(body["n"], 65535), step, goal)
        graph, labels = self.graph_at(case.n), list(map(as_text, as_array(body["labels"])))
        need(sorted(labels) == sorted(graph.labels), "the labels are not those of the graph")
        self.charge([len(labels)])

        sets = self.start(graph, labels)
        fixed = {s for s in sets.values() if not any(t & s == t != s for t in sets.values())}
        tracks: Tracks = (as_list(body["run"]),) if step else ()
        if step:
            need(max(tracks[0], default=0) < len(labels), "a vertex of the track has no label")
            fixed -= self.motif.uncrossed(tracks[0])
            self.motif.check_tracks(fixed, tracks)
            self.confirm(Opening(case.n, step, labels, sets, fixed, tracks[0]))
        lists = [bytes(v for v in range(len(labels)) if s >> v & 1) for s in fixed]
        return case, Shape(lists, tracks, len(labels), step or 1, first, goal, body["proof"])
