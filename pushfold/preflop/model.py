"""The value of every leaf: a quick estimate of its pot checked down, and what is added to that.

What playing the flops wins is worked out for every set of ranges. The rest takes longer and changes
less, so it is brought up to date only now and then: better showdowns for three or more seats, and
the payments for closed turns.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

import numpy as np

from pushfold.cards import Floats, Integers
from pushfold.preflop.closed_turns import ClosedTurns
from pushfold.preflop.corrections import Correction, corrected
from pushfold.preflop.crowds import Crowds, dealt_crowds, with_crowds
from pushfold.preflop.flop_edges import FlopPots, with_chips
from pushfold.preflop.flops.network import shipped_network
from pushfold.preflop.game import Game
from pushfold.preflop.showdowns import checked_down
from pushfold.preflop.three_seats import exactly_checked_down
from pushfold.preflop.valuation import Valuation, fold_values
from pushfold.spot.betting import Line

_TINY = 1e-300
_SOLVE_NOISE = 0.15  # see `_add_fresh`


class Added(NamedTuple):
    """To a `Valuation`."""

    values: Floats
    means: Floats

    @classmethod
    def none(cls, game: Game) -> Self:
        return cls(np.zeros((len(game.leaf_seats), 169), np.float32), np.zeros(game.bets.shape))

    def add(self, game: Game, terminal: int, pot: Correction, weight: float = 1.0) -> None:
        self.values[game.leaf_of[terminal, game.showing[terminal]]] += weight * pot.values
        self.means[terminal] += weight * pot.means

    def towards(self, other: "Added", share: float) -> "Added":
        pairs = zip(other, self, strict=True)
        return Added(*(old + share * (new - old) for new, old in pairs)) if share < 1 else other


FreshPots = Mapping[Line, tuple[Correction, ...]]  # every solve of each


@dataclass(frozen=True, eq=False)
class Model:
    game: Game
    flops: Sequence[tuple[Integers, FlopPots]]  # by size: the terminal nodes that see one
    closed: ClosedTurns
    edges: Added  # of the flops
    payments: Added  # for closed turns
    showdowns: Added
    fresh: FreshPots = field(default_factory=dict)
    corrections: Mapping[Line, Correction] = field(default_factory=dict)  # part of `showdowns`
    crowds: Crowds = field(default_factory=dict)  # and the part that is dealt
    joins: Floats | float = 1.0  # [closed turn] how often its seat would come in
    chances: Floats | float = 1.0  # the better ones, over the estimate's
    reach: Floats | float = 1.0

    @classmethod
    def of(cls, game: Game, earlier: "Model | None" = None) -> Self:
        """It takes over what the model of an `earlier` tree has worked out for single pots."""
        sizes = game.showing.sum(axis=1) * with_chips(game.table, game.bets, game.showing).any(1)
        groups = (np.flatnonzero(sizes == size) for size in np.unique(sizes[sizes > 0]))
        flops = [(n, FlopPots(game.worth, game.bets[n], game.showing[n])) for n in groups]
        nothing = Added.none(game)
        model = cls(game, flops, ClosedTurns(game), nothing, nothing, nothing)
        if not earlier:
            return model
        fresh = {
            line: pots for line, pots in earlier.fresh.items() if line in game.terminal_numbers
        }
        return replace(model, fresh=fresh, corrections=earlier.corrections, crowds=earlier.crowds)

    def value(self, quick: Valuation) -> Valuation:
        """From what `checked_down` gives."""
        game = self.game
        if isinstance(self.chances, np.ndarray):
            chances, reach = quick.chances * self.chances, quick.reach * self.reach
            quick = replace(quick, chances=chances, reach=reach)
        # A seat that is passed over is paid wholly by the older ranges. With its mean weighted by
        # today's, a hand that would never call could gain or lose several big blinds.
        paid, means = self.payments
        valuation = quick.plus(game, self.edges, self.showdowns, (paid, means * ~game.passed_over))
        valuation.means[:] += means * game.passed_over
        # Estimates may stray past what is possible. On a flop a seat can always give up.
        shown = valuation.values[: game.folds.start]
        np.maximum(shown, game.worst_payoffs[:, None], out=shown)
        return valuation

    def with_showdowns(
        self,
        ranges: Floats,
        quick: Valuation,
        relevance: Floats,
        deals: dict[int, int] | None = None,
    ) -> Self:
        """`relevance` is each terminal node's. `deals` has how many to deal at some leaves."""
        game, corrections, crowds = self.game, self.corrections, self.crowds
        if game.table.seats == 2:
            return self
        if game.table.seats == 3:
            better = exactly_checked_down(game, ranges)
        else:
            corrections, more = corrected(game, ranges, relevance, corrections), Added.none(game)
            for line in corrections.keys() & game.terminal_numbers.keys():
                more.add(game, game.terminal_numbers[line], corrections[line])
            better = checked_down(game, ranges, with_folds=True).plus(game, more)
            if deals:
                crowds = {**crowds, **dealt_crowds(game, ranges, better, deals)}
            better = with_crowds(game, ranges, better, crowds)
        values = np.subtract(better.values, quick.values, dtype="f4")
        means = better.means - quick.means
        values[game.folds] -= fold_values(game, better.reach, means)[:, None]  # `plus` adds it back
        return replace(
            self,
            showdowns=Added(values * (better.chances > 0), means),
            corrections=corrections,
            crowds=crowds,
            chances=(better.chances / (quick.chances + _TINY)).astype(np.float32),
            reach=better.reach / (quick.reach + _TINY),
        )

    def with_edges(self, ranges: Floats, own: Floats | None = None) -> Self:
        """With the flops played for these ranges, or by each seat as if it alone held its `own`."""
        game = self.game
        values, means = edges = Added.none(game)
        for terminals, pots in self.flops:
            at = terminals[:, None], pots.seats
            held = ranges[game.terminal_moves[at]]
            values[game.leaf_of[at]], means[terminals] = pots.edges(held, shipped_network())
            for place in range(0 if own is None else pots.size):
                assert own is not None
                alone = held.copy()
                alone[:, place] = own[game.terminal_moves[at][:, place]]
                found, _ = pots.edges(alone, shipped_network())
                values[game.leaf_of[at][:, place]] = found[:, place]
        self._add_fresh(ranges, edges)
        return replace(self, edges=edges)

    def with_payments(self, ranges: Floats, quick: Valuation, share: float = 1.0) -> Self:
        if not self.game.passed_over.any():
            return self
        values, means, joins = self.closed.payments(ranges, quick)
        return replace(
            self, payments=self.payments.towards(Added(values, means), share), joins=joins
        )

    def flop_errors(self, ranges: Floats) -> Floats:
        """[terminal, seat] how far out the edges are likely to be, in big blinds' worth."""
        game, errors = self.game, np.zeros(self.game.bets.shape)
        for terminals, pots in self.flops:
            at = terminals[:, None], pots.seats
            errors[at] = pots.errors(ranges[game.terminal_moves[at]], shipped_network())
        for line, solves in self.fresh.items():
            hands = game.hands_at(terminal := game.terminal_numbers[line], ranges)
            errors[terminal] *= min(1, *(pot.distance(hands) for pot in solves))
        return np.asarray(errors / game.blind_worth)

    def _add_fresh(self, ranges: Floats, edges: Added) -> None:
        """A solve counts for less, the further the ranges have moved since.

        Each estimate is weighted by one over its variance, in times that of the shipped edges.
        """
        game = self.game
        for line, pots in self.fresh.items():
            terminal = game.terminal_numbers[line]
            hands = game.hands_at(terminal, ranges)
            weights = np.array([1 / (_SOLVE_NOISE + pot.distance(hands) ** 2) for pot in pots])
            for weight, pot in zip(weights / (1 + weights.sum()), pots, strict=True):
                edges.add(game, terminal, pot, weight)
