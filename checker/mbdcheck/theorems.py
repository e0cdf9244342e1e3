"""Theorems for every n, and how they are shown."""

from __future__ import annotations

import json
import re
from math import gcd
from typing import Any, NamedTuple

from .cases import Setting
from .certificates import Game, Proved
from .goals import Goal
from .named_cases import NamedSetting
from .named_strips import as_file, build_strip
from .names import Named
from .pieces import MAX_N, Piece, as_piece, check_pieces
from .proofs import DOMINATOR, MAX_VERTICES, NOBODY, STALLER
from .reading import INF, Rejected, as_array, as_choice, as_number, as_object, as_text, need
from .runs import Motif
from .seams import StripSetting
from .shapes import MAX_SHAPES, Induction, Shape, as_shape
from .statements import MARKS, Marks, check_lemma, in_words, not_confirmed
from .strips import as_strip, confirm_strip, says_nothing, strip_in_full, tested_sizes
from .tables import aligned

MAX_PIECES = MAX_CASES = 4096
LATER_KEYS = re.compile('"(zones|peel|longest|halve|log|lower_log|upper_log|strip)":')


class Theorem(NamedTuple):
    family: str
    files: tuple[Named, ...]  # In version 2.
    stated: tuple[str, ...]  # The strip in full, if the name says nothing.
    game: str
    counted: str
    marks: Marks
    first: str
    pieces: tuple[Piece, ...]


class Ledger:
    """A file's motif, and what its theorems so far have settled."""

    def __init__(self, body: Any, earlier: list[Ledger]) -> None:
        need(not earlier, "there is a second motif")
        self.motif = Motif(body)
        self.shapes: list[Shape] = []
        self.built = 0


def before_line(kind: str, body: Any, proved: Proved) -> None:
    if proved["version"] == [2] and (found := LATER_KEYS.search(json.dumps(body))):
        raise Rejected(f"version 2 has no `{found[1]}`")
    need(proved["motif"] or kind in ("lemma", "motif"), "no motif has been stated")
    need(kind != "shape" or len(proved[kind]) < MAX_SHAPES, "there are too many shapes")


def prove_shapes(ledger: Ledger, proved: Proved) -> None:
    """A shape may use later ones, so all those before a theorem are stated, and then proved."""
    shapes, number = ledger.shapes, 0
    waiting = range(len(shapes), len(proved["shape"]))
    try:
        for number in waiting:
            shapes.append(as_shape(proved["shape"][number], ledger.motif))
        for number in waiting:
            Induction(ledger.motif, proved["lemma"], shapes, number).prove(shapes[number])
    except Rejected as fault:
        raise Rejected(f"shape {number}: {fault}") from None


def check_theorem(body: Any, proved: Proved) -> Theorem:
    ledger: Ledger = proved["motif"][0]
    prove_shapes(ledger, proved)
    required = ("graph", "first", "from", "pieces", "cases")
    if proved["version"] == [2]:
        as_object(body, required, "files", "game", *MARKS)
        need(ledger.motif.counted != STALLER, "version 2 has no theorem on Staller's count")
    else:
        as_object(body, (*required, "strip"), "game", *MARKS)
    family, least = as_text(body["graph"]), as_number(body["from"], MAX_N)
    game = as_choice(body.get("game", "domination"), "domination", "total")
    marks = tuple(tuple(map(as_text, as_array(body.get(kind, [])))) for kind in MARKS)
    need(max(map(len, marks)) <= MAX_VERTICES, "there are more than 256 marks of one kind")
    first, counted = as_choice(body["first"], DOMINATOR, STALLER), ledger.motif.counted
    need(len(as_array(body["pieces"])) <= MAX_PIECES, "there are more than 4096 pieces")
    need(len(as_array(body["cases"])) <= MAX_CASES, "there are more than 4096 cases")
    pieces = [as_piece(piece, counted) for piece in body["pieces"]]

    setting: Setting
    shared = ledger.motif, game == "total", ledger.built
    files = list(map(as_file, as_array(body.get("files", []))))
    in_data: tuple[str, ...] = ()
    if "strip" in body:
        strip = as_strip(body["strip"], least)
        setting = StripSetting(*shared, strip)
        if says_nothing(family):
            in_data, marks = strip_in_full(body["strip"], least), ((), (), ())
        else:
            setting.charge(map(strip.order, tested_sizes(strip)))
            family = confirm_strip(family, marks, strip)
    else:
        family, named = build_strip(family, files)
        setting = NamedSetting(*shared, named, marks)

    cases = []
    for number, stated in enumerate(body["cases"]):
        try:
            case, shape = setting.as_case(stated, first)
            Induction(ledger.motif, proved["lemma"], ledger.shapes, None).prove(shape)
        except Rejected as fault:
            raise Rejected(f"case {number}: {fault}") from None
        cases.append(case)
    ledger.built = setting.built
    check_pieces(least, pieces, cases)
    return Theorem(family, tuple(files), in_data, game, counted, marks, first, tuple(pieces))


