"""Real deals: a hand for each seat from its range, on a board whose buckets are known."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from pushfold.cards import COMBO_BITS, COMBO_HAND, Floats, Integers
from pushfold.equity.kernels import kernel
from pushfold.preflop.flops.buckets import SHOWDOWN

_COMBOS = len(COMBO_HAND)
_POOL = 16 * _COMBOS


class Deals(NamedTuple):
    hands: Integers  # [deal, seat]
    buckets: Integers  # [deal, seat, street]
    orders: Integers  # [deal] a row of `showdown_places`


@cache
def showdown_places(seats: int) -> Integers:
    """[order, seat] how many seats beat it at the showdown."""
    ranks = np.array(list(product(range(seats), repeat=seats)))
    return np.unique((ranks[:, None] > ranks[..., None]).sum(axis=2), axis=0)


class Dealer:
    """A range of None is any two cards."""

    def __init__(self, ranges: Sequence[Floats | None], random: np.random.Generator) -> None:
        seats = len(ranges)
        self._pools = np.tile(np.array([_pool(hands, random) for hands in ranges], np.uint16), 2)
        codes = showdown_places(seats) @ seats ** np.arange(seats)[::-1]
        self._orders = codes.searchsorted(np.arange(seats**seats)).astype(np.uint16)

    def deal(
        self, table: Integers, tries: int, random: np.random.Generator, batches: int = 1
    ) -> list[Deals]:
        """So many `tries` on each board of a `bucket_table`, shared in turn among the batches.

        Those that clash are dropped, which leaves the true odds.
        """
        shape = len(table) * tries, len(self._pools)
        offsets = random.integers(_POOL, size=(len(table), shape[1]))
        # A combo's four columns are moved as one number.
        hands, cells, orders = (
            np.empty(shape, "u1"),
            np.empty(shape, "u4"),
            np.empty(shape[0], "u2"),
        )
        lookups = COMBO_BITS, COMBO_HAND, self._orders
        count = _deal(
            table.view("u4")[..., 0], self._pools, offsets, *lookups, hands, cells, orders
        )
        turns = np.arange(count - count % batches).reshape(-1, batches).T
        hands, cells, orders = (
            part.take(turns, axis=0) if batches > 1 else part[None, :count]
            for part in (hands, cells, orders)
        )
        return list(map(Deals, hands, cells[..., None].view("u1"), orders))


def _pool(hands: Floats | None, random: np.random.Generator) -> Integers:
    """Shuffled combos, each as often as the range holds it. A board takes a run of them."""
    if hands is None:  # any 1,326 in a row are then every combo once, which lessens the noise
        return np.resize(random.permutation(_COMBOS), _POOL)
    running = hands[COMBO_HAND].cumsum()
    points = (np.arange(_POOL) + random.random()) / _POOL * running[-1]
    return random.permutation(running.searchsorted(points))


@kernel
def _deal(
    table: Integers,
    pools: Integers,
    offsets: Integers,
    bits: Integers,
    hand_of: Integers,
    order_of: Integers,
    hands: Integers,
    cells: Integers,
    orders: Integers,
) -> int:
    """Each step is a loop of its own over the tries, so that no try waits for the last."""
    seats, tries, count = len(pools), len(orders) // len(table), 0
    combos, found = np.empty((seats, tries), np.uint16), np.empty((seats, tries), np.uint32)
    ranks = found.view(np.uint8).reshape(seats, tries, -1)[..., SHOWDOWN]
    used, fits, codes = np.empty((3, tries), np.int64)
    for board in range(len(table)):
        used[:], fits[:], codes[:] = 0, 1, 0
        for seat in range(seats):
            start = offsets[board, seat]
            for turn in range(tries):
                combo = pools[seat, np.uint64(start + turn)]
                combos[seat, turn], found[seat, turn] = combo, table[board, combo]
        for seat in range(seats):
            for turn in range(tries):
                cards = bits[combos[seat, turn]]
                fits[turn] &= (ranks[seat, turn] > 0) & (used[turn] & cards == 0)
                used[turn] |= cards
                codes[turn] *= seats
            for rival in range(seats):
                for turn in range(0 if rival == seat else tries):
                    codes[turn] += ranks[rival, turn] > ranks[seat, turn]
        for seat in range(seats):
            at = np.uint64(count)
            for turn in range(tries):
                hands[at, seat], cells[at, seat] = hand_of[combos[seat, turn]], found[seat, turn]
                at += np.uint64(fits[turn])
        for turn in range(tries):
            orders[np.uint64(count)] = order_of[np.uint64(codes[turn])]
            count += fits[turn]
    return count
