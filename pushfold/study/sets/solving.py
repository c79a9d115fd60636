"""From a chart set to its results."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

from pushfold.errors import InputError, warn
from pushfold.pricing.ranking import read_caller
from pushfold.ranges.range import Range
from pushfold.solving.cache import solver_fingerprint
from pushfold.solving.whole_round import solve_rounds, trusted
from pushfold.spot.solution import Solution
from pushfold.study.sets.definition import ChartSet, RangeCharts
from pushfold.study.sets.pool_tables import pool_calls, pool_pushes
from pushfold.study.sets.results import NashSeries, SetResults, SetRound
from pushfold.study.sets.series import solve_each
from pushfold.study.sets.setting import Setting
from pushfold.study.sets.sheets.sheet import Sheet
from pushfold.study.sets.sheets.solving import solve_sheets
from pushfold.study.sets.stack_table import StackTable


def break_even_part(chart_set: ChartSet) -> SetResults:
    """The tables alone, which take a moment."""
    tables = (*_pushes(chart_set.pushes), *_calls(chart_set.calls))
    return SetResults(chart_set.name, tables, (), (), source=chart_set.source)


def solve_set(
    chart_set: ChartSet, earlier: SetResults | None = None, first: SetResults | None = None
) -> SetResults:
    """What this solver gave `earlier` is not solved again, and nor is the `break_even_part`."""
    if not earlier or earlier.solver != solver_fingerprint():
        earlier = SetResults("", (), (), ())
    rounds = _rounds(chart_set, earlier.rounds)
    known = (*earlier.series, *earlier.spots)
    solved = {series.setting.question: series for series in known}
    missing = {s.question: s for s in chart_set.nash if s.question not in solved}
    fresh = solve_each(list(missing.values()), chart_set.name)
    solved.update(zip(missing, fresh, strict=True))
    everything = [replace(solved[setting.question], setting=setting) for setting in chart_set.nash]
    return SetResults(
        name=chart_set.name,
        tables=(first or break_even_part(chart_set)).tables,
        series=tuple(series for series in everything if not series.setting.stacks),
        bets=chart_set.bets,
        spots=tuple(series for series in everything if series.setting.stacks),
        source=chart_set.source,
        solver=solver_fingerprint(),
        rounds=rounds,
        sheets=_sheets(chart_set, earlier.sheets),
    )


def solve_series(setting: Setting) -> NashSeries:
    return solve_each([setting], setting.label)[0]


def _rounds(chart_set: ChartSet, known: Iterable[SetRound]) -> tuple[SetRound, ...]:
    solved: dict[str, Solution | InputError] = {each.question: each for each in known}
    missing = [each.setup for each in chart_set.rounds if each.setup.digest not in solved]
    solved |= solve_rounds(missing, f"Solving the rounds of {chart_set.name}")
    rounds = tuple(each.record(trusted(solved[each.setup.digest])) for each in chart_set.rounds)
    for each in rounds:
        if not each.converged:
            warn(f"{each.place.label}: the solve stopped short of its limits.")
    return rounds


def _sheets(chart_set: ChartSet, known: Iterable[Sheet]) -> tuple[Sheet, ...]:
    solved = {sheet.question: sheet for sheet in known}
    missing = {each.digest: each for each in chart_set.sheets if each.digest not in solved}
    solved.update(zip(missing, solve_sheets([*missing.values()], chart_set.name), strict=True))
    return tuple(each.record(solved[each.digest]) for each in chart_set.sheets)


def _pushes(charts: RangeCharts) -> Iterator[StackTable]:
    overcall = _range(*charts.overcall) if charts.overcall else None
    for blinds, (name, written) in product(charts.blinds, charts.ranges.items()):
        if pool := charts.pools.get(name):
            yield from pool_pushes(name, pool, blinds, charts.players, charts.seats)
            continue
        caller = _range(*written)
        for seat in charts.seats:
            yield StackTable.of_pushes(name, caller, blinds, charts.players, seat, overcall)


def _calls(charts: RangeCharts) -> Iterator[StackTable]:
    for blinds, (name, written) in product(charts.blinds, charts.ranges.items()):
        if pool := charts.pools.get(name):
            yield pool_calls(name, pool, blinds)
        elif pusher := _range(*written):
            yield StackTable.of_calls(name, pusher, blinds)


def _range(text: str, ranking: str | None) -> Range | None:
    found = read_caller(text)
    return found and replace(found, ranking=ranking)
