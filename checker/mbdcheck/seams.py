"""An open case is its strip for every n, if the two agree at a clear seam."""

from __future__ import annotations

from .cases import Opening, Setting
from .families import Graph
from .proofs import MAX_VERTICES
from .reading import need
from .rules import each_contains_one
from .runs import Cells, Motif
from .strips import Strip


def from_column_0(cells: Cells) -> Cells:
    shift = min((x for x, _ in cells), default=0)
    return frozenset((x - shift, y) for x, y in cells)


class StripSetting(Setting):
    def __init__(self, motif: Motif, total: bool, built: int, strip: Strip) -> None:
        super().__init__(motif, total, built)
        self.strip = strip

    def graph_at(self, n: int) -> Graph:
        need(n >= self.strip.least, "its n is before the theorem's first")
        need(self.strip.order(n) <= MAX_VERTICES, "its graph has more than 256 vertices")
        return self.strip.at(n)

    def confirm(self, opening: Opening) -> None:
        n, _, labels, sets, fixed, track = opening
        grid, w, d = self.strip.grid(n), self.motif.rows, self.strip.reach
        places = {a: (x, y) for x, column in enumerate(grid) for y, a in enumerate(column)}
        need(all(labels[v] in places for v in track), "the track has a fixed vertex")
        cells = [places[labels[v]] for v in track]
        left, length, rows = cells[0][0], len(track) // w, [y for _, y in cells[:w]]
        is_laid = cells == [(left + x, y) for x in range(length) for y in rows]
        need(is_laid and w == len(self.strip.rows), "the track is not the strip's columns and rows")
        seams = self.clear_seams(left, left + length, len(grid))
        need(seams, "the track has no clear seam")
        if 0 in fixed:
            return

        self.confirm_motif(rows)
        is_true = each_contains_one(set(self.motif.uncrossed(track)), set(sets.values()))
        need(is_true, "a carried set contains no set of the graph")

        def is_complete(seam: int) -> bool:
            inner = {a for column in grid[seam - d : seam + d] for a in column}
            outer = {s for a, s in sets.items() if a not in inner}
            return each_contains_one(outer, fixed | self.motif.uncrossed(track, seam - left))

        need(any(map(is_complete, seams)), "a set of the graph is lost when the track is stretched")

    def clear_seams(self, first: int, stop: int, columns: int) -> range:
        """Those of a track on these columns of the graph, each by the graph's column after it."""
        d = self.strip.reach
        margin = max(2 * d, self.motif.span)
        least, most = first + margin, stop - margin
        points = [(point, d) for edge in self.strip.edges for point in edge]
        points += [(point, d if kind == "dominated" else 2 * d) for kind, point in self.strip.marks]
        for (kind, x, _), between in points:
            if kind == "left":
                least = max(least, x + 1 + between)
            elif kind == "right":
                most = min(most, columns - 1 - x - between)
        return range(least, most + 1)

    def confirm_motif(self, rows: list[int]) -> None:
        """That it is what the strip repeats, if its rows are these of the strip."""
        ours = {frozenset((x, rows[y]) for x, y in cells) for cells in self.motif.sets}
        generic = set(map(from_column_0, self.strip.generic_sets(self.total)))
        need(ours <= generic, "a set of the motif is no generic set of the strip")
        for cells in generic - ours:
            shifts = {x for x, _ in cells}
            shifted = ({(x - shift, y) for x, y in cells} for shift in shifts)
            is_implied = any(small <= large for large in shifted for small in ours)
            need(is_implied, "a generic set of the strip contains no set of the motif")
