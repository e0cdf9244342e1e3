"""The domination game's lemmas and claims."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterable
from itertools import combinations
from typing import Any, NamedTuple

from .bitsets import union
from .certificates import Proved
from .families import Graph
from .graph6 import to_graph6
from .names import confirm
from .proofs import (
    DOMINATOR,
    MAX_SETS,
    MAX_VERTICES,
    NOBODY,
    STALLER,
    as_bound,
    as_list,
    as_proof,
    mask,
)
from .reading import INF, Rejected, as_array, as_choice, as_number, as_object, as_text, need
from .rules import Lemma, Referee, Turn, as_rules

PLAYED = ("domination", "total", "resolving")
MARKS = ("dominator", "staller", "dominated")
Marks = tuple[tuple[str, ...], ...]  # The labels with each mark, in the order of the vertices.


class Stated(NamedTuple):
    """A graph whose name is a file's, as its claim states it."""

    size: int
    graph6: str | None
    labels: tuple[str, ...]
    sets: tuple[tuple[str, ...], ...] | None  # By label, for a hypergraph, which has no graph6.


class Claim(NamedTuple):
    graph: str
    family: str
    params: tuple[int, ...]
    order: int
    stated: Stated | None
    marks: Marks
    added: Marks  # Those that the name does not imply.
    game: str
    counted: str
    bias: str  # Such as "2:1".
    skip: str
    first: str
    value: float


def spelt(label: str) -> str:
    """As a JSON string, if it could be read as more or less than one label."""
    if re.fullmatch(r"[\w!#-'*+\-./<-@\[\]^`|~]+", label):
        return label
    hidden = r"[\0-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\ufeff\u2028-\u202e\u2060-\u206f]"
    text = re.sub(r'["\\]', r"\\\g<0>", label)
    return '"' + re.sub(hidden, lambda c: f"\\u{ord(c[0]):04x}", text) + '"'


def label_list(labels: Iterable[str]) -> str:
    return ",".join(map(spelt, labels))


def not_confirmed(name: str) -> str:
    return f"(the name {json.dumps(name)} is not confirmed)"


def in_words(marks: Marks) -> list[str]:
    return [f"{kind} {label_list(group)}" for kind, group in zip(MARKS, marks) if group]


def check_lemma(body: Any, lemmas: list[Lemma]) -> Lemma:
    optional = ("count", "bias", "taken", "owed")
    as_object(body, ("sets", "mover", "hero", "bound", "proof"), *optional)
    need(len(as_array(body["sets"])) <= MAX_SETS, "the lemma has more than 65535 sets")
    lists = [as_list(vertices) for vertices in body["sets"]]
    sets = set(map(mask, lists))
    order = union(sets).bit_length()
    need(union(sets) == (1 << order) - 1, "the vertices are not exactly 0 to n-1")
    mover = as_choice(body["mover"], DOMINATOR, STALLER)
    hero = as_choice(body["hero"], DOMINATOR, STALLER)
    owed, bound = body.get("owed", False), as_bound(body["bound"])
    need(isinstance(owed, bool), "`owed` must be true or false")
    rules = as_rules(body, owed)
    turn = Turn(mover, as_number(body.get("taken", 0), rules.side(mover) - 1), owed)

    referee = Referee(rules, hero, lemmas)
    given = referee.apply(as_proof(body["proof"]), sets, turn)
    most = (order + 1) // 2
    if rules.counted == DOMINATOR:
        most = min(most, len(lists))
    if not referee.minimises and given > most:
        given = INF  # Fact 5.
    if not referee.reaches(given, bound):
        raise Rejected(f"the proof gives {given:.0f}, which is weaker than {bound}")
    return Lemma(tuple(set(lists)), order, rules, turn, hero, bound)


def neighbourhoods(order: int, edges: Collection[bytes], closed: bool) -> list[int]:
    around = [closed << v for v in range(order)]
    for a, b in edges:
        around[a] |= 1 << b
        around[b] |= 1 << a
    return around


def resolvers(around: list[int]) -> list[int]:
    """For each two vertices, those that are within some distance of just one of them."""
    order = len(around)
    pairs = list(combinations(range(order), 2))
    near = [[u for u in range(order) if neighbours >> u & 1] for neighbours in around]
    sets, balls = [0] * len(pairs), [1 << v for v in range(order)]
    while True:
        sets = [s | (balls[a] ^ balls[b]) for s, (a, b) in zip(sets, pairs)]
        wider = [balls[v] | union([balls[u] for u in near[v]]) for v in range(order)]
        if wider == balls:
            return sets
        balls = wider


