#!/usr/bin/env python3
"""Compare the rows of spiders with even legs with the conjecture in results/README.md.

usage: mbd sweep SPIDERS --count staller --first staller --format json | spider_conjecture.py
"""

import json
import sys
from itertools import count


def exhausts(legs: list[int], rounds: int) -> bool:
    left = [leg // 2 for leg in legs]
    for power in reversed(range(rounds)):
        left[left.index(max(left))] -= 2**power
    return max(left) <= 0


def conjectured(legs: list[int]) -> int:
    return 1 + next(rounds for rounds in count() if exhausts(legs, rounds))


def main() -> None:
    rows = [row for row in map(json.loads, sys.stdin) if row["status"] == "solved"]
    against = [row["graph"] for row in rows if row["value"] != conjectured(row["params"])]
    if against or not rows:
        sys.exit(f"{len(against)} of {len(rows)} spiders are against it: {' '.join(against)}")
    print(f"{len(rows)} spiders agree with the conjecture")


if __name__ == "__main__":
    main()
