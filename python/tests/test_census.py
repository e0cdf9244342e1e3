"""A census's rows, and the memory that they take."""

import copy
import itertools
import json
import pickle
import subprocess
import sys
import time
import tracemalloc

import mbd
import networkx as nx
import pandas as pd
import pytest

LINES = [nx.to_graph6_bytes(graph, header=False) for graph in nx.graph_atlas_g()[1:]]
WORK = {"nodes", "new_nodes", "seconds"}


def test_a_row_is_the_dictionary_that_the_command_prints():
    words = [sys.executable.rpartition("/")[0] + "/mbd", "census", "--format", "json"]
    printed = subprocess.check_output([*words, "--show", "gamma"], input=b"".join(LINES[:52]))
    rows = mbd.census(LINES[:52], show="gamma")
    for row, line in zip(rows, printed.splitlines(), strict=True):
        plain = json.loads(line.replace(b'"inf"', b"Infinity"))
        plain |= {field: row[field] for field in WORK}
        plain["best_move"] = plain["best_move"] and [*map(int, plain["best_move"])]
        assert isinstance(row, dict) and list(row.items()) == list(plain.items())
        assert (
            row == plain and plain == row and (row != plain) is False and repr(row) == repr(plain)
        )
        copies = {**row}, row | {}, {} | row, copy.deepcopy(row), pickle.loads(pickle.dumps(row))
        assert all(one == plain for one in (*copies, json.loads(json.dumps(row))))
    assert pd.DataFrame(rows).equals(pd.DataFrame([dict(row.items()) for row in rows]))


def test_changing_a_row_leaves_the_others_alone():
    first, second, third = mbd.census(["Bw"] * 3, "dominator")
    before = copy.deepcopy(third)
    for row in first, second:
        row |= {"value": 7, "note": "mine"}
        row.best_move.append(9)
        row.staller.append(9)
        del row["winner"]
        assert (row.value, row.note, "winner" in row, len(row)) == (7, "mine", False, len(before))
    assert third == before


def test_rows_are_small():
    tracemalloc.start()
    rows = mbd.census(LINES * 2)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held / len(rows) < 450


def test_the_iterator_gives_the_same_rows():
    atlas = nx.graph_atlas_g()[1:209] * 2
    both = mbd.census(atlas, where="gmb > gamma"), mbd.iter_census(atlas, where="gmb > gamma")
    listed, given = ([(row.key, row.first, row.value) for row in rows] for rows in both)
    assert listed == given != []


def test_the_iterator_waits_for_its_reader_and_lets_go_of_its_store(tmp_path):
    count = itertools.count()
    rows = mbd.iter_census(("Bw" for _ in count), store=tmp_path)
    for row in itertools.islice(rows, 100):
        assert row.value == 1
        time.sleep(0.002)
    rows.close()
    assert next(count) < 200_000
    assert mbd.solve("path:3", store=tmp_path).value == 1


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_running_out_of_memory_is_an_exception():
    script = """if True:
        import itertools, mbd, resource
        def lines():
            yield from ["Bw"] * 50_000
            size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_AS, (size + 70 * 2**20,) * 2)
            yield from itertools.repeat("Bw")
        try:
            mbd.census(lines(), threads=1)
        except MemoryError:
            print(mbd.solve("path:3").value)
    """
    assert subprocess.check_output([sys.executable, "-c", script]) == b"1\n"


def test_empty_input_is_not_a_census_without_matches(tmp_path):
    (tmp_path / "none.g6").touch()
    for nothing in [], iter([]), [b"\n"], {}, tmp_path / "none.g6":
        for summary in False, True:
            with pytest.raises(ValueError, match="no graph"):
                mbd.census(nothing, summary=summary)
    with pytest.raises(ValueError, match="no graph"):
        mbd.sweep(iter([]))
    assert mbd.census(["Bw"], where="gmb > 1") == []


def test_where_takes_a_function(tmp_path):
    atlas = nx.graph_atlas_g()[1:209]
    rows = mbd.census(atlas, "dominator", where=nx.is_tree)
    assert [row.key for row in rows] == [at for at, one in enumerate(atlas) if nx.is_tree(one)]
    trees = mbd.census(atlas, where="connected && m == n - 1", summary=True)
    assert mbd.census(atlas, where=nx.is_tree, summary=True) == trees

    def is_tree(line):
        return nx.is_tree(nx.from_graph6_bytes(line.encode()))

    lines = [b"# sparse6\n", *(nx.to_sparse6_bytes(one, header=False) for one in atlas)]
    (tmp_path / "atlas.s6").write_bytes(b"".join(lines))
    for source in lines, tmp_path / "atlas.s6":
        assert mbd.census(source, where=is_tree, summary=True) == trees
        assert len(mbd.census(source, "staller", where=is_tree, max_matches=3)) == 3
    for source in atlas, lines:
        assert mbd.census(source, where=lambda _: False) == []
        with pytest.raises(ZeroDivisionError):
            mbd.census(source, where=lambda _: 1 / 0)
    with pytest.raises(ValueError, match="no graph"):
        mbd.census([], where=is_tree)
    with pytest.warns(RuntimeWarning, match="time limit"):
        assert mbd.census(itertools.cycle(atlas), where=lambda _: False, time_limit=0.2) == []
