"""The table: its blinds and antes, each seat's stack, and what it has to post."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar, cast

import numpy as np

from pushfold.cards import Floats
from pushfold.errors import InputError, quote
from pushfold.spot.positions import MOST_SEATS, moved, positions_at

_Item = TypeVar("_Item")
_Pot = TypeVar("_Pot", float, Floats)


@dataclass(frozen=True)
class Blinds:
    small_blind: float = 0.5
    ante: float = 0.0  # from every seat
    bb_ante: float = 0.0  # from the big blind alone
    # Only `CashBlinds` have these as fields, so no other game's JSON or files name them.
    straddle = 0.0
    rake = 0.0
    rake_cap = cast(float | None, None)

    def for_cash(
        self, straddle: float = 0.0, rake: float = 0.0, rake_cap: float | None = None
    ) -> "Blinds":
        """With these, in place of any that it has."""
        posts = self.small_blind, self.ante, self.bb_ante
        return CashBlinds(*posts, straddle, rake, rake_cap) if straddle or rake else Blinds(*posts)

    def with_straddle(self, straddle: float) -> "Blinds":
        return self.for_cash(straddle, self.rake, self.rake_cap)

    @property
    def price(self) -> float:
        """What a limp costs."""
        return self.straddle or 1.0

    def rake_of(self, pot: _Pot) -> _Pot:
        return np.minimum(self.rake * pot, self.rake_cap or np.inf)  # type: ignore[no-any-return]

    @property
    def antes_text(self) -> str:
        """With any straddle and rake: it tells a game from its like in titles, names and menus."""
        antes = [f"{100 * self.ante:.4g}% ante"] if self.ante else []
        if self.bb_ante:
            antes.append(
                ("" if self.bb_ante == 1 else f"{self.bb_ante:.4g} bb ") + "big-blind ante"
            )
        more = [f"{self.straddle:.4g} bb straddle"] * bool(self.straddle)
        more += [f"{100 * self.rake:.4g}% rake{self._cap_text}"] * bool(self.rake)
        return ", ".join((" and ".join(antes) or "no ante", *more))

    def describe(self) -> str:
        antes = [f"an ante of {self.ante:.4g} bb from each seat"] if self.ante else []
        if self.bb_ante:
            antes.append(f"an ante of {self.bb_ante:.4g} bb from the big blind")
        said = f"Blinds {self.small_blind:.4g} and 1 bb, {' and '.join(antes) or 'no ante'}."
        said += f" A straddle of {self.straddle:.4g} bb acts last." * bool(self.straddle)
        return said + f" {self.rake_sentence}" * bool(self.rake)

    @property
    def rake_sentence(self) -> str:
        return f"A pot that sees a flop pays {100 * self.rake:.4g}% in rake{self._cap_text}."

    @property
    def _cap_text(self) -> str:
        return f" up to {self.rake_cap:.4g} bb" if self.rake_cap else ""


@dataclass(frozen=True)
class CashBlinds(Blinds):
    straddle: float = 0.0  # posted by the seat after the big blind
    rake: float = 0.0  # the share of a matched pot that sees a flop
    rake_cap: float | None = None


@dataclass(frozen=True)
class Table:
    """Seats are numbered in order of action, so the blinds come last, and then any straddle.

    People *list* a straddle first, as the seat after the big blind.
    """

    stacks: tuple[float, ...]
    blinds: Blinds
    has_small_blind: bool = True  # if it is dead, the seat before the big blind is the button
    ante_first: bool = False  # a short big blind pays its ante before its blind, as at some sites

    def __post_init__(self) -> None:
        if not 2 <= self.seats <= MOST_SEATS:
            listed = ",".join(f"{stack:g}" for stack in self.stacks)
            raise InputError(
                f"A table has 2 to {MOST_SEATS} stacks, and {quote(listed)} has {self.seats}."
            )

    @property
    def seats(self) -> int:
        return len(self.stacks)

    @property
    def straddled(self) -> bool:
        return bool(self.blinds.straddle)

    @property
    def big_blind(self) -> int:
        """Its seat."""
        return self.seats - 1 - self.straddled

    @property
    def positions(self) -> tuple[str, ...]:
        return positions_at(self.seats, self.has_small_blind, self.straddled)

    def as_listed(self, by_seat: tuple[_Item, ...]) -> tuple[_Item, ...]:
        return moved(by_seat, -self.straddled)

    def listed_at(self, seat: int) -> int:
        return (seat + self.straddled) % self.seats

    @cached_property
    def antes(self) -> tuple[float, ...]:
        return tuple(min(stack, self.blinds.ante) for stack in self.stacks)

    @cached_property
    def posted(self) -> tuple[float, ...]:
        """Each seat's live blind."""
        blinds = (self.blinds.small_blind * self.has_small_blind, 1.0, self.blinds.straddle)
        return tuple(map(min, (0.0,) * (self.big_blind - 1) + blinds, self.all_in_bets))

    @cached_property
    def bb_ante(self) -> float:
        """What the big blind pays of its ante. As a rule, the blind comes first."""
        left = self.stacks[self.big_blind] - self.antes[self.big_blind]
        return min(self.blinds.bb_ante, left if self.ante_first else left - min(left, 1.0))

    @cached_property
    def all_in_bets(self) -> tuple[float, ...]:
        """The most that each seat can bet, its blind included."""
        bets = [stack - ante for stack, ante in zip(self.stacks, self.antes, strict=True)]
        bets[self.big_blind] -= self.bb_ante
        return tuple(bets)

    def is_forced(self, seat: int) -> bool:
        """Whether posting has put the seat all-in."""
        return self.all_in_bets[seat] - self.posted[seat] < 1e-12
