"""The percolation games' claims and rows."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from typing import Any, NamedTuple

from .certificates import Cell, Game, Proved
from .enclosures import check_enclosure
from .escapes import Position, check_escape, join_steps
from .lattice import GAMES, MAX_ROUND, numbered
from .limited import check_refuge, check_trap
from .reading import INF, as_array, as_bias, as_choice, as_number, as_object, as_text, need
from .tables import aligned


class Bounds(NamedTuple):
    game: str
    bias: str
    boost: int
    lower: int
    upper: float


def check_bounds(body: Any, proved: Proved) -> Bounds:
    as_object(body, ("game", "bias", "boost", "lower"), "escape", "upper", "enclosure")
    game, (m, b) = as_choice(body["game"], *GAMES), as_bias(body["bias"])
    boost, lower = as_number(body["boost"], 255), as_number(body["lower"], MAX_ROUND)
    upper = as_number(body["upper"], MAX_ROUND) if "upper" in body else INF
    need(lower, "`lower` is 0")
    need(("escape" in body) == (lower > 1), "`escape` is missing, or out of place")
    need(("enclosure" in body) == ("upper" in body), "`enclosure` is missing, or out of place")
    limited = game != GAMES[0]
    if "escape" in body:
        start: Position = numbered(proved["refuge" if limited else "escape"], body["escape"])
        need((start.game, start.bias) == (game, (m, b)), "lower: the game or the bias differs")
        need(limited or not (start.maker or start.breaker), "lower: edges are claimed")
        need(len(start.maker) + start.left <= m + boost, "lower: Maker has too many edges")
        need(start.rounds >= lower - 1, "lower: there are too few rounds")
    if "enclosure" in body:
        win = numbered(proved["trap" if limited else "enclosure"], body["enclosure"])
        if limited:
            need((win.game, win.bias) == (game, (m, b)), "upper: the game or the bias differs")
            need(not (win.maker or win.breaker), "upper: edges are claimed")
        else:
            need(win.m >= m and win.b <= b, "upper: the bias does not fit")
            need(not win.held, "upper: edges are held")
        need(win.left >= m + boost, "upper: Maker has too few edges")
        need(win.rounds <= upper, "upper: there are too many rounds")
    return Bounds(game, f"{m}:{b}", boost, lower, upper)


def check_percolation_row(
    proven: list[Bounds], row: dict[str, Any]
) -> tuple[Collection[str], Cell]:
    """The two bounds may come from different claims."""
    fields = (*Bounds._fields, "status", "value")
    for key in fields:
        need(key in row, f"the field {key!r} is missing")
    rules = (row["game"], as_text(row["bias"]), as_number(row["boost"], 255))
    lower = as_number(row["lower"], MAX_ROUND)
    upper = INF if row["upper"] is None else as_number(row["upper"], MAX_ROUND)
    if as_choice(row["status"], "solved", "bounded") == "solved":
        need(lower == as_number(row["value"], MAX_ROUND) == upper, "a bound is not the value")
    else:
        need(row["value"] is None, "the row has a value, but is not solved")
    claims = [claim for claim in proven if claim[:3] == rules]
    need(
        any(c.lower >= lower for c in claims) and any(c.upper <= upper for c in claims),
        f"no certificate proves this row ({rules[0]} {rules[1][:80]}, from {lower} to {upper})",
    )
    text = str(lower) if lower == upper else f"[{lower}, {'∞' if upper == INF else upper}]"
    return fields, (tuple(zip(Bounds._fields, map(str, rules))), "Breaker wins in round", text)


def report_bounds(claims: list[Bounds]) -> list[str]:
    table = [["game", "bias", "boost", "value"]]
    for game, bias, boost, lower, upper in claims:
        interval = f"at least {lower}" if upper == INF else f"{lower} to {upper}"
        table.append([game, bias, str(boost), str(lower) if lower == upper else interval])
    return aligned(table)


PERCOLATION = Game(
    steps={
        "enclosure": check_enclosure,
        "escape": check_escape,
        "steps": lambda body, _: as_array(body),
        "trap": check_trap,
        "refuge": check_refuge,
    },
    claim="percolation",
    check_claim=check_bounds,
    names=GAMES,
    row_checker=lambda proven: partial(check_percolation_row, proven),
    report=report_bounds,
    before_line=join_steps,
)
