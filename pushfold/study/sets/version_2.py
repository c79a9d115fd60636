"""Results files of version 2, which knew only all-in or fold, and had the former seats' names.

In its index, a record is an object of its fields and its `record` name, and an array is
`{"array": its name in the archive}`.
"""

from collections.abc import Mapping
from typing import Any

from pushfold.spot.blinds import Blinds
from pushfold.spot.decisions import Decision
from pushfold.spot.positions import positions_at
from pushfold.spot.solution import all_in_strategy, all_in_values
from pushfold.spot.spot import Opening
from pushfold.study.sets.former_seats import todays_words
from pushfold.study.sets.results import NashSeries, SetResults, SimpleChart, StackTable
from pushfold.study.sets.schema import unpacked_values
from pushfold.study.sets.setting import Pool, Setting, Swept
from pushfold.study.sets.stored_payoffs import payoffs_from_data

Record = dict[str, Any]


def read_version_2(index: Mapping[str, Any], arrays: Mapping[str, Any]) -> SetResults:
    stored = _with_arrays(index, arrays)
    return SetResults(
        name=stored["name"],
        tables=tuple(
            StackTable(**table | {"blinds": Blinds(**table["blinds"])})
            for table in stored["tables"]
        ),
        series=tuple(map(_series, stored["series"])),
        bets=stored["bets"],
        spots=tuple(map(_series, stored["spots"])),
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


def _series(series: Record) -> NashSeries:
    setting, pool = series["setting"], series["setting"]["pool"]
    positions = positions_at(setting["players"], setting["has_small_blind"])
    opening = setting["opening"] and Opening(**setting["opening"])

    def decision(old: Record) -> Decision:
        seat, all_in, checks, forced = (old[key] for key in ("seat", "all_in", "checks", "forced"))
        return Decision.all_in_or_fold(seat, all_in, positions, opening, checks, forced)

    setting |= {
        "blinds": Blinds(**setting["blinds"]),
        "payoffs": payoffs_from_data(setting["payoffs"]),
        "swept": Swept(setting["swept"]),
        "opening": opening,
        "pool": Pool(
            tuple((decision(locked), hands) for locked, hands in pool["locks"]),
            pool["call_scale"],
            todays_words(pool["label"], positions),
            todays_words(pool["description"], positions),
        ),
    }
    series |= {
        "setting": Setting(**setting),
        "decisions": tuple(map(decision, series["decisions"])),
        "strategy": all_in_strategy(series.pop("frequencies")),
        "values": all_in_values(unpacked_values(series.pop("gains"))),
        "simple": series["simple"] and SimpleChart(**series["simple"]),
    }
    return NashSeries(**series)
