"""The question behind a break-even chart: who pushes first in, and what calls."""

from dataclasses import dataclass, replace

import numpy as np

from pushfold.amounts import read_count
from pushfold.errors import InputError, quote
from pushfold.pricing.breakeven import PERFECT
from pushfold.pricing.ranking import read_range
from pushfold.ranges.range import Range
from pushfold.spot.positions import MOST_SEATS, positions_at, seat_named
from pushfold.spot.table import Blinds

USUAL_OVERCALLS = "QQ+,AK"
POOL = "pool"  # in place of a range's text


@dataclass(frozen=True)
class FirstIn:
    """Stacks are equal, and the seats before the pusher have folded."""

    caller: Range | None  # None for one who sees the cards
    blinds: Blinds
    players: int = 2
    seat: int = 0
    overcaller: Range | None = None  # once another seat has called; None if only one seat is behind
    pool: str = ""  # a pool's description, in place of those ranges

    @property
    def positions(self) -> tuple[str, ...]:
        return positions_at(self.players)

    @property
    def behind(self) -> int:
        return self.players - 1 - self.seat

    @property
    def largest_post(self) -> float:
        """A stack up to this leaves the big blind all-in from posting."""
        return 1 + self.blinds.ante + self.blinds.bb_ante

    @property
    def fold(self) -> float:
        """What a fold wins: less than nothing, by what the pusher has posted."""
        return 0.0 - self.blinds.ante - self.blinds.small_blind * (self.behind == 1)

    @property
    def steal(self) -> float:
        """What a push wins when all fold."""
        blinds = self.blinds
        return 1 + blinds.small_blind + self.players * blinds.ante + blinds.bb_ante + self.fold


def read_players(players: int | str) -> int:
    return read_count(players, "number of players", 2, MOST_SEATS)


def read_pusher(players: int, name: str | None) -> int:
    positions = positions_at(players)
    if name is None and players == 2:
        return 0
    choices = ", ".join(positions[:-1])
    if name is None:
        raise InputError(f"Say which of the {players} seats pushes (--seat): {choices}.")
    if not isinstance(name, str):
        raise InputError(f"The seat {quote(name)} is not a name. Choose from: {choices}.")
    seat = seat_named(positions, name)
    if seat == players - 1:
        raise InputError(
            f"The seat {quote(name)} cannot push first in: if all fold, the big blind has won. "
            f"Choose from: {choices}. To price its call of a push, use call or nash."
        )
    return seat


def check_caller(caller: Range | None, players: int) -> None:
    if caller is None and players > 2:
        raise InputError(
            f"The '{PERFECT}' caller is for heads-up only. "
            f"With {players} players, give a calling range, such as 10%."
        )


def usual_overcalls(caller: Range) -> Range:
    return Range(np.minimum(caller.weights, read_range(USUAL_OVERCALLS).weights))


def stored_range(text: str | None, ranking: str | None = None) -> Range | None:
    """The range that a record or a result keeps as canonical text, if it keeps one."""
    return (
        None if text in (None, PERFECT, POOL) else replace(read_range(text or ""), ranking=ranking)
    )
