"""Counterfactual regret minimisation (CFR) for any number of seats, on batches of real deals.

A seat's chance of playing to a terminal node is a product of one factor for each street, and each
factor depends only on that street's bucket. So keep the factors as rows over the terminal nodes,
one for each seat, street and bucket: the *realisation plans*. Playing one deal through the whole
tree is then a product of a few rows, and the tree itself is walked only once a batch.

Most plays are pure, so most of a large tree is never reached on any one deal. A row has a bit for
each block of terminal nodes that it plays to, and the other blocks are skipped.

A rare bucket gets too few deals to learn from. So like buckets share their regrets, less and less
as the solve goes on. That comes as near to a long solve as four times the deals would.
"""

from collections.abc import Iterable, Sequence
from math import prod
from typing import NamedTuple

import numba
import numpy as np

from pushfold.cards import Floats, Integers
from pushfold.equity.kernels import aligned, inlined, on_stack, summing_kernel
from pushfold.preflop.flops.buckets import Buckets
from pushfold.preflop.flops.deals import Deals
from pushfold.preflop.flops.tree import STREETS, FlopTree

_BLOCK = 64  # terminals: with fewer, the compiler unrolls a loop rather than vectorise it
_TILE = 8  # buckets that are turned from rows to columns at once
# How fast regrets spread to the same hand on other boards, and to the next level of strength.
_TO_BOARDS, _TO_LEVELS = 0.75, 1.25
_APART = 2  # the top levels, which keep their own
_TRACE = 0.004  # the average strategy drops an action that is rarer


class Plans(NamedTuple):
    chances: Floats  # [seat, street, bucket, terminal]
    blocks: Integers  # [seat, street, bucket] bit n is for blocks n, n + 64 and so on


class Street(NamedTuple):
    """One seat's decisions on one street, each before those under it. Action 0 is the start."""

    starts: Integers  # [decision] its first action, and at the end, the number of actions
    before: Integers  # [decision] the seat's last action
    last: Integers  # [terminal] the same
    regrets: Floats  # [action, bucket]
    strategy: Floats
    reach: Floats  # the product of the strategy from the street's start
    sums: Floats  # of the reach


class FlopSolver:
    """`payoffs` is [seat, order at the showdown, terminal]. `buckets` are each street's."""

    def __init__(self, tree: FlopTree, payoffs: Floats, buckets: Sequence[Buckets]) -> None:
        self._payoffs, self._terminals = _rows(payoffs), payoffs.shape[2]
        self._buckets, counts = buckets, [prod(each) + -prod(each) % _TILE for each in buckets]
        shape = len(payoffs), STREETS, max(counts), self._terminals
        self._plans = Plans(_rows(np.ones(shape, "f4")), np.full(shape[:3], -1))
        self._values = _rows(np.zeros(shape[1:], "f4"))  # counterfactual, of the seat in hand
        self.streets = [
            [_street(tree, seat, *street) for street in enumerate(counts)]
            for seat in range(len(payoffs))
        ]
        for seat, streets in enumerate(self.streets):
            for number in range(len(streets)):
                self._play(seat, number)

    def solve(self, batches: Iterable[Deals]) -> None:
        """Regrets are weighted by the root of the iteration, and strategies by its cube.

        The solver is left playing their average.
        """
        for iteration, deals in enumerate(batches, 1):
            for seat, streets in enumerate(self.streets):
                _add_values(deals, seat, self._plans, self._payoffs[seat], self._values)
                for number, street in enumerate(streets):
                    _add_regrets(street, np.float32(iteration**0.5), self._values[number])
                    _share(street.regrets, *self._buckets[number], 1 / (5 + iteration))
                    self._play(seat, number)
                    street.sums[:] += np.float32(iteration**3) * street.reach
        for seat, streets in enumerate(self.streets):
            for number, (starts, *_, regrets, strategy, _, sums) in enumerate(streets):
                # A bucket that never comes to a decision plays it as it last would have.
                sums += 1e-6 * strategy
                totals = np.add.reduceat(sums, starts[:-1]).repeat(np.diff(starts), axis=0)
                regrets[1:] = sums[1:] * (sums[1:] > _TRACE * totals)
                self._play(seat, number)

    def expect(self, deals: Deals, amounts: Floats) -> Floats:
        """[deal] the mean of [order, terminal] `amounts`, over every line of betting."""
        expected = np.empty(len(deals.orders), np.float32)
        _expect(deals, self._plans, _rows(amounts), expected)
        return expected

    def endings(self, deals: Deals) -> Floats:
        """[order, terminal] how many of the deals end so."""
        counts = np.zeros(self._payoffs.shape[1:])
        _add_endings(deals, self._plans, counts)
        return counts[:, : self._terminals]

    def _play(self, seat: int, street: int) -> None:
        _match(self.streets[seat][street], *(part[seat, street] for part in self._plans))


