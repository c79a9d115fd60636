"""What a `[[nash]]` section says of the opponents: an open or a limp, and a pool's habits."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pushfold.errors import InputError, located, quote
from pushfold.nash.game import Game
from pushfold.pricing.openings import LIMP, opening_at, read_opener, read_raise
from pushfold.ranges.range import Range
from pushfold.spot.decisions import Decision
from pushfold.spot.positions import spelled
from pushfold.study.sets.section import Ranges, Section, text
from pushfold.study.sets.setting import Pool, Setting

OPPONENT_KEYS = ("open", "open_size", "limp", "lock", "locks", "call_scale")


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
            seat, hands = read_opener(setting.full_spot.table, opener, *ranges)
            shortest = setting.spot(setting.depths[0], seat).table
            bet = (
                read_raise(shortest, seat, section.table.get("open_size"))
                if keys == ["open"]
                else LIMP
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


def with_pool(section: Section, setting: Setting, ranges: Ranges) -> Setting:
    """Also checks that the setting leaves something to chart."""
    table = section.table
    game = Game(setting.full_spot)
    if not any(map(setting.charts, game.decisions)):
        raise InputError(f"No seat that is charted has a decision at {quote(setting.label)}.")
    if not table.keys() & {"lock", "locks", "call_scale"}:
        return setting
    from pushfold.nash.habits import read_habits  # it loads the solver

    habits = read_habits(
        game, table.get(section.either("lock", "locks")), table.get("call_scale"), *ranges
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
    return replace(setting, pool=Pool(locks, scale, ", ".join(labels), " ".join(habits.sentences)))


def _lock_label(decisions: list[Decision], hands: Range) -> str:
    """Such as `BB:SB at 10%` or `5 calls by BB at 10%`."""
    kind = "calls" if all(decision.faces for decision in decisions) else "decisions"
    seat, *more = {decision.position for decision in decisions}
    several = f"{len(decisions)} {kind}" + ("" if more else f" by {seat}")
    return (
        f"{several if len(decisions) > 1 else spelled(decisions[0].name)} at {hands.percent:.0f}%"
    )
