"""Waiting for the solver's threads: progress, Ctrl-C, warnings, and the rows that come back."""

from __future__ import annotations

import json
import math
import shutil
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ._native import Job
from ._options import Progress

TICK_MS = 50
#: How long Ctrl-C waits for work that keeps no file. After that, it is left to end by itself.
GRACE_MS = 400
#: In seconds: the wait for the first line of progress, and between lines.
SHOW_AFTER, SHOW_EVERY = 1.0, 0.25
INFINITIES = {"inf": math.inf, "-inf": -math.inf}
#: The fields in which "inf" is a word.
TEXTS = ("graph", "name", "formula")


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


@contextmanager
def watching(job: Job, progress: Progress) -> Iterator[Display]:
    """Any exception, as from Ctrl-C, stops the job. One that holds files is then waited for until
    it has saved and released them, and what it says of them is passed on."""
    display = Display(progress)
    try:
        try:
            yield display
        finally:
            display.clear()
    except BaseException:
        job.stop()
        while not job.wait(GRACE_MS) and job.holds_files():
            pass
        if job.holds_files():
            try:
                records_of(job)
            except (ValueError, OSError, RuntimeError) as error:
                warnings.warn(str(error), RuntimeWarning, stacklevel=5)
        raise


def finish(job: Job, progress: Progress) -> Iterator[Any]:
    """Waits for the job, and returns its records."""
    with watching(job, progress) as display:
        while not job.wait(TICK_MS):
            display.update(job)
    return records_of(job)


def records_of(job: Job) -> Iterator[Any]:
    """Passes on the warnings and the error or the last records of a job that has ended."""
    return decoded(result_of(job))


def result_of(job: Job) -> bytes:
    """The same, with the records as lines."""
    for message in job.warnings():
        warnings.warn(message, RuntimeWarning, stacklevel=5)
    return job.take()


def decoded(lines: bytes) -> Iterator[Any]:
    return map(_DECODER.decode, map(bytes.decode, lines.splitlines()))


def _with_infinities(record: dict[str, Any]) -> dict[str, Any]:
    for field, value in record.items():
        if isinstance(value, str) and value in INFINITIES and field not in TEXTS:
            record[field] = INFINITIES[value]
    return record


_DECODER = json.JSONDecoder(object_hook=_with_infinities)
