"""Tools that read annotations at run time, such as Sphinx, can read the package's."""

import inspect
import typing

import mbd
import pytest

FUNCTIONS = [name for name in mbd.__all__ if inspect.isfunction(getattr(mbd, name))]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_public_function_has_a_hint_for_each_parameter(name):
    function = getattr(mbd, name)
    hints = typing.get_type_hints(function)
    assert set(hints) == {"return", *inspect.signature(function).parameters}
