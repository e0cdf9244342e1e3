"""Whole certificates, whatever their game."""

from __future__ import annotations

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, NamedTuple

from .reading import (
    FAULTS,
    MAX_FILE,
    Rejected,
    Unable,
    as_choice,
    as_number,
    as_object,
    as_tagged,
    explain,
    lines_of,
    need,
    parse,
)

Proved = dict[str, list[Any]]  # The accepted lines of each kind, in order, and the "version".
Cell = tuple[tuple[tuple[str, str], ...], str, str]  # Its line's other cells, its title, its text.

RowChecker = Callable[[dict[str, Any]], tuple[Collection[str], Cell]]

# The lines of each version, so that one whose game is left out here is not taken for a fault.
# Version 3 has those of version 1, whose files have used its wider rules too.
# Version 5 adds claims about the resolving game.
VALUE_LINES = ("lemma", "claim", "enclosure", "escape", "steps", "trap", "refuge", "percolation")
THEOREM_LINES = ("lemma", "motif", "shape", "theorem")
KINDS = {1: VALUE_LINES, 2: THEOREM_LINES, 3: VALUE_LINES, 4: THEOREM_LINES, 5: VALUE_LINES}


class Game(NamedTuple):
    """What a game adds to the checker."""

    steps: dict[str, Callable[[Any, list[Any]], Any]]  # Each is given the earlier ones of its kind.
    claim: str  # The kind of line that is a claim.
    check_claim: Callable[[Any, Proved], Any]
    names: tuple[str, ...]  # What its rows have as their `game`.
    # From the claims: what checks a row, and returns the fields checked and its cell in a table.
    row_checker: Callable[[list[Any]], RowChecker] | None
    report: Callable[[list[Any]], list[str]]  # The claims, as lines to print.
    before_line: Callable[[str, Any, Proved], None] | None = None
    versions: tuple[int, ...] = (1, 3, 5)
    statement: Callable[[Any], list[str]] | None = None  # A claim's lines in statement.txt.


def version_of(line: bytes, games: list[Game]) -> int:
    header = as_object(parse(line), ("format", "version"))
    need(header["format"] == "mbd-certificate", "not a certificate")
    version = as_number(header["version"], MAX_FILE)
    need(version in KINDS, "the version is not 1, 2, 3, 4 or 5")
    if all(version not in game.versions for game in games):
        raise Unable(f"a certificate of version {version} is not checked here")
    return version


def check_certificate(path: Path, games: list[Game]) -> Proved:
    """Returns the claims."""
    number, step, kind, last = 1, "", "", "claim"
    try:
        for line in lines_of(path):
            if number == 1:
                version = version_of(line, games)
                last = "theorem" if "theorem" in KINDS[version] else "claim"
                games = [game for game in games if version in game.versions]
                owners = {kind: game for game in games for kind in (*game.steps, game.claim)}
                proved: Proved = {"version": [version], **{kind: [] for kind in owners}}
                hooks = [game.before_line for game in games if game.before_line]
            else:
                kind, body = as_tagged(parse(line, has_signs=version == 4))
                if (game := owners.get(as_choice(kind, *KINDS[version]))) is None:
                    raise Unable(f"line {number} is about a game that this checker leaves out")
                for hook in hooks:
                    hook(kind, body, proved)
                if kind == game.claim:
                    claims = sum(len(proved[each.claim]) for each in games)
                    step = f", {last} {claims}"
                    proved[kind].append(game.check_claim(body, proved))
                else:
                    step = f", {kind} {len(proved[kind])}"
                    proved[kind].append(game.steps[kind](body, proved[kind]))
            number, step = number + 1, ""
        need(any(kind == game.claim for game in games), f"the file does not end with a {last}")
    except FAULTS as fault:
        raise Rejected(f"line {number}{step}: {explain(fault)}") from None
    return {game.claim: proved[game.claim] for game in games}
