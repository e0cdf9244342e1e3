"""Values, options, explanations, sweeps and censuses."""

import doctest
import itertools
import json
import math
import pickle
import random
import subprocess
import sys
import xml.etree.ElementTree as ET
from datetime import timedelta
from pathlib import Path

import mbd
import networkx as nx
import pandas as pd
import pytest

COMMAND = Path(sys.executable).with_name("mbd")
WORK = {"nodes", "new_nodes", "seconds", "best_move"}


def test_the_docstrings_and_the_manual_are_true(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text().replace("```", "")
    texts = [manual, mbd.__doc__, *(getattr(mbd, name).__doc__ for name in mbd.__all__)]
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    for text in texts:
        runner.run(doctest.DocTestParser().get_doctest(text, dict(vars(mbd)), "mbd", None, 0))
    assert runner.tries > 20 and runner.failures == 0


def test_small_games_agree_with_backward_induction():
    rng = random.Random(1)
    for _ in range(100):
        order = rng.choice([2, 4, 5, 6, 7, 8, 9, 13])
        graph = nx.gnp_random_graph(order, rng.uniform(0.3, 0.7), seed=rng)
        his, hers = rng.sample(range(order), 2)
        options = {
            "first": rng.choice(["dominator", "staller"]),
            "game": rng.choice(["domination", "total"]),
            "count": rng.choice(["dominator", "staller", "none"]),
            "skip": rng.choice(["none", "dominator", "staller"]),
            "bias": rng.choice([(1, 1), (1, 1), (2, 1)]),
            "dominator": [his][: rng.randrange(2)],
            "staller": [hers][: rng.randrange(2)],
            "dominated": rng.sample(range(order), rng.randrange(2)),
        }
        result = mbd.solve(graph, **options)
        slow = mbd.solve(graph, method="retrograde" if order < 9 else "plain", **options)
        assert (result.value, result.winner) == (slow.value, slow.winner), (graph.edges, options)
        best = [set(row.move) for row in mbd.explain(graph, **options).moves if row.optimal]
        if best:
            assert any(set(result.best_move) <= move for move in best), (graph.edges, options)
        else:
            assert result.best_move is None


@pytest.mark.parametrize("name", ["W:3", "ladder:7", "path:3", "ladder:20"])
def test_a_result_has_the_fields_of_the_command(name):
    words = [COMMAND, "solve", name, "--first", "staller", "--format", "json"]
    row, result = json.loads(subprocess.check_output(words)), mbd.solve(name, "staller")
    assert list(result) == list(row)
    for field in row.keys() - WORK:
        assert result[field] == (math.inf if row[field] == "inf" else row[field])


def test_the_command_keeps_its_exit_status_and_names_itself_to_slurm(tmp_path):
    assert subprocess.run([COMMAND, "solve", "ladder:x"]).returncode == 2
    plan = [COMMAND, "cluster", "plan", tmp_path / "p", "--units", "2", "--", "sweep", "path:1..4"]
    subprocess.run(plan, check=True)
    script = subprocess.check_output([COMMAND, "cluster", "submit", tmp_path / "p", "--dry-run"])
    assert bytes(COMMAND) in script


def test_limits_leave_bounds():
    for limit in 0, 0.1, "100ms", timedelta(milliseconds=100):
        result = mbd.solve("grid:9x9", time_limit=limit)
        assert (result.status, result.value) == ("bounded", None) and result.lower >= 0
    assert mbd.solve("ladder:13", at_most=12).upper <= 12
    assert mbd.solve("ladder:13", at_most=10).lower > 10


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"first": "both"}, "first must be"),
        ({"first": "maker"}, "for hypergraphs"),
        ({"first": "spoiler"}, "resolver and spoiler are for"),
        ({"game": "totl"}, "game must be"),
        ({"game": ["total"]}, "game must be"),
        ({"bias": (0, 1)}, "bias must be"),
        ({"bias": 2}, "bias must be"),
        ({"bias": (2, 1), "skip": "must"}, "skip must"),
        ({"staller": [(5, 5)]}, r"\(5, 5\) is not a vertex"),
        ({"staller": (0, 1)}, "put it in a list"),
        ({"staller": [(0, 1)], "dominator": [(0, 1)]}, "claimed twice"),
        ({"threads": 0}, "threads must be"),
        ({"memory": "much"}, "memory must be"),
        ({"time_limit": -1}, "time_limit must be"),
        ({"time_limit": math.nan}, "time_limit must be"),
        ({"at_most": -1}, "at_most must be"),
        ({"store_size": "1G"}, "needs a store"),
        ({"certificate": "/nowhere/c.cert"}, "cannot write"),
    ],
)
def test_bad_options_are_refused_with_their_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        mbd.solve(nx.grid_2d_graph(2, 2), **options)


