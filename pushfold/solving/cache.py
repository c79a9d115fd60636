"""The cache of solves, for commands, sets and reviews. It only ever saves time.

An entry is known by all that its solve depends on, the solving code included. One that is missing
or damaged is solved again.
"""

import hashlib
import pickle
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import diskcache

from pushfold.equity.cache import cache_folder
from pushfold.errors import warn
from pushfold.processes import do_all

Key = TypeVar("Key")
Found = TypeVar("Found")

SIZE_LIMIT = 1 << 30  # bytes. Past it, the entries that were used longest ago go.
_PACKAGE = Path(__file__).parents[1]
_SOLVING = (
    *("cards.py", "notes.py", "ranges", "equity", "spot", "pricing", "pool", "nash", "preflop"),
    *("future", "solving", "study/sets"),
)
_SOURCES = (".py", ".npz", ".txt")


@cache
def solver_fingerprint() -> str:
    """A hash of the code and the data that solves depend on."""
    digest = hashlib.sha256()
    for part in _SOLVING:
        for path in sorted([_PACKAGE / part, *(_PACKAGE / part).rglob("*")], key=Path.as_posix):
            if path.suffix in _SOURCES:
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def solve_once(key: object, job: Callable[[], Found]) -> Found:
    """The key's `repr` must give all that the job depends on."""
    if kept := list(_kept([key])):
        return cast(Found, kept[0][1])
    _keep(key, found := job())
    return found


def solve_all(
    jobs: Mapping[Key, Callable[[], Found]], description: str
) -> Iterator[tuple[Key, Found]]:
    """The same on every core or a cluster, in any order. Each is kept as soon as it is known."""
    missing = dict(jobs)
    for key, found in _kept(jobs):
        del missing[key]
        yield key, found
    for key, found in zip(missing, do_all(list(missing.values()), description), strict=True):
        _keep(key, found)
        yield key, found


def solves_folder() -> Path:
    return cache_folder() / "pushfold-solves"


def _name(key: object) -> str:
    whole = repr((solver_fingerprint(), key))
    return hashlib.sha256(whole.encode(errors="backslashreplace")).hexdigest()


def _opened() -> diskcache.Cache:
    folder = str(solves_folder())
    return diskcache.Cache(folder, size_limit=SIZE_LIMIT, eviction_policy="least-recently-used")


def _kept(keys: Iterable[Key]) -> Iterator[tuple[Key, Any]]:
    """Those that are there, with their entries."""
    # SQLite, zlib and pickle each have several errors for a flipped bit. Zlib's checksum comes
    # first, so nothing damaged is unpickled.
    with suppress(Exception), _opened() as solves:
        for key in keys:
            with suppress(Exception):
                yield key, pickle.loads(zlib.decompress(solves[_name(key)]))


def _keep(key: object, found: object) -> None:
    content = zlib.compress(pickle.dumps(found), 1)
    for _ in range(2):  # if it is the index that is damaged, the second try starts a new one
        with suppress(Exception), _opened() as solves:
            solves[_name(key)] = content
            return
        shutil.rmtree(solves_folder(), ignore_errors=True)
    warn(
        f"The solve could not be saved in {solves_folder()}, so the next run will solve again. "
        "If this goes on, set PUSHFOLD_CACHE_DIR to a folder that can be written."
    )
