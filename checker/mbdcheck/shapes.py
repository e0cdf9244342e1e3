"""Shapes, and the steps that prove a goal. docs/theorem-certificates.md says why each is sound."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple

from .bitsets import size_of, union
from .goals import Goal, Part, as_goal, shortfall
from .proofs import DOMINATOR, MAX_RULES, MAX_VERTICES, STALLER, as_list, mask
from .reading import INF, MAX_FILE, Rejected, as_array, as_choice, as_number, as_object, need
from .rules import Lemma, Rules, each_contains_one
from .runs import MAX_THEOREM_SETS, MAX_TRACKS, Motif, Tracks, as_period

MAX_SHAPES = 1 << 20
MAX_NESTING = 32
BITS = [1 << v for v in range(MAX_VERTICES)]
USE_KEYS = {"lemmas", "shapes", "seams"}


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
    as_object(body, ("sets", "runs", "period", "mover", "hero", "bound", "proof"), "rise", "log")
    need(len(as_array(body["sets"])) <= MAX_THEOREM_SETS, "the shape has more than 256 fixed sets")
    sets, tracks = list(map(as_list, body["sets"])), tuple(map(as_list, as_array(body["runs"])))
    need(tracks, "the shape has no track")
    motif.check_tracks(list(map(mask, sets)), tracks)
    vertices = set().union(*sets, *tracks)
    need(max(vertices) < len(vertices), "the vertices are not exactly 0 to N-1")
    mover = as_choice(body["mover"], DOMINATOR, STALLER)
    goal = as_goal(body, body["hero"], motif.counted, "bound", len(tracks))
    return Shape(sets, tracks, len(vertices), as_period(body["period"]), mover, goal, body["proof"])


@lru_cache(maxsize=1024)
def splits(length: int, least: int, period: int) -> list[tuple[int, int, int]]:
    """Each I and J of a track's options, and its k."""
    sides = range(least + period)
    longer = ((i, j, i + 1 + j - length) for i in sides for j in sides)
    return [(i, j, by // period) for i, j, by in longer if by >= 0 and by % period == 0]


class Runs(NamedTuple):
    """A position with runs, its mover, and the goal that is still to be shown."""

    fixed: Collection[int]
    tracks: Tracks
    size: int
    mover: str
    goal: Goal


Option = tuple[tuple[int, ...], Runs, int]  # As it is written, as it is prepared, and its vertex.


class Induction:
    """Applies the proof of one shape or case. `number` is the shape's, and None for a case."""

    def __init__(
        self, motif: Motif, lemmas: list[Lemma], shapes: list[Shape], number: int | None
    ) -> None:
        self.motif, self.lemmas, self.shapes, self.number = motif, lemmas, shapes, number
        self.rules = Rules(motif.counted, (1, 1))

    def prove(self, shape: Shape) -> None:
        self.hero, self.period = shape.goal.hero, shape.period
        fixed = set(map(mask, shape.sets))
        start = Runs(fixed, shape.tracks, shape.size, shape.mover, shape.goal)
        self.apply(shape.proof, start, 0, False)

    def apply(self, proof: Any, at: Runs, depth: int, in_replies: bool) -> None:
        need(depth <= MAX_NESTING, "it is nested more than 32 deep")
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
                if name == "split":
                    return self.split(body, at, depth + 1, in_replies)
                if name == "longest":
                    return self.longest(body, at, depth + 1, in_replies)
                if name == "halve":
                    return self.halve(body, at, depth + 1, in_replies)
                need(name == "replies", "there is no such step")
                need(not in_replies, "it is nested in another")
                return self.replies(body, at, depth + 1)
            except Rejected as fault:
                raise Rejected(f"step {place} ({name[:40]}): {fault}") from None
        given = at.goal.trivial
        if 0 in at.fixed or not (at.fixed or at.tracks):
            given = self.rules.outcome(STALLER if at.fixed else DOMINATOR)
        lacks = shortfall(at.goal, len(at.tracks), self.period, [self.constant(at, given)])
        return need(not lacks, "the proof ends before its goal is met")

    def branch(self, name: str, proof: Any, at: Runs, depth: int, in_replies: bool) -> None:
        try:
            self.apply(proof, at, depth, in_replies)
        except Rejected as fault:
            raise Rejected(f"{name}: {fault}") from None

    def constant(self, at: Runs, bound: float) -> Part:
        return Part(at.goal.without_growth(bound), 1, {})

    def claim(self, at: Runs, vertex: int) -> Runs:
        """The mover claims a vertex that is in no track."""
        fixed, tracks, size, mover, goal = at
        bit = BITS[vertex]
        if mover == self.rules.counted:
            goal = goal.plus(-1)
        if mover == STALLER:
            rest = ~bit
            return Runs({s & rest for s in fixed}, tracks, size, DOMINATOR, goal)
        return Runs({s for s in fixed if not s & bit}, tracks, size, STALLER, goal)

    def cut(self, at: Runs, run: int, first: int, last: int) -> Runs:
        """Keeps so many of a track's first and last columns. Each end has none, or is a track."""
        fixed, tracks, size, mover, goal = at
        freed, ends = self.motif.cut(tracks[run], first, last)
        tracks = tracks[:run] + ends + tracks[run + 1 :]
        need(len(tracks) <= MAX_TRACKS, "there are more than 8 tracks")
        if goal.log:
            goal = goal.parted(run, [length for length in (first, last) if length])
        return Runs(freed.union(fixed), tracks, size, mover, goal)

    def stretch(self, at: Runs, run: int, k: int) -> Runs:
        fixed, tracks, size, mover, goal = at
        track, size = self.motif.stretched(tracks[run], k * self.period, size)
        tracks = (*tracks[:run], track, *tracks[run + 1 :])
        return Runs(fixed, tracks, size, mover, goal.stretched(run, k, self.period))

    def move(self, at: Runs, vertex: int, forced: bool) -> Runs:
        need(at.mover == (DOMINATOR if forced else self.hero), "the other player is to move")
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
        self.branch("exact", body["exact"], self.cut(at, run, 0, 0), depth, in_replies)
        self.branch("longer", body["longer"], self.stretch(at, run, 1), depth, in_replies)

    def longest(self, proofs: Any, at: Runs, depth: int, in_replies: bool) -> None:
        gauged = at.goal.gauged
        need(gauged, "no track has a gauge")
        for run, proof in zip(gauged, as_array(proofs, len(gauged))):
            alone = at._replace(goal=at.goal.only(run))
            self.branch(f"track {run}", proof, alone, depth, in_replies)

    def halve(self, body: Any, at: Runs, depth: int, in_replies: bool) -> None:
        as_object(body, ("run", "row", "before", "even", "odd"))
        w, run = self.motif.rows, as_number(body["run"], 255)
        need(at.mover == self.hero, "the other player is to move")
        need(run < len(at.tracks) and as_number(body["row"], 255) < w, "no such track or row")
        if at.goal.log and (gauge := at.goal.gauge(run)) is not None:
            need(gauge >= 2 * at.goal.log.unit, "the gauge is less than twice the unit")
        for k, (key, before) in enumerate(zip(("even", "odd"), as_array(body["before"], 2))):
            whole = self.stretch(at, run, k)
            track, gauge = whole.tracks[run], whole.goal.gauge(run)
            after = len(track) // w - 1 - as_number(before, 65535)
            need(min(before, after) >= 2 * self.motif.span, "too few columns would remain")
            halved, vertex = self.cut(whole, run, before, after), track[before * w + body["row"]]
            if gauge is not None:
                halved = halved._replace(goal=whole.goal.descended(run, gauge // 2, gauge // 2))
            need(union(halved.fixed) & BITS[vertex], "the vertex is not in the position")
            self.branch(key, body[key], self.claim(halved, vertex), depth, in_replies)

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
        need(at.mover != self.hero, "the hero is to move")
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
        motif, hero = self.motif, self.hero
        image: set[int] = set()
        parts: list[Part] = []
        # The image's tracks: each with its part, its place there, and the seams that it matches.
        tracks: list[tuple[bytes, Part, int, list[int]]] = []
        maps, movers = b"", []
        for entry in as_array(body.get("lemmas", [])):
            number, names = as_array(entry, 2)
            need(as_number(number, MAX_FILE) < len(self.lemmas), "there is no such lemma")
            lemma, names = self.lemmas[number], as_list(names)
            need(lemma.rules == self.rules and not lemma.turn.owed, "a lemma has other rules")
            need(lemma.hero == hero, "a lemma has another hero")
            need(len(names) == lemma.order, "a map has the wrong length")
            image.update(renamed(lemma.sets, names))
            maps += names
            parts.append(self.constant(at, lemma.bound))
            movers.append(lemma.turn.mover)
        for entry in as_array(body.get("shapes", [])):
            number, periods, names = as_array(entry, 3)
            need(as_number(number, MAX_SHAPES) < len(self.shapes), "there is no such shape")
            shape, names = self.shapes[number], as_list(names)
            need(shape.goal.hero == hero, "a shape has another hero")
            size, goal, own = shape.size, shape.goal, list(shape.tracks)
            for run, t in enumerate(as_array(periods, len(own))):
                if as_number(t, 255):
                    own[run], size = motif.stretched(own[run], t * shape.period, size)
                    goal = goal.stretched(run, t, shape.period)
            need(len(names) == size, "a map has the wrong length")
            if self.number is not None and (size, number) >= (at.size, self.number):
                raise Rejected(f"shape {number}, of size {size}, makes no progress")
            image.update(renamed(shape.sets, names))
            maps += names
            parts.append(Part(goal, shape.period, {}))
            movers.append(shape.mover)
            table = names.ljust(MAX_VERTICES)
            tracks += [(t.translate(table), parts[-1], run, []) for run, t in enumerate(own)]
        need(len(set(maps)) == len(maps), "a vertex is in two maps")
        need(movers.count(hero) <= (at.mover == hero), "too many have the hero to move")

        sets, w, s = set(at.fixed), motif.rows, motif.span
        all_match = True
        for run, seam in enumerate(as_array(body.get("seams", []), len(at.tracks))):
            track = at.tracks[run]
            is_inside = s <= as_number(seam, 255) <= len(track) // w - s
            need(is_inside, "a seam is not between the ports")
            sets |= motif.uncrossed(track, seam)
            collar = track[(seam - s) * w : (seam + s) * w]
            for other, part, its_run, seams in tracks:
                if collar[0] in other and (there := motif.seam_on(collar, other)):
                    need(self.period % part.period == 0, "a matched period does not divide this")
                    seams.append(there)
                    part.matched[run] = its_run
                    break
            else:
                all_match = False
        for other, _, _, seams in tracks:
            image |= motif.uncrossed(other, *seams)
        self.compare(at, sets, image, all_match, parts)

    def compare(
        self, at: Runs, sets: set[int], image: set[int], all_match: bool, parts: list[Part]
    ) -> None:
        """The end of `use`, once the sets that cross seams are left out."""
        is_her_count = self.rules.counted == STALLER
        if self.hero == STALLER:
            need(len(parts) == 1 or not is_her_count, "there must be exactly one part")
            need(each_contains_one(image, sets), "a set of the image contains no set")
        elif is_her_count:
            left = [size_of(s) for s in sets - image if not each_contains_one({s}, image)]
            left += [] if all_match else map(len, self.motif.sets)
            parts = [*parts, self.constant(at, min(left, default=INF))]
        else:
            need(all_match, "a seam is not matched")
            need(each_contains_one(sets, image), "a set contains no set of the image")
        for summed in [[part] for part in parts] if is_her_count else [parts]:
            if fault := shortfall(at.goal, len(at.tracks), self.period, summed):
                raise Rejected(fault)


def renamed(sets: Collection[bytes], names: bytes) -> list[int]:
    table = names.ljust(MAX_VERTICES)
    return [mask(s.translate(table)) for s in sets]
