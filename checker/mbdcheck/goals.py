"""Goals, and when some bounds meet one. docs/theorem-certificates.md says why that is sound."""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd
from typing import Any, NamedTuple

from .proofs import DOMINATOR, NOBODY, STALLER, as_bound
from .reading import INF, as_array, as_choice, as_number, as_object, need
from .rules import Rules


def level_of(gauge: int, unit: int) -> int:
    return max(gauge // unit, 1).bit_length() - 1


class Logarithm(NamedTuple):
    sign: int
    unit: int
    floor: int
    gauges: tuple[int | None, ...]  # One for each track.

    @property
    def level(self) -> int:
        return max([self.floor, *(level_of(x, self.unit) for x in self.gauges if x is not None)])

    def follows(self, run: int, leader: Logarithm, its_run: int, period: int, slack: int) -> bool:
        """Whether it gains as many levels through a track as the leader does, less the slack."""
        u, v = leader.gauges[its_run], self.gauges[run]
        if u is None or v is None:
            return False
        far, near = leader.unit << leader.level + slack + 1, self.unit << self.level + 1
        grain = gcd(period, far, near)
        return near <= far and near - (v - v % grain) <= far - (u - u % grain)


class Goal(NamedTuple):
    hero: str
    minimises: bool
    constant: float
    rise: int = 0
    log: Logarithm | None = None

    @property
    def bound(self) -> float:
        """In the instance that stretches no track."""
        return self.constant + self.log.sign * self.log.level if self.log else self.constant

    @property
    def trivial(self) -> float:
        return INF if self.minimises else 0

    @property
    def is_halver(self) -> bool:
        return self.log is not None and (self.log.sign > 0) == self.minimises

    @property
    def gauged(self) -> list[int]:
        return [run for run, x in enumerate(self.log.gauges if self.log else ()) if x is not None]

    def is_met(self, given: float, wanted: float) -> bool:
        """Whether `given` is at least as strong as `wanted`."""
        return given <= wanted if self.minimises else given >= wanted

    def gauge(self, run: int) -> int | None:
        return self.log.gauges[run] if self.log else None

    def plus(self, amount: int) -> Goal:
        hero, minimises, constant, rise, log = self
        return Goal(hero, minimises, constant + amount, rise, log)

    def without_growth(self, bound: float) -> Goal:
        """The same hero's, with one bound in every instance."""
        return Goal(self.hero, self.minimises, bound)

    def regauged(self, run: int, gauges: Sequence[int | None]) -> Goal:
        """After tracks with these gauges take the place of one."""
        if not (log := self.log):
            return self
        floor = log.floor if gauges else max(log.floor, level_of(log.gauges[run] or 0, log.unit))
        all_gauges = (*log.gauges[:run], *gauges, *log.gauges[run + 1 :])
        return self._replace(log=log._replace(floor=floor, gauges=all_gauges))

    def stretched(self, run: int, periods: int, period: int) -> Goal:
        goal, x = self.plus(periods * self.rise), self.gauge(run)
        return goal if x is None else goal.regauged(run, [x + periods * period])

    def only(self, run: int) -> Goal:
        """After all other tracks lose their gauges."""
        if not (log := self.log):
            return self
        gauges = tuple(x if other == run else None for other, x in enumerate(log.gauges))
        return self._replace(log=log._replace(gauges=gauges))

    def descended(self, run: int, left: int, right: int) -> Goal:
        """After two tracks with about half its gauge take the place of one."""
        goal = (self.only(run) if self.is_halver else self).regauged(run, [left, right])
        if not (log := goal.log):
            return goal
        return goal.plus(log.sign)._replace(log=log._replace(floor=max(log.floor - 1, 0)))

    def parted(self, run: int, lengths: Sequence[int]) -> Goal:
        """After up to two tracks of these lengths, a column apart, take the place of one."""
        x = self.gauge(run)
        if x is None or len(lengths) < 2 or self.is_halver:
            return self.regauged(run, [x] * len(lengths))
        more = (x - sum(lengths)) // 2
        return self.descended(run, lengths[0] + more, lengths[1] + more)


class Part(NamedTuple):
    """A bound that is used, and the position's tracks that stretch with its own."""

    goal: Goal
    period: int
    matched: dict[int, int]  # For each of the position's tracks whose seam it matches, its own.


def shortfall(goal: Goal, tracks: int, period: int, parts: Sequence[Part]) -> str | None:
    """Why the sum of the parts fails to meet the goal in some instance, if it may."""
    total, wanted = sum([part.goal.bound for part in parts]), goal.bound
    if not goal.is_met(total, wanted):
        return f"the bounds sum to {total:.0f}, which is weaker than {wanted}"
    if INF in (total, wanted):
        return None
    slack = int(abs(total - wanted))
    owners = {run: part for part in parts for run in part.matched}
    for run in range(tracks):
        slope = owners[run].goal.rise * period // owners[run].period if run in owners else 0
        if not goal.is_met(slope, goal.rise):
            return f"a seam's slope is {slope}, which is weaker than {goal.rise}"

    def keeps_up(follower: Goal, run: int, leader: Goal, its_run: int) -> bool:
        if not follower.log or not leader.log or follower.is_halver != leader.is_halver:
            return False
        return follower.log.follows(run, leader.log, its_run, period, slack)

    growing = 0
    for used, _, matched in parts:
        if used.is_halver:
            seams = {run: own for run, own in matched.items() if used.gauge(own) is not None}
            growing += bool(seams)
            if growing > 1 or len(set(seams.values())) < len(seams):
                return "two parts have a logarithm that weakens them, or one grows at two seams"
            if not all(keeps_up(goal, run, used, own) for run, own in seams.items()):
                return "the goal's logarithm does not follow a part's"
    for run in () if goal.is_halver else goal.gauged:
        if run not in owners or not keeps_up(owners[run].goal, owners[run].matched[run], goal, run):
            return "no part's logarithm follows the goal's"
    return None


def as_logarithm(body: Any, tracks: int | None) -> Logarithm:
    """A piece has no tracks, and states its one gauge by itself."""
    as_object(body, ("unit", "gauge" if tracks is None else "gauges"), "falls")
    falls, unit = body.get("falls", False), as_number(body["unit"], 65535)
    need(isinstance(falls, bool), "`falls` must be true or false")
    stated = [body["gauge"]] if tracks is None else as_array(body["gauges"], tracks)
    numbers = [as_number(x, 65535) for x in stated if x is not None]
    need(numbers and 0 < unit <= min(numbers), "a logarithm needs a gauge, and none below its unit")
    return Logarithm(-1 if falls else 1, unit, 0, tuple(stated))


def as_goal(body: dict[str, Any], hero: Any, counted: str, key: str, tracks: int | None) -> Goal:
    """The goal under `bound`, `rise` and `log`, or a piece's under `lower` or `upper`."""
    hero, prefix = as_choice(hero, DOMINATOR, STALLER), "" if key == "bound" else key + "_"
    bound, rise = as_bound(body[key]), as_number(body.get(prefix + "rise", 0), 65535)
    log = as_logarithm(body[prefix + "log"], tracks) if prefix + "log" in body else None
    need(bound < INF or not (rise or log), "an infinite bound has a rise or a logarithm")
    is_win = bound in (0, INF) and not (rise or log)
    need(is_win or counted != NOBODY, "with no count, a bound is 0 or inf, and does not grow")
    constant = bound - log.sign * log.level if log else bound
    return Goal(hero, hero == Rules(counted, (1, 1)).minimiser, constant, rise, log)
