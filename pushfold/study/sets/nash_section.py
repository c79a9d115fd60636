"""Reading one `[[nash]]` section into the settings that it asks for."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from math import comb
from pathlib import Path
from typing import Any

from pushfold.amounts import read_amount, read_count
from pushfold.errors import InputError, located, quote
from pushfold.future.payoffs import FUTURE_KEYS, TypedFuture, read_horizon
from pushfold.nash.game import Game
from pushfold.nash.habits import read_habits, read_scale
from pushfold.pricing.openings import opening_at, opening_range, read_raise, seat_and_range
from pushfold.ranges.range import Range
from pushfold.spot.decisions import Decision
from pushfold.spot.payoffs.payouts import read_payouts
from pushfold.spot.payoffs.protocol import Chips, layers, nothing_at_stake
from pushfold.spot.payoffs.reading import read_payoffs
from pushfold.spot.payoffs.typed import TOURNAMENT_KEYS, TypedTournament
from pushfold.spot.positions import MOST_SEATS, moved, seat_named, spelled
from pushfold.spot.reading import (
    check_set_stacks,
    check_straddle,
    read_big_blind,
    read_stack,
    read_straddle,
)
from pushfold.spot.table import Blinds, Table
from pushfold.study.sets.definition import check_count, check_solves
from pushfold.study.sets.section import (
    ANTE_KEYS,
    POOL_KEYS,
    RAKE_KEYS,
    Ranges,
    Section,
    choice,
    flag,
    pool_in,
    read_antes,
    text,
    typed_sweep,
)
from pushfold.study.sets.setting import Opponents, Setting, Swept

OPPONENT_KEYS = ("open", "open_size", "limp", "lock", "locks", "call_scale", *POOL_KEYS)
VARIANT_KEYS = ("name", *TOURNAMENT_KEYS, *FUTURE_KEYS, *OPPONENT_KEYS)
_TABLE_KEYS = ("players", "stacks", "spots", "others", "swept", "seats", "no_small_blind")
NASH_KEYS = (
    *VARIANT_KEYS,
    *_TABLE_KEYS,
    "variants",
    "compare_chips",
    "simple",
    "sheets",
    "starting_bounty",
    "straddle",
    *ANTE_KEYS,
    *RAKE_KEYS,
)
_SWEEP_KEYS = ("stacks", "others", "swept", "seats", "simple", "sheets")  # not for `spots`
_MOST_DEPTHS = 1000

_in_big_blinds = partial(read_stack, chips=1.0)


def read_nash(top: Section, ranges: Ranges, table: Any, least_depths: int = 2) -> list[Setting]:
    section = Section(table, NASH_KEYS, top)
    chips = top.one("big_blind", read_big_blind, 1.0)
    straddle = section.table.get("straddle")
    blinds = tuple(read_straddle(each, straddle, chips) for each in read_antes(top, section))
    tables = (
        _spots(section, chips)
        if "spots" in table
        else _sweeps(section, blinds, chips, least_depths)
    )
    variants = section.many("variants", partial(_variant, section)) or (_Variant("", section),)
    for name, count in Counter(variant.name for variant in variants).items():
        if count > 1:
            raise InputError(f"Two variants are named {quote(name)}. Rename one of them.")
    check_count(len(blinds) * len(variants) * sum(map(chart_count, tables)))
    least = [replace(each, seats=(0,)) if "seats" in table else each for each in tables]
    check_solves(least * len(blinds) * len(variants))  # the exact count takes longer
    common = {
        "name": section.one("name", text, ""),
        "has_small_blind": not section.one("no_small_blind", flag, False),
        "starting_bounty": section.one("starting_bounty", _starting_bounty, None),
    }
    compare = section.one("compare_chips", flag, False)
    settings = []
    for each_blinds, each_table in product(blinds, tables):
        base = replace(each_table, blinds=each_blinds, **common)  # type: ignore[arg-type]
        base = replace(base, stacks=base.stacks and moved(base.stacks, straddle is not None))
        for swept in (0, base.players - 1):
            check_straddle(base.spot(base.depths[0], swept).table)
        base = replace(base, seats=_seats(section.at_table(base.positions), base))
        asked = [setting for variant in variants for setting in variant.settings(base, ranges)]
        settings += _with_twins(asked, compare)
    if common["starting_bounty"] and not any("bounties" in layers(s.payoffs) for s in settings):
        raise InputError("starting_bounty needs bounties, which it is the unit for.")
    return settings


def chart_count(setting: Setting) -> int:
    """At most."""
    extras = len(setting.sheets) + 1 if setting.players == 2 else 0
    return setting.players - 1 + comb(setting.players, 2) + extras


@dataclass(frozen=True)
class _Variant:
    name: str
    section: Section

    def settings(self, base: Setting, ranges: Ranges) -> Iterator[Setting]:
        if not self.name:
            yield from self._settings(base, ranges)
            return
        with located(f"variants: {quote(self.name)}"):
            yield from self._settings(replace(base, variant=self.name), ranges)

    def _settings(self, base: Setting, ranges: Ranges) -> Iterator[Setting]:
        section = self.section.at_table(base.positions)
        pool = pool_in(section, ranges, "open", "limp", "lock", "locks", "call_scale")
        for setting in with_openings(section, _with_payoffs(section, base, ranges.folder), ranges):
            given = with_locks(section, setting, ranges)
            yield replace(given, opponents=Opponents.of(pool)) if pool else given


def _variant(section: Section, table: Any) -> _Variant:
    name = Section(table, VARIANT_KEYS).one("name", text, "")
    if not name:
        raise InputError('Each variant needs a name, as in { name = "Bubble", left = 151 }.')
    return _Variant(name, Section(section.table | table, NASH_KEYS, section.parent))


def _starting_bounty(typed: Any) -> float:
    return read_amount(typed, "starting bounty")


def _players(section: Section, default: int) -> int:
    return section.one(
        "players", lambda n: read_count(n, "number of players", 2, MOST_SEATS), default
    )


def _sweeps(
    section: Section, blinds: tuple[Blinds, ...], chips: float, least: int
) -> list[Setting]:
    players = _players(section, 2)
    depths, sheets = (section.sweep(key, _in_big_blinds) for key in ("stacks", "sheets"))
    others = section.one("others", _in_big_blinds, None)
    if not least <= len(depths) <= _MOST_DEPTHS:
        raise InputError(
            f"stacks must hold {least} to {_MOST_DEPTHS:,} depths in big blinds, as in "
            "stacks = { from = 2, to = 20, step = 0.5 }. One table is spots = [[28, 7, 18]]."
        )
    posted = max(each.small_blind + each.ante for each in blinds)
    for key, stacks in (("stacks", depths), ("others", [others] if others else [])):
        if stacks and stacks[0] <= posted:
            raise InputError(
                f"{key}: start above {posted:g} bb, which the small blind has to post."
            )
        if stacks:
            with located(key):
                check_set_stacks(typed_sweep(section.table[key]), chips)
    if others is None:
        _check_not_one_table(section.table["stacks"], players)
        if key := next((key for key in ("swept", "seats") if key in section.table), ""):
            raise InputError(f"{key} needs others, the stack of every seat that is not swept.")
    if sheets and players > 2:
        raise InputError("sheets are for two players. For one table with more, use spots.")
    if missing := set(sheets) - set(depths):
        raise InputError(f"sheets: {min(missing):g} is not one of the stacks. Add it there.")
    simple = section.one("simple", flag, False)
    views = section.many("swept", choice("swept stack", tuple(Swept))) or (Swept.OWN,)
    return [
        Setting(players, depths, Blinds(), others=others, swept=view, simple=simple, sheets=sheets)
        for view in dict.fromkeys(map(Swept, views))
    ]


def _check_not_one_table(typed: Any, players: int) -> None:
    """Depths are listed in order. One stack for each seat is not, or runs downwards."""
    if not isinstance(typed, list) or len(typed) > max(players, MOST_SEATS - 1):
        return
    stacks = [_in_big_blinds(stack) for stack in typed]
    rising = sorted(set(stacks))
    if stacks != rising and (stacks != rising[::-1] or len(stacks) == players):
        listed, depths = ", ".join(map(str, typed)), ", ".join(f"{depth:g}" for depth in rising)
        raise InputError(
            f"stacks = {quote(listed)} could be depths or one table. For depths at which all are "
            f"equal write stacks = [{depths}], and for one table write spots = [[{listed}]]."
        )


def _spots(section: Section, chips: float) -> list[Setting]:
    if key := next((key for key in _SWEEP_KEYS if key in section.table), ""):
        raise InputError(f"{key} is for a sweep of depths, and spots are single tables. Drop one.")

    def read(row: Any) -> Setting:
        if not isinstance(row, list):
            raise InputError("Put each table in brackets of its own: spots = [[28, 7, 18]].")
        check_set_stacks(row, chips, one_table=True)
        stacks = tuple(map(_in_big_blinds, row))
        seats = Table(stacks, Blinds()).seats
        if seats != (players := _players(section, seats)):
            raise InputError(f"{quote(row)} has {seats} stacks, and players is {players}.")
        return Setting(seats, (min(stacks),), Blinds(), stacks=stacks)

    return list(dict.fromkeys(section.many("spots", read)))


def _seats(section: Section, setting: Setting) -> tuple[int, ...] | None:
    seats = section.many("seats", lambda name: seat_named(setting.positions, text(name)))
    return tuple(sorted(set(seats))) or None


def _with_payoffs(section: Section, setting: Setting, folder: Path) -> Setting:
    typed = TypedTournament(**{key: section.table.get(key) for key in TOURNAMENT_KEYS})
    deepest = setting.spot(setting.depths[-1], 0)
    if top := section.parent:  # the one stack that may be in chips
        start = typed.starting_blinds(top.one("big_blind", read_big_blind, 1.0))
        typed = replace(typed, starting_stack=start and f"{start}bb")
    if str(typed.left) == str(setting.players):  # the other variants' average says nothing here
        typed = replace(typed, average=None)
    has_field = any(key in section.table for key in ("left", "field", "average"))
    if section.version == 1 and typed.payouts and not (has_field or typed.entrants):
        # It needed no `left` for the last few of one table.
        paid = len(read_payouts(typed.payouts, folder, setting.players).prizes)
        typed = replace(typed, left=setting.players if paid <= MOST_SEATS else None)
    payoffs = read_payoffs(typed, deepest.table, folder=folder)
    if nothing_at_stake(payoffs, deepest.stacks):
        raise InputError(
            f"Nothing is at stake with {payoffs.label}: every place left pays the same, so there "
            "is nothing to chart. Check payouts and left."
        )
    horizon = read_horizon(TypedFuture(*map(section.table.get, FUTURE_KEYS)))
    return replace(setting, payoffs=horizon.after(payoffs, setting.spot(setting.depths[-1]).table))


def _with_twins(asked: list[Setting], compare_chips: bool) -> list[Setting]:
    """With the equilibrium beside each pool, and chips beside prizes if that is asked for."""
    if compare_chips and not any(setting.payoffs.simpler for setting in asked):
        raise InputError("compare_chips needs payouts to compare with.")
    settings = list(asked)

    def add(twin: Setting) -> None:
        if all(twin.question != setting.question for setting in settings):
            settings.append(twin)

    for setting in asked:
        add(replace(setting, opponents=Opponents(), variant=_equilibrium_name(setting, asked)))
    for setting in list(settings) if compare_chips else []:
        add(replace(setting, payoffs=Chips(), variant=setting.variant and "Chips"))
    return settings


def _equilibrium_name(setting: Setting, asked: list[Setting]) -> str:
    """Variants that differ only in their pools share one equilibrium."""
    plain = {replace(other, opponents=Opponents(), opening=None).question for other in asked}
    if not setting.variant:
        return ""
    return "Equilibrium" if len(plain) == 1 else f"{setting.variant}, equilibrium"


def with_openings(section: Section, setting: Setting, ranges: Ranges) -> list[Setting]:
    """One setting for each opener and range."""
    keys = [key for key in ("open", "limp") if key in section.table]
    if len(keys) > 1:
        raise InputError("Give open or limp, not both. Put the other in a [[nash]] of its own.")
    if "open_size" in section.table and keys != ["open"]:
        raise InputError('open_size needs open, to say who raised and with what: open = "CO=25%".')
    if not keys:
        return [setting]
    settings = []
    with located(keys[0]):
        for opener, name in _openers(section.table[keys[0]]):
            seat, typed = seat_and_range(setting.full_spot.table, opener)
            hands = opening_range(setting.full_spot.table, seat, typed, *ranges)
            shortest = setting.spot(setting.depths[0], seat).table
            bet = (
                read_raise(shortest, seat, section.table.get("open_size"))
                if keys == ["open"]
                else None
            )
            if setting.others and setting.others < setting.depths[0]:
                opening_at(setting.spot(setting.depths[0], None).table, seat, hands, bet)
            opening = opening_at(shortest, seat, hands, bet)
            settings.append(replace(setting, opening=opening, opening_name=name))
    if not settings:
        raise InputError(f'{keys[0]} names no seat. Write it like {keys[0]} = "CO=25%".')
    return settings


def _openers(typed: Any) -> Iterator[tuple[object, str]]:
    """From `"CO=25%"`, `{CO = "25%"}`, `{CO = {tight = "18%"}}` or a list of those."""
    for item in typed if isinstance(typed, list) else [typed]:
        if not isinstance(item, dict):
            yield item, ""
            continue
        for position, hands in item.items():
            if isinstance(hands, dict):
                yield from (((position, named), text(name)) for name, named in hands.items())
            else:
                yield (position, hands), ""


def with_locks(section: Section, setting: Setting, ranges: Ranges) -> Setting:
    """Also checks that the setting leaves something to chart."""
    table = section.table
    game = Game(setting.full_spot)
    if not any(map(setting.charts, game.decisions)):
        raise InputError(f"No seat that is charted has a decision at {quote(setting.label)}.")
    if not table.keys() & {"lock", "locks", "call_scale"}:
        return setting
    habits = read_habits(
        game,
        table.get(section.either("lock", "locks")),
        read_scale(table.get("call_scale")),
        *ranges,
    )
    if not habits:
        return setting
    by_text: dict[str, list[Decision]] = {}
    for decision, hands in habits.locks.items():
        by_text.setdefault(hands.text, []).append(decision)
    labels = [_lock_label(decisions, habits.locks[decisions[0]]) for decisions in by_text.values()]
    if (scale := habits.call_scale) is not None:
        labels.append(f"calls x{scale:g}")
    locks = tuple((decision, hands.text) for decision, hands in habits.locks.items())
    return replace(
        setting, opponents=Opponents(locks, scale, ", ".join(labels), " ".join(habits.sentences))
    )


def _lock_label(decisions: list[Decision], hands: Range) -> str:
    """Such as `BB:SB at 10%` or `5 calls by BB at 10%`."""
    kind = "calls" if all(decision.faces for decision in decisions) else "decisions"
    seat, *more = {decision.position for decision in decisions}
    several = f"{len(decisions)} {kind}" + ("" if more else f" by {seat}")
    return (
        f"{several if len(decisions) > 1 else spelled(decisions[0].name)} at {hands.percent:.0f}%"
    )
