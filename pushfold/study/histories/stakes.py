"""What a hand was played for: chips, prizes or bounties, as far as the user and the files say."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pushfold.amounts import Amount, figure, has_unit, read_amount
from pushfold.errors import InputError
from pushfold.future.reading import Horizon
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.chips import Chips
from pushfold.spot.payoffs.field import SpreadField
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.knockouts import Knockouts
from pushfold.spot.payoffs.payouts import Payouts
from pushfold.spot.payoffs.protocol import Payoffs
from pushfold.spot.reading import LIKELY_CHIPS
from pushfold.study.histories.hand import CHIP, Hand
from pushfold.study.histories.situations import Skip
from pushfold.study.histories.tournaments import Tournament

PROGRESSIVE = 0.5
_CASH = {Knockouts.PLAIN: 1.0, Knockouts.PROGRESSIVE: PROGRESSIVE}  # of a bounty, paid at once
# With one prize, ICM is linear in chips. Among so many players, so are the bounties.
_FAR_FROM_THE_MONEY = 200


@dataclass(frozen=True)
class Given:
    """What the user says of every tournament."""

    payouts: Payouts | None = None
    left: int | None = None
    average: Amount | None = None  # in big blinds, unless it is a bare number that must be chips
    bounty_cash: Amount | None = None
    horizon: Horizon = field(default_factory=Horizon)


class PlayedFor(NamedTuple):
    payoffs: Payoffs
    counted_in: str  # "chips", "prizes", "chips and bounties" or "prizes and bounties"
    unpriced_bounty: bool
    assumption: str = ""

    @property
    def has_prizes(self) -> bool:
        return self.counted_in.startswith("prizes")


_CHIPS = PlayedFor(Chips(), "chips", False), PlayedFor(Chips(), "chips", True)


def played_for(hand: Hand, tournament: Tournament, given: Given) -> PlayedFor | Skip:
    seats, payouts = len(hand.stacks), given.payouts
    if payouts and given.left is None and tournament.has_other_tables(hand):
        return Skip.OTHER_TABLES
    if not payouts and tournament.prizes and (given.left or tournament.is_last_table(hand)):
        payouts = Payouts(tournament.prizes, in_percent=False)
    # With two players left, the last bounty goes with first place, and so changes no play.
    in_play = tournament.knockouts is not Knockouts.NONE or bool(payouts and payouts.knockout)
    in_play &= (given.left or seats) > 2
    cash = any(hand.bounties) * _CASH.get(tournament.knockouts, 0.0)  # 0 if it cannot be priced
    if not payouts:
        blind = tournament.big_blind_in_money(hand) if cash and in_play else 0
        return _chips_and_bounties(hand, blind, cash, given) if blind else _CHIPS[in_play]
    try:
        icm = IcmPayoffs.of(payouts.prizes, seats, _field(hand, given))
    except InputError:
        return Skip.NO_FIELD
    if not cash:
        return PlayedFor(icm, "prizes", in_play)
    return PlayedFor(_with_bounties(icm, hand, payouts, cash, given), "prizes and bounties", False)


def _field(hand: Hand, given: Given) -> SpreadField | None:
    seats, big_blind = len(hand.stacks), hand.stakes.big_blind
    if given.left in (None, seats):
        return None
    if given.average is None or given.left is None or given.left < seats:
        raise InputError("The field does not fit.")
    average = read_amount(given.average, "average stack")
    if average >= LIKELY_CHIPS and not has_unit(given.average):
        average /= big_blind / CHIP
    others = SpreadField(given.left - seats, average)
    others.check(sum(hand.stacks) / big_blind, seats)
    return others


def _with_bounties(
    icm: IcmPayoffs, hand: Hand, payouts: Payouts, cash: float, given: Given
) -> Bounties:
    heads = tuple(bounty / CHIP for bounty in hand.bounties)
    elsewhere = sum(heads) / len(heads) if icm.field else 0.0
    return Bounties(icm, heads, elsewhere, payouts.bounty_cash(given.bounty_cash, cash))


def _chips_and_bounties(hand: Hand, blind: float, cash: float, given: Given) -> PlayedFor:
    """A big blind is worth what it was bought for: `blind`, in money."""
    seats, left = len(hand.stacks), _FAR_FROM_THE_MONEY
    average = round(sum(hand.stacks) / hand.stakes.big_blind / seats, 2)
    prize = round(left * (average * blind - sum(hand.bounties) / CHIP / seats), 2)
    if prize <= 0:
        return _CHIPS[True]
    icm = IcmPayoffs.of([prize], seats, SpreadField(left - seats, average))
    said = (
        f"A big blind is taken to be worth {figure(blind)}, by the buy-in and the starting stack."
    )
    return PlayedFor(
        _with_bounties(icm, hand, Payouts((prize,)), cash, given), "chips and bounties", False, said
    )
