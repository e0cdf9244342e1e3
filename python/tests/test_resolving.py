"""The resolving game, and its players' names."""

import itertools

import mbd
import networkx as nx
import pytest


def test_resolver_wins_the_petersen_graph_in_three_moves():
    for first, kept in [("resolver", "dominator"), ("spoiler", "staller")]:
        result = mbd.solve(nx.petersen_graph(), first, game="resolving")
        assert (result.value, result.first, result.winner) == (3, kept, "dominator")


def test_the_game_is_that_on_the_sets_which_networkx_finds():
    for graph in filter(nx.is_connected, nx.graph_atlas_g()[3:53]):
        far = dict(nx.all_pairs_shortest_path_length(graph))
        pairs = itertools.combinations(graph, 2)
        sets = [{v for v in graph if far[v][a] != far[v][b]} for a, b in pairs]
        found = mbd.solve(graph, game="resolving", spoiler=[0])
        assert found.value == mbd.solve(sets, staller=[0]).value


def test_an_explanation_has_the_games_own_names():
    explanation = mbd.explain("cycle:5", game="resolving")
    assert "Resolver first: Resolver wins in 2 moves" in repr(explanation)
    assert "Spoiler" in explanation.svg
    assert "Staller" not in explanation.svg


def test_no_vertex_is_dominated():
    with pytest.raises(ValueError, match="dominated"):
        mbd.solve(nx.path_graph(3), game="resolving", dominated=[0])
