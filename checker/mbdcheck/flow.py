"""Flows, which show that Breaker cannot yet cut the origin off."""

from __future__ import annotations

from collections import defaultdict

from .lattice import HIS, ORIGIN, ways_from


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
