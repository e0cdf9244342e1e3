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

from mbdcheck.goals import Goal
from mbdcheck.pieces import Piece, as_piece
from mbdcheck.proofs import NOBODY, STALLER
from mbdcheck.reading import INF, need
from mbdcheck.statements import MARKS
from mbdcheck.strips import strip_in_full
from mbdcheck.theorems import Theorem, sizes_of, strip_note, value_of


def says_something(piece: Piece) -> bool:
    grows = (piece.lower.rise or piece.lower.log) and piece.end != piece.start
    return bool(piece.lower.bound or grows) or piece.upper.bound != INF


def floor_of(pieces: list[Piece], goals: list[Goal]) -> str | None:
    """The formula ⌊(an+b)/c⌋ that is exactly each piece's goal, if there is one.

    The pieces have one step. Where they have one rise too, a/c is the rise over the step, so a
    formula that is right at a piece's start is right at each of its n.
    """
    rise, step = goals[0].rise, pieces[0].step
    if not rise or any(goal.rise != rise or goal.log or goal.bound == INF for goal in goals):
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


def with_odd_unit(goal: Goal) -> Goal:
    """The same bound as mbd prints it: ⌊log₂(x/2a)⌋ is ⌊log₂(x/a)⌋ less 1."""
    while goal.log and goal.log.unit % 2 == 0:
        goal = goal.plus(-goal.log.sign)._replace(log=goal.log._replace(unit=goal.log.unit // 2))
    return goal


def cell_of(pieces: Iterable[Piece], counted: str) -> str:
    pieces = (
        p._replace(lower=with_odd_unit(p.lower), upper=with_odd_unit(p.upper)) for p in pieces
    )
    pieces = sorted(filter(says_something, pieces), key=lambda piece: piece.start)
    tail = tail_of([piece for piece in pieces if piece.end is None])
    listed = [piece for piece in pieces if tail is None or piece.end is not None]
    phrases = [f"{value_of(piece, counted)} for {sizes_of(piece)}" for piece in listed]
    return "; ".join([*phrases, tail] if tail else phrases)


def table_of(certificates: dict[str, list[Theorem]]) -> str:
    """The same text, whichever checker the theorems come from."""
    lines = ["| certificate | family | game | first | value, or winner |", "| --- " * 5 + "|"]
    legend: dict[str, str] = {}
    for name in sorted(certificates):
        for theorem in certificates[name]:
            family, files, stated, game, counted, marks, first, pieces = theorem
            need(not files and not any(marks), f"the table cannot show {name}'s files or marks")
            if value := cell_of(pieces, counted):
                shown = f"`{family}`"
                if stated:
                    shown = legend.setdefault(
                        strip_note(theorem), f"stated strip {len(legend) + 1}"
                    )
                game += ", Staller's count" if counted == STALLER else ""
                lines.append(f"| [{name}]({name}) | {shown} | {game} | {first} | {value} |")
    for note, key in legend.items():
        lines += ["", f"{key}:", "", f"    {note}"]
    return "\n".join(lines) + "\n"


def printed_piece(record: dict[str, Any]) -> Piece:
    keys = ("from", "step", "to", "lower", "lower_rise", "upper", "upper_rise")
    body = {key: record[key] for key in keys if record[key] is not None}
    if record["count"] == NOBODY:
        body["lower"] = body["upper"] = {"dominator": 0, "staller": "inf"}[record["winner"]]
    for side in "lower", "upper":
        if exact := record.get(f"{side}_log"):  # The other fields hold only its linear bounds.
            log = exact["log"]
            gauge = exact["from"] + log["shift"]
            body[side], body[f"{side}_rise"] = exact["value"], exact["rise"]
            body[f"{side}_log"] = {"falls": log["sign"] < 0, "unit": log["divisor"], "gauge": gauge}
    return as_piece(body, record["count"])


def printed_theorems(path: Path) -> list[Theorem]:
    def subject(record: dict[str, Any]) -> tuple[Any, ...]:
        marks = tuple(tuple(record[kind]) for kind in MARKS)
        files = tuple(record.get("files", ()))
        stated = strip_in_full(strip, strip["from"]) if (strip := record.get("strip")) else ()
        rules = record["game"], record["count"]
        return record["graph"], files, stated, *rules, marks, record["first"]

    groups = groupby(map(json.loads, path.read_text("utf-8").splitlines()), subject)
    return [Theorem._make((*about, tuple(map(printed_piece, own)))) for about, own in groups]


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.stdout.write(table_of({p.name: printed_theorems(p) for p in map(Path, sys.argv[1:])}))
