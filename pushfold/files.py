"""Reading the text files that users hand us, and writing files so that nothing is lost."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pushfold.errors import InputError, quote

LARGEST_TEXT = 1 << 20  # bytes


def read_text(path: Path, largest: int = LARGEST_TEXT) -> str:
    """A file of at most `largest` bytes, decoded by `decode_text`."""
    try:
        with path.expanduser().open("rb") as file:
            content = file.read(largest + 1)
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {quote(path)}: {reason}. Check the path.") from None
    if len(content) > largest:
        raise InputError(f"{quote(path)} is over {largest >> 20} MB, the limit for such a file.")
    return decode_text(content, path)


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


def decode_text(content: bytes, name: object) -> str:
    """Text saved as UTF-8, UTF-16 or Windows-1252, with its line ends made `\\n`."""
    encoding = text_encoding(content, whole=True)
    with suppress(UnicodeDecodeError):
        # Some programs end a file with a stray byte or a NUL, and DOS ended it with Ctrl-Z.
        even = content[: len(content) & ~1] if encoding == "utf-16" else content
        text = even.decode(encoding).rstrip("\0\x1a")
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{quote(name)} is not plain text. Save it as text, in UTF-8.")


def text_encoding(start: bytes, whole: bool = False) -> str:
    """The codec for a file that begins so. Unless `whole`, the bytes may stop in a character."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    head = start[:64].removesuffix(b"\0")
    if head.count(0) > len(head) // 8:  # with no mark, the zero half of a letter gives the order
        return "utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start, final=whole)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig"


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
