"""What the files show of each tournament: its prizes, its bounties and who was left."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from pushfold.spot.payoffs.knockouts import Knockouts, knockouts
from pushfold.spot.payoffs.summaries import Summary
from pushfold.study.histories.given import Given
from pushfold.study.histories.hand import CHIP, Hand

_LEAST_START = 15  # big blinds: no tournament starts shorter
DOUBT = 1.5  # times: how far out a count of the players left may be. See docs/review.md.


class Tournament:
    def __init__(self, hands: Sequence[Hand], summary: Summary | None, given: Given) -> None:
        self.hands, self.summary, self._given = hands, summary, given
        self.entrants = given.entrants or (summary.entrants if summary else 0)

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
        return 0 < self.entrants * self.starting_stack == _chips(hand)

    def has_other_tables(self, hand: Hand) -> bool:
        """Whether they show that others are playing too. The final table has all the chips."""
        return _chips(hand) <= self._most_at_one_of_several

    @cached_property
    def starting_stack(self) -> int:
        """0 unless it is given, or in a hand at the lowest blinds most seats have one stack."""
        if self._given.starting_stack:
            return round(self._given.starting_stack * CHIP)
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

    @property
    def all_chips(self) -> int:
        """0 if they are not known."""
        return (
            0 if self.summary and self.summary.has_rebuys else self.entrants * self.starting_stack
        )

    def buy_in(self, hand: Hand) -> float:
        """What an entry adds to the prizes and bounties, or 0 if that is not known."""
        shown = hand.entry / CHIP or (self.summary.buy_in if self.summary else 0)
        return self._given.buy_in or shown

    def prize_part(self, hand: Hand) -> float:
        """Of that. Unless the files part them, a knockout's is taken to be half."""
        stated = (hand.evidence, *([self.summary.evidence] if self.summary else []))
        parts = ((each.prize_part, each.bounty_part) for each in stated if each.bounty_part)
        prizes, bounty = next(parts, (1.0, float(self.knockouts is not Knockouts.NONE)))
        return round(self.buy_in(hand) * prizes / (prizes + bounty), 6)

    def players_left(self, hand: Hand) -> tuple[int, int, int] | None:
        """The likeliest count, and the least and most that are likely. None if there is no telling.

        That is all the chips over this table's mean stack, within what the finishes allow.
        """
        seats, number = len(hand.stacks), self._numbers[hand.id]
        later = (place for each in self._in_order[number:] for _, place in each.finishes)
        here = (self._places.get(name, 0) for name in hand.names)
        own = self.summary.own_place if self.summary else 0
        least = max(seats + self.has_other_tables(hand), own, *here, *later)
        earlier = (place - 1 for each in self._in_order[:number] for _, place in each.finishes)
        most = max(min((self.entrants, *earlier)), least)
        guess = self.all_chips * seats / _chips(hand) or (least * most) ** 0.5
        if not self.all_chips and most > DOUBT**2 * least:
            return None
        likely = min(max(guess, least), most)
        low, high = max(likely / DOUBT, least), min(likely * DOUBT, most)
        return round(likely), round(low), round(high)

    @cached_property
    def _in_order(self) -> list[Hand]:
        return sorted(self.hands, key=lambda hand: (hand.stakes.big_blind, len(hand.id), hand.id))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {hand.id: number for number, hand in enumerate(self._in_order)}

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
        entered = self.starting_stack * self.entrants

        def shows_others(hand: Hand) -> bool:
            if any(self._places.get(name, 0) > len(hand.names) for name in hand.names):
                return True
            strangers = _chips(richest) > _chips(hand) and not set(richest.names) <= set(hand.names)
            return strangers or _chips(hand) <= entered - self.starting_stack

        return max(map(_chips, filter(shows_others, self.hands)), default=-1)


def tournaments_of(
    hands: Sequence[Hand], summaries: Iterable[Summary], given: Given
) -> list[Tournament]:
    """One for each hand. Of two summaries of one tournament, that with the prizes counts."""
    known = {(s.site, s.tournament): s for s in sorted(summaries, key=lambda s: len(s.prizes))}
    keys = [(hand.site, hand.tournament or f"hand {n}") for n, hand in enumerate(hands)]
    groups = defaultdict(list)
    for key, hand in zip(keys, hands, strict=True):
        groups[key].append(hand)
    found = {key: Tournament(group, known.get(key), given) for key, group in groups.items()}
    return [found[key] for key in keys]


def _chips(hand: Hand) -> int:
    return sum(hand.stacks)
