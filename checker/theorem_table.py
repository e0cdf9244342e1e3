#!/usr/bin/env python3
"""Print the table of results/theorems/.

usage: python3 theorem_table.py FILE...

Each FILE has a certificate's name, and holds what `mbd check --format json` prints about it.
"""

from __future__ import annotations

import json
import sys
from itertools import groupby
from pathlib import Path
from typing import Any

from mbdcheck.pieces import Piece, as_piece
from mbdcheck.proofs import NOBODY
from mbdcheck.reading import INF, need
from mbdcheck.statements import MARKS
from mbdcheck.theorems import Theorem, sizes_of, value_of


def says_something(piece: Piece) -> bool:
    grows = piece.lower.rise and piece.end != piece.start
    return bool(piece.lower.bound or grows) or piece.upper.bound != INF


def table_of(certificates: dict[str, list[Theorem]]) -> str:
    """The same text, whichever checker the theorems come from."""
    lines = ["| certificate | family | game | first | value, or winner |", "| --- " * 5 + "|"]
    for name in sorted(certificates):
        for family, files, game, counted, marks, first, pieces in certificates[name]:
            need(not files and not any(marks), f"the table cannot show {name}'s files or marks")
            shown = sorted(filter(says_something, pieces), key=lambda piece: piece.start)
            value = "; ".join(f"{value_of(p, counted)} for {sizes_of(p)}" for p in shown)
            if shown:
                lines.append(f"| [{name}]({name}) | `{family}` | {game} | {first} | {value} |")
    return "\n".join(lines) + "\n"


def printed_piece(record: dict[str, Any]) -> Piece:
    keys = ("from", "step", "to", "lower", "lower_rise", "upper", "upper_rise")
    body = {key: record[key] for key in keys if record[key] is not None}
    if record["count"] == NOBODY:
        body["lower"] = body["upper"] = {"dominator": 0, "staller": "inf"}[record["winner"]]
    return as_piece(body, record["count"])


def printed_theorems(path: Path) -> list[Theorem]:
    def subject(record: dict[str, Any]) -> tuple[Any, ...]:
        marks = tuple(tuple(record[kind]) for kind in MARKS)
        files = tuple(record.get("files", ()))
        return record["graph"], files, record["game"], record["count"], marks, record["first"]

    groups = groupby(map(json.loads, path.read_text("utf-8").splitlines()), subject)
    return [Theorem._make((*about, tuple(map(printed_piece, own)))) for about, own in groups]


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.stdout.write(table_of({p.name: printed_theorems(p) for p in map(Path, sys.argv[1:])}))
