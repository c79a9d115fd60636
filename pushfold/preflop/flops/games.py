"""One pot that sees a flop, solved for the ranges that came to it.

A hand's *edge* is what it wins by playing the pot out, less what it would win if the pot were
checked down. The exact counts give the second, so only the edge is left to deals.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, Integers
from pushfold.preflop.flops.buckets import BUCKETS
from pushfold.preflop.flops.cfr import FlopSolver
from pushfold.preflop.flops.deals import Dealer, showdown_places
from pushfold.preflop.flops.tree import BetSizes, FlopTree, flop_tree
from pushfold.spot.betting import ROUNDING
from pushfold.spot.payoffs.protocol import Chips
from pushfold.spot.pots import FOLDED, Outcomes, settle_all, snapped
from pushfold.spot.table import Blinds, Table

Worth = Callable[[Outcomes], Floats]
CHIPS: Worth = Chips().worth

MOST_SEATS = 4  # a pot of more is too large to solve
_TRIES = 24_000  # deals in one iteration, before those that clash are dropped
_STRAYS = 0.02  # the share of any two cards in a range, so that every bucket learns to play
_AT_ONCE = 500_000  # deals


@dataclass(frozen=True)
class Flop:
    table: Table
    bets: tuple[float, ...]  # each seat's, before the flop
    seats: tuple[int, ...]  # those that have not folded, in order of play

    @classmethod
    def heads_up(cls, spr: float) -> Self:
        """A pot of 1, with `spr` behind. The first seat is out of position."""
        return cls(Table((spr + 0.5,) * 2, Blinds()), (0.5, 0.5), (0, 1))

    @property
    def pot(self) -> float:
        return sum(self.bets) + sum(self.table.antes) + self.table.bb_ante

    @property
    def behind(self) -> tuple[float, ...]:
        return tuple(self.table.all_in_bets[seat] - self.bets[seat] for seat in self.seats)

    @cached_property
    def tree(self) -> FlopTree:
        """With four seats, raises would make it too large to solve."""
        return flop_tree(self.pot, self.behind, BetSizes(raises=len(self.seats) < MOST_SEATS))

    def shared_out(self, iterations: int, tries: int) -> tuple[int, int]:
        """Less of each where more seats have chips, since each brings ten times the lines."""
        rivals = sum(stack > ROUNDING for stack in self.behind) - 1
        return -(-iterations // rivals), -(-tries // rivals)

    def payoffs(self, tree: FlopTree, worth: Worth) -> Floats:
        """[order at the showdown, terminal, seat at the table]"""
        orders, seats = showdown_places(len(self.seats)), list(self.seats)
        places = np.full((len(orders), len(tree.bets), self.table.seats), FOLDED)
        places[..., seats] = np.where(tree.folded, FOLDED, orders[:, None])
        bets = np.tile(np.array(self.bets), (*places.shape[:2], 1))
        bets[..., seats] += tree.bets
        bets, count = snapped(self.table, bets), self.table.seats
        outcomes = settle_all(self.table, bets.reshape(-1, count), places.reshape(-1, count))
        return worth(outcomes).reshape(places.shape)


def order_of_play(table: Table) -> list[int]:
    """The blinds act first on the flop. Heads-up, the small blind has the button."""
    blinds = 2 if table.has_small_blind and table.seats > 2 else 1
    return np.roll(np.arange(table.seats), blinds).tolist()


class SolvedFlop:
    """`ranges` are in order of play, and `boards` is a `bucket_table`."""

    def __init__(
        self,
        flop: Flop,
        ranges: Sequence[Floats],
        worth: Worth,
        boards: Integers,
        iterations: int,
        random: np.random.Generator,
    ) -> None:
        self._random, self._seats, self._ranges = random, flop.seats, ranges
        self.tree = flop.tree
        payoffs = flop.payoffs(self.tree, worth)
        # Checking is each node's first action, so the first terminal is the pot checked down.
        self.edges = payoffs - payoffs[:, :1]  # [order, terminal, seat at the table]
        own = np.moveaxis(self.edges[..., list(flop.seats)], 2, 0)
        self._solver = FlopSolver(self.tree, own, BUCKETS)
        dealer = Dealer([hands / (hands @ HAND_CHANCE) + _STRAYS for hands in ranges], random)
        self._solver.solve(dealer.deal(boards, -(-iterations * _TRIES // len(boards)), iterations))

    def hand_edges(self, place: int, boards: Integers, tries: int) -> tuple[Floats, Floats]:
        """[hand] the edges of the seat in that place, and how many deals each is from."""
        dealt = [None if other == place else hands for other, hands in enumerate(self._ranges)]
        sums, deals = self.by_hand(self.edges[..., self._seats[place]], dealt, boards, tries)
        return sums / np.maximum(deals, 1), deals

    def by_hand(
        self, amounts: Floats, ranges: Sequence[Floats | None], boards: Integers, tries: int
    ) -> Floats:
        """[(sum, deals), hand, ...] of [order, terminal] `amounts`, over real deals.

        There is an axis for each seat whose range is None, and which is dealt any two cards.
        """
        seats = [seat for seat, hands in enumerate(ranges) if hands is None]
        shape, step = (169,) * len(seats), _AT_ONCE // tries
        dealer, sums = Dealer(ranges, self._random), np.zeros((2, 169 ** len(seats)))
        for start in range(0, len(boards), step):
            [deals] = dealer.deal(boards[start : start + step], tries)
            cells = deals.hands[:, seats] @ 169 ** np.arange(len(seats))[::-1]
            sums[0] += np.bincount(cells, self._solver.expect(deals, amounts), sums.shape[1])
            sums[1] += np.bincount(cells, minlength=sums.shape[1])
        return sums.reshape(2, *shape)
