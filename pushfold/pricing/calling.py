"""The price of a call, from a pot and its bets, and the deepest stack at which each hand calls."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from pushfold.amounts import Amount, has_unit, read_amount
from pushfold.cards import Floats
from pushfold.errors import InputError, quote
from pushfold.pricing.breakeven import first_losing_stack
from pushfold.pricing.matchups import Matchups, against
from pushfold.ranges.range import Range
from pushfold.spot.pots import settle
from pushfold.spot.reading import LIKELY_CHIPS
from pushfold.spot.table import Blinds, Table

CALL, POSTED = "call", "amount posted"
SMALLEST_BET = 0.2  # big blinds

Share = TypeVar("Share", float, Floats)

CLOSE = 0.02  # an equity this near the one needed is within any read's error


def read_bets(typed: Mapping[str, Amount], chips: float = 1.0) -> list[float]:
    """The named amounts: in big blinds if `chips` make one, or else in the unit typed."""
    read = {
        name: read_amount(value, name, big_blind=chips, zero=name == POSTED)
        for name, value in typed.items()
    }
    bare = [name for name, value in typed.items() if not has_unit(value)]
    for name in bare:
        amount, doubt = read[name], f"The {name} {quote(typed[name])} could be chips or big blinds."
        if chips == 1 and len(bare) < len(typed) and amount >= LIKELY_CHIPS:
            raise InputError(f"{doubt} Write {amount:g}bb, or give every amount in chips.")
        # A call can be a last few chips, but nobody has a last fraction of one.
        if chips > 1 and 0 < amount < (1 / chips if name == CALL else SMALLEST_BET):
            raise InputError(f"{doubt} Write {amount * chips:g}bb or {amount:g}bb.")
    return list(read.values())


@dataclass(frozen=True)
class Price:
    risk: float  # the call
    reward: float  # the pot, and the bet as far as it is matched

    @classmethod
    def of_bet(cls, pot: float, to_call: float, posted: float) -> "Price":
        """The caller has `posted` in the `pot` already. Any more of the bet goes back."""
        return cls(to_call, pot + posted + to_call)

    @classmethod
    def of_push(cls, table: Table) -> "Price":
        """For the big blind, heads-up, when the small blind is all-in."""
        fold, win, lose = (
            settle(table, places)[1] for places in ({0: 0}, {0: 1, 1: 0}, {0: 0, 1: 1})
        )
        if table.is_forced(1) or table.all_in_bets[0] <= table.posted[1]:
            raise InputError(
                f"With stacks of {table.stacks[0]:g} and {table.stacks[1]:g} bb the big blind has "
                "nothing to call: its blind covers the all-in. Give deeper stacks."
            )
        return cls(fold - lose, win - fold)

    def raked(self, blinds: Blinds) -> "Price":
        return Price(self.risk, self.reward - float(blinds.rake_of(self.risk + self.reward)))

    @property
    def required_equity(self) -> float:
        return self.risk / (self.risk + self.reward)

    def ev(self, equity: Share) -> Share:
        """Against folding."""
        return equity * (self.risk + self.reward) - self.risk


def is_out_of_chips(pot: float, bet: float, to_call: float) -> bool:
    """Whether the call is so far below the bet that the caller must be out of chips.

    A call is also less than the bet when the caller has bet already and been raised. But then the
    difference is in the pot, and a full raise leaves at least half of the bet to call.
    """
    return bet - to_call > min(pot, to_call) * (1 + 1e-9)


def deepest_calls(pusher: Range, blinds: Blinds) -> tuple[Matchups, Floats]:
    """Each hand against the pushing range, and the deepest stack to call: infinity for any.

    With stack S, ante a and big-blind ante A, a call risks S - 1 - a - A for a pot of 2S - A.
    """
    facing = against(pusher)
    equity = np.nan_to_num(facing.equity, nan=0.5)
    posted = 1 + blinds.ante + (1 - equity) * blinds.bb_ante
    return facing, first_losing_stack(posted, 1 - 2 * equity, equity, blinds)
