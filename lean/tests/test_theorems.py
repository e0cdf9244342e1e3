"""Lean accepts the library's theorems and those that mbd writes, and no false or dishonest one."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import ROOT

PAPER = """
example : ∀ n ≥ 13, (ladder n).HasValue .dominator (n - 2) := ladder_dominator
example : ∀ n ≥ 1, (ladder n).HasValue .staller n := ladder_staller
example : ∀ n ≥ 8, (prism n).HasValue .dominator (n - 2) := prism_dominator
example : ∀ n ≥ 5, (prism n).HasValue .staller (n - 1) := prism_staller
"""
LADDERS = """
example : Certified
    [{{ strip := ladderStrip, first := .dominator, pieces := [.rising {} none {}] }}] :=
  Theorems.sound (Parse.theorems Certificates.ladder) (by native_decide)
"""
CHEATS = """
axiom assumed : False
theorem skipped : False := sorry
unsafe def unchecked := 1
@[implemented_by Nat.succ] def replaced (n : Nat) := n
@[extern "abs"] def foreign (n : Nat) := n
partial def endless (n : Nat) : Nat := endless n
def shadowed._unsafe_rec := 1
def honest (n : Nat) : Nat := if n < 9 then honest (n + 1) else n
"""

# What mbd is asked, and a change that makes its theorem false.
PROJECTS = [
    (["prove", "cycle:n"], "∀ n ≥ 4, n % 2 = 0", "∀ n ≥ 4, n % 2 = 1"),
    (["prove", "tadpole:5,n"], "links := [(0, 0, 1)]", "links := [(0, 0, 1), (0, 0, 2)]"),
    (
        ["prove", "grid:3xn", "--game", "total", "--count", "none"],
        "winner := .staller",
        "winner := .dominator",
    ),
    (["solve", "ladder:3"], "(0, 1), (0, 2)", "(0, 1), (0, 3)"),
    (["solve", "ladder:13"], " 11", " 10"),
    (
        ["solve", "path:7", "--count", "staller", "--dominator", "0"],
        "graph.domination",
        "graph.total",
    ),
    (["solve", "hex:3", "--count", "none"], "winner := .staller", "winner := .dominator"),
    # This certificate is large enough for the checker to be compiled.
    (["solve", "circulant:32,1,7"], "graph : Graph := ⟨32,", "graph : Graph := ⟨33,"),
]


def call(folder, *command, **options):
    both = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(command, cwd=folder, encoding="utf-8", check=False, **both, **options)


def with_library(source):
    command = ["lake", "env", "lean", "--stdin"]
    return call(ROOT / "lean", *command, input=f"import Mbd\nopen Mbd\n{source}")


class Theorems(unittest.TestCase):
    def passes(self, done):
        self.assertEqual(done.returncode, 0, done.stdout)

    def test_the_paper(self):
        self.passes(with_library(PAPER + LADDERS.format(13, 11)))

    def test_false_statements(self):
        done = with_library("".join(LADDERS.format(*p) for p in [(12, 10), (13, 10), (13, 12)]))
        self.assertEqual(done.stdout.count("is false"), 3, done.stdout)

    def test_the_audit_names_each_cheat(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "Cheats.lean").write_text(CHEATS)
            shutil.copy(ROOT / "lean/lean-toolchain", folder)
            self.passes(call(folder, "lean", "Cheats.lean", "-o", "Cheats.olean"))
            audit = ["lean", "--run", ROOT / "lean/Audit.lean", "Cheats"]
            done = call(folder, *audit, env=os.environ | {"LEAN_PATH": folder})
        self.assertEqual(done.returncode, 1)
        self.assertEqual(
            {line.split()[1].partition(".")[0] for line in done.stdout.splitlines()},
            {"assumed", "skipped", "unchecked", "replaced", "foreign", "endless", "shadowed"},
        )

    def test_projects(self):
        """The first is built from nothing, and hands its library on to the next."""
        with tempfile.TemporaryDirectory() as folder:
            built = Path(folder, "built")
            built.mkdir()
            for number, (command, true, false) in enumerate(PROJECTS):
                with self.subTest(command):
                    project = Path(folder, str(number))
                    limits = ["--threads", "1", "--memory", "256M"]
                    self.passes(call(folder, "mbd", *command, *limits, "--lean", project))
                    built = built.rename(project / ".lake")
                    self.passes(call(project, "lake", "build", "--wfail"))
                    audit = ["lean", "--run", ROOT / "lean/Audit.lean", "Result"]
                    self.passes(call(project, "lake", "env", *audit))

                    result = project / "Result.lean"
                    source = result.read_text("utf-8")
                    self.assertIn(true, source)
                    result.write_text(source.replace(true, false), "utf-8")
                    self.assertIn("error: Result.lean", call(project, "lake", "build").stdout)
            self.assertIn("precompileModules = true", (project / "lakefile.toml").read_text())
