"""What the files show of each tournament: its prizes, its starting stack, and who is left."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from pushfold.spot.payoffs.knockouts import Knockouts, knockouts
from pushfold.spot.payoffs.summaries import Summary
from pushfold.study.histories.hand import CHIP, Hand

_LEAST_START = 15  # big blinds: no tournament starts shorter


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
