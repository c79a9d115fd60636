"""What given ranges are worth, and what a best response would gain. Nothing here solves."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from pushfold.cards import Flags, Floats
from pushfold.nash.game import Game
from pushfold.spot.payoffs.bounties import KnockoutBonus


@dataclass(frozen=True)
class Valuation:
    game: Game
    frequencies: Floats  # [decision, hand] how often it takes the first action
    gains: Floats  # [decision, hand] the first action less the second, once it is reached
    hand_reach: Floats  # [decision, hand] the chance of being dealt the hand and coming there
    own_views: Floats  # [seat] its expected payoff, summed over the hands that it may hold
    total: float  # the expected sum of all the payoffs: 0 in chips

    @property
    def expected(self) -> Floats:
        """Each seat's own view, less an even share of what the views together are out by."""
        if isinstance(self.game.spot.payoffs, KnockoutBonus):  # the total turns on who wins
            return self.own_views
        live = np.isin(np.arange(len(self.own_views)), self.game.live)
        return np.asarray(self.own_views - live * (self.own_views.sum() - self.total) / live.sum())

    @property
    def distances(self) -> Floats:
        """[decision, hand] from indifference, in big blinds: infinite if the hand is not held."""
        seats = self.game.seat_of
        distances = abs(self.gains) / self.game.blind_worth[seats, None]
        return np.where(self.game.priors[seats] > 1e-9, distances, np.inf)

    def with_gains(self, decisions: Flags, gains: Floats) -> "Valuation":
        """With other gains at those decisions, and the seats' own views to match."""
        change = decisions[:, None] * (gains - self.gains)
        won = (self.hand_reach * self.frequencies * change).sum(axis=1)
        views = self.own_views + np.bincount(self.game.seat_of, won, len(self.own_views))
        return replace(self, gains=self.gains + change, own_views=views)


class Model(Protocol):
    """All that the solver asks of a game."""

    def value(self, frequencies: Floats) -> Valuation: ...

    def jacobian(self, valuation: Valuation, chosen: Flags) -> Floats:
        """[j, i] the slope of gain i in frequency j, for the `chosen` [decision, hand] pairs."""


def best_response_gains(valuation: Valuation, free: Flags) -> Floats:
    """What each seat would gain a hand by playing its `free` decisions perfectly.

    A seat acts once, so its best response is the better action with each hand at each decision.
    """
    gains = valuation.gains
    missed = np.maximum(gains, 0) - valuation.frequencies * gains
    by_decision = free * (valuation.hand_reach * missed).sum(axis=1)
    game = valuation.game
    return np.bincount(game.seat_of, by_decision, minlength=game.table.seats).astype(float)


def mistakes(valuation: Valuation) -> Floats:
    """[decision, hand] the cost of the worse action, if the hand ever takes it."""
    gains, frequencies = valuation.gains, valuation.frequencies
    return np.asarray(np.maximum(gains * (frequencies < 1), -gains * (frequencies > 0)))
