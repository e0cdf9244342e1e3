#!/usr/bin/env python3
"""Check mbd's certificates, with Python 3.9 or later and nothing else.

usage: python3 check.py PATH...

A PATH is a certificate, or a bundle: a folder with rows.jsonl and certificates/*.cert.
Verdicts go to standard error, and the proven claims to standard output.
The exit status is 0 if all are accepted, 1 if any is rejected, and 2 on bad usage.
"""

# The format, and why each rule is sound, are in docs/certificates.md. This file follows that page
# and shares no code with mbd. Its parts are: reading, the game and its rules, lemmas and claims,
# named graphs, the percolation games, and bundles.
# A set of vertices is an int, with bit v standing for vertex v.

from __future__ import annotations

import json
import math
import os
import re
import signal
import sys
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import cache, lru_cache, reduce
from itertools import combinations, combinations_with_replacement
from operator import and_, or_
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

DOMINATOR, STALLER, NOBODY = "dominator", "staller", "none"
MARKS = ("dominator", "staller", "dominated")
INF = math.inf
T = TypeVar("T")

MIB = 1 << 20
MAX_LINE = 4 * MIB
MAX_FILE = 64 << 30
MAX_RATIO = 200
MAX_RULES = 1024
MAX_SETS = 256
MAX_VERTICES = 256
MAX_BRACKETS = 16


class Rejected(Exception):
    """The input does not prove what it says."""


def need(condition: object, reason: str) -> None:
    if not condition:
        raise Rejected(reason)


# ---- Reading: bytes to lines, lines to JSON, and JSON to values of the right type.


def unpack(path: Path) -> Iterator[bytes]:
    """The contents of a gzip file, a piece at a time."""
    with path.open("rb") as file:
        size, packed, unpacked = os.fstat(file.fileno()).st_size, 0, 0
        member = zlib.decompressobj(wbits=31)
        while data := file.read(4096):
            packed += len(data)
            while data:
                if member.eof:
                    member = zlib.decompressobj(wbits=31)
                piece = member.decompress(data)
                data = member.unused_data
                unpacked += len(piece)
                limit = min(MAX_FILE, MIB + MAX_RATIO * max(size, packed))
                need(unpacked <= limit, "the file unpacks to more than the limit")
                yield piece
        need(member.eof, "the file is cut short")


def lines_of(path: Path) -> Iterator[bytes]:
    rest = b""
    for piece in unpack(path):
        *lines, rest = (rest + piece).split(b"\n")
        yield from lines
        need(len(rest) <= MAX_LINE, "the line is longer than 4 MiB")
    need(not rest, "the last line has no line feed")


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    need(len(result) == len(pairs), "a key is repeated")
    return result


@lru_cache(maxsize=4096)
def natural(digits: str) -> int:
    need(len(digits) <= 20 and digits[0] != "-", "a number is negative or too large")
    return int(digits)


DECODER = json.JSONDecoder(object_pairs_hook=without_repeats, parse_int=natural)


def parse(line: bytes) -> Any:
    need(len(line) <= MAX_LINE, "the line is longer than 4 MiB")
    return DECODER.decode(line.decode("utf-8"))


# What reading can raise. Bad JSON and bad UTF-8 are both ValueErrors.
FAULTS = (Rejected, OSError, ValueError, zlib.error, RecursionError, MemoryError)


def explain(fault: BaseException) -> str:
    if isinstance(fault, json.JSONDecodeError):
        return f"not JSON: {fault.msg} (column {fault.colno})"
    if isinstance(fault, UnicodeError):
        return "the text is not UTF-8"
    if isinstance(fault, zlib.error):
        return f"not gzip, or damaged ({fault})"
    if isinstance(fault, OSError):
        return f"cannot be read: {fault.strerror}"
    if isinstance(fault, RecursionError):
        return "the line is nested too deeply"
    return "out of memory" if isinstance(fault, MemoryError) else str(fault)


