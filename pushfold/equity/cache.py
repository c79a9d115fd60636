"""The table cache. It only ever saves time: whatever is wrong with it, the answer is right.

A file is a header (name, version, length, CRC-32) and then an array's bytes.
"""

import mmap
import os
import struct
import zlib
from collections.abc import Callable
from contextlib import suppress
from math import prod
from pathlib import Path

import numpy as np

from pushfold.cards import Integers
from pushfold.errors import warn
from pushfold.files import replacing

_VERSION = 2  # raise it when a table's content or layout changes
_HEADER = struct.Struct("<8sIQI")
_COUNT = np.dtype("<u4")


def cache_folder() -> Path:
    if chosen := os.environ.get("PUSHFOLD_CACHE_DIR"):
        return Path(chosen).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("pushfold", appauthor=False)


def cached(name: str, shape: tuple[int, ...], count: Callable[[], Integers]) -> Integers:
    """The table `name` from the cache, or else from `count`, and then stored."""
    path = cache_folder() / f"{name}-v{_VERSION}.counts"
    if (stored := _mapped(path, shape)) is not None:
        return stored
    table = np.ascontiguousarray(count(), _COUNT)
    try:
        with replacing(path) as output:
            output.write(_header(table))
            output.write(table.data)
    except OSError as error:
        warn(
            f"The counts could not be saved in {path.parent} ({error.strerror}), so the next run "
            "will count again. Set PUSHFOLD_CACHE_DIR to a folder that can be written."
        )
    table.flags.writeable = False  # as a mapped one is, so that kernels are compiled once
    return table


def _mapped(path: Path, shape: tuple[int, ...]) -> Integers | None:
    """Mapped, not read: that saves a copy, and processes share it."""
    with suppress(OSError, ValueError), path.open("rb") as file:
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        table = np.frombuffer(content, _COUNT, prod(shape), _HEADER.size)
        if content[: _HEADER.size] == _header(table):
            return table.reshape(shape)
    return None


def _header(table: Integers) -> bytes:
    return _HEADER.pack(b"pushfold", _VERSION, table.nbytes, zlib.crc32(table.data))
