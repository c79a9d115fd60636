"""Seats that play much alike, and so share a grid on a sheet that has room for six a side."""

from bisect import bisect_left
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from pushfold.paper import PANELS_ON_PAGE

Pair = tuple[int, int | None]  # a seat, and the one seat that has come in before it, if any

OTHER_SEATS = "Other seats"
_OPENERS_BEHIND = (1, 2, 4)  # the big blind has a grid against each of these, and one for the rest
_STEALS_FROM = 3  # players behind the cutoff


class Group(NamedTuple):
    members: tuple[Pair, ...]

    @property
    def middle(self) -> Pair:
        """The member whose chart they all play."""
        places = np.array([(seat, opener or 0) for seat, opener in self.members])
        return self.members[int(((places - places.mean(axis=0)) ** 2).sum(axis=1).argmin())]

    def seats(self, positions: Sequence[str]) -> str:
        seats = sorted({seat for seat, _ in self.members})
        return (
            OTHER_SEATS
            if len(seats) > 1 and self.members[0][1] is not None
            else _run(positions, seats)
        )

    def openers(self, positions: Sequence[str]) -> str:
        return _run(positions, sorted({opener for _, opener in self.members if opener is not None}))


def grouped(pairs: Sequence[Pair], players: int, room: int = PANELS_ON_PAGE) -> list[Group]:
    """Of first turns, or else of answers. If there is room, each has a grid of its own."""
    last = players - 1

    def key(place: int, seat: int, opener: int | None) -> Hashable:
        # First in, or an opener's calls of each re-shove: the earliest seats share.
        if len(pairs) <= room or opener is None or opener > seat:
            return min(len(pairs) - place, room)
        if seat == last:
            return "big blind", bisect_left(_OPENERS_BEHIND, last - opener)
        return "others", last - opener > _STEALS_FROM

    groups: dict[Hashable, list[Pair]] = {}
    for place, pair in enumerate(sorted(pairs)):
        groups.setdefault(key(place, *pair), []).append(pair)
    return [Group(tuple(members)) for members in groups.values()]


def _run(positions: Sequence[str], seats: Sequence[int]) -> str:
    names = [positions[seat] for seat in seats]
    return f"{names[0]} to {names[-1]}" if len(names) > 2 else " or ".join(names)
