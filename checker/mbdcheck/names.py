"""Is the graph in a claim the one that its name means?"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any, NamedTuple

from .families import FAMILIES, Family, Graph
from .graph6 import from_graph6
from .proofs import MAX_VERTICES
from .reading import Rejected, natural, need

MAX_DEPTH = 16
MAX_TERMS = 512
MAX_NAME = 1 << 16
LETTER_N = "n"  # In a theorem's name.
BY_NAME = {re.split("[:(]", family.usage)[0].lower(): family for family in FAMILIES}


class Named(NamedTuple):
    name: str  # In its normal spelling.
    family: str
    params: tuple[int, ...]
    graph: Graph


class Name:
    """Reads a name from left to right, as each family's usage directs."""

    number_pattern = "[0-9]"  # How a number begins.

    def __init__(self, text: str) -> None:
        need(len(text.encode()) <= MAX_NAME, "it is too long")
        self.rest, self.terms = text, 0

    def take(self, pattern: str) -> str:
        match = re.match(pattern, self.rest, re.ASCII | re.IGNORECASE)
        if match is None:
            raise Rejected("it is not written as its family is")
        self.rest = self.rest[match.end() :]
        return match[0]

    def whole(self) -> Named:
        named = self.term(0)
        need(not self.rest, "it is not written as its family is")
        return named

    # A theorem's name has more to it, and replaces the next three.

    def number(self, least: int) -> Any:
        number = natural(self.take("[0-9]+"))
        need(least <= number <= MAX_VERTICES, "a number is out of range")
        return number

    def part(self, depth: int, is_column: bool) -> Named:
        need(not is_column, "its column is not a file's")
        return self.term(depth)

    def build(self, family: Family, arguments: list[Any]) -> Any:
        return family.graph(arguments, MAX_VERTICES)

    def count_term(self, depth: int) -> None:
        self.terms += 1
        need(depth <= MAX_DEPTH and self.terms <= MAX_TERMS, "it has too many parts")

    def term(self, depth: int) -> Named:
        self.count_term(depth)
        word = self.take("[a-z0-9]*").lower()
        if word == "g6":
            text = self.take(":[^,)]*")
            return Named(word + text, word, (), from_graph6(text[1:]))
        need(word in BY_NAME, "its family is unknown")
        family = BY_NAME[word]
        usage = family.usage
        name, form = usage[: len(word)], usage[len(word) :]
        params: list[int] = []
        arguments: list[int | Graph] = []
        while form:
            sign, form = form[0], form[1:]
            if sign == "N":
                number = self.number(family.least)
                name, params = name + str(number), [*params, number]
                arguments.append(number)
            elif sign in "GF":
                part = self.part(depth + 1, sign == "F")
                name, params = name + part.name, [*params, *part.params]
                arguments.append(part.graph)
            else:
                self.take(re.escape(sign))
                name += sign
            if form.startswith("*"):
                more = re.match(f",({self.number_pattern})" if sign == "N" else ",", self.rest)
                form = f",{sign}{form}" if more else form[1:]
        if any(isinstance(part, Graph) and part.sets is not None for part in arguments):
            need(word in ("union", "copies"), "a hypergraph stands outside a union")
        return Named(name, usage[: len(word)], tuple(params), self.build(family, arguments))


def unspaced(name: str) -> str:
    return re.sub("[ \t\n\r\f]", "", name)


def mentions_file(name: str) -> bool:
    """Whether some part of it is a file's name."""
    for part, after in re.findall("([^(),]*)([(),]?)", name):
        is_path = re.search(r"[/\\]|\.[A-Za-z]", part) and not part.lower().startswith("g6:")
        is_word = ":" not in part and after != "(" and part.strip("0123456789.")
        if is_path or is_word:
            return True
    return False


@lru_cache(maxsize=16)
def build_named(name: str) -> Named | None:
    """The graph that a name means, or None if that depends on a file."""
    text = unspaced(name)
    try:
        return Name(text).whole()
    except Rejected as fault:
        if ":" not in text or mentions_file(text):  # Every name that is built has a colon.
            return None
        raise Rejected(f"the name {name[:80]!r} cannot be confirmed: {fault}") from None


def confirm(name: str, stated: Graph) -> Named | None:
    if named := build_named(name):
        need(stated.labels == named.graph.labels, f"the labels are not those of {name}")
        need(stated.edges == named.graph.edges, f"the edges are not those of {name}")
        need(stated.sets == named.graph.sets, f"the sets are not those of {name}")
        need(stated.marks >= named.graph.marks, f"the marks of {name} are missing")
    return named
