"""Hashes of the code, which tell a later run whether an earlier one's work still holds."""

import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[2]
_SOLVING = (
    "cards.py",
    "ranges",
    "equity",
    "spot",
    "pricing",
    "nash",
    "preflop",
    "future",
    "study/sets",
)
_SOURCES = (".py", ".js", ".css", ".html", ".npz", ".txt")


def solver_fingerprint() -> str:
    """Of all that a solved series depends on."""
    return _hash(_SOLVING)


def package_fingerprint() -> str:
    return _hash((".",))


@cache
def _hash(parts: tuple[str, ...]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        for path in sorted([_PACKAGE / part, *(_PACKAGE / part).rglob("*")], key=Path.as_posix):
            if path.suffix in _SOURCES:
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]
