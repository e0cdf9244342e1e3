"""What is taken for a graph, and that its vertices come back as they went in."""

import itertools
import math
import os
import subprocess
import sys
from pathlib import Path

import igraph
import mbd
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sage.all__sagemath_graphs import DiGraph, Graph, Hypergraph, Integer, Set, graphs

# The first way solves a small game at once, and the second as a hard one is solved.
WAYS = [{}, {"method": "plain"}]


class Alike:
    def __str__(self):
        return "same"


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    "vertices",
    [
        [(0, 1), (1, 0), (1, (2, 3))],
        [1, "1", "'1'"],
        [Alike(), Alike(), Alike()],
        ["", " ", "\n"],
        ["a", "b", "a,b"],
        ["x" * 200, "x" * 201, "\ud800"],
        ["inf", math.inf, frozenset({1})],
    ],
)
def test_the_centre_of_a_path_comes_back_as_the_same_object(vertices, way):
    for a, centre, b in itertools.permutations(vertices):
        path = nx.Graph([(a, centre), (centre, b)])
        assert mbd.solve(path, **way).best_move[0] is centre
        taken = mbd.solve(path, staller=[centre], **way)
        assert (taken.value, taken.staller) == (math.inf, [centre])
        assert mbd.solve(path, dominator=[centre], **way).value == 0


def test_every_library_gives_the_same_values():
    petersen = nx.petersen_graph()
    forms = [
        petersen,
        igraph.Graph.Famous("Petersen"),
        graphs.PetersenGraph(),
        list(petersen.edges),
        petersen.edges,
        np.array(petersen.edges),
        petersen.edges(data=True),
        graphs.PetersenGraph().edges(sort=False),
        [{v, *petersen[v]} for v in petersen],
        nx.to_graph6_bytes(petersen),
        "petersen:5,2",
    ]
    assert {mbd.solve(form).value for form in forms} == {4}


def test_a_path_object_is_a_file_even_if_it_reads_as_a_family(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "path:9").write_text("a b\nb c\n")
    assert mbd.solve((tmp_path / "path:9").relative_to(tmp_path)).best_move == ["b"]


def test_isolated_vertices_count():
    graph = nx.path_graph(2)
    graph.add_node("alone")
    assert (mbd.solve(graph).value, mbd.solve(graph).best_move) == (2, ["alone"])
    assert mbd.solve(graph, "staller").value == math.inf
    assert mbd.solve(nx.Graph()).value == 0


def test_parallel_edges_count_once():
    edges = [(0, 1), (0, 1), (1, 2)]
    for graph in nx.MultiGraph(edges), igraph.Graph(edges), Graph(edges, multiedges=True), edges:
        assert mbd.solve(graph).best_move == [1]


def test_loops_are_refused():
    edges = [(0, 1), (1, 1)]
    for graph in nx.Graph(edges), igraph.Graph(edges), Graph(edges, loops=True), edges:
        with pytest.raises(ValueError, match="vertex 1 has a loop"):
            mbd.solve(graph)


@pytest.mark.parametrize("call", [mbd.solve, mbd.explain, mbd.sweep, mbd.census])
def test_directed_graphs_are_refused(call):
    arcs = [(0, 1), (1, 0)]
    directed = nx.DiGraph(arcs), nx.MultiDiGraph(arcs), igraph.Graph(arcs, directed=True)
    views = directed[0].edges, directed[0].edges(data=True), directed[0].edges([0])
    for graph in *directed, DiGraph(arcs), *views:
        with pytest.raises(ValueError, match="directed"):
            call([graph] if call in (mbd.sweep, mbd.census) else graph)


