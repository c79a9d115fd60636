"""One hand, up to the flop. Amounts are whole hundredths of a chip, so that sums are exact."""

from enum import Enum, auto
from typing import NamedTuple

from pushfold.spot.payoffs.knockouts import Evidence
from pushfold.spot.positions import positions_at

CHIP = 100


class UnreadableError(Exception):
    """A file or a hand cannot be trusted. The message is the reason, and the rest go on."""


class Unread(NamedTuple):
    file: str
    line: int
    reason: str


class Move(Enum):
    ANTE = auto()
    SMALL_BLIND = auto()
    BIG_BLIND = auto()
    STRADDLE = auto()
    FOLD = auto()
    CHECK = auto()
    CALL = auto()
    RAISE = auto()


class PlayedAction(NamedTuple):
    seat: int
    move: Move
    bet: int  # all that the seat has in front of it afterwards: its blind, but not its ante


class Stakes(NamedTuple):
    small_blind: int
    big_blind: int
    ante: int  # from every seat
    bb_ante: int  # from the big blind alone


class Hand(NamedTuple):
    """Seats are in order of action, and only those that were dealt in."""

    site: str
    id: str
    tournament: str
    stakes: Stakes
    has_small_blind: bool
    names: tuple[str, ...]
    stacks: tuple[int, ...]  # before posting
    bounties: tuple[int, ...]  # in cents; empty if the file gives none
    evidence: Evidence  # of what a knockout pays
    buy_in: str  # as it is written, if it is
    entry: int  # the cents of it that go to the prizes and bounties, or 0
    away: tuple[int, ...]  # the seats that are sitting out
    timed_out: tuple[int, ...]  # those whose time ran out at their first turn
    finishes: tuple[tuple[str, int], ...]  # who went out, and in which place
    cards: dict[int, str]  # by seat, where the file shows what was dealt
    hero: int | None  # where the site marks whose file it is

    @property
    def positions(self) -> tuple[str, ...]:
        return positions_at(len(self.stacks), self.has_small_blind)


class PlayedRound(NamedTuple):
    """Apart from its `Hand`, so that it can be let go: it takes most of the memory."""

    all_in_bets: tuple[int, ...]  # the stacks less the antes
    plays: tuple[PlayedAction, ...]  # after the posts
    shown: dict[int, str]  # by seat, all the cards that the file gives, at a showdown too


def chips_text(amount: int) -> str:
    """
    >>> chips_text(120_000), chips_text(29_250)
    ('1200', '292.5')
    """
    return f"{amount / CHIP:.2f}".rstrip("0").rstrip(".")
