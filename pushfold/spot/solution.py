"""The record of a solved table, whichever solver made it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pushfold.cards import Flags, Floats
from pushfold.notes import Caveat, Note
from pushfold.spot.accuracy import push_fold_notes, round_notes
from pushfold.spot.betting import FOLD, Line
from pushfold.spot.decisions import Decision
from pushfold.spot.spot import Spot

SPECK = 0.005  # a frequency that would print as 0%, and is neither drawn nor said


class Engine(StrEnum):
    """Named as their commands are."""

    NASH = "nash"  # all-in or fold
    PREFLOP = "preflop"  # the whole round


class CallPrice(NamedTuple):
    required_equity: float
    swing: float  # winning less losing, in the payoffs' unit


@dataclass(frozen=True, eq=False)
class Adjustment:
    """What the best play against a pool or locks is set beside. Amounts are for a hand dealt."""

    equilibrium: "Solution"
    wins: Floats | None = None  # [decision] its new range over its old one, against the locks
    risks: Floats | None = None  # [decision] what it loses if the others play the equilibrium
    unadjusted_evs: Floats | None = None  # [seat] if only the locked ranges had changed


@dataclass(frozen=True, eq=False, kw_only=True)
class Solution:
    """Commands, sets, handouts, the viewer and reviews all read this, through `nodes.py`.

    It has the decisions that are worth keeping, and every decision on the way to those. Actions
    are in the order of `Decision.actions`: all-in, the fold or check, and then any others. A
    decision with fewer actions than the rest has zeros for those that it lacks. Money is in the
    unit of the payoffs.
    """

    engine: Engine
    spot: Spot
    decisions: tuple[Decision, ...]
    strategy: Floats  # [decision, action, hand] how often, for a hand that has come so far
    values: Floats  # [decision, action, hand] what it wins over the fold or check
    reach: Floats  # [decision] the chance that it comes up
    given: Floats  # [decision, action] 1 where the action's range was given, not solved
    evs: Floats  # [seat]
    blind_worth: Floats  # [seat] what a big blind stands for: 0 if the seat has no use for one
    exploitability: float  # within the model
    shortfall: Note | None = None  # if the solve missed its limits
    habits: tuple[str, ...] = ()  # the ranges that were given, in sentences
    adjustment: Adjustment | None = None
    without_future: "Solution | None" = None  # with later hands: the same by plain ICM
    # [decision, action, hand] the range that the other seats take an action to hold, where that is
    # not the strategy's: a rare action's topped-up one, or any action's `against_pool`.
    assumed: Floats | None = None
    against_pool: bool = False  # so each seat's strategy and EV are its best, if it alone adjusts

    # From `nash`.
    hand_reach: Floats | None = None  # [decision, hand] the chance of coming there with the hand
    prices: tuple[dict[str, CallPrice], ...] = ()  # [decision] of a call, by the payoffs' kind

    # From `preflop`.
    all_in_or_fold: bool = False  # if no other action was allowed
    is_whole: bool = True  # if not, only the lines that one decision needs were solved in full
    # The decisions that are only on the way to that one, such as a fold. They give the range of
    # the action that was taken, and are no advice: the seats behind had no turn after any other.
    rough: tuple[int, ...] = ()
    excess: float = 0.0  # how many times its limits the solve may be out

    @property
    def converged(self) -> bool:
        return self.shortfall is None

    @property
    def locked(self) -> Flags:
        """[decision]"""
        return np.asarray(self.given.any(axis=1))

    @property
    def frequencies(self) -> Floats:
        """[decision, hand] of the all-in."""
        return self.strategy[:, 0]

    @property
    def gains(self) -> Floats:
        """[decision, hand] the all-in less the fold or check."""
        return self.values[:, 0]

    @cached_property
    def numbers(self) -> dict[Line, int]:
        return {decision.line: number for number, decision in enumerate(self.decisions)}

    @property
    def notes(self) -> tuple[Note, ...]:
        """What the model leaves out."""
        pool = (Caveat.POOL_ERROR(),) * self.against_pool
        if self.engine is Engine.NASH:
            return (*push_fold_notes(self.spot), *pool)
        part = () if self.is_whole else (Caveat.PARTLY_SOLVED(),)
        return (*round_notes(self.spot, self.all_in_or_fold), *part, *pool)

    @property
    def adjusting_by_seat(self) -> Floats:
        """[wins or risks, seat] summed over its decisions, and 0 if they are not known."""
        seats, adjustment = [decision.seat for decision in self.decisions], self.adjustment
        sums = np.zeros((2, self.spot.table.seats))
        if adjustment and adjustment.wins is not None:
            np.add.at(
                sums.T, np.array(seats, int), np.transpose([adjustment.wins, adjustment.risks])
            )
        return sums

    def along(self, line: Line) -> "Solution":
        """Only the decision after the line, and those at which a seat came in on the way."""
        entries = [line[:length] for length, turn in enumerate(line) if turn.action != FOLD]
        kept = [self.numbers[start] for start in (*entries, line)]
        return replace(
            self,
            decisions=tuple(self.decisions[number] for number in kept),
            strategy=self.strategy[kept],
            values=self.values[kept],
            reach=self.reach[kept],
            given=self.given[kept],
            rough=tuple(place for place, number in enumerate(kept) if number in self.rough),
            assumed=None if self.assumed is None else self.assumed[kept],
            adjustment=self.adjustment and Adjustment(self.adjustment.equilibrium.along(line)),
        )


def all_in_strategy(frequencies: Floats) -> Floats:
    """`Solution.strategy` where the only other action is the fold or check."""
    return np.stack((frequencies, 1 - frequencies), axis=-2)


def all_in_values(gains: Floats) -> Floats:
    """`Solution.values`, likewise."""
    return np.stack((gains, np.zeros_like(gains)), axis=-2)
