"""Certificates and theorems."""

import gzip
import json
import math
import subprocess
import sys
from pathlib import Path

import mbd
import networkx as nx
import pytest

COMMAND = Path(sys.executable).with_name("mbd")


@pytest.mark.parametrize(
    "graph",
    [nx.grid_2d_graph(2, 4), nx.cycle_graph([1, "1", "", "a\nb", 5]), [{1, 2}, {2, 3}], "ladder:6"],
)
def test_the_package_and_the_command_accept_a_certificate(graph, tmp_path):
    path = tmp_path / "value.cert"
    result = mbd.solve(graph, certificate=path)
    [row] = mbd.check(path)
    printed = json.loads(subprocess.check_output([COMMAND, "check", path, "--format", "json"]))
    assert result.verified == "certificate" and result.value == row.value == printed["value"]


def test_a_false_claim_is_rejected(tmp_path):
    path = tmp_path / "value.cert"
    mbd.solve(nx.petersen_graph(), certificate=path)
    text = gzip.decompress(path.read_bytes())
    assert b'"value":4' in text
    path.write_bytes(gzip.compress(text.replace(b'"value":4', b'"value":3')))
    with pytest.raises(mbd.Rejected, match="claim"):
        mbd.check(path)
    with pytest.raises(ValueError, match="missing") as caught:
        mbd.check(tmp_path / "missing")
    assert not isinstance(caught.value, mbd.Rejected)


def test_a_verified_sweep_makes_a_bundle(tmp_path):
    store, bundle = tmp_path / "store", tmp_path / "bundle"
    rows = mbd.sweep([nx.path_graph(3), nx.cycle_graph(5)], store=store, verify=True)
    subprocess.run([COMMAND, "export", "--store", store, "--bundle", bundle], check=True)
    with pytest.warns(RuntimeWarning, match="unchecked"):
        values = [row.value for row in mbd.check(bundle)]
    assert sorted(values) == sorted(row.value for row in rows) and math.inf in values


def test_a_theorem_is_stated_certified_and_written_up(tmp_path):
    theorem = mbd.prove("path:n", certificate=tmp_path / "c", write_up=tmp_path / "w.md")
    assert theorem.proved and str(theorem).startswith("path:n, Dominator first: ")
    assert mbd.check(tmp_path / "c") == list(theorem)
    assert "Lemma 1" in (tmp_path / "w.md").read_text()
    for piece in theorem:
        assert mbd.solve(f"path:{piece['from']}", piece.first).value == piece.lower


def test_a_value_and_a_theorem_make_lean_projects(tmp_path):
    assert mbd.solve(nx.cycle_graph(5), lean=tmp_path / "value").value == 2
    assert "graph.HasValue .dominator 2" in (tmp_path / "value/Result.lean").read_text("utf-8")
    assert mbd.prove("path:n", lean=tmp_path / "paths").proved
    assert "theorem staller_first_2" in (tmp_path / "paths/Result.lean").read_text("utf-8")
    with pytest.raises(ValueError, match="bias"):
        mbd.solve("path:4", bias=(2, 1), lean=tmp_path / "biased")


def test_a_theorem_makes_a_bundle(tmp_path):
    theorem = mbd.prove("path:n", bundle=tmp_path)
    with pytest.warns(RuntimeWarning, match="unchecked"):
        assert mbd.check(tmp_path) == list(theorem)
    statement = tmp_path / "statement.txt"
    statement.write_text(statement.read_text().replace("path", "cycle"))
    with pytest.raises(mbd.Rejected, match="line 1"):
        mbd.check(tmp_path)


def test_a_strip_of_networkx_graphs_has_the_values_of_its_graphs(tmp_path):
    tail, triangle = nx.empty_graph([0]), nx.cycle_graph(3)
    strip = mbd.Strip(tail, [(0, 0)], triangle, left=[(0, 0)], right=[(1, 0)])
    theorem = mbd.prove(strip, dominated=[2, "0.n"], certificate=tmp_path / "c")
    assert theorem.proved and len(mbd.check(tmp_path / "c")) == len(theorem)
    for piece in theorem:
        graph, inner = triangle.copy(), range(3, 3 + piece["from"])
        nx.add_path(graph, [0, *inner, 1])
        assert mbd.solve(graph, piece.first, dominated=[2, inner[-1]]).value == piece.lower


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"links": [("a", "c")]}, "links: 'c' is not a vertex of the column"),
        ({"links": ("a", "b")}, "links must be a list of pairs"),
        ({"left": [("x", "a")]}, "left: 'x' is not a vertex of the fixed graph"),
        ({"column": [{1, 2, 3}]}, "column: a strip is made of graphs"),
        ({"column": nx.DiGraph([("a", "b")])}, "column: the graph is directed"),
        ({"column": nx.Graph(), "links": []}, "no strip"),
        ({"fixed": [("a.1", "x")]}, "a.1 reads as a vertex of a column"),
        ({"fixed": [("x", "x")]}, "loop"),
    ],
)
def test_a_bad_strip_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        mbd.prove(mbd.Strip(**{"column": [("a", "b")], "links": [("a", "a")], **arguments}))


def test_what_cannot_be_proved_says_so():
    assert not mbd.prove("grid:5xn", time_limit=0.2).proved
    with pytest.raises(ValueError, match="bias"):
        mbd.prove("path:n", bias=(2, 1))
    with pytest.raises(ValueError, match="no strip"):
        mbd.prove("path:5")
