"""Whole sets of charts: check each one's folder, solve, store, draw, and then write the viewer."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pushfold.api.result import Folder
from pushfold.errors import InputError, quote
from pushfold.files import check_folder
from pushfold.paper import paper_size
from pushfold.processes import on_cluster, one_pool
from pushfold.progress import announce
from pushfold.report.charts.chart import slug
from pushfold.report.output import claim_set, write_first, write_set
from pushfold.solving.cache import solver_fingerprint
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.study.sets.definition import ChartSet
from pushfold.study.sets.loading import load_sets
from pushfold.study.sets.planned_results import outline
from pushfold.study.sets.results import SetResults
from pushfold.study.sets.setting import Setting
from pushfold.study.sets.solving import break_even_part, solve_set
from pushfold.study.sets.storage import RESULTS_FILE, as_stored, read_results, write_results
from pushfold.viewer.page import claim_viewer, write_viewer

_ELSEWHERE = "Move it, or choose another folder with --out."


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

    if not isinstance(out, str | os.PathLike):
        raise InputError(f"The folder {quote(out)} must be text or a path.")
    if short and full:
        raise InputError("A book is short or full, and not both. Leave out --short or --full.")
    loaded = load_sets([str(name) for name in sets])
    with on_cluster(cluster, solver_fingerprint):
        return write_sets(loaded, Path(out).expanduser(), paper, full if short or full else None)


def write_sets(
    sets: Sequence[ChartSet], out: Path, paper: str | None, full: bool | None = None
) -> list[Path]:
    """`paper` and `full` override each set's own."""
    sizes = [paper_size(paper or chart_set.paper) for chart_set in sets]
    check_folder(out)
    folders: list[Path] = []
    for chart_set in sets:
        folders.append(folder_for(chart_set, out, taken=folders))
    books = [
        (chart_set.formats, size, folder, chart_set.full if full is None else full)
        for chart_set, size, folder in zip(sets, sizes, folders, strict=True)
    ]
    ledgers = [
        claim_set(outline(chart_set), earlier_results(folder), *book)
        for chart_set, folder, book in zip(sets, folders, books, strict=True)
    ]
    for ledger in (*ledgers, claim_viewer(out)):  # only now that nothing is refused
        ledger.save()
    files: list[Path] = []
    try:
        with one_pool():
            for chart_set, folder, book in zip(sets, folders, books, strict=True):
                first = break_even_part(chart_set)
                early = _write_break_even_charts(chart_set, first, folder)
                solved = solve_set(chart_set, earlier_results(folder), first)
                solved = replace(solved, origin=origin(chart_set, out))
                results = write_results(solved, folder / RESULTS_FILE)
                files += [folder / RESULTS_FILE, *write_set(results, *book, early)]
    except KeyboardInterrupt:
        if files:
            write_viewer(out)
        raise
    return [*files, write_viewer(out)]


def _write_break_even_charts(chart_set: ChartSet, first: SetResults, folder: Path) -> list[Path]:
    """At once, if there is solving to wait for."""
    if not first.tables or not (chart_set.nash or chart_set.rounds or chart_set.sheets):
        return []
    if files := write_first(as_stored(first), outline(chart_set), chart_set.formats, folder):
        announce(f"The break-even charts are ready in {quote(folder)}. The rest will follow.")
    return files


def origin(chart_set: ChartSet, out: Path) -> str:
    """Tells a set's file from others of its name. It holds no path, and both may move together."""
    if not chart_set.path:
        return ""
    place = chart_set.path
    with suppress(ValueError):  # on another drive
        place = Path(os.path.relpath(place, out.resolve()))
    return hashlib.sha256(os.fsencode(place.as_posix())).hexdigest()[:16]


def earlier_results(folder: Path) -> SetResults | None:
    path = folder / RESULTS_FILE
    try:
        return read_results(path) if path.exists() else None
    except InputError as error:
        raise InputError(f"{error} Building the set would replace it. {_ELSEWHERE}") from None


def folder_for(chart_set: ChartSet, out: Path, taken: Sequence[Path]) -> Path:
    """The set's plain name, unless a set with a like name has taken it."""

    name = chart_set.name
    for folder in (out / slug(name), out / slug(name, unique=True)):
        if folder in taken:
            continue
        check_folder(folder)
        earlier = earlier_results(folder)
        if earlier is None:
            return folder
        if earlier.name == name:
            is_own = (earlier.source, earlier.origin) == (chart_set.source, origin(chart_set, out))
            if is_own or _keeps_all(chart_set, earlier):
                return folder
            source = quote(earlier.source) if earlier.source else "an earlier pushfold"
            raise InputError(
                f"{quote(folder / RESULTS_FILE)} holds other charts named {quote(name)}, made "
                f"{'from' if earlier.source else 'by'} {source}. Give this set another name, or "
                "choose another folder with --out. To replace them, delete their folder."
            )
        if slug(earlier.name) != folder.name:
            break
    owner = quote(earlier.name) if earlier else "of a like name"
    raise InputError(
        f"{quote(folder / RESULTS_FILE)} belongs to the set {owner}, and {quote(name)} would "
        f"replace it. {_ELSEWHERE}"
    )


def _keeps_all(chart_set: ChartSet, earlier: SetResults) -> bool:
    """Whether the set asks for every chart that the results hold."""
    ranges = {"push": chart_set.pushes, "call": chart_set.calls}
    held = (series.setting for series in (*earlier.series, *earlier.spots))
    return (
        all(any(_covers(asked, setting) for asked in chart_set.nash) for setting in held)
        and all(ranges[table.action].asks_for(table) for table in earlier.tables)
        and {each.question for each in earlier.rounds}
        <= {each.setup.digest for each in chart_set.rounds}
        and {each.question for each in earlier.sheets} <= {each.digest for each in chart_set.sheets}
        and set(earlier.bets) <= set(chart_set.bets)
    )


def _covers(asked: Setting, held: Setting) -> bool:
    if not set(held.depths) <= set(asked.depths) or held.simple > asked.simple:
        return False
    if isinstance(asked.payoffs, IcmPayoffs) and isinstance(held.payoffs, IcmPayoffs):
        # Version 1 did not keep the prizes that are paid out already.
        held = replace(held, payoffs=replace(held.payoffs, paid_out=asked.payoffs.paid_out))
    return replace(held, depths=asked.depths, simple=asked.simple).question == asked.question
