"""Runs mbd-verify on certificates that the tests write, and finds true values by plain minimax."""

import functools
import gzip
import json
import math
import subprocess
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
VERIFY = ROOT / "lean/.lake/build/bin/mbd-verify"
D, S = "dominator", "staller"

Line = dict[str, Any]
Position = frozenset[frozenset[int]]

HEADER: Line = {"format": "mbd-certificate", "version": 3}
EDGE: Line = {
    "graph": "edge",
    "labels": ["a", "b"],
    "edges": ["0001"],
    "dominator": "",
    "staller": "",
    "dominated": "",
    "skip": "none",
    "first": D,
    "value": 1,
    "upper": [{"move": 0}],
    "lower": [{"packing": ["0001"]}],
}


def read(path: Path) -> list[Line]:
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def text(lines: list[Line]) -> bytes:
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


def run(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    done = subprocess.run([VERIFY, *arguments], capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1, 2) and "PANIC" not in done.stderr, done
    return done


def verify_bytes(packed: bytes) -> subprocess.CompletedProcess[str]:
    with tempfile.NamedTemporaryFile(suffix=".cert") as file:
        file.write(packed)
        file.flush()
        return run(file.name)


def verify(lines: list[Line]) -> subprocess.CompletedProcess[str]:
    return verify_bytes(gzip.compress(text(lines), 1))


def claim(player: str, vertex: int, sets: Position) -> Position:
    if player == D:
        return frozenset(s for s in sets if vertex not in s)
    return frozenset(s - {vertex} for s in sets)


@functools.cache
def value(sets: Position, mover: str, count: str) -> float:
    minimiser = S if count == S else D
    if not sets or frozenset() in sets:
        return 0 if minimiser == (S if sets else D) else math.inf
    other = S if mover == D else D
    options = [value(claim(mover, v, sets), other, count) for v in frozenset().union(*sets)]
    return min(options) + (count != "none") if mover == minimiser else max(options)


def position(sets: list[str]) -> Position:
    return frozenset(frozenset(bytes.fromhex(s)) for s in sets)


def lemma_is_true(lemma: Line) -> bool:
    count = lemma.get("count", D)
    true, bound = value(position(lemma["sets"]), lemma["mover"], count), float(lemma["bound"])
    return true <= bound if lemma["hero"] == (S if count == S else D) else true >= bound


def claim_is_true(line: Line) -> bool:
    if "sets" in line:
        sets = position(line["sets"])
    else:
        edges = [bytes.fromhex(edge) for edge in line["edges"]]
        sets = frozenset(
            frozenset(b for edge in edges for a, b in (edge, edge[::-1]) if a == v)
            | (frozenset() if line.get("game") == "total" else {v})
            for v in range(len(line["labels"]))
            if v not in bytes.fromhex(line["dominated"])
        )
    for player in (D, S):
        for vertex in bytes.fromhex(line[player]):
            sets = claim(player, vertex, sets)
    return value(sets, line["first"], line.get("count", D)) == float(line["value"])
