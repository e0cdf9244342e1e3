"""Waiting for the solver's threads: progress, Ctrl-C, warnings, and the rows that come back."""

from __future__ import annotations

import io
import json
import math
import shutil
import sys
import time
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from ._native import Job
from ._options import Progress

TICK_MS = 50
#: How long Ctrl-C waits for work that keeps no file. After that, it is left to end by itself.
GRACE_MS = 400
#: In seconds: the wait for the first line of progress, and between lines.
SHOW_AFTER, SHOW_EVERY = 1.0, 0.25
INFINITIES = {"inf": math.inf, "-inf": -math.inf}


class Display:
    """Passes progress to the user's function, or keeps one line of standard error up to date."""

    def __init__(self, progress: Progress) -> None:
        if progress is None:
            is_terminal = sys.stderr is not None and sys.stderr.isatty()
            progress = is_terminal or "ipykernel" in sys.modules
        self.progress = progress
        self.due = time.monotonic() + (SHOW_EVERY if callable(progress) else SHOW_AFTER)
        self.width = 0

    def update(self, job: Job) -> None:
        if not self.progress or time.monotonic() < self.due or not (line := job.progress()):
            return
        self.due = time.monotonic() + SHOW_EVERY
        if callable(self.progress):
            self.progress(line)
        else:
            line = line[: shutil.get_terminal_size((120, 24)).columns - 1]
            print("\r" + line.ljust(self.width), end="", file=sys.stderr, flush=True)
            self.width = len(line)

    def clear(self) -> None:
        if self.width:
            print("\r" + " " * self.width, end="\r", file=sys.stderr, flush=True)
            self.width = 0


def finish(job: Job, progress: Progress, chores: Iterable[object] = ()) -> Iterator[Any]:
    """Does the `chores`, waits for the job, and returns its records.

    Any exception, as from Ctrl-C, stops the job. One that holds files is then waited for until it
    has saved and released them.
    """
    display = Display(progress)
    try:
        for _ in chores:
            if job.wait(0):
                break
            display.update(job)
        while not job.wait(TICK_MS):
            display.update(job)
    except BaseException:
        job.stop()
        while not job.wait(GRACE_MS) and job.holds_files():
            pass
        raise
    finally:
        display.clear()
    for message in job.warnings():
        warnings.warn(message, RuntimeWarning, stacklevel=3)
    return map(_DECODER.decode, map(bytes.decode, io.BytesIO(job.take())))


def _with_infinities(record: dict[str, Any]) -> dict[str, Any]:
    for field, value in record.items():
        if isinstance(value, str) and value in INFINITIES and field not in ("graph", "name"):
            record[field] = INFINITIES[value]
    return record


_DECODER = json.JSONDecoder(object_hook=_with_infinities)
