"""Reasons, formulas and the percolation game, which must be the command's own."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import mbd
import networkx as nx
import pytest

COMMAND = Path(sys.executable).with_name("mbd")


def printed(*words):
    return subprocess.run([COMMAND, *words], capture_output=True, text=True, check=True).stdout


def records(*words):
    return [json.loads(line) for line in printed(*words, "--format=json").splitlines()]


@pytest.mark.parametrize("depth", [0, 2])
def test_the_reasons_are_the_commands(depth):
    words = ["explain", "cycle:9", "--first=staller", "--why", f"--depth={depth}", "--threads=1"]
    found = mbd.explain("cycle:9", "staller", why=True, depth=depth, threads=1)
    assert found.reasons and found.reasons == records(*words)[0]["reasons"]
    assert found.why and found.why in printed(*words)
    assert found.svg == printed(*words, "--format=svg")


def test_reasons_name_the_users_vertices_and_come_only_if_asked_for():
    graph = nx.path_graph([(0, 0), (0, 1), (1, 1), (1, 2)])
    argument = mbd.explain(graph, "staller", why=True).reasons[0].argument
    assert argument["step"] == "pairing"
    assert sorted(argument["groups"]) == [[(0, 0), (0, 1)], [(1, 1), (1, 2)]]
    plain = mbd.explain(graph)
    assert (plain.reasons, plain.why) == ([], "")
    with pytest.raises(ValueError, match="pass is owed"):
        mbd.explain(graph, why=True, skip="must")
    with pytest.raises(ValueError, match="depth needs why"):
        mbd.explain(graph, depth=1)


def test_the_formulas_are_the_commands(tmp_path):
    table = mbd.sweep(["ladder:1..7", "path:1..12"], store=tmp_path / "runs")
    expected = records("export", "--thresholds", "--store", tmp_path / "runs")
    assert expected and sorted(map(str, table.formulas)) == sorted(map(str, expected))
    assert pickle.loads(pickle.dumps(table)).formulas == table.formulas


def test_formulas_span_the_batches_of_an_iterator_and_take_n_from_keys():
    def runs(graphs, first="dominator"):
        return [(run.formula, run["from"], run.to) for run in mbd.sweep(graphs, first).formulas]

    expected = [("n", 1, 4), ("n-1", 5, 7)]
    assert runs(f"ladder:{n}" for n in range(1, 8)) == expected
    assert runs({n: nx.ladder_graph(n) for n in range(1, 8)}) == expected
    assert runs("star:2..6", "staller") == [("inf", 2, 6)]
    assert runs("ladder:3") == []


def test_a_sweep_says_what_it_leaves_out():
    with pytest.warns(RuntimeWarning, match="2 combinations that do not exist"):
        assert len(mbd.sweep("petersen:3..5,1..2", "dominator")) == 4


def test_percolation_has_the_commands_rows(tmp_path):
    def values(rows):
        return [[row[field] for field in ("bias", "boost", "game", "value")] for row in rows]

    rows = mbd.percolation((1, range(6, 4, -1)), range(2), verify=True, store=tmp_path / "runs")
    assert values(rows) == values(records("percolation", "solve", "--bias=1:5..6", "--boost=0..1"))
    assert {row.verified for row in rows} == {"certificate"}
    [again] = mbd.percolation("1:5", store=tmp_path / "runs")
    assert (again.value, again.new_nodes) == (2, 0)
    limited = records("percolation", "solve", "--bias=1:5", "--limited")
    assert values(mbd.percolation((1, 5), game="limited")) == values(limited)


def test_percolation_certifies_a_bound(tmp_path):
    [row] = mbd.percolation((1, 1), max_rounds=2, certificate=tmp_path / "survives.cert")
    assert (row.value, row.lower, row.upper) == (None, 3, None)
    assert [row.lower for row in mbd.check(tmp_path / "survives.cert")] == [3]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bias": 2}, "Maker's and Breaker's"),
        ({"bias": (1, 99)}, "up to 24"),
        ({"bias": (1, 2.5)}, "whole number"),
        ({"bias": (1, range(0))}, "empty"),
        ({"bias": (1, 6), "game": "total"}, "box-limited"),
        ({"bias": (1, 6), "max_rounds": 0}, "from 1 to 30"),
    ],
)
def test_percolation_refuses_bad_input(options, cause):
    with pytest.raises(ValueError, match=cause):
        mbd.percolation(**options)
