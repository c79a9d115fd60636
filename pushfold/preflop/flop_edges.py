"""What playing the flop adds to a pot's checked-down value: the *edge* of each seat's hands.

A pot of two comes from the library of solved flops, with a network's correction. A pot of three or
more comes from a network alone. That includes a flop beside an all-in seat, whose main pot and side
pot are already apart in the checked-down value.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats, Integers
from pushfold.preflop.flops.games import order_of_play
from pushfold.preflop.flops.library import SIZES, Library, Pots, edge_scale
from pushfold.preflop.flops.network import KINDS, Network
from pushfold.preflop.game import payoffs_of
from pushfold.preflop.showdowns import removal, two_way_equities
from pushfold.spot.accuracy import error_worth
from pushfold.spot.betting import ROUNDING
from pushfold.spot.pots import FOLDED, snapped
from pushfold.spot.spot import Spot
from pushfold.spot.table import Table

SOLVE_ERROR = 0.02  # pots: that of a solve on the spot, and of those that the networks learnt from
_AT_ONCE = 128  # pots


def with_chips(table: Table, bets: Floats, showing: Flags) -> Flags:
    """[pot, seat] whether it can still bet on the flop."""
    able = showing & (np.array(table.all_in_bets) - bets > ROUNDING)
    return np.asarray(able & (able.sum(axis=1, keepdims=True) > 1))


class Inputs(NamedTuple):
    """For a network. Edges are in pots, as `FlopPots.units` has them."""

    described: Floats  # [pot, place, input]
    terms: list[Floats]  # each [pot, place, hand]. The hands' traits come after these.
    hands: Floats  # [pot, place, hand] chances
    edges: Floats  # [pot, place, hand] the library's
    means: Floats  # [pot, seat] the library's, in the payoffs' unit


class FlopPots:
    """Pots of one size that see a flop. A *place* is one of a pot's seats, in order of play."""

    def __init__(self, spot: Spot, bets: Floats, showing: Flags) -> None:
        table, order = spot.table, np.array(order_of_play(spot.table))
        self._spot, self._bets, self._rows = spot, bets, np.arange(len(bets))[:, None]
        self.seats: Integers = order[np.nonzero(showing[:, order])[1]].reshape(len(bets), -1)
        self.size = self.seats.shape[1]
        self.kind = KINDS[self.size > 2]
        self._behind = (np.array(table.all_in_bets) - bets)[self._rows, self.seats]
        self._able = self._behind > ROUNDING
        self._pots = bets.sum(axis=1) + sum(table.antes) + table.bb_ante
        self.sprs = np.sort(self._behind)[:, -2] / self._pots
        self._rivals = self._able[:, None] & ~np.eye(self.size, dtype=bool)  # [pot, place, place]

        stacks = np.where(self._rivals, self._behind[:, None], np.nan)
        deepest, shortest = np.nanargmax(stacks, axis=2), np.nanargmin(stacks, axis=2)
        won, lost = self._duels(deepest, 0)
        # [pot, place] what the pot is worth to it. In a satellite, winning may be worth nothing.
        at_least = error_worth(spot)[self.seats] * self._pots[:, None] / 2
        self.units: Floats = np.maximum(won - lost, at_least)
        changes = np.vstack([self._duels(rival, 1) - (won, lost) for rival in (deepest, shortest)])
        self._stakes = np.moveaxis(np.log(0.15 + abs(changes) / self.units), 0, 2)
        tiny = 1e-6 * at_least.mean()
        self.risks = np.log((tiny - changes[1].clip(max=0)) / (tiny + changes[0].clip(0)))

    def edges(
        self, ranges: Floats, library: Library, networks: Mapping[str, Network]
    ) -> tuple[Floats, Floats]:
        """[pot, place, hand] and [pot, seat] means, in the payoffs' unit, from such `ranges`."""
        inputs = self.inputs(ranges, library)
        network, described = networks[self.kind], inputs.described.reshape(self.seats.size, -1)
        weights = network.weights(described)
        if self.size == 2:  # where the library is as good as a solve, a correction only adds noise
            weights *= (network.errors(described) / SOLVE_ERROR - 1).clip(0, 1)[:, None]
        weights, count = weights.reshape(*self.seats.shape, -1), len(inputs.terms)
        found = weights[..., count:] @ hand_terms(library)
        for number, term in enumerate(inputs.terms):
            found += weights[..., number, None] * term
        found *= (edge_scale(self.sprs)[:, None] * self.units)[..., None]
        # Chips are only moved, so what the network adds to all the seats together is its error.
        added, means = (found * inputs.hands).sum(axis=2), inputs.means
        means[self._rows, self.seats] += added - added.mean(axis=1, keepdims=True)
        return found + inputs.edges * self.units[..., None].astype(np.float32), means

    def errors(
        self, ranges: Floats, library: Library, networks: Mapping[str, Network], doubt: float
    ) -> Floats:
        """[pot, place] how much further out `edges` are likely to be than a solve of the pot.

        That is at least the share `doubt` of their whole error.
        """
        described = self.inputs(ranges, library).described.reshape(self.seats.size, -1)
        errors = networks[self.kind].errors(described).reshape(-1, self.size)
        squares = np.maximum(errors**2 - SOLVE_ERROR**2, (doubt * errors) ** 2)
        return np.asarray(np.sqrt(squares) * self.units)

    def inputs(self, ranges: Floats, library: Library) -> Inputs:
        """`ranges` are [pot, place, hand]."""
        hands = (ranges * HAND_CHANCE).astype(np.float32)
        masses = hands.sum(axis=2)
        hands /= masses[..., None]
        equities = two_way_equities(hands).clip(1e-3, 1)
        rivals, all_in = self._mixing
        against, against_all_in = 2 * (rivals @ equities) - 1, all_in @ (2 * equities - 1)
        odds = 1 / equities - 1
        share = self.size / (1 + odds.sum(axis=1, keepdims=True) - odds) - 1
        edges, means = self._from_library(ranges, library)
        terms = [against, against**2, against**2 * against]
        terms += [5 * edges] if self.size == 2 else [share, share**2, against_all_in]

        widths = np.log(masses / ranges.max(axis=2))
        strengths = (hands * share).sum(axis=2)
        own = np.dstack((self._stakes, hands @ hand_terms(library)[1:].T, widths, strengths))
        first, last = self._rivals.argmax(axis=2), self.size - 1 - self._rivals[..., ::-1].argmax(2)
        others = [own[self._rows, first]]
        others += [own[self._rows, last], all_in @ own] * (self.size > 2)
        return Inputs(np.dstack((self._seating, own, *others)), terms, hands, edges, means)

    @cached_property
    def _mixing(self) -> list[Floats]:
        """[pot, place, place] weights, for the mean of its rivals with chips, and of the rest."""
        all_in = ~self._able[:, None] & ~np.eye(self.size, dtype=bool)
        return [
            (some / np.maximum(some.sum(axis=2, keepdims=True), 1)).astype(np.float32)
            for some in (self._rivals, all_in)
        ]

    @cached_property
    def _seating(self) -> Floats:
        """[pot, place, input] those that do not depend on the ranges."""
        able, paid = self._able, self._bets[self._rows, self.seats]
        side_pot = (paid.max(axis=1) - (paid * ~able).max(axis=1)) * able.sum(axis=1) / self._pots
        before = able.cumsum(axis=1) - able
        effective = np.minimum(self._behind / self._pots[:, None], self.sprs[:, None])
        depths = (np.log(0.3 + depth) for depth in (effective, self.sprs[:, None]))
        rivals, all_in = self._rivals.sum(axis=2), (~able).sum(axis=1, keepdims=True)
        columns = able, rivals, all_in, side_pot[:, None], before > 0, before < rivals, *depths
        return np.dstack(np.broadcast_arrays(*columns))

    def _duels(self, rivals: Integers, share: float) -> Floats:
        """[(won, lost), pot, place] its payoff, with that share of the stacks bet against one."""
        table, rows, own = self._spot.table, self._rows, np.arange(self.size)
        theirs = self.seats[rows, rivals]
        more = share * np.minimum(self._behind, self._behind[rows, rivals])
        bets = np.repeat(self._bets[:, None], self.size, axis=1)
        bets[rows, own, self.seats] += more
        bets[rows, own, theirs] += more
        places = np.full((2, *bets.shape), FOLDED)
        places[:, rows[..., None], own[:, None], self.seats[:, None]] = 2
        places[:, rows, own, theirs] = 1
        places[0, rows, own, self.seats], places[1, rows, own, self.seats] = 0, 3
        return payoffs_of(self._spot, snapped(table, bets), places)[:, rows, own, self.seats]

    def _from_library(self, ranges: Floats, library: Library) -> tuple[Floats, Floats]:
        edges, means = np.zeros(ranges.shape, np.float32), np.zeros(self._bets.shape)
        for start in range(0, len(ranges) * (self.size == 2), _AT_ONCE):
            part = slice(start, start + _AT_ONCE)
            worth, pots = self._amounts_worth[part], Pots(self.sprs, self.risks, ranges)
            amounts, hands = hand_amounts(
                library, Pots(*(column[part] for column in pots)), worth.shape[1] > 1
            )
            own = np.take_along_axis(worth, self.seats[part, None], axis=2).swapaxes(1, 2)
            edges[part] = ((own / self.units[part, :, None])[:, :, None] @ amounts)[:, :, 0]
            overall = (amounts @ hands[..., None])[..., 0].mean(axis=1)
            means[part] = (overall[:, None] @ worth)[:, 0]
        return edges, means

    @cached_property
    def _amounts_worth(self) -> Floats:
        """[pot, (edge, *SIZES), seat] what one of each of the library's amounts is worth."""
        # The first seat loses and wins the checked pot, and then the `SIZES`.
        sizes, rows = np.array((0, 0, *SIZES)), self._rows
        wins = np.array((False, True, *(size > 0 for size in SIZES)))
        bets = np.repeat(self._bets[:, None], len(sizes), axis=1)
        bets[rows, :, self.seats] += (self._behind.min(axis=1)[:, None] * abs(sizes))[:, None]
        places = np.full(bets.shape, FOLDED)
        places[rows, :, self.seats] = ~wins, wins
        worth = payoffs_of(self._spot, snapped(self._spot.table, bets), places)
        lost, won, sized = worth[:, :1], worth[:, 1:2], worth[:, 2:]
        if self._spot.payoffs.kind == "chips":
            return np.asarray(won - lost)
        # In chips, payoffs lie on the line through the checked pot's two. Prizes bend away from it.
        bends = sized - np.where(wins[2:, None], won, lost)
        return np.hstack(
            (won - lost, bends - (won - lost) * (self.sprs[:, None] * SIZES)[..., None])
        )


def hand_terms(library: Library) -> Floats:
    """[term, hand] a constant, and the hands' traits."""
    return np.vstack((np.ones(169), (library.traits / library.traits.std(axis=0)).T), dtype="f4")


def hand_amounts(library: Library, pots: Pots, with_sizes: bool) -> tuple[Floats, Floats]:
    """[pot, seat, (edge, *SIZES), hand] the first seat's amounts, and [pot, seat, hand] chances."""
    _, hands, left = removal(pots.ranges.reshape(-1, 169))
    hands, left = hands.reshape(-1, 2, 169), left.reshape(-1, 2, 169)[:, ::-1]
    by_pattern = library.amounts(pots, hands, with_sizes)
    amounts = by_pattern.reshape(-1, by_pattern.shape[-1]) @ library.patterns.T
    amounts, hands = amounts.reshape(len(hands), 2, -1, 169) / left[:, :, None], hands * left
    return amounts, hands / hands.sum(axis=2, keepdims=True)
