"""A theorem's pieces: do they take each n once, and do the cases cover them?"""

from __future__ import annotations

from math import lcm
from typing import Any, NamedTuple

from .cases import Case
from .goals import Goal, Part, as_goal, shortfall
from .proofs import DOMINATOR, STALLER
from .reading import Rejected, as_number, as_object, need
from .runs import as_period

MAX_N = 65535


class Piece(NamedTuple):
    start: int
    step: int
    end: int | None
    lower: Goal
    upper: Goal

    def bounds_at(self, n: int) -> tuple[float, float] | None:
        k, rest = divmod(n - self.start, self.step)
        if k < 0 or rest or (self.end is not None and n > self.end):
            return None
        lower, upper = (goal.stretched(0, k, self.step).bound for goal in (self.lower, self.upper))
        return lower, upper


def as_piece(body: Any, counted: str) -> Piece:
    growth = ("lower_rise", "upper_rise", "lower_log", "upper_log")
    as_object(body, ("from", "step", "lower", "upper"), "to", *growth)
    start, step = as_number(body["from"], MAX_N), as_period(body["step"])
    end = as_number(body["to"], MAX_N) if "to" in body else None
    need(end is None or end in range(start, MAX_N + 1, step), "a piece's steps miss its end")
    maximiser, minimiser = (DOMINATOR, STALLER) if counted == STALLER else (STALLER, DOMINATOR)
    lower = as_goal(body, maximiser, counted, "lower", None)
    return Piece(start, step, end, lower, as_goal(body, minimiser, counted, "upper", None))


def check_pieces(least: int, pieces: list[Piece], cases: list[Case]) -> None:
    steps = [piece.step for piece in pieces if piece.end is None]
    period = lcm(*steps, *(case.step for case in cases if case.step))
    need(period <= MAX_N, "the steps have no common multiple up to 65535")
    settled = max([least, *(p.end or p.start for p in pieces), *(case.n for case in cases)])
    stop = settled + period + 1

    def along(goal: Goal, steps: int, step: int) -> Goal:
        """From so many steps on, with the common period in place of its own."""
        return goal.stretched(0, steps, step)._replace(rise=goal.rise * period // step)

    def covers(given: Goal, goal: Goal, n: int) -> bool:
        if n <= settled:
            return goal.is_met(given.bound, goal.bound)
        return not shortfall(goal, 1, period, [Part(given, period, {0: 0})])

    # For each hero, the bounds that still need a case, by n.
    wanted: dict[str, dict[int, Goal]] = {DOMINATOR: {}, STALLER: {}}
    taken: set[int] = set()
    for start, step, end, *goals in pieces:
        for k, n in enumerate(range(start, stop if end is None else end + 1, step)):
            if n < least or n in taken:
                raise Rejected(f"n = {n} is in two pieces, or before the theorem's first")
            taken.add(n)
            for goal in (along(goal, k, step) for goal in goals):
                if not covers(goal.without_growth(goal.trivial), goal, n):
                    wanted[goal.hero][n] = goal
    if gaps := set(range(least, stop)) - taken:
        raise Rejected(f"n = {min(gaps)} is in no piece")

    for first, its_step, given in cases:
        open_bounds = wanted[given.hero]
        for e, n in enumerate(range(first, stop if its_step else first + 1, its_step or 1)):
            if n in open_bounds and covers(along(given, e, its_step or 1), open_bounds[n], n):
                del open_bounds[n]
    for open_bounds in wanted.values():
        if open_bounds:
            n = min(open_bounds)
            side = "upper" if open_bounds[n].minimises else "lower"
            raise Rejected(f"no case covers the {side} bound, or its growth, at n = {n}")
