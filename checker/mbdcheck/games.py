"""The named hypergraphs: the labels, and Maker's winning sets, of the classic games."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations, product
from string import ascii_lowercase

from .reading import need

LARGEST_HEX = 6  # The next board has 68,914 minimal paths, and each has more than the last.
LETTERS = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]

Square = tuple[int, int]  # A column and a row.
WinningSets = tuple[Iterable[str], Iterable[Iterable[str]]]


def lettered(rows: int, columns: int) -> dict[Square, str]:
    return {(x, y): f"{LETTERS[x]}{y + 1}" for x in range(columns) for y in range(rows)}


def k_in_a_row(rows: int, columns: int, k: int) -> WinningSets:
    cells = lettered(rows, columns)
    return cells.values(), (
        [cells[x + i * dx, y + i * dy] for i in range(k)]
        for x, y in cells
        for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1))
        if (x + (k - 1) * dx, y + (k - 1) * dy) in cells
    )


def hex_game(n: int) -> WinningSets:
    need(n <= LARGEST_HEX, "it has more than 65535 sets")
    cells = lettered(n, n)

    def paths(choices: set[Square], allowed: set[Square]) -> Iterator[list[str]]:
        """A minimal path takes one of the choices, and later none of the others."""
        for x, y in choices & allowed:
            near = {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1), (x + 1, y - 1), (x - 1, y + 1)}
            for rest in [[]] if y == n - 1 else paths(near, allowed - choices):
                yield [cells[x, y], *rest]

    return cells.values(), paths({(x, 0) for x in range(n)}, set(cells))


def progressions(n: int, k: int) -> WinningSets:
    labels = [str(number + 1) for number in range(n)]
    runs = (labels[first::step][:k] for first in range(n) for step in range(1, n + 1))
    return labels, (run for run in runs if len(run) == k)


def cliques(n: int, k: int) -> WinningSets:
    points = range(1, n + 1)
    edges = {(a, b): f"{a}-{b}" for a, b in combinations(points, 2)}
    return edges.values(), (
        [edges[pair] for pair in combinations(clique, 2)] for clique in combinations(points, k)
    )
