"""The motif, and the tracks that carry it, as in docs/theorem-certificates.md."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

from .bitsets import union
from .proofs import DOMINATOR, MAX_VERTICES, NOBODY, STALLER, as_list, mask
from .reading import Rejected, as_array, as_choice, as_number, as_object, need

MAX_TRACKS = 8
MAX_PERIOD = 256
MAX_THEOREM_SETS = 256  # In a motif, and fixed in a shape.

Tracks = tuple[bytes, ...]  # Each column by column.
Cells = frozenset[tuple[int, int]]  # Each a column and a row.


def as_period(value: Any) -> int:
    need(as_number(value, MAX_PERIOD), "a period or a step is 0")
    return int(value)


class Motif:
    """The same tracks turn up in many proofs, so what is found about them is remembered."""

    def __init__(self, body: Any) -> None:
        as_object(body, ("count", "rows", "span", "sets"))
        self.counted = as_choice(body["count"], DOMINATOR, STALLER, NOBODY)
        self.rows = w = as_number(body["rows"], 255)
        self.span = s = as_number(body["span"], 255)
        need(0 < 2 * s * w <= MAX_VERTICES, "two ports must have from 1 to 256 vertices")
        lists = [as_list(cells) for cells in as_array(body["sets"])]
        need(0 < len(lists) <= min(MAX_THEOREM_SETS, 4 * w), "the motif has no set, or too many")
        need(all(cells and min(cells) < w for cells in lists), "a set has no cell in column 0")
        need(all(max(cells) // w <= s for cells in lists), "a set has a cell past the span")
        self.sets = {frozenset(divmod(cell, w) for cell in cells) for cells in lists}
        self.lists = [(max(cells) // w, cells) for cells in lists]
        remembered = lru_cache(maxsize=1 << 14)
        self.uncrossed = remembered(self.find_uncrossed)
        self.cut = remembered(self.make_cut)
        self.seam_on = remembered(self.find_seam)

    def carried(self, track: Sequence[int]) -> list[tuple[int, int, int]]:
        """The sets that a track carries, each after its first column and its last."""
        w, bits = self.rows, [1 << v for v in track]
        return [
            (x, x + width, sum([bits[x * w + cell] for cell in cells]))
            for width, cells in self.lists
            for x in range(len(track) // w - width)
        ]

    def find_uncrossed(self, track: bytes, *seams: int) -> frozenset[int]:
        """The carried sets that cross none of these seams."""
        sets = self.carried(track)
        for seam in seams:
            sets = [placed for placed in sets if not placed[0] < seam <= placed[1]]
        return frozenset([placed[2] for placed in sets])

    def make_cut(self, track: bytes, first: int, last: int) -> tuple[frozenset[int], Tracks]:
        """Keeps so many of its first and last columns. Returns the sets set free, and the ends."""
        w = self.rows
        ends = tuple(end for end in (track[: first * w], track[len(track) - last * w :]) if end)
        return self.uncrossed(track).difference(*map(self.uncrossed, ends)), ends

    def stretched(self, track: bytes, columns: int, size: int) -> tuple[bytes, int]:
        """The longer track, and the new size."""
        port, larger = self.span * self.rows, size + columns * self.rows
        need(larger <= MAX_VERTICES, "stretching gives a size above 256")
        return track[:port] + bytes(range(size, larger)) + track[port:], larger

    def find_seam(self, collar: bytes, track: bytes) -> int:
        """The seam of a track that has this collar, up to a symmetry of the motif, or else 0."""
        if not set(collar) <= set(track):
            return 0
        w, s = self.rows, self.span
        cells = [divmod(track.index(v), w) for v in collar]
        start, way, rows = cells[0][0], cells[w][0] - cells[0][0], [y for _, y in cells[:w]]
        if abs(way) != 1 or cells != [(start + way * x, y) for x in range(2 * s) for y in rows]:
            return 0

        def image(of: Cells) -> Cells:
            shift = min(way * x for x, _ in of)
            return frozenset((way * x - shift, rows[y]) for x, y in of)

        return min(cells)[0] + s if set(map(image, self.sets)) == self.sets else 0

    def check_tracks(self, fixed: Collection[int], tracks: Tracks) -> None:
        """That they make a position with runs."""
        need(len(tracks) <= MAX_TRACKS, "there are more than 8 tracks")
        need(len(set().union(*tracks)) == sum(map(len, tracks)), "a vertex is in two tracks")
        port = self.span * self.rows
        for track in tracks:
            if len(track) % self.rows or len(track) < 2 * port:
                raise Rejected("a track is not whole columns, enough for two ports")
            need(not union(fixed) & mask(track[port:-port]), "a fixed set meets a track's middle")