def _rows(numbers: Floats) -> Floats:
    return aligned(numbers, numbers.shape[-1] + -numbers.shape[-1] % _BLOCK)


def _street(tree: FlopTree, seat: int, street: int, buckets: int) -> Street:
    nodes, last = tree.nodes, np.zeros(len(tree.bets), np.uint32)
    starts, before = [1], []
    for node in np.flatnonzero((nodes.seats == seat) & (nodes.streets == street)):
        spans = nodes.spans[nodes.starts[node] : nodes.starts[node + 1]].tolist()
        before.append(last[spans[0][0]])
        for action, (first, end) in enumerate(spans, starts[-1]):
            last[first:end] = action
        starts.append(starts[-1] + len(spans))
    rows = np.zeros((4, starts[-1], buckets), np.float32)
    return Street(np.array(starts), np.array(before, int), last, *rows)


@inlined
def _row() -> Floats:
    return numba.carray(on_stack(_BLOCK, np.float32), _BLOCK)  # type: ignore[no-any-return]


@inlined
def _blocks(blocks: Integers, buckets: Integers, deal: int, but: int) -> int:
    """The bits of those that all the seats `but` one play to."""
    reached = -1
    for seat in range(len(blocks)):
        for street in range(0 if seat == but else STREETS):
            reached &= blocks[seat, street, buckets[deal, seat, street]]
    return reached


@inlined
def _times_plan(
    row: Floats, plans: Floats, buckets: Integers, deal: int, seat: int, z: int
) -> None:
    """Multiply by the seat's chances of playing to the block of terminals from `z` on."""
    flop, turn, river = buckets[deal, seat, 0], buckets[deal, seat, 1], buckets[deal, seat, 2]
    for lane in range(_BLOCK):
        at = np.uint64(z + lane)
        row[lane] *= plans[seat, 0, flop, at] * plans[seat, 1, turn, at] * plans[seat, 2, river, at]


