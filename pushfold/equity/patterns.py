"""Boards and holdings reduced to what decides a showdown.

A board has at most one suit that can make a flush, so for any hands

    count = base(their ranks) + the sum over the suits of correction(their cards, seen from it)

The base ignores flushes: it needs only the 6,175 rank patterns of a board and the 91 of a holding.
The correction adds the outcome with flushes and takes away the one without, on the 36,608 patterns
with three or more cards of the suit. From one suit a holding looks one of 338 ways: its *view*.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb

import numpy as np

from pushfold.cards import COMBO_CARDS, Cards, Integers
from pushfold.equity.evaluator import rank_strengths


def _rank_counts(ranks: Integers) -> Integers:
    return np.asarray((ranks[..., None] == np.arange(13)).sum(axis=-2))


def _rows(choices: list[tuple[int, ...]]) -> Integers:
    return np.array(choices, np.int64).reshape(len(choices), -1)


def rank_key(ranks: Integers) -> Integers:
    """One number for a bag of ranks. The key of two bags together is the sum of their keys."""
    return np.asarray((5 ** ranks.astype(np.int64)).sum(axis=-1))


CHOOSE = np.array([[comb(n, k) for k in range(5)] for n in range(5)], np.int16)

_boards = _rows([r for r in combinations_with_replacement(range(13), 5) if r[0] != r[4]])
BOARD_RANKS = _boards[np.argsort(rank_key(_boards))]
BOARD_COUNTS = _rank_counts(BOARD_RANKS)
_BOARD_KEYS = rank_key(BOARD_RANKS)

_holdings = _rows(list(combinations_with_replacement(range(13), 2)))
HOLDING_RANKS = _holdings[np.argsort(rank_key(_holdings))]
HOLDING_COUNTS = _rank_counts(HOLDING_RANKS)
COMBO_HOLDING = np.searchsorted(rank_key(HOLDING_RANKS), rank_key(COMBO_CARDS // 4))

# [suit, combo]: the rank mask of the combo's cards in that suit.
_in_suit = np.arange(4)[:, None, None] == COMBO_CARDS % 4
COMBO_SUITED = (_in_suit << COMBO_CARDS // 4).sum(axis=2)

# Views are numbered with two cards of the suit first (78), then one (169), then none (91).
_view_keys = (2 - _in_suit.sum(axis=2)) << 20 | COMBO_SUITED << 7 | COMBO_HOLDING
_views, _view_numbers = np.unique(_view_keys, return_inverse=True)
COMBO_VIEW = _view_numbers.reshape(4, 1326)
VIEWS = len(_views)
VIEW_HOLDING = _views & 127
VIEW_SUITED = _views >> 7 & 0x1FFF
VIEW_OFFSUIT = HOLDING_COUNTS[VIEW_HOLDING] - (VIEW_SUITED[:, None] >> np.arange(13) & 1)


def board_pattern(keys: Integers) -> Integers:
    return np.searchsorted(_BOARD_KEYS, keys)


@cache
def plain_strengths() -> Integers:
    """[holding, board pattern] strengths, flushes ignored."""
    return rank_strengths(HOLDING_RANKS, BOARD_RANKS)


@dataclass(frozen=True)
class FlushBoards:
    """The boards with the same number of cards in one suit and the same ranks outside it.

    Each stands for as many real boards as there are ways to deal its offsuit cards. That depends
    on how many of them the players hold, so it is `ways[the sum of blockers[view] over players]`.
    """

    suited: Integers  # each board's rank mask in the suit
    patterns: Integers  # each board's rank pattern
    blockers: Integers  # by view: 4 x held of the first offsuit rank + held of the second
    ways: Integers
    flush_views: int  # views from this number on hold too few of the suit to make a flush


def flush_boards(suit: int = 0, dead: Cards = ()) -> list[FlushBoards]:
    live = [rank for rank in range(13) if 4 * rank + suit not in dead]
    offsuit_left = np.full(13, 3)
    for card in dead:
        offsuit_left[card // 4] -= card % 4 != suit
    groups = []
    for count, flush_views in ((5, VIEWS), (4, 78 + 169), (3, 78)):
        if len(live) < count:
            continue
        suited = _rows(list(combinations(live, count)))
        masks, keys = (1 << suited).sum(axis=1), rank_key(suited)
        for offsuit in combinations_with_replacement(range(13), 5 - count):
            blockers, ways = np.zeros(VIEWS, np.int64), np.ones(32, np.int64)
            for scale, rank in zip((4, 1), sorted(set(offsuit)), strict=False):
                blockers += scale * VIEW_OFFSUIT[:, rank]
                left = offsuit_left[rank] - np.arange(32) // scale % 4
                ways *= CHOOSE[left.clip(0), offsuit.count(rank)]
            patterns = board_pattern(keys + sum(5**rank for rank in offsuit))
            groups.append(FlushBoards(masks, patterns, blockers, ways, flush_views))
    return groups
