"""Reading the text files that users hand us, and writing files so that nothing is lost."""

import logging
import os
from codecs import BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pushfold.errors import InputError, quote

LARGEST_TEXT = 1 << 20  # bytes

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # we say ourselves what is not text


def read_text(path: Path, largest: int = LARGEST_TEXT) -> str:
    """A file of at most `largest` bytes, with its line ends made `\\n`."""
    try:
        with path.expanduser().open("rb") as file:
            content = file.read(largest + 1)
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {quote(path)}: {reason}. Check the path.") from None
    if len(content) > largest:
        raise InputError(f"{quote(path)} is over {largest >> 20} MB, the limit for such a file.")
    text = decode_text(content).rstrip("\0\x1a")  # some programs end a file with NUL or Ctrl-Z
    if "\0" in text:
        raise InputError(f"{quote(path)} is not plain text. Save it as text, in UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def suggesting_file(typed: object, folder: Path) -> Iterator[None]:
    """Text that is refused, but names a file, has lost its `@`."""
    try:
        yield
    except InputError:
        # Path.is_file would raise on a text too long to be a name.
        if isinstance(typed, str) and os.path.isfile(folder / typed):  # noqa: PTH113
            raise InputError(f"{quote(typed)} is a file. To read it, put @ before it.") from None
        raise


def decode_text(content: bytes) -> str:
    """Text saved as UTF-8, as UTF-16 with its byte-order mark, or as Windows-1252."""
    from bs4 import UnicodeDammit

    if content.startswith(BOM_UTF16_LE):  # some programs add a last newline of one byte
        content = content[: len(content) // 2 * 2]
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once all of it is written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.urandom(6).hex()}.partial")
    try:
        with partial.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        error.filename, error.filename2 = str(path), None
        raise
    finally:
        with suppress(OSError):
            partial.unlink()


def check_folder(path: Path) -> None:
    """Refuse, before any work, an output folder that a file is in the way of."""
    try:
        existing = next(p for p in (path, *path.absolute().parents) if p.exists())
    except (OSError, ValueError):
        raise InputError(f"{quote(path)} cannot be used as a folder. Choose another.") from None
    if not existing.is_dir():
        raise InputError(f"{quote(existing)} is a file. The output needs a folder: choose another.")
