"""The domination game's rows, and how its claims are shown."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection
from typing import Any

from .certificates import Cell, Game, RowChecker
from .families import FAMILIES
from .proofs import DOMINATOR, NOBODY, STALLER
from .reading import INF, Rejected, as_text
from .statements import (
    MARKS,
    PLAYED,
    Claim,
    Marks,
    Stated,
    check_claim,
    check_lemma,
    in_words,
    label_list,
    not_confirmed,
)
from .tables import aligned

DEFAULTS = {"game": "domination", "count": DOMINATOR, "bias": "1:1", "skip": "none"}


def winner_of(counted: str, value: float) -> str:
    return STALLER if (value < INF) == (counted == STALLER) else DOMINATOR


def fields_of(claim: Claim) -> dict[str, Any]:
    """The row that a claim proves."""
    value = None if claim.counted == NOBODY else "inf" if claim.value == INF else claim.value
    return {
        "graph": claim.graph,
        "family": claim.family,
        "params": claim.params,
        "order": claim.order,
        **dict(zip(DEFAULTS, (claim.game, claim.counted, claim.bias, claim.skip))),
        **dict(zip(MARKS, claim.marks)),
        "first": claim.first,
        "status": "solved",
        "winner": winner_of(claim.counted, claim.value),
        **dict.fromkeys(("value", "lower", "upper"), value),
    }


def own_name(claim: Claim, word: str) -> str:
    """The word or, if it names a player, what the claim's game calls that player."""
    names = {DOMINATOR: "resolver", STALLER: "spoiler"} if claim.game == "resolving" else {}
    return names.get(word, word)


def own_marks(claim: Claim, marks: Marks) -> list[str]:
    parts = (mark.partition(" ") for mark in in_words(marks))
    return [f"{own_name(claim, kind)} {labels}" for kind, _, labels in parts]


def cell_of(claim: Claim) -> Cell:
    row = fields_of(claim)
    changed = [rule for rule in DEFAULTS if row[rule] != DEFAULTS[rule]]
    rules = [f"{rule} {own_name(claim, row[rule])}" for rule in changed]
    winner, first = (own_name(claim, row[who]).title() for who in ("winner", "first"))
    key = {"graph": claim.graph, "rules": "; ".join(rules + own_marks(claim, claim.added))}
    text = f"{winner} wins" if row["value"] is None else str(row["value"])
    filled = tuple(pair for pair in key.items() if pair[1])
    return filled, f"{first} first", "∞" if text == "inf" else text


def fields_proved(claim: Claim, row: dict[str, Any]) -> Collection[str]:
    """The fields of the row that the claim proves, or none if they differ in one."""
    fields = fields_of(claim)
    if claim.stated:
        shown = claim.stated._asdict()
        fields.update((key, value) for key, value in shown.items() if key in row)
        # A name such as product(tree.edges,path:3) has a family, which nothing here confirms.
        outer = claim.graph.partition("(")[0] + "("
        if row.get("family") == outer[:-1] and any(f.usage.startswith(outer) for f in FAMILIES):
            del fields["family"], fields["params"]
    # As text, so that 1, 1.0 and true differ.
    same = all(key in row and json.dumps(row[key]) == json.dumps(fields[key]) for key in fields)
    return [key for key in fields if key != "graph" or not claim.stated] if same else []


def domination_rows(claims: list[Claim]) -> RowChecker:
    by_name = defaultdict(list)
    for claim in claims:
        by_name[claim.graph].append(claim)

    def check_row(row: dict[str, Any]) -> tuple[Collection[str], Cell]:
        name = as_text(row.get("graph"))
        for claim in by_name[name]:
            if fields := fields_proved(claim, row):
                return fields, cell_of(claim)
        raise Rejected(f"no certificate proves this row ({name[:80]})")

    return check_row


def stated_graph(stated: Stated) -> str:
    """Marks are given by label, so labels are left out only if they are the numbers."""
    labels, order = label_list(stated.labels), len(stated.labels)
    if stated.sets is not None:
        form = f"vertices {labels}, sets" + "".join(f" {{{label_list(s)}}}" for s in stated.sets)
    elif stated.labels == tuple(map(str, range(order))):
        form = f"graph6 {stated.graph6}"
    else:
        form = f"graph6 {stated.graph6} with the vertices {labels} in that order"
    return f"order {order}, size {stated.size}, {form}"


def report_claims(claims: list[Claim]) -> list[str]:
    """A name that is not confirmed never stands beside a value."""
    table = [["graph", "order", "first", "skip", "value", "game", "count", "bias", "before play"]]
    legend: dict[str, str] = {}
    for claim in claims:
        name = claim.graph
        if claim.stated:
            note = f"{stated_graph(claim.stated)} {not_confirmed(name)}"
            name = legend.setdefault(note, f"stated graph {len(legend) + 1}")
        words = (winner_of(claim.counted, claim.value), claim.first, claim.skip, claim.counted)
        winner, first, skip, counted = (own_name(claim, word) for word in words)
        value = f"{winner} wins" if claim.counted == NOBODY else claim.value
        rules = (claim.game, counted, claim.bias, "; ".join(own_marks(claim, claim.marks)))
        table.append(list(map(str, (name, claim.order, first, skip, value, *rules))))
    return aligned(table) + [f"{name}: {note}" for note, name in legend.items()]


DOMINATION = Game(
    steps={"lemma": check_lemma},
    claim="claim",
    check_claim=check_claim,
    names=PLAYED,
    row_checker=domination_rows,
    report=report_claims,
)
