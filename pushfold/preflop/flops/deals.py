"""Real deals: a hand for each seat from its range, on a board whose buckets are known."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from pushfold.cards import COMBO_BITS, COMBO_HAND, Floats, Integers
from pushfold.equity.kernels import kernel
from pushfold.preflop.flops.buckets import SHOWDOWN

_COMBOS = len(COMBO_HAND)
_POOL = 32 * _COMBOS


class Deals(NamedTuple):
    hands: Integers  # [deal, seat]
    buckets: Integers  # [deal, seat, street]
    orders: Integers  # [deal] a row of `showdown_places`


def showdown_places(seats: int) -> Integers:
    """[order, seat] how many seats beat it at the showdown. Some rows cannot happen."""
    return np.array(list(product(range(seats), repeat=seats)))


class Dealer:
    """A range of None is any two cards."""

    def __init__(self, ranges: Sequence[Floats | None], random: np.random.Generator) -> None:
        self._random = random
        self._pools = np.array([_pool(hands, random) for hands in ranges], np.uint16)

    def deal(self, table: Integers, tries: int, batches: int = 1) -> list[Deals]:
        """So many `tries` on each board of a `bucket_table`, shared in turn among the batches.

        Those that clash are dropped, which leaves the true odds.
        """
        seats = len(self._pools)
        offsets = self._random.integers(_POOL, size=(len(table), seats))
        room = batches, len(table) * tries // batches + 1
        deals = Deals(*(np.empty(room + rest, np.uint8) for rest in ((seats,), (seats, 3), ())))
        count = _deal(table, self._pools, offsets, tries, COMBO_BITS, COMBO_HAND, deals)
        return [Deals(*(column[batch, :count] for column in deals)) for batch in range(batches)]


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
    tries: int,
    bits: Integers,
    hand_of: Integers,
    deals: Deals,
) -> int:
    hands, buckets, orders = deals
    seats, batch, count = len(pools), 0, 0
    ranks = np.empty(seats, np.int64)
    for board in range(len(table)):
        for turn in range(tries):
            used, fits, at = 0, True, (np.uint64(batch), np.uint64(count))
            for seat in range(seats):
                combo = pools[seat, np.uint64(offsets[board, seat] + turn) % np.uint64(_POOL)]
                ranks[seat], hands[at[0], at[1], seat] = (
                    table[board, combo, SHOWDOWN],
                    hand_of[combo],
                )
                for street in range(SHOWDOWN):
                    buckets[at[0], at[1], seat, street] = table[board, combo, street]
                fits &= (ranks[seat] > 0) & (used & bits[combo] == 0)
                used |= bits[combo]
            order = 0
            for seat in range(seats):
                order *= seats
                for rival in range(seats):
                    order += ranks[rival] > ranks[seat]
            orders[at] = order
            batch += fits
            full = batch == len(orders)
            batch, count = 0 if full else batch, count + full
    return count
