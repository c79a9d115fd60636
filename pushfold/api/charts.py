"""Whole sets of charts."""

import os
from pathlib import Path

from pushfold.api.result import Folder
from pushfold.errors import InputError, quote


def make_charts(
    *sets: Folder,
    out: Folder = "charts",
    paper: str | None = None,
    short: bool = False,
    full: bool = False,
    cluster: str | None = None,
) -> list[Path]:
    """Build chart sets in `out`, with the viewer, and return the files written.

    A set is a bundled name, "all" or a TOML file. With none, it is "heads-up". `paper` is "a4" or
    "letter", and overrides the set's own. A book is `short`, at most 24 pages, unless it is
    `full`, which adds the reference pages. What an earlier run solved is not solved again.
    `cluster` is the address of a Dask scheduler to solve on.
    """
    from pushfold.api.building import write_sets
    from pushfold.processes import on_cluster
    from pushfold.study.sets.fingerprint import package_fingerprint
    from pushfold.study.sets.loading import load_sets

    if not isinstance(out, str | os.PathLike):
        raise InputError(f"The folder {quote(out)} must be text or a path.")
    if short and full:
        raise InputError("A book is short or full, and not both. Leave out --short or --full.")
    loaded = load_sets([str(name) for name in sets])
    with on_cluster(cluster, package_fingerprint):
        return write_sets(loaded, Path(out).expanduser(), paper, full if short or full else None)
