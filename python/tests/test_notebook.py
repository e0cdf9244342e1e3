"""The example notebook, in a real kernel."""

from pathlib import Path

import nbclient
import nbformat


def test_the_example_runs_and_shows_a_board_a_table_and_a_theorem():
    notebook = nbformat.read(Path(__file__).parents[1] / "example.ipynb", as_version=4)
    nbclient.execute(notebook, timeout=120)
    shown = [
        out.data for cell in notebook.cells for out in cell.get("outputs", []) if "data" in out
    ]
    assert "(1, 1)" in shown[0]["image/svg+xml"]
    assert shown[0]["text/plain"].startswith("Result(")
    assert "<table" in shown[2]["text/html"]
    assert shown[-1]["text/plain"].startswith("cycle:n, Dominator first: ")
