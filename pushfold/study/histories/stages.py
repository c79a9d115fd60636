"""Which hands were played while other tables were, as far as the files show."""

from collections import defaultdict
from collections.abc import Iterable

from pushfold.study.histories.hand import Hand


def before_the_final_table(hands: Iterable[Hand]) -> list[bool]:
    """For each hand. The final table has all the chips, and every player who is left."""
    hands = list(hands)
    tournaments: dict[object, list[int]] = defaultdict(list)
    for number, hand in enumerate(hands):
        tournaments[(hand.site, hand.tournament) if hand.tournament else number].append(number)
    early = [False] * len(hands)
    for numbers in tournaments.values():
        own = [hands[number] for number in numbers]
        richest = max(own, key=_chips)
        places: dict[str, int] = {}  # the best, since a player may enter again
        for name, place in (finish for hand in own for finish in hand.finishes):
            places[name] = min(place, places.get(name, place))
        shown = (hand for hand in own if _shows_other_tables(hand, richest, places))
        most = max(map(_chips, shown), default=-1)
        for number, hand in zip(numbers, own, strict=True):
            early[number] = _chips(hand) <= most
    return early


def _shows_other_tables(hand: Hand, richest: Hand, places: dict[str, int]) -> bool:
    if any(places.get(name, 0) > len(hand.names) for name in hand.names):
        return True
    return _chips(richest) > _chips(hand) and not set(richest.names) <= set(hand.names)


def _chips(hand: Hand) -> int:
    return sum(hand.stacks)
