"""Escapes, which bound the percolation game from below."""

from __future__ import annotations

from collections import defaultdict
from typing import Any, NamedTuple

from .certificates import Proved
from .flow import Flow
from .lattice import GAMES, HERS, HIS, as_claimed, as_edge, extent, image_of, referred
from .reading import Rejected, as_array, as_bias, as_number, as_object, as_tagged, need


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


def join_steps(kind: str, body: Any, proved: Proved) -> None:
    """Lines of steps are the beginning of the next escape's proof."""
    if kind != "steps" and any(proved["steps"]):
        need(kind == "escape", "steps are not followed by an escape")
        as_object(body, ("proof",), "bias", "maker", "breaker", "left", "rounds")
        body["proof"] = [
            step for line in (*proved["steps"], as_array(body["proof"])) for step in line
        ]
    if kind != "steps":
        proved["steps"].clear()
