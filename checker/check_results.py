#!/usr/bin/env python3
"""Check every table in results/, as far as the certificates there allow.

usage: python3 check_results.py RESULTS

Each bundle must hold, and its table.md must be checked in every line. A frontier row must agree
with its own name, and with any bundle that bounds the same value. Each graph in critical/ must be
proved edge-critical. Each theorem must hold, be stated in its table.md, and agree with every row
that it covers. In README.md, each formula must agree with the theorems, or if it is a conjecture,
with the rows in its range.
"""

from __future__ import annotations

import csv
import json
import re
import sys
from pathlib import Path
from typing import Any

from mbdcheck.bundles import check_bundle
from mbdcheck.certificates import check_certificate
from mbdcheck.domination import DEFAULTS, DOMINATION, winner_of
from mbdcheck.names import build_named
from mbdcheck.percolation import PERCOLATION
from mbdcheck.reading import INF, Rejected, need
from mbdcheck.statements import MARKS
from mbdcheck.tables import cells_of
from mbdcheck.theorems import THEOREMS, Theorem
from theorem_table import table_of

Row = dict[str, Any]
Known = dict[tuple[str, ...], tuple[float, float]]  # The bounds on each question's value.

QUESTION = ("graph", "game", "count", "bias", "skip", "first", "boost", *MARKS)
STRIPS = {
    "path": "path:n",
    "cycle": "cycle:n",
    "ladder": "ladder:n",
    "prism": "prism:n",
    "Möbius ladder": "mobius:n",
    "P3□Pn": "grid:3xn",
    "P4□Pn": "grid:4xn",
}
OUTCOMES = {"∞": INF, "Staller": INF, "Dominator": 0}
FAR = 1000  # A formula for every n is compared with its theorem up to here.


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


def bounds_at(theorem: Theorem, n: int) -> tuple[float, float]:
    return next(filter(None, (piece.bounds_at(n) for piece in theorem.pieces)), (0, INF))


def name_at(family: str, n: int) -> str:
    return re.sub(r"(?<=[:,x(])n(?=[,x)]|$)", str(n), family)


def winners(counted: str, bounds: tuple[float, float]) -> set[str]:
    return {winner_of(counted, bound) for bound in bounds}


def compare(theorem: Theorem, row: Row) -> bool:
    """Returns whether the theorem covers the row. Of another count, it tells only the winner."""
    rules = {"game": theorem.game, "first": theorem.first, "bias": "1:1", "skip": "none"}
    if theorem.stated or any(row.get(key) != rule for key, rule in rules.items()):
        return False
    sizes = (n for n in row.get("params") or () if row["graph"] == name_at(theorem.family, n))
    if (n := next(sizes, None)) is None:
        return False
    named = build_named(row["graph"])
    if not named or named.graph.marks != {(kind, label) for kind in MARKS for label in row[kind]}:
        return False
    stated, found = bounds_at(theorem, n), bounds_of(row)
    if theorem.counted == row["count"]:
        agree = max(stated[0], found[0]) <= min(stated[1], found[1])
    else:
        agree = bool(winners(theorem.counted, stated) & winners(row["count"], found))
    need(agree, f"it contradicts the row {question_of(row)}")
    return True


def shown_by(theorems: list[Theorem]) -> Known:
    known: Known = {}
    for theorem in (theorem for theorem in theorems if not theorem.stated):
        rules = {"game": theorem.game, "count": theorem.counted, "first": theorem.first}
        for n in range(FAR + 1):
            row = {"graph": name_at(theorem.family, n), "bias": "1:1", "skip": "none", **rules}
            known[question_of(row)] = bounds_at(theorem, n)
    return known


def evaluate(formula: str, n: int) -> float:
    if formula in OUTCOMES:
        return OUTCOMES[formula]
    if match := re.fullmatch(r"(.*) ([+\u2212]) ([0-9]+|⌊[^⌊]*⌋)", formula):
        return evaluate(match[1], n) + evaluate(match[3], n) * (1 if match[2] == "+" else -1)
    if match := re.fullmatch(r"⌊log₂(?: (n)|\((.*)\))⌋", formula):
        return int(evaluate(f"⌊{match[2]}⌋" if match[2] else "n", n)).bit_length() - 1
    if match := re.fullmatch(r"⌊\(?(.*?)\)?(?:/([0-9]+))?⌋", formula):
        return evaluate(match[1], n) // int(match[2] or 1)
    return int(formula[:-1] or 1) * n if formula.endswith("n") else int(formula)


