"""Which decisions a sheet has, and which of them share a grid."""

from collections.abc import Sequence
from typing import NamedTuple

from pushfold.paper import PANELS_ON_PAGE
from pushfold.spot.betting import ActionKind
from pushfold.spot.patterns import Pattern
from pushfold.study.sets.sheets.seat_groups import Group, Pair, grouped
from pushfold.study.sets.sheets.sheet import Topic


class Shared(NamedTuple):
    caption: str
    members: tuple[Pattern, ...]


def shared_grids(topic: Topic, positions: Sequence[str]) -> list[Shared]:
    seats = len(positions)
    last, firsts = seats - 1, list[Pair]((seat, None) for seat in range(seats - 1))
    limper, limp = positions[last - 1], (last - 1, ActionKind.CALL)
    if topic in (Topic.PUSH, Topic.FIRST_IN):
        return [
            Shared(f"{group.seats(positions)} first in", tuple((s, ()) for s, _ in group.members))
            for group in grouped(firsts, seats)
        ]
    if topic is Topic.VS_LIMP:
        return [Shared(f"{positions[last]} vs {limper}'s limp", ((last, (limp,)),))]
    is_all_in = topic in (Topic.VS_ALL_IN, Topic.VS_RESHOVE)
    faced = ActionKind.ALL_IN if is_all_in else ActionKind.RAISE
    if topic in (Topic.VS_RAISE, Topic.VS_ALL_IN):
        return [
            Shared(
                f"{group.seats(positions)} vs {group.openers(positions)}'s {faced.value}",
                tuple((seat, ((opener or 0, faced),)) for seat, opener in group.members),
            )
            for group in grouped([(s, opener) for s in range(seats) for opener in range(s)], seats)
        ]

    def raised(group: Group) -> Shared:
        members = (
            (seat, ((seat, ActionKind.RAISE), (other, faced)))
            for seat, _ in group.members
            for other in range(seat + 1, seats)
        )
        words = "an all-in" if is_all_in else "a 3-bet"
        return Shared(f"{group.seats(positions)} raised, vs {words}", tuple(members))

    # The limp takes a place on each page, and the answers to a limp take two on theirs.
    raisers = grouped(firsts, seats, PANELS_ON_PAGE - 1 if is_all_in else PANELS_ON_PAGE - 3)
    words = "an all-in" if is_all_in else "a raise"
    limped = Shared(f"{limper} limped, vs {words}", ((last - 1, (limp, (last, faced))),))
    return [*map(raised, raisers), limped]