def sizes_of(piece: Piece) -> str:
    start, step, end = piece[:3]
    if step == 1 and end is None:
        return f"n >= {start}"
    if end is not None and end <= start + 2 * step:
        return "n = " + ", ".join(map(str, range(start, end + 1, step)))
    return f"n = {start}, {start + step}, ..." + ("" if end is None else f", {end}")


def line_of(piece: Piece, first: float, rise: int) -> str:
    """A linear term, by its value at the piece's first n."""
    if not rise:
        return str(first)
    common = gcd(rise, piece.step)
    slope, divisor = rise // common, piece.step // common
    offset = int(first) * divisor - slope * piece.start
    text = f"{slope if slope > 1 else ''}n" + (f"{offset:+}" if offset else "")
    return text if divisor == 1 else f"({text})/{divisor}" if offset else f"{text}/{divisor}"


def formula_of(piece: Piece, goal: Goal) -> str:
    """The bound in terms of n, such as n-2, (3n+1)/2 or n-1-floor(log2((n+1)/3))."""
    if piece.end == piece.start:
        return str(goal.bound)
    line, gauge = line_of(piece, goal.constant, goal.rise), goal.gauge(0)
    if goal.log is None or gauge is None:
        return line
    shift, unit = gauge - piece.start, goal.log.unit
    text = f"n{shift:+}" if shift else "n"
    if unit > 1:
        text = f"({text})/{unit}" if shift else f"{text}/{unit}"
    before = f"{line}-" if goal.log.sign < 0 else "" if line == "0" else f"{line}+"
    return f"{before}floor(log2({text}))"


def value_of(piece: Piece, counted: str) -> str:
    lower, upper = formula_of(piece, piece.lower), formula_of(piece, piece.upper)
    if counted == NOBODY:
        winner = STALLER if piece.lower.bound == INF else DOMINATOR
        return f"{winner} wins" if lower == upper else "unknown"
    return lower if lower == upper else f"from {lower} to {upper}"


def in_full(file: Named) -> str:
    labels, edges, links = file.graph.labels, file.graph.edges, file.graph.links
    lists = {
        "vertices": sorted(labels),
        "edges": sorted(map(sorted, edges)),
        "links": sorted(links),
    }
    return ", ".join(f"{kind} {json.dumps(items)}" for kind, items in lists.items() if items)


def strip_note(theorem: Theorem) -> str:
    return f"{'; '.join(theorem.stated)} {not_confirmed(theorem.family)}"


def report_theorems(theorems: list[Theorem]) -> list[str]:
    """Nothing confirms a file's name, so it never stands beside a value."""
    table = [["family", "first", "for", "value", "game", "count", "before play"]]
    legend: dict[str, str] = {}
    for theorem in theorems:
        family, files, stated, game, counted, marks, first, pieces = theorem
        names = {}
        for file in files:
            note = f"{in_full(file)} {not_confirmed(file.name)}"
            noun = "column" if file.graph.links else "graph"
            names[file.name] = legend.setdefault(note, f"stated {noun} {len(legend) + 1}")
        family = "".join(names.get(part, part) for part in re.findall(r"[^(),]+\(?|.", family))
        if stated:
            family = legend.setdefault(strip_note(theorem), f"stated strip {len(legend) + 1}")
        rules = (game, counted, "; ".join(in_words(marks)))
        table += [[family, first, sizes_of(p), value_of(p, counted), *rules] for p in pieces]
    return aligned(table) + [f"{key}: {note}" for note, key in legend.items()]


def statement_of(theorem: Theorem) -> list[str]:
    """Its lines in a bundle's statement.txt. Names and labels are JSON strings in ASCII."""
    family, files, stated, game, counted, marks, first, pieces = theorem
    lines = [f"family: {json.dumps(family)}" + (" (not confirmed)" if stated else "")]
    lines += [f"strip {phrase}" for phrase in stated]
    lines += [f"file {json.dumps(file.name)}: {in_full(file)}" for file in files]
    lines += [f"game: {game}", f"count: {counted}", f"first: {first}"]
    lines += [f"{k} before play: {json.dumps(group)}" for k, group in zip(MARKS, marks) if group]
    return lines + [f"for {sizes_of(piece)}: {value_of(piece, counted)}" for piece in pieces]


THEOREMS = Game(
    steps={"lemma": check_lemma, "motif": Ledger, "shape": lambda body, _: body},
    claim="theorem",
    check_claim=check_theorem,
    names=(),
    row_checker=None,
    report=report_theorems,
    before_line=before_line,
    versions=(2, 4),
    statement=statement_of,
)
