"""A theorem's pieces: do they take each n once, and do the cases cover them?"""

from __future__ import annotations

from math import lcm
from typing import Any, NamedTuple

from .cases import Case
from .proofs import DOMINATOR, STALLER
from .reading import INF, Rejected, as_number, as_object, need
from .runs import as_period
from .shapes import Goal, as_goal

MAX_N = 65535


class Piece(NamedTuple):
    start: int
    step: int
    end: int | None
    lower: Goal
    upper: Goal


def as_piece(body: Any, counted: str) -> Piece:
    as_object(body, ("from", "step", "lower", "upper"), "to", "lower_rise", "upper_rise")
    start, step = as_number(body["from"], MAX_N), as_period(body["step"])
    end = as_number(body["to"], MAX_N) if "to" in body else None
    need(end is None or end in range(start, MAX_N + 1, step), "a piece's steps miss its end")
    lower = as_goal(body, STALLER, counted, "lower", "lower_rise")
    return Piece(start, step, end, lower, as_goal(body, DOMINATOR, counted, "upper", "upper_rise"))


def check_pieces(least: int, pieces: list[Piece], cases: list[Case]) -> None:
    steps = [piece.step for piece in pieces if piece.end is None]
    period = lcm(*steps, *(case.step for case in cases if case.step))
    need(period <= MAX_N, "the steps have no common multiple up to 65535")
    settled = max([least, *(p.end or p.start for p in pieces), *(case.n for case in cases)])
    stop = settled + period + 1

    # For each hero, the bounds that still need a case: by n, with their piece's rise and step.
    wanted: dict[str, dict[int, tuple[float, int, int]]] = {DOMINATOR: {}, STALLER: {}}
    taken: set[int] = set()
    for start, step, end, *goals in pieces:
        for k, n in enumerate(range(start, stop if end is None else end + 1, step)):
            if n < least or n in taken:
                raise Rejected(f"n = {n} is in two pieces, or before the theorem's first")
            taken.add(n)
            for hero, bound, rise in goals:
                if bound + k * rise != (INF if hero == DOMINATOR else 0):
                    wanted[hero][n] = bound + k * rise, rise, step
    if gaps := set(range(least, stop)) - taken:
        raise Rejected(f"n = {min(gaps)} is in no piece")

    for first, its_step, goal in cases:
        open_bounds = wanted[goal.hero]
        for e, n in enumerate(range(first, stop if its_step else first + 1, its_step or 1)):
            if n in open_bounds:
                given, (bound, rise, step) = goal.bound + e * goal.rise, open_bounds[n]
                is_moot = n <= settled or INF in (given, bound)
                keeps_up = is_moot or goal.is_met(goal.rise * step, rise * (its_step or 0))
                if goal.is_met(given, bound) and keeps_up:
                    del open_bounds[n]
    for hero, side in (STALLER, "lower"), (DOMINATOR, "upper"):
        if wanted[hero]:
            raise Rejected(
                f"no case covers the {side} bound, or its rise, at n = {min(wanted[hero])}"
            )
