"""Results files of version 1, which knew only equal stacks, chips or ICM, and decisions by name."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats
from pushfold.spot.blinds import Blinds
from pushfold.spot.decisions import Decision
from pushfold.spot.payoffs.chips import Chips
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import big_blind_worth
from pushfold.spot.solution import all_in_strategy, all_in_values
from pushfold.study.sets.former_seats import former_positions
from pushfold.study.sets.results import NashSeries, SetResults, StackTable
from pushfold.study.sets.setting import Setting

_TABLE_ARRAYS = ("range_weights", "combos", "equity", "stacks")
_SERIES_ARRAYS = ("decided", "evs", "exploitability", "printed", "printed_loss")
_GAIN_STEPS = 1000
# In bb, as measured against real deals at nine seats: below 5 bb, and from there up.
_ERRORS = (0.35, 0.08)


def read_version_1(index: Mapping[str, Any], arrays: Mapping[str, Any]) -> SetResults:
    tables = [
        StackTable(
            **entry | {"blinds": Blinds(**entry["blinds"])},
            **{name: arrays[f"tables.{n}.{name}"] for name in _TABLE_ARRAYS},
        )
        for n, entry in enumerate(index["tables"])
    ]
    series = [_series(entry, arrays, f"series.{n}") for n, entry in enumerate(index["series"])]
    return SetResults(index["name"], tuple(tables), tuple(series), tuple(index["bets"]))


def _series(entry: Mapping[str, Any], arrays: Mapping[str, Any], prefix: str) -> NashSeries:
    depths = arrays[f"{prefix}.depths"]
    setting = Setting(
        players=entry["players"],
        depths=tuple(depths.tolist()),
        blinds=Blinds(**entry["blinds"]),
        payoffs=IcmPayoffs(tuple(entry["payouts"])) if entry["payouts"] else Chips(),
        name=entry["name"],
        sheets=tuple(entry["sheets"]),
    )
    decisions = tuple(_decision(name, setting.positions) for name in entry["decisions"])
    kept = {name: arrays[f"{prefix}.{name}"] for name in _SERIES_ARRAYS}
    frequencies = arrays[f"{prefix}.frequencies"]
    spots = map(setting.spot, setting.depths)
    worth = [big_blind_worth(s.payoffs, s.stacks) / s.payoffs.point(s.stacks) for s in spots]
    outdated = setting.players > 3
    return NashSeries(
        setting=setting,
        decisions=decisions,
        locked=np.zeros(len(decisions), bool),
        reach=_reach(decisions, frequencies) * kept["decided"],
        strategy=all_in_strategy(frequencies),
        values=all_in_values(arrays[f"{prefix}.gains"].cumsum(axis=0) / _GAIN_STEPS),
        big_blind_worth=np.array(worth)[:, [decision.seat for decision in decisions]],
        real_game_error=np.where(depths < 5, *_ERRORS) * outdated,
        adjusting_wins=np.zeros((0, 0)),
        adjusting_risks=np.zeros((0, 0)),
        outdated=outdated,
        **kept,
    )


def _decision(name: str, positions: tuple[str, ...]) -> Decision:
    seat, *all_in = map(former_positions(positions).index, name.replace(":", ",").split(","))
    return Decision.all_in_or_fold(seat, tuple(all_in), positions)


def _reach(decisions: Sequence[Decision], frequencies: Floats) -> Floats:
    """[depth, decision], estimated as if no seat's cards blocked another's."""
    widths = frequencies @ HAND_CHANCE
    numbers = {(decision.seat, decision.all_in): n for n, decision in enumerate(decisions)}
    reach = np.ones(widths.shape)
    for number, decision in enumerate(decisions):
        for seat in range(decision.seat):
            before = tuple(other for other in decision.all_in if other < seat)
            width = widths[:, numbers[seat, before]]
            reach[:, number] *= width if seat in decision.all_in else 1 - width
    return reach
