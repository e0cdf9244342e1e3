"""For each condition of each rule, a false statement whose proof breaks only that condition."""

import copy
import unittest

from harness import EDGE, HEADER, ROOT, D, S, claim_is_true, lemma_is_true, read, verify

PAIR, PATH, PAIRS, INF = ["0001"], ["0001", "0102"], ["0001", "0203"], "inf"


def lemma(sets, mover, hero, bound, *proof, count=D):
    fields = {"sets": sets, "mover": mover, "hero": hero, "bound": bound, "count": count}
    return {**fields, "proof": list(proof)}


def use(*parts):
    return {"use": list(parts)}


def replies(*moves, rule="replies", **more):
    return {rule: {"moves": list(moves), **more}}


LIBRARY = [
    lemma(PAIR, S, D, 1, {"pairing": "0001"}),
    lemma(["00"], D, D, 1, {"move": 0}),
    lemma(PAIR, D, S, 1, {"packing": PAIR}),
    lemma(["00"], S, S, INF, {"move": 0}),
    lemma(PAIR, S, D, 0, {"pairing": "0001"}, count="none"),
    lemma(PAIR, S, D, INF, {"pairing": "0001"}, count=S),
    lemma(PAIR, S, D, INF),
]

FORGED = {
    "no proof": lemma(PAIR, D, D, 0),
    "move out of turn": lemma(["00"], S, D, 1, {"move": 0}),
    "move not counted": lemma(PAIR, D, D, 0, {"move": 0}),
    "two moves in a row": lemma(["00", "01"], D, D, 2, {"move": 0}, {"move": 1}),
    "move after she has won": lemma(["", "00"], D, D, 1, {"move": 0}),
    "forced with no threat": lemma(PATH, D, S, 2, {"forced": 0}, {"packing": ["0102"]}),
    "forced on her turn": lemma(["00"], S, D, 1, {"forced": 0}),
    "peel by her": lemma(["000102", "0003"], D, S, 2, {"peel": "0102"}, {"packing": ["0003"]}),
    "peel of one vertex": lemma(["00"], S, D, 1, {"peel": "0000"}),
    "peel not counted": lemma(PAIR, S, D, 0, {"peel": "0001"}),
    "peel across a set": lemma(PATH, S, D, 2, {"peel": "0001"}, {"pairing": "0102"}),
    "replies to nothing": lemma(["00"], S, D, 1, replies()),
    "replies omit the best move": lemma(PATH, S, D, 1, replies(["0002", [{"move": 1}]])),
    "one reply is no proof": lemma(PATH, S, D, 1, replies(["0002", [{"move": 1}]], ["01", []])),
    "replies on the hero's turn": lemma(["00"], S, D, 1, {"move": 0}, replies()),
    "within a large set": lemma(
        PATH, D, S, 2, replies(["00", [{"packing": ["0102"]}]], within="0001")
    ),
    "within no set": lemma(PATH, D, S, 2, replies(["00", [{"packing": ["0102"]}]], within="00")),
    "within on her turn": lemma(
        ["00", "01"], S, D, 2, replies(["02", [{"move": 0}, {"move": 1}]], within="02")
    ),
    "zones omit the best move": lemma(
        PATH, S, D, 1, replies(["0002", [{"move": 1}]], rule="zones")
    ),
    "an empty zone": lemma(["00"], S, D, 1, replies(["", [{"move": 0}]], rule="zones")),
    "a zone is taken whole": lemma(PATH, S, D, 1, replies(["000102", [{"move": 1}]], rule="zones")),
    "use of itself": lemma(PAIR, S, D, 0, use([len(LIBRARY), "0001"])),
    "use of the other hero's": lemma(PATH, S, D, 1, use([2, "0001"])),
    "use of another count": lemma(PAIR, S, D, 0, use([4, "0001"])),
    "use of nothing": lemma(PAIR, S, D, 0, use()),
    "use with a short map": lemma(["00"], S, D, 1, use([0, "00"])),
    "use merging vertices": lemma(["00"], S, D, 1, use([0, "0000"])),
    "use with overlapping maps": lemma(PATH, S, D, 2, use([0, "0001"], [0, "0102"])),
    "use leaving a set": lemma(PAIRS, S, D, 1, use([0, "0001"])),
    "use counting one part": lemma(PAIRS, S, D, 1, use([0, "0001"], [0, "0203"])),
    "use of a trivial bound": lemma(PAIR, S, D, 0, use([6, "0001"])),
    "use of a smaller set by her": lemma(PAIR, S, S, INF, use([3, "00"])),
    "use stealing his move": lemma(["00"], S, D, 1, use([1, "00"])),
    "use stealing her move": lemma(["00"], D, S, INF, use([3, "00"])),
    "use opening two parts": lemma(["00", "01"], D, D, 2, use([1, "00"], [1, "01"])),
    "use leaving a short set": lemma(["0001", "02"], S, D, 2, use([5, "0001"]), count=S),
    "pairing by her": lemma(PAIR, D, S, 2, {"pairing": "00010203"}),
    "pairing of odd length": lemma(["00"], S, D, 1, {"pairing": "00"}),
    "pairing sharing a vertex": lemma(PATH, S, D, 2, {"pairing": "00010102"}),
    "pairing missing a set": lemma(PAIRS, S, D, 1, {"pairing": "0001"}),
    "packing by him": lemma(PAIRS, S, D, 1, {"packing": PAIR}),
    "packing that overlaps": lemma(PATH, D, S, 2, {"packing": PATH}),
    "packing of subsets": lemma(PAIR, D, S, 2, {"packing": ["00", "01"]}),
    "packing under her count": lemma(PAIR, D, S, 1, {"packing": PAIR}, count=S),
    "potential of a half": lemma(PATH, S, D, 0, "potential", count="none"),
    "potential of one": lemma(["00", "01"], D, D, 0, "potential", count="none"),
    "potential under his count": lemma(PAIR, D, D, 0, "potential"),
    "potential by her": lemma(PAIR, D, S, INF, "potential", count="none"),
    "smallest overstated": lemma(PATH, S, D, 3, "smallest", count=S),
    "smallest under his count": lemma(PATH, S, D, 2, "smallest"),
    "smallest by her": lemma(PAIR, S, S, 2, "smallest", count=S),
    "fact 5 at its limit": lemma(PAIRS, D, S, INF, {"packing": PAIRS}),
    "fact 5 rounded down": lemma(["00", "0102"], D, S, INF, {"packing": ["00", "0102"]}),
}