def test_arcs_are_edges_on_request(tmp_path):
    arcs, file = [(1, 0), (1, 2), (3, 2), (2, 3)], tmp_path / "arcs.dot"
    file.write_text("digraph { 1 -> 0; 1 -> 2; 3 -> 2 -> 3 }")
    objects = nx.DiGraph(arcs), igraph.Graph(arcs, directed=True), DiGraph(arcs)
    for graph in *objects, file:
        assert mbd.solve(graph, undirected=True).value == 2
        assert min(mbd.explain(graph, undirected=True).values.values()) == 2
        assert mbd.sweep(graph, "dominator", undirected=True)[0].value == 2
        assert mbd.census(graph, "dominator", undirected=True)[0].value == 2
    assert all(graph.is_directed() for graph in objects)


def test_keywords_settle_the_doubts_of_a_file(tmp_path):
    file = tmp_path / "pairs.dat"
    file.write_text("0,1,2\na,b,1\nb,c,0\n")
    said = {"input_format": "csv", "header": True}
    assert mbd.solve(file, weights="ignore", **said).value == 1
    assert mbd.solve(file, "staller", weights="nonzero", **said).value == math.inf
    for graph, options in (
        (file, said),
        (file, {"input_format": "excel"}),
        (file, {**said, "header": "no", "weights": "ignore"}),
        (nx.path_graph(3), {"weights": "nonzero"}),
    ):
        with pytest.raises(ValueError):
            mbd.solve(graph, **options)


def test_igraph_names_are_the_vertices():
    graph = igraph.Graph.Formula("a-b-c")
    assert mbd.solve(graph).best_move == ["b"]
    graph.vs["name"] = ["a", "a", "c"]
    with pytest.raises(ValueError, match="names"):
        mbd.solve(graph)


def test_sage_numbers_and_tuples():
    grid = graphs.Grid2dGraph(3, 3)
    result = mbd.solve(
        grid, bias=(Integer(2), Integer(1)), time_limit=Integer(60), staller=[(0, 0)]
    )
    assert result.value == mbd.solve("grid:3x3", bias="2:1", staller=["1.1"]).value
    assert len(result.best_move) == 2 and all(vertex in grid for vertex in result.best_move)


def test_pairs_are_edges_and_sets_are_sets():
    assert mbd.solve([(1, 2), (2, 3), (3, 1)]).value == 1
    assert mbd.solve([{1, 2}, {2, 3}, {3, 1}]).value == 2
    assert mbd.solve([{1, 2}, {2, 3}], "maker", count="maker").value == 2
    assert mbd.solve([set(), {1}]).winner == "staller"
    triangle = [[1, 2], [2, 3], [3, 1]]
    assert mbd.solve(Hypergraph(triangle)).value == mbd.solve(map(Set, triangle)).value == 2


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        ([(1, 2, 3), (2, 3, 4)], "not an edge"),
        ([(1, 2), {2, 3}], "not an edge"),
        (["ab", "bc"], "not an edge"),
        ({1: [2], 2: [1]}, "dictionary"),
        ([([1], 2)], "hashable"),
        (None, "expected a graph"),
        (nx.path_graph(3).degree, "DegreeView"),
        (nx.Graph({0: [1], 2: []}).edges, "isolated vertex 2"),
        (Graph({0: [1], 2: []}).edges(sort=False), "isolated vertex 2"),
        ("\udcff", "surrogate"),
        (nx.path_graph(257), "the limit is 256"),
        (itertools.repeat((1, 2)), "more than"),
        ("ladder:x", "whole number"),
        ("ladder:1..3", "range"),
        ("nowhere.edges", "nowhere.edges"),
    ],
)
def test_what_is_no_graph_is_refused_with_its_cause(graph, cause):
    with pytest.raises(ValueError, match=cause):
        mbd.solve(graph)