def test_an_unknown_option_is_not_passed_over():
    with pytest.raises(TypeError, match="gme"):
        mbd.solve("path:3", gme="total")


def test_explain_names_turns_by_the_graphs_vertices():
    grid = nx.grid_2d_graph(2, 3)
    plain, biased = mbd.explain(grid, skip="dominator"), mbd.explain(grid, bias=(2, 1))
    assert set(plain.values) == {*grid, None}
    assert set(biased.values) == set(itertools.combinations(grid, 2))
    assert min(plain.values.values()) == plain.value == mbd.solve(grid).value
    assert nx.is_dominating_set(grid, [v for who, [v] in plain.line if who == "dominator"])


def texts(svg):
    return {node.text: node for node in ET.fromstring(svg).iter() if node.tag.endswith("text")}


def test_a_picture_has_the_values_and_keeps_labels_as_text():
    label = '</text><script>alert("&")</script>'
    result = pickle.loads(pickle.dumps(mbd.solve([("a", label), (label, "c")])))
    assert {label, "1", "2"} <= texts(result._repr_svg_()).keys()
    assert "<script" not in result._repr_svg_()


def test_a_picture_follows_pos():
    for heights in (0, 1, 2), (2, 1, 0):
        graph = nx.path_graph("abc")
        nx.set_node_attributes(graph, {v: (y % 2, y) for v, y in zip("abc", heights)}, "pos")
        drawn = texts(mbd.explain(graph).svg)
        assert (float(drawn["a"].get("y")) > float(drawn["c"].get("y"))) == (heights[0] == 0)


def test_a_picture_without_time_still_has_the_result(monkeypatch):
    result = mbd.solve("ladder:13")
    monkeypatch.setattr(mbd._results, "PICTURE", mbd._options.Resources(time_limit=0))
    drawn = texts(result._repr_svg_())
    assert {"ladder:13, Dominator first: Dominator wins in 11 moves.", "11", "?"} <= drawn.keys()


def test_a_picture_shows_the_file_as_it_was_solved(tmp_path):
    file = tmp_path / "path.dot"
    file.write_text('graph { a [pos="0,0"]; b [pos="1,1"]; c [pos="0,2"]; a -- b -- c }')
    result, picture = mbd.solve(file), mbd.explain(file).svg
    file.write_text("graph { a -- b -- c -- d -- e }")
    assert result._repr_svg_() == picture


def test_a_sweep_goes_into_pandas_and_resumes(tmp_path):
    def ladders(last):
        return (nx.grid_2d_graph(2, n) for n in range(1, last + 1))

    mbd.sweep(ladders(6), store=tmp_path)
    table = pd.DataFrame(mbd.sweep(ladders(8), store=tmp_path)).set_index(["first", "key"])
    assert list(table.value["dominator"]) == [1, 2, 3, 4, 4, 5, 6, 7]
    assert table.new_nodes["dominator"][:6].sum() == 0 < table.nodes["dominator"][:6].sum()
    assert all(isinstance(vertex, tuple) for [vertex] in table.best_move)
    assert subprocess.run([COMMAND, "resume", "--store", tmp_path]).returncode == 0


def test_a_sweep_keeps_keys_repeats_and_every_combination():
    graphs = {"a": "path:2..3", "b": "path:3", "c": nx.path_graph(3)}
    rows = mbd.sweep(graphs, "dominator", game=["domination", "total"], bias=[(1, 1), "2:1"])
    assert [row.key for row in rows] == list("a" * 8 + "b" * 4 + "c" * 4)
    assert [row.value for row in rows[8:12]] == [row.value for row in rows[12:]]


def test_a_sweep_names_graphs_by_their_keys_and_keeps_them_apart():
    paths = pd.Series([nx.path_graph(n) for n in (2, 4, 6, 8)], index=[7, "7", "a b", "last"])
    rows = mbd.sweep(paths, "dominator")
    assert [(row.key, row.value) for row in rows] == [(7, 1), ("7", 2), ("a b", 3), ("last", 4)]
    assert [row.graph for row in rows] == ["graph#7", "graph@1", "graph@2", "graph#last"]
    with pytest.raises(ValueError, match="graph#arcs: the graph is directed"):
        mbd.sweep({"arcs": nx.DiGraph()})


