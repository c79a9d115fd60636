"""Reading one `[[preflop]]` section into the tables whose whole round it asks for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, Literal

import numpy as np

from pushfold.errors import InputError, located, quote
from pushfold.nash.habits import read_scale
from pushfold.preflop.actions import read_sizes
from pushfold.preflop.setup import read_setup
from pushfold.ranges.range import Range
from pushfold.solving.question import check_no_ranges
from pushfold.spot.typed_lines import read_steps
from pushfold.study.sets.definition import RoundSetting, SheetSetting, check_rounds
from pushfold.study.sets.nash_section import NASH_KEYS, VARIANT_KEYS, read_nash
from pushfold.study.sets.section import Ranges, Section, flag, pool_in
from pushfold.study.sets.setting import RoundPlace, Setting

_ROUND_KEYS = ("sizes", "after", "all_in_or_fold")
_BOOK_KEYS = ("orbit", "by_opener", "sheet")
_OWN_KEYS = (*_ROUND_KEYS, *_BOOK_KEYS, "lock", "locks", "call_scale")  # not read as for nash
_ONLY_NASH = {
    "simple": "a chart to learn has one number for a hand, and so two actions",
    "sheets": "here every stack gets its pages",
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
    sheet = section.one("sheet", _read_sheet, None)
    is_given = after or locks or scale is not None or sizes.all_in_or_fold
    if is_given or setting.stacks or setting.others is not None:
        if sheet:
            raise InputError(
                "A sheet is for equal stacks, from the start of a hand, against the best play or a "
                "pool. Drop sheet, or else any of spots, others, after, open, limp, locks, "
                "call_scale and all_in_or_fold."
            )
        sheet = False
    if sheet and len(setting.depths) < 2:
        raise InputError(
            "A sheet needs its shortest and its deepest stack, as in stacks = [2, 25]."
        )
    for place in _places(setting, section):
        with located(place.label):
            steps = read_steps(setting.positions, after)
            check_no_ranges(pool, steps, place.spot.table)
            setup = read_setup(
                place.spot, sizes, steps, None, locks, ranges.ranking, 1, ranges.folder
            )
        yield RoundSetting(place, replace(setup, call_scale=scale, onward=True, pool=pool), sheet)


def _read_sheet(value: Any) -> Literal[True, False, "only"]:
    if value == "only":
        return "only"
    if not isinstance(value, bool):
        raise InputError(f'Give true, false or "only", not {quote(value)}.')
    return value


def sheet_settings(
    rounds: Iterable[RoundSetting], nash: Sequence[Setting]
) -> Iterator[SheetSetting]:
    """Unless a section says, it has one if it is by opener or a `[[nash]]` has the same game."""
    wanting = (each for each in rounds if each.sheet is not False)
    made = set()  # a section with a pool also asks for the equilibrium, which another may have
    for _, (first, *_) in groupby(wanting, lambda each: (each.place.setting, each.setup.shape)):
        setting, by_opener = first.place.setting, first.place.by_opener
        twins = [each for each in nash if each.game == setting.game]
        low = min(each.depths[0] for each in (setting, *twins))
        if first.sheet == "only":
            setting = replace(setting, depths=setting.depths[-1:])
        is_wanted = (first.sheet or twins or by_opener) and low < setting.depths[-1]
        if is_wanted and (game := (setting.game, repr(first.setup.shape))) not in made:
            made.add(game)
            yield SheetSetting(setting, first.setup, low, by_opener)


def _places(setting: Setting, section: Section) -> list[RoundPlace]:
    orbit, by_opener = (section.one(key, flag, False) for key in ("orbit", "by_opener"))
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
