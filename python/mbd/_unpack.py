"""`Unpack`, which `typing.get_type_hints` has to find, with no need of `typing_extensions`."""

import sys
from typing import TYPE_CHECKING, Any

if sys.version_info >= (3, 11):
    from typing import Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack
else:

    class Unpack:
        """Before Python 3.11, a keyword's type is `Any` at run time."""

        def __class_getitem__(cls, options: type) -> object:
            return Any


__all__ = ["Unpack"]
