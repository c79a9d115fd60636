"""The seven-card evaluator.

A strength is `CATEGORY_STEP * category + detail`, from 1 to 32,013: it fits 16 bits, and 0 is
free to mean "cannot be dealt". The higher strength wins. A rank mask has one bit for each rank.
"""

from functools import cache
from math import comb

import numpy as np

from pushfold.cards import COMBO_CARDS, Integers
from pushfold.equity.kernels import kernel

CATEGORY_STEP = 4000  # the widest detail is a pair's: 13 ranks x 286 kickers
HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(
    1, 9 * CATEGORY_STEP, CATEGORY_STEP
)
_STRAIGHT_ROW, _FLUSH_ROW = 0, 6


def evaluate(cards: Integers) -> Integers:
    """The strength of each row of seven cards."""
    strengths = np.empty(len(cards), np.int16)
    _evaluate(np.ascontiguousarray(cards, np.int8), _mask_table(), strengths)
    return strengths


def combo_strengths(boards: Integers) -> Integers:
    """[board, combo] strengths on rows of 3, 4 or 5 cards: 0 if the board has a card of it."""
    strengths = np.empty((len(boards), len(COMBO_CARDS)), np.int16)
    _combo_strengths(np.ascontiguousarray(boards, np.int64), COMBO_CARDS, _mask_table(), strengths)
    return strengths


def rank_strengths(holdings: Integers, boards: Integers) -> Integers:
    """[holding, board] strengths as if no flush were possible, from rows of 2 and of 5 ranks."""
    strengths = np.empty((len(holdings), len(boards)), np.int16)
    _rank_strengths(holdings, boards, _mask_table(), strengths)
    return strengths


def flush_strengths() -> Integers:
    """By the rank mask of one suit: the strength of its flush, or 0 with under five cards."""
    return np.asarray(_mask_table()[_FLUSH_ROW])


@cache
def _mask_table() -> Integers:
    """For each rank mask: row 0 the top of its straight, or 0; row 6 the strength of its flush.

    Row k, for 1 to 5, numbers its k highest ranks among all sets of k, weakest first.
    """
    masks = np.arange(1 << 13)
    table = np.zeros((7, len(masks)), np.int16)
    seen = np.zeros_like(masks)
    for rank in range(12, -1, -1):
        held = masks >> rank & 1
        for count in range(1, 6):
            below = np.array([comb(rank, count - n) if n < count else 0 for n in range(13)])
            table[count] += held * below[seen]
        seen += held
    ace_low = masks << 1 | masks >> 12
    for top in range(3, 13):
        table[_STRAIGHT_ROW, (ace_low >> (top - 3) & 31) == 31] = top
    straight = table[_STRAIGHT_ROW]
    flush = np.where(straight > 0, STRAIGHT_FLUSH + straight, FLUSH + table[5])
    table[_FLUSH_ROW] = np.where(seen >= 5, flush, 0)
    return table


@kernel
def _add_rank(held: tuple[int, int, int, int], rank: int) -> tuple[int, int, int, int]:
    """`held` is the masks of the ranks seen at least once, twice, three and four times."""
    once, twice, thrice, four_times = held
    bit = 1 << rank
    return once | bit, twice | once & bit, thrice | twice & bit, four_times | thrice & bit


@kernel
def _without_flush(held: tuple[int, int, int, int], best: Integers) -> int:
    ranks, pairs, trips, quads = held
    if quads:
        return int(QUADS + 13 * best[1, quads] + best[1, ranks ^ quads])
    if trips and pairs & (pairs - 1):  # trips count among the pairs
        top = best[1, trips]
        return int(FULL_HOUSE + 13 * top + best[1, pairs ^ 1 << top])
    if best[_STRAIGHT_ROW, ranks]:
        return int(STRAIGHT + best[_STRAIGHT_ROW, ranks])
    if trips:
        return int(TRIPS + 78 * best[1, trips] + best[2, ranks ^ trips])
    if pairs & (pairs - 1):
        top = 1 << best[1, pairs]
        second = 1 << best[1, pairs ^ top]
        return int(TWO_PAIR + 13 * best[2, pairs] + best[1, ranks ^ top ^ second])
    if pairs:
        return int(PAIR + 286 * best[1, pairs] + best[3, ranks ^ pairs])
    return int(HIGH_CARD + best[5, ranks])


@kernel
def _evaluate(cards: Integers, table: Integers, strengths: Integers) -> None:
    for row in range(len(cards)):
        held = (0, 0, 0, 0)
        suits = 0  # four rank masks, 13 bits each
        for place in range(7):
            card = cards[row, place] + 0  # widened to 64 bits
            held = _add_rank(held, card >> 2)
            suits |= 1 << (13 * (card & 3) + (card >> 2))
        strength = _without_flush(held, table)
        for suit in range(4):
            strength = max(strength, table[_FLUSH_ROW, suits >> 13 * suit & 0x1FFF])
        strengths[row] = strength


@kernel
def _combo_strengths(
    boards: Integers, combos: Integers, table: Integers, strengths: Integers
) -> None:
    for board in range(len(boards)):
        on_board, board_suits = (0, 0, 0, 0), 0
        for card in boards[board]:
            on_board = _add_rank(on_board, card >> 2)
            board_suits |= 1 << (13 * (card & 3) + (card >> 2))
        for combo in range(len(combos)):
            held, suits = on_board, 0
            for place in range(2):
                card = combos[combo, place]
                held = _add_rank(held, card >> 2)
                suits |= 1 << (13 * (card & 3) + (card >> 2))
            strength = _without_flush(held, table)
            for suit in range(4):
                flush = table[_FLUSH_ROW, (suits | board_suits) >> 13 * suit & 0x1FFF]
                strength = max(strength, flush)
            strengths[board, combo] = 0 if suits & board_suits else strength


@kernel
def _rank_strengths(
    holdings: Integers, boards: Integers, table: Integers, strengths: Integers
) -> None:
    for board in range(len(boards)):
        on_board = (0, 0, 0, 0)
        for place in range(5):
            on_board = _add_rank(on_board, boards[board, place])
        for holding in range(len(holdings)):
            held = _add_rank(_add_rank(on_board, holdings[holding, 0]), holdings[holding, 1])
            strengths[holding, board] = _without_flush(held, table)
