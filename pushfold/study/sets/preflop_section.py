"""Reading one `[[preflop]]` section into the tables whose whole round it asks for."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from pushfold.errors import InputError, located
from pushfold.nash.habits import read_scale
from pushfold.preflop.actions import read_sizes
from pushfold.preflop.setup import read_setup
from pushfold.ranges.range import Range
from pushfold.solving.question import check_no_ranges
from pushfold.spot.typed_lines import read_steps
from pushfold.study.sets.definition import RoundSetting, check_rounds
from pushfold.study.sets.nash_section import NASH_KEYS, VARIANT_KEYS, read_nash
from pushfold.study.sets.section import Ranges, Section, flag, pool_in
from pushfold.study.sets.setting import RoundPlace, Setting

_ROUND_KEYS = ("sizes", "after", "all_in_or_fold")
_BOOK_KEYS = ("orbit", "by_opener")
_OWN_KEYS = (*_ROUND_KEYS, *_BOOK_KEYS, "lock", "locks", "call_scale")  # not read as for nash
_ONLY_NASH = {
    "simple": "a chart to learn has one number for a hand, and so two actions",
    "sheets": "here every stack gets a sheet",
    "swept": "here the short seat's table is drawn whole",
}


def read_preflop(top: Section, ranges: Ranges, table: Any) -> list[RoundSetting]:
    section = Section(table, (*NASH_KEYS, *_ROUND_KEYS, *_BOOK_KEYS), top)
    variants = section.many(
        "variants", lambda each: Section(each, (*VARIANT_KEYS, *_ROUND_KEYS)).table
    )
    for key in (key for each in (table, *variants) for key in each if key in _ONLY_NASH):
        raise InputError(f"{key} is only for [[nash]]: {_ONLY_NASH[key]}.")
    shared = _without_own(table) | (
        {"variants": list(map(_without_own, variants))} if variants else {}
    )
    settings = read_nash(top, ranges, shared, least_depths=1)
    check_rounds(sum(setting.table_count for setting in settings))
    by_name = {each["name"]: each for each in variants}
    return [
        each
        for setting in settings
        for each in _tables(
            setting, Section(table | by_name.get(setting.variant, {}), section.keys), ranges
        )
    ]


def _without_own(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if key not in _OWN_KEYS}


def _tables(setting: Setting, section: Section, ranges: Ranges) -> Iterator[RoundSetting]:

    with located("sizes"):
        sizes = read_sizes(section.table.get("sizes"), section.one("all_in_or_fold", flag, False))
    after, locks = section.table.get("after"), section.table.get(section.either("lock", "locks"))
    scale = section.one("call_scale", read_scale, None)
    pool = pool_in(section, ranges, "lock", "locks", "call_scale") and setting.opponents.pool
    if opening := setting.opening:
        if after:
            raise InputError("Give after, or open or limp, and not both.")
        did = "limp" if opening.is_limp else f"raise {opening.bet}"
        hands = Range.of_hands(np.array(opening.weights))
        after = f"{setting.positions[opening.seat]} {did}={hands.text}"
    for place in _places(setting, section):
        with located(place.label):
            steps = read_steps(setting.positions, after)
            check_no_ranges(pool, steps, place.spot.table)
            setup = read_setup(
                place.spot, sizes, steps, None, locks, ranges.ranking, 1, ranges.folder
            )
        yield RoundSetting(place, replace(setup, call_scale=scale, onward=True, pool=pool))


def _places(setting: Setting, section: Section) -> list[RoundPlace]:
    orbit, by_opener = (section.one(key, flag, False) for key in _BOOK_KEYS)
    if orbit and not setting.stacks:
        raise InputError(
            "orbit needs spots, as in spots = [[28, 7, 18]], for the button to go round."
        )
    if by_opener and (orbit or setting.others is not None):
        raise InputError("by_opener is for tables that are drawn whole. Drop orbit and others.")
    hands: list[int | None] = [*range(setting.players)] if orbit else [None]
    if setting.others is not None:
        hands = [-seat % setting.players for seat in setting.seats or range(setting.players)]
    return [
        RoundPlace(setting, depth, hand, by_opener) for depth in setting.depths for hand in hands
    ]
