"""Bundles: rows and a table against the certificates, and a list of all that is not checked."""

from __future__ import annotations

from pathlib import Path

from .certificates import Cell, Game, Proved, check_certificate
from .reading import FAULTS, MAX_LINE, Rejected, Unable, explain, need, parse
from .tables import check_table


def check_bundle(folder: Path, games: list[Game]) -> tuple[Proved, list[str]]:
    """Returns the claims, and what else the folder holds."""
    games = [game for game in games if game.row_checker]
    if not games:
        raise Unable("this checker takes no bundle")
    claims: Proved = {game.claim: [] for game in games}
    cells: dict[Cell, bool] = {}  # Whether the name of its graph is confirmed.
    fields: set[str] = set()
    lines: list[int] = []
    files = {path.name for path in folder.iterdir()} - {"rows.jsonl", "table.md", "certificates"}
    where = "certificates"
    try:
        for path in sorted((folder / where).iterdir()):
            where = f"certificates/{path.name}"
            if path.suffix != ".cert":
                files.add(where)
                continue
            for kind, found in check_certificate(path, games).items():
                claims[kind] += found

        checkers = [(g.names, g.row_checker(claims[g.claim])) for g in games if g.row_checker]
        where = "rows.jsonl"
        with (folder / where).open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), b""), 1):
                where = f"rows.jsonl: line {number}"
                if line.strip():
                    row = parse(line)
                    need(isinstance(row, dict), "expected an object")
                    fitting = [check for names, check in checkers if row.get("game") in names]
                    need(fitting, "the row's `game` is missing, or is not one that is proved here")
                    checked, cell = fitting[0](row)
                    need(row.get("verified", "certificate") == "certificate", "`verified` is wrong")
                    fields |= row.keys() - {*checked, "verified"}
                    cells[cell] = "graph" in checked or "graph" not in row
        need(cells, "the bundle has no rows")

        where = "table.md"
        if (folder / where).exists():
            lines = check_table((folder / where).read_bytes().decode("utf-8"), cells)
    except FAULTS as fault:
        raise Rejected(f"{where}: {explain(fault)}") from None
    kinds = {"files": sorted(files), "fields of rows.jsonl": sorted(fields)}
    kinds["lines of table.md"] = list(map(str, lines))
    return claims, [f"{kind}: {', '.join(items)}" for kind, items in kinds.items() if items]
