"""The record of a solved game, whichever solver made it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pushfold.cards import Flags, Floats
from pushfold.spot.decisions import Decision

SPECK = 0.005  # a frequency that would print as 0%, and is neither drawn nor said


@dataclass(frozen=True, eq=False, kw_only=True)
class Solution:
    """Sets, charts, the viewer and reviews all read this.

    Actions are in the order of `Decision.actions`: all-in, the fold or check, and then any others.
    A decision with fewer actions than the rest has zeros for those that it lacks.

    Where a sweep of stacks is solved, every array but `locked` has the depth as a first axis.
    """

    decisions: tuple[Decision, ...]
    strategy: Floats  # [decision, action, hand] how often; an opener's is given that it opened
    values: Floats  # [decision, action, hand] what it wins over the fold or check
    reach: Floats  # [decision] the chance that it comes up
    locked: Flags  # [decision] given, not solved
    evs: Floats  # [seat]
    exploitability: Floats  # within the model
    real_game_error: Floats  # in bb, 0 where the model is exact

    @property
    def frequencies(self) -> Floats:
        """[decision, hand] of the all-in."""
        return self.strategy[..., 0, :]

    @property
    def gains(self) -> Floats:
        """[decision, hand] the all-in less the fold or check."""
        return self.values[..., 0, :]

    def part(
        self, numbers: Sequence[int], depth: int | None = None, unit: float = 1.0
    ) -> "Solution":
        """Some of the decisions, at one `depth` of a sweep, with money multiplied by `unit`."""
        at, numbers = () if depth is None else depth, list(numbers)
        return Solution(
            decisions=tuple(self.decisions[number] for number in numbers),
            strategy=self.strategy[at][numbers],
            values=unit * self.values[at][numbers],
            reach=self.reach[at][numbers],
            locked=self.locked[numbers],
            evs=unit * self.evs[at],
            exploitability=np.asarray(unit * self.exploitability[at]),
            real_game_error=np.asarray(self.real_game_error[at]),
        )


def all_in_strategy(frequencies: Floats) -> Floats:
    """`Solution.strategy` where the only other action is the fold or check."""
    return np.stack((frequencies, 1 - frequencies), axis=-2)


def all_in_values(gains: Floats) -> Floats:
    """`Solution.values`, likewise."""
    return np.stack((gains, np.zeros_like(gains)), axis=-2)