def test_a_sweep_reads_a_file_before_the_iterator_writes_it_again(tmp_path):
    def paths():
        for n in range(2, 9):
            nx.write_edgelist(nx.path_graph(n), tmp_path / "path.edges", data=False)
            yield tmp_path / "path.edges"

    assert [row.value for row in mbd.sweep(paths(), "dominator")] == [1, 1, 2, 2, 3, 3, 4]


@pytest.mark.parametrize("bad", [nx.DiGraph(), [(0, 0)], "lader:3", nx.path_graph(257)])
def test_the_graphs_before_a_bad_one_are_stored(bad, tmp_path):
    good = [nx.path_graph(n) for n in range(14, 19)]
    with pytest.raises(ValueError, match=r"graph#5|lader"):
        mbd.sweep(iter([*good, bad]), store=tmp_path)
    export = [COMMAND, "export", "--format", "json", "--store", tmp_path]
    assert subprocess.check_output(export).count(b'"solved"') == 10


def test_an_endless_sweep_ends_at_the_largest_graph():
    with pytest.warns(RuntimeWarning, match="257 vertices"):
        rows = mbd.sweep(map(nx.star_graph, itertools.count(250)), "dominator", time_limit="1h")
    assert [row.order for row in rows] == list(range(251, 257))


def test_a_sweep_marks_the_same_vertex_in_every_graph():
    graphs = [nx.path_graph(["1", 1, 2]), nx.path_graph([1, "1", 2])]
    rows = mbd.sweep(graphs, "dominator", dominator=[1])
    assert [(row.value, row.dominator) for row in rows] == [(0, [1]), (1, [1])]


def test_a_time_limit_ends_an_endless_sweep_and_census():
    for call in mbd.sweep, mbd.census:
        with pytest.warns(RuntimeWarning, match="stopped"):
            assert call(itertools.repeat(nx.path_graph(3)), time_limit=0.3)[0].value == 1


def test_a_census_agrees_with_a_loop(tmp_path):
    atlas = [nx.relabel_nodes(g, lambda v: ("v", v)) for g in nx.graph_atlas_g()[1:209]] * 2
    rows = mbd.census(atlas, where="gmb > gamma", show=["gamma", "girth"])
    gamma = {row.key: row.gamma for row in mbd.census(atlas, "dominator", show="gamma")}
    wanted = [key for key, graph in enumerate(atlas) if mbd.solve(graph).value > gamma[key]]
    assert [row.key for row in rows] == [key for key in wanted for _ in "ds"]
    for row in rows:
        assert row.value == mbd.solve(atlas[row.key], row.first).value
        assert row.girth == nx.girth(atlas[row.key]) and row.best_move[0] in atlas[row.key]

    file = tmp_path / "atlas.g6"
    file.write_bytes(b"".join(nx.to_graph6_bytes(graph, header=False) for graph in atlas))
    with file.open() as lines:
        counts = mbd.census(lines, where="gmb > gamma", summary=True)
    assert counts == mbd.census(file, where="gmb > gamma", summary=True)
    assert sum(row.graphs for row in counts) == len(wanted)


def test_a_census_stops_at_its_matches_and_at_a_bad_line():
    assert len(mbd.census(itertools.repeat("Bw"), "dominator", max_matches=3)) == 3
    with pytest.raises(ValueError, match="line 2"):
        mbd.census(["Bw", "ladder:3"])
    with pytest.raises(ValueError, match="nonsense"):
        mbd.census(itertools.repeat("Bw"), where="nonsense > 1")
    with pytest.raises(ValueError, match="hypergraphs"):
        mbd.census([[{1, 2}]])


def test_a_sweep_takes_ranges_of_biases_and_finds_bias_thresholds():
    rows = mbd.sweep("path:5", "staller", count="none", bias=["1..2:1..2", (3, 1)])
    assert [row.bias for row in rows] == ["1:1", "1:2", "2:1", "2:2", "3:1"]
    assert [row.bias for row in rows if row.winner == "dominator"] == ["2:1", "3:1"]
    path = [(0, 1), (1, 2), (2, 3), (3, 4)]
    (row,) = mbd.sweep({"P5": path}, show="dominator_bias_s(1), dominator_bias_s(2)")
    assert (row.key, row["dominator_bias_s(1)"], row["dominator_bias_s(2)"]) == ("P5", 2, math.inf)
    with pytest.raises(ValueError, match="expected dominator_bias"):
        mbd.sweep("path:5", show=["gmb"])
    with pytest.raises(ValueError, match="ranges within"):
        mbd.sweep("path:5", bias="0..2:1")
