"""The truest valuation of a full table."""

from operator import call

import numpy as np

from pushfold.cards import Flags, Floats
from pushfold.equity.kernels import run_all
from pushfold.equity.triples import board_effects, sorted_three_way_counts
from pushfold.nash.finishes import list_finishes
from pushfold.nash.full.bunching import bunching_odds, card_weights
from pushfold.nash.full.chances import action_chances
from pushfold.nash.full.dealing import Counted
from pushfold.nash.full.paths import Paths
from pushfold.nash.full.planning import Plan
from pushfold.nash.full.sampling import Samples
from pushfold.nash.full.showdowns import (
    Showdowns,
    value_beside_opener,
    value_three_way,
    value_two_way,
)
from pushfold.nash.full.side_pots import Pots
from pushfold.nash.full.surrogate import Surrogate
from pushfold.nash.game import Game
from pushfold.nash.valuation import Valuation

_UNLIKELY = 1e-3  # a side pot that comes so seldom is not valued again


class FullTable:
    def __init__(self, game: Game) -> None:
        self.game, self._finishes = game, list_finishes(game, base=2)
        self.surrogate = Surrogate(game, self._finishes)
        self._pots = Pots(game, self._finishes)
        self._two_way, self._three_way = Showdowns(game, 2), Showdowns(game, 3)
        self._samples = Samples(self._pots)
        # [pot or node, seat, hand] room for payoffs, kept since fresh memory is slow to touch.
        self._by_pot, self._by_node = (
            np.empty((*rows.shape, 169)) for rows in (self._pots.showing, game.moves)
        )
        sorted_three_way_counts(), board_effects()  # once, before threads ask for them

    def value(self, frequencies: Floats, only: Flags | None = None) -> Valuation:
        """Given `only` some decisions, the others' showdowns may be left to the surrogate."""
        return self.value_within(frequencies, np.inf, only)[0]

    def value_within(
        self, frequencies: Floats, deals: float, only: Flags | None = None
    ) -> tuple[Valuation, float]:
        """With at most so many `deals` for the close hands, and how many they need.

        With none, the smaller effects are left out too.
        """
        skipped = np.flatnonzero(False if only is None else ~only)
        paths, counted = self._count(
            frequencies, ~np.isin(self.game.terminal_moves // 2, skipped), not deals
        )
        total, needed = self._total(paths), counted.plan.fine.deals.sum()
        if deals:
            found = paths.valuation(frequencies, self._values(counted), total)
            self._samples.deal_finely(counted, found.distances, min(deals / max(needed, 1), 1))
        return paths.valuation(frequencies, self._values(counted), total), needed

    def look_ahead(self, frequencies: Floats, wanted: Flags) -> tuple[Paths, Floats]:
        """The chances, and [node, seat, hand] payoffs for the [terminal, seat] pairs `wanted`."""
        paths, counted = self._count(frequencies, wanted)
        self._samples.deal_finely(counted, np.zeros(frequencies.shape))
        return paths, self._values(counted)

    def _count(
        self, frequencies: Floats, wanted: Flags, roughly: bool = False
    ) -> tuple[Paths, Counted]:
        """Each step improves on the surrogate. What none touches is too rare to matter."""
        game, ranges = self.game, self.game.move_ranges(frequencies)
        pots, chances = self._pots, []
        odds = bunching_odds(ranges, game.terminal_moves, board=5)[pots.terminals]
        weights, values = card_weights(odds, ~pots.showing), self._by_pot
        self.surrogate.fill_terminals(frequencies, pots.rest, values)
        steps = (
            lambda: value_three_way(self._three_way, ranges, weights, values, wanted),
            lambda: chances.append(action_chances(game, ranges, roughly)),
            lambda: value_two_way(self._two_way, ranges, weights, values, wanted & (not roughly)),
        )
        run_all(call, steps)
        if opening := game.spot.opening:
            others = card_weights(
                odds, ~pots.showing & (np.arange(game.table.seats) != opening.seat)
            )
            value_beside_opener(self._two_way, opening.seat, ranges, others, values)
        paths = Paths(game, chances[0])
        likely = wanted[pots.terminals] & (paths.onward(pots.terminals) > _UNLIKELY)
        pots.value_side_pots(ranges, weights, values, likely)
        counted = Counted(ranges, odds, weights, values, Plan(paths, pots, weights, wanted))
        self._samples.deal_roughly(counted)
        return paths, counted

    def _values(self, counted: Counted) -> Floats:
        terminals = self._by_node[len(self.game.decisions) :]
        self._pots.by_terminal((counted.values, *self._samples.additions), terminals)
        return self._by_node

    def _total(self, paths: Paths) -> float:
        """Only with other tables does it depend on how the hand ends, and then only a little."""
        game, finishes = self.game, self._finishes
        totals = np.add.reduceat(finishes.worth.sum(axis=0), finishes.starts[:-1])
        chances = paths.move_chances[game.terminal_moves].prod(axis=1)
        return float(chances @ (totals / np.diff(finishes.starts)))
