"""The table: its blinds and antes, each seat's stack, and what it has to post."""

from dataclasses import dataclass
from functools import cached_property

from pushfold.errors import InputError, quote
from pushfold.spot.positions import MOST_SEATS, positions_at


@dataclass(frozen=True)
class Blinds:
    small_blind: float = 0.5
    ante: float = 0.0  # from every seat
    bb_ante: float = 0.0  # from the big blind alone

    @property
    def antes_text(self) -> str:
        antes = [f"{100 * self.ante:.4g}% ante"] if self.ante else []
        if self.bb_ante:
            antes.append(
                ("" if self.bb_ante == 1 else f"{self.bb_ante:.4g} bb ") + "big-blind ante"
            )
        return " and ".join(antes) or "no ante"

    def describe(self) -> str:
        antes = [f"an ante of {self.ante:.4g} bb from each seat"] if self.ante else []
        if self.bb_ante:
            antes.append(f"an ante of {self.bb_ante:.4g} bb from the big blind")
        return f"Blinds {self.small_blind:.4g} and 1 bb, {' and '.join(antes) or 'no ante'}."


@dataclass(frozen=True)
class Table:
    """Seats are numbered in order of action, so the last two are the small and big blind."""

    stacks: tuple[float, ...]
    blinds: Blinds
    has_small_blind: bool = True  # if it is dead, the seat before the big blind is the button
    ante_first: bool = False  # a short big blind pays its ante before its blind, as at some sites

    def __post_init__(self) -> None:
        if not 2 <= self.seats <= MOST_SEATS:
            listed = ",".join(f"{stack:g}" for stack in self.stacks)
            raise InputError(f"A table has 2 to 9 stacks, and {quote(listed)} has {self.seats}.")

    @property
    def seats(self) -> int:
        return len(self.stacks)

    @property
    def positions(self) -> tuple[str, ...]:
        return positions_at(self.seats, self.has_small_blind)

    @cached_property
    def antes(self) -> tuple[float, ...]:
        return tuple(min(stack, self.blinds.ante) for stack in self.stacks)

    @cached_property
    def posted(self) -> tuple[float, ...]:
        """Each seat's live blind."""
        due = (0.0,) * (self.seats - 2) + (self.blinds.small_blind * self.has_small_blind, 1.0)
        return tuple(map(min, due, self.all_in_bets))

    @cached_property
    def bb_ante(self) -> float:
        """What the big blind pays of its ante. As a rule, the blind comes first."""
        left = self.stacks[-1] - self.antes[-1]
        return min(self.blinds.bb_ante, left if self.ante_first else left - min(left, 1.0))

    @cached_property
    def all_in_bets(self) -> tuple[float, ...]:
        """The most that each seat can bet, its blind included."""
        bets = [stack - ante for stack, ante in zip(self.stacks, self.antes, strict=True)]
        return (*bets[:-1], bets[-1] - self.bb_ante)

    def is_forced(self, seat: int) -> bool:
        """Whether posting has put the seat all-in."""
        return self.all_in_bets[seat] - self.posted[seat] < 1e-12
