"""What the files show of each tournament, and so what a hand was played for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pushfold.amounts import Amount, figure, has_unit, read_amount
from pushfold.errors import InputError
from pushfold.future.payoffs import Horizon
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.field import SpreadField
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.knockouts import Knockouts, knockouts
from pushfold.spot.payoffs.payouts import Payouts
from pushfold.spot.payoffs.protocol import Chips, Payoffs
from pushfold.spot.payoffs.summaries import Summary
from pushfold.spot.reading import LIKELY_CHIPS
from pushfold.study.histories.hand import CHIP, Hand
from pushfold.study.histories.situations import Skip

_LEAST_START = 15  # big blinds: no tournament starts shorter

PROGRESSIVE = 0.5
_CASH = {Knockouts.PLAIN: 1.0, Knockouts.PROGRESSIVE: PROGRESSIVE}  # of a bounty, paid at once
# With one prize, ICM is linear in chips. Among so many players, so are the bounties.
_FAR_FROM_THE_MONEY = 200


class Tournament:
    def __init__(self, hands: Sequence[Hand], summary: Summary | None) -> None:
        self.hands, self.summary = hands, summary

    @property
    def prizes(self) -> tuple[float, ...]:
        return self.summary.prizes if self.summary else ()

    @cached_property
    def knockouts(self) -> Knockouts:
        stated = {hand.evidence for hand in self.hands}
        return knockouts(stated | {self.summary.evidence} if self.summary else stated)

    def with_bounties(self, hand: Hand) -> Hand:
        """A plain bounty is on every head, though no seat shows it."""
        if self.knockouts is not Knockouts.PLAIN:
            return hand
        return hand._replace(bounties=(round(hand.evidence.bounty_part * CHIP),) * len(hand.names))

    def is_last_table(self, hand: Hand) -> bool:
        """Whether the files show that its players are all who are left."""
        places = [self._places.get(name, 0) for name in hand.names]
        if all(places):
            return max(places) == len(places)
        entrants = self.summary.entrants if self.summary else 0
        return 0 < entrants * self.starting_stack == _chips(hand)

    def has_other_tables(self, hand: Hand) -> bool:
        """Whether they show that others are playing too. The final table has all the chips."""
        return _chips(hand) <= self._most_at_one_of_several

    @cached_property
    def starting_stack(self) -> int:
        """0 unless there is a hand, at the lowest blinds, in which most seats have one stack."""
        lowest = min(hand.stakes.big_blind for hand in self.hands)
        for hand in (hand for hand in self.hands if hand.stakes.big_blind == lowest):
            [(stack, seats)] = Counter(hand.stacks).most_common(1)
            is_mean = stack * len(hand.stacks) == _chips(hand)  # two alike could be chance
            if (
                2 * seats > len(hand.stacks)
                and (seats > 2 or is_mean)
                and stack >= _LEAST_START * lowest
            ):
                return stack
        return 0

    def big_blind_in_money(self, hand: Hand) -> float:
        """What its chips were bought for, in prizes and bounties, or 0 if that is not known."""
        entry = hand.entry / CHIP or (self.summary.buy_in if self.summary else 0)
        return entry * hand.stakes.big_blind / self.starting_stack if self.starting_stack else 0.0

    @cached_property
    def _places(self) -> dict[str, int]:
        """The best, since a player may enter again."""
        places = dict(self.summary.places) if self.summary else {}
        for name in {hand.names[hand.hero] for hand in self.hands if hand.hero is not None}:
            account = name.rpartition("[")[2].removesuffix("]")  # all that Unibet's summary gives
            places |= {name: places[account]} if account in places else {}
        for name, place in (finish for hand in self.hands for finish in hand.finishes):
            places[name] = min(place, places.get(name, place))
        return places

    @cached_property
    def _most_at_one_of_several(self) -> int:
        richest = max(self.hands, key=_chips)
        entered = self.starting_stack * (self.summary.entrants if self.summary else 0)

        def shows_others(hand: Hand) -> bool:
            if any(self._places.get(name, 0) > len(hand.names) for name in hand.names):
                return True
            strangers = _chips(richest) > _chips(hand) and not set(richest.names) <= set(hand.names)
            return strangers or _chips(hand) <= entered - self.starting_stack

        return max(map(_chips, filter(shows_others, self.hands)), default=-1)


def tournaments_of(hands: Sequence[Hand], summaries: Iterable[Summary]) -> list[Tournament]:
    """One for each hand. Of two summaries of one tournament, that with the prizes counts."""
    known = {(s.site, s.tournament): s for s in sorted(summaries, key=lambda s: len(s.prizes))}
    keys = [(hand.site, hand.tournament or f"hand {n}") for n, hand in enumerate(hands)]
    groups = defaultdict(list)
    for key, hand in zip(keys, hands, strict=True):
        groups[key].append(hand)
    found = {key: Tournament(group, known.get(key)) for key, group in groups.items()}
    return [found[key] for key in keys]


def _chips(hand: Hand) -> int:
    return sum(hand.stacks)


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
