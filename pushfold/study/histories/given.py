"""What the user tells a review of the tournaments, where the files do not."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import fmean

from pushfold.amounts import Amount, has_unit, read_amount, read_count
from pushfold.errors import InputError, quote
from pushfold.future.payoffs import Horizon
from pushfold.spot.payoffs.field import MOST_PLAYERS
from pushfold.spot.payoffs.payouts import Payouts, read_payouts
from pushfold.spot.payoffs.typed import TypedTournament, items
from pushfold.spot.payoffs.typed_bounties import check_envelope_count, envelopes_of, in_big_blinds
from pushfold.spot.payoffs.typical import is_typical, read_entrants
from pushfold.spot.positions import MOST_SEATS

Left = int | str | Mapping[str, int | str]


@dataclass(frozen=True)
class Given:
    """Each holds for every tournament, but for `left_in`."""

    payouts: Payouts | None = None
    typical: bool = False  # whether to use typical prizes where the files list none
    entrants: int | None = None
    left: int | None = None
    left_in: Mapping[str, int] = field(default_factory=dict)  # by the tournament's number
    average: Amount | None = None  # in big blinds, unless it is a bare number that must be chips
    bounty: float | None = None  # on each head that shows none
    bounty_in_blinds: bool = False  # and then on every head
    bounty_cash: Amount | None = None
    buy_in: float | None = None
    starting_stack: float | None = None  # in chips
    horizon: Horizon = field(default_factory=Horizon)


def read_given(typed: TypedTournament, left: Left | None, horizon: Horizon) -> Given:
    typical, left_in = is_typical(typed.payouts), _by_tournament(left)
    count = None if left is None or left_in else _count(left)
    if typed.average is not None:
        if left is None:
            raise InputError("An average stack needs the number of players left too (--left).")
        read_amount(typed.average, "average stack")
    elif count and count > MOST_SEATS and not typical:
        raise InputError(f"With {count:,} players left, give their average too (--average).")
    if not typical:
        typed.refuse("is for --payouts typical. Add that, or leave it out.", "entrants")
    payouts = None
    if typed.payouts is not None and not typical:
        payouts = read_payouts(typed.payouts, left=count or MOST_SEATS)
    if typed.bounty_cash is not None:
        (payouts or Payouts(())).bounty_cash(typed.bounty_cash)  # refused before any work
    bounty, in_blinds = _bounty(typed, count)
    if typed.starting_stack is not None and has_unit(typed.starting_stack):
        raise InputError(
            f"Blinds rise, so give the starting stack {quote(typed.starting_stack)} in chips."
        )
    return Given(
        payouts=payouts,
        typical=typical,
        entrants=None if typed.entrants is None else read_entrants(typed.entrants),
        left=count,
        left_in=left_in,
        average=typed.average,
        bounty=bounty,
        bounty_in_blinds=in_blinds,
        bounty_cash=typed.bounty_cash if typed.mystery is None else 1,
        buy_in=typed.money_paid_in,
        starting_stack=None
        if typed.starting_stack is None
        else read_amount(typed.starting_stack, "starting stack"),
        horizon=horizon,
    )


def _bounty(typed: TypedTournament, left: int | None) -> tuple[float | None, bool]:
    if envelopes := envelopes_of(typed):
        check_envelope_count(len(envelopes.prizes), left or MOST_PLAYERS)
        if envelopes.in_percent:
            raise InputError(f"Give the envelopes {quote(typed.mystery)} in money.")
        return fmean(envelopes.prizes), False
    if typed.bounties is None:
        return None, False
    if len(listed := items(typed.bounties, "bounties")) > 1:
        raise InputError(
            f"Seats change from hand to hand, so give one bounty, not {quote(typed.bounties)}."
        )
    if (in_blinds := in_big_blinds(typed, listed)) and typed.payouts is not None:
        raise InputError(f"The bounty {quote(listed[0])} must be in the money of the payouts.")
    return read_amount(listed[0], "bounty"), in_blinds


def _by_tournament(left: Left | None) -> dict[str, int]:
    """From `3012=40,3044=12`. A plain count gives none."""
    if isinstance(left, Mapping):
        return {str(number): _count(count) for number, count in left.items()}
    if "=" not in str(left):
        return {}
    pairs = (item.partition("=") for item in re.split(r"[,;\s]+(?=[^,;\s]*=)", str(left)) if item)
    return {number.strip().removeprefix("#"): _count(count) for number, _, count in pairs}


def _count(typed: object) -> int:
    return read_count(str(typed), "number of players left", 2, MOST_PLAYERS)