CLAIMS = {
    "too low": {"value": 0},
    "too high": {"value": 2},
    "infinite": {"value": "inf"},
    "a lone vertex": {"labels": ["a", "b", "c"]},
    "no edge": {"edges": []},
    "the total game": {"game": "total"},
    "her count": {"count": S},
    "no count": {"count": "none"},
    "her vertices": {"staller": "0001"},
    "his vertex": {"dominator": "01"},
    "dominated vertices": {"dominated": "0001"},
}


def after_library(*lemmas):
    return [HEADER, *({"lemma": one} for one in [*LIBRARY, *lemmas]), {"claim": EDGE}]


class Values(unittest.TestCase):
    def test_the_library_is_accepted(self):
        self.assertEqual(verify(after_library()).returncode, 0)

    def test_lemmas(self):
        for name, forged in FORGED.items():
            with self.subTest(name):
                self.assertFalse(lemma_is_true(forged))
                done = verify(after_library(forged))
                self.assertEqual((done.returncode, done.stdout), (1, ""))
                self.assertIn(f"line {len(LIBRARY) + 2}: the proof of lemma", done.stderr)

    def test_claims(self):
        for name, change in CLAIMS.items():
            with self.subTest(name):
                self.assertFalse(claim_is_true(EDGE | change))
                done = verify([HEADER, {"claim": EDGE | change}])
                self.assertEqual((done.returncode, done.stdout), (1, ""))


