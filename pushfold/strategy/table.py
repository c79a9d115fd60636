"""The table: seats, stacks, blinds and antes, and how an all-in's pots are shared out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pushfold.amounts import Amount, read_amount
from pushfold.errors import InputError, quote, unknown, warn

POSITIONS = ("UTG", "UTG1", "UTG2", "LJ", "HJ", "CO", "BTN", "SB", "BB")
DEEPEST_STACK = 10_000.0


@dataclass(frozen=True)
class Blinds:
    small_blind: float = 0.5
    ante: float = 0.0  # from every seat
    bb_ante: float = 0.0  # from the big blind alone

    @classmethod
    def read(
        cls, small_blind: Amount | None, ante: Amount | None, bb_ante: Amount | None, chips: float
    ) -> "Blinds":
        """From amounts as typed, where a big blind is `chips` chips."""

        def read(value: Amount | None, name: str, default: float = 0.0) -> float:
            if value is None:
                return default
            amount = read_amount(value, name, big_blind=chips, zero=True, percent=True)
            if amount > 1 and name == "small blind":
                raise InputError(
                    f"The small blind {quote(value)} is more than the big blind. "
                    "If it is in chips, give the big blind too (--big-blind)."
                )
            if amount > 1:
                warn(
                    f"The {name} {quote(value)} is {amount:g} big blinds. If that is chips, give "
                    "the big blind too (--big-blind). If it is a percentage, add %."
                )
            return amount

        small = read(small_blind, "small blind", 0.5)
        return cls(small, read(ante, "ante"), read(bb_ante, "big-blind ante"))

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


def read_big_blind(big_blind: Amount | None) -> float:
    """Chips to a big blind: 1 when amounts are in big blinds already."""
    return 1.0 if big_blind is None else read_amount(big_blind, "big blind")


def read_stack(value: Amount, chips: float) -> float:
    stack = read_amount(value, "stack", big_blind=chips)
    if stack > DEEPEST_STACK:
        raise InputError(
            f"The stack {quote(value)} is over {DEEPEST_STACK:,.0f} big blinds. "
            "If it is in chips, give the big blind too (--big-blind)."
        )
    return stack


@dataclass(frozen=True)
class Table:
    """Seats are numbered in order of action, so the last two are the small and big blind."""

    stacks: tuple[float, ...]
    blinds: Blinds

    def __post_init__(self) -> None:
        if not 2 <= self.seats <= len(POSITIONS):
            listed = ",".join(f"{stack:g}" for stack in self.stacks)
            raise InputError(f"A table has 2 to 9 stacks, and {quote(listed)} has {self.seats}.")

    @property
    def seats(self) -> int:
        return len(self.stacks)

    @property
    def positions(self) -> tuple[str, ...]:
        return POSITIONS[-self.seats :]

    def seat_named(self, name: str) -> int:
        position = re.sub(r"[\s+]", "", name).upper()
        seats = {"UTG": 0, "BTN": 0} | {p: seat for seat, p in enumerate(self.positions)}
        seats["BU"] = seats["BTN"]  # heads-up, the button is the small blind
        if position not in seats:
            raise unknown(f"seat at a table of {self.seats}:", name, self.positions)
        return seats[position]

    @cached_property
    def antes(self) -> tuple[float, ...]:
        return tuple(min(stack, self.blinds.ante) for stack in self.stacks)

    @cached_property
    def posted(self) -> tuple[float, ...]:
        """Each seat's live blind."""
        due = (0.0,) * (self.seats - 2) + (self.blinds.small_blind, 1.0)
        return tuple(min(d, s - a) for d, s, a in zip(due, self.stacks, self.antes, strict=True))

    @cached_property
    def bb_ante(self) -> float:
        """What the big blind pays of its ante: the blind comes first."""
        return min(self.blinds.bb_ante, self.stacks[-1] - self.antes[-1] - self.posted[-1])

    @cached_property
    def all_in_bets(self) -> tuple[float, ...]:
        """The most that each seat can bet, its blind included."""
        bets = [stack - ante for stack, ante in zip(self.stacks, self.antes, strict=True)]
        return (*bets[:-1], bets[-1] - self.bb_ante)

    def is_forced(self, seat: int) -> bool:
        """Whether posting has put the seat all-in."""
        return self.all_in_bets[seat] - self.posted[seat] < 1e-12

    def settle(self, places: Mapping[int, int]) -> list[float]:
        """The stacks after the hand. `places` ranks the seats at the showdown, 0 being best."""
        paid = [
            self.antes[seat] + (self.all_in_bets if seat in places else self.posted)[seat]
            for seat in range(self.seats)
        ]
        after = [stack - amount for stack, amount in zip(self.stacks, paid, strict=True)]
        # Exactly nothing, whatever rounding left: ICM asks who is out.
        for seat in places:
            after[seat] = 0.0
        if self.seats - 1 not in places:
            after[-1] -= self.bb_ante
        levels = sorted({paid[seat] for seat in places})
        dead, floor = self.bb_ante, 0.0
        for level in levels:
            pot = dead + sum(min(max(amount - floor, 0), level - floor) for amount in paid)
            eligible = [seat for seat in places if paid[seat] >= level]
            best = min(places[seat] for seat in eligible)
            winners = [seat for seat in eligible if places[seat] == best]
            for seat in winners:
                after[seat] += pot / len(winners)
            dead, floor = 0.0, level
        return after
