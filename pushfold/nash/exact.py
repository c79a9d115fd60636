"""Two or three seats, valued exactly: the counts hold every deal of all their cards.

A hand's gain is a ratio of two sums over the deals that reach its decision,

    gain = (payoff of the first action - payoff of the second) / deals

and each sum is linear in each other seat's range. So the Jacobian follows by the quotient rule.
"""

from itertools import combinations

import numpy as np

from pushfold.cards import Flags, Floats, Integers
from pushfold.equity.orders import PLACES, REORDER, TWO_WAY_ORDERS
from pushfold.equity.tables import two_way_counts
from pushfold.nash.game import Game
from pushfold.nash.valuation import Valuation
from pushfold.spot.pots import FOLDED


class ExactModel:
    def __init__(self, game: Game, earlier: "ExactModel | None" = None) -> None:
        """An `earlier` model, of a game with like ranges, hands over its sums."""
        self.game, self._live = game, list(game.live)
        orders = PLACES if len(self._live) == 3 else PLACES[TWO_WAY_ORDERS, :2]
        places = np.full((len(game.terminals), len(orders), game.table.seats), FOLDED)
        places[:, :, self._live] = np.where(game.showing[:, None, self._live], orders, FOLDED)
        terminals = np.arange(len(places)).repeat(len(orders))
        # [terminal, order of the live seats, seat]
        self._worth = game.worth(terminals, places.reshape(len(terminals), -1)).reshape(
            places.shape
        )
        self._moves = game.terminal_moves[:, self._live]
        # With three seats: the counts summed over each move's range, as `_ranges` last were.
        self._ranges: Floats = np.zeros((self._moves.max() + 1, 169))
        self._sums: Floats = np.zeros(0)
        if earlier and earlier._ranges.shape == self._ranges.shape:
            self._ranges, self._sums = earlier._ranges.copy(), earlier._sums.copy()

    def value(self, frequencies: Floats) -> Valuation:
        game, ranges = self.game, self._take(frequencies)
        counts = self._counts(ranges)
        worth = self._worth[:, :, self._live].swapaxes(1, 2)[..., None]
        payoffs, deals = np.zeros((2, len(ranges), 169))  # by move
        np.add.at(payoffs, self._moves, (counts @ worth)[..., 0])
        np.add.at(deals, self._moves, counts.sum(axis=3))
        first, second = (slice(action, 2 * len(frequencies), 2) for action in (0, 1))
        outcomes = self._outcomes(ranges, counts)
        expected = np.einsum("eo,eos->s", outcomes, self._worth) / outcomes.sum()
        reach = deals[first] * game.priors[game.seat_of] / outcomes.sum()
        gains = (payoffs[first] - payoffs[second]) / deals[first]
        return Valuation(game, frequencies, gains, reach, expected, expected.sum())

    def outcome_chances(self, frequencies: Floats) -> Floats:
        """Of each outcome that the payoffs were asked for, in the same order."""
        ranges = self._take(frequencies)
        deals = self._outcomes(ranges, self._counts(ranges))
        return np.asarray(deals.ravel() / deals.sum())

    def _outcomes(self, ranges: Floats, counts: Floats) -> Floats:
        return np.asarray(np.einsum("eh,eho->eo", ranges[self._moves[:, 0]], counts[:, 0]))

    def jacobian(self, valuation: Valuation, chosen: Flags) -> Floats:
        game, ranges = self.game, self._take(valuation.frequencies)
        decisions, hands = np.nonzero(chosen)
        deals = np.zeros((len(ranges), 169))
        np.add.at(deals, self._moves, self._counts(ranges).sum(axis=3))
        gains, jacobian = valuation.gains[chosen], np.zeros((len(hands), len(hands)))
        for terminal, moves in enumerate(self._moves):
            for pair in combinations(range(len(moves)), 2):
                listed = [np.flatnonzero(decisions == moves[role] // 2) for role in pair]
                table, orders = self._pair(terminal, *pair)
                both = table[np.ix_(hands[listed[0]], hands[listed[1]])][..., orders]
                for side, counts in enumerate((both.swapaxes(0, 1), both)):  # [their hand, ours]
                    i, j, ours, theirs = listed[side], listed[1 - side], pair[side], pair[1 - side]
                    change = counts @ self._worth[terminal, :, self._live[ours]]
                    change = -change if moves[ours] % 2 else change - gains[i] * counts.sum(axis=2)
                    jacobian[np.ix_(j, i)] += -change if moves[theirs] % 2 else change
        priors = game.priors[game.seat_of[decisions], hands]
        return np.asarray(jacobian * priors[:, None] / deals[2 * decisions, hands])

    def _take(self, frequencies: Floats) -> Floats:
        """The moves' ranges. The sums are brought up to date from just the hands that moved."""
        ranges = self.game.move_ranges(frequencies)[: len(self._ranges)]
        if len(self._live) == 3:
            from pushfold.equity.triples import add_ranges

            used = np.isin(np.arange(len(ranges)), self._moves)[:, None]
            if not self._sums.size:
                self._sums = np.zeros((len(ranges), 169, 169, 13))
            add_ranges(used * (ranges - self._ranges), self._sums)
            self._ranges = ranges
        return ranges

    def _pair(self, terminal: int, first: int, second: int) -> tuple[Floats, Integers]:
        """[first's hand, second's hand, order] counts, and the orders to read them in."""
        if len(self._live) == 2:
            return two_way_counts(), np.arange(3)
        third = 3 - first - second
        return self._sums[self._moves[terminal, third]], REORDER[
            *np.argsort((third, first, second))
        ]

    def _counts(self, ranges: Floats) -> Floats:
        """[terminal, live seat, its hand, order] deals x boards in which the others play so."""
        counts = np.empty((*self._moves.shape, 169, self._worth.shape[1]))
        for terminal, moves in enumerate(self._moves):
            table, orders = self._pair(terminal, 0, 1)
            counts[terminal, 0] = (ranges[moves[1]] @ table)[:, orders]
            for role in range(1, len(moves)):
                table, orders = self._pair(terminal, 0, role)
                summed = ranges[moves[0]] @ table.reshape(169, -1)
                counts[terminal, role] = summed.reshape(169, -1)[:, orders]
        return counts