RING = igraph.Graph.Ring(6).get_adjlist()
LINE_GRAPH = nx.line_graph(nx.cycle_graph(6))


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        *(
            (pd.DataFrame({"a": [1, 2, 4], "b": pd.Series([2, 3, gap], dtype=kind)}).values, "miss")
            for gap, kind in [(None, float), (None, object), (pd.NA, "Int64"), (-1, int), ("", "O")]
        ),
        ([(1, 2), (3, pd.NaT)], "missing"),
        (np.array([("a", "b"), ("c", math.nan)]), "missing"),
        (np.ma.masked_equal([(1, 2), (3, 0)], 0), "missing"),
        ([{1, 2}, {3, None}], "missing"),
        (nx.Graph([(1, 2), (3, math.nan)]), "missing"),
        ([[1, 2, None], [2, 3, None]], "not an edge"),
        (nx.to_pandas_adjacency(LINE_GRAPH), "from_pandas_adjacency"),
        (nx.to_pandas_edgelist(LINE_GRAPH), "from_pandas_edgelist"),
        (pd.DataFrame({"a": [5], "b": [None]}).itertuples(), "index=False"),
        (RING, "adjacency lists"),
        (np.array(RING) + 1, "adjacency lists"),
        ([*map(tuple, RING)], "adjacency lists"),
        (dict(enumerate(map(tuple, RING))).items(), "dictionary's items"),
        ({(0, 1): 5, (1, 2): 7}.items(), "dictionary's items"),
        (nx.to_numpy_array(nx.path_graph(3)), "from_numpy_array"),
        (np.array([[1, 0], [1, 0], [0, 1], [0, 1]]), "incidence"),
        ([[-1, 0], [1, -1], [0, 1]], "incidence"),
        (np.array([[0.5, 0.25], [1.5, 2.5]]), "points"),
        ([["Source", "Target"], ["a", "b"]], "heading"),
        ([["u", "v"], ["1", "2"]], "heading"),
        (zip([], []), "read before"),
        ([], "empty_graph"),
        (b"A_\nBw\n", "several lines"),
        (nx.to_graph6_bytes(nx.path_graph(2)) + nx.to_graph6_bytes(nx.path_graph(6)), "several"),
        (b">>graph6<<A_>>graph6<<Bw", "g6:"),
        ("g6:A_\nBw", "g6:"),
    ],
)
def test_what_could_be_another_graph_is_refused(graph, cause):
    with pytest.raises(ValueError, match=cause):
        mbd.solve(graph)


def test_edges_that_can_be_nothing_else_are_taken():
    edges = list(nx.cycle_graph(6).edges)
    frame = pd.DataFrame(edges)
    forms = [frame.values, frame.values * 1.0, frame.values.tolist(), frame.itertuples(index=False)]
    forms += [zip(frame[0], frame[1]), set(edges), nx.from_dict_of_lists(dict(enumerate(RING)))]
    forms += [LINE_GRAPH.edges, [(v, edge) for edge in nx.complete_graph(3).edges for v in edge]]
    assert [mbd.solve(form).value for form in forms] == [3] * len(forms)
    assert mbd.solve(igraph.Graph.Ring(3).get_adjlist()).value == 1
    assert mbd.solve([(-1, 0), (0, 1)]).best_move == [0]


def test_every_path_may_begin_at_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "path.g6").write_text("Bg\n")
    for file in "~/path.g6", Path("~/path.g6"):
        assert mbd.solve(file, store="~/store", certificate=Path("~/c")).value == 1
        assert mbd.census(file)[0].value == mbd.check("~/c")[0].value == 1
    mbd.prove("path:n", "dominator", write_up="~/w.md")
    assert {path.name for path in tmp_path.iterdir()} >= {"store", "c", "w.md"}
    assert not (tmp_path / "~").exists()


def test_a_store_knows_sets_of_strings_in_another_run_of_python(tmp_path):
    script = f"""if True:
        import mbd
        sets = {{frozenset(word) for word in "abc cde efg gha bdf ceh".split()}}
        print(*(row.seconds for row in mbd.sweep([sets], store={str(tmp_path)!r})))
    """
    runs = [
        subprocess.check_output(
            [sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in "12"
    ]
    assert runs[0] == runs[1], "the second run solved the rows again"
