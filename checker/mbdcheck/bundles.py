"""Bundles: what they state against their certificates, and a list of all that is not checked."""

from __future__ import annotations

from codecs import BOM_UTF8
from pathlib import Path

from .certificates import Cell, Game, Proved, check_certificate
from .reading import FAULTS, MAX_LINE, Rejected, Unable, explain, need, parse
from .tables import check_table


def check_statement(folder: Path, games: list[Game]) -> tuple[Proved, list[str]]:
    """A bundle of theorems, whose statement.txt must say just what its certificate proves."""
    game = next((game for game in games if game.statement), None)
    if game is None or game.statement is None:
        raise Unable("this checker takes no bundle of theorems")
    text = (folder / "statement.txt").read_bytes().removeprefix(BOM_UTF8)
    try:
        claims = check_certificate(folder / "certificates/1.cert", [game])
    except Rejected as fault:
        raise Rejected(f"certificates/1.cert: {fault}") from None
    proved = (line for claim in claims[game.claim] for line in game.statement(claim))
    for number, line in enumerate(text.split(b"\n"), 1):
        if written := line.strip(b" \t\r\f"):
            due = next(proved, "")
            why = f"the certificate proves {f'`{due}`' if due else 'no more'}"
            need(written == due.encode(), f"statement.txt: line {number}: {why}")
    due = next(proved, "")
    need(not due, f"statement.txt: it ends before `{due}`")
    files = {path.name for path in folder.iterdir()} - {"statement.txt", "certificates"}
    files |= {f"certificates/{path.name}" for path in (folder / "certificates").iterdir()}
    files.discard("certificates/1.cert")
    return claims, [f"files: {', '.join(sorted(files))}"] if files else []


def check_bundle(folder: Path, games: list[Game]) -> tuple[Proved, list[str]]:
    """Returns the claims, and what else the folder holds."""
    if not (folder / "rows.jsonl").exists():
        if not (folder / "statement.txt").exists():
            raise Unable("not a bundle: it has neither rows.jsonl nor statement.txt")
        return check_statement(folder, games)
    games = [game for game in games if game.row_checker]
    if not games:
        raise Unable("this checker takes no bundle of single values")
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
