"""Version 2's families: a name with n, its files, and its graph, columns and rows at each n."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from .families import Family, Graph
from .names import LETTER_N, Name, Named, mentions_file, unspaced
from .proofs import MAX_VERTICES
from .reading import Rejected, as_array, as_object, as_text, need
from .strips import MAX_LABEL

DIGITS = "0123456789"

Place = tuple[str, int, str]  # What a label has before its column's number, that, and the rest.


class NamedStrip(NamedTuple):
    reach: int
    # From n and the most vertices allowed: the graph, and the place of each vertex.
    at: Callable[[int, int], tuple[Graph, list[Place]]]


def label_of(place: Place) -> str:
    return "{}{}{}".format(*place)


def strip_of_number(family: Family, name: str, arguments: list[Any]) -> NamedStrip:
    """A family that has n among its arguments."""
    slot = arguments.index(LETTER_N)
    if name in ("petersen", "circulant") and slot == 0:
        reach = max(arguments[1:])
    elif name in ("X", "Y", "Z", "W", "R"):
        reach = 2
    else:
        simple = ("path", "cycle", "prism", "mobius", "ladder", "grid", "torus", "strip", "ring")
        need(name in simple, "it is not a strip's")
        reach = 1
    comes_first = name in ("prism", "grid", "torus") and slot == 0

    def place_of(label: str) -> Place:
        if comes_first:
            number, dot, rest = label.partition(".")
            return "", int(number), dot + rest
        row = label.rstrip(DIGITS)
        return row, int(label[len(row) :]), ""

    def at(n: int, most: int) -> tuple[Graph, list[Place]]:
        need(n >= family.least, "n is too small for its family")
        graph = family.graph([*arguments[:slot], n, *arguments[slot + 1 :]], most)
        return graph, list(map(place_of, graph.labels))

    return NamedStrip(reach, at)


def strip_of_strip(family: Family, name: str, first: Any, second: Any) -> NamedStrip:
    """A family of two arguments, of which one is a strip."""
    inner: NamedStrip = first if isinstance(first, NamedStrip) else second
    if name == "power":
        frames = [("", "")]
    elif name == "corona" and inner is first:
        frames = [("1.", ""), *(("2.", "." + b) for b in second.labels)]
    elif name in ("product", "strong") and inner is first:
        frames = [("", "." + b) for b in second.labels]
    else:
        need(name in ("product", "strong"), "it is not a strip's")
        frames = [(a + ".", "") for a in first.labels]

    def at(n: int, most: int) -> tuple[Graph, list[Place]]:
        graph, places = inner.at(n, most)
        graph = family.graph([graph, second] if inner is first else [first, graph], most)
        return graph, [(x + a, column, b + y) for x, y in frames for a, column, b in places]

    return NamedStrip(inner.reach * (first if name == "power" else 1), at)


def as_file(body: Any) -> Named:
    as_object(body, ("name", "labels", "edges"), "links")
    name, labels = as_text(body["name"]), list(map(as_text, as_array(body["labels"])))
    is_one_part = not re.search("[(),]", name)
    need(is_one_part and mentions_file(unspaced(name)), "a file's name is not spelt as one")
    need(0 < len(set(labels)) == len(labels) <= MAX_VERTICES, "a file needs 1 to 256 labels")
    need(all(len(label.encode()) <= MAX_LABEL for label in labels), "a file's label is too long")

    def as_pair(value: Any) -> tuple[str, str]:
        need(re.fullmatch("[0-9a-f]{4}", as_text(value)), "an edge or a link is not two vertices")
        a, b = bytes.fromhex(value)
        need(max(a, b) < len(labels), "a file's vertex has no label")
        return labels[a], labels[b]

    edges = frozenset(frozenset(as_pair(edge)) for edge in as_array(body["edges"]))
    need(all(len(edge) == 2 for edge in edges), "a file's edge is a loop")
    links = frozenset(map(as_pair, as_array(body.get("links", []))))
    return Named(name, "file", (), Graph(frozenset(labels), edges, frozenset(), links))


class StripName(Name):
    """Reads a name in which n may stand for a number, and a file's name for a graph."""

    def __init__(self, text: str, files: list[Named]) -> None:
        super().__init__(unspaced(text))
        self.files = {unspaced(file.name): file for file in files}
        need(len(self.files) == len(files), "a file is stated twice")
        self.unnamed, self.has_n = set(self.files), False

    def number(self, least: int) -> Any:
        if not self.rest.startswith(LETTER_N):
            return super().number(least)
        need(not self.has_n, "it has n twice")
        self.has_n = True
        return self.take(LETTER_N)

    def part(self, depth: int, is_column: bool) -> Named:
        text = re.split("[,)]", self.rest, maxsplit=1)[0]
        if text not in self.files:
            return super().part(depth, is_column)
        self.count_term(depth)
        self.rest = self.rest[len(text) :]
        self.unnamed.discard(text)
        need(is_column or not self.files[text].graph.links, "a file with links is no column there")
        return self.files[text]

    def build(self, family: Family, arguments: list[Any]) -> Any:
        name = re.split("[:(]", family.usage)[0]
        if LETTER_N in arguments:
            return strip_of_number(family, name, arguments)
        if any(isinstance(argument, NamedStrip) for argument in arguments):
            need(len(arguments) == 2, "it is not a strip's")
            return strip_of_strip(family, name, *arguments)
        return super().build(family, arguments)


def build_strip(name: str, files: list[Named]) -> tuple[str, NamedStrip]:
    """Returns the name in its normal spelling too."""
    try:
        reader = StripName(name, files)
        named = reader.whole()
        strip: Any = named.graph
        need(reader.has_n, "it has no n")
        need(not reader.unnamed, "a file that is stated is not in it")
    except Rejected as fault:
        raise Rejected(f"the name {name[:80]!r} cannot be confirmed: {fault}") from None
    return named.name, strip
