"""The files behind the paths that a user names. A zip's members are read where they lie."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from pushfold.errors import InputError, quote
from pushfold.files import decode_text, matching
from pushfold.study.histories.hand import Unread, UnreadableError

LARGEST_INPUT = 500_000_000  # bytes, unpacked, over all the paths
EXAMPLE = Path(__file__).with_name("example.txt")
_PIECE, _START = 1 << 20, 1 << 13
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1f]")  # a tenth of random bytes
# What a damaged file or archive raises. RuntimeError is a password or an unknown zip feature.
DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


class Source(NamedTuple):
    name: str
    size: int  # bytes, unpacked
    open: Callable[[], IO[bytes]]

    def pieces(self) -> Iterator[str]:
        """The text, a megabyte at a time, with its line ends made `\\n`."""
        try:
            with self.open() as file:
                text = decode_text(file.read())
        except DAMAGE as error:
            raise UnreadableError(_reason(error)) from None
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        for start in range(0, len(text), _PIECE):
            piece = text[start : start + _PIECE]
            yield plain(newlines.decode(piece, final=start + _PIECE >= len(text)))


def plain(text: str) -> str:
    """With one kind of space, and one way to write an accent."""
    return unicodedata.normalize("NFC", text).replace("\u00a0", " ").replace("\u202f", " ")


def find_sources(paths: Iterable[str | os.PathLike[str]]) -> list[Source | Unread]:
    """In the order named, and by name within a folder or a zip. Only their starts are read yet."""
    found: list[Source | Unread] = []
    size = 0
    for path in paths:
        before = len(found)
        names = matching(path) if isinstance(path, str) else [path]
        for source in map(_if_text, chain.from_iterable(_under(_existing(n)) for n in names)):
            found.append(source)
            size += source.size if isinstance(source, Source) else 0
            if size > LARGEST_INPUT:
                raise InputError(
                    f"With {quote(source[0])} the hands come to over {LARGEST_INPUT // 10**6} MB "
                    "unpacked, which is the limit. Review fewer files at a time."
                )
        if len(found) == before:
            raise InputError(f"{quote(path)} holds no file. Name where the site saves your hands.")
    if not found:
        raise InputError("Name a file, a folder or a zip of hand histories.")
    return found


def _if_text(source: Source | Unread) -> Source | Unread:
    """By its start alone, so that a video is neither decoded nor counted against the limit."""
    if isinstance(source, Unread):
        return source
    try:
        with source.open() as file:
            start = decode_text(file.read(_START))
    except DAMAGE as error:
        return Unread(source.name, 1, _reason(error))
    start = start.strip("\0") or start  # a crash can leave a run of those
    if len(_CONTROL.findall(start)) > len(start) / 20:  # partypoker puts one between hands
        return Unread(source.name, 1, "not plain text: if it holds hands, save it again as UTF-8")
    return source


def _existing(name: str | os.PathLike[str]) -> Path:
    try:
        path = Path(name).expanduser()
        os.stat(name and path)  # noqa: PTH116 - an empty name is not the current folder
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        reason = getattr(error, "strerror", None) or "it is not a path"
        raise InputError(f"Cannot read {quote(name)}: {reason}. Check the path.") from None
    return path


def _under(path: Path, above: tuple[Path, ...] = ()) -> Iterator[Source | Unread]:
    try:
        if path.is_dir():
            if (real := path.resolve()) not in above:  # a link may lead back up
                for entry in sorted(path.iterdir()):
                    if not entry.name.startswith("."):
                        yield from _under(entry, (*above, real))
        elif not path.is_file():
            yield Unread(str(path), 1, "not a file or a folder")
        elif path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
            yield from _members(path)
        else:
            yield Source(str(path), path.stat().st_size, lambda: path.open("rb"))
    except DAMAGE as error:
        yield Unread(str(path), 1, _reason(error))


def _members(path: Path) -> Iterator[Source | Unread]:
    with zipfile.ZipFile(path) as archive:
        members = sorted(archive.infolist(), key=lambda member: member.filename)
    for member in members:
        name, inside = f"{path}/{member.filename}", PurePosixPath(member.filename)
        if member.is_dir() or inside.name.startswith("."):
            continue
        if inside.suffix.lower() == ".zip":
            yield Unread(name, 1, "a zip inside a zip: take it out first")
        elif member.flag_bits & 1:
            yield Unread(name, 1, "locked with a password: unpack it first")
        elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # Only these two are unpacked a piece at a time, whatever size the zip claims.
            yield Unread(name, 1, "packed by an unusual method: unpack it first")
        else:
            yield Source(name, member.file_size, partial(_open_member, path, member))


@lru_cache(1)
def open_archive(path: Path) -> zipfile.ZipFile:
    """Kept for its next member: listing a zip again for each would take quadratic time."""
    return zipfile.ZipFile(path)


def _open_member(path: Path, member: zipfile.ZipInfo) -> IO[bytes]:
    return open_archive(path).open(member)


def _reason(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"cannot be opened: {error.strerror}"
    return "a damaged zip: download it again"
