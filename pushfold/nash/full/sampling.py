"""Seeded deals for what the counts miss, kept from one valuation to the next.

With four or more at the showdown the deals give the payoff. With three they give only the board's
part. At any showdown they give the effect of the folds' `remainder`. What is kept is a *residual*,
to add to the payoff that was worked out without them. It changes slowly with the ranges, so it
serves until they have moved by more than its own noise.
"""

from dataclasses import replace

import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats, Integers
from pushfold.nash.full.dealing import Counted, Dealing
from pushfold.nash.full.planning import Needs, adds_board
from pushfold.nash.full.side_pots import Pots

_STALE = 18  # the share by which the ranges have moved, times the root of the decision's deals
_MOST_AGAIN = 50_000_000  # deals, in all, for sampling again: the stalest go first
_ROUGH, _FINE, _REMAINDER = range(3)
# In big blinds' worth. Fine deals are for hands within half a blind, wherever the ranges settle.
_CLOSE, _NEAR = 0.55, 0.9


class Samples:
    def __init__(self, pots: Pots) -> None:
        self._pots = pots
        self.residuals = np.zeros((*pots.showing.shape, 169))  # [pot, seat, hand]
        self._remainders = np.zeros_like(self.residuals)  # their part of the residuals
        # [kind of sample, pot, seat] its deals, at which of the past ranges, and with which hands.
        self._deals = np.zeros((3, *pots.showing.shape))
        self._sampled_at = np.zeros(self._deals.shape, int)
        self._hands = np.zeros((*self._deals.shape, 169), bool)
        self._spare_deals: float = _MOST_AGAIN
        self._past: list[tuple[Floats, Floats]] = []  # ranges as shares, and weights

    def deal_roughly(self, counted: Counted) -> None:
        """For every hand."""
        shares = counted.ranges / (counted.ranges @ HAND_CHANCE)[:, None]
        self._past.append((shares, counted.weights))
        needs = counted.plan.rough
        not_fine = self._deals[_FINE, needs.pots, needs.seats] == 0
        rows = np.flatnonzero(self._due(_ROUGH, replace(needs, budgets=needs.budgets * not_fine)))
        self._deal(_ROUGH, counted, needs, rows, np.ones((len(rows), 169), bool))

    def deal_finely(self, counted: Counted, distances: Floats, effort: float = 1) -> None:
        """For the hands near indifference, by their [decision, hand] distances in big blinds."""
        plan = counted.plan
        distances = np.vstack((distances, np.full((9, 169), np.inf)))
        near, close = (distances[plan.fine.decisions] <= limit for limit in (_NEAR, _CLOSE))
        budgets = effort * plan.fine.budgets
        fine = replace(plan.fine, budgets=budgets * (budgets > plan.rough.budgets))
        for kind, needs in ((_FINE, fine), (_REMAINDER, plan.remainder)):
            needs = replace(needs, budgets=needs.budgets * near.any(axis=1))
            due = self._due(kind, needs)
            had = self._hands[kind, needs.pots, needs.seats] & ~due[:, None]
            rows = np.flatnonzero(due | (close & ~had).any(axis=1) & (needs.deals > 0))
            self._hands[kind, needs.pots[rows], needs.seats[rows]] = (near | had)[rows]
            self._deal(kind, counted, needs, rows, (near & ~had)[rows])

    def _deal(self, kind: int, counted: Counted, needs: Needs, rows: Integers, hands: Flags) -> None:
        if not len(rows):
            return
        dealing, pairs = Dealing(self._pots, needs, rows, hands), (needs.pots[rows], needs.seats[rows])
        residuals, remainders = self.residuals[pairs], self._remainders[pairs]
        if kind == _REMAINDER:
            found = dealing.of_remainder(counted, counted.values[pairs] + residuals)
            self._remainders[pairs] = np.where(hands, found, remainders)
            self.residuals[pairs] += hands * (found - remainders)
        else:
            found = dealing.of_payoffs(counted)
            self.residuals[pairs] = np.where(hands, found + remainders, residuals)

    def _due(self, kind: int, needs: Needs) -> Flags:
        """The rows that have had too few deals, or stale ones. They are marked as dealt now."""
        deals, pairs = needs.deals, (kind, needs.pots, needs.seats)
        too_few = deals > 2 * self._deals[pairs]
        staleness = self._moved(kind, needs) * np.sqrt(needs.budgets)
        again = np.flatnonzero((deals > 0) & ~too_few & (staleness > _STALE))
        again = again[np.argsort(-staleness[again], kind="stable")]
        again = again[deals[again].cumsum() <= self._spare_deals]
        self._spare_deals -= deals[again].sum()
        rows = too_few | np.isin(np.arange(len(deals)), again)
        pairs = kind, needs.pots[rows], needs.seats[rows]
        self._deals[pairs], self._sampled_at[pairs] = deals[rows], len(self._past) - 1
        return rows

    def _moved(self, kind: int, needs: Needs) -> Floats:
        """For each row: how far the other ranges in the pot and the cards' weights have changed."""
        pots, (ranges, weights) = self._pots, map(np.array, zip(*self._past, strict=True))
        rows, seats = needs.pots, needs.seats
        last, others = self._sampled_at[kind, rows, seats], pots.showing[rows]
        others[np.arange(len(last)), seats] = False
        by_move = abs(ranges - ranges[-1]) @ HAND_CHANCE / 2
        by_ranges = (by_move[last[:, None], pots.moves[rows]] * others).sum(axis=1)
        now = weights[-1, rows]
        # The board's part is all the weights' doing, so there it is their relative change.
        relative = adds_board(pots)[rows, seats] | (kind == _REMAINDER)
        scale = np.where(relative, now.std(axis=1) + 1e-9, 5**-0.5)
        return np.asarray(by_ranges + 3 * (weights[last, rows] - now).std(axis=1) / scale)
