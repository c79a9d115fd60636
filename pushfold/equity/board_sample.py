"""An even sample of all boards, in blocks, and every combo's strength on each.

All 2,598,960 boards are put in order, by which cards could make a flush and then by their ranks,
and one in about twenty is taken. A mean over those is several times closer than one over as many
random boards. Each block is such a sample too, and so is any run of blocks from the first.
"""

from functools import cache
from itertools import product

import numpy as np
from numba import carray

from pushfold.cards import COMBO_CARDS, COMBO_HAND, Integers
from pushfold.equity.boards import BoardTables, board_ranks
from pushfold.equity.cache import cached
from pushfold.equity.kernels import kernel, on_stack

BLOCK = 64  # boards
_BLOCK_BITS = 11
BLOCKS = 1 << _BLOCK_BITS
_BY_HAND, _BY_CARD = 169 * BLOCK, 52 * BLOCK

_of_suit = np.arange(4)[:, None, None] == COMBO_CARDS % 4
COMBO_SUITED = (_of_suit << COMBO_CARDS // 4).sum(axis=2).astype(np.uint16)  # [suit, combo] ranks
_in_suit = _of_suit.sum(axis=2)
# [suit, n] the combos, those with most of the suit first.
_BY_SUIT = np.argsort(-_in_suit, axis=1, kind="stable").astype(np.uint16)
_DRAWING = np.array([(_in_suit[0] + cards >= 5).sum() for cards in range(6)])  # by the board's


@cache
def sampled_boards() -> Integers:
    """[block, board, place] cards, lowest first."""
    return cached("boards", (BLOCKS, BLOCK, 5), _take_sample)


def _take_sample() -> Integers:
    ranks, suits = board_ranks(), np.array(list(product(range(4), repeat=5)))
    in_flush = (suits[:, :, None] == suits[:, None]).sum(axis=2) >= 3
    shapes, found = in_flush @ (1 << np.arange(5)), []
    for shape in np.unique(shapes):
        cards = 4 * ranks[:, None].astype(np.int8) + suits[shapes == shape].astype(np.int8)
        found.append(cards[(np.diff(cards) > 0).all(axis=2)])
    boards = np.concatenate(found)
    # With its number's bits reversed, each block falls midway between those before it.
    offsets = np.array([int(f"{block:0{_BLOCK_BITS}b}"[::-1], 2) for block in range(BLOCKS)])
    places = (np.arange(BLOCK) + (offsets[:, None] + 0.5) / BLOCKS) / BLOCK
    return np.asarray(boards[(places * len(boards)).astype(int)])


@kernel
def fill_strengths(boards: Integers, tables: BoardTables, strengths: Integers) -> None:
    """Fill in a block's [combo, board], with 0 where the board holds one of the combo's cards."""
    steps, plain, flushes = tables[:3]
    by_hand = carray(on_stack(_BY_HAND, np.int16), (169, BLOCK))
    free = carray(on_stack(_BY_CARD, np.int16), (52, BLOCK))  # all bits, or none
    for card in range(52):
        for board in range(BLOCK):
            free[card, board] = -1
    for board in range(BLOCK):
        row = np.uint64(0)
        for place in range(5):
            row += np.uint64(steps[place, boards[board, place] >> 2])
            free[boards[board, place], board] = 0
        for hand in range(169):
            by_hand[hand, board] = plain[row, hand]
    for combo in range(1326):
        hand, high, low = COMBO_HAND[combo], COMBO_CARDS[combo, 0], COMBO_CARDS[combo, 1]
        for board in range(BLOCK):
            left = free[high, board] & free[low, board]
            strengths[combo, board] = by_hand[hand, board] & left
    for board in range(BLOCK):
        for suit in range(4):
            on_board, count = 0, 0
            for place in range(5):
                card = boards[board, place]
                on_board |= (card & 3 == suit) << (card >> 2)
                count += card & 3 == suit
            for n in range(_DRAWING[count]):
                combo = _BY_SUIT[suit, n]
                flush = flushes[np.uint64(on_board | COMBO_SUITED[suit, combo])]
                unsuited = strengths[combo, board]
                strengths[combo, board] = max(unsuited, flush * (unsuited > 0))
