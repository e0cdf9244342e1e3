"""The solver knows a vertex by a label: a short line of text that no other vertex has."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from itertools import count

MAX_LENGTH = 100


def labelled(vertices: Iterable[Hashable], fixed: dict[Hashable, str]) -> list[str]:
    """A label for each of these distinct vertices. Those in `fixed` keep theirs."""
    labels, taken = [], set(fixed.values())
    for vertex in vertices:
        label = fixed.get(vertex)
        if label is None:
            label = str(vertex)
            if label in taken or not _is_fit(label):
                label = next(text for text in _others(vertex) if text not in taken)
            taken.add(label)
        labels.append(label)
    return labels


def _is_fit(label: str) -> bool:
    return len(label) <= MAX_LENGTH and label.isprintable() and label.strip() != ""


def _others(vertex: Hashable) -> Iterator[str]:
    """A string's repr tells it from the number that reads the same, and spells its line breaks."""
    if isinstance(vertex, str) and _is_fit(repr(vertex)):
        yield repr(vertex)
    stem = "".join(filter(str.isprintable, str(vertex)[: MAX_LENGTH - 10]))
    yield from (f"{stem}#{number}" for number in count(2))
