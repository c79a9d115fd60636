"""A folder's list of the files that we wrote, so that no other is ever replaced.

Each line is a SHA-256 and a name. A new file is listed before it takes its place, and the old line
stays until then, so a run that is killed leaves every file accounted for.
"""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Self

from pushfold.errors import InputError, quote
from pushfold.files import replacing

LEDGER_FILE = ".pushfold-files"


class Ledger:
    """A context manager, which tidies the list on leaving."""

    def __init__(self, folder: Path) -> None:
        self._path, self._changed = folder / LEDGER_FILE, False
        self._digests: dict[str, set[str]] = {}
        listed = self._path.read_text("ascii", "replace") if self._path.is_file() else ""
        for line in listed.splitlines():
            digest, _, name = line.partition("  ")
            self._digests.setdefault(name, set()).add(digest)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.save()

    def claim(self, paths: Iterable[Path], is_ours: Callable[[Path], bool] | None = None) -> None:
        """Refuse if any of these is in the way. One that is not listed joins if it `is_ours`."""
        theirs = []
        for path in filter(Path.exists, paths):
            digest = _digest(path.read_bytes()) if path.is_file() else ""
            if digest and path.name not in self._digests and is_ours and is_ours(path):
                self._digests[path.name], self._changed = {digest}, True
            if digest not in self._digests.get(path.name, ()):
                theirs.append(path)
        if theirs:
            first, *more = theirs
            why = "was not made by pushfold, or " * (first.name not in self._digests)
            others = f" So would {len(more):,} more, such as {quote(more[0].name)}." if more else ""
            raise InputError(
                f"{quote(first.name)} in {quote(first.parent)} {why}has been changed, and would be "
                f"replaced.{others} Move or delete {'them' if more else 'it'}, or choose another "
                "folder with --out."
            )

    def write(self, path: Path, content: bytes) -> None:
        self.claim([path])  # again, since a long build leaves time to edit a file
        digest = _digest(content)
        if path.exists() and self._digests[path.name] == {digest}:
            return
        with replacing(path) as file:
            file.write(content)
            with self._path.open("a", encoding="ascii", newline="\n") as listed:
                listed.write(f"{digest}  {path.name}\n")
            self._changed = True
        self._digests[path.name] = {digest}

    def save(self) -> None:
        if self._changed and not self._digests:
            self._path.unlink()
        elif self._changed:
            names = sorted(self._digests)
            lines = (f"{each}  {name}\n" for name in names for each in sorted(self._digests[name]))
            with replacing(self._path) as file:
                file.write("".join(lines).encode("ascii", "replace"))
        self._changed = False


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
