"""Reading the text files that users hand us, and writing files so that nothing is lost."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from pushfold.errors import InputError, quote

LARGEST_TEXT = 1 << 20  # bytes


def read_text(path: Path) -> str:
    """A file saved as UTF-8, UTF-16 or Windows-1252, with its line ends made `\\n`."""
    try:
        with path.expanduser().open("rb") as file:
            content = file.read(LARGEST_TEXT + 1)
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {quote(path)}: {reason}. Check the path.") from None
    if len(content) > LARGEST_TEXT:
        raise InputError(f"{quote(path)} is over 1 MB, the limit for a range or chart-set file.")
    for encoding in _encodings(content):
        with suppress(UnicodeDecodeError):
            text = content.decode(encoding)
            if "\0" not in text:
                return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{quote(path)} is not plain text. Save it as text, in UTF-8.")


def _encodings(content: bytes) -> tuple[str, ...]:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if b"\0" in content:  # UTF-16 with no mark: the zero half of Latin letters gives the order
        return ("utf-16-be" if content[::2].count(0) > content[1::2].count(0) else "utf-16-le",)
    return ("utf-8-sig", "cp1252")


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
