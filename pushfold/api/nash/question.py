"""What `solve_nash` was asked. All of it is read, and so refused, before anything is solved."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pushfold.amounts import Amount, has_unit
from pushfold.cards import COMBO_HAND, HANDS
from pushfold.errors import InputError, quote
from pushfold.nash.game import Game
from pushfold.nash.habits import Habits
from pushfold.nash.lookup import find_decision
from pushfold.pricing.openings import LIMP, check_one_opening, opening_at, read_opener, read_raise
from pushfold.pricing.ranking import RangeLike
from pushfold.ranges.formats import format_named
from pushfold.ranges.parts import read_hand
from pushfold.ranges.range import Range
from pushfold.spot.blinds import Blinds
from pushfold.spot.spot import Opening
from pushfold.spot.table import Table

Opener = str | Mapping[str, RangeLike] | tuple[str, RangeLike]


@dataclass(frozen=True)
class Focus:
    """The part of the answer that is wanted, and in what form. None is all, or the usual."""

    decision: int | None
    hand: str | None
    format: str | None


@dataclass(frozen=True)
class Question:
    game: Game
    habits: Habits
    opened_with: Range | None
    focus: Focus


def read_table(
    stacks: tuple[float, ...], blinds: Blinds, dead_small_blind: object, small_blind: Amount | None
) -> Table:
    if dead_small_blind not in (True, False, None):
        raise InputError(f"no_small_blind is True or False, not {quote(dead_small_blind)}.")
    if not dead_small_blind:
        if blinds.small_blind == 0 and len(stacks) > 2 and not has_unit(small_blind or 0):
            raise InputError(
                f"A small blind of {quote(small_blind)} could be two tables. If it is dead, so "
                "that the button acts before the big blind, use --no-small-blind. If there is an "
                "SB seat that posts nothing, write --small-blind 0bb."
            )
        return Table(stacks, blinds)
    if small_blind is not None and blinds.small_blind:
        raise InputError("Give --small-blind or --no-small-blind, not both.")
    return Table(stacks, replace(blinds, small_blind=0.0), has_small_blind=False)


def read_opening(
    table: Table,
    raiser: Opener | None,
    limper: Opener | None,
    size: Amount | None,
    chips: float,
    ranking: str,
) -> tuple[Opening, Range] | tuple[None, None]:
    check_one_opening(raiser, limper, size)
    if raiser is None and limper is None:
        return None, None
    seat, hands = read_opener(table, limper if raiser is None else raiser, ranking)
    bet = LIMP if raiser is None else read_raise(table, seat, size, chips)
    return opening_at(table, seat, hands, bet), hands


def read_focus(
    game: Game,
    seat: str | None,
    facing: str | Sequence[str] | None,
    hand: str | Sequence[str] | None,
    format: str | None,
) -> Focus:
    if facing is not None and seat is None:
        raise InputError("--facing needs --seat, to say whose decision it is.")
    if isinstance(facing, list | tuple):
        facing = ",".join(map(str, facing))
    elif isinstance(facing, str):  # parted as in any list, but UTG 1 is one seat
        facing = re.sub(r"(?i)(?<=\w)[\s;]+(?=[a-z])", ",", facing)
    return Focus(
        None if seat is None else find_decision(game, f"{seat}:{facing or ''}".rstrip(":")),
        None if hand is None else HANDS[COMBO_HAND[read_hand(hand)[0]]],
        None if format is None else format_named(format),
    )
