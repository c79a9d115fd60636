"""The value of every leaf: a quick estimate, a slow correction to it, and the flops' edges."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pushfold.cards import Floats
from pushfold.preflop.corrections import corrections
from pushfold.preflop.game import Game
from pushfold.preflop.showdowns import checked_down
from pushfold.preflop.three_seats import exactly_checked_down
from pushfold.preflop.valuation import Valuation, fold_values

# From each move's range: what to add to a `Valuation`'s values and to its means.
Edges = Callable[[Floats], tuple[Floats, Floats]]

_TINY = 1e-300


class Model:
    """A correction hardly changes with the ranges, so `correct` is called only now and then."""

    def __init__(self, game: Game, edges: Edges) -> None:
        self.game, self._edges = game, edges
        self._chances: Floats | float = 1.0  # the corrections: two ratios, and two differences
        self._reach: Floats | float = 1.0
        self._values, self._means = np.zeros((len(game.leaf_seats), 169)), np.zeros(game.bets.shape)

    def correct(self, ranges: Floats, weights: Floats) -> None:
        """`weights` say how much each terminal node matters."""
        game = self.game
        if game.table.seats == 3:
            quick, exact = checked_down(game, ranges), exactly_checked_down(game, ranges)
            self._chances = exact.chances / np.maximum(quick.chances, _TINY)
            self._reach = exact.reach / np.maximum(quick.reach, _TINY)
            self._values, self._means = exact.values - quick.values, exact.means - quick.means
            # `plus` gives a fold the change in its mean.
            self._values[game.folds] -= fold_values(game, exact.reach, self._means)[:, None]
        elif game.table.seats > 3:
            self._values, self._means = corrections(game, ranges, weights)

    def value(self, ranges: Floats, edges: tuple[Floats, Floats] | None = None) -> Valuation:
        game, quick = self.game, checked_down(self.game, ranges)
        quick = replace(
            quick, chances=quick.chances * self._chances, reach=quick.reach * self._reach
        )
        values, means = edges or self._edges(ranges)
        tolls = game.tolls * game.blind_worth
        values = values + self._values
        values[: game.folds.start] += tolls[game.showing][:, None]
        return quick.plus(game, values, means + tolls + self._means)
