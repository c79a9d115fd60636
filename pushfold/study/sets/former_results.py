"""Results files of versions 1 and 2, which knew only all-in or fold, and the former seats' names.

Version 1 had only equal stacks, chips or ICM, and decisions by name. In the index of version 2, a
record is an object of its fields and its `record` name, and an array is `{"array": its name}`.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
import numpy as np

from pushfold.cards import HAND_CHANCE, Floats
from pushfold.spot.decisions import Decision
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Chips, big_blind_worth
from pushfold.spot.positions import positions_at
from pushfold.spot.spot import Opening
from pushfold.spot.table import Blinds
from pushfold.study.sets.former_seats import former_positions, todays_words
from pushfold.study.sets.results import NashSeries, SetResults, SimpleChart
from pushfold.study.sets.schema import StoredPayoffs, unpacked_values
from pushfold.study.sets.setting import Opponents, Setting, Swept
from pushfold.study.sets.stack_table import StackTable

_TABLE_ARRAYS = ("range_weights", "combos", "equity", "stacks")
_SERIES_ARRAYS = ("decided", "evs", "exploitability", "printed", "printed_loss")
_GAIN_STEPS = 1000
# In bb, as measured against real deals at nine seats: below 5 bb, and from there up.
_ERRORS = (0.35, 0.08)

Record = dict[str, Any]


def read_version_1(index: Mapping[str, Any], arrays: Mapping[str, Any]) -> SetResults:
    tables = [
        StackTable(
            **entry | {"blinds": Blinds(**entry["blinds"])},
            **{name: arrays[f"tables.{n}.{name}"] for name in _TABLE_ARRAYS},
        )
        for n, entry in enumerate(index["tables"])
    ]
    series = [
        _first_series(entry, arrays, f"series.{n}") for n, entry in enumerate(index["series"])
    ]
    return SetResults(index["name"], tuple(tables), tuple(series), tuple(index["bets"]))


def _first_series(entry: Mapping[str, Any], arrays: Mapping[str, Any], prefix: str) -> NashSeries:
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
        frequencies=frequencies,
        gains=arrays[f"{prefix}.gains"].cumsum(axis=0) / _GAIN_STEPS,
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


def read_version_2(index: Mapping[str, Any], arrays: Mapping[str, Any]) -> SetResults:
    stored = _with_arrays(index, arrays)
    return SetResults(
        name=stored["name"],
        tables=tuple(
            StackTable(**table | {"blinds": Blinds(**table["blinds"])})
            for table in stored["tables"]
        ),
        series=tuple(map(_second_series, stored["series"])),
        bets=stored["bets"],
        spots=tuple(map(_second_series, stored["spots"])),
        source=stored["source"],
        solver=stored["solver"],
    )


def _with_arrays(entry: Any, arrays: Mapping[str, Any]) -> Any:
    if isinstance(entry, list):
        return tuple(_with_arrays(item, arrays) for item in entry)
    if not isinstance(entry, dict):
        return entry
    if "array" in entry:
        return arrays[entry["array"]]
    return {key: _with_arrays(value, arrays) for key, value in entry.items() if key != "record"}


def _second_series(series: Record) -> NashSeries:
    setting, pool = series["setting"], series["setting"].pop("pool")
    positions = positions_at(setting["players"], setting["has_small_blind"])
    opening = setting["opening"] and Opening(**setting["opening"])

    def decision(old: Record) -> Decision:
        seat, all_in, checks, forced = (old[key] for key in ("seat", "all_in", "checks", "forced"))
        return Decision.all_in_or_fold(seat, all_in, positions, opening, checks, forced)

    setting |= {
        "blinds": Blinds(**setting["blinds"]),
        "payoffs": msgspec.convert(setting["payoffs"], StoredPayoffs).model(),
        "swept": Swept(setting["swept"]),
        "opening": opening,
        "opponents": Opponents(
            tuple((decision(locked), hands) for locked, hands in pool["locks"]),
            pool["call_scale"],
            todays_words(pool["label"], positions),
            todays_words(pool["description"], positions),
        ),
    }
    series |= {
        "setting": Setting(**setting),
        "decisions": tuple(map(decision, series["decisions"])),
        "gains": unpacked_values(series["gains"]),
        "simple": series["simple"] and SimpleChart(**series["simple"]),
    }
    return NashSeries(**series)
