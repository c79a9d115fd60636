"""Which folder a set is built in, and the refusal of one that holds another set's results."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pushfold.errors import InputError, quote
from pushfold.files import check_folder
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.study.sets.definition import ChartSet
from pushfold.study.sets.results import SetResults
from pushfold.study.sets.setting import Setting
from pushfold.study.sets.storage import RESULTS_FILE, read_results

_ELSEWHERE = "Move it, or choose another folder with --out."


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
    from pushfold.report.charts.chart import slug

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
        and {each.question for each in earlier.rounds} <= {each.digest for each in chart_set.rounds}
        and set(earlier.bets) <= set(chart_set.bets)
    )


def _covers(asked: Setting, held: Setting) -> bool:
    if not set(held.depths) <= set(asked.depths) or held.simple > asked.simple:
        return False
    if isinstance(asked.payoffs, IcmPayoffs) and isinstance(held.payoffs, IcmPayoffs):
        # Version 1 did not keep the prizes that are paid out already.
        held = replace(held, payoffs=replace(held.payoffs, paid_out=asked.payoffs.paid_out))
    return replace(held, depths=asked.depths, simple=asked.simple).question == asked.question
