"""The command line."""

from __future__ import annotations

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn, TextIO

from .bundles import check_bundle
from .certificates import Game, Proved, check_certificate
from .reading import Rejected, Unable
from .tables import printable


def write(stream: TextIO | None, lines: list[str]) -> bool:
    """Returns whether the lines could be written."""
    if stream is None:
        return not lines
    try:
        stream.writelines(printable(line) + "\n" for line in lines)
        stream.flush()
    except OSError:
        return False
    return True


def judge(path: Path, games: list[Game], claims: Proved) -> tuple[int, list[str]]:
    """Adds what a path proves to `claims`. Returns its exit status and its verdict."""
    try:
        found, unchecked = (
            check_bundle(path, games) if path.is_dir() else (check_certificate(path, games), [])
        )
    except Rejected as fault:
        return 1, [f"rejected: {fault}"]
    except (Unable, OSError, MemoryError) as fault:
        return 2, [f"no verdict: {str(fault) or 'out of memory'}"]
    for kind in found:
        claims[kind] += found[kind]
    return 0, ["accepted", *(f"unchecked {what}" for what in unchecked)]


def check_paths(paths: list[str], games: list[Game], usage: str) -> int:
    if paths in (["-h"], ["--help"]):
        return 0 if write(sys.stdout, usage.splitlines()) else 2
    if not paths or any(not path or path.startswith("-") for path in paths):
        write(sys.stderr, ["usage: python3 check.py PATH..."])
        return 2
    claims: Proved = {game.claim: [] for game in games}
    statuses = set()
    for path in paths:
        status, verdict = judge(Path(path), games, claims)
        statuses.add(status)
        if not write(sys.stderr, [f"{path}: {line}" for line in verdict]):
            statuses.add(2)
    for game in games:
        proven = list(dict.fromkeys(claims[game.claim]))
        if proven and not write(sys.stdout, game.report(proven)):
            write(sys.stderr, ["the proven claims cannot be written to standard output"])
            statuses.add(2)
    return 1 if 1 in statuses else max(statuses)


def main(games: list[Game], usage: str) -> NoReturn:
    # Ctrl-C and a closed pipe end the program quietly.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # An ordinary exit would try a failed write again, and change the status.
    os._exit(check_paths(sys.argv[1:], games, usage))