def as_object(value: Any, required: Collection[str], *optional: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Rejected("expected an object")
    for key in value:
        if key not in required and key not in optional:
            raise Rejected(f"unknown key {key[:40]!r}")
    for key in required:
        if key not in value:
            raise Rejected(f"the key {key!r} is missing")
    return value


def as_tagged(value: Any) -> tuple[str, Any]:
    need(isinstance(value, dict) and len(value) == 1, "expected an object with one key")
    [(tag, body)] = value.items()
    return tag, body


def as_array(value: Any, length: int | None = None) -> list[Any]:
    if not isinstance(value, list):
        raise Rejected("expected an array")
    if length is not None and len(value) != length:
        raise Rejected(f"expected an array of {length} items")
    return value


def as_text(value: Any) -> str:
    if not isinstance(value, str):
        raise Rejected("expected a string")
    value.encode("utf-8")  # JSON can spell half of a surrogate pair, which is not text.
    return value


def as_choice(value: Any, *choices: str) -> str:
    if value not in choices:
        raise Rejected(f"expected one of {', '.join(choices)}")
    return str(value)


def as_number(value: Any, largest: int) -> int:
    if type(value) is not int or value > largest:  # To isinstance, true would be a number.
        raise Rejected(f"expected a whole number from 0 to {largest}")
    return value


def as_bound(value: Any) -> float:
    return INF if value == "inf" else as_number(value, 65535)


def as_bias(value: Any) -> tuple[int, int]:
    first, second = (as_number(side, 255) for side in as_array(value, 2))
    need(first and second, "a side of the bias is 0")
    return first, second


def as_list(value: Any) -> bytes:
    """A list of vertices, one to a byte."""
    if not isinstance(value, str) or len(value) > 2 * MAX_VERTICES:
        raise Rejected("expected a list of vertices")
    return from_hex(value)


@lru_cache(maxsize=1 << 16)
def from_hex(digits: str) -> bytes:
    need(re.fullmatch("(?:[0-9a-f]{2})*", digits), "a list is not pairs of lower-case hex digits")
    vertices = bytes.fromhex(digits)
    need(len(set(vertices)) == len(vertices), "a list repeats a vertex")
    return vertices


@lru_cache(maxsize=1 << 16)
def mask(vertices: bytes) -> int:
    return sum(1 << v for v in vertices)


Proof = list[tuple[str, Any]]  # Each rule's name, and what it is given.


class Replies(NamedTuple):
    moves: list[tuple[bytes, Proof]]
    after_pass: Proof | None
    within: int | None


def as_replies(value: Any) -> Replies:
    as_object(value, ["moves"], "pass", "within")
    pairs = [as_array(pair, 2) for pair in as_array(value["moves"])]
    return Replies(
        [(as_list(vertices), as_proof(then, True)) for vertices, then in pairs],
        as_proof(value["pass"], True) if "pass" in value else None,
        mask(as_list(value["within"])) if "within" in value else None,
    )


def as_proof(value: Any, in_replies: bool = False) -> Proof:
    """Checks the form of a proof, whether or not it is ever applied."""
    proof: Proof = []
    need(len(as_array(value)) <= MAX_RULES, "a proof has more than 1024 rules")
    for place, rule in enumerate(value, 1):
        if rule in ("pass", "forgive", "potential", "smallest"):
            closes = rule in ("potential", "smallest")
            need(not closes or place == len(value), "a rule follows a closing rule")
            proof.append((rule, None))
            continue
        name, body = as_tagged(rule)
        if name in ("move", "forced"):
            proof.append((name, as_number(body, MAX_VERTICES - 1)))
            continue
        if name == "use":
            pairs = [as_array(pair, 2) for pair in as_array(body)]
            body = [(as_number(number, MAX_FILE), as_list(names)) for number, names in pairs]
        elif name == "replies":
            need(not in_replies, "replies: nested in another")
            body = as_replies(body)
        elif name == "pairing":
            body = as_list(body)
        elif name == "packing":
            body = [mask(as_list(vertices)) for vertices in as_array(body)]
        else:
            raise Rejected(f"unknown rule {name[:40]!r}")
        need(place == len(value), "a rule follows a closing rule")
        proof.append((name, body))
    return proof


# ---- The game, and the rules of proof.


class Turn(NamedTuple):
    mover: str
    taken: int
    owed: bool


class Rules(NamedTuple):
    counted: str
    bias: tuple[int, int]

    @property
    def minimiser(self) -> str:
        return STALLER if self.counted == STALLER else DOMINATOR

    def side(self, player: str) -> int:
        """How many vertices the player claims a turn."""
        return self.bias[player == STALLER]

    def outcome(self, winner: str) -> float:
        """The value of a game that is over, which is also a win as a bound."""
        return 0 if winner == self.minimiser else INF

    def turns(self, k: int, turn: Turn) -> int:
        """The cost of the minimiser's next k vertices."""
        side = self.side(self.minimiser)
        if turn.mover == self.minimiser and turn.taken:
            k = max(0, k - (side - turn.taken))
        return 0 if self.counted == NOBODY else (k + side - 1) // side

    def play(self, sets: set[int], turn: Turn, vertex: int) -> tuple[set[int], Turn, int]:
        """The position and the turn after the mover claims a vertex, and the cost."""
        mover, taken, owed = turn
        bit = 1 << vertex
        if mover == DOMINATOR:
            after, opponent = {s for s in sets if not s & bit}, STALLER
        else:
            after, opponent = {s & ~bit for s in sets}, DOMINATOR
        cost = int(mover == self.counted and taken == 0)
        if taken + 1 < self.side(mover):
            return after, Turn(mover, taken + 1, owed), cost
        return after, Turn(opponent, 0, owed), cost


def as_rules(body: dict[str, Any], owed: bool) -> Rules:
    counted = as_choice(body.get("count", DOMINATOR), DOMINATOR, STALLER, NOBODY)
    his, hers = as_bias(body.get("bias", [1, 1]))
    may_owe = his == hers == 1 and counted != STALLER
    need(may_owe or not owed, "no pass can be owed with a bias, or under Staller's count")
    return Rules(counted, (his, hers))


class Lemma(NamedTuple):
    sets: tuple[bytes, ...]
    order: int
    rules: Rules
    turn: Turn
    hero: str
    bound: float


def union(sets: Collection[int]) -> int:
    return reduce(or_, sets, 0)


def size_of(vertices: int) -> int:
    return bin(vertices).count("1")


def each_contains_one(larger: set[int], smaller: set[int]) -> bool:
    """Whether every set of `larger` contains a set of `smaller`."""
    for big in larger - smaller:
        for small in smaller:
            if small & big == small:
                break
        else:
            return False
    return True


class Referee:
    """Applies proofs for one hero, given the lemmas so far. Each rule's method returns a bound."""

    def __init__(self, rules: Rules, hero: str, lemmas: list[Lemma]) -> None:
        self.rules = rules
        self.hero = hero
        self.lemmas = lemmas
        self.minimises = hero == rules.minimiser

    def reaches(self, given: float, bound: float) -> bool:
        """Whether `given` is at least as strong as `bound`."""
        return given <= bound if self.minimises else given >= bound

    def apply(self, proof: Proof, sets: set[int], turn: Turn) -> float:
        hero, spent = self.hero, 0
        for rule, body in proof:
            need(sets and 0 not in sets, "a rule is applied after the game is over")
            if rule == "move":
                need(turn.mover == hero, "move: the hero is not to move")
                need(union(sets) >> body & 1, "move: the vertex is not in the position")
                sets, turn, cost = self.rules.play(sets, turn, body)
                spent += cost
            elif rule == "forced":
                need(turn.mover == DOMINATOR, "forced: Dominator is not to move")
                need(1 << body in sets, "forced: the vertex is not a set by itself")
                sets, turn, cost = self.rules.play(sets, turn, body)
                spent += cost
            elif rule == "pass":
                his_turn = hero == turn.mover == DOMINATOR
                need(his_turn, "pass: Dominator must be the hero, and to move")
                need(turn.owed, "pass: none is owed")
                turn = Turn(STALLER, 0, False)
            elif rule == "forgive":
                need(hero == STALLER, "forgive: Staller is not the hero")
                need(turn.owed, "forgive: no pass is owed")
                turn = turn._replace(owed=False)
            else:
                return spent + self.close(rule, body, sets, turn)
        if sets and 0 not in sets:
            return INF if self.minimises else spent
        return spent + self.rules.outcome(STALLER if sets or turn.owed else DOMINATOR)

    def close(self, rule: str, body: Any, sets: set[int], turn: Turn) -> float:
        if rule == "use":
            return self.use(body, sets, turn)
        if rule == "replies":
            return self.replies(body, sets, turn)
        if rule == "pairing":
            return self.pairing(body, sets, turn)
        if rule == "packing":
            return self.packing(body, sets, turn)
        return self.potential(sets, turn) if rule == "potential" else self.smallest(sets, turn)

    def replies(self, replies: Replies, sets: set[int], turn: Turn) -> float:
        moves, after_pass, within = replies
        need(turn.mover != self.hero, "replies: the hero is to move")
        may_pass = turn.mover == DOMINATOR and turn.owed
        need(may_pass == (after_pass is not None), "replies: `pass` is missing, or out of place")
        vertices, listed = union(sets), 0
        for group, _ in moves:
            need(group, "replies: a list is empty")
            need(not mask(group) & ~vertices, "replies: a vertex is not in the position")
            need(not mask(group) & listed, "replies: a vertex is in two lists")
            listed |= mask(group)
        if within is not None:
            need(turn.mover == DOMINATOR and not turn.owed, "replies: `within` is out of place")
            need(within in sets, "replies: `within` is not a set of the position")
            need(size_of(within) <= self.rules.side(STALLER), "replies: `within` is too large")
            vertices = within
        for a in range(vertices.bit_length()):
            bit = 1 << a
            if bit & vertices & ~listed:
                betters = listed
                for s in sets:
                    if s & bit:
                        betters &= s
                    elif turn.owed:
                        betters &= ~s
                if not betters:
                    raise Rejected(f"replies: vertex {a} is neither answered nor dominated")

        results = []
        if after_pass is not None:
            results.append(self.apply(after_pass, sets, Turn(STALLER, 0, False)))
        for group, proof in moves:
            for vertex in group:
                after, next_turn, cost = self.rules.play(sets, turn, vertex)
                try:
                    results.append(cost + self.apply(proof, after, next_turn))
                except Rejected as fault:
                    raise Rejected(f"in the reply to vertex {vertex}: {fault}") from None
        return max(results) if self.minimises else min(results)

    def use(self, parts: list[tuple[int, bytes]], sets: set[int], turn: Turn) -> float:
        rules, hero = self.rules, self.hero
        alone = turn.owed or rules.bias != (1, 1) or hero == rules.counted == STALLER
        need(not alone or len(parts) == 1, "use: there must be exactly one lemma here")
        image: set[int] = set()
        named, openings, bounds = 0, 0, []
        for number, names in parts:
            need(number < len(self.lemmas), "use: the lemma is not an earlier one")
            lemma = self.lemmas[number]
            need(lemma.hero == hero, "use: the lemma has another hero")
            need(lemma.rules == rules, "use: the lemma has another count or bias")
            need(lemma.turn.owed == turn.owed, "use: the lemma differs on whether a pass is owed")
            need(lemma.turn.taken == turn.taken, "use: the lemma differs in `taken`")
            need(not turn.taken or lemma.turn == turn, "use: the lemma has another mover")
            need(len(names) == lemma.order, "use: the map has the wrong length")
            bits = [1 << name for name in names]
            need(not named & sum(bits), "use: a vertex is in two maps")
            named |= sum(bits)
            rename = bits.__getitem__
            image.update([sum(map(rename, s)) for s in lemma.sets])
            openings += lemma.turn.mover == hero
            bounds.append(lemma.bound)
        need(openings <= (turn.mover == hero), "use: too many lemmas have the hero to move")
        if turn.owed or hero == DOMINATOR:
            need(each_contains_one(sets, image), "use: a set contains no set of the image")
        if turn.owed or hero == STALLER:
            need(each_contains_one(image, sets), "use: a set of the image contains no set")
        return min(bounds, default=INF) if rules.counted == STALLER else sum(bounds)

    def pairing(self, vertices: bytes, sets: set[int], turn: Turn) -> float:
        his, hers = self.rules.bias
        need(self.hero == DOMINATOR and not turn.owed, "pairing: needs Dominator, and no pass owed")
        need(his >= hers, "pairing: the bias favours Staller")
        width = hers + 1
        need(len(vertices) % width == 0, f"pairing: the list is not in groups of {width}")
        groups = {mask(vertices[i : i + width]) for i in range(0, len(vertices), width)}
        need(each_contains_one(sets, groups), "pairing: a set holds no whole group")
        return INF if self.rules.counted == STALLER else self.rules.turns(len(groups), turn)

    def packing(self, chosen: list[int], sets: set[int], turn: Turn) -> float:
        need(self.hero == STALLER, "packing: Staller is not the hero")
        need(self.rules.counted != STALLER, "packing: not under Staller's count")
        need(sets.issuperset(chosen), "packing: a list is not a set of the position")
        need(sum(chosen) == union(chosen), "packing: two sets share a vertex")
        return self.rules.turns(len(chosen), turn)

    def potential(self, sets: set[int], turn: Turn) -> float:
        need(self.hero == DOMINATOR, "potential: Dominator is not the hero")
        need(self.rules.bias == (1, 1) and not turn.owed, "potential: a bias, or a pass is owed")
        need(self.rules.counted != DOMINATOR, "potential: not under Dominator's count")
        one = 1 << MAX_VERTICES  # In these units every weight is a whole number.
        weight = sum(one >> size_of(s) for s in sets)
        need(weight < (one if turn.mover == DOMINATOR else one // 2), "potential: it is too great")
        return self.rules.outcome(DOMINATOR)

    def smallest(self, sets: set[int], turn: Turn) -> float:
        need(self.hero == DOMINATOR, "smallest: Dominator is not the hero")
        need(self.rules.counted == STALLER, "smallest: only under Staller's count")
        return self.rules.turns(min(map(size_of, sets)), turn)


# ---- Lemmas and claims.


class Graph(NamedTuple):
    """A graph and its marks, all by label, so that the numbering does not matter."""

    labels: frozenset[str]
    edges: frozenset[frozenset[str]]
    marks: frozenset[tuple[str, str]]  # Such as ("staller", "v2").


class Claim(NamedTuple):
    name: str
    order: int
    marks: frozenset[tuple[str, str]]
    game: str
    counted: str
    bias: str  # Such as "2:1".
    skip: str
    first: str
    value: float
    confirmed: bool  # Whether the graph was rebuilt from its name.


def check_lemma(body: Any, lemmas: list[Lemma]) -> Lemma:
    optional = ("count", "bias", "taken", "owed")
    as_object(body, ("sets", "mover", "hero", "bound", "proof"), *optional)
    need(len(as_array(body["sets"])) <= MAX_SETS, "the lemma has more than 256 sets")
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


def check_claim(body: Any, lemmas: list[Lemma]) -> Claim:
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
    game = as_choice(body.get("game", "domination"), "domination", "total")
    turn = Turn(first, 0, skip == "must")
    rules = as_rules(body, turn.owed)
    need(rules.counted != NOBODY or value in (0, INF), "with no count, the value is 0 or inf")

    if hypergraph:
        need(len(body["sets"]) <= MAX_SETS, "the hypergraph has more than 256 sets")
        need(not dominated, "a hypergraph has no dominated vertices")
        need(game == "domination", "a hypergraph has no total game")
        start = list(map(mask, edges))
    else:
        need(all(len(edge) == 2 for edge in edges), "an edge does not have two vertices")
        around = neighbourhoods(len(labels), edges, closed=game != "total")
        start = [s for v, s in enumerate(around) if not dominated >> v & 1]
    sets = {s & ~hers for s in start if not s & his}
    for hero in DOMINATOR, STALLER:
        referee = Referee(rules, hero, lemmas)
        side = "upper" if referee.minimises else "lower"
        try:
            given = referee.apply(as_proof(body[side]), sets, turn)
            holds = referee.reaches(given, value)
            need(holds, f"the proof gives {given:.0f}, but the value claimed is {value}")
        except Rejected as fault:
            raise Rejected(f"{side}: {fault}") from None

    graph = Graph(
        frozenset(labels),
        frozenset(frozenset(labels[v] for v in edge) for edge in edges),
        frozenset((kind, labels[v]) for kind in MARKS for v in marked[kind]),
    )
    confirmed = confirm(name, graph)
    need(not (confirmed and hypergraph), f"{name} is a graph, but a hypergraph is stated")
    bias = f"{rules.side(DOMINATOR)}:{rules.side(STALLER)}"
    return Claim(
        name, len(labels), graph.marks, game, rules.counted, bias, skip, first, value, confirmed
    )


# ---- Named graphs: is the graph in a claim the one that its name means?

LEAST_SIZE = {
    "ladder": 1,
    "x": 1,
    "y": 3,
    "z": 1,
    "w": 1,
    "r": 0,
    "path": 1,
    "cycle": 3,
    "prism": 3,
}


def confirm(name: str, stated: Graph) -> bool:
    """Rejects a graph that is not the named one. Returns False if the name is not known here."""
    named = build("".join(name.lower().split()), 0) if len(name) <= 1 << 14 else None
    if named is None:
        return False
    need(stated.labels == named.labels, f"the labels are not those of {name}")
    need(stated.edges == named.edges, f"the edges are not those of {name}")
    need(stated.marks >= named.marks, f"the marks of {name} are missing")
    return True


def build(name: str, depth: int) -> Graph | None:
    if match := re.fullmatch(r"([a-z]+):([0-9]+)", name):
        family = match[1]
        if family not in LEAST_SIZE:
            return None
        n = size(match[2], LEAST_SIZE[family])
        if family == "prism":
            return product(chain(0, n, closed=True), chain(0, 2))
        return chain(0, n, family == "cycle") if family in ("path", "cycle") else ladder(family, n)
    if match := re.fullmatch(r"grid:([0-9]+)x([0-9]+)", name):
        return product(chain(1, size(match[1], 1)), chain(1, size(match[2], 1)))
    if depth == MAX_BRACKETS:
        return None
    if match := re.fullmatch(r"copies\(([0-9]+),(.*)\)", name):
        part = build(match[2], depth + 1)
        return None if part is None else side_by_side([part] * size(match[1], 1))
    if match := re.fullmatch(r"union\((.*)\)", name):
        parts: list[Graph] = []
        for argument in arguments(match[1]):
            if (part := build(argument, depth + 1)) is None:
                return None
            parts.append(part)
            within_limit(sum(len(part.labels) for part in parts))
        return side_by_side(parts)
    return None


def within_limit(order: int) -> None:
    need(order <= MAX_VERTICES, "the named graph has more than 256 vertices")


def size(digits: str, least: int) -> int:
    need(least <= natural(digits) <= MAX_VERTICES, "a size in the graph's name is out of range")
    return natural(digits)


def arguments(text: str) -> Iterator[str]:
    """The pieces between the commas that are outside all brackets."""
    depth, start = 0, 0
    for place, character in enumerate(text + ","):
        depth += (character == "(") - (character == ")")
        if character == "," and depth == 0:
            yield text[start:place]
            start = place + 1
    if depth != 0:
        yield ""  # Which names no graph.


def make(labels: list[str], edges: list[tuple[str, str]], marks: list[tuple[str, str]]) -> Graph:
    return Graph(frozenset(labels), frozenset(map(frozenset, edges)), frozenset(marks))


def chain(start: int, n: int, closed: bool = False) -> Graph:
    """A path, or a cycle if closed, with labels from `start`."""
    labels = [str(start + i) for i in range(n)]
    return make(labels, list(zip(labels, labels[1:] + (labels[:1] if closed else []))), [])


def product(left: Graph, right: Graph) -> Graph:
    within_limit(len(left.labels) * len(right.labels))
    edges = [(f"{a}.{c}", f"{b}.{c}") for a, b in left.edges for c in right.labels]
    edges += [(f"{c}.{a}", f"{c}.{b}") for a, b in right.edges for c in left.labels]
    return make([f"{a}.{b}" for a in left.labels for b in right.labels], edges, [])


def ladder(family: str, n: int) -> Graph:
    u, v = ([f"{row}{i}" for i in range(1, n + 1)] for row in "uv")
    labels, edges = u + v, [*zip(u, v), *zip(u, u[1:]), *zip(v, v[1:])]
    dominated = {
        "ladder": [],
        "x": u[:1],
        "y": u[:1] + u[-1:] + v[-1:],
        "z": u[:1] + v[:1],
        "w": ["v0", "u1"],
        "r": u[:1],
    }[family]
    marks = [("dominated", label) for label in dominated]
    if family in ("y", "r") and n >= 2:
        marks.append(("staller", "v2"))
    if family == "w":
        labels.append("v0")
        edges.append(("v0", "v1"))
    return make(labels, edges, marks)


def side_by_side(parts: list[Graph]) -> Graph:
    within_limit(sum(len(part.labels) for part in parts))
    numbered = list(enumerate(parts, 1))
    return make(
        [f"{i}.{a}" for i, part in numbered for a in part.labels],
        [(f"{i}.{a}", f"{i}.{b}") for i, part in numbered for a, b in part.edges],
        [(kind, f"{i}.{a}") for i, part in numbered for kind, a in part.marks],
    )


# ---- The percolation game, as in docs/percolation-certificates.md.

Point = tuple[int, int]
Edges = frozenset[int]
RIM = 60
MAX_ROUND = (1 << 32) - 1
ORIGIN = 64 * 128 + 64  # A vertex is half the number of the edges that leave it east and north.
GAMES = ("percolation", "limited", "box-limited")
HIS, HERS = -1, 256  # What a claimed edge has in place of a level.


def edge_at(x: int, y: int, upright: int) -> int:
    return ((x + 64) * 128 + y + 64) * 2 + upright


@cache
def ends_of(edge: int) -> tuple[Point, Point]:
    x, y, upright = (edge >> 8) - 64, (edge >> 1 & 127) - 64, edge & 1
    return (x, y), (x + 1 - upright, y + upright)


@cache
def extent(edge: int) -> int:
    return max(abs(coordinate) for end in ends_of(edge) for coordinate in end)


def turned(point: Point, symmetry: int) -> Point:
    x, y = -point[0] if symmetry & 1 else point[0], -point[1] if symmetry & 2 else point[1]
    return (y, x) if symmetry & 4 else (x, y)


@cache
def turned_edge(edge: int, symmetry: int) -> int:
    first, second = sorted(turned(end, symmetry) for end in ends_of(edge))
    return edge_at(*first, second[1] - first[1])


def image_of(edges: Collection[int], symmetry: int) -> Edges:
    return frozenset([turned_edge(edge, symmetry) for edge in edges] if symmetry else edges)


def as_edge(value: Any) -> int:
    if type(value) is not int or value > 32767 or extent(value) > RIM:
        raise Rejected("expected an edge with coordinates from -60 to 60")
    return value


def as_edges(value: Any) -> Edges:
    edges = frozenset(map(as_edge, as_array(value)))
    need(len(edges) == len(value), "a list repeats an edge")
    return edges


def as_claimed(body: dict[str, Any]) -> tuple[Edges, Edges]:
    maker, breaker = as_edges(body["maker"]), as_edges(body["breaker"])
    need(maker.isdisjoint(breaker), "an edge is claimed by both players")
    return maker, breaker


def numbered(lines: list[T], number: Any) -> T:
    need(as_number(number, MAX_FILE) < len(lines), "a line is used before it is proved")
    return lines[int(number)]


def referred(lines: list[T], reference: Any) -> tuple[T, int]:
    number, symmetry = as_array(reference, 2)
    return numbered(lines, number), as_number(symmetry, 7)


@cache
def ways_from(vertex: int) -> tuple[int, list[tuple[int, int, int]]]:
    """A vertex's greatest coordinate, and each neighbour, edge and direction, outermost last."""

    def distances(v: int) -> list[int]:
        return sorted((abs(v // 128 - 64), abs(v % 128 - 64)), reverse=True)

    ways = [(vertex + 128, 2 * vertex, 1), (vertex - 128, 2 * vertex - 256, -1)]
    ways += [(vertex + 1, 2 * vertex + 1, 1), (vertex - 1, 2 * vertex - 1, -1)]
    return distances(vertex)[0], sorted(ways, key=lambda way: distances(way[0]))


class Flow:
    """A flow from the origin out of a square box. It is mended, not rebuilt, as capacities change.

    An edge's capacity is 0 if its level is HIS, 1 if that is below `firm`, and else unlimited.
    """

    def __init__(self, levels: defaultdict[int, int], radius: int) -> None:
        self.levels, self.radius, self.value = levels, radius, 0
        self.sent: defaultdict[int, int] = defaultdict(int)  # Northwards or eastwards.
        self.heavy: set[int] = set()  # Holds every edge that carries more than 1.

    def exceeds(self, most: int, firm: int) -> bool:
        for edge in [edge for edge in self.heavy if self.levels[edge] < firm]:
            self.lower(edge, 1)
            self.heavy.remove(edge)
        while self.value <= most:
            if not self.augment(firm):
                return False
        return True

    def augment(self, firm: int) -> bool:
        levels, sent, radius = self.levels, self.sent, self.radius
        came, stack = {ORIGIN: (0, 0, 0)}, [ORIGIN]
        while stack:
            vertex = stack.pop()
            distance, ways = ways_from(vertex)
            if distance > radius:
                while vertex != ORIGIN:
                    vertex, edge, sign = came[vertex]
                    sent[edge] += sign
                    if sent[edge] * sign > 1:
                        self.heavy.add(edge)
                self.value += 1
                return True
            for other, edge, sign in ways:
                if other not in came:
                    level = levels[edge]
                    if level >= firm or (level != HIS and sent[edge] * sign < 1):
                        came[other] = vertex, edge, sign
                        stack.append(other)
        return False

    def lower(self, edge: int, capacity: int) -> None:
        """Takes away paths or cycles through an edge, until it carries at most so much."""
        while abs(self.sent[edge]) > capacity:
            sign = 1 if self.sent[edge] > 0 else -1
            tail, head = (edge >> 1, (edge >> 1) + (1 if edge & 1 else 128))[::sign]
            self.sent[edge] -= sign
            if self.drain(head, tail, 1) != tail:
                self.drain(tail, ORIGIN, -1)
                self.value -= 1

    def drain(self, vertex: int, goal: int, along: int) -> int:
        """Takes away a unit along the flow, or against it, as far as the goal or out of the box."""
        sent = self.sent
        while vertex != goal:
            distance, ways = ways_from(vertex)
            if distance > self.radius:
                break
            for other, edge, sign in ways:
                if sent[edge] * sign * along > 0:
                    sent[edge] -= sign * along
                    vertex = other
                    break
            else:
                raise AssertionError("the flow is not conserved")
        return vertex


# An enclosure's sets are ints with a byte for each orbit of edges, nearest first. Bit g of the byte
# stands for the image under g of the orbit's least edge, so a symmetry acts on each byte alike.


@cache
def bits_of(edge: int) -> int:
    least = min(turned_edge(edge, g) for g in range(8))
    (x, y), (far_x, far_y) = ends_of(least)
    odd, even = (x + far_x, y + far_y)[:: -1 if least & 1 else 1]
    i, j = abs(odd) // 2, abs(even) // 2
    orbit = i * i + i + j if i >= j else j * j + i
    return sum(1 << (8 * orbit + g) for g in range(8) if turned_edge(least, g) == edge)


@cache
def byte_table(symmetry: int) -> bytes:
    images = [turned((1, 2), g) for g in range(8)]
    moved = [images.index(turned(point, symmetry)) for point in images]
    return bytes(sum(1 << moved[g] for g in range(8) if byte >> g & 1) for byte in range(256))


def turned_bits(bits: int, symmetry: int) -> int:
    if not symmetry:
        return bits
    packed = bits.to_bytes((bits.bit_length() + 7) // 8, "little")
    return int.from_bytes(packed.translate(byte_table(symmetry)), "little")


class Enclosure(NamedTuple):
    held: int
    zone: int
    rounds: int
    left: float
    m: float
    b: int


def check_enclosure(body: Any, earlier: list[Enclosure]) -> Enclosure:
    rule, given = as_tagged(body)
    if as_choice(rule, "cut", "take", "any") == "cut":
        edges = as_edges(given)
        flow = Flow(defaultdict(int, dict.fromkeys(edges, HIS)), max(map(extent, edges), default=0))
        need(not flow.exceeds(0, HERS), "cut: the origin is not cut off")
        return Enclosure(sum(map(bits_of, edges)), 0, 0, INF, INF, 0)
    if rule == "take":
        edges = as_edges(as_array(given, 2)[0])
        taken, (then, symmetry) = sum(map(bits_of, edges)), referred(earlier, given[1])
        held = turned_bits(then.held, symmetry) & ~taken
        zone = turned_bits(then.zone, symmetry) | taken
        m, b = min(then.m, then.left), max(then.b, len(edges))
        return Enclosure(held, zone, then.rounds + 1, 0, m, b)
    options = [referred(earlier, reference) for reference in as_array(given)]
    need(options, "any: there is no option")
    held = union([turned_bits(option.held, symmetry) for option, symmetry in options])
    zones = [turned_bits(option.zone, symmetry) for option, symmetry in options]
    need(not reduce(and_, zones) & ~held, "any: an edge is in every zone")
    _, _, rounds, lefts, ms, bs = zip(*(option for option, _ in options))
    return Enclosure(held, union(zones), max(rounds), min(lefts) + 1, min(ms), max(bs))


class Position(NamedTuple):
    """What an escape, a trap or a refuge states."""

    game: str
    bias: tuple[int, int]
    maker: tuple[int, ...]
    breaker: tuple[int, ...]
    left: int  # In a limited game, the bank.
    rounds: int


def as_step(value: Any) -> tuple[str, Any]:
    if value in ("wait", "flow"):
        return value, None
    name, given = as_tagged(value)
    if name in ("split", "move"):
        return name, as_edge(given)
    need(name == "use", "unknown step")
    return name, given


def check_escape(body: Any, earlier: list[Position]) -> Position:
    as_object(body, ("bias", "maker", "breaker", "left", "rounds", "proof"))
    bias, (maker, breaker) = as_bias(body["bias"]), as_claimed(body)
    left, rounds = as_number(body["left"], 510), as_number(body["rounds"], 255)
    stated = Position(GAMES[0], bias, tuple(maker), tuple(breaker), left, rounds)
    steps = list(map(as_step, as_array(body["proof"])))

    levels = defaultdict(int, dict.fromkeys(maker, HERS) | dict.fromkeys(breaker, HIS))
    named = [edge for name, edge in steps if name in ("split", "move")]
    flow = Flow(levels, max(map(extent, (*maker, *breaker, *named)), default=0))
    hands: tuple[int, ...] = ()
    his = stated.breaker
    trail: list[tuple[int, int]] = []  # Each edge that has changed, with its level before.
    splits: list[tuple[int, int, tuple[int, ...], int, int, int]] = []
    for place, (name, given) in enumerate(steps, 1):
        if name == "wait":
            need(rounds, "wait: no round is left")
            hands, left, rounds = (*hands, bias[1]), bias[0], rounds - 1
            continue
        if name in ("split", "move"):
            hand = levels[given]
            need(HIS < hand < HERS, "a step names a claimed edge")
            trail.append((given, hand))
            while hand < len(hands) and not hands[hand]:
                hand += 1
            if name == "move":
                need(left and hand >= len(hands), "move: Maker has none left, or the edge is open")
                levels[given], left = HERS, left - 1
            else:
                need(hand < len(hands), "split: the edge is open to no hand")
                splits.append((given, len(trail), hands, len(his), left, rounds))
                hands = (*hands[:hand], hands[hand] - 1, *hands[hand + 1 :])
                levels[given], his = HIS, (*his, given)
                flow.lower(given, 0)
            continue
        if name == "flow":
            firm = HERS if rounds else len(bytes(hands).rstrip(b"\0"))
            if not flow.exceeds(sum(hands) + bias[1] * rounds, firm):
                raise Rejected(f"step {place}: the flow is only {flow.value}")
        else:
            other, symmetry = referred(earlier, given)
            need(not any(hands), "use: a hand is not 0")
            fits = other.bias == bias and other.left <= left and other.rounds >= rounds
            need(fits, "use: the bias, `left` or `rounds` does not fit")
            hers = all(levels[edge] == HERS for edge in image_of(other.maker, symmetry))
            need(hers, "use: Maker lacks an edge")
            need(image_of(other.breaker, symmetry).issuperset(his), "use: Breaker has more edges")
        if not splits:
            need(place == len(steps), "a step follows the end of the proof")
            return stated
        edge, changes, hands, count, left, rounds = splits.pop()
        while len(trail) > changes:
            changed, level = trail.pop()
            levels[changed] = level
        levels[edge], his = len(hands), his[:count]
    raise Rejected("the proof is unfinished")


# ---- The limited games, as in docs/limited-certificates.md.


def box_of(points: Collection[Point]) -> tuple[int, int, int, int]:
    xs, ys = zip(*points)
    return min(xs), max(xs), min(ys), max(ys)


@lru_cache(maxsize=4096)
def points_in(west: int, east: int, south: int, north: int) -> frozenset[Point]:
    return frozenset((x, y) for x in range(west, east + 1) for y in range(south, north + 1))


@lru_cache(maxsize=1 << 14)
def territory_of(game: str, maker: Edges) -> frozenset[Point] | None:
    """None if the graph is not legal. Parts that share a vertex merge, and boxes are filled."""
    parts = [frozenset([(0, 0)])]
    for edge in maker:
        part = frozenset(ends_of(edge))
        while met := [other for other in parts if not part.isdisjoint(other)]:
            parts = [other for other in parts if other not in met]
            part = part.union(*met)
            if game == "box-limited":
                part = points_in(*box_of(part))
        parts.append(part)
    return parts[0] if len(parts) == 1 else None


@lru_cache(maxsize=1 << 12)
def reach_of(territory: frozenset[Point]) -> Edges:
    return frozenset(e for x, y in territory for _, e, _ in ways_from(edge_at(x, y, 0) >> 1)[1])


def radius_of(territory: frozenset[Point]) -> int:
    return max(map(abs, box_of(territory)))


def flow_exceeds(most: int, territory: frozenset[Point], hers: Edges, his: Edges) -> bool:
    levels = dict.fromkeys(reach_of(territory) - hers, 0) | dict.fromkeys(his, HIS)
    return Flow(defaultdict(lambda: HERS, levels), radius_of(territory)).exceeds(most, HERS)


def connected_turns(
    turn: Edges, near: frozenset[Point], barred: Edges, bank: int
) -> Iterator[Edges]:
    """Each way to add edges in reach to a turn, once."""
    yield turn
    for edge in reach_of(near) - barred if bank else ():
        barred |= {edge}
        yield from connected_turns(turn | {edge}, near.union(ends_of(edge)), barred, bank - 1)


def one_from_each(gaps: list[list[int]], others: list[int], bank: int) -> Iterator[Edges]:
    """The sets of at most `bank` edges that have at least one from each gap."""
    pool, most = (gaps[0], bank - len(gaps) + 1) if gaps else (others, bank)
    for count in range(bool(gaps), most + 1):
        for chosen in map(frozenset, combinations(pool, count)):
            if gaps:
                yield from (chosen | rest for rest in one_from_each(gaps[1:], others, bank - count))
            else:
                yield chosen


def boxed_turns(territory: frozenset[Point], claimed: Edges, bank: int) -> Iterator[Edges]:
    """Sets of edges that leave no gap in the new box. Every legal turn is among them."""
    west, east, south, north = box_of(territory)
    for a, b, c, d in combinations_with_replacement(range(bank + 1), 4):
        x0, x1, y0, y1 = west - a, east + b - a, south - (c - b), north + d - c
        columns = {x: [edge_at(x, y, 0) for y in range(y0, y1 + 1)] for x in range(x0, x1)}
        rows = {y: [edge_at(x, y, 1) for x in range(x0, x1 + 1)] for y in range(y0, y1)}
        gaps = [edges for x, edges in columns.items() if not west <= x < east]
        gaps += [edges for y, edges in rows.items() if not south <= y < north]
        old = [edges for edges in (*columns.values(), *rows.values()) if edges not in gaps]
        others = [edge for edges in old for edge in edges if edge not in claimed]
        yield from one_from_each([list(set(gap) - claimed) for gap in gaps], others, bank)


Image = tuple[Position, Edges, Edges]  # A line, and the images of its two lists.


def as_limited(body: Any, earlier: list[Position]) -> tuple[Image, frozenset[Point], list[Image]]:
    """A trap or a refuge, its territory, and its references."""
    as_object(body, ("game", "bias", "maker", "breaker", "bank", "rounds", "uses"))
    game, bias = as_choice(body["game"], *GAMES[1:]), as_bias(body["bias"])
    bank, rounds = as_number(body["bank"], 255), as_number(body["rounds"], 255)
    need(rounds, "`rounds` is 0")
    maker, breaker = as_claimed(body)
    if (territory := territory_of(game, maker)) is None:
        raise Rejected("Maker's graph is not legal")
    need(breaker <= reach_of(territory), "an edge of Breaker's is out of reach")
    images = []
    for reference in as_array(body["uses"]):
        other, symmetry = referred(earlier, reference)
        need((other.game, other.bias) == (game, bias), "a reference has another game or bias")
        images.append((other, image_of(other.maker, symmetry), image_of(other.breaker, symmetry)))
    stated = Position(game, bias, tuple(maker), tuple(breaker), bank, rounds)
    return (stated, maker, breaker), territory, images


def check_trap(body: Any, earlier: list[Position]) -> Position:
    (trap, maker, breaker), territory, images = as_limited(body, earlier)
    (m, b), bank = trap.bias, trap.left
    need(radius_of(territory) + bank <= RIM, "a turn could leave the board")
    answers = defaultdict(list)
    for other, hers, his in images:
        if other.rounds < trap.rounds and len(his - breaker) <= b:
            answers[territory_of(trap.game, hers)].append((hers, other.left))
    if trap.game == "limited":
        turns = connected_turns(frozenset(), territory, maker | breaker, bank)
    else:
        turns = boxed_turns(territory, maker | breaker, bank)
    for turn in turns:
        after, banked = maker | turn, bank - len(turn) + m
        if (
            (grown := territory_of(trap.game, after))
            and not any(after <= hers and left >= banked for hers, left in answers.get(grown, ()))
            and flow_exceeds(b, grown, after, breaker)
        ):
            raise Rejected(f"the turn {sorted(turn)} has no answer")
    return trap


def can_be_met(zones: list[int], edges: int) -> bool:
    """Whether so many edges can meet every zone."""
    if len(zones) <= edges:
        return all(zones)
    if edges <= 1:
        return bool(edges and reduce(and_, zones))
    untried = min(zones, key=size_of)
    while untried:
        bit = untried & -untried
        if can_be_met([zone for zone in zones if not zone & bit], edges - 1):
            return True
        untried, zones = untried ^ bit, [zone & ~bit for zone in zones]
    return False


def check_refuge(body: Any, earlier: list[Position]) -> Position:
    (refuge, maker, breaker), territory, images = as_limited(body, earlier)
    m, b = refuge.bias
    if not images:
        need(flow_exceeds(b * refuge.rounds, territory, maker, breaker), "the flow is too small")
        return refuge
    bits = {edge: 1 << i for i, edge in enumerate(reach_of(territory) - maker)}
    zones = set()
    for other, hers, his in images:
        need(maker <= hers and breaker <= his, "a reference lacks a claimed edge")
        need(len(hers) - len(maker) + other.left <= refuge.left + m, "a reference costs too much")
        need(other.rounds >= refuge.rounds - 1, "a reference has too few rounds")
        zones.add(sum(bit for edge, bit in bits.items() if edge not in his))
    need(not can_be_met(list(zones), b), "one turn of Breaker's meets every zone")
    return refuge


# ---- Claims about the percolation games.


class Bounds(NamedTuple):
    game: str
    bias: str
    boost: int
    lower: int
    upper: float


def check_bounds(body: Any, proved: dict[str, list[Any]]) -> Bounds:
    as_object(body, ("game", "bias", "boost", "lower"), "escape", "upper", "enclosure")
    game, (m, b) = as_choice(body["game"], *GAMES), as_bias(body["bias"])
    boost, lower = as_number(body["boost"], 255), as_number(body["lower"], MAX_ROUND)
    upper = as_number(body["upper"], MAX_ROUND) if "upper" in body else INF
    need(lower, "`lower` is 0")
    need(("escape" in body) == (lower > 1), "`escape` is missing, or out of place")
    need(("enclosure" in body) == ("upper" in body), "`enclosure` is missing, or out of place")
    limited = game != GAMES[0]
    if "escape" in body:
        start: Position = numbered(proved["refuge" if limited else "escape"], body["escape"])
        need((start.game, start.bias) == (game, (m, b)), "lower: the game or the bias differs")
        need(limited or not (start.maker or start.breaker), "lower: edges are claimed")
        need(len(start.maker) + start.left <= m + boost, "lower: Maker has too many edges")
        need(start.rounds >= lower - 1, "lower: there are too few rounds")
    if "enclosure" in body:
        win = numbered(proved["trap" if limited else "enclosure"], body["enclosure"])
        if limited:
            need((win.game, win.bias) == (game, (m, b)), "upper: the game or the bias differs")
            need(not (win.maker or win.breaker), "upper: edges are claimed")
        else:
            need(win.m >= m and win.b <= b, "upper: the bias does not fit")
            need(not win.held, "upper: edges are held")
        need(win.left >= m + boost, "upper: Maker has too few edges")
        need(win.rounds <= upper, "upper: there are too many rounds")
    return Bounds(game, f"{m}:{b}", boost, lower, upper)


# ---- Whole certificates, bundles, and the command line.

STEPS: dict[str, Callable[[Any, list[Any]], Any]] = {
    "lemma": check_lemma,
    "enclosure": check_enclosure,
    "escape": check_escape,
    "trap": check_trap,
    "refuge": check_refuge,
}
CLAIMS = ("claim", "percolation")
RULE_FIELDS = ("game", "count", "bias", "skip", "first")
ROW_FIELDS = ("graph", "order", "status", "winner", "value", "lower", "upper")


def check_certificate(path: Path) -> list[Claim | Bounds]:
    proved: dict[str, list[Any]] = {kind: [] for kind in STEPS}
    claims: list[Claim | Bounds] = []
    number, step, kind = 1, "", ""
    try:
        for line in lines_of(path):
            if number == 1:
                header = as_object(parse(line), ("format", "version"))
                need(header["format"] == "mbd-certificate", "not a certificate")
                need(as_number(header["version"], MAX_FILE) == 1, "the version is not 1")
            else:
                kind, body = as_tagged(parse(line))
                if as_choice(kind, *STEPS, *CLAIMS) in STEPS:
                    step = f", {kind} {len(proved[kind])}"
                    proved[kind].append(STEPS[kind](body, proved[kind]))
                else:
                    step = f", claim {len(claims)}"
                    if kind == "claim":
                        claims.append(check_claim(body, proved["lemma"]))
                    else:
                        claims.append(check_bounds(body, proved))
            number, step = number + 1, ""
        need(kind in CLAIMS, "the file does not end with a claim")
    except FAULTS as fault:
        raise Rejected(f"line {number}{step}: {explain(fault)}") from None
    return claims


def winner_of(counted: str, value: float) -> str:
    return STALLER if (value < INF) == (counted == STALLER) else DOMINATOR


def value_of(row: dict[str, Any]) -> float:
    """The value that a claim must have to prove the row."""
    if row["count"] == NOBODY:
        numbers = [row[key] for key in ("value", "lower", "upper")]
        need(numbers == [None] * 3, "the row has a value, but nothing is counted")
        return 0 if as_choice(row["winner"], DOMINATOR, STALLER) == DOMINATOR else INF
    value = as_bound(row["value"])
    need(as_bound(row["lower"]) == value == as_bound(row["upper"]), "a bound is not the value")
    need(row["winner"] == winner_of(row["count"], value), "the winner is wrong")
    return value


def check_percolation_row(row: dict[str, Any], proven: list[Bounds]) -> None:
    """The two bounds may come from different claims."""
    for key in (*Bounds._fields, "status", "value"):
        need(key in row, f"the field {key!r} is missing")
    rules = (row["game"], as_text(row["bias"]), as_number(row["boost"], 255))
    lower = as_number(row["lower"], MAX_ROUND)
    upper = INF if row["upper"] is None else as_number(row["upper"], MAX_ROUND)
    if as_choice(row["status"], "solved", "bounded") == "solved":
        need(lower == as_number(row["value"], MAX_ROUND) == upper, "a bound is not the value")
    else:
        need(row["value"] is None, "the row has a value, but is not solved")
    claims = [claim for claim in proven if claim[:3] == rules]
    need(
        any(c.lower >= lower for c in claims) and any(c.upper <= upper for c in claims),
        f"no certificate proves this row ({rules[0]} {rules[1][:80]}, from {lower} to {upper})",
    )


def check_row(row: Any, proven: set[tuple[object, ...]], bounds: list[Bounds]) -> None:
    need(isinstance(row, dict), "expected an object")
    if row.get("game") in GAMES:
        check_percolation_row(row, bounds)
        return
    for key in (*ROW_FIELDS, *MARKS, *RULE_FIELDS):
        need(key in row, f"the field {key!r} is missing")
    need(row["status"] == "solved", "the row is not solved")
    name, value = as_text(row["graph"]), value_of(row)
    marks = frozenset((kind, as_text(label)) for kind in MARKS for label in as_array(row[kind]))
    rules = (as_text(row[key]) for key in RULE_FIELDS)
    stated = (name, as_number(row["order"], MAX_VERTICES), marks, *rules, value)
    need(stated in proven, f"no certificate proves this row ({name[:80]}, value {value})")


def check_bundle(folder: Path) -> list[Claim | Bounds]:
    claims: list[Claim | Bounds] = []
    where, rows = "certificates", 0
    try:
        for path in sorted((folder / "certificates").glob("*.cert")):
            where = f"certificates/{path.name}"
            claims += check_certificate(path)
        proven: set[tuple[object, ...]] = {c[:-1] for c in claims if isinstance(c, Claim)}
        bounds = [claim for claim in claims if isinstance(claim, Bounds)]
        where = "rows.jsonl"
        with (folder / where).open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), b""), 1):
                where = f"rows.jsonl: line {number}"
                if line.strip():
                    check_row(parse(line), proven, bounds)
                    rows += 1
        need(rows, "the bundle has no rows")
    except FAULTS as fault:
        raise Rejected(f"{where}: {explain(fault)}") from None
    return claims


def printable(text: str) -> str:
    """Escapes what could forge a line of output, or fail to print."""
    return "".join(c if " " <= c <= "~" else ascii(c)[1:-1] for c in text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def print_claims(claims: list[Claim]) -> None:
    table = [["graph", "order", "first", "skip", "value", "game", "count", "bias", "before play"]]
    for claim in claims:
        groups = {kind: sorted(v for k, v in claim.marks if k == kind) for kind in MARKS}
        marks = "; ".join(f"{kind} {','.join(group)}" for kind, group in groups.items() if group)
        name = claim.name if claim.confirmed else f"{claim.name} (name not confirmed)"
        winner = winner_of(claim.counted, claim.value)
        value = f"{winner} wins" if claim.counted == NOBODY else claim.value
        rules = (claim.game, claim.counted, claim.bias)
        cells = (name, claim.order, claim.first, claim.skip, value, *rules, marks)
        table.append([printable(str(cell)) for cell in cells])
    print_table(table)


def print_bounds(claims: list[Bounds]) -> None:
    table = [["game", "bias", "boost", "value"]]
    for game, bias, boost, lower, upper in claims:
        interval = f"at least {lower}" if upper == INF else f"{lower} to {upper}"
        table.append([game, bias, str(boost), str(lower) if lower == upper else interval])
    print_table(table)


def print_table(table: list[list[str]]) -> None:
    widths = [min(60, max(map(len, column))) for column in zip(*table)]
    for line in table:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths)).rstrip())


def main(paths: list[str]) -> int:
    if paths in (["-h"], ["--help"]):
        print(__doc__, end="")
        return 0
    if not paths or any(not path or path.startswith("-") for path in paths):
        say("usage: python3 check.py PATH...")
        return 2
    proven: list[Claim] = []
    bounds: list[Bounds] = []
    status = 0
    for path in paths:
        try:
            found = (check_bundle if os.path.isdir(path) else check_certificate)(Path(path))
        except Rejected as fault:
            say(f"{path}: rejected: {fault}")
            status = 1
            continue
        say(f"{path}: accepted")
        claims = [claim for claim in found if isinstance(claim, Claim)]
        bounds += [claim for claim in found if isinstance(claim, Bounds)]
        for name in dict.fromkeys(claim.name for claim in claims if not claim.confirmed):
            say(f"{path}: the name {name} was not confirmed; only the stated graph is proved")
        proven += claims
    if proven:
        print_claims(list(dict.fromkeys(proven)))
    if bounds:
        print_bounds(list(dict.fromkeys(bounds)))
    return status


if __name__ == "__main__":
    # Ctrl-C and a closed pipe end the program quietly.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.exit(main(sys.argv[1:]))
