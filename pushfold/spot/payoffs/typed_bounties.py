"""Bounties, from what people type: beside prizes, or before those are known."""

import re
from pathlib import Path
from statistics import fmean

from pushfold.amounts import Amount, has_unit, is_money, read_amount
from pushfold.errors import InputError, quote
from pushfold.spot.payoffs.bounties import Bounties, KnockoutBonus, MysteryBounties
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.payouts import Payouts, read_envelopes
from pushfold.spot.payoffs.protocol import Chips
from pushfold.spot.payoffs.typed import TypedTournament, items

_NOT_MYSTERY = "cannot go with --mystery, whose envelopes are paid whole. Leave one of them out."


def beside_prizes(
    icm: IcmPayoffs, typed: TypedTournament, payouts: Payouts, folder: Path | None
) -> IcmPayoffs | Bounties:
    if envelopes := envelopes_of(typed, folder):
        _check_envelopes(envelopes, typed.mystery, payouts, len(icm.payouts))
        mean = fmean(envelopes.prizes)
        elsewhere = mean if icm.field else 0.0
        return MysteryBounties(icm, (mean,) * icm.seats, elsewhere, 1.0, len(envelopes.prizes))
    if typed.bounties is None:
        reason = "needs the bounties at this table too (--bounties)."
        typed.refuse(reason, "field_bounty", "bounty_cash")
        if payouts.knockout:
            raise InputError(
                f"The payouts are of a {quote(payouts.knockout)}, and no bounties are given. Give "
                "them with --bounties, or write --bounties 0 to leave them out."
            )
        return icm
    heads = tuple(in_prize_money(item, "bounty", payouts) for item in _by_seat(typed, icm.seats))
    elsewhere = fmean(heads) if icm.field else 0.0
    if typed.field_bounty is not None:
        if not icm.field:
            raise InputError("--field-bounty needs other tables: --field, or --left and --average.")
        elsewhere = in_prize_money(typed.field_bounty, "field's bounty", payouts)
    if not any(heads) and not elsewhere and payouts.knockout:
        return icm
    return Bounties(icm, heads, elsewhere, payouts.bounty_cash(typed.bounty_cash))


def without_prizes(
    typed: TypedTournament, seats: int, chips: float, folder: Path | None
) -> KnockoutBonus:
    """In big blinds, or in money where a chip is worth what it was bought for."""
    if envelopes := envelopes_of(typed, folder):
        listed: list[Amount] = [fmean(envelopes.prizes)] * seats
    else:
        listed = _by_seat(typed, seats)
    heads = tuple(read_amount(item, "bounty", zero=True) for item in listed)
    if in_big_blinds(typed, listed):
        return KnockoutBonus(Chips(), heads)
    buy_in, start = typed.money_paid_in, typed.starting_blinds(chips)
    if buy_in is None or start is None or (envelopes and envelopes.in_percent):
        raise InputError(
            f"The bounties {quote(typed.mystery or typed.bounties)} have no payouts to be set "
            "beside. Give --payouts; or price money by --starting-stack and --buy-in; or say what "
            "a knockout is worth, as in --bounties 4bb."
        )
    cash = 1.0 if envelopes else Payouts(()).bounty_cash(typed.bounty_cash)
    return KnockoutBonus(Chips(), heads, cash, buy_in / start)


def envelopes_of(typed: TypedTournament, folder: Path | None = None) -> Payouts | None:
    if typed.mystery is None:
        return None
    typed.refuse(_NOT_MYSTERY, "bounties", "field_bounty", "bounty_cash")
    return read_envelopes(typed.mystery, folder)


def in_big_blinds(typed: TypedTournament, listed: list[Amount]) -> bool:
    """Whether the bounties are. A 0 needs no unit."""
    units = {has_unit(item) for item in listed if read_amount(item, "bounty", zero=True)}
    if len(units) > 1:
        raise InputError(
            f"The bounties {quote(typed.bounties)} mix big blinds and money. Write bb after each."
        )
    if found := units == {True} or (not units and all(map(has_unit, listed))):
        reason = "is for a bounty in money. One in big blinds is what the knockout is worth."
        typed.refuse(reason, "bounty_cash", "buy_in", "starting_stack")
    return found


def check_envelope_count(envelopes: int, players: int) -> None:
    if envelopes > players:
        raise InputError(
            f"There are {envelopes:,} envelopes, which is more than the {players:,} players left. "
            "List only those that have not been drawn, and count the other tables in --left."
        )


def _check_envelopes(envelopes: Payouts, typed: object, payouts: Payouts, players: int) -> None:
    check_envelope_count(len(envelopes.prizes), players)
    if bool(envelopes.in_percent) != bool(payouts.in_percent):
        raise InputError(
            f"Of the payouts and the envelopes {quote(typed)}, only one is in percent. Give both "
            "in money, or both in percent of the prize pool."
        )
    if envelopes.in_percent is False:
        payouts.check_money("the envelopes are")


def _by_seat(typed: TypedTournament, seats: int) -> list[Amount]:
    listed = typed.bounties
    assert listed is not None
    if isinstance(listed, str) and re.fullmatch(rf"(?:[1-9]\d*,){{{seats - 1}}}[1-9]\d*", listed):
        listed = listed.split(",")  # one for each seat, so 45,120 holds no thousands mark
    if len(found := items(listed, "bounties")) not in (1, seats):
        raise InputError(
            f"There are {len(found)} bounties for {seats} seats. "
            "Give one for each seat, in the order of the stacks, or one for all."
        )
    return found * (seats // len(found))


def in_prize_money(typed: Amount, name: str, payouts: Payouts) -> float:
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
