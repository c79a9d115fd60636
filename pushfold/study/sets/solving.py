"""From a chart set to its results."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, product
from typing import TypeVar

from pushfold.pricing.ranking import read_caller
from pushfold.processes import shared_map
from pushfold.progress import track
from pushfold.ranges.range import Range
from pushfold.spot.rounds import Round
from pushfold.study.sets.definition import ChartSet, RangeCharts
from pushfold.study.sets.fingerprint import solver_fingerprint
from pushfold.study.sets.results import NashSeries, SetResults, SetRound, StackTable
from pushfold.study.sets.rounds import in_set, solve_round
from pushfold.study.sets.series import SeriesPlan
from pushfold.study.sets.setting import Setting

Item = TypeVar("Item")


def solve_set(
    chart_set: ChartSet, known: Iterable[NashSeries] = (), known_rounds: Iterable[SetRound] = ()
) -> SetResults:
    """What is known is not solved again."""
    solved = {series.setting.question: series for series in known}
    missing = {s.question: s for s in chart_set.nash if s.question not in solved}
    fresh = _solved(list(missing.values()), chart_set.name)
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
        rounds=_rounds(chart_set, known_rounds),
    )


def solve_series(setting: Setting) -> NashSeries:
    return _solved([setting], setting.label)[0]


def _rounds(chart_set: ChartSet, known: Iterable[SetRound]) -> tuple[SetRound, ...]:
    solved: dict[str, Round] = {each.question: each for each in known}
    asked = [(each.question.digest(each.spot), each) for each in chart_set.rounds]
    if missing := {key: partial(solve_round, each) for key, each in asked if key not in solved}:
        done = _done(list(missing.values()), f"Solving the rounds of {chart_set.name}")
        solved.update(zip(missing, chain(*done), strict=True))
    return tuple(in_set(each, solved[key]) for key, each in asked)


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


def _solved(settings: Sequence[Setting], name: str) -> list[NashSeries]:
    if not settings:
        return []

    plans = [SeriesPlan(setting) for setting in settings]
    # The fullest tables first: they take longest, and need every table of counts.
    runs = sorted(
        dict.fromkeys(run for plan in plans for run in plan.runs),
        key=lambda run: -run.spots[0].table.seats,
    )
    solved = dict(zip(runs, _done(runs, f"Solving {name}"), strict=True))
    drafts = {plan: plan.draft(solved) for plan in plans}
    trials = {plan: plan.trials(draft) for plan, draft in drafts.items()}
    jobs = [trial for own in trials.values() for trial in own]
    outcomes = iter(_done(jobs, f"Testing the charts of {name}") if jobs else [])
    return [plan.finished(drafts[plan], [next(outcomes) for _ in trials[plan]]) for plan in plans]


def _done(jobs: Sequence[Callable[[], Iterable[Item]]], description: str) -> list[list[Item]]:
    return list(track(shared_map(lambda job: list(job()), jobs), description, len(jobs)))
