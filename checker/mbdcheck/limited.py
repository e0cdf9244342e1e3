"""The limited games, as in docs/percolation-certificates.md."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache, reduce
from itertools import combinations, combinations_with_replacement
from operator import and_
from typing import Any

from .bitsets import size_of
from .escapes import Position
from .flow import Flow
from .lattice import (
    GAMES,
    HERS,
    HIS,
    RIM,
    Edges,
    Point,
    as_claimed,
    edge_at,
    ends_of,
    image_of,
    referred,
    ways_from,
)
from .reading import Rejected, as_array, as_bias, as_choice, as_number, as_object, need


def box_of(points: Collection[Point]) -> tuple[int, int, int, int]:
    xs, ys = zip(*points)
    return min(xs), max(xs), min(ys), max(ys)


@lru_cache(maxsize=4096)
def points_in(west: int, east: int, south: int, north: int) -> frozenset[Point]:
    return frozenset((x, y) for x in range(west, east + 1) for y in range(south, north + 1))


@lru_cache(maxsize=1 << 14)
def territory_of(game: str, maker: Edges) -> frozenset[Point] | None:
    """None if the graph is not legal. Parts that share a vertex merge, and boxes are filled."""
    parts = [frozenset([(0, 0)])]
    for edge in maker:
        part = frozenset(ends_of(edge))
        while met := [other for other in parts if not part.isdisjoint(other)]:
            parts = [other for other in parts if other not in met]
            part = part.union(*met)
            if game == "box-limited":
                part = points_in(*box_of(part))
        parts.append(part)
    return parts[0] if len(parts) == 1 else None


@lru_cache(maxsize=1 << 12)
def reach_of(territory: frozenset[Point]) -> Edges:
    return frozenset(e for x, y in territory for _, e, _ in ways_from(edge_at(x, y, 0) >> 1)[1])


def radius_of(territory: frozenset[Point]) -> int:
    return max(map(abs, box_of(territory)))


def flow_exceeds(most: int, territory: frozenset[Point], hers: Edges, his: Edges) -> bool:
    levels = dict.fromkeys(reach_of(territory) - hers, 0) | dict.fromkeys(his, HIS)
    return Flow(defaultdict(lambda: HERS, levels), radius_of(territory)).exceeds(most, HERS)


def connected_turns(
    turn: Edges, near: frozenset[Point], barred: Edges, bank: int
) -> Iterator[Edges]:
    """Each way to add edges in reach to a turn, once."""
    yield turn
    for edge in reach_of(near) - barred if bank else ():
        barred |= {edge}
        yield from connected_turns(turn | {edge}, near.union(ends_of(edge)), barred, bank - 1)


def one_from_each(gaps: list[list[int]], others: list[int], bank: int) -> Iterator[Edges]:
    """The sets of at most `bank` edges that have at least one from each gap."""
    pool, most = (gaps[0], bank - len(gaps) + 1) if gaps else (others, bank)
    for count in range(bool(gaps), most + 1):
        for chosen in map(frozenset, combinations(pool, count)):
            if gaps:
                yield from (chosen | rest for rest in one_from_each(gaps[1:], others, bank - count))
            else:
                yield chosen


def boxed_turns(territory: frozenset[Point], claimed: Edges, bank: int) -> Iterator[Edges]:
    """Sets of edges that leave no gap in the new box. Every legal turn is among them."""
    west, east, south, north = box_of(territory)
    for a, b, c, d in combinations_with_replacement(range(bank + 1), 4):
        x0, x1, y0, y1 = west - a, east + b - a, south - (c - b), north + d - c
        columns = {x: [edge_at(x, y, 0) for y in range(y0, y1 + 1)] for x in range(x0, x1)}
        rows = {y: [edge_at(x, y, 1) for x in range(x0, x1 + 1)] for y in range(y0, y1)}
        gaps = [edges for x, edges in columns.items() if not west <= x < east]
        gaps += [edges for y, edges in rows.items() if not south <= y < north]
        old = [edges for edges in (*columns.values(), *rows.values()) if edges not in gaps]
        others = [edge for edges in old for edge in edges if edge not in claimed]
        yield from one_from_each([list(set(gap) - claimed) for gap in gaps], others, bank)


Image = tuple[Position, Edges, Edges]  # A line, and the images of its two lists.


def as_limited(body: Any, earlier: list[Position]) -> tuple[Image, frozenset[Point], list[Image]]:
    """A trap or a refuge, its territory, and its references."""
    as_object(body, ("game", "bias", "maker", "breaker", "bank", "rounds", "uses"))
    game, bias = as_choice(body["game"], *GAMES[1:]), as_bias(body["bias"])
    bank, rounds = as_number(body["bank"], 255), as_number(body["rounds"], 255)
    need(rounds, "`rounds` is 0")
    maker, breaker = as_claimed(body)
    if (territory := territory_of(game, maker)) is None:
        raise Rejected("Maker's graph is not legal")
    need(breaker <= reach_of(territory), "an edge of Breaker's is out of reach")
    images = []
    for reference in as_array(body["uses"]):
        other, symmetry = referred(earlier, reference)
        need((other.game, other.bias) == (game, bias), "a reference has another game or bias")
        images.append((other, image_of(other.maker, symmetry), image_of(other.breaker, symmetry)))
    stated = Position(game, bias, tuple(maker), tuple(breaker), bank, rounds)
    return (stated, maker, breaker), territory, images


def check_trap(body: Any, earlier: list[Position]) -> Position:
    (trap, maker, breaker), territory, images = as_limited(body, earlier)
    (m, b), bank = trap.bias, trap.left
    need(radius_of(territory) + bank <= RIM, "a turn could leave the board")
    answers = defaultdict(list)
    for other, hers, his in images:
        if other.rounds < trap.rounds and len(his - breaker) <= b:
            answers[territory_of(trap.game, hers)].append((hers, other.left))
    if trap.game == "limited":
        turns = connected_turns(frozenset(), territory, maker | breaker, bank)
    else:
        turns = boxed_turns(territory, maker | breaker, bank)
    for turn in turns:
        after, banked = maker | turn, bank - len(turn) + m
        if (
            (grown := territory_of(trap.game, after))
            and not any(after <= hers and left >= banked for hers, left in answers.get(grown, ()))
            and flow_exceeds(b, grown, after, breaker)
        ):
            raise Rejected(f"the turn {sorted(turn)} has no answer")
    return trap


def can_be_met(zones: list[int], edges: int) -> bool:
    """Whether so many edges can meet every zone."""
    if len(zones) <= edges:
        return all(zones)
    if edges <= 1:
        return bool(edges and reduce(and_, zones))
    untried = min(zones, key=size_of)
    while untried:
        bit = untried & -untried
        if can_be_met([zone for zone in zones if not zone & bit], edges - 1):
            return True
        untried, zones = untried ^ bit, [zone & ~bit for zone in zones]
    return False


def check_refuge(body: Any, earlier: list[Position]) -> Position:
    (refuge, maker, breaker), territory, images = as_limited(body, earlier)
    m, b = refuge.bias
    if not images:
        need(flow_exceeds(b * refuge.rounds, territory, maker, breaker), "the flow is too small")
        return refuge
    bits = {edge: 1 << i for i, edge in enumerate(reach_of(territory) - maker)}
    zones = set()
    for other, hers, his in images:
        need(maker <= hers and breaker <= his, "a reference lacks a claimed edge")
        need(len(hers) - len(maker) + other.left <= refuge.left + m, "a reference costs too much")
        need(other.rounds >= refuge.rounds - 1, "a reference has too few rounds")
        zones.add(sum(bit for edge, bit in bits.items() if edge not in his))
    need(not can_be_met(list(zones), b), "one turn of Breaker's meets every zone")
    return refuge