@summing_kernel
def _add_values(deals: Deals, seat: int, plans: Plans, payoffs: Floats, values: Floats) -> None:
    """Add to [street, bucket, terminal] the payoff, times the others' plans and its later ones."""
    row, (chances, blocks), buckets = _row(), plans, deals.buckets
    for deal, order in enumerate(deals.orders):
        reached = _blocks(blocks, buckets, deal, seat)
        for z in range(0, payoffs.shape[1], _BLOCK):
            if reached >> (z // _BLOCK & 63) & 1:
                for lane in range(_BLOCK):
                    row[lane] = payoffs[order, np.uint64(z + lane)]
                for other in range(len(chances)):
                    if other != seat:
                        _times_plan(row, chances, buckets, deal, other, z)
                for street in range(STREETS - 1, -1, -1):
                    bucket = buckets[deal, seat, street]
                    for lane in range(_BLOCK):
                        values[street, bucket, np.uint64(z + lane)] += row[lane]
                    for lane in range(_BLOCK if street else 0):
                        row[lane] *= chances[seat, street, bucket, np.uint64(z + lane)]


@summing_kernel
def _add_regrets(street: Street, weight: np.float32, values: Floats) -> None:
    """Use up the [bucket, terminal] `values`."""
    starts, before, last, regrets, strategy, _, _ = street
    worth, buckets = (
        np.zeros_like(regrets),
        regrets.shape[1],
    )  # of each action, played on from there
    for first in range(0, buckets, _TILE):
        for z in range(len(last)):
            action = last[z]
            for lane in range(_TILE):
                worth[action, np.uint64(first + lane)] += values[np.uint64(first + lane), z]
        for bucket in range(first, first + _TILE):
            for z in range(len(last)):
                values[bucket, z] = 0
    mean = np.empty(buckets, np.float32)
    for decision in range(len(before) - 1, -1, -1):
        actions, parent = range(starts[decision], starts[decision + 1]), before[decision]
        mean[:] = 0
        for action in actions:
            for bucket in range(buckets):
                mean[bucket] += strategy[action, bucket] * worth[action, bucket]
        for action in actions:
            for bucket in range(buckets):
                regrets[action, bucket] += weight * (worth[action, bucket] - mean[bucket])
        for bucket in range(buckets):
            worth[parent, bucket] += mean[bucket]


@summing_kernel
def _share(regrets: Floats, boards: int, draws: int, levels: int, rate: float) -> None:
    count = draws * levels  # on one kind of board
    links = (np.arange(boards * count) % levels < levels - 1 - _APART).astype(np.float32)
    links *= np.float32(rate * _TO_LEVELS)
    to_boards, mean = np.float32(rate * _TO_BOARDS), np.empty(count, np.float32)
    flows = np.zeros(len(links) + 1, np.float32)  # from each bucket to the one below
    for action in range(len(regrets)):
        mean[:] = 0
        for first in range(0, len(links), count):
            for bucket in range(count):
                mean[bucket] += regrets[action, np.uint64(first + bucket)] / np.float32(boards)
        for first in range(0, len(links), count):
            for bucket in range(count):
                at = np.uint64(first + bucket)
                regrets[action, at] += to_boards * (mean[bucket] - regrets[action, at])
        for bucket in range(len(links) - 1):
            flows[bucket + 1] = links[bucket] * (
                regrets[action, bucket + 1] - regrets[action, bucket]
            )
        for bucket in range(len(links)):
            regrets[action, bucket] += flows[bucket + 1] - flows[bucket]


@summing_kernel
def _match(street: Street, plans: Floats, blocks: Integers) -> None:
    """Take each action in proportion to its positive regret."""
    starts, before, last, regrets, strategy, reach, _ = street
    buckets, nothing = regrets.shape[1], np.float32(0)
    total, above = np.empty((2, buckets), np.float32)
    reach[0] = 1
    for decision in range(len(before)):
        actions, parent = range(starts[decision], starts[decision + 1]), before[decision]
        even = np.float32(1 / len(actions))
        for bucket in range(buckets):
            total[bucket], above[bucket] = 0, reach[parent, bucket]
        for action in actions:
            for bucket in range(buckets):
                total[bucket] += max(regrets[action, bucket], nothing)
        for action in actions:
            for bucket in range(buckets):
                share = max(regrets[action, bucket], nothing) / total[bucket]
                strategy[action, bucket] = share if total[bucket] > 0 else even
            for bucket in range(buckets):
                reach[action, bucket] = above[bucket] * strategy[action, bucket]
    for first in range(0, buckets, _TILE):
        for z in range(len(last)):
            action = last[z]
            for lane in range(_TILE):
                plans[np.uint64(first + lane), z] = reach[action, np.uint64(first + lane)]
        for bucket in range(first, first + _TILE):
            blocks[bucket] = 0
            for z in range(0, plans.shape[1], _BLOCK):
                played = nothing
                for lane in range(_BLOCK):
                    played += plans[bucket, np.uint64(z + lane)]
                blocks[bucket] |= np.int64(played > 0) << (z // _BLOCK & 63)


@summing_kernel
def _expect(deals: Deals, plans: Plans, payoffs: Floats, expected: Floats) -> None:
    row, (chances, blocks), buckets = _row(), plans, deals.buckets
    for deal, order in enumerate(deals.orders):
        reached, total = _blocks(blocks, buckets, deal, -1), np.float32(0)
        for z in range(0, payoffs.shape[1], _BLOCK):
            if reached >> (z // _BLOCK & 63) & 1:
                for lane in range(_BLOCK):
                    row[lane] = payoffs[order, np.uint64(z + lane)]
                for seat in range(len(chances)):
                    _times_plan(row, chances, buckets, deal, seat, z)
                for lane in range(_BLOCK):
                    total += row[lane]
        expected[deal] = total


@summing_kernel
def _add_endings(deals: Deals, plans: Plans, counts: Floats) -> None:
    row, (chances, blocks), buckets = _row(), plans, deals.buckets
    for deal, order in enumerate(deals.orders):
        reached = _blocks(blocks, buckets, deal, -1)
        for z in range(0, counts.shape[1], _BLOCK):
            if reached >> (z // _BLOCK & 63) & 1:
                for lane in range(_BLOCK):
                    row[lane] = 1
                for seat in range(len(chances)):
                    _times_plan(row, chances, buckets, deal, seat, z)
                for lane in range(_BLOCK):
                    counts[order, np.uint64(z + lane)] += row[lane]
