"""Tables: those that are printed, and a bundle's table.md."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .certificates import Cell
from .reading import need

# What heads a column of the resolving game, and what does so in a table of several games.
SHARED_STARTS = {"Resolver first": "Dominator first", "Spoiler first": "Staller first"}
STARTS = (*SHARED_STARTS, *SHARED_STARTS.values())
MAX_DIGITS = 6  # A longer number in a name is no n.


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


def is_value(title: str) -> bool:
    return title == "Breaker wins in round" or title.rpartition(", ")[2] in STARTS


def in_families(cell: Cell) -> Iterator[Cell]:
    """The same value in the table of a family, for each number of the name that could be n."""
    key, start, text = dict(cell[0]), cell[1], cell[2]
    name, rules = key.get("graph", ""), f" ({key['rules']})" if "rules" in key else ""
    for number in re.finditer("[0-9]+", name):
        before, after = name[: number.start()], name[number.end() :]
        is_argument = re.search(r"([:,(#]|[0-9]x)\Z", before[-2:]) and after[:1] in ",)x"
        family = before + ("n" if is_argument else "{n}") + after
        if len(number[0]) <= MAX_DIGITS:
            yield (("n", str(int(number[0]))),), f"{family}{rules}, {start}", text


def unquoted(cell: Cell) -> tuple[str, ...]:
    """The cell's texts without the quotes that keep its labels apart."""
    texts = (*(text for pair in cell[0] for text in pair), *cell[1:])
    return tuple(re.sub(r'["\\]', "", text) for text in texts)


def check_table(text: str, confirmed: dict[Cell, bool]) -> list[int]:
    """Checks each table that has a column of values. Returns the numbers of the other lines, and
    of those that agree with a row but could be read as about another graph or other marks."""
    forms = [(form, cell) for cell in confirmed for form in (cell, *in_families(cell))]
    forms += [((c[0], SHARED_STARTS[c[1]], c[2]), c) for c in confirmed if c[1] in SHARED_STARTS]
    proven = {form for form, cell in forms if confirmed[cell]}
    agreeing = {unquoted(form) for form, _ in forms}
    titles: list[str] = []
    unchecked = []
    for number, line in enumerate(text.split("\n"), 1):
        cells = cells_of(line)
        if not line.strip(" \t\r"):
            titles = []
        elif not titles and any(map(is_value, cells)):
            titles = cells
        elif not titles:
            unchecked.append(number)
        elif not cells or any(cell.strip("-:") for cell in cells):
            filled = [(title, cell) for title, cell in zip(titles, cells) if cell]
            key = tuple(pair for pair in filled if not is_value(pair[0]))
            values = {(key, *pair) for pair in filled if is_value(pair[0])}
            holds = len(cells) == len(titles) and values and set(map(unquoted, values)) <= agreeing
            need(holds, f"line {number} does not agree with the rows")
            if not values <= proven:
                unchecked.append(number)
    return unchecked
