"""Reading: bytes to lines, lines to JSON, and JSON to values of the right type."""

from __future__ import annotations

import json
import math
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

INF = math.inf

MIB = 1 << 20
MAX_LINE = 40 * MIB
MAX_FILE = 64 << 30
MAX_RATIO = 200
READ_AHEAD = 1 << 15  # The packed bytes by which another checker may be ahead of this one.


class Rejected(Exception):
    """The input does not prove what it says."""


class Unable(Exception):
    """The input could not be judged."""


def need(condition: object, reason: str) -> None:
    if not condition:
        raise Rejected(reason)


def unpack(path: Path) -> Iterator[bytes]:
    """The contents of a gzip file, a piece at a time."""
    with path.open("rb") as file:
        packed, unpacked = 0, 0
        member = zlib.decompressobj(wbits=31)
        while data := file.read(4096):
            packed += len(data)
            while data:
                if member.eof:
                    member = zlib.decompressobj(wbits=31)
                piece = member.decompress(data)
                data = member.unused_data
                unpacked += len(piece)
                limit = min(MAX_FILE, MIB + MAX_RATIO * (packed + READ_AHEAD))
                need(unpacked <= limit, "the file unpacks to more than the limit")
                yield piece
        if not member.eof:
            raise EOFError("the file is cut short")


def lines_of(path: Path) -> Iterator[bytes]:
    if path.is_file():
        # Unpacking is far quicker than checking, so a file past the limit is found first.
        with suppress(zlib.error, EOFError):
            for _ in unpack(path):
                pass
    rest = bytearray()
    for piece in unpack(path):
        *lines, begun = piece.split(b"\n")
        if lines:
            lines[0], rest = bytes(rest) + lines[0], bytearray()
        rest += begun
        yield from lines
        need(len(rest) <= MAX_LINE, "the line is longer than 40 MiB")
    need(not rest, "the last line has no line feed")


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    need(len(result) == len(pairs), "a key is repeated")
    return result


@lru_cache(maxsize=4096)
def natural(digits: str) -> int:
    need(len(digits) <= 20 and digits[0] != "-", "a number is negative or too large")
    return int(digits)


def signed(digits: str) -> int:
    need(len(digits) <= 20 and digits != "-0", "a number is -0 or too large")
    return int(digits)


DECODER = json.JSONDecoder(object_pairs_hook=without_repeats, parse_int=natural)
SIGNED_DECODER = json.JSONDecoder(object_pairs_hook=without_repeats, parse_int=signed)


def parse(line: bytes, has_signs: bool = False) -> Any:
    need(len(line) <= MAX_LINE, "the line is longer than 40 MiB")
    return (SIGNED_DECODER if has_signs else DECODER).decode(line.decode("utf-8"))


# What reading can raise. Bad JSON and bad UTF-8 are both ValueErrors.
FAULTS = (Rejected, EOFError, ValueError, zlib.error, RecursionError)


def explain(fault: BaseException) -> str:
    if isinstance(fault, json.JSONDecodeError):
        return f"not JSON: {fault.msg} (column {fault.colno})"
    if isinstance(fault, UnicodeError):
        return "the text is not UTF-8"
    if isinstance(fault, zlib.error):
        return f"not gzip, or damaged ({fault})"
    if isinstance(fault, RecursionError):
        return "the line is nested too deeply"
    return str(fault)


def as_object(value: Any, required: Collection[str], *optional: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Rejected("expected an object")
    for key in value:
        if key not in required and key not in optional:
            raise Rejected(f"unknown key {key[:40]!r}")
    for key in required:
        if key not in value:
            raise Rejected(f"the key {key!r} is missing")
    return value


def as_tagged(value: Any) -> tuple[str, Any]:
    need(isinstance(value, dict) and len(value) == 1, "expected an object with one key")
    [(tag, body)] = value.items()
    return tag, body


def as_array(value: Any, length: int | None = None) -> list[Any]:
    if not isinstance(value, list):
        raise Rejected("expected an array")
    if length is not None and len(value) != length:
        raise Rejected(f"expected an array of {length} items")
    return value


def as_text(value: Any) -> str:
    if not isinstance(value, str):
        raise Rejected("expected a string")
    value.encode("utf-8")  # JSON can spell half of a surrogate pair, which is not text.
    return value


def as_choice(value: Any, *choices: str) -> str:
    if value not in choices:
        raise Rejected(f"expected one of {', '.join(choices)}")
    return str(value)


def as_number(value: Any, largest: int) -> int:
    if type(value) is not int or not 0 <= value <= largest:  # To isinstance, true is a number.
        raise Rejected(f"expected a whole number from 0 to {largest}")
    return value


def as_bias(value: Any) -> tuple[int, int]:
    first, second = (as_number(side, 255) for side in as_array(value, 2))
    need(first and second, "a side of the bias is 0")
    return first, second
