"""The form of the domination game's lists and proofs, as in docs/certificates.md."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any, NamedTuple

from .reading import INF, MAX_FILE, Rejected, as_array, as_number, as_object, as_tagged, need

DOMINATOR, STALLER, NOBODY = "dominator", "staller", "none"
MAX_ZONES = 16
MAX_RULES = 1024
MAX_SETS = 65535
MAX_VERTICES = 256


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


def as_replies(value: Any, depth: int) -> Replies:
    need(depth <= MAX_ZONES, "replies: nested in another, or zones too deeply")
    as_object(value, ["moves"], "pass", "within")
    pairs = [as_array(pair, 2) for pair in as_array(value["moves"])]
    return Replies(
        [(as_list(vertices), as_proof(then, depth)) for vertices, then in pairs],
        as_proof(value["pass"], depth) if "pass" in value else None,
        mask(as_list(value["within"])) if "within" in value else None,
    )


def as_proof(value: Any, depth: int = 0) -> Proof:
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
        if name == "peel":
            proof.append((name, mask(as_list(body))))
            continue
        if name == "use":
            pairs = [as_array(pair, 2) for pair in as_array(body)]
            body = [(as_number(number, MAX_FILE), as_list(names)) for number, names in pairs]
        elif name in ("replies", "zones"):
            body = as_replies(body, depth + (1 if name == "zones" else MAX_ZONES))
        elif name == "pairing":
            body = as_list(body)
        elif name == "packing":
            body = [mask(as_list(vertices)) for vertices in as_array(body)]
        else:
            raise Rejected(f"unknown rule {name[:40]!r}")
        need(place == len(value), "a rule follows a closing rule")
        proof.append((name, body))
    return proof
