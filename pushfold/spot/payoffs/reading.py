"""Payoffs, from what people type."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import partial
from numbers import Real
from pathlib import Path

from pushfold.amounts import (
    Amount,
    Amounts,
    figure,
    has_unit,
    is_money,
    read_amount,
    read_count,
    split_list,
)
from pushfold.errors import InputError, located, quote
from pushfold.files import read_text, suggesting_file
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.cells import AMOUNT
from pushfold.spot.payoffs.chip_counts import read_chip_counts
from pushfold.spot.payoffs.field import MOST_PLAYERS, Field, ListedField, SpreadField
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.payouts import (
    Payouts,
    is_pasted_table,
    is_saved_list,
    named_file,
    read_payouts,
)
from pushfold.spot.payoffs.protocol import Chips, Payoffs
from pushfold.spot.positions import MOST_SEATS
from pushfold.spot.reading import LIKELY_CHIPS

_UNLIKELY = 30  # the field's mean stack is seldom this many times more or less than a table's


@dataclass(frozen=True)
class TypedTournament:
    """The options that say what is played for, as typed. With none, it is chips."""

    payouts: Amounts | None = None
    field: Amounts | None = None
    left: int | str | None = None
    average: Amount | None = None
    bounties: Amounts | Amount | None = None
    field_bounty: Amount | None = None
    bounty_cash: Amount | None = None


TOURNAMENT_KEYS = tuple(option.name for option in fields(TypedTournament))


def read_payoffs(
    typed: TypedTournament,
    stacks: Sequence[float],
    chips: float = 1.0,
    folder: Path | None = None,
) -> Payoffs:
    """For `stacks` in big blinds of `chips` chips. A relative `@FILE` is sought in `folder`."""
    if all(getattr(typed, key) is None for key in TOURNAMENT_KEYS):
        return Chips()
    return read_tournament(typed, stacks, chips, folder)


def read_tournament(
    typed: TypedTournament, stacks: Sequence[float], chips: float = 1.0, folder: Path | None = None
) -> IcmPayoffs | Bounties:
    """Like `read_payoffs`, where there must be payouts."""
    if typed.payouts is None:
        what = "Bounties count" if typed.bounties is not None else "A tournament counts"
        raise InputError(
            f"{what} only beside prizes, and there are no payouts. "
            "Give them too, as in --payouts 50,30,20."
        )
    field = _read_field(typed, stacks, chips, folder or Path())
    payouts = read_payouts(typed.payouts, folder, len(stacks) + (field.players if field else 0))
    icm = IcmPayoffs.of(payouts.prizes, len(stacks), field)
    ends_one_table = icm.seats == 2 and icm.places_paid <= MOST_SEATS
    if icm.paid_out and typed.left is None and typed.field is None and not ends_one_table:
        raise InputError(
            f"There are {icm.places_paid:,} prizes for {icm.seats} seats. If these are all the "
            f"players left, say so with --left {icm.seats}. If other tables are playing, give "
            "--left and --average."
        )
    return _with_bounties(icm, typed, payouts)


def _read_field(
    typed: TypedTournament, stacks: Sequence[float], chips: float, folder: Path
) -> Field | None:
    if typed.field is not None and (typed.left is not None or typed.average is not None):
        raise InputError("Give the field's stacks (--field), or --left and --average, not both.")
    if typed.field is None:
        return _spread_field(typed, stacks, chips)
    others = _listed_stacks(typed.field, stacks, chips, folder)
    return ListedField(tuple(others)) if others else None


def _listed_stacks(
    typed: Amounts, table: Sequence[float], chips: float, folder: Path
) -> Sequence[float]:
    """From a list or a table, either of which may be in a file."""
    read = partial(_field_stacks, table, chips)
    listed = f"@{typed}" if isinstance(typed, Path) else typed
    if isinstance(listed, str) and listed.startswith("@"):
        text = read_text(named_file(listed[1:], folder))
        with located(quote(listed[1:])):
            if (
                is_saved_list(text.strip())
                and "\t" not in text
                and not AMOUNT.fullmatch(text.strip())
            ):
                return read(split_list(text, "field's stacks"))
            return read_chip_counts(text, read, chips)
    if isinstance(listed, str) and (is_pasted_table(listed) or "\t" in listed):
        with located("The field"):
            return read_chip_counts(listed, read, chips)
    with suggesting_file(typed, folder):
        return read(_items(listed, "field's stacks"))


def _field_stacks(table: Sequence[float], chips: float, items: Sequence[Amount]) -> list[float]:
    _check_size(len(table) + len(items))
    stacks = [read_amount(item, "field's stack", big_blind=chips) for item in items]
    if not all(map(has_unit, items)):
        _check_unit(sum(stacks) / len(stacks), table, chips)
    return stacks


def _check_unit(mean: float, table: Sequence[float], chips: float) -> None:
    """Refuse a mean at the other tables that is big blinds beside chips, or the reverse."""
    here = sum(table) / len(table)
    apart = not 1 / _UNLIKELY < mean / here < _UNLIKELY and min(mean, here) * chips < LIKELY_CHIPS
    if apart or (chips > 1 and mean < 1 < here):
        raise InputError(
            f"The other tables' mean stack is {figure(mean * chips)}, and this table's is "
            f"{figure(here * chips)}, so one could be chips and the other big blinds. Give both "
            "in one unit, or give --big-blind and put bb after those that are big blinds."
        )


def _spread_field(typed: TypedTournament, stacks: Sequence[float], chips: float) -> Field | None:
    if typed.left is None:
        if typed.average is not None:
            raise InputError("An average stack needs the number of players left too (--left).")
        return None
    left, seats = _read_left(typed.left), len(stacks)
    if left < seats:
        raise InputError(
            f"Fewer players are left ({left}) than there are seats ({seats}). "
            "Count this table in --left."
        )
    if typed.average is None:
        if left > seats:
            raise InputError(f"With {left:,} players left, give their average too (--average).")
        return None
    average = read_amount(typed.average, "average stack", big_blind=chips)
    if left > seats:
        field = SpreadField(left - seats, average)
        field.check(sum(stacks), seats, chips)
        if not has_unit(typed.average):
            _check_unit(average, stacks, chips)
        return field
    if abs(average * seats / sum(stacks) - 1) > 0.05:
        raise InputError(
            f"All {left} players left are at this table, whose average is "
            f"{figure(sum(stacks) / seats * chips)} and not {quote(typed.average)}. Leave out "
            "--average, or count the other tables in --left."
        )
    return None


def _read_left(typed: int | str) -> int:
    try:
        left = read_count(typed, "players left", 0, 10**18)
    except InputError:  # again, for a message with the real limits
        left = read_count(typed, "number of players left", 2, MOST_PLAYERS)
    _check_size(left)
    return left


def _check_size(players: int) -> None:
    if players > MOST_PLAYERS:
        raise InputError(
            f"{players:,} players left is over the limit of {MOST_PLAYERS:,}. "
            "So far from the money, leave out the payouts and play for chips."
        )


def _with_bounties(
    icm: IcmPayoffs, typed: TypedTournament, payouts: Payouts
) -> IcmPayoffs | Bounties:
    if typed.bounties is None:
        if typed.field_bounty is not None or typed.bounty_cash is not None:
            option = "--bounty-cash" if typed.field_bounty is None else "--field-bounty"
            raise InputError(f"{option} needs the bounties at this table too (--bounties).")
        if payouts.knockout:
            raise InputError(
                f"The payouts are of a {quote(payouts.knockout)}, and no bounties are given. Give "
                "them with --bounties, or write --bounties 0 to leave them out."
            )
        return icm
    listed = typed.bounties
    if isinstance(listed, str) and re.fullmatch(
        rf"(?:[1-9]\d*,){{{icm.seats - 1}}}[1-9]\d*", listed
    ):
        listed = listed.split(",")  # one for each seat, so 45,120 holds no thousands mark
    heads = [_read_bounty(item, "bounty", payouts) for item in _items(listed, "bounties")]
    if len(heads) not in (1, icm.seats):
        raise InputError(
            f"There are {len(heads)} bounties for {icm.seats} seats. "
            "Give one for each seat, in the order of the stacks, or one for all."
        )
    elsewhere = sum(heads) / len(heads) if icm.field else 0.0
    if typed.field_bounty is not None:
        if not icm.field:
            raise InputError("--field-bounty needs other tables: --field, or --left and --average.")
        elsewhere = _read_bounty(typed.field_bounty, "field's bounty", payouts)
    if not any(heads) and not elsewhere and payouts.knockout:
        return icm
    cash = payouts.bounty_cash(typed.bounty_cash)
    return Bounties(icm, tuple(heads * (icm.seats // len(heads))), elsewhere, cash)


def _read_bounty(typed: Amount, name: str, payouts: Payouts) -> float:
    """In the unit of the payouts: money, or percent of the prize pool."""
    text = str(typed).strip()
    if payouts.in_percent and text.endswith("%"):
        return read_amount(text[:-1], name, zero=True)
    amount = read_amount(typed, name, zero=True)
    if has_unit(typed):
        raise InputError(f"The {name} {quote(typed)} must be in the money of the payouts.")
    if amount and payouts.in_percent:
        raise InputError(
            f"The payouts are percentages, and the {name} {quote(typed)} is not. Give the prizes "
            f"in money, or the {name} as a percentage of the same pool, as in {amount:g}%."
        )
    if amount and is_money(typed):
        payouts.check_money(f"the {name} {quote(typed)} is")
    return amount


def _items(typed: Amounts | Amount, name: str) -> list[Amount]:
    """One number stands for a list of one."""
    return [typed] if isinstance(typed, Real | float) else split_list(typed, name)
