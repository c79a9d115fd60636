"""Reading the text files that users hand us, and writing files so that nothing is lost."""

import codecs
import glob
import os
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, BinaryIO

from pushfold.errors import InputError, quote

LARGEST_TEXT = 1 << 20  # bytes
_may_name = ContextVar("may_name", default=True)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("windows-1252", "replace"), error.end


# As the codec's `errors`, this spares the rest of a file that has one damaged byte.
codecs.register_error("windows-1252", _as_windows_1252)


@contextmanager
def naming_no_files() -> Iterator[None]:
    """For text from a request. Within it, no option may name a file, or learn that one exists."""
    token = _may_name.set(False)
    try:
        yield
    finally:
        _may_name.reset(token)


def named_file(name: str, folder: Path) -> Path:
    """Where a user's text becomes a path. A relative one starts from `folder`."""
    if not _may_name.get():
        raise InputError(f"{quote(name)} names a file, which the app never reads. Paste its text.")
    return Path(os.path.expanduser(name)) if name.startswith("~") else folder / name  # noqa: PTH111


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
        if isinstance(typed, str) and _may_name.get() and os.path.isfile(folder / typed):  # noqa: PTH113
            raise InputError(f"{quote(typed)} is a file. To read it, put @ before it.") from None
        raise


def decode_text(content: bytes) -> str:
    """Text saved as UTF-8, as UTF-16 with its byte-order mark, or as Windows-1252."""
    from bs4.dammit import EncodingDetector

    content, marked = EncodingDetector.strip_byte_order_mark(content)
    return content.decode(marked or "utf-8", errors="windows-1252")


def matching(name: str) -> list[str]:
    """The files that a pattern such as `*.txt` names, since Windows leaves that to the program."""
    if os.path.lexists(name) or not set(name) & set("*?"):
        return [name]
    pattern = os.path.expanduser(name).replace("[", "[[]")  # noqa: PTH111 - brackets are only text
    return sorted(glob.glob(pattern)) or [name]  # noqa: PTH207 - Path.glob takes no whole path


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


def toml_of(content: str) -> dict[str, Any]:
    try:
        return tomllib.loads(content)
    except (ValueError, RecursionError) as error:
        hint = ""
        if set(content) & set("\u201c\u201d\u2018\u2019\u00a0"):
            hint = ' Use straight quotes (") and plain spaces.'
        elif "\\" in content:
            hint = " If there is a Windows path, put it in single quotes."
        raise InputError(f"This is not valid TOML: {error}.{hint}") from None
