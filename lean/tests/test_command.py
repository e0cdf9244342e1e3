"""What mbd-verify prints, and what it refuses."""

import gzip
import unittest

from harness import EDGE, HEADER, ROOT, run, text, verify, verify_bytes

GOOD = text([HEADER, {"claim": EDGE}])
UNPROVED_THEOREMS = {
    "ladder-total-staller": "logarithms",
    "path-staller": "logarithms",
    "triangles": "logarithms",
}


def claim(**change):
    return verify([HEADER, {"claim": EDGE | change}])


class Command(unittest.TestCase):
    def refused(self, done, status, cause):
        self.assertEqual((done.returncode, done.stdout), (status, ""), done.stderr)
        self.assertIn(cause, done.stderr)

    def test_a_name_is_not_taken_for_proved(self):
        self.assertEqual(
            claim(graph="ladder:99\n\x1b").stdout.splitlines()[1:],
            [
                "The graph with 2 vertices, numbered from 0, and the edges 0-1.",
                '  The file calls it "ladder:99\\n\\x1b". Lean has not confirmed that.',
                "  Domination game, Dominator first: Dominator wins in exactly 1 move.",
            ],
        )

    def test_a_theorem_of_version_2(self):
        self.refused(run(ROOT / "checker/tests/fixtures/version-2/cycle.cert"), 2, "version 2")

    def test_the_resolving_game(self):
        def alone(vertex, edges, version=5, **change):
            proofs = {"upper": [{"move": vertex}], "lower": [{"packing": ["000102"]}]}
            graph = {"game": "resolving", "labels": ["a", "b", "c"], "edges": edges}
            body = EDGE | graph | proofs | change
            return verify([HEADER | {"version": version}, {"claim": body}])

        path, apart = ["0001", "0102"], ["0001"]
        for edges in path, apart:
            self.assertIn("Resolver first: Resolver wins in exactly 1 move", alone(0, edges).stdout)
        self.refused(alone(1, path), 1, "does not give its value")
        self.refused(alone(2, apart), 1, "does not give its value")
        self.refused(alone(0, path, version=3), 1, "needs version 5")
        self.refused(alone(0, path, dominated="01"), 1, "no dominated vertices")

    def test_a_theorem(self):
        self.assertEqual(
            run(ROOT / "results/theorems/ladder.cert").stdout.splitlines()[1:],
            [
                "The strip with L columns of 2 rows, all numbered from 0, in which (x, y) is row "
                "y of column x. It has the edges (x, 0)-(x+1, 0) (x, 0)-(x, 1) (x, 1)-(x+1, 1) "
                "for every x. Loops, and whatever lies outside the strip, are left out.",
                '  The file calls it "ladder:n", with n = L. Lean has not confirmed that.',
                "  Domination game, Dominator first, L = 1 + k for k = 0 to 3: "
                "Dominator wins in exactly 1 + k moves.",
                "  Domination game, Dominator first, L = 5 + k for k = 0 to 7: "
                "Dominator wins in exactly 4 + k moves.",
                "  Domination game, Dominator first, L = 13 + k for every k >= 0: "
                "Dominator wins in exactly 11 + k moves.",
                "  Domination game, Staller first, L = 1 + k for every k >= 0: "
                "Dominator wins in exactly 1 + k moves.",
            ],
        )

    def test_unproved_rules_are_refused_by_name(self):
        self.refused(claim(bias=[2, 1]), 2, "bias")
        self.refused(claim(skip="must"), 2, "owed pass")
        self.refused(claim(upper=["pass"]), 2, "owed pass")
        percolation = ROOT / "results/percolation/certificates/percolation-1-4-0.cert"
        self.refused(run(percolation), 2, "percolation")
        for name, cause in UNPROVED_THEOREMS.items():
            self.refused(run(ROOT / f"results/theorems/{name}.cert"), 2, cause)

    def test_paths(self):
        self.refused(run(), 2, "Usage")
        self.refused(run(ROOT / "absent.cert"), 2, "absent.cert")
        self.refused(run(ROOT / "results"), 2, "no file")
        good = ROOT / "results/theorems/path.cert"
        self.assertEqual(run(ROOT / "README.md", good).returncode, 1)

    def test_broken_packing(self):
        packed = gzip.compress(GOOD)
        for broken in [
            b"",
            GOOD,
            packed[:-3],
            packed[:-5] + b"\1" + packed[-4:],
            packed + b"x" * 9,
        ]:
            self.refused(verify_bytes(broken), 1, "gzip")
        self.refused(verify_bytes(gzip.compress(b" " * 2**23)), 1, "200 times")

    def test_broken_lines(self):
        header = text([HEADER])
        for broken, cause in [
            (b"", "must end with"),
            (header, "must end with"),
            (GOOD[:-1], "line feed"),
            (GOOD[len(header) :], "line 1"),
            (GOOD.replace(b"3", b"9", 1), "version"),
            (GOOD + b"[" * 10**5 + b"\n", "line 3: it is not the JSON"),
            (GOOD.replace(b'"value"', b'"worth"'), '"worth" is unknown'),
            (GOOD.replace(b'"value"', b'"value": 2, "value"'), '"value" is repeated'),
            (GOOD.replace(b'"value": 1', b'"value": -1'), "value: -1 is not from 0"),
            (GOOD.replace(b'"value": 1', b'"value": 1.0'), "not the JSON"),
            (GOOD.replace(b"edge", b"\xff", 1), "UTF-8"),
            (GOOD.replace(b"0001", b"0002", 1), "vertex 2"),
            (GOOD.replace(b"0001", b"00g1", 1), "hexadecimal"),
            (GOOD.replace(b'"staller": ""', b'"staller": "07"'), "vertex 7"),
        ]:
            with self.subTest(cause):
                self.refused(verify_bytes(gzip.compress(broken)), 1, cause)

    def test_the_library_has_the_published_certificates(self):
        for name in ["ladder", "prism"]:
            published = gzip.decompress((ROOT / f"results/theorems/{name}.cert").read_bytes())
            self.assertTrue(
                (ROOT / f"lean/Mbd/Certificates/{name}.jsonl").read_bytes() == published
            )

    def test_results(self):
        bundles = set(ROOT.glob("results/*/certificates/1.cert"))
        theorems = {
            p for p in ROOT.glob("results/theorems/*.cert") if p.stem not in UNPROVED_THEOREMS
        }
        self.assertTrue(bundles and theorems)
        for path in sorted(bundles | theorems):
            with self.subTest(path):
                done = run(path)
                self.assertEqual(done.returncode, 0, done.stderr)
                self.assertIn(" first", done.stdout)
