#!/usr/bin/env python3
"""Print the table of results/theorems/.

usage: python3 theorem_table.py FILE...

Each FILE has a certificate's name, and holds what `mbd check --format json` prints about it.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable
from itertools import groupby
from math import gcd
from pathlib import Path
from typing import Any

from mbdcheck.pieces import Piece, as_piece
from mbdcheck.proofs import NOBODY
from mbdcheck.reading import INF, need
from mbdcheck.shapes import Goal
from mbdcheck.statements import MARKS
from mbdcheck.theorems import Theorem, sizes_of, value_of


def says_something(piece: Piece) -> bool:
    grows = piece.lower.rise and piece.end != piece.start
    return bool(piece.lower.bound or grows) or piece.upper.bound != INF


def floor_of(pieces: list[Piece], goals: list[Goal]) -> str | None:
    """The formula ⌊(an+b)/c⌋ that is exactly each piece's goal, if there is one.

    The pieces have one step. Where they have one rise too, a/c is the rise over the step, so a
    formula that is right at a piece's start is right at each of its n.
    """
    rise, step = goals[0].rise, pieces[0].step
    if not rise or any(goal.rise != rise or goal.bound == INF for goal in goals):
        return None
    slope, divisor = rise // gcd(rise, step), step // gcd(rise, step)
    offsets = [int(g.bound) * divisor - slope * p.start for p, g in zip(pieces, goals)]
    offset = max(offsets)
    if offset - min(offsets) >= divisor:
        return None
    text = f"{slope if slope > 1 else ''}n" + (f"{offset:+}" if offset else "")
    return text if divisor == 1 else f"⌊({text})/{divisor}⌋" if offset else f"⌊{text}/{divisor}⌋"


def tail_of(endless: list[Piece]) -> str | None:
    """One phrase for pieces that take every n from some n on, if floors state them exactly."""
    if len(endless) < 2:
        return None
    start, step = endless[0].start, endless[0].step
    if [(p.start, p.step) for p in endless] != [(start + k, step) for k in range(step)]:
        return None
    lower = floor_of(endless, [piece.lower for piece in endless])
    upper = floor_of(endless, [piece.upper for piece in endless])
    if lower is None or upper is None:
        return None
    return (lower if lower == upper else f"from {lower} to {upper}") + f" for n >= {start}"


def cell_of(pieces: Iterable[Piece], counted: str) -> str:
    pieces = sorted(filter(says_something, pieces), key=lambda piece: piece.start)
    tail = tail_of([piece for piece in pieces if piece.end is None])
    listed = [piece for piece in pieces if tail is None or piece.end is not None]
    phrases = [f"{value_of(piece, counted)} for {sizes_of(piece)}" for piece in listed]
    return "; ".join([*phrases, tail] if tail else phrases)


def table_of(certificates: dict[str, list[Theorem]]) -> str:
    """The same text, whichever checker the theorems come from."""
    lines = ["| certificate | family | game | first | value, or winner |", "| --- " * 5 + "|"]
    for name in sorted(certificates):
        for family, files, game, counted, marks, first, pieces in certificates[name]:
            need(not files and not any(marks), f"the table cannot show {name}'s files or marks")
            if value := cell_of(pieces, counted):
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
