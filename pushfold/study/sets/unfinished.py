"""A build's finished jobs, kept in the cache until it ends, so that it goes on after Ctrl-C.

Its sets share them too: several ask for the same tables.
"""

import hashlib
import pickle
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from pushfold.equity.cache import cache_folder
from pushfold.files import replacing
from pushfold.processes import shared_map
from pushfold.progress import track
from pushfold.study.sets.fingerprint import solver_fingerprint

Key = TypeVar("Key")
Item = TypeVar("Item")


@contextmanager
def unfinished_build(out: Path) -> Iterator[Path]:
    """The folder for the jobs of a build in `out`. It is deleted if the build gets to its end."""
    folder = cache_folder() / "unfinished" / _hashed(out.resolve())
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


def done(
    jobs: Mapping[Key, Callable[[], Iterable[Item]]], description: str, folder: Path | None = None
) -> dict[Key, list[Item]]:
    """What each job yields. A key's `repr` must give all that its job depends on."""
    files = {key: folder / _hashed((solver_fingerprint(), key)) for key in jobs if folder}
    found = {key: items for key, file in files.items() if (items := kept(file)) is not None}
    if missing := [key for key in jobs if key not in found]:
        results = shared_map(lambda job: list(job()), [jobs[key] for key in missing])
        for key, result in zip(missing, track(results, description, len(missing)), strict=True):
            found[key] = result
            if folder:
                with suppress(OSError):
                    keep(result, files[key])
    return found


def kept(path: Path) -> Any:
    """None if it is missing or damaged. Nothing is unpickled before zlib has checked it."""
    with suppress(OSError, zlib.error):
        return pickle.loads(zlib.decompress(path.read_bytes()))
    return None


def keep(result: object, path: Path) -> None:
    with replacing(path) as file:
        file.write(zlib.compress(pickle.dumps(result), 1))


def _hashed(value: object) -> str:
    return hashlib.sha256(repr(value).encode(errors="backslashreplace")).hexdigest()[:32]
