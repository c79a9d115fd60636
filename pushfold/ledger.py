"""A folder's list of the files that we wrote, so that no other is ever replaced.

Each line is a SHA-256 and a name. A new file is listed before it takes its place, and the old line
stays until then, so a run that is killed leaves every file accounted for. The list is read afresh
under a lock for each change, since another run may be writing to the same folder.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from filelock import SoftFileLock, Timeout

from pushfold.errors import InputError, WorkError, quote
from pushfold.files import replacing

LEDGER_FILE = ".pushfold-files"
_PATIENCE = 120  # seconds for another run to finish a file

Contents = Iterable[tuple[Path, bytes]]


class Ledger:
    """A context manager, which saves the list on leaving."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / LEDGER_FILE
        # This kind leaves no file behind, and works on a shared drive.
        self._lock = SoftFileLock(folder / f"{LEDGER_FILE}.lock", timeout=_PATIENCE)
        self._joined: dict[str, str] = {}  # files that are ours, though they were not listed
        self._changed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.save()

    @contextmanager
    def locked(self) -> Iterator[None]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with self._lock:
                yield
        except Timeout as error:
            raise WorkError(
                f"Another run holds {quote(error.lock_file)}. If none is running, delete that file."
            ) from None

    def claim(self, paths: Iterable[Path], ours: Callable[[], Contents] = tuple) -> None:
        """Refuse if any of these is in the way: neither listed, nor byte for byte one of `ours`."""
        found = {path: _digest_of(path) for path in paths if path.exists()}
        listed = self._listed()
        theirs = {path: each for path, each in found.items() if each not in listed[path.name]}
        for path, content in ours() if theirs else ():
            if theirs.get(path) == _digest(content):
                self._joined[path.name], self._changed = theirs.pop(path), True
        if theirs:
            first, *more = theirs
            raise _in_the_way(first, more, is_listed=bool(listed[first.name]))

    def write(self, path: Path, content: bytes) -> None:
        digest = _digest(content)
        with self.locked():
            # Again, since a long build leaves time to edit a file.
            self.claim([path], lambda: [(path, content)])
            if _digest_of(path) == digest:
                return
            with replacing(path) as file:
                file.write(content)
                with self._path.open("a", encoding="ascii", newline="\n") as listed:
                    listed.write(f"{digest}  {path.name}\n")
                self._changed = True

    def save(self) -> None:
        """With the files that have joined, and without the lines that have been outdated."""
        if not self._changed:
            return
        with self.locked():
            lines = []
            for name, digests in sorted(self._listed().items()):
                path = self._path.with_name(name)
                now = {_digest_of(path)} if len(digests) > 1 else digests
                kept = sorted(now & digests or digests) if path.exists() else []
                lines += [f"{digest}  {name}\n" for digest in kept]
            if lines:
                with replacing(self._path) as file:
                    file.write("".join(lines).encode("ascii", "replace"))
            else:
                self._path.unlink(missing_ok=True)
        self._changed = False

    def _listed(self) -> dict[str, set[str]]:
        digests = defaultdict(set, {name: {digest} for name, digest in self._joined.items()})
        text = self._path.read_text("ascii", "replace") if self._path.is_file() else ""
        for digest, _, name in (line.partition("  ") for line in text.splitlines()):
            if digest and name and name == Path(name).name:
                digests[name].add(digest)
        return digests


def _in_the_way(first: Path, more: list[Path], is_listed: bool) -> InputError:
    why, them = "was not made by pushfold, or " * (not is_listed), "them" if more else "it"
    others = f" So would {len(more):,} more, such as {quote(more[0].name)}." if more else ""
    earlier = f" If an earlier pushfold made {them}, delete {them}, and keep any results.npz."
    return InputError(
        f"{quote(first.name)} in {quote(first.parent)} {why}has been changed, and would be "
        f"replaced.{others} Move or delete {them}, or choose another folder with --out."
        + earlier
        * (not is_listed)
    )


def _digest_of(path: Path) -> str:
    return _digest(path.read_bytes()) if path.is_file() else ""


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
