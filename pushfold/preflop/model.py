"""The value of every leaf: a quick estimate, a slow correction to it, and the flops' edges."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from pushfold.cards import Floats
from pushfold.preflop.corrections import corrections
from pushfold.preflop.game import Game
from pushfold.preflop.showdowns import checked_down
from pushfold.preflop.three_seats import exactly_checked_down
from pushfold.preflop.valuation import Valuation, fold_values

# From each move's range: what to add to a `Valuation`'s values and to its means.
Edges = Callable[[Floats], tuple[Floats, Floats]]

_TINY = 1e-300


@dataclass(frozen=True, eq=False)
class Model:
    """A correction hardly changes with the ranges, so it is worked out only now and then."""

    game: Game
    edges: Edges
    chances: Floats | float = 1.0  # the corrections to a `Valuation`: two ratios, two differences
    reach: Floats | float = 1.0
    values: Floats | float = 0.0
    means: Floats | float = 0.0

    def corrected(self, ranges: Floats, weights: Floats) -> "Model":
        """`weights` say how much each terminal node matters."""
        game = self.game
        if game.table.seats == 2:
            return self
        if game.table.seats > 3:
            return Model(game, self.edges, 1.0, 1.0, *corrections(game, ranges, weights))
        quick, exact = checked_down(game, ranges), exactly_checked_down(game, ranges)
        values, means = exact.values - quick.values, exact.means - quick.means
        values[game.folds] -= fold_values(game, exact.reach, means)[:, None]  # `plus` adds it back
        chances, reach = (
            exact.chances / (quick.chances + _TINY),
            exact.reach / (quick.reach + _TINY),
        )
        return Model(game, self.edges, chances, reach, values * (exact.chances > 0), means)

    def value(self, ranges: Floats, edges: tuple[Floats, Floats] | None = None) -> Valuation:
        game = self.game
        with ThreadPoolExecutor(1) as pool:
            flops = pool.submit(lambda: edges or self.edges(ranges))
            quick, (values, means) = checked_down(game, ranges), flops.result()
        quick = replace(quick, chances=quick.chances * self.chances, reach=quick.reach * self.reach)
        values, tolls = values + self.values, game.tolls * game.blind_worth
        values[: game.folds.start] += tolls[game.showing][:, None]
        return quick.plus(game, values, means + tolls + self.means)
