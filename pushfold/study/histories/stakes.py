"""What a hand was played for, from its tournament and from what the user says."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from pushfold.amounts import figure, has_unit, read_amount
from pushfold.errors import InputError, quote
from pushfold.future.payoffs import no_payouts
from pushfold.solving.question import exact
from pushfold.spot.payoffs.bounties import Bounties, KnockoutBonus
from pushfold.spot.payoffs.field import SpreadField
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.knockouts import Knockouts
from pushfold.spot.payoffs.payouts import Payouts
from pushfold.spot.payoffs.protocol import Chips, Payoffs
from pushfold.spot.payoffs.typical import places_paid, typical_icm
from pushfold.spot.reading import LIKELY_CHIPS
from pushfold.study.histories.given import Given
from pushfold.study.histories.hand import CHIP, Hand
from pushfold.study.histories.situations import Skip
from pushfold.study.histories.tournaments import Tournament

PROGRESSIVE = 0.5
_CASH = {Knockouts.PLAIN: 1.0, Knockouts.PROGRESSIVE: PROGRESSIVE}  # of a bounty, paid at once


class PlayedFor(NamedTuple):
    payoffs: Payoffs  # with the seats as the hand lists them
    counted_in: str  # "chips", "prizes", "chips and bounties" or "prizes and bounties"
    unpriced_bounty: bool
    assumption: str = ""
    pricing: tuple[tuple[str, str], ...] = ()  # the options that price its bounties in chips
    others: "tuple[PlayedFor, ...]" = ()  # as likely, where the players left are a guess

    @property
    def has_prizes(self) -> bool:
        return self.counted_in.startswith("prizes")


class _Heads(NamedTuple):
    amounts: tuple[float, ...]  # in money
    cash: float  # the share that the kind of tournament pays at once


def played_for(
    hand: Hand, tournament: Tournament, given: Given, is_knockout: bool = False
) -> PlayedFor | Skip:
    """`is_knockout` is whether to take it for one, though the files show no sign."""
    seats, left = len(hand.stacks), given.left_in.get(hand.tournament, given.left)
    if given.payouts and left is None and tournament.has_other_tables(hand):
        return Skip.OTHER_TABLES
    is_typical = given.typical and tournament.entrants > 1
    has_prizes = given.payouts or tournament.prizes or is_typical
    is_known = has_prizes and (given.payouts or left or tournament.is_last_table(hand))
    guesses = tournament.players_left(hand) if is_typical and not is_known else None
    is_knockout |= tournament.knockouts is not Knockouts.NONE
    is_knockout |= bool(given.payouts and given.payouts.knockout)
    heads = _heads(hand, tournament, given) if is_knockout else None
    # With two players left, the last bounty goes with first place, and so changes no play.
    in_play = is_knockout and (left or seats) > 2
    if not (is_known or guesses):
        in_chips = _in_chips(hand, tournament, given, heads) if in_play else None
        return in_chips or PlayedFor(Chips(), "chips", in_play)

    def at(count: int, said: str = "") -> PlayedFor:
        icm = _prizes(hand, tournament, given, count)
        if not heads or not (given.payouts or tournament.prizes or tournament.buy_in(hand)):
            return PlayedFor(icm, "prizes", in_play, said)
        cash = (given.payouts or Payouts(())).bounty_cash(given.bounty_cash, heads.cash)
        bounties = Bounties(icm, heads.amounts, fmean(heads.amounts) * bool(icm.field), cash)
        return PlayedFor(bounties, "prizes and bounties", False, said)

    try:
        if not guesses:
            return at(left or seats)
        likeliest, least, most = guesses
        paid = len(tournament.prizes) or places_paid(tournament.entrants)
        others = {least, most, *(count for count in (paid, paid + 1) if least < count < most)}
        said = f"From {least:,} to {most:,} players were likely left, and {{:,}} are assumed."
        found = [
            at(n, said.format(n) * (least < most))
            for n in (likeliest, *sorted(others - {likeliest}))
        ]
    except _NoFitError:
        return Skip.NO_FIELD
    return found[0]._replace(others=tuple(found[1:]))


class _NoFitError(Exception):
    pass


def _heads(hand: Hand, tournament: Tournament, given: Given) -> _Heads | None:
    if cash := any(hand.bounties) * _CASH.get(tournament.knockouts, 0.0):
        return _Heads(tuple(bounty / CHIP for bounty in hand.bounties), cash)
    if given.bounty and not given.bounty_in_blinds:
        return _Heads((given.bounty,) * len(hand.stacks), PROGRESSIVE)
    return None


def _in_chips(
    hand: Hand, tournament: Tournament, given: Given, heads: _Heads | None
) -> PlayedFor | None:
    """With bounties, if they can be priced. A chip is worth what it was bought for."""
    if given.bounty and given.bounty_in_blinds:
        bonus = KnockoutBonus(Chips(), (given.bounty,) * len(hand.stacks))
        return PlayedFor(bonus, "chips and bounties", False)
    buy_in, start = tournament.buy_in(hand), tournament.starting_stack / CHIP
    if not (heads and buy_in and start):
        return None
    blind = buy_in / (start / (hand.stakes.big_blind / CHIP))
    cash = Payouts(()).bounty_cash(given.bounty_cash, heads.cash)
    return PlayedFor(
        KnockoutBonus(Chips(), heads.amounts, cash, blind),
        "chips and bounties",
        False,
        f"A big blind is taken to be worth {figure(blind)}, by the buy-in and the starting stack.",
        (("buy_in", exact(buy_in)), ("starting_stack", exact(start))),
    )


def _prizes(hand: Hand, tournament: Tournament, given: Given, left: int) -> IcmPayoffs:
    seats = len(hand.stacks)
    try:
        field = None if left == seats else _field(hand, tournament, given, left)
        if listed := given.payouts.prizes if given.payouts else tournament.prizes:
            return IcmPayoffs.of(listed, seats, field)
        return typical_icm(tournament.entrants, tournament.prize_part(hand) or None, seats, field)
    except InputError:
        raise _NoFitError from None


def _field(hand: Hand, tournament: Tournament, given: Given, left: int) -> SpreadField:
    """The average is the one given, or by all the chips if those fit, or else this table's."""
    seats, big_blind, held = len(hand.stacks), hand.stakes.big_blind, sum(hand.stacks)
    if left < seats or (left == given.left and given.average is None and not given.typical):
        raise _NoFitError
    average = round(
        (tournament.all_chips / left if tournament.all_chips > held else held / seats) / big_blind,
        6,
    )
    if given.average is not None:
        average = read_amount(given.average, "average stack")
        if average >= LIKELY_CHIPS and not has_unit(given.average):
            average /= big_blind / CHIP
    others = SpreadField(left - seats, average)
    others.check(held / big_blind, seats)
    return others


