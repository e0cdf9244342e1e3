#!/usr/bin/env python3
"""Check mbd's certificates, with Python 3.9 or later and nothing else.

usage: python3 check.py PATH...

A PATH is a certificate, or a bundle: a folder with rows.jsonl and certificates/*.cert.
Verdicts go to standard error, and the proven claims to standard output.
The exit status is 0 if all are accepted, 1 if any is rejected, and 2 on bad usage.
"""

# The format, and why each rule is sound, are in docs/certificates.md. This file follows that page
# and shares no code with mbd. Its parts are: reading, the game and its rules, lemmas and claims,
# named graphs, and bundles. A set of vertices is an int, with bit v standing for vertex v.

from __future__ import annotations

import json
import math
import os
import re
import signal
import sys
import zlib
from collections.abc import Collection, Iterator
from functools import lru_cache, reduce
from operator import or_
from pathlib import Path
from typing import Any, NamedTuple

DOMINATOR, STALLER, NOBODY = "dominator", "staller", "none"
MARKS = ("dominator", "staller", "dominated")
INF = math.inf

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
    his, hers = (as_number(side, 255) for side in as_array(body.get("bias", [1, 1]), 2))
    need(his and hers, "a side of the bias is 0")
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


# ---- Lemmas, claims and whole certificates.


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


def check_certificate(path: Path) -> list[Claim]:
    lemmas: list[Lemma] = []
    claims: list[Claim] = []
    number, step, kind = 1, "", ""
    try:
        for line in lines_of(path):
            if number == 1:
                header = as_object(parse(line), ("format", "version"))
                need(header["format"] == "mbd-certificate", "not a certificate")
                need(as_number(header["version"], MAX_FILE) == 1, "the version is not 1")
            else:
                kind, body = as_tagged(parse(line))
                if as_choice(kind, "lemma", "claim") == "lemma":
                    step = f", lemma {len(lemmas)}"
                    lemmas.append(check_lemma(body, lemmas))
                else:
                    step = f", claim {len(claims)}"
                    claims.append(check_claim(body, lemmas))
            number, step = number + 1, ""
        need(kind == "claim", "the file does not end with a claim")
    except FAULTS as fault:
        raise Rejected(f"line {number}{step}: {explain(fault)}") from None
    return claims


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


# ---- Bundles, and the command line.

RULE_FIELDS = ("game", "count", "bias", "skip", "first")
ROW_FIELDS = ("graph", "order", "status", "winner", "value", "lower", "upper")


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


def check_row(row: Any, proven: set[tuple[object, ...]]) -> None:
    need(isinstance(row, dict), "expected an object")
    for key in (*ROW_FIELDS, *MARKS, *RULE_FIELDS):
        need(key in row, f"the field {key!r} is missing")
    need(row["status"] == "solved", "the row is not solved")
    name, value = as_text(row["graph"]), value_of(row)
    marks = frozenset((kind, as_text(label)) for kind in MARKS for label in as_array(row[kind]))
    rules = (as_text(row[key]) for key in RULE_FIELDS)
    stated = (name, as_number(row["order"], MAX_VERTICES), marks, *rules, value)
    need(stated in proven, f"no certificate proves this row ({name[:80]}, value {value})")


def check_bundle(folder: Path) -> list[Claim]:
    claims: list[Claim] = []
    where, rows = "certificates", 0
    try:
        for path in sorted((folder / "certificates").glob("*.cert")):
            where = f"certificates/{path.name}"
            claims += check_certificate(path)
        proven: set[tuple[object, ...]] = {claim[:-1] for claim in claims}
        where = "rows.jsonl"
        with (folder / where).open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), b""), 1):
                where = f"rows.jsonl: line {number}"
                if line.strip():
                    check_row(parse(line), proven)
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


def print_table(claims: list[Claim]) -> None:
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
    status = 0
    for path in paths:
        try:
            claims = (check_bundle if os.path.isdir(path) else check_certificate)(Path(path))
        except Rejected as fault:
            say(f"{path}: rejected: {fault}")
            status = 1
            continue
        say(f"{path}: accepted")
        for name in dict.fromkeys(claim.name for claim in claims if not claim.confirmed):
            say(f"{path}: the name {name} was not confirmed; only the stated graph is proved")
        proven += claims
    if proven:
        print_table(list(dict.fromkeys(proven)))
    return status


if __name__ == "__main__":
    # Ctrl-C and a closed pipe end the program quietly.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    sys.exit(main(sys.argv[1:]))