def check_claim(body: Any, proved: Proved) -> Claim:
    required = ("graph", "labels", *MARKS, "skip", "first", "value", "upper", "lower")
    as_object(body, required, "edges", "sets", "game", "count", "bias")
    hypergraph = "sets" in body
    need(hypergraph != ("edges" in body), "a claim needs either `edges` or `sets`")
    name = as_text(body["graph"])
    labels = [as_text(label) for label in as_array(body["labels"])]
    need(len(labels) <= MAX_VERTICES, "there are more than 256 labels")
    need(len(set(labels)) == len(labels), "a label is repeated")
    edges = {as_list(edge) for edge in as_array(body["sets" if hypergraph else "edges"])}
    marked = {kind: as_list(body[kind]) for kind in MARKS}
    mentioned = union([mask(vertices) for vertices in (*edges, *marked.values())])
    need(mentioned >> len(labels) == 0, "a vertex has no label")
    his, hers, dominated = (mask(marked[kind]) for kind in MARKS)
    need(not his & hers, "a vertex is claimed by both players")
    skip = as_choice(body["skip"], "none", DOMINATOR, STALLER, "must")
    first = as_choice(body["first"], DOMINATOR, STALLER)
    value = as_bound(body["value"])
    game = as_choice(body.get("game", "domination"), *PLAYED)
    turn = Turn(first, 0, skip == "must")
    rules = as_rules(body, turn.owed)
    need(rules.counted != NOBODY or value in (0, INF), "with no count, the value is 0 or inf")

    if hypergraph:
        need(len(body["sets"]) <= MAX_SETS, "the hypergraph has more than 65535 sets")
        need(not dominated, "a hypergraph has no dominated vertices")
        need(game == "domination", f"a hypergraph has no {game} game")
        start = list(map(mask, edges))
    else:
        need(all(len(edge) == 2 for edge in edges), "an edge does not have two vertices")
        around = neighbourhoods(len(labels), edges, closed=game != "total")
        if game == "resolving":
            need(proved["version"] == [5], "a claim about the resolving game needs version 5")
            need(not dominated, "the resolving game has no dominated vertices")
            start = resolvers(around)
        else:
            start = [s for v, s in enumerate(around) if not dominated >> v & 1]
    sets = {s & ~hers for s in start if not s & his}
    for hero in DOMINATOR, STALLER:
        referee = Referee(rules, hero, proved["lemma"])
        side = "upper" if referee.minimises else "lower"
        try:
            given = referee.apply(as_proof(body[side]), sets, turn)
            holds = referee.reaches(given, value)
            need(holds, f"the proof gives {given:.0f}, but the value claimed is {value}")
        except Rejected as fault:
            raise Rejected(f"{side}: {fault}") from None

    by_label = frozenset(frozenset(labels[v] for v in edge) for edge in edges)
    graph = Graph(
        frozenset(labels),
        frozenset() if hypergraph else by_label,
        frozenset((kind, labels[v]) for kind in MARKS for v in marked[kind]),
        sets=by_label if hypergraph else None,
    )
    named = confirm(name, graph)
    marks = tuple(tuple(labels[v] for v in sorted(marked[kind])) for kind in MARKS)
    played = (game, rules.counted, f"{rules.side(DOMINATOR)}:{rules.side(STALLER)}", skip, first)
    if named:
        implied = named.graph.marks
        added = tuple(
            tuple(v for v in group if (kind, v) not in implied) for kind, group in zip(MARKS, marks)
        )
        return Claim(*named[:3], len(labels), None, marks, added, *played, value)
    distinct = set(map(frozenset, edges))
    if hypergraph:
        lists = tuple(tuple(labels[v] for v in s) for s in sorted(map(sorted, distinct)))
        stated = Stated(len(distinct), None, tuple(labels), lists)
    else:
        stated = Stated(len(distinct), to_graph6(len(labels), distinct), tuple(labels), None)
    return Claim(name, "file", (), len(labels), stated, marks, marks, *played, value)
