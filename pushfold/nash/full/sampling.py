"""Seeded deals for what the counts miss, kept from one valuation to the next.

With four or more at the showdown the deals give the payoff. With three they give only the board's
part. At any showdown they give the effect of the folds' `residual`.

As a solve goes on, the ranges move by less and less. So a payoff is dealt in full once, and after
that only its change is. If a tenth of the deals are new, that takes about a tenth as many.
"""

from dataclasses import replace

import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats, Integers
from pushfold.nash.full.dealing import Before, Counted, Dealing
from pushfold.nash.full.planning import Needs, adds_board
from pushfold.nash.full.side_pots import Pots
from pushfold.spot.positions import MOST_SEATS

# In big blinds' worth. Fine deals are for hands within half a blind, wherever the ranges settle.
_CLOSE, _NEAR = 0.55, 0.9
_CARE = 3  # following a change adds a third to a payoff's variance
_SLIGHT = 4  # a change this small, times the root of a decision's deals, can wait


class Samples:
    def __init__(self, pots: Pots) -> None:
        self._pots = pots
        self._payoffs, self._residuals = _Sample(pots), _Sample(pots)
        self._is_fine = np.zeros(pots.showing.shape, bool)
        self._dealt = np.zeros_like(self._payoffs.found)  # the payoffs, as they were when dealt
        self._ranges: list[Floats] = []  # at each valuation
        self._weights: list[Floats] = []
        self._by_move = self._by_cards = np.zeros(0)  # [valuation, move or pot] the change since

    @property
    def additions(self) -> tuple[Floats, Floats]:
        """[pot, seat, hand] parts to add to the counted payoffs."""
        return self._payoffs.found, self._residuals.found

    def deal_roughly(self, counted: Counted) -> None:
        """For every hand. A valuation starts with this."""
        self._ranges.append(now := counted.ranges / (counted.ranges @ HAND_CHANCE)[:, None])
        self._weights.append(counted.weights)
        self._by_move = np.array([abs(then - now) @ HAND_CHANCE / 2 for then in self._ranges])
        self._by_cards = (np.array(self._weights) - counted.weights).std(axis=2)
        needs = counted.plan.rough
        needs = replace(needs, budgets=needs.budgets * ~self._is_fine[needs.pots, needs.seats])
        every = np.ones((len(needs.pots), 169), bool)
        self._deal_payoffs(counted, needs, every, every)

    def deal_finely(self, counted: Counted, distances: Floats, effort: float = 1) -> None:
        """For the hands near indifference, by their [decision, hand] distances in big blinds."""
        plan, distances = counted.plan, np.vstack((distances, np.full((MOST_SEATS, 169), np.inf)))
        near, close = ((distances <= limit)[plan.fine.decisions] for limit in (_NEAR, _CLOSE))
        extra = plan.extra(close.sum(axis=1)) * near.any(axis=1)
        needs = replace(plan.fine, budgets=effort * extra * plan.fine.budgets)
        is_fine = self._is_fine[needs.pots, needs.seats] | (needs.budgets > plan.rough.budgets)
        needs = replace(needs, budgets=needs.budgets * is_fine)
        self._is_fine[needs.pots, needs.seats] |= needs.deals > 0
        self._deal_payoffs(counted, needs, near, close)

        needs = replace(plan.residual, budgets=extra * plan.residual.budgets)
        stale = (
            self._change(self._residuals, needs, relative=True) * np.sqrt(needs.budgets) > _SLIGHT
        )
        rows, hands = self._residuals.start(needs, stale, near, close, len(self._ranges) - 1)
        if len(rows):
            pairs = needs.pots[rows], needs.seats[rows]
            dealing = Dealing(self._pots, needs, rows, needs.deals[rows], hands)
            found = dealing.of_residual(counted, counted.values[pairs] + self._payoffs.found[pairs])
            self._residuals.found[pairs] = np.where(hands, found, self._residuals.found[pairs])

    def _deal_payoffs(self, counted: Counted, needs: Needs, near: Flags, close: Flags) -> None:
        """Follow each payoff's change, or where that is no cheaper, deal it afresh."""
        sample, now, deals = self._payoffs, len(self._ranges) - 1, needs.deals
        plain = adds_board(self._pots)[needs.pots, needs.seats]
        change = self._change(sample, needs, plain)
        share = _CARE * (2 * change) ** 2
        afresh = (share > 1) | (deals > 2 * sample.deals[needs.pots, needs.seats])
        moved = (deals > 0) & (change * np.sqrt(needs.budgets) > _SLIGHT)
        rows: Integers = np.flatnonzero(moved & ~afresh)
        if len(rows):
            pairs = needs.pots[rows], needs.seats[rows]
            before = Before(sample.times[pairs], np.array(self._ranges), np.array(self._weights))
            values, hands = counted.values[pairs], sample.hands[pairs] & near[rows]
            dealing = Dealing(self._pots, needs, rows, (share * deals)[rows], hands)
            found = np.where(plain[rows, None], values + sample.found[pairs], self._dealt[pairs])
            self._keep(counted, pairs, hands, found + dealing.of_payoffs(counted, found, before))
            sample.times[pairs], sample.hands[pairs] = now, hands
        rows, hands = sample.start(needs, afresh, near, close, now)
        if len(rows):
            pairs = needs.pots[rows], needs.seats[rows]
            dealing, values = (
                Dealing(self._pots, needs, rows, deals[rows], hands),
                counted.values[pairs],
            )
            self._keep(counted, pairs, hands, values + dealing.of_payoffs(counted, values))

    def _keep(
        self, counted: Counted, pairs: tuple[Integers, Integers], hands: Flags, payoffs: Floats
    ) -> None:
        found = self._payoffs.found
        found[pairs] = np.where(hands, payoffs - counted.values[pairs], found[pairs])
        self._dealt[pairs] = counted.values[pairs] + found[pairs]

    def _change(self, sample: "_Sample", needs: Needs, relative: Flags | bool) -> Floats:
        """[row] about the share of the deals that is new, by the other ranges and by the board.

        What is all the weights' doing changes as they do, `relative` to their own unevenness.
        """
        pots = self._pots
        times, others = sample.times[needs.pots, needs.seats], pots.showing[needs.pots]
        others[np.arange(len(times)), needs.seats] = False
        by_ranges = (self._by_move[times[:, None], pots.moves[needs.pots]] * others).sum(axis=1)
        by_cards = self._by_cards[times, needs.pots]
        uneven = self._weights[-1].std(axis=1)[needs.pots] + 1e-9
        return np.asarray(by_ranges + by_cards * np.where(relative, 0.5 / uneven, 2))


class _Sample:
    """What has been dealt for each [pot, seat]."""

    def __init__(self, pots: Pots) -> None:
        shape = pots.showing.shape
        self.found = np.zeros((*shape, 169))
        self.hands = np.zeros((*shape, 169), bool)  # those for which it is up to date
        self.deals, self.times = np.zeros(shape), np.zeros(shape, int)

    def start(
        self, needs: Needs, stale: Flags, near: Flags, close: Flags, now: int
    ) -> tuple[Integers, Flags]:
        """The rows to deal in full, and their hands: all that are near, or those left out."""
        deals, pairs = needs.deals, (needs.pots, needs.seats)
        afresh = (stale | (deals > 2 * self.deals[pairs])) & (deals > 0)
        had = self.hands[pairs] & ~afresh[:, None]
        rows = np.flatnonzero(afresh | (close & ~had).any(axis=1) & (deals > 0))
        self.hands[needs.pots[rows], needs.seats[rows]] = near[rows] | had[rows]
        pairs = needs.pots[afresh], needs.seats[afresh]
        self.deals[pairs], self.times[pairs] = deals[afresh], now
        return rows, near[rows] & ~had[rows]
