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
from pushfold.equity.kernels import on_all_cores
from pushfold.preflop.flops.buckets import BUCKETS, HEIGHTS
from pushfold.preflop.flops.cfr import FlopSolver
from pushfold.preflop.flops.deals import Dealer, Deals, showdown_places
from pushfold.preflop.flops.tree import BetSizes, FlopTree, flop_tree
from pushfold.spot.betting import ROUNDING
from pushfold.spot.payoffs.protocol import Chips
from pushfold.spot.pots import FOLDED, Outcomes, settle_all, snapped
from pushfold.spot.table import Blinds, Table

Worth = Callable[[Outcomes], Floats]
CHIPS: Worth = Chips().worth

MOST_SEATS, MOST_BETTING = 5, 4  # in a pot, and with chips: one with more is too large to solve
_BATCH = 240  # deals in each iteration, for every iteration that there is
_STRAYS = 0.02  # the share of any two cards in a range, so that every bucket learns to play
_AT_ONCE = 100_000  # deals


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
        """From four seats on, raises would make it too large to solve."""
        return flop_tree(self.pot, self.behind, BetSizes(raises=len(self.seats) < MOST_BETTING))

    @property
    def rivals(self) -> int:
        """Of a seat that can bet, the others that can."""
        return sum(stack > ROUNDING for stack in self.behind) - 1

    def shared_out(self, *tries: int) -> list[int]:
        """Fewer where more seats have chips, since each brings ten times the lines."""
        return [-(-some // self.rivals) for some in tries]

    def payoffs(self, tree: FlopTree, worth: Worth) -> Floats:
        """[order at the showdown, terminal, seat at the table]"""
        orders, seats = showdown_places(len(self.seats)), list(self.seats)
        ends, alike = np.unique(np.hstack((tree.bets, tree.folded)), axis=0, return_inverse=True)
        more, folded = np.hsplit(ends, 2)
        places = np.full((len(orders), len(ends), self.table.seats), FOLDED)
        places[..., seats] = np.where(folded, FOLDED, orders[:, None])
        bets = np.tile(np.array(self.bets, float), (*places.shape[:2], 1))
        bets[..., seats] += more
        bets, count = snapped(self.table, bets), self.table.seats
        outcomes = settle_all(self.table, bets.reshape(-1, count), places.reshape(-1, count), True)
        return worth(outcomes).reshape(places.shape)[:, alike.ravel()]


def order_of_play(table: Table) -> list[int]:
    """The blinds act first on the flop. Heads-up, the small blind has the button."""
    blinds = 2 if table.has_small_blind and table.seats > 2 else 1
    return np.roll(np.arange(table.seats), blinds + table.straddled).tolist()


class SolvedFlop:
    """`ranges` are in order of play. It learns from so many `tries` on each of the `boards`.

    A low flop suits the caller, who can say so with bets on every street. A later street's buckets
    have forgotten the flop, so each height of flop is solved apart. That is worth up to 0.07 bb to
    a big blind's weakest calls. Where more than two can bet it is worth little, and is left out.
    """

    def __init__(
        self,
        flop: Flop,
        ranges: Sequence[Floats],
        worth: Worth,
        boards: Integers,
        tries: int,
        random: np.random.Generator,
    ) -> None:
        self._random, self._seats, self._ranges = random, flop.seats, ranges
        self.tree = flop.tree
        payoffs = flop.payoffs(self.tree, worth)
        # Checking is each node's first action, so the first terminal is the pot checked down.
        self.edges = payoffs - payoffs[:, :1]  # [order, terminal, seat at the table]
        own = np.moveaxis(self.edges[..., list(flop.seats)], 2, 0)
        dealer = Dealer([hands / (hands @ HAND_CHANCE) + _STRAYS for hands in ranges], random)
        heights = HEIGHTS if flop.rivals == 1 else 1
        iterations = round((tries * len(boards) / _BATCH / heights**0.5) ** 0.5)

        def solve(task: tuple[Integers, np.random.Generator]) -> tuple[FlopSolver, Integers]:
            part, lots = task
            solver = FlopSolver(self.tree, own, BUCKETS)
            solver.solve(dealer.deal(part, tries, lots, iterations))
            return solver, part

        tasks = zip(np.array_split(boards, heights), random.spawn(heights), strict=True)
        self._parts = list(on_all_cores(solve, list(tasks)))

    def hand_edges(self, place: int, tries: int) -> Floats:
        """[(edge, how many deals it is from, its variance), hand] for the seat in that place."""
        dealt = [None if other == place else hands for other, hands in enumerate(self._ranges)]
        amounts = self.edges[..., self._seats[place]]

        def by_hand(solver: FlopSolver, deals: Deals) -> Floats:
            won, hands = solver.expect(deals, amounts), deals.hands[:, place].astype(int)
            return np.array([np.bincount(hands, weights, 169) for weights in (None, won, won**2)])

        sums = self._summed(by_hand, dealt, tries)
        edges, squares = sums[1:] / (counts := np.maximum(sums[0], 1))
        return np.array((edges, sums[0], (squares - edges**2) / counts))

    def endings(self, tries: int) -> Floats:
        """[order at the showdown, terminal] the chance that the pot ends so."""
        counts = self._summed(FlopSolver.endings, self._ranges, tries)
        return np.asarray(counts / max(float(counts.sum()), 1))

    def _summed(
        self,
        count: Callable[[FlopSolver, Deals], Floats],
        ranges: Sequence[Floats | None],
        tries: int,
    ) -> Floats:
        """Over new deals on all the boards."""
        dealer, step = Dealer(ranges, self._random), _AT_ONCE // tries
        batches = [
            (solver, boards[start : start + step], self._random.spawn(1)[0])
            for solver, boards in self._parts
            for start in range(0, len(boards), step)
        ]

        def counted(batch: tuple[FlopSolver, Integers, np.random.Generator]) -> Floats:
            solver, boards, lots = batch
            return count(solver, *dealer.deal(boards, tries, lots))

        return np.asarray(sum(on_all_cores(counted, batches)))
