"""Sets as ints, with bit v standing for member v."""

from __future__ import annotations

from collections.abc import Collection
from functools import reduce
from operator import or_


def union(sets: Collection[int]) -> int:
    return reduce(or_, sets, 0)


def size_of(vertices: int) -> int:
    return bin(vertices).count("1")
