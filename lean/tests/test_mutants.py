"""Seeded mutants of true certificates: whatever mbd-verify accepts is true."""

import copy
import math
import random
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import EDGE, ROOT, D, S, claim_is_true, lemma_is_true, read, verify

GAMES = [
    ["ladder:5"],
    ["grid:3x3", "--count", "none"],
    ["path:7", "--count", "staller"],
    ["prism:4", "--game", "total"],
    ["cycle:9", "--staller", "0", "--dominated", "3"],
]
OTHER = {D: S, S: D, "inf": 1, "potential": "smallest", "smallest": "potential"}


def places(tree):
    for key in tree if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], (dict, list)):
            yield from places(tree[key])


def mutate(tree, rng):
    """Changes one number, word, list of vertices or array."""
    parent, key = rng.choice(list(places(tree)))
    old = parent[key]
    if isinstance(old, int):
        parent[key] = max(0, old + rng.choice([-1, 1]))
    elif isinstance(old, list) and old:
        del old[rng.randrange(len(old))]
    elif isinstance(old, str) and old in OTHER:
        parent[key] = OTHER[old]
    elif isinstance(old, str) and len(old) % 2 == 0 and set(old) <= set("0123456789abcdef"):
        at = 2 * rng.randrange(len(old) // 2 + 1)
        parent[key] = old[:at] + rng.choice(["", f"{rng.randrange(8):02x}"]) + old[at + 2 :]


def solved(game):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.cert")
        limits = ["--threads", "1", "--memory", "64M"]
        command = ["mbd", "solve", *game, *limits, "--certificate", path]
        subprocess.run(command, check=True, capture_output=True)
        return read(path)


def bounds(theorem, n):
    for piece in theorem["pieces"]:
        periods, rest = divmod(n - piece["from"], piece["step"])
        if periods >= 0 and rest == 0 and n <= piece.get("to", math.inf):
            yield [
                float(piece[s]) + periods * piece.get(f"{s}_rise", 0) for s in ("lower", "upper")
            ]


class Mutants(unittest.TestCase):
    def test_values(self):
        rng, accepted, false = random.Random(1), 0, 0
        for game in GAMES:
            lines = solved(game)
            for _ in range(300):
                at = rng.randrange(1, len(lines))
                mutant = copy.deepcopy(lines[at])
                [(kind, body)] = mutant.items()
                for _ in range(rng.randint(1, 2)):
                    mutate(body, rng)
                done = verify([*lines[:at], mutant, {"claim": EDGE}])
                if done.returncode == 0:
                    accepted += 1
                    self.assertTrue(
                        (lemma_is_true if kind == "lemma" else claim_is_true)(body), body
                    )
                elif kind == "lemma" and "the proof of" in done.stderr:
                    false += not lemma_is_true(body)
        self.assertGreater(min(accepted, false), 100)

    def test_theorems(self):
        """These theorems give every value, so a mutant's bounds must hold them."""
        rng, accepted, rejected = random.Random(2), 0, 0
        for name in ["path", "cycle", "tadpole"]:
            lines = read(ROOT / f"results/theorems/{name}.cert")
            runs = [i for i, line in enumerate(lines) if "shape" in line or "motif" in line]
            for _ in range(150):
                mutant, true = copy.deepcopy(lines), lines[-1]["theorem"]
                theorem = mutant[-1]["theorem"]
                mutate(theorem["pieces"], rng)
                if rng.random() < 0.5:
                    mutate(rng.choice([theorem["cases"], mutant[rng.choice(runs)]]), rng)
                if verify(mutant).returncode != 0:
                    rejected += 1
                    continue
                accepted += 1
                for n in range(true["from"], 60):
                    [(value, _)] = bounds(true, n)
                    for lower, upper in bounds(theorem, n):
                        self.assertTrue(lower <= value <= upper, theorem["pieces"])
        self.assertGreater(min(accepted, rejected), 30)
