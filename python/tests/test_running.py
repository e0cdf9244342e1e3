"""Ctrl-C, progress, threads, forks and panics."""

import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import mbd
import networkx as nx
import pytest

HARD = "grid:9x9"


def silent_pipe(folder):
    os.mkfifo(folder / "pipe")
    return folder / "pipe"


@pytest.mark.parametrize(
    "call",
    [
        lambda folder: mbd.solve(HARD),
        lambda folder: mbd.solve(HARD, store=folder / "store", certificate=folder / "c"),
        lambda folder: mbd.solve(HARD, method="plain"),
        lambda folder: mbd.explain(HARD),
        lambda folder: mbd.sweep([HARD], store=folder / "store"),
        lambda folder: mbd.census([nx.grid_2d_graph(9, 9)], store=folder / "store"),
        lambda folder: mbd.census(itertools.repeat("Bw"), summary=True),
        lambda folder: mbd.prove("grid:5xn"),
        lambda folder: mbd.check(silent_pipe(folder)),
        lambda folder: mbd.solve(silent_pipe(folder), store=folder / "store"),
    ],
)
def test_ctrl_c_stops_a_call_and_leaves_the_solver_and_the_store_usable(call, tmp_path):
    # The timer's thread can only run if the call lets go of the interpreter.
    sent = []
    timer = threading.Timer(
        0.5, lambda: (sent.append(time.monotonic()), os.kill(os.getpid(), signal.SIGINT))
    )
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        call(tmp_path)
    assert time.monotonic() - sent[0] < 5, "even a busy machine needs less"
    assert mbd.solve("ladder:13", store=tmp_path / "store").value == 11


@pytest.mark.parametrize(("option", "name"), [("certificate", "c"), ("write_up", "w.md")])
def test_ctrl_c_keeps_what_is_proved(option, name, tmp_path):
    began = time.monotonic()

    def interrupt(_):
        if time.monotonic() > began + 2:
            os.kill(os.getpid(), signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        mbd.prove("grid:4xn", "dominator", progress=interrupt, **{option: tmp_path / name})
    assert (tmp_path / name).stat().st_size > 0
    if option == "certificate":
        assert mbd.check(tmp_path / name)[0].lower == mbd.solve("grid:4x1").value


def test_ctrl_c_ends_the_command_as_it_does_the_program(tmp_path):
    words = [Path(sys.executable).with_name("mbd"), "sweep", "path:2", HARD, "--format", "json"]
    with subprocess.Popen(words, stdout=-1, stderr=-1, cwd=tmp_path) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, message = process.communicate()
    assert process.returncode == 3 and b"Traceback" not in message


def test_progress_goes_to_a_function_whose_exception_stops_the_search():
    def stop(line):
        raise LookupError(line)

    with pytest.raises(LookupError, match=r"grid:9x9, Dominator first: .*nodes"):
        mbd.solve(HARD, progress=stop)


def test_progress_is_shown_only_if_it_is_wanted(capsys, monkeypatch):
    monkeypatch.setattr(mbd._jobs, "SHOW_AFTER", 0)
    mbd.solve(HARD, time_limit=0.3, progress=False)
    assert capsys.readouterr().err == ""
    mbd.solve(HARD, time_limit=0.3, progress=True)
    assert "nodes" in capsys.readouterr().err


def ladder(n):
    return mbd.solve(nx.ladder_graph(n))


def test_threads_and_forks_solve_at_once():
    lengths, values = [3, 8, 13, 18] * 2, [3, 7, 11, 16] * 2
    with ThreadPoolExecutor(4) as pool:
        assert [result.value for result in pool.map(ladder, lengths)] == values
    assert [ladder(n).value for n in lengths] == values
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert [result.value for result in pool.map_async(ladder, lengths).get(60)] == values


def test_a_locked_store_is_an_os_error(tmp_path):
    with pytest.raises(OSError, match=r"lock|in use"):
        mbd.solve(HARD, store=tmp_path, progress=lambda _: mbd.solve("path:3", store=tmp_path))


def test_a_panic_becomes_an_ordinary_exception():
    # The public functions never pass an empty list of games.
    question, resources, marks, _ = mbd._options.request_of("solve", "dominator", {})
    broken = question._replace(games=[])
    source = mbd._boards.board_of("path:3", marks, question.reading).source
    with pytest.raises(RuntimeError, match="a fault in mbd"):
        mbd._native.quick(source, broken)
    with pytest.raises(RuntimeError, match="a fault in mbd"):
        mbd._jobs.finish(mbd._native.explain(source, broken, resources, None, None), False)
