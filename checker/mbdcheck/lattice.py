"""The square lattice and its symmetries, as in docs/percolation-certificates.md."""

from __future__ import annotations

from collections.abc import Collection
from functools import cache
from typing import Any, TypeVar

from .reading import MAX_FILE, Rejected, as_array, as_number, need

T = TypeVar("T")
Point = tuple[int, int]
Edges = frozenset[int]
RIM = 60
MAX_ROUND = (1 << 32) - 1
ORIGIN = 64 * 128 + 64  # A vertex is half the number of the edges that leave it east and north.
GAMES = ("percolation", "limited", "box-limited")
HIS, HERS = -1, 256  # What a claimed edge has in place of a level.


def edge_at(x: int, y: int, upright: int) -> int:
    return ((x + 64) * 128 + y + 64) * 2 + upright


@cache
def ends_of(edge: int) -> tuple[Point, Point]:
    x, y, upright = (edge >> 8) - 64, (edge >> 1 & 127) - 64, edge & 1
    return (x, y), (x + 1 - upright, y + upright)


@cache
def extent(edge: int) -> int:
    return max(abs(coordinate) for end in ends_of(edge) for coordinate in end)


def turned(point: Point, symmetry: int) -> Point:
    x, y = -point[0] if symmetry & 1 else point[0], -point[1] if symmetry & 2 else point[1]
    return (y, x) if symmetry & 4 else (x, y)


@cache
def turned_edge(edge: int, symmetry: int) -> int:
    first, second = sorted(turned(end, symmetry) for end in ends_of(edge))
    return edge_at(*first, second[1] - first[1])


def image_of(edges: Collection[int], symmetry: int) -> Edges:
    return frozenset([turned_edge(edge, symmetry) for edge in edges] if symmetry else edges)


def as_edge(value: Any) -> int:
    if type(value) is not int or value > 32767 or extent(value) > RIM:
        raise Rejected("expected an edge with coordinates from -60 to 60")
    return value


def as_edges(value: Any) -> Edges:
    edges = frozenset(map(as_edge, as_array(value)))
    need(len(edges) == len(value), "a list repeats an edge")
    return edges


def as_claimed(body: dict[str, Any]) -> tuple[Edges, Edges]:
    maker, breaker = as_edges(body["maker"]), as_edges(body["breaker"])
    need(maker.isdisjoint(breaker), "an edge is claimed by both players")
    return maker, breaker


def numbered(lines: list[T], number: Any) -> T:
    need(as_number(number, MAX_FILE) < len(lines), "a line is used before it is proved")
    return lines[int(number)]


def referred(lines: list[T], reference: Any) -> tuple[T, int]:
    number, symmetry = as_array(reference, 2)
    return numbered(lines, number), as_number(symmetry, 7)


@cache
def ways_from(vertex: int) -> tuple[int, list[tuple[int, int, int]]]:
    """A vertex's greatest coordinate, and each neighbour, edge and direction, outermost last."""

    def distances(v: int) -> list[int]:
        return sorted((abs(v // 128 - 64), abs(v % 128 - 64)), reverse=True)

    ways = [(vertex + 128, 2 * vertex, 1), (vertex - 128, 2 * vertex - 256, -1)]
    ways += [(vertex + 1, 2 * vertex + 1, 1), (vertex - 1, 2 * vertex - 1, -1)]
    return distances(vertex)[0], sorted(ways, key=lambda way: distances(way[0]))
