"""Enclosures, which bound the percolation game from above."""

from __future__ import annotations

from collections import defaultdict
from functools import cache, reduce
from operator import and_
from typing import Any, NamedTuple

from .bitsets import union
from .flow import Flow
from .lattice import HERS, HIS, as_edges, ends_of, extent, referred, turned, turned_edge
from .reading import INF, as_array, as_choice, as_tagged, need

# An enclosure's sets are ints with a byte for each orbit of edges, nearest first. Bit g of the byte
# stands for the image under g of the orbit's least edge, so a symmetry acts on each byte alike.


@cache
def bits_of(edge: int) -> int:
    least = min(turned_edge(edge, g) for g in range(8))
    (x, y), (far_x, far_y) = ends_of(least)
    odd, even = (x + far_x, y + far_y)[:: -1 if least & 1 else 1]
    i, j = abs(odd) // 2, abs(even) // 2
    orbit = i * i + i + j if i >= j else j * j + i
    return sum(1 << (8 * orbit + g) for g in range(8) if turned_edge(least, g) == edge)


@cache
def byte_table(symmetry: int) -> bytes:
    images = [turned((1, 2), g) for g in range(8)]
    moved = [images.index(turned(point, symmetry)) for point in images]
    return bytes(sum(1 << moved[g] for g in range(8) if byte >> g & 1) for byte in range(256))


def turned_bits(bits: int, symmetry: int) -> int:
    if not symmetry:
        return bits
    packed = bits.to_bytes((bits.bit_length() + 7) // 8, "little")
    return int.from_bytes(packed.translate(byte_table(symmetry)), "little")


class Enclosure(NamedTuple):
    held: int
    zone: int
    rounds: int
    left: float
    m: float
    b: int


def check_enclosure(body: Any, earlier: list[Enclosure]) -> Enclosure:
    rule, given = as_tagged(body)
    if as_choice(rule, "cut", "take", "any") == "cut":
        edges = as_edges(given)
        flow = Flow(defaultdict(int, dict.fromkeys(edges, HIS)), max(map(extent, edges), default=0))
        need(not flow.exceeds(0, HERS), "cut: the origin is not cut off")
        return Enclosure(sum(map(bits_of, edges)), 0, 0, INF, INF, 0)
    if rule == "take":
        edges = as_edges(as_array(given, 2)[0])
        taken, (then, symmetry) = sum(map(bits_of, edges)), referred(earlier, given[1])
        held = turned_bits(then.held, symmetry) & ~taken
        zone = turned_bits(then.zone, symmetry) | taken
        m, b = min(then.m, then.left), max(then.b, len(edges))
        return Enclosure(held, zone, then.rounds + 1, 0, m, b)
    options = [referred(earlier, reference) for reference in as_array(given)]
    need(options, "any: there is no option")
    held = union([turned_bits(option.held, symmetry) for option, symmetry in options])
    zones = [turned_bits(option.zone, symmetry) for option, symmetry in options]
    need(not reduce(and_, zones) & ~held, "any: an edge is in every zone")
    _, _, rounds, lefts, ms, bs = zip(*(option for option, _ in options))
    return Enclosure(held, union(zones), max(rounds), min(lefts) + 1, min(ms), max(bs))
