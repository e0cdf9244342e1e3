"""Shapes, and the steps that prove a goal. docs/theorem-certificates.md says why each is sound."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple

from .bitsets import union
from .proofs import (
    DOMINATOR,
    MAX_RULES,
    MAX_VERTICES,
    NOBODY,
    STALLER,
    as_bound,
    as_list,
    mask,
)
from .reading import INF, MAX_FILE, Rejected, as_array, as_choice, as_number, as_object, need
from .rules import Lemma, Rules, each_contains_one
from .runs import MAX_THEOREM_SETS, MAX_TRACKS, Motif, Tracks, as_period

MAX_SHAPES = 1 << 20
MAX_NESTING = 32
BITS = [1 << v for v in range(MAX_VERTICES)]
USE_KEYS = {"lemmas", "shapes", "seams"}


class Goal(NamedTuple):
    hero: str
    bound: float
    rise: int

    def is_met(self, given: float, wanted: float) -> bool:
        """Whether `given` is at least as strong as `wanted`."""
        return given <= wanted if self.hero == DOMINATOR else given >= wanted


def as_goal(body: dict[str, Any], hero: Any, counted: str, bound: str, rise: str) -> Goal:
    """The goal under these two keys."""
    hero = as_choice(hero, DOMINATOR, STALLER)
    goal = Goal(hero, as_bound(body[bound]), as_number(body.get(rise, 0), 65535))
    need(goal.bound < INF or not goal.rise, "an infinite bound has a rise")
    is_win = goal.bound in (0, INF) and not goal.rise
    need(is_win or counted != NOBODY, "with no count, a bound is 0 or inf, and has no rise")
    return goal


class Shape(NamedTuple):
    sets: list[bytes]
    tracks: Tracks
    size: int
    period: int
    mover: str
    goal: Goal
    proof: Any


def as_shape(body: Any, motif: Motif) -> Shape:
    """Checks all but the proof."""
    as_object(body, ("sets", "runs", "period", "mover", "hero", "bound", "proof"), "rise")
    need(len(as_array(body["sets"])) <= MAX_THEOREM_SETS, "the shape has more than 256 fixed sets")
    sets, tracks = list(map(as_list, body["sets"])), tuple(map(as_list, as_array(body["runs"])))
    need(tracks, "the shape has no track")
    motif.check_tracks(list(map(mask, sets)), tracks)
    vertices = set().union(*sets, *tracks)
    need(max(vertices) < len(vertices), "the vertices are not exactly 0 to N-1")
    mover = as_choice(body["mover"], DOMINATOR, STALLER)
    goal = as_goal(body, body["hero"], motif.counted, "bound", "rise")
    return Shape(sets, tracks, len(vertices), as_period(body["period"]), mover, goal, body["proof"])


@lru_cache(maxsize=1024)
def splits(length: int, least: int, period: int) -> list[tuple[int, int, int]]:
    """Each I and J of a track's options, and its k."""
    sides = range(least + period)
    longer = ((i, j, i + 1 + j - length) for i in sides for j in sides)
    return [(i, j, by // period) for i, j, by in longer if by >= 0 and by % period == 0]


class Runs(NamedTuple):
    """A position with runs, its mover, and the bound c that is still to be shown."""

    fixed: Collection[int]
    tracks: Tracks
    size: int
    mover: str
    bound: float


Option = tuple[tuple[int, ...], Runs, int]  # As it is written, as it is prepared, and its vertex.


class Induction:
    """Applies the proof of one shape or case. `number` is the shape's, and None for a case."""

    def __init__(
        self, motif: Motif, lemmas: list[Lemma], shapes: list[Shape], number: int | None
    ) -> None:
        self.motif, self.lemmas, self.shapes, self.number = motif, lemmas, shapes, number
        self.rules = Rules(motif.counted, (1, 1))
        self.cost = int(motif.counted == DOMINATOR)

    def prove(self, shape: Shape) -> None:
        self.goal, self.period = shape.goal, shape.period
        fixed = set(map(mask, shape.sets))
        start = Runs(fixed, shape.tracks, shape.size, shape.mover, shape.goal.bound)
        self.apply(shape.proof, start, 0, False)

    def apply(self, proof: Any, at: Runs, depth: int, in_replies: bool) -> None:
        hero = self.goal.hero
        need(len(as_array(proof)) <= MAX_RULES, "a proof has more than 1024 steps")
        for place, step in enumerate(proof, 1):
            need(type(step) is dict and len(step) == 1, "a step is not an object with one key")
            [(name, body)] = step.items()
            try:
                need((at.fixed or at.tracks) and 0 not in at.fixed, "the game is over")
                if name in ("move", "forced"):
                    at = self.move(at, as_number(body, MAX_VERTICES - 1), name == "forced")
                    continue
                need(place == len(proof), "a step follows it")
                if name == "use":
                    return self.use(body, at)
                need(depth < MAX_NESTING, "it is nested more than 32 deep")
                if name == "split":
                    return self.split(body, at, depth + 1, in_replies)
                need(name == "replies", "there is no such step")
                need(not in_replies, "it is nested in another")
                return self.replies(body, at, depth + 1)
            except Rejected as fault:
                raise Rejected(f"step {place} ({name[:40]}): {fault}") from None
        if 0 in at.fixed:
            holds = hero == STALLER or at.bound == INF
        elif hero == STALLER:
            holds = at.bound <= 0 and not (at.tracks and self.goal.rise)
        else:
            holds = at.bound == INF or (at.bound >= 0 and not at.fixed and not at.tracks)
        return need(holds, "the proof ends before its goal is met")

    def claim(self, at: Runs, vertex: int) -> Runs:
        """The mover claims a vertex that is in no track."""
        fixed, tracks, size, mover, bound = at
        bit = BITS[vertex]
        if mover == STALLER:
            rest = ~bit
            return Runs({s & rest for s in fixed}, tracks, size, DOMINATOR, bound)
        return Runs({s for s in fixed if not s & bit}, tracks, size, STALLER, bound - self.cost)

    def cut(self, at: Runs, run: int, first: int, last: int) -> Runs:
        fixed, tracks, size, mover, bound = at
        freed, ends = self.motif.cut(tracks[run], first, last)
        tracks = tracks[:run] + ends + tracks[run + 1 :]
        need(len(tracks) <= MAX_TRACKS, "there are more than 8 tracks")
        return Runs(freed.union(fixed), tracks, size, mover, bound)

    def stretch(self, at: Runs, run: int, k: int) -> Runs:
        fixed, tracks, size, mover, bound = at
        track, size = self.motif.stretched(tracks[run], k * self.period, size)
        tracks = (*tracks[:run], track, *tracks[run + 1 :])
        return Runs(fixed, tracks, size, mover, bound + k * self.goal.rise)

    def move(self, at: Runs, vertex: int, forced: bool) -> Runs:
        need(at.mover == (DOMINATOR if forced else self.goal.hero), "the other player is to move")
        for run, track in enumerate(at.tracks):
            if vertex in track:
                before = track.index(vertex) // self.motif.rows
                after = len(track) // self.motif.rows - 1 - before
                need(max(before, after) >= 2 * self.motif.span, "too few columns would remain")
                at = (
                    self.cut(at, run, 0, after) if before <= after else self.cut(at, run, before, 0)
                )
        if forced:
            need(BITS[vertex] in at.fixed, "the vertex is not a set by itself")
        else:
            need(union(at.fixed) & BITS[vertex], "the vertex is not in the position")
        return self.claim(at, vertex)

    def split(self, body: Any, at: Runs, depth: int, in_replies: bool) -> None:
        as_object(body, ("run", "exact", "longer"))
        run = as_number(body["run"], 255)
        need(run < len(at.tracks), "there is no such track")
        for key, then in ("exact", self.cut(at, run, 0, 0)), ("longer", self.stretch(at, run, 1)):
            try:
                self.apply(body[key], then, depth, in_replies)
            except Rejected as fault:
                raise Rejected(f"{key}: {fault}") from None

    def options(self, at: Runs) -> list[Option]:
        w, s = self.motif.rows, self.motif.span
        loose = union(at.fixed) & ~union([mask(track) for track in at.tracks])
        options: list[Option] = [((v,), at, v) for v in range(at.size) if loose >> v & 1]
        for run, track in enumerate(at.tracks):
            least, longer = max(2 * s, len(track) // w - self.period), {0: at}
            for i, j, k in splits(len(track) // w, least, self.period):
                if k not in longer:
                    longer[k] = self.stretch(at, run, k)
                prepared = self.cut(longer[k], run, i * (i >= least), j * (j >= least))
                column = longer[k].tracks[run][i * w : i * w + w]
                options += [((run, i, j, y), prepared, v) for y, v in enumerate(column)]
        return options

    def replies(self, entries: Any, at: Runs, depth: int) -> None:
        need(at.mover != self.goal.hero, "the hero is to move")
        proofs = {}
        for entry in as_array(entries):
            option, proof = as_array(entry, 2)
            key = tuple(as_array(option, 4)) if type(option) is list else (option,)
            need(set(map(type, key)) == {int}, "an option is a vertex, or four whole numbers")
            proofs[key] = proof
        need(len(proofs) == len(entries), "an option has two replies")
        for option, prepared, a in self.options(at):
            try:
                if option in proofs:
                    self.apply(proofs.pop(option), self.claim(prepared, a), depth, True)
                else:
                    need(
                        self.is_needless(prepared, BITS[a]), "no reply, and not strictly dominated"
                    )
            except Rejected as fault:
                raise Rejected(f"option {list(option) if option[1:] else a}: {fault}") from None
        need(not proofs, "an entry names no option")

    def is_needless(self, at: Runs, bit: int) -> bool:
        """Whether a vertex that is in no track is idle or strictly dominated."""
        with_it, without = -1, 0
        for s in at.fixed:
            if s & bit:
                with_it &= s
            else:
                without |= s
        for track in at.tracks:
            without |= union(self.motif.uncrossed(track))
        return with_it == -1 or bool(with_it & without)

    def use(self, body: Any, at: Runs) -> None:
        if type(body) is not dict or not body.keys() <= USE_KEYS:
            raise Rejected("expected an object with lemmas, shapes and seams")
        motif, goal = self.motif, self.goal
        image: set[int] = set()
        tracks: list[tuple[bytes, Shape, list[int]]] = []  # With the seams that each matches.
        maps, movers, total = b"", [], 0.0
        for part in as_array(body.get("lemmas", [])):
            number, names = as_array(part, 2)
            need(as_number(number, MAX_FILE) < len(self.lemmas), "there is no such lemma")
            lemma, names = self.lemmas[number], as_list(names)
            need(lemma.rules == self.rules and not lemma.turn.owed, "a lemma has other rules")
            need(lemma.hero == goal.hero, "a lemma has another hero")
            need(len(names) == lemma.order, "a map has the wrong length")
            image.update(renamed(lemma.sets, names))
            maps, total = maps + names, total + lemma.bound
            movers.append(lemma.turn.mover)
        for part in as_array(body.get("shapes", [])):
            number, periods, names = as_array(part, 3)
            need(as_number(number, MAX_SHAPES) < len(self.shapes), "there is no such shape")
            shape, names = self.shapes[number], as_list(names)
            need(shape.goal.hero == goal.hero, "a shape has another hero")
            size, table = shape.size, names.ljust(MAX_VERTICES)
            for track, t in zip(shape.tracks, as_array(periods, len(shape.tracks))):
                if as_number(t, 255):
                    track, size = motif.stretched(track, t * shape.period, size)
                tracks.append((track.translate(table), shape, []))
            need(len(names) == size, "a map has the wrong length")
            if self.number is not None and (size, number) >= (at.size, self.number):
                raise Rejected(f"shape {number}, of size {size}, makes no progress")
            image.update(renamed(shape.sets, names))
            maps, total = maps + names, total + shape.goal.bound + shape.goal.rise * sum(periods)
            movers.append(shape.mover)
        need(len(set(maps)) == len(maps), "a vertex is in two maps")
        need(movers.count(goal.hero) <= (at.mover == goal.hero), "too many have the hero to move")
        if not goal.is_met(total, at.bound):
            raise Rejected(f"the bounds sum to {total:.0f}, which is weaker than {at.bound}")

        sets, w, s = set(at.fixed), motif.rows, motif.span
        for track, seam in zip(at.tracks, as_array(body.get("seams", []), len(at.tracks))):
            need(
                s <= as_number(seam, 255) <= len(track) // w - s, "a seam is not between the ports"
            )
            sets |= motif.uncrossed(track, seam)
            collar, slope = track[(seam - s) * w : (seam + s) * w], 0
            for other, shape, matched in tracks:
                if collar[0] in other and (there := motif.seam_on(collar, other)):
                    need(self.period % shape.period == 0, "a matched period does not divide this")
                    matched.append(there)
                    slope = shape.goal.rise * self.period // shape.period
                    break
            else:
                need(goal.hero == STALLER, "a seam is not matched")
            if INF not in (total, at.bound) and not goal.is_met(slope, goal.rise):
                raise Rejected(f"a seam's slope is {slope}, which is weaker than {goal.rise}")
        for other, _, matched in tracks:
            image |= motif.uncrossed(other, *matched)
        if goal.hero == DOMINATOR:
            need(each_contains_one(sets, image), "a set contains no set of the image")
        else:
            need(each_contains_one(image, sets), "a set of the image contains no set")


def renamed(sets: Collection[bytes], names: bytes) -> list[int]:
    table = names.ljust(MAX_VERTICES)
    return [mask(s.translate(table)) for s in sets]
