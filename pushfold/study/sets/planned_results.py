"""A set's results before anything is solved: every record, with zeros for its numbers.

The names of the set's files follow from it, so that they can be checked before any work.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any, Literal

import numpy as np

from pushfold.spot.solution import Engine, Solution
from pushfold.study.sets.definition import ChartSet, RangeCharts, RoundSetting
from pushfold.study.sets.results import NashSeries, SetResults, SetRound, SimpleChart
from pushfold.study.sets.series import SeriesPlan
from pushfold.study.sets.setting import Setting
from pushfold.study.sets.sheets.sheet import Sheet
from pushfold.study.sets.stack_table import StackTable


def outline(chart_set: ChartSet) -> SetResults:
    tables = (*_tables("push", chart_set.pushes), *_tables("call", chart_set.calls))
    everything = list(map(_unsolved, chart_set.nash))
    return SetResults(
        chart_set.name,
        tables,
        tuple(series for series in everything if not series.setting.stacks),
        chart_set.bets,
        tuple(series for series in everything if series.setting.stacks),
        rounds=tuple(map(_unsolved_round, chart_set.rounds)),
        sheets=tuple(Sheet(each.setting, "", (), (), each.by_opener) for each in chart_set.sheets),
    )


def _tables(action: Literal["push", "call"], charts: RangeCharts) -> Iterator[StackTable]:
    zeros = np.zeros(169)
    for blinds, name, seat in product(charts.blinds, charts.ranges, charts.seats):
        about = (action, name, *charts.ranges[name], blinds)
        table = StackTable(*about, zeros, zeros, zeros, zeros, charts.players, seat)
        yield replace(table, pool=charts.pools.get(name))


def _unsolved(setting: Setting) -> NashSeries:
    decisions = tuple(SeriesPlan(setting).decisions)
    shape = len(setting.depths), len(decisions)
    by_hand, zeros = np.broadcast_to(0.0, (*shape, 169)), np.broadcast_to(0.0, shape)
    locked = np.array([setting.opponents.fixes(decision) for decision in decisions])
    charted = ~locked & [len(decision.faces) < 2 for decision in decisions]
    adjusting = zeros if setting.opponents else np.zeros((0, 0))
    return NashSeries(
        setting=setting,
        decisions=decisions,
        decided=np.ones(shape, bool),
        locked=locked,
        reach=zeros,
        frequencies=by_hand,
        gains=by_hand,
        big_blind_worth=np.ones(shape),
        evs=np.zeros((shape[0], setting.players)),
        exploitability=zeros[:, 0],
        real_game_error=zeros[:, 0],
        printed=np.broadcast_to(False, (*shape, 169)),
        printed_loss=np.zeros((0, 0)),
        adjusting_wins=adjusting,
        adjusting_risks=adjusting,
        pool_frequencies=by_hand if setting.opponents.pool else None,
        simple=SimpleChart(charted, np.zeros((shape[1], 169), int), zeros, zeros[:, 0])
        if setting.simple
        else None,
    )


def _unsolved_round(setting: RoundSetting) -> SetRound:
    """With no decisions. The names of its files do not depend on them."""
    arrays = ("strategy", "values", "reach", "given", "evs", "blind_worth")
    empty: dict[str, Any] = dict.fromkeys(arrays, np.zeros(0))
    empty |= {"decisions": (), "all_in_or_fold": setting.setup.shape.sizes.all_in_or_fold}
    spot = setting.place.spot
    return setting.record(Solution(engine=Engine.PREFLOP, spot=spot, exploitability=0, **empty))
