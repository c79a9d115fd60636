"""The base of the preflop counts: how two or three holdings finish when flushes are ignored."""

import numpy as np

from pushfold.cards import Cards, Integers
from pushfold.equity.kernels import kernel, run_all
from pushfold.equity.orders import ORDER_CODES
from pushfold.equity.patterns import BOARD_COUNTS, CHOOSE, HOLDING_COUNTS, plain_strengths

NOBODY = len(HOLDING_COUNTS)  # a third holding with no cards, which always comes last
_CHUNK = 512


def count_base(holdings: Integers, dead: Cards = ()) -> Integers:
    """[row, order] boards, for rows of three holdings."""
    strengths = np.pad(plain_strengths(), ((0, 1), (0, 0)))
    held = np.pad(HOLDING_COUNTS, ((0, 1), (0, 0)))
    unseen = 4 - np.bincount(np.array(dead, int) // 4, minlength=13)
    ways = np.ascontiguousarray(CHOOSE[:, BOARD_COUNTS.T])  # [cards left, rank, board pattern]
    holdings = np.ascontiguousarray(holdings)
    counts = np.zeros((len(holdings), 13), np.int32)

    def count(start: int) -> None:
        rows = slice(start, start + _CHUNK)
        weights, codes = np.empty((2, len(BOARD_COUNTS)), np.int16)
        _count(
            holdings[rows], strengths, held, unseen, ways, ORDER_CODES, weights, codes, counts[rows]
        )

    run_all(count, range(0, len(holdings), _CHUNK))
    return counts


@kernel
def _count(
    holdings: Integers,
    strengths: Integers,
    held: Integers,
    unseen: Integers,
    ways: Integers,
    order_codes: Integers,
    weights: Integers,
    codes: Integers,
    counts: Integers,
) -> None:
    patterns = len(weights)
    for row in range(len(holdings)):
        first, second, third = holdings[row, 0], holdings[row, 1], holdings[row, 2]
        for pattern in range(patterns):
            a, b = strengths[first, pattern], strengths[second, pattern]
            c = strengths[third, pattern]
            codes[pattern] = 9 * ((a > b) - (a < b)) + 3 * ((a > c) - (a < c)) + (b > c) - (b < c)
            weights[pattern] = 1
        # A pattern stands for the product, over its ranks, of the ways to pick their suits.
        for rank in range(13):
            left = max(0, unseen[rank] - held[first, rank] - held[second, rank] - held[third, rank])
            for pattern in range(patterns):
                weights[pattern] *= ways[left, rank, pattern]
        for order in range(13):
            code, boards = np.int16(order_codes[order]), np.int32(0)
            for pattern in range(patterns):
                # Numba widens sums to 64 bits. The cast keeps twice as many in a vector.
                boards = np.int32(boards + weights[pattern] * (codes[pattern] == code))
            counts[row, order] = boards
