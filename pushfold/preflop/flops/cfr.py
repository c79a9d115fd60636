"""Counterfactual regret minimisation (CFR) for any number of seats, on batches of real deals.

A seat's chance of playing to a terminal node is a product of one factor for each street, and each
factor depends only on that street's bucket. So keep the factors as rows over the terminal nodes,
one for each seat, street and bucket: the *realisation plans*. Playing one deal through the whole
tree is then a product of a few rows, with no branch in it, and the tree itself is walked only once
a batch.
"""

from collections.abc import Iterable, Sequence

import numba
import numpy as np

from pushfold.cards import Floats, Integers
from pushfold.equity.kernels import aligned, inlined, on_stack, summing_kernel
from pushfold.preflop.flops.deals import Deals
from pushfold.preflop.flops.tree import STREETS, FlopTree, Nodes

_LANES = (
    64  # terminals at a time: fewer, and the compiler unrolls the loop rather than vectorise it
)
_AVERAGED = 8  # one deal in so many goes towards the average strategy


class FlopSolver:
    """`payoffs` is [seat, order at the showdown, terminal]. `buckets` counts each street's."""

    def __init__(self, tree: FlopTree, payoffs: Floats, buckets: Sequence[int]) -> None:
        self._payoffs, self._nodes, self._buckets = _rows(payoffs), tree.nodes, np.array(buckets)
        shape = len(payoffs), STREETS, max(buckets), payoffs.shape[2]
        self._plans = _rows(np.ones(shape))  # [seat, street, bucket, terminal]
        self._plan_sums = _rows(np.zeros(shape))
        self._values = _rows(np.zeros(shape[1:]))  # counterfactual, of the seat in hand
        self._regrets = np.zeros((max(buckets), len(tree.nodes.spans)), np.float32)
        for seat in range(len(payoffs)):
            _match(self._nodes, self._buckets, seat, self._regrets, self._plans[seat])

    def solve(self, batches: Iterable[Deals]) -> Floats:
        """[bucket, action] the average strategy, which `expect` then plays.

        Regrets are weighted by the iteration, as in linear CFR, and strategies by its square.
        """
        nodes, buckets, seats = self._nodes, self._buckets, range(len(self._plans))
        for iteration, deals in enumerate(batches, 1):
            for seat in seats:
                _add_values(deals, seat, self._plans, self._payoffs[seat], self._values)
                plans = self._plans[seat]
                _add_regrets(nodes, buckets, seat, iteration, self._values, self._regrets)
                _match(nodes, buckets, seat, self._regrets, plans)
                _add_plans(deals, seat, iteration**2, plans, self._plan_sums[seat])
        strategy = np.zeros_like(self._regrets)
        for seat in seats:
            _average(nodes, buckets, seat, self._plan_sums[seat], self._regrets, strategy)
            _match(nodes, buckets, seat, strategy, self._plans[seat])
        return strategy

    def expect(self, deals: Deals, amounts: Floats) -> Floats:
        """[deal] the mean of [order, terminal] `amounts`, over every line of betting."""
        expected = np.empty(len(deals.orders), np.float32)
        _expect(deals, self._plans, _rows(amounts), expected)
        return expected


def _rows(numbers: Floats) -> Floats:
    return aligned(numbers, numbers.shape[-1] + -numbers.shape[-1] % _LANES)


@inlined
def _times_plan(row: Floats, plans: Floats, deals: Deals, deal: int, seat: int, z: int) -> None:
    """Multiply by the seat's chances of playing to the `_LANES` terminals from `z` on."""
    buckets = deals.buckets
    flop, turn, river = buckets[deal, seat, 0], buckets[deal, seat, 1], buckets[deal, seat, 2]
    for lane in range(_LANES):
        at = np.uint64(z + lane)
        row[lane] *= plans[seat, 0, flop, at] * plans[seat, 1, turn, at] * plans[seat, 2, river, at]


@summing_kernel
def _add_values(deals: Deals, seat: int, plans: Floats, payoffs: Floats, values: Floats) -> None:
    """Add to [street, bucket, terminal] the payoff, times the others' plans and its later ones."""
    row = numba.carray(on_stack(_LANES, np.float32), _LANES)
    for deal, order in enumerate(deals.orders):
        for z in range(0, payoffs.shape[1], _LANES):
            for lane in range(_LANES):
                row[lane] = payoffs[order, np.uint64(z + lane)]
            for other in range(len(plans)):
                if other != seat:
                    _times_plan(row, plans, deals, deal, other, z)
            for street in range(STREETS - 1, -1, -1):
                bucket = deals.buckets[deal, seat, street]
                for lane in range(_LANES):
                    values[street, bucket, np.uint64(z + lane)] += row[lane]
                for lane in range(_LANES):
                    row[lane] *= plans[seat, street, bucket, np.uint64(z + lane)]


