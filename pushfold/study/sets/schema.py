"""Version 3 of the results file, key by key, as `docs/results-file.md` sets it out.

Every key is named here, so that a change to a record cannot change the file unnoticed.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pushfold.cards import Floats
from pushfold.preflop.limits import value_steps
from pushfold.spot.betting import Action, ActionKind, Line, Turn
from pushfold.spot.blinds import Blinds
from pushfold.spot.decisions import Decision
from pushfold.spot.positions import positions_at
from pushfold.spot.spot import Opening
from pushfold.study.sets.results import NashSeries, SetResults, SetRound, SimpleChart, StackTable
from pushfold.study.sets.round_place import RoundPlace
from pushfold.study.sets.setting import Pool, Setting, Swept
from pushfold.study.sets.stored_payoffs import payoffs_from_data, payoffs_to_data

Record = dict[str, Any]

_STEPS = 1000  # to the unit: values are stored as whole steps
_PASS = 1  # the fold or check is left out: it has the rest of the strategy, and its value is 0

# Those that are stored as they stand.
_SET = ("name", "source", "origin", "solver", "bets")
_BLINDS = ("small_blind", "ante", "bb_ante")
_TABLE = (
    "action",
    "name",
    "range_text",
    "ranking",
    "players",
    "seat",
    "overcall_text",
    "overcall_ranking",
)
_TABLE_ARRAYS = ("range_weights", "combos", "equity", "stacks")
_LINE_ARRAYS = ("one_calls", "more_call", "fixed", "per_blind")
_SETTING = (
    "players",
    "depths",
    "has_small_blind",
    "stacks",
    "others",
    "seats",
    "simple",
    "name",
    "variant",
    "opening_name",
    "sheets",
)
_OPENING = ("seat", "bet", "weights")
_POOL = ("call_scale", "label", "description")
_SERIES_ARRAYS = (
    "decided",
    "locked",
    "reach",
    "big_blind_worth",
    "evs",
    "exploitability",
    "real_game_error",
    "printed",
    "printed_loss",
    "adjusting_wins",
    "adjusting_risks",
)
_ROUND = ("question", "habits", "all_in_or_fold", "converged")
_PLACE = ("depth", "hand", "by_opener")
_ROUND_ARRAYS = (
    "reach",
    "locked",
    "given",
    "blind_worth",
    "evs",
    "exploitability",
    "real_game_error",
)
_ROUND_SHARES = ("strategy", "assumed")  # in steps
_SIMPLE_ARRAYS = ("charted", "max_bb", "to_equilibrium", "to_best_response")


def stored(results: SetResults) -> tuple[Record, Record]:
    """The index, and the arrays by name."""
    index: Record = _take(results, _SET) | {"tables": [], "series": [], "spots": []}
    arrays: Record = {}
    for number, table in enumerate(results.tables):
        index["tables"].append(_take(table, _TABLE) | {"blinds": _take(table.blinds, _BLINDS)})
        names = _TABLE_ARRAYS + _LINE_ARRAYS * (table.players > 2)
        arrays |= _take(table, names, f"tables.{number}.")
    for group, members in (("series", results.series), ("spots", results.spots)):
        for number, series in enumerate(members):
            decisions = list(map(stored_decision, series.decisions))
            index[group].append(_stored_setting(series.setting) | {"decisions": decisions})
            prefix = f"{group}.{number}."
            arrays |= _take(series, _SERIES_ARRAYS, prefix)
            arrays |= _take(series.simple, _SIMPLE_ARRAYS, prefix) if series.simple else {}
            arrays[f"{prefix}strategy"] = np.delete(series.strategy, _PASS, axis=-2)
            arrays[f"{prefix}values"] = _packed_values(np.delete(series.values, _PASS, axis=-2))
    for number, each in enumerate(results.rounds):
        index.setdefault("rounds", []).append(_stored_round(each))
        arrays |= _round_arrays(each, f"rounds.{number}.")
    return index, arrays


def restored(index: Mapping[str, Any], arrays: Mapping[str, Any]) -> SetResults:
    tables = tuple(
        StackTable(
            blinds=Blinds(**_get(entry["blinds"], _BLINDS)),
            **_get(entry, _TABLE),
            **_get(arrays, _TABLE_ARRAYS + _LINE_ARRAYS * (entry["players"] > 2), f"tables.{n}."),
        )
        for n, entry in enumerate(index["tables"])
    )
    series, spots = (
        tuple(_series(entry, arrays, f"{group}.{n}.") for n, entry in enumerate(index[group]))
        for group in ("series", "spots")
    )
    rounds = tuple(_round(e, arrays, f"rounds.{n}.") for n, e in enumerate(index.get("rounds", ())))
    return SetResults(tables=tables, series=series, spots=spots, rounds=rounds, **_get(index, _SET))


def _take(record: object, names: Sequence[str], prefix: str = "") -> Record:
    return {prefix + name: getattr(record, name) for name in names}


def _get(entry: Mapping[str, Any], names: Sequence[str], prefix: str = "") -> Record:
    found = {name: entry[prefix + name] for name in names}
    return {name: tuple(value) if type(value) is list else value for name, value in found.items()}


def _stored_setting(setting: Setting) -> Record:
    locks = [[stored_decision(decision), hands] for decision, hands in setting.pool.locks]
    return _take(setting, _SETTING) | {
        "blinds": _take(setting.blinds, _BLINDS),
        "payoffs": payoffs_to_data(setting.payoffs),
        "swept": setting.swept.value,
        "starting_bounty": setting.starting_bounty,
        "opening": setting.opening and _take(setting.opening, _OPENING),
        "pool": _take(setting.pool, _POOL) | {"locks": locks},
    }


def _setting(entry: Record) -> Setting:
    positions = positions_at(entry["players"], entry["has_small_blind"])
    locks = tuple(
        (restored_decision(each, positions), hands) for each, hands in entry["pool"]["locks"]
    )
    return Setting(
        blinds=Blinds(**_get(entry["blinds"], _BLINDS)),
        payoffs=payoffs_from_data(entry["payoffs"]),
        swept=Swept(entry["swept"]),
        opening=entry["opening"] and Opening(**_get(entry["opening"], _OPENING)),
        pool=Pool(locks, **_get(entry["pool"], _POOL)),
        starting_bounty=entry.get("starting_bounty"),
        **_get(entry, _SETTING),
    )


def _series(entry: Record, arrays: Mapping[str, Any], prefix: str) -> NashSeries:
    setting, strategy = _setting(entry), arrays[f"{prefix}strategy"]
    return NashSeries(
        setting=setting,
        decisions=tuple(restored_decision(each, setting.positions) for each in entry["decisions"]),
        strategy=np.insert(strategy, _PASS, 1 - strategy.sum(axis=-2), axis=-2),
        values=np.insert(unpacked_values(arrays[f"{prefix}values"]), _PASS, 0, axis=-2),
        simple=SimpleChart(**_get(arrays, _SIMPLE_ARRAYS, prefix)) if setting.simple else None,
        **_get(arrays, _SERIES_ARRAYS, prefix),
    )


def _stored_round(each: SetRound) -> Record:
    about = {
        "setting": _stored_setting(each.place.setting),
        "start": _stored_line(each.start),
        "decisions": list(map(stored_decision, each.decisions)),
    }
    return _take(each, _ROUND) | _take(each.place, _PLACE) | about


def _round_arrays(each: SetRound, prefix: str) -> Record:
    in_blinds = each.values / each.blind_worth[[d.seat for d in each.decisions], None, None]
    shares = {
        prefix + name: np.rint(getattr(each, name) * _STEPS).astype(np.uint16)
        for name in _ROUND_SHARES
    }
    steps = value_steps(each)
    values = _packed_values(in_blinds / steps[:, None, None] / _STEPS, axis=-1)
    own = {f"{prefix}values": values, f"{prefix}steps": steps}
    return _take(each, _ROUND_ARRAYS, prefix) | shares | own


def _round(entry: Record, arrays: Mapping[str, Any], prefix: str) -> SetRound:
    place = RoundPlace(_setting(entry["setting"]), **_get(entry, _PLACE))
    decisions = tuple(restored_decision(d, place.setting.positions) for d in entry["decisions"])
    worth = arrays[f"{prefix}blind_worth"][[decision.seat for decision in decisions], None, None]
    steps = arrays[f"{prefix}steps"][:, None, None]
    return SetRound(
        place=place,
        spot=place.spot,
        start=_line(entry["start"]),
        decisions=decisions,
        values=unpacked_values(arrays[f"{prefix}values"], axis=-1) * _STEPS * steps * worth,
        **{name: arrays[prefix + name] / _STEPS for name in _ROUND_SHARES},
        **_get(entry, _ROUND),
        **_get(arrays, _ROUND_ARRAYS, prefix),
    )


def _stored_line(line: Line) -> list[Any]:
    return [[seat, action.kind.value, action.amount] for seat, action in line]


def _line(turns: list[Any]) -> Line:
    return tuple(Turn(seat, Action(ActionKind(kind), to)) for seat, kind, to in turns)


def stored_decision(decision: Decision) -> Record:
    return {
        "seat": decision.seat,
        "line": _stored_line(decision.line),
        "actions": [[action.kind.value, action.amount] for action in decision.actions],
        "forced": decision.forced,
    }


def restored_decision(entry: Record, positions: tuple[str, ...]) -> Decision:
    line = _line(entry["line"])
    actions = tuple(Action(ActionKind(kind), to) for kind, to in entry["actions"])
    return Decision(positions, line, entry["seat"], actions, tuple(entry["forced"]))


def _packed_values(values: Floats, axis: int = 0) -> Any:
    """[byte, ...] of the changes along the axis, which deflate best so.

    The changes 0, -1, 1, -2... are numbered 0, 1, 2, 3..., so that most high bytes are zero.
    """
    changes = np.diff(np.rint(values * _STEPS), axis=axis, prepend=0).astype(np.int64)
    numbers = changes << 1 ^ changes >> 63
    return np.array([numbers >> 8 * byte & 255 for byte in range(4)], np.uint8)


def unpacked_values(planes: Any, axis: int = 0) -> Floats:
    numbers = np.tensordot(256 ** np.arange(4, dtype=np.int64), planes, 1)
    return np.asarray(np.cumsum(numbers >> 1 ^ -(numbers & 1), axis=axis) / _STEPS)
