"""Theorems for every n, and checking certificates."""

from __future__ import annotations

from typing import Optional, Union

from . import _native
from ._jobs import finish
from ._options import First, Path, Progress, ProveOptions, path_of, request_of
from ._results import Row, Theorem
from ._strips import Strip
from ._unpack import Unpack


def prove(
    family: Union[str, Strip],
    first: First = "both",
    *,
    write_up: Optional[Path] = None,
    bundle: Optional[Path] = None,
    lean: Optional[Path] = None,
    **options: Unpack[ProveOptions],
) -> Theorem:
    """The values of a family of strips for every n, or as much of that as can be proved.

    `family` has ``n`` in place of one number, as in ``"ladder:n"``, or is a `Strip`.
    ``certificate=path`` keeps the checked proof, and `write_up` writes it for people to read, in a
    ``.tex`` or ``.md`` file. `bundle` is a folder for a referee, with both, the statement and a
    stand-alone checker. `lean` is a folder for a project in which ``lake build`` proves the
    statement. A hard family needs a ``time_limit``, and with ``store=folder`` the same call goes
    on from where the last one stopped.

    >>> prove("path:n", "dominator").proved
    True
    """
    question, resources, marks, progress = request_of("prove", first, dict(options))
    if not isinstance(family, (str, Strip)):
        raise ValueError(f'family must be a name such as "ladder:n", or a Strip, not {family!r}')
    given = family._column(marks.labels) if isinstance(family, Strip) else family
    paths = path_of("write_up", write_up), path_of("bundle", bundle), path_of("lean", lean)
    job = _native.prove(given, question, resources, *paths)
    statements, *pieces = finish(job, progress)
    theorem = Theorem(map(Row, pieces))
    theorem._statement = "\n".join(statements)
    return theorem


def check(path: Path, *, progress: Progress = None) -> list[Row]:
    """Checks a certificate or a bundle's folder without the solver, and returns what it proves.

    That is a row for each value, or for each piece of a theorem. Vertices are their labels. Where
    a row's name does not fix its graph, its ``graph6`` or ``sets``, with its ``labels``, is the
    graph that is proved.

    Raises `Rejected` if a step does not hold.
    """
    file = path_of("path", path)
    if file is None:
        raise ValueError("path must be a path, not None")
    return [Row(record) for record in finish(_native.check(file), progress)]