@summing_kernel
def _add_regrets(
    nodes: Nodes, buckets: Integers, seat: int, weight: float, values: Floats, regrets: Floats
) -> None:
    """Use up the `values`. Going up the tree, each action's slice takes on the action's chance."""
    starts, spans = nodes.starts, nodes.spans
    chances, worth = np.empty((2, 8), np.float32)
    for street in range(len(buckets)):
        own = np.flatnonzero((nodes.seats == seat) & (nodes.streets == street))[::-1]
        for bucket in range(buckets[street]):
            for node in own:
                first, count, mean = starts[node], starts[node + 1] - starts[node], np.float32(0)
                _regret_matching(regrets, bucket, first, count, chances)
                for action in range(count):
                    total, chance = np.float32(0), chances[action]
                    for z in range(spans[first + action, 0], spans[first + action, 1]):
                        total += values[street, bucket, z]
                        values[street, bucket, z] *= chance
                    worth[action] = total
                    mean += chance * total
                for action in range(count):
                    regrets[bucket, first + action] += weight * (worth[action] - mean)
            for z in range(values.shape[2]):
                values[street, bucket, z] = 0


@summing_kernel
def _regret_matching(regrets: Floats, bucket: int, first: int, count: int, chances: Floats) -> None:
    total = np.float32(0)
    for action in range(count):
        chances[action] = max(regrets[bucket, first + action], np.float32(0))
        total += chances[action]
    for action in range(count):
        chances[action] = chances[action] / total if total > 0 else np.float32(1 / count)


@summing_kernel
def _match(nodes: Nodes, buckets: Integers, seat: int, regrets: Floats, plans: Floats) -> None:
    """Set the seat's plans to take each action in proportion to its positive regret."""
    starts, spans = nodes.starts, nodes.spans
    chances = np.empty(8, np.float32)
    for street in range(len(buckets)):
        own = np.flatnonzero((nodes.seats == seat) & (nodes.streets == street))
        for bucket in range(buckets[street]):
            for z in range(plans.shape[2]):
                plans[street, bucket, z] = 1
            for node in own:
                first, count = starts[node], starts[node + 1] - starts[node]
                _regret_matching(regrets, bucket, first, count, chances)
                for action in range(count):
                    chance = chances[action]
                    for z in range(spans[first + action, 0], spans[first + action, 1]):
                        plans[street, bucket, z] *= chance


@summing_kernel
def _add_plans(deals: Deals, seat: int, weight: float, plans: Floats, sums: Floats) -> None:
    """Add to each street's bucket the seat's own chance of playing so, up to that street's end."""
    row = np.empty(plans.shape[2], np.float32)
    for deal in range(0, len(deals.orders), _AVERAGED):
        row[:] = weight
        for street in range(STREETS):
            bucket = deals.buckets[deal, seat, street]
            for z in range(len(row)):
                row[z] *= plans[street, bucket, z]
                sums[street, bucket, z] += row[z]


@summing_kernel
def _average(
    nodes: Nodes, buckets: Integers, seat: int, sums: Floats, regrets: Floats, strategy: Floats
) -> None:
    """Going up the tree, the first terminal under a node comes to hold the node's own sum."""
    chances = np.empty(8, np.float32)
    for node in range(len(nodes.seats) - 1, -1, -1):
        street, first, last = nodes.streets[node], nodes.starts[node], nodes.starts[node + 1]
        for bucket in range(buckets[street] if nodes.seats[node] == seat else 0):
            total = np.float32(0)
            for action in range(first, last):
                strategy[bucket, action] = sums[street, bucket, nodes.spans[action, 0]]
                total += strategy[bucket, action]
            sums[street, bucket, nodes.spans[first, 0]] = total
            # A bucket that never comes here plays as it last would have.
            _regret_matching(regrets, bucket, first, last - first, chances)
            for action in range(first, last):
                share = strategy[bucket, action] / total
                strategy[bucket, action] = share if total > 0 else chances[action - first]


@summing_kernel
def _expect(deals: Deals, plans: Floats, payoffs: Floats, expected: Floats) -> None:
    row = numba.carray(on_stack(_LANES, np.float32), _LANES)
    sums = numba.carray(on_stack(_LANES, np.float32), _LANES)
    for deal, order in enumerate(deals.orders):
        for lane in range(_LANES):
            sums[lane] = 0
        for z in range(0, payoffs.shape[1], _LANES):
            for lane in range(_LANES):
                row[lane] = payoffs[order, np.uint64(z + lane)]
            for seat in range(len(plans)):
                _times_plan(row, plans, deals, deal, seat, z)
            for lane in range(_LANES):
                sums[lane] += row[lane]
        total = np.float32(0)
        for lane in range(_LANES):
            total += sums[lane]
        expected[deal] = total
