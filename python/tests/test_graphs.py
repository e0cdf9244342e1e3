"""What is taken for a graph, and that its vertices come back as they went in."""

import itertools
import math
import os
import subprocess
import sys

import igraph
import mbd
import networkx as nx
import numpy as np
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
    assert mbd.solve(nx.Graph()).value == mbd.solve([]).value == 0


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