def check_given(
    given: Given, tournaments: Sequence[Tournament], staked: Sequence[tuple[Hand, PlayedFor]]
) -> None:
    """Refuse what the files give no use for, or cannot all fit."""
    if given.typical and not any(each.entrants or each.prizes for each in tournaments):
        raise InputError("No summary gives the entrants, which typical payouts need: --entrants N.")
    for number in given.left_in.keys() - {each.hands[0].tournament for each in tournaments}:
        raise InputError(f"--left names the tournament {quote(number)}, and no hand is from it.")
    if not (given.payouts or given.typical or any(each.prizes for each in tournaments)):
        if given.horizon.hands:
            raise no_payouts()
        if given.left or given.left_in:
            raise InputError(
                "--left needs the prizes too: --payouts, or a summary that lists them."
            )
    priced = [hand for hand, stakes in staked if "bounties" in stakes.counted_in]
    prices = (given.bounty, given.bounty_cash, None if given.typical else given.buy_in)
    is_unpriced = any(stakes.unpriced_bounty for _, stakes in staked)
    if (
        not priced
        and not given.payouts
        and (given.bounty_cash is not None or (is_unpriced and any(prices)))
    ):
        raise InputError(
            "No bounty in these hands can be priced. Give --payouts, or the bounty (--bounties) "
            "with --starting-stack and --buy-in, or what a knockout is worth, as in --bounties 4bb."
        )
    buy_ins = sorted({hand.buy_in for hand in priced})
    if given.payouts and any(any(hand.bounties) for hand in priced):
        given.payouts.check_money("the hands' bounties are")
    if (given.payouts or given.buy_in) and len(buy_ins) > 1:
        what = "list of prizes" if given.payouts else "--buy-in"
        raise InputError(
            f"The hands have bounties from buy-ins of {quote(buy_ins[0])} and {quote(buy_ins[1])}, "
            f"and one {what} cannot fit both. Review each tournament on its own."
        )
