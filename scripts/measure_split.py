#!/usr/bin/env python3
"""Splits one position into units, runs them here, and compares that with a single run.

usage: measure_split.py MBD UNITS GRAPH [SOLVE_OPTIONS...]

The speed-ups are projections from the measured unit times: in each round the units go, longest
first, to the core that is free first, and planning runs alone. Queues and transfers count as free.
The last figure counts nodes instead, so it does not depend on the machine's load.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path


def run(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 3):
        sys.exit(done.stderr)
    return done.stdout


def totals(rows: str) -> tuple[int, float]:
    parsed = [json.loads(row) for row in rows.splitlines()]
    return sum(row["nodes"] for row in parsed), sum(row["seconds"] for row in parsed)


def makespan(times: list[float], cores: int) -> float:
    loads = [0.0] * cores
    for time in sorted(times, reverse=True):
        loads[loads.index(min(loads))] += time
    return max(loads)


def main() -> None:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    mbd, units, solve = sys.argv[1], sys.argv[2], ["solve", *sys.argv[3:], "--format", "json"]
    single_nodes, single_seconds = totals(run(mbd, *solve, "--threads", "1"))
    rounds: list[list[float]] = []
    node_rounds: list[list[int]] = []
    with tempfile.TemporaryDirectory() as folder:
        job, rows = Path(folder, "job"), ""
        run(mbd, "cluster", "plan", str(job), "--units", units, "--", *solve)
        while not rows:
            count = json.loads((job / "plan.json").read_text())["content"]["units"]
            run(mbd, "cluster", "work", str(job), f"0-{count - 1}", "--threads", "1")
            results = [json.loads(path.read_text()) for path in job.glob("results/*/result.json")]
            rounds.append([result["seconds"] for result in results])
            node_rounds.append([result["nodes"] for result in results])
            rows = run(mbd, "cluster", "collect", str(job), "--store", f"{folder}/store")
    nodes, seconds = totals(rows)
    planning = seconds - sum(map(sum, rounds))
    print(f"single run: {single_nodes} nodes, {single_seconds:.1f} s")
    ratio = nodes / single_nodes
    print(f"{len(rounds)} rounds: {nodes} nodes ({ratio:.2f} times), {seconds:.1f} s")
    print(f"seeding and planning: {planning:.1f} s")
    for cores in (64, 1024):
        spread = sum(makespan(times, cores) for times in rounds)
        speedup = single_seconds / (planning + spread)
        print(f"projected on {cores} cores: {speedup:.1f} times as fast")
    serial = nodes - sum(sum(counts) - max(counts) for counts in node_rounds)
    print(f"by the nodes of each round's longest unit: {single_nodes / serial:.1f} times as fast")


if __name__ == "__main__":
    main()
