"""Tables: those that are printed, and a bundle's table.md."""

from __future__ import annotations

import re

from .certificates import Cell
from .reading import need

VALUE_TITLES = ("Dominator first", "Staller first", "Breaker wins in round")


def printable(text: str) -> str:
    """Escapes what could forge a line of output, or fail to print."""
    return "".join(c if " " <= c <= "~" else ascii(c)[1:-1] for c in text)


def aligned(table: list[list[str]]) -> list[str]:
    table = [list(map(printable, line)) for line in table]
    widths = [min(60, max(map(len, column))) for column in zip(*table)]
    return ["  ".join(map(str.ljust, line, widths)).rstrip() for line in table]


def cells_of(line: str) -> list[str]:
    """The cells of a line of Markdown, or none unless it begins and ends with a bar."""
    cells = [""]
    for token in re.findall(r"\\.|.", line.strip(" \t\r")):
        if token == "|":
            cells.append("")
        else:
            cells[-1] += token[-1]
    return [] if cells[0] or cells[-1] else [cell.strip(" ") for cell in cells[1:-1]]


def check_table(text: str, proven: set[Cell]) -> list[int]:
    """Checks each table that has a column of values. Returns the numbers of the other lines."""
    titles: list[str] = []
    unchecked = []
    for number, line in enumerate(text.split("\n"), 1):
        cells = cells_of(line)
        if not line.strip(" \t\r"):
            titles = []
        elif not titles and any(cell in VALUE_TITLES for cell in cells):
            titles = cells
        elif not titles:
            unchecked.append(number)
        elif not cells or any(cell.strip("-:") for cell in cells):
            filled = [(title, cell) for title, cell in zip(titles, cells) if cell]
            key = tuple(pair for pair in filled if pair[0] not in VALUE_TITLES)
            values = {(key, *pair) for pair in filled if pair[0] in VALUE_TITLES}
            holds = len(cells) == len(titles) and values and values <= proven
            need(holds, f"line {number} does not agree with the rows")
    return unchecked
