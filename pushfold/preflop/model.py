"""The value of every leaf: a quick estimate of its pot checked down, and what is added to that.

What is added takes longer to work out and changes less with the ranges, so it is brought up to date
only now and then: better showdowns for three or more seats, what playing the flops wins, and the
payments for closed turns.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from pushfold.cards import Floats, Integers
from pushfold.preflop.closed_turns import ClosedTurns
from pushfold.preflop.corrections import corrections
from pushfold.preflop.flop_edges import FlopPots, with_chips
from pushfold.preflop.flops.library import shipped_library
from pushfold.preflop.flops.network import shipped_networks
from pushfold.preflop.game import Game
from pushfold.preflop.showdowns import checked_down, exactly_checked_down
from pushfold.preflop.valuation import Valuation, fold_values
from pushfold.spot.betting import Line

_TINY = 1e-300
_SOLVE_NOISE = 0.03  # see `_add_fresh`


class Added(NamedTuple):
    """To a `Valuation`."""

    values: Floats | float = 0.0
    means: Floats | float = 0.0

    def towards(self, values: Floats, means: Floats, share: float) -> "Added":
        pairs = zip((values, means), self, strict=True)
        return Added(*(old + share * (new - old) for new, old in pairs))


class FreshPot(NamedTuple):
    """One that was solved on the spot, and what that added to the shipped edges."""

    hands: Floats  # [seat in the pot, hand] the chances that it was solved for
    edges: Floats  # [seat in the pot, hand]
    means: Floats  # [seat]

    def distance(self, hands: Floats) -> float:
        """The share of each seat's range that has moved since, summed."""
        return float(abs(hands - self.hands).sum() / 2)


FreshPots = Mapping[Line, tuple[FreshPot, ...]]  # every solve of each


@dataclass(frozen=True, eq=False)
class Model:
    game: Game
    flops: Sequence[tuple[Integers, FlopPots]]  # by size: the terminal nodes that see one
    closed: ClosedTurns
    fresh: FreshPots = field(default_factory=dict)
    edges: Added = field(default_factory=Added)  # of the flops
    payments: Added = field(default_factory=Added)  # for closed turns
    showdowns: Added = field(default_factory=Added)
    chances: Floats | float = 1.0  # at three seats, the exact ones over the estimate's
    reach: Floats | float = 1.0

    @classmethod
    def of(cls, game: Game) -> Self:
        sizes = game.showing.sum(axis=1) * with_chips(game.table, game.bets, game.showing).any(1)
        groups = (np.flatnonzero(sizes == size) for size in np.unique(sizes[sizes > 0]))
        flops = [(n, FlopPots(game.spot, game.bets[n], game.showing[n])) for n in groups]
        return cls(game, flops, ClosedTurns(game))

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
        self._add_fresh(ranges, values, means)
        return replace(self, edges=self.edges.towards(values, means, share))

    def with_fresh(self, ranges: Floats, fresh: FreshPots) -> Self:
        """The new solves count at once, and not by a share."""
        model = replace(self, fresh=fresh)
        values, means = (np.array(part) for part in self.edges)
        self._add_fresh(ranges, values, means, -1)
        model._add_fresh(ranges, values, means)
        return replace(model, edges=Added(values, means))

    def with_flops_of(self, earlier: "Model") -> Self:
        """With the edges that another tree's model had come to, in the pots that both have."""
        game, old, (values, means) = self.game, earlier.game, map(np.array, self.edges)
        lines = [line for line in old.terminal_lines if line in game.terminal_numbers]
        here, there = ([tree.terminal_numbers[line] for line in lines] for tree in (game, old))
        shows, (old_values, old_means) = game.showing[here], map(np.asarray, earlier.edges)
        values[game.leaf_of[here][shows]] = old_values[old.leaf_of[there][shows]]
        means[here] = old_means[there]
        fresh = {line: earlier.fresh[line] for line in lines if line in earlier.fresh}
        return replace(self, fresh=fresh, edges=Added(values, means))

    def with_payments(self, ranges: Floats, share: float = 1.0) -> Self:
        if not self.game.passed_over.any():
            return self
        payments = self.closed.payments(ranges, checked_down(self.game, ranges))
        return replace(self, payments=self.payments.towards(*payments, share))

    def flop_errors(self, ranges: Floats, doubt: float) -> Floats:
        """[terminal] how far out the shipped edges are likely to be, in big blinds' worth."""
        game, errors = self.game, np.zeros(len(self.game.bets))
        for terminals, pots in self.flops:
            held = ranges[game.terminal_moves[terminals[:, None], pots.seats]]
            found = pots.errors(held, shipped_library(), shipped_networks(), doubt)
            errors[terminals] = (found / game.blind_worth[pots.seats]).max(axis=1)
        return errors

    def _add_fresh(self, ranges: Floats, values: Floats, means: Floats, sign: int = 1) -> None:
        """A solve counts for less, the further the ranges have moved since.

        Each estimate is weighted by one over its variance, in times that of the shipped edges.
        """
        game = self.game
        for line, pots in self.fresh.items():
            terminal = game.terminal_numbers[line]
            hands = game.hands_at(terminal, ranges)
            weights = np.array([1 / (_SOLVE_NOISE + pot.distance(hands) ** 2) for pot in pots])
            for weight, pot in zip(sign * weights / (1 + weights.sum()), pots, strict=True):
                values[game.leaf_of[terminal, game.showing[terminal]]] += weight * pot.edges
                means[terminal] += weight * pot.means

    @cached_property
    def _added(self) -> tuple[Floats, Floats]:
        values, means = np.zeros((len(self.game.leaf_seats), 169)), np.zeros(self.game.bets.shape)
        for more in (self.edges, self.showdowns, self.payments):
            values += more.values
            means += more.means
        return values, means