class Theorems(unittest.TestCase):
    """Forgeries on top of the theorem for paths."""

    def setUp(self):
        self.lines = read(ROOT / "results/theorems/path.cert")
        self.shapes = [line["shape"] for line in self.lines if "shape" in line]
        self.theorem = self.lines[-1]["theorem"]

    def rejected(self, lines, cause):
        done = verify(lines)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn(cause, done.stderr)

    def with_shape(self, **fields):
        """Adds a shape for the paths on 4, 6, ... vertices, whose values are 2, 3, ..."""
        path = {"sets": PAIRS, "runs": ["00010203"], "period": 2, "mover": S, "hero": D}
        first = next(i for i, line in enumerate(self.lines) if "theorem" in line)
        return [*self.lines[:first], {"shape": path | fields}, *self.lines[first:]]

    def test_shapes(self):
        def shape(number, seams=(2,), periods=0, names="00010203"):
            return [{"use": {"shapes": [[number, [periods], names]], "seams": list(seams)}}]

        def split(exact, longer):
            return [{"split": {"run": 0, "exact": exact, "longer": longer}}]

        def pairs(*seams):
            number = next(
                i
                for i, line in enumerate(self.lines[1:])
                if line["lemma"]["proof"] == [{"pairing": "0001"}]
            )
            return [{"use": {"lemmas": [[number, "0001"], [number, "0203"]], "seams": list(seams)}}]

        itself = len(self.shapes)
        true = next(i for i, s in enumerate(self.shapes) if (s["hero"], s["mover"]) == (D, S))
        self.assertEqual(verify(self.with_shape(bound=2, rise=1, proof=shape(true))).returncode, 0)
        for name, (bound, rise, proof) in {
            "no proof": (2, 0, []),
            "no progress": (0, 0, shape(itself)),
            "progress by a split": (2, 0, split(pairs(), shape(itself, (2,), 1, "000104050203"))),
            "a bound too strong": (1, 1, shape(true)),
            "a slope too strong": (2, 0, shape(true)),
            "a shape that is not there": (0, 0, shape(itself + 1)),
            "no seam": (2, 0, pairs()),
            "a seam that is not matched": (2, 0, pairs(2)),
            "a seam at the end": (2, 0, pairs(4)),
            "half a split": (2, 0, split(pairs(), [])),
            "replies to nothing": (0, 0, [{"replies": []}]),
            "a move out of turn": (1, 0, [{"move": 1}, {"move": 2}]),
            "forced on her turn": (1, 0, [{"forced": 1}]),
        }.items():
            with self.subTest(name):
                self.rejected(self.with_shape(bound=bound, rise=rise, proof=proof), "shape")

    def test_statements(self):
        def shift(piece, key, by):
            piece["lower" + key] += by
            piece["upper" + key] += by

        for name, forge in {
            "too low": lambda t: shift(t["pieces"][-1], "", -1),
            "too high": lambda t: shift(t["pieces"][-1], "", 1),
            "too steep": lambda t: shift(t["pieces"][-1], "_rise", 1),
            "too flat": lambda t: shift(t["pieces"][-1], "_rise", -1),
            "the other parity too": lambda t: t["pieces"][0].update(step=1),
            "the other start": lambda t: t.update(first=D),
            "the total game": lambda t: t.update(game="total"),
            "a further vertex": lambda t: t["strip"].update(fixed=["x"]),
            "a further link": lambda t: t["strip"]["links"].append([0, 0, 2]),
            "a link beyond every case": lambda t: t["strip"]["links"].append([0, 0, 20]),
            "a mark beyond every case": lambda t: t["strip"].update(staller=[{"left": [20, 0]}]),
            "a cycle": lambda t: t["strip"].update(edges=[[{"left": [0, 0]}, {"right": [0, 0]}]]),
            "no open case": lambda t: t.update(cases=[c for c in t["cases"] if "run" not in c]),
        }.items():
            with self.subTest(name):
                theorem = copy.deepcopy(self.theorem)
                forge(theorem)
                self.rejected([*self.lines[:-1], {"theorem": theorem}], f"line {len(self.lines)}")
