"""From a chart set to its results."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

from pushfold.pricing.ranking import read_caller
from pushfold.ranges.range import Range
from pushfold.spot.rounds import Round
from pushfold.study.sets.definition import ChartSet, RangeCharts
from pushfold.study.sets.fingerprint import solver_fingerprint
from pushfold.study.sets.results import NashSeries, SetResults, SetRound, StackTable
from pushfold.study.sets.rounds import in_set, solve_round
from pushfold.study.sets.series import SeriesPlan
from pushfold.study.sets.setting import Setting
from pushfold.study.sets.unfinished import done


def solve_set(
    chart_set: ChartSet, earlier: SetResults | None = None, unfinished: Path | None = None
) -> SetResults:
    """What this solver gave `earlier` is not solved again. `unfinished` is a folder for jobs."""
    if not earlier or earlier.solver != solver_fingerprint():
        earlier = SetResults("", (), (), ())
    rounds = _rounds(chart_set, earlier.rounds, unfinished)
    known = (*earlier.series, *earlier.spots)
    solved = {series.setting.question: series for series in known}
    missing = {s.question: s for s in chart_set.nash if s.question not in solved}
    fresh = _solved(list(missing.values()), chart_set.name, unfinished)
    solved.update(zip(missing, fresh, strict=True))
    everything = [replace(solved[setting.question], setting=setting) for setting in chart_set.nash]
    return SetResults(
        name=chart_set.name,
        tables=(*_pushes(chart_set.pushes), *_calls(chart_set.calls)),
        series=tuple(series for series in everything if not series.setting.stacks),
        bets=chart_set.bets,
        spots=tuple(series for series in everything if series.setting.stacks),
        source=chart_set.source,
        solver=solver_fingerprint(),
        rounds=rounds,
    )


def solve_series(setting: Setting) -> NashSeries:
    return _solved([setting], setting.label, None)[0]


def _rounds(
    chart_set: ChartSet, known: Iterable[SetRound], unfinished: Path | None
) -> tuple[SetRound, ...]:
    solved: dict[str, list[Round]] = {each.question: [each] for each in known}
    asked = [(each.digest, each) for each in chart_set.rounds]
    missing = {key: partial(solve_round, each) for key, each in asked if key not in solved}
    solved |= done(missing, f"Solving the rounds of {chart_set.name}", unfinished)
    return tuple(in_set(each, *solved[key]) for key, each in asked)


def _pushes(charts: RangeCharts) -> Iterator[StackTable]:
    overcall = _range(*charts.overcall) if charts.overcall else None
    for blinds, (name, written) in product(charts.blinds, charts.ranges.items()):
        caller = _range(*written)
        for seat in charts.seats:
            yield StackTable.of_pushes(name, caller, blinds, charts.players, seat, overcall)


def _calls(charts: RangeCharts) -> Iterator[StackTable]:
    for blinds, (name, written) in product(charts.blinds, charts.ranges.items()):
        if pusher := _range(*written):
            yield StackTable.of_calls(name, pusher, blinds)


def _range(text: str, ranking: str | None) -> Range | None:
    found = read_caller(text)
    return found and replace(found, ranking=ranking)


def _solved(settings: Sequence[Setting], name: str, unfinished: Path | None) -> list[NashSeries]:
    plans = [SeriesPlan(setting) for setting in settings]
    # The fullest tables first: they take longest, and need every table of counts.
    runs = sorted(
        (run for plan in plans for run in plan.every_run), key=lambda run: -run.spots[0].table.seats
    )
    solved = done({run: run for run in runs}, f"Solving {name}", unfinished)
    drafts = {plan: plan.draft(solved) for plan in plans}
    trials = {plan: plan.trials(draft) for plan, draft in drafts.items()}
    jobs = {id(trial): trial for own in trials.values() for trial in own}
    won = done(jobs, f"Testing the charts of {name}")
    return [plan.finished(drafts[plan], [won[id(each)] for each in trials[plan]]) for plan in plans]
