"""Payoffs, from what people type."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

from pushfold.amounts import (
    Amount,
    Amounts,
    figure,
    has_unit,
    read_amount,
    read_count,
    split_list,
)
from pushfold.errors import InputError, located, quote
from pushfold.files import named_file, read_text, suggesting_file
from pushfold.spot.payoffs.bounties import Bounties, with_heads_moved
from pushfold.spot.payoffs.cells import AMOUNT
from pushfold.spot.payoffs.chip_counts import read_chip_counts
from pushfold.spot.payoffs.field import MOST_PLAYERS, Field, ListedField, SpreadField
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.payouts import (
    Payouts,
    is_pasted_table,
    is_saved_list,
    read_payouts,
)
from pushfold.spot.payoffs.protocol import Chips, Payoffs
from pushfold.spot.payoffs.typed import TOURNAMENT_KEYS, TypedTournament, items
from pushfold.spot.payoffs.typed_bounties import beside_prizes, without_prizes
from pushfold.spot.payoffs.typical import is_typical, read_entrants, typical_icm
from pushfold.spot.positions import MOST_SEATS
from pushfold.spot.reading import LIKELY_CHIPS
from pushfold.spot.table import Table

_UNLIKELY = 30  # the field's mean stack is seldom this many times more or less than a table's
_NO_PAYOUTS = (
    "counts only beside prizes, and there are no payouts. Give them too, as in --payouts 50,30,20."
)
_HAS_PAYOUTS = "is for --payouts typical, or for bounties with no payouts. Leave it out."


def read_payoffs(
    typed: TypedTournament, table: Table, chips: float = 1.0, folder: Path | None = None
) -> Payoffs:
    """A big blind is `chips` chips. A relative `@FILE` is sought in `folder`."""
    if all(getattr(typed, key) is None for key in TOURNAMENT_KEYS):
        return Chips()
    if typed.payouts is None and (typed.bounties, typed.mystery) != (None, None):
        typed.refuse(_NO_PAYOUTS, "field", "left", "average", "field_bounty", "entrants")
        found: Payoffs = without_prizes(typed, table.seats, chips, folder)
    elif table.blinds.rake and typed.payouts is not None:
        raise InputError(
            "A rake is for a cash game, and payouts are for a tournament, whose pots pay none. "
            "Leave out --rake or --payouts."
        )
    else:
        found = read_tournament(typed, table.stacks, chips, folder)
    return cast(Payoffs, with_heads_moved(found, table.straddled))


def read_tournament(
    typed: TypedTournament, stacks: Sequence[float], chips: float = 1.0, folder: Path | None = None
) -> IcmPayoffs | Bounties:
    """Like `read_payoffs`, where there must be payouts. `stacks` are in big blinds."""
    if (listed := typed.payouts) is None:
        typed.refuse("prices bounties, and none are given (--bounties).", "starting_stack")
        raise InputError(f"A tournament {_NO_PAYOUTS}")
    if typed.entrants is None and is_typical(typed.payouts):
        raise InputError("Typical payouts need the number of entrants (--entrants).")
    entrants = None if typed.entrants is None else read_entrants(typed.entrants)
    if not is_typical(typed.payouts):
        typed.refuse(_HAS_PAYOUTS, "entrants", "buy_in", "starting_stack")
    elif entrants and (start := typed.starting_blinds(chips)):
        if typed.left is None or typed.average is not None:
            raise InputError(
                "Beside payouts, --starting-stack stands in for --average: give --left."
            )
        typed = replace(typed, average=f"{start * entrants / max(_read_left(typed.left), 1)}bb")
    field = _read_field(typed, stacks, chips, folder or Path())
    if entrants:
        icm: IcmPayoffs = typical_icm(entrants, typed.money_paid_in, len(stacks), field)
        payouts = Payouts((), in_percent=False, in_buy_ins=typed.buy_in is None)
    else:
        payouts = read_payouts(listed, folder, len(stacks) + (field.players if field else 0))
        icm = IcmPayoffs.of(payouts.prizes, len(stacks), field)
    ends_one_table = icm.seats == 2 and icm.places_paid <= MOST_SEATS
    if icm.paid_out and typed.left is None and typed.field is None and not ends_one_table:
        raise InputError(
            f"There are {icm.places_paid:,} prizes for {icm.seats} seats. If these are all the "
            f"players left, say so with --left {icm.seats}. If other tables are playing, give "
            "--left and --average."
        )
    return beside_prizes(icm, typed, payouts, folder)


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
        return read(items(listed, "field's stacks"))


def _field_stacks(table: Sequence[float], chips: float, typed: Sequence[Amount]) -> list[float]:
    _check_size(len(table) + len(typed))
    stacks = [read_amount(item, "field's stack", big_blind=chips) for item in typed]
    if not all(map(has_unit, typed)):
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
