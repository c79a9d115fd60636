"""The value of every leaf: a quick estimate of its pot checked down, and what is added to that.

What is added takes longer to work out and changes less with the ranges, so it is brought up to date
only now and then: better showdowns for three or more seats, and what playing the flops wins.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from pushfold.cards import Floats, Integers
from pushfold.preflop.corrections import corrections
from pushfold.preflop.flop_edges import FlopPots, with_chips
from pushfold.preflop.flops.library import shipped_library
from pushfold.preflop.flops.network import shipped_networks
from pushfold.preflop.game import Game
from pushfold.preflop.showdowns import checked_down
from pushfold.preflop.three_seats import exactly_checked_down
from pushfold.preflop.valuation import Valuation, fold_values
from pushfold.spot.betting import Line

_TINY = 1e-300


class Added(NamedTuple):
    """To a `Valuation`."""

    values: Floats | float = 0.0
    means: Floats | float = 0.0


class FreshPot(NamedTuple):
    """One that was solved on the spot, and what that added to the shipped edges."""

    hands: Floats  # [seat in the pot, hand] the chances that it was solved for
    edges: Floats  # [seat in the pot, hand]
    means: Floats  # [seat]


@dataclass(frozen=True, eq=False)
class Model:
    game: Game
    flops: Sequence[tuple[Integers, FlopPots]]  # by size: the terminal nodes that see one
    fresh: Mapping[Line, FreshPot] = field(default_factory=dict)
    edges: Added = field(default_factory=Added)  # the shipped ones
    showdowns: Added = field(default_factory=Added)
    chances: Floats | float = 1.0  # at three seats, the exact ones over the estimate's
    reach: Floats | float = 1.0

    @classmethod
    def of(cls, game: Game, fresh: Mapping[Line, FreshPot]) -> Self:
        sizes = game.showing.sum(axis=1) * with_chips(game.table, game.bets, game.showing).any(1)
        groups = (np.flatnonzero(sizes == size) for size in np.unique(sizes[sizes > 0]))
        flops = [(n, FlopPots(game.spot, game.bets[n], game.showing[n])) for n in groups]
        return cls(game, flops, {k: pot for k, pot in fresh.items() if k in game.terminal_numbers})

    def value(self, ranges: Floats) -> Valuation:
        game, quick = self.game, checked_down(self.game, ranges)
        if game.table.seats == 3:
            chances, reach = quick.chances * self.chances, quick.reach * self.reach
            quick = replace(quick, chances=chances, reach=reach)
        valuation = quick.plus(game, *self._added)
        # Estimates may stray past what is possible. On a flop a seat can always give up.
        shown = valuation.values[: game.folds.start]
        np.maximum(shown, game.worst_payoffs[:, None], out=shown)
        return valuation

    def with_showdowns(self, ranges: Floats, relevance: Floats) -> Self:
        """`relevance` is each terminal node's."""
        game = self.game
        if game.table.seats == 2:
            return self
        if game.table.seats > 3:
            return replace(self, showdowns=Added(*corrections(game, ranges, relevance)))
        quick, exact = checked_down(game, ranges), exactly_checked_down(game, ranges)
        values, means = exact.values - quick.values, exact.means - quick.means
        values[game.folds] -= fold_values(game, exact.reach, means)[:, None]  # `plus` adds it back
        return replace(
            self,
            showdowns=Added(values * (exact.chances > 0), means),
            chances=exact.chances / (quick.chances + _TINY),
            reach=exact.reach / (quick.reach + _TINY),
        )

    def with_edges(self, ranges: Floats, share: float = 1.0) -> Self:
        """With the flops played for these ranges that `share` of the time, and else as before."""
        game, shipped = self.game, (shipped_library(), shipped_networks())
        values, means = np.zeros((len(game.leaf_seats), 169), "f4"), np.zeros(game.bets.shape)
        for terminals, pots in self.flops:
            at = terminals[:, None], pots.seats
            held = ranges[game.terminal_moves[at]]
            values[game.leaf_of[at]], means[terminals] = pots.edges(held, *shipped)
        pairs = zip((values, means), self.edges, strict=True)
        return replace(self, edges=Added(*(old + share * (new - old) for new, old in pairs)))

    def flop_errors(self, ranges: Floats, doubt: float) -> Floats:
        """[terminal] how far out the shipped edges are likely to be, in big blinds' worth."""
        game, errors = self.game, np.zeros(len(self.game.bets))
        for terminals, pots in self.flops:
            held = ranges[game.terminal_moves[terminals[:, None], pots.seats]]
            found = pots.errors(held, shipped_library(), shipped_networks(), doubt)
            errors[terminals] = (found / game.blind_worth[pots.seats]).max(axis=1)
        return errors

    @cached_property
    def _added(self) -> tuple[Floats, Floats]:
        game = self.game
        values, means = np.zeros((len(game.leaf_seats), 169)), game.side_payments * game.blind_worth
        values[: game.folds.start] = means[game.showing][:, None]
        for more in (self.edges, self.showdowns):
            values += more.values
            means += more.means
        for line, pot in self.fresh.items():
            terminal = game.terminal_numbers[line]
            values[game.leaf_of[terminal, game.showing[terminal]]] += pot.edges
            means[terminal] += pot.means
        return values, means
