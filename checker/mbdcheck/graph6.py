"""nauty's graph6 and sparse6."""

from __future__ import annotations

import re
from collections.abc import Collection

from .families import Graph, on_numbers
from .proofs import MAX_VERTICES
from .reading import Rejected, need


def from_graph6(text: str) -> Graph:
    text = re.sub("^\ufeff?(>>(graph6|sparse6)<<)*", "", text)
    match = re.fullmatch("(:?)(?:~~([?-~]{6})|~([?-}][?-~]{2})|([?-}]))([?-~]*)", text)
    if match is None:
        raise Rejected("its string is not graph6 or sparse6")
    size, bits = (
        "".join(format(ord(c) - 63, "06b") for c in part)
        for part in (match[2] or match[3] or match[4], match[5])
    )
    n = int(size, 2)
    need(n <= MAX_VERTICES, "it has more than 256 vertices")
    if not match[1]:
        pairs = [(a, b) for b in range(n) for a in range(b)]
        fits = 0 <= len(bits) - len(pairs) < 6 and "1" not in bits[len(pairs) :]
        need(fits, "its string is not graph6 or sparse6")
        return on_numbers(n, (pair for pair, bit in zip(pairs, bits) if bit == "1"))
    k, v, edges = max(n - 1, 0).bit_length(), 0, []
    for i in range(0, len(bits) - k, k + 1):
        v, x = v + int(bits[i]), int("0" + bits[i + 1 : i + 1 + k], 2)
        if x > v:
            v = x
        elif v < n:
            need(x < v, "it has a loop")
            edges.append((x, v))
    return on_numbers(n, edges)


def to_graph6(n: int, edges: Collection[frozenset[int]]) -> str:
    bits = format(n, "06b") if n < 63 else "111111" + format(n, "018b")
    bits += "".join("01"[frozenset((a, b)) in edges] for b in range(n) for a in range(b))
    return "".join(chr(63 + int(bits[i : i + 6].ljust(6, "0"), 2)) for i in range(0, len(bits), 6))
