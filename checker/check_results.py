#!/usr/bin/env python3
"""Check every table in results/, as far as the certificates there allow.

usage: python3 check_results.py RESULTS

Each bundle must hold, and its table.md must be checked in every line. A frontier row must agree
with its own name, and with any bundle that bounds the same value. Each conjecture in README.md
must agree with the rows in its range.
"""

from __future__ import annotations

import csv
import json
import re
import sys
from pathlib import Path
from typing import Any

from mbdcheck.bundles import check_bundle
from mbdcheck.domination import DOMINATION, winner_of
from mbdcheck.names import build_named
from mbdcheck.percolation import PERCOLATION
from mbdcheck.reading import INF, Rejected, need
from mbdcheck.statements import MARKS
from mbdcheck.tables import cells_of

Row = dict[str, Any]
Known = dict[tuple[str, ...], tuple[float, float]]  # The bounds on each question's value.

QUESTION = ("graph", "game", "count", "bias", "skip", "first", "boost", *MARKS)
STRIPS = {"prism": "prism:{}", "ladder": "ladder:{}", "P3□Pn": "grid:3x{}", "P4□Pn": "grid:4x{}"}


def question_of(row: Row) -> tuple[str, ...]:
    return tuple(str(row.get(key) or "") for key in QUESTION)


def bounds_of(row: Row) -> tuple[float, float]:
    return float(row["lower"]), INF if row["upper"] is None else float(row["upper"])


def from_csv(cell: str) -> Any:
    return json.loads(cell) if re.fullmatch(r"\[.*\]|[0-9]+", cell) else cell or None


def check_frontier_row(row: Row, known: Known) -> bool:
    """Returns whether a bundle proves it."""
    lower, upper = bounds_of(row)
    told = ("solved", row["lower"]) if lower == upper else ("bounded", None)
    need((row["status"], row["value"]) == told, "its status or value does not fit its bounds")
    if "graph" in row:
        if (named := build_named(row["graph"])) is None:
            raise Rejected("its name is a file's")
        marks = frozenset((kind, label) for kind in MARKS for label in row[kind])
        built = (named.family, list(named.params), len(named.graph.labels), named.graph.marks)
        need((row["family"], row["params"], row["order"], marks) == built, "it is not its name's")
        need(row["winner"] == winner_of(row["count"], lower), "its winner is wrong")
    least, most = known.get(question_of(row), (0, INF))
    need(max(lower, least) <= min(upper, most), "another table contradicts it")
    return lower <= least and most <= upper


def evaluate(formula: str, n: int) -> int:
    if match := re.fullmatch(r"⌊\((.*)\)/([0-9]+)⌋", formula):
        return evaluate(match[1], n) // int(match[2])
    if match := re.fullmatch(r"(.*) ([+\u2212]) ([0-9]+)", formula):
        return evaluate(match[1], n) + int(match[3]) * (1 if match[2] == "+" else -1)
    if formula == "⌊log₂ n⌋":
        return n.bit_length() - 1
    return int(formula[:-1] or 1) * n if formula.endswith("n") else int(formula)


def check_conjecture(cells: list[str], known: Known) -> None:
    graph, rules, his, hers, sizes = cells
    strip, _, parity = graph.partition(", ")
    game, count = rules.lower().removesuffix("'s").split(", ")
    least, most = map(int, sizes.split(".."))
    formulas = {"dominator": his, "staller": his if hers == "the same" else hers}
    for n in range(least, most + 1):
        for first, formula in (
            formulas.items() if parity in ("", ("even n", "odd n")[n % 2]) else ()
        ):
            row = {"graph": STRIPS[strip].format(n), "game": game, "count": count, "first": first}
            bounds = known.get(question_of({**row, "bias": "1:1", "skip": "none"}))
            need(bounds == (evaluate(formula, n),) * 2, f"{formula} is not shown for {row}")


def check_results(results: Path) -> None:
    known: Known = {}
    where = results
    try:
        for path in sorted(results.glob("*/rows.jsonl")):
            where = path.parent
            _, unchecked = check_bundle(where, [DOMINATION, PERCOLATION])
            only_fields = all(what.startswith("fields") for what in unchecked)
            need((where / "table.md").exists() and only_fields, f"no table, or {unchecked}")
            rows = list(map(json.loads, path.read_text("utf-8").splitlines()))
            known.update((question_of(row), bounds_of(row)) for row in rows)
            print(f"{where}: {len(rows)} rows and their table are proved")
        need(known, "there is no bundle")

        frontier: list[Row] = []
        for where in sorted(results.glob("frontier/*.csv")):
            lines = csv.DictReader(where.read_text("utf-8").splitlines())
            rows = [{key: from_csv(cell) for key, cell in line.items()} for line in lines]
            proved = sum(check_frontier_row(row, known) for row in rows)
            print(f"{where}: {proved} rows are proved, and {len(rows) - proved} are unchecked here")
            frontier += rows
        known.update((question_of(row), bounds_of(row)) for row in frontier)

        where = results / "README.md"
        page = where.read_text("utf-8").partition("## Conjectures")[2]
        conjectures = list(filter(None, map(cells_of, page.splitlines())))[2:]
        need(conjectures, "it has no table of conjectures")
        for cells in conjectures:
            check_conjecture(cells, known)
        print(f"{where}: {len(conjectures)} conjectures agree with the rows")
    except Rejected as fault:
        sys.exit(f"{where}: rejected: {fault}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    check_results(Path(sys.argv[1]))
