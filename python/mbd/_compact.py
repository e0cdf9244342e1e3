"""Rows that share the fields in which they agree, since a census has millions."""

from __future__ import annotations

from collections.abc import Iterator, MutableMapping
from typing import TYPE_CHECKING, Any

from ._results import Row

if TYPE_CHECKING:
    # To a type checker, a dictionary derives from it already.
    class Methods: ...

else:
    Methods = MutableMapping

#: The user's objects may be equal and yet not the same, and a list may be changed.
NEVER_SHARED = ("key", "best_move")


class CompactRow(Methods, Row):
    """A row that holds only the fields in which it differs from a model, which it never changes.

    `MutableMapping` comes first, so that each method of a dictionary sees all the fields.
    """

    __slots__ = ("_model",)
    _model: dict[str, Any]

    def __init__(self, record: dict[str, Any], model: dict[str, Any]) -> None:
        self._model = model
        # Each record has its own copies of the fields' names, so the model's are used.
        for field, shared in model.items():
            if field in NEVER_SHARED or record[field] != shared:
                dict.__setitem__(self, field, record[field])

    def __getitem__(self, field: str) -> Any:
        if dict.__contains__(self, field):
            return dict.__getitem__(self, field)
        value = self._model[field]
        return value.copy() if isinstance(value, list) else value

    def __iter__(self) -> Iterator[str]:
        return iter(self._model)

    def __len__(self) -> int:
        return len(self._model)

    def __setitem__(self, field: str, value: Any) -> None:
        if field not in self._model:
            self._model = {**self._model, field: None}
        dict.__setitem__(self, field, value)

    def __delitem__(self, field: str) -> None:
        self._model = self._model.copy()
        del self._model[field]
        dict.pop(self, field, None)

    def copy(self) -> dict[str, Any]:
        return dict(self)

    def __reversed__(self) -> Iterator[str]:
        return reversed(self._model)

    def __ne__(self, other: object) -> bool:
        return self.copy() != other

    def __ior__(self, other: Any) -> Any:  # type: ignore[misc]
        self.update(other)
        return self

    def __repr__(self) -> str:
        return repr(self.copy())

    def __reduce__(self) -> tuple[Any, ...]:
        return Row, (self.copy(),)
