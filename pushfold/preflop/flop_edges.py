"""What playing the flop adds to a pot's checked-down value: the *edge* of each seat's hands.

This describes pots to the `Network`, and prices what it says. That includes a flop beside an all-in
seat, whose main pot and side pot are already apart in the checked-down value.

Under prizes, a flop also moves what the folded seats are worth. So the network gives each seat's
*fortunes* too: the pots that it wins on average, its chance of losing all that it has behind, and
the mean square of its other losses, in halves of that.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats, Integers
from pushfold.preflop.flops.games import order_of_play
from pushfold.preflop.flops.network import Network
from pushfold.preflop.game import Worth
from pushfold.preflop.showdowns import two_way_results
from pushfold.spot.accuracy import error_worth
from pushfold.spot.betting import ROUNDING
from pushfold.spot.pots import FOLDED, snapped
from pushfold.spot.table import Table

FORTUNES = 3
_SHOWN_DOWN = slice(7, 11)  # the inputs that are wanted of an all-in seat: its main traits
_DEPTHS = np.log((0.3, 0.6, 1, 1.5, 2.2, 3, 4.5, 7, 11))  # pots behind, between which play changes


def with_chips(table: Table, bets: Floats, showing: Flags) -> Flags:
    """[pot, seat] whether it can still bet on the flop."""
    able = showing & (np.array(table.all_in_bets) - bets > ROUNDING)
    return np.asarray(able & (able.sum(axis=1, keepdims=True) > 1))


class Inputs(NamedTuple):
    described: Floats  # [pot, place, input]
    terms: Floats  # [pot, place, term, hand] those that come before the network's patterns
    hands: Floats  # [pot, place, hand] chances, beside the other seats' cards


class FlopPots:
    """Pots of one size that see a flop. A *place* is one of a pot's seats, in order of play."""

    def __init__(self, worth: Worth, bets: Floats, showing: Flags) -> None:
        spot = worth.spot
        table, order = spot.table, np.array(order_of_play(spot.table))
        self._worth, self._bets, self._rows = worth, bets, np.arange(len(bets))[:, None]
        self.seats: Integers = order[np.nonzero(showing[:, order])[1]].reshape(len(bets), -1)
        self.size = self.seats.shape[1]
        self._behind = (np.array(table.all_in_bets) - bets)[self._rows, self.seats]
        self._able = self._behind > ROUNDING
        self._pots = bets.sum(axis=1, keepdims=True) + sum(table.antes) + table.bb_ante
        self._sprs = np.sort(self._behind)[:, -2:-1] / self._pots
        self._depths = np.minimum(self._behind / self._pots, self._sprs)
        self._rivals = self._able[:, None] & ~np.eye(self.size, dtype=bool)  # [pot, place, place]

        stacks = np.where(self._rivals, self._behind[:, None], np.nan)
        deepest, shortest = np.nanargmax(stacks, axis=2), np.nanargmin(stacks, axis=2)
        self._shortest = np.nanmin(stacks, axis=2) / self._pots
        duels = [self._duels(deepest, share) for share in (0, 1, 0.5)]
        duels.append(self._duels(shortest, 1) if self.size > 2 else duels[1])
        (won, lost), *own = np.array(duels)[:, :, self._rows, np.arange(self.size), self.seats]
        # [pot, place] what the pot is worth to it. In a satellite, winning may be worth nothing.
        self.units: Floats = np.maximum(won - lost, error_worth(spot)[self.seats] * self._pots / 2)
        # What winning and losing more is worth, beside what it would be in chips.
        depths = self._depths, self._depths / 2, np.minimum(self._depths, self._shortest)
        changes = abs(np.array(own) - (won, lost)) / self.units
        # The unit of the network's terms. It goes to nothing with the stack, but for a knockout.
        at_stake = np.maximum(changes[[0, 2]].max(axis=(0, 1)), self._sprs)
        self.scales: Floats = (self.units * at_stake / (1 + at_stake)).astype(np.float32)
        ratios = (0.15 + changes) / (0.15 + np.array(depths)[:, None])
        self._stakes = np.dstack((*np.log(np.vstack(ratios)), (won - lost) / self.units))

        (won, lost), (_, all_lost), (_, half_lost), _ = duels
        in_line = (won - lost) * self._depths[..., None]
        bends = all_lost - lost + in_line, half_lost - lost + in_line / 2
        # [pot, place, fortune, seat] what one of each is worth.
        self._fortunes = np.stack((won - won.mean(axis=1, keepdims=True), *bends), axis=2)

    def edges(self, ranges: Floats, network: Network) -> tuple[Floats, Floats]:
        """[pot, place, hand] and [pot, seat] means, in the payoffs' unit, from such `ranges`."""
        inputs = self.inputs(ranges, network.traits)
        outputs = self._outputs(inputs, network).mean(axis=0)
        edges = self._summed(outputs, inputs, network)
        means = np.einsum("tpf,tpfs->ts", outputs[..., :FORTUNES], self._fortunes)
        # Each seat in the pot has its own view. What they are out by together, they share.
        excess = (edges * inputs.hands).sum(axis=2) - means[self._rows, self.seats]
        means[self._rows, self.seats] += excess - excess.mean(axis=1, keepdims=True)
        return edges, means

    def errors(self, ranges: Floats, network: Network) -> Floats:
        """[pot, place] how far out its `edges` are likely to be, as a root mean square."""
        inputs = self.inputs(ranges, network.traits)
        outputs = self._outputs(inputs, network)
        apart = self._summed(outputs - outputs.mean(axis=0), inputs, network)
        squares = (apart**2).mean(axis=0) * (HAND_CHANCE + inputs.hands) / 2
        return np.asarray(network.doubt * np.sqrt(squares.sum(axis=2)))

    def inputs(self, ranges: Floats, traits: Floats, is_rough: bool = False) -> Inputs:
        """`ranges` are [pot, place, hand]. The network has learnt how a rough solve differs."""
        hands = (ranges * HAND_CHANCE).astype(np.float32)
        hands /= hands.sum(axis=2, keepdims=True)
        met, wins, ties = two_way_results(hands)
        equities, (rivals, all_in) = (wins + ties / 2).clip(1e-3, 1), self._mixing
        against, odds = 2 * (rivals @ equities) - 1, 1 / equities - 1
        share = self.size / (1 + odds.sum(axis=1, keepdims=True) - odds) - 1
        left, squares = met.prod(axis=1, keepdims=True) / met, against**2
        columns = against, squares, squares * against, share, all_in @ (2 * equities - 1)
        terms = np.stack((*columns, 2 * (rivals @ met) - 2), axis=2)

        widths = -np.log((hands**2) @ (1 / HAND_CHANCE).astype(np.float32))
        own = np.dstack((self._stakes, hands @ traits, widths, (terms @ hands[..., None])[..., 0]))
        first, last = self._rivals.argmax(axis=2), self.size - 1 - self._rivals[..., ::-1].argmax(2)
        others = own[self._rows, first], own[self._rows, last], all_in @ own[..., _SHOWN_DOWN]
        described = np.dstack((np.full(widths.shape, is_rough), self._seating, own, *others))
        hands *= left
        return Inputs(described, terms, hands / hands.sum(axis=2, keepdims=True))

    def _outputs(self, inputs: Inputs, network: Network) -> Floats:
        """[member, pot, place, output] the fortunes, and then the terms' weights."""
        outputs = network.outputs(inputs.described.reshape(self.seats.size, -1))
        return outputs.reshape(len(outputs), *self.seats.shape, -1)

    def _summed(self, outputs: Floats, inputs: Inputs, network: Network) -> Floats:
        weights, count = outputs[..., FORTUNES:] * self.scales[..., None], inputs.terms.shape[2]
        fixed = np.tensordot(weights[..., count:], network.patterns, 1)
        return np.asarray(fixed + (weights[..., None, :count] @ inputs.terms)[..., 0, :])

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
        over = (paid.max(axis=1) - (paid * ~able).max(axis=1)) * able.sum(axis=1)
        before, rivals = able.cumsum(axis=1) - able, self._rivals.sum(axis=2)
        depths = (np.log(0.3 + depth) for depth in (self._depths, self._sprs, self._shortest))
        steps = (np.interp(np.log(self._sprs), _DEPTHS, row) for row in np.tri(len(_DEPTHS))[:-1])
        counts = rivals, rivals > 1, (~able).sum(axis=1, keepdims=True), self.size > 2
        columns = able, *counts, over[:, None] / self._pots, before > 0, before < rivals
        return np.dstack(np.broadcast_arrays(*columns, *depths, *steps))

    def _duels(self, rivals: Integers, share: float) -> Floats:
        """[(won, lost), pot, place, seat] payoffs, with that share of the stacks bet at one."""
        table, rows, own = self._worth.spot.table, self._rows, np.arange(self.size)
        theirs = self.seats[rows, rivals]
        more = share * np.minimum(self._behind, self._behind[rows, rivals])
        bets = np.repeat(self._bets[:, None], self.size, axis=1)
        bets[rows, own, self.seats] += more
        bets[rows, own, theirs] += more
        places = np.full((2, *bets.shape), FOLDED)
        places[:, rows[..., None], own[:, None], self.seats[:, None]] = 2
        places[:, rows, own, theirs] = 1
        places[0, rows, own, self.seats], places[1, rows, own, self.seats] = 0, 3
        return self._worth(snapped(table, bets), places)