def check_formula(cells: list[str], known: Known) -> None:
    graph, rules, his, hers, sizes = cells
    strip, _, parity = graph.partition(", ")
    game, count = rules.lower().removesuffix("'s").replace("the winner", "none").split(", ")
    least, most = (int(end or FAR) for end in sizes.split(".."))
    formulas = {"dominator": his, "staller": his if hers == "the same" else hers}
    formulas = {first: formula for first, formula in formulas.items() if formula != "open"}
    family = STRIPS.get(strip, strip.strip("`"))
    for n in range(least, most + 1):
        for first, formula in (
            formulas.items() if parity in ("", ("even n", "odd n")[n % 2]) else ()
        ):
            row = {"graph": name_at(family, n), "game": game, "count": count, "first": first}
            bounds = known.get(question_of({**row, "bias": "1:1", "skip": "none"}))
            need(bounds == (evaluate(formula, n),) * 2, f"{formula} is not shown for {row}")


def check_formulas(page: str, heading: str, known: Known) -> int:
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    formulas = list(filter(None, map(cells_of, section.splitlines())))[2:]
    need(formulas, f"it has no table under {heading}")
    for cells in formulas:
        check_formula(cells, known)
    return len(formulas)


def check_critical(table: Path) -> int:
    """Each graph has its value by the certificate beside it, and a greater one without any edge."""
    values = {}
    for claim in check_certificate(table.with_suffix(".cert"), [DOMINATION])["claim"]:
        named = build_named(claim.graph)
        rules = (claim.game, claim.counted, claim.bias, claim.skip) == tuple(DEFAULTS.values())
        if named and rules and not any(claim.marks):
            values[named.graph.labels, named.graph.edges, claim.first] = claim.value
    rows = list(csv.DictReader(table.read_text("utf-8").splitlines()))
    for row in rows:
        if (named := build_named(f"g6:{row['graph']}")) is None:
            raise Rejected(f"{row['graph']} is no graph")
        labels, edges, value = named.graph.labels, named.graph.edges, int(row["value"])
        need(values.get((labels, edges, row["first"])) == value, f"{row['graph']} is not proved")
        lesser = (values.get((labels, edges - {edge}, row["first"]), 0) for edge in edges)
        need(all(other > value for other in lesser), f"{row['graph']} is not shown to be critical")
    return len(rows)


def check_results(results: Path) -> None:
    known: Known = {}
    bundled: list[Row] = []
    where = results
    try:
        for path in sorted(results.glob("*/rows.jsonl")):
            where = path.parent
            _, unchecked = check_bundle(where, [DOMINATION, PERCOLATION])
            only_fields = all(what.startswith("fields") for what in unchecked)
            need((where / "table.md").exists() and only_fields, f"no table, or {unchecked}")
            rows = list(map(json.loads, path.read_text("utf-8").splitlines()))
            known.update((question_of(row), bounds_of(row)) for row in rows)
            bundled += rows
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

        for where in sorted(results.glob("critical/*.csv")):
            print(f"{where}: {check_critical(where)} graphs are proved to be edge-critical")

        certificates: dict[str, list[Theorem]] = {}
        for where in sorted(results.glob("theorems/*.cert")):
            theorems = certificates[where.name] = check_certificate(where, [THEOREMS])["theorem"]
            met = sum(compare(theorem, row) for theorem in theorems for row in bundled + frontier)
            print(f"{where}: it is proved, and agrees with the {met} rows that it covers")
        where = results / "theorems" / "table.md"
        need(where.read_text("utf-8") == table_of(certificates), "it is not what they prove")

        where = results / "README.md"
        page = where.read_text("utf-8")
        shown = shown_by([theorem for own in certificates.values() for theorem in own])
        print(f"{where}: {check_formulas(page, 'Theorems', shown)} formulas agree with theorems")
        print(f"{where}: {check_formulas(page, 'Conjectures', known)} conjectures agree with rows")
    except Rejected as fault:
        sys.exit(f"{where}: rejected: {fault}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    check_results(Path(sys.argv[1]))
