"""The game that the solver sees: a tree, the hands that each move holds, and payoffs as numbers."""

from functools import cached_property

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, Integers
from pushfold.equity.tables import opponent_chances
from pushfold.nash.limits import error_worth
from pushfold.nash.tree import Tree
from pushfold.spot.payoffs.protocol import Payoffs
from pushfold.spot.pots import settle_all

# Every hand takes each action at least this often, so that every decision has a meaning.
TREMBLE = 1e-10


class Game(Tree):
    @property
    def is_exact(self) -> bool:
        """Whether the counts hold every deal that matters."""
        return len(self.live) <= 3

    @cached_property
    def point(self) -> float:
        """The yardstick for errors: see `Payoffs.point`."""
        return self.spot.payoffs.point(self.spot.stacks)

    @cached_property
    def fine_point(self) -> float:
        """The lesser of a big blind's share of the table and 1% of it, whatever the unit."""
        chips = sum(self.table.stacks)
        return (chips if self.spot.payoffs.unit == "bb" else 100 * self.point) / max(chips, 100)

    @cached_property
    def blind_worth(self) -> Floats:
        """[seat] what a big blind is worth to it, where errors are judged."""
        return error_worth(self.spot)

    @cached_property
    def faced(self) -> Integers:
        """[decision] how many seats chose to go all-in before it."""
        return np.array([len(decision.faces) for decision in self.decisions], int)

    @cached_property
    def priors(self) -> Floats:
        """[seat, hand] the seat's range before any decision: any two cards, but for an opener."""
        priors = np.ones((self.table.seats, 169))
        if opening := self.spot.opening:
            weights = np.array(opening.weights)
            priors[opening.seat] = np.maximum(weights / weights.max(), TREMBLE)
        return priors

    @cached_property
    def dealt(self) -> Floats:
        """[seat, hand] the chance of holding the hand, given any opening."""
        chances = self.priors * HAND_CHANCE
        if opening := self.spot.opening:
            others = np.arange(self.table.seats) != opening.seat
            chances[others] *= opponent_chances() @ self.priors[opening.seat]
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))

    def move_ranges(self, frequencies: Floats) -> Floats:
        """[move, hand] how often the hand comes to make the move."""
        count, priors = 2 * len(frequencies), self.priors[self.seat_of]
        ranges = np.empty((count + self.table.seats, 169))
        ranges[:count:2] = (frequencies * (1 - 2 * TREMBLE) + TREMBLE) * priors
        ranges[1:count:2] = ((1 - frequencies) * (1 - 2 * TREMBLE) + TREMBLE) * priors
        ranges[count:] = self.priors
        return ranges

    def worth(
        self, terminals: Integers, places: Integers, payoffs: Payoffs | None = None
    ) -> Floats:
        """[outcome, seat] payoffs, from each outcome's terminal and its [outcome, seat] places."""
        outcomes = settle_all(self.table, self.bets[terminals], places)
        return (payoffs or self.spot.payoffs).worth(outcomes)
