"""The record of a whole betting round that has been solved."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats
from pushfold.spot.betting import Line
from pushfold.spot.rules import Betting
from pushfold.spot.solution import Solution
from pushfold.spot.spot import Spot


@dataclass(frozen=True, eq=False, kw_only=True)
class Round(Solution):
    """It has the decisions that are worth keeping, and every decision on the way to those.

    Strategies are for a hand that has come so far, and money is in the unit of the payoffs.
    """

    spot: Spot
    assumed: Floats  # [decision, action, hand] the topped-up range of a rare action
    given: Floats  # [decision, action] 1 where the user gave the action's range
    blind_worth: Floats  # [seat] what a big blind of error stands for
    converged: bool

    @cached_property
    def numbers(self) -> dict[Line, int]:
        return {decision.line: number for number, decision in enumerate(self.decisions)}

    def states(self, line: Line) -> list[Betting]:
        """As `Betting.along`."""
        if line not in self._states:
            earlier = self.states(line[:-1])
            self._states[line] = [*earlier, earlier[-1].after(line[-1].action)]
        return self._states[line]

    def betting(self, number: int) -> Betting:
        return self.states(self.decisions[number].line)[-1]

    def order(self, number: int) -> list[int]:
        """A decision's actions as players list them: from the fold or check up to the all-in."""
        return [*range(1, len(self.decisions[number].actions)), 0]

    def taken(self, line: Line) -> tuple[int, int]:
        """The decision and the action that end the line."""
        number = self.numbers[line[:-1]]
        return number, self.decisions[number].actions.index(line[-1].action)

    def held(self, number: int) -> Floats:
        """[hand] how often the seat comes to the decision with it."""
        line, seat = self.decisions[number].line, self.decisions[number].seat
        own = [length for length, turn in enumerate(line, 1) if turn.seat == seat]
        return self.range_after(line[: own[-1]]) if own else np.ones(169)

    def is_assumed(self, line: Line) -> bool:
        """Whether its last action is so rare that it was given a plausible range."""
        return bool(self.assumed[self.taken(line)].any())

    def range_after(self, line: Line) -> Floats:
        """[hand] what the line's last action stands for: its solved range, or its assumed one."""
        number, action = self.taken(line)
        if self.is_assumed(line):
            return np.asarray(self.assumed[number, action])
        return np.asarray(self.held(number) * self.strategy[number, action])

    def shares(self, number: int) -> Floats:
        """[action] of the hands that come to the decision."""
        hands = self.held(number) * HAND_CHANCE
        return np.asarray(self.strategy[number] @ hands / max(hands.sum(), 1e-300))

    @cached_property
    def _states(self) -> dict[Line, list[Betting]]:
        return {(): [Betting.start(self.spot.table)]}
