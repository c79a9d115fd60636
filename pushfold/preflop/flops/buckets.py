"""The cards as a flop strategy sees them: on each street, one of at most 256 buckets.

A bucket is a kind of board, a kind of draw, and a level of strength against all the hands on that
board. Only the choice of action goes by buckets. Showdowns are between the real cards.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pushfold.cards import COMBO_CARDS, Integers
from pushfold.equity.evaluator import combo_strengths
from pushfold.equity.kernels import kernel, run_all

# Where each level begins, in percent of hands beaten. The top is finer: it plays the big pots.
_EARLY_LEVELS = (12, 24, 35, 45, 54, 62, 69, 75, 80, 85, 89, 92.5, 95, 97, 98.7)
_RIVER_LEVELS = (*range(6, 66, 6), 65, 70, 74, 78, 82, 85, 88, 90.5, 93, 95, 96.5, 98, 99.2)
_BOARD_KINDS = 4
_NO_DRAW, _GUTSHOT, _OPEN_ENDED, _FLUSH_DRAW = _DRAWS = range(4)
_LEVELS = (_EARLY_LEVELS, _EARLY_LEVELS, _RIVER_LEVELS)


class Buckets(NamedTuple):
    """How many of each there are on a street. A bucket's number has them as its digits."""

    boards: int
    draws: int
    levels: int


BUCKETS = tuple(
    Buckets(_BOARD_KINDS, draws, len(levels) + 1)
    for draws, levels in zip((len(_DRAWS), len(_DRAWS), 1), _LEVELS, strict=True)
)
SHOWDOWN = 3  # the column after the streets
HEIGHTS = 4  # of flop


def every_flop(random: np.random.Generator) -> Integers:
    """[board, card] each of the 22,100 flops once, with a random turn and river.

    They run from low flops to high, in `HEIGHTS` equal parts by the sum of their ranks. Within
    each, boards of a kind stand together, so that their strategies stay in the processor's cache.
    """
    flops = np.array(list(combinations(range(52), 3)))
    heights = (flops // 4).sum(axis=1).argsort(kind="stable").argsort() * HEIGHTS // len(flops)
    lots = random.random((len(flops), 52))
    np.put_along_axis(lots, flops, 2, axis=1)
    boards = np.hstack((flops, lots.argsort(axis=1)[:, :2]))
    kinds = [_board_kinds(boards[:, :cards]) for cards in (5, 4, 3)]
    return np.asarray(boards[np.lexsort([*kinds, heights])])


def bucket_table(boards: Integers) -> Integers:
    """[board, combo, column] each street's bucket, and then the combo's rank at the showdown.

    The higher rank wins, and 0 is a combo that the board rules out.
    """
    table = np.zeros((len(boards), len(COMBO_CARDS), SHOWDOWN + 1), np.uint8)
    outs = _straight_outs()

    def fill(start: int) -> None:
        part = table[start : start + 512]
        for street, levels in enumerate(_LEVELS):
            cards = boards[start : start + 512, : 3 + street]
            level_of = np.searchsorted(levels, np.arange(1001) / 10, side="right")
            _add_levels(combo_strengths(cards), level_of, street, part)
            if street < 2:
                _add_draws(cards.copy(), COMBO_CARDS, outs, len(levels) + 1, street, part)
            in_a_kind = BUCKETS[street].draws * BUCKETS[street].levels
            part[:, :, street] += (in_a_kind * _board_kinds(cards)[:, None]).astype("u1")

    run_all(fill, range(0, len(boards), 512))
    return table


def _board_kinds(cards: Integers) -> Integers:
    """A flop is paired, or else goes by its top card, which says whose range it suits.

    Later boards are paired or not, and wet or not: with three of a suit, or four to a straight.
    """
    ranks = np.sort(cards // 4)
    paired = (np.diff(ranks) == 0).any(axis=1)
    if cards.shape[1] == 3:
        return np.where(paired, 3, np.digitize(ranks[:, -1], (10, 12)))
    suited = (cards[:, :, None] % 4 == np.arange(4)).sum(axis=1).max(axis=1) >= 3
    connected = _straight_outs()[np.bitwise_or.reduce(1 << ranks, axis=1)] > 0
    return np.asarray(2 * paired + (suited | connected))


@cache
def _straight_outs() -> Integers:
    """By rank mask: the mask of the ranks with which it is a straight."""
    masks = np.arange(1 << 13)[:, None] | 1 << np.arange(13)
    ace_low = masks << 1 | masks >> 12
    straight = np.any([ace_low >> low & 31 == 31 for low in range(10)], axis=0)
    return np.asarray(straight @ (1 << np.arange(13)))


@kernel
def _add_levels(strengths: Integers, level_of: Integers, street: int, table: Integers) -> None:
    """`level_of` is by thousandths of hands beaten. Each street overwrites the showdown rank."""
    counts, levels, ranks = np.zeros((3, 1 << 15), np.int16)  # by strength
    distinct = np.empty(strengths.shape[1], np.int64)
    for board in range(len(strengths)):
        found = 0
        for strength in strengths[board]:
            distinct[found] = strength
            found += counts[strength] == 0
            counts[strength] += 1
        hands, beaten = strengths.shape[1] - counts[0], 0
        for rank, strength in enumerate(np.sort(distinct[:found])):
            if strength:
                levels[strength] = level_of[500 * (2 * beaten + counts[strength]) // hands]
                ranks[strength] = rank
                beaten += counts[strength]
            counts[strength] = 0
        for combo, strength in enumerate(strengths[board]):
            table[board, combo, street] = levels[strength]
            table[board, combo, SHOWDOWN] = ranks[strength]


@kernel
def _add_draws(
    boards: Integers, combos: Integers, outs: Integers, step: int, street: int, table: Integers
) -> None:
    for board in range(len(boards)):
        ranks, suits = 0, np.zeros(4, np.int64)
        for card in boards[board]:
            ranks |= 1 << (card >> 2)
            suits[card & 3] += 1
        for combo in range(len(combos)):
            high, low = combos[combo, 0], combos[combo, 1]
            held = 1 + (high & 3 == low & 3)
            # An out that gives the board itself a straight is everybody's.
            own = outs[ranks | 1 << (high >> 2) | 1 << (low >> 2)] & ~outs[ranks]
            draw = _OPEN_ENDED if own & (own - 1) else _GUTSHOT if own else _NO_DRAW
            if suits[high & 3] + held == 4 or suits[low & 3] + held == 4:
                draw = _FLUSH_DRAW
            table[board, combo, street] += step * draw
